"""Times a suite's benchmarks on HotSpot, under JMH."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress

from indybench.bench.cases import Case, Recipe, Refusal
from indybench.bench.classes import DamagedClassError
from indybench.bench.discovery import is_generated
from indybench.bench.errors import BenchError
from indybench.bench.jmh import runner, stubs
from indybench.bench.jmh.scores import Scores
from indybench.bench.progress import Progress
from indybench.bench.recipes import annotation
from indybench.bench.suite import Suite
from indybench.core.errors import ClassFormatError
from indybench.reports.record import HotSpot, Status

_SINGLE_SHOT = "it is single-shot, and average time would not run its Level.Iteration fixtures for each shot"


def check_options(suite: Suite, progress: Progress) -> None:
    """So that a mistyped option shows before the counting, and not after it."""
    if options := _options(suite):
        runner.check(suite.jdk, stubs.tools(suite.jdk, progress), options)


def time_on_hotspot(
    suite: Suite, cases: Sequence[Case], progress: Progress
) -> Iterator[tuple[str, HotSpot | Refusal]]:
    """By identity. What JMH's generator turns down is unsupported, and what throws has failed."""
    owners = {case.id: _owner(case) for case in cases}
    classes = sorted({*owners.values(), *_with_compiler_control(suite)})
    generated = stubs.generate(suite.jdk, suite.class_path, classes, progress)
    with (
        runner.running(suite.jdk, generated, _options(suite)) as jmh,
        progress.stage("Timing on HotSpot", len(cases)) as advance,
    ):
        for case in cases:
            method = case.jmh_name.rpartition(".")[2]
            if word := generated.misnamed.get(f"{owners[case.id]}.{method}"):
                yield case.id, Refusal(Status.UNSUPPORTED, f"JMH needs a Java identifier, not {word!r}")
            elif reason := generated.refused.get(owners[case.id]):
                yield case.id, Refusal(Status.UNSUPPORTED, f"JMH refuses it: {reason}")
            elif isinstance(case.recipe, Recipe) and case.recipe.shots:
                yield case.id, Refusal(Status.UNSUPPORTED, _SINGLE_SHOT)
            else:
                answer = jmh.time(case.jmh_name, case.params, suite.settings.all_jvm_arguments)
                yield case.id, answer if isinstance(answer, Refusal) else _record(answer, suite)
            advance(case.id)


def _options(suite: Suite) -> list[str]:
    try:
        return [word for text in suite.settings.jmh for word in shlex.split(text)]
    except ValueError as error:
        raise BenchError(f"cannot split the options for JMH into words: {error}") from error


def _owner(case: Case) -> str:
    assert isinstance(case.recipe, Recipe)
    # A Clojure function is called without a receiver, and its one state is the class written for JMH.
    states = case.recipe.states
    return states.get(case.recipe.call.receiver, next(iter(states.values()))).class_name.replace("/", ".")


def _with_compiler_control(suite: Suite) -> Iterator[str]:
    """The generator must see these too: it turns the annotation into HotSpot's flags."""
    for path in suite.code.own:
        entry = suite.classes.entries[path]
        for name in entry.names():
            if is_generated(name) or name.startswith("org/openjdk/jmh/"):
                continue
            with suppress(DamagedClassError, ClassFormatError):  # discovery has reported it
                cls = entry.find(name)
                if cls and any(
                    annotation(each, "CompilerControl") is not None for each in (cls, *cls.methods)
                ):
                    yield name.replace("/", ".")


def _record(scores: Scores, suite: Suite) -> HotSpot | Refusal:
    """An interpreted time passes for HotSpot's only if the options for JMH ask for one."""
    if "-Xint" in scores.jvm_args and not any("-Xint" in option for option in _options(suite)):
        return Refusal(Status.UNSUPPORTED, "-Xint turns the JIT off, and HotSpot's figures are the JIT's")
    return scores.to_record()
