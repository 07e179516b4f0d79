"""Performance counters, kept in private memory as under HotSpot's `-XX:+PerfDisableSharedMem`."""

import struct

from indybench.core.memory import raw
from indybench.core.natives._buffers import direct_buffer, store
from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import non_null, throwable


@native("createLong(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;")
def create_long(perf: Ref, name: str, variability: int, units: int, value: int) -> Ref:
    return _counter(struct.pack("q", value))


@native("createByteArray(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;")
def create_byte_array(perf: Ref, name: str, variability: int, units: int, value: Ref, size: int) -> Ref:
    return _counter(non_null(value).read()[:size].ljust(size + 1, b"\0"))


@native("highResCounter()J")
def high_res_counter(perf: Ref) -> int:
    return host.clock.read()


@native("highResFrequency()J")
def high_res_frequency(perf: Ref) -> int:
    return 10**9


def _counter(value: bytes) -> Ref:
    address = raw.allocate(len(value))
    if not address:
        raise throwable("java/lang/OutOfMemoryError")
    return direct_buffer(address, store(address, value))
