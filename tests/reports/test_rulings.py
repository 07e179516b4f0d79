import io

import pytest
from made_up import measured, results
from msgspec import structs
from rich.console import Console

from indybench.reports.claims import Claim, Fact, decide
from indybench.reports.html import render
from indybench.reports.record import Lesson, Results
from indybench.reports.terminal import print_results

FACTS = {
    Fact("bytes", "p.C.small"): 16,
    Fact("bytes", "p.C.large[n=10]"): 1600.5,
    Fact("instances", "p.C.small", "a.B$*"): 0,
    Fact("returned", "p.C.text"): "a + <b> == c",
    Fact("returned", "p.C.flag"): False,
    Fact("hotspot_ns", "p.C.noisy"): 10,
    Fact("hotspot_ns_error", "p.C.noisy"): 2,
}
TRUE, FALSE, UNKNOWN = "bytes(C.small) == 16", "bytes(C.small) == 0", "hotspot_ns(C.small) < 1"
BARELY, NEARLY, CLEARLY = (f"hotspot_ns(C.noisy) < {limit}" for limit in (11, 9, 13))


def decided(says="It is so.", **checks):
    return decide(Claim(says=says, lesson="p.C", **checks), FACTS.get)


@pytest.mark.parametrize(
    ("check", "passed", "seen"),
    [
        ("100 * bytes(C.small) < bytes(C.large[n=10])", True, ("16", "1,600.50")),
        ("100 * bytes(C.small) + 1 <= bytes(C.large[n=10])", False, ("16", "1,600.50")),
        ("instances(C.small, a.B$*) >= 0", True, ("0",)),
        ('returned(C.text) == "a + <b> == c"', True, ('"a + <b> == c"',)),
        ('returned(C.text) has "<i>"', False, ('"a + <b> == c"',)),
        ("returned(C.flag) != true", True, ("false",)),
        (UNKNOWN, None, ("\N{EN DASH}",)),
    ],
)
def test_a_check_gives_what_it_saw(check, passed, seen):
    [evidence] = decided(checks=[check]).evidence
    assert (evidence.passed, evidence.seen) == (passed, seen)


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        ([[TRUE, TRUE], [TRUE]], "holds"),
        ([[TRUE, FALSE]], "does not hold"),
        ([[FALSE], [TRUE, FALSE]], "does not hold"),
        ([[TRUE], [TRUE, FALSE]], "depends"),
        ([[FALSE], [UNKNOWN]], "not measured"),
        ([[CLEARLY]], "holds"),
        ([[TRUE, BARELY]], "too close to call"),
        ([[NEARLY]], "too close to call"),
        ([[TRUE], [BARELY]], "too close to call"),
        ([[FALSE], [BARELY]], "too close to call"),
        ([[FALSE, BARELY]], "does not hold"),
        ([[TRUE], [FALSE], [BARELY]], "depends"),
    ],
)
def test_the_verdict_follows_from_the_cases(cases, verdict):
    assert decided(cases={str(number): checks for number, checks in enumerate(cases)}).verdict == verdict


@pytest.mark.parametrize("checks", [{}, {"cases": {"a": []}}, {"checks": ["bytes(C.small)"]}])
def test_a_claim_that_checks_nothing_is_refused(checks):
    with pytest.raises(ValueError, match=r"needs either|compares nothing"):
        decided(**checks)


RUN = results(
    measured("p.Glance.direct"),
    structs.replace(measured("p.C.small", max_depth=7), peak_live_bytes=4321),
    structs.replace(measured("p.C.odd"), replay_error="it counted otherwise"),
    lessons=(
        Lesson(class_name="p.Glance", question="All in all?", baseline="direct", overview=True),
        Lesson(class_name="p.C", question="How deep?", baseline="small", footprint=True),
    ),
    claims=(decided("True.", checks=[TRUE]), decided("`<b>` is [red].", checks=[FALSE])),
)


def test_the_terminal_ends_with_the_overview_and_the_claims_that_failed():
    console = Console(file=io.StringIO(), width=80, color_system=None)
    print_results(RUN, console)
    before, end = " ".join(console.file.getvalue().split()).split("p.Glance All in all?")
    assert "small 0 0 0 7 4,321" in before
    assert f"holds: True. yes {TRUE} 16" in before
    assert "2 claims: 1 holds, 1 does not hold. does not hold `<b>` is [red]. p.C.odd" in end
    assert "could not be traced it counted otherwise" in end


def test_the_report_has_each_claim_once_with_its_evidence():
    page = render([RUN])
    assert page.count("<code>&lt;b&gt;</code> is [red].") == 1
    assert f"<code>{FALSE}</code></td>\n<td>16</td><td>no</td>" in page
    assert "Live heap" in page
    assert "it counted otherwise" in page


def test_findings_are_kept_in_the_file(tmp_path):
    RUN.save(tmp_path / "results.json")
    assert Results.load(tmp_path / "results.json") == RUN
