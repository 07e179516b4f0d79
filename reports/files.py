"""Reading versioned JSON documents and TOML within limits, and writing files whole or not at all."""

import fcntl
import json
import os
import re
import secrets
import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from indybench.reports.errors import ReportError

T = TypeVar("T")

_CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
_LARGEST_DOCUMENT_MB = 512
_LARGEST_TOML_MB = 1
_DEEP_TOML_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*+){100}""")
"""The parser's time and memory grow with the square of a key's parts."""


class Header(msgspec.Struct, frozen=True):
    """The two keys that every release writes and can read."""

    format: str
    version: int


def load_document(path: Path, header: Header, kind: type[T]) -> T:
    """Reads a file of the header's format, written by this release or an earlier one."""
    with _reading(path, f"an {header.format} file"):
        text = _read_text(path, _LARGEST_DOCUMENT_MB)
        found = msgspec.json.decode(text, type=Header)
        if found.format != header.format:
            raise ReportError(f"{path} is not an {header.format} file: its format is {found.format!r}")
        if found.version > header.version:
            raise ReportError(
                f"{path} has format version {found.version} and this indybench reads up to "
                f"{header.version}: upgrade indybench"
            )
        return msgspec.json.decode(text, type=kind)


def load_toml(path: Path) -> dict[str, Any]:
    with _reading(path, "a TOML file"):
        text = _read_text(path, _LARGEST_TOML_MB)
        if _DEEP_TOML_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)


def _read_text(path: Path, limit_mb: int) -> str:
    limit, content = limit_mb << 20, bytearray()
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # which is 0 for a pipe
        while max(size, len(content)) <= limit and (more := file.read(1 << 20)):
            content += more
    if max(size, len(content)) > limit:
        raise ReportError(f"cannot read {path}: it is larger than {limit_mb} MB")
    text = content.decode("utf-8-sig")
    if conflict := _CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise ReportError(f"{path} has an unresolved merge conflict at line {line}")
    return text


@contextmanager
def _reading(path: Path, expected: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReportError(f"cannot read {path}: {error.strerror}") from error
    except RecursionError:
        raise ReportError(f"cannot read {path}: it is nested too deeply") from None
    except UnicodeDecodeError as error:
        raise ReportError(f"{path} is damaged, or is not saved as UTF-8: {error}") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise ReportError(f"{path} is damaged, or is not {expected}: {error}") from error


def save_document(path: Path, document: msgspec.Struct) -> None:
    save_text(path, json.dumps(msgspec.to_builtins(document), indent=2, ensure_ascii=False) + "\n")


def save_text(path: Path, text: str) -> None:
    # A Java string can hold half a surrogate pair. Like Java, write "?" for it.
    write_atomically(path, text.encode(errors="replace"))


def write_atomically(path: Path, content: bytes) -> None:
    """Makes the folder if need be. An existing file keeps its permissions, and a link to it stays a link."""
    target = Path(os.path.realpath(path))
    partial = target.parent / f".{target.name[:50]}.{secrets.token_hex(4)}.partial"
    with _writing(path):
        if path.exists() and not path.is_file():  # /dev/null and /dev/stdout must stay what they are
            path.write_bytes(content)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """Waits for others that update it. The lock is on its folder, since writing replaces the file."""
    with _writing(path):
        folder = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def require_writable(path: Path) -> None:
    """Fails now, rather than after the work that is to be written. Makes the folder if need be."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise ReportError(f"cannot write {path}: it is a folder")
    with _writing(path):
        _try_folder(target.parent)


def require_writable_folder(folder: Path) -> None:
    with _writing(folder):
        _try_folder(folder)


def _try_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ReportError(f"cannot write {path}: {error.strerror}") from error
