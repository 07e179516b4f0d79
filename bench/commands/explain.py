"""`indybench explain`."""

import sys
from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import TROUBLE, open_console, show_progress
from indybench.bench.commands.measuring import open_measurement, saved_results
from indybench.bench.errors import BenchError
from indybench.bench.settings import Settings
from indybench.reports.files import require_writable_folder
from indybench.reports.record import Status
from indybench.reports.text import printable


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, *options.EXPLAINING)
@click.option("--bytecode", is_flag=True, help="Show the bytecode that ran, with each instruction's count.")
@click.option(
    "--all", "everything", is_flag=True, help="Cut no list short, and show libraries' bytecode too."
)
@click.option(
    "--dump-classes",
    "dump_folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the classes that were spun at run time here.",
)
def explain(settings: Settings, bytecode: bool, everything: bool, dump_folder: Path | None) -> None:
    """Show where the counts come from.

    The one TARGET may also be a results file.
    """
    from indybench.bench.dump import dump_classes
    from indybench.reports.explain import print_explanations
    from indybench.reports.layout import plural

    if not (settings.targets or settings.pattern):
        raise BenchError("choose what to explain with -k; `indybench list` shows the names")
    if dump_folder:
        require_writable_folder(dump_folder)
    internals, jmh_ran = {}, True
    if results := saved_results(settings):
        if bytecode or dump_folder:
            raise BenchError("a results file has no bytecode or classes: name the sources or classes instead")
    else:
        with open_measurement(settings, show_progress()) as measurement:
            measurement.count({})
            measurement.trace(internals=bytecode or bool(dump_folder))
            jmh_ran = settings.no_hotspot or measurement.time_on_hotspot()
            results, internals = measurement.results, measurement.internals

    listings = {name: each.listings for name, each in internals.items() if bytecode}
    print_explanations(results, listings, open_console(), everything)
    for name, each in internals.items():
        if dump_folder:
            folder = dump_classes(dump_folder, name, each.spun)
            wrote = f"Wrote {plural(len(each.spun), 'class file')} to {folder}."
            click.echo(printable(wrote if each.spun else f"{name} spun no classes."))
    if not (jmh_ran and all(each.status is Status.OK and each.profile for each in results.benchmarks)):
        sys.exit(TROUBLE)
