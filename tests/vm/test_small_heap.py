"""A repeatable VM in a heap of 32 MB."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import sys
from pathlib import Path
from indybench.core.options import Options
from indybench.core.vm import Vm

jdk, classes, *methods = sys.argv[1:]
vm = Vm(Options(Path(jdk), [Path(classes)], repeatable=True, heap_bytes=32 << 20))
for method in methods:
    vm.reseed()
    print(vm.load_class("SmallHeap").method(method, "()I")())
"""


@pytest.fixture(scope="module")
def call(jdk, javac):
    classes = javac(Path(__file__).with_name("SmallHeap.java"))

    def run(*methods):
        done = subprocess.run([sys.executable, "-c", SCRIPT, jdk, classes, *methods], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return [int(word) for word in done.stdout.split()]

    return run


def test_weak_references_are_cleared_at_the_same_points_whatever_came_before(call):
    _, after_little = call("newHashes", "weakKeys")
    _, after_much = call("exhaustion", "weakKeys")
    assert 0 < after_little == after_much < 10_000


def test_finalizers_get_to_run_before_the_heap_counts_as_full(call):
    assert call("finalizers")[0] > 60_000


def test_a_full_heap_is_an_error_that_can_be_caught_again_and_again(call):
    [arrays] = call("exhaustion")
    assert 28 << 20 < arrays * 80_016 < 32 << 20


def test_each_phase_has_identity_hashes_of_its_own(call):
    assert call("newHashes", "newHashes") == [1000, 2000]
