"""Java sees one process: its own."""

import os

from indybench.core.natives import _identity
from indybench.core.natives._registry import native
from indybench.core.runtime.objects import throwable

_START_TIME_UNKNOWN = 0


@native("getCurrentPid0()J")
def get_current_pid() -> int:
    return _identity.number(os.getpid)


@native("isAlive0(J)J")
def start_time(pid: int) -> int:
    if pid != get_current_pid():
        raise throwable("java/lang/UnsupportedOperationException", "indybench cannot see other processes")
    return _START_TIME_UNKNOWN
