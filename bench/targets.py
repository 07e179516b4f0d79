"""Turns targets into a class path, compiling and fetching what that takes."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from indybench import scenarios
from indybench.bench import clojure
from indybench.bench.builtin import GROUP_JARS, compile_group
from indybench.bench.classes import Code, Entry, Root
from indybench.bench.classpath import split_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jars import CLOJURE, JMH_CORE, KOTLIN_STDLIB, pinned_jars
from indybench.bench.javac import compile_java
from indybench.bench.jdk import Jdk
from indybench.bench.kotlin import compile_kotlin
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.sources import LARGEST_SOURCE_MB, beside

_SOURCE_SUFFIXES = (".java", ".kt", *clojure.SUFFIXES)


class Build(NamedTuple):
    code: Code
    roots: list[Root]


def build(settings: Settings, jdk: Jdk, progress: Progress) -> Build:
    """No targets means the default groups of the built-in suite."""
    groups, sources, binaries = _sort_targets([*map(str, settings.targets or scenarios.GROUPS)])
    given = [*binaries, *_libraries(settings, progress)]

    def libraries_for(suffixes: set[str]) -> list[Path]:
        """Those given, then JMH and the languages' runtimes where they are missing."""
        libraries = given.copy()
        for needed, telltale, pins in (
            (True, "org/openjdk/jmh/annotations/Benchmark", [JMH_CORE]),
            (".kt" in suffixes, "kotlin/Unit", [KOTLIN_STDLIB]),
            (not suffixes.isdisjoint(clojure.SUFFIXES), "clojure/lang/RT", CLOJURE),
        ):
            if needed and not any(Entry(path).find(telltale) for path in given):
                libraries += pinned_jars(pins, progress)
        return libraries

    libraries = libraries_for({source.suffix for source in sources})
    roots = [*_compile(sources, settings, jdk, libraries, progress), *map(Root, binaries)]
    for group in groups:  # each against its own libraries, so that the cache serves any choice of groups
        own = libraries_for({scenarios.ALL_GROUPS[group]})
        roots += compile_group(group, jdk, own, settings.properties, progress)
        libraries += own
    libraries += pinned_jars([pin for group in groups for pin in GROUP_JARS.get(group, ())], progress)
    class_path = list(dict.fromkeys([*(root.path for root in roots), *libraries]))
    folders = [*filter(Path.is_dir, libraries)]
    users = list(dict.fromkeys([*(root.path for root in roots), *folders]))
    texts = [*sources, *(scenarios.ROOT / group for group in groups), *_source_path(settings)]
    return Build(Code(jdk, class_path, users, [*texts, *beside([*binaries, *folders])]), roots)


def _source_path(settings: Settings) -> list[Path]:
    folders = [entry for text in settings.source_path for entry in split_class_path(text)]
    if absent := [folder for folder in folders if not folder.is_dir()]:
        raise BenchError(f"{absent[0]} is on the source path, and is not a folder")
    return folders


def _compile(
    sources: list[Path], settings: Settings, jdk: Jdk, libraries: list[Path], progress: Progress
) -> list[Root]:
    """Kotlin and Java may use each other, and Clojure may use both."""
    java, kotlin, lisp = (
        [source for source in sources if source.suffix in suffixes]
        for suffixes in ([".java"], [".kt"], clojure.SUFFIXES)
    )
    folders = []
    if kotlin:
        folders.append(compile_kotlin(jdk, kotlin + java, libraries, progress))
    if java:
        folders.append(compile_java(jdk, java, folders + libraries, progress))
    namespaces = [
        clojure.compile_namespace(jdk, file, lisp, folders + libraries, settings.properties, progress)
        for file in filter(clojure.mentions_benchmarks, lisp)
    ]
    namespaces += clojure.uncompiled_sources(jdk, namespaces)
    return [*map(Root, folders), *(Root(folder, clojure.JMH_PACKAGE) for folder in namespaces)]


def _sort_targets(targets: list[str]) -> tuple[list[str], list[Path], list[Path]]:
    """Groups of the built-in suite, source files, and jars and classes folders."""
    groups, sources, binaries = [], [], []
    for target in targets:
        path = Path(os.path.realpath(target))  # unlike `resolve`, it does not raise for a loop of links
        if target in scenarios.ALL_GROUPS:
            groups.append(target)
        elif not path.exists():
            suites = ", ".join(scenarios.ALL_GROUPS)
            raise BenchError(f"{target} is not a file, a folder or a built-in suite ({suites})")
        elif _is_compiled(path):
            if os.pathsep in str(path):
                raise BenchError(f"{path} cannot be on a class path, which {os.pathsep!r} divides")
            binaries.append(path)
        elif found := _sources(path):
            if large := [file for file in found if file.stat().st_size > LARGEST_SOURCE_MB << 20]:
                raise BenchError(f"cannot compile {large[0]}: it is larger than {LARGEST_SOURCE_MB} MB")
            sources += found
        elif path.is_dir():
            raise BenchError(f"{target} holds no .java, .kt, .clj or .class files")
        else:
            raise BenchError(
                f"{target} is not a .java, .kt or .clj file, a jar, or a folder of sources or classes"
            )
    return list(dict.fromkeys(groups)), list(dict.fromkeys(sources)), binaries


def _is_compiled(path: Path) -> bool:
    """A folder with sources is compiled afresh. But builds copy Clojure sources in among the classes."""
    if not path.is_dir():
        return path.suffix == ".jar"
    return any(file.suffix == ".class" for file in _files(path)) and all(
        file.suffix in clojure.SUFFIXES and not clojure.mentions_benchmarks(file) for file in _sources(path)
    )


def _sources(path: Path) -> list[Path]:
    files = sorted(_files(path)) if path.is_dir() else [path]
    # Benchmarks run on the class path, so they need no module.
    return [
        file
        for file in files
        if file.suffix in _SOURCE_SUFFIXES and file.is_file() and file.name != "module-info.java"
    ]


def _files(folder: Path) -> Iterator[Path]:
    """A dot marks a tool's own file or folder, such as an editor's history or a linter's cache."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _libraries(settings: Settings, progress: Progress) -> list[Path]:
    # As with `java`, an entry need not exist: Maven and Gradle list output folders that they never made.
    entries = [entry for text in settings.class_path for entry in split_class_path(text) if entry.exists()]
    if settings.dependencies:
        from indybench.bench.maven import fetch_dependencies  # slow to import

        with progress.stage("Resolving dependencies"):
            entries += fetch_dependencies(settings.dependencies)
    return [entry.resolve() for entry in entries]
