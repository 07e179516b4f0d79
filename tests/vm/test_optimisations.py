"""No optimisation may change a program's output or any count.

The plain run derives its counts from branch counters. The eager run inlines and fuses nearly every method.
The traced run steps through each bytecode, so it is a check of the derivation itself.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from indybench.bench.jars import ASM, pinned_jar
from indybench.bench.progress import Progress

HERE = Path(__file__).parent
SOURCES = sorted((HERE / "programs").glob("*.java"))
# These show the folder or the times of the files they make.
HOST_BOUND = ("Files", "Zip", "Jar")
PROGRAMS = [source.stem for source in SOURCES if not any(word in source.stem for word in HOST_BOUND)]
TRACED = [
    "ExitFromAnotherThread",
    "FinallyBlocks",
    "ImplicitExceptions",
    "InitialisationFailure",
    "Lambdas",
    "Monitors",
    "StackOverflow",
    "Switches",
    "UnusualControlFlow",
]


@pytest.fixture(scope="module")
def count(jdk, javac, tmp_path_factory):
    asm = pinned_jar(ASM, Progress())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JDK_JAVAC_OPTIONS", "-XDstringConcat=inline")
        class_path = os.pathsep.join(map(str, [javac(*SOURCES, class_path=[asm]), asm]))
    folder = tmp_path_factory.mktemp("work")

    def run(program, mode):
        command = [sys.executable, HERE / "scripts/count.py", jdk, class_path, program, mode]
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
        assert done.returncode == 0, done.stderr.decode()
        output, _, counts = done.stdout.rstrip().rpartition(b"\n")
        return json.loads(counts) | {"output": output}

    return run


@pytest.mark.parametrize("program", PROGRAMS)
def test_inlining_and_fusing_change_nothing(program, count):
    assert count(program, "eager") == count(program, "plain")


@pytest.mark.parametrize("program", TRACED)
def test_derived_counts_equal_stepped_ones(program, count):
    traced, plain = count(program, "traced"), count(program, "plain")
    assert traced.pop("traced") == {
        "bytes": plain["bytes"],
        "objects": plain["objects"],
        "bytecodes": plain["bytecodes"] + plain["adapter_bytecodes"],
    }
    assert traced == plain
