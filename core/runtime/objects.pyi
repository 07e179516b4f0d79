from collections.abc import Sequence
from typing import Any

from indybench.core.runtime.model import JavaClass, JavaError, Ref

def new_object(cls: JavaClass) -> Ref:
    """Initialises the class and makes an instance, without running a constructor."""

def construct(class_name: str, descriptor: str = "()V", *arguments: Any) -> Ref:
    """Makes an instance of one of the boot loader's classes."""

def call_static(class_name: str, name: str, descriptor: str, *arguments: Any) -> Any:
    """Calls a static method of one of the boot loader's classes."""

def static_value(class_name: str, name: str, default: Any = None) -> Any:
    """A static field of one of the boot loader's classes, or the default if this JDK has no such field."""

def new_array(component: JavaClass, length: int) -> Ref: ...
def new_multi_array(cls: JavaClass, lengths: Sequence[int]) -> Ref: ...
def array_from(component_name: str, elements: Sequence[Any]) -> Ref:
    """An array of a boot class or a primitive, such as `java/lang/String` or `int`."""

def new_string(text: str) -> Ref: ...
def intern(string: str | Ref) -> Ref: ...
def box(descriptor: str, value: Any) -> Any:
    """A fresh box, never a cached one, for a primitive's descriptor; `value` itself for any other."""

def unbox(value: Ref) -> tuple[str, Any] | None:
    """A box's primitive descriptor and value; None for any other object."""

def throwable(class_name: str, message: str | None = None, cause: Ref | None = None) -> JavaError:
    """A new exception to raise, as in `raise throwable("java/io/IOException", reason)`."""

def non_null(value: Any) -> Any:
    """Throws NullPointerException for None."""
