"""What a group's figures say, in sentences.

Only HotSpot's times may call one variant faster, and only beyond their error. Counted bytes are said to be
from before the JIT, and come with their escaping part.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from indybench.reports.annotation import allocation_summary
from indybench.reports.html.bars import causes, hotspot_bytes
from indybench.reports.html.variants import (
    Group,
    Variants,
    all_bytecodes,
    counted_cost,
    is_near,
    is_slower,
    time_ratio,
)
from indybench.reports.html.wording import code, duration, listed, size, span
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
_FOOTPRINTS = {"max_depth": ("needs", "stack frames"), "peak_live_bytes": ("keeps up to", "bytes alive")}
"""A verb, and a unit."""
_TELLING_FOOTPRINT = 1.5
"""A few more frames or objects are not the growth that a lesson on footprint looks for."""
_MEGAMORPHIC = 3


class Gap(NamedTuple):
    """The two ends of a group, by the measure that suits its class."""

    cheapest: Row
    costliest: Row
    level: int
    """How many others are as cheap, as far as the run can tell."""
    amount: Markup
    reason: str = ""


def sentences(variants: Variants) -> dict[str, Markup]:
    """By their subject, the most telling first."""
    group, section = variants.telling, variants.section
    if not group.having("bytes"):
        return {"Result": Markup("Nothing was measured.")}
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
        return counted(metric, _FOOTPRINTS[metric][1], format_count) if _growth(group, metric) else None
    if race := _race(group):
        amount = Markup("{} <b>{}</b> the time").format(*_ratio(*race))
        return Gap(*race, len(_undecided(group, race[0])[0]), amount, _why_slower(*race))
    found = counted("bytes", "before the JIT")
    return found and found._replace(reason=_why_larger(found.cheapest, found.costliest))


def why_no_gap(variants: Variants) -> str:
    group, section = variants.telling, variants.section
    rows = group.having("bytes")
    if len(rows) < 2:
        return f"One benchmark: {allocation_summary(rows[0].figures)}." if rows else "Nothing was measured."
    if section.first_use:
        return "They do not differ."
    if section.footprint:
        return Markup(" ").join(_footprint(group))
    alike = "Each allocates the same" if rows[0].figures["bytes"] else "None allocates"
    if (timed := group.having("hotspot_ns"))[1:]:
        return f"{alike}. {_why_unranked(timed)}"
    bytecodes = span([all_bytecodes(row) for row in rows], format_count)
    return f"{alike}. Before the JIT they run {bytecodes} bytecodes, adapters included."


def _ends(group: Group, metric: str) -> tuple[Row, Row] | None:
    """Those with the least and the most. Of equals, the first is taken, which may be the baseline."""
    rows = group.having(metric)
    if len({row.figures[metric] for row in rows}) < 2:
        return None
    return min(rows, key=lambda row: row.figures[metric]), max(rows, key=lambda row: row.figures[metric])


def _race(group: Group) -> tuple[Row, Row] | None:
    """The fastest on HotSpot, or the baseline if that is level with it, and the slowest that it beats."""
    rows = sorted(group.having("hotspot_ns_error"), key=_ns)
    if len({row.benchmark.machine for row in rows}) != 1:
        return None
    # Whatever any row beats, this one beats.
    surest = min(rows, key=lambda row: _ns(row) + row.figures["hotspot_ns_error"])
    slow = [row for row in rows if is_slower(row, surest)]
    level_baseline = [row for row in rows if row.is_baseline and is_near(row, rows[0])]
    for best in level_baseline + rows if slow else ():
        if not is_slower(best, surest) and (beaten := [row for row in slow if is_slower(row, best)]):
            return best, beaten[-1]
    return None


def _ns(row: Row) -> float:
    return row.figures["hotspot_ns"]


def _undecided(group: Group, best: Row) -> tuple[list[Row], list[Row]]:
    """Of those that `best` does not beat, the ones that are level with it and the ones that noise hides."""
    others = [row for row in group.having("hotspot_ns") if row is not best and not is_slower(row, best)]
    return [row for row in others if is_near(row, best)], [row for row in others if not is_near(row, best)]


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
        level, noisy = _undecided(group, race[0])
        if level:
            level = [race[0], *level]
            yield Markup("On HotSpot, {} are too close to call, at {}.").format(
                _names(group, level), span([*map(_ns, level)], duration)
            )
            yield Markup("{} takes {} as {}.").format(worst, longer, best)
        elif noisy:
            yield Markup("On HotSpot, {} takes {}, and {} takes {}.").format(best, ns, worst, longer)
        else:
            rank = "faster" if len(rows) == 2 else "fastest"
            yield Markup("{} is {} on HotSpot, at {}, and {} takes {}.").format(best, rank, ns, worst, longer)
        if noisy:
            yield Markup("The run is too noisy to place {}.").format(_names(group, noisy))
    elif rows:
        yield escape(_why_unranked(rows))


def _names(group: Group, rows: list[Row]) -> Markup:
    return listed([group.name(row) for row in rows])


def _why_unranked(rows: list[Row]) -> str:
    means = span([*map(_ns, rows)], duration)
    if len({row.benchmark.machine for row in rows}) > 1:
        reason = "come from different machines"
    elif not all("hotspot_ns_error" in row.figures for row in rows):
        reason = "have too few iterations to be compared"
    elif is_near(min(rows, key=_ns), max(rows, key=_ns)):
        reason = f"are too close to call, at {means}"
    else:
        reason = f"are too noisy to rank, with means from {means}"
    return f"The times on HotSpot {reason}."


def _allocation(group: Group) -> Iterator[Markup]:
    rows = group.having("bytes")
    least, most = _ends(group, "bytes") or (rows[0], rows[0])
    lowest = [row for row in rows if row.figures["bytes"] == least.figures["bytes"]]
    amount = size(least.figures["bytes"]) if least.figures["bytes"] else "nothing"
    names = _names(group, lowest)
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
        tied = [row for row in rows if row.figures["bytes"] == most.figures["bytes"]][1:]
        rank = "" if len(rows) - len(lowest) == 1 else "most, "
        yield Markup("{} {} {}.").format(names, verb, least_words)
        yield Markup("{} allocates {}{}.").format(code(group.name(most)), rank, _bytes_of(most))
        if tied:
            yield Markup("{} {} as much before the JIT.").format(
                _names(group, tied), "allocate" if tied[1:] else "allocates"
            )


def _shared_escape(rows: list[Row]) -> str:
    if not all("escaping_bytes" in row.figures for row in rows):
        return ""
    return (
        f" ({span([row.figures['escaping_bytes'] for row in rows], format_count)}\N{NO-BREAK SPACE}escaping)"
    )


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


def _why_slower(best: Row, worst: Row) -> str:
    """What was counted that may explain it. Allocation that the JIT removes explains nothing."""
    if not _jit_closes_gap(best, worst) and (extra := _extra_cause(best, worst)):
        return f"+{size(extra[1])} for {_name(extra[0])}"
    few, many = (_most_receivers(row) for row in (best, worst))
    return f"a call site sees {many:,} receiver types" * (0 < few < _MEGAMORPHIC <= many)


def _why_larger(least: Row, most: Row) -> str:
    words = []
    if extra := _extra_cause(least, most):
        is_all = extra[1] == most.figures["bytes"] - least.figures["bytes"]
        words.append(f"{'all' if is_all else '+' + size(extra[1])} for {_name(extra[0])}")
    if _jit_closes_gap(least, most):
        words.append("the JIT closes the gap")
    return "; ".join(words)


def _jit_closes_gap(least: Row, most: Row) -> bool:
    low, high = (hotspot_bytes(row.figures) for row in (least, most))
    return low is not None and high is not None and round(high) <= round(low)


def _most_receivers(row: Row) -> int:
    profile = row.benchmark.profile
    return max((len(site.receivers) for site in profile.call_sites), default=1) if profile else 0


def _extra_cause(least: Row, most: Row) -> tuple[Cause, float] | None:
    """What `most` allocates that `least` does not: the largest part, and its bytes."""
    if not least.benchmark.profile or most.figures["bytes"] <= least.figures["bytes"]:
        return None
    theirs = {part.cause: part.bytes for part in causes(least.benchmark)}
    extras = ((part.cause, part.bytes - theirs.get(part.cause, 0)) for part in causes(most.benchmark))
    return max(extras, key=lambda extra: extra[1], default=None)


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
        verb, unit = _FOOTPRINTS[metric]
        if _growth(group, metric) and (ends := _ends(group, metric)):
            least, most = (format_count(row.figures[metric]) for row in ends)
            yield Markup("{} {} <b>{} {}</b>, against {} for {}.").format(
                code(group.name(ends[1])), verb, most, unit, least, code(group.name(ends[0]))
            )
        elif values := [row.figures[metric] for row in group.having(metric)]:
            yield Markup("Each {} {} {}.").format(verb.split()[0], span(values, format_count), unit)


def _footprints(group: Group) -> list[str]:
    """The one in which the variants differ more comes first."""
    return sorted(_FOOTPRINTS, key=lambda metric: -_growth(group, metric))


def _growth(group: Group, metric: str) -> float:
    """From the least to the most, as a ratio. 0 if it is too small to tell anything."""
    ends = _ends(group, metric)
    ratio = ends[1].figures[metric] / (ends[0].figures[metric] or 1) if ends else 0
    return ratio if ratio >= _TELLING_FOOTPRINT else 0
