"""What the lessons tell their reader is what our VM counts."""

import pytest

from indybench.reports.metrics import figures

CAPTURES = ("OneLocal", "FourLocals", "EightLocals", "This")


@pytest.fixture(scope="module")
def counted(built_in_results):
    """`counted(metric, class_name, *methods)` lists the figure of each method."""
    found = {each.id.partition(".")[2]: figures(each) for each in built_in_results.benchmarks}
    return lambda metric, class_name, *methods: [found[f"{class_name}.{name}"][metric] for name in methods]


def test_every_benchmark_is_counted_and_its_traced_replay_counts_the_same(built_in_results):
    benchmarks = built_in_results.benchmarks
    assert [each.error or each.replay_error for each in benchmarks if each.peak_live_bytes is None] == []


@pytest.mark.parametrize(
    ("class_name", "expected"),
    [
        ("AtAGlance", {"anonymousClass": 16, "nonCapturingLambda": 0, "capturingLambda": 16}),
        ("AtAGlance", {"direct": 0, "reflection": 72, "methodHandle": 0, "invokedynamic": 0}),
        ("Kinds", {"staticReference": 0, "unboundReference": 0, "boundReference": 16}),
        ("Constructing", {"direct": 16, "constructorReference": 16}),
        ("Creating", {"lambdaOfNothing": 0, "anonymousOfNothing": 16}),
        ("Creating", dict(zip([f"lambdaOf{what}" for what in CAPTURES], [16, 32, 48, 16], strict=True))),
        ("Creating", dict(zip([f"anonymousOf{what}" for what in CAPTURES], [16, 32, 48, 16], strict=True))),
        ("Calling", {"anonymousClass": 0, "lambda": 0, "methodReference": 0}),
        ("Hoisting", {"lambdaInLoop": 1600, "lambdaHoisted": 16}),
        ("Boxing", {"boxed[value=10]": 0, "boxed[value=1000]": 32}),
        ("ForEach", {"lambda[size=10]": 104, "lambda[size=1000000]": 104}),
        ("ForEach", {"anonymousClass[size=10]": 104, "anonymousClass[size=1000000]": 104}),
        ("AccidentalCapture", {"usesParameter": 0, "capturesKey": 16}),
        ("Reflection", {"methodInField": 72, "constantMethod": 72, "proxy": 72}),
        ("Handles", {"constantHandle": 0, "handleInField": 0, "convertingInvoke": 16}),
        ("classes.Capturing", {"lambdaOfNothing": 0, "lambdaOfVal": 24, "lambdaOfVar": 40}),
        ("indy.Capturing", {"lambdaOfNothing": 0, "lambdaOfVal": 16, "lambdaOfVar": 32}),
        ("indy.Capturing", {"anonymousFunctionOfVal": 16}),
        ("indy.Inlining", {"lambdaOfNothing": 0, "lambdaOfVal": 0, "lambdaOfVar": 0}),
        (
            "indy.Boxing",
            {"funInterface": 0, "insideCache": 0, "resultOutsideCache": 16, "bothOutsideCache": 32},
        ),
        ("fibonacci", {"loop-recur": 24}),
        (
            "walking",
            {"first-walk": 1000 * 136 + 104, "second-walk": 0},
        ),  # the last Cons has an unrealised tail
        ("spreading", {"list-star": 2 * 32}),
    ],
)
def test_bytes(counted, class_name, expected):
    assert dict(zip(expected, counted("bytes", class_name, *expected), strict=True)) == expected


def test_calling_a_lambda_takes_one_more_frame(counted):
    assert counted("max_depth", "Calling", "anonymousClass", "lambda") == [2, 3]


def test_counts_cannot_see_polymorphism(counted):
    assert len(set(counted("bytecodes", "Polymorphism", "oneClass", "twoClasses", "eightClasses"))) == 1


def test_an_anonymous_class_is_loaded_and_a_lambda_is_spun(counted):
    methods = "oneAnonymous", "fourAnonymous", "oneLambda", "fourLambdas"
    assert counted("cold_classes_loaded", "FirstUse", *methods) == [1, 4, 0, 0]
    assert counted("cold_classes_spun", "FirstUse", *methods) == [0, 0, 1, 4]


def test_an_inline_cache_links_once_stops_missing_and_pays_for_each_guard(counted):
    methods = "oneType", "twoTypes", "eightTypes"
    assert counted("cold_bootstrap_calls", "InlineCaches", *methods) == [1, 1, 1]
    assert counted("bytes", "InlineCaches", *methods) == [0, 0, 0]
    one, two, eight = counted("bytecodes", "InlineCaches", *methods)
    # A call passes over 0.5 other guards on average with two types, and 3.5 with eight.
    assert eight - one == 7 * (two - one) > 0


def test_a_held_head_keeps_a_lazy_seq_and_a_cons_for_each_element(counted):
    dropped, held = counted("peak_live_bytes", "head", "dropped", "held")
    all_of_it = 10_001 * (32 + 32)
    assert dropped < 1000
    assert all_of_it * 15 / 16 <= held <= all_of_it + dropped
