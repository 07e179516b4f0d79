from typing import Any

from indybench.core.runtime.model import Method, Ref

def start(has_continuations: bool) -> None: ...
def frames(thread: Ref | None = None) -> list[tuple[Method, int]]:
    """Method and bci of each frame, innermost first: in a native, that native. Hidden ones too."""

def local_reference(depth: int, index: int) -> Any:
    """A local of the frame at that place in `frames()`. It must be a reference that is still live."""

def fill_in_stack_trace(throwable: Ref) -> None: ...
def backtrace(chunk: Ref | None) -> list[tuple[Method, int]]:
    """The visible frames that fill_in_stack_trace recorded in a Throwable's `backtrace`."""

def thrown_in_hidden_frame(throwable: Ref) -> bool: ...
