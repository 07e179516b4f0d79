"""The messages that say what was null (JEP 358), in HotSpot's words."""

from indybench.core.classfile import flags
from indybench.core.classfile.descriptors import source_name, split
from indybench.core.classfile.operand_sources import Instruction, analyse, decode, effect, slots
from indybench.core.classfile.parser import Bytecode, Member

_MAX_DEPTH = 5
_TRACKED_LOCALS = 64
_ELEMENTS = {
    "i": "int",
    "l": "long",
    "f": "float",
    "d": "double",
    "a": "object",
    "b": "byte/boolean",
    "c": "char",
    "s": "short",
}
_ACTIONS = {
    "arraylength": "read the array length",
    "athrow": "throw exception",
    "monitorenter": "enter synchronized block",
    "monitorexit": "exit synchronized block",
    **{f"{letter}aload": f"load from {element} array" for letter, element in _ELEMENTS.items()},
    **{f"{letter}astore": f"store to {element} array" for letter, element in _ELEMENTS.items()},
}
_CALLS = ("invokevirtual", "invokespecial", "invokeinterface", "invokestatic")
_SHORTENED = ("java.lang.Object", "java.lang.String")


def explain(method: Member, bci: int) -> str | None:
    """None if the instruction dereferences nothing, as when a program made the exception itself."""
    body = method.bytecode()
    if body is None:
        return None
    instruction = decode(body.code, bci)
    action = _action(body, instruction)
    if action is None:
        return None
    popped, _ = effect(body, instruction)  # the reference is always the deepest operand
    return f"Cannot {action}{_Expressions(method, body).cause(instruction, popped)}"


def _action(body: Bytecode, instruction: Instruction) -> str | None:
    match instruction.name:
        case "getfield":
            return f'read field "{body.pool.member(instruction.operand)[1]}"'
        case "putfield":
            return f'assign field "{body.pool.member(instruction.operand)[1]}"'
        case "invokevirtual" | "invokespecial" | "invokeinterface":
            is_constructor = body.pool.member(instruction.operand)[1] == "<init>"
            return None if is_constructor else f'invoke "{_method_name(body, instruction)}"'
    return _ACTIONS.get(instruction.name)


def _method_name(body: Bytecode, call: Instruction) -> str:
    owner, name, descriptor = body.pool.member(call.operand)
    # A parameter loses its package even if its name only starts as those do, as StringBuilder's does.
    parameters = (
        each.removeprefix("java.lang.") if each.startswith(_SHORTENED) else each
        for each in map(source_name, split(descriptor)[0])
    )
    return f"{_class_name(owner)}.{name}({', '.join(parameters)})"


def _class_name(internal_name: str) -> str:
    name = internal_name.replace("/", ".")
    return name.removeprefix("java.lang.") if name in _SHORTENED else name


class _Expressions:
    """Turns operands back into source code. An operand is given by its place from the top, from 1."""

    def __init__(self, method: Member, body: Bytecode) -> None:
        self.method = method
        self.body = body
        self.states = analyse(body)

    def cause(self, user: Instruction, operand: int) -> str:
        source, text = self.source(user, operand), self.text(user, operand, _MAX_DEPTH)
        if source is None or text is None:
            return ""
        return f' because {"the return value of " * (source.name in _CALLS)}"{text}" is null'

    def source(self, user: Instruction, operand: int) -> Instruction | None:
        state = self.states.get(user.bci)  # the analysis does not follow a subroutine's return
        return state and state.sources[-operand]

    def text(self, user: Instruction, operand: int, depth: int) -> str | None:
        source = self.source(user, operand)
        if source is None or depth == 0:
            return None
        match source.name:
            case "aconst_null":
                return "null"
            case "iconst" | "bipush" | "sipush":
                return str(source.operand)
            case "iload" | "aload":
                return self.declared_name(source) or self.invented_name(source.operand, user)
            case "iaload" | "aaload":
                array, index = self.text(source, 2, depth - 1), self.text(source, 1, depth)
                return f"{array or '<array>'}[{index or '...'}]"
            case "getstatic":
                owner, name, _ = self.body.pool.member(source.operand)
                return f"{_class_name(owner)}.{name}"
            case "getfield":
                holder, name = self.text(source, 1, depth - 1), self.body.pool.member(source.operand)[1]
                return f"{holder}.{name}" if holder else name
        return _method_name(self.body, source) if source.name in _CALLS else None

    def declared_name(self, load: Instruction) -> str | None:
        table = self.body.indices("LocalVariableTable")
        for at in range(1, len(table), 5):
            start, length, name, _, local = table[at : at + 5]
            if local == load.operand and start <= load.bci <= start + length:
                return self.body.pool.utf8(name)
        return None

    def invented_name(self, local: int, user: Instruction) -> str:
        if local < _TRACKED_LOCALS and local not in self.states[user.bci].written:
            end = 0 if self.method.flags & flags.ACC_STATIC else 1
            if local < end:
                return "this"
            for number, parameter in enumerate(split(self.method.descriptor)[0], 1):
                end += slots(parameter)
                if local < end:
                    return f"<parameter{number}>"
        return f"<local{local}>"
