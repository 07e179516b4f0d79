"""`indybench run`."""

import sys
from pathlib import Path

import click
from msgspec import structs

from indybench.bench.commands import options
from indybench.bench.commands.console import TROUBLE, open_console, show_progress
from indybench.bench.commands.measuring import any_failed, any_measured, open_measurement
from indybench.bench.errors import BenchError
from indybench.bench.settings import Settings
from indybench.reports.baseline import Baseline
from indybench.reports.files import require_writable
from indybench.reports.record import Results


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, *options.EXPLAINING, options.SHARD)
@click.option(
    "-o",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="indybench-out",
    show_default=True,
    help="Where results.json and report.html go.",
)
@click.option("--counts-only", is_flag=True, help="Skip timing and the HTML report.")
@click.option(
    "--baseline",
    "baseline_file",
    type=options.FILE,
    help="Use this baseline's numbers of operations, so that the results compare with it.",
)
def run(settings: Settings, folder: Path, baseline_file: Path | None) -> None:
    """Count and time benchmarks.

    With no targets here or in indybench.toml, runs the built-in suite. Ctrl-C keeps what is measured.
    """
    from indybench.reports.terminal import print_results

    counts_only = settings.counts_only
    plans = Baseline.load(baseline_file).plans() if baseline_file else {}
    console, progress = open_console(), show_progress()
    results_file, page = folder / "results.json", folder / "report.html"

    def save(results: Results) -> None:
        results.save(results_file)
        page.unlink(missing_ok=True)  # it shows an earlier run

    def keep(results: Results) -> None:
        save(results)
        if not any(each.vm_timing for each in results.benchmarks):
            # A file or a pipe gets one table, the final one.
            counts = structs.replace(results, claims=())
            print_results(counts, console if console.is_terminal else open_console(stderr=True))

    interrupted, timed = False, True
    with open_measurement(settings, progress) as measurement:
        require_writable(results_file)
        require_writable(page)
        try:
            timed = measurement.take(plans, before_timing=keep)
        except KeyboardInterrupt:
            if not any_measured(measurement.results):
                raise
            interrupted = True
        results = measurement.results

    in_vain = not (any_measured(results) or settings.shard)  # a shard may be empty, and `merge` needs it
    if results_file.exists() and in_vain:
        print_results(results, console)
        raise BenchError(f"nothing was measured, so {results_file} is left as it was")
    save(results)
    print_results(results, console)
    if not counts_only:
        from indybench.reports.html import write_report

        with progress.stage("Writing the report"):
            write_report([results], page)
    click.echo(f"Wrote {results_file}." if counts_only else f"Wrote {results_file} and {page}.")
    if interrupted:
        raise KeyboardInterrupt
    if any_failed(results) or in_vain or not timed:
        sys.exit(TROUBLE)
