from indybench.core.runtime.model import Ref

RUNNABLE: int
SLEEPING: int
PARKED: int
TERMINATED: int

def enter(object: Ref) -> None: ...
def leave(object: Ref) -> None: ...
def holds(object: Ref) -> bool: ...
def wait(object: Ref, deadline: int | None) -> None: ...
def notify(object: Ref, everyone: bool) -> None: ...
def pause(status: int, deadline: int | None) -> None:
    """Blocks once, showing a status to `Thread.getState` meanwhile."""

def check_interrupt(message: str | None = None) -> None:
    """Clears the running thread's interrupt by throwing InterruptedException."""
