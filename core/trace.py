"""What a traced run saw, beyond its Counts."""

from typing import NamedTuple

from indybench.core.runtime.model import JavaClass, Method


class Context(NamedTuple):
    """A method as reached by one chain of calls. Deep recursion folds back onto the chain.

    All the methods that link a call site count as called by the first of them.
    """

    caller: int | None
    """An index in `Trace.contexts`, always a lower one. None at the bottom of a thread's stack."""
    call_bci: int
    """Where the caller was: at a call, or at an instruction that had the VM link, initialise or throw."""
    method: Method
    bytecodes: int
    """Its own, adapter or not, without its callees'."""


class Allocation(NamedTuple):
    """The objects of one class made at one instruction in one context."""

    context: int
    bci: int
    native: Method | None
    """The native that made them, if that instruction called one."""
    cls: JavaClass
    objects: int
    bytes: int
    escaping_bytes: int


class Trace(NamedTuple):
    contexts: list[Context]
    allocations: list[Allocation]
    executions: dict[Method, dict[int, int]]
    """By bci."""
    receivers: dict[tuple[Method, int], dict[JavaClass, int]]
    """For each invokevirtual and invokeinterface that ran, its calls by the receiver's class."""
    copies: dict[tuple[int, int], int]
    """The bytes that natives copied, by context and a bci within the instruction that called them."""
    peak_live_bytes: int
    """The most bytes, of objects made inside one counting block, that were reachable at once.

    Liveness is sampled at allocations: at every one while little is live, and then often enough that
    the figure is low by at most a sixteenth, 1/65,536 of all that the block allocated, or half a byte
    for each reference on a stack or from an older object, whichever is most.
    """
