"""What compilers leave in a class file about its source."""

import re

from indybench.core.classfile.parser import Bytecode, ClassFile

_CALL_SITES = re.compile(rb"^\*S KotlinDebug$.*?^\*L$(.*?)^\*", re.MULTILINE | re.DOTALL)
_RANGE = re.compile(rb"^(\d+)(?:#\d+)?(?:,(\d+))?:(\d+)(?:,(\d+))?$", re.MULTILINE)


def local_name(body: Bytecode, slot: int, bci: int) -> str | None:
    """From the LocalVariableTable (JVMS 4.7.13), which javac writes only with -g."""
    table = body.indices("LocalVariableTable")[1:]
    for start, length, name, index in zip(table[0::5], table[1::5], table[2::5], table[4::5], strict=False):
        if index == slot and start <= bci < start + length:
            return body.pool.utf8(name)
    return None


def inlined_lines(file: ClassFile) -> dict[int, int]:
    """Kotlin numbers inlined code past the end of the file. Gives the line of the call for each (JSR 45)."""
    stratum = _CALL_SITES.search(file.attribute("SourceDebugExtension") or b"")
    lines = {}
    for source, repeats, output, step in _RANGE.findall(stratum[1] if stratum else b""):
        stride = int(step or 1)
        for offset in range(min(int(repeats or 1) * stride, 1 << 16)):
            lines[int(output) + offset] = int(source) + offset // stride
    return lines
