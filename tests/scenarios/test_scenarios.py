"""The built-in suite on HotSpot: that it is sound code and sound JMH, whatever our VM makes of it."""

import json
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from indybench import scenarios
from indybench.bench.classpath import join_class_path
from indybench.bench.maven import fetch_dependencies
from indybench.reports.record import identity

ANSWERS = {
    "closures.AccidentalCapture": "answer",
    "closures.Boxing[value=10]": "11",
    "closures.Boxing[value=1000]": "1001",
    "closures.Calling": "42",
    "closures.Constructing": "Box[value=42]",
    "closures.Creating": "42",
    "closures.FirstUse": "42",
    "closures.ForEach[size=10]": "45",
    "closures.ForEach[size=1000000]": "49500000",
    "closures.Hoisting": "300",
    "closures.Kinds": "42",
    "closures.Polymorphism": "42",
    "dispatch.AtAGlance": "3000",
    "dispatch.DynamicMax": "7",
    "dispatch.Handles": "3000",
    "dispatch.InlineCaches": "8",
    "dispatch.Instructions": "3000",
    "dispatch.Linking": "5",
    "dispatch.Reflection": "3000",
    "dispatch.Relinking": "3000",
    **{
        f"{package}.{name}": answer
        for package in scenarios.KOTLIN_PACKAGES.values()
        for name, answer in {"Boxing": "2", "Capturing": "42", "Inlining": "1002"}.items()
    },
    **{f"clojure.{name}": ":x" for name in ("concatenation", "depth", "head", "once", "walking")},
    "clojure.fibonacci": "2880067194370816120",
    "clojure.interop": "13",
    "clojure.spreading": "(1 2 3 4)",
}


@pytest.fixture(scope="module")
def suite(built_in_suite):
    return built_in_suite


@pytest.fixture(scope="module")
def tool(jdk):
    def run(name, class_path, *arguments):
        command = [jdk / "bin" / name, "-cp", join_class_path(class_path), *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def class_of(case):
    return case.name.rpartition(".")[0]


def test_variants_that_are_compared_return_the_same_value_every_time(suite, tool):
    arguments = [" ".join([case.jmh_name, *map("=".join, case.params.items())]) for case in suite.cases]
    printed = tool("java", suite.class_path, Path(__file__).with_name("Answers.java"), *arguments)
    found = defaultdict(set)
    for case, line in zip(suite.cases, printed.splitlines(), strict=True):
        found[identity(class_of(case), case.params)].update(line.split("\t"))
    assert found == {group: {answer} for group, answer in ANSWERS.items()}


def test_real_jmh_runs_the_same_java_benchmarks(suite, tool, tmp_path):
    jmh = fetch_dependencies(["org.openjdk.jmh:jmh-generator-annprocess:1.37"])
    class_path = [tmp_path, *jmh, *(entry for entry in suite.class_path if entry.suffix == ".jar")]
    processor = "org.openjdk.jmh.generators.BenchmarkProcessor"
    sources = [file for group in scenarios.GROUPS for file in scenarios.ROOT.glob(f"{group}/*.java")]
    tool("javac", class_path, "-processor", processor, "-d", tmp_path, *sources)
    tool("java", class_path, "dispatch.Generate", tmp_path)
    once = ["-bm", "ss", "-f", "0", "-wi", "0", "-i", "1", "-foe", "true"]
    output = ["-rf", "json", "-rff", tmp_path / "jmh.json"]
    tool("java", class_path, "-Djmh.ignoreLock=true", "org.openjdk.jmh.Main", *once, *output)
    ran = json.loads((tmp_path / "jmh.json").read_bytes())
    assert {identity(each["benchmark"], each.get("params", {})) for each in ran} == {
        case.id for case in suite.cases if case.name.startswith(("closures.", "dispatch."))
    }


def test_each_method_holds_the_instruction_that_its_lesson_is_about(suite, tool):
    expected = {
        *(("Instructions", f"invoke{kind}", f"invoke{kind}") for kind in ("static", "special")),
        *(("Instructions", f"invoke{kind}", f"invoke{kind}") for kind in ("virtual", "interface")),
        ("AtAGlance", "invokedynamic", "invokedynamic"),
        ("DynamicMax", "constantCallSite", "invokedynamic"),
        ("DynamicMax", "inlineCache", "invokedynamic"),
        ("InlineCaches", "max", "invokedynamic"),
        ("Relinking", "stableTarget", "invokedynamic"),
        ("Relinking", "newTargetEachCall", "invokedynamic"),
    }
    listing = tool("javap", suite.class_path, "-c", "-p", *{f"dispatch.{name}" for name, _, _ in expected})
    found = {
        (name, method, instruction)
        for name, body in re.findall(r"class dispatch\.(\w+)(.*?)^}", listing, re.DOTALL | re.MULTILINE)
        for method, code in re.findall(r"(\w+)\(.*\n    Code:\n((?:.+\n)+)", body)
        for instruction in re.findall(r": (invoke\w+)", code)
    }
    assert expected <= found


def test_generating_twice_changes_nothing(suite, tool, tmp_path):
    def contents(folder):
        return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.class")}

    [classes] = [entry for entry in suite.class_path if (entry / "dispatch").is_dir()]
    jars = [entry for entry in suite.class_path if entry.suffix == ".jar"]
    copy = shutil.copytree(classes, tmp_path / "classes")
    tool("java", [copy, *jars], "dispatch.Generate", copy)
    assert contents(copy) == contents(classes)


def test_every_class_is_a_lesson_with_its_own_question_and_a_baseline(suite):
    lessons = [each for each in scenarios.lessons() if each["class_name"].split(".")[0] in scenarios.GROUPS]
    assert {lesson["class_name"] for lesson in lessons} == set(map(class_of, suite.cases))
    for lesson in lessons:
        group, *_, name = lesson["class_name"].split(".")
        source = scenarios.ROOT / group / f"{name}{scenarios.GROUPS[group]}"
        assert re.search(r'(?:/\*\*\n \* |\n  ")(.*)', source.read_text("utf-8"))[1] == lesson["question"]
        assert f"{lesson['class_name']}.{lesson['baseline']}" in {case.name for case in suite.cases}
