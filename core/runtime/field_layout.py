"""Places fields as HotSpot does, so that every instance has HotSpot's size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from indybench.core.classfile import flags
from indybench.core.classfile.annotations import annotations as annotations_of

if TYPE_CHECKING:
    from indybench.core.runtime.model import Field, JavaClass

HEADER_SIZE, ARRAY_BASE = 12, 16
CONTENDED = "Ljdk/internal/vm/annotation/Contended;"
CONTENDED_PADDING = 128

_PRIMITIVE_SIZES = {"J": 8, "D": 8, "I": 4, "F": 4, "C": 2, "S": 2, "B": 1, "Z": 1}
_REFERENCE = "Ljava/lang/Object;"

_DEPENDENCIES = {"(dependencies)": "J", "(last cleanup)": "J"}

# HotSpot adds these fields, unless the class declares them. Those without a job here only take up room.
_INJECTED = {
    "java/lang/Class": {
        "shape": "J",
        "(array class)": "J",
        "(size)": "I",
        "(static references)": "I",
        "protectionDomain": _REFERENCE,
        "signers": _REFERENCE,
        "(source file)": _REFERENCE,
        "(initialisation lock)": _REFERENCE,
    },
    "java/lang/ClassLoader": {"loaderIndex": "J"},
    "java/lang/InternalError": {"(during unsafe access)": "Z"},
    "java/lang/Module": {"moduleIndex": "J"},
    "java/lang/StackFrameInfo": {"(version)": "S"},
    "java/lang/String": {"(flags)": "B"},
    "java/lang/invoke/MemberName": {"vmindex": "J"},
    "java/lang/invoke/MethodHandleNatives$CallSiteContext": _DEPENDENCIES,
    "java/lang/invoke/ResolvedMethodName": {"vmtarget": "J", "vmholder": _REFERENCE},
    "jdk/internal/vm/StackChunk": {
        "(pc)": "J",
        "(size)": "I",
        "(flags)": "B",
        "(locks)": "B",
        "(owner)": _REFERENCE,
    },
}


def injected_fields(cls: JavaClass) -> dict[str, str]:
    """The names and descriptors of the fields that a class gains."""
    if _is_event(cls.superclass) and not cls.flags & flags.ACC_ABSTRACT:
        return {"(start time)": "J", "(duration)": "J"}
    if cls.loader.object is not None:
        return {}
    match cls.name:
        case "java/lang/Thread" if cls.find_field("holder"):
            return {"(agent state)": "J", "(transitions)": "I", "(epoch)": "S", "(in transition)": "Z"}
        case "java/lang/VirtualThread" if cls.find_field("onWaitingList"):
            return {"(waiter)": "J"}
        case "java/lang/invoke/CallSite" if not cls.find_field("context"):
            return _DEPENDENCIES
    return {name: type_ for name, type_ in _INJECTED.get(cls.name, {}).items() if not cls.find_field(name)}


def _is_event(cls: JavaClass | None) -> bool:
    """HotSpot prepares the flight recorder's events even when nothing records."""
    return cls is not None and (cls.name == "jdk/internal/event/Event" or _is_event(cls.superclass))


def size_of(descriptor: str) -> int:
    return _PRIMITIVE_SIZES.get(descriptor, 4)


def _order(field: Field) -> int:
    """Primitives from largest to smallest, then references."""
    return -_PRIMITIVE_SIZES.get(field.descriptor, 0)


class Layout:
    """The space taken by a class's fields, from which its subclasses go on."""

    def __init__(self, parent: Layout | None = None) -> None:
        self.end: int = parent.end if parent else HEADER_SIZE
        self.holes: list[tuple[int, int]] = list(parent.holes) if parent else []
        self.padded: bool = parent.padded if parent else False
        self.size = 0

    def add(self, fields: list[Field], trusted: bool, contended_class: bool) -> None:
        """Sets each instance field's offset, and the size."""
        groups = _contention_groups(fields) if trusted else {}
        apart = [field for group in groups.values() for field in group]
        fields_end = self.end
        self.end += CONTENDED_PADDING * (self.padded + contended_class)
        self.padded |= contended_class
        self._place([field for field in fields if field not in apart], fill_holes=not self.padded)
        for group in groups.values():
            self.end += CONTENDED_PADDING
            self._place(group, fill_holes=False)
        self.size = -(-(self.end + CONTENDED_PADDING * bool(groups or contended_class)) // 8) * 8
        self.padded |= bool(groups)
        if not fields:
            self.end = fields_end

    def _place(self, fields: list[Field], fill_holes: bool) -> None:
        for field in sorted(fields, key=_order):
            size = size_of(field.descriptor)
            fitting = [hole for hole in self.holes if hole[0] + -hole[0] % size + size <= hole[1]]
            if fitting and fill_holes:
                start, end = min(fitting, key=lambda hole: (hole[1] - hole[0], -hole[0]))
                self.holes.remove((start, end))
            else:
                start = self.end
                end = self.end = start + -start % size + size
            field.offset = start + -start % size
            self.holes += [
                hole for hole in ((start, field.offset), (field.offset + size, end)) if hole[0] < hole[1]
            ]


def _contention_groups(fields: list[Field]) -> dict[object, list[Field]]:
    groups: dict[object, list[Field]] = {}
    for field in fields:
        if field.member and (contended := annotations_of(field.member).get(CONTENDED)) is not None:
            groups.setdefault(contended.get("value") or field, []).append(field)
    return groups


def place_statics(fields: list[Field], start: int) -> int:
    """Statics follow the fields of the mirror: references first, then primitives. Returns their end."""
    primitives = [field for field in fields if field.descriptor in _PRIMITIVE_SIZES]
    references = [field for field in fields if field.descriptor not in _PRIMITIVE_SIZES]
    for field in references + sorted(primitives, key=_order):
        size = size_of(field.descriptor)
        field.offset = start + -start % size
        start = field.offset + size
    return start + -start % 8
