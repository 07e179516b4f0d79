"""Compiles Kotlin sources with the Kotlin compiler, which is fetched when it is first needed."""

from collections.abc import Sequence
from pathlib import Path

from indybench.bench.classpath import join_class_path
from indybench.bench.jars import KOTLIN_COMPILER, pinned_jars
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress
from indybench.bench.tools import SHORT_RUN, cached_classes, describe_sources, run_tool

_MAIN = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
_FLAGS = ("-no-stdlib", "-no-reflect", "-Xdisable-default-scripting-plugin", "-module-name", "benchmarks")


def compile_kotlin(
    jdk: Jdk, sources: Sequence[Path], class_path: Sequence[Path], progress: Progress, *flags: str
) -> Path:
    """Returns the classes folder. Java sources may follow the Kotlin ones, to be read but not compiled."""
    options = (*_FLAGS, "-jvm-target", str(jdk.release), *flags)

    def fill(classes: Path) -> None:
        compiler = join_class_path(pinned_jars(KOTLIN_COMPILER, progress))
        with progress.stage(f"Compiling {describe_sources(sources)}"):
            kotlinc = (SHORT_RUN, "-cp", compiler, _MAIN, *options, "-cp", join_class_path(class_path))
            run_tool("kotlinc", jdk.tool("java"), *kotlinc, "-d", classes, *map(Path.absolute, sources))

    return cached_classes(jdk, [*sources, *class_path], (KOTLIN_COMPILER, options), fill)
