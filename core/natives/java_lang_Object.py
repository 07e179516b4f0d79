from indybench.core.natives._deadlines import after_millis
from indybench.core.natives._registry import native
from indybench.core.runtime import monitors
from indybench.core.runtime.classes import hash_by_name
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import new_object, throwable


@native("hashCode()I")
def hash_enum_constant(constant: Ref) -> int:
    """The intrinsic hashes every other object."""
    name = constant["name"]
    return hash_by_name(constant, f"{constant.cls.name}.{name and name.text()}")


@native("clone()Ljava/lang/Object;")
def clone_finalizable(original: Ref) -> Ref:
    """The intrinsic clones every other object."""
    cls: JavaClass | None = original.cls
    if not original.cls.is_subtype_of(boot_class("java/lang/Cloneable")):
        raise throwable("java/lang/CloneNotSupportedException", original.cls.java_name)
    copy = new_object(original.cls)
    while cls is not None:
        for field in cls.fields:
            if not field.is_static:
                copy[field] = original[field]
        cls = cls.superclass
    return copy


@native("wait(J)V")
def wait(monitor: Ref, millis: int) -> None:
    monitors.wait(monitor, after_millis(millis) if millis else None)


@native("notify()V")
def notify(monitor: Ref) -> None:
    monitors.notify(monitor, everyone=False)


@native("notifyAll()V")
def notify_all(monitor: Ref) -> None:
    monitors.notify(monitor, everyone=True)
