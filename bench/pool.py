"""Starts the host processes and hands them jobs."""

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from indybench.bench.cases import Refusal
from indybench.bench.classes import Code
from indybench.bench.errors import BenchError
from indybench.bench.jobs import Job
from indybench.core.options import Options
from indybench.reports.record import Totals


class Pool:
    """A host for each language runtime, so that one is loaded once and changes no other's counts."""

    def __init__(self, options: Options, code: Code, prelude: Path, runtimes: Iterable[str | None]) -> None:
        self._hosts = {runtime: _Host(options, code, prelude, runtime) for runtime in runtimes}

    def wait_for_boot(self) -> Totals | None:
        """Returns the one-off cost of starting java.lang.invoke, which is the same in every host."""
        startup = None
        for host in self._hosts.values():
            with _talking():
                answer: Totals | Refusal = host.connection.recv()
            if isinstance(answer, Refusal):
                raise BenchError(f"the VM did not start: {answer.reason}")
            startup = answer
        return startup

    def run(self, jobs: deque[tuple[str, Job]], parallelism: int) -> Iterator[tuple[str, Any]]:
        """Does each named job in a fork of its own, and yields its answer or a Refusal when it ends.

        The caller may change the queue on the way.
        """
        connections = [host.connection for host in self._hosts.values()]
        running = 0
        with _talking():
            while jobs or running:
                while jobs and running < parallelism:
                    name, job = jobs.popleft()
                    self._hosts[job.recipe.runtime].connection.send((name, job))
                    running += 1
                ready = wait(connections)
                yield next(each for each in connections if each in ready).recv()
                running -= 1

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()


class _Host:
    def __init__(self, options: Options, code: Code, prelude: Path, runtime: str | None) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            # In a session of its own, so that Ctrl-C reaches us alone and one signal ends all the workers.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "indybench.bench.host", str(theirs.fileno())],
                env=os.environ
                | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self.connection.send((options, code, prelude, runtime))

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS's word for a group of zombies
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self.connection.close()


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError) as error:
        raise BenchError("the VM's process ended unexpectedly") from error
