"""Constants and call sites that java.lang.invoke resolves for the VM (JVMS 5.4.3.5 and 5.4.3.6)."""

from collections.abc import Callable
from functools import cache
from typing import Any

from indybench.core.classfile import parser
from indybench.core.classfile.constants import bootstrap_methods
from indybench.core.classfile.descriptors import split
from indybench.core.classfile.parser import ConstantPool
from indybench.core.engine.codes import method_by_id
from indybench.core.errors import ClassFormatError
from indybench.core.runtime import counters, threads
from indybench.core.runtime.linking import link_class
from indybench.core.runtime.loading import boot_class, class_for
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref
from indybench.core.runtime.objects import array_from, box, intern, throwable
from indybench.core.runtime.resolution import (
    again,
    is_linkage_error,
    resolve_class,
    resolve_method,
    resolve_string,
)

_NUMBERS = {parser.INTEGER: "I", parser.FLOAT: "F", parser.LONG: "J", parser.DOUBLE: "D"}
_LAST_FIELD_KIND, _INVOKE_VIRTUAL = 4, 5
_NATIVES = "java/lang/invoke/MethodHandleNatives"

Link = tuple[Method, Ref | None]
"""An adapter to call as a static method, and its last argument."""

_outcomes: dict[tuple[object, int], Any] = {}


def _once(holder: object, index: int, resolve: Callable[[], Any]) -> Any:
    """The first outcome stands, a LinkageError included, even if several threads race for it."""
    key = holder, index
    if key not in _outcomes:
        try:
            _outcomes.setdefault(key, resolve())
        except JavaError as error:
            if key not in _outcomes:
                if is_linkage_error(error):
                    _outcomes[key] = JavaError(error.throwable)
                raise
    if isinstance(_outcomes[key], JavaError):
        raise again(_outcomes[key])
    return _outcomes[key]


def _upcall(name: str, *arguments: Any) -> Any:
    return _natives_method(name)(*arguments)


@cache
def _natives_method(name: str) -> Method:
    return next(method for method in boot_class(_NATIVES).methods if method.name == name)


def _pool(cls: JavaClass) -> ConstantPool:
    assert cls.file is not None
    return cls.file.pool


def constant(cls: JavaClass, index: int) -> Any:
    """What `ldc` pushes. A reference stays alive, in the same Ref, for good."""
    pool = _pool(cls)
    tag = pool.tag(index)
    if tag == parser.STRING:
        return resolve_string(cls, index)
    if tag == parser.CLASS:
        return resolve_class(cls, index)
    if tag in _NUMBERS:
        return pool.number(index)
    if tag == parser.METHOD_TYPE:
        return _once(cls, index, lambda: method_type(cls, pool.utf8(pool.operands(index)[0])))
    if tag == parser.METHOD_HANDLE:
        return _once(cls, index, lambda: _method_handle(cls, index))
    if tag == parser.DYNAMIC:
        return _once(cls, index, lambda: _dynamic_constant(cls, index))
    raise ClassFormatError(f"Constant pool entry {index} is not loadable")


def method_type(cls: JavaClass, descriptor: str) -> Any:
    parameters, result = split(descriptor)
    classes = array_from("java/lang/Class", [class_for(cls.loader, each) for each in parameters])
    return _upcall("findMethodHandleType", class_for(cls.loader, result), classes)


def _method_handle(cls: JavaClass, index: int) -> Any:
    kind, member = _pool(cls).operands(index)
    _, name, descriptor = _pool(cls).member(member)
    owner = resolve_class(cls, _pool(cls).operands(member)[0])
    type_ = class_for(cls.loader, descriptor) if kind <= _LAST_FIELD_KIND else method_type(cls, descriptor)
    link_class(owner)  # here, since the JDK would wrap a VerifyError
    return _upcall("linkMethodHandleConstant", cls, kind, owner, intern(name), type_)


def _bootstrap(upcall: str, cls: JavaClass, index: int, *more: Any) -> Any:
    specifier, name_and_type = _pool(cls).operands(index)
    name, descriptor = _pool(cls).name_and_type(name_and_type)
    handle_index, *argument_indices = _bootstrap_specifiers(cls)[specifier]
    handle = constant(cls, handle_index)
    type_ = method_type(cls, descriptor) if descriptor[0] == "(" else class_for(cls.loader, descriptor)
    arguments = _static_arguments([_boxed_constant(cls, each) for each in argument_indices])
    counters.count_bootstrap()
    caller = (cls, index) if _natives_method(upcall).descriptor.startswith("(Ljava/lang/Object;I") else (cls,)
    try:
        return _upcall(upcall, *caller, handle, intern(name), type_, arguments, *more)
    except JavaError as error:
        if error.throwable.cls.is_subtype_of(boot_class("java/lang/Error")):
            raise
        raise throwable("java/lang/BootstrapMethodError", None, error.throwable) from None


@cache
def _bootstrap_specifiers(cls: JavaClass) -> list[list[int]]:
    assert cls.file is not None
    return bootstrap_methods(cls.file)


def _boxed_constant(cls: JavaClass, index: int) -> Any:
    pool = _pool(cls)
    if pool.tag(index) == parser.DYNAMIC:
        return box(pool.name_and_type(pool.operands(index)[1])[1], constant(cls, index))
    return box(_NUMBERS.get(pool.tag(index), "L"), constant(cls, index))


def _static_arguments(values: list[Any]) -> Any:
    """In the JDK's packing: nothing, a lone object that is neither null nor an array, or an Object[]."""
    if len(values) == 1 and values[0] is not None and values[0].cls.component is None:
        return values[0]
    return array_from("java/lang/Object", values) if values else None


_resolving: list[tuple[object, JavaClass, int]] = []


def _dynamic_constant(cls: JavaClass, index: int) -> Any:
    key = threads.running(), cls, index
    if key in _resolving:
        raise throwable("java/lang/StackOverflowError")  # it is one of its own arguments
    _resolving.append(key)
    try:
        value = _bootstrap("linkDynamicConstant", cls, index)
    finally:
        _resolving.remove(key)
    is_primitive = len(_pool(cls).name_and_type(_pool(cls).operands(index)[1])[1]) == 1
    return value["value"] if is_primitive else value


def _link(upcall: Callable[[Ref], Ref]) -> Link:
    appendix = array_from("java/lang/Object", [None])
    return method_by_id(upcall(appendix)["method"]["vmtarget"]), appendix[0]


def call_site(caller: Method, bci: int, index: int) -> Link:
    """Each invokedynamic instruction is linked on its own, even if it shares a pool entry."""
    link: Link = _once(
        caller, bci, lambda: _link(lambda appendix: _bootstrap("linkCallSite", caller.owner, index, appendix))
    )
    return link


def polymorphic_call(cls: JavaClass, index: int) -> Link:
    method = resolve_method(cls, index)

    def upcall(appendix: Ref) -> Any:
        type_ = method_type(cls, method.descriptor)
        return _upcall("linkMethod", cls, _INVOKE_VIRTUAL, method.owner, intern(method.name), type_, appendix)

    link: Link = _once(cls, index, lambda: _link(upcall))
    return link
