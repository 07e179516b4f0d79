import json
import subprocess
import sys
from pathlib import Path

import pyperf
import pytest
from made_up import AWKWARD_TEXTS, failed, measured, results

from indybench.reports.baseline import Baseline, accept
from indybench.reports.errors import ReportError
from indybench.reports.metrics import figures
from indybench.reports.record import Fork, Jdk, Results, Timing, identity

# Never edit this file to make a test pass: it stands for the results that users have kept.
VERSION_1 = Path(__file__).with_name("results-v1.json")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "some.json"


@pytest.fixture(params=[Results, Baseline])
def saved(request, path):
    """A document of either kind, saved at `path`."""
    run = results(measured(params={"key": "크기"}, bytes=16_000))
    document = run if request.param is Results else accept(run, None)
    document.save(path)
    return document


def refusal(saved, path):
    with pytest.raises(ReportError) as caught:
        type(saved).load(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_version_1_keeps_its_meaning():
    loaded = Results.load(VERSION_1)
    good, bad = loaded.benchmarks
    assert (good.id, bad.id, bad.error) == ("p.C.m[size=10]", "p.C.broken", "java.lang.Error: boom")
    assert good.plan.warmup_cut_short
    assert loaded.lessons[0].first_use
    assert loaded.invoke_startup.classes_loaded == 90
    assert figures(good) == {
        **{"bytes": 16, "objects": 1, "bytecodes": 12.5, "adapter_bytecodes": 3, "copied_bytes": 8},
        **{"calls": 28, "calls_static": 1, "calls_special": 2, "calls_virtual": 3, "calls_interface": 4},
        **{"calls_dynamic": 5, "calls_reflection": 6, "calls_method_handle": 7, "max_depth": 4},
        **{"classes_loaded": 0.1, "classes_spun": 0.2, "bootstrap_calls": 0.3},
        **{"cold_bytes": 8000, "cold_objects": 150, "cold_bytecodes": 6000, "cold_adapter_bytecodes": 2000},
        **{"cold_classes_loaded": 7, "cold_classes_spun": 8, "cold_bootstrap_calls": 9},
        **{"vm_ns": 12.5, "vm_ns_spread": 1, "vm_ns_low": 11, "vm_ns_high": 13},
    }


def test_every_field_survives_saving(path):
    Results.load(VERSION_1).save(path)
    assert Results.load(path) == Results.load(VERSION_1)


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r\n")])
def test_reads_what_windows_saves(saved, path, bom, newline):
    path.write_bytes((bom + path.read_text("utf-8").replace("\n", newline)).encode())
    assert type(saved).load(path) == saved


def test_skips_fields_that_a_later_release_added(saved, path):
    document = json.loads(path.read_bytes())
    document["later"] = []
    document["benchmarks"][0]["later"] = [{"line": 4}]
    path.write_text(json.dumps(document))
    assert type(saved).load(path) == saved


def test_refuses_a_newer_version_whatever_its_shape(saved, path):
    path.write_text(json.dumps({"format": saved.format, "version": 2, "benchmarks": "elsewhere"}))
    assert "version 2 and this indybench reads up to 1" in refusal(saved, path)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_refuses_a_merge_conflict(saved, path, newline):
    lines = path.read_bytes().splitlines()
    lines[3:4] = [b"<<<<<<< HEAD", lines[3], b"=======", lines[3], b">>>>>>> topic"]
    path.write_bytes(newline.join(lines))
    assert "merge conflict at line 4" in refusal(saved, path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda good: good[:-40], "truncated"),
        (lambda good: b"", "truncated"),
        (lambda good: b"[]", "Expected `object`"),
        (lambda good: good.decode().encode("utf-16"), "utf-8"),
        (lambda good: good.replace(b'"bytes": 16000', b'"bytes": -1'), ".bytes"),
        (lambda good: good.replace(b'"bytes": 16000', b'"bites": 16000'), "`bytes`"),
        (lambda good: good.replace(b'"measured": 1000', b'"measured": 0'), ".measured"),
        (lambda good: good.replace(b'"plan"', b'"plot"'), "plan"),
    ],
)
def test_refuses_damage_and_names_it(saved, path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    assert cause in refusal(saved, path)


def test_refuses_a_benchmark_listed_twice(saved, path):
    document = json.loads(path.read_bytes())
    document["benchmarks"] *= 2
    path.write_text(json.dumps(document))
    assert "p.C.m[key=크기] is listed twice" in refusal(saved, path)


def test_refuses_a_missing_file_or_a_folder(saved, tmp_path):
    assert "No such file" in refusal(saved, tmp_path / "absent.json")
    assert "Is a directory" in refusal(saved, tmp_path)


def test_results_are_not_a_baseline():
    with pytest.raises(
        ReportError, match="not an indybench-baseline file: its format is 'indybench-results'"
    ):
        Baseline.load(VERSION_1)


def test_a_failed_save_leaves_the_old_file(saved, path):
    script = f"""
import pathlib, resource, signal
from indybench.reports.record import Results
results = Results.load(pathlib.Path({str(VERSION_1)!r}))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
results.save(pathlib.Path({str(path)!r}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"ReportError: cannot write {path}: File too large" in done.stderr
    assert type(saved).load(path) == saved
    assert list(path.parent.iterdir()) == [path]


def test_saving_keeps_a_link_and_permissions(saved, path):
    path.chmod(0o640)
    link = path.with_name("link.json")
    link.symlink_to(path)
    results(failed()).save(link)
    assert Results.load(path) == results(failed())
    assert path.stat().st_mode & 0o777 == 0o640


def test_half_a_surrogate_pair_does_not_lose_the_run(path):
    results(failed(error="bad \ud83d")).save(path)
    assert Results.load(path).benchmarks[0].error == "bad ?"


def test_identity_sorts_parameters_and_keeps_benchmarks_apart():
    assert identity("p.C.m", {}) == "p.C.m"
    assert identity("p.C.m", {"b": "-1.5", "a": "x y"}) == 'p.C.m[a="x y",b=-1.5]'
    params = [{"a": text} for text in [*AWKWARD_TEXTS, "1,b=2", '"a,b"']] + [{"a": "1", "b": "2"}]
    assert len({identity("p.C.m", each) for each in params}) == len(params)


@pytest.mark.parametrize(
    ("version", "feature"), [("17.0.15+6-Debian-1", "17"), ("25+36", "25"), ("21-ea", "21")]
)
def test_jdk_feature(version, feature):
    assert Jdk(version=version, vendor="").feature == feature


def test_timing_goes_to_pyperf_and_back():
    timing = Timing(forks=(Fork(operations=64, samples_ns=(250.0, 500.0), warmups_ns=(1000.0,)),))
    benchmark = timing.to_pyperf("p.C.m")
    assert (benchmark.get_name(), benchmark.get_total_loops()) == ("p.C.m", 64)
    assert benchmark.get_values() == (2.5e-7, 5e-7)
    calibration = pyperf.Run(
        [], [(1, 1e-6)], metadata={"name": "p.C.m", "unit": "second"}, collect_metadata=False
    )
    benchmark.add_run(calibration)
    assert Timing.from_pyperf(benchmark) == timing


def test_only_the_report_and_the_dataframe_load_heavy_libraries():
    script = "import sys; from indybench.reports import export, gate, terminal; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"pandas", "matplotlib", "jinja2", "pyperf"} & set(loaded.stdout.split())
