"""`indybench list`."""

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import show_progress
from indybench.bench.settings import Settings


@click.command("list")
@options.takes_settings(*options.FINDING)
def list_benchmarks(settings: Settings) -> None:
    """Name the benchmarks without running them."""
    from indybench.bench.cases import Refusal
    from indybench.bench.suite import prepare

    for case in prepare(settings, show_progress()).cases:
        click.echo(case.id)
        if isinstance(case.recipe, Refusal):
            click.echo(f"    cannot run: {case.recipe.reason}", err=True)
