"""`indybench accept` and `indybench gate`."""

import sys
from collections.abc import Mapping
from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import open_console, show_progress, warn
from indybench.bench.commands.measuring import any_failed, open_measurement, saved_results
from indybench.bench.errors import BenchError
from indybench.bench.settings import PROJECT_FILE, Settings
from indybench.reports.baseline import Baseline, Selection
from indybench.reports.layout import notices
from indybench.reports.record import Plan, Results, Status


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, options.SHARD)
@options.BASELINE
@click.option("--prune", is_flag=True, help="Drop the benchmarks that are gone.")
def accept(settings: Settings, baseline_file: Path, prune: bool) -> None:
    """Count benchmarks and write the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports import baseline as baselines
    from indybench.reports.terminal import print_accepted

    _require_targets(settings)
    previous = Baseline.load(baseline_file) if baseline_file.exists() else None
    results = _counts(settings, previous.plans() if previous else {}, replan=True)
    for benchmark in results.benchmarks:
        if benchmark.status is not Status.OK:
            warn(f"{benchmark.id} {benchmark.status}: {benchmark.error or 'not counted'}")
    if any_failed(results):
        raise BenchError(f"{baseline_file} was not written, because a benchmark failed; -k can leave it out")
    baseline = baselines.accept(
        results, previous, prune=prune, selected=_selection(settings, previous, results)
    )
    baseline.save(baseline_file)
    print_accepted(previous, baseline, baseline_file, open_console())


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, options.SHARD)
@options.BASELINE
def gate(settings: Settings, baseline_file: Path) -> None:
    """Count benchmarks and compare with the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports.gate import compare
    from indybench.reports.terminal import print_verdict

    _require_targets(settings)
    if not baseline_file.exists():
        raise BenchError(f"there is no baseline at {baseline_file}; `indybench accept` writes one")
    baseline = Baseline.load(baseline_file)
    results = _counts(settings, baseline.plans())
    verdict = compare(baseline, results, selected=_selection(settings, baseline, results))
    print_verdict(verdict, open_console())
    sys.exit(verdict.exit_code)


def _require_targets(settings: Settings) -> None:
    if not settings.targets:
        raise BenchError(f"name a target, or list `targets` in {PROJECT_FILE}")


def _counts(settings: Settings, plans: Mapping[str, Plan], replan: bool = False) -> Results:
    """From the results file that is the only target, or else by counting."""
    if results := saved_results(settings):
        return results
    with open_measurement(settings, show_progress()) as measurement:
        measurement.count(plans, replan)
        results = measurement.results
    for notice, reason in notices(results.benchmarks):
        warn(f"{notice}: {reason}")
    return results


def _selection(settings: Settings, baseline: Baseline | None, results: Results) -> Selection:
    """What -k and --shard let in, without the baseline's entries that the run's own filter left out."""
    entries = baseline.benchmarks if baseline else ()
    left_out = {entry.id for entry in entries if not results.filter.admits(entry.id, entry.params)}
    return lambda identity: settings.selects(identity) and identity not in left_out
