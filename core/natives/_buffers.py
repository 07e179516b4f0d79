"""Java's byte arrays and direct buffers as natives use them."""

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
