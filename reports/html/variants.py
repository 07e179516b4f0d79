"""Which benchmarks are read side by side, and against which baseline."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import ROUND_DOWN, ROUND_UP
from typing import NamedTuple

from indybench.reports.html.wording import times
from indybench.reports.latency import FEWEST_PROCESSES, MARGIN
from indybench.reports.layout import Row, Section
from indybench.reports.record import Benchmark, Status, format_params

FORK_DRIFT = 1.5
"""One fork's error leaves out the variation between JVMs, which has moved unchanged code by 46%."""
TINY_NS, TINY_DRIFT = 3, 2
"""An operation of a few cycles varies more: forks of the same bytecode have taken 1.4 and 2.3 ns."""
_LOOSE = 0.8
"""If the error allows a gap below this share of the measured one, the measured one is not quoted."""


class Ratio(NamedTuple):
    bound: str
    """Empty if it is the measured ratio, and not the nearest to 1 that the error allows."""
    text: str


class Group(NamedTuple):
    """Alternatives: the methods of a class, at one setting of its parameters."""

    setting: str
    """Empty if there are no parameters, or if it is the parameters that are compared."""
    rows: list[Row]
    """The baseline leads."""

    @property
    def baseline(self) -> Row | None:
        return next((row for row in self.rows if row.is_baseline), None)

    def name(self, row: Row) -> str:
        return row.benchmark.method if self.setting else row.label

    def having(self, *metrics: str) -> list[Row]:
        """Leaves out a benchmark that failed, even if it was counted first."""
        measured = (row for row in self.rows if row.benchmark.status is Status.OK)
        return [row for row in measured if all(metric in row.figures for metric in metrics)]


class Variants(NamedTuple):
    section: Section
    groups: list[Group]
    choice: str
    """Why the baseline is the baseline, if no lesson named it."""

    @property
    def telling(self) -> Group:
        """The group that the finding is about: of the fullest, that with the largest parameters."""
        return max(reversed(self.groups), key=lambda group: len(group.having("bytes")))

    @property
    def baseline_name(self) -> str:
        baseline = self.telling.baseline
        return self.telling.name(baseline) if baseline else ""


def least_ratio(row: Row, other: Row) -> float:
    """The lowest ratio of their times on HotSpot that JMH's intervals allow. 0 if that cannot be known."""
    ours, theirs = (interval(each.figures, "hotspot_ns") for each in (row, other))
    return ours[0] / theirs[1] if ours and theirs and row.benchmark.machine == other.benchmark.machine else 0


def is_slower(row: Row, other: Row) -> bool:
    if all(len(samples(each.benchmark, "hotspot_ns")) >= FEWEST_PROCESSES for each in (row, other)):
        return least_ratio(row, other) >= 1 + MARGIN
    return least_ratio(row, other) >= (
        TINY_DRIFT if other.figures.get("hotspot_ns", 0) < TINY_NS else FORK_DRIFT
    )


def is_near(row: Row, other: Row) -> bool:
    """Of two whose speeds are not told apart: their means are close, and it is not noise that hides a gap."""
    low, high = sorted(each.figures["hotspot_ns"] for each in (row, other))
    return high < low * FORK_DRIFT


def differ_in_speed(row: Row, other: Row) -> bool:
    return is_slower(row, other) or is_slower(other, row)


def time_ratio(row: Row, other: Row) -> Ratio:
    """Of two that differ in speed."""
    measured = row.figures["hotspot_ns"] / other.figures["hotspot_ns"]
    if measured > 1 and (least := least_ratio(row, other)) < measured * _LOOSE:
        return Ratio("\N{GREATER-THAN OR EQUAL TO}", times(least, ROUND_DOWN))
    if measured < 1 and (most := 1 / least_ratio(other, row)) * _LOOSE > measured:
        return Ratio("\N{LESS-THAN OR EQUAL TO}", times(most, ROUND_UP))
    return Ratio("", times(measured))


def interval(figures: Mapping[str, float], metric: str) -> tuple[float, float] | None:
    """JMH's confidence interval, or on our VM the range of the processes' medians."""
    if (error := figures.get(f"{metric}_error")) is not None:
        return max(0, figures[metric] - error), figures[metric] + error
    if f"{metric}_low" in figures:
        return figures[f"{metric}_low"], figures[f"{metric}_high"]
    return None


def samples(benchmark: Benchmark, metric: str) -> list[tuple[float, ...]]:
    """The times of each process that has any."""
    if metric == "hotspot_ns":
        return [*filter(None, benchmark.hotspot.forks_ns)] if benchmark.hotspot else []
    return [fork.samples_ns for fork in benchmark.vm_timing.forks] if benchmark.vm_timing else []


def all_bytecodes(row: Row, prefix: str = "") -> float:
    """A lambda's constructor is an adapter and an anonymous class's is not, so a fair total has both."""
    return row.figures[f"{prefix}bytecodes"] + row.figures[f"{prefix}adapter_bytecodes"]


def counted_cost(row: Row) -> tuple[float, float]:
    return row.figures["bytes"], all_bytecodes(row)


def arrange(section: Section) -> Variants:
    settings = defaultdict(list)
    for row in section.rows:
        settings[format_params(row.benchmark.params)].append(row)
    across_settings = len(settings) == len(section.rows)
    groups = [Group("", section.rows)] if across_settings else [Group(*each) for each in settings.items()]
    variants = Variants(section, groups, "")
    telling = variants.telling
    candidates = telling.having("bytes")
    if len(candidates) < 2 or any(row.is_baseline for row in section.rows):
        return variants

    named = [row for row in candidates if "baseline" in row.benchmark.method.lower()]
    chosen = telling.name(min(named or candidates, key=counted_cost))

    def led(group: Group) -> Group:
        rows = [row._replace(is_baseline=group.name(row) == chosen) for row in group.rows]
        return group._replace(
            rows=rows if across_settings else sorted(rows, key=lambda row: not row.is_baseline)
        )

    tied = sum(row.figures["bytes"] == min(map(counted_cost, candidates))[0] for row in candidates) > 1
    reason = "runs the fewest bytecodes of those that allocate least" if tied else "allocates least"
    return Variants(section, [led(group) for group in groups], "is named so" if named else reason)
