"""A series for each benchmark and metric, for the services that chart them over commits."""

import json
from typing import NamedTuple
from zlib import crc32

from indybench.reports.errors import ReportError
from indybench.reports.metrics import figures
from indybench.reports.record import Benchmark, Results, Status

INTERPRETED = "vm_ns (interpreted)"
"""Other tools show none of our caveats, so the name carries this one."""

_UNITS = {
    "bytes": "B/op",
    "escaping_bytes": "B/op",
    "objects": "objects/op",
    "bytecodes": "bytecodes/op",
    "adapter_bytecodes": "bytecodes/op",
    "copied_bytes": "B/op",
    "calls": "calls/op",
    "max_depth": "frames",
    "peak_live_bytes": "B",
    "cold_bytes": "B",
    "cold_bytecodes": "bytecodes",
    "vm_ns": "ns/op",
    "hotspot_ns": "ns/op",
    "hotspot_bytes": "B/op",
}
_SPREADS = {"vm_ns": "vm_ns_spread", "hotspot_ns": "hotspot_ns_error"}
_BENCHER_NAME_BYTES = 1024


class Point(NamedTuple):
    value: float
    unit: str
    spread: float | None = None


def points(benchmark: Benchmark) -> dict[str, Point]:
    """The main metrics that were measured."""
    found = figures(benchmark)
    return {
        INTERPRETED if name == "vm_ns" else name: Point(found[name], unit, found.get(_SPREADS.get(name, "")))
        for name, unit in _UNITS.items()
        if name in found
    }


def measured(results: Results) -> list[Benchmark]:
    """Never empty, since a reader would take that for a damaged file."""
    if benchmarks := [each for each in results.benchmarks if each.status is Status.OK]:
        return benchmarks
    raise ReportError("no benchmark in these results was measured, so there is nothing to export")


def to_json(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def to_github(results: Results) -> str:
    """github-action-benchmark's `customSmallerIsBetter`."""
    entries = []
    for benchmark in measured(results):
        for metric, (value, unit, spread) in points(benchmark).items():
            entry = {"name": f"{benchmark.id}: {metric}", "value": value, "unit": unit}
            if spread is not None:
                entry["range"] = f"\N{PLUS-MINUS SIGN} {spread:.3g}"
            entries.append(entry | {"extra": f"JDK {results.jdk}"})
    return to_json(entries)


def to_bencher(results: Results) -> str:
    """Bencher Metric Format."""
    return to_json(
        {
            _bencher_name(benchmark.id): {name: _bounded(point) for name, point in points(benchmark).items()}
            for benchmark in measured(results)
        }
    )


def _bounded(point: Point) -> dict[str, float]:
    value, _, spread = point
    if spread is None:
        return {"value": value}
    return {"value": value, "lower_value": max(0, value - spread), "upper_value": value + spread}


def _bencher_name(identity: str) -> str:
    """A long one is cut, and a checksum keeps it apart from others."""
    encoded = identity.encode()
    if len(encoded) <= _BENCHER_NAME_BYTES:
        return identity
    return f"{encoded[: _BENCHER_NAME_BYTES - 9].decode(errors='ignore')}~{crc32(encoded):08x}"
