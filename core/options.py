"""What a VM is started with."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from indybench.core.assertions import Assertions
from indybench.core.errors import VmError

SUPPORTED_RELEASES = (17, 21, 25)
_HEAP_BYTES = range(8 << 20, (30 << 30) + 1)
"""From what the class library needs to start, to what a 32-bit reference can reach."""
_STACK_FRAMES = range(1000, 10_240_001)


class Options(NamedTuple):
    jdk: Path
    """The JDK's home: the folder that holds `lib/modules`."""

    class_path: Sequence[Path] = ()
    properties: Mapping[str, str] = MappingProxyType({})
    assertions: Assertions = Assertions()
    preview: bool = False
    """Accept class files that use the JDK's preview features."""

    repeatable: bool = False
    """Hide the host: a virtual clock, no environment, and weak references cleared only on request."""

    processors: int = 4
    heap_bytes: int = 2 << 30
    stack_frames: int = 10_000

    hot_calls: int | None = 1024
    """After this many calls, a power of two, a method is optimised; with None, never. Only speed changes."""

    collect_always: bool = False
    """Once booted, collect and move objects at every allocation. For finding lost roots."""

    def check(self) -> None:
        if self.heap_bytes not in _HEAP_BYTES:
            raise VmError("the heap (-Xmx) must be at least 8 MB and at most 30 GB")
        if self.stack_frames not in _STACK_FRAMES:
            raise VmError("a stack (-Xss) must be at least 103 KB and at most 1 GB")
