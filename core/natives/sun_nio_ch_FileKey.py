import os

from indybench.core.natives import _files
from indybench.core.natives._conversions import signed
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("init(Ljava/io/FileDescriptor;)V")
def init(key: Ref, descriptor: Ref) -> None:
    key["st_dev"], key["st_ino"] = _identity(descriptor)


@native("init(Ljava/io/FileDescriptor;[J)V")
def init_array(descriptor: Ref, numbers: Ref) -> None:
    numbers[0], numbers[1] = _identity(descriptor)


@_files.io_errors()
def _identity(descriptor: Ref) -> tuple[int, int]:
    status = os.fstat(descriptor["fd"])
    return signed(status.st_dev, 64), signed(status.st_ino, 64)
