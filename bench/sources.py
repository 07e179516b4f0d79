"""Finds the source text of the user's lines that ran."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from indybench.reports.profile import Place

LARGEST_SOURCE_MB = 32
_CONTEXT = 1
"""Lines kept on either side of one that ran."""
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "project.clj", "deps.edn")


def beside(entries: Iterable[Path]) -> Iterator[Path]:
    """The `src` folder of the project that each classes folder or jar lies in."""
    for entry in entries:
        projects = (each for each in entry.parents if any((each / name).exists() for name in _BUILD_FILES))
        if project := next(projects, None):
            yield project / "src"


def excerpts(places: Iterable[Place], roots: Iterable[Path]) -> dict[str, dict[int, str]]:
    """The text by line number, for each `source_path` found among these files and folders."""
    wanted: dict[str, set[int]] = defaultdict(set)
    for place in places:
        if place.source_path and place.line:
            wanted[place.source_path].update(range(place.line - _CONTEXT, place.line + _CONTEXT + 1))
    found = {}
    for path, source in locate(wanted, roots).items():
        lines = source.read_text(encoding="utf-8-sig", errors="replace").removesuffix("\n").split("\n")
        found[path] = {number: text for number, text in enumerate(lines, 1) if number in wanted[path]}
    return found


def locate(paths: Collection[str], roots: Iterable[Path]) -> dict[str, Path]:
    """The file of each `source_path` that is among these files and folders."""
    names = {Path(path).name for path in paths}
    files: dict[str, set[Path]] = defaultdict(set)
    for root in set(roots) if paths else ():
        for file in root.rglob("*") if root.is_dir() else [root]:
            if file.name in names and file.is_file() and file.stat().st_size <= LARGEST_SOURCE_MB << 20:
                files[file.name].add(file.resolve())
    found = {path: _closest(Path(path), files[Path(path).name]) for path in sorted(paths)}
    return {path: file for path, file in found.items() if file}


def _closest(path: Path, files: set[Path]) -> Path | None:
    """The one whose folders agree furthest with the package. A file need not lie in its package's folder."""
    for depth in range(len(path.parts), 0, -1):
        if alike := [file for file in files if file.parts[-depth:] == path.parts[-depth:]]:
            return alike[0] if len(alike) == 1 else None
    return None
