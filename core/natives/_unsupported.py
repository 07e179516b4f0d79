"""The natives that the VM leaves out on purpose, in families. See docs/limits.md."""

import re
from collections.abc import Callable

from indybench.core.runtime import messages
from indybench.core.runtime.objects import throwable

# Each pattern matches the start of a class's name, a dot and a method's name.
_FAMILIES = {
    "sockets": (
        "java/net/",
        "sun/net/",
        "jdk/net/",
        "sun/nio/ch/(Net|NativeSocketAddress|InheritedChannel|Socket|Datagram|sctp/)",
        "sun/nio/ch/Unix(Dispatcher|DomainSockets|AsynchronousSocketChannelImpl)",
    ),
    "selectors and pipes": (
        "sun/nio/ch/(EPoll|EventFD|KQueue|PollSelectorImpl)",
        r"sun/nio/ch/IOUtil\.(makePipe|configureBlocking|drain|write1|randomBytes)",
        r"sun/nio/ch/FileDispatcherImpl\.(preClose0|dup0)",
    ),
    "watching files": ("sun/nio/fs/LinuxWatchService",),
    "direct I/O and persistent memory": (
        r"sun/nio/ch/\w+\.setDirect0",
        r"jdk/internal/misc/Unsafe\.writeback",
    ),
    "other processes": (
        "java/lang/ProcessHandleImpl",
        r"jdk/internal/perf/Perf\.(attach|detach)",
        "jdk/internal/vm/VMSupport",
        "jdk/internal/platform/",
    ),
    "graphics": ("java/awt/", "sun/awt/", "sun/java2d/"),
    "signals": ("jdk/internal/misc/Signal",),
    "foreign functions": (
        "jdk/internal/foreign/",
        "jdk/internal/invoke/NativeEntryPoint",
        "jdk/internal/loader/RawNativeLibraries",
    ),
    "the Vector API": ("jdk/internal/vm/vector/",),
    "continuations": (
        r"jdk/internal/vm/Continuation\.",
        "java/lang/VirtualThread",
        r"java/lang/Thread\.setCurrentThread",
        r"java/lang/StackStreamFactory\S*\.setContinuation",
    ),
    "stopping and suspending threads": (r"java/lang/Thread\.(stop|suspend|resume)0",),
    "class data sharing": ("jdk/internal/misc/CDS", "java/lang/invoke/LambdaProxyClassArchive"),
    "inspecting the VM": (
        "(com/)?sun/management/",
        "jdk/jfr/",
        "jdk/internal/vm/ThreadSnapshot",
        r"jdk/internal/misc/Unsafe\.getUncompressedObject",
        r"jdk/internal/reflect/ConstantPool\.\w+IfLoaded0",
        r"java/lang/invoke/MethodHandleNatives\.(getMember|getNamedCon|copyOutBootstrapArguments)",
    ),
}


def refusal(class_name: str, name: str, descriptor: str) -> Callable[..., None] | None:
    """None for a native of no family, which is simply missing."""
    key = f"{class_name}.{name}"
    family = next((each for each, patterns in _FAMILIES.items() if re.match("|".join(patterns), key)), None)

    def refuse(*arguments: object) -> None:
        method = messages.signature(key.replace("/", "."), descriptor)
        raise throwable("java/lang/UnsatisfiedLinkError", f"indybench does not support {family}: '{method}'")

    return None if family is None else refuse
