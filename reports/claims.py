"""Claims, and how a run's facts decide them.

A check compares two sides: `2 * bytes(Kinds.lambda) + 8 <= bytes(Kinds.direct)`. A side is a JSON value, or
a sum of products of numbers and facts. A fact is `name(subject)` or `name(subject, detail)`, with the subject
written without its group. Operators have a space on each side.
"""

import json
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from indybench.reports.layout import NOT_MEASURED, format_figure
from indybench.reports.record import Evidence, Finding, Ruling, Value

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "has": operator.contains,
}
_CHECK = re.compile(f"(.+?) ({'|'.join(_COMPARISONS)}) (.+)")
_FACT = re.compile(r"(\w+)\(([^\s,()]+)(?:, ([^\s()]+))?\)")


class Fact(NamedTuple):
    name: str
    subject: str
    """A benchmark's identity, or the full name of a method or a class."""
    detail: str = ""


_Side = list[list[Fact | Value]]


class _Check(NamedTuple):
    case: str
    text: str
    left: _Side
    comparison: str
    right: _Side

    @property
    def facts(self) -> list[Fact]:
        return [each for product in self.left + self.right for each in product if isinstance(each, Fact)]


class Claim(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """It holds in a case if all that case's checks pass."""

    says: str
    lesson: str
    checks: tuple[str, ...] = ()
    """Short for a single case."""
    cases: dict[str, tuple[str, ...]] = {}

    def __post_init__(self) -> None:
        if bool(self.checks) == bool(self.cases) or not all(self.cases.values()):
            raise ValueError(f"{self.says!r} needs either checks or cases of them")

    @property
    def facts(self) -> list[Fact]:
        return [fact for check in _checks(self) for fact in check.facts]


def decide(claim: Claim, value_of: Callable[[Fact], Value | None]) -> Finding:
    """`value_of` gives None for what was not measured. Then there is no verdict, whatever else was."""
    errors = [_error_of(fact) for fact in claim.facts if fact.name == "hotspot_ns"]
    values = {fact: value for fact in claim.facts + errors if (value := value_of(fact)) is not None}
    evidence = tuple(_weigh(check, values) for check in _checks(claim))
    return Finding(claim=claim.says, lesson=claim.lesson, verdict=_rule(evidence), evidence=evidence)


def _rule(evidence: tuple[Evidence, ...]) -> Ruling:
    if any(each.passed is None for each in evidence):
        return Ruling.NOT_MEASURED
    failed = {each.case for each in evidence if not (each.passed or each.within_error)}
    undecided = {each.case for each in evidence if each.within_error} - failed
    held = {each.case for each in evidence} - failed - undecided
    if held and failed:
        return Ruling.DEPENDS
    if undecided:
        return Ruling.TOO_CLOSE
    return Ruling.HOLDS if held else Ruling.DOES_NOT_HOLD


def _checks(claim: Claim) -> list[_Check]:
    group = claim.lesson.partition(".")[0]
    checks = []
    for case, texts in (claim.cases or {"": claim.checks}).items():
        for text in texts:
            match = _CHECK.fullmatch(text)
            if match is None:
                raise ValueError(f"{text!r} compares nothing")
            checks.append(_Check(case, text, _side(match[1], group), match[2], _side(match[3], group)))
    return checks


def _side(text: str, group: str) -> _Side:
    def factor(word: str) -> Fact | Value:
        fact = _FACT.fullmatch(word)
        return Fact(fact[1], f"{group}.{fact[2]}", fact[3] or "") if fact else json.loads(word)

    if text.startswith('"'):
        return [[factor(text)]]
    return [[factor(word) for word in product.split(" * ")] for product in text.split(" + ")]


def _weigh(check: _Check, values: Mapping[Fact, Value]) -> Evidence:
    def value(each: Fact | Value, errors: int) -> Any:
        if not isinstance(each, Fact):
            return each
        error: Any = values.get(_error_of(each))
        return values[each] + errors * error if error else values[each]

    def evaluate(side: _Side, errors: int) -> Any:
        terms = [[value(each, errors) for each in term] for term in side]
        return terms[0][0] if sum(map(len, terms)) == 1 else sum(map(math.prod, terms))

    def passes(errors: int) -> bool:
        """With the times on the left raised by this many errors, and those on the right lowered."""
        return _COMPARISONS[check.comparison](evaluate(check.left, errors), evaluate(check.right, -errors))

    passed = passes(0) if all(fact in values for fact in check.facts) else None
    within_error = passed is not None and passes(1) != passes(-1)
    seen = tuple(_show(fact, values[fact]) if fact in values else NOT_MEASURED for fact in check.facts)
    return Evidence(case=check.case, check=check.text, seen=seen, passed=passed, within_error=within_error)


def _error_of(fact: Fact) -> Fact:
    return fact._replace(name=f"{fact.name}_error")


def _show(fact: Fact, value: Value) -> str:
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False)
    return format_figure(fact.name, value)
