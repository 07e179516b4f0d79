"""Two runs compared, histories, and the flame graphs of both."""

import pytest
from made_up import failed, measured, profiled, results
from msgspec.structs import replace

from indybench.reports.html.flames import flame
from indybench.reports.html.history import History
from indybench.reports.profile import Cause, Frame, Origin, Profile
from indybench.reports.record import HotSpot, Plan
from indybench.reports.selection import Filter


def compared(before, after):
    return History([before, after], ()).comparisons[0]


def sized(**bytes_per_operation):
    return [measured(f"p.C.{method}", bytes=size * 1000) for method, size in bytes_per_operation.items()]


def test_the_worst_change_comes_first():
    comparison = compared(
        results(
            *sized(same=8, better=99, slightly=800, fromNothing=0, hugely=24, gone=8, broken=8), failed()
        ),
        results(
            *sized(same=8, better=8, slightly=816, fromNothing=16, hugely=9000, fresh=8), failed("p.C.broken")
        ),
    )
    assert [f"{each.id[4:]} {each.state}" for each in comparison.changed] == [
        "hugely regressed",
        "fromNothing regressed",
        "slightly regressed",
        "broken failed",
        "gone missing",
        "fresh new",
        "better improved",
    ]
    assert comparison.headline == "3 benchmarks regressed, 1\xa0failed, 1\xa0missing, 1\xa0improved"
    assert not list(comparison.cautions())


def test_other_plans_and_jdks_compare_per_operation_and_say_so():
    shorter = measured(plan=Plan(warmup=4, measured=10), bytes=160)
    comparison = compared(results(measured(bytes=16_000)), results(shorter, jdk="25+36"))
    assert comparison.headline == "Nothing regressed or improved"
    jdks, plans = comparison.cautions()
    assert jdks.startswith("The JDKs differ")
    assert "1 benchmark ran different numbers of operations" in plans


def test_an_object_that_starts_to_escape_is_shown_though_the_gate_lets_it_pass():
    runs = (results(profiled(measured(), (Cause.BOXING, 16, escaping))) for escaping in (0, 16))
    [difference] = compared(*runs).ungated
    assert [(site.metric, site.amount, site.place.line) for site in difference.sites()] == [
        ("escaping_bytes", 16, 7)
    ]


def test_the_headline_does_not_pass_over_what_went_missing():
    comparison = compared(results(*sized(kept=8, gone=8)), results(*sized(kept=8)))
    assert comparison.headline == "1 benchmark went missing"


def test_what_a_filter_left_out_is_not_missing():
    after = results(*sized(kept=8), filter=Filter(pattern="kept"))
    assert not compared(results(*sized(kept=8, other=8)), after).changed


@pytest.mark.parametrize(("forks", "judged"), [(1, False), (5, True)])
def test_a_change_in_time_is_judged_only_from_several_forks(forks, judged):
    def run(ns):
        hotspot = HotSpot(ns=ns, ns_error=0.1, forks_ns=tuple((ns + fork / 100,) for fork in range(forks)))
        return results(replace(measured(), hotspot=hotspot))

    comparison = compared(run(10.0), run(30.0))
    assert bool(comparison.ungated) == judged
    assert any("not judged" in caution for caution in comparison.cautions()) != judged


def test_a_history_keeps_a_change_that_was_undone_and_leaves_a_gap_for_a_run_without_the_benchmark():
    runs = [results(*each) for each in (sized(a=8, b=8), sized(a=32, b=8), sized(a=8), sized(a=8, b=8))]
    a, b = History(runs, ()).courses()
    assert (a.events, b.events) == ([(2, "regressed"), (3, "improved")], [])
    assert [(each.y, each.moved) for each in a.points("bytes")] == [
        (0.25, ""),
        (1, "rose"),
        (0.25, "fell"),
        (0.25, ""),
    ]
    assert [(round(each.x * 3), each.is_joined) for each in b.points("bytes")] == [
        (0, False),
        (1, True),
        (3, False),
    ]


def test_a_change_does_not_hide_behind_a_run_that_lacks_the_benchmark():
    [course] = History([results(*sized(a=8)), results(failed()), results(*sized(a=32))], ()).courses()
    assert course.events == [(3, "regressed")]


def calling(**callees):
    frames = [Frame(name="m", origin=Origin.USER, bytes=10_000)]
    frames += [
        Frame(caller=0, name=name, origin=Origin.JDK, bytes=size * 1000) for name, size in callees.items()
    ]
    return replace(measured(), profile=Profile(frames=tuple(frames)))


def test_frames_are_as_wide_as_their_share_and_lie_within_their_caller():
    boxes = flame("bytes", calling(small=30, large=60)).boxes
    assert [(each.name, each.depth, each.start, round(each.end, 9), each.totals) for each in boxes] == [
        ("m", 0, 0, 1, [100]),
        ("large", 1, 0, 0.6, [60]),
        ("small", 1, 0.6, 0.9, [30]),
    ]
    assert flame("bytecodes", calling()) is None


def test_a_differential_flame_graph_shows_what_came_and_what_went():
    graph = flame("bytes", calling(kept=8, gone=16), calling(kept=8, come=40))
    assert {each.name: each.trend for each in graph.boxes} == {
        "m": "rose",
        "come": "rose",
        "gone": "fell",
        "kept": "level",
    }
    assert graph.methods == [("come", [0, 40]), ("gone", [16, 0])]


def test_a_renumbered_lambda_is_no_change():
    before, after = (calling(**{f"p.C.lambda$m${number}": 8}) for number in (0, 3))
    assert [(each.name, each.trend) for each in flame("bytes", before, after).boxes[1:]] == [
        ("p.C.lambda$m$3", "level")
    ]


def test_a_very_deep_stack_is_cut_and_says_so():
    frames = tuple(
        Frame(caller=n - 1 if n else None, name="f", origin=Origin.USER, bytes=1) for n in range(5000)
    )
    graph = flame("bytes", replace(measured(), profile=Profile(frames=frames)))
    assert (graph.depth, graph.is_cut) == (40, True)
