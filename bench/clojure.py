"""Clojure benchmarks: functions of no arguments that are marked ^:benchmark.

`compile_namespace.clj` writes a JMH class beside each namespace, so they are found, set up and run on
HotSpot like any other benchmark. Our VM calls the function's own body, so that the class counts nothing.
"""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from indybench.bench.cases import Call, Case, Recipe, State
from indybench.bench.classpath import join_class_path
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress
from indybench.bench.tools import SHORT_RUN, cached_classes, run_tool
from indybench.core.classfile.annotations import annotations
from indybench.core.classfile.parser import Member

SUFFIXES = (".clj", ".cljc")
JMH_PACKAGE = "indybench/"

_SCRIPT = Path(__file__).with_name("compile_namespace.clj")
_RUNTIME = "clojure/java/api/Clojure"


def mentions_benchmarks(source: Path) -> bool:
    return source.suffix in SUFFIXES and b":benchmark" in source.read_bytes()


def compile_namespace(
    jdk: Jdk,
    file: Path,
    sources: Sequence[Path],
    class_path: Sequence[Path],
    properties: Mapping[str, str],
    progress: Progress,
) -> Path:
    """Returns the classes folder. The file may require any of the sources.

    Each namespace gets a process of its own, since the numbers in its class names depend on all that the
    compiler did before.
    """
    options = [f"-D{key}={value}" for key, value in properties.items() if key.startswith("clojure.")]

    def fill(classes: Path) -> None:
        with progress.stage(f"Compiling {file.name}"), tempfile.TemporaryDirectory() as staging:
            path = join_class_path([classes, Path(staging), *class_path])
            flags = (SHORT_RUN, *options, "-cp", path, "clojure.main")
            run_tool(
                "Clojure's compiler", jdk.tool("java"), *flags, _SCRIPT, classes, staging, file, *sources
            )

    # A macro can read any resource.
    return cached_classes(jdk, [_SCRIPT, file, *sources, *class_path], options, fill, reads="*")


def as_function(case: Case, method: Member) -> Case:
    """The case of the Clojure function that this @Benchmark stands for, if it stands for one."""
    function = annotations(method).get("Lindybench/Function;")
    if function is None or not isinstance(case.recipe, Recipe):
        return case
    recipe = case.recipe._replace(runtime=_RUNTIME)
    if function["body"]:
        recipe = recipe._replace(call=_static_call(function["body"]))
    return case._replace(name=function["name"], recipe=recipe)


def function_recipe(namespace: str, function: str) -> Recipe:
    """For any plainly named function of no arguments, in a namespace that has benchmarks."""
    path = namespace.replace(".", "/").replace("-", "_")
    loader = State(f"{JMH_PACKAGE}{path}__jmh", (), ())
    return Recipe(_static_call(f"{path}${function.replace('-', '_')}"), {"": loader}, (), 1, _RUNTIME)


def _static_call(owner: str) -> Call:
    return Call("", owner, "invokeStatic", "()Ljava/lang/Object;", ())
