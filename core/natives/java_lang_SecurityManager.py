from indybench.core.classfile import flags
from indybench.core.natives import _reflection
from indybench.core.natives._registry import native
from indybench.core.runtime import stack
from indybench.core.runtime.model import Method, Ref


@native("getClassContext()[Ljava/lang/Class;")
def get_class_context(manager: Ref) -> Ref:
    return _reflection.class_array([method.owner for method, _ in stack.frames() if _is_caller(method)])


def _is_caller(method: Method) -> bool:
    return not (
        method.flags & flags.ACC_NATIVE
        or (method.owner.name, method.name) == ("java/lang/reflect/Method", "invoke")
        or _reflection.is_plumbing(method)
        or method.has_annotation("Ljava/lang/invoke/LambdaForm$Compiled;")
    )
