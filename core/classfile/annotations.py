"""Run-time visible annotations (JVMS 4.7.16)."""

from collections.abc import Iterator
from typing import Any

from indybench.core.classfile.parser import Attributed, ConstantPool
from indybench.core.errors import ClassFormatError

_MAX_DEPTH = 100


def annotations(holder: Attributed) -> dict[str, dict[str, Any]]:
    """The elements written out in each annotation, by the annotation's descriptor.

    An enum constant is given as its name, a class as its descriptor, and an array as a list.
    """
    body = holder.attribute("RuntimeVisibleAnnotations")
    if body is None:
        return {}
    reader = _Reader(iter(body), holder.pool)
    try:
        return dict([reader.annotation(0) for _ in range(reader.u2())])
    except RecursionError:
        raise ClassFormatError("An annotation is nested too deeply") from None


class _Reader:
    def __init__(self, body: Iterator[int], pool: ConstantPool) -> None:
        self.body = body
        self.pool = pool

    def u1(self) -> int:
        for byte in self.body:
            return byte
        raise ClassFormatError("Truncated annotation")

    def u2(self) -> int:
        return self.u1() << 8 | self.u1()

    def utf8(self) -> str:
        return self.pool.utf8(self.u2())

    def annotation(self, depth: int) -> tuple[str, dict[str, Any]]:
        return self.utf8(), {self.utf8(): self.value(depth) for _ in range(self.u2())}

    def value(self, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            raise ClassFormatError(f"Annotation values are nested more than {_MAX_DEPTH} deep")
        match chr(self.u1()):
            case "s" | "c":
                return self.utf8()
            case "e":
                self.u2()  # the enum's class
                return self.utf8()
            case "@":
                return self.annotation(depth + 1)[1]
            case "[":
                return [self.value(depth + 1) for _ in range(self.u2())]
            case "Z":
                return bool(self.pool.number(self.u2()))
            case _:
                return self.pool.number(self.u2())
