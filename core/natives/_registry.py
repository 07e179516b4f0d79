"""Binds native methods, by name and descriptor, to the functions that implement them.

A function takes the receiver, if there is one, and then the arguments. Parameters declared as String
arrive as str, and all other values as `Ref` describes. It throws by raising JavaError.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

Native = Callable[..., Any]
_Function = TypeVar("_Function", bound=Native)

_natives: dict[tuple[str, str], Native] = {}

# These only prepare JNI's own tables, in any class of the JDK.
_JNI_SET_UP = {"registerNatives()V", "initIDs()V", "initNative()V"}


def native(*signatures: str) -> Callable[[_Function], _Function]:
    """Declares a native, as in `@native("open0(Ljava/lang/String;)V")`.

    One of a nested class starts with that class's suffix: `$Raw.vmProperties()[Ljava/lang/String;`.
    """
    module = sys._getframe(1).f_globals["__name__"]  # the function itself may come from elsewhere

    def register(function: _Function) -> _Function:
        for signature in signatures:
            _natives[module, signature] = function
        return function

    return register


def find_native(class_name: str, name: str, descriptor: str) -> Native | None:
    """The implementation of a native method of one of the JDK's classes."""
    if name + descriptor in _JNI_SET_UP:
        return _nothing
    outer, dollar, nested = class_name.partition("$")
    module = f"{__package__}.{outer.replace('/', '_')}"
    if find_spec(module) is None:
        return None
    import_module(module)
    return _natives.get((module, (f"${nested}." if dollar else "") + name + descriptor))


def _nothing() -> None:
    pass
