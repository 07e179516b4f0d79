"""Conversions between primitives: above all unboxing and widening (JLS 5.1.2), as reflection does them."""

from typing import Any

from indybench.core.runtime.model import JavaError, Ref
from indybench.core.runtime.objects import throwable, unbox

_WIDENS_TO = {"B": "SIJFD", "S": "IJFD", "C": "IJFD", "I": "JFD", "J": "FD", "F": "D"}
_DOUBLE_PRECISION = 53


def illegal_argument(message: str | None = None) -> JavaError:
    return throwable("java/lang/IllegalArgumentException", message)


def mismatch() -> JavaError:
    return illegal_argument("argument type mismatch")


def unboxed(value: Ref | None) -> tuple[str, Any]:
    """A descriptor and a value. An object that is no box keeps its own, so `widen` refuses it."""
    if value is None:
        raise illegal_argument()
    return unbox(value) or (value.cls.descriptor, value)


def widen(source: str, value: Any, target: str) -> Any:
    if source == target:
        return value
    if target not in _WIDENS_TO.get(source, ""):
        raise mismatch()
    if (source, target) == ("J", "F") and value.bit_length() > _DOUBLE_PRECISION:
        # On its way through a double it must not be rounded twice, so one bit stands for all the low ones.
        value = (value >> 11 | bool(value & 0x7FF)) << 11
    return float(value) if target in "FD" else value


def signed(value: int, bits: int = 32) -> int:
    """One of C's unsigned numbers as the Java int or long with the same bits."""
    return value - (1 << bits) if value >> (bits - 1) == 1 else value
