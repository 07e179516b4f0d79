"""Has JMH generate its measuring loops for compiled benchmarks, and compiles them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from indybench.bench.classpath import join_class_path
from indybench.bench.jars import JMH_CORE, JMH_TOOLS, pinned_jars
from indybench.bench.javac import compile_java
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress
from indybench.bench.tools import SHORT_RUN, cached_classes, run_tool

_DRIVERS = [
    Path(__file__).with_name(name) for name in ("Generate.java", "Run.java", "Log.java", "Watchdog.java")
]


class Stubs(NamedTuple):
    runner_path: list[Path]
    """The class path of JMH's runner."""
    fork_path: list[Path]
    refused: dict[str, str]
    """The generator's reasons, by the class's binary name."""
    misnamed: dict[str, str]
    """For a benchmark that got no stub, by binary name, dot and name: the word that Java cannot spell."""


def tools(jdk: Jdk, progress: Progress) -> list[Path]:
    """Our drivers, jmh-core, then the other jars that they need."""
    jars = pinned_jars([JMH_CORE, *JMH_TOOLS], progress)
    return [compile_java(jdk, _DRIVERS, jars, progress), *jars]


def generate(jdk: Jdk, class_path: Sequence[Path], classes: Sequence[str], progress: Progress) -> Stubs:
    """`classes` are the binary names of those with @Benchmark or @CompilerControl."""
    drivers, jmh, *libraries = tools(jdk, progress)
    # The stubs need the JMH that made them, but a benchmark of commons-math must get its own version.
    path = [*dict.fromkeys([jmh, *class_path, *libraries])]

    def fill(folder: Path) -> None:
        java = (jdk.tool("java"), SHORT_RUN, "-cp", join_class_path([drivers, *path]))
        with progress.stage("Generating JMH's stubs"):
            run_tool("JMH's generator", *java, "indybench.jmh.Generate", folder, *classes)

    folder = cached_classes(jdk, [drivers, *path], classes, fill)
    sources = sorted(folder.glob("sources/**/*.java"))
    compiled = [compile_java(jdk, sources, path, progress)] if sources else []
    misnamed = (folder / "misnamed").read_bytes().decode().split("\0")
    return Stubs(
        [folder / "resources", drivers, jmh, *libraries],
        [folder / "resources", *compiled, *path],
        {classes[int(file.name)]: file.read_text(encoding="utf-8") for file in folder.glob("refused/*")},
        dict(zip(misnamed[:-1:2], misnamed[1::2], strict=True)),
    )
