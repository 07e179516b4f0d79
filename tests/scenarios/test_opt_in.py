"""The `languages` group, which starts real Groovy and JRuby."""

import pytest

import indybench

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(each_jdk):
    return indybench.run("languages", jdk=each_jdk.home)


@pytest.mark.parametrize("language", ["Groovy", "JRuby"])
def test_the_switch_decides_whether_calls_use_invokedynamic(results, language):
    rows = indybench.to_dataframe(results).set_index("benchmark")["calls_dynamic"]
    assert rows[f"languages.{language}.withIndy"] >= rows[f"languages.{language}.withoutIndy"] + 2


def test_all_repeat_and_hotspot_decides_the_claim(results):
    assert [(each.status, each.replay_error) for each in results.benchmarks] == [("ok", None)] * 4
    assert len(results.lessons) == 2
    [finding] = results.claims
    assert finding.verdict != "not measured"
