"""Benchmarks that run on several threads, or hand work to them."""

import pytest

import indybench


@pytest.fixture(scope="module")
def results(java):
    return indybench.run(java / "threads", counts_only=True)


@pytest.fixture(scope="module")
def rows(results):
    return indybench.to_dataframe(results).set_index("benchmark").rename(lambda name: name.split(".")[-1])


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("three", {"bytes": 32, "bytecodes": 3, "operations": 3 * 256, "cold_bytes": 3 * 32}),
        ("withFixtures", {"bytes": 32, "operations": 2 * 256}),
        ("uneven", {"bytes": 8, "bytecodes": 1.5, "operations": 4 * 256}),
        ("pingPong", {"bytes": 0, "operations": 2 * 256}),
        ("handOff", {"operations": 2 * 256}),
        ("burns", {"bytes": 0, "calls": 1}),
    ],
)
def test_an_operation_is_one_call_on_one_thread(rows, method, expected):
    assert rows.loc[method][list(expected)].to_dict() == expected


def test_consume_cpu_counts_its_loop(rows):
    assert rows.loc["burns"]["bytecodes"] // 100 == 21


@pytest.mark.parametrize("method", ["awaited", "forgotten"])
def test_work_handed_to_a_pool_is_counted_whether_or_not_it_is_awaited(rows, method):
    assert 100_000 < rows.loc[method]["bytes"] < 100_300
    assert 100_000 < rows.loc[method]["cold_bytes"] < 200_000


def test_depth_is_that_of_the_deepest_thread(rows, results):
    # Below a pool's task are Thread.run, Worker.run, runWorker, FutureTask.run and the lambda's two frames.
    below = 6 + (not results.jdk.version.startswith("17"))  # Thread.runWith
    expected = {"deepOnSecond": 1 + 5, "deepInNewThread": 1 + 200, "deepInPool": below + 200}
    assert rows.loc[list(expected)]["max_depth"].to_dict() == expected


def test_schedules_repeat(java, results):
    assert [(each.status, each.replay_error) for each in results.benchmarks] == [("ok", None)] * 11
    assert indybench.run(java / "threads", counts_only=True, jobs=1).benchmarks == results.benchmarks


def test_a_group_is_timed_here_and_on_hotspot(java):
    [found] = indybench.run(java / "threads/Threaded.java", pattern="uneven", jmh="-wi 1 -i 1").benchmarks
    assert found.vm_timing
    assert found.hotspot, found.hotspot_error
