"""Fixtures that every part of the test suite shares.

Tests that take `each_jdk` run on the default JDK and on every other supported one that is installed.

INDYBENCH_TEST_JDKS lists the homes of JDKs in unusual places, separated as in PATH.
"""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from indybench.bench.errors import BenchError
from indybench.bench.jdk import find_jdk
from indybench.bench.measurement import Measurement
from indybench.bench.progress import Progress
from indybench.bench.settings import Settings
from indybench.bench.suite import prepare

# A shell's background jobs ignore Ctrl-C, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def jdk():
    """The home of the JDK under test: JAVA_HOME, or the one that `java` belongs to."""
    return Path(os.environ.get("JAVA_HOME") or Path(shutil.which("java")).resolve().parents[1])


@pytest.fixture(scope="session")
def javac(jdk, tmp_path_factory):
    """`javac(*sources, class_path=())` compiles files, or whole folders, and returns a new classes folder."""

    def compile_sources(*sources, class_path=()):
        classes = tmp_path_factory.mktemp("classes")
        files = [file for source in map(Path, sources) for file in sorted(source.rglob("*.java")) or [source]]
        path = os.pathsep.join(map(str, [classes, *class_path]))
        command = [jdk / "bin/javac", "-g", "-encoding", "UTF-8", "-proc:none", "-cp", path, "-d", classes]
        done = subprocess.run([*command, *files], capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stderr
        return classes

    return compile_sources


@pytest.fixture(scope="session")
def built_in_suite(jdk):
    return prepare(Settings(jdk=jdk), Progress())


@pytest.fixture(scope="session")
def built_in_results(built_in_suite):
    """The whole built-in suite, counted and traced."""
    with Measurement(built_in_suite, Progress()) as measurement:
        measurement.count({})
        measurement.trace()
        measurement.observe()
        return measurement.results


def installed_jdks():
    """The default one comes first."""
    named = filter(None, os.environ.get("INDYBENCH_TEST_JDKS", "").split(os.pathsep))
    jdks = [find_jdk(), *map(find_jdk, named)]
    for home in sorted(Path("/usr/lib/jvm").glob("*")):
        with suppress(BenchError):  # an unsupported release, or a runtime without a compiler
            find_jdk(home).tool("javac")
            jdks.append(find_jdk(home))
    return list(dict.fromkeys(jdks))


JDKS = installed_jdks()


@pytest.fixture(scope="module", params=JDKS, ids=lambda jdk: jdk.version)
def each_jdk(request):
    return request.param


def pytest_itemcollected(item):
    is_default = getattr(item, "callspec", None) is None or item.callspec.params.get("each_jdk") in (
        None,
        JDKS[0],
    )
    if not is_default and item.originalname.endswith("every_allocation_collects"):
        item.add_marker(pytest.mark.slow)
