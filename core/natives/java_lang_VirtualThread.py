"""The class has no instances here, but StackWalker initialises it, which starts a thread of its own."""

from indybench.core.natives._registry import native
from indybench.core.runtime import threads


@native("takeVirtualThreadListToUnblock()Ljava/lang/VirtualThread;")
def wait_for_ever() -> None:
    threads.running().is_service = True
    while True:
        threads.block()
