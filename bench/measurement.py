"""Counts and times a suite, and keeps the record of it."""

from collections import deque
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import convert, structs

from indybench import scenarios
from indybench.bench import counting, timing
from indybench.bench.cases import Case, Refusal
from indybench.bench.javac import compile_java
from indybench.bench.machine import describe_machine
from indybench.bench.pool import Pool
from indybench.bench.progress import Progress
from indybench.bench.suite import Suite
from indybench.core.options import Options
from indybench.reports.record import Benchmark, Jdk, Lesson, Plan, Results, Status, Timing, Totals

_PRELUDE = Path(__file__).with_name("Prelude.java")


class Measurement:
    """One booted VM and what it has measured. `results` is right at any moment, so after Ctrl-C too."""

    def __init__(self, suite: Suite, progress: Progress) -> None:
        self._suite = suite
        self._progress = progress
        self._cases = {case.id: case for case in suite.cases}
        self._invoke_startup: Totals | None = None
        self._benchmarks = {
            case.id: Benchmark(name=case.name, params=case.params, status=Status.INTERRUPTED)
            for case in suite.cases
        }
        # The prelude comes last, so that loading it opens every jar once, for all forks.
        class_path = [*suite.class_path, compile_java(suite.jdk, [_PRELUDE], [], progress)]
        self._pool = Pool(
            Options(suite.jdk.home, class_path, dict(suite.settings.properties), repeatable=True)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def count(self, plans: Mapping[str, Plan]) -> None:
        """Comes first, and once. A benchmark that has a plan here runs by it."""
        jobs = deque[tuple[str, Callable[..., object]]]()
        for name, case in self._cases.items():
            if isinstance(case.recipe, Refusal):
                self._refuse(name, case.recipe)
            else:
                jobs.append((name, self._job(counting.count, case, plan=plans.get(name))))
        with self._progress.stage("Counting", len(jobs)) as advance:
            self._invoke_startup = self._pool.wait_for_boot()
            for name, result in self._pool.run(jobs, self._suite.settings.parallelism):
                if isinstance(result, Plan):
                    jobs.appendleft((name, self._job(counting.count, self._cases[name], plan=result)))
                    continue
                if isinstance(result, Refusal):
                    self._refuse(name, result)
                else:
                    self._update(name, status=Status.OK, **result._asdict())
                advance(name)

    def time(self) -> None:
        """One process at a time, in rounds, so that a slow spell of the machine is spread over benchmarks."""
        import pyperf

        one_round = [
            (name, self._job(timing.sample, self._cases[name], warmup=benchmark.plan.warmup))
            for name, benchmark in self._benchmarks.items()
            if benchmark.plan
        ]
        runs: dict[str, list[pyperf.Run]] = {name: [] for name, _ in one_round}
        with self._progress.stage("Timing on the VM", len(one_round) * timing.FORKS) as advance:
            for _ in range(timing.FORKS):
                jobs = deque(job for job in one_round if self._benchmarks[job[0]].status is Status.OK)
                for name, result in self._pool.run(jobs, 1):
                    if isinstance(result, Refusal):
                        self._refuse(name, result._replace(reason=f"while being timed: {result.reason}"))
                    else:
                        metadata = {"name": "vm_ns", "loops": result.loops, "inner_loops": result.inner_loops}
                        runs[name].append(pyperf.Run(result.values, result.warmups, metadata, False))
                        self._update(name, vm_timing=Timing.from_pyperf(pyperf.Benchmark(runs[name])))
                    advance(name)

    @property
    def results(self) -> Results:
        from importlib.metadata import version

        classes = {benchmark.class_name for benchmark in self._benchmarks.values()}
        lessons = convert(scenarios.lessons(), list[Lesson])
        return Results(
            indybench=version("indybench"),
            counting_rules=counting.COUNTING_RULES,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            jdk=Jdk(version=self._suite.jdk.version, vendor=self._suite.jdk.vendor),
            machine=describe_machine(),
            invoke_startup=self._invoke_startup,
            lessons=tuple(lesson for lesson in lessons if lesson.class_name in classes),
            benchmarks=tuple(self._benchmarks.values()),
        )

    def _job(self, work: Callable[..., object], case: Case, **more: object) -> Callable[..., object]:
        return partial(
            work, recipe=case.recipe, params=case.params, budget=self._suite.settings.budget, **more
        )

    def _refuse(self, name: str, refusal: Refusal) -> None:
        self._update(name, status=refusal.status, error=refusal.reason, vm_timing=None)

    def _update(self, name: str, **changes: object) -> None:
        self._benchmarks[name] = structs.replace(self._benchmarks[name], **changes)
