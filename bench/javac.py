"""Compiles Java sources with the JDK's javac, once for any given input."""

import hashlib
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from indybench.bench.cache import cached_folder
from indybench.bench.classpath import join_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress

# An empty source path stops javac from compiling files that the cache's key does not cover.
_FLAGS = ("-g", "-encoding", "UTF-8", "-proc:none", "-sourcepath", "", "-J-XX:TieredStopAtLevel=1")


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
        with progress.stage(f"Compiling {sources[0].name if len(sources) == 1 else f'{len(sources)} files'}"):
            _run(jdk.tool("javac"), *_FLAGS, "-cp", path, "-d", classes, *map(Path.absolute, sources))
            for generator in generators:
                _run(jdk.tool("java"), "-cp", path, generator, classes)

    inputs = (
        jdk.version,
        jdk.vendor,
        _FLAGS,
        [*map(_digests, sources)],
        [*map(_digests, class_path)],
        generators,
    )
    return cached_folder(f"classes/{hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]}", fill)


def _digests(path: Path) -> list[tuple[str, str]]:
    """What javac can see of a file or a classes folder, wherever that is."""
    digests = []
    for file in sorted(path.rglob("*.class")) if path.is_dir() else [path]:
        with file.open("rb") as stream:
            digests.append((file.name, hashlib.file_digest(stream, "sha256").hexdigest()))
    return digests


def _run(tool: Path, *arguments: str | Path) -> None:
    # Under an ASCII locale the JDK cannot open a file with any other character in its name.
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    environment.pop("JDK_JAVAC_OPTIONS", None)
    done = subprocess.run(
        [tool, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BenchError(f"{tool.name} failed:\n{done.stdout.rstrip()}")
