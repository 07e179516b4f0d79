import fcntl
import os
import stat
import sys
import termios
from contextlib import suppress

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref

_MAX_INT = 2**31 - 1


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
        if not stat.S_ISREG(os.fstat(fd).st_mode):
            with suppress(OSError):  # some devices cannot tell
                return int.from_bytes(fcntl.ioctl(fd, termios.FIONREAD, bytes(4)), sys.byteorder)
        return max(0, min(_files.length(fd) - _files.position(fd), _MAX_INT))
