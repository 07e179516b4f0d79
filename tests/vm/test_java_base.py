"""Checks the VM against the whole of java.base, on each JDK."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
JVMCI = ["-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI", "--add-modules", "jdk.internal.vm.ci"]
JVMCI += [
    f"--add-exports=jdk.internal.vm.ci/jdk.vm.ci.{name}=ALL-UNNAMED"
    for name in ("hotspot", "meta", "runtime")
]


def output(*command, stdin=None):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def rows(text):
    return [line.split() for line in text.splitlines()]


@pytest.fixture(scope="module")
def hotspot_sizes(each_jdk):
    sizes = dict(rows(output(each_jdk.tool("java"), *JVMCI, HERE / "InstanceSizes.java")))
    assert len(sizes) > 5000
    return sizes


@pytest.fixture(scope="module")
def survey(each_jdk, hotspot_sizes):
    return rows(
        output(sys.executable, HERE / "scripts/survey.py", each_jdk.home, stdin=" ".join(hotspot_sizes))
    )


def test_every_class_has_hotspots_instance_size(survey, hotspot_sizes):
    assert [
        (name, size, hotspot_sizes[name]) for name, size, *_ in survey if size != hotspot_sizes[name]
    ] == []
    assert len(survey) == len(hotspot_sizes)


def test_every_native_runs_or_says_why_not(survey):
    assert {name: missing for name, _, *missing in survey if missing} == {}


def test_operations_allocate_hotspots_bytes(each_jdk, tmp_path):
    runs = "300", "10"
    output(each_jdk.tool("javac"), "-d", tmp_path, HERE / "Operations.java")
    # A young generation so large that no collection clears a cache.
    hotspot = each_jdk.tool("java"), "-Xint", "-Xshare:off", "-XX:+UseSerialGC", "-Xmn1g", "-Xmx2g"
    hotspot += "-Duser.language=en", "-Duser.country=US"
    expected = dict(rows(output(*hotspot, "-cp", tmp_path, "Operations", *runs)))
    actual = dict(
        rows(output(sys.executable, HERE / "scripts/count_operations.py", each_jdk.home, tmp_path, *runs))
    )
    assert len(expected) > 30
    assert actual == expected
