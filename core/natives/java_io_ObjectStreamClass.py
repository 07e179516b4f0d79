from indybench.core.natives._registry import native
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.model import JavaClass


@native("hasStaticInitializer(Ljava/lang/Class;)Z")
def has_static_initializer(cls: JavaClass) -> bool:
    initialise(cls)  # as JNI's search for the method does
    return cls.declared_method("<clinit>", "()V") is not None
