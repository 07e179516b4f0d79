"""There is no JNI. The libraries whose natives the VM supplies count as linked into it."""

from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable

_LIBRARY = "Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;"
# Files need net, and values such as Color need awt.
_BUILT_IN = {"awt", "java", "jimage", "management", "management_ext", "net", "nio", "zip"}
_JNI_VERSION_1_8 = 0x00010008


@native("findBuiltinLib(Ljava/lang/String;)Ljava/lang/String;")
def find_builtin_lib(file_name: str) -> str | None:
    name = file_name.removeprefix("lib").rpartition(".")[0]
    return name if name in _BUILT_IN else None


@native(f"load({_LIBRARY}Ljava/lang/String;ZZZ)Z", f"load({_LIBRARY}Ljava/lang/String;ZZ)Z")
def load(library: Ref, name: str, is_built_in: bool, *flags: bool) -> bool:
    must_load = flags[-1]
    if is_built_in:
        library["handle"] = 1
        library["jniVersion"] = _JNI_VERSION_1_8
    elif must_load:
        raise throwable("java/lang/UnsatisfiedLinkError", f"{name}: indybench cannot load native libraries")
    return is_built_in


@native(f"findEntry0({_LIBRARY}Ljava/lang/String;)J", "findEntry0(JLjava/lang/String;)J")
def find_entry(library: Ref | int, name: str) -> int:
    """Built-in libraries export no addresses."""
    return 0


@native("unload(Ljava/lang/String;ZZJ)V", "unload(Ljava/lang/String;ZJ)V")
def unload(*arguments: object) -> None:
    pass
