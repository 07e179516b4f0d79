"""Which packages each named module exports, and to whom (JVMS 5.4.4).

Modules are known by an index in an injected field. Readability is left to the JDK's own checks.
"""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from indybench.core.runtime.model import JavaClass, Ref

EVERYONE, ALL_UNNAMED = -1, 0

_indices = count(1)
_exports: set[tuple[int, str, int]] = set()


def define(module: Ref) -> None:
    module["moduleIndex"] = next(_indices)


def export(module: Ref, package: str, to: int) -> None:
    _exports.add((module["moduleIndex"], package, to))


def is_exported(cls: JavaClass, referrer: JavaClass) -> bool:
    own, other = cls["module"]["moduleIndex"], referrer["module"]["moduleIndex"]
    if own in (other, ALL_UNNAMED) or not cls.package:
        return True
    return (own, cls.package, EVERYONE) in _exports or (own, cls.package, other) in _exports
