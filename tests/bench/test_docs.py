"""The examples in the manual work."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import indybench
from indybench.bench.commands import command_line
from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.progress import Progress

DOCS = Path(__file__).parents[2] / "docs"


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", read(page), re.DOTALL)[1]


def test_the_example_benchmark_gives_the_figures_that_the_text_claims(tmp_path, monkeypatch):
    (tmp_path / "Lookup.java").write_text(example("benchmarks.md", "java"))
    monkeypatch.chdir(tmp_path)
    exec(example("python.md", "python"), names := {})
    assert list(names["frame"]["bytes"]) == [16, 16, 0, 0]


def test_the_kotlin_and_clojure_examples_run(tmp_path):
    (tmp_path / "Totals.kt").write_text(example("benchmarks.md", "kotlin"))
    (tmp_path / "totals.clj").write_text(example("benchmarks.md", "clojure"))
    found = {each.id: each.status for each in indybench.run(tmp_path, counts_only=True).benchmarks}
    assert found == dict.fromkeys(["Totals.viaSequence", "totals.lazy", "totals.eager"], "ok")


def test_every_option_is_described():
    options = {
        option
        for command in command_line.commands.values()
        for each in command.params
        for option in each.opts
    }
    assert [
        option
        for option in options
        if option[0] == "-" and not re.search(f"[` ]{option}", read("commands.md"))
    ] == []


def test_the_example_of_explain_is_what_it_prints(cli, tmp_path):
    (tmp_path / "Lookup.java").write_text(example("benchmarks.md", "java"))
    command, _, shown = example("explain.md", "console").partition("\n")
    assert cli(*shlex.split(command)[2:]).stdout.startswith(shown.removesuffix("...\n"))


def test_the_examples_of_the_gate_are_what_it_reads_and_prints(cli, tmp_path):
    (source := tmp_path / "Lookup.java").write_text(example("benchmarks.md", "java"))
    command, _, shown = example("gate.md", "console").partition("\n")
    cli("accept", *shlex.split(command)[3:])
    written = json.loads((tmp_path / "indybench-baseline.json").read_text())["benchmarks"][0]
    [quoted] = json.loads(example("gate.md", "json"))["benchmarks"]
    assert (quoted.keys(), quoted["allocations"]) == (written.keys(), written["allocations"])

    source.write_text(source.read_text().replace("k.length", "key.length"))
    printed = cli(*shlex.split(command)[2:]).stdout
    assert printed.startswith(shown.partition("also:")[0])
    (tmp_path / "indybench.toml").write_text(example("gate.md", "toml"))
    assert "over its ceiling of 0" in cli(*shlex.split(command)[2:]).stdout


@pytest.fixture
def follow(tmp_path, jdk):
    """Runs the shell example that holds some words, in a project of one benchmark, and returns its output."""
    source = tmp_path / "src/jmh/java/Lookup.java"
    source.parent.mkdir(parents=True)
    source.write_text(example("benchmarks.md", "java"))
    (tmp_path / "indybench.toml").write_text('targets = ["src/jmh/java"]')
    command = f'indybench() {{ {shlex.quote(sys.executable)} -m indybench "$@"; }}'

    def run(page, words):
        [script] = [each for each in re.findall("```sh\n(.*?)```", read(page), re.DOTALL) if words in each]
        done = subprocess.run(
            ["sh", "-ec", f"{command}\n{script}"],
            cwd=tmp_path,
            env=os.environ | {"JDK17": str(jdk), "JDK25": str(jdk)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_commands_of_the_readme_and_of_exporting(follow, javac, jdk, tmp_path):
    classes = javac(tmp_path / "src", class_path=[pinned_jar(JMH_CORE, Progress())])
    (tmp_path / "target").mkdir()
    subprocess.run([jdk / "bin/jar", "cf", tmp_path / "target/benchmarks.jar", "."], cwd=classes, check=True)
    assert "capturing lambda, holds `key`" in follow("../README.md", "benchmarks.jar")

    follow("exports.md", "series.json")
    series = {each["name"]: each["value"] for each in json.loads((tmp_path / "series.json").read_text())}
    assert series["Lookup.capturing[size=10]: bytes"] == 16
    follow("explain.md", "folded")
    assert [line.split()[-1] for line in (tmp_path / "bytes.folded").read_text().splitlines()] == ["16", "16"]
    assert "computeIfAbsent" in (tmp_path / "bytecodes.folded").read_text()


def test_the_commands_for_shards(follow, cli, tmp_path):
    cli("accept")
    follow("commands.md", "--shard")
    assert len(indybench.Results.load(tmp_path / "results.json").benchmarks) == 4


@pytest.mark.slow
def test_the_commands_for_comparing_two_jdks(follow, tmp_path):
    follow("reports.md", "JDK17")
    assert "notCapturing" in (tmp_path / "25/comparison.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                target
            )
