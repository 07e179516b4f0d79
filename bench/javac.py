"""Compiles Java sources with the JDK's javac."""

from collections.abc import Sequence
from pathlib import Path

from indybench.bench.classpath import join_class_path
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress
from indybench.bench.tools import SHORT_RUN, cached_classes, describe_sources, run_tool

# An empty source path stops javac from compiling files that the cache's key does not cover.
_FLAGS = ("-g", "-encoding", "UTF-8", "-proc:none", "-sourcepath", "", f"-J{SHORT_RUN}")


def compile_java(
    jdk: Jdk,
    sources: Sequence[Path],
    class_path: Sequence[Path],
    progress: Progress,
    generators: Sequence[str] = (),
) -> Path:
    """Returns the classes folder. Each generator is a main class, run afterwards on HotSpot to add to it."""

    def fill(classes: Path) -> None:
        path = join_class_path([classes, *class_path])
        with progress.stage(f"Compiling {describe_sources(sources)}"):
            files = map(Path.absolute, sources)
            run_tool("javac", jdk.tool("javac"), *_FLAGS, "-cp", path, "-d", classes, *files)
            for generator in generators:
                run_tool(generator, jdk.tool("java"), "-cp", path, generator, classes)

    return cached_classes(jdk, [*sources, *class_path], (_FLAGS, generators), fill)
