"""Runs the tests that take `each_jdk` on the default JDK and on every other supported one that is installed.

INDYBENCH_TEST_JDKS lists the homes of JDKs in unusual places, separated as in PATH.
"""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from indybench.bench.errors import BenchError
from indybench.bench.jdk import find_jdk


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
