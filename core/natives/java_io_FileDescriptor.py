import fcntl
import os

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable

_LAST_STANDARD_STREAM = 2


@native("getHandle(I)J")
def get_handle(fd: int) -> int:
    """Only Windows has handles."""
    return -1


@native("getAppend(I)Z")
def get_append(fd: int) -> bool:
    try:
        return bool(fcntl.fcntl(fd, fcntl.F_GETFL) & os.O_APPEND)
    except OSError:
        return False


@native("sync()V")
def sync(descriptor: Ref) -> None:
    try:
        os.fsync(descriptor["fd"])
    except (OSError, ValueError):  # the latter once it is closed
        raise throwable("java/io/SyncFailedException", "sync failed") from None


@native("close0()V")
def close(descriptor: Ref) -> None:
    fd = descriptor["fd"]
    if fd == _files.CLOSED:
        return
    descriptor["fd"] = _files.CLOSED
    with _files.io_errors():
        if fd > _LAST_STANDARD_STREAM:
            _files.close(fd)
        else:  # keep the number taken, or the next file opened would become a standard stream
            with open(os.devnull, "wb") as null:
                os.dup2(null.fileno(), fd)
