from typing import Any

from indybench.core.classfile.descriptors import split
from indybench.core.natives import _reflection
from indybench.core.natives._conversions import illegal_argument
from indybench.core.natives._invocation import convert_arguments, target_exceptions
from indybench.core.natives._registry import native
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import box, non_null


@native("invoke0(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;")
def invoke(reflected: Ref, receiver: Ref, arguments: Ref | None) -> Any:
    method = _reflection.method_of(reflected)
    initialise(method.owner)
    if not method.is_static:
        if not non_null(receiver).cls.is_subtype_of(method.owner):
            raise illegal_argument("object is not an instance of declaring class")
        with target_exceptions():
            method = receiver.cls.select(method)
    values = convert_arguments(reflected, arguments)
    with target_exceptions():
        result = method(*values) if method.is_static else method(receiver, *values)
    return None if method.descriptor.endswith(")V") else box(split(method.descriptor)[1], result)
