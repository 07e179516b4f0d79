"""`indybench accept`."""

from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import open_console, show_progress, warn
from indybench.bench.commands.measuring import (
    any_failed,
    open_measurement,
    require_targets,
    saved_results,
    selection,
    warn_of_notices,
)
from indybench.bench.errors import BenchError
from indybench.bench.settings import Settings
from indybench.reports import baseline as baselines
from indybench.reports.baseline import Baseline
from indybench.reports.files import require_writable, updating
from indybench.reports.record import Results, Status


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, options.SHARD)
@options.BASELINE
@click.option("--prune", is_flag=True, help="Drop the benchmarks that are gone.")
def accept(settings: Settings, baseline_file: Path, prune: bool) -> None:
    """Count benchmarks and write the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports.verdict.terminal import print_accepted

    require_targets(settings)
    previous = _load(baseline_file)
    require_writable(baseline_file)
    results = saved_results(settings) or _measure(settings, previous)
    for benchmark in results.benchmarks:
        if benchmark.status is not Status.OK:
            warn(f"{benchmark.id} {benchmark.status}: {benchmark.error or 'not counted'}")
    warn_of_notices(results)
    if any_failed(results):
        raise BenchError(f"{baseline_file} was not written, because a benchmark failed; -k can leave it out")
    with updating(baseline_file):
        previous = _load(baseline_file)  # another shard may have written it meanwhile
        selected = selection(settings, results, previous.benchmarks if previous else ())
        baseline = baselines.accept(results, previous, prune=prune, selected=selected)
        baseline.save(baseline_file)
    print_accepted(previous, baseline, baseline_file, open_console())


def _load(file: Path) -> Baseline | None:
    return Baseline.load(file) if file.exists() else None


def _measure(settings: Settings, previous: Baseline | None) -> Results:
    with open_measurement(settings, show_progress()) as measurement:
        measurement.count(previous.plans() if previous else {}, replan=True)
        if not any_failed(measurement.results):
            measurement.trace()
        return measurement.results
