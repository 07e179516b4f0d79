"""Results in the formats that other tools read."""

from collections.abc import Callable

from indybench.reports.export.folded import to_folded
from indybench.reports.export.jmh import to_jmh
from indybench.reports.export.samples import to_pyperf
from indybench.reports.export.series import to_bencher, to_github
from indybench.reports.export.table import to_csv, to_dataframe
from indybench.reports.record import Results

__all__ = ["FORMATS", "to_csv", "to_dataframe"]

FORMATS: dict[str, Callable[[Results], str]] = {
    "csv": to_csv,
    "jmh": to_jmh,
    "pyperf": to_pyperf,
    "github": to_github,
    "bencher": to_bencher,
    "folded": to_folded,
}
