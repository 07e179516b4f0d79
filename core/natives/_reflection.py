"""The objects of java.lang.reflect, and the VM's members that they stand for."""

from collections.abc import Sequence
from functools import cache

from indybench.core.classfile import flags
from indybench.core.classfile.descriptors import split
from indybench.core.classfile.parser import Attributed
from indybench.core.runtime.loading import boot_class, class_for
from indybench.core.runtime.model import Field, JavaClass, Method, Ref
from indybench.core.runtime.objects import array_from, intern, new_object
from indybench.core.runtime.resolution import resolve_class

_METHOD_MODIFIERS = 0x1DFF
_FIELD_MODIFIERS = 0x50DF

_ACCESSORS = ("jdk/internal/reflect/MethodAccessorImpl", "jdk/internal/reflect/ConstructorAccessorImpl")


def method_of(executable: Ref) -> Method:
    """Takes a Method or a Constructor."""
    method: Method = executable["clazz"].methods[executable["slot"]]
    return method


def field_of(reflected: Ref) -> Field:
    field: Field = reflected["clazz"].fields[reflected["slot"]]
    return field


def reflect_method(method: Method) -> Ref:
    """A new Method or Constructor."""
    owner, member = method.owner, method.member
    parameters, result = split(method.descriptor)
    if method.name == "<init>":
        reflected = new_object(boot_class("java/lang/reflect/Constructor"))
    else:
        reflected = new_object(boot_class("java/lang/reflect/Method"))
        reflected["name"] = intern(method.name)
        reflected["returnType"] = class_for(owner.loader, result)
        reflected["annotationDefault"] = member.attribute("AnnotationDefault")
    exceptions = [resolve_class(owner, index) for index in member.indices("Exceptions")[1:]]
    reflected["slot"] = owner.methods.index(method)
    reflected["modifiers"] = method.flags & _METHOD_MODIFIERS
    reflected["parameterTypes"] = _types([class_for(owner.loader, each) for each in parameters])
    reflected["exceptionTypes"] = _types(exceptions)
    reflected["parameterAnnotations"] = member.attribute("RuntimeVisibleParameterAnnotations")
    return _describe(reflected, owner, member)


def reflect_field(field: Field) -> Ref:
    owner = field.owner
    assert field.member is not None, "injected fields are hidden from Java"
    reflected = new_object(boot_class("java/lang/reflect/Field"))
    reflected["name"] = intern(field.name)
    reflected["type"] = class_for(owner.loader, field.descriptor)
    reflected["slot"] = owner.fields.index(field)
    reflected["modifiers"] = field.flags & _FIELD_MODIFIERS
    reflected["trustedFinal"] = is_trusted_final(field)
    return _describe(reflected, owner, field.member)


def _describe(reflected: Ref, owner: JavaClass, member: Attributed) -> Ref:
    reflected["clazz"] = owner
    reflected["signature"] = generic_signature(member)
    reflected["annotations"] = member.attribute("RuntimeVisibleAnnotations")
    return reflected


def generic_signature(holder: Attributed) -> str | None:
    return next(map(holder.pool.utf8, holder.indices("Signature")), None)


def class_array(classes: Sequence[JavaClass]) -> Ref:
    return array_from("java/lang/Class", classes)


def _types(classes: Sequence[JavaClass]) -> Ref:
    """All methods share one empty array."""
    return class_array(classes) if classes else _no_classes()


@cache
def _no_classes() -> Ref:
    return class_array([])


def is_record(cls: JavaClass) -> bool:
    return (
        cls.file is not None
        and cls.file.attribute("Record") is not None
        and bool(cls.flags & flags.ACC_FINAL)
        and cls.superclass == boot_class("java/lang/Record")
    )


def is_trusted_final(field: Field) -> bool:
    """Whether not even reflection may change it."""
    return bool(field.flags & flags.ACC_FINAL) and (
        field.is_static or field.owner.hidden or is_record(field.owner)
    )


def is_plumbing(method: Method) -> bool:
    """Whether the method only passes a reflective call on."""
    return any(method.owner.is_subtype_of(boot_class(accessor)) for accessor in _ACCESSORS)
