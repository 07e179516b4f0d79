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
_JNI_SET_UP = {"registerNatives()V", "initIDs()V", "initNative()V", "init()V", "init0()V"}

# Natives that moved between classes from one JDK to the next, and the class whose module has them.
_MOVED = {
    "java/net/InetAddressImplFactory": "java/net/InetAddress",
    "jdk/internal/io/JdkConsoleImpl": "java/io/Console",
    "jdk/internal/loader/NativeLibrary": "jdk/internal/loader/NativeLibraries",
    "jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor": (
        "jdk/internal/reflect/NativeConstructorAccessorImpl"
    ),
    "jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor": (
        "jdk/internal/reflect/NativeMethodAccessorImpl"
    ),
    "java/lang/ref/PhantomReference": "java/lang/ref/Reference",
    "sun/nio/ch/UnixFileDispatcherImpl": "sun/nio/ch/FileDispatcherImpl",
}


def native(*signatures: str) -> Callable[[_Function], _Function]:
    """Declares a native, as in `@native("open0(Ljava/lang/String;)V")`.

    One of a nested class starts with that class's suffix: `$Raw.vmProperties()[Ljava/lang/String;`.
    The JDK often wraps a native and adds `0` to its name, so `list` also serves a `list0` of that descriptor.
    """
    module = sys._getframe(1).f_globals["__name__"]  # the function itself may come from elsewhere

    def register(function: _Function) -> _Function:
        for signature in signatures:
            _natives[module, signature] = function
        return function

    return register


def find_native(class_name: str, name: str, descriptor: str) -> Native | None:
    """What runs for a native method of one of the JDK's classes: it may be a refusal that says why."""
    if name + descriptor in _JNI_SET_UP:
        return _nothing
    found = _implementation(_MOVED.get(class_name, class_name), name, descriptor)
    if found is None:
        from indybench.core.natives._unsupported import refusal

        return refusal(class_name, name, descriptor)
    return found


def _implementation(class_name: str, name: str, descriptor: str) -> Native | None:
    outer, dollar, nested = class_name.partition("$")
    module = f"{__package__}.{outer.replace('/', '_')}"
    if find_spec(module) is None:
        return None
    import_module(module)
    key = (f"${nested}." if dollar else "") + name
    return _natives.get((module, key + descriptor)) or _natives.get(
        (module, key.removesuffix("0") + descriptor)
    )


def _nothing() -> None:
    pass
