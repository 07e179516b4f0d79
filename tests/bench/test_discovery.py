"""Finding benchmarks in sources, classes and jars."""

import shutil

import pytest

from indybench.bench.cases import Recipe
from indybench.bench.errors import BenchError
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare


def find(*targets, **settings):
    return {case.id: case for case in prepare(Settings(targets=targets, **settings), Progress()).cases}


@pytest.fixture(scope="module")
def classes(java):
    return prepare(Settings(targets=[java / "shapes"]), Progress()).class_path[0]


def test_parameters_multiply_in_the_order_written(classes):
    assert list(find(classes, pattern="Grid")) == [
        'shapes.Shapes.Grid.run[n=10,size=SMALL,text="a,b"]',
        'shapes.Shapes.Grid.run[n=10,size=LARGE,text="a,b"]',
        'shapes.Shapes.Grid.run[n=2,size=SMALL,text="a,b"]',
        'shapes.Shapes.Grid.run[n=2,size=LARGE,text="a,b"]',
    ]


def test_a_bare_parameter_takes_the_constants_of_a_jdk_enum(classes):
    units = [case.params["unit"] for case in find(classes, pattern="Units").values()]
    assert units == ["NANOSECONDS", "MICROSECONDS", "MILLISECONDS", "SECONDS", "MINUTES", "HOURS", "DAYS"]


def test_commas_divide_given_values_except_text(classes):
    found = find(classes, pattern="Grid.*SMALL", params={"n": ["1,2", "3", "1"], "text": ["x,y"]})
    assert [(case.params["n"], case.params["text"]) for case in found.values()] == [(n, "x,y") for n in "123"]


def test_subclasses_inherit_benchmarks_and_abstract_classes_have_none(classes):
    found = find(classes, pattern="Base|Derived")
    assert {name: case.recipe.operations_per_invocation for name, case in found.items()} == {
        "shapes.Shapes.Derived$1.overridden": 5,
        "shapes.Shapes.Derived$1.inherited": 7,
    }


@pytest.mark.parametrize(
    ("method", "status", "reason"),
    [
        ("notAState", "failed", "java.lang.String, which is neither a @State nor a Blackhole"),
        ("primitive", "failed", "int, which is neither"),
        ("circular", "failed", "shapes.Shapes.Circular depends on itself"),
        ("needy", "failed", "shapes.Shapes.Needy must be concrete and have a constructor without"),
        ("blank", "failed", "@Param blank has no values"),
        ("overloaded", "failed", "2 @Benchmark methods are named overloaded"),
        ("noOperations", "failed", "at least 1"),
        ("noThreads", "failed", "at least one thread"),
        ("otherLayout", "unsupported", "-XX:-UseCompressedOops"),
    ],
)
def test_what_cannot_be_counted_says_why(classes, method, status, reason):
    refusal = find(classes)[f"shapes.Shapes.{method}"].recipe
    assert refusal.status == status
    assert reason in refusal.reason


def test_the_command_line_can_supply_what_is_lacking(classes):
    [case] = find(classes, pattern="blank", params={"blank": ["1"]}).values()
    assert isinstance(case.recipe, Recipe)


def test_fork_arguments_that_change_no_count_need_no_vm_of_their_own(classes):
    assert find(classes)["shapes.Shapes.harmless"].recipe.jvm_arguments == ()


def test_the_most_threads_are_as_many_as_the_vm_has_processors(classes):
    assert len(find(classes)["shapes.Shapes.threaded"].recipe.seats) == 4


def test_sources_classes_and_jars_give_the_same_benchmarks(java, classes, tmp_path):
    jar = shutil.move(shutil.make_archive(tmp_path / "shapes", "zip", classes), tmp_path / "shapes.jar")
    assert find(java / "shapes/Shapes.java") == find(classes) == find(jar) == find(classes, jar)


@pytest.mark.parametrize("package", ["generated", "jmh_generated"])
def test_the_stubs_of_any_version_of_jmh_are_no_benchmarks(tmp_path, package):
    sources = {
        "Real": "package p; public class Real { @org.openjdk.jmh.annotations.Benchmark public void m() {} }",
        **{
            name: f"package p.{package}; public class {name} extends p.Real {{}}"
            for name in ("Real_jmhType", "Real_jmhType_B1", "Own")
        },
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.java").write_text(source)
    assert set(find(tmp_path)) == {"p.Real.m", f"p.{package}.Own.m"}


def test_the_class_path_is_not_searched(classes):
    assert all(name.startswith("closures.") for name in find("closures", class_path=[classes]))


def test_a_package_folder_is_refused_with_advice(classes):
    with pytest.raises(BenchError, match="name the folder or jar in which its package begins"):
        find(classes / "shapes")


def test_a_missing_state_class_is_named(classes, tmp_path):
    copy = shutil.copytree(classes, tmp_path / "classes")
    (copy / "shapes/Shapes$Blank.class").unlink()
    assert "Shapes$Blank, which is not on the class path" in find(copy)["shapes.Shapes.blank"].recipe.reason


def test_a_damaged_class_file_is_named(classes, tmp_path):
    file = shutil.copytree(classes, tmp_path / "classes") / "shapes/Shapes.class"
    file.write_bytes(file.read_bytes()[:200])
    assert f"cannot read {file}" in find(tmp_path / "classes")["shapes.Shapes"].recipe.reason


def test_javac_runs_again_only_when_its_input_changes(write_benchmark, javac, tmp_path):
    def compiled(source, constant):
        library = javac(write_library(constant))
        return prepare(Settings(targets=[source], class_path=[library]), Progress()).class_path[0]

    def write_library(constant):
        (tmp_path / "Library.java").write_text(f"class Library {{ static final int N = {constant}; }}")
        return tmp_path / "Library.java"

    source = write_benchmark("@Benchmark public int run() { return Library.N; }")
    first = compiled(source, 1)
    written = (first / "Demo.class").stat().st_mtime_ns
    (tmp_path / "moved").mkdir()
    assert compiled(shutil.copy(source, tmp_path / "moved"), 1) == first
    assert (first / "Demo.class").stat().st_mtime_ns == written
    assert (compiled(source, 2) / "Demo.class").read_bytes() != (first / "Demo.class").read_bytes()
