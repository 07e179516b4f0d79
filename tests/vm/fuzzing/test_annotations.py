"""Whatever is done to a benchmark's class file, finding benchmarks ends in cases or in a clear error."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from mutator import Seed, change_attribute, mutate

from indybench.bench.cases import Recipe
from indybench.bench.classes import Classes, Root
from indybench.bench.discovery import discover
from indybench.bench.errors import BenchError
from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.jdk import find_jdk
from indybench.bench.progress import Progress

SOURCE = """
import org.openjdk.jmh.annotations.*;

@State(Scope.Benchmark) @Fork(jvmArgs = {"-ea", "-Da=b"}) @BenchmarkMode(Mode.SingleShotTime)
@Warmup(batchSize = 2) @Measurement(batchSize = 3)
public class Demo {
    @Param({"1", "2"}) int size;
    @Setup(Level.Iteration) public void fill() {}
    @TearDown(Level.Trial) public void empty() {}
    @Benchmark @Threads(2) @OperationsPerInvocation(4) public int alone(Demo again) { return size; }
    @Benchmark @Group("team") @GroupThreads(3) public void together() {}
}
"""


@pytest.mark.parametrize("mutants", [1500, pytest.param(30_000, marks=pytest.mark.slow)])
def test_mutated_benchmarks(mutants, javac, tmp_path):
    (tmp_path / "Demo.java").write_text(SOURCE)
    folder, jdk = javac(tmp_path, class_path=[pinned_jar(JMH_CORE, Progress())]), find_jdk()
    file, random, outcomes = Path(folder, "Demo.class"), Random(mutants), Counter()
    seed = Seed(file.read_bytes())
    for _ in range(mutants):
        data = bytearray(seed.data)
        change_attribute(seed, data, random)
        file.write_bytes(random.choice([data, mutate(seed, random)]))
        try:
            cases = discover(Classes(jdk, [folder]), [Root(folder)], {})
            outcomes[all(isinstance(case.recipe, Recipe) for case in cases)] += 1
        except BenchError:
            outcomes["refused"] += 1
    assert min(outcomes[True], outcomes[False]) > mutants / 10 > outcomes["refused"]
