"""`indybench explain`, and stacks for flame graphs."""

import subprocess

import pytest

from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.progress import Progress


def lines(done):
    assert done.returncode == 0, done.stderr
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_it_shows_the_source_the_layout_the_calls_and_the_bytecode(cli, java):
    shown = lines(cli("explain", java / "causes", "-k", "boundInLoop", "--bytecode", "--no-hotspot"))
    assert shown[:2] == ["causes.Causes.boundInLoop", "48 B, 0 escaping"]
    assert {
        "48 0 3 Causes.java:85 bound method reference, holds `this`",
        "48 0 21 114 85 sum += apply(this::handle); // boundInLoop",
        "12 4 Causes this",
        "3 Causes.java:49 IntUnaryOperator.applyAsInt: one type",
        "bootstrap java.lang.invoke.LambdaMetafactory.metafactory",
        "3 85 11 invokedynamic applyAsInt(Causes): IntUnaryOperator",
    } <= set(shown)
    assert not any(line.startswith("java.lang.invoke.DirectMethodHandle") for line in shown)


def test_dumped_classes_are_what_javap_reads(cli, java, jdk, tmp_path):
    lines(cli("explain", java / "causes", "-k", "returned", "--dump-classes", "spun", "--no-hotspot"))
    last = max(tmp_path.glob("spun/causes.Causes.returned/*$$Lambda*.class"))
    listing = subprocess.run([jdk / "bin/javap", "-c", "-p", last], capture_output=True, text=True).stdout
    assert "Causes.lambda$returned$" in listing


def test_a_results_file_explains_itself_and_folds(cli, java):
    lines(cli("run", java / "causes", "-k", "forEach", "--counts-only"))
    saved = "indybench-out/results.json"
    assert lines(cli("explain", saved)) == lines(
        cli("explain", java / "causes", "-k", "forEach", "--no-hotspot")
    )
    stack = "causes.Causes.forEach;causes.Causes.forEach;java.util.ArrayList.iterator"
    assert lines(cli("export", saved, "--format", "folded")) == [f"{stack} 32"]
    assert lines(cli("export", saved, "--format", "folded", "--weight", "escaping_bytes")) == []
    assert "has no bytecode" in cli("explain", saved, "--bytecode").stderr


def test_without_debugging_information_it_names_types_and_methods(cli, java, jdk, tmp_path):
    jmh = pinned_jar(JMH_CORE, Progress())
    subprocess.run(
        [jdk / "bin/javac", "-g:none", "-cp", jmh, "-d", tmp_path / "out", java / "causes/Causes.java"],
        check=True,
    )
    shown = lines(cli("explain", "out", "-k", "consumed", "--no-hotspot"))
    assert "32 32 1 Causes.consumed capturing lambda, holds `this`, (long), (String)" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "choose what to explain with -k"),
        (("closures", "--source-path", "nowhere"), "nowhere is on the source path"),
    ],
)
def test_bad_input_is_named(cli, arguments, message):
    done = cli("explain", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_benchmark_that_throws_is_shown_with_its_trace(cli, write_benchmark):
    done = cli("explain", write_benchmark('@Benchmark public void m() { throw new Error("boom"); }'))
    assert done.returncode == 2
    assert "failed: java.lang.Error: boom" in done.stdout
