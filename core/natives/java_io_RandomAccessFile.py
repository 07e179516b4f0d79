import os

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Ref

_MODES = {
    "O_RDONLY": os.O_RDONLY,
    "O_RDWR": os.O_RDWR | os.O_CREAT,
    "O_SYNC": os.O_SYNC,
    "O_DSYNC": os.O_DSYNC,
}


@native("open0(Ljava/lang/String;I)V")
def open_file(file: Ref, path: str, mode: int) -> None:
    cls = boot_class("java/io/RandomAccessFile")
    _files.open_stream(file, path, sum(bits for name, bits in _MODES.items() if mode & cls[cls.field(name)]))


@native("read0()I")
def read(file: Ref) -> int:
    return _files.read_byte(file)


@native("readBytes([BII)I")
def read_bytes(file: Ref, array: Ref, start: int, count: int) -> int:
    return _files.read_bytes(file, array, start, count)


@native("write0(I)V")
def write(file: Ref, byte: int) -> None:
    _files.write_byte(file, byte)


@native("writeBytes([BII)V")
def write_bytes(file: Ref, array: Ref, start: int, count: int) -> None:
    _files.write_bytes(file, array, start, count)


@native("getFilePointer()J")
def get_file_pointer(file: Ref) -> int:
    with _files.using(file) as fd:
        return _files.position(fd)


@native("seek0(J)V")
def seek(file: Ref, position: int) -> None:
    with _files.using(file) as fd:
        os.lseek(fd, position, os.SEEK_SET)


@native("length()J")
def length(file: Ref) -> int:
    with _files.using(file) as fd:
        return _files.length(fd)


@native("setLength(J)V")
def set_length(file: Ref, size: int) -> None:
    with _files.using(file) as fd:
        os.ftruncate(fd, size)
        os.lseek(fd, min(_files.position(fd), size), os.SEEK_SET)
