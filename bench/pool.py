"""Starts the host process and hands it jobs."""

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

from indybench.bench.cases import Refusal
from indybench.bench.errors import BenchError
from indybench.bench.jobs import Job
from indybench.core.options import Options
from indybench.reports.record import Totals


class Pool:
    def __init__(self, options: Options, prelude: Path) -> None:
        self._host, theirs = Pipe()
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
        self._host.send((options, prelude))

    def wait_for_boot(self) -> Totals:
        """Returns the one-off cost of starting java.lang.invoke."""
        with self._talking():
            answer: Totals | Refusal = self._host.recv()
        if isinstance(answer, Refusal):
            raise BenchError(f"the VM did not start: {answer.reason}")
        return answer

    def run(self, jobs: deque[tuple[str, Job]], parallelism: int) -> Iterator[tuple[str, Any]]:
        """Does each named job in a fork of its own, and yields its answer or a Refusal when it ends.

        The caller may change the queue on the way.
        """
        running = 0
        with self._talking():
            while jobs or running:
                while jobs and running < parallelism:
                    self._host.send(jobs.popleft())
                    running += 1
                yield self._host.recv()
                running -= 1

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS's word for a group of zombies
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._host.close()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, ConnectionError) as error:
            raise BenchError("the VM's process ended unexpectedly") from error
