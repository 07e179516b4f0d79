"""The VM as Python callers see it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from indybench.core.counts import Counts
from indybench.core.options import Options
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref


class Vm:
    """A booted JVM. A process holds at most one, and may fork it between calls.

    Calls run on Java's main thread. Besides JavaError, any of them can raise a VmError, after which
    the VM is of no further use.
    """

    def __init__(self, options: Options) -> None: ...

    def run_main(self, class_name: str, arguments: Sequence[str]) -> int:
        """Does what `java` does, to the end of the last thread, and returns the exit status."""

    def load_class(self, name: str) -> JavaClass:
        """Loads a class by its binary name through the system class loader, without initialising it."""

    def allocate(self, cls: JavaClass) -> Ref:
        """Initialises the class and makes an instance without running a constructor."""

    def construct(self, cls: JavaClass, descriptor: str = "()V", *arguments: Any) -> Ref: ...

    def repeat(self, method: Method, arguments: Sequence[Any], times: int) -> None:
        """Calls a method many times over, at the interpreter's own speed, and drops its results."""

    def make_sink(self, method: Method) -> None:
        """Makes calls of a void method do nothing and count nothing. Must come before the first one."""

    def reseed(self) -> None:
        """Resets identity hashes, the clock and the scheduling quantum, so the past changes no count."""

    def set_budget(self, bytecodes: int | None) -> None:
        """Raises BudgetExceededError soon after this many more bytecodes have run, counted or not."""

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Adds what runs inside the block to the counts. Entering and leaving take microseconds."""

    def take_counts(self) -> Counts:
        """The counts gathered since the last call."""

    def stack_trace(self, error: JavaError) -> str:
        """What `printStackTrace` prints."""
