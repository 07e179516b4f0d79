"""The recipes in docs/ci.md work. They need `mvn`, `gradle` and `actionlint` on the path."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PAGE = (Path(__file__).parents[2] / "docs/ci.md").read_text()
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>demo</groupId><artifactId>demo</artifactId><version>1</version>
<properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target>
</properties><dependencies><dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId>
<version>1.37</version><scope>test</scope></dependency></dependencies></project>"""
GRADLE = """plugins { java }
repositories { mavenCentral() }
dependencies { testImplementation("org.openjdk.jmh:jmh-core:1.37") }
"""
LIBRARY = (
    "package demo;\npublic class Cache {\nstatic Runnable task(String key) { return () -> %s.length(); } }"
)
BENCHMARK = """package demo; public class CacheBenchmark {
@org.openjdk.jmh.annotations.Benchmark public Object task() { return Cache.task("a"); } }"""


def block(section, language):
    return re.search(f"## {section}\n.*?```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def require(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@pytest.mark.parametrize("tool", ["Maven", "Gradle"])
def test_a_build_tools_recipe_blames_the_line_in_the_library(cli, tmp_path, tool):
    build, gate = (line.split() for line in block(tool, "sh").splitlines())
    require(build[0])
    files = {
        "pom.xml" if tool == "Maven" else "build.gradle.kts": (
            POM if tool == "Maven" else GRADLE + block(tool, "kotlin")
        ),
        "indybench.toml": block(tool, "toml"),
        "src/test/java/demo/CacheBenchmark.java": BENCHMARK,
    }
    for captured, command in (('""', ["accept"]), ("key", [*gate[1:], "--github"])):
        for name, text in (files | {"src/main/java/demo/Cache.java": LIBRARY % captured}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        subprocess.run(build + ["--no-daemon"] * (tool == "Gradle"), cwd=tmp_path, check=True)
        done = cli(*command)
    assert done.returncode == 1
    assert "::error file=src/main/java/demo/Cache.java,line=3," in done.stdout
    assert "lambda now captures `key`" in done.stdout


def test_the_workflow_passes_actionlint():
    require("actionlint")
    done = subprocess.run(
        ["actionlint", "-"], input=block("GitHub Actions", "yaml"), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")
