"""A benchmark's totals for each site in the user's code, as a baseline keeps them.

They hold no line numbers and none of a compiler's serial numbers, so that moving code changes no baseline.
"""

import re
from collections import defaultdict

from msgspec import Struct

from indybench.reports.annotation import by_cause, simple_name
from indybench.reports.metrics import weigh
from indybench.reports.profile import Allocation, Cause, Count, Line, Place, Profile

_SERIAL_NUMBER = re.compile(r"(?:\$|__|(?<=\$lambda)-)\d+(?![^\W_])")
_GENSYM = re.compile(r"__\d+")
"""Clojure numbers the variables that macros make, through the whole namespace."""
_DETAIL = 1000
"""A method with under this fraction of the work is left out: ten of them would not fail the gate."""


class Made(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one line allocated for one cause, itself or through libraries."""

    method: str
    cause: Cause
    type: str = ""
    """Only where the cause says no more than that it is an object or an array."""
    captures: tuple[str, ...] = ()
    objects: Count
    bytes: Count
    escaping_bytes: Count


class Worked(Struct, frozen=True, kw_only=True):
    method: str
    lines: tuple[Count, ...]
    """The work of each line that ran, top to bottom, with that of the libraries it called."""


def work_of(line: Line) -> int:
    return round(weigh(line.bytecodes, line.handle_bytecodes, line.copied_bytes))


def unnumbered(name: str) -> str:
    """`lambda$load$3` is `lambda$load`, and an anonymous class's method is its host's."""
    return _SERIAL_NUMBER.sub("", name)


def method_of(place: Place) -> str:
    return unnumbered(f"{place.class_name}.{place.method}")


def made(profile: Profile) -> list[tuple[Made, Allocation]]:
    """By method, then top to bottom. Each comes with the largest of the allocations that it sums."""
    found = []
    for (place, _), group in by_cause(profile).items():
        first = group[0]
        is_plain = first.cause in (Cause.OBJECT, Cause.ARRAY)
        site = Made(
            method=method_of(place),
            cause=first.cause,
            type=unnumbered(simple_name(first.type)) if is_plain else "",
            captures=tuple(_GENSYM.sub("", name) for name in first.captures),
            objects=sum(each.objects for each in group),
            bytes=sum(each.bytes for each in group),
            escaping_bytes=sum(each.escaping_bytes for each in group),
        )
        found.append(((site.method, place.line or 0, site.cause, site.type, site.captures), site, first))
    return [(site, first) for _, site, first in sorted(found, key=lambda each: each[0])]


def lines_by_method(profile: Profile) -> dict[str, list[Line]]:
    methods = defaultdict(list)
    for line in profile.lines:
        methods[method_of(line.place)].append(line)
    return dict(sorted(methods.items()))


def worked(profile: Profile) -> tuple[Worked, ...]:
    methods = [
        Worked(method=method, lines=tuple(map(work_of, lines)))
        for method, lines in lines_by_method(profile).items()
    ]
    total = sum(sum(each.lines) for each in methods)
    return tuple(each for each in methods if sum(each.lines) * _DETAIL >= total)
