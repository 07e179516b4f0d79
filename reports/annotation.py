"""A profile in words and beside the source: what `explain` and other outputs share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from indybench.reports.layout import format_count, format_hotspot_bytes
from indybench.reports.profile import (
    Allocation,
    CallSite,
    Cause,
    DynamicSite,
    Layout,
    Origin,
    Place,
    Profile,
    Slot,
)

_HEADER_SIZE = 12


class SourceLine(NamedTuple):
    number: int
    text: str
    """Where the source was not found, the method's name. Line 0 stands for code that has no numbers."""
    totals: Mapping[str, int]
    """By metric, with those of the library code that the line called. Empty if it did not run."""


def allocation_summary(figures: Mapping[str, float]) -> str:
    """ "16 B, 0 escaping, HotSpot 0", as far as that was measured."""
    parts = [f"{format_count(figures['bytes'])} B"]
    if "escaping_bytes" in figures:
        parts.append(f"{format_count(figures['escaping_bytes'])} escaping")
    if "hotspot_bytes" in figures:
        parts.append(f"HotSpot {format_hotspot_bytes(figures)}")
    return ", ".join(parts)


def by_cause(profile: Profile) -> dict[tuple[Place, str], list[Allocation]]:
    """Allocations by the user's line and the cause in words, the largest group first."""
    groups = defaultdict(list)
    for allocation in profile.allocations:
        groups[allocation.user_place or allocation.place, describe_cause(allocation)].append(allocation)
    return dict(sorted(groups.items(), key=lambda group: -sum(each.bytes for each in group[1])))


def describe_cause(allocation: Allocation) -> str:
    """ "capturing lambda, holds `key`"."""
    if names := name_captures(allocation.captures):
        return f"{allocation.cause}, holds {names}"
    if allocation.cause is Cause.OBJECT or allocation.cause is Cause.ARRAY:
        return f"new {simple_name(allocation.type)}"
    return str(allocation.cause)


def name_captures(captures: Iterable[str]) -> str:
    return ", ".join(name if name.startswith("(") else f"`{name}`" for name in captures)


def describe_place(place: Place) -> str:
    if place.origin is Origin.USER:
        return str(place)
    whose = "JDK" if place.origin is Origin.JDK else place.origin
    line = f", {place}" if place.file and place.line else ""
    return f"{simple_name(place.class_name)}.{place.method} ({whose}{line})"


def simple_name(type_name: str) -> str:
    return type_name.rpartition(".")[2]


def morphism(site: CallSite) -> str:
    """HotSpot's JIT inlines a call that has seen one type or two, and seldom one that has seen more."""
    return {1: "one type", 2: "two types"}.get(len(site.receivers), f"many types ({len(site.receivers)})")


def describe_linking(site: DynamicSite) -> str:
    if cost := site.link_cost:
        return f"{cost.bytes:,} B and {cost.bytecodes:,} bytecodes, once"
    return "not in the first invocation"


def slots(layout: Layout) -> Iterator[Slot]:
    """Every byte of an instance: the header, the fields and the gaps."""
    end = 0
    header = Slot(offset=0, size=_HEADER_SIZE, type="", name="(header)")
    for slot in (header, *layout.fields, Slot(offset=layout.size, size=0, type="", name="")):
        if slot.offset > end:
            yield Slot(offset=end, size=slot.offset - end, type="", name="(padding)")
        if slot.size:
            yield slot
        end = slot.offset + slot.size


def annotate(profile: Profile, sources: Mapping[str, Mapping[int, str]]) -> dict[str, list[SourceLine]]:
    """The user's lines that ran, with their neighbours, by file."""
    totals: dict[str, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    methods: dict[tuple[str, int], str] = {}

    def add(place: Place, **counts: int) -> None:
        path, line = place.source_path or place.class_name, place.line or 0
        totals[path][line].update(counts)
        methods.setdefault((path, line), f"(in {place.method})" if line else "(no line numbers)")

    for line in profile.lines:
        add(line.place, bytecodes=line.bytecodes, adapter_bytecodes=line.adapter_bytecodes)
    for allocation in profile.allocations:
        if allocation.user_place:
            add(allocation.user_place, bytes=allocation.bytes, escaping_bytes=allocation.escaping_bytes)

    annotated = {}
    for path, ran in totals.items():
        text = sources.get(path, {})
        near = {number for number in text if number - 1 in ran or number + 1 in ran}
        annotated[path] = [
            SourceLine(number, text[number] if number in text else methods[path, number], ran.get(number, {}))
            for number in sorted(near | ran.keys())
        ]
    return annotated


def dedent(lines: list[SourceLine]) -> list[SourceLine]:
    """Without tabs, or the indent that they all share."""
    lines = [line._replace(text=line.text.expandtabs(4)) for line in lines]
    texts = [line.text for line in lines if line.number and line.text.strip()]
    indent = min((len(text) - len(text.lstrip()) for text in texts), default=0)
    return [line._replace(text=line.text.removeprefix(" " * indent)) for line in lines]
