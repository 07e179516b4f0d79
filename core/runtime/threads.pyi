from collections.abc import Callable
from typing import final

from indybench.core.runtime.model import Ref

@final
class JavaThread:
    object: Ref
    scoped_value_cache: Ref | None
    is_service: bool
    """One of the JDK's housekeeping threads, whose work is never counted."""
    permit: bool
    """LockSupport's."""
    is_waiting: bool

def start(max_frames: int) -> None: ...
def adopt(object: Ref) -> None:
    """Makes a Thread object stand for the main thread."""

def spawn(object: Ref, body: Callable[[], None]) -> JavaThread: ...
def running() -> JavaThread: ...
def live_threads() -> list[JavaThread]: ...
def thread_of(object: Ref) -> JavaThread | None:
    """None unless the thread is alive."""

def holder_of(object: Ref) -> Ref:
    """The object with a Thread's `threadStatus`, `daemon` and `group`: itself, or a FieldHolder."""

def block(deadline: int | None = None) -> None:
    """Until woken, or until the clock reaches the deadline. Callers check again what they wait for."""

def wake(thread: JavaThread) -> None: ...
def give_way() -> None: ...
def reset_quantum() -> None: ...
def settle() -> None: ...
