"""`indybench report`."""

from pathlib import Path

import click

from indybench.bench.commands import options
from indybench.bench.errors import BenchError
from indybench.reports.record import Results


@click.command()
@options.RESULTS
@click.option(
    "-o",
    "file",
    type=options.FILE,
    callback=options.spare_baseline,
    help="Default: report.html, comparison.html or history.html, beside the last RESULTS.",
)
def report(results_files: tuple[Path, ...], file: Path | None) -> None:
    """Write the HTML report of saved results.

    Two runs are compared, and more make a history. Give the oldest first.
    """
    runs = [Results.load(each) for each in results_files]
    name = {1: "report.html", 2: "comparison.html"}.get(len(runs), "history.html")
    file = file or results_files[-1].with_name(name)
    for each in results_files:
        if file.exists() and file.samefile(each):
            raise BenchError(f"the report would replace {each}; name another file with -o")

    from indybench.reports.html import write_report

    write_report(runs, file, [click.format_filename(each) for each in results_files])
    click.echo(f"Wrote {click.format_filename(file)}.")
