"""Field and method descriptors (JVMS 4.3)."""

import re
from functools import cache

from indybench.core.errors import ClassFormatError

PRIMITIVE_NAMES = {
    "Z": "boolean",
    "B": "byte",
    "C": "char",
    "S": "short",
    "I": "int",
    "J": "long",
    "F": "float",
    "D": "double",
    "V": "void",
}
BOXES = {
    "Z": "java/lang/Boolean",
    "B": "java/lang/Byte",
    "C": "java/lang/Character",
    "S": "java/lang/Short",
    "I": "java/lang/Integer",
    "J": "java/lang/Long",
    "F": "java/lang/Float",
    "D": "java/lang/Double",
}

_FIELD = re.compile(r"\[*(?:[ZBCSIJFD]|L[^;]+;)")
_METHOD = re.compile(rf"\(((?:{_FIELD.pattern})*)\)(V|{_FIELD.pattern})")


@cache
def split(descriptor: str) -> tuple[tuple[str, ...], str]:
    """The descriptors of a method's parameters, and of its result."""
    match = _METHOD.fullmatch(descriptor)
    if match is None:
        raise ClassFormatError(f"Illegal method descriptor {descriptor}")
    return tuple(_FIELD.findall(match[1])), match[2]


def source_name(descriptor: str) -> str:
    """A type as Java source spells it: `java.lang.String[]`."""
    element = descriptor.lstrip("[")
    name = PRIMITIVE_NAMES.get(element) or element[1:-1].replace("/", ".")
    return name + "[]" * (len(descriptor) - len(element))
