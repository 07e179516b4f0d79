"""The counts of operations that use other threads."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

OPERATIONS = 32
SCRIPT = Path(__file__).parent / "scripts/count_method.py"


@pytest.fixture(scope="module")
def count(jdk, javac):
    classes = javac(Path(__file__).with_name("Helpers.java"))

    def run(name, argument):
        command = [sys.executable, SCRIPT, jdk, classes, "Helpers", name, str(argument), str(OPERATIONS)]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout)

    return run


def test_work_that_is_handed_over_and_not_awaited_is_counted(count):
    assert count("handOver", 9000)["bytes"] - count("handOver", 1000)["bytes"] == OPERATIONS * 8000


def test_a_little_less_work_in_parallel_allocates_the_same(count):
    assert len({count("inParallel", steps)["bytes"] for steps in (1000, 999, 970, 900)}) == 1


def test_a_thread_that_waits_in_a_loop_loses_its_long_turn(count):
    assert count("spin", 0)["bytecodes"] < OPERATIONS * 40_000  # a quantum of its 3 bytecodes is 30,000
