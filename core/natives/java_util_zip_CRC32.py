import zlib

from indybench.core.memory import raw
from indybench.core.natives._conversions import signed
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("update(II)I")
def update(checksum: int, byte: int) -> int:
    return signed(zlib.crc32(bytes([byte & 0xFF]), checksum))


@native("updateBytes0(I[BII)I")
def update_bytes(checksum: int, array: Ref, start: int, count: int) -> int:
    return signed(zlib.crc32(array.read(start, count), checksum))


@native("updateByteBuffer0(IJII)I")
def update_byte_buffer(checksum: int, address: int, start: int, count: int) -> int:
    return signed(zlib.crc32(raw.view(address + start, count), checksum))
