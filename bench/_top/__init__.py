"""Exact, repeatable counts of what closures and calls cost on the JVM."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from indybench.bench.api import BenchError, ReportError, Results, run, to_dataframe

__all__ = ["BenchError", "ReportError", "Results", "run", "to_dataframe"]


def __getattr__(name: str) -> object:
    # Every command imports this package first, so the API loads only when it is asked for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from indybench.bench import api

    return getattr(api, name)
