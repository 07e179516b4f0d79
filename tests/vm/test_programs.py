"""Runs each program in programs/ on HotSpot and on our VM, and compares standard output and exit status.

A program is one self-contained file in the default package, with ASM on its class path and an empty
folder to work in. Its output must not depend on identity hashes, timing or how threads are scheduled.
Those in a folder such as programs/21/ need that JDK or a later one.
"""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from indybench.bench.jars import ASM, pinned_jar
from indybench.bench.progress import Progress

HERE = Path(__file__).parent
PROGRAMS = sorted((HERE / "programs").rglob("*.java"))

# A program that starts with this comment, and a reason, runs only in the ordinary mode.
OPT_OUT = "// Not with a collection at every allocation: "
HANG_SECONDS = 300


def opts_out(program):
    return program.read_text(encoding="utf-8").startswith(OPT_OUT)


def runs_on(program, jdk):
    return not program.parent.name.isdigit() or int(program.parent.name) <= jdk.release


@pytest.fixture(scope="module")
def class_path(each_jdk, tmp_path_factory):
    """Only programs named Indy* concatenate through invokedynamic.

    In the rest, linking those sites would be most of the work, and a fault in it would fail them all.
    """
    asm, classes = pinned_jar(ASM, Progress()), tmp_path_factory.mktemp("classes")
    javac = [each_jdk.tool("javac"), "-g", "-encoding", "UTF-8", "-proc:none", "-cp", asm, "-d", classes]
    for is_indy, options in ((True, []), (False, ["-XDstringConcat=inline"])):
        sources = [p for p in PROGRAMS if runs_on(p, each_jdk) and p.name.startswith("Indy") == is_indy]
        subprocess.run([*javac, *options, *sources], check=True)
    return f"{classes}{os.pathsep}{asm}"


@pytest.fixture(scope="module")
def run(class_path, tmp_path_factory):
    @cache
    def run_once(program, *launcher):
        return subprocess.run(
            [*launcher, "-cp", class_path, program.stem],
            cwd=tmp_path_factory.mktemp(program.stem),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=HANG_SECONDS,
        )

    return run_once


@pytest.fixture(scope="module")
def assert_agrees(run, each_jdk):
    def check(program, *launcher):
        if not runs_on(program, each_jdk):
            pytest.skip(f"needs JDK {program.parent.name}")
        # Our VM's default heap limit, which decides what is too large to allocate.
        expected = run(program, each_jdk.tool("java"), "-Xint", "-Xmx2g", "-XX:+UseSerialGC")
        sys.stderr.write(text(expected.stderr))
        assert expected.stdout, "the program prints nothing on HotSpot"
        assert b"\tat " not in expected.stderr, "the program dies on HotSpot, so the rest of it tests nothing"

        actual = run(program, sys.executable, *launcher, "--jdk", each_jdk.home)
        sys.stderr.write(text(actual.stderr))
        assert text(actual.stdout) == text(expected.stdout), f"exit status {actual.returncode}"
        assert actual.returncode == expected.returncode

    return check


def text(output):
    return output.decode(errors="backslashreplace")


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_agrees_with_hotspot(program, assert_agrees):
    assert_agrees(program, "-m", "indybench", "exec")


@pytest.mark.parametrize("program", [p for p in PROGRAMS if not opts_out(p)], ids=lambda p: p.stem)
def test_agrees_when_every_allocation_collects(program, assert_agrees):
    assert_agrees(program, HERE / "scripts/collect_always.py")
