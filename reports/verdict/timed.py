"""The verdict on the times of two runs."""

from indybench.reports.baseline import Selection
from indybench.reports.gate import Outcome, State, Verdict
from indybench.reports.latency import Latency, Pace, compare_latency
from indybench.reports.layout import TIME_CAVEAT, format_time
from indybench.reports.record import Results, Status

_STATES = {
    Pace.SLOWER: State.REGRESSED,
    Pace.NOT_COMPARABLE: State.NOT_COMPARABLE,
    Pace.UNCLEAR: State.UNCLEAR,
    Pace.FASTER: State.IMPROVED,
    Pace.SAME: State.SAME,
}


def compare_times(old: Results, new: Results, selected: Selection, margin: float) -> Verdict:
    times = compare_latency(old, new, selected=selected, margin=margin)
    outcomes = {
        each.benchmark: Outcome(each.benchmark, _STATES[each.pace], reason=_say(each)) for each in times
    }
    earlier = {each.id for each in old.benchmarks if each.totals and selected(each.id)}
    for each in new.benchmarks:
        if each.status is not Status.OK:
            is_lost = each.id in earlier or each.status is not Status.UNSUPPORTED
            state = State.FAILED if is_lost else State.UNSUPPORTED
            outcomes[each.id] = Outcome(each.id, state, reason=each.error or each.status)
        outcomes.setdefault(each.id, Outcome(each.id, State.NEW))
    missing = [Outcome(name, State.MISSING) for name in earlier - outcomes.keys()]
    verdict = Verdict.of([*outcomes.values(), *missing], new, selected)._replace(has_baseline=False)
    notice = f"A time has changed if its whole confidence interval is more than {margin * 100:g}% away."
    is_interpreted = any(each.metric == "vm_ns" and not each.reason for each in times)
    return verdict._replace(notice=f"{notice} {TIME_CAVEAT}" if is_interpreted else notice)


def _say(latency: Latency) -> str:
    if latency.reason:
        return latency.reason
    where = "on HotSpot" if latency.metric == "hotspot_ns" else "interpreted"
    return (
        f"{format_time(latency.before_ns)} -> {format_time(latency.after_ns)} ns per operation {where} "
        f"({latency.least_ratio - 1:+.0%} to {latency.greatest_ratio - 1:+.0%})"
    )
