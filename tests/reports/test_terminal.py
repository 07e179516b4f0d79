import io
from pathlib import Path

import pytest
from made_up import AWKWARD_TEXTS, failed, measured, results, timing, totals
from msgspec import structs
from rich.cells import cell_len
from rich.console import Console

from indybench.reports import layout
from indybench.reports.baseline import accept
from indybench.reports.gate import compare
from indybench.reports.record import HotSpot, Lesson, Plan, Status
from indybench.reports.terminal import print_results
from indybench.reports.verdict.terminal import print_accepted, print_verdict


def shown(printer, *arguments, width=80):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    printer(*arguments, console)
    return console.file.getvalue()


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_lessons_come_first_and_a_baseline_leads_each_size():
    run = results(
        measured("a.Other.m"),
        *(measured(f"p.C.{method}", {"n": n}) for method in ("x", "base") for n in ("100", "20")),
        lessons=(Lesson(class_name="p.C", question="Which?", baseline="base"),),
    )
    order = [line.split()[0] for line in lines(shown(print_results, run)) if "[" in line or "Other" in line]
    assert order == ["base[n=20]", "x[n=20]", "base[n=100]", "x[n=100]", "a.Other"]
    assert "\np.C\nWhich?\n" in shown(print_results, run)


def test_a_row_has_figures_per_operation_and_the_spread_between_processes():
    benchmark = measured(bytes=16_000, objects=1_000, bytecodes=12_500, vm_timing=timing([90], [100], [104]))
    text = shown(print_results, results(benchmark), width=100)
    assert "m 16 1 12.50 0 0 0 0 100 ±4%" in lines(text)
    assert "before the JIT" in text
    assert layout.TIME_CAVEAT in " ".join(lines(text))


def test_without_timings_time_is_not_mentioned():
    assert "interpreted" not in shown(print_results, results(measured()))


def test_a_lesson_on_first_use_shows_the_cold_counts():
    lesson = Lesson(class_name="p.C", question="?", baseline="m", first_use=True)
    run = results(measured(bytes=16_000, cold=totals(bytes=9_000, classes_spun=2)), lessons=(lesson,))
    assert {"m 9,000 0 0 0 2 0", layout.COLD_CAVEAT} <= set(lines(shown(print_results, run, width=100)))


@pytest.mark.parametrize(("width", "columns"), [(80, 3), (100, 4)])
def test_no_figure_is_cut_to_fit(width, columns):
    counts = dict.fromkeys(("bytes", "objects", "bytecodes", "adapter_bytecodes"), 12_345_678_000)
    run = results(measured("p.C." + "long" * 15, vm_timing=timing([2e9], [2e9]), **counts))
    text = shown(print_results, run, width=width)
    assert text.count("12,345,678") == columns
    assert "2,000,000,000  ±0%" in text
    assert max(map(cell_len, text.splitlines())) <= width


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (1e6, "1,000,000"), (16.001, "16.00"), (0.004, "0.004")]
)
def test_only_whole_counts_look_whole(value, text):
    assert layout.format_count(value) == text


def test_a_short_warm_up_is_marked():
    text = shown(print_results, results(measured(plan=Plan(warmup=1, measured=1, warmup_cut_short=True))))
    assert "m* 0 0 0 0 0 0 0" in lines(text)
    assert f"* {layout.CUT_SHORT}" in " ".join(lines(text))


def test_a_failure_shows_its_trace_with_control_characters_spelled_out():
    frame = f"at p.C.m({'Long' * 30}.java:7)"
    text = shown(print_results, results(failed(error=f"java.lang.Error: \x1b[2J[red] :smile:\n\t{frame}\n")))
    assert {r"java.lang.Error: \u001b[2J[red] :smile:", frame} <= set(lines(text))
    assert "1 benchmark: 1 failed" in text


@pytest.mark.parametrize("value", AWKWARD_TEXTS)
def test_parameters_stay_text(value):
    benchmark = measured(params={"v": value})
    assert benchmark.id.removeprefix("p.C.") in shown(print_results, results(benchmark))


def test_the_verdict_names_what_changed_and_ends_with_the_result():
    baseline = accept(
        results(measured("p.C.a", bytecodes=20_000), measured("p.C.b"), measured("p.C.c")), None
    )
    run = results(measured("p.C.a", bytes=16_000, bytecodes=35_000), measured("p.C.b"))
    text = lines(shown(print_verdict, compare(baseline, run)))
    assert text[:5] == [
        "regressed p.C.a",
        "bytes: 0 -> 16 per operation (+16)",
        "work: 20 -> 35 per operation (+15, +75.0%)",
        "missing p.C.c",
        "",
    ]
    assert text[-1] == "Gate failed: 1 regressed, 1 missing, 1 same."


@pytest.mark.parametrize(
    ("benchmark", "advice"),
    [
        (failed(status=Status.UNSUPPORTED), "`indybench accept --prune` drops it."),
        (
            measured(plan=Plan(warmup=200, measured=1000, operations_per_invocation=2)),
            "run `indybench accept`.",
        ),
        (measured(plan=Plan(warmup=1, measured=1)), "give `gate` the sources or classes."),
    ],
)
def test_the_advice_fits_the_cause(benchmark, advice):
    verdict = compare(accept(results(measured()), None), results(benchmark))
    assert lines(shown(print_verdict, verdict, width=200))[-2].endswith(advice)


def test_an_unchanged_run_is_one_line():
    run = results(measured())
    assert shown(print_verdict, compare(accept(run, None), run)) == "Gate passed: 1 same.\n"


def test_accepting_says_what_changed_and_names_what_was_dropped():
    previous = accept(results(measured("p.C.a"), measured("p.C.b"), measured("p.C.c")), None)
    baseline = accept(results(measured("p.C.a"), measured("p.C.b", bytes=8), measured("p.C.d")), None)
    assert lines(shown(print_accepted, previous, baseline, Path("b.json"))) == [
        "dropped p.C.c",
        "b.json holds 3 benchmarks: 1 added, 1 changed, 1 dropped.",
    ]


def test_a_long_name_breaks_between_its_words():
    text = shown(print_results, results(measured("p.C.anonymousOfEightLocalsInOneLoop")), width=70)
    [first, second] = [line.split()[0] for line in lines(text) if "anonymous" in line or "Loop" in line]
    assert first + second == "anonymousOfEightLocalsInOneLoop"
    assert second[0].isupper()


@pytest.mark.parametrize(
    ("counted", "on_hotspot", "overhead", "noticed"),
    [(0, 1000, 0.1, True), (16, 32, 0, True), (0, 0.4, 0, False), (0, 90, 200, False), (800, 816, 0, False)],
)
def test_bytes_that_only_hotspot_saw_get_a_notice(counted, on_hotspot, overhead, noticed):
    hotspot = HotSpot(ns=1, bytes=on_hotspot, bytes_overhead=overhead)
    run = results(structs.replace(measured(bytes=1000 * counted), hotspot=hotspot))
    assert ("p.C.m allocated more on HotSpot than was counted" in shown(print_results, run)) == noticed
