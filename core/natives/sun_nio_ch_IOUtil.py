import os
import resource
from typing import Any

from indybench.core.natives._files import MAX_INT
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("fdVal(Ljava/io/FileDescriptor;)I")
def fd_value(descriptor: Ref) -> Any:
    return descriptor["fd"]


@native("setfdVal(Ljava/io/FileDescriptor;I)V")
def set_fd_value(descriptor: Ref, fd: int) -> None:
    descriptor["fd"] = fd


@native("iovMax()I")
def iov_max() -> int:
    return os.sysconf("SC_IOV_MAX")


@native("writevMax()J")
def writev_max() -> int:
    return MAX_INT


@native("fdLimit()I")
def fd_limit() -> int:
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    return limit if 0 <= limit < MAX_INT else MAX_INT
