"""StackWalker's source of frames. Java asks for them in batches, from inside a call back into it."""

from collections.abc import Iterator
from itertools import count, dropwhile, islice
from typing import Any

from indybench.core.natives._member_names import set_method
from indybench.core.natives._registry import native
from indybench.core.runtime import stack
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaClass, Method, Ref
from indybench.core.runtime.objects import throwable

_CLASSES_ONLY, _CALLER_CLASS, _SHOW_HIDDEN, _LIVE_FRAMES = 0x2, 0x4, 0x20, 0x100
_WALKER = "java/lang/StackStreamFactory$AbstractStackWalker"

_walks: dict[int, Iterator[tuple[Method, int]]] = {}
"""The frames that each walk under way has yet to see, by its anchor."""
_anchors = count(1)


@native("checkStackWalkModes()Z")
def check_stack_walk_modes() -> bool:
    cls = boot_class("java/lang/StackStreamFactory")
    names = ("FILL_CLASS_REFS_ONLY", "GET_CALLER_CLASS", "SHOW_HIDDEN_FRAMES", "FILL_LIVE_STACK_FRAMES")
    return [cls[cls.field(name)] for name in names] == [
        _CLASSES_ONLY,
        _CALLER_CLASS,
        _SHOW_HIDDEN,
        _LIVE_FRAMES,
    ]


@native("$AbstractStackWalker.callStackWalk(JIII[Ljava/lang/Object;)Ljava/lang/Object;")
def call_stack_walk(walker: Ref, mode: int, skip: int, batch: int, start: int, buffer: Ref) -> Any:
    if mode & _LIVE_FRAMES:
        raise throwable(
            "java/lang/UnsupportedOperationException", "indybench cannot show locals and operands"
        )
    frames = islice(dropwhile(lambda frame: _is_walking(frame[0].owner), stack.frames()), skip, None)
    anchor = next(_anchors)
    _walks[anchor] = (frame for frame in frames if mode & _SHOW_HIDDEN or not frame[0].is_hidden)
    try:
        end = fetch_stack_frames(walker, mode, anchor, batch, start, buffer)
        walk = boot_class(_WALKER).method("doStackWalk", "(JIIII)Ljava/lang/Object;")
        return walk(walker, anchor, skip, batch, start, end)
    finally:
        del _walks[anchor]


@native("$AbstractStackWalker.fetchStackFrames(JJII[Ljava/lang/Object;)I")
def fetch_stack_frames(walker: Ref, mode: int, anchor: int, batch: int, start: int, buffer: Ref) -> int:
    """Returns the index after the last one filled."""
    frames = list(islice(_walks[anchor], batch))
    if frames and mode & _CALLER_CLASS:
        _refuse_caller_sensitive(frames[0][0])
    for index, (method, bci) in enumerate(frames, start):
        if mode & _CLASSES_ONLY:
            buffer[index] = method.owner
        else:
            set_method(buffer[index]["memberName"], method, method.owner)
            buffer[index]["bci"] = bci
    return start + len(frames)


def _is_walking(cls: JavaClass) -> bool:
    return cls.name == "java/lang/StackWalker" or cls.is_subtype_of(boot_class(_WALKER))


def _refuse_caller_sensitive(method: Method) -> None:
    if method.has_annotation("Ljdk/internal/reflect/CallerSensitive;"):
        name = f"{method.owner.java_name}.{method.name}{method.descriptor}"
        raise throwable(
            "java/lang/UnsupportedOperationException",
            f"StackWalker::getCallerClass called from @CallerSensitive {name} method",
        )
