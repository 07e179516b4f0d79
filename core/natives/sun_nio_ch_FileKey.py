import os

from indybench.core.natives import _files
from indybench.core.natives._conversions import signed
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("init(Ljava/io/FileDescriptor;)V")
def init(key: Ref, descriptor: Ref) -> None:
    with _files.io_errors():
        status = os.fstat(descriptor["fd"])
    key["st_dev"] = signed(status.st_dev, 64)
    key["st_ino"] = signed(status.st_ino, 64)
