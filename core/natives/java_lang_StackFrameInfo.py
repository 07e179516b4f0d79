"""A frame holds a MemberName or, on later JDKs, flags beside a class or a ResolvedMethodName."""

from indybench.core.engine.codes import method_by_id
from indybench.core.natives import _member_names as names
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Method, Ref
from indybench.core.runtime.objects import intern


def fill(frame: Ref, method: Method, bci: int) -> None:
    has_method = frame.cls.find_field("bci") is not None  # a ClassFrameInfo has none
    if has_method:
        frame["bci"] = bci
    if frame.cls.find_field("memberName"):
        names.set_method(frame["memberName"], method, method.owner)
    else:
        frame["classOrMemberName"] = names.resolved_name(method) if has_method else method.owner
        frame["flags"] |= names.method_flags(method) | names.HIDDEN * method.is_hidden


def method_of_frame(frame: Ref) -> Method:
    if frame.cls.find_field("memberName"):
        return names.method_of_member(frame["memberName"])
    return method_by_id(frame["classOrMemberName"]["vmtarget"])


@native("expandStackFrameInfo()V")
def expand(frame: Ref) -> None:
    method = method_of_frame(frame)
    frame["name"] = intern(method.name)
    frame["type"] = frame["type"] or method.descriptor
