"""Comparing results with a baseline. Each benchmark is judged alone, in exact arithmetic."""

import shlex
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from indybench.reports.baseline import Baseline, Entry, Selection, everything, measured_entries
from indybench.reports.record import Benchmark, Plan, Results, Status

# A change in work counts when it is over both of these.
WORK_SHARE = Fraction(1, 100)
WORK_PER_OPERATION = Fraction(10)

COPIED_BYTES_PER_BYTECODE = 8

_UNSUPPORTED = "If a benchmark is to stay unsupported, `indybench accept --prune` drops it."
_OTHER_ARGUMENTS = "Give the baseline's -D and -ea, or run `indybench accept` with the new ones."
_REDEFINED = "After a change of @OperationsPerInvocation or of threads, run `indybench accept`."


class State(StrEnum):
    """Worst first."""

    REGRESSED = "regressed"
    FAILED = "failed"
    MISSING = "missing"
    NOT_COMPARABLE = "not comparable"
    UNSUPPORTED = "unsupported"
    """Our VM cannot run it, and the baseline does not have it. One that the baseline has is FAILED."""
    NEW = "new"
    IMPROVED = "improved"
    SAME = "same"


class Change(NamedTuple):
    """A difference beyond the limits, per operation."""

    metric: str
    before: Fraction
    after: Fraction

    @property
    def is_rise(self) -> bool:
        return self.after > self.before


class Outcome(NamedTuple):
    benchmark: str
    state: State
    changes: tuple[Change, ...] = ()
    reason: str = ""
    advice: str = ""
    """What to do, if that is not what its state usually calls for."""


class Verdict(NamedTuple):
    outcomes: tuple[Outcome, ...]
    """Worst first, then by identity."""
    refusal: str = ""
    """Why the run as a whole cannot be judged."""
    notice: str = ""

    def number_of(self, state: State) -> int:
        return sum(outcome.state is state for outcome in self.outcomes)

    @property
    def exit_code(self) -> int:
        states = {outcome.state for outcome in self.outcomes}
        if State.REGRESSED in states:
            return 1
        return 2 if self.refusal or states & {State.FAILED, State.MISSING, State.NOT_COMPARABLE} else 0


def compare(baseline: Baseline, results: Results, *, selected: Selection = everything) -> Verdict:
    if refusal := _why_not_comparable(baseline, results):
        return Verdict((), refusal=f"Not comparable: {refusal}")
    accepted, measured = baseline.entries(), measured_entries(results)
    present = {benchmark.id: benchmark for benchmark in results.benchmarks}
    outcomes = [
        _judge(name, accepted.get(name), measured.get(name), present.get(name), results.jvm_arguments)
        for name in accepted.keys() | present.keys()
        if selected(name)
    ]
    outcomes.sort(key=lambda outcome: (list(State).index(outcome.state), outcome.benchmark))
    verdict = Verdict(tuple(outcomes))
    if not (any(map(selected, measured)) or results.filter.shard or verdict.number_of(State.REGRESSED)):
        return verdict._replace(refusal="No benchmark was measured.")
    if baseline.jdk != results.jdk:
        return verdict._replace(
            notice=f"The baseline is from JDK {baseline.jdk} and this run from {results.jdk}, "
            "so a change may come from the JDK's own code."
        )
    return verdict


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
    name: str,
    before: Entry | None,
    after: Entry | None,
    benchmark: Benchmark | None,
    arguments: tuple[str, ...],
) -> Outcome:
    if benchmark is None:
        return Outcome(name, State.MISSING)
    if before and before.jvm_arguments != arguments:
        old, new = (shlex.join(each) or "no -D or -ea" for each in (before.jvm_arguments, arguments))
        return _not_comparable(name, old, new, _OTHER_ARGUMENTS)
    if after is None:
        return _judge_unmeasured(before, benchmark)
    if before is None:
        return Outcome(name, State.NEW)
    if (old := _describe(before.plan)) != (new := _describe(after.plan)):
        redefined = before.plan.operations_per_invocation != after.plan.operations_per_invocation
        return _not_comparable(name, old, new, _REDEFINED if redefined else "")
    return judge_counts(before, after)


def judge_counts(before: Entry, after: Entry) -> Outcome:
    """Per operation, whatever their plans and JDKs."""
    changes = _changes(before, after)
    if any(change.is_rise for change in changes):
        return Outcome(after.id, State.REGRESSED, changes)
    return Outcome(after.id, State.IMPROVED if changes else State.SAME, changes)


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


def _not_comparable(name: str, old: str, new: str, advice: str) -> Outcome:
    reason = f"the baseline has {old}; this run has {new}"
    return Outcome(name, State.NOT_COMPARABLE, reason=reason, advice=advice)


def _describe(plan: Plan) -> str:
    """Every number in which two plans must agree."""
    each = f" of {plan.operations_per_invocation:,} operations" if plan.operations_per_invocation > 1 else ""
    return f"{plan.warmup:,} warm-up and {plan.measured:,} measured invocations{each}"


def _changes(before: Entry, after: Entry) -> tuple[Change, ...]:
    old, new = _gated(before), _gated(after)
    allowed = {"work": max(old["work"] * WORK_SHARE, WORK_PER_OPERATION)}
    return tuple(
        Change(metric, old[metric], new[metric])
        for metric in old
        if abs(new[metric] - old[metric]) > allowed.get(metric, 0)
    )


def _gated(entry: Entry) -> dict[str, Fraction]:
    work = entry.bytecodes + Fraction(entry.copied_bytes, COPIED_BYTES_PER_BYTECODE)
    totals = {"bytes": Fraction(entry.bytes), "objects": Fraction(entry.objects), "work": work}
    return {metric: total / entry.plan.operations for metric, total in totals.items()}
