"""The figures that every output shows, and how they follow from a benchmark's totals."""

from statistics import median

from msgspec import structs

from indybench.reports.record import Benchmark, Calls, Timing

PER_OPERATION = ("bytes", "objects", "bytecodes", "adapter_bytecodes", "copied_bytes")
_LINKAGE = ("classes_loaded", "classes_spun", "bootstrap_calls")
_COLD = ("bytes", "objects", "bytecodes", "adapter_bytecodes", *_LINKAGE)
_HOTSPOT = ("ns", "ns_error", "bytes", "bytes_overhead")

NAMES = (
    "bytes",
    "escaping_bytes",
    *PER_OPERATION[1:],
    "calls",
    *(f"calls_{kind}" for kind in Calls.__struct_fields__),
    "max_depth",
    "peak_live_bytes",
    *_LINKAGE,
    *(f"cold_{name}" for name in _COLD),
    "vm_ns",
    "vm_ns_spread",
    "vm_ns_low",
    "vm_ns_high",
    *(f"hotspot_{name}" for name in _HOTSPOT),
)


def figures(benchmark: Benchmark) -> dict[str, float]:
    """The metrics that were measured, by name: per operation, except the two maxima and the cold counts."""
    found: dict[str, float] = {}
    if (totals := benchmark.totals) and (plan := benchmark.plan):
        counts = {name: getattr(totals, name) for name in PER_OPERATION + _LINKAGE}
        counts["calls"] = totals.calls.total
        counts |= {f"calls_{kind}": calls for kind, calls in structs.asdict(totals.calls).items()}
        if benchmark.profile:
            counts["escaping_bytes"] = benchmark.profile.escaping_bytes
        found |= {name: count / plan.operations for name, count in counts.items()}
        found["max_depth"] = totals.max_depth
    if benchmark.peak_live_bytes is not None:
        found["peak_live_bytes"] = benchmark.peak_live_bytes
    if benchmark.cold:
        found |= {f"cold_{name}": getattr(benchmark.cold, name) for name in _COLD}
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
