"""Starts the host processes and hands them jobs."""

import os
import signal
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from indybench.bench import jvm_arguments
from indybench.bench.cases import Recipe, Refusal
from indybench.bench.classes import Code
from indybench.bench.errors import BenchError
from indybench.bench.jobs import Job, Replay
from indybench.bench.settings import Settings
from indybench.core.options import Options
from indybench.reports.record import Status, Totals

_TRACING_SLOWDOWN = 10

_HostKey = tuple[tuple[str, ...], str | None]


def _host_key(recipe: Recipe) -> _HostKey:
    return recipe.jvm_arguments, recipe.runtime


class Pool:
    """A host for each language runtime and set of @Fork arguments, so that none changes another's counts."""

    def __init__(
        self, options: Options, settings: Settings, code: Code, prelude: Path, recipes: Iterable[Recipe]
    ) -> None:
        """The settings' JVM arguments override those of the recipes."""
        chosen = {
            (own, runtime): jvm_arguments.apply(options, [*own, *settings.all_jvm_arguments])
            for own, runtime in dict.fromkeys(map(_host_key, recipes))
        }
        self._hosts = {key: _Host(each, code, prelude, key[1]) for key, each in chosen.items()}
        self._seconds = settings.seconds_allowed
        self._unstarted: dict[_HostKey, Refusal] = {}

    def wait_for_boot(self) -> Totals | None:
        """Returns the one-off cost of starting java.lang.invoke, without @Fork arguments if possible."""
        startup = None
        for key, host in self._hosts.items():
            with _talking():
                answer: Totals | Refusal = host.connection.recv()
            if not isinstance(answer, Refusal):
                startup = startup if startup and key[0] else answer
            elif key[0]:
                reason = f"the VM did not start with {' '.join(key[0])}: {answer.reason}"
                self._unstarted[key] = Refusal(Status.UNSUPPORTED, reason)
            else:
                raise BenchError(f"the VM did not start: {answer.reason}")
        return startup

    def run(self, jobs: deque[tuple[str, Job]], parallelism: int) -> Iterator[tuple[str, Any]]:
        """Does each named job in a fork of its own, and yields its answer or a Refusal when it ends.

        The caller may change the queue on the way.
        """
        connections = [host.connection for key, host in self._hosts.items() if key not in self._unstarted]
        running = 0
        with _talking():
            while jobs or running:
                if jobs and running < parallelism:
                    name, job = jobs.popleft()
                    if (key := _host_key(job.recipe)) in self._unstarted:
                        yield name, self._unstarted[key]
                    else:
                        seconds = self._seconds * (_TRACING_SLOWDOWN if isinstance(job, Replay) else 1)
                        self._hosts[key].connection.send((name, job, seconds))
                        running += 1
                else:
                    ready = wait(connections)
                    yield next(each for each in connections if each in ready).recv()
                    running -= 1

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()


class _Host:
    def __init__(self, options: Options, code: Code, prelude: Path, runtime: str | None) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="indybench-", ignore_cleanup_errors=True)
        self.connection, theirs = Pipe()
        with theirs:
            # In a session of its own, so that Ctrl-C reaches us alone and one signal ends all the workers.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "indybench.bench.host", str(theirs.fileno())],
                env=os.environ
                | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
                | {"TMPDIR": self._scratch.name},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.connection.send((options, code, prelude, runtime))

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self.connection.close()
        self._scratch.cleanup()


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise BenchError("the VM's process ended unexpectedly") from error
