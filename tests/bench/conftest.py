import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def java():
    """The folder of the Java sources that these tests run, with a package for each purpose."""
    return Path(__file__).parent / "java"


@pytest.fixture
def cli(tmp_path):
    """Runs the command in a scratch folder. Keywords other than `cwd` set environment variables."""

    def run(*arguments, cwd=tmp_path, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "indybench", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in environment.items()},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def write_benchmark(tmp_path):
    """Writes a class of these members into the scratch folder."""

    def write(members, name="Demo"):
        source = tmp_path / f"{name}.java"
        header = "import org.openjdk.jmh.annotations.*;\n@State(Scope.Thread)"
        source.write_text(f"{header} public class {name} {{\n{members}\n}}\n", encoding="utf-8")
        return source

    return write
