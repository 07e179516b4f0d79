import struct

from indybench.core.errors import ClassFormatError
from indybench.core.natives import _reflection
from indybench.core.natives._conversions import illegal_argument
from indybench.core.natives._registry import native
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, new_object


@native("getParameters0()[Ljava/lang/reflect/Parameter;")
def get_parameters(executable: Ref) -> Ref | None:
    member = _reflection.method_of(executable).member
    body = member.attribute("MethodParameters")
    if body is None:
        return None
    parameters = []
    for index, (name, modifiers) in enumerate(struct.iter_unpack(">HH", body[1:])):
        if name >= len(member.pool):
            raise illegal_argument("Constant pool index out of bounds")
        parameter = new_object(boot_class("java/lang/reflect/Parameter"))
        try:
            parameter["name"] = member.pool.utf8(name) if name else None
        except ClassFormatError:
            raise illegal_argument("Wrong type at constant pool index") from None
        parameter["modifiers"] = modifiers
        parameter["executable"] = executable
        parameter["index"] = index
        parameters.append(parameter)
    return array_from("java/lang/reflect/Parameter", parameters)


@native("getTypeAnnotationBytes0()[B")
def get_type_annotation_bytes(executable: Ref) -> bytes | None:
    return _reflection.method_of(executable).member.attribute("RuntimeVisibleTypeAnnotations")
