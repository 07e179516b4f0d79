"""What the user asked for, on the command line, from Python or in indybench.toml."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Self

import msgspec

from indybench.bench.errors import BenchError
from indybench.bench.jvm_arguments import apply, is_supported, joined, significant
from indybench.bench.project import read_project_file
from indybench.core.errors import VmError
from indybench.core.options import Options
from indybench.reports.limits import Rule
from indybench.reports.selection import Filter, Shard

DEFAULT_BUDGET = 10_000_000_000


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    targets: Sequence[str | Path] = ()
    pattern: str | None = None
    shard: Shard | None = None
    class_path: Sequence[str | Path] = ()
    """Each item is written as for `java -cp`."""
    source_path: Sequence[str | Path] = ()
    """Where to look for the text of compiled targets. Written like `class_path`."""
    dependencies: Sequence[str] = ()
    params: Mapping[str, Sequence[str]] = {}
    properties: Mapping[str, str] = {}
    jvm_arguments: Sequence[str] = ()
    """As for `java`, such as `-ea` or `-Xmx4g`."""
    jdk: str | Path | None = None
    jobs: int | None = None
    budget: int = DEFAULT_BUDGET
    timeout: int | None = None
    counts_only: bool = False
    no_hotspot: bool = False
    jmh: Sequence[str] = ()
    """JMH's options. Each item is split into words as a shell would."""
    limits: Sequence[Rule] = ()

    def __post_init__(self) -> None:
        if any(number is not None and number < 1 for number in (self.budget, self.timeout, self.jobs)):
            raise BenchError("the budget, the timeout and the number of jobs must be at least 1")
        for text in (*self.all_jvm_arguments, *map(str, chain(*self.params.values()))):
            if text != text.encode(errors="replace").decode():  # a baseline could not hold it
                raise BenchError(f"{text!r} is not valid text in this locale's encoding")
        for argument in significant(self.all_jvm_arguments):
            if not is_supported(argument):
                raise BenchError(f"the JVM argument {argument} is not supported")
        try:
            apply(Options(Path()), self.all_jvm_arguments).check()
            Filter(pattern=self.pattern)
        except (ValueError, VmError) as error:
            raise BenchError(str(error)) from error

    @property
    def all_jvm_arguments(self) -> list[str]:
        return [*joined(self.jvm_arguments), *(f"-D{key}={value}" for key, value in self.properties.items())]

    @property
    def parallelism(self) -> int:
        return self.jobs or len(os.sched_getaffinity(0))

    @property
    def seconds_allowed(self) -> int:
        """By default, time enough to spend the budget on a machine that is dozens of times too slow."""
        return self.timeout or max(60, self.budget // 20_000_000)

    def selects(self, identity: str) -> bool:
        return Filter(pattern=self.pattern, shard=self.shard).admits(identity, {})

    def filter(self, params: Iterable[Mapping[str, str]]) -> Filter:
        """Takes the parameters of a whole suite, which show whether a comma in `-p` was part of a value."""
        known = {pair for each in params for pair in each.items()}
        chosen = {
            name: tuple(
                value for text in texts for value in ([text] if (name, text) in known else text.split(","))
            )
            for name, texts in sorted(self.params.items())
        }
        return Filter(pattern=self.pattern, params=chosen, shard=self.shard)

    def with_project_file(self) -> Self:
        """Takes whatever was not given from the current folder's indybench.toml, if there is one."""
        unset = {
            key: value for key, value in read_project_file().items() if getattr(self, key) in ((), [], None)
        }
        return msgspec.structs.replace(self, **unset)
