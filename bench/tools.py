"""Runs compilers on HotSpot, once for any given input."""

import hashlib
import os
import subprocess
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from indybench.bench.cache import cached_folder
from indybench.bench.errors import BenchError
from indybench.bench.jdk import Jdk

SHORT_RUN = "-XX:TieredStopAtLevel=1"
"""A compiler has ended before HotSpot's second JIT would have paid for itself."""


def cached_classes(
    jdk: Jdk, paths: Iterable[Path], options: object, fill: Callable[[Path], None], reads: str = "*.class"
) -> Path:
    """The folder that `fill` writes, given that it depends only on the JDK, these contents and options.

    In a folder, it must read only the files that match `reads`.
    """
    inputs = (jdk.version, jdk.vendor, [_digests(path, reads) for path in paths], options)
    return cached_folder(f"classes/{hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]}", fill)


def _digests(path: Path, reads: str) -> list[tuple[str, str]]:
    """What a compiler can see of a file or a folder on the class path, wherever that is."""
    root, files = (path, [*path.rglob(reads)]) if path.is_dir() else (path.parent, [path])
    digests = []
    for file in sorted(filter(Path.is_file, files)):
        with file.open("rb") as stream:
            digests.append((str(file.relative_to(root)), hashlib.file_digest(stream, "sha256").hexdigest()))
    return digests


def describe_sources(sources: Sequence[Path]) -> str:
    return sources[0].name if len(sources) == 1 else f"{len(sources)} {sources[0].suffix} files"


def run_tool(name: str, *command: str | Path) -> None:
    """If it fails, the error is what it printed."""
    # Under an ASCII locale the JDK cannot open a file with any other character in its name.
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    environment.pop("JDK_JAVAC_OPTIONS", None)
    try:
        done = subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise BenchError(f"cannot start {name}: {error.strerror}") from error
    if done.returncode:
        raise BenchError(f"{name} failed:\n{done.stdout.rstrip()}")
