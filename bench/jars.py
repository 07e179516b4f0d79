"""The jars that indybench itself needs, each pinned by its SHA-256."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from indybench.bench.cache import cache_folder
from indybench.bench.progress import Progress


class Pin(NamedTuple):
    coordinates: str
    sha256: str


JMH_CORE = Pin(
    "org.openjdk.jmh:jmh-core:1.37", "dc0eaf2bbf0036a70b60798c785d6e03a9daf06b68b8edb0f1ba9eb3421baeb3"
)
ASM = Pin("org.ow2.asm:asm:9.7.1", "8cadd43ac5eb6d09de05faecca38b917a040bb9139c7edeb4cc81c740b713281")


def pinned_jar(pin: Pin, progress: Progress) -> Path:
    """The jar in the cache, fetched first if it is absent or damaged."""
    group, artifact, version = pin.coordinates.split(":")
    jar = cache_folder().joinpath("maven", *group.split("."), artifact, version, f"{artifact}-{version}.jar")
    if not (jar.is_file() and hashlib.sha256(jar.read_bytes()).hexdigest() == pin.sha256):
        from indybench.bench.maven import fetch_pinned  # slow to import

        with progress.stage(f"Fetching {pin.coordinates}"):
            return fetch_pinned(pin.coordinates, pin.sha256)
    return jar
