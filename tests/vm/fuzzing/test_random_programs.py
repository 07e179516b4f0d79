"""Random valid programs print the same on HotSpot and on our VM, and count the same however they are run."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from generator import program

COUNT = Path(__file__).parents[1] / "scripts/count.py"


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=600).stdout


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 40))])
def test_agrees_with_hotspot(seed, jdk, javac, tmp_path):
    (tmp_path / "Main.java").write_text(program(Random(seed), classes=15))
    classes = javac(tmp_path)
    expected = output(jdk / "bin/java", "-Xint", "-cp", classes, "Main").splitlines()
    assert len({line.split()[-1] for line in expected}) > len(expected) / 2, "the digests hardly change"
    counts = []
    for mode in ("plain", "eager"):
        *printed, _, last = output(sys.executable, COUNT, jdk, classes, "Main", mode).splitlines()
        assert printed == expected, mode
        counts.append(json.loads(last))
    assert counts[0] == counts[1]
