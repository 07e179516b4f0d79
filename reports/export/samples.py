"""Every timing sample, as a pyperf suite."""

import io

from indybench.reports.errors import ReportError
from indybench.reports.record import Fork, Results, Timing
from indybench.reports.text import one_line


def to_pyperf(results: Results) -> str:
    """The two VMs' times are separate benchmarks. Their tags make pyperf average each kind apart."""
    import pyperf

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
    text = io.StringIO()
    pyperf.BenchmarkSuite(suite).dump(text)
    return text.getvalue()
