import random

import pytest
from click.testing import CliRunner
from made_up import failed, measured, results, timing
from msgspec import structs

from indybench.bench.commands import command_line
from indybench.reports.latency import compare_latency
from indybench.reports.record import HotSpot, Machine

STEADY = [99, 100, 101, 100, 100]
ELSEWHERE = Machine(system="Linux", architecture="x86_64", processor="Other CPU", cores=2)


def timed(hotspot=(), vm=(), name="p.C.m", **settings):
    """Takes the mean of each process."""
    return structs.replace(
        measured(name, vm_timing=timing(*([ns] for ns in vm)) if vm else None),
        hotspot=HotSpot(ns=1, forks_ns=tuple((ns,) * 50 for ns in hotspot), **settings) if hotspot else None,
    )


def scaled(factor):
    return [factor * ns for ns in STEADY]


def judge(before, after, **options):
    [outcome] = compare_latency(results(before), results(after), **options)
    return outcome


@pytest.mark.parametrize(
    ("after", "pace"),
    [
        (STEADY, "same"),
        (scaled(1.05), "same"),
        (scaled(1.1), "unclear"),
        (scaled(1.15), "slower"),
        (scaled(0.8), "faster"),
        ([100, 100, 100, 100, 900], "unclear"),
    ],
)
def test_a_change_must_be_shown_to_pass_the_margin(after, pace):
    assert judge(timed(STEADY), timed(after)).pace == pace


def test_the_interval_is_welchs():
    """Logarithms of 0, 1, 2 and 3, 4, 5 times ln 2 have 4 degrees of freedom, and t(0.99, 4) is 3.747."""
    outcome = judge(timed([1, 2, 4]), timed([8, 16, 32]))
    reach = 3.747 * (2 / 3) ** 0.5
    assert outcome[4:] == pytest.approx((2, 16, 2 ** (3 - reach), 2 ** (3 + reach)), rel=1e-3)


def test_processes_that_all_agree():
    assert [judge(timed([5] * 3), timed([ns] * 3)).pace for ns in (5, 6)] == ["same", "slower"]


def test_the_margin_can_be_chosen():
    assert judge(timed(STEADY), timed(scaled(1.05)), margin=0.02).pace == "slower"


def test_hotspot_decides_where_it_ran():
    assert judge(timed(STEADY, STEADY), timed(STEADY, scaled(2)))[1:3] == ("same", "hotspot_ns")
    assert judge(timed(vm=STEADY), timed(vm=scaled(2)))[1:3] == ("slower", "vm_ns")


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        (results(timed([200], STEADY)), "the new run has 1: run both with --jmh '-f 5'"),
        (results(timed(vm=STEADY)), "the new run did not time it on HotSpot"),
        (results(timed(STEADY), machine=ELSEWHERE), "the machine changed from Some CPU"),
        (results(structs.replace(timed(STEADY), machine=ELSEWHERE)), "to Other CPU"),
        (results(timed(STEADY), jdk="17.0.16+8"), "the JDK changed"),
        (results(timed(STEADY), jvm_arguments=("-ea",)), "from none to -ea"),
        (results(timed(STEADY, warmup_iterations=9)), "9 warm-ups"),
    ],
)
def test_what_is_not_comparable(new, reason):
    [outcome] = compare_latency(results(timed(STEADY, STEADY)), new)
    assert (outcome.pace, reason in outcome.reason) == ("not comparable", True), outcome


def test_interpreted_times_need_the_same_vm():
    [outcome] = compare_latency(results(timed(vm=STEADY)), results(timed(vm=STEADY), indybench="9"))
    assert outcome.reason == "indybench changed from 0.1.0 to 9"


def test_only_selected_benchmarks_that_both_runs_measured_are_judged_worst_first():
    old = results(*(timed(STEADY, name=name) for name in "abcde"))
    new = results(*(timed(scaled(1 + (name > "a")), name=name) for name in "abcz"), failed("d"))
    outcomes = compare_latency(old, new, selected=lambda name: name != "c")
    assert [each[:2] for each in outcomes] == [("b", "slower"), ("a", "same")]


def test_many_benchmarks_at_the_margin_seldom_raise_an_alarm():
    """Without the correction, about 16 of these 40 suites would."""
    chance = random.Random(1)

    def run(factor):
        forks = ([factor * chance.lognormvariate(0, 0.05) for _ in range(5)] for _ in range(50))
        return results(*(timed(vm=each, name=str(number)) for number, each in enumerate(forks)))

    assert sum(compare_latency(run(1), run(1.1))[0].pace == "slower" for _ in range(40)) <= 2


@pytest.mark.parametrize(
    ("later", "exit_code", "shown"),
    [
        (timed(STEADY), 0, "Gate passed: 1 same."),
        (timed(scaled(1.1)), 0, "Gate passed: 1 unclear."),
        (timed(scaled(1.5)), 1, "100 -> 150 ns per operation on HotSpot (+48% to +52%)"),
        (timed(vm=STEADY), 2, "the new run did not time it on HotSpot"),
        (timed(STEADY, name="p.C.renamed"), 2, "Gate failed: 1 missing, 1 new."),
        (failed(), 2, "boom"),
    ],
)
def test_the_gate_compares_two_files(tmp_path, monkeypatch, later, exit_code, shown):
    monkeypatch.chdir(tmp_path)
    results(timed(STEADY)).save(tmp_path / "old.json")
    results(later).save(tmp_path / "new.json")
    done = CliRunner().invoke(command_line, ["gate", "new.json", "--latency", "old.json"])
    assert (done.exit_code, shown in done.output, "accept" in done.output) == (exit_code, True, False)
