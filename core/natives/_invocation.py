"""Calls made by Method.invoke and Constructor.newInstance, until the JDK generates an accessor."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from indybench.core.natives._conversions import illegal_argument, mismatch, unboxed, widen
from indybench.core.runtime.model import JavaClass, JavaError, Ref
from indybench.core.runtime.objects import construct


def convert_arguments(executable: Ref, arguments: Ref | None) -> list[Any]:
    types = executable["parameterTypes"].elements()
    values = [] if arguments is None else arguments.elements()
    if len(values) != len(types):
        raise illegal_argument("wrong number of arguments")
    return list(map(_convert, values, types))


def _convert(value: Ref | None, target: JavaClass) -> Any:
    if target.is_primitive:
        return widen(*unboxed(value), target.descriptor)
    if value is not None and not value.cls.is_subtype_of(target):
        raise mismatch()
    return value


@contextmanager
def target_exceptions() -> Iterator[None]:
    """Wraps what the block throws in an InvocationTargetException."""
    try:
        yield
    except JavaError as error:
        wrapper = "java/lang/reflect/InvocationTargetException"
        raise JavaError(construct(wrapper, "(Ljava/lang/Throwable;)V", error.throwable)) from None
