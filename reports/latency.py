"""Whether benchmarks became slower between two timed runs.

Samples of one process are not independent, so each process gives one figure: the logarithm of its mean.
Welch's t interval for their difference bounds the ratio of the times. The intervals are widened for the
number of benchmarks (Bonferroni), and one must lie wholly beyond the margin to count as a change.
"""

import math
import warnings
from enum import StrEnum
from statistics import fmean
from typing import Literal, NamedTuple

from indybench.reports.baseline import Selection, everything
from indybench.reports.record import Benchmark, Machine, Results

MARGIN = 0.10
"""The test sees what differs between processes, but not a machine that is slower throughout one run."""
FALSE_ALARMS = 0.01
"""The chance that any benchmark is called slower, if each truly slowed by just the margin."""
FEWEST_PROCESSES = 3

Metric = Literal["hotspot_ns", "vm_ns"]


class Pace(StrEnum):
    """Worst first."""

    SLOWER = "slower"
    NOT_COMPARABLE = "not comparable"
    UNCLEAR = "unclear"
    """The times vary too much to show a slowdown beyond the margin, or to rule one out."""
    FASTER = "faster"
    SAME = "same"


class Latency(NamedTuple):
    benchmark: str
    pace: Pace
    metric: Metric
    """HotSpot's time if either run has one. `vm_ns` must be shown as interpreted."""
    reason: str = ""
    """Why it is not comparable. The figures are then NaN."""
    before_ns: float = math.nan
    """The geometric mean of the processes' means."""
    after_ns: float = math.nan
    least_ratio: float = math.nan
    """The confidence interval of after / before."""
    greatest_ratio: float = math.nan


def compare_latency(
    old: Results, new: Results, *, selected: Selection = everything, margin: float = MARGIN
) -> tuple[Latency, ...]:
    """For each selected benchmark that both runs measured: worst first, then by identity."""
    earlier = {each.id: each for each in old.benchmarks if each.totals}
    pairs = [
        (earlier[each.id], each)
        for each in new.benchmarks
        if each.totals and each.id in earlier and selected(each.id)
    ]
    outcomes = []
    for before, after in pairs:
        metric: Metric = "hotspot_ns" if before.hotspot or after.hotspot else "vm_ns"
        if reason := _why_not_comparable(old, before, new, after, metric):
            outcomes.append(Latency(after.id, Pace.NOT_COMPARABLE, metric, reason))
        else:
            outcomes.append(_judge(before, after, metric, margin, FALSE_ALARMS / len(pairs)))
    return tuple(sorted(outcomes, key=lambda each: (list(Pace).index(each.pace), each.benchmark)))


def _judge(before: Benchmark, after: Benchmark, metric: Metric, margin: float, risk: float) -> Latency:
    from scipy.stats import ttest_ind

    old, new = _log_means(before, metric), _log_means(after, metric)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of processes that all agree
        interval = ttest_ind(new, old, equal_var=False).confidence_interval(1 - 2 * risk)
    low, high, limit = float(interval.low), float(interval.high), math.log1p(margin)
    if low > limit:
        pace = Pace.SLOWER
    elif high < -limit:
        pace = Pace.FASTER
    else:
        pace = Pace.SAME if high <= limit else Pace.UNCLEAR
    figures = (math.exp(min(each, 700)) for each in (fmean(old), fmean(new), low, high))
    return Latency(after.id, pace, metric, "", *figures)


def _log_means(benchmark: Benchmark, metric: Metric) -> list[float]:
    if metric == "hotspot_ns":
        forks = benchmark.hotspot.forks_ns if benchmark.hotspot else ()
    else:
        forks = tuple(fork.samples_ns for fork in benchmark.vm_timing.forks) if benchmark.vm_timing else ()
    return [math.log(fmean(fork)) for fork in forks if fork]


def _why_not_comparable(
    old: Results, before: Benchmark, new: Results, after: Benchmark, metric: Metric
) -> str:
    for age, benchmark in (("old", before), ("new", after)):
        processes = len(_log_means(benchmark, metric))
        if not processes:
            return f"the {age} run did not time it{' on HotSpot' * (metric == 'hotspot_ns')}"
        if processes < FEWEST_PROCESSES:
            advice = ": run both with --jmh '-f 5'" * (metric == "hotspot_ns")
            return f"the test needs {FEWEST_PROCESSES} processes, and the {age} run has {processes}{advice}"
    then, now = _conditions(old, before), _conditions(new, after)
    changed = (f"{name} changed from {then[name]} to {now[name]}" for name in then if then[name] != now[name])
    return next(changed, "")


def _conditions(run: Results, benchmark: Benchmark) -> dict[str, str]:
    """All but the code that a time depends on. @Fork's arguments are part of the code."""
    conditions = {
        "the machine": _describe(benchmark.machine or run.machine),
        "the JDK": str(run.jdk),
        "-D and -ea": " ".join(run.jvm_arguments) or "none",
    }
    if (jmh := benchmark.hotspot) is None:
        return conditions | {"indybench": run.indybench}
    warmup = f"{jmh.warmup_iterations} warm-ups of {jmh.warmup_time}"
    return conditions | {"JMH": f"{jmh.jmh} with {warmup} and iterations of {jmh.iteration_time}"}


def _describe(machine: Machine) -> str:
    return f"{machine.processor} ({machine.system}, {machine.architecture}, {machine.cores} cores)"
