from indybench.core.natives._registry import native
from indybench.core.runtime import stack
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import call_static


@native(
    "closeScope0(Ljdk/internal/misc/ScopedMemoryAccess$Scope;"
    "Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z"
)
def close_scope(access: Ref, scope: Ref, error: Ref) -> bool:
    """Closing is safe only if no other thread is part of the way through an access."""
    threads = call_static("java/lang/Thread", "getThreads", "()[Ljava/lang/Thread;").elements()
    return not any(
        method.has_annotation("Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")
        for thread in threads
        for method, _ in stack.frames(thread)
    )
