"""The heap has one size and no named parts."""

from indybench.core.natives._registry import native
from indybench.core.runtime import allocation, host
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, construct

_UNDEFINED = -1


@native("getMemoryPools0()[Ljava/lang/management/MemoryPoolMXBean;")
def get_memory_pools() -> Ref:
    return array_from("java/lang/management/MemoryPoolMXBean", [])


@native("getMemoryManagers0()[Ljava/lang/management/MemoryManagerMXBean;")
def get_memory_managers() -> Ref:
    return array_from("java/lang/management/MemoryManagerMXBean", [])


@native("getMemoryUsage0(Z)Ljava/lang/management/MemoryUsage;")
def get_memory_usage(memory: Ref, of_heap: bool) -> Ref:
    """Outside the heap there are only pools, and the VM has none."""
    limit = host.options.heap_bytes
    sizes = (
        (limit, min(allocation.used_bytes(), limit), limit, limit)
        if of_heap
        else (_UNDEFINED, 0, 0, _UNDEFINED)
    )
    return construct("java/lang/management/MemoryUsage", "(JJJJ)V", *sizes)
