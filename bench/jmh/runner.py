"""The process of JMH's runner. Run.java is the other end."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from indybench.bench.cases import Refusal
from indybench.bench.classpath import join_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jdk import Jdk
from indybench.bench.jmh.scores import Scores
from indybench.bench.jmh.stubs import Stubs
from indybench.bench.tools import SHORT_RUN, run_tool
from indybench.reports.record import Status

_MAIN = "indybench.jmh.Run"
_HEAPS = ("256m", "2g")
"""The second, our VM's limit, is for what runs out of the first: touching it takes seconds in each fork."""
_KEPT_LOG_LINES = 30
_ROUTINE = re.compile(
    r"^((# Warmup )?Iteration +\d+: |# .*|</?std(out|err).*|Benchmark (had|caught) .*|WARNING: .*)",
    re.MULTILINE,
)


class Runner:
    def __init__(self, process: "subprocess.Popen[bytes]", folder: Path, stubs: Stubs) -> None:
        self._process = process
        self._folder = folder
        self._class_path = join_class_path(stubs.fork_path)

    def time(self, name: str, params: Mapping[str, str], jvm_arguments: Sequence[str]) -> Scores | Refusal:
        settings = [*map("=".join, params.items()), *jvm_arguments]
        result = self._folder / "result"
        for heap in _HEAPS:
            result.unlink(missing_ok=True)
            self._ask(self._class_path, heap, name, *settings)
            if result.exists() and result.stat().st_size:  # JMH makes the file before it runs anything
                return msgspec.json.decode(result.read_bytes(), type=tuple[Scores])[0]
            log = self._read("log")
            if "java.lang.OutOfMemoryError" not in log:
                break
        return Refusal(Status.FAILED, _failure(log))

    def _ask(self, *words: str) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(
                " ".join(quote(word, errors="replace") for word in words).encode() + b"\n"
            )
        while (line := self._process.stdout.readline()).strip():
            pass  # the JVM's own notices
        if not line:
            raise BenchError(f"JMH stopped: {self._read('errors').strip()}")

    def _read(self, name: str) -> str:
        return (self._folder / name).read_text(encoding="utf-8", errors="replace")


def check(jdk: Jdk, tools: Sequence[Path], options: Sequence[str]) -> None:
    """With no input, the runner only reads its options."""
    run_tool("reading the options for JMH", jdk.tool("java"), "-cp", join_class_path(tools), _MAIN, *options)


@contextmanager
def running(jdk: Jdk, stubs: Stubs, options: Sequence[str]) -> Iterator[Runner]:
    with (
        tempfile.TemporaryDirectory(prefix="indybench-") as scratch,
        Path(scratch, "errors").open("wb") as errors,
    ):
        command: list[str | Path] = [
            jdk.tool("java"),
            # It waits while a fork runs, and must not compete with it by compiling or collecting.
            *(SHORT_RUN, "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-Djmh.ignoreLock=true"),
            *(
                f"-Djava.io.tmpdir={scratch}",
                f"-Dindybench.log={scratch}/log",
                f"-Dindybench.result={scratch}/result",
            ),
            *("-cp", join_class_path(stubs.runner_path), _MAIN, *options),
        ]
        # In a session of its own, so that Ctrl-C reaches us alone and one signal ends the fork as well.
        with subprocess.Popen(
            command,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        ) as process:
            try:
                yield Runner(process, Path(scratch), stubs)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def _failure(log: str) -> str:
    """The stack trace that follows JMH's mark of a failure, or else its account of a fork that died."""
    lines = _ROUTINE.sub("", log.rpartition("<failure>")[2]).splitlines()
    return "\n".join([line for line in lines if line.strip()][:_KEPT_LOG_LINES])
