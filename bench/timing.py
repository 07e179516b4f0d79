"""Times one benchmark on our VM, in one process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from indybench.bench.harness import Trial
from indybench.bench.jobs import Samples, Time
from indybench.core.vm import Vm

_SAMPLES = 3
_SHORTEST_SAMPLE_NS = 5_000_000


def sample(vm: Vm, job: Time) -> Samples:
    recipe, params, budget, warmup = job

    def iteration(invocations: int) -> tuple[int, float]:
        """Its length in nanoseconds, fixtures included, and the seconds that an operation took."""
        vm.set_budget(budget)
        stopwatch = _Stopwatch()
        with trial.iteration():
            start = time.perf_counter_ns()
            trial.invoke(invocations, stopwatch.running)
            length = time.perf_counter_ns() - start
        return length, stopwatch.nanoseconds / 1e9 / (invocations * recipe.operations_per_invocation)

    vm.set_budget(budget)
    trial = Trial(vm, recipe, params)
    with trial.iteration():
        trial.invoke(warmup, nullcontext)
    _touch_heap(vm)
    loops, warmups = 1, []
    while True:
        length, seconds = iteration(loops)
        warmups.append((loops, seconds))
        if length >= _SHORTEST_SAMPLE_NS:
            break
        loops = min(16 * loops, int(1.2 * loops * _SHORTEST_SAMPLE_NS / length) + 1)
    values = [iteration(loops)[1] for _ in range(_SAMPLES)]
    trial.finish()
    return Samples(loops, values, warmups)


def _touch_heap(vm: Vm) -> None:
    """Cycles garbage through the nursery. A fork's first write to a page tripled the time of allocating."""
    drop = vm.load_class("java.util.Objects").method("isNull", "(Ljava/lang/Object;)Z")
    for _ in range(32):
        drop(bytes(256 << 10))


class _Stopwatch:
    nanoseconds = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.perf_counter_ns()
        yield
        self.nanoseconds += time.perf_counter_ns() - start
