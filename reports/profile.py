"""The part of the record that says where a benchmark's counts come from.

Counts are totals over the measured invocations. Names hold nothing that changes from run to run: a lambda's
class is `pkg.Host$$Lambda`, without its number and address.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class Origin(StrEnum):
    USER = "user"
    """In a target, or in a folder on the class path."""
    DEPENDENCY = "dependency"
    JDK = "jdk"
    """The class library, and the classes that it spins."""


class Place(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of one method. Overloads that share a line share a place."""

    class_name: str
    method: str
    file: str | None = None
    line: int | None = None
    origin: Origin

    @property
    def source_path(self) -> str | None:
        """`pkg/File.java`: the key of its text in `Results.sources`."""
        return self.file and "/".join([*self.class_name.split(".")[:-1], self.file])

    def __str__(self) -> str:
        if self.file and self.line:
            return f"{self.file}:{self.line}"
        return f"{self.class_name.rpartition('.')[2]}.{self.method}"


class Site(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the instructions of one place did themselves. Plain counting gives these."""

    place: Place
    bytecodes: Count = 0
    adapter_bytecodes: Count = 0
    bytes: Count = 0
    objects: Count = 0


class Cause(StrEnum):
    CAPTURING_LAMBDA = "capturing lambda"
    BOUND_METHOD_REFERENCE = "bound method reference"
    ANONYMOUS_CLASS = "anonymous class"
    CLOJURE_FN = "Clojure fn"
    KOTLIN_REF = "Kotlin Ref"
    LAZY_SEQ_CELL = "lazy-seq cell"
    BOXING = "boxing"
    VARARGS = "varargs"
    ITERATOR = "iterator"
    REFLECTION = "reflection"
    METHOD_HANDLE = "method handle"
    STRING_CONCATENATION = "string concatenation"
    EXCEPTION = "exception"
    ARRAY = "array"
    OBJECT = "object"


class Allocation(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The objects of one class that were made at one place, for one line of the user's."""

    cause: Cause
    type: str
    captures: tuple[str, ...] = ()
    """The variables that a closure or a Ref holds: by name, or by type in brackets if the file has none."""
    place: Place
    """Never in an adapter, if anything else is on the stack: a lambda is made where it is written."""
    user_place: Place | None
    """The innermost on the stack. None in a thread that was running no code of the user's."""
    objects: Count
    bytes: Count
    escaping_bytes: Count


class Line(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The work of a place in the user's code, with that of the library code that it called."""

    place: Place
    bytecodes: Count = 0
    adapter_bytecodes: Count = 0
    handle_bytecodes: Count = 0
    """Its share of `Profile.handle_bytecodes`."""
    copied_bytes: Count = 0


class Frame(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A method as reached by one chain of calls. Its counts leave out those of the frames above it."""

    caller: Count | None = None
    """An earlier index in `Profile.frames`."""
    name: str
    """`pkg.Class.method`, or REST."""
    origin: Origin
    bytecodes: Count = 0
    """Those of adapters too."""
    bytes: Count = 0
    escaping_bytes: Count = 0


REST = "(smaller calls)"
"""The frame that stands for callees too small to keep."""


class Receiver(Struct, frozen=True, kw_only=True):
    type: str
    calls: Count


class CallSite(Struct, frozen=True, kw_only=True):
    """An invokevirtual or invokeinterface instruction."""

    place: Place
    callee: str
    receivers: tuple[Receiver, ...]
    """The most frequent first."""


class LinkCost(Struct, frozen=True, kw_only=True):
    bytecodes: Count
    """Those of adapters too."""
    bytes: Count


class DynamicSite(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An invokedynamic instruction."""

    place: Place
    signature: str
    bootstrap: str
    static_arguments: tuple[str, ...]
    captures: tuple[str, ...]
    """Its dynamic arguments, named as in an Allocation."""
    executions: Count
    link_cost: LinkCost | None = None
    """None unless the first invocation linked it."""


class Slot(Struct, frozen=True, kw_only=True):
    offset: Count
    size: Count
    type: str
    name: str


class Layout(Struct, frozen=True, kw_only=True):
    """The instances of a class. What the fields leave of the size is the header and padding."""

    type: str
    size: Count
    fields: tuple[Slot, ...]


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the traced replay saw. Allocations and frames each sum to the benchmark's totals."""

    allocations: tuple[Allocation, ...] = ()
    lines: tuple[Line, ...] = ()
    frames: tuple[Frame, ...] = ()
    call_sites: tuple[CallSite, ...] = ()
    """The user's, and those elsewhere that called the user's code or saw several types."""
    dynamic_sites: tuple[DynamicSite, ...] = ()
    layouts: tuple[Layout, ...] = ()
    handle_bytecodes: Count = 0
    """The adapter bytecodes that neither an invokedynamic instruction nor a call of a lambda led to.

    The JIT folds those two kinds away. It can do the same for these only where the handle is a constant.
    """

    def __post_init__(self) -> None:
        if any(frame.caller is not None and frame.caller >= index for index, frame in enumerate(self.frames)):
            raise ValueError("a frame must come after its caller")

    @property
    def escaping_bytes(self) -> int:
        return sum(allocation.escaping_bytes for allocation in self.allocations)


class Instruction(Struct, frozen=True, kw_only=True):
    bci: int
    line: int | None
    text: str
    executions: int


class Listing(Struct, frozen=True, kw_only=True):
    """A method's bytecode. Only `explain` asks for these, and they are not saved."""

    name: str
    origin: Origin
    instructions: tuple[Instruction, ...]
