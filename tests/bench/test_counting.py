"""What the harness counts, and how often it runs a benchmark."""

import math
import re
import subprocess

import pytest
from msgspec import structs

import indybench
from indybench.bench.classpath import join_class_path
from indybench.bench.jdk import find_jdk
from indybench.bench.maven import fetch_dependencies
from indybench.bench.measurement import Measurement
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare
from indybench.reports.baseline import accept
from indybench.reports.record import Plan


def by_method(results):
    return {benchmark.method: benchmark for benchmark in results.benchmarks}


@pytest.fixture(scope="module")
def exact(java):
    return indybench.run(java / "exact", counts_only=True, properties={"size": "100"})


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (
            "empty",
            {"bytes": 0, "objects": 0, "bytecodes": 1, "adapter_bytecodes": 0, "calls": 0, "max_depth": 1},
        ),
        ("empty", {"cold_bytes": 0, "cold_bytecodes": 1, "cold_classes_loaded": 0}),
        ("emptyStatic", {"bytes": 0, "bytecodes": 1}),
        ("emptyWithFixtures", {"bytes": 0, "bytecodes": 1, "cold_bytes": 0}),
        ("returnsPrimitive", {"bytes": 0, "bytecodes": 2}),
        ("consumes", {"bytes": 0, "bytecodes": 7, "max_depth": 1}),
        ("allocates", {"bytes": 32, "objects": 1, "bytecodes": 3}),
        ("copies", {"bytes": 56, "copied_bytes": 40}),
        ("recurses", {"calls": 9, "calls_static": 9, "max_depth": 10}),
        ("property", {"bytes": 120}),
        ("fourOperations", {"bytes": 16, "objects": 0.25, "operations": 4 * 4096}),
        ("oneLambda", {"bytes": 0, "calls_dynamic": 1, "cold_bootstrap_calls": 1, "cold_classes_spun": 1}),
        ("linksLate", {"bytes": 0, "bootstrap_calls": 0}),
        ("linksEveryTime", {"classes_spun": 1}),
    ],
)
def test_counts_per_operation(exact, method, expected):
    row = indybench.to_dataframe(exact).set_index("benchmark").loc[f"exact.Exact.{method}"]
    assert row[list(expected)].to_dict() == expected


def test_the_start_of_java_lang_invoke_is_kept_apart(exact):
    assert exact.invoke_startup.bytes > 10 * by_method(exact)["oneLambda"].cold.bytes > 0


def test_warm_up_goes_on_past_late_linking_only_where_that_helps(exact):
    plans = {method: benchmark.plan for method, benchmark in by_method(exact).items()}
    assert plans["empty"] == Plan(warmup=256, measured=4096)
    assert plans["linksEveryTime"].warmup == 256
    assert plans["linksLate"].warmup > 300


@pytest.mark.parametrize(("warmup", "settled_bytes"), [(4, 16), (8, 16), (16, 0), (32, 0), (128, 0)])
def test_a_warm_up_cut_short_is_marked_and_free_of_linking(java, warmup, settled_bytes):
    # Until its 16th call, JDK 17's Method.invoke makes a box of 16 bytes for every result.
    if not find_jdk().version.startswith("17"):
        settled_bytes = 0
    budget = 200 * 70_000 * warmup
    [found] = indybench.run(
        java / "exact", pattern="longReflection", budget=budget, counts_only=True
    ).benchmarks
    assert found.plan.warmup_cut_short
    assert warmup <= found.plan.warmup < 2 * warmup
    assert found.totals.bytes == settled_bytes * found.plan.measured


def test_an_operation_of_a_hundred_million_bytecodes_runs_three_times(write_benchmark):
    source = write_benchmark("@Benchmark public void run() { for (int i = 0; i < 20_000_000; i++) {} }")
    with Measurement(prepare(Settings(targets=[source]), Progress()), Progress()) as measurement:
        measurement.count({})
        [found] = measurement.results.benchmarks
    assert found.plan == Plan(warmup=2, measured=1, warmup_cut_short=True)
    assert found.totals.bytecodes == 100_000_006


def test_a_baseline_decides_the_numbers_of_operations(java, exact, tmp_path):
    accept(exact, None).save(tmp_path / "baseline.json")
    again = indybench.run(
        java / "exact",
        counts_only=True,
        properties={"size": "100"},
        budget=200_000_000,
        baseline=tmp_path / "baseline.json",
    )
    assert again.benchmarks == exact.benchmarks


def test_timing_adds_samples_from_several_processes_and_changes_no_count(java, exact):
    results = indybench.run(java / "exact", pattern="fourOperations|WithFixtures", hotspot=False)
    for method, benchmark in by_method(results).items():
        assert [len(fork.samples_ns) for fork in benchmark.vm_timing.forks] == [3] * 5
        assert structs.replace(benchmark, vm_timing=None) == by_method(exact)[method]
    assert all(fork.operations % 4 == 0 for fork in by_method(results)["fourOperations"].vm_timing.forks)
    assert all(map(math.isfinite, indybench.to_dataframe(results)["vm_ns"]))


def log(text):
    found = re.search("IllegalStateException: <(.*)>", text)
    assert found, text
    return found[1].split("|")


def run_once_here_and_under_jmh(folder, jdk, tmp_path):
    """One invocation of warm-up and one of measurement. JMH's classes are left in `classes`."""
    suite = prepare(Settings(targets=[folder]), Progress())
    with Measurement(suite, Progress()) as measurement:
        measurement.count({case.id: Plan(warmup=1, measured=1) for case in suite.cases})
        ours = measurement.results

    classes = tmp_path / "classes"
    path = join_class_path([classes, *fetch_dependencies(["org.openjdk.jmh:jmh-generator-annprocess:1.37"])])
    options = ["-encoding", "UTF-8", "-processor", "org.openjdk.jmh.generators.BenchmarkProcessor"]
    subprocess.run(
        [jdk / "bin/javac", *options, "-cp", path, "-d", classes, "-s", tmp_path, *folder.glob("*.java")],
        check=True,
    )
    once = ["-bm", "ss", "-f", "0", "-wi", "1", "-i", "1"]
    command = [jdk / "bin/java", "-Djmh.ignoreLock=true", "-cp", path, "org.openjdk.jmh.Main", *once]
    return suite, ours, subprocess.run(command, capture_output=True, text=True, errors="replace")


def test_threads_get_the_states_and_positions_that_jmh_gives_them(java, jdk, tmp_path):
    _, ours, theirs = run_once_here_and_under_jmh(java / "teams", jdk, tmp_path)
    assert log(ours.benchmarks[0].error) == log(theirs.stdout)
    assert sum(line.startswith("thread") for line in log(theirs.stdout)) == 6


def test_states_parameters_and_fixtures_are_handled_as_jmh_handles_them(java, jdk, tmp_path):
    suite, ours, theirs = run_once_here_and_under_jmh(java / "semantics", jdk, tmp_path)

    assert log(ours.benchmarks[0].error) == log(theirs.stdout)
    assert log(theirs.stdout).count("Shared.before") == 2

    # The subclasses that JMH generated inherit @Benchmark methods, but are no benchmarks.
    assert prepare(Settings(targets=[tmp_path / "classes"]), Progress()).cases == suite.cases


@pytest.fixture(scope="module")
def trouble(java):
    return by_method(indybench.run(java / "trouble", budget=20_000_000, hotspot=False))


@pytest.mark.parametrize(
    ("method", "status", "words"),
    [
        (
            "throwing",
            "failed",
            ["IllegalStateException: boom", "Trouble.throwing(Trouble.java:", "last words"],
        ),
        ("setUp", "failed", ["in set-up"]),
        ("tearDown", "failed", ["in tear-down"]),
        ("badValue", "failed", ["@Param size is of type int, and cannot be 'ten'"]),
        ("exits", "failed", ["System.exit(0)"]),
        ("endless", "failed", ["--budget"]),
        ("deadlocks", "failed", ["wait"]),
        ("overflows", "failed", ["StackOverflowError"]),
        ("callsNative", "unsupported", ["UnsatisfiedLinkError", "absent"]),
        ("startsProcess", "unsupported", ["does not support other processes"]),
        ("throwsOnAnotherThread", "failed", ["elsewhere", "Trouble.second(Trouble.java:"]),
        ("unbalanced", "unsupported", ["deadlock", "@Group"]),
        ("awaitsStop", "unsupported", ["stopMeasurement"]),
        ("hugeHeap", "unsupported", ["-Xmx99g", "at most"]),
    ],
)
def test_a_benchmark_in_trouble_says_why_and_spares_the_others(trouble, method, status, words):
    assert trouble[method].status == status
    assert [word for word in words if word not in trouble[method].error] == []
    assert len(trouble[method].error.splitlines()) < 50
    assert trouble["fine"].status == "ok"
