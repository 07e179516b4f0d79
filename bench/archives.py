"""Reads jars and class files, within limits that keep a small file from filling the memory."""

import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indybench.bench.errors import BenchError

_LARGEST_FILE_MB = 32
_ALL_CLASSES_MB = 1024


def open_jar(path: Path) -> zipfile.ZipFile:
    with _reading(path):
        _require_regular(path)
        jar = zipfile.ZipFile(path)
    if (
        sum(each.file_size for each in jar.infolist() if each.filename.endswith(".class"))
        > _ALL_CLASSES_MB << 20
    ):
        raise BenchError(f"cannot read {path}: its classes unpack to more than {_ALL_CLASSES_MB:,} MB")
    return jar


def read_member(jar: zipfile.ZipFile, name: str) -> bytes | None:
    """None if the jar has no such file."""
    if (member := jar.NameToInfo.get(name)) is None:
        return None
    with _reading(f"{jar.filename}/{name}"):
        _require_small(member.file_size)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is compressed in a way that Java cannot read")
        with jar.open(member) as stream:
            return stream.read(member.file_size)  # without a size, all would be inflated before it is cut


def read_file(path: Path) -> bytes | None:
    """None if there is no such file."""
    with _reading(path):
        try:
            _require_small(path.stat().st_size)
        except (FileNotFoundError, NotADirectoryError):
            return None
        _require_regular(path)
        return path.read_bytes()


@contextmanager
def _reading(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BenchError(f"cannot read {path}: {error.strerror or error}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BenchError(f"cannot read {path}: {str(error) or 'it is cut short'}") from error


def _require_small(size: int) -> None:
    if size > _LARGEST_FILE_MB << 20:
        raise ValueError(f"it is larger than {_LARGEST_FILE_MB} MB")


def _require_regular(path: Path) -> None:
    if not stat.S_ISREG(path.stat().st_mode):  # a pipe would never answer, and a device never end
        raise ValueError("it is not a regular file")
