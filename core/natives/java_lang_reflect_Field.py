from indybench.core.natives import _reflection
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("getTypeAnnotationBytes0()[B")
def get_type_annotation_bytes(field: Ref) -> bytes | None:
    member = _reflection.field_of(field).member
    return None if member is None else member.attribute("RuntimeVisibleTypeAnnotations")
