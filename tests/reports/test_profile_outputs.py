"""Escaping bytes, HotSpot's figures and profiles, in each output."""

import io

import msgspec
import pytest
from made_up import AWKWARD_TEXTS, measured, results, timing
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console

from indybench.reports import html
from indybench.reports.claims import Claim, decide
from indybench.reports.errors import ReportError
from indybench.reports.explain import print_explanations
from indybench.reports.export import to_dataframe
from indybench.reports.export.folded import to_folded
from indybench.reports.profile import Allocation, Cause, Frame, Origin, Place, Profile
from indybench.reports.record import HotSpot, Results
from indybench.reports.terminal import print_results

PLACE = Place(class_name="p.C", method="m", file="C.java", line=7, origin=Origin.USER)
TIMED = HotSpot(ns=2.0, ns_error=0.2, bytes=24.001, bytes_overhead=0.001)


def traced(hotspot=TIMED, captures=("key",), callee="p.C.n", allocations=1, **fields):
    made = Allocation(
        cause=Cause.CAPTURING_LAMBDA,
        type="p.C$$Lambda",
        captures=captures,
        place=PLACE,
        user_place=PLACE,
        objects=2000,
        bytes=32_000,
        escaping_bytes=16_000,
    )
    frames = (
        Frame(name="p.C.m", origin=Origin.USER, bytecodes=5000, bytes=31_984),
        Frame(caller=0, name=callee, origin=Origin.USER, bytes=16),
    )
    profile = Profile(
        allocations=tuple(replace(made, user_place=replace(PLACE, line=7 + n)) for n in range(allocations)),
        frames=frames,
    )
    return replace(
        measured(bytes=32_000, objects=2000, bytecodes=5000, **fields), profile=profile, hotspot=hotspot
    )


def shown(printer, *arguments, width=120, **options):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    printer(*arguments, console, **options)
    return console.file.getvalue()


def test_bytes_come_with_their_escaping_part_and_hotspots():
    run = results(traced())
    assert "m 32 16 24 2 5 0 0 0 0 2.00 ±10%" in " ".join(shown(print_results, run).split())
    assert "32 B, 16 escaping, HotSpot 24\n" in shown(print_explanations, run, {})
    assert to_dataframe(run).loc[0, ["bytes", "escaping_bytes", "hotspot_bytes"]].tolist() == [32, 16, 24.001]
    assert "16\N{NO-BREAK SPACE}B escapes, and HotSpot allocates 24" in html.render([run])


def test_a_narrow_terminal_keeps_those_and_hotspots_time():
    text = shown(
        print_results, results(traced(name="p.C.nonCapturingLambda", vm_timing=timing([90], [100]))), width=80
    )
    assert "nonCapturingLambda 32 16 24 5 0 2.00 ±10%" in " ".join(text.split())
    assert max(map(cell_len, text.splitlines())) <= 80


def test_a_figure_that_jmhs_own_allocation_blurs_is_marked():
    run = results(traced(replace(TIMED, bytes=612.4, bytes_overhead=900)))
    assert "HotSpot ~612\n" in shown(print_explanations, run, {})
    assert "JMH's own allocation" in shown(print_results, run)
    assert "~" not in shown(print_results, results(traced()))


@pytest.mark.parametrize(("slow", "within_error"), [(2.3, True), (2.5, False)])
def test_a_check_on_speed_says_when_jmhs_error_could_turn_it(slow, within_error):
    claim = Claim(says="?", lesson="p.C", checks=("hotspot_ns(C.fast) < hotspot_ns(C.slow)",))
    times = {"p.C.fast": 2.0, "p.C.slow": slow}
    [evidence] = decide(
        claim, lambda fact: times[fact.subject] if fact.name == "hotspot_ns" else 0.2
    ).evidence
    assert (evidence.passed, evidence.within_error) == (True, within_error)


def test_a_long_list_is_cut_unless_all_is_asked_for():
    run = results(traced(allocations=25))
    assert "and 5 more" in shown(print_explanations, run, {})
    assert shown(print_explanations, run, {}, everything=True).count("capturing lambda") == 25


def test_folded_stacks_lose_no_rare_allocation_and_keep_their_separators():
    run = results(traced(callee="a;b\nc", params={"v": "x;y"}))
    root = 'p.C.m[v="x%3By"];p.C.m'
    assert to_folded(run) == f"{root} 32\n{root};a%3Bb%0Ac 1\n"
    assert to_folded(run, "bytecodes") == f"{root} 5\n"
    with pytest.raises(ReportError, match="no call stacks"):
        to_folded(results(measured()))


@pytest.mark.parametrize("value", AWKWARD_TEXTS)
def test_source_and_names_stay_text(value, tmp_path):
    results(traced(captures=(value,)), sources={"p/C.java": {7: f"f({value})\x1b"}}).save(tmp_path / "r.json")
    text = shown(print_explanations, Results.load(tmp_path / "r.json"), {})
    assert f"`{value}`" in text
    assert f"f({value})\\u001b" in text


def test_a_frame_cannot_be_its_own_caller():
    with pytest.raises(msgspec.ValidationError, match="after its caller"):
        msgspec.convert({"frames": [{"caller": 0, "name": "m", "origin": "user"}]}, Profile)
