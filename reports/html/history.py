"""Each benchmark's figures over several runs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from indybench.reports.gate import State
from indybench.reports.html.comparison import Comparison, Difference, Run, differ
from indybench.reports.layout import WARM_COLUMNS, Column, Row
from indybench.reports.record import Results

_LEFT_OUT = ("calls", "max_depth", "peak_live_bytes", "vm_ns")
_QUIET = (State.SAME, State.NEW, State.MISSING, None)
"""Coming and going is no change in cost."""


class Point(NamedTuple):
    """Of a sparkline, from 0 to 1: across, and up from zero."""

    x: float
    y: float
    is_joined: bool
    """The run before has the figure too."""
    moved: str


class Course(NamedTuple):
    """One benchmark in every run."""

    id: str
    rows: list[Row | None]
    steps: list[Difference | None]
    """Each run against the last that measured the benchmark, so the first is None."""

    @property
    def events(self) -> list[tuple[int, State]]:
        """With the runs' numbers, from 1."""
        numbered = enumerate(self.steps, start=1)
        return [(n, step.state) for n, step in numbered if step and step.state and step.state not in _QUIET]

    @property
    def columns(self) -> list[Column]:
        return [each for each in WARM_COLUMNS if each.metric not in _LEFT_OUT and self.having(each.metric)]

    def having(self, metric: str) -> list[Row]:
        return [row for row in self.rows if row and metric in row.figures]

    def last_run(self, metric: str) -> int:
        """The number of the last that has the figure."""
        return max(n for n, row in enumerate(self.rows, start=1) if row and metric in row.figures)

    def points(self, metric: str) -> list[Point]:
        values = [row.figures.get(metric) if row else None for row in self.rows]
        most = max(filter(None, values), default=1)
        return [
            Point(n / (len(values) - 1), value / most, n > 0 and values[n - 1] is not None, moved)
            for n, (value, step) in enumerate(zip(values, self.steps, strict=True))
            if value is not None
            for moved in [step.moved(metric) if step else ""]
        ]


class History:
    def __init__(self, runs: Sequence[Results], names: Sequence[str]) -> None:
        self.names = names or [f"run {number}" for number in range(1, len(runs) + 1)]
        self.runs = [Run.of(*each) for each in zip(self.names, runs, strict=True)]
        self.comparisons = [Comparison(*pair) for pair in pairwise(self.runs)]

    def course(self, benchmark_id: str) -> Course:
        steps = [each.differences.get(benchmark_id) for each in self.comparisons]
        measured = [number for number, run in enumerate(self.runs) if benchmark_id in run.entries]
        for earlier, later in pairwise(measured):
            if later > earlier + 1:
                steps[later - 1] = differ(benchmark_id, self.runs[earlier], self.runs[later])
        return Course(benchmark_id, [run.rows.get(benchmark_id) for run in self.runs], [None, *steps])

    def courses(self) -> list[Course]:
        """The worst from the first run to the last comes first."""
        overall = Comparison(self.runs[0], self.runs[-1])
        measured = dict.fromkeys(name for run in self.runs for name in run.entries)
        names = [*overall.differences, *measured]
        return [self.course(name) for name in dict.fromkeys(names) if name in measured]
