"""What changed from one run to another.

Counts are judged by the gate's rule, but per operation and whatever the JDK or the plan: a report shows
what the gate would refuse to judge, and says why to be careful.
"""

import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup

from indybench.reports.baseline import Entry, measured_entries
from indybench.reports.changes import SiteChange, site_changes
from indybench.reports.gate import Change, State, judge_counts
from indybench.reports.latency import Latency, Pace, compare_latency
from indybench.reports.layout import Row, Section, plural, sections
from indybench.reports.record import Results, Status


class Run(NamedTuple):
    name: str
    results: Results
    sections: list[Section]
    rows: Mapping[str, Row]
    """By identity, in reading order."""
    entries: Mapping[str, Entry]

    @classmethod
    def of(cls, name: str, results: Results) -> "Run":
        classes = sections(results)
        rows = {row.benchmark.id: row for section in classes for row in section.rows}
        return cls(name, results, classes, rows, measured_entries(results))

    @property
    def is_timed(self) -> bool:
        return any(each.hotspot for each in self.results.benchmarks)


class Difference(NamedTuple):
    """One benchmark in two runs."""

    id: str
    state: State | None
    """None if neither run measured it."""
    before: Row | None
    after: Row | None
    changes: tuple[Change, ...] = ()
    pace: Pace | None = None
    """On HotSpot."""

    @property
    def is_paired(self) -> bool:
        return self.state in (State.REGRESSED, State.IMPROVED, State.SAME)

    @property
    def has_other_plan(self) -> bool:
        return self.is_paired and len({row.benchmark.plan for row in (self.before, self.after) if row}) > 1

    @property
    def has_cause(self) -> bool:
        return bool(self.changes or self.moved("escaping_bytes"))

    def sites(self) -> list[SiteChange]:
        """Where the changes that count come from, those that explain the state first."""
        if not (self.has_cause and self.before and self.after):
            return []
        metrics = [each.metric for each in self.changes] or ["escaping_bytes"]
        kinds = {metric == "work" for metric in metrics}
        sign = -1 if self.state is State.IMPROVED else 1
        found = site_changes(Entry.of(self.before.benchmark), self.after.benchmark)
        return sorted(
            (each for each in found if (each.metric == "work") in kinds),
            key=lambda each: (each.amount * sign < 0, each.metric == "work", -abs(each.amount)),
        )

    def moved(self, metric: str) -> str:
        """ "rose" or "fell", if the figure's change counts."""
        if metric == "hotspot_ns":
            return "rose" if self.pace is Pace.SLOWER else "fell" if self.pace is Pace.FASTER else ""
        before, after = (row.figures.get(metric) if row else None for row in (self.before, self.after))
        if not self.is_paired or before is None or after is None or before == after:
            return ""
        gated = "work" if metric in ("bytecodes", "copied_bytes") else metric
        counts = metric == "escaping_bytes" or any(each.metric == gated for each in self.changes)
        return ("rose" if after > before else "fell") * counts


class Comparison:
    def __init__(self, before: Run, after: Run) -> None:
        self.before, self.after = before, after
        self.is_timed = before.is_timed and after.is_timed
        latencies = compare_latency(before.results, after.results, selected=self._is_timed_in_both)
        self._latencies = {each.benchmark: each for each in latencies}
        found = (
            differ(name, before, after, self._latencies.get(name))
            for name, row in {**after.rows, **before.rows}.items()
            if name in after.rows or after.results.filter.admits(name, row.benchmark.params)
        )
        self.differences = {each.id: each for each in sorted(found, key=_worst_first)}

    def having(self, *states: State) -> list[Difference]:
        return [each for each in self.differences.values() if each.state in states]

    @property
    def changed(self) -> list[Difference]:
        return self.having(*(state for state in State if state is not State.SAME))

    @property
    def ungated(self) -> list[Difference]:
        """The same to the gate, but not in escaping bytes or in time on HotSpot."""
        return [each for each in self.having(State.SAME) if each.has_cause or each.moved("hotspot_ns")]

    @property
    def headline(self) -> str:
        told = (State.REGRESSED, State.FAILED, State.MISSING, State.IMPROVED)
        parts = [(len(found), state) for state in told if (found := self.having(state))]
        if not parts:
            return (
                "Nothing regressed or improved"
                if self.having(State.SAME)
                else "These runs have no counts in common"
            )
        (number, state), *others = parts
        return ", ".join(
            [
                f"{plural(number, 'benchmark')} {'went ' * (state is State.MISSING)}{state}",
                *(f"{n:,}\N{NO-BREAK SPACE}{each}" for n, each in others),
            ]
        )

    def cautions(self) -> Iterator[Markup]:
        """What else differs between the runs, and may be the cause."""
        before, after = self.before.results, self.after.results
        if before.jdk != after.jdk:
            yield Markup("The JDKs differ, so a change may come from the JDK's own code or its javac.")
        if before.jvm_arguments != after.jvm_arguments:
            arguments = (shlex.join(each.jvm_arguments) or "none" for each in (before, after))
            yield Markup("The JVM arguments differ: {}, then {}.").format(*arguments)
        if before.counting_rules != after.counting_rules:
            yield Markup(
                "The runs were counted under different rules, so the same code may count differently."
            )
        if replanned := sum(each.has_other_plan for each in self.differences.values()):
            yield Markup(
                "\N{DAGGER} {} ran different numbers of operations. Figures are compared per operation, "
                "so a cost that comes only now and then may seem to change. "
                "<code>run --baseline</code> avoids that."
            ).format(plural(replanned, "benchmark"))
        if reason := next((each.reason for each in self._latencies.values() if each.reason), ""):
            yield Markup("Times on HotSpot are shown but not judged: {}.").format(reason)

    def _is_timed_in_both(self, name: str) -> bool:
        return all(run.rows[name].benchmark.hotspot for run in (self.before, self.after))


def differ(name: str, before: Run, after: Run, latency: Latency | None = None) -> Difference:
    old, new, row = before.entries.get(name), after.entries.get(name), after.rows.get(name)
    found = Difference(name, None, before.rows.get(name), row)
    if old and new:
        outcome = judge_counts(old, new)
        return found._replace(
            state=outcome.state, changes=outcome.changes, pace=latency.pace if latency else None
        )
    if old:
        unfinished = row is None or row.benchmark.status is Status.INTERRUPTED
        return found._replace(state=State.MISSING if unfinished else State.FAILED)
    return found._replace(state=State.NEW if new else None)


def _worst_first(difference: Difference) -> tuple[float, ...]:
    """By state, then by the largest relative change, then by the largest absolute one.

    One is added to each end of a ratio, so that a few bytes from nothing do not outrank thousands from a few.
    """
    counted = [each for each in difference.changes if each.is_rise == (difference.state is State.REGRESSED)]
    ends = [sorted((each.before, each.after)) for each in counted]
    return (
        [*State, None].index(difference.state),
        -max((float((high + 1) / (low + 1)) for low, high in ends), default=0),
        -max((float(high - low) for low, high in ends), default=0),
    )
