"""What the VM counted."""

from typing import NamedTuple


class Calls(NamedTuple):
    """Invoke instructions executed outside adapters. Each falls in exactly one group."""

    static: int = 0
    special: int = 0
    virtual: int = 0
    interface: int = 0
    dynamic: int = 0
    reflection: int = 0
    """Calls of `Method.invoke` and `Constructor.newInstance`."""
    method_handle: int = 0
    """Calls of signature-polymorphic methods, on a MethodHandle or a VarHandle."""


class LineCounts(NamedTuple):
    """The counts of one source line of one method."""

    class_name: str
    method: str
    descriptor: str
    source_file: str | None
    line: int | None
    adapter: bool
    bytecodes: int
    bytes: int
    objects: int


class Counts(NamedTuple):
    bytes: int
    objects: int
    bytecodes: int
    adapter_bytecodes: int
    glue_bytecodes: int
    """The part of `bytecodes` that computes nothing, and that extracting a method adds to.

    Loads, stores, constants, stack shuffles, gotos, calls of bytecode, returns, and tests of a call's result.
    """
    copied_bytes: int
    calls: Calls
    max_depth: int
    """The most frames on the main thread's stack."""
    classes_loaded: int
    """Classes defined from the JDK's image or the class path."""
    classes_spun: int
    """Classes defined from bytes made at run time."""
    bootstrap_calls: int
    lines: list[LineCounts]
    """Sums exactly to `bytes`, `objects` and the two bytecode counts."""
