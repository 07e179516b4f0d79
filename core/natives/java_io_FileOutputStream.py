import os

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("open0(Ljava/lang/String;Z)V")
def open_file(stream: Ref, path: str, append: bool) -> None:
    _files.open_stream(stream, path, os.O_WRONLY | os.O_CREAT | (os.O_APPEND if append else os.O_TRUNC))


@native("write(IZ)V")
def write(stream: Ref, byte: int, append: bool) -> None:
    _files.write_byte(stream, byte)


@native("writeBytes([BIIZ)V")
def write_bytes(stream: Ref, array: Ref, start: int, count: int, append: bool) -> None:
    _files.write_bytes(stream, array, start, count)
