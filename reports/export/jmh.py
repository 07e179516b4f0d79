"""JMH's JSON, as `-rf json` writes it."""

from collections.abc import Sequence

from indybench.reports.export.series import Point, measured, points, to_json
from indybench.reports.record import Benchmark, HotSpot, Results

_PERCENTILES = (0.0, 50.0, 90.0, 95.0, 99.0, 99.9, 99.99, 99.999, 99.9999, 100.0)
_FORMAT_VERSION = "1.37"
_STAND_IN = "bytecodes"
"""The primary metric where HotSpot gave no time. The name says so, to start a series of its own."""


def to_jmh(results: Results) -> str:
    return to_json([_entry(benchmark, results) for benchmark in measured(results)])


def _entry(benchmark: Benchmark, results: Results) -> dict[str, object]:
    found = points(benchmark)
    secondary = {
        f"indybench.{name}": _metric(point._replace(spread=None))
        for name, point in found.items()
        if not name.startswith("hotspot_")
    }
    if "hotspot_bytes" in found:
        secondary["gc.alloc.rate.norm"] = _metric(found["hotspot_bytes"])
    hotspot = benchmark.hotspot
    settings = hotspot or HotSpot(ns=1, jvm_arguments=results.jvm_arguments)
    return {
        "jmhVersion": settings.jmh or _FORMAT_VERSION,
        "benchmark": benchmark.name if hotspot else f"{benchmark.name}:{_STAND_IN}",
        "mode": "avgt",
        "threads": settings.threads,
        "forks": len(settings.forks_ns) or 1,
        "jvm": "java" if hotspot else "indybench",
        "jvmArgs": settings.jvm_arguments,
        "jdkVersion": results.jdk.version.partition("+")[0],
        "vmName": "HotSpot" if hotspot else "indybench",
        "vmVersion": results.jdk.version if hotspot else results.indybench,
        "warmupIterations": settings.warmup_iterations,
        "warmupTime": settings.warmup_time,
        "warmupBatchSize": 1,
        "measurementIterations": max(map(len, settings.forks_ns), default=1),
        "measurementTime": settings.iteration_time,
        "measurementBatchSize": 1,
        **({"params": benchmark.params} if benchmark.params else {}),
        "primaryMetric": _metric(found["hotspot_ns" if hotspot else _STAND_IN], settings.forks_ns),
        "secondaryMetrics": secondary,
    }


def _metric(point: Point, forks: Sequence[Sequence[float]] = ()) -> dict[str, object]:
    import numpy as np

    score, unit, error = point
    forks = forks or [[score]]
    samples = [sample for fork in forks for sample in fork]
    # JMH's estimator takes the sample at p(n + 1).
    ranks = np.percentile(samples, _PERCENTILES, method="weibull") if len(samples) > 1 else None
    percentiles = samples * len(_PERCENTILES) if ranks is None else ranks.tolist()
    return {
        "score": score,
        "scoreError": "NaN" if error is None else error,
        "scoreConfidence": ["NaN", "NaN"] if error is None else [score - error, score + error],
        "scorePercentiles": dict(zip(map(str, _PERCENTILES), percentiles, strict=True)),
        "scoreUnit": unit,
        "rawData": forks,
    }
