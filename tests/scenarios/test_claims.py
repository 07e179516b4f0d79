"""The suite's claims are decided by what runs, and by nothing else."""

import shutil

import pytest
from msgspec import structs

import indybench
from indybench import scenarios
from indybench.bench.observations import Observations, findings
from indybench.reports.record import HotSpot

# By some words of the claim. The rest hold.
EXCEPTIONS = {
    "always becomes a private static method": "does not hold",
    "capturing lambda is reused too": "depends",
    "a million classes": "does not hold",
    "1/67": "not measured",
    "on every call is slow": "not measured",
    "about as fast": "not measured",
    "saves loading a generated class": "depends",
    "a class on disk": "depends",
    "no more than three objects": "does not hold",
    "`^:once` is what makes": "does not hold",
    "never overflow": "does not hold",
}


def verdict(findings, words):
    [found] = [each.verdict for each in findings if words in each.claim]
    return found


def test_the_whole_suite_decides_every_claim_but_those_about_speed(built_in_results):
    assert {each.claim: each.verdict for each in built_in_results.claims} == {
        claim["says"]: next((EXCEPTIONS[words] for words in EXCEPTIONS if words in claim["says"]), "holds")
        for claim in scenarios.claims()
        if claim["lesson"].partition(".")[0] in scenarios.GROUPS
    }


@pytest.mark.parametrize(("lookup_ns", "expected"), [(39.0, "holds"), (5.0, "does not hold")])
def test_hotspots_times_decide_claims_about_speed(built_in_suite, built_in_results, lookup_ns, expected):
    benchmarks = {
        each.id: structs.replace(each, hotspot=HotSpot(ns=lookup_ns if "lookedUp" in each.name else 4.0))
        for each in built_in_results.benchmarks
    }
    decided = findings(benchmarks.values(), Observations(built_in_suite).values)
    assert verdict(decided, "on every call is slow") == expected
    assert verdict(decided, "1/67") == "does not hold"
    assert verdict(decided, "about as fast") == "holds"


@pytest.fixture
def edited(tmp_path):
    """Copies a scenario's file into the scratch folder, with one piece of text replaced."""

    def copy(name, old, new):
        text = (scenarios.ROOT / name).read_text("utf-8")
        assert text.count(old) == 1
        (tmp_path / name.partition("/")[2]).write_text(text.replace(old, new), "utf-8")

    return copy


def test_changing_java_scenarios_changes_their_verdicts(edited, tmp_path):
    edited("closures/Creating.java", "return lambda();", "return lambda(8);")
    edited("closures/Anatomy.java", "x -> x + offset", "x -> x + 1")
    shutil.copy(scenarios.ROOT / "closures/Kinds.java", tmp_path)
    findings = indybench.run(tmp_path, pattern="OfNothing|Kinds.direct", counts_only=True).claims
    assert verdict(findings, "made once and reused") == "does not hold"
    assert verdict(findings, "always becomes a private static method") == "holds"
    assert verdict(findings, "`this` is the closure") == "holds"
    assert not any("reused too" in each.claim for each in findings), "-k left out a benchmark that it reads"


def test_changing_clojure_scenarios_changes_their_verdicts(edited, tmp_path):
    edited("clojure/spreading.clj", "(list* 1 2 tail)", "(list 1 2 tail)")
    edited("clojure/head.clj", "10000)\n    (first elements)))", "10000)))")
    findings = indybench.run(tmp_path, counts_only=True).claims
    assert verdict(findings, "spreads its last argument") == "does not hold"
    assert verdict(findings, "Holding the head") == "does not hold"


def test_before_clojure_1_12_an_element_has_no_lock():
    walking = scenarios.ROOT / "clojure/walking.clj"
    results = indybench.run(walking, dependencies="org.clojure:clojure:1.11.4", counts_only=True)
    assert list(indybench.to_dataframe(results)["bytes"]) == [0, 1000 * 88 + 56, 0]
    assert verdict(results.claims, "no more than three objects") == "holds"
