"""Clojure benchmarks: functions of no arguments that are marked ^:benchmark.

`compile_namespace.clj` writes a JMH class beside each namespace, so they are found, set up and run on
HotSpot like any other benchmark. Our VM calls the function's own body, so that the class counts nothing.
"""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from indybench.bench.archives import read_file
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
_STAGING = "META-INF/sources"
"""Where a classes folder keeps the sources that it could require, each under its namespace's name."""
_RUNTIME = "clojure/java/api/Clojure"


def mentions_benchmarks(source: Path) -> bool:
    return source.suffix in SUFFIXES and b":benchmark" in (read_file(source) or b"")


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
    # The compiler orders captured locals by identity hash. With a constant one, its output is repeatable.
    options += ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"]

    def fill(classes: Path) -> None:
        staging = classes / _STAGING
        staging.mkdir(parents=True)
        with progress.stage(f"Compiling {file.name}"):
            path = join_class_path([classes, staging, *class_path])
            flags = (SHORT_RUN, *options, "-cp", path, "clojure.main")
            run_tool(
                "Clojure's compiler", jdk.tool("java"), *flags, _SCRIPT, classes, staging, file, *sources
            )

    # A macro can read any resource.
    return cached_classes(jdk, [_SCRIPT, file, *sources, *class_path], options, fill, reads="*")


def uncompiled_sources(jdk: Jdk, compiled: Sequence[Path]) -> list[Path]:
    """A folder of the namespaces that no compilation required, if there are any, for the run to require.

    The others stay out, or Clojure would choose between source and class by the files' dates.
    So does user.clj, which it would run as it starts.
    """
    sources = {
        name: file
        for folder in compiled
        for file in (folder / _STAGING).rglob("*.clj*")
        if (name := file.relative_to(folder / _STAGING)).with_suffix("") != Path("user")
        and not any((each / f"{name.with_suffix('')}__init.class").exists() for each in compiled)
    }

    def fill(folder: Path) -> None:
        for name, file in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)

    return [cached_classes(jdk, sources.values(), [*map(str, sources)], fill)] if sources else []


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
