import pytest
from made_up import failed, measured, results
from msgspec import structs

from indybench.reports.baseline import accept
from indybench.reports.gate import Change, State, compare, needing_a_trace
from indybench.reports.limits import Limit, Rule
from indybench.reports.record import Plan, Status

BASELINE = accept(results(measured("p.C.a", bytes=16_000), measured("p.C.b")), None)
SAME = measured("p.C.a", bytes=16_000)
WORSE = measured("p.C.a", bytes=32_000)


def judge(*benchmarks, **options):
    verdict = compare(BASELINE, results(*benchmarks), **options)
    return verdict.exit_code, {outcome.benchmark[4:]: outcome.state.value for outcome in verdict.outcomes}


@pytest.mark.parametrize(
    ("before", "after", "state"),
    [
        ({"bytes": 16_000}, {"bytes": 16_000}, State.SAME),
        ({"bytes": 2**60}, {"bytes": 2**60 + 8}, State.REGRESSED),
        ({}, {"objects": 1}, State.REGRESSED),
        ({"bytes": 16_000}, {}, State.IMPROVED),
        # Work must rise by over 10 per operation,
        ({"bytecodes": 5_000}, {"bytecodes": 15_000}, State.SAME),
        ({"bytecodes": 5_000}, {"bytecodes": 15_001}, State.REGRESSED),
        # and by over 1%.
        ({"bytecodes": 5_000_000}, {"bytecodes": 5_050_000}, State.SAME),
        ({"bytecodes": 5_000_000}, {"bytecodes": 5_050_001}, State.REGRESSED),
        ({"bytecodes": 5_000_000}, {"bytecodes": 4_950_000}, State.SAME),
        ({"bytecodes": 5_000_000}, {"bytecodes": 4_949_999}, State.IMPROVED),
        # Eight copied bytes weigh as one bytecode.
        ({}, {"copied_bytes": 80_000}, State.SAME),
        ({}, {"copied_bytes": 80_001}, State.REGRESSED),
        ({"bytecodes": 100_000}, {"copied_bytes": 800_000}, State.SAME),
        ({}, {"max_depth": 9}, State.SAME),
        # Without a trace to tell a lambda's adapters from a handle's, all are weighed.
        ({}, {"adapter_bytecodes": 10_001}, State.REGRESSED),
        # A gain in one metric does not pay for a loss in another.
        ({"bytes": 48_000, "objects": 1_000}, {"bytes": 32_000, "objects": 2_000}, State.REGRESSED),
    ],
)
def test_the_rule(before, after, state):
    verdict = compare(accept(results(measured(**before)), None), results(measured(**after)))
    assert [outcome.state for outcome in verdict.outcomes] == [state]
    assert verdict.exit_code == (1 if state is State.REGRESSED else 0)


def test_changes_are_per_operation():
    plan = Plan(warmup=1, measured=10, operations_per_invocation=4)
    baseline = accept(results(measured(plan=plan, bytes=40)), None)
    verdict = compare(baseline, results(measured(plan=plan, bytes=640)))
    assert verdict.outcomes[0].changes == (Change("bytes", 1, 16),)


def test_a_gain_in_one_benchmark_hides_no_loss_in_another():
    assert judge(measured("p.C.a"), measured("p.C.b", bytes=8)) == (1, {"a": "improved", "b": "regressed"})


def test_a_new_benchmark_is_a_notice():
    assert judge(SAME, measured("p.C.b"), measured("p.C.c")) == (0, {"a": "same", "b": "same", "c": "new"})


def test_a_missing_benchmark_fails_unless_the_filter_left_it_out():
    assert judge(SAME) == (2, {"a": "same", "b": "missing"})
    assert judge(SAME, selected=lambda name: name.endswith("a")) == (0, {"a": "same"})


@pytest.mark.parametrize("status", [Status.FAILED, Status.UNSUPPORTED, Status.INTERRUPTED])
def test_a_benchmark_that_is_no_longer_measured_fails(status):
    assert judge(SAME, failed("p.C.b", status=status)) == (2, {"a": "same", "b": "failed"})


def test_a_new_benchmark_may_be_unsupported_but_not_broken():
    old = SAME, measured("p.C.b")
    assert judge(*old, failed("p.C.c", status=Status.UNSUPPORTED))[0] == 0
    assert judge(*old, failed("p.C.c"))[0] == 2


def test_a_regression_outranks_other_trouble_and_comes_first():
    code, states = judge(WORSE, failed("p.C.0"))
    assert (code, list(states.items())) == (1, [("a", "regressed"), ("0", "failed"), ("b", "missing")])


@pytest.mark.parametrize("change", [{"warmup": 199}, {"measured": 500}, {"operations_per_invocation": 2}])
def test_other_numbers_of_operations_are_not_comparable(change):
    plan = Plan(**{"warmup": 200, "measured": 1000} | change)
    assert judge(SAME, measured("p.C.b", plan=plan, bytes=8)) == (2, {"a": "same", "b": "not comparable"})


@pytest.mark.parametrize(
    ("change", "cause"), [({"jdk": "21.0.1+12"}, "the JDK changed"), ({"counting_rules": 2}, "rules changed")]
)
def test_another_jdk_release_or_other_rules_give_no_list_of_regressions(change, cause):
    verdict = compare(BASELINE, results(WORSE, **change))
    assert (verdict.exit_code, verdict.outcomes) == (2, ())
    assert cause in verdict.refusal


def test_measuring_nothing_never_passes():
    assert judge(SAME, selected=lambda name: False) == (2, {})
    unsupported = failed("p.C.c", status=Status.UNSUPPORTED)
    assert judge(unsupported, selected=lambda name: name.endswith("c")) == (2, {"c": "unsupported"})


@pytest.mark.parametrize(("budget", "exit_code"), [(12_001, 1), (12_000, 2)])
def test_running_out_of_budget_is_a_regression_if_the_baseline_fitted(budget, exit_code):
    baseline = accept(results(measured(bytecodes=10_000)), None)
    exhausted = structs.replace(failed(), exhausted_budget=budget)
    assert compare(baseline, results(exhausted)).exit_code == exit_code


def test_a_ceiling_holds_for_a_new_benchmark_and_for_one_that_was_accepted_above_it():
    rules = [Rule(r"\.[ac]$", {"bytes": Limit(ceiling=15)})]
    run = SAME, measured("p.C.b"), measured("p.C.c", bytes=15_001)
    assert judge(*run, rules=rules) == (1, {"a": "regressed", "c": "regressed", "b": "same"})


def test_a_limit_on_what_was_not_traced_never_passes():
    rules = [Rule("", {"peak_live_bytes": Limit(ceiling=0)})]
    assert judge(SAME, measured("p.C.b"), rules=rules) == (2, {"a": "failed", "b": "failed"})


def test_only_what_plain_counting_leaves_open_is_traced():
    run = results(WORSE, measured("p.C.b"), measured("p.C.c"))
    assert needing_a_trace(BASELINE, run, []) == ["p.C.a"]
    assert needing_a_trace(BASELINE, run, [Rule("c$", {"escaping_bytes": Limit(ceiling=0)})]) == [
        "p.C.a",
        "p.C.c",
    ]


def test_a_ceiling_on_work_needs_a_trace_to_weigh_the_adapters():
    run = results(measured("p.C.a", adapter_bytecodes=90_000), measured("p.C.b"))
    assert needing_a_trace(accept(run, None), run, [Rule("", {"work": Limit(ceiling=50)})]) == ["p.C.a"]
