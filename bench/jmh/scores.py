"""The part of JMH's JSON results that indybench keeps."""

import msgspec

from indybench.reports.record import HotSpot

_OWN_BYTES = 10_000
"""JMH allocated 5,000 to 5,800 bytes an iteration around benchmarks that allocate nothing."""
_NANOSECONDS = {
    "ns": 1,
    "us": 10**3,
    "ms": 10**6,
    "s": 10**9,
    "min": 60 * 10**9,
    "hr": 3600 * 10**9,
    "day": 86400 * 10**9,
}


class Metric(msgspec.Struct, rename="camel"):
    score: float
    score_error: float | str
    """The half-width of a 99.9% confidence interval, or "NaN" from two samples or fewer."""
    raw_data: list[list[float]]
    """For each fork, the score of each iteration."""


class Scores(msgspec.Struct, rename="camel"):
    jmh_version: str
    threads: int
    jvm_args: list[str]
    warmup_iterations: int
    warmup_time: str
    measurement_time: str
    primary_metric: Metric
    secondary_metrics: dict[str, msgspec.Raw]

    @property
    def overhead_bytes(self) -> float:
        number, unit = self.measurement_time.split()
        return _OWN_BYTES * min(1, self.primary_metric.score / max(1, int(number) * _NANOSECONDS[unit]))

    @property
    def allocation(self) -> Metric | None:
        """In bytes per operation. JMH leaves it out when nothing at all was allocated."""
        raw = self.secondary_metrics.get("gc.alloc.rate.norm")
        return msgspec.json.decode(raw, type=Metric) if raw else None

    def to_record(self) -> HotSpot:
        time, allocation = self.primary_metric, self.allocation
        return HotSpot(
            ns=time.score,
            ns_error=None if isinstance(time.score_error, str) else time.score_error,
            bytes=allocation.score if allocation else 0,
            bytes_overhead=self.overhead_bytes,
            forks_ns=tuple(map(tuple, time.raw_data)),
            jmh=self.jmh_version,
            threads=self.threads,
            jvm_arguments=tuple(self.jvm_args),
            warmup_iterations=self.warmup_iterations,
            warmup_time=self.warmup_time,
            iteration_time=self.measurement_time,
        )
