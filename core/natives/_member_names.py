"""MemberNames: java.lang.invoke's view of a resolved field or method."""

from indybench.core.classfile import flags
from indybench.core.engine.codes import method_by_id, method_id
from indybench.core.natives._reflection import is_trusted_final
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Field, JavaClass, Method, Ref
from indybench.core.runtime.objects import new_object

IS_METHOD, IS_CONSTRUCTOR, IS_FIELD = 0x10000, 0x20000, 0x40000
CALLER_SENSITIVE, TRUSTED_FINAL, HIDDEN = 0x100000, 0x200000, 0x400000
KIND_SHIFT = 24
GET_FIELD, GET_STATIC, PUT_FIELD, PUT_STATIC, VIRTUAL, STATIC, SPECIAL, NEW, INTERFACE = range(1, 10)

_resolved_names: dict[Method, Ref] = {}


def set_method(member: Ref, method: Method, through: JavaClass, dispatches: bool = True) -> None:
    """The reference kind tells the JDK which linker to use, so it must say how the call is really made."""
    owner = method.owner
    if method.is_static:
        kind = STATIC
    elif (
        not dispatches
        or method.name == "<init>"
        or (method.flags | owner.flags) & flags.ACC_FINAL
        or method.flags & flags.ACC_PRIVATE
    ):
        kind = SPECIAL
    elif owner.is_interface and through.is_interface:
        kind = INTERFACE
    else:
        kind, owner = VIRTUAL, through if owner.is_interface else owner
    member["flags"] = method_flags(method) | kind << KIND_SHIFT
    member["clazz"], member["method"] = owner, resolved_name(method)


def method_flags(method: Method) -> int:
    return (
        method.flags
        | (IS_CONSTRUCTOR if method.name == "<init>" else IS_METHOD)
        | (CALLER_SENSITIVE if method.has_annotation("Ljdk/internal/reflect/CallerSensitive;") else 0)
    )


def resolved_name(method: Method) -> Ref:
    if method not in _resolved_names:
        name = new_object(boot_class("java/lang/invoke/ResolvedMethodName"))
        name["vmtarget"], name["vmholder"] = method_id(method), method.owner
        _resolved_names[method] = name
    return _resolved_names[method]


def method_of_member(member: Ref) -> Method:
    return method_by_id(member["method"]["vmtarget"])


def set_field(member: Ref, field: Field, stores: bool) -> None:
    kind = (PUT_FIELD if stores else GET_FIELD) + field.is_static
    trusted = TRUSTED_FINAL if is_trusted_final(field) else 0
    member["flags"] = field.flags | IS_FIELD | trusted | kind << KIND_SHIFT
    member["clazz"], member["vmindex"] = field.owner, field.offset
