"""No file is lost or left half written, and files work as people save them."""

import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from waiting import wait_until

from indybench import Results
from indybench.bench.cache import cache_folder
from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.progress import Progress
from indybench.reports.files import write_atomically

COMMAND = [sys.executable, "-m", "indybench"]
MAKE = "@Benchmark public Object make() { return new int[%d]; }"
BASELINE, RESULTS = "indybench-baseline.json", "indybench-out/results.json"
STUCK = '@Benchmark public void stuck() { new java.io.File("begun").mkdir(); while (true); }'


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def processes_in(folder):
    """The command lines of those that have this as their current folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder.resolve():
                found.append((process / "cmdline").read_bytes())
    return found


@pytest.fixture
def cold_cache(tmp_path_factory):
    """It has JMH's jar, so that nothing is fetched."""
    jar, cache = pinned_jar(JMH_CORE, Progress()), tmp_path_factory.mktemp("cache")
    shutil.copytree(jar.parent, cache / jar.parent.relative_to(cache_folder()))
    return cache


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_leaves_the_baseline_as_it_was_and_no_process(cli, write_benchmark, tmp_path, number):
    cli("accept", write_benchmark(MAKE % 1))
    source = write_benchmark(MAKE % 9 + STUCK)
    before = contents(tmp_path)
    command = [*COMMAND, "accept", source, "-j1", f"--budget={10**15}"]
    with subprocess.Popen(
        command, cwd=tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as process:
        wait_until(lambda: (tmp_path / "begun").exists() or process.poll() is not None)
        assert len(processes_in(tmp_path)) == 3
        process.send_signal(number)
        assert process.wait() == (-number if number == signal.SIGKILL else 2)
    wait_until(lambda: not processes_in(tmp_path))
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_kill_9_ends_a_fork_that_hangs_on_hotspot_and_the_counts_are_saved(java, tmp_path):
    options = "-to 1hr -jvmArgsAppend -Dprovoke"
    command = [*COMMAND, "run", java / "unruly", "-k", "sleepsOnce", "--jmh", options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        wait_until(lambda: b"ForkedMain" in b"".join(processes_in(tmp_path)) or process.poll() is not None)
        process.kill()
        assert process.wait() == -signal.SIGKILL
    wait_until(lambda: not processes_in(tmp_path))
    assert Results.load(tmp_path / RESULTS).benchmarks[0].vm_timing


@pytest.mark.slow
def test_a_kill_while_compiling_leaves_no_cache_entry(cli, write_benchmark, tmp_path, cold_cache):
    source = write_benchmark(MAKE % 1)
    environment = os.environ | {"INDYBENCH_CACHE": str(cold_cache)}
    with subprocess.Popen([*COMMAND, "list", source], cwd=tmp_path, env=environment) as process:
        wait_until(lambda: any(cold_cache.glob("classes/*/contents")) or process.poll() is not None)
        process.kill()
    wait_until(lambda: not processes_in(tmp_path))
    assert [entry.name[:8] for entry in cold_cache.glob("classes/*")] == ["partial-"]
    assert cli("list", source, INDYBENCH_CACHE=cold_cache).stdout == "Demo.make\n"


def test_two_runs_share_a_cold_cache(write_benchmark, tmp_path, cold_cache):
    source = write_benchmark(MAKE % 1)
    environment = os.environ | {"INDYBENCH_CACHE": str(cold_cache)}
    runs = [
        subprocess.Popen([*COMMAND, "accept", source, "--baseline", name], cwd=tmp_path, env=environment)
        for name in "ab"
    ]
    assert [run.wait() for run in runs] == [0, 0]
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert not any(cold_cache.glob("classes/partial-*"))


def with_little_room(*arguments, cwd, **environment):
    """No file can grow past 100 bytes, which fails a write as a full disk does."""
    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=cwd,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", **environment},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        capture_output=True,
        text=True,
    )


def test_a_full_disk_loses_no_file(cli, write_benchmark, tmp_path, cold_cache):
    source = write_benchmark(MAKE % 1)
    cli("accept", source)
    cli("run", write_benchmark(MAKE % 9), "--counts-only")
    (tmp_path / "page.html").write_text("earlier")
    before = contents(tmp_path)
    for arguments, file in [
        (["accept", RESULTS], BASELINE),
        (["report", RESULTS, "-o", "page.html"], "page.html"),
    ]:
        done = with_little_room(*arguments, cwd=tmp_path)
        assert (done.returncode, f"cannot write {file}: File too large" in done.stderr) == (2, True), (
            done.stderr
        )
    assert contents(tmp_path) == before

    done = with_little_room("list", source, cwd=tmp_path, INDYBENCH_CACHE=str(cold_cache))
    assert (done.returncode, "File too large" in done.stderr) == (2, True), done.stderr
    assert not any(cold_cache.glob("classes/*"))

    for arguments in (["export", RESULTS, "--format", "csv"], ["gate", RESULTS]):
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, stdout=full, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (2, b"Error: [Errno 28] No space left on device\n")


@pytest.mark.parametrize("command", ["merge", "report"])
def test_only_accept_replaces_a_baseline(cli, write_benchmark, tmp_path, command):
    cli("run", write_benchmark(MAKE % 1), "--counts-only", "--shard", "1/1")
    cli("accept", RESULTS)
    before = contents(tmp_path)
    done = cli(command, RESULTS, "-o", BASELINE)
    assert (done.returncode, "is a baseline" in done.stderr, contents(tmp_path)) == (2, True, before)


@pytest.mark.parametrize("option", ["-D", "-p"])
def test_a_value_that_no_file_could_hold_is_refused(cli, option):
    done = cli("list", option, os.fsdecode(b"name=caf\xe9"))
    assert (done.returncode, "is not valid text" in done.stderr) == (2, True)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"page")
        assert reader.read() == b"page"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "FORMAT", "version": 99}', "has format version 99"),
        ('{"format": "FORMAT", "version": 1, "benchm', "is damaged"),
        ("", "is damaged"),
        (
            '{\r\n<<<<<<< HEAD\r\n"a": 1\r\n=======\r\n>>>>>>> other\r\n}',
            "has an unresolved merge conflict at line 2",
        ),
    ],
    ids=["newer", "cut short", "empty", "conflict"],
)
def test_an_unusable_file_is_refused_by_name_and_kept(cli, tmp_path, text, message):
    (tmp_path / BASELINE).write_bytes(text.replace("FORMAT", "indybench-baseline").encode())
    (tmp_path / "r.json").write_bytes(text.replace("FORMAT", "indybench-results").encode())
    before = contents(tmp_path)
    for file, *arguments in [(BASELINE, "accept", "closures"), ("r.json", "merge", "r.json", "-o", BASELINE)]:
        done = cli(*arguments)
        assert (done.returncode, f"{file} {message}" in done.stderr) == (2, True), done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("locale", ["C", pytest.param("C.UTF-8", marks=pytest.mark.slow)])
def test_windows_line_ends_a_byte_order_mark_and_korean_paths(cli, tmp_path, cold_cache, locale):
    home = tmp_path / "내 작업 폴더"
    (home / "소스 코드").mkdir(parents=True)
    source = "package 꾸러미;\npublic class 측정 {\n@org.openjdk.jmh.annotations.Benchmark\n"
    source += "public Object 만들기() {\nreturn new int[1]; // 배열\n}}"
    (home / "소스 코드/측정.java").write_text(source, "utf-8", newline="\r\n")
    (home / "indybench.toml").write_text('targets = ["소스 코드"]\n', "utf-8-sig", newline="\r\n")
    (home / "캐 시").symlink_to(cold_cache)

    def run(*arguments):
        done = cli(*arguments, cwd=home, LC_ALL=locale, INDYBENCH_CACHE=home / "캐 시")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("run", "--counts-only", "-o", "결 과")
    results = Results.load(home / "결 과/results.json")
    assert results.sources["꾸러미/측정.java"][5] == "return new int[1]; // 배열"
    run("accept", "결 과/results.json", "--baseline", "기 준.json")
    for file in (home / "기 준.json", home / "결 과/results.json"):
        file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert "1 same" in run("gate", "--baseline", "기 준.json")
    assert "\n꾸러미.측정.만들기,,ok,24," in run("export", "결 과/results.json", "--format", "csv")


def test_no_name_or_message_controls_the_terminal(cli, write_benchmark):
    source = write_benchmark(
        r"""@Param("\u001b[2J\u009b\u202e\r") String text;
        @Benchmark public void a\u001bb() {}
        @Benchmark public void fails() { throw new Error(text); }"""
    )
    for arguments in [
        ("list", source),
        ("run", source, "--counts-only"),
        ("explain", RESULTS),
        ("accept", RESULTS),
        ("accept", RESULTS, "-k", "Demo.a"),
        ("gate", RESULTS),
        *(("export", RESULTS, "--format", name) for name in ("csv", "folded", "github")),
        ("list", "\x1b[2J.java"),
    ]:
        done = cli(*arguments)
        shown = done.stdout + done.stderr
        assert shown
        assert not set(shown) & set("\x1b\x9b\u202e"), (arguments, shown)
