from typing import Any

from indybench.core.natives import _member_names as names
from indybench.core.natives._reflection import field_of, method_of
from indybench.core.natives._registry import native
from indybench.core.runtime import messages
from indybench.core.runtime.linking import link_class
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import intern, non_null, throwable
from indybench.core.runtime.resolution import can_access, constrain

_MEMBER = "Ljava/lang/invoke/MemberName;"
_INCOMPATIBLE = "java/lang/IncompatibleClassChangeError"


@native(f"init({_MEMBER}Ljava/lang/Object;)V")
def init(member: Ref, reflected: Ref) -> None:
    if non_null(reflected).cls.name == "java/lang/reflect/Field":
        names.set_field(member, field_of(reflected), stores=False)
        member["name"], member["type"] = reflected["name"], reflected["type"]
    elif not (method := method_of(reflected)).is_polymorphic:  # it has no one type to resolve at
        names.set_method(member, method, method.owner)


@native(f"expand({_MEMBER})V")
def expand(member: Ref) -> None:
    if member["method"] is None:
        raise throwable("java/lang/InternalError", "nothing to expand")
    method = names.method_of_member(member)
    member["clazz"] = member["clazz"] or method.owner
    member["name"] = member["name"] or intern(method.name)
    member["type"] = member["type"] or method.descriptor


@native(f"resolve({_MEMBER}Ljava/lang/Class;IZ){_MEMBER}")
def resolve(member: Ref, caller: JavaClass | None, lookup_mode: int, speculative: bool) -> Ref | None:
    cls, name, descriptor = member["clazz"], member["name"].text(), _descriptor(member["type"])
    kind = member["flags"] >> names.KIND_SHIFT & 0xF
    is_field = bool(member["flags"] & names.IS_FIELD)
    found = cls.find_field(name, descriptor) if is_field else cls.find_method(name, descriptor)
    if name == "<init>" and found is not None and found.owner is not cls:
        found = None

    problem: tuple[str, str] | None = None
    if found is None and is_field:
        problem = "java/lang/NoSuchFieldError", messages.no_such_field(cls, name, descriptor)
    elif found is None:
        problem = (
            "java/lang/NoSuchMethodError",
            f"'{messages.signature(f'{cls.java_name}.{name}', descriptor)}'",
        )
    elif not is_field and found.is_static != (kind == names.STATIC):
        expected = "static" if kind == names.STATIC else "non-static"
        problem = _INCOMPATIBLE, f"Expected {expected} method '{messages.method_name(found)}'"
    elif kind in (names.VIRTUAL, names.INTERFACE) and cls.is_interface != (kind == names.INTERFACE):
        problem = _INCOMPATIBLE, messages.wrong_kind_of_class(cls)
    elif not is_field and caller and not cls.component and not can_access(caller, found.owner, found.flags):
        problem = "java/lang/IllegalAccessError", messages.inaccessible_method(caller, found)
    if problem is not None:
        if speculative:
            return None
        raise throwable(*problem)

    link_class(cls)
    if caller is not None and (is_field or not found.is_polymorphic):
        constrain(caller, found.owner, descriptor, found)
    if is_field:
        names.set_field(member, found, stores=kind >= names.PUT_FIELD)
    else:
        method = found.at_descriptor(descriptor) if found.is_polymorphic else found
        names.set_method(member, method, cls, dispatches=kind != names.SPECIAL)
    return member


def _descriptor(type_: Ref) -> str:
    """Of a Class, a MethodType, or a String that holds one."""
    if isinstance(type_, JavaClass):
        return type_.descriptor
    if type_.cls.name == "java/lang/String":
        return type_.text()
    return f"({''.join([each.descriptor for each in type_['ptypes'].elements()])}){type_['rtype'].descriptor}"


@native(f"objectFieldOffset({_MEMBER})J", f"staticFieldOffset({_MEMBER})J")
def field_offset(member: Ref) -> Any:
    return member["vmindex"]


@native(f"staticFieldBase({_MEMBER})Ljava/lang/Object;")
def static_field_base(member: Ref) -> Any:
    return member["clazz"]


@native(
    "setCallSiteTargetNormal(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
    "setCallSiteTargetVolatile(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
)
def set_call_site_target(site: Ref, target: Ref) -> None:
    site["target"] = target


@native("clearCallSiteContext(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V")
def clear_call_site_context(context: Ref) -> None:
    """No translated code depends on a site's target, so there is nothing to clear."""
