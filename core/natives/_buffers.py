"""Java's byte arrays and direct buffers as natives use them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from indybench.core.memory import raw
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import construct, non_null, throwable


def check_range(array: Ref | None, start: int, count: int) -> Ref:
    checked: Ref = non_null(array)
    if start < 0 or count < 0 or start + count > checked.length:
        raise throwable("java/lang/IndexOutOfBoundsException")
    return checked


def direct_buffer(address: int, size: int) -> Ref:
    """A ByteBuffer over memory that it does not own."""
    name = "java/nio/DirectByteBuffer"
    return construct(
        name, "(JJ)V" if boot_class(name).declared_method("<init>", "(JJ)V") else "(JI)V", address, size
    )


def store(address: int, data: bytes) -> int:
    """Returns the number of bytes."""
    raw.view(address, len(data))[:] = data
    return len(data)


class Region(NamedTuple):
    """Part of a byte array or, without one, of raw memory."""

    array: Ref | None
    start: int
    size: int

    def read(self, offset: int, count: int) -> bytes:
        if self.array is None:
            return bytes(raw.view(self.start + offset, count))
        return self.array.read(self.start + offset, count)

    def write(self, data: bytes) -> None:
        if self.array is None:
            store(self.start, data)
        else:
            self.array.write(self.start, data)


def regions(arguments: Iterable[Any]) -> Iterator[Region]:
    """Each is passed as an array, a start and a size, or as an address and a size."""
    rest = iter(arguments)
    for first in rest:
        if isinstance(first, Ref):
            yield Region(first, next(rest), next(rest))
        else:
            yield Region(None, first, next(rest))
