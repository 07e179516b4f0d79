"""All but the accesses to memory, which are intrinsics."""

import os

from indybench.core.memory import raw
from indybench.core.natives._reflection import field_of
from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_ClassLoader import define_from_array
from indybench.core.runtime import host, monitors, threads
from indybench.core.runtime.field_layout import ARRAY_BASE, size_of
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.model import Field, JavaClass, JavaError, Ref
from indybench.core.runtime.objects import new_object, non_null, throwable

_UNOBTAINABLE = -1


@native("allocateMemory0(J)J")
def allocate_memory(unsafe: Ref, size: int) -> int:
    return raw.allocate(size)


@native("reallocateMemory0(JJ)J")
def reallocate_memory(unsafe: Ref, address: int, size: int) -> int:
    return raw.reallocate(address, size)


@native("freeMemory0(J)V")
def free_memory(unsafe: Ref, address: int) -> None:
    raw.free(address)


@native("objectFieldOffset0(Ljava/lang/reflect/Field;)J")
def object_field_offset(unsafe: Ref, reflected: Ref) -> int:
    return _field(reflected, is_static=False).offset


@native("staticFieldOffset0(Ljava/lang/reflect/Field;)J")
def static_field_offset(unsafe: Ref, reflected: Ref) -> int:
    return _field(reflected, is_static=True).offset


@native("staticFieldBase0(Ljava/lang/reflect/Field;)Ljava/lang/Object;")
def static_field_base(unsafe: Ref, reflected: Ref) -> JavaClass:
    return _field(reflected, is_static=True).owner


def _field(reflected: Ref, is_static: bool) -> Field:
    field = field_of(reflected)
    if field.is_static != is_static:
        raise throwable("java/lang/IllegalArgumentException")
    return field


@native("objectFieldOffset1(Ljava/lang/Class;Ljava/lang/String;)J")
def named_field_offset(unsafe: Ref, cls: JavaClass, name: str) -> int:
    for field in cls.fields:
        if field.name == name:
            return field.offset
    raise throwable("java/lang/InternalError", name)


@native("arrayBaseOffset0(Ljava/lang/Class;)I")
def array_base_offset(unsafe: Ref, cls: JavaClass) -> int:
    _component(cls)
    return ARRAY_BASE


@native("arrayIndexScale0(Ljava/lang/Class;)I")
def array_index_scale(unsafe: Ref, cls: JavaClass) -> int:
    return size_of(_component(cls).descriptor)


def _component(cls: JavaClass) -> JavaClass:
    if cls.component is None:
        raise throwable("java/io/InvalidClassException")
    return cls.component


@native("shouldBeInitialized0(Ljava/lang/Class;)Z")
def should_be_initialized(unsafe: Ref, cls: JavaClass) -> bool:
    return not cls.is_initialised


@native("ensureClassInitialized0(Ljava/lang/Class;)V")
def ensure_class_initialized(unsafe: Ref, cls: JavaClass) -> None:
    initialise(cls)


@native("allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;")
def allocate_instance(unsafe: Ref, cls: JavaClass) -> Ref:
    if non_null(cls) is cls.cls:
        raise throwable("java/lang/IllegalAccessException", cls.java_name)
    return new_object(cls)


@native(
    "defineClass0(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;"
)
def define_class(
    unsafe: Ref, name: str | None, data: Ref, start: int, length: int, loader: Ref | None, domain: Ref | None
) -> JavaClass:
    return define_from_array(loader, name, data, start, length, domain, None)


@native("throwException(Ljava/lang/Throwable;)V")
def throw_exception(unsafe: Ref, exception: Ref | None) -> None:
    raise JavaError(non_null(exception))


@native("park(ZJ)V")
def park(unsafe: Ref, is_absolute: bool, time: int) -> None:
    thread = threads.running()
    deadline = None
    if is_absolute or time:
        remaining = time * 1_000_000 - host.clock.read_wall() if is_absolute else time
        deadline = host.clock.nanoseconds() + remaining
    if not thread.permit and not thread.object["interrupted"]:
        monitors.pause(monitors.PARKED, deadline)
    thread.permit = False


@native("unpark(Ljava/lang/Object;)V")
def unpark(unsafe: Ref, thread: Ref | None) -> None:
    if thread is not None and (target := threads.thread_of(thread)) is not None:
        target.permit = True
        threads.wake(target)


@native("getLoadAverage0([DI)I")
def get_load_average(unsafe: Ref, averages: Ref, count: int) -> int:
    if host.options.repeatable:
        return _UNOBTAINABLE
    for index, average in enumerate(os.getloadavg()[:count]):
        averages[index] = average
    return count
