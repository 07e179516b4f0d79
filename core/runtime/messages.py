"""The messages of exceptions that the VM throws.

They match HotSpot's to the character, because a message's length is part of what a throw allocates.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from indybench.core.classfile import flags
from indybench.core.classfile.descriptors import source_name, split

if TYPE_CHECKING:
    from indybench.core.runtime.model import Field, JavaClass, Loader, Method

_BOOTSTRAP = "'bootstrap'"
_BUILT_IN_LOADERS = "jdk/internal/loader/ClassLoaders$"
_JDK_21 = 65  # as a class file's major version


def signature(name: str, descriptor: str) -> str:
    parameters, result = split(descriptor)
    return f"{source_name(result)} {name}({', '.join(map(source_name, parameters))})"


def method_name(method: Method) -> str:
    return signature(f"{method.owner.java_name}.{method.name}", method.descriptor)


def loader_name(loader: Loader) -> str:
    return _BOOTSTRAP if loader.object is None else str(loader.object["nameAndId"].text())


def whereabouts(first: JavaClass, second: JavaClass) -> str:
    if first["module"] == second["module"]:
        return f"({first.java_name} and {second.java_name} are in {_module(first)})"
    return f"({first.java_name} is in {_module(first)}; {second.java_name} is in {_module(second)})"


def _module_name(cls: JavaClass) -> str:
    name = cls["module"]["name"]
    return "unnamed module" if name is None else f"module {name.text()}"


def _module(cls: JavaClass) -> str:
    return f"{_module_name(cls)} of loader {loader_name(cls.loader)}"


def not_exported(referrer: JavaClass, cls: JavaClass) -> str:
    own, other = _module_name(cls), _module_name(referrer)
    return (
        f"class {referrer.java_name} (in {other}) cannot access class {cls.java_name} (in {own}) "
        f"because {own} does not export {cls.package.replace('/', '.')} to {other}"
    )


def duplicate_class(loader: Loader, cls: JavaClass) -> str:
    name, where = cls.java_name, _module(cls)
    if loader.object is not None and not loader.object.cls.name.startswith(_BUILT_IN_LOADERS):
        parent = loader.object["parent"]
        where += f", parent loader {_BOOTSTRAP if parent is None else parent['nameAndId'].text()}"
    attempt = f"loader {loader_name(loader)} attempted duplicate class definition for {name}."
    return f"{attempt} ({name} is in {where})"


def bad_cast(actual: JavaClass, wanted: JavaClass) -> str:
    return (
        f"class {actual.java_name} cannot be cast to class {wanted.java_name} {whereabouts(actual, wanted)}"
    )


def _kind(cls: JavaClass) -> str:
    return (
        "interface" if cls.is_interface else "abstract class" if cls.flags & flags.ACC_ABSTRACT else "class"
    )


def _abstract(method: Method) -> str:
    return "abstract " if method.flags & flags.ACC_ABSTRACT else ""


def abstract_method(receiver: JavaClass, resolved: Method, selected: Method | None) -> str:
    message = (
        f"Receiver class {receiver.java_name} does not define or inherit an implementation of the resolved "
        f"method '{_abstract(resolved)}{signature(resolved.name, resolved.descriptor)}' "
        f"of {_kind(resolved.owner)} {resolved.owner.java_name}."
    )
    if selected is not None and selected is not resolved:
        message += f" Selected method is '{_abstract(selected)}{method_name(selected)}'."
    return message


def conflicting_defaults(methods: list[Method]) -> str:
    return "Conflicting default methods: " + " ".join(f"{each.owner.name}.{each.name}" for each in methods)


def wrong_kind_of_class(cls: JavaClass) -> str:
    found, wanted = ("interface", "class") if cls.is_interface else ("class", "interface")
    return f"Found {found} {cls.java_name}, but {wanted} was expected"


def inaccessible_class(referrer: JavaClass, cls: JavaClass) -> str:
    return (
        f"failed to access class {cls.java_name} from class {referrer.java_name} {whereabouts(cls, referrer)}"
    )


def _tried(referrer: JavaClass, member: Field | Method, description: str) -> str:
    access = (
        "private "
        if member.flags & flags.ACC_PRIVATE
        else "protected "
        if member.flags & flags.ACC_PROTECTED
        else ""
    )
    where = whereabouts(referrer, member.owner)
    return f"class {referrer.java_name} tried to access {access}{description} {where}"


def final_field_update(method: Method, field: Field) -> str | None:
    """Why a method may not store to a final field, if it may not."""
    kind, initialiser = ("static", "<clinit>") if field.is_static else ("non-static", "<init>")
    if field.owner is method.owner and method.name == initialiser:
        return None
    update = f"Update to {kind} final field {field.owner.java_name}.{field.name} attempted from a different"
    if field.owner is not method.owner:
        return f"{update} class ({method.owner.java_name}) than the field's declaring class"
    if method.owner.file and method.owner.file.major_version >= 53:
        return f"{update} method ({method.name}) than the initializer method {initialiser} "
    return None


def no_such_field(cls: JavaClass, name: str, descriptor: str) -> str:
    if (
        not cls.cls.file or cls.cls.file.major_version < _JDK_21
    ):  # nothing in the class library shows this change
        return name
    return f"Class {cls.java_name} does not have member field '{source_name(descriptor)} {name}'"


def inaccessible_field(referrer: JavaClass, field: Field) -> str:
    return _tried(referrer, field, f"field {field.owner.java_name}.{field.name}")


def inaccessible_method(referrer: JavaClass, method: Method) -> str:
    return _tried(referrer, method, f"method '{method_name(method)}'")


def violation(action: str, first: JavaClass, second: JavaClass, name: str) -> str:
    loaders = [f"the class loader {loader_name(cls.loader)} of {cls.java_name}" for cls in (first, second)]
    return (
        f"loader constraint violation: when {action} {loaders[0]} and {loaders[1]} have different Class "
        f"objects for the type {name} used in the signature"
    )


def unwanted_class(loader: Loader, rival: JavaClass) -> str:
    return (
        f"loader constraint violation: loader {loader_name(loader)} wants to load {_kind(rival)} "
        f"{rival.java_name}. A different {_kind(rival)} with the same name was previously loaded by "
        f"{loader_name(rival.loader)}. ({rival.java_name} is in {_module(rival)})"
    )
