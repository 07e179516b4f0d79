"""A table with a row a benchmark, a column a metric."""

import csv
import io
from decimal import Decimal
from typing import TYPE_CHECKING

from indybench.reports.metrics import NAMES, figures
from indybench.reports.record import Results, format_params
from indybench.reports.text import one_line

if TYPE_CHECKING:
    import pandas as pd

_LABELS = ("benchmark", "params", "status")
_NUMBERS = (*NAMES, "operations", "warmup_cut_short")


def to_dataframe(results: Results) -> "pd.DataFrame":
    """The CSV's rows and columns. A figure that was not measured is NaN."""
    import pandas as pd

    frame = pd.DataFrame(_rows(results), columns=[*_LABELS, *_NUMBERS])
    return frame.astype(dict.fromkeys(_NUMBERS, "float64"))


def to_csv(results: Results) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _LABELS + _NUMBERS, lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in _rows(results))
    return text.getvalue()


def _rows(results: Results) -> list[dict[str, str | float]]:
    rows = []
    for benchmark in results.benchmarks:
        row: dict[str, str | float] = {
            "benchmark": benchmark.name,
            "params": format_params(benchmark.params),
            "status": benchmark.status.value,
            **figures(benchmark),
        }
        if plan := benchmark.plan:
            row |= {"operations": plan.operations, "warmup_cut_short": int(plan.warmup_cut_short)}
        rows.append(row)
    return rows


def _cell(value: str | float) -> str:
    """A number keeps all its digits, and gets no exponent and no ".0". Text never becomes a formula."""
    if isinstance(value, str):
        return "'" * value.lstrip().startswith(tuple("=+-@'")) + one_line(value)
    return f"{Decimal(repr(value)).normalize():f}"
