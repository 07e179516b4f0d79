from indybench.core.natives._registry import native
from indybench.core.runtime.objects import throwable


@native("forkAndExec(I[B[B[BI[BI[B[IZ)I")
def fork_and_exec(*arguments: object) -> None:
    """Programs that probe their surroundings with a command expect this failure, and go on."""
    raise throwable("java/io/IOException", "indybench does not support other processes")
