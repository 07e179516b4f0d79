"""The results that the intrinsics cannot round with certainty. None of them is zero, infinite or NaN."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from mpmath import mp

from indybench.core.natives._registry import native

_BITS = 200


@lru_cache  # benchmarks often repeat one argument
def _nearest(function: Callable[..., Any], *arguments: float) -> float:
    with mp.workprec(_BITS):
        numerator, denominator = function(*arguments).as_integer_ratio()
    return int(numerator) / int(denominator)  # rounds once, even to a subnormal


for _name in ("sin", "cos", "tan", "exp", "log", "log10"):
    native(f"{_name}(D)D")(partial(_nearest, getattr(mp, _name)))
native("pow(DD)D")(partial(_nearest, mp.power))
