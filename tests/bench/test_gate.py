"""`accept` and `gate` as a CI job calls them."""

import json
import os
import re
import subprocess
import sys

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from indybench.bench.jdk import find_jdk

BASELINE = "indybench-baseline.json"
LIST = "@Benchmark public Object list() { return new java.util.ArrayList<>(%d); }"
EMPTY = "@Benchmark public void empty() {}"


def edit_baseline(folder, change):
    document = json.loads((folder / BASELINE).read_text())
    change(document)
    (folder / BASELINE).write_text(json.dumps(document))


def test_moving_code_or_changing_the_locale_changes_no_byte_of_the_baseline(cli, write_benchmark, tmp_path):
    members = "int n; @Benchmark public Runnable TITLE() { int k = n; return () -> n = k; }"
    cli("accept", write_benchmark(members))
    first = (tmp_path / BASELINE).read_bytes()
    (tmp_path / BASELINE).unlink()
    moved = write_benchmark(f"void unused() {{}}\n\n\n{members}")
    cli("accept", moved, LC_ALL="tr_TR.UTF-8", LANG="de_DE.UTF-8", TZ="Asia/Seoul")
    assert (tmp_path / BASELINE).read_bytes() == first
    assert b'{"method": "Demo.TITLE", "cause": "capturing lambda", "captures": ["this", "k"], ' in first
    assert str(tmp_path).encode() not in first


def test_accepting_with_a_filter_updates_only_what_matched(cli, write_benchmark):
    both = LIST + LIST.replace("list", "other")
    cli("accept", write_benchmark(both % (2, 2)))
    cli("accept", source := write_benchmark(both % (20, 20)), "-k", "list")
    done = cli("gate", source)
    assert done.stdout.startswith("regressed  Demo.other\n")
    assert done.stdout.endswith("Gate failed: 1 regressed, 1 same.\n")


def test_another_release_of_the_jdk_is_not_comparable(cli, write_benchmark, each_jdk):
    if each_jdk.version[:2] == find_jdk().version[:2]:
        pytest.skip("this is the default JDK's release")
    cli("accept", write_benchmark(LIST % 2))
    done = cli("gate", write_benchmark(LIST % 20), "--jdk", each_jdk.home)
    assert (done.returncode, "regressed" in done.stdout) == (2, False)
    assert done.stdout.startswith("Not comparable: the JDK changed")


def test_after_an_update_of_the_jdk_only_a_rise_in_the_users_own_counts_is_a_regression(
    cli, write_benchmark, tmp_path
):
    def as_if_on_a_leaner_update(document):
        document["jdk"]["version"] += "-earlier"
        document["benchmarks"][1]["bytes"] -= 8

    cli("accept", source := write_benchmark(EMPTY + LIST % 2))
    edit_baseline(tmp_path, as_if_on_a_leaner_update)
    done = cli("gate", source)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "Gate failed: 1 not comparable, 1 same.")
    assert "the JDK changed, and the whole rise is inside its code" in done.stdout
    assert cli("gate", source, "--allow-jdk-update").returncode == 0
    write_benchmark(EMPTY.replace("{}", "{ new Object(); }") + LIST % 2)
    assert cli("gate", source, "--allow-jdk-update").returncode == 1


def test_a_lambda_added_to_start_up_code_fails_a_limit_on_the_cold_counts(cli, write_benchmark, tmp_path):
    lazy = (
        "static class Once { static Object made = %s; } @Benchmark public Object get() { return Once.made; }"
    )
    cli("accept", write_benchmark(lazy % "new Object()"))
    source = write_benchmark(lazy % "(Runnable) () -> {}")
    assert cli("gate", source).returncode == 0
    (tmp_path / "indybench.toml").write_text("[[limits]]\ncold_bootstrap_calls = { absolute = 0 }")
    done = cli("gate", source)
    assert (done.returncode, done.stdout.splitlines()[1]) == (1, "    cold_bootstrap_calls: 0 -> 1 (+1)")


def test_limits_on_traced_metrics_catch_what_changes_no_plain_count(cli, write_benchmark, tmp_path):
    members = "Object kept; @Benchmark public void make() { Object made = new long[2]; kept = %s; }"
    cli("accept", write_benchmark(members % "null"))
    source = write_benchmark(members % "made")
    assert cli("gate", source).returncode == 0
    (tmp_path / "indybench.toml").write_bytes(
        b"\xef\xbb\xbf[[limits]]\r\nbenchmarks = 'make$'\r\nescaping_bytes = { ceiling = 0 }\r\n"
    )
    cli("accept", source, "--baseline", "accepted.json")
    for baseline, cause in ((BASELINE, "+32 escaping B/op"), ("accepted.json", "+32 B/op")):
        done = cli("gate", source, "--baseline", baseline)
        assert done.returncode == 1
        assert "escaping_bytes: 32 per operation, over its ceiling of 0" in done.stdout
        assert f"{cause}: new long[], Demo.java:3" in done.stdout


def test_a_limit_that_guards_nothing_fails_the_gate(cli, write_benchmark, tmp_path):
    cli("accept", source := write_benchmark(EMPTY))
    (tmp_path / "indybench.toml").write_text("[[limits]]\nbenchmarks = 'emtpy'\nbytes = { ceiling = 0 }")
    done = cli("gate", source)
    assert (done.returncode, "limits for 'emtpy', which matches no benchmark" in done.stdout) == (2, True)


def test_kotlins_box_ref_and_closure_are_blamed_apart(cli, tmp_path):
    template = """import org.openjdk.jmh.annotations.*
        @State(Scope.Thread) open class Sums { var start = 1.5
            fun twice(f: (Double) -> Double) = f(f(start))
            @Benchmark fun sum(): Double { %s } }"""
    (source := tmp_path / "Sums.kt").write_text(template % "return start + start")
    cli("accept", source)
    source.write_text(template % "var total = 0.0; twice { total += it; it }; return total")
    causes = re.findall(r"B/op: (.*?), Sums.kt", cli("gate", source).stdout)
    assert {*causes} == {
        "boxing in Double.valueOf",
        "Kotlin Ref holding `total`",
        "lambda now captures `total`",
    }


def test_a_held_head_regresses_and_stacked_concats_overflow_the_stack(cli, tmp_path):
    template = """(ns seqs)
        (defn ^:benchmark walk [] (let [all (take 500 (iterate identity :x))] %s))
        (defn ^:benchmark stacked [] (first (reduce concat (repeat %d [1]))))"""
    (source := tmp_path / "seqs.clj").write_text(template % ("(last all)", 10))
    (tmp_path / "indybench.toml").write_text("[[limits]]\npeak_live_bytes = { percent = 100 }")
    cli("accept", source, "--budget", 100_000_000)
    source.write_text(template % ("(and (last all) (first all))", 10_000))
    regressed, _, failed = cli("gate", source).stdout.partition("failed     seqs.stacked\n")
    before, after = re.search(r"peak_live_bytes: (\d+) -> ([\d,]+) \(", regressed).groups()
    assert int(before) < 500 < int(after.replace(",", "")) / 16
    assert "java.lang.StackOverflowError" in failed


def test_outputs_for_ci_name_the_file_and_keep_users_text_as_text(cli, write_benchmark, javac, tmp_path):
    awkward = r'@Param("a,b=\"<b>`x`*%0A") String text;'
    throwing = r'@Benchmark public void boom() { throw new Error("\n::error::]]>\u0001\n```\n<i>"); }'
    (folder := tmp_path / "src, main").mkdir()
    (tmp_path / ".git").mkdir()
    cli("accept", write_benchmark(awkward + LIST % 2))
    write_benchmark(awkward + LIST % 20 + throwing).rename(folder / "Demo.java")
    cli("run", folder, "--counts-only", "--baseline", BASELINE)

    done = cli("gate", "indybench-out/results.json", "--github", "--markdown", "out.md", "--junit", "out.xml")
    name = r'Demo.list[text="a,b=\"<b>`x`*%0A"]'
    cause = "+72 B/op: new Object[] in ArrayList.<init> is larger, Demo.java:3; escapes"
    token = re.match(r"::stop-commands::(\w+)\n", done.stdout)[1]
    on_line, thrown = done.stdout.partition(f"::{token}::\n")[2].splitlines()
    assert on_line == (
        "::error file=src%2C main/Demo.java,line=3,title=indybench%3A regressed::"
        f"{name.replace('%', '%25')}: {cause}"
    )
    assert thrown.startswith("::error title=indybench%3A failed::Demo.boom")

    tokens = MarkdownIt().parse((tmp_path / "out.md").read_text())
    inline = [child for each in tokens for child in each.children or ()]
    assert not [each for each in tokens + inline if each.type.startswith(("html", "em_", "link"))]
    assert {name, cause} <= {each.content for each in inline}
    assert "\n```\n<i>" in next(each.content for each in tokens if each.type == "fence")

    [suite] = JUnitXml.fromfile(str(tmp_path / "out.xml"))
    assert (suite.tests, suite.failures, suite.errors) == (2, 1, 1)
    regressed, failed = suite
    assert (f"{regressed.classname}.{regressed.name}", regressed.result[0].message) == (
        name,
        f"regressed: {cause}",
    )
    assert "::error::]]>\\u0001" in failed.result[0].text


def test_an_output_never_replaces_the_baseline(cli, write_benchmark, tmp_path):
    cli("accept", source := write_benchmark(EMPTY))
    assert cli("gate", source, "--junit", BASELINE).returncode == 2
    assert cli("gate", source).returncode == 0


def test_an_error_leaves_no_earlier_verdict_in_place(cli, write_benchmark, tmp_path):
    (summary := tmp_path / "out.md").write_text("### indybench: Gate passed: 1 same.")
    done = cli("gate", write_benchmark(EMPTY), "--markdown", summary)
    assert (done.returncode, "there is no baseline" in done.stderr) == (2, True)
    assert summary.read_text().startswith("### indybench: Gate failed.\n\nThe gate did not finish.")


@pytest.mark.slow
def test_a_hundred_runs_on_a_busy_machine_raise_no_alarm(cli, java, tmp_path):
    diff = (java / "pairs.diff").read_text().splitlines()
    (tmp_path / "Pairs.java").write_text("\n".join(line[1:] for line in diff if not line.startswith("-")))
    arguments = ["Pairs.java", java / "threads"]
    (tmp_path / "indybench.toml").write_text(
        "[[limits]]\nwork = { absolute = 0 }\ncold_bytes = { absolute = 0 }"
    )
    assert cli("accept", *arguments).returncode == 0
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in os.sched_getaffinity(0)]
    try:
        verdicts = {cli("gate", *arguments, "-j", 1 + run % 4).stdout for run in range(100)}
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    [verdict] = verdicts
    assert re.fullmatch(r"Gate passed: \d\d same.\n", verdict)
