NAMES: tuple[str, ...]
"""Mnemonics, by opcode."""

def instruction_length(code: bytes, bci: int) -> int: ...
