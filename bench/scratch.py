"""Gives each process an empty `java.io.tmpdir` of its own, under one name.

Every fork draws the same random names for its temporary files. In a shared folder they would clash, and
the second try would change counts. So would a path that differed, so Java's goes through a descriptor.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indybench.core.options import Options

_DESCRIPTOR = 999


def as_default(options: Options) -> Options:
    return options._replace(properties={"java.io.tmpdir": f"/dev/fd/{_DESCRIPTOR}/tmp", **options.properties})


@contextmanager
def fresh_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "tmp").mkdir()
        opened = os.open(folder, os.O_RDONLY)
        os.dup2(opened, _DESCRIPTOR)
        os.close(opened)
        yield
