"""`indybench export`."""

from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import warn
from indybench.reports import export as exports
from indybench.reports.export import folded
from indybench.reports.record import Results, Status


@click.command()
@click.argument("results_file", metavar="RESULTS", type=options.FILE)
@click.option("--format", "format_name", type=click.Choice(list(exports.FORMATS)), required=True)
@click.option("--weight", type=click.Choice(folded.WEIGHTS), help="What folded stacks count. Default: bytes.")
def export(results_file: Path, format_name: str, weight: str | None) -> None:
    """Write results to standard output, for other tools."""
    if weight and format_name != "folded":
        raise click.UsageError("--weight goes with --format folded")
    results = Results.load(results_file)
    text = folded.to_folded(results, weight) if weight else exports.FORMATS[format_name](results)
    click.echo(text.encode(errors="backslashreplace"), nl=False)
    for benchmark in results.benchmarks if format_name != "csv" else ():
        if benchmark.status is not Status.OK:
            warn(f"Left out: {benchmark.id} ({benchmark.status})")
