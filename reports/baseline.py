"""The baseline: the accepted counts, in a file made to be committed and read in a diff.

The same counts give the same bytes on any machine. The format evolves by the rules in `record`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from msgspec import Struct

from indybench.reports.errors import ReportError
from indybench.reports.files import Header, load_document, save_document
from indybench.reports.layout import plural
from indybench.reports.metrics import PER_OPERATION
from indybench.reports.profile import Count
from indybench.reports.record import Jdk, Plan, Positive, Results, Status, identity, require_unique

HEADER = Header("indybench-baseline", 1)

Selection = Callable[[str], object]
"""Given an identity, whether the run's filter let that benchmark in."""


def everything(_identity: str) -> bool:
    return True


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One benchmark's totals over the plan's measured invocations."""

    name: str
    params: dict[str, str] = {}
    jvm_arguments: tuple[str, ...] = ()
    plan: Plan
    bytes: Count
    objects: Count
    bytecodes: Count
    adapter_bytecodes: Count
    copied_bytes: Count

    @property
    def id(self) -> str:
        return identity(self.name, self.params)


class Baseline(Struct, frozen=True, kw_only=True):
    format: str = HEADER.format
    version: Positive = HEADER.version
    counting_rules: Positive
    jdk: Jdk
    benchmarks: tuple[Entry, ...]
    """Sorted by identity."""

    def __post_init__(self) -> None:
        require_unique(entry.id for entry in self.benchmarks)

    @classmethod
    def load(cls, path: Path) -> Self:
        return load_document(path, HEADER, cls)

    def save(self, path: Path) -> None:
        save_document(path, self)

    def entries(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.benchmarks}

    def plans(self) -> dict[str, Plan]:
        """The numbers of invocations that a run must use to be comparable, by identity."""
        return {entry.id: entry.plan for entry in self.benchmarks}


def measured_entries(results: Results) -> dict[str, Entry]:
    return {
        benchmark.id: Entry(
            name=benchmark.name,
            params=dict(sorted(benchmark.params.items())),
            jvm_arguments=results.jvm_arguments,
            plan=benchmark.plan,
            **{metric: getattr(benchmark.totals, metric) for metric in PER_OPERATION},
        )
        for benchmark in results.benchmarks
        if benchmark.status is Status.OK and benchmark.plan
    }


def accept(
    results: Results, previous: Baseline | None, *, prune: bool = False, selected: Selection = everything
) -> Baseline:
    """The previous baseline, with what was measured put in.

    Pruning drops only what is selected, and is gone or has become unsupported.
    """
    measured = measured_entries(results)
    unsupported = {benchmark.id for benchmark in results.benchmarks if benchmark.status is Status.UNSUPPORTED}
    if not (
        measured or results.filter.shard or (prune and previous and unsupported & previous.entries().keys())
    ):
        raise ReportError("no benchmark was measured, so there is nothing to accept")
    kept: dict[str, Entry] = {}
    if previous:
        present = {benchmark.id for benchmark in results.benchmarks} - unsupported
        kept = {
            name: entry
            for name, entry in previous.entries().items()
            if name not in measured and not (prune and selected(name) and name not in present)
        }
        if kept:
            _refuse_mixing(previous, results, sorted(kept))
    return Baseline(
        counting_rules=results.counting_rules,
        jdk=results.jdk,
        benchmarks=tuple(entry for _, entry in sorted((kept | measured).items())),
    )


def _refuse_mixing(previous: Baseline, results: Results, kept: list[str]) -> None:
    """A baseline names one JDK build and one set of counting rules, and they must be true of every entry."""
    if previous.jdk != results.jdk:
        change = f"on JDK {previous.jdk} and this run on {results.jdk}"
    elif previous.counting_rules != results.counting_rules:
        change = f"under counting rules {previous.counting_rules} and this run under {results.counting_rules}"
    else:
        return
    raise ReportError(
        f"the baseline was counted {change}, and {plural(len(kept), 'benchmark')} in it would keep the old "
        f"counts, such as {kept[0]}. Accept the whole suite, with --prune if benchmarks are gone"
    )
