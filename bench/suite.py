"""The benchmarks that some settings select, with all that running them takes."""

from pathlib import Path
from typing import NamedTuple

from indybench.bench.cases import Case
from indybench.bench.classes import Classes, Code
from indybench.bench.discovery import discover
from indybench.bench.errors import BenchError
from indybench.bench.jdk import Jdk, find_jdk
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.targets import build
from indybench.reports.selection import Filter


class Suite(NamedTuple):
    settings: Settings
    code: Code
    classes: Classes
    cases: list[Case]
    whole: list[Case]
    """The cases of all shards."""
    filter: Filter

    @property
    def jdk(self) -> Jdk:
        return self.code.jdk

    @property
    def class_path(self) -> list[Path]:
        return self.code.class_path


def prepare(settings: Settings, progress: Progress) -> Suite:
    jdk = find_jdk(settings.jdk)
    code, roots = build(settings, jdk, progress)
    classes = Classes(jdk, code.class_path)
    found = discover(classes, roots, settings.params)
    if not found:
        targets = ", ".join(map(str, settings.targets))
        raise BenchError(f"found no @Benchmark method or ^:benchmark function in {targets}")
    chosen = Filter(pattern=settings.pattern)
    whole = [case for case in found if chosen.admits(case.id, case.params)]
    if not whole:
        raise BenchError(f"no benchmark matches {settings.pattern!r}; `indybench list` shows their names")
    cases = [case for case in whole if settings.selects(case.id)]
    return Suite(settings, code, classes, cases, whole, settings.filter(case.params for case in found))
