from typing import Any

from indybench.core.classfile.descriptors import PRIMITIVE_NAMES
from indybench.core.natives._conversions import illegal_argument, unboxed, widen
from indybench.core.natives._registry import native
from indybench.core.runtime.loading import array_of
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import box, new_array, new_multi_array, non_null, throwable

_MAX_DIMENSIONS = 255


@native("get(Ljava/lang/Object;I)Ljava/lang/Object;")
def get(array: Ref, index: int) -> Any:
    component = _component(array)
    return box(component.descriptor, array[_checked(array, index)])


@native("set(Ljava/lang/Object;ILjava/lang/Object;)V")
def set_element(array: Ref, index: int, value: Ref | None) -> None:
    component = _component(array)
    if component.is_primitive:
        _store(array, index, *unboxed(value))
        return
    _checked(array, index)
    if value is not None and not value.cls.is_subtype_of(component):
        raise illegal_argument("array element type mismatch")
    array[index] = value


@native("newArray(Ljava/lang/Class;I)Ljava/lang/Object;")
def new_one_array(component: JavaClass, length: int) -> Ref:
    if length >= 0 and non_null(component).descriptor.startswith(("V", "[" * _MAX_DIMENSIONS)):
        raise illegal_argument()
    return new_array(non_null(component), length)


@native("getLength(Ljava/lang/Object;)I")
def get_length(array: Ref) -> int:
    _component(array)
    return array.length


@native("multiNewArray(Ljava/lang/Class;[I)Ljava/lang/Object;")
def multi_new_array(component: JavaClass, dimensions: Ref) -> Ref:
    lengths = non_null(dimensions).elements()
    cls: JavaClass = non_null(component)
    if not 0 < len(lengths) <= _MAX_DIMENSIONS:
        raise illegal_argument()
    for length in lengths:
        if length < 0:
            raise throwable("java/lang/NegativeArraySizeException", str(length))
    if cls.descriptor == "V" or cls.descriptor.count("[") + len(lengths) > _MAX_DIMENSIONS:
        raise illegal_argument()
    for _ in lengths:
        cls = array_of(cls)
    return new_multi_array(cls, lengths)


def _declare_accessors(descriptor: str, name: str) -> None:
    @native(f"get{name}(Ljava/lang/Object;I){descriptor}")
    def get_primitive(array: Ref, index: int) -> Any:
        return widen(_primitive_component(array), array[_checked(array, index)], descriptor)

    @native(f"set{name}(Ljava/lang/Object;I{descriptor})V")
    def set_primitive(array: Ref, index: int, value: Any) -> None:
        _store(array, index, descriptor, value)


for _descriptor in "ZBCSIJFD":
    _declare_accessors(_descriptor, PRIMITIVE_NAMES[_descriptor].title())


def _store(array: Ref, index: int, descriptor: str, value: Any) -> None:
    component = _primitive_component(array)
    _checked(array, index)
    array[index] = widen(descriptor, value, component)


def _component(array: Ref) -> JavaClass:
    component: JavaClass | None = non_null(array).cls.component
    if component is None:
        raise illegal_argument("Argument is not an array")
    return component


def _primitive_component(array: Ref) -> str:
    component = _component(array)
    if not component.is_primitive:
        raise illegal_argument("Argument is not an array of primitive type")
    return component.descriptor


def _checked(array: Ref, index: int) -> int:
    if not 0 <= index < array.length:
        raise throwable("java/lang/ArrayIndexOutOfBoundsException")
    return index
