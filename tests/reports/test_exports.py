"""Each format, against its real reader, its real writer or its schema."""

import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import msgspec
import pyperf
import pytest
from made_up import AWKWARD_TEXTS, failed, measured, results, timing
from msgspec import structs

from indybench.bench.jmh.scores import Scores
from indybench.reports.errors import ReportError
from indybench.reports.export import FORMATS

FROM_JMH = (Path(__file__).parent / "jmh-1.37.json").read_bytes()
HOTSPOT = msgspec.json.decode(FROM_JMH, type=tuple[Scores])[0].to_record()
INTERPRETED = measured(
    "p.C.slow", bytes=16_000, bytecodes=12_500, vm_timing=timing([20, 20], [30, 30], [50, 50])
)
TIMED = structs.replace(INTERPRETED, name="p.C.m", params={"size": "10"}, hotspot=HOTSPOT)
RUN = results(TIMED, INTERPRETED, failed("p.C.broken"))
AWKWARD = results(*(structs.replace(TIMED, params={"text": text}) for text in AWKWARD_TEXTS))
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1,1)", "\t=1+1", "\r=1+1", " =1+1", "'=1+1"]

NUMBER, TEXT = {"type": "number"}, {"type": "string", "minLength": 1}
GITHUB = {
    "type": "array",
    "minItems": 1,
    "items": {
        "properties": {"name": TEXT, "value": NUMBER, "unit": TEXT, "range": TEXT, "extra": TEXT},
        "required": ["name", "value", "unit"],
        "additionalProperties": False,
    },
}
BENCHER = {
    "type": "object",
    "propertyNames": {"maxLength": 1024},
    "additionalProperties": {
        "type": "object",
        "propertyNames": {"maxLength": 64},
        "additionalProperties": {
            "properties": dict.fromkeys(["value", "lower_value", "upper_value"], NUMBER),
            "required": ["value"],
            "additionalProperties": False,
        },
    },
}


def export(format_name, run=RUN):
    return json.loads(FORMATS[format_name](run), parse_constant=pytest.fail)


def test_jmh_gets_back_what_jmh_wrote():
    [theirs], ours = json.loads(FROM_JMH), export("jmh", results(TIMED, jdk="17.0.15+6-Debian-1deb12u1"))[0]
    assert list(ours) == list(theirs)
    for name, value in theirs.pop("primaryMetric").items():
        assert ours["primaryMetric"][name] == (value if name == "rawData" else pytest.approx(value))
    allocation = theirs.pop("secondaryMetrics")["gc.alloc.rate.norm"]
    assert ours["secondaryMetrics"]["gc.alloc.rate.norm"].keys() == allocation.keys()
    assert ours["secondaryMetrics"]["gc.alloc.rate.norm"]["score"] == allocation["score"]
    assert ours["secondaryMetrics"]["indybench.bytes"]["score"] == 16
    assert [name for name in theirs if ours[name] != theirs[name]] == ["vmName"]


def test_jmh_has_no_interpreted_time_as_a_score():
    _, untimed = export("jmh")
    assert (untimed["benchmark"], untimed["vmName"]) == ("p.C.slow:bytecodes", "indybench")
    assert (untimed["primaryMetric"]["score"], untimed["primaryMetric"]["scoreUnit"]) == (
        12.5,
        "bytecodes/op",
    )
    times = [name for name, each in untimed["secondaryMetrics"].items() if each["scoreUnit"] == "ns/op"]
    assert times == ["indybench.vm_ns (interpreted)"]
    assert "params" not in untimed


def test_pyperf_loads_every_sample():
    suite = pyperf.BenchmarkSuite.loads(FORMATS["pyperf"](RUN))
    assert {each.get_name(): (each.get_nrun(), each.mean() * 1e9) for each in suite} == {
        "p.C.m[size=10] (interpreted)": (3, pytest.approx(100 / 3)),
        "p.C.m[size=10] (HotSpot)": (2, pytest.approx(HOTSPOT.ns)),
        "p.C.slow (interpreted)": (3, pytest.approx(100 / 3)),
    }


def test_pyperf_compares_two_exports(tmp_path):
    slower = structs.replace(INTERPRETED, vm_timing=timing([200, 200], [300, 300], [500, 500]))
    for name, run in (("old.json", RUN), ("new.json", results(TIMED, slower))):
        (tmp_path / name).write_text(FORMATS["pyperf"](run))
    command = [sys.executable, "-m", "pyperf", "compare_to", "old.json", "new.json"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "10.00x slower" in next(line for line in shown.splitlines() if "p.C.slow (interpreted)" in line)


def test_github_has_a_series_for_each_benchmark_and_metric():
    jsonschema.validate(entries := export("github"), GITHUB)
    series = {each["name"]: (each["value"], each["unit"], each.get("range")) for each in entries}
    assert series["p.C.slow: bytes"] == (16, "B/op", None)
    assert series["p.C.slow: vm_ns (interpreted)"] == (30, "ns/op", "± 10")
    assert series["p.C.m[size=10]: hotspot_ns"][0] == HOTSPOT.ns
    assert "p.C.slow: hotspot_ns" not in series


def test_bencher_has_a_measure_for_each_metric():
    jsonschema.validate(document := export("bencher"), BENCHER)
    assert list(document) == ["p.C.m[size=10]", "p.C.slow"]
    assert document["p.C.slow"]["bytecodes"] == {"value": 12.5}
    assert document["p.C.slow"]["vm_ns (interpreted)"] == {"value": 30, "lower_value": 20, "upper_value": 40}


def test_long_names_stay_apart_within_benchers_limit():
    document = export("bencher", results(*(measured(params={"a": "크" * 999 + end}) for end in "xy")))
    assert [len(name.encode()) <= 1024 for name in document] == [True, True]


def test_awkward_parameters_make_separate_series():
    assert [each["params"]["text"] for each in export("jmh", AWKWARD)] == AWKWARD_TEXTS
    assert list(export("bencher", AWKWARD)) == [each.id for each in AWKWARD.benchmarks]
    assert len({each["name"] for each in export("github", AWKWARD)}) == len(export("github", AWKWARD))
    assert len(pyperf.BenchmarkSuite.loads(FORMATS["pyperf"](AWKWARD))) == 2 * len(AWKWARD_TEXTS)


@pytest.mark.parametrize("format_name", ["jmh", "github", "bencher"])
def test_counts_are_enough_but_nothing_is_not(format_name):
    assert "_ns" not in FORMATS[format_name](results(measured()))
    with pytest.raises(ReportError, match="nothing to export"):
        export(format_name, results(failed()))


def test_pyperf_needs_times():
    with pytest.raises(ReportError, match="without --counts-only"):
        export("pyperf", results(measured()))


def test_no_csv_cell_starts_a_formula_or_holds_a_control_character():
    text = FORMATS["csv"](results(*(measured(name, {name: "\x9b"}) for name in FORMULAS)))
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len({row["benchmark"] for row in rows}) == len(FORMULAS)
    assert {row[column][0] for row in rows for column in ("benchmark", "params")} == {"'"}
    assert text.replace("\n", "").isprintable()


@pytest.mark.skipif(not shutil.which("ssconvert"), reason="needs Gnumeric")
def test_a_spreadsheet_shows_names_as_they_are(tmp_path):
    names = FORMULAS[:4]
    (tmp_path / "in.csv").write_text(FORMATS["csv"](results(*map(measured, names))))
    subprocess.run(["ssconvert", "--recalc", "in.csv", "out.csv"], cwd=tmp_path, check=True)
    with (tmp_path / "out.csv").open() as shown:
        assert [row["benchmark"] for row in csv.DictReader(shown)] == names
