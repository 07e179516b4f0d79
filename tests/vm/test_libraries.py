"""Runs large programs and libraries from Maven Central on HotSpot and on our VM.

Both must print the same, and write the same class files. The inputs are in libraries/.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from indybench.bench.maven import fetch_dependencies

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
INPUTS = HERE / "libraries"
SOURCES = [HERE / f"programs/{name}.java" for name in ("Lambdas", "Records", "Streams", "Switches")]
COMPILE = ["-encoding", "UTF-8", "-nowarn", "-d", ".", *SOURCES]
GROOVY, JRUBY = "org.apache.groovy:groovy:4.0.28", "org.jruby:jruby-complete:9.4.12.0"
QUERY = "for $i in 1 to 30 group by $k := $i mod 3 order by $k return <g k='{$k}'>{avg($i)}</g>"
SCRIPT = r"print(JSON.stringify([1, 2].map(x => x / 3)), 'a1b22'.replace(/\d+/g, x => x * 2), <a>1</a>)"

# The artifact, and what follows the class path on the command line. A lone name is a driver in libraries/.
RUNS = {
    "guava": ("com.google.guava:guava:33.4.0-jre", "UseGuava"),
    "jackson": ("com.fasterxml.jackson.core:jackson-databind:2.18.2", "UseJackson"),
    "caffeine": ("com.github.ben-manes.caffeine:caffeine:3.1.8", "UseCaffeine"),
    "collections": ("org.eclipse.collections:eclipse-collections:11.1.0", "UseEclipseCollections"),
    "coroutines": ("org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.9.0", "UseCoroutines"),
    "lucene": ("org.apache.lucene:lucene-core:9.12.1", "UseLucene"),
    "groovy": (GROOVY, "groovy.ui.GroovyMain", INPUTS / "tour.groovy"),
    "jruby": (JRUBY, "org.jruby.Main", INPUTS / "tour.rb"),
    "jruby-indy": (JRUBY, "-Djruby.compile.invokedynamic=true", "org.jruby.Main", INPUTS / "tour.rb"),
    "jython": (
        "org.python:jython-standalone:2.7.4",
        *("-Dpython.cachedir.skip=true", "org.python.util.jython"),
        *("-c", "import decimal, json; print json.dumps([str(decimal.Decimal(1) / 7), 2 ** 100])"),
    ),
    "h2": (
        "com.h2database:h2:2.3.232",
        *("org.h2.tools.RunScript", "-url", "jdbc:h2:./db", "-showResults", "-script", INPUTS / "tour.sql"),
    ),
    "saxon": ("net.sf.saxon:Saxon-HE:12.5", "net.sf.saxon.Query", f"-qs:{QUERY}"),
    "rhino": ("org.mozilla:rhino:1.7.15", "org.mozilla.javascript.tools.shell.Main", "-e", SCRIPT),
    "checkstyle": (
        "com.puppycrawl.tools:checkstyle:10.21.1",
        *("com.puppycrawl.tools.checkstyle.Main", "-c", "/google_checks.xml", SOURCES[1]),
    ),
    "javac": (None, "com.sun.tools.javac.Main", *COMPILE),
    "ecj": ("org.eclipse.jdt:ecj:3.40.0", "org.eclipse.jdt.internal.compiler.batch.Main", "-17", *COMPILE),
    "scalac": (
        "org.scala-lang:scala-compiler:2.13.16",
        "scala.tools.nsc.Main",
        "-usejavacp",
        INPUTS / "Tour.scala",
    ),
}


def outcome(folder, *command):
    folder.mkdir()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True)
    return done.stdout, {file.name: file.read_bytes() for file in folder.glob("*.class")}


@pytest.mark.parametrize("name", RUNS)
def test_agrees_with_hotspot(name, each_jdk, tmp_path):
    artifact, *command = RUNS[name]
    jars = fetch_dependencies([artifact]) if artifact else []
    class_path = "-cp", os.pathsep.join(map(str, [tmp_path, *jars]))
    if len(command) == 1:
        driver = INPUTS / f"{command[0]}.java"
        subprocess.run(
            [each_jdk.tool("javac"), "-proc:none", *class_path, "-d", tmp_path, driver], check=True
        )
    expected = outcome(tmp_path / "hotspot", each_jdk.tool("java"), *class_path, *command)
    assert any(expected)
    ours = sys.executable, "-m", "indybench", "exec", "--jdk", each_jdk.home
    assert outcome(tmp_path / "ours", *ours, *class_path, *command) == expected
