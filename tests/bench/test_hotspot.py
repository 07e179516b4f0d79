"""Benchmarks under real JMH. Nothing here depends on how long anything took."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import indybench
from indybench.reports.metrics import figures
from indybench.reports.record import Results

BRIEF = "-wi 0 -i 1 -r 1ms"
# With -Xbatch a method waits for its compiler, so warming up takes a number of calls, and not a time.
COMPILED = "-wi 3 -w 200ms -i 3 -jvmArgsAppend -Xbatch"
AWKWARD = 'a, "b"=c 크기+%'


def test_the_jit_removes_the_lambda_that_is_dropped_and_not_the_one_returned(cli, java):
    done = cli("explain", java / "causes", "-k", "dropped|returned", "--jmh", COMPILED)
    assert done.returncode == 0, done.stderr
    dropped, returned = done.stdout.split("causes.Causes.returned\n")
    assert "16 B, 0 escaping, HotSpot 0\n" in dropped
    assert "Causes.java:59  capturing lambda" in dropped
    assert "16 B, 16 escaping, HotSpot 16\n" in returned
    assert "Causes.java:65  capturing lambda" in returned


def test_compiler_control_in_another_class_is_obeyed(java):
    [benchmark] = indybench.run(java / "jmh", pattern="notInlined", jmh=COMPILED).benchmarks
    assert (benchmark.profile.escaping_bytes, round(benchmark.hotspot.bytes)) == (0, 16)


def test_kotlin_and_clojure_run_too():
    languages = Path(__file__).parent / "languages"
    results = indybench.run(languages, pattern="capturedVar|walk", jmh="-wi 1 -i 3 -jvmArgsAppend -Xint")
    assert len(results.benchmarks) == 2
    for benchmark in results.benchmarks:
        found = figures(benchmark)
        assert 0 <= found["hotspot_bytes"] - found["bytes"] <= found["hotspot_bytes_overhead"]
        assert [len(fork) for fork in benchmark.hotspot.forks_ns] == [3]
        assert benchmark.hotspot.ns_error > 0


@pytest.fixture(scope="module")
def settings(java):
    options = [BRIEF, "-jvmArgsAppend -Dgiven.to.hotspot"]
    results = indybench.run(
        java / "jmh", pattern="arrives|ownHeap|OnHotSpot", properties={"echo": AWKWARD}, jmh=options
    )
    return {benchmark.method: benchmark for benchmark in results.benchmarks}


def test_parameters_and_properties_arrive_whole_in_a_fixed_and_touched_heap(settings):
    benchmark = settings["arrivesWhole"]
    assert (benchmark.error, benchmark.hotspot_error) == (None, None)
    assert benchmark.hotspot.jvm_arguments[:3] == ("-XX:+AlwaysPreTouch", "-Xms256m", "-Xmx256m")
    assert benchmark.hotspot.ns_error is None


def test_a_benchmarks_own_jvm_arguments_are_kept(settings):
    arguments = [each for each in settings["ownHeap"].hotspot.jvm_arguments if each.startswith("-X")]
    assert arguments == ["-XX:+AlwaysPreTouch", "-Xbatch", "-Xmx64m"]


def test_a_failure_on_hotspot_has_its_trace_and_keeps_the_counts(settings):
    benchmark = settings["failsOnHotSpot"]
    assert benchmark.status == "ok"
    assert benchmark.hotspot_error.startswith("java.lang.IllegalStateException: only here\n\tat jmh.Settings")
    assert benchmark.totals.bytecodes > 0


def test_a_fork_that_dies_is_reported_with_its_exit_code(settings):
    assert settings["diesOnHotSpot"].hotspot_error == "<forked VM failed with exit code 3>"


@pytest.mark.slow
def test_a_benchmark_that_needs_a_larger_heap_gets_one(java):
    [benchmark] = indybench.run(java / "jmh", pattern="largerHeap", jmh=BRIEF).benchmarks
    assert "-Xmx2g" in benchmark.hotspot.jvm_arguments


def test_the_default_package_goes_untimed_with_a_notice(cli, write_benchmark, java, tmp_path):
    source = write_benchmark("@Benchmark public void dropped() {}")
    done = cli("run", source, java / "causes", "-k", "dropped", "--jmh", BRIEF)
    assert done.returncode == 0, done.stderr
    assert "Demo.dropped could not be timed on HotSpot" in done.stdout
    saved = Results.load(tmp_path / "indybench-out/results.json").benchmarks
    assert {each.name: bool(each.hotspot) for each in saved} == {
        "Demo.dropped": False,
        "causes.Causes.dropped": True,
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-nonsense 1", "not a recognized option"),
        ("-bm thrpt", "avgt"),
        ("-f 0", "fork"),
        ("Some.*", "-k"),
        ("'", "quotation"),
    ],
)
def test_bad_options_are_refused_before_counting(cli, java, options, message):
    done = cli("run", java / "causes", "--jmh", options)
    assert done.returncode == 2
    assert message in done.stderr
    assert "Counting" not in done.stderr


def test_ctrl_c_keeps_the_counts_and_leaves_no_fork(java, tmp_path):
    mark = f"-Dmark={tmp_path}"

    def forks():
        listing = subprocess.run(["ps", "-e", "-ww", "-o", "args"], capture_output=True, text=True).stdout
        return [line for line in listing.splitlines() if mark in line and "ForkedMain" in line]

    command = [
        sys.executable,
        "-m",
        "indybench",
        "run",
        java / "causes",
        "-k",
        "dropped",
        mark,
        "--jmh",
        "-w 1min",
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while not forks():
            assert process.poll() is None
            time.sleep(0.1)
        os.kill(process.pid, signal.SIGINT)
        assert process.wait() == 2
    [benchmark] = Results.load(tmp_path / "indybench-out/results.json").benchmarks
    assert benchmark.profile
    assert benchmark.vm_timing
    assert not forks()


@pytest.mark.slow
def test_hotspots_bytes_lie_between_the_escaping_ones_and_all_and_every_claim_is_decided():
    results = indybench.run(jmh="-jvmArgsAppend -XX:-OmitStackTraceInFastThrow")
    for benchmark in results.benchmarks:
        found = figures(benchmark)
        most = found["bytes"] + found["hotspot_bytes_overhead"] + 0.5
        assert found["escaping_bytes"] - 0.5 <= found["hotspot_bytes"] <= most, benchmark.id
    assert "not measured" not in {finding.verdict for finding in results.claims}
