"""What the arguments of `java`, from @Fork or from our command line, mean to our VM."""

import re
from collections.abc import Iterable
from functools import reduce

from indybench.core.assertions import Assertions, is_assertion_argument
from indybench.core.options import Options

_IGNORED = re.compile(
    r"""-Xm[sn]\w+ | -server | -Xint | -Xbatch | -dsa | -Xlog(:.*)? | -verbose(:\w+)?
    | -XX:\+UseCompressed(Oops|ClassPointers)
    | -XX:[+-]( Use(?!Z)\w+GC | AlwaysPreTouch | Use(LargePages|TransparentHugePages|NUMA|CondCardMark|TLAB)
              | (Tiered|Background)Compilation | Inline | DoEscapeAnalysis | Eliminate\w+
              | Use(SuperWord|BiasedLocking|OnStackReplacement|CountedLoopSafepoints)
              | Unlock\w+VMOptions | Print\w+ | LogCompilation | DebugNonSafepoints | PreserveFramePointer
              | HeapDumpOnOutOfMemoryError )
    | -XX:( (Max)?NewSize | (New|Survivor)Ratio | \w+GCThreads | MaxGCPauseMillis | G1\w+
          | \w*Inline\w* | Loop\w+ | Tier\w+ | TypeProfile\w+ | Compile(Command|Threshold) | CICompilerCount
          | UseAVX | ReservedCodeCacheSize )=.+""",
    re.VERBOSE,
)
"""These choose, tune or watch a collector or a compiler, and change nothing that is counted.

ZGC would not: it has no compressed references.
"""
_SIZE = re.compile(r"-X(mx|ss)([1-9]\d*)([kmg]?)", re.ASCII | re.IGNORECASE)
_PREVIEW = "--enable-preview"
_MODULE_PROPERTIES = {"--add-opens": "jdk.module.addopens.", "--add-exports": "jdk.module.addexports."}
_FRAMES_PER_MEGABYTE = 10_000
"""HotSpot's default stack is a megabyte, and ours is this many frames."""


def joined(arguments: Iterable[str]) -> list[str]:
    """With each option and its value in one word."""
    words = iter(arguments)
    return [f"{word}={next(words, '')}" if word in _MODULE_PROPERTIES else word for word in words]


def significant(arguments: Iterable[str]) -> tuple[str, ...]:
    """Those that can change a count, each as one word."""
    return tuple(word for word in joined(arguments) if not _IGNORED.fullmatch(word))


def behavioural(arguments: Iterable[str]) -> tuple[str, ...]:
    """The properties and assertions that they leave in force, spelled the same however they were given."""
    words = significant(arguments)
    properties = dict(word.partition("=")[::2] for word in words if word.startswith("-D"))
    assertions = reduce(Assertions.after, filter(is_assertion_argument, words), Assertions())
    return (*map("=".join, sorted(properties.items())), *assertions.arguments())


def is_supported(argument: str) -> bool:
    """For one that is significant."""
    name, _, value = argument.partition("=")
    return bool(
        argument == _PREVIEW
        or is_assertion_argument(argument)
        or _SIZE.fullmatch(argument)
        or (name in _MODULE_PROPERTIES and value)
        or (name.startswith("-D") and name != "-D")
    )


def apply(options: Options, arguments: Iterable[str]) -> Options:
    """All must be supported. A later argument overrides an earlier one, as with `java`."""
    properties = dict(options.properties)
    for argument in significant(arguments):
        name, _, value = argument.partition("=")
        if is_assertion_argument(argument):
            options = options._replace(assertions=options.assertions.after(argument))
        elif argument == _PREVIEW:
            options = options._replace(preview=True)
        elif match := _SIZE.fullmatch(argument):
            size = int(match[2]) << 10 * " kmg".index(match[3].lower() or " ")
            if match[1].lower() == "mx":
                options = options._replace(heap_bytes=size)
            else:
                options = options._replace(stack_frames=size * _FRAMES_PER_MEGABYTE >> 20)
        elif prefix := _MODULE_PROPERTIES.get(name):
            properties[f"{prefix}{sum(key.startswith(prefix) for key in properties)}"] = value
        else:
            properties[name[2:]] = value
    return options._replace(properties=properties)
