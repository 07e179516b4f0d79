"""A method's instructions as text."""

import re
from collections.abc import Iterator

from indybench.core.classfile.constants import describe
from indybench.core.classfile.debugging import local_name
from indybench.core.classfile.opcodes import NAMES, instruction_length
from indybench.core.classfile.operand_sources import Instruction, instructions, successors
from indybench.core.classfile.parser import Bytecode, ClassFile

_ARRAY_TYPES = dict(enumerate(("boolean", "char", "float", "double", "byte", "short", "int", "long"), 4))
_TAKES_CONSTANT = re.compile(r"ldc.*|get.*|put.*|invoke.*|new|.+newarray|checkcast|instanceof")


def disassemble(file: ClassFile, body: Bytecode) -> Iterator[tuple[int, str]]:
    """Each instruction, after its bci."""
    return ((each.bci, _text(file, body, each)) for each in instructions(body.code))


def _text(file: ClassFile, body: Bytecode, instruction: Instruction) -> str:
    bci, name, operand = instruction
    end = bci + instruction_length(body.code, bci)
    if _TAKES_CONSTANT.fullmatch(name):
        return f"{name} {describe(file, operand)}"
    if name.startswith(("if", "goto", "jsr")):
        return f"{name} {[*successors(body.code, instruction)][-1]}"
    if name.endswith("switch"):
        default, *cases = successors(body.code, instruction)
        return f"{name} {''.join(f'{case}, ' for case in cases)}default {default}"
    if name == "newarray":
        return f"{name} {_ARRAY_TYPES[operand]}"
    if name == "iinc":
        width = (end - bci) // 3
        slot = int.from_bytes(body.code[end - 2 * width : end - width])
        step = int.from_bytes(body.code[end - width : end], signed=True)
        return f"{name} {_local(body, slot, bci)}, {step}"
    if name[1:] in ("load", "store") or name == "ret":
        # A variable's scope starts after its first store.
        return f"{name} {_local(body, operand, bci, end)}"
    return f"{name} {operand}" if name.endswith("ipush") else NAMES[body.code[bci]]


def _local(body: Bytecode, slot: int, *bcis: int) -> str:
    name = next(filter(None, (local_name(body, slot, bci) for bci in bcis)), None)
    return f"{slot} ({name})" if name else str(slot)
