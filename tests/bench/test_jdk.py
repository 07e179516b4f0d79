"""Choosing a JDK."""

import pytest

from indybench.bench.errors import BenchError
from indybench.bench.jdk import find_jdk


@pytest.fixture
def fake_jdk(tmp_path, monkeypatch):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))

    def make(version):
        home = tmp_path / version
        (home / "bin").mkdir(parents=True)
        (home / "bin/java").touch(0o755)
        (home / "release").write_text(f'IMPLEMENTOR="Someone"\nJAVA_VERSION="{version}"\n')
        return home

    return make


def test_the_option_outranks_java_home_which_outranks_the_path(fake_jdk, tmp_path, monkeypatch):
    (tmp_path / "java").symlink_to(fake_jdk("17.0.1") / "bin/java")
    assert find_jdk().version == "17.0.1"
    monkeypatch.setenv("JAVA_HOME", str(fake_jdk("17.0.2")))
    assert find_jdk().version == "17.0.2"
    assert find_jdk(fake_jdk("17.0.3")).version == "17.0.3"


def test_a_forwarding_script_on_the_path_is_asked_for_its_home(fake_jdk, jdk, tmp_path):
    script = tmp_path / "java"
    script.write_text(f'#!/bin/sh\nexec "{jdk}/bin/java" "$@"\n')
    script.chmod(0o755)
    assert find_jdk().home == jdk.resolve()


@pytest.mark.usefixtures("fake_jdk")
def test_no_jdk():
    with pytest.raises(BenchError, match=r"no JDK found.*--jdk"):
        find_jdk()


@pytest.mark.parametrize(("version", "release"), [("1.8.0_402", 8), ("11.0.2", 11), ("26-ea", 26)])
def test_an_unsupported_jdk_is_named_with_where_it_came_from(fake_jdk, monkeypatch, version, release):
    monkeypatch.setenv("JAVA_HOME", str(fake_jdk(version)))
    with pytest.raises(BenchError, match=rf"from JAVA_HOME\) is JDK {release}, .*needs JDK 17.*--jdk"):
        find_jdk()


def test_a_folder_that_is_no_jdk(tmp_path):
    with pytest.raises(BenchError, match="is not a JDK's home"):
        find_jdk(tmp_path)


def test_a_runtime_without_javac(fake_jdk):
    with pytest.raises(BenchError, match="has no bin/javac"):
        find_jdk(fake_jdk("17.0.1")).tool("javac")
