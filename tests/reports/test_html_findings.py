"""What the report's sentences may claim."""

import pytest
from made_up import failed, measured, profiled, results, timing, totals
from msgspec.structs import replace

from indybench.reports.html import findings, variants
from indybench.reports.profile import Cause
from indybench.reports.record import HotSpot, Lesson, Machine, Status


def timed(method, ns, error, params=None, **counts):
    return replace(measured(f"p.C.{method}", params, **counts), hotspot=HotSpot(ns=ns, ns_error=error))


def arranged(*benchmarks, **lesson):
    lessons = (Lesson(class_name="p.C", question="?", **lesson),) if lesson else ()
    [found] = variants.by_class(results(*benchmarks, lessons=lessons))
    return found


def said(*benchmarks, **lesson):
    sentences = findings.sentences(arranged(*benchmarks, **lesson))
    return {topic: text.striptags() for topic, text in sentences.items()}


@pytest.mark.parametrize(
    ("times", "sentence"),
    [
        ([(10, 0.1), (30, 0.3)], "a is faster on HotSpot, at 10.0 ns, and b takes about 3.0\xd7 as long."),
        ([(10, 2), (50, 15)], "a is faster on HotSpot, at 10.0 ns, and b takes at least 2.9\xd7 as long."),
        ([(10, 5), (20, 6)], "The times on HotSpot are too close to call, given their error."),
        ([(10, 0), (10.9, 0)], "The times on HotSpot are too close to call, given their error."),
        ([(10, None), (900, None)], "The times on HotSpot have too few iterations to be compared."),
        (
            [(10.5, 1), (10, 1), (2000, 1)],
            "On HotSpot, c takes about 190\xd7 as long as a (10.5 ns). The run cannot tell b from a.",
        ),
        (
            [(30, 0.1), (10, 0.1), (900, 899)],
            "On HotSpot, a takes about 3.0\xd7 as long as b (10.0 ns). The run cannot tell c from b.",
        ),
    ],
)
def test_a_sentence_about_speed_respects_the_error(times, sentence):
    benchmarks = [timed(method, *each) for method, each in zip("abc", times, strict=False)]
    assert said(*benchmarks, baseline="a")["Time"] == sentence


def test_a_loose_ratio_to_the_baseline_is_given_as_a_bound_that_is_rounded_towards_one():
    a, b = arranged(timed("a", 10, 2), timed("b", 50, 15)).telling.rows
    assert ["".join(variants.time_ratio(*pair)) for pair in ((b, a), (a, b))] == ["≥2.9\xd7", "≤0.35\xd7"]


def test_times_from_different_machines_are_not_compared():
    other = Machine(system="Linux", architecture="aarch64", processor="", cores=8)
    found = said(timed("a", 10, 0.1), replace(timed("b", 90, 0.1), machine=other))
    assert found["Time"] == "The times on HotSpot come from different machines."


def test_without_hotspot_it_speaks_of_allocation_whatever_the_interpreter_says():
    lean = profiled(measured("p.C.lean", vm_timing=timing([900], [901])))
    fat = measured("p.C.fat", vm_timing=timing([1], [1.1]))
    fat = profiled(fat, (Cause.BOXING, 48, 16), (Cause.VARARGS, 24, 0))
    assert said(lean, fat) == {
        "Allocation": "fat allocates 72 B before the JIT, mostly for boxing; 16 B escapes. "
        "lean allocates nothing."
    }
    gap = findings.gap(arranged(lean, fat))
    assert (gap.cheapest.label, gap.amount.striptags()) == ("lean", "+72 B before the JIT")
    assert gap.reason == "+48\xa0B for boxing"


def test_hotspots_bytes_are_quoted_unless_they_may_be_jmhs_own():
    def sentence(overhead):
        hotspot = HotSpot(ns=1.0, bytes=90.0, bytes_overhead=overhead)
        return said(replace(measured(bytes=32_000), hotspot=hotspot))["Allocation"]

    assert sentence(0.1) == "m allocates 32 B before the JIT; HotSpot allocates 90 B."
    assert sentence(100) == "m allocates 32 B before the JIT."


def test_equal_allocation_is_told_apart_by_bytecodes_with_adapters_included():
    found = said(
        measured("p.C.a", bytecodes=9_000), measured("p.C.b", bytecodes=5_000, adapter_bytecodes=7_000)
    )
    assert found["Allocation"] == (
        "Neither allocates. Before the JIT, a runs 9 bytecodes with adapters included, and b runs 12."
    )


def test_a_benchmark_that_failed_after_it_was_counted_wins_nothing():
    broken = replace(measured("p.C.broken"), status=Status.FAILED)
    assert (
        "broken"
        not in said(broken, measured("p.C.a", bytes=1000), measured("p.C.b", bytes=2000))["Allocation"]
    )
    assert said(failed()) == {}


@pytest.mark.parametrize(
    ("third", "lesson", "baseline", "choice"),
    [
        ("c", {}, "b", "allocates least"),
        ("theBaseline", {}, "theBaseline", "is named so"),
        ("c", {"baseline": "c"}, "c", ""),
        ("c", {"baseline": "filteredOut"}, "b", "allocates least"),
    ],
)
def test_the_baseline_is_the_lessons_or_is_chosen_and_says_why(third, lesson, baseline, choice):
    benchmarks = [
        measured(f"p.C.{method}", {"n": n}, bytes=size)
        for method, size in (("a", 5000), ("b", 1000), (third, 9000))
        for n in ("100", "20")
    ]
    found = arranged(*benchmarks, **lesson)
    assert [(group.setting, group.rows[0].benchmark.method) for group in found.groups] == [
        ("n=20", baseline),
        ("n=100", baseline),
    ]
    assert (found.baseline_name, found.choice, found.telling.setting) == (baseline, choice, "n=100")


def test_lessons_on_first_use_and_footprint_answer_from_those_figures():
    small = replace(
        measured("p.C.a", max_depth=3, cold=totals(bytes=16, classes_loaded=1)), peak_live_bytes=8
    )
    large = replace(
        measured("p.C.b", max_depth=90, cold=totals(bytes=7000, classes_spun=2)), peak_live_bytes=80
    )
    assert said(small, large, baseline="a", first_use=True)["First use"].startswith(
        "a allocates 16 B, loads 1 class and spins none, "
        "while b allocates 7,000 B, loads no classes and spins 2."
    )
    assert said(small, large, baseline="a", footprint=True)["Footprint"] == (
        "b needs 90 stack frames, against 3 for a. At its peak, b keeps 80 bytes alive, against 8 for a."
    )
    held = replace(large, peak_live_bytes=8000)
    assert (
        findings.gap(arranged(small, held, baseline="a", footprint=True)).amount.striptags()
        == "+7,992 bytes alive"
    )
