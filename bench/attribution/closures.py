"""What class files say about closures: what they capture, and which method is their body."""

from functools import cache

from indybench.bench.attribution.places import stable_name
from indybench.core.classfile import descriptors
from indybench.core.classfile.constants import bootstrap_methods, simple_type
from indybench.core.classfile.debugging import local_name
from indybench.core.classfile.opcodes import instruction_length
from indybench.core.classfile.operand_sources import Instruction, State, analyse, decode, slots
from indybench.core.classfile.parser import Bytecode
from indybench.core.runtime.model import JavaClass, Method

_CAPTURE_PREFIXES = ("val$", "$")
"""Of the fields in which javac and kotlinc keep captured variables."""


@cache
def flow(method: Method) -> tuple[Bytecode, dict[int, tuple[Instruction, State]]] | None:
    """The code, and by bci each instruction with the sources of its operands. None for a native."""
    body = method.member.bytecode()
    if body is None:
        return None
    return body, {bci: (decode(body.code, bci), state) for bci, state in sorted(analyse(body).items())}


@cache
def bootstrap_at(method: Method, bci: int) -> list[int] | None:
    """The pool indices of an invokedynamic's bootstrap and static arguments. None for another instruction."""
    body, file = method.member.bytecode(), method.owner.file
    if body is None or file is None or (instruction := decode(body.code, bci)).name != "invokedynamic":
        return None
    return bootstrap_methods(file)[body.pool.operands(instruction.operand)[0]]


def handle_target(cls: JavaClass, index: int) -> tuple[str, str, str]:
    """The class, name and descriptor that a method handle constant points at."""
    assert cls.file
    return cls.file.pool.member(cls.file.pool.operands(index)[1])


def dynamic_arguments(method: Method, bci: int) -> tuple[str, ...]:
    """What an invokedynamic instruction is given."""
    found = flow(method)
    assert found
    body, steps = found
    instruction, state = steps[bci]
    parameters, _ = descriptors.split(body.pool.name_and_type(body.pool.operands(instruction.operand)[1])[1])
    return tuple(
        _name_of(method, body, state.sources[-slots(*parameters[index:])]) or f"({simple_type(parameter)})"
        for index, parameter in enumerate(parameters)
    )


def _name_of(method: Method, body: Bytecode, source: Instruction | None) -> str | None:
    if source and source.name in ("getfield", "getstatic"):
        return variable(body.pool.member(source.operand)[1])
    if source and source.name[1:] == "load":
        name = local_name(body, source.operand, source.bci)
        return variable(name) if name else "this" if source.operand == 0 and not method.is_static else None
    return None


def stored_in(method: Method, bci: int) -> tuple[str, ...]:
    """The variable that is given the object made at this bci."""
    if found := flow(method):
        body, steps = found
        for at, (instruction, state) in steps.items():
            if instruction.name == "astore" and (source := state.sources[-1]) and source.bci == bci:
                # kotlinc starts a Ref's scope only when it has its first value.
                later = range(at + instruction_length(body.code, at), len(body.code))
                name = next(
                    filter(None, (local_name(body, instruction.operand, each) for each in later)), None
                )
                return (name,) if name else ()
    return ()


def captured_fields(cls: JavaClass) -> tuple[str, ...]:
    """Of a class that javac or kotlinc wrote for a closure."""
    names = [field.name for field in cls.fields if not field.is_static]
    return tuple(variable(name) for name in names if name.startswith(("this$", *_CAPTURE_PREFIXES)))


def variable(name: str) -> str:
    """The source's name for a compiler's copy of a variable."""
    if name.startswith("this$"):
        return "this"
    return next((name.removeprefix(each) for each in _CAPTURE_PREFIXES if name.startswith(each)), name)


def is_lambda(cls: JavaClass) -> bool:
    """Whether LambdaMetafactory spun it."""
    return cls.hidden and "$$Lambda" in cls.name


@cache
def type_name(cls: JavaClass) -> str:
    """As in source. A spun lambda is told from its host's others by its body: `Host$$Lambda(lambda$f$0)`."""
    if cls.component:
        return f"{type_name(cls.component)}[]"
    name = stable_name(cls.java_name)
    if is_lambda(cls) and (body := _body_of(cls)):
        return f"{name}({body})"
    return name


def _body_of(cls: JavaClass) -> str | None:
    """The forwarding method also calls methods that box and unbox, before and after the one it is for."""
    forwarder = next(method for method in cls.methods if not method.is_static and method.name != "<init>")
    found = flow(forwarder)
    assert found
    body, steps = found
    calls = [body.pool.member(each.operand) for each, _ in steps.values() if each.name.startswith("invoke")]
    proper = [
        call
        for call in calls
        if not (call[0].startswith("java/lang/") and call[1].endswith(("Value", "valueOf")))
    ]
    owner, name, _ = (proper or calls)[0]
    name = name.replace("<init>", "new")
    return name if cls.name.startswith(f"{owner}$$Lambda") else f"{owner.rpartition('/')[2]}::{name}"
