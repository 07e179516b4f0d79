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
_ROOM = 4
"""For so many hosts, or for one for each parallel job."""

_HostKey = tuple[tuple[str, ...], str | None]


def _host_key(recipe: Recipe) -> _HostKey:
    return recipe.jvm_arguments, recipe.runtime


class Pool:
    """A host for each language runtime and set of @Fork arguments, so that none changes another's counts.

    Only a few are up at a time. One that had to make room boots again when it is needed.
    """

    def __init__(
        self, options: Options, settings: Settings, code: Code, prelude: Path, recipes: Iterable[Recipe]
    ) -> None:
        """The settings' JVM arguments override those of the recipes."""
        plain_first = sorted(dict.fromkeys(map(_host_key, recipes)), key=lambda key: bool(key[0]))
        self._setups = {
            (own, runtime): (jvm_arguments.apply(options, [*own, *settings.all_jvm_arguments]), code, prelude)
            for own, runtime in plain_first
        }
        self._room = max(_ROOM, settings.parallelism)
        self._hosts = {key: _Host(*self._setups[key], key[1]) for key in plain_first[: self._room]}
        self._seconds = settings.seconds_allowed
        self._unstarted: dict[_HostKey, Refusal] = {}

    def wait_for_boot(self) -> Totals | None:
        """Returns the one-off cost of starting java.lang.invoke, without @Fork arguments if possible."""
        with _talking():
            startups = [self._await_boot(key) for key in [*self._hosts]]
        return next(filter(None, startups), None)

    def run(self, jobs: deque[tuple[str, Job]], parallelism: int) -> Iterator[tuple[str, Any]]:
        """Does each named job in a fork of its own, and yields its answer or a Refusal when it ends.

        The caller may change the queue on the way.
        """
        self._group_by_host(jobs)
        busy: list[_Host] = []  # once for each job that it runs
        with _talking():
            while jobs or busy:
                if jobs and len(busy) < parallelism:
                    name, job = jobs.popleft()
                    if host := self._host(key := _host_key(job.recipe), busy):
                        seconds = self._seconds * (_TRACING_SLOWDOWN if isinstance(job, Replay) else 1)
                        host.connection.send((name, job, seconds))
                        busy.append(host)
                    else:
                        yield name, self._unstarted[key]
                else:
                    ready = wait([*{host.connection for host in busy}])
                    host = next(each for each in busy if each.connection in ready)
                    busy.remove(host)
                    yield host.connection.recv()

    def close(self) -> None:
        for host in self._hosts.values():
            host.close()

    def _group_by_host(self, jobs: deque[tuple[str, Job]]) -> None:
        """With those that are up first, so that none boots twice for one queue."""
        ranks = {key: rank for rank, key in enumerate(self._hosts | self._setups)}
        grouped = sorted(jobs, key=lambda each: ranks[_host_key(each[1].recipe)])
        jobs.clear()
        jobs.extend(grouped)

    def _host(self, key: _HostKey, busy: list["_Host"]) -> "_Host | None":
        """None if it does not start."""
        if key not in self._hosts and key not in self._unstarted:
            if len(self._hosts) == self._room:
                idle = next(each for each, host in self._hosts.items() if host not in busy)
                self._hosts.pop(idle).close()
            self._hosts[key] = _Host(*self._setups[key], key[1])
            self._await_boot(key)
        return self._hosts.get(key)

    def _await_boot(self, key: _HostKey) -> Totals | None:
        answer: Totals | Refusal = self._hosts[key].connection.recv()
        if not isinstance(answer, Refusal):
            return answer
        if not key[0]:
            raise BenchError(f"the VM did not start: {answer.reason}")
        reason = f"the VM did not start with {' '.join(key[0])}: {answer.reason}"
        self._unstarted[key] = Refusal(Status.UNSUPPORTED, reason)
        self._hosts.pop(key).close()
        return None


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
