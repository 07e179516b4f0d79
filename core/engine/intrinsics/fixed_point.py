"""Constants for the tables of the elementary functions, as integer multiples of 2**-BITS."""

from collections.abc import Iterator
from math import isqrt

BITS = 160
ONE = 1 << BITS


def to_float(value: int) -> float:
    return value * 2.0**-BITS


def from_float(value: float) -> int:
    return int(value * 2.0**BITS)


def parts(value: int, *places: int) -> list[float]:
    """The bits down to each of these places after the point, and then the rest."""
    found = []
    for place in places:
        rest = value % (ONE >> place)
        found.append(to_float(value - rest))
        value = rest
    return [*found, to_float(value)]


def _arc(numerator: int, denominator: int, sign: int, one: int) -> int:
    """The inverse tangent of a small fraction: hyperbolic if `sign` is 1, circular if it is -1."""
    term, total, k = one * numerator // denominator, 0, 1
    above, below = sign * numerator**2, denominator**2
    while abs(term) > 1:
        total += term // k
        term, k = term * above // below, k + 2
    return total


def log(numerator: int, denominator: int) -> int:
    return 2 * _arc(numerator - denominator, numerator + denominator, 1, ONE)


def _pi(one: int) -> int:
    return 16 * _arc(1, 5, -1, one) - 4 * _arc(1, 239, -1, one)  # Machin's formula


PI = _pi(ONE)


def turns_per_radian(bits: int) -> int:
    one = ONE << bits
    return (one << bits) // (2 * _pi(one))


def powers_of_two(steps: int) -> Iterator[int]:
    """From 1 to just under 2. `steps` is a power of two."""
    value, root = ONE, 2 * ONE
    for _ in range(steps.bit_length() - 1):
        root = isqrt(root << BITS)
    for _ in range(steps):
        yield value
        value = value * root >> BITS


def sines_of_quadrant(steps: int) -> Iterator[int]:
    """From 0 to 1. `steps` is a power of two."""
    cosine = 0
    for _ in range(steps.bit_length() - 1):
        cosine = isqrt((ONE + cosine) << BITS - 1)  # of half the angle
    value, following = 0, isqrt(ONE**2 - cosine**2)
    for _ in range(steps):
        yield value
        value, following = following, (2 * cosine * following >> BITS) - value
    yield ONE
