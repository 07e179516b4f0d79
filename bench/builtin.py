"""Compiles the groups of the built-in suite."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from indybench import scenarios
from indybench.bench.classes import Root
from indybench.bench.clojure import JMH_PACKAGE, compile_namespace
from indybench.bench.jars import ASM, GROOVY, JMH_CORE, JRUBY, pinned_jars
from indybench.bench.javac import compile_java
from indybench.bench.jdk import Jdk
from indybench.bench.kotlin import compile_kotlin
from indybench.bench.progress import Progress

GROUP_JARS = {"dispatch": [ASM], "languages": [GROOVY, JRUBY]}
"""What a group's Java sources use besides JMH."""


def compile_group(
    group: str, jdk: Jdk, libraries: Sequence[Path], properties: Mapping[str, str], progress: Progress
) -> list[Root]:
    """The libraries hold JMH and the language's runtime."""
    sources = sorted((scenarios.ROOT / group).glob(f"*{scenarios.ALL_GROUPS[group]}"))
    match scenarios.ALL_GROUPS[group]:
        case ".kt":
            return [
                Root(_compile_lambdas_as(mode, package, sources, jdk, libraries, progress))
                for mode, package in scenarios.KOTLIN_PACKAGES.items()
            ]
        case ".clj":
            folders = [compile_namespace(jdk, file, [], libraries, properties, progress) for file in sources]
            return [Root(folder, JMH_PACKAGE) for folder in folders]
        case _:
            generators = [f"{group}.Generate" for file in sources if file.stem == "Generate"]
            needed = pinned_jars([JMH_CORE, *GROUP_JARS.get(group, ())], progress)
            return [Root(compile_java(jdk, sources, needed, progress, generators))]


def _compile_lambdas_as(
    mode: str, package: str, sources: list[Path], jdk: Jdk, libraries: Sequence[Path], progress: Progress
) -> Path:
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder, source.name) for source in sources]
        for source, copy in zip(sources, copies, strict=True):
            _, rest = source.read_text("utf-8").split("\n", 1)
            copy.write_text(f"package {package}\n{rest}", "utf-8")
        return compile_kotlin(jdk, copies, libraries, progress, f"-Xlambdas={mode}", "-Xallow-kotlin-package")
