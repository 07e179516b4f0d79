from indybench.core.natives import _reflection
from indybench.core.natives._invocation import convert_arguments, target_exceptions
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import new_object


@native("newInstance0(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;")
def new_instance(reflected: Ref, arguments: Ref | None) -> Ref:
    constructor = _reflection.method_of(reflected)
    instance = new_object(constructor.owner)
    values = convert_arguments(reflected, arguments)
    with target_exceptions():
        constructor(instance, *values)
    return instance
