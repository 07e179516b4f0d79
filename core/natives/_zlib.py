"""Streams of the system's zlib, for Inflater and Deflater.

Python's own module cannot serve: it neither bounds a compressor's output nor changes its level, and it
loses the progress made before an error or a request for a dictionary. Java sees all of those.
"""

from collections.abc import Sequence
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

from indybench.core.natives._conversions import signed
from indybench.core.runtime.model import JavaError, Ref
from indybench.core.runtime.objects import throwable

OK, STREAM_END, NEED_DICT, DATA_ERROR, MEM_ERROR, BUF_ERROR = 0, 1, 2, -3, -4, -5
SYNC_FLUSH = 2

_WINDOW_BITS = 15
_NOWHERE = 8  # for an empty buffer, since zlib refuses a null pointer even with a size of 0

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
        ("next_in", c_void_p),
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

    def call(self, function: str, *arguments: int | bytes | c_void_p) -> int:
        status: int = getattr(_library, function)(byref(self), *arguments)
        if status == MEM_ERROR:
            raise throwable("java/lang/OutOfMemoryError")
        return status

    def check(self, status: int, exception: str = "java/lang/InternalError") -> None:
        if status != OK:
            raise self.error(exception)

    def error(self, exception: str) -> JavaError:
        return throwable(exception, self.msg and self.msg.decode())

    def pump(self, places: Sequence[Any], function: str, *arguments: int) -> Progress:
        """One call, from the first place to the second."""
        self.next_in, given, self.next_out, room = _regions(places)
        self.avail_in, self.avail_out = given, room
        return Progress(self.call(function, *arguments), given - self.avail_in, room - self.avail_out)


def _regions(places: Sequence[Any]) -> list[int]:
    """An address and a size for each. Java gives those, or an array, a start and a size."""
    found: list[int] = []
    rest = iter(places)
    for first in rest:
        if isinstance(first, Ref):
            start, size = next(rest), next(rest)
            found += first.address_of(start, size), size
        else:
            found += first or _NOWHERE, next(rest)
    return found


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
    address, size = _regions(place)
    status = stream.call(f"{direction}SetDictionary", c_void_p(address), size)
    stream.check(status, "java/lang/IllegalArgumentException")


def get_adler(handle: int) -> int:
    return signed(streams[handle].adler)


def reset(direction: str, handle: int) -> None:
    stream = streams[handle]
    stream.check(stream.call(f"{direction}Reset"))


def end(direction: str, handle: int) -> None:
    streams.pop(handle).call(f"{direction}End")
