"""What a group's figures say, in sentences.

Only HotSpot's times may call one variant faster, and only beyond their error. Counted bytes are said to be
from before the JIT, and come with their escaping part.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from indybench.reports.annotation import allocation_summary
from indybench.reports.html.bars import causes, hotspot_bytes
from indybench.reports.html.variants import (
    Group,
    Variants,
    all_bytecodes,
    counted_cost,
    is_slower,
    time_ratio,
)
from indybench.reports.html.wording import code, duration, listed, size
from indybench.reports.layout import COLD_CAVEAT, Row, format_count, format_hotspot_bytes
from indybench.reports.profile import Cause

_NAMED_CAUSE = {
    Cause.CAPTURING_LAMBDA: "capturing lambdas",
    Cause.BOUND_METHOD_REFERENCE: "bound method references",
    Cause.ANONYMOUS_CLASS: "anonymous classes",
    Cause.CLOJURE_FN: "Clojure fns",
    Cause.KOTLIN_REF: "Kotlin Refs",
    Cause.LAZY_SEQ_CELL: "lazy-seq cells",
    Cause.ITERATOR: "iterators",
    Cause.METHOD_HANDLE: "method handles",
    Cause.EXCEPTION: "exceptions",
    Cause.ARRAY: "arrays",
    Cause.OBJECT: "plain objects",
}
_FOOTPRINTS = {
    "max_depth": ("{} needs <b>{} stack frames</b>, against {} for {}.", "stack frames"),
    "peak_live_bytes": ("At its peak, {} keeps <b>{} bytes alive</b>, against {} for {}.", "bytes alive"),
}
"""A sentence, and a unit."""


class Gap(NamedTuple):
    """The two ends of a group, by the measure that suits its class."""

    cheapest: Row
    costliest: Row
    level: int
    """How many others cannot be told from the cheapest."""
    amount: Markup
    reason: str = ""


def sentences(variants: Variants) -> dict[str, Markup]:
    """By their subject, the most telling first."""
    group, section = variants.telling, variants.section
    if not group.having("bytes"):
        return {}
    if section.first_use and group.having("cold_bytes"):
        return {"First use": _first_use(group)}
    found = {
        "Footprint": _footprint(group) if section.footprint else (),
        "Time": _speed(group),
        "Allocation": _allocation(group),
    }
    return {subject: text for subject, each in found.items() if (text := Markup(" ").join(each))}


def gap(variants: Variants) -> Gap | None:
    """None if nothing sets the variants apart."""
    group, section = variants.telling, variants.section

    def counted(metric: str, measure: str, show: Callable[[float], str] = size) -> Gap | None:
        if not (ends := _ends(group, metric)):
            return None
        least, most = (row.figures[metric] for row in ends)
        level = sum(row.figures[metric] == least for row in group.having(metric)) - 1
        return Gap(*ends, level, Markup("<b>+{}</b> {}").format(show(most - least), measure))

    if section.first_use:
        return counted("cold_bytes", "at first use")
    if section.footprint:
        metric = _footprints(group)[0]
        return counted(metric, _FOOTPRINTS[metric][1], format_count)
    if race := _race(group):
        amount = Markup("{} <b>{}</b> the time").format(*_ratio(*race))
        found: Gap | None = Gap(*race, len(_level(group, race[0])), amount)
    else:
        found = counted("bytes", "before the JIT")
    return found and found._replace(reason=_extra_cause(found.costliest, found.cheapest))


def why_no_gap(variants: Variants) -> str:
    group, section = variants.telling, variants.section
    rows = group.having("bytes")
    if len(rows) < 2:
        return f"One benchmark: {allocation_summary(rows[0].figures)}." if rows else "Nothing was measured."
    if section.first_use or section.footprint:
        return "They do not differ."
    alike = "Each allocates the same" if rows[0].figures["bytes"] else "None allocates"
    timed = group.having("hotspot_ns")
    return f"{alike}, and the times {_why_undecided(timed)}." if timed[1:] else f"{alike}."


def _ends(group: Group, metric: str) -> tuple[Row, Row] | None:
    """Those with the least and the most. Of equals, the first is taken, which may be the baseline."""
    rows = group.having(metric)
    if len({row.figures[metric] for row in rows}) < 2:
        return None
    return min(rows, key=lambda row: row.figures[metric]), max(rows, key=lambda row: row.figures[metric])


def _race(group: Group) -> tuple[Row, Row] | None:
    """One that nothing beats on HotSpot, the baseline if it is such, and the slowest that it beats."""
    rows = group.having("hotspot_ns_error")
    if len({row.benchmark.machine for row in rows}) != 1:
        return None
    # Whatever any row beats, this one beats.
    surest = min(rows, key=lambda row: _ns(row) + row.figures["hotspot_ns_error"])
    slow = [row for row in rows if is_slower(row, surest)]
    for best in sorted(rows, key=lambda row: (not row.is_baseline, _ns(row))) if slow else ():
        if not is_slower(best, surest) and (beaten := [row for row in slow if is_slower(row, best)]):
            return best, max(beaten, key=_ns)
    return None


def _ns(row: Row) -> float:
    return row.figures["hotspot_ns"]


def _level(group: Group, best: Row) -> list[str]:
    others = (row for row in group.having("hotspot_ns") if row is not best)
    return [group.name(row) for row in others if not is_slower(row, best)]


def _ratio(best: Row, worst: Row) -> tuple[str, str]:
    found = time_ratio(worst, best)
    return "at least" if found.bound else "about", found.text


def _speed(group: Group) -> Iterator[Markup]:
    rows = group.having("hotspot_ns")
    if len(rows) == 1:
        yield Markup("{} takes about {} on HotSpot.").format(
            code(group.name(rows[0])), duration(_ns(rows[0]))
        )
    elif race := _race(group):
        best, worst = (code(group.name(row)) for row in race)
        ns, longer = duration(_ns(race[0])), Markup("<b>{} {} as long</b>").format(*_ratio(*race))
        if level := _level(group, race[0]):
            yield Markup("On HotSpot, {} takes {} as {} ({}).").format(worst, longer, best, ns)
            yield Markup("The run cannot tell {} from {}.").format(listed(level), best)
        else:
            rank = "faster" if len(rows) == 2 else "fastest"
            yield Markup("{} is {} on HotSpot, at {}, and {} takes {}.").format(best, rank, ns, worst, longer)
    elif rows:
        yield Markup("The times on HotSpot {}.").format(_why_undecided(rows))


def _why_undecided(rows: list[Row]) -> str:
    if len({row.benchmark.machine for row in rows}) > 1:
        return "come from different machines"
    if not all("hotspot_ns_error" in row.figures for row in rows):
        return "have too few iterations to be compared"
    return "are too close to call, given their error"


def _allocation(group: Group) -> Iterator[Markup]:
    rows = group.having("bytes")
    least, most = _ends(group, "bytes") or (rows[0], rows[0])
    lowest = [row for row in rows if row.figures["bytes"] == least.figures["bytes"]]
    amount = size(least.figures["bytes"]) if least.figures["bytes"] else "nothing"
    names = listed([group.name(row) for row in lowest])
    if len(rows) == 1:
        yield Markup("{} allocates {}.").format(names, _bytes_of(least) if least.figures["bytes"] else amount)
    elif least is most:
        if least.figures["bytes"]:
            yield Markup("Each allocates {} before the JIT{}.").format(amount, _shared_escape(rows))
        else:
            yield Markup("Neither allocates." if len(rows) == 2 else "None allocates.")
        fewest, longest = min(rows, key=counted_cost), max(rows, key=counted_cost)
        if counted_cost(fewest) != counted_cost(longest):
            yield Markup(
                "Before the JIT, {} runs {} bytecodes with adapters included, and {} runs {}."
            ).format(
                code(group.name(fewest)),
                format_count(all_bytecodes(fewest)),
                code(group.name(longest)),
                format_count(all_bytecodes(longest)),
            )
    else:
        verb = "allocates" if len(lowest) == 1 else "allocate"
        least_words = f"least, {amount}{_shared_escape(lowest)}" if least.figures["bytes"] else amount
        tied = [group.name(row) for row in rows if row.figures["bytes"] == most.figures["bytes"]][1:]
        if tied:
            rank = Markup("most, as {} {}: ").format("do" if tied[1:] else "does", listed(tied))
        else:
            rank = Markup("" if len(rows) - len(lowest) == 1 else "most, ")
        yield Markup("{} allocates {}{}.").format(code(group.name(most)), rank, _bytes_of(most))
        yield Markup("{} {} {}.").format(names, verb, least_words)


def _shared_escape(rows: list[Row]) -> str:
    if not all("escaping_bytes" in row.figures for row in rows):
        return ""
    low, high = (pick(row.figures["escaping_bytes"] for row in rows) for pick in (min, max))
    return f" ({format_count(low)}{f' to {format_count(high)}' * (high > low)}\N{NO-BREAK SPACE}escaping)"


def _bytes_of(row: Row) -> Markup:
    """ "56 B before the JIT, mostly for boxing; none of it escapes, and the JIT leaves 16 B"."""
    figures = row.figures
    words = Markup("<b>{}</b> before the JIT").format(size(figures["bytes"]))
    if parts := causes(row.benchmark):
        if len(parts) == 1 or parts[0].bytes > figures["bytes"] * 0.6:
            words += f", {'all' if len(parts) == 1 else 'mostly'} for {_name(parts[0].cause)}"
        else:
            words += (
                f", {'chiefly ' * (len(parts) > 2)}for {_name(parts[0].cause)} and {_name(parts[1].cause)}"
            )
    after = []
    if (escaping := figures.get("escaping_bytes")) is not None:
        share = (
            "none of it" if not escaping else "all of it" if escaping == figures["bytes"] else size(escaping)
        )
        after.append(f"{share} escapes")
    if hotspot_bytes(figures) is not None:
        after.append(f"HotSpot allocates {format_hotspot_bytes(figures)}\N{NO-BREAK SPACE}B")
    return words + "; " + ", and ".join(after) if after else words


def _name(cause: Cause) -> str:
    return _NAMED_CAUSE.get(cause, cause)


def _extra_cause(row: Row, other: Row) -> str:
    """What `row` allocates that `other` does not: the largest part."""
    if not (
        row.benchmark.profile and other.benchmark.profile and row.figures["bytes"] > other.figures["bytes"]
    ):
        return ""
    theirs = {part.cause: part.bytes for part in causes(other.benchmark)}
    extras = {part.cause: part.bytes - theirs.get(part.cause, 0) for part in causes(row.benchmark)}
    cause = max(extras, key=extras.__getitem__, default=None)
    return f"+{size(extras[cause])} for {_name(cause)}" if cause else ""


def _first_use(group: Group) -> Markup:
    def cost(row: Row) -> Markup:
        loaded, spun = (int(row.figures[f"cold_classes_{kind}"]) for kind in ("loaded", "spun"))
        return Markup("{} allocates <b>{}</b>, loads {} and spins {}").format(
            code(group.name(row)),
            size(row.figures["cold_bytes"]),
            "1 class" if loaded == 1 else f"{loaded or 'no'} classes",
            spun or "none",
        )

    ends = _ends(group, "cold_bytes") or group.having("cold_bytes")[:1]
    return Markup("{}. {}").format(Markup(", while ").join(map(cost, ends)), COLD_CAVEAT)


def _footprint(group: Group) -> Iterator[Markup]:
    for metric in _footprints(group):
        if ends := _ends(group, metric):
            least, most = (format_count(row.figures[metric]) for row in ends)
            words = _FOOTPRINTS[metric][0]
            yield Markup(words).format(code(group.name(ends[1])), most, least, code(group.name(ends[0])))


def _footprints(group: Group) -> list[str]:
    """The one in which the variants differ more comes first."""

    def ratio(metric: str) -> float:
        ends = _ends(group, metric)
        return ends[1].figures[metric] / (ends[0].figures[metric] or 1) if ends else 0

    return sorted(_FOOTPRINTS, key=ratio, reverse=True)
