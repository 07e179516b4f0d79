"""The disassembler agrees with javap."""

import re
import subprocess
from pathlib import Path

import pytest

from indybench.core.classfile.disassembly import disassemble
from indybench.core.classfile.jimage import Image
from indybench.core.classfile.parser import ClassFile


def numbers(bci, text):
    """What both spell alike: the position, the mnemonic, and any operands that are no pool entries."""
    name, _, operands = text.partition(" ")
    name = re.sub(r"(?<=iinc)_w", "", name)
    if re.match(r"ldc|get|put|invoke|new$|.+newarray|checkcast|instanceof|.*switch", name):
        operands = ""
    return int(bci), *re.sub(r"(?<=load)_|(?<=store)_|,|\(.*?\)", " ", f"{name} {operands}").split()


@pytest.mark.parametrize("name", ["java/util/regex/Pattern", "java/math/BigDecimal"])
def test_instructions_are_javaps(jdk, name):
    file = ClassFile(Image(Path(jdk, "lib/modules")).read(f"/java.base/{name}.class"))
    bodies = filter(None, (method.bytecode() for method in file.methods))
    ours = [numbers(*each) for body in bodies for each in disassemble(file, body)]
    listing = subprocess.run([jdk / "bin/javap", "-c", "-p", name], capture_output=True, text=True).stdout
    assert ours == [numbers(*each) for each in re.findall(r"^ +(\d+): ([a-z].*)", listing, re.MULTILINE)]
