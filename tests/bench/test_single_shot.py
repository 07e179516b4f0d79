"""SingleShotTime benchmarks, which rely on their Level.Iteration fixtures running between shots."""

import indybench


def test_fixtures_run_after_each_batch_and_count_nothing(java):
    results = indybench.run(java / "shots", counts_only=True)
    assert [(each.error, each.replay_error) for each in results.benchmarks] == [(None, None)] * 3
    found = {each.method: each.totals.bytes / each.plan.operations for each in results.benchmarks}
    assert found == {"once": 16, "batched": (16 + 24 + 32 + 40) / 4, "alsoTimed": 256 / 4096}


def test_they_are_timed_here_but_not_in_jmhs_average_time(java):
    [found] = indybench.run(java / "shots", pattern="once").benchmarks
    assert (found.status, found.hotspot) == ("ok", None)
    assert found.vm_timing
    assert "single-shot" in found.hotspot_error
