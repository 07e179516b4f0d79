import os
import resource
from typing import Any

from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref

_MAX_INT = 2**31 - 1


@native("fdVal(Ljava/io/FileDescriptor;)I")
def fd_value(descriptor: Ref) -> Any:
    return descriptor["fd"]


@native("setfdVal(Ljava/io/FileDescriptor;I)V")
def set_fd_value(descriptor: Ref, fd: int) -> None:
    descriptor["fd"] = fd


@native("iovMax()I")
def iov_max() -> int:
    return os.sysconf("SC_IOV_MAX")


@native("fdLimit()I")
def fd_limit() -> int:
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    return limit if 0 <= limit < _MAX_INT else _MAX_INT
