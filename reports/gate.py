"""Comparing results with a baseline. Each benchmark is judged alone, in exact arithmetic."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from indybench.reports import metrics, work
from indybench.reports.baseline import Baseline, Entry, Selection, everything, measured_entries, portable
from indybench.reports.changes import SiteChange, site_changes
from indybench.reports.limits import DEFAULTS, Limit, Rule, limits_of
from indybench.reports.record import Benchmark, Plan, Results, Status

_UNSUPPORTED = "If a benchmark is to stay unsupported, `indybench accept --prune` drops it."
_OTHER_ARGUMENTS = "Give the baseline's -D and -ea, or run `indybench accept` with the new ones."
_REDEFINED = "After a change of @OperationsPerInvocation or of threads, run `indybench accept`."
_ACCEPT_AGAIN = "`indybench accept` records what the baseline lacks."
_JDK_UPDATE = "Use the baseline's JDK build, or run `indybench accept` on this one."
_OTHER_PLAN = "To count with the baseline's numbers, give `gate` the sources or classes."


class State(StrEnum):
    """Worst first."""

    REGRESSED = "regressed"
    FAILED = "failed"
    MISSING = "missing"
    NOT_COMPARABLE = "not comparable"
    UNSUPPORTED = "unsupported"
    """Our VM cannot run it, and the baseline does not have it. One that the baseline has is FAILED."""
    UNCLEAR = "unclear"
    """Of times only: they vary too much to tell."""
    NEW = "new"
    IMPROVED = "improved"
    SAME = "same"


class Change(NamedTuple):
    """Per operation, unless the metric is a maximum or a cold count."""

    metric: str
    before: Fraction
    after: Fraction

    @property
    def is_rise(self) -> bool:
        return self.after > self.before


class Breach(NamedTuple):
    metric: str
    value: Fraction
    ceiling: float


class Outcome(NamedTuple):
    benchmark: str
    state: State
    changes: tuple[Change, ...] = ()
    """Those beyond their limits."""
    reason: str = ""
    advice: str = ""
    """What to do, if that is not what its state usually calls for."""
    other_changes: tuple[Change, ...] = ()
    breaches: tuple[Breach, ...] = ()
    causes: tuple[SiteChange, ...] = ()
    """Of what fails the gate: allocations and then work, the largest first."""
    savings: tuple[SiteChange, ...] = ()
    """What fell meanwhile, by which the causes exceed the whole rise. The largest first."""
    is_excused: bool = False
    """It would fail the gate, but the user asked that it should not."""

    @property
    def exit_code(self) -> int:
        if self.state is State.REGRESSED:
            return 1
        return 2 * (self.state in (State.FAILED, State.MISSING, State.NOT_COMPARABLE) and not self.is_excused)


class Verdict(NamedTuple):
    outcomes: tuple[Outcome, ...]
    """Worst first, then by identity."""
    refusal: str = ""
    """Why the run as a whole cannot be judged."""
    notice: str = ""
    has_baseline: bool = True
    """Otherwise there is nothing to `accept`."""

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], results: Results, selected: Selection) -> "Verdict":
        """Only a shard may pass with nothing measured."""
        ranks = {state: rank for rank, state in enumerate(State)}
        verdict = cls(tuple(sorted(outcomes, key=lambda each: (ranks[each.state], each.benchmark))))
        measured = any(each.status is Status.OK and selected(each.id) for each in results.benchmarks)
        if measured or results.filter.shard or verdict.number_of(State.REGRESSED):
            return verdict
        return verdict._replace(refusal="No benchmark was measured.")

    def number_of(self, state: State) -> int:
        return sum(outcome.state is state for outcome in self.outcomes)

    @property
    def exit_code(self) -> int:
        codes = {outcome.exit_code for outcome in self.outcomes}
        return 1 if 1 in codes else 2 if self.refusal or 2 in codes else 0


def compare(
    baseline: Baseline,
    results: Results,
    *,
    selected: Selection = everything,
    rules: Sequence[Rule] = (),
    excuse_jdk: bool = False,
) -> Verdict:
    """`excuse_jdk` passes a benchmark that only an update of the JDK has made dearer."""
    if refusal := _why_not_comparable(baseline, results):
        return Verdict((), refusal=f"Not comparable: {refusal}")
    accepted, measured = baseline.entries(), measured_entries(results)
    present = {benchmark.id: benchmark for benchmark in results.benchmarks}
    outcomes = [Outcome(name, State.MISSING) for name in accepted.keys() - present.keys() if selected(name)]
    for name in filter(selected, present):
        before, after = accepted.get(name), measured.get(name)
        outcome = _judge(before, after, present[name], results.jvm_arguments, limits_of(name, rules))
        if baseline.jdk != results.jdk and _is_the_jdks_doing(outcome, before, after):
            outcome = outcome._replace(
                state=State.NOT_COMPARABLE,
                reason="the JDK changed, and the whole rise is inside its code",
                advice=_JDK_UPDATE,
                causes=(),
                savings=(),
                is_excused=excuse_jdk,
            )
        outcomes.append(outcome)
    verdict = Verdict.of(outcomes, results, selected)
    if baseline.jdk == results.jdk:
        return verdict
    return verdict._replace(
        notice=f"The baseline is from JDK {baseline.jdk}, and this run from {results.jdk}."
    )


def needing_a_trace(baseline: Baseline, results: Results, rules: Sequence[Rule]) -> list[str]:
    """The benchmarks that plain counting leaves without a verdict, or without a cause for it."""
    if _why_not_comparable(baseline, results):
        return []
    accepted, wanted = baseline.entries(), []
    for name, after in measured_entries(results).items():
        before, limits = accepted.get(name), limits_of(name, rules)
        if (
            limits.keys() & metrics.TRACED
            or _breaches(after, limits)
            or (limits["work"].ceiling is not None and after.adapter_bytecodes)
            or (before and before.adapter_bytecodes != after.adapter_bytecodes)
            or (before and judge_counts(before, after, limits).state is State.REGRESSED)
        ):
            wanted.append(name)
    return wanted


def judge_counts(before: Entry, after: Entry, limits: Mapping[str, Limit] = DEFAULTS) -> Outcome:
    """Per operation, whatever their plans and JDKs."""
    old, new = before.figures(), after.figures()
    old["work"], new["work"] = work.of_both(before, after)
    beyond: list[Change] = []
    others: list[Change] = []
    for metric in (each for each in new if each in old and old[each] != new[each]):
        change = Change(metric, old[metric], new[metric])
        margin = limits.get(metric, Limit()).margin(change.before)
        is_beyond = margin is not None and abs(change.after - change.before) > margin
        if is_beyond and metric == "work" and change.is_rise:
            is_beyond = not work.rose_only_by_glue(before, after, limits[metric])
        (beyond if is_beyond else others).append(change)
    rose = any(change.is_rise for change in beyond)
    state = State.REGRESSED if rose else State.IMPROVED if beyond else State.SAME
    return Outcome(after.id, state, tuple(beyond), other_changes=tuple(others))


def _why_not_comparable(baseline: Baseline, results: Results) -> str:
    if baseline.jdk.feature != results.jdk.feature:
        return (
            f"the JDK changed from {baseline.jdk} to {results.jdk}. "
            f"Use JDK {baseline.jdk.feature}, or run `indybench accept`."
        )
    if baseline.counting_rules != results.counting_rules:
        return (
            f"the counting rules changed from version {baseline.counting_rules} to {results.counting_rules}. "
            "Use the indybench release that wrote the baseline, or run `indybench accept`."
        )
    return ""


def _judge(
    before: Entry | None,
    after: Entry | None,
    benchmark: Benchmark,
    arguments: tuple[str, ...],
    limits: Mapping[str, Limit],
) -> Outcome:
    if before and portable(before.jvm_arguments) != portable(arguments):
        old, new = (shlex.join(each) or "no -D or -ea" for each in (before.jvm_arguments, arguments))
        return _not_comparable(benchmark.id, old, new, _OTHER_ARGUMENTS)
    if after is None:
        return _judge_unmeasured(before, benchmark)
    outcome = _judge_measured(before, after, limits) if before else Outcome(after.id, State.NEW)
    if breaches := _breaches(after, limits):
        outcome = outcome._replace(state=State.REGRESSED, breaches=breaches, reason="", advice="")
    if outcome.state is State.REGRESSED:
        return _with_causes(outcome, before, benchmark)
    if untraced := sorted(limits.keys() & metrics.TRACED - after.figures().keys()):
        reason = (
            f"{untraced[0]} has a limit, but tracing failed: {benchmark.replay_error or 'it did not run'}"
        )
        return Outcome(after.id, State.FAILED, reason=reason)
    return outcome


def _judge_measured(before: Entry, after: Entry, limits: Mapping[str, Limit]) -> Outcome:
    if (old := _describe(before.plan)) != (new := _describe(after.plan)):
        redefined = before.plan.operations_per_invocation != after.plan.operations_per_invocation
        return _not_comparable(after.id, old, new, _REDEFINED if redefined else _OTHER_PLAN)
    outcome = judge_counts(before, after, limits)
    for metric in sorted(limits.keys() - before.figures().keys() - {"work"}):
        if outcome.state is not State.REGRESSED and limits[metric].margin(Fraction()) is not None:
            return _not_comparable(after.id, f"no {metric}", "a limit on it", _ACCEPT_AGAIN)
    return outcome


def _judge_unmeasured(before: Entry | None, benchmark: Benchmark) -> Outcome:
    failure = Outcome(benchmark.id, State.FAILED, reason=benchmark.error or benchmark.status)
    if benchmark.status is Status.UNSUPPORTED:
        return failure._replace(advice=_UNSUPPORTED) if before else failure._replace(state=State.UNSUPPORTED)
    if before and _bytecodes_of_plan(before) < (benchmark.exhausted_budget or 0):
        return failure._replace(state=State.REGRESSED)
    return failure


def _bytecodes_of_plan(entry: Entry) -> Fraction:
    """Warm-up included. A budget below this is too small for the accepted code as well."""
    each = Fraction(entry.bytecodes + entry.adapter_bytecodes, entry.plan.measured)
    return each * (entry.plan.warmup + entry.plan.measured)


def _breaches(entry: Entry, limits: Mapping[str, Limit]) -> tuple[Breach, ...]:
    figures = entry.figures() | {"work": work.of_both(entry, entry)[0]}
    return tuple(
        Breach(metric, figures[metric], limit.ceiling or 0)
        for metric, limit in limits.items()
        if metric in figures and limit.is_above_ceiling(figures[metric])
    )


def _with_causes(outcome: Outcome, before: Entry | None, benchmark: Benchmark) -> Outcome:
    """Where a ceiling is passed and nothing has risen, every site is a cause."""
    failing = [each.metric for each in outcome.changes if each.is_rise]
    failing += [each.metric for each in outcome.breaches]
    of_memory = any(each in ("bytes", "objects", "escaping_bytes", "peak_live_bytes") for each in failing)
    of_work = any(each.startswith(("work", "bytecodes", "adapter", "copied", "calls")) for each in failing)

    def changes(since: Entry | None) -> list[SiteChange]:
        found = site_changes(since, benchmark)
        return [each for each in found if (of_work if each.metric == "work" else of_memory)]

    found = changes(before)
    if outcome.breaches and not any(each.is_rise for each in found):
        found = changes(None)
    falls = [each for each in found if not each.is_rise and each.metric in failing]
    return outcome._replace(
        causes=tuple(each for each in found if each.is_rise),
        savings=tuple(sorted(falls, key=lambda each: each.amount)),
    )


def _is_the_jdks_doing(outcome: Outcome, before: Entry | None, after: Entry | None) -> bool:
    if outcome.state is not State.REGRESSED or outcome.breaches:
        return False
    return bool(before and after and before.own == after.own)


def _not_comparable(name: str, old: str, new: str, advice: str) -> Outcome:
    reason = f"the baseline has {old}; this run has {new}"
    return Outcome(name, State.NOT_COMPARABLE, reason=reason, advice=advice)


def _describe(plan: Plan) -> str:
    """Every number in which two plans must agree."""
    each = f" of {plan.operations_per_invocation:,} operations" if plan.operations_per_invocation > 1 else ""
    return f"{plan.warmup:,} warm-up and {plan.measured:,} measured invocations{each}"
