import pytest
from made_up import PLAN, failed, measured, results, timing

from indybench.reports.baseline import Baseline, accept
from indybench.reports.errors import ReportError
from indybench.reports.record import Status

# Users have committed files like this one, so every release must read it.
VERSION_1 = """\
{
  "format": "indybench-baseline",
  "version": 1,
  "counting_rules": 1,
  "jdk": {
    "version": "17.0.15+6",
    "vendor": "Debian"
  },
  "benchmarks": [
    {
      "name": "p.C.m",
      "params": {
        "a": "크기",
        "b": "2"
      },
      "plan": {
        "warmup": 200,
        "measured": 1000
      },
      "bytes": 1,
      "objects": 2,
      "bytecodes": 3,
      "adapter_bytecodes": 4,
      "copied_bytes": 5
    }
  ]
}
"""

PREVIOUS = accept(results(measured("p.C.a", bytes=1), measured("p.C.b", bytes=2)), None)


def bytes_of(baseline):
    return {entry.id: entry.bytes for entry in baseline.benchmarks}


def test_a_file_without_sites_opens_and_keeps_its_counts(tmp_path):
    path = tmp_path / "baseline.json"
    path.write_text(VERSION_1, encoding="utf-8")
    baseline = Baseline.load(path)
    assert baseline.plans() == {"p.C.m[a=크기,b=2]": PLAN}
    assert [value * 1000 for value in baseline.benchmarks[0].figures().values()] == [1, 2, 3, 4, 5]


def test_the_file_holds_only_what_repeats(tmp_path):
    def saved(name, **changes):
        benchmark = measured(params={"b": "2", "a": "크기"}, bytes=1, vm_timing=timing([len(name)]))
        baseline = accept(results(benchmark, **changes), None)
        baseline.save(path := tmp_path / name / "baseline.json")
        assert Baseline.load(path) == baseline
        return path.read_bytes()

    here = saved("here", jvm_arguments=("-Ddata=/home/a/in.txt",))
    assert here == saved("elsewhere", jvm_arguments=("-Ddata=/srv/in.txt",), created="2031-01-01T00:00:00Z")
    assert b"home" not in here


def test_entries_are_sorted_whatever_the_order_of_the_run():
    baseline = accept(results(measured("p.C.c"), measured("p.C.B")), PREVIOUS)
    assert list(bytes_of(baseline)) == ["p.C.B", "p.C.a", "p.C.b", "p.C.c"]


def test_a_benchmark_is_dropped_only_by_pruning():
    run = results(measured("p.C.a", bytes=10))
    assert bytes_of(accept(run, PREVIOUS)) == {"p.C.a": 10, "p.C.b": 2}
    assert bytes_of(accept(run, PREVIOUS, prune=True)) == {"p.C.a": 10}


def test_pruning_spares_what_the_filter_left_out():
    baseline = accept(results(measured("p.C.a")), PREVIOUS, prune=True, selected=lambda name: name == "p.C.a")
    assert bytes_of(baseline) == {"p.C.a": 0, "p.C.b": 2}


def test_a_failed_benchmark_keeps_its_entry_and_gets_no_new_one():
    run = results(measured("p.C.a"), failed("p.C.b"), failed("p.C.c"))
    assert bytes_of(accept(run, PREVIOUS, prune=True)) == {"p.C.a": 0, "p.C.b": 2}


def test_refuses_when_nothing_was_measured():
    with pytest.raises(ReportError, match="nothing to accept"):
        accept(results(failed()), PREVIOUS, prune=True)


@pytest.mark.parametrize("change", [{"jdk": "17.0.21+9"}, {"counting_rules": 2}])
def test_counts_from_different_jdks_or_rules_are_never_mixed(change):
    run = results(measured("p.C.a"), **change)
    with pytest.raises(ReportError, match=r"1 benchmark in it would keep the old counts, such as p\.C\.b"):
        accept(run, PREVIOUS)
    assert accept(run, PREVIOUS, prune=True) == accept(run, None)


def test_pruning_drops_what_has_become_unsupported():
    lost = failed("p.C.b", status=Status.UNSUPPORTED)
    run = results(measured("p.C.a"), lost)
    assert bytes_of(accept(run, PREVIOUS)) == {"p.C.a": 0, "p.C.b": 2}
    assert bytes_of(accept(run, PREVIOUS, prune=True)) == {"p.C.a": 0}
    assert bytes_of(accept(results(lost), PREVIOUS, prune=True, selected="p.C.b".__eq__)) == {"p.C.a": 1}
