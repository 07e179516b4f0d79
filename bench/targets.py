"""Turns targets into a class path, compiling and fetching what that takes."""

import os
from pathlib import Path
from typing import NamedTuple

from indybench import scenarios
from indybench.bench.classes import Entry
from indybench.bench.classpath import split_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jars import ASM, JMH_CORE, pinned_jar
from indybench.bench.javac import compile_java
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings


class Root(NamedTuple):
    """An entry of the class path to search for benchmarks."""

    path: Path
    package: str = ""
    """What the internal names of the classes to search start with."""


class Build(NamedTuple):
    class_path: list[Path]
    roots: list[Root]


def build(settings: Settings, jdk: Jdk, progress: Progress) -> Build:
    """No targets means the whole built-in suite."""
    groups, sources, binaries = _sort_targets([*map(str, settings.targets or scenarios.GROUPS)])
    libraries = [*binaries, *_libraries(settings, progress)]
    if not any(Entry(path).find("org/openjdk/jmh/annotations/Benchmark") for path in libraries):
        libraries.append(pinned_jar(JMH_CORE, progress))

    roots = [Root(path) for path in binaries]
    if sources:
        roots.insert(0, Root(compile_java(jdk, sources, libraries, progress)))
    if groups:
        needed = [pinned_jar(JMH_CORE, progress), pinned_jar(ASM, progress)]
        classes = _compile_scenarios(jdk, needed, progress)
        roots += [Root(classes, f"{group}/") for group in groups]
        libraries += needed
    return Build(list(dict.fromkeys([*(root.path for root in roots), *libraries])), roots)


def _sort_targets(targets: list[str]) -> tuple[list[str], list[Path], list[Path]]:
    """Groups of the built-in suite, source files, and jars and classes folders."""
    groups, sources, binaries = [], [], []
    for target in targets:
        path = Path(target).resolve()
        if target in scenarios.GROUPS:
            groups.append(target)
        elif not path.exists():
            suites = ", ".join(scenarios.GROUPS)
            raise BenchError(f"{target} is not a file, a folder or a built-in suite ({suites})")
        elif found := _java_sources(path):
            sources += found
        elif path.suffix == ".jar" or (path.is_dir() and any(path.rglob("*.class"))):
            if os.pathsep in str(path):
                raise BenchError(f"{path} cannot be on a class path, which {os.pathsep!r} divides")
            binaries.append(path)
        elif path.is_dir():
            raise BenchError(f"{target} holds no .java or .class files")
        else:
            raise BenchError(f"{target} is not a .java file, a jar, or a folder of sources or classes")
    return groups, list(dict.fromkeys(sources)), binaries


def _java_sources(path: Path) -> list[Path]:
    files = sorted(path.rglob("*.java")) if path.is_dir() else [path]
    # Benchmarks run on the class path, and a dot marks an editor's or a file system's own file.
    return [
        file
        for file in files
        if file.suffix == ".java" and file.name != "module-info.java" and not file.name.startswith(".")
    ]


def _libraries(settings: Settings, progress: Progress) -> list[Path]:
    # As with `java`, an entry need not exist: Maven and Gradle list output folders that they never made.
    entries = [entry for text in settings.class_path for entry in split_class_path(text) if entry.exists()]
    if settings.dependencies:
        from indybench.bench.maven import fetch_dependencies  # slow to import

        with progress.stage("Resolving dependencies"):
            entries += fetch_dependencies(settings.dependencies)
    return [entry.resolve() for entry in entries]


def _compile_scenarios(jdk: Jdk, class_path: list[Path], progress: Progress) -> Path:
    folders = [scenarios.ROOT / group for group in scenarios.GROUPS]
    sources = [source for folder in folders for source in _java_sources(folder)]
    generators = [f"{folder.name}.Generate" for folder in folders if folder / "Generate.java" in sources]
    return compile_java(jdk, sources, class_path, progress, generators)
