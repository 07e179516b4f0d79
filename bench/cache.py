"""The folder of fetched jars and compiled classes. Runs may share it, and it is safe to delete."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from indybench.bench.errors import BenchError

VARIABLE = "INDYBENCH_CACHE"


def cache_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("indybench")


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name. If it is new, `fill` writes it, and it appears whole or not at all."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="partial-", dir=folder.parent) as scratch:
            partial = Path(scratch, "contents")
            partial.mkdir()
            fill(partial)
            partial.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # otherwise another run got there first, with the same contents
            raise BenchError(f"cannot write {folder}: {error}. Set {VARIABLE} to move the cache.") from error
    return folder
