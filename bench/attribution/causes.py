"""Names the reason for an allocation, from its class and the stack that made it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from indybench.bench.attribution import closures
from indybench.core.classfile import flags
from indybench.core.classfile.opcodes import NAMES
from indybench.core.runtime.model import JavaClass, Method
from indybench.core.runtime.resolution import resolved_method
from indybench.core.tally import is_adapter
from indybench.reports.profile import Cause

_BOX = re.compile(r"java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double)")
_LAMBDA_BODY = re.compile(r"lambda\$.*|.*\$lambda[-$]\d+.*")
_REFLECTION = re.compile(
    r"java/lang/reflect/.*|jdk/internal/reflect/.*|java/lang/Class|clojure/lang/Reflector|.*\$Proxy\d+"
)
_ARRAY = "java/lang/reflect/Array"
"""How generic code makes an array, which is seldom for reflection's sake."""
_BUILDER = re.compile(r"java/lang/(StringBuilder|StringConcatHelper)")
_ITERATORS = {"java/util/Iterator", "java/util/Spliterator", "java/util/Enumeration"}
_LAZY_CELLS = {
    f"clojure/lang/{name}" for name in ("LazySeq", "Cons", "ChunkedCons", "Iterate", "Cycle", "Repeat")
}


class Step(NamedTuple):
    """Where a frame was."""

    method: Method
    bci: int


class Reason(NamedTuple):
    cause: Cause
    captures: tuple[str, ...] = ()


def reason(cls: JavaClass, native: Method | None, stack: list[Step]) -> Reason:
    """`stack` runs from the allocating frame down to the nearest of the user's.

    A class that is a cause in itself comes first, so a box is boxing even if reflection made it.
    """
    return _by_class(cls, stack) or Reason(
        next(_by_stack(cls, native, stack), Cause.ARRAY if cls.component else Cause.OBJECT)
    )


def written_at(stack: list[Step]) -> Step:
    """The innermost frame that is no adapter's."""
    return next((step for step in stack if not is_adapter(step.method.owner)), stack[0])


def _by_class(cls: JavaClass, stack: list[Step]) -> Reason | None:
    ancestry = _ancestry(cls)
    if closures.is_lambda(cls):
        return _lambda(stack)
    if _BOX.fullmatch(cls.name):
        return Reason(Cause.BOXING)
    if "java/lang/Throwable" in ancestry:
        return Reason(Cause.EXCEPTION)
    if cls.name.startswith("kotlin/jvm/internal/Ref$"):
        return Reason(Cause.KOTLIN_REF, closures.stored_in(*stack[0]))
    if "kotlin/jvm/internal/Lambda" in ancestry:
        return Reason(Cause.CAPTURING_LAMBDA, closures.captured_fields(cls))
    if ancestry & {"kotlin/jvm/internal/CallableReference", "kotlin/jvm/internal/AdaptedFunctionReference"}:
        return Reason(Cause.BOUND_METHOD_REFERENCE)
    if "clojure/lang/AFunction" in ancestry:
        fields = (field.name for field in cls.fields if not field.is_static and field.name != "__meta")
        return Reason(Cause.CLOJURE_FN, tuple(fields))
    if cls.name in _LAZY_CELLS:
        return Reason(Cause.LAZY_SEQ_CELL)
    if ancestry & _ITERATORS:
        return Reason(Cause.ITERATOR)
    if _is_anonymous(cls):
        return Reason(Cause.ANONYMOUS_CLASS, closures.captured_fields(cls))
    return None


def _lambda(stack: list[Step]) -> Reason:
    """A lambda that captures nothing is made once, when its site is linked."""
    for step in stack:
        if bootstrap := closures.bootstrap_at(*step):
            if (
                closures.handle_target(step.method.owner, bootstrap[0])[0]
                != "java/lang/invoke/LambdaMetafactory"
            ):
                break
            is_lambda = _LAMBDA_BODY.fullmatch(closures.handle_target(step.method.owner, bootstrap[2])[1])
            cause = Cause.CAPTURING_LAMBDA if is_lambda else Cause.BOUND_METHOD_REFERENCE
            return Reason(cause, closures.dynamic_arguments(*step))
        if not is_adapter(step.method.owner):
            break
    return Reason(Cause.CAPTURING_LAMBDA)  # by a factory that the program asked the metafactory for


def _by_stack(cls: JavaClass, native: Method | None, stack: list[Step]) -> Iterator[Cause]:
    """The most telling first."""
    if cls.component and _is_varargs(*stack[0]):
        yield Cause.VARARGS
    if native is None and not _can_allocate(*stack[0]):
        yield Cause.EXCEPTION  # the message of one that the VM threw
    if native and _reflects(native) and native.name != "newInstance0":
        yield Cause.REFLECTION
    callers = [step for step in stack if step.method.owner.name != _ARRAY] or stack
    for method, bci in callers:
        owner = method.owner
        if method.name in ("<init>", "fillInStackTrace") and "java/lang/Throwable" in _ancestry(owner):
            yield Cause.EXCEPTION
        elif method.name == "<init>" and owner.name in _LAZY_CELLS:
            yield Cause.LAZY_SEQ_CELL
        elif _BUILDER.fullmatch(owner.name) or _concatenates(method, bci):
            yield Cause.STRING_CONCATENATION
        elif _reflects(method):
            if "Accessor" in owner.name and method.name in ("invoke", "newInstance"):
                break  # what the called method makes is its own affair
            yield Cause.REFLECTION
    if _BUILDER.fullmatch(cls.name):
        yield Cause.STRING_CONCATENATION
    if is_adapter(callers[0].method.owner) and callers[0].method.name != "allocateInstance":
        yield Cause.METHOD_HANDLE


def _reflects(method: Method) -> bool:
    return bool(_REFLECTION.fullmatch(method.owner.name)) and method.owner.name != _ARRAY


def _can_allocate(method: Method, bci: int) -> bool:
    body = method.member.bytecode()
    return body is None or bool(re.match(r".*new|invoke|ldc|.*static", NAMES[body.code[bci]]))


def _concatenates(method: Method, bci: int) -> bool:
    bootstrap = closures.bootstrap_at(method, bci)
    return bool(
        bootstrap and closures.handle_target(method.owner, bootstrap[0])[0].endswith("/StringConcatFactory")
    )


@cache
def _is_varargs(method: Method, bci: int) -> bool:
    """Whether the array made here is the last argument of a method of variable arity."""
    _, steps = closures.flow(method) or (None, {})
    if bci not in steps or not steps[bci][0].name.endswith("newarray"):
        return False
    local = None  # kotlinc fills the array in one that has no name
    for at, (instruction, state) in steps.items():
        if at > bci and state.sources and (top := state.sources[-1]):
            is_array = top.bci == bci or (top.name == "aload" and top.operand == local)
            if is_array and instruction.name == "astore" and not closures.stored_in(method, bci):
                local = instruction.operand
            elif is_array and instruction.name.startswith("invoke") and instruction.name != "invokedynamic":
                callee = resolved_method(method.owner, instruction.operand)
                return bool(callee and callee.flags & flags.ACC_VARARGS and not callee.is_polymorphic)
    return False


@cache
def _ancestry(cls: JavaClass) -> frozenset[str]:
    parents = [*filter(None, [cls.superclass]), *cls.interfaces]
    return frozenset([cls.name]).union(*map(_ancestry, parents))


def _is_anonymous(cls: JavaClass) -> bool:
    """It lists itself as an inner class with no name (JVMS 4.7.6)."""
    if cls.file is None:
        return False
    table = cls.file.indices("InnerClasses")[1:]
    return any(
        not name and cls.file.pool.class_name(inner) == cls.file.name
        for inner, name in zip(table[0::4], table[2::4], strict=False)
    )
