"""The baseline: the accepted counts, in a file made to be committed and read in a diff.

The same counts give the same bytes on any machine. The format evolves by the rules in `record`.
"""

import json
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from msgspec import Struct, to_builtins

from indybench.reports import metrics, sites
from indybench.reports.errors import ReportError
from indybench.reports.files import Header, load_document, save_text
from indybench.reports.layout import plural
from indybench.reports.profile import Count, Origin
from indybench.reports.record import Benchmark, Jdk, Plan, Positive, Results, Status, identity, require_unique

HEADER = Header("indybench-baseline", 1)

_UNTRACED = [name for name in metrics.COUNTS if name not in metrics.TRACED]

Selection = Callable[[str], object]
"""Given an identity, whether the run's filter let that benchmark in."""


def everything(_identity: str) -> bool:
    return True


class Own(Struct, frozen=True, kw_only=True):
    """What code outside the JDK did itself. A JDK update leaves it as it was."""

    bytecodes: Count
    bytes: Count
    objects: Count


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
    glue_bytecodes: Count | None = None
    own: Own | None = None
    other: dict[str, Count] | None = None
    """The rest of what plain counting gives, by metric. Zeros are left out."""
    cold: dict[str, Count] = {}
    """Like `other`, but apart: these follow even the names that a compiler gives to lambdas."""
    traced: dict[str, Count] | None = None
    """What the replay adds, by metric, and `handle_bytecodes`. Without it there are no sites either."""
    allocations: tuple[sites.Made, ...] = ()
    work: tuple[sites.Worked, ...] = ()

    @classmethod
    def of(cls, benchmark: Benchmark, jvm_arguments: Iterable[str] = ()) -> Self:
        """Of one that was counted."""
        assert benchmark.plan
        assert benchmark.totals
        counts, profile = metrics.counts(benchmark), benchmark.profile
        traced = {name: counts.pop(name) for name in metrics.TRACED if name in counts}
        main: dict[str, Any] = {name: counts.pop(name) for name in metrics.PER_OPERATION}
        own = [site for site in benchmark.sites if site.place.origin is not Origin.JDK]
        nonzero = [name for name in metrics.COUNTS if counts.get(name)]
        return cls(
            name=benchmark.name,
            params=dict(sorted(benchmark.params.items())),
            jvm_arguments=portable(jvm_arguments),
            plan=benchmark.plan,
            **main,
            glue_bytecodes=benchmark.totals.glue_bytecodes,
            own=Own(**{name: sum(getattr(site, name) for site in own) for name in Own.__struct_fields__}),
            other={name: counts[name] for name in nonzero if not name.startswith("cold_")},
            cold={name: counts[name] for name in nonzero if name.startswith("cold_")},
            traced=traced | {"handle_bytecodes": profile.handle_bytecodes} if profile else None,
            allocations=tuple(site for site, _ in sites.made(profile)) if profile else (),
            work=sites.worked(profile) if profile else (),
        )

    @property
    def id(self) -> str:
        return identity(self.name, self.params)

    def figures(self) -> dict[str, Fraction]:
        """The metrics that it has, by name, exactly."""
        counts = {name: getattr(self, name) for name in metrics.PER_OPERATION} | (self.traced or {})
        if self.other is not None:
            counts = dict.fromkeys(_UNTRACED, 0) | self.other | self.cold | counts
        return {
            name: Fraction(counts[name], self.plan.operations if metrics.is_per_operation(name) else 1)
            for name in metrics.COUNTS
            if name in counts
        }


def portable(jvm_arguments: Iterable[str]) -> tuple[str, ...]:
    """A property that holds an absolute path is taken to mean the same file on every machine."""
    return tuple(re.sub(r"(?s)^([^=]*)=/.*", r"\1=<path>", argument) for argument in jvm_arguments)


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
        save_text(path, _layout(to_builtins(self)) + "\n")

    def entries(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.benchmarks}

    def plans(self) -> dict[str, Plan]:
        """The numbers of invocations that a run must use to be comparable, by identity."""
        return {entry.id: entry.plan for entry in self.benchmarks}


def _layout(value: object, indent: str = "") -> str:
    """JSON in which each site and each group of counts has a line to itself."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    if not any(isinstance(part, dict) for part in parts):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{json.dumps(key)}: {_layout(part, inner)}" for key, part in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _layout(part, inner) for part in parts) + f"\n{indent}]"


def measured_entries(results: Results) -> dict[str, Entry]:
    return {
        benchmark.id: Entry.of(benchmark, results.jvm_arguments)
        for benchmark in results.benchmarks
        if benchmark.status is Status.OK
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
