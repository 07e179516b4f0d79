"""Times one benchmark on our VM, in one process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from indybench.bench.cases import Recipe
from indybench.bench.harness import Trial
from indybench.core.vm import Vm

FORKS = 5
"""Times differ more between processes than within one, so there are more forks than samples in each."""
_SAMPLES = 3
_SHORTEST_SAMPLE_NS = 5_000_000


class Samples(NamedTuple):
    """In pyperf's terms: seconds an operation."""

    loops: int
    inner_loops: int
    values: list[float]
    warmups: list[tuple[int, float]]


def sample(vm: Vm, recipe: Recipe, params: dict[str, str], warmup: int, budget: int) -> Samples:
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
    loops, warmups = 1, []
    while True:
        length, seconds = iteration(loops)
        warmups.append((loops, seconds))
        if length >= _SHORTEST_SAMPLE_NS:
            break
        loops = min(16 * loops, int(1.2 * loops * _SHORTEST_SAMPLE_NS / length) + 1)
    values = [iteration(loops)[1] for _ in range(_SAMPLES)]
    trial.finish()
    return Samples(loops, recipe.operations_per_invocation, values, warmups)


class _Stopwatch:
    nanoseconds = 0

    @contextmanager
    def running(self) -> Iterator[None]:
        start = time.perf_counter_ns()
        yield
        self.nanoseconds += time.perf_counter_ns() - start
