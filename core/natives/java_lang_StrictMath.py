"""StrictMath must give fdlibm's very bits, so these natives run the JDK's own build of it."""

from collections.abc import Callable
from ctypes import CDLL, CFUNCTYPE, c_double, c_void_p
from functools import cache

from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.objects import throwable

_UNARY = (
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "log",
    "log10",
    "log1p",
    "expm1",
    "sqrt",
)
_BINARY = ("atan2", "IEEEremainder")


@cache
def _libjava() -> CDLL:
    folder = host.options.jdk / "lib"
    try:
        CDLL(f"{folder}/server/libjvm.so")  # never started, but libjava does not link without it
        return CDLL(f"{folder}/libjava.so")
    except OSError as error:
        raise throwable(
            "java/lang/UnsatisfiedLinkError", f"StrictMath needs the JDK's libjava: {error}"
        ) from None


def _declare(name: str, arity: int) -> None:
    @cache
    def function() -> Callable[..., float]:
        prototype = CFUNCTYPE(c_double, c_void_p, c_void_p, *[c_double] * arity)
        return prototype((f"Java_java_lang_StrictMath_{name}", _libjava()))

    @native(f"{name}({'D' * arity})D")
    def call(*arguments: float) -> float:
        return function()(None, None, *arguments)  # it uses neither the JNIEnv nor the class


for _name in _UNARY:
    _declare(_name, 1)
for _name in _BINARY:
    _declare(_name, 2)
