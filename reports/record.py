"""The record of one run, and its file, results.json.

Every later release reads these files, so a field is only ever added, with a default, and never renamed
or given a new meaning. Readers skip fields they do not know; the version rises only when that would mislead.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Self

from msgspec import Meta, Struct, field, structs

from indybench.reports.files import Header, load_document, save_document
from indybench.reports.profile import Count, Profile, Site
from indybench.reports.selection import Filter

if TYPE_CHECKING:
    import pyperf

HEADER = Header("indybench-results", 1)

Positive = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Nanoseconds = Annotated[float, Meta(gt=0)]
Value = str | int | float | bool
"""That of a fact which a claim turns on."""


class Jdk(Struct, frozen=True, kw_only=True):
    version: str
    """The build, as in `java.runtime.version`: "17.0.15+6"."""
    vendor: str

    @property
    def feature(self) -> str:
        """The release that updates belong to: "17"."""
        return re.split(r"\D", self.version, maxsplit=1)[0]

    def __str__(self) -> str:
        return f"{self.version} ({self.vendor})" if self.vendor else self.version


class Machine(Struct, frozen=True, kw_only=True):
    """Where the times were taken. Counts do not depend on it."""

    system: str
    architecture: str
    processor: str
    cores: Positive


class Calls(Struct, frozen=True, kw_only=True):
    """Invoke instructions executed outside adapters. Each falls in exactly one group."""

    static: Count = 0
    special: Count = 0
    virtual: Count = 0
    interface: Count = 0
    dynamic: Count = 0
    reflection: Count = 0
    method_handle: Count = 0

    @property
    def total(self) -> int:
        return sum(structs.astuple(self))


class Totals(Struct, frozen=True, kw_only=True):
    """What the VM counted over some stretch of execution."""

    bytes: Count
    objects: Count
    bytecodes: Count
    adapter_bytecodes: Count
    copied_bytes: Count
    calls: Calls
    max_depth: Count
    """Frames above the harness. A maximum, so it is never divided by the operations."""
    classes_loaded: Count
    classes_spun: Count
    bootstrap_calls: Count
    glue_bytecodes: Count | None = None
    """The part of `bytecodes` that only moves values and makes calls, as extracting a method does."""


class Plan(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How often the benchmark method was invoked. Counts are comparable only under the same plan."""

    warmup: Count
    """Invocations before measuring."""
    measured: Positive
    """Invocations counted."""
    operations_per_invocation: Positive = 1
    warmup_cut_short: bool = False
    """The budget ended the warm-up early, so the counts may not be the settled ones."""

    @property
    def operations(self) -> int:
        return self.measured * self.operations_per_invocation


class Fork(Struct, frozen=True, kw_only=True):
    """The timing samples of one process, in nanoseconds per operation."""

    operations: Positive
    """Operations timed for each sample."""
    samples_ns: Annotated[tuple[Nanoseconds, ...], Meta(min_length=1)]
    warmups_ns: tuple[Nanoseconds, ...] = ()

    @classmethod
    def from_pyperf(cls, run: "pyperf.Run") -> Self:
        return cls(
            operations=run.get_total_loops(),
            samples_ns=tuple(seconds * 1e9 for seconds in run.values),
            warmups_ns=tuple(seconds * 1e9 for _, seconds in run.warmups),
        )

    def to_pyperf(self, name: str) -> "pyperf.Run":
        import pyperf

        return pyperf.Run(
            [ns / 1e9 for ns in self.samples_ns],
            warmups=[(self.operations, ns / 1e9) for ns in self.warmups_ns],
            metadata={"name": name, "loops": self.operations, "unit": "second"},
            collect_metadata=False,
        )


class Timing(Struct, frozen=True, kw_only=True):
    forks: Annotated[tuple[Fork, ...], Meta(min_length=1)]

    @classmethod
    def from_pyperf(cls, benchmark: "pyperf.Benchmark") -> Self:
        """Leaves out calibration runs, which have no values."""
        return cls(forks=tuple(Fork.from_pyperf(run) for run in benchmark.get_runs() if run.values))

    def to_pyperf(self, name: str) -> "pyperf.Benchmark":
        import pyperf

        return pyperf.Benchmark([fork.to_pyperf(name) for fork in self.forks])


class HotSpot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What JMH measured on HotSpot with its JIT, per operation."""

    ns: Nanoseconds
    ns_error: Annotated[float, Meta(ge=0)] | None = None
    """Half the width of JMH's confidence interval. JMH gives none for too few iterations."""
    bytes: Annotated[float, Meta(ge=0)] | None = None
    bytes_overhead: Annotated[float, Meta(ge=0)] | None = None
    """As much of `bytes` as may be JMH's own: a few kilobytes an iteration, divided among its operations."""
    forks_ns: tuple[tuple[Nanoseconds, ...], ...] = ()
    """For each process, the time of each measured iteration."""
    jmh: str = ""
    """Its version. This and the rest are as in JMH's JSON."""
    threads: Positive = 1
    jvm_arguments: tuple[str, ...] = ()
    warmup_iterations: Count = 0
    warmup_time: str = ""
    iteration_time: str = ""


class Status(StrEnum):
    OK = "ok"
    FAILED = "failed"
    """The benchmark threw, ran out of budget or is not a valid JMH benchmark."""
    UNSUPPORTED = "unsupported"
    """It needs something that our VM or harness does not have."""
    INTERRUPTED = "interrupted"
    """The run was stopped before it was counted."""


def identity(name: str, params: Mapping[str, str]) -> str:
    """`pkg.Class.method[a=1,b="x,y"]`: different for any two benchmarks, whatever their parameters hold."""
    return f"{name}[{format_params(params)}]" if params else name


def format_params(params: Mapping[str, str]) -> str:
    """Sorted `name=value` pairs. A value that is not a plain word or number is written as a JSON string."""
    return ",".join(f"{name}={_quote(value)}" for name, value in sorted(params.items()))


def _quote(value: str) -> str:
    return value if re.fullmatch(r"[-+.\w]+", value) else json.dumps(value, ensure_ascii=False)


def require_unique(identities: Iterable[str]) -> None:
    if repeated := [name for name, times in Counter(identities).items() if times > 1]:
        raise ValueError(f"{repeated[0]} is listed twice")


class Benchmark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    """JMH's name: `pkg.Class.method`."""
    params: dict[str, str] = {}
    status: Status
    error: str | None = None
    """Why the status is not `ok`: a one-line summary first, then any stack trace."""
    exhausted_budget: Positive | None = None
    """The budget, if counting failed by running out of it."""
    thread_error: str | None = None
    """The first exception that ended a thread which the benchmark started. As in JMH, that is no failure."""
    plan: Plan | None = None
    totals: Totals | None = None
    """Over all the plan's measured invocations."""
    cold: Totals | None = None
    """The first invocation, with `java.lang.invoke` already started."""
    sites: tuple[Site, ...] = ()
    """They sum to the totals."""
    profile: Profile | None = None
    peak_live_bytes: Count | None = None
    """From the traced replay of the measured invocations. A maximum, like `max_depth`."""
    replay_error: str | None = None
    """Why the traced replay gave nothing. The counts stand without it."""
    vm_timing: Timing | None = None
    """Interpreted, on our VM."""
    vm_timing_error: str | None = None
    """How it failed while being timed. The counts stand."""
    hotspot: HotSpot | None = None
    hotspot_error: str | None = None
    """Why JMH did not run it, or how it failed there. The other figures stand."""
    machine: Machine | None = None
    """Where it was timed, if shards were merged and that is not the run's machine."""

    def __post_init__(self) -> None:
        if (self.plan is None or self.totals is None) and (self.status is Status.OK or self.totals):
            raise ValueError(f"{self.id} needs both a plan and totals")

    @property
    def id(self) -> str:
        return identity(self.name, self.params)

    @property
    def is_timed(self) -> bool:
        return bool(self.vm_timing or self.hotspot)

    @property
    def class_name(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2]


class Lesson(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a class of benchmarks is there to answer."""

    class_name: str
    question: str
    baseline: str
    """The method that the others are to be read against."""
    first_use: bool = False
    """The answer is in the cold counts."""
    footprint: bool = False
    """The answer is in `max_depth` and `peak_live_bytes`."""
    overview: bool = False
    """It sums the other lessons up."""


class Ruling(StrEnum):
    HOLDS = "holds"
    DOES_NOT_HOLD = "does not hold"
    DEPENDS = "depends"
    """It holds in some of its cases and not in others."""
    TOO_CLOSE = "too close to call"
    """Times from elsewhere in JMH's confidence intervals could give another verdict."""
    NOT_MEASURED = "not measured"


class Evidence(Struct, frozen=True, kw_only=True):
    """One thing that must be true for a claim to hold, and what the run found."""

    case: str
    """Empty if the claim has only one."""
    check: str
    seen: tuple[str, ...]
    """The value of each fact that the check names."""
    passed: bool | None
    """None if a fact was not measured."""
    within_error: bool = False
    """It would go the other way with times from elsewhere in JMH's confidence intervals."""


class Finding(Struct, frozen=True, kw_only=True):
    """A claim, as this run decided it."""

    claim: str
    lesson: str
    """The class that shows it best."""
    verdict: Ruling
    evidence: tuple[Evidence, ...]


class Whole(Struct, frozen=True, kw_only=True):
    """What a shard knows of the run that it is part of."""

    benchmarks: tuple[str, ...]
    """The identities in all shards, in order."""
    code: str
    """A checksum of the class files on the class path."""
    options: dict[str, str]
    """Those that bear on results and are recorded nowhere else."""
    observed: dict[str, Value] = {}
    """What this shard found out for the claims, beyond its benchmarks' figures."""


class Results(Struct, frozen=True, kw_only=True):
    format: str = HEADER.format
    version: Positive = HEADER.version
    indybench: str
    """The release that measured."""
    counting_rules: Positive
    """Rises whenever a release would count the same class files differently."""
    created: str
    """ISO 8601, in UTC."""
    jdk: Jdk
    jvm_arguments: tuple[str, ...] = ()
    """The run's `-D` properties, sorted, and its `-ea`. Those of @Fork are part of a benchmark's code."""
    machine: Machine
    filter: Filter = field(default_factory=Filter)
    whole: Whole | None = None
    """Only in a shard."""
    invoke_startup: Totals | None = None
    """The one-off start of `java.lang.invoke`, which is in no benchmark's cold counts."""
    lessons: tuple[Lesson, ...] = ()
    """In reading order. A class needs none."""
    claims: tuple[Finding, ...] = ()
    benchmarks: tuple[Benchmark, ...]
    sources: dict[str, dict[int, str]] = {}
    """The user's lines that ran, and their neighbours: by `Place.source_path`, then by number."""

    def __post_init__(self) -> None:
        require_unique(benchmark.id for benchmark in self.benchmarks)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return load_document(Path(path), HEADER, cls)

    def save(self, path: str | Path) -> None:
        save_document(Path(path), self)
