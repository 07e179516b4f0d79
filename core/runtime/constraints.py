"""Loading constraints (JVMS 5.3.4): loaders that pass values to each other must agree on their classes.

The verifier knows classes only by name, so without these it could take one for its namesake.
"""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from indybench.core.runtime.model import JavaClass, Loader

_CLASS = re.compile(r"L([^;]+);")

_groups: dict[tuple[Loader, str], set[Loader]] = {}
"""For a loader and a name, all the loaders that must agree with it. They share the set."""


@cache
def names_in(descriptor: str) -> tuple[str, ...]:
    """Without those in `java.*`, which only the JDK can define."""
    return tuple(name for name in _CLASS.findall(descriptor) if not name.startswith("java/"))


def impose(descriptor: str, first: Loader, second: Loader) -> str | None:
    """Returns the name of a class on which it is too late for them to agree, if there is one."""
    for name in names_in(descriptor) if first is not second else ():
        ours, theirs = _groups.get((first, name), {first}), _groups.get((second, name), {second})
        if ours is theirs:
            continue
        if len({_agreed(ours, name), _agreed(theirs, name)} - {None}) > 1:
            return name
        smaller, larger = sorted((ours, theirs), key=len)
        larger |= smaller
        _groups.update({(loader, name): larger for loader in (*smaller, first, second)})
    return None


def rival(loader: Loader, cls: JavaClass) -> JavaClass | None:
    """Another class that the loader is bound to mean by this one's name."""
    group = _groups.get((loader, cls.name))
    agreed = _agreed(group, cls.name) if group else None
    return None if agreed is cls else agreed


def _agreed(group: set[Loader], name: str) -> JavaClass | None:
    return next((loader.classes[name] for loader in group if name in loader.classes), None)
