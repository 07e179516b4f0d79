"""What `import indybench` offers."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from indybench.bench.errors import BenchError
from indybench.bench.measurement import Measurement
from indybench.bench.progress import Progress
from indybench.bench.settings import DEFAULT_BUDGET, Settings
from indybench.reports.baseline import Baseline
from indybench.reports.errors import ReportError
from indybench.reports.export import to_dataframe
from indybench.reports.record import Results

__all__ = ["BenchError", "ReportError", "Results", "run", "to_dataframe"]


def run(
    *targets: str | Path,
    pattern: str | None = None,
    class_path: str | Path | Iterable[str | Path] = (),
    source_path: str | Path | Iterable[str | Path] = (),
    dependencies: str | Iterable[str] = (),
    params: Mapping[str, str | Iterable[str]] | None = None,
    properties: Mapping[str, str] | None = None,
    jvm_arguments: str | Iterable[str] = (),
    jdk: str | Path | None = None,
    jobs: int | None = None,
    budget: int = DEFAULT_BUDGET,
    timeout: int | None = None,
    baseline: str | Path | None = None,
    counts_only: bool = False,
    hotspot: bool = True,
    jmh: str | Iterable[str] = (),
) -> Results:
    """Does what `indybench run` does with the like-named options, but prints nothing and writes no results.

    Raises BenchError if the run cannot start. A benchmark that fails has that as its `status`.
    """
    settings = Settings(
        targets=targets,
        pattern=pattern,
        class_path=_texts(class_path),
        source_path=_texts(source_path),
        dependencies=_texts(dependencies),
        params={name: _texts(values) for name, values in (params or {}).items()},
        properties=properties or {},
        jvm_arguments=_texts(jvm_arguments),
        jdk=jdk,
        jobs=jobs,
        budget=budget,
        timeout=timeout,
        counts_only=counts_only,
        no_hotspot=not hotspot,
        jmh=_texts(jmh),
    ).with_project_file()
    plans = Baseline.load(Path(baseline)).plans() if baseline else {}
    with Measurement.of(settings, Progress()) as measurement:
        measurement.take(plans)
        return measurement.results


def _texts(given: object) -> list[str]:
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(each) for each in several]
