from indybench.core.classfile.descriptors import source_name
from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_Object import hash_enum_constant
from indybench.core.runtime import host
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import non_null, throwable

native("identityHashCode(Ljava/lang/Object;)I")(hash_enum_constant)


def _set_stream(name: str, stream: Ref | None) -> None:
    system = boot_class("java/lang/System")
    system[system.field(name)] = stream


native("setIn0(Ljava/io/InputStream;)V")(lambda stream: _set_stream("in", stream))
native("setOut0(Ljava/io/PrintStream;)V")(lambda stream: _set_stream("out", stream))
native("setErr0(Ljava/io/PrintStream;)V")(lambda stream: _set_stream("err", stream))


@native("currentTimeMillis()J")
def current_time_millis() -> int:
    return host.clock.read_wall() // 1_000_000


@native("nanoTime()J")
def nano_time() -> int:
    return host.clock.read()


@native("mapLibraryName(Ljava/lang/String;)Ljava/lang/String;")
def map_library_name(name: str | None) -> str:
    return f"lib{non_null(name)}.so"


@native("arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V")
def refuse_arraycopy(source: Ref, source_start: int, target: Ref, target_start: int, count: int) -> None:
    """The intrinsic copies all that can be copied. This says why it stopped."""
    held, wanted = non_null(source).cls.component, non_null(target).cls.component
    if held is None or wanted is None:
        role, array = ("source", source) if held is None else ("destination", target)
        problem = f"{role} type {array.cls.java_name} is not an array"
    elif held is not wanted and (held.is_primitive or wanted.is_primitive):
        problem = f"type mismatch: can not copy {_element(held)}[] into {_element(wanted)}[]"
    elif problem := _bad_range(source, source_start, target, target_start, count):
        raise throwable("java/lang/ArrayIndexOutOfBoundsException", f"arraycopy: {problem}")
    elif wanted.is_subtype_of(held):
        problem = (
            f"element type mismatch: can not cast one of the elements of {held.java_name}[] "
            f"to the type of the destination array, {wanted.java_name}"
        )
    else:
        problem = f"type mismatch: can not copy {held.java_name}[] into {wanted.java_name}[]"
    raise throwable("java/lang/ArrayStoreException", f"arraycopy: {problem}")


def _element(component: JavaClass) -> str:
    return source_name(component.descriptor) if component.is_primitive else "object array"


def _bad_range(source: Ref, source_start: int, target: Ref, target_start: int, count: int) -> str:
    sides = [
        (
            role,
            start,
            array.length,
            f"out of bounds for {_element(non_null(array.cls.component))}[{array.length}]",
        )
        for role, array, start in (("source", source, source_start), ("destination", target, target_start))
    ]
    problems = [f"{role} index {start} {bounds}" for role, start, _, bounds in sides if start < 0]
    if count < 0:
        problems.append(f"length {count} is negative")
    problems += [
        f"last {role} index {start + count} {bounds}"
        for role, start, length, bounds in sides
        if start + count > length
    ]
    return problems[0] if problems else ""
