"""Finds the sites at which a benchmark's counts changed, and says how.

Sites are matched by their method and what they do, never by line. What left one method and turned up in
another has only moved, so renaming and extracting methods changes nothing here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from indybench.reports import sites
from indybench.reports.annotation import name_captures, simple_name
from indybench.reports.baseline import Entry
from indybench.reports.layout import format_count, format_difference
from indybench.reports.profile import Allocation, Cause, Origin, Place
from indybench.reports.record import Benchmark
from indybench.reports.sites import Made

_CLOSURES = {
    Cause.CAPTURING_LAMBDA: "lambda",
    Cause.BOUND_METHOD_REFERENCE: "bound method reference",
    Cause.ANONYMOUS_CLASS: "anonymous class",
    Cause.CLOJURE_FN: "fn",
}
_MANY_MAKERS = {Cause.STRING_CONCATENATION, Cause.EXCEPTION, Cause.REFLECTION}
_ELEMENT_BYTES = {"boolean": 1, "byte": 1, "char": 2, "short": 2, "long": 8, "double": 8}


class SiteChange(NamedTuple):
    metric: str
    """`bytes`, `objects` or `escaping_bytes`, the first that changed; or `work`."""
    amount: Fraction
    """Per operation."""
    what: str
    method: str
    place: Place | None
    """None if the site is gone."""
    twins: tuple[int, ...] = ()
    """Other lines that do exactly the same, so that the new one may be any of them."""
    remark: str = ""
    is_rise: bool = False
    """In any of the metrics."""

    def __str__(self) -> str:
        """For example "+16 B/op: lambda now captures `key`, Cache.java:42; escapes"."""
        unit = {"bytes": "B", "escaping_bytes": "escaping B"}.get(self.metric, self.metric)
        where = " or ".join(map(str, [self.place, *self.twins])) if self.place else _short(self.method)
        is_named = self.metric == "work" and self.place and not self.place.line
        site = self.what if is_named else f"{self.what}, {where}"
        return f"{format_difference(self.amount)} {unit}/op: {site}" + (self.remark and f"; {self.remark}")


class _Row(NamedTuple):
    """One site on one side."""

    method: str
    amounts: tuple[Fraction, ...]
    """Per operation: bytes, objects and escaping bytes; or work."""
    made: Made | None = None
    place: Place | None = None
    maker: Place | None = None
    """The library's method that did the allocating."""
    if_local: str = ""
    """What to say if it does not escape."""


@dataclass
class _Group:
    """The sites that are taken to be the same code before and after."""

    kind: tuple[str, ...]
    before: list[_Row] = field(default_factory=list)
    after: list[_Row] = field(default_factory=list)

    def net(self) -> tuple[Fraction, ...]:
        rows = [row.amounts for row in self.after] + [_negate(row.amounts) for row in self.before]
        return tuple(sum(column, Fraction()) for column in zip(*rows, strict=True))


def site_changes(before: Entry | None, after: Benchmark) -> list[SiteChange]:
    """Allocations, then work, each from the largest rise to the largest fall.

    Empty unless both were traced. With nothing before, every site is listed as it stands.
    """
    if (before and before.traced is None) or not (after.profile and after.plan):
        return []
    made, worked = (before.allocations, before.work) if before else ((), ())
    old, new = before.plan.operations if before else 1, after.plan.operations
    allocations = _changed(
        (_made_row(each, old) for each in made),
        (_made_row(each, new, allocation) for each, allocation in sites.made(after.profile)),
    )
    listed = {each.method for each in (*worked, *sites.worked(after.profile))}
    work = _changed(
        (_Row(each.method, (Fraction(line, old),)) for each in worked for line in each.lines),
        (
            _Row(method, (Fraction(sites.work_of(line), new),), place=line.place)
            for method, lines in sites.lines_by_method(after.profile).items()
            for line in lines
            if method in listed
        ),
    )
    changes = [_describe_allocation(each, compared=bool(before)) for each in allocations]
    changes += [_describe_work(each, compared=bool(before)) for each in work]
    return sorted(changes, key=lambda change: (change.metric == "work", -change.amount))


def _made_row(made: Made, operations: int, allocation: Allocation | None = None) -> _Row:
    amounts = tuple(Fraction(each, operations) for each in (made.bytes, made.objects, made.escaping_bytes))
    if allocation is None:
        return _Row(made.method, amounts, made)
    maker = allocation.place if allocation.user_place and allocation.place.origin is not Origin.USER else None
    place = allocation.user_place or allocation.place
    return _Row(made.method, amounts, made, place, maker, _if_local(allocation))


def _if_local(allocation: Allocation) -> str:
    if allocation.cause is Cause.EXCEPTION:  # the native that fills in its stack trace keeps it
        return "does not escape"
    element = _ELEMENT_BYTES.get(allocation.type.removesuffix("[]"), 4)
    if allocation.type.endswith("[]") and allocation.bytes > allocation.objects * (16 + 64 * element):
        return "does not escape, but the JIT removes no array of over 64 elements"
    return "does not escape, so the JIT may remove it"


def _kind(row: _Row) -> tuple[str, ...]:
    """One sort of closure can stand in for another."""
    if row.made is None:
        return ("work",)
    return ("closure",) if row.made.cause in _CLOSURES else (row.made.cause, row.made.type)


def _changed(before: Iterable[_Row], after: Iterable[_Row]) -> Iterator[_Group]:
    groups: dict[tuple[str, tuple[str, ...]], _Group] = {}
    for row in before:
        groups.setdefault((row.method, _kind(row)), _Group(_kind(row))).before.append(row)
    for row in after:
        groups.setdefault((row.method, _kind(row)), _Group(_kind(row))).after.append(row)
    by_kind = defaultdict(list)
    for group in _without_exact_moves(groups.values()):
        by_kind[group.kind].append(group)
    for alike in by_kind.values():
        yield from (group for group in _join_moves(alike) if any(group.net()))


def _without_exact_moves(groups: Iterable[_Group]) -> list[_Group]:
    """Drops those that are unchanged, and pairs that cancel out. Their class may have been renamed too."""
    waiting: dict[tuple[str, tuple[Fraction, ...]], list[_Group]] = defaultdict(list)
    for group in groups:
        if any(net := group.net()):
            if opposites := waiting[group.kind[0], _negate(net)]:
                opposites.pop()
            else:
                waiting[group.kind[0], net].append(group)
    return [group for alike in waiting.values() for group in alike]


def _join_moves(groups: Sequence[_Group]) -> list[_Group]:
    """Takes each new site for code that came from the site that lost the most similar amount."""
    joined = [group for group in groups if group.before]
    losses = {index: -float(net) for index, group in enumerate(joined) if (net := group.net()[0]) < 0}
    for group in sorted((group for group in groups if not group.before), key=_Group.net, reverse=True):
        gain = float(group.net()[0])
        if losses:
            index = min(losses, key=lambda index: abs(losses[index] - gain))
            joined[index].after += group.after
            if (left := losses.pop(index) - gain) > 0:
                losses[index] = left
        else:
            joined.append(group)
    return joined


def _culprit(group: _Group) -> tuple[_Row | None, _Row | None, tuple[int, ...]]:
    """The site that changed most in the group's direction: as it was, as it is, and its twins' lines."""
    before, after = group.before, group.after
    for key in (lambda row: (row.amounts, row.made and row.made.captures), lambda row: row.amounts):
        before, after = _unmatched(before, after, key), _unmatched(after, before, key)
    rose = next(filter(None, group.net())) > 0
    if not after or not (rose or len(after) >= len(before)):
        return max(before, key=lambda row: row.amounts), None, ()
    if len(before) == len(after):
        pairs = zip(before, after, strict=True)
        old, new = (max if rose else min)(pairs, key=lambda pair: pair[1].amounts[0] - pair[0].amounts[0])
        return old, new, ()
    new = max(after, key=lambda row: (_is_new(row, group), row.amounts))
    twins = [row for row in group.after if row.made and row.made == new.made and row not in after]
    return None, new, tuple(row.place.line for row in twins if row.place and row.place.line)


def _is_new(row: _Row, group: _Group) -> bool:
    return all(each.method != row.method for each in group.before)


def _unmatched(rows: list[_Row], others: list[_Row], key: Callable[[_Row], object]) -> list[_Row]:
    available = Counter(map(key, others))
    left = []
    for row in rows:
        available[key(row)] -= 1
        if available[key(row)] < 0:
            left.append(row)
    return left


def _describe_work(group: _Group, compared: bool) -> SiteChange:
    old, new, _ = _culprit(group)
    [amount] = group.net()
    if new is None:
        assert old
        return SiteChange("work", amount, "lines that no longer run", old.method, None)
    what = f"{_short(new.method)} does {'more' if amount > 0 else 'less'}"
    if amount > 0 and _is_new(new, group):  # or it did too little to be in the baseline
        what = f"{'new ' * compared}work in {_short(new.method)}"
        what += f", beyond what left {_short(group.before[0].method)}" if group.before else ""
    return SiteChange("work", amount, what, new.method, new.place, is_rise=amount > 0)


def _describe_allocation(group: _Group, compared: bool) -> SiteChange:
    old, new, twins = _culprit(group)
    size, objects, escaping = net = group.net()
    metric, amount = next(
        each for each in zip(("bytes", "objects", "escaping_bytes"), net, strict=True) if each[1]
    )
    if new is None:
        assert old
        return SiteChange(metric, amount, f"no more {_thing(old)}", old.method, None)
    capture = _new_capture(old, new) if compared and size > 0 and not (old and objects) else ""
    what = capture or _thing(new)
    if new.maker and new.made and new.made.cause not in _MANY_MAKERS:
        what += f" in {simple_name(new.maker.class_name)}.{new.maker.method}"
    if old and objects:
        what += f" (objects: {format_count(float(old.amounts[1]))} -> {format_count(float(new.amounts[1]))})"
    elif old and size and not capture:
        what += " is larger" if size > 0 else " is smaller"
    remark = _escape_remark(size, escaping, new.if_local)
    return SiteChange(metric, amount, what, new.method, new.place, twins, remark, max(net) > 0)


def _new_capture(old: _Row | None, new: _Row) -> str:
    """Only a lambda can have been there without allocating. Any other closure that had no site is new."""
    assert new.made
    cause, known = new.made.cause, old.made.captures if old and old.made else ()
    was_there = old or (cause is Cause.CAPTURING_LAMBDA and not new.maker)
    added = [name for name in new.made.captures if name not in known]
    if added and was_there and cause in _CLOSURES and cause is not Cause.BOUND_METHOD_REFERENCE:
        return f"{_CLOSURES[cause]} now {'also ' * bool(known)}captures {name_captures(added)}"
    return ""


def _thing(row: _Row) -> str:
    assert row.made
    if row.made.type:
        return f"new {row.made.type}"
    noun = _CLOSURES.get(row.made.cause, row.made.cause)
    return f"{noun} holding {name_captures(row.made.captures)}" if row.made.captures else noun


def _escape_remark(size: Fraction, escaping: Fraction, if_local: str) -> str:
    if size <= 0:
        return "now escapes, so the JIT cannot remove it" if escaping > 0 and not size else ""
    if escaping <= 0:
        return if_local
    return "escapes" if escaping >= size else f"{format_count(float(escaping))} B of it escapes"


def _short(method: str) -> str:
    return ".".join(method.split(".")[-2:])


def _negate(amounts: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    return tuple(-each for each in amounts)
