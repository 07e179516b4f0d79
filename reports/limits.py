"""How far each metric may rise before the gate fails."""

import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from indybench.reports import metrics

METRICS = ("work", *metrics.COUNTS)
"""Those that can have limits."""

_Amount = Annotated[float, Meta(ge=0)] | None


class Limit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rise fails if it is over both `percent` and `absolute`. Where only one is given, the other is 0."""

    percent: _Amount = None
    absolute: _Amount = None
    ceiling: _Amount = None
    """The most that the metric may be, whatever the baseline says."""

    def margin(self, before: Fraction) -> Fraction | None:
        """The change that is let pass. None if any is."""
        given = (self.percent, self.absolute)
        if given == (None, None) or math.inf in given:
            return None
        return max(before * _as_written(self.percent or 0) / 100, _as_written(self.absolute or 0))

    def is_above_ceiling(self, value: Fraction) -> bool:
        return self.ceiling is not None and self.ceiling != math.inf and value > _as_written(self.ceiling)


class Rule(NamedTuple):
    benchmarks: str
    """A regular expression, searched for in the identity."""
    limits: Mapping[str, Limit]

    def covers(self, identity: str) -> bool:
        return re.search(self.benchmarks, identity) is not None


DEFAULTS = {"bytes": Limit(absolute=0), "objects": Limit(absolute=0), "work": Limit(percent=1, absolute=10)}


def limits_of(identity: str, rules: Iterable[Rule]) -> dict[str, Limit]:
    """By metric. A later rule replaces an earlier one's margin or ceiling, and leaves the other as it was."""
    found = dict(DEFAULTS)
    for rule in rules:
        for metric, limit in rule.limits.items() if rule.covers(identity) else ():
            earlier = found.get(metric, Limit())
            margin = earlier if limit.percent is None and limit.absolute is None else limit
            ceiling = earlier.ceiling if limit.ceiling is None else limit.ceiling
            found[metric] = Limit(percent=margin.percent, absolute=margin.absolute, ceiling=ceiling)
    return found


def _as_written(number: float) -> Fraction:
    """0.3 is three tenths, and not the float just below."""
    return Fraction(str(number))
