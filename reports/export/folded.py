"""Call stacks in the folded format that flamegraph.pl, speedscope and inferno read."""

import re
from collections import Counter

from indybench.reports.errors import ReportError
from indybench.reports.record import Results

WEIGHTS = ("bytes", "escaping_bytes", "bytecodes")


def to_folded(results: Results, weight: str = "bytes") -> str:
    """Each benchmark is a root. Weights are per operation, rounded up, since readers want whole numbers."""
    if not any(benchmark.profile for benchmark in results.benchmarks):
        raise ReportError("these results have no call stacks: no benchmark in them was traced")
    lines = []
    for benchmark in results.benchmarks:
        if benchmark.profile and benchmark.plan:
            stacks: list[str] = []
            totals: Counter[str] = Counter()
            for frame in benchmark.profile.frames:
                below = _name(benchmark.id) if frame.caller is None else stacks[frame.caller]
                stacks.append(f"{below};{_name(frame.name)}")
                totals[stacks[-1]] += getattr(frame, weight)
            lines += [
                f"{stack} {-(-total // benchmark.plan.operations)}\n"
                for stack, total in totals.items()
                if total
            ]
    return "".join(lines)


def _name(text: str) -> str:
    """The format has no quoting, so what would end a frame or a line is written as in a URL."""
    return re.sub(
        r"[%;\x00-\x1f\x85\u2028\u2029]",
        lambda match: "".join(map("%{:02X}".format, match[0].encode())),
        text,
    )
