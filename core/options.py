"""What a VM is started with."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

SUPPORTED_RELEASES = (17, 21, 25)


class Options(NamedTuple):
    jdk: Path
    """The JDK's home: the folder that holds `lib/modules`."""

    class_path: Sequence[Path] = ()
    properties: Mapping[str, str] = MappingProxyType({})
    assertions: bool = False

    repeatable: bool = False
    """Hide the host: a virtual clock, no environment, and weak references cleared only on request."""

    processors: int = 4
    heap_bytes: int = 2 << 30
    stack_frames: int = 10_000

    hot_calls: int | None = 1024
    """After this many calls, a power of two, a method is optimised; with None, never. Only speed changes."""

    collect_always: bool = False
    """Once booted, collect and move objects at every allocation. For finding lost roots."""
