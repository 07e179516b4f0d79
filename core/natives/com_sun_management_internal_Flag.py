"""HotSpot's options, of which libraries read those that describe the layout of objects."""

from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, box, construct, non_null, static_value

_FLAG, _ORIGIN = "com/sun/management/internal/Flag", "com/sun/management/VMOption$Origin"
_FLAGS = {
    "UseCompressedOops": ("Z", True),
    "UseCompressedClassPointers": ("Z", True),
    "ObjectAlignmentInBytes": ("J", 8),
}


@native("initialize()V")
def initialize() -> None:
    pass


@native("getInternalFlagCount()I")
def count() -> int:
    return len(_FLAGS)


@native("getAllFlagNames()[Ljava/lang/String;")
def get_names() -> Ref:
    return array_from("java/lang/String", list(_FLAGS))


@native(f"getFlags([Ljava/lang/String;[L{_FLAG};I)I")
def get_flags(names: Ref | None, flags: Ref, room: int) -> int:
    wanted = list(_FLAGS) if names is None else [non_null(name).text() for name in names.elements()]
    known = [name for name in wanted if name in _FLAGS][:room]
    descriptor, origin = (
        f"(Ljava/lang/String;Ljava/lang/Object;ZZL{_ORIGIN};)V",
        static_value(_ORIGIN, "DEFAULT"),
    )
    for index, name in enumerate(known):
        flags[index] = construct(_FLAG, descriptor, name, box(*_FLAGS[name]), False, False, origin)
    return len(known)
