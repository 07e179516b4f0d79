"""What the report's sentences may claim."""

import pytest
from made_up import failed, measured, profiled, results, timing, totals
from msgspec.structs import replace

from indybench.reports.html import findings, variants
from indybench.reports.layout import sections
from indybench.reports.profile import CallSite, Cause, Receiver
from indybench.reports.record import HotSpot, Lesson, Machine, Status


def timed(method, ns, error, forks=1):
    hotspot = HotSpot(ns=ns, ns_error=error, forks_ns=((ns,),) * forks)
    return replace(measured(f"p.C.{method}"), hotspot=hotspot)


def arranged(*benchmarks, **lesson):
    lessons = (Lesson(class_name="p.C", question="?", **lesson),) if lesson else ()
    [section] = sections(results(*benchmarks, lessons=lessons))
    return variants.arrange(section)


def said(*benchmarks, **lesson):
    sentences = findings.sentences(arranged(*benchmarks, **lesson))
    return {topic: text.striptags() for topic, text in sentences.items()}


@pytest.mark.parametrize(
    ("times", "sentence"),
    [
        ([(10, 0.1), (30, 0.3)], "a is faster on HotSpot, at 10.0 ns, and b takes about 3.0\xd7 as long."),
        ([(10, 2), (50, 15)], "a is faster on HotSpot, at 10.0 ns, and b takes at least 2.9\xd7 as long."),
        (
            [(10, 5), (20, 6)],
            "The times on HotSpot are too noisy to rank, with means from 10.0 ns to 20.0 ns.",
        ),
        ([(10, 0), (14, 0)], "The times on HotSpot are too close to call, at 10.0 ns to 14.0 ns."),
        ([(10, 0, 3), (10.9, 0, 3)], "The times on HotSpot are too close to call, at 10.0 ns to 10.9 ns."),
        ([(10, 0, 3), (14, 0, 3)], "a is faster on HotSpot, at 10.0 ns, and b takes about 1.4\xd7 as long."),
        (
            [(1, 0), (1.9, 0)],
            "The times on HotSpot are too noisy to rank, with means from 1.00 ns to 1.90 ns.",
        ),
        ([(10, None), (900, None)], "The times on HotSpot have too few iterations to be compared."),
        (
            [(10.5, 1), (10, 1), (2000, 1)],
            "On HotSpot, a and b are too close to call, at 10.0 ns to 10.5 ns. "
            "c takes about 190\xd7 as long as a.",
        ),
        (
            [(30, 0.1), (10, 0.1), (900, 899)],
            "On HotSpot, b takes 10.0 ns, and a takes about 3.0\xd7 as long. "
            "The run is too noisy to place c.",
        ),
        (
            [(30, 25), (10, 0.1), (900, 9)],
            "On HotSpot, b takes 10.0 ns, and c takes about 90\xd7 as long. The run is too noisy to place a.",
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
        "Allocation": "lean allocates nothing. "
        "fat allocates 72 B before the JIT, mostly for boxing; 16 B escapes."
    }
    gap = findings.gap(arranged(lean, fat))
    assert (gap.cheapest.label, gap.amount.striptags()) == ("lean", "+72 B before the JIT")
    assert gap.reason == "+48\xa0B for boxing"


def test_one_that_noise_hides_is_not_counted_among_the_cheapest():
    found = arranged(timed("a", 2, 0.1), timed("b", 2.1, 0.1), timed("c", 40, 1), timed("d", 600, 700))
    assert findings.gap(found).level == 1


def test_a_tie_does_not_lend_its_cause_to_the_other():
    inner = profiled(measured("p.C.inner"), (Cause.ANONYMOUS_CLASS, 16, 0))
    bound = profiled(measured("p.C.bound"), (Cause.BOUND_METHOD_REFERENCE, 16, 16))
    assert said(measured("p.C.a"), inner, bound)["Allocation"].endswith(
        "inner allocates most, 16 B before the JIT, all for anonymous classes; none of it escapes. "
        "bound allocates as much before the JIT."
    )


@pytest.mark.parametrize(
    ("ns", "hotspot_bytes", "receivers", "reason"),
    [
        (90, 16, 1, "+16\xa0B for boxing"),
        (90, 0, 1, ""),
        (90, 0, 8, "a call site sees 8 receiver types"),
        (10, 16, 1, "all for boxing"),
        (10, 0, 1, "all for boxing; the JIT closes the gap"),
    ],
)
def test_allocation_that_the_jit_removes_does_not_explain_a_gap(ns, hotspot_bytes, receivers, reason):
    lean = replace(profiled(measured("p.C.a")), hotspot=HotSpot(ns=10, ns_error=0, bytes=0))
    fat = profiled(measured("p.C.b"), (Cause.BOXING, 16, 0))
    types = tuple(Receiver(type=f"T{n}", calls=1) for n in range(receivers))
    site = CallSite(place=fat.profile.allocations[0].place, callee="f", receivers=types)
    hotspot = HotSpot(ns=ns, ns_error=0, bytes=hotspot_bytes)
    fat = replace(fat, hotspot=hotspot, profile=replace(fat.profile, call_sites=(site,)))
    assert findings.gap(arranged(lean, fat)).reason == reason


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
    assert said(failed()) == {"Result": "Nothing was measured."}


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
        "b needs 90 stack frames, against 3 for a. b keeps up to 80 bytes alive, against 8 for a."
    )
    alike = arranged(large, replace(large, name="p.C.a", peak_live_bytes=88), baseline="a", footprint=True)
    assert findings.gap(alike) is None
    assert findings.why_no_gap(alike) == "Each needs 90 stack frames. Each keeps 80 to 88 bytes alive."
    held = replace(large, peak_live_bytes=8000)
    assert (
        findings.gap(arranged(small, held, baseline="a", footprint=True)).amount.striptags()
        == "+7,992 bytes alive"
    )
