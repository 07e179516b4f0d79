"""The commands, their files and their exit codes."""

import csv
import os
import signal
import subprocess
import sys

import pytest
from waiting import wait_until

from indybench import Results, scenarios

PLAIN = "int n = 1; @Benchmark public Runnable make() { int local = n; return () -> Integer.signum(1); }"
CAPTURING = PLAIN.replace("signum(1)", "signum(local)")
OTHER = "@Benchmark public void other() {}"
THROWING = "@Benchmark public void throwing() { throw new Error(); }"


def test_run_prints_a_table_and_writes_files_that_report_and_export_read(cli, java, tmp_path):
    done = cli("run", java / "exact", "-k", "allocates|prints")
    assert done.returncode == 0
    assert "allocates" in done.stdout
    assert done.stderr.index("allocates") < done.stderr.index("Timing on the VM")
    assert "chatter" not in done.stdout + done.stderr
    page = (tmp_path / "indybench-out/report.html").read_text(encoding="utf-8")
    assert "allocates</a>" in page

    assert cli("report", "indybench-out/results.json", "-o", "again.html").returncode == 0
    assert (tmp_path / "again.html").read_text(encoding="utf-8") == page

    rows = csv.DictReader(cli("export", "indybench-out/results.json", "--format", "csv").stdout.splitlines())
    first = next(rows)
    assert (first["benchmark"], first["status"], first["bytes"]) == ("exact.Exact.allocates", "ok", "32")
    assert float(first["vm_ns"]) > 0


def test_a_failure_exits_2_with_the_rest_measured(cli, write_benchmark, tmp_path):
    done = cli("run", write_benchmark(THROWING + OTHER), "--counts-only", "-o", "out")
    assert done.returncode == 2
    assert "at Demo.throwing(Demo.java:3)" in done.stdout
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["results.json"]
    assert [b.status for b in Results.load(tmp_path / "out/results.json").benchmarks] == ["failed", "ok"]


def test_an_unusable_folder_is_refused_before_counting(cli, write_benchmark, tmp_path):
    source = write_benchmark('@Benchmark public void mark() { new java.io.File("begun").mkdir(); }')
    (tmp_path / "out/report.html").mkdir(parents=True)
    for folder in ("Demo.java/out", "out"):
        done = cli("run", source, "-o", folder)
        assert (done.returncode, f"cannot write {folder}/" in done.stderr) == (2, True)
    assert not (tmp_path / "begun").exists()


def test_earlier_files_outlast_a_run_that_measures_nothing_and_no_other(cli, write_benchmark, tmp_path):
    source, folder = write_benchmark(THROWING + OTHER), tmp_path / "indybench-out"
    cli("run", source, "--no-hotspot")
    earlier = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert earlier.keys() == {"results.json", "report.html"}

    done = cli("run", source, "-k", "throwing")
    assert (done.returncode, "at Demo.throwing" in done.stdout) == (2, True)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == earlier

    cli("run", source, "-k", "other", "--counts-only")
    assert [file.name for file in folder.iterdir()] == ["results.json"]
    assert statuses(tmp_path) == ["ok"]


def test_what_is_unsupported_is_an_error_only_if_nothing_else_ran(cli, java):
    assert cli("run", java / "trouble", "--counts-only", "-k", "threaded|fine").returncode == 0
    assert cli("run", java / "trouble", "--counts-only", "-k", "threaded").returncode == 2


def test_list_takes_the_built_in_suite_by_default(cli):
    assert {name.partition(".")[0] for name in cli("list").stdout.splitlines()} == {*scenarios.GROUPS}


def test_a_lambda_that_starts_to_capture_fails_the_gate(cli, write_benchmark):
    source = write_benchmark(PLAIN)
    assert cli("accept", source).returncode == 0
    assert cli("gate", source).returncode == 0

    write_benchmark(CAPTURING)
    done = cli("gate", source)
    assert done.returncode == 1
    assert "Demo.make" in done.stdout
    assert "bytes: 0 -> 16" in done.stdout

    assert cli("accept", source).returncode == 0
    assert cli("gate", source).returncode == 0


def test_a_reader_that_leaves_early_does_not_change_the_verdict(cli, write_benchmark, tmp_path):
    source = write_benchmark(PLAIN)
    cli("accept", source)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "indybench", "gate", source], cwd=tmp_path, stdout=writing)
    os.close(writing)
    assert done.returncode == 0


def test_new_missing_and_failed_benchmarks(cli, write_benchmark, tmp_path):
    baseline = tmp_path / "indybench-baseline.json"
    source = write_benchmark(PLAIN)
    cli("accept", source)
    assert cli("gate", write_benchmark(PLAIN + OTHER)).returncode == 0
    cli("accept", source)

    done = cli("gate", write_benchmark(PLAIN))
    assert (done.returncode, "Demo.other" in done.stdout) == (2, True)
    assert cli("gate", source, "-k", "make").returncode == 0
    assert cli("gate", write_benchmark(CAPTURING + THROWING)).returncode == 1

    accepted = baseline.read_bytes()
    assert cli("accept", source, "--prune").returncode == 2
    assert cli("accept", write_benchmark(PLAIN)).returncode == 0
    assert baseline.read_bytes() == accepted
    assert cli("accept", source, "--prune").returncode == 0
    assert cli("gate", source).returncode == 0


def test_the_gate_keeps_the_baselines_numbers_when_an_operation_grows(cli, write_benchmark):
    loop = "@Benchmark public void loop() { for (int i = 0; i < %d; i++); }"
    cli("accept", write_benchmark(loop % 10))
    done = cli("gate", write_benchmark(loop % 100_000))
    assert (done.returncode, "regressed" in done.stdout) == (1, True)


def test_outgrowing_the_budget_is_a_regression_that_can_be_accepted(cli, write_benchmark, tmp_path):
    loop = "@Benchmark public void loop() { for (int i = 0; i < %d; i++); }"

    def exit_code(command, rounds):
        return cli(command, write_benchmark(loop % rounds), "--budget", 100_000_000).returncode

    assert exit_code("accept", 300) == 0
    first = (tmp_path / "indybench-baseline.json").read_bytes()
    assert [exit_code(command, 1_000_000) for command in ("gate", "accept", "gate")] == [1, 0, 0]
    assert exit_code("accept", 300) == 0
    assert (tmp_path / "indybench-baseline.json").read_bytes() == first


def test_values_that_p_leaves_out_are_not_missing(cli, write_benchmark):
    param = '@Param({"1", "2", "3"}) int n;'
    source = write_benchmark(param + OTHER + OTHER.replace("other", "gone"))
    cli("accept", source)
    assert cli("gate", source, "-p", "n=1").stdout == "Gate passed: 2 same.\n"
    done = cli("accept", write_benchmark(param + OTHER), "-p", "n=1,2", "--prune")
    assert done.stdout.splitlines() == [
        "dropped  Demo.gone[n=1]",
        "dropped  Demo.gone[n=2]",
        "indybench-baseline.json holds 4 benchmarks: 2 dropped.",
    ]


def test_counts_under_other_properties_are_not_comparable(cli, write_benchmark):
    source = write_benchmark(OTHER)
    cli("accept", source, "-Db=2", "-Da=1")
    assert cli("gate", source, "-Da=1", "-Db=2").returncode == 0
    done = cli("gate", source, "-Da=3", "-ea")
    assert done.returncode == 2
    assert "the baseline has -Da=1 -Db=2; this run has -Da=3 -ea" in done.stdout


def test_a_results_file_as_the_target(cli, write_benchmark):
    cli("run", write_benchmark(PLAIN), "--counts-only", "-o", "before")
    cli("run", write_benchmark(CAPTURING), "--counts-only", "-o", "after")
    assert cli("accept", "before/results.json").returncode == 0
    assert cli("gate", "before/results.json").returncode == 0
    assert cli("gate", "after/results.json").returncode == 1
    assert cli("gate", "after/results.json", "-k", "nothing").returncode == 2


def test_targets_and_class_path_come_from_the_project_file(cli, write_benchmark, javac, tmp_path):
    (tmp_path / "Library.java").write_text("class Library { static void call() {} }")
    (tmp_path / "라이브러리").symlink_to(javac(tmp_path / "Library.java"))
    write_benchmark("@Benchmark public void 호출() { Library.call(); }")
    settings = 'targets = ["Demo.java"]\nclass_path = ["라이브러리"]\n'
    (tmp_path / "indybench.toml").write_text(settings, encoding="utf-8-sig", newline="\r\n")
    assert cli("list").stdout == "Demo.호출\n"
    assert cli("accept").returncode == 0
    assert cli("gate").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        ("run absent.java", {}, "absent.java is not a file, a folder or a built-in suite"),
        ("run .", {}, "holds no .java, .kt, .clj or .class files"),
        ("run a.scala", {"a.scala": ""}, "a.scala is not a .java, .kt or .clj file"),
        ("run a.jar", {"a.jar": "text"}, "a.jar: File is not a zip file"),
        ("run A.java", {"A.java": "class A { int }"}, "A.java:1: error: <identifier> expected"),
        (
            "run A.java",
            {"A.java": "class A {}"},
            "found no @Benchmark method or ^:benchmark function in A.java",
        ),
        ("run -k nothing", {}, "no benchmark matches 'nothing'"),
        ("run -k (", {}, "'(' is not a regular expression"),
        ("run -p sise=1", {}, "no benchmark has a parameter named 'sise'"),
        ("run -p size", {}, "'size' is not NAME=VALUE"),
        ("list -Xmx32g", {}, "at most 30 GB"),
        ("list -Xmx1k", {}, "at least 8 MB"),
        ("list -Xss900g", {}, "at most 1 GB"),
        ("explain -k Kinds --dump-classes file/out", {"file": ""}, "cannot write file/out: Not a directory"),
        ("run -j 0", {}, "0 is not in the range"),
        ("run --jdk .", {}, "is not a JDK's home"),
        ("run --jdk . -k Kinds", {"release": 'JAVA_VERSION="11.0.2"'}, "is JDK 11"),
        ("run -k Kinds.direct --counts-only -o file/out", {"file": ""}, "cannot write file/out/results.json"),
        ("list", {"indybench.toml": "target = []"}, "unknown key 'target'"),
        ("list", {"indybench.toml": "targets = ["}, "indybench.toml is damaged"),
        ("gate", {}, "name a target, or list `targets` in indybench.toml"),
        ("accept", {}, "name a target"),
        ("gate closures", {}, "there is no baseline at indybench-baseline.json"),
        ("accept closures", {"indybench-baseline.json": "{"}, "indybench-baseline.json is damaged"),
        ("report absent.json", {}, "cannot read absent.json"),
        ("export r.json --format csv", {"r.json": "[]"}, "r.json is damaged"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, tmp_path, arguments, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = cli(*arguments.split())
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.fixture
def stuck_run(write_benchmark, tmp_path):
    """A run whose second benchmark has begun and will never end: the command, its host and the worker."""
    source = write_benchmark(
        "@Benchmark public void first() {}"
        '@Benchmark public void stuck() throws Exception { new java.io.File("begun").mkdir(); while (true); }'
        "@Benchmark public void last() {}"
    )
    command = [sys.executable, "-m", "indybench", "run", source, "--counts-only", "-j1", f"--budget={10**15}"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: (tmp_path / "begun").exists() or process.poll() is not None)
            host = child_of(process.pid)
            yield process, host, child_of(host)
        finally:
            process.kill()


def child_of(pid):
    return int(subprocess.check_output(["pgrep", "-P", str(pid)]))


def is_gone(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] in (b"", b"Z")


def statuses(folder):
    return [benchmark.status for benchmark in Results.load(folder / "indybench-out/results.json").benchmarks]


def test_ctrl_c_keeps_what_is_measured(stuck_run, tmp_path):
    process, host, worker = stuck_run
    process.send_signal(signal.SIGINT)
    assert process.wait() == 2
    assert statuses(tmp_path) == ["ok", "interrupted", "interrupted"]
    wait_until(lambda: is_gone(host) and is_gone(worker))


def test_a_killed_worker_is_a_failed_benchmark(stuck_run, tmp_path):
    process, _, worker = stuck_run
    os.kill(worker, signal.SIGKILL)
    assert process.wait() == 2
    assert statuses(tmp_path) == ["ok", "failed", "ok"]


@pytest.mark.parametrize("victim", ["command", "host"])
def test_a_kill_leaves_no_process_behind(stuck_run, victim):
    process, host, worker = stuck_run
    os.kill(host if victim == "host" else process.pid, signal.SIGKILL)
    assert process.wait() == (2 if victim == "host" else -signal.SIGKILL)
    wait_until(lambda: is_gone(host) and is_gone(worker))
