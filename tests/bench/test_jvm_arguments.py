"""Arguments for the JVM, in @Fork and on the command line."""

import pytest

import indybench
from indybench import Results
from indybench.bench import pool

HONOURED = {"property": 16 + 80, "asserts": "failed", "heap": 16 + 64, "stack": 0, "opens": "ok"}


def outcomes(results, class_name):
    return {
        each.method: each.status
        if each.method == "opens" or not each.totals
        else each.totals.bytes / each.plan.operations
        for each in results.benchmarks
        if each.class_name.endswith(class_name)
    }


def test_those_of_fork_reach_its_benchmarks_and_no_others(java):
    results = indybench.run(java / "arguments", counts_only=True, budget=200_000_000)
    assert outcomes(results, "Forked") == HONOURED
    plain = {"property": 16, "asserts": 0, "heap": 16 + 2048, "stack": "failed", "opens": "failed"}
    assert outcomes(results, "Arguments") == plain


def test_those_of_the_command_line_reach_all_and_come_last(java, cli, tmp_path):
    given = ["-Dsize=120", "-ea", "-Xmx128m", "-Xss2m", "--add-opens", "java.base/java.lang=ALL-UNNAMED"]
    cli("run", java / "arguments", "--counts-only", "--budget", 200_000_000, *given)
    results = Results.load(tmp_path / "indybench-out/results.json")
    expected = HONOURED | {"property": 16 + 120, "heap": 16 + 128}
    assert outcomes(results, "Forked") == outcomes(results, "Arguments") == expected


def test_assertions_can_be_enabled_for_one_class(write_benchmark, cli, tmp_path):
    sources = [write_benchmark("@Benchmark public void m() { assert false; }", name) for name in "AB"]
    cli("run", *sources, "--counts-only", "-ea:B")
    results = Results.load(tmp_path / "indybench-out/results.json")
    assert [each.status for each in results.benchmarks] == ["ok", "failed"]
    assert results.jvm_arguments == ("-ea:B",)


def test_many_sets_of_them_take_turns_in_few_vms(write_benchmark, monkeypatch):
    up, crowds = set(), []

    class Watched(pool._Host):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            up.add(self)
            crowds.append(len(up))

        def close(self):
            super().close()
            up.remove(self)

    monkeypatch.setattr(pool, "_Host", Watched)
    monkeypatch.setattr(pool, "_ROOM", 2)
    member = """@Benchmark @Fork(jvmArgs = "-Dsize=%d")
        public Object m%d() { return new long[Integer.getInteger("size")]; }"""
    source = write_benchmark("".join(member % (index % 3, index) for index in range(6)))
    results = indybench.run(source, counts_only=True, jobs=2, budget=100_000_000)
    assert [each.peak_live_bytes for each in results.benchmarks] == [16, 24, 32] * 2
    assert (crowds, up) == ([1, 2, 2, 2], set())


def test_they_reach_hotspot_too(java):
    given = ["-Xmx128m", "--add-opens", "java.base/java.lang=ALL-UNNAMED"]
    [found] = indybench.run(
        java / "arguments", pattern="Arguments.opens", jvm_arguments=given, jmh="-wi 0 -i 1"
    ).benchmarks
    assert [each for each in found.hotspot.jvm_arguments if each.startswith("-Xm")] == ["-Xmx128m"]


@pytest.mark.parametrize("argument", ["-Xmxlots", "-Xss0", "-Xcomp"])
def test_one_that_is_not_supported_is_named(cli, argument):
    done = cli("list", argument)
    assert done.returncode == 2
    assert f"{argument} is not supported" in done.stderr


def test_those_that_would_make_a_figure_mislead_give_none(tmp_path):
    (tmp_path / "A.java").write_text(
        """package p; import org.openjdk.jmh.annotations.*;
        public class A {
            @Benchmark @Fork(jvmArgs = "-XX:+UseZGC") public void wide() {}
            @Benchmark @Fork(jvmArgs = "-Xint") public void interpreted() {}
        }"""
    )
    wide, interpreted = indybench.run(tmp_path, jmh="-wi 0 -i 1 -r 1ms").benchmarks
    assert (wide.status, "-XX:+UseZGC" in wide.error) == ("unsupported", True)
    assert (interpreted.status, interpreted.hotspot) == ("ok", None)
    assert "-Xint" in interpreted.hotspot_error
