"""The process that boots the VM once and forks a worker for each job.

    indybench <-- socket --> host --fork--> worker, worker, ...

It is a program of its own because a process holds one VM at most and must have no other threads when it
forks, and neither can be asked of a caller with a progress bar, or in a notebook. `pool` is the other end.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from indybench.bench import scratch
from indybench.bench.attribution.places import Places
from indybench.bench.cases import CONTROL, Refusal
from indybench.bench.counting import count, to_totals
from indybench.bench.harness import probe, silence_blackhole
from indybench.bench.jobs import Count, Counted, Job, Probe, Replay, Time
from indybench.bench.replay import replay
from indybench.bench.timing import sample
from indybench.bench.worker import Worker, attempt, open_files
from indybench.core.errors import BudgetExceededError, DeadlockError, VmError
from indybench.core.runtime.objects import array_from, construct
from indybench.core.vm import Vm
from indybench.reports.record import Status, Totals


def serve(client: "Connection[Any, Any]") -> None:
    """Takes options, code, prelude and runtime, and answers with the cost of starting java.lang.invoke.

    After that it takes (token, job, seconds), and answers with (token, result) when that job has ended.
    """
    options, code, prelude, runtime = client.recv()
    try:
        vm = Vm(scratch.as_default(options))
    except VmError as error:
        client.send(Refusal(Status.FAILED, str(error)))
        return
    client.send(attempt(vm, partial(_run_prelude, prelude, runtime)))

    places = Places(code)
    files = open_files()
    tokens: dict[Worker, object] = {}
    while True:
        ready = wait([client, *(worker.output for worker in tokens)])
        for worker in [worker for worker in tokens if worker.output in ready and worker.has_ended()]:
            client.send((tokens.pop(worker), worker.result()))
        if client in ready:
            token, job, seconds = client.recv()
            tokens[Worker(vm, partial(_try, job, places), seconds, files, private=client)] = token


@scratch.fresh_folder()
def _try(job: Job, places: Places, vm: Vm) -> object:
    """JMH ends an iteration by the clock, which some benchmarks need in order to return at all."""
    seats = job.recipe.all_seats
    try:
        return _do(job, places, vm)
    except DeadlockError as error:
        if seats[0].position.subgroup_count == 1:
            raise
        reason = f"{error}. The methods of a @Group must return when each thread makes as many calls"
    except BudgetExceededError:
        if not any(CONTROL in seat.call.arguments for seat in seats):
            raise
        reason = "it ran out of bytecodes: unless it waits for Control.stopMeasurement, raise --budget"
    return Refusal(Status.UNSUPPORTED, reason)


def _do(job: Job, places: Places, vm: Vm) -> object:
    match job:
        case Count():
            answer = count(vm, job, places)
            return (
                answer._replace(thread_error=vm.first_uncaught()) if isinstance(answer, Counted) else answer
            )
        case Time():
            return sample(vm, job)
        case Replay():
            return replay(vm, job, places)
        case Probe():
            return probe(vm, job)


def _run_prelude(jar: Path, runtime: str | None, vm: Vm) -> Totals:
    """In a loader of its own, so that benchmarks do not find it on their class path."""
    urls = array_from("java/net/URL", [construct("java/net/URL", "(Ljava/lang/String;)V", jar.as_uri())])
    loader = construct("java/net/URLClassLoader", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V", urls, None)
    prelude = loader.call("loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", "indybench.Prelude")
    with vm.counting():
        prelude.method("startInvoke", "(FJF)V")(0.0, 0, 0.0)
    prelude.method("openClassPath", "()V")()
    with _unheard():  # JDK 25 warns of JMH's use of Unsafe
        silence_blackhole(vm)
    if runtime:
        vm.reseed()
        vm.allocate(vm.load_class(runtime))  # which initialises it
    return to_totals(vm.take_counts())


@contextmanager
def _unheard() -> Iterator[None]:
    """Sends standard error after standard output, which nobody reads."""
    kept = os.dup(2)
    os.dup2(1, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError), scratch.fresh_folder():
        serve(Connection(int(sys.argv[1])))
    os.killpg(os.getpid(), signal.SIGKILL)  # the client is gone, and no worker may outlive it
