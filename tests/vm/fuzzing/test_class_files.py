"""Mutated class files never crash or hang the VM, and fare as they do on HotSpot.

Where the two VMs part, the mutant is left in the test's temporary folder.
"""

import pickle
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZipFile

import pytest
from mutator import Seed, mutate

from indybench.bench.jars import ASM, pinned_jar
from indybench.bench.progress import Progress

HERE = Path(__file__).parent
BATCH = 5000


class Verdict(NamedTuple):
    stage: str
    outcome: str
    message: str

    @property
    def is_accepted(self):
        return self.stage in ("run", "endless")


class Court(NamedTuple):
    jdk: object
    classes: Path
    seeds: list[Seed]

    def ours(self, mutants):
        command = sys.executable, HERE / "judge.py", self.jdk.home, self.classes
        return verdicts(command, pickle.dumps(([(seed.name, seed.data) for seed in self.seeds], mutants)))

    def hotspots(self, mutants, ours):
        """It has no budget, so it runs only what has come to an end on our VM."""
        seeds = [packed(seed.name, seed.data) for seed in self.seeds]
        runs = [packed(*each) + bytes([our.stage == "run"]) for each, our in zip(mutants, ours, strict=True)]
        options = "-Xmx64m", "-XX:+UseSerialGC", "-Xint", "-XX:-CreateCoredumpOnCrash"
        command = self.jdk.tool("java"), *options, "-cp", self.classes, "Judge"
        found = []
        while left := runs[len(found) :]:
            found += verdicts(
                command, b"".join(len(rows).to_bytes(4) + b"".join(rows) for rows in (seeds, left))
            )
            if len(found) < len(runs):
                found.append(Verdict("endless", "", ""))
        return found


def packed(name, data):
    return struct.pack(f">H{len(name)}sI", len(name), name.encode(), len(data)) + data


def verdicts(command, given):
    output = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True, timeout=3600).stdout
    return [Verdict(*line.split("\t")) for line in output.decode().splitlines()]


@pytest.fixture(scope="module")
def court(each_jdk, tmp_path_factory):
    asm = pinned_jar(ASM, Progress())
    classes, folder = tmp_path_factory.mktemp("judge"), tmp_path_factory.mktemp("seeds")
    modern = HERE / "seeds/Modern.java"
    for release, target, sources in (
        ("17", classes, HERE.glob("*.java")),
        ("17", folder, [modern]),
        ("8", folder, set(HERE.glob("seeds/*.java")) - {modern}),
    ):
        options = "-g", "-parameters", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline", "-cp", asm
        subprocess.run(
            [each_jdk.tool("javac"), *options, "--release", release, "-d", target, *sources], check=True
        )
    subprocess.run([each_jdk.tool("java"), "-cp", f"{classes}:{asm}", "WriteSubroutines", folder], check=True)
    files = [file.read_bytes() for file in sorted(folder.iterdir())]
    with ZipFile(asm) as jar:  # real code without stack maps
        files += [jar.read(name) for name in jar.namelist() if name.startswith("org/") and name[-1] != "/"]
    return Court(each_jdk, classes, list(map(Seed, files)))


def weight(seed):
    if "." in seed.name:
        return 0.2 if len(seed.data) < 6000 else 0
    return 1 if "$" in seed.name else 6


def fuzz(court, count, random, folder):
    """Counts the mutants by how far the two VMs agree, and by the stage that they reach."""
    tally = Counter()
    for start in range(0, count, BATCH):
        seeds = random.choices(court.seeds, map(weight, court.seeds), k=min(BATCH, count - start))
        mutants = [(seed.name, mutate(seed, random)) for seed in seeds]
        ours = court.ours(mutants)
        for number, (mutant, our, their) in enumerate(
            zip(mutants, ours, court.hotspots(mutants, ours), strict=True), start
        ):
            found = agreement(our, their)
            tally.update([found, our.stage])
            if found != "same":
                (folder / f"{number}-{mutant[0]}.class").write_bytes(mutant[1])
                print(found, number, mutant[0], "ours:", *our, "HotSpot's:", *their)
    print(dict(tally))
    return tally


def agreement(our, their):
    if their.is_accepted and our.message.startswith("indybench does not support"):
        return "known limit"
    if our.is_accepted != their.is_accepted:
        return "wrongly accepted" if our.is_accepted else "wrongly rejected"
    if our.is_accepted:
        return "same" if our.stage == "endless" or our.outcome == their.outcome else "other result"
    if our.outcome != their.outcome:
        return "other error"
    return "same" if our.message == their.message else "other words"


def assert_sound(tally, count):
    assert tally["crash"] == tally["hang"] == 0
    assert min(tally["define"], tally["link"], tally["run"]) > count / 10
    assert tally["wrongly rejected"] <= count / 20_000  # with two faults, the order of methods can matter
    assert tally["wrongly accepted"] <= 2 + count / 2000  # HotSpot refuses some subroutines that are safe
    assert tally["known limit"] <= 2 + count / 500
    assert tally["other error"] + tally["other result"] <= count / 50  # mostly the other of two faults


def test_seeds_run_as_on_hotspot(court):
    unchanged = [(seed.name, seed.data) for seed in court.seeds]
    ours = court.ours(unchanged)
    assert {verdict.stage for verdict in ours} == {"run"}
    assert ours == court.hotspots(unchanged, ours)


def test_some_mutants(court, tmp_path):
    assert_sound(fuzz(court, 1500, Random(1), tmp_path), 1500)


@pytest.mark.slow
def test_many_mutants(court, tmp_path):
    assert_sound(fuzz(court, 100_000, Random(court.jdk.release), tmp_path), 100_000)
