"""Who runs the VM: the host's user and process or, in a repeatable run, constants."""

import os
import pwd
from collections.abc import Callable
from typing import NamedTuple

from indybench.core.runtime import host


class User(NamedTuple):
    name: str
    home: str


def user() -> User:
    if host.options.repeatable:
        return User("indybench", "/nonexistent")
    try:
        entry = pwd.getpwuid(os.getuid())
    except KeyError:
        return User("?", "?")
    return User(entry.pw_name, entry.pw_dir)


def number(of_host: Callable[[], int]) -> int:
    """The id of a user, group or process."""
    return 1000 if host.options.repeatable else of_host()
