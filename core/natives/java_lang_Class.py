"""What a class file tells reflection. The hot questions, such as `isInstance`, are intrinsics."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from indybench.core.classfile import flags
from indybench.core.natives import _reflection
from indybench.core.natives._reflection import class_array, reflect_field, reflect_method
from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.linking import link_class
from indybench.core.runtime.loading import (
    boot_class,
    boot_loader,
    class_for,
    find_class,
    loader_of,
    primitives,
)
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref
from indybench.core.runtime.objects import array_from, intern, new_array, new_object, non_null, throwable
from indybench.core.runtime.resolution import nest_host, resolve_class

_NAME = r"[^;\[/]+(?:/[^;\[/]+)*/?"
_CLASS_OR_ARRAY_NAME = re.compile(rf"{_NAME}|\[{{1,255}}(?:[ZBCSIJFD]|L{_NAME};)")


@native("forName0(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;")
def for_name(name: str, initialize: bool, loader: Ref | None, caller: JavaClass | None) -> JavaClass:
    if "/" in non_null(name):
        raise throwable("java/lang/ClassNotFoundException", name)
    name = name.replace(".", "/")
    cls = find_class(loader_of(loader), name) if _CLASS_OR_ARRAY_NAME.fullmatch(name) else None
    if cls is None:
        raise throwable("java/lang/ClassNotFoundException", name)
    if initialize:
        initialise(cls)
    return cls


@native("getPrimitiveClass(Ljava/lang/String;)Ljava/lang/Class;")
def get_primitive_class(name: str) -> JavaClass:
    return next(cls for cls in primitives.values() if cls.name == name)


@native("initClassName()Ljava/lang/String;")
def class_name(cls: JavaClass) -> Any:
    if cls["name"] is None:
        cls["name"] = intern(cls.java_name)
    return cls["name"]


@native("desiredAssertionStatus0(Ljava/lang/Class;)Z")
def desired_assertion_status(cls: JavaClass) -> bool:
    assertions = host.options.assertions
    named = assertions.directive_for(cls.java_name)
    return assertions.default and cls.loader is not boot_loader if named is None else named


@native("getInterfaces0()[Ljava/lang/Class;")
def get_interfaces(cls: JavaClass) -> Ref:
    return class_array(cls.interfaces)


@native("getProtectionDomain0()Ljava/security/ProtectionDomain;")
def get_protection_domain(cls: JavaClass) -> Any:
    return cls["protectionDomain"]


@native("getSigners()[Ljava/lang/Object;")
def get_signers(cls: JavaClass) -> Ref | None:
    signers = cls["signers"]
    return None if signers is None else array_from(signers.cls.component.name, signers.elements())


@native("setSigners([Ljava/lang/Object;)V")
def set_signers(cls: JavaClass, signers: Ref | None) -> None:
    if cls.file is not None:
        cls["signers"] = signers


@native("getClassFileVersion0()I")
def get_class_file_version(cls: JavaClass) -> int:
    file = cls.file or cls.cls.file  # a primitive is as new as the JDK
    assert file is not None
    return file.minor_version << 16 | file.major_version


@native("getClassAccessFlagsRaw0()I")
def get_class_access_flags(cls: JavaClass) -> int:
    return cls.flags


# Members


@native("getDeclaredFields0(Z)[Ljava/lang/reflect/Field;")
def get_declared_fields(cls: JavaClass, public_only: bool) -> Ref:
    link_class(cls)
    fields = [field for field in cls.fields if field.flags & flags.ACC_PUBLIC or not public_only]
    return array_from("java/lang/reflect/Field", list(map(reflect_field, fields)))


@native("getDeclaredMethods0(Z)[Ljava/lang/reflect/Method;")
def get_declared_methods(cls: JavaClass, public_only: bool) -> Ref:
    methods = [reflect_method(each) for each in _methods(cls, public_only) if not each.name.startswith("<")]
    return array_from("java/lang/reflect/Method", methods)


@native("getDeclaredConstructors0(Z)[Ljava/lang/reflect/Constructor;")
def get_declared_constructors(cls: JavaClass, public_only: bool) -> Ref:
    constructors = [reflect_method(each) for each in _methods(cls, public_only) if each.name == "<init>"]
    return array_from("java/lang/reflect/Constructor", constructors)


def _methods(cls: JavaClass, public_only: bool) -> list[Method]:
    link_class(cls)
    return [method for method in cls.methods if method.flags & flags.ACC_PUBLIC or not public_only]


# Attributes that the JDK parses itself


@native("getGenericSignature0()Ljava/lang/String;")
def get_generic_signature(cls: JavaClass) -> str | None:
    return None if cls.file is None else _reflection.generic_signature(cls.file)


@native("getRawAnnotations()[B")
def get_raw_annotations(cls: JavaClass) -> bytes | None:
    return _attribute(cls, "RuntimeVisibleAnnotations")


@native("getRawTypeAnnotations()[B")
def get_raw_type_annotations(cls: JavaClass) -> bytes | None:
    return _attribute(cls, "RuntimeVisibleTypeAnnotations")


@native("getConstantPool()Ljdk/internal/reflect/ConstantPool;")
def get_constant_pool(cls: JavaClass) -> Ref | None:
    if cls.file is None:
        return None
    pool = new_object(boot_class("jdk/internal/reflect/ConstantPool"))
    pool["constantPoolOop"] = cls
    return pool


def _attribute(cls: JavaClass, name: str) -> bytes | None:
    return None if cls.file is None else cls.file.attribute(name)


def _indices(cls: JavaClass, name: str) -> tuple[int, ...]:
    return () if cls.file is None else cls.file.indices(name)


# Nested classes (JVMS 4.7.6 and 4.7.7)


class _InnerClass(NamedTuple):
    """An entry of InnerClasses. Each part is a constant pool index, or 0."""

    inner: int
    outer: int
    simple_name: int


def _inner_classes(cls: JavaClass) -> list[_InnerClass]:
    table = _indices(cls, "InnerClasses")
    return [_InnerClass(*table[at : at + 3]) for at in range(1, len(table), 4)]


def _refers_to(referrer: JavaClass, index: int, cls: JavaClass) -> bool:
    """Compares names first, so that it loads no unrelated class."""
    if not index or referrer.file is None or referrer.file.pool.class_name(index) != cls.name:
        return False
    return resolve_class(referrer, index) == cls


def _members(cls: JavaClass) -> list[int]:
    return [entry.inner for entry in _inner_classes(cls) if _refers_to(cls, entry.outer, cls)]


def _own_entry(cls: JavaClass) -> _InnerClass | None:
    return next((entry for entry in _inner_classes(cls) if _refers_to(cls, entry.inner, cls)), None)


@native("getDeclaredClasses0()[Ljava/lang/Class;")
def get_declared_classes(cls: JavaClass) -> Ref:
    if entries := _inner_classes(cls):
        new_array(cls.cls, len(entries))  # HotSpot's scratch array, which it always copies
    return class_array([resolve_class(cls, index) for index in _members(cls)])


@native("getDeclaringClass0()Ljava/lang/Class;")
def get_declaring_class(cls: JavaClass) -> JavaClass | None:
    entry = _own_entry(cls)
    if entry is None or not entry.outer:
        return None
    outer = resolve_class(cls, entry.outer)
    if not any(_refers_to(outer, index, cls) for index in _members(outer)):
        raise throwable(
            "java/lang/IncompatibleClassChangeError",
            f"{outer.java_name} and {cls.java_name} disagree on InnerClasses attribute",
        )
    return outer


@native("getSimpleBinaryName0()Ljava/lang/String;")
def get_simple_binary_name(cls: JavaClass) -> str | None:
    entry = _own_entry(cls)
    if cls.file is None or entry is None or not entry.simple_name:
        return None
    return cls.file.pool.utf8(entry.simple_name)


@native("getEnclosingMethod0()[Ljava/lang/Object;")
def get_enclosing_method(cls: JavaClass) -> Ref | None:
    if cls.file is None or not (indices := cls.file.indices("EnclosingMethod")):
        return None
    owner, method = indices
    name_and_type = cls.file.pool.name_and_type(method) if method else (None, None)
    return array_from("java/lang/Object", [resolve_class(cls, owner), *name_and_type])


# Nests and sealed classes (JVMS 4.7.28, 4.7.29 and 4.7.31)


@native("getNestHost0()Ljava/lang/Class;")
def get_nest_host(cls: JavaClass) -> JavaClass:
    return nest_host(cls)


@native("getNestMembers0()[Ljava/lang/Class;")
def get_nest_members(cls: JavaClass) -> Ref:
    top = nest_host(cls)
    return class_array([top, *(each for each in _loadable(top, "NestMembers") if nest_host(each) == top)])


@native("getPermittedSubclasses0()[Ljava/lang/Class;")
def get_permitted_subclasses(cls: JavaClass) -> Ref | None:
    if _attribute(cls, "PermittedSubclasses") is None:
        return None
    return class_array(list(_loadable(cls, "PermittedSubclasses")))


def _loadable(cls: JavaClass, attribute: str) -> Iterator[JavaClass]:
    """The classes that an attribute lists, without those that fail to load."""
    for index in _indices(cls, attribute)[1:]:
        try:
            yield resolve_class(cls, index)
        except JavaError as error:
            if error.throwable.cls.is_subtype_of(boot_class("java/lang/VirtualMachineError")):
                raise


# Records (JVMS 4.7.30)


@native("isRecord0()Z")
def is_record(cls: JavaClass) -> bool:
    return _reflection.is_record(cls)


@native("getRecordComponents0()[Ljava/lang/reflect/RecordComponent;")
def get_record_components(cls: JavaClass) -> Ref | None:
    if cls.file is None or (attribute := cls.file.attribute("Record")) is None:
        return None
    body, utf8 = BytesIO(attribute), cls.file.pool.utf8

    def number(size: int = 2) -> int:
        return int.from_bytes(body.read(size))

    def read_component() -> Ref:
        name, descriptor = utf8(number()), utf8(number())
        attributes = {utf8(number()): body.read(number(4)) for _ in range(number())}
        component = new_object(boot_class("java/lang/reflect/RecordComponent"))
        component["clazz"] = cls
        component["name"] = intern(name)
        component["type"] = class_for(cls.loader, descriptor)
        component["annotations"] = attributes.get("RuntimeVisibleAnnotations")
        component["typeAnnotations"] = attributes.get("RuntimeVisibleTypeAnnotations")
        if signature := attributes.get("Signature"):
            component["signature"] = intern(utf8(int.from_bytes(signature)))
        if accessor := cls.declared_method(name, f"(){descriptor}"):
            component["accessor"] = reflect_method(accessor)
        return component

    return array_from("java/lang/reflect/RecordComponent", [read_component() for _ in range(number())])
