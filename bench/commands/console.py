"""Where commands write, and how they end."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from indybench.bench.progress import ConsoleProgress, Progress
from indybench.reports.text import printable

if TYPE_CHECKING:
    from rich.console import Console

TROUBLE = 2
"""The exit code for all that goes wrong. 1 is kept for a regression."""


def open_console(stderr: bool = False) -> "Console":
    from rich.console import Console

    class PatientConsole(Console):
        def on_broken_pipe(self) -> None:
            """Goes on unheard. rich would exit with 1, the code for a regression."""
            with suppress(SystemExit):
                super().on_broken_pipe()

    return PatientConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def show_progress() -> Progress:
    return ConsoleProgress(open_console(stderr=True))


def warn(message: str) -> None:
    click.echo(printable(message), err=True)
