"""Joins the shards of one run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from indybench.reports.errors import ReportError
from indybench.reports.record import Results, Value, Whole
from indybench.reports.selection import Shard

_NAMED_AT_MOST = 5


class _Part(NamedTuple):
    file: str
    results: Results
    shard: Shard
    whole: Whole

    @property
    def traits(self) -> dict[str, object]:
        """What all shards of a run have in common, in the order in which a difference is best explained."""
        run = self.results
        return {
            "the number of shards": self.shard.count,
            "the JDK": run.jdk,
            "the counting rules": run.counting_rules,
            "the indybench release": run.indybench,
            "-k": run.filter.pattern,
            "-p": run.filter.params,
            **self.whole.options,
            "the class files, by checksum": self.whole.code,
        }


def join_shards(files: Sequence[tuple[str, Results]]) -> tuple[Results, Mapping[str, Value]]:
    """Takes files' names and contents. Leaves lessons and claims to the caller, with what was observed."""
    parts = sorted((_part(*each) for each in files), key=lambda part: part.shard.index)
    first = parts[0]
    for part in parts[1:]:
        _require_same_run(first, part)
    _require_each_once(parts)

    benchmarks = {}
    sources: dict[str, dict[int, str]] = defaultdict(dict)
    for part in parts:
        elsewhere = part.results.machine if part.results.machine != first.results.machine else None
        for each in part.results.benchmarks:
            benchmarks[each.id] = structs.replace(each, machine=elsewhere) if each.is_timed else each
        for path, lines in part.results.sources.items():
            sources[path] |= lines
    joined = structs.replace(
        first.results,
        created=max(part.results.created for part in parts),
        filter=structs.replace(first.results.filter, shard=None),
        whole=None,
        invoke_startup=next(filter(None, (part.results.invoke_startup for part in parts)), None),
        benchmarks=tuple(benchmarks[name] for name in first.whole.benchmarks),
        sources={path: dict(sorted(lines.items())) for path, lines in sorted(sources.items())},
    )
    return joined, {fact: value for part in parts for fact, value in part.whole.observed.items()}


def _part(file: str, results: Results) -> _Part:
    shard, whole = results.filter.shard, results.whole
    if shard is None or whole is None:
        raise ReportError(f"{file} is not a shard: `indybench run --shard I/N` writes one")
    if [each.id for each in results.benchmarks] != [*filter(shard.holds, whole.benchmarks)]:
        raise ReportError(f"{file} is damaged: its benchmarks are not those of shard {shard}")
    return _Part(file, results, shard, whole)


def _require_same_run(first: _Part, other: _Part) -> None:
    def refuse(trait: str, ours: object, theirs: object) -> ReportError:
        return ReportError(
            f"{first.file} and {other.file} are not shards of one run. "
            f"They differ in {trait}: {ours or 'none'} against {theirs or 'none'}"
        )

    for trait in first.traits | other.traits:
        if (ours := first.traits.get(trait)) != (theirs := other.traits.get(trait)):
            raise refuse(trait, ours, theirs)
    if first.whole.benchmarks != other.whole.benchmarks:
        one, two = set(first.whole.benchmarks), set(other.whole.benchmarks)
        raise refuse(
            "their benchmarks, or the order of them", min(one - two, default=""), min(two - one, default="")
        )


def _require_each_once(parts: Sequence[_Part]) -> None:
    files: dict[int, str] = {}
    for part in parts:
        if part.shard.index in files:
            raise ReportError(f"shard {part.shard} is repeated: in {files[part.shard.index]} and {part.file}")
        files[part.shard.index] = part.file
    count = parts[0].shard.count
    if absent := [f"{index}/{count}" for index in range(1, count + 1) if index not in files]:
        more = f" and {len(absent) - _NAMED_AT_MOST} more" * (len(absent) > _NAMED_AT_MOST)
        raise ReportError(f"a shard is missing: no file holds {', '.join(absent[:_NAMED_AT_MOST])}{more}")
