"""Calls of these from bytecode are linked to adapters. Only reflection reaches the methods themselves."""

from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable


def _declare(name: str) -> None:
    @native(f"{name}([Ljava/lang/Object;)Ljava/lang/Object;")
    def refuse(handle: Ref, arguments: Ref | None) -> None:
        message = f"MethodHandle.{name} cannot be invoked reflectively"
        raise throwable("java/lang/UnsupportedOperationException", message)


_declare("invoke")
_declare("invokeExact")
