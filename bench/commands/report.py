"""`indybench report`."""

from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.errors import BenchError
from indybench.reports.record import Results


@click.command()
@click.argument("results_file", metavar="RESULTS", type=options.FILE)
@click.option("-o", "file", type=options.FILE, help="Default: report.html beside RESULTS.")
def report(results_file: Path, file: Path | None) -> None:
    """Write the HTML report of a results file."""
    from indybench.reports.html import write_report

    results = Results.load(results_file)
    file = file or results_file.with_name("report.html")
    if file.exists() and file.samefile(results_file):
        raise BenchError(f"the report would replace {results_file}; name another file with -o")
    write_report(results, file)
    click.echo(f"Wrote {file}.")
