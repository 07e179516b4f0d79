"""Which instruction pushed each operand of another: behind helpful null messages and captures' names."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from indybench.core.classfile.descriptors import split
from indybench.core.classfile.opcodes import NAMES, instruction_length
from indybench.core.classfile.parser import Bytecode


class Instruction(NamedTuple):
    bci: int
    name: str
    """The mnemonic, without `wide` or a suffix that is an operand: `iload_1` is `iload`."""
    operand: int
    """A local, a small constant or a constant pool index; 0 if it has none."""


class State(NamedTuple):
    """Before an instruction runs."""

    sources: tuple[Instruction | None, ...]
    """One for each stack slot, the top last. None where paths disagree."""
    written: frozenset[int]
    """The locals stored into on the way here."""


_SHUFFLES = {  # the slots popped, and which of them are pushed
    "dup": (1, (0, 0)),
    "dup_x1": (2, (1, 0, 1)),
    "dup_x2": (3, (2, 0, 1, 2)),
    "dup2": (2, (0, 1, 0, 1)),
    "dup2_x1": (3, (1, 2, 0, 1, 2)),
    "dup2_x2": (4, (2, 3, 0, 1, 2, 3)),
    "swap": (2, (1, 0)),
    "checkcast": (1, (0,)),
}

# Slots popped and pushed. T is the width of the type that a mnemonic starts with, and U ends with.
_EFFECTS = {
    r"nop|iinc|goto|goto_w|ret|return": ("", ""),
    r"aconst_null|[bs]ipush|ldc|ldc_w|new|jsr|jsr_w": ("", "1"),
    r"ldc2_w": ("", "2"),
    r".const|.load": ("", "T"),
    r".store|.return": ("T", ""),
    r".aload": ("2", "T"),
    r".astore": ("2T", ""),
    r".(add|sub|mul|div|rem|and|or|xor)": ("TT", "T"),
    r".(shl|shr|ushr)": ("T1", "T"),
    r".neg": ("T", "T"),
    r".2.": ("T", "U"),
    r".cmp.?": ("TT", "1"),
    r"pop2|if_.*": ("2", ""),
    r"pop|if.*|.*switch|athrow|monitor.*": ("1", ""),
    r"a?newarray|arraylength|instanceof": ("1", "1"),
}
_ENDS_PATH = re.compile(r"goto.*|jsr.*|ret|.?return|athrow|.*switch")


def slots(*descriptors: str) -> int:
    return sum({"V": 0, "J": 2, "D": 2}.get(descriptor, 1) for descriptor in descriptors)


def decode(code: bytes, bci: int) -> Instruction:
    name = NAMES[code[bci]]
    if name == "wide":
        return Instruction(bci, NAMES[code[bci + 1]], int.from_bytes(code[bci + 2 : bci + 4]))
    if implicit := re.fullmatch(r"(.+)_(m?\d)", name):
        return Instruction(bci, implicit[1], int(implicit[2].replace("m", "-")))
    operand = code[bci + 1 : bci + min(instruction_length(code, bci), 3)]
    return Instruction(bci, name, int.from_bytes(operand, signed=name.endswith("ipush")))


def instructions(code: bytes) -> Iterator[Instruction]:
    bci = 0
    while bci < len(code):
        yield decode(code, bci)
        bci += instruction_length(code, bci)


def effect(body: Bytecode, instruction: Instruction) -> tuple[int, int]:
    """The numbers of slots that an instruction pops and pushes. Not for those that only move slots."""
    name, pool = instruction.name, body.pool
    if name == "multianewarray":
        return body.code[instruction.bci + 3], 1
    if name.startswith(("get", "put", "invoke")):
        _, descriptor = pool.name_and_type(pool.operands(instruction.operand)[1])
        receiver = not name.endswith(("static", "dynamic"))
        if name.startswith("invoke"):
            parameters, result = split(descriptor)
            return receiver + slots(*parameters), slots(result)
        return (receiver, slots(descriptor)) if name.startswith("get") else (receiver + slots(descriptor), 0)
    widths = {"1": 1, "2": 2, "T": 1 + (name[0] in "ld"), "U": 1 + (name[-1] in "ld")}
    popped, pushed = next(counts for pattern, counts in _EFFECTS.items() if re.fullmatch(pattern, name))
    return sum(widths[each] for each in popped), sum(widths[each] for each in pushed)


def analyse(body: Bytecode) -> dict[int, State]:
    """The state before each reachable instruction.

    Like HotSpot's, it goes through the code in order and stops once it has been everywhere, not at a
    fixed point: a store late in a loop does not count for its start. The messages show that.
    """
    in_order = list(instructions(body.code))
    states = {0: State((), frozenset())}
    states |= {handler: State((None,), frozenset()) for _, _, handler, _ in body.handlers}
    visited: set[int] = set()
    while len(visited) < len(states):
        for instruction in in_order:
            if instruction.bci in states:
                visited.add(instruction.bci)
                after = _run(body, instruction, states[instruction.bci])
                for successor in successors(body.code, instruction):
                    states[successor] = _join(after, states.get(successor, after))
    return states


def _run(body: Bytecode, instruction: Instruction, state: State) -> State:
    sources, written = state
    if instruction.name in _SHUFFLES:
        popped, order = _SHUFFLES[instruction.name]
        pushed = tuple(sources[index - popped] for index in order)
    else:
        popped, count = effect(body, instruction)
        pushed = (instruction,) * count
    if instruction.name[1:] == "store":
        written |= {instruction.operand + half for half in range(popped)}
    return State(sources[: len(sources) - popped] + pushed, written)


def _join(new: State, old: State) -> State:
    pairs = zip(new.sources, old.sources, strict=True)
    return State(tuple(one if one == other else None for one, other in pairs), new.written | old.written)


def successors(code: bytes, instruction: Instruction) -> Iterator[int]:
    """The next instruction if it can be reached, then any targets, a switch's default first."""
    bci, name, _ = instruction
    end = bci + instruction_length(code, bci)
    if not _ENDS_PATH.fullmatch(name):
        yield end
    if name.startswith(("if", "goto", "jsr")):
        yield bci + int.from_bytes(code[bci + 1 : end], signed=True)
    elif name.endswith("switch"):
        default, *table = (word for (word,) in struct.iter_unpack(">i", code[bci + 4 & ~3 : end]))
        offsets = table[2:] if name == "tableswitch" else table[2::2]
        yield from (bci + offset for offset in (default, *offsets))
