"""The number of processors and the heap limit are options, so no container's limits apply."""

from indybench.core.natives._registry import native


@native("isUseContainerSupport()Z", "isContainerized0()Z")
def knows_containers() -> bool:
    return False
