"""What a shard records, so that it is merged only with the others of its run."""

import hashlib
import shlex
from collections.abc import Iterable, Mapping

from indybench.bench.cases import Case, Recipe
from indybench.bench.suite import Suite
from indybench.reports.record import Plan, Whole


def describe_whole(suite: Suite, plans: Mapping[str, Plan]) -> Whole:
    settings = suite.settings
    classes = sorted({pair for entry in suite.classes.entries.values() for pair in entry.checksums()})
    options = {
        "the JVM arguments": shlex.join(sorted(settings.all_jvm_arguments)),
        "--budget": str(settings.budget),
        "--baseline": _checksum(sorted(plans.items())) if plans else "",
        "--counts-only": "given" * settings.counts_only,
        "--no-hotspot": "given" * settings.no_hotspot,
        "--jmh": " ".join(settings.jmh),
    }
    return Whole(benchmarks=tuple(case.id for case in suite.whole), code=_checksum(classes), options=options)


def knows_startup(suite: Suite) -> bool:
    """The start of java.lang.invoke is taken from a VM without @Fork's arguments, if any shard has one."""
    return _any_plain(suite.cases) or not _any_plain(suite.whole)


def _any_plain(cases: Iterable[Case]) -> bool:
    return any(isinstance(case.recipe, Recipe) and not case.recipe.jvm_arguments for case in cases)


def _checksum(facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
