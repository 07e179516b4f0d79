"""What the terminal and the HTML report share: the order of benchmarks, the columns and their wording."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from indybench.reports.metrics import figures
from indybench.reports.record import Benchmark, Evidence, Lesson, Results, Ruling, Status, identity

NOT_MEASURED = "\N{EN DASH}"
COUNTS_CAVEAT = "Counts are before the JIT, which removes many allocations and most adapter code."
TIME_CAVEAT = "Interpreted times are from indybench's VM: HotSpot may rank variants differently."
ESCAPING_CAVEAT = "Escaping bytes are out of the JIT's reach. It may or may not remove the rest."
ROUGH = "~"
ROUGH_CAVEAT = f"{ROUGH} The operation is slow enough for JMH's own allocation to show in HotSpot's bytes."
COLD_CAVEAT = "Cold counts include the work of spinning a class, but not that of loading one."
SPEED_CAVEAT = "A claim about speed is decided only from HotSpot's times."
CUT_SHORT = "The budget cut the warm-up short, so these counts may not have settled."
UNCOUNTED = (
    "A cost may come too rarely to fall in the counted invocations, and then the gate cannot see it. "
    "JMH's figure also includes fixtures and background threads."
)


class Column(NamedTuple):
    metric: str
    heading: str
    meaning: str


WARM_COLUMNS = (
    Column("bytes", "bytes", "Allocated, in HotSpot's default 64-bit object layout."),
    Column(
        "escaping_bytes",
        "escaping bytes",
        "The part that is returned, consumed or stored in an older object, which a JIT cannot remove.",
    ),
    Column(
        "hotspot_bytes", "HotSpot bytes", "Allocated on HotSpot with its JIT, according to JMH's GC profiler."
    ),
    Column("objects", "objects", "Objects and arrays allocated."),
    Column("bytecodes", "bytecodes", "Instructions executed, adapters left out."),
    Column(
        "adapter_bytecodes",
        "adapter bytecodes",
        "Instructions executed in java.lang.invoke and the classes it spins, such as a lambda's.",
    ),
    Column("copied_bytes", "copied bytes", "Moved or filled by natives such as arraycopy and clone."),
    Column("calls", "calls", "Invoke instructions executed outside adapters."),
    Column("max_depth", "max depth", "The most Java frames on the stack."),
    Column("peak_live_bytes", "peak live bytes", "The most bytes of new objects reachable at once."),
    Column(
        "vm_ns",
        "interpreted ns",
        "Median time on indybench's VM. Half of the processes lie within the \N{PLUS-MINUS SIGN} of it.",
    ),
    Column(
        "hotspot_ns",
        "HotSpot ns",
        "Mean time under JMH, with the JIT. The \N{PLUS-MINUS SIGN} is JMH's 99.9% confidence interval.",
    ),
)
COLD_COLUMNS = (
    Column("cold_bytes", "cold bytes", "Allocated by the first invocation, linking included."),
    Column("cold_bytecodes", "cold bytecodes", "Executed by the first invocation, adapters left out."),
    Column("cold_adapter_bytecodes", "cold adapter bytecodes", "Executed by it in adapters."),
    Column("cold_classes_loaded", "classes loaded", "Read by it from the JDK or the class path."),
    Column("cold_classes_spun", "classes spun", "Made by it at run time."),
    Column("cold_bootstrap_calls", "bootstrap calls", "Bootstrap methods that it ran."),
)
_SPREADS = {"vm_ns": "vm_ns_spread", "hotspot_ns": "hotspot_ns_error"}


class Row(NamedTuple):
    benchmark: Benchmark
    figures: Mapping[str, float]
    is_baseline: bool

    @property
    def label(self) -> str:
        return identity(self.benchmark.method, self.benchmark.params)

    @property
    def cut_short(self) -> bool:
        return bool(self.benchmark.plan and self.benchmark.plan.warmup_cut_short)

    def spread(self, metric: str) -> str:
        spread = self.figures.get(_SPREADS.get(metric, ""))
        return "" if spread is None else f"\N{PLUS-MINUS SIGN}{spread / self.figures[metric]:.0%}"

    def is_faint(self, metric: str) -> bool:
        return self.cell(metric) in ("0", NOT_MEASURED)

    def cell(self, metric: str) -> str:
        if metric == "hotspot_bytes" and metric in self.figures:
            return format_hotspot_bytes(self.figures)
        return format_figure(metric, self.figures[metric]) if metric in self.figures else NOT_MEASURED


class Section(NamedTuple):
    """The benchmarks of one class."""

    class_name: str
    lesson: Lesson | None
    rows: list[Row]

    @property
    def first_use(self) -> bool:
        return bool(self.lesson and self.lesson.first_use)

    @property
    def footprint(self) -> bool:
        return bool(self.lesson and self.lesson.footprint)

    @property
    def overview(self) -> bool:
        return bool(self.lesson and self.lesson.overview)

    @property
    def warm_columns(self) -> list[Column]:
        """Those that were measured. A class in which nothing was still has one, to say so."""
        return [column for column in WARM_COLUMNS if column.metric == "bytes" or self.has(column.metric)]

    def has(self, metric: str) -> bool:
        return any(metric in row.figures for row in self.rows)


def sections(results: Results) -> list[Section]:
    """Lessons in their own order, then other classes by name. A baseline leads each set of parameters."""
    lessons = {lesson.class_name: lesson for lesson in results.lessons}
    rows: dict[str, list[Row]] = defaultdict(list)
    for benchmark in results.benchmarks:
        lesson = lessons.get(benchmark.class_name)
        is_baseline = lesson is not None and lesson.baseline == benchmark.method
        rows[benchmark.class_name].append(Row(benchmark, figures(benchmark), is_baseline))
    names = [name for name in lessons if name in rows] + sorted(rows.keys() - lessons.keys())
    return [Section(name, lessons.get(name), sorted(rows[name], key=_reading_order)) for name in names]


def _reading_order(row: Row) -> tuple[object, ...]:
    """Numeric parameters rise by value. Methods keep the order in which the run listed them."""
    params = sorted(row.benchmark.params.items())
    return [(name, *_by_value(value)) for name, value in params], not row.is_baseline


def _by_value(value: str) -> tuple[float, str]:
    return float(value if is_number(value) else "inf"), value


def is_number(value: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value))


def problems(results: Results) -> list[Benchmark]:
    """The benchmarks that have an error to show."""
    return [each for each in results.benchmarks if each.status in (Status.FAILED, Status.UNSUPPORTED)]


def tally(results: Results) -> str:
    """For example "3 benchmarks: 2 measured, 1 failed"."""
    statuses = [benchmark.status for benchmark in results.benchmarks]
    parts = [
        f"{statuses.count(status):,} {'measured' if status is Status.OK else status}"
        for status in Status
        if status in statuses
    ]
    total = plural(len(statuses), "benchmark")
    return total if set(statuses) <= {Status.OK} else f"{total}: {', '.join(parts)}"


def notices(benchmarks: Iterable[Benchmark]) -> list[tuple[str, str]]:
    """What is amiss with benchmarks that were counted, and why. A shared reason gets one notice."""
    groups = defaultdict(list)
    for each in benchmarks:
        for trouble, reason in (
            ("lost a thread to an exception, so the counts may lack its work", each.thread_error),
            ("could not be traced", each.replay_error),
            ("failed while being timed on indybench's VM", each.vm_timing_error),
            ("could not be timed on HotSpot", each.hotspot_error),
            ("allocated more on HotSpot than was counted", UNCOUNTED if _is_undercounted(each) else None),
        ):
            if reason:
                groups[trouble, reason].append(each.id)
    return [
        (f"{first}{f' and {len(others):,} more' * bool(others)} {trouble}", reason)
        for (trouble, reason), (first, *others) in groups.items()
    ]


def _is_undercounted(benchmark: Benchmark) -> bool:
    """By over a tenth and over a byte, leaving out what JMH may have allocated itself."""
    if not (benchmark.hotspot and benchmark.totals and benchmark.plan):
        return False
    counted = benchmark.totals.bytes / benchmark.plan.operations
    excess = (benchmark.hotspot.bytes or 0) - (benchmark.hotspot.bytes_overhead or 0) - counted
    return excess > max(1, counted / 10)


def tally_claims(results: Results) -> str:
    """For example "3 claims: 2 hold, 1 depends"."""
    verdicts = [finding.verdict for finding in results.claims]
    plurals = {Ruling.HOLDS: "hold", Ruling.DOES_NOT_HOLD: "do not hold", Ruling.DEPENDS: "depend"}
    parts = [
        f"{number} {verdict if number == 1 else plurals.get(verdict, verdict)}"
        for verdict in Ruling
        if (number := verdicts.count(verdict))
    ]
    return f"{plural(len(verdicts), 'claim')}: {', '.join(parts)}"


def seen(evidence: Evidence) -> str:
    return " and ".join(evidence.seen) + ", too close to call within JMH's error" * evidence.within_error


def outcome(evidence: Evidence) -> str:
    return {True: "yes", False: "no", None: NOT_MEASURED}[evidence.passed]


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def format_figure(metric: str, value: float) -> str:
    return format_time(value) if metric.endswith("_ns") else format_count(value)


def format_hotspot_bytes(figures: Mapping[str, float]) -> str:
    """To the byte, since JMH's own allocation makes every figure a fraction."""
    return ROUGH * is_rough(figures) + format_count(round(figures["hotspot_bytes"]))


def is_rough(figures: Mapping[str, float]) -> bool:
    return figures.get("hotspot_bytes_overhead", 0) >= 0.5


def format_count(value: float) -> str:
    """Only a whole number is shown as one, so that a rare allocation never reads as none."""
    if value == int(value):
        return f"{int(value):,}"
    return f"{value:,.2f}" if abs(value) >= 0.01 else f"{value:.1g}"


def format_difference(value: Fraction) -> str:
    return f"{'-' if value < 0 else '+'}{format_count(float(abs(value)))}"


def format_time(ns: float) -> str:
    """Three significant digits, which is more than a clock can repeat."""
    rounded = float(f"{ns:.3g}")
    return f"{rounded:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"
