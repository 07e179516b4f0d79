"""Streams of the system's zlib, for Inflater and Deflater.

Python's own module cannot serve: it neither bounds a compressor's output nor changes its level, and it
loses the progress made before an error or a request for a dictionary. Java sees all of those.
"""

from collections.abc import Callable
from ctypes import (
    CDLL,
    Structure,
    byref,
    c_char_p,
    c_uint,
    c_ulong,
    c_void_p,
    sizeof,
)
from itertools import count
from typing import Any, NamedTuple

from indybench.core.memory import raw
from indybench.core.natives._buffers import Region, regions
from indybench.core.natives._conversions import signed
from indybench.core.runtime.model import JavaError
from indybench.core.runtime.objects import throwable

OK, STREAM_END, NEED_DICT, DATA_ERROR, MEM_ERROR, BUF_ERROR = 0, 1, 2, -3, -4, -5
NO_FLUSH, SYNC_FLUSH = 0, 2

_WINDOW_BITS = 15
_PIECE = 1 << 17  # input is copied out of the heap, so a call must not take much more than it can use

_library = CDLL("libz.so.1")
_library.zlibVersion.restype = c_char_p


class Progress(NamedTuple):
    status: int
    consumed: int
    produced: int

    def packed(self, flag: bool) -> int:
        """As Java unpacks it. The flag is the sign bit."""
        return self.consumed | self.produced << 31 | (self.status == STREAM_END) << 62 | -flag << 63


class Stream(Structure):
    """A z_stream."""

    _fields_ = (
        ("next_in", c_char_p),
        ("avail_in", c_uint),
        ("total_in", c_ulong),
        ("next_out", c_void_p),
        ("avail_out", c_uint),
        ("total_out", c_ulong),
        ("msg", c_char_p),
        ("state", c_void_p),
        ("zalloc", c_void_p),
        ("zfree", c_void_p),
        ("opaque", c_void_p),
        ("data_type", c_uint),
        ("adler", c_ulong),
        ("reserved", c_ulong),
    )

    def call(self, function: str, *arguments: int | bytes) -> int:
        status: int = getattr(_library, function)(byref(self), *arguments)
        if status == MEM_ERROR:
            raise throwable("java/lang/OutOfMemoryError")
        return status

    def check(self, status: int, exception: str = "java/lang/InternalError") -> None:
        if status != OK:
            raise self.error(exception)

    def error(self, exception: str) -> JavaError:
        return throwable(exception, self.msg and self.msg.decode())

    def pump(self, source: Region, target: Region, step: Callable[[bool], int]) -> Progress:
        """Steps until input or room runs out. A step is told whether it has the end of the input."""
        output = bytearray(target.size)
        self.next_out, self.avail_out = raw.address_of(output), target.size
        consumed = 0
        while True:
            piece = source.read(consumed, min(source.size - consumed, _PIECE))
            self.next_in, self.avail_in = piece, len(piece)
            is_last = consumed + len(piece) == source.size
            status = step(is_last)
            consumed += len(piece) - self.avail_in
            if is_last or status != OK or self.avail_in or not self.avail_out:
                break
        produced = target.size - self.avail_out
        target.write(bytes(memoryview(output)[:produced]))
        return Progress(status, consumed, produced)


streams: dict[int, Stream] = {}
_handles = count(1)


def window_bits(nowrap: bool) -> int:
    return -_WINDOW_BITS if nowrap else _WINDOW_BITS


def start(initialiser: str, *arguments: int) -> int:
    """Returns the new stream's handle."""
    stream = Stream()
    status = stream.call(initialiser, *arguments, _library.zlibVersion(), sizeof(Stream))
    stream.check(status, "java/lang/IllegalArgumentException")
    handle = next(_handles)
    streams[handle] = stream
    return handle


def set_dictionary(direction: str, handle: int, *place: Any) -> None:
    stream = streams[handle]
    (dictionary,) = regions(place)
    status = stream.call(f"{direction}SetDictionary", dictionary.read(0, dictionary.size), dictionary.size)
    stream.check(status, "java/lang/IllegalArgumentException")


def get_adler(handle: int) -> int:
    return signed(streams[handle].adler)


def reset(direction: str, handle: int) -> None:
    stream = streams[handle]
    stream.check(stream.call(f"{direction}Reset"))


def end(direction: str, handle: int) -> None:
    streams.pop(handle).call(f"{direction}End")
