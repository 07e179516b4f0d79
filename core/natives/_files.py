"""Paths, file descriptors and errors, as the natives of java.io and java.nio share them.

A call that blocks, such as a read from a pipe, holds up every Java thread.
"""

import errno
import os
import stat
import sys
from contextlib import ContextDecorator, suppress

from indybench.core.natives._buffers import check_range
from indybench.core.runtime import host
from indybench.core.runtime.model import JavaError, Ref
from indybench.core.runtime.objects import construct, non_null, throwable

ENCODING = "UTF-8"
"""Of file names and the environment, whatever the locale."""

CLOSED = -1
MAX_INT = 2**31 - 1

_PIECE = 1 << 20
_RANDOM_DEVICES = (b"/dev/random", b"/dev/urandom")
_pinned_devices: set[int] = set()


def encode(text: str) -> bytes:
    return text.encode(ENCODING, "replace")


def decode(name: bytes) -> str:
    return name.decode(ENCODING, "replace")


class _IoErrors(ContextDecorator):
    """A class, because a generator would double the cost of a small read."""

    def __init__(self, fd: int) -> None:
        self.fd = fd

    def __enter__(self) -> int:
        return self.fd

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, OSError):
            raise throwable("java/io/IOException", error.strerror) from None


def io_errors() -> _IoErrors:
    """Turns the system's errors into IOException."""
    return _IoErrors(CLOSED)


def listing(directory: bytes | int) -> list[bytes]:
    names = list(map(os.fsencode, os.listdir(directory)))
    return sorted(names) if host.options.repeatable else names


def open_file(path: bytes, mode: int, permissions: int = 0o666, directory: int | None = None) -> int:
    fd = os.open(path, mode, permissions, dir_fd=directory)
    if host.options.repeatable and path in _RANDOM_DEVICES:
        _pinned_devices.add(fd)
    return fd


def read(fd: int, count: int) -> bytes:
    if fd in _pinned_devices:
        from random import Random

        return Random(host.clock.read()).randbytes(count)
    return os.read(fd, count)


def write_all(fd: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(fd, rest) :]


def copy(source: int, target: int, count: int = sys.maxsize, position: int | None = None) -> int:
    """Up to `count` bytes, from a position or else from where the source stands. Returns how many."""
    done = 0
    while size := min(count - done, _PIECE):
        data = read(source, size) if position is None else os.pread(source, size, position + done)
        if not data:
            break
        write_all(target, data)
        done += len(data)
    return done


def close(fd: int) -> None:
    _pinned_devices.discard(fd)
    os.close(fd)


def length(fd: int) -> int:
    return os.fstat(fd).st_size


def position(fd: int) -> int:
    return os.lseek(fd, 0, os.SEEK_CUR)


def available(fd: int) -> int:
    if not stat.S_ISREG(os.fstat(fd).st_mode):
        import fcntl
        import termios

        with suppress(OSError):  # some devices cannot tell
            return int.from_bytes(fcntl.ioctl(fd, termios.FIONREAD, bytes(4)), sys.byteorder)
    return max(0, min(length(fd) - position(fd), MAX_INT))


# A stream is a FileInputStream, FileOutputStream or RandomAccessFile: each has a FileDescriptor `fd`.


def open_stream(stream: Ref, path: str, mode: int) -> None:
    try:
        fd = open_file(encode(non_null(path)), mode)
        if stat.S_ISDIR(os.fstat(fd).st_mode):
            close(fd)
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    except OSError as error:
        constructor = "java/io/FileNotFoundException", "(Ljava/lang/String;Ljava/lang/String;)V"
        raise JavaError(construct(*constructor, stream["path"], error.strerror)) from None
    descriptor = stream["fd"]
    descriptor["fd"] = fd
    descriptor["append"] = bool(mode & os.O_APPEND)


def using(stream: Ref) -> _IoErrors:
    """The stream's open file, with errors as IOException."""
    fd = stream["fd"]["fd"]
    if fd == CLOSED:
        raise throwable("java/io/IOException", "Stream Closed")
    return _IoErrors(fd)


def read_byte(stream: Ref) -> int:
    with using(stream) as fd:
        data = read(fd, 1)
    return data[0] if data else -1


def read_bytes(stream: Ref, array: Ref, start: int, count: int) -> int:
    check_range(array, start, count)
    if count == 0:
        return 0
    with using(stream) as fd:
        data = read(fd, count)
    array.write(start, data)
    return len(data) or -1


def write_byte(stream: Ref, byte: int) -> None:
    with using(stream) as fd:
        write_all(fd, bytes([byte & 0xFF]))


def write_bytes(stream: Ref, array: Ref, start: int, count: int) -> None:
    check_range(array, start, count)
    if count:
        with using(stream) as fd:
            write_all(fd, array.read(start, count))
