"""Writes the classes that were spun for a benchmark, for `javap` to read."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from indybench.reports.files import write_atomically

_LONGEST_NAME = 200
"""Leaves room within the 255 bytes that a file's name may have."""


def dump_classes(folder: Path, identity: str, classes: Iterable[tuple[str, bytes]]) -> Path:
    """Returns the benchmark's own folder. Files are numbered in the order of spinning, since names repeat."""
    own = folder / _file_name(identity)
    for number, (name, data) in enumerate(classes, 1):
        write_atomically(own / f"{number:03}-{_file_name(name.rpartition('/')[2])}.class", data)
    return own


def _file_name(text: str) -> str:
    name = quote(text, safe="$[]=,", errors="replace")
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 9]}-{crc32(name.encode()):08x}"
