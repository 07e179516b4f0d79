"""Every timing sample, as a pyperf suite."""

import io
import json
from typing import TYPE_CHECKING

from indybench.reports.errors import ReportError
from indybench.reports.record import Fork, Results, Timing
from indybench.reports.text import one_line

if TYPE_CHECKING:
    import pyperf


def to_pyperf(results: Results) -> str:
    """The two VMs' times are separate benchmarks. Their tags make pyperf average each kind apart."""
    suite = []
    for benchmark in results.benchmarks:
        timings = {"interpreted": benchmark.vm_timing}
        if benchmark.hotspot and (forks := [*filter(None, benchmark.hotspot.forks_ns)]):
            timings["HotSpot"] = Timing(forks=tuple(Fork(operations=1, samples_ns=fork) for fork in forks))
        for kind, timing in timings.items():
            if timing:
                suite.append(timing.to_pyperf(one_line(f"{benchmark.id} ({kind})")))
                suite[-1].update_metadata({"tags": [kind], "jdk": one_line(f"JDK {results.jdk}")})
    if not suite:
        raise ReportError(
            "these results have no times, and pyperf's format holds nothing else: "
            "run without --counts-only, or export the counts in another format"
        )
    return json.dumps({"version": "1.0", "benchmarks": [*map(_as_json, suite)]}) + "\n"


def _as_json(benchmark: "pyperf.Benchmark") -> dict[str, object]:
    """One at a time, since the time to build a BenchmarkSuite grows with the square of its size."""
    text = io.StringIO()
    benchmark.dump(text)
    alone = json.loads(text.getvalue())
    return {"metadata": benchmark.get_metadata(), "runs": alone["benchmarks"][0]["runs"]}
