import os
import stat

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("open0(Ljava/lang/String;)V")
def open_file(stream: Ref, path: str) -> None:
    _files.open_stream(stream, path, os.O_RDONLY)


@native("read0()I")
def read(stream: Ref) -> int:
    return _files.read_byte(stream)


@native("readBytes([BII)I")
def read_bytes(stream: Ref, array: Ref, start: int, count: int) -> int:
    return _files.read_bytes(stream, array, start, count)


@native("length0()J")
def length(stream: Ref) -> int:
    with _files.using(stream) as fd:
        return _files.length(fd)


@native("position0()J")
def position(stream: Ref) -> int:
    with _files.using(stream) as fd:
        return _files.position(fd)


@native("skip0(J)J")
def skip(stream: Ref, count: int) -> int:
    with _files.using(stream) as fd:
        start = _files.position(fd)
        return os.lseek(fd, count, os.SEEK_CUR) - start


@native("available0()I")
def available(stream: Ref) -> int:
    with _files.using(stream) as fd:
        return _files.available(fd)


@native("isRegularFile0(Ljava/io/FileDescriptor;)Z")
def is_regular_file(stream: Ref, descriptor: Ref) -> bool:
    with _files.using(stream) as fd:
        return stat.S_ISREG(os.fstat(fd).st_mode)
