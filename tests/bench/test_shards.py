"""Shards, their merging, and results that remember what they left out."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import structs

from indybench import Results
from indybench.bench.commands import command_line
from indybench.reports.record import Fork, Timing
from indybench.reports.selection import Shard

SIZED = '@Param({"1", "2", "3", "4"}) int n; @Benchmark public int[] make() { return new int[n]; }'
GONE = "@Benchmark public void gone() {}"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Like `cli` but in this process, since these tests take many short commands. Gives status and output."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        with pytest.raises(SystemExit) as ending:
            command_line.main([*map(str, arguments)])
        return ending.value.code, "".join(capsys.readouterr())

    return invoke


def run_shards(run, count, *arguments):
    for index in range(1, count + 1):
        status, output = run("run", *arguments, "--counts-only", "--shard", f"{index}/{count}", "-o", index)
        assert status == 0, output
    return [f"{index}/results.json" for index in range(1, count + 1)]


def test_shards_are_even_and_never_change():
    names = [f"p.C.m[size={size}]" for size in range(4000)]
    holders = [[index for index in range(1, 5) if Shard(index, 4).holds(name)] for name in names]
    assert all(900 < number < 1100 for number in Counter(index for [index] in holders).values())
    assert holders[:6] == [[2], [2], [4], [1], [3], [2]]


@pytest.mark.parametrize(
    "arguments",
    [("closures", "-k", r"\.(Kinds|Creating)\."), pytest.param((), marks=pytest.mark.slow)],
    ids=["two lessons", "the built-in suite"],
)
def test_merged_shards_are_the_whole_run(run, tmp_path, arguments):
    files = run_shards(run, 3, *arguments)
    assert run("merge", *files[::-1], "-o", "merged.json")[0] == 0
    run("run", *arguments, "--counts-only", "-o", "whole")
    merged, whole = (
        json.loads((tmp_path / name).read_bytes()) for name in ("merged.json", "whole/results.json")
    )
    assert json.dumps(merged | {"created": ""}) == json.dumps(whole | {"created": ""})
    in_shards = {each.claim for file in files for each in Results.load(tmp_path / file).claims}
    assert {each["claim"] for each in whole["claims"]} > in_shards


def test_a_benchmark_that_is_gone_is_missing_in_exactly_one_shard(run, write_benchmark):
    source = write_benchmark(SIZED + GONE)
    for shard in ("1/2", "2/2"):
        assert run("accept", source, "--shard", shard, "--prune")[0] == 0
    assert "8 same" in run("gate", source)[1]
    files = run_shards(run, 2, write_benchmark(SIZED))
    for outputs in (
        [run("gate", source, "--shard", shard)[1] for shard in ("1/2", "2/2")],
        [run("gate", file)[1] for file in files],
    ):
        assert ["".join(outputs).count(f"Demo.gone[n={n}]") for n in range(1, 5)] == [1] * 4
        assert "Demo.make" not in "".join(outputs)
    status, output = run("gate", files[0], "--shard", "2/2")
    assert (status, "holds shard 1/2" in output) == (2, True)


def test_shards_that_accept_at_once_lose_nothing(run, cli, write_benchmark):
    source = write_benchmark(SIZED + GONE)
    with ThreadPoolExecutor() as threads:
        done = threads.map(lambda shard: cli("accept", source, "--prune", "--shard", shard), ("1/2", "2/2"))
    assert [each.returncode for each in done] == [0, 0]
    assert "Gate passed: 8 same." in run("gate", source)[1]


def test_an_empty_shard_is_no_error(run, write_benchmark, tmp_path):
    source = write_benchmark(GONE)
    empty, full = sorted((Shard(1, 2), Shard(2, 2)), key=lambda shard: shard.holds("Demo.gone"))
    assert "Demo.gone" in run("list", source, "--shard", full)[1]
    assert run("list", source, "--shard", empty) == (0, "")
    assert run("accept", source)[0] == 0
    accepted = (tmp_path / "indybench-baseline.json").read_bytes()
    for command in (("accept", "--prune"), ("gate",), ("run",), ("run",)):
        assert run(*command, source, "--shard", empty)[0] == 0
    assert run("gate", "indybench-out/results.json")[0] == 0
    assert (tmp_path / "indybench-baseline.json").read_bytes() == accepted
    assert run("merge", *run_shards(run, 2, source), "-o", "all.json")[0] == 0
    assert run("gate", source, "--shard", empty, "-k", "mistyped")[0] == 2


def test_results_remember_k_and_p(run, write_benchmark, tmp_path):
    def passes(*arguments):
        status, output = run(*arguments)
        assert status == 0, output
        return output

    passes("accept", write_benchmark(SIZED + GONE))
    accepted = (tmp_path / "indybench-baseline.json").read_bytes()
    passes("run", "Demo.java", "--counts-only", "-k", "make", "-p", "n=1,2")
    assert "2 same" in passes("gate", "indybench-out/results.json")
    passes("accept", "indybench-out/results.json", "--prune")
    assert (tmp_path / "indybench-baseline.json").read_bytes() == accepted


def test_merge_takes_only_the_shards_of_one_run(run, write_benchmark, tmp_path):
    def refusal(*files):
        status, output = run("merge", *files, "-o", "all.json")
        assert (status, (tmp_path / "all.json").exists()) == (2, False)
        return output

    def edited(**changes):
        structs.replace(saved, **changes).save(tmp_path / "edited.json")
        return "edited.json"

    def rerun(*arguments):
        run("run", "Demo.java", "--counts-only", "--shard", "2/2", "-o", "again", *arguments)
        return "again/results.json"

    one, two = run_shards(run, 2, write_benchmark(SIZED + GONE))
    saved = Results.load(tmp_path / two)
    assert "missing: no file holds 2/2" in refusal(one)
    assert "shard 1/2 is repeated" in refusal(one, two, one)
    assert "the JDK" in refusal(one, edited(jdk=structs.replace(saved.jdk, version="17.0.1")))
    assert "counting rules" in refusal(one, edited(counting_rules=999))
    assert "edited.json is not a shard" in refusal(one, edited(whole=None))
    assert "edited.json is damaged" in refusal(one, edited(benchmarks=saved.benchmarks[1:]))
    assert "number of shards: 2 against 3" in refusal(one, rerun("--shard", "2/3"))
    assert "JVM arguments: none against -Xss2m" in refusal(one, rerun("-Xss2m"))
    assert "-k: none against gone" in refusal(one, rerun("-k", "gone"))
    write_benchmark(SIZED.replace("int[n]", "int[n + 1]") + GONE)
    assert "class files" in refusal(one, rerun())
    assert run("merge", one, two, "-o", two)[0] == 2
    assert Results.load(tmp_path / two) == saved

    machine = structs.replace(saved.machine, processor="Another")
    times = Timing(forks=(Fork(operations=1, samples_ns=(1.0,)),))
    timed = tuple(structs.replace(each, vm_timing=times) for each in saved.benchmarks)
    assert (
        "different machines"
        in run("merge", one, edited(machine=machine, benchmarks=timed), "-o", "all.json")[1]
    )
    assert {each.machine for each in Results.load(tmp_path / "all.json").benchmarks} == {None, machine}


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "a/b", "1/0", "1/99999999999"])
def test_a_bad_shard_is_refused(run, shard):
    status, output = run("list", "--shard", shard)
    assert (status, "I/N" in output) == (2, True)
