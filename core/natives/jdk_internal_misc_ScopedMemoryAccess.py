from indybench.core.natives._registry import native
from indybench.core.runtime import stack, threads

_ACCESS, _SESSION = "Ljdk/internal/misc/ScopedMemoryAccess", "Ljdk/internal/foreign/MemorySessionImpl;"


@native(
    f"closeScope0({_ACCESS}$Scope;{_ACCESS}$Scope$ScopedAccessError;)Z",
    f"closeScope0({_SESSION})Z",
    f"closeScope0({_SESSION}{_ACCESS}$ScopedAccessError;)V",
)
def close_scope(*arguments: object) -> bool:
    """Java has marked the scope as closed. Its memory may go once the accesses under way are over."""
    for thread in threads.live_threads():
        while thread.object is not None and any(
            method.has_annotation(f"{_ACCESS}$Scoped;") for method, _ in stack.frames(thread.object)
        ):
            threads.give_way()
    return True
