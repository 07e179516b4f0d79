"""Matching a run's sites with a baseline's, and saying what changed."""

from random import Random

import pytest
from made_up import PLAN, failed, measured, profiled, results
from msgspec.structs import replace

from indybench.reports.baseline import Entry, accept
from indybench.reports.changes import site_changes
from indybench.reports.gate import compare
from indybench.reports.profile import Allocation, Cause, Line, Origin, Place, Profile
from indybench.reports.verdict import words
from indybench.reports.verdict.github import to_annotations

OPERATIONS = PLAN.operations


def random_benchmark(random):
    """Drawn from few values, so that ties, twins and exact moves are common."""

    def place():
        method = random.choice(["a", "b", "lambda$a$0", "lambda$a$1"])
        line = random.choice([None, 1, 2, 3])
        return Place(class_name="p.C", method=method, file="C.java", line=line, origin=Origin.USER)

    def allocation():
        objects, size = random.randint(1, 2), random.choice([16, 32])
        return Allocation(
            cause=random.choice([Cause.OBJECT, Cause.CAPTURING_LAMBDA, Cause.ANONYMOUS_CLASS, Cause.BOXING]),
            type=random.choice(["p.A", "p.B"]),
            captures=tuple(random.sample("xy", random.randint(0, 2))),
            place=place(),
            user_place=random.choice([place(), None]),
            objects=objects * OPERATIONS,
            bytes=objects * size * OPERATIONS,
            escaping_bytes=random.randint(0, objects) * size * OPERATIONS,
        )

    allocations = tuple(allocation() for _ in range(random.randint(0, 6)))
    places = dict.fromkeys(place() for _ in range(random.randint(0, 6)))
    lines = tuple(Line(place=each, bytecodes=random.randint(1, 3) * OPERATIONS) for each in places)
    benchmark = measured(
        bytes=sum(each.bytes for each in allocations), bytecodes=sum(each.bytecodes for each in lines)
    )
    return replace(benchmark, profile=Profile(allocations=allocations, lines=lines))


def holding(name, cause):
    benchmark = profiled(measured(), (cause, 16, 0))
    [allocation] = benchmark.profile.allocations
    return replace(benchmark, profile=Profile(allocations=(replace(allocation, captures=(name,)),)))


def outcome_of(before, after):
    [outcome] = compare(accept(results(before), None), results(after)).outcomes
    return outcome


def test_the_changes_between_random_profiles_sum_to_the_whole_change():
    random = Random(0)
    for _ in range(500):
        before, after = random_benchmark(random), random_benchmark(random)
        assert site_changes(Entry.of(after), after) == []
        changes = site_changes(Entry.of(before), after)
        for metric, total in (("bytes", "bytes"), ("work", "bytecodes")):
            rise = getattr(after.totals, total) - getattr(before.totals, total)
            assert sum(each.amount for each in changes if each.metric == metric) * OPERATIONS == rise
        assert all("/op: " in str(each) for each in changes)


def test_what_fell_is_shown_after_what_rose():
    before, after = profiled(measured(), (Cause.BOXING, 16, 16)), profiled(measured(), (Cause.OBJECT, 24, 24))
    assert words.causes(outcome_of(before, after)) == [
        "+24 B/op: new Made, C.java:7; escapes",
        "-16 B/op: no more boxing, C.m",
    ]


def test_the_jit_is_not_said_to_remove_an_exception():
    outcome = outcome_of(profiled(measured()), profiled(measured(), (Cause.EXCEPTION, 720, 0)))
    assert words.causes(outcome) == ["+720 B/op: exception, C.java:7; does not escape"]


@pytest.mark.parametrize(
    ("cause", "words_for_it"),
    [(Cause.CAPTURING_LAMBDA, "lambda now captures `b`"), (Cause.CLOJURE_FN, "fn holding `b`")],
)
def test_only_a_lambda_can_have_been_there_without_allocating(cause, words_for_it):
    [change] = site_changes(Entry.of(profiled(measured())), holding("b", cause))
    assert change.what == words_for_it


def test_with_nothing_to_compare_with_nothing_is_said_to_have_changed():
    [change] = site_changes(None, holding("b", Cause.CAPTURING_LAMBDA))
    assert change.what == "lambda holding `b`"


def test_the_numbers_of_clojures_generated_variables_stay_out_of_the_baseline():
    assert Entry.of(holding("b__248", Cause.CLOJURE_FN)) == Entry.of(holding("b__254", Cause.CLOJURE_FN))


def test_without_line_numbers_a_method_is_named_once():
    line = Line(place=Place(class_name="p.C", method="m", origin=Origin.USER), bytecodes=5 * OPERATIONS)
    [change] = site_changes(None, replace(measured(), profile=Profile(lines=(line,))))
    assert str(change) == "+5 work/op: work in C.m"


def test_lesser_causes_push_no_failure_out_of_githubs_ten_annotations():
    worse = profiled(measured(), *((Cause.OBJECT, 16, 0), (Cause.BOXING, 32, 0)))
    verdict = compare(accept(results(profiled(measured())), None), results(worse, failed("p.C.broken")))
    main, failure, lesser = to_annotations(verdict, {"p/C.java": "C.java"}).splitlines()
    assert ("boxing" in main, "p.C.broken" in failure, "new Made" in lesser) == (True, True, True)
