"""Reads indybench.toml."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from indybench.bench.errors import BenchError
from indybench.reports import limits, metrics
from indybench.reports.files import load_toml
from indybench.reports.limits import Limit, Rule
from indybench.reports.selection import Filter

T = TypeVar("T")

PROJECT_FILE = Path("indybench.toml")

_LISTS = ("targets", "class_path", "source_path", "dependencies", "jvm_arguments")
_OTHER_NAMES = {
    "relative": "percent",
    "max": "ceiling",
    "pattern": "benchmarks",
    "escaping": "escaping_bytes",
}
"""What people write that looks nothing like the key."""


def read_project_file() -> dict[str, Any]:
    """The settings in the current folder's file, if there is one, by their names in Settings."""
    if not PROJECT_FILE.exists():
        return {}
    table = load_toml(PROJECT_FILE)
    try:
        _require_known(table, [*_LISTS, "limits"], "key")
        found: dict[str, Any] = {key: _convert(table[key], list[str], key) for key in _LISTS if key in table}
        tables = _convert(table.get("limits", []), list[dict[str, Any]], "limits, each under [[limits]]")
        return found | {"limits": [*map(_rule, tables)]}
    except ValueError as error:
        raise BenchError(f"cannot use {PROJECT_FILE}: {error}") from error


def _rule(table: dict[str, Any]) -> Rule:
    pattern = _convert(table.pop("benchmarks", ""), str, "benchmarks")
    Filter(pattern=pattern)  # refuses what -k would
    if times := sorted(table.keys() & metrics.TIMES):
        raise ValueError(f"{times[0]} is not a count, and can have no limit. `gate --latency` compares times")
    _require_known(table, ["benchmarks", *limits.METRICS], "metric")
    if not table:
        raise ValueError("a [[limits]] table names no metric. Add one, as in bytes = { ceiling = 0 }")
    return Rule(pattern, {metric: _limit(metric, given) for metric, given in table.items()})


def _limit(metric: str, given: object) -> Limit:
    if not (given and isinstance(given, dict)):
        raise ValueError(f"write {metric} = {{ percent = 5 }}, {{ absolute = 16 }} or {{ ceiling = 0 }}")
    _require_known(given, Limit.__struct_fields__, "limit")
    return _convert(given, Limit, metric)


def _convert(value: object, kind: type[T], name: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{name}: {error}") from error


def _require_known(keys: Iterable[str], known: Collection[str], noun: str) -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(_OTHER_NAMES.get(key, key.lower()), known, n=1)
            hint = f"Did you mean {close[0]!r}?" if close else f"These are known: {', '.join(known)}"
            raise ValueError(f"unknown {noun} {key!r}. {hint}")
