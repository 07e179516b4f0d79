"""Fetches from a Maven repository into the cache, with jgo resolving the dependencies."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

import requests
from jgo.maven import Artifact, Dependency, MavenContext, PythonResolver
from jgo.util import http

from indybench.bench.cache import cache_folder
from indybench.bench.errors import BenchError
from indybench.reports.files import write_atomically

MIRROR_VARIABLE = "INDYBENCH_MAVEN_MIRROR"

_PART = r"\w[-+.\w]*"
_COORDINATES = re.compile(f"({_PART}):({_PART}):({_PART})")


def fetch_pinned(coordinates: str, sha256: str) -> Path:
    return _download(_artifact(_context(), coordinates), sha256)


def fetch_dependencies(dependencies: Sequence[str]) -> list[Path]:
    """The jars of these GROUP:ARTIFACT:VERSION coordinates, then those that they need to run."""
    context = _context()
    # `raw` keeps one dependency's version management away from the others, as in Maven.
    wanted = [Dependency(_artifact(context, coordinates), raw=True) for coordinates in dependencies]
    try:
        named, transitive = context.resolver.resolve(wanted)
        needed = [*named, *(each for each in transitive if each.scope in ("compile", "runtime"))]
        return [each.artifact.resolve() for each in needed if each.artifact.packaging == "jar"]
    except (RuntimeError, ValueError, SyntaxError) as error:  # jgo's, and a POM that is not XML
        raise BenchError(f"cannot resolve {', '.join(dependencies)}: {error}") from error


def _context() -> MavenContext:
    mirror = os.environ.get(MIRROR_VARIABLE)
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    return MavenContext(_Resolver(), cache_folder() / "maven", remote_repos=remotes, timeout=30)


def _artifact(context: MavenContext, coordinates: str) -> Artifact:
    match = _COORDINATES.fullmatch(coordinates)
    if match is None:
        raise BenchError(f"{coordinates!r} is not GROUP:ARTIFACT:VERSION")
    group, name, version = match.groups()
    if version in ("LATEST", "RELEASE") or version.endswith("-SNAPSHOT"):
        raise BenchError(f"{coordinates} can change between runs: name a release, or pass the jar with -cp")
    return context.project(group, name).at_version(version).artifact()


class _Resolver(PythonResolver):
    """jgo's own download keeps a file that is cut short or fails its checksum."""

    def download(self, artifact: Artifact) -> Path:
        return _download(artifact)


def _download(artifact: Artifact, sha256: str | None = None) -> Path:
    """Verifies against the pin or, without one, against the SHA-1 that the repository publishes.

    Raises BenchError, since jgo would take a built-in exception to mean that a POM lists no dependencies.
    """
    path = artifact.cached_path
    if path is None or not path.resolve().is_relative_to(artifact.context.repo_cache.resolve()):
        raise BenchError(f"a POM names {artifact}, which is not a valid artifact")
    content = _get(artifact)
    expected = sha256 or _get(artifact, ".sha1").strip()[:40].decode(errors="replace").lower()
    found = hashlib.new("sha256" if sha256 else "sha1", content)
    if found.hexdigest() != expected:
        raise BenchError(
            f"the fetched {artifact.filename} has {found.name} {found.hexdigest()}, not {expected}"
        )
    write_atomically(path, content)
    return path


def _get(artifact: Artifact, suffix: str = "") -> bytes:
    [repository] = artifact.context.remote_repos.values()
    shown = re.sub(r"//[^/]*@", "//", repository)  # a log must not show a password
    file = artifact.filename + suffix
    try:
        url = f"{repository}/{artifact.component.path_prefix.as_posix()}/{file}"
        response = http.get(url, timeout=artifact.context.timeout)
        if response.status_code == requests.codes.not_found:
            raise BenchError(f"{shown} has no {file} in the group {artifact.groupId}")
        response.raise_for_status()
    except requests.RequestException as error:
        reason = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise BenchError(
            f"cannot fetch {file} from {shown} ({reason}). It is needed only once: check the network "
            f"and HTTPS_PROXY, or set {MIRROR_VARIABLE} to a Maven repository that you can reach."
        ) from error
    return response.content
