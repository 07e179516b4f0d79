"""The sentences of a verdict. They hold users' text as it is: each output makes it safe in its own way."""

from collections.abc import Sequence
from fractions import Fraction

from indybench.reports import layout, metrics
from indybench.reports.changes import SiteChange
from indybench.reports.gate import Breach, Change, Outcome, State, Verdict
from indybench.reports.layout import format_count, format_difference, plural

MOST_CAUSES = 5

_ADVICE = {
    State.REGRESSED: "If a rise is intended, `indybench accept` records it.",
    State.MISSING: "If a benchmark is gone for good, `indybench accept --prune` drops it.",
    State.NEW: "A new benchmark is not guarded until `indybench accept` records it.",
    State.IMPROVED: "`indybench accept` records an improvement, so that it cannot be lost unnoticed.",
}
_CEILING = "A ceiling holds whatever the baseline says: it is set in indybench.toml."
_WORK = "Work is bytecodes + copied_bytes / 8, with the adapters of method handles but not of lambdas."
_SHOWN_WITHOUT_A_LIMIT = (
    *("bytes", "escaping_bytes", "objects", "work", "adapter_bytecodes", "copied_bytes", "calls"),
    *("max_depth", "peak_live_bytes", "cold_bytes", "cold_bootstrap_calls"),
)


def noteworthy(verdict: Verdict) -> list[Outcome]:
    return [outcome for outcome in verdict.outcomes if outcome.state is not State.SAME]


def summary(verdict: Verdict) -> str:
    """For example "Gate failed: 1 regressed, 12 same."."""
    numbers = ", ".join(f"{number:,} {state}" for state in State if (number := verdict.number_of(state)))
    return f"Gate {'failed' if verdict.exit_code else 'passed'}{numbers and ': '}{numbers}."


def notes(verdict: Verdict) -> list[str]:
    """How to read it, and what to do."""
    changes = [change for outcome in verdict.outcomes for change in outcome.changes]
    found = [verdict.refusal, verdict.notice]
    if any(change.metric == "work" for change in changes):
        found.append(_WORK)
    if any(change.is_rise for change in changes):
        found.append(layout.COUNTS_CAVEAT)
    if verdict.has_baseline:
        found += map(_advice, verdict.outcomes)
    return [*filter(None, dict.fromkeys(found))]


def _advice(outcome: Outcome) -> str:
    return _CEILING if outcome.breaches else outcome.advice or _ADVICE.get(outcome.state, "")


def detail(outcome: Outcome) -> str:
    return "\n".join(filter(None, [outcome.reason, *figures(outcome), *causes(outcome), others(outcome)]))


def figures(outcome: Outcome) -> list[str]:
    """Those that decided it."""
    return [*map(_describe_breach, outcome.breaches), *map(_describe_change, outcome.changes)]


def causes(outcome: Outcome) -> list[str]:
    """The rises, and then what fell meanwhile."""
    found: list[str] = []
    for changes, most, noun in ((outcome.causes, MOST_CAUSES, "rise"), (outcome.savings, 2, "fall")):
        shown = largest(changes, most)
        found += map(str, shown)
        if left := len(changes) - len(shown):
            found.append(f"and {plural(left, f'smaller {noun}')}")
    return found


def largest(changes: Sequence[SiteChange], most: int) -> list[SiteChange]:
    """So many of each kind, so that many small allocations do not hide the work."""
    work = [each for each in changes if each.metric == "work"]
    return [each for each in changes if each.metric != "work"][:most] + work[:most]


def others(outcome: Outcome) -> str:
    """What else moved."""
    changes = {each.metric: each for each in outcome.other_changes}
    moved = [changes[metric] for metric in _SHOWN_WITHOUT_A_LIMIT if metric in changes]
    text = ", ".join(f"{each.metric} {_number(each.before)} -> {_number(each.after)}" for each in moved)
    return text and f"also: {text}"


def _describe_change(change: Change) -> str:
    rise = change.after - change.before
    share = f", {float(rise / change.before):+.1%}" if 0 < change.before <= abs(rise) * 1000 else ""
    return (
        f"{change.metric}: {_number(change.before)} -> {_number(change.after)}{_unit(change.metric)} "
        f"({format_difference(rise)}{share})"
    )


def _describe_breach(breach: Breach) -> str:
    return (
        f"{breach.metric}: {_number(breach.value)}{_unit(breach.metric)}, "
        f"over its ceiling of {format_count(breach.ceiling)}"
    )


def _unit(metric: str) -> str:
    return " per operation" * metrics.is_per_operation(metric)


def _number(value: Fraction) -> str:
    return format_count(float(value))
