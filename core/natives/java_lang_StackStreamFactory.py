"""StackWalker's source of frames. Java asks for them in batches, from inside a call back into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, dropwhile, islice
from typing import Any

from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_StackFrameInfo import fill
from indybench.core.runtime import stack
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaClass, Method, Ref
from indybench.core.runtime.objects import static_value, throwable

_BUFFER = "[Ljava/lang/Object;"
_CONTINUATION = "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"
_CALLER_CLASS, _SHOW_HIDDEN, _LIVE_FRAMES = 0x4, 0x20, 0x100
_WALKER = "java/lang/StackStreamFactory$AbstractStackWalker"

_walks: dict[int, Iterator[tuple[Method, int]]] = {}
"""The frames that each walk under way has yet to see, by its anchor."""
_anchors = count(1)


@native("checkStackWalkModes()Z")
def check_stack_walk_modes() -> bool:
    modes = {"SHOW_HIDDEN_FRAMES": _SHOW_HIDDEN, "FILL_LIVE_STACK_FRAMES": _LIVE_FRAMES}
    return all(static_value("java/lang/StackStreamFactory", name) == bit for name, bit in modes.items())


@native(
    f"$AbstractStackWalker.callStackWalk(JIII{_BUFFER})Ljava/lang/Object;",
    f"$AbstractStackWalker.callStackWalk(JI{_CONTINUATION}II{_BUFFER})Ljava/lang/Object;",
)
def walk_by_index(walker: Ref, mode: int, skip: int, *arguments: Any) -> Any:
    """Java names a batch by its size, and is told where it ends."""
    batch, start, buffer = arguments[-3:]
    with _walk(mode, skip) as anchor:
        end = fetch_by_index(walker, mode, anchor, batch, start, buffer)
        return _call_back(walker, anchor, skip, batch, start, end)


@native(f"$AbstractStackWalker.fetchStackFrames(JJII{_BUFFER})I")
def fetch_by_index(walker: Ref, mode: int, anchor: int, batch: int, start: int, buffer: Ref) -> int:
    frames = list(islice(_walks[anchor], batch))
    if frames and mode & _CALLER_CLASS:
        _refuse_caller_sensitive(frames[0][0])
    for index, (method, bci) in enumerate(frames, start):
        if buffer.cls.name == "[Ljava/lang/Class;":
            buffer[index] = method.owner
        else:
            fill(buffer[index], method, bci)
    return start + len(frames)


@native(f"$AbstractStackWalker.callStackWalk(II{_CONTINUATION}II{_BUFFER})Ljava/lang/Object;")
def walk_by_count(walker: Ref, mode: int, skip: int, *arguments: Any) -> Any:
    """Java names a batch by its end, and is told its size."""
    end, start, buffer = arguments[-3:]
    with _walk(mode, skip) as anchor:
        filled = fetch_by_count(walker, mode, anchor, 0, end, start, buffer)
        return _call_back(walker, anchor, skip, filled, start, start + filled)


@native(f"$AbstractStackWalker.fetchStackFrames(IJIII{_BUFFER})I")
def fetch_by_count(walker: Ref, mode: int, anchor: int, last: int, end: int, start: int, buffer: Ref) -> int:
    return fetch_by_index(walker, mode, anchor, end - start, start, buffer) - start


@contextmanager
def _walk(mode: int, skip: int) -> Iterator[int]:
    """Gives the anchor of a new walk."""
    if mode & _LIVE_FRAMES:
        raise throwable(
            "java/lang/UnsupportedOperationException", "indybench cannot show locals and operands"
        )
    frames = islice(dropwhile(lambda frame: _is_walking(frame[0].owner), stack.frames()), skip, None)
    anchor = next(_anchors)
    _walks[anchor] = (frame for frame in frames if mode & _SHOW_HIDDEN or not frame[0].is_hidden)
    try:
        yield anchor
    finally:
        del _walks[anchor]


def _call_back(*arguments: Any) -> Any:
    return boot_class(_WALKER).method("doStackWalk", "(JIIII)Ljava/lang/Object;")(*arguments)


def _is_walking(cls: JavaClass) -> bool:
    return cls.name == "java/lang/StackWalker" or cls.is_subtype_of(boot_class(_WALKER))


def _refuse_caller_sensitive(method: Method) -> None:
    if method.has_annotation("Ljdk/internal/reflect/CallerSensitive;"):
        name = f"{method.owner.java_name}.{method.name}{method.descriptor}"
        raise throwable(
            "java/lang/UnsupportedOperationException",
            f"StackWalker::getCallerClass called from @CallerSensitive {name} method",
        )
