"""Fields of objects whose class Java code can extend."""

from typing import Any

from indybench.core.runtime.model import Field, Ref


def jdk_field(instance: Ref, name: str) -> Field:
    """The field of this name that is declared highest up, since a subclass may reuse the name."""
    field = instance.cls.field(name)
    while field.owner.superclass is not None and (hidden := field.owner.superclass.find_field(name)):
        field = hidden
    return field


def read_field(instance: Ref, name: str) -> Any:
    return instance[jdk_field(instance, name)]
