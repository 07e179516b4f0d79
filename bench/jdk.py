"""Finds the JDK whose class library the VM runs and whose javac compiles."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from indybench.bench.errors import BenchError
from indybench.core.options import SUPPORTED_RELEASES

_SUPPORTED = " or ".join(map(str, SUPPORTED_RELEASES))
_INSTALL = (
    f"Install JDK {_SUPPORTED} (Debian, Ubuntu: apt install openjdk-{SUPPORTED_RELEASES[0]}-jdk-headless)"
    " and name it with --jdk or JAVA_HOME."
)
_USUAL_HOMES = Path("/usr/lib/jvm")


class Jdk(NamedTuple):
    home: Path
    version: str
    """The build, as in `java.runtime.version`."""
    vendor: str

    @property
    def release(self) -> int:
        """17 for 17.0.15+6, and 8 for 1.8.0_402."""
        return int(re.split(r"\D", self.version.removeprefix("1."))[0] or 0)

    def tool(self, name: str) -> Path:
        path = self.home / "bin" / name
        if not path.is_file():
            raise BenchError(f"{self.home} has no bin/{name}: it is a runtime, not a whole JDK. {_INSTALL}")
        return path


def find_jdk(home: str | Path | None = None) -> Jdk:
    """The given JDK, else JAVA_HOME, else the one that `java` on the path belongs to."""
    if home is not None:
        origin = "--jdk"
    elif home := os.environ.get("JAVA_HOME"):
        origin = "JAVA_HOME"
    else:
        origin, home = "`java` on the path", _home_of_java()
    jdk = _read(Path(home))
    if jdk is None:
        raise BenchError(f"{home} (from {origin}) is not a JDK's home: it has no release file. {_advice()}")
    if jdk.release not in SUPPORTED_RELEASES:
        raise BenchError(
            f"{home} (from {origin}) is JDK {jdk.release}, and indybench needs JDK {_SUPPORTED}. {_advice()}"
        )
    return jdk


def _read(home: Path) -> Jdk | None:
    try:
        text = (home / "release").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    facts = dict(re.findall(r'^(\w+)="(.*)"', text, re.MULTILINE))
    version = facts.get("JAVA_RUNTIME_VERSION") or facts.get("JAVA_VERSION")
    return Jdk(home.resolve(), version, facts.get("IMPLEMENTOR", "")) if version else None


def _home_of_java() -> Path:
    candidates = (Path(folder, "java") for folder in os.get_exec_path())
    java = next((path for path in candidates if os.access(path, os.X_OK) and path.is_file()), None)
    if java is None:
        raise BenchError(f"no JDK found: JAVA_HOME is not set and `java` is not on the path. {_advice()}")
    home = java.resolve().parent.parent
    if _read(home):
        return home

    # Version managers put a forwarding program on the path, so only Java knows its home.
    import subprocess

    answer = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True)
    match = re.search(rb"^ *java\.home = (.+)$", answer.stderr, re.MULTILINE)
    return Path(os.fsdecode(match[1])) if match else home


def _advice() -> str:
    for home in sorted(_USUAL_HOMES.glob("*")):
        if (jdk := _read(home)) and jdk.release in SUPPORTED_RELEASES:
            return f"JDK {jdk.release} is installed: pass --jdk {jdk.home}, or set JAVA_HOME to that."
    return _INSTALL
