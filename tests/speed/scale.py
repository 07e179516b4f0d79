"""Times each command, whole process, on small and large inputs."""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import click

from indybench.bench.jars import JMH_CORE, pinned_jar
from indybench.bench.javac import compile_java
from indybench.bench.jdk import find_jdk
from indybench.bench.progress import Progress

BODIES = (
    "int k = n; IntSupplier s = () -> k + {0}; return s;",
    'return "item " + n + {0};',
    "return List.of(n, {0}, 3).stream().map(x -> x * 2).toList();",
    "Map<Integer, Integer> m = new HashMap<>(); m.merge(n, {0}, Integer::sum); return m;",
    "long sum = 0; for (int i = 0; i < 100; i++) sum += i * n + {0}; return sum;",
)
HEADER = """package scale;
import java.util.*; import java.util.function.*; import org.openjdk.jmh.annotations.*;
@State(Scope.Thread) public class {} {{ int n = 7;
"""
LIVE_HEAP = """record Node(Node next, long a, long b) {} Node live;
@Setup public void fill() { for (int i = 0; i < 1 << 25; i++) live = new Node(live, i, i); }
@Benchmark public Object garbage() { return new long[1000]; } }"""
PER_CLASS = 50
API = "import indybench, sys; indybench.run(sys.argv[1], counts_only=True)"


def compiled(folder, sources):
    files = [folder / f"{name}.java" for name in sources]
    for file in files:
        file.write_text(HEADER.format(file.stem) + sources[file.stem])
    return compile_java(find_jdk(), files, [pinned_jar(JMH_CORE, Progress())], Progress())


def suite(folder, size):
    methods = [f"@Benchmark public Object b{k}() {{ {BODIES[k % 5].format(k)} }}\n" for k in range(size)]
    starts = range(0, size, PER_CLASS)
    return compiled(folder, {f"Suite{k}": "".join(methods[k : k + PER_CLASS]) + "}" for k in starts})


def large_jar(folder):
    """The JDK's own classes under another folder are as many, and as large, as a shaded jar's."""
    jar, classes = folder / "large.jar", suite(folder, 1)
    extract = [
        find_jdk().tool("jimage"),
        "extract",
        "--dir",
        folder / "image",
        find_jdk().home / "lib/modules",
    ]
    subprocess.run(extract, check=True)
    with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as archive:
        for root in (classes, folder / "image"):
            for file in sorted(root.rglob("*.class")):
                archive.write(file, file.relative_to(root))
    return jar


def seconds(folder, *arguments):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(f"{arguments} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - start


def time_commands(folder, title, target):
    commands = {
        "list": ("list", target),
        "accept": ("accept", target, "--prune"),
        "gate": ("gate", target),
        "run --counts-only": ("run", target, "--counts-only"),
        "report": ("report", "indybench-out/results.json"),
        "export": ("export", "indybench-out/results.json", "--format", "csv"),
    }
    times = {name: seconds(folder, "-m", "indybench", *words) for name, words in commands.items()}
    times["Python API"] = seconds(folder, "-c", API, target)
    click.echo(f"{title:<18}" + "  ".join(f"{name} {taken:.2f}" for name, taken in times.items()))


@click.command(help=__doc__)
def main():
    inputs = {
        "1 benchmark": lambda folder: suite(folder, 1),
        "30 benchmarks": lambda folder: suite(folder, 30),
        "100 benchmarks": lambda folder: suite(folder, 100),
        "2,000 benchmarks": lambda folder: suite(folder, 2000),
        "a large jar": large_jar,
        "1 GB live heap": lambda folder: compiled(folder, {"Live": LIVE_HEAP}),
    }
    click.echo(f"Seconds, on {os.cpu_count()} cores:")
    for title, make in inputs.items():
        with tempfile.TemporaryDirectory() as name:
            time_commands(Path(name), title, make(Path(name)))


if __name__ == "__main__":
    main()
