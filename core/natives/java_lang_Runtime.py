from indybench.core.natives._registry import native
from indybench.core.runtime import allocation, host, threads
from indybench.core.runtime.model import Ref


@native("availableProcessors()I")
def available_processors(runtime: Ref) -> int:
    return host.options.processors


@native("maxMemory()J", "totalMemory()J")
def max_memory(runtime: Ref) -> int:
    """The whole heap is reserved from the start."""
    return host.options.heap_bytes


@native("freeMemory()J")
def free_memory(runtime: Ref) -> int:
    return max(host.options.heap_bytes - allocation.used_bytes(), 0)


@native("gc()V")
def gc(runtime: Ref) -> None:
    allocation.collect()
    threads.give_way()  # to the thread that hands out cleared references
