"""Each way of installing gives a command that works outside the checkout, and offline once the cache is warm.

These install what is committed. INDYBENCH_TEST_PYTHONS lists the oldest and the newest Python to try,
separated as in PATH.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PYTHONS = os.environ.get("INDYBENCH_TEST_PYTHONS", sys.executable).split(os.pathsep)
SOURCE = """public class Demo { @org.openjdk.jmh.annotations.Benchmark
public Object make() { return new long[%d]; } }"""


@pytest.mark.parametrize(
    ("form", "python", "compiler"),
    [("sdist", PYTHONS[0], "clang"), ("wheel", PYTHONS[-1], "gcc"), ("git", PYTHONS[-1], "clang")],
    ids=["sdist-oldest-clang", "wheel-newest-gcc", "git-newest-clang"],
)
def test_an_installed_command_does_its_job(tmp_path, form, python, compiler):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"CC": compiler, "INDYBENCH_CACHE": str(tmp_path / "cache")}

    def call(*command, exit_code=0, **changes):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment | changes, capture_output=True, text=True
        )
        assert done.returncode == exit_code, done.stdout + done.stderr
        return done.stdout

    call(python, "-m", "venv", "venv")
    call("git", "clone", ROOT, "clone")
    package = f"git+{(tmp_path / 'clone').as_uri()}"
    if form != "git":
        call("venv/bin/pip", "install", "build")
        call("venv/bin/python", "-m", "build", f"--{form}", "--outdir", "dist", "clone")
        [package] = (tmp_path / "dist").iterdir()
    call("venv/bin/pip", "install", package)
    call("rm", "-rf", "clone")

    (tmp_path / "Demo.java").write_text(SOURCE % 2)
    assert "AtAGlance" in call("venv/bin/indybench", "run", "dispatch", "-k", "AtAGlance", "--no-hotspot")
    call("venv/bin/indybench", "run", "Demo.java")

    offline = {"INDYBENCH_MAVEN_MIRROR": (tmp_path / "no repository").as_uri()}
    call("venv/bin/indybench", "accept", "Demo.java", **offline)
    (tmp_path / "Demo.java").write_text(SOURCE % 3)
    assert "+8 B/op" in call("venv/bin/indybench", "gate", "Demo.java", exit_code=1, **offline)
    call("venv/bin/indybench", "run", "Demo.java", "-o", "offline", **offline)
    assert "Demo.java" in (tmp_path / "offline/results.json").read_text()
    assert (tmp_path / "offline/report.html").stat().st_size > 10_000
