"""Tells the user what a run is waiting for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

Advance = Callable[[str], None]
"""Takes the name of the step that has just finished."""


class Progress:
    """Shows nothing."""

    @contextmanager
    def stage(self, title: str, steps: int | None = None) -> Iterator[Advance]:
        yield lambda step: None


class ConsoleProgress(Progress):
    """Shows a bar on a terminal, and a line for each stage in a log."""

    def __init__(self, console: "Console") -> None:
        self.console = console

    @contextmanager
    def stage(self, title: str, steps: int | None = None) -> Iterator[Advance]:
        if not self.console.is_interactive:
            self.console.out(title, highlight=False)
            yield lambda step: None
            return

        from rich import progress
        from rich.table import Column

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(bar_width=20),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn(
                "{task.fields[step]}", "dim", markup=False, table_column=Column(no_wrap=True, ratio=1)
            ),
            console=self.console,
            transient=True,
            expand=True,
        ) as bar:
            task = bar.add_task(title, total=steps, step="")
            yield lambda step: bar.update(task, advance=1, step=step if step.isprintable() else repr(step))
