from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_Class import class_name
from indybench.core.natives.java_lang_StackFrameInfo import method_of_frame
from indybench.core.runtime import stack
from indybench.core.runtime.model import Method, Ref
from indybench.core.runtime.objects import intern, non_null, throwable

_UNKNOWN_LINE, _NATIVE_LINE = -1, -2


@native("initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V")
def init_from_throwable(elements: Ref, thrown: Ref) -> None:
    init_from_backtrace(elements, non_null(thrown)["backtrace"], thrown["depth"])


@native("initStackTraceElements([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V")
def init_from_backtrace(elements: Ref, backtrace: Ref | None, depth: int) -> None:
    frames = stack.backtrace(backtrace)
    if len(frames) != non_null(elements).length:
        raise throwable("java/lang/IndexOutOfBoundsException")
    for element, (method, bci) in zip(elements.elements(), frames, strict=True):
        describe(non_null(element), method, bci)


@native("initStackTraceElement(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V")
def init_stack_trace_element(element: Ref, frame: Ref) -> None:
    describe(element, method_of_frame(frame), frame["bci"])


def describe(element: Ref, method: Method, bci: int) -> None:
    """Fills in a StackTraceElement. Every string in it is shared with other elements."""
    cls = method.owner
    element["declaringClassObject"] = cls
    element["declaringClass"] = class_name(cls)
    element["methodName"] = intern(method.name)
    element["lineNumber"] = _line(method, bci)
    if cls.file is not None and cls.file.source_file is not None:
        element["fileName"] = intern(cls.file.source_file)
    if cls.loader.object is not None:
        element["classLoaderName"] = cls.loader.object["name"]
    module = cls["module"]
    if module is not None and module["name"] is not None:
        element["moduleName"] = intern(module["name"])
        if (version := module["descriptor"]["version"]) is not None:
            element["moduleVersion"] = intern(version["version"])


def _line(method: Method, bci: int) -> int:
    bytecode = method.member.bytecode()
    if bytecode is None:
        return _NATIVE_LINE
    line = bytecode.line_at(bci)
    return _UNKNOWN_LINE if line is None else line
