"""The figures that every output shows, and how they follow from a benchmark's totals."""

from fractions import Fraction
from statistics import median

from msgspec import structs

from indybench.reports.record import Benchmark, Calls, Timing

PER_OPERATION = ("bytes", "objects", "bytecodes", "adapter_bytecodes", "copied_bytes")
_LINKAGE = ("classes_loaded", "classes_spun", "bootstrap_calls")
_COLD = ("bytes", "objects", "bytecodes", "adapter_bytecodes", *_LINKAGE)
_HOTSPOT = ("ns", "ns_error", "bytes", "bytes_overhead")

COUNTS = (
    "bytes",
    "escaping_bytes",
    *PER_OPERATION[1:],
    "calls",
    *(f"calls_{kind}" for kind in Calls.__struct_fields__),
    "max_depth",
    "peak_live_bytes",
    *_LINKAGE,
    *(f"cold_{name}" for name in _COLD),
)
TIMES = ("vm_ns", "vm_ns_spread", "vm_ns_low", "vm_ns_high", *(f"hotspot_{name}" for name in _HOTSPOT))
NAMES = (*COUNTS, *TIMES)
TRACED = ("escaping_bytes", "peak_live_bytes")
"""The counts that only the traced replay gives."""


def is_per_operation(count: str) -> bool:
    """All are but the two maxima and the cold counts."""
    return count not in ("max_depth", "peak_live_bytes") and not count.startswith("cold_")


def weigh(bytecodes: int, handle_bytecodes: int, copied_bytes: int) -> Fraction:
    """Work. The JIT always folds away the other adapters, those of lambdas and invokedynamic."""
    return bytecodes + handle_bytecodes + Fraction(copied_bytes, 8)


def counts(benchmark: Benchmark) -> dict[str, int]:
    """The counts that were measured, by name, before any is divided by the operations."""
    found: dict[str, int] = {}
    if totals := benchmark.totals:
        found |= {name: getattr(totals, name) for name in (*PER_OPERATION, *_LINKAGE, "max_depth")}
        found["calls"] = totals.calls.total
        found |= {f"calls_{kind}": calls for kind, calls in structs.asdict(totals.calls).items()}
        if benchmark.profile:
            found["escaping_bytes"] = benchmark.profile.escaping_bytes
    if benchmark.peak_live_bytes is not None:
        found["peak_live_bytes"] = benchmark.peak_live_bytes
    if benchmark.cold:
        found |= {f"cold_{name}": getattr(benchmark.cold, name) for name in _COLD}
    return found


def figures(benchmark: Benchmark) -> dict[str, float]:
    """The metrics that were measured, by name."""
    found: dict[str, float] = {
        name: count / benchmark.plan.operations if benchmark.plan and is_per_operation(name) else count
        for name, count in counts(benchmark).items()
    }
    if benchmark.vm_timing:
        found |= _summarise(benchmark.vm_timing)
    if benchmark.hotspot:
        measured = {f"hotspot_{name}": getattr(benchmark.hotspot, name) for name in _HOTSPOT}
        found |= {name: value for name, value in measured.items() if value is not None}
    return found


def _summarise(timing: Timing) -> dict[str, float]:
    """Samples of one process are not independent, so the spread is taken between processes."""
    summary = {"vm_ns": _median_ns(timing)}
    if len(timing.forks) > 1:
        medians = [_median_ns(Timing(forks=(fork,))) for fork in timing.forks]
        summary["vm_ns_spread"] = _round(median(abs(each - summary["vm_ns"]) for each in medians))
        summary |= {"vm_ns_low": min(medians), "vm_ns_high": max(medians)}
    return summary


def _median_ns(timing: Timing) -> float:
    return _round(timing.to_pyperf("vm_ns").median() * 1e9)


def _round(ns: float) -> float:
    """Nine digits lose nothing that a clock saw, and drop the noise of converting to seconds and back."""
    return float(f"{ns:.9g}")
