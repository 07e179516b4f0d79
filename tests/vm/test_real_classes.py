"""No class of the JDK, or of some large libraries, is refused unless HotSpot refuses it too."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from indybench.bench.jars import CLOJURE, KOTLIN_COMPILER
from indybench.bench.jdk import find_jdk
from indybench.bench.maven import fetch_dependencies

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
ARTIFACTS = [
    CLOJURE[0].coordinates,
    KOTLIN_COMPILER[0].coordinates,
    "org.apache.groovy:groovy:4.0.28",
    "org.jruby:jruby-complete:9.4.12.0",
    "org.scala-lang:scala-compiler:2.13.16",
    "com.google.guava:guava:33.4.0-jre",
    # These have no stack maps, and most have subroutines.
    "org.apache.ant:ant:1.7.0",
    "xerces:xercesImpl:2.6.2",
    "commons-collections:commons-collections:3.2",
    "junit:junit:3.8.1",
]


def class_names(files):
    chosen = (file for file in files if file.endswith(".class") and not file.startswith("META-INF/"))
    return sorted({file.removesuffix(".class").replace("/", ".") for file in chosen if "-info." not in file})


def outcomes(names, *command):
    done = subprocess.run(command, input="\n".join(names), stdout=subprocess.PIPE, text=True, check=True)
    return dict(line.split() for line in done.stdout.splitlines())


def assert_linked_as_on_hotspot(names, jdk, jars, tmp_path):
    subprocess.run([jdk.tool("javac"), "-d", tmp_path, HERE / "LinkAll.java"], check=True)
    options = "--add-opens=java.base/java.lang=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"
    class_path = os.pathsep.join(map(str, [*jars, tmp_path]))
    expected = outcomes(names, jdk.tool("java"), *options, "-cp", class_path, "LinkAll")
    linked = [name for name in names if expected[name] == "ok"]
    assert len(linked) > 0.8 * len(names)
    ours = outcomes(linked, sys.executable, HERE / "scripts/verify_all.py", jdk.home, *jars)
    print(len(linked), "classes")
    assert {name: ours[name] for name in linked if ours[name] != "ok"} == {}


def test_the_jdk(each_jdk, tmp_path):
    command = each_jdk.tool("jimage"), "list", each_jdk.home / "lib/modules"
    files = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    assert_linked_as_on_hotspot(class_names(files), each_jdk, [], tmp_path)


@pytest.mark.parametrize("artifact", ARTIFACTS)
def test_a_library(artifact, tmp_path):
    jars = fetch_dependencies([artifact])
    files = [file for jar in jars for file in ZipFile(jar).namelist()]
    assert_linked_as_on_hotspot(class_names(files), find_jdk(), jars, tmp_path)
