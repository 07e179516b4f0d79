"""The bars that are drawn inside tables. They are plain elements, so they cost little and fit any width."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from indybench.reports.html.variants import all_bytecodes, interval
from indybench.reports.layout import Row, is_rough
from indybench.reports.profile import Cause
from indybench.reports.record import Benchmark

HUES = {
    Cause.CAPTURING_LAMBDA: "closure",
    Cause.BOUND_METHOD_REFERENCE: "closure",
    Cause.ANONYMOUS_CLASS: "closure",
    Cause.CLOJURE_FN: "closure",
    Cause.KOTLIN_REF: "boxing",
    Cause.BOXING: "boxing",
    Cause.LAZY_SEQ_CELL: "sequence",
    Cause.ITERATOR: "sequence",
    Cause.VARARGS: "array",
    Cause.ARRAY: "array",
    Cause.REFLECTION: "reflective",
    Cause.METHOD_HANDLE: "reflective",
    Cause.STRING_CONCATENATION: "text",
    Cause.EXCEPTION: "text",
    Cause.OBJECT: "plain",
}
"""Few enough to tell apart without full colour vision. A bar also names its causes."""

_LONGEST_WHISKER = 2
"""As a multiple of its bar. One wild error must not squash all the bars."""


class Part(NamedTuple):
    """The bytes of one cause, per operation."""

    cause: Cause
    bytes: float
    escaping: float


def causes(benchmark: Benchmark) -> list[Part]:
    """The largest first. Empty if the benchmark was not traced."""
    if not (benchmark.profile and benchmark.plan):
        return []
    groups = defaultdict(list)
    for allocation in benchmark.profile.allocations:
        groups[allocation.cause].append(allocation)
    parts = [
        Part(
            cause,
            sum(each.bytes for each in allocations) / benchmark.plan.operations,
            sum(each.escaping_bytes for each in allocations) / benchmark.plan.operations,
        )
        for cause, allocations in groups.items()
    ]
    return sorted(parts, key=lambda part: -part.bytes)


def hotspot_bytes(figures: Mapping[str, float]) -> float | None:
    """None unless it was measured, and JMH's own allocation is too small a part of it to mislead."""
    found = figures.get("hotspot_bytes")
    return (
        None
        if found is None or (is_rough(figures) and figures["hotspot_bytes_overhead"] > found / 20)
        else found
    )


def scales(rows: Iterable[Row]) -> Mapping[str, float]:
    """For each metric, the figure that fills a bar. Those of bytecodes have adapters included."""
    most: dict[str, float] = defaultdict(float)
    for row in rows:
        ends = dict(row.figures)
        ends["bytes"] = max(ends["bytes"], hotspot_bytes(row.figures) or 0)
        ends |= {
            f"{each}bytecodes": all_bytecodes(row, each) for each in ("", "cold_") if f"{each}bytes" in ends
        }
        for metric in ("hotspot_ns", "vm_ns"):
            if span := interval(row.figures, metric):
                ends[metric] = min(span[1], ends[metric] * _LONGEST_WHISKER)
        for metric, end in ends.items():
            most[metric] = max(most[metric], end)
    return most


def percent(value: float, whole: float) -> str:
    """As CSS reads it. What lies beyond the scale stops at its end."""
    return f"{round(min(100, 100 * value / whole), 2) if whole else 0:g}%"
