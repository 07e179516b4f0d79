"""Whatever a benchmark does, and whenever, the cause is named and the others are measured."""

import os

import pytest

from indybench import Results
from indybench.bench.measurement import Measurement
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare

CAUSES = {
    "loops": "raise --budget",
    "sleepsOnce": "endless sleep",
    "sleepsAgainAndAgain": "raise --budget",
    "parks": "raise --budget",
    "recurses": "StackOverflowError",
    "exits": "System.exit(0)",
    "exitsElsewhere": "System.exit(3)",
    "floods": "raise --budget",
    "collects": "raise --budget",
    "churns": "raise --budget",
    "copies": "raise --budget",
    "hoards": "OutOfMemoryError",
    "deadlocks": "deadlock: nothing can wake the waiting threads (main, helper)",
}
HARMLESS = {"losesThread", "leavesThread", "closesOutput", "behaves"}
BUDGET, HEAP, NOT_READING = 20_000_000, "-Xmx32m", "(?<!reads)$"
OPTIONS = ("--budget", BUDGET, HEAP, "-k", NOT_READING)
PROVOKE_HOTSPOT = "-wi 0 -i 1 -r 1ms -jvmArgsAppend -Dprovoke"


def saved(folder):
    return {each.method: each for each in Results.load(folder / "indybench-out/results.json").benchmarks}


def unexplained(errors):
    assert errors.keys() == CAUSES.keys()
    return {name: error for name, error in errors.items() if CAUSES[name] not in error or len(error) > 5000}


def test_while_being_counted(cli, java, tmp_path):
    (tmp_path / "provoke").touch()
    done = cli("run", java / "unruly", *OPTIONS, "--counts-only")
    found = saved(tmp_path)
    assert done.returncode == 2
    assert {name for name, each in found.items() if each.status == "ok"} == HARMLESS
    assert unexplained({name: each.error for name, each in found.items() if each.status == "failed"}) == {}
    assert "losesThread lost a thread" in done.stdout
    assert 'Exception in thread "helper" java.lang.IllegalStateException: lost' in done.stdout
    assert "\033" not in done.stdout + done.stderr


def test_at_the_gate(cli, java, tmp_path):
    assert cli("accept", java / "unruly", *OPTIONS).returncode == 0
    accepted = (tmp_path / "indybench-baseline.json").read_bytes()
    (tmp_path / "provoke").touch()
    done = cli("gate", java / "unruly", *OPTIONS)
    assert done.returncode == 1  # what outgrows the budget has regressed
    assert [name for name in CAUSES if f"Unruly.{name}\n" not in done.stdout] == []
    assert [cause for cause in CAUSES.values() if cause not in done.stdout] == []
    assert "IllegalStateException: lost" in done.stdout + done.stderr
    assert "behaves" not in done.stdout
    assert "\033" not in done.stdout + done.stderr

    done = cli("accept", java / "unruly", *OPTIONS)
    assert (done.returncode, "\033" in done.stderr) == (2, False)
    assert (tmp_path / "indybench-baseline.json").read_bytes() == accepted


def test_while_being_timed(java, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = Settings(targets=[java / "unruly"], pattern=NOT_READING, budget=BUDGET, jvm_arguments=[HEAP])
    with Measurement(prepare(settings, Progress()), Progress()) as measurement:
        measurement.count({})
        (tmp_path / "provoke").touch()
        assert not measurement.time()
        found = {each.method: each for each in measurement.results.benchmarks}
    assert {each.status for each in found.values()} == {"ok"}
    assert {name for name, each in found.items() if each.vm_timing} == HARMLESS
    assert unexplained({name: found[name].vm_timing_error for name in found.keys() - HARMLESS}) == {}


def test_a_hang_that_runs_no_bytecodes_ends_by_the_clock(cli, java, tmp_path):
    (tmp_path / "provoke").touch()
    os.mkfifo(tmp_path / "fifo")
    assert cli("run", java / "unruly", "-k", "reads|behaves", "--timeout", 5, "--counts-only").returncode == 2
    assert "stopped after 5 s: if it does not hang, raise --timeout" in saved(tmp_path)["reads"].error
    assert saved(tmp_path)["behaves"].status == "ok"


@pytest.mark.parametrize(
    "causes",
    [
        {"sleepsOnce": "JMH's timeout", "exits": "System.exit"},
        pytest.param(
            dict.fromkeys(["loops", "parks", "floods", "deadlocks", "reads"], "JMH's timeout")
            | {
                "recurses": "StackOverflowError",
                "hoards": "OutOfMemoryError",
                "exitsElsewhere": "System.exit",
            },
            marks=pytest.mark.slow,
        ),
    ],
    ids=["some", "the rest"],
)
def test_on_hotspot(cli, java, tmp_path, causes):
    os.mkfifo(tmp_path / "fifo")
    pattern = rf"\.({'|'.join(causes)}|leavesThread|losesThread)$"
    done = cli("run", java / "unruly", "-k", pattern, HEAP, "--jmh", f"-to 2s {PROVOKE_HOTSPOT}")
    found = saved(tmp_path)
    assert done.returncode == 2
    assert {each.status for each in found.values()} == {"ok"}
    assert {name for name, each in found.items() if each.hotspot} == {"leavesThread", "losesThread"}
    assert {
        name: found[name].hotspot_error for name in causes if causes[name] not in found[name].hotspot_error
    } == {}
