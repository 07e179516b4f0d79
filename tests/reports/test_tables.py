import csv
import io
from pathlib import Path

import pandas as pd
from made_up import AWKWARD_TEXTS, failed, measured, results, timing

from indybench.reports.export import to_csv, to_dataframe
from indybench.reports.record import Plan, format_params

RUN = results(
    measured(
        "p.C.a", {"size": "10"}, bytes=16_000, bytecodes=12_500, max_depth=3, vm_timing=timing([20, 30])
    ),
    measured("p.C.b", plan=Plan(warmup=0, measured=10**7, warmup_cut_short=True), bytes=8, objects=10**18),
    failed("p.C.c"),
)


def read(run):
    return list(csv.DictReader(io.StringIO(to_csv(run), newline="")))


def test_csv_has_plain_numbers_per_operation_and_gaps_where_not_measured():
    rows = read(RUN)
    assert list(rows[0])[:4] == ["benchmark", "params", "status", "bytes"]
    shown = "benchmark params status bytes objects bytecodes max_depth vm_ns vm_ns_low warmup_cut_short"
    assert [",".join(row[column] for column in shown.split()) for row in rows] == [
        "p.C.a,size=10,ok,16,0,12.5,3,25,,0",
        "p.C.b,,ok,0.0000008,100000000000,0,0,,,1",
        "p.C.c,,failed,,,,,,,",
    ]


def test_csv_keeps_parameters_intact():
    params = [{"text": text} for text in AWKWARD_TEXTS]
    rows = read(results(*(measured(params=each) for each in params)))
    assert [row["params"] for row in rows] == [format_params(each) for each in params]


def test_the_dataframe_is_the_csv():
    parsed = pd.read_csv(io.StringIO(to_csv(RUN))).fillna({"params": ""})
    pd.testing.assert_frame_equal(to_dataframe(RUN), parsed, check_dtype=False)


def test_an_empty_run_still_has_its_columns():
    assert list(to_dataframe(results())) == to_csv(results()).strip().split(",") == list(read(RUN)[0])


def test_the_docs_describe_every_column():
    docs = (Path(__file__).parents[2] / "docs/results.md").read_text("utf-8")
    assert [column for column in read(RUN)[0] if f"`{column}`" not in docs] == []
