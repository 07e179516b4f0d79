"""Every byte and bytecode has a place, and every allocation a cause."""

import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import indybench
from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.progress import Progress
from indybench.reports.annotation import annotate

CAUSES = Path(__file__).parent / "java/causes/Causes.java"
LANGUAGES = Path(__file__).parent / "languages"


def line_of(mark, file=CAUSES):
    [number] = [
        n
        for n, text in enumerate(file.read_text().splitlines(), 1)
        if text.endswith((f"// {mark}", f"; {mark}"))
    ]
    return f"{file.name}:{number}"


@pytest.fixture(scope="module")
def results():
    return indybench.run(CAUSES, LANGUAGES, counts_only=True)


@pytest.fixture(scope="module")
def benchmarks(results):
    return {
        benchmark.name.removeprefix("causes.").removeprefix("Causes."): benchmark
        for benchmark in results.benchmarks
    }


def groups(benchmark):
    """Bytes and escaping bytes an operation, by cause, captures and the user's line."""
    found = {}
    for each in benchmark.profile.allocations:
        key = each.cause, *each.captures, str(each.user_place)
        size, escaping = found.get(key, (0, 0))
        found[key] = size + each.bytes, escaping + each.escaping_bytes
    return {key: tuple(total / benchmark.plan.operations for total in pair) for key, pair in found.items()}


@pytest.mark.parametrize(
    ("name", "reason", "size", "escaping"),
    [
        ("dropped", ["capturing lambda", "n"], 16, 0),
        ("returned", ["capturing lambda", "n"], 16, 16),
        ("consumed", ["capturing lambda", "this", "wide", "text"], 32, 32),
        ("computeIfAbsent", ["capturing lambda", "key"], 16, 0),
        ("boundInLoop", ["bound method reference", "this"], 48, 0),
        ("boundToField", ["bound method reference", "word"], 16, 0),
        ("anonymous", ["anonymous class", "n", "this"], 24, 0),
        ("boxing", ["boxing"], 16, 16),
        ("varargs", ["varargs"], 24, 0),
        ("array", ["array"], 24, 0),
        ("forEach", ["iterator"], 32, 0),
        ("reflection", ["reflection"], 72, 72),
        ("calledByReflection", ["object"], 16, 16),
        ("methodHandle", ["method handle"], 24, 0),
        ("concatenation", ["string concatenation"], 48, 48),
    ],
)
def test_an_allocation_has_its_cause_and_the_users_line(benchmarks, name, reason, size, escaping):
    assert groups(benchmarks[name]) == {(*reason, line_of(name)): (size, escaping)}


@pytest.mark.parametrize("name", ["exception", "implicitException"])
def test_an_exception_includes_its_backtrace_and_message(benchmarks, name):
    size = benchmarks[name].totals.bytes / benchmarks[name].plan.operations
    assert size > 700
    assert groups(benchmarks[name]) == {("exception", line_of(name)): (size, size)}


def test_a_lambda_is_made_where_it_is_written_and_an_iterator_in_the_jdk(benchmarks):
    [closure] = benchmarks["computeIfAbsent"].profile.allocations
    assert closure.place == closure.user_place
    [iterator] = benchmarks["forEach"].profile.allocations
    assert (iterator.place.class_name, iterator.place.origin) == ("java.util.ArrayList", "jdk")


def test_kotlins_box_wrapper_and_closure_are_told_apart(benchmarks):
    file = LANGUAGES / "Causes.kt"
    found = groups(benchmarks["InKotlin.capturedVar"])
    assert found.pop(("Kotlin Ref", "total", line_of("ref", file))) == (24, 0)
    assert found.pop(("capturing lambda", "total", line_of("closure", file))) == (16, 0)
    assert {cause for cause, _ in found} == {"boxing"}
    assert ("bound method reference", line_of("bound", file)) in groups(benchmarks["InKotlin.bound"])
    assert groups(benchmarks["InKotlin.varargs"]) == {("varargs", line_of("varargs", file)): (24, 0)}


def test_code_that_kotlin_inlined_is_on_the_line_of_the_call(benchmarks):
    lines = {str(line.place) for line in benchmarks["InKotlin.inlined"].profile.lines}
    assert lines == {line_of("inlined", LANGUAGES / "Causes.kt")}


def test_clojures_cells_closures_and_reflection(benchmarks):
    file = LANGUAGES / "causes.clj"
    walk = groups(benchmarks["walk"])
    assert {key[:-1] for key in walk} == {("lazy-seq cell",), ("Clojure fn", "n")}
    assert ("lazy-seq cell", line_of("lazy", file)) in walk
    assert {site.place.origin for site in benchmarks["walk"].sites} == {"user", "dependency", "jdk"}
    assert ("reflection", line_of("reflective", file)) in groups(benchmarks["reflective"])


def test_every_view_sums_to_the_totals(results, built_in_results):
    def total(parts, *names):
        return [sum(getattr(part, name) for part in parts) for name in names]

    for each in results.benchmarks + built_in_results.benchmarks:
        totals, profile = each.totals, each.profile
        counts = ("bytes", "objects", "bytecodes", "adapter_bytecodes")
        assert total(each.sites, *counts) == total([totals], *counts), each.id
        assert total(profile.allocations, *counts[:2]) == total([totals], *counts[:2]), each.id
        assert total(profile.lines, *counts[2:]) == total([totals], *counts[2:]), each.id
        assert total(profile.frames, "bytes", "escaping_bytes", "bytecodes") == [
            totals.bytes,
            profile.escaping_bytes,
            totals.bytecodes + totals.adapter_bytecodes,
        ], each.id


def test_a_call_site_has_its_receivers(benchmarks):
    [site] = benchmarks["megamorphic"].profile.call_sites
    calls = benchmarks["megamorphic"].plan.operations
    assert (str(site.place), site.callee) == (line_of("megamorphic"), "IntSupplier.getAsInt")
    assert {
        receiver.type.removeprefix("causes.Causes$$Lambda"): receiver.calls for receiver in site.receivers
    } == {
        "(String::length)": calls,
        "(lambda$new$0)": calls,
        "(lambda$new$1)": calls,
    }


def test_an_invokedynamic_site_has_its_arguments_and_the_cost_of_linking(benchmarks):
    benchmark = benchmarks["returned"]
    [site] = benchmark.profile.dynamic_sites
    assert site.bootstrap == "java.lang.invoke.LambdaMetafactory.metafactory"
    erased, body, specialised = site.static_arguments
    assert erased == specialised == "(int): int"
    assert re.fullmatch(r"Causes::lambda\$returned\$\d\(int, int\): int", body)
    assert (site.captures, site.executions) == (("n",), benchmark.plan.operations)
    # The first invocation does little else.
    cold = benchmark.cold.bytecodes + benchmark.cold.adapter_bytecodes
    assert 0.9 * cold < site.link_cost.bytecodes < cold
    assert 0.8 * benchmark.cold.bytes < site.link_cost.bytes <= benchmark.cold.bytes - 16


def test_a_lambdas_fields_are_named_for_what_they_hold(benchmarks):
    [layout] = benchmarks["consumed"].profile.layouts
    assert [(slot.offset, slot.type, slot.name) for slot in layout.fields] == [
        (12, "Causes", "this"),
        (16, "long", "wide"),
        (24, "String", "text"),
    ]


def test_attribution_does_not_depend_on_the_other_benchmarks(benchmarks):
    for again in indybench.run(
        CAUSES, pattern="consumed|concatenation|ByReflection", counts_only=True
    ).benchmarks:
        assert (again.sites, again.profile) == (
            benchmarks[again.method].sites,
            benchmarks[again.method].profile,
        )


def test_a_jar_is_a_dependency_and_a_projects_sources_are_found(tmp_path, javac):
    source = tmp_path / "src/test/java/causes/Causes.java"
    source.parent.mkdir(parents=True)
    source.write_bytes(b"\xef\xbb\xbf" + CAUSES.read_bytes().replace(b"\n", b"\r\n"))
    (tmp_path / "src/Causes.java").write_text("another file of that name")
    (tmp_path / "pom.xml").touch()
    compiled = javac(CAUSES, class_path=[pinned_jar(JMH_CORE, Progress())])
    classes = shutil.copytree(compiled, tmp_path / "target/test-classes")
    library = tmp_path / "library/causes"
    library.mkdir(parents=True)
    shutil.move(classes / "causes/Causes$1.class", library)
    jar = Path(shutil.make_archive(tmp_path / "library", "zip", library.parent)).rename(
        tmp_path / "library.jar"
    )

    results = indybench.run(classes, class_path=jar, pattern="anonymous", counts_only=True)
    [benchmark] = results.benchmarks
    origins = {site.place.class_name: site.place.origin for site in benchmark.sites}
    expected = {"causes.Causes": "user", "causes.Causes$1": "dependency", "java.lang.Object": "jdk"}
    assert expected.items() <= origins.items()
    [lines] = annotate(benchmark.profile, results.sources).values()
    assert [line.text.strip() for line in lines if line.totals.get("bytes")] == [
        "return apply(new IntUnaryOperator() { // anonymous"
    ]


def test_a_large_call_tree_is_cut_down_and_still_sums(write_benchmark):
    level = """int f{0}() {{ return a{0}() + b{0}(); }}
        int a{0}() {{ return f{1}(); }}
        int b{0}() {{ return f{1}(); }}"""
    levels = "".join(level.format(n, n + 1) for n in range(13))
    source = write_benchmark(
        f"{levels} int f13() {{ return new int[1].length; }} @Benchmark public int m() {{ return f0(); }}"
    )
    [benchmark] = indybench.run(source, counts_only=True, budget=10**8).benchmarks
    frames = benchmark.profile.frames
    assert len(frames) < 2**13
    assert Counter(frame.name for frame in frames)["(smaller calls)"] > 0
    assert (
        sum(frame.bytes for frame in frames) == benchmark.totals.bytes == 24 * 2**13 * benchmark.plan.measured
    )
    assert sum(frame.bytecodes for frame in frames) == benchmark.totals.bytecodes


def test_a_clojure_library_stays_a_dependency_when_it_is_compiled_with_the_benchmark(tmp_path):
    with zipfile.ZipFile(tmp_path / "library.jar", "w") as jar:
        jar.writestr("some/library.clj", "(ns some.library) (defn make [] (Object.))")
    source = tmp_path / "caller.clj"
    source.write_text("(ns caller (:require some.library))\n(defn ^:benchmark m [] (some.library/make))")
    [benchmark] = indybench.run(source, class_path=jar.filename, counts_only=True).benchmarks
    [made] = benchmark.profile.allocations
    assert (made.place.file, made.place.origin, str(made.user_place)) == (
        "library.clj",
        "dependency",
        "caller.clj:2",
    )
