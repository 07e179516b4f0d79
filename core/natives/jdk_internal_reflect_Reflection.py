from indybench.core.natives._registry import native
from indybench.core.runtime.model import JavaClass
from indybench.core.runtime.resolution import nest_host


@native("areNestMates(Ljava/lang/Class;Ljava/lang/Class;)Z")
def are_nest_mates(one: JavaClass, other: JavaClass) -> bool:
    return nest_host(one) == nest_host(other)
