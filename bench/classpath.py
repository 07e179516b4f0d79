"""Class paths as `java` writes them."""

import os
from collections.abc import Iterable
from pathlib import Path


def split_class_path(text: str | Path) -> list[Path]:
    """An empty entry is the current folder, and `lib/*` is every jar in `lib`, sorted by name."""
    entries = []
    for entry in map(Path, os.fspath(text).split(os.pathsep)):
        entries += sorted(entry.parent.glob("*.[jJ][aA][rR]")) if entry.name == "*" else [entry]
    return entries


def join_class_path(entries: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, entries))
