"""Where a command's results come from: a measurement, or a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from indybench.bench.commands.console import warn
from indybench.bench.errors import BenchError
from indybench.bench.progress import Progress
from indybench.bench.project import PROJECT_FILE
from indybench.bench.settings import Settings
from indybench.reports.baseline import Entry, Selection
from indybench.reports.layout import notices
from indybench.reports.record import Benchmark, Results, Status
from indybench.reports.selection import Filter

if TYPE_CHECKING:
    from indybench.bench.measurement import Measurement


def require_targets(settings: Settings) -> None:
    if not settings.targets:
        raise BenchError(f"name a target, or list `targets` in {PROJECT_FILE}")


def selection(settings: Settings, results: Results, earlier: Iterable[Entry | Benchmark]) -> Selection:
    """What -k and --shard let in, without the earlier benchmarks that the run's own filter left out."""
    left_out = {each.id for each in earlier if not results.filter.admits(each.id, each.params)}
    return lambda identity: settings.selects(identity) and identity not in left_out


def saved_results(settings: Settings) -> Results | None:
    """The selected part of the results file that is the only target, if one is."""
    if len(settings.targets) != 1 or (path := Path(settings.targets[0])).suffix != ".json":
        return None
    results = Results.load(path)
    saved, asked = results.filter, settings.filter(benchmark.params for benchmark in results.benchmarks)
    if asked.shard and saved.shard not in (None, asked.shard):
        raise BenchError(f"{path} holds shard {saved.shard}, and not {asked.shard}")
    narrowed = structs.replace(saved, params=saved.params | asked.params, shard=asked.shard or saved.shard)
    names = results.whole.benchmarks if results.whole else [each.id for each in results.benchmarks]
    if not any(Filter(pattern=asked.pattern).admits(name, {}) for name in names):
        raise BenchError(f"no benchmark in {path} matches {settings.pattern!r}")
    selected = tuple(each for each in results.benchmarks if asked.admits(each.id, each.params))
    return structs.replace(results, filter=narrowed, benchmarks=selected)


def open_measurement(settings: Settings, progress: Progress) -> "Measurement":
    from indybench.bench.measurement import Measurement

    return Measurement.of(settings, progress)


def warn_of_notices(results: Results) -> None:
    for notice, reason in notices(results.benchmarks):
        warn(f"{notice}: {reason}")


def any_measured(results: Results) -> bool:
    return any(benchmark.totals for benchmark in results.benchmarks)


def any_failed(results: Results) -> bool:
    return any(benchmark.status in (Status.FAILED, Status.INTERRUPTED) for benchmark in results.benchmarks)
