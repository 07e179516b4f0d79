"""`indybench list`."""

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import show_progress, warn
from indybench.bench.settings import Settings
from indybench.reports.text import one_line


@click.command("list")
@options.takes_settings(*options.FINDING, options.SHARD)
def list_benchmarks(settings: Settings) -> None:
    """Name the benchmarks without running them."""
    from indybench.bench.cases import Refusal
    from indybench.bench.suite import prepare

    for case in prepare(settings, show_progress()).cases:
        click.echo(one_line(case.id))
        if isinstance(case.recipe, Refusal):
            warn(f"    cannot run: {case.recipe.reason}")
