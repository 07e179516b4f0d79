"""Counts and times a suite, and keeps the record of it."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Self

from msgspec import structs

from indybench.bench.cases import Recipe, Refusal
from indybench.bench.errors import BenchError
from indybench.bench.hotspot import check_options, time_on_hotspot
from indybench.bench.jobs import Count, Internals, Job, Probe, Replay, Time
from indybench.bench.jvm_arguments import behavioural
from indybench.bench.machine import describe_machine
from indybench.bench.observations import Observations, findings, lessons
from indybench.bench.pool import Pool
from indybench.bench.prelude import prelude_jar
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.shards import describe_whole, knows_startup
from indybench.bench.sources import excerpts
from indybench.bench.suite import Suite, prepare
from indybench.core.options import Options
from indybench.reports.record import Benchmark, Jdk, Plan, Results, Status, Timing, Totals, Whole

COUNTING_RULES = 3
"""Raise this with any change, in the harness or the VM, that counts the same class files differently."""

_TIMING_FORKS = 5
"""Times differ more between processes than within one, so there are more forks than samples in each."""


class Measurement:
    """The booted VMs and what they measured. `results` is right at any moment, so after Ctrl-C too."""

    def __init__(self, suite: Suite, progress: Progress) -> None:
        self.internals: dict[str, Internals] = {}
        self.source_roots = suite.code.sources
        self._suite = suite
        self._progress = progress
        self._invoke_startup: Totals | None = None
        self._whole: Whole | None = None
        self._observations: Observations | None = None
        self._sources: dict[str, dict[int, str]] = {}
        self._benchmarks: dict[str, Benchmark] = {}
        self._recipes: dict[str, Recipe] = {}
        for case in suite.cases:
            self._benchmarks[case.id] = Benchmark(
                name=case.name, params=case.params, status=Status.INTERRUPTED
            )
            if isinstance(case.recipe, Refusal):
                self._refuse(case.id, case.recipe)
            else:
                self._recipes[case.id] = case.recipe
        self._pool = Pool(
            Options(suite.jdk.home, suite.class_path, repeatable=True),
            suite.settings,
            suite.code,
            prelude_jar(suite.jdk, progress),
            self._recipes.values(),
        )

    @classmethod
    def of(cls, settings: Settings, progress: Progress) -> Self:
        suite = prepare(settings, progress)
        check_options(suite, progress)
        return cls(suite, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def take(self, plans: Mapping[str, Plan], before_timing: Callable[[Results], None] | None = None) -> bool:
        """Every step that the settings ask for. False if some timing failed."""
        self.count(plans)
        self.trace()
        self.observe()
        settings, timed = self._suite.settings, True
        if not settings.counts_only and any(each.totals for each in self._benchmarks.values()):
            for time in [self.time] if settings.no_hotspot else [self.time, self.time_on_hotspot]:
                if before_timing:
                    before_timing(self.results)
                timed &= time()
        return timed

    def count(self, plans: Mapping[str, Plan], replan: bool = False) -> None:
        """Comes first, and once. A benchmark that has a plan here runs by it.

        `replan` makes a new plan in place of one that was cut short or that runs out of budget.
        """
        self._whole = describe_whole(self._suite, plans) if self._suite.filter.shard else None
        given = {name: plan for name, plan in plans.items() if not (replan and plan.warmup_cut_short)}

        def job(name: str, plan: Plan | None) -> tuple[str, Job]:
            return name, Count(*self._subject(name), plan)

        jobs = deque(job(name, given.get(name)) for name in self._recipes)
        with self._progress.stage("Counting", len(jobs)) as advance:
            self._invoke_startup = self._pool.wait_for_boot()
            for name, answer in self._pool.run(jobs, self._suite.settings.parallelism):
                if isinstance(answer, Plan):
                    jobs.appendleft(job(name, answer))
                    continue
                if isinstance(answer, Refusal):
                    if answer.out_of_budget:
                        if replan and name in given:
                            del given[name]
                            jobs.appendleft(job(name, None))
                            continue
                        self._update(name, exhausted_budget=self._suite.settings.budget)
                    self._refuse(name, answer)
                else:
                    self._update(name, status=Status.OK, **answer._asdict())
                advance(name)

    def trace(self, names: Iterable[str] | None = None, internals: bool = False) -> None:
        """Replays these benchmarks, or all that were counted, with tracing on."""
        chosen = self._benchmarks.values() if names is None else map(self._benchmarks.__getitem__, names)
        jobs: deque[tuple[str, Job]] = deque(
            (each.id, Replay(*self._subject(each.id), each.plan, each.totals, each.cold, internals))
            for each in chosen
            if each.plan and each.totals and each.cold
        )
        with self._progress.stage("Tracing", len(jobs)) as advance:
            for name, answer in self._pool.run(jobs, self._suite.settings.parallelism):
                if isinstance(answer, Refusal):
                    self._update(name, replay_error=answer.reason)
                else:
                    self._update(name, peak_live_bytes=answer.peak_live_bytes, profile=answer.profile)
                    if answer.internals:
                        self.internals[name] = answer.internals
                advance(name)
        places = (
            line.place for each in self._benchmarks.values() if each.profile for line in each.profile.lines
        )
        self._sources = excerpts(places, self.source_roots)

    def observe(self) -> None:
        """Finds out what the claims ask beyond the benchmarks' own figures."""
        self._observations = seen = Observations(self._suite)
        parallelism, budget = self._suite.settings.parallelism, self._suite.settings.budget
        probes: deque[tuple[str, Job]] = deque(
            (name, Probe(each, budget)) for name, each in seen.probes.items()
        )
        for name, answer in self._pool.run(probes, parallelism):
            if not isinstance(answer, Refusal):
                seen.values[name] = answer

    def time(self) -> bool:
        """One process at a time, in rounds, so that a slow spell of the machine is spread over benchmarks.

        False if one failed. Its counts stand: they come from fewer invocations.
        """
        import pyperf

        jobs: dict[str, Job] = {
            name: Time(*self._subject(name), benchmark.plan.warmup)
            for name, benchmark in self._benchmarks.items()
            if benchmark.plan
        }
        runs: dict[str, list[pyperf.Run]] = {name: [] for name in jobs}
        with self._progress.stage("Timing on the VM", len(jobs) * _TIMING_FORKS) as advance:
            for _ in range(_TIMING_FORKS):
                for name, answer in self._pool.run(deque(jobs.items()), 1):
                    if isinstance(answer, Refusal):
                        self._update(name, vm_timing=None, vm_timing_error=answer.reason)
                        del jobs[name]
                    else:
                        operations = self._recipes[name].operations_per_invocation
                        metadata = {"name": "vm_ns", "loops": answer.loops, "inner_loops": operations}
                        runs[name].append(
                            pyperf.Run(answer.values, answer.warmups, metadata, collect_metadata=False)
                        )
                        self._update(name, vm_timing=Timing.from_pyperf(pyperf.Benchmark(runs[name])))
                    advance(name)
        return len(jobs) == len(runs)

    def time_on_hotspot(self) -> bool:
        """False if a benchmark failed there, or JMH could not run. Those left untimed have the reason."""
        failed = False
        left = {case.id: case for case in self._suite.cases if self._benchmarks[case.id].status is Status.OK}
        try:
            for name, answer in (
                time_on_hotspot(self._suite, [*left.values()], self._progress) if left else ()
            ):
                del left[name]
                if isinstance(answer, Refusal):
                    self._update(name, hotspot_error=answer.reason)
                    failed |= answer.status is Status.FAILED
                else:
                    self._update(name, hotspot=answer)
        except BenchError as error:
            for name in left:
                self._update(name, hotspot_error=str(error))
        return not (left or failed)

    @property
    def results(self) -> Results:
        from importlib.metadata import version

        benchmarks = tuple(self._benchmarks.values())
        observed = self._observations.values if self._observations else {}
        return Results(
            indybench=version("indybench"),
            counting_rules=COUNTING_RULES,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            jdk=Jdk(version=self._suite.jdk.version, vendor=self._suite.jdk.vendor),
            jvm_arguments=behavioural(self._suite.settings.all_jvm_arguments),
            machine=describe_machine(),
            filter=self._suite.filter,
            whole=self._whole and structs.replace(self._whole, observed=observed),
            invoke_startup=self._invoke_startup if knows_startup(self._suite) else None,
            lessons=lessons(benchmarks),
            claims=findings(benchmarks, observed) if self._observations else (),
            sources=self._sources,
            benchmarks=benchmarks,
        )

    def _subject(self, name: str) -> tuple[Recipe, dict[str, str], int]:
        return self._recipes[name], self._benchmarks[name].params, self._suite.settings.budget

    def _refuse(self, name: str, refusal: Refusal) -> None:
        self._update(name, status=refusal.status, error=refusal.reason)

    def _update(self, name: str, **changes: object) -> None:
        self._benchmarks[name] = structs.replace(self._benchmarks[name], **changes)
