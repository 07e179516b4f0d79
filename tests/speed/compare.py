"""Times our VM, counters on, beside the fastest `java -Xint` installed.

Profile and tune on the tuning set. Report figures from the held-out set, and never profile it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import click

from indybench.bench.classpath import join_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jars import CLOJURE, KOTLIN_STDLIB, pinned_jar, pinned_jars
from indybench.bench.javac import compile_java
from indybench.bench.jdk import find_jdk
from indybench.bench.kotlin import compile_kotlin
from indybench.bench.progress import Progress

HERE = Path(__file__).parent
SETS = {"tuning": HERE / "tuning", "held-out": HERE / "held_out"}
USUAL_HOMES = (
    (Path("/usr"), "lib*/jvm/*"),
    (Path("/usr"), "java/*"),
    (Path("/Library"), "Java/JavaVirtualMachines/*/Contents/Home"),
    (Path("/opt"), "homebrew/opt/openjdk*"),
    (Path.home(), ".sdkman/candidates/java/*"),
    (Path.home(), ".jdks/*"),
)
OURS = "indybench"


class Sample(NamedTuple):
    checksum: str
    ms: float
    peak_mb: float


def run(*command):
    """The output, time and peak resident memory of a whole process."""
    # A process inherits its parent's peak, so a small one starts it.
    done = subprocess.run([sys.executable, "-S", HERE / "watch.py", *command], capture_output=True, text=True)
    if done.returncode:
        raise BenchError(f"{' '.join(map(str, command))} failed\n{done.stdout}{done.stderr}".rstrip())
    return Sample(done.stdout, *map(float, done.stderr.split()[-2:]))


def find_interpreters(jdk, classes):
    """`java -Xint` of every installed build that can run the classes, by version."""
    homes = [jdk.home, *(home for root, pattern in USUAL_HOMES for home in sorted(root.glob(pattern)))]
    homes += [Path(home) for name, home in os.environ.items() if name.startswith("JAVA_HOME")]
    folders = [*(home / "bin" for home in homes), *map(Path, os.get_exec_path())]
    found = {}
    for java in dict.fromkeys((folder / "java").resolve() for folder in folders):
        if java.is_file():
            try:
                version = run(java, "-Xint", "-cp", classes, "Hello", "version").checksum.strip()
            except BenchError:
                click.echo(f"Leaving out {java}: it cannot run JDK {jdk.release} classes.", err=True)
            else:
                found.setdefault(version, (java, "-Xint"))
    return found


def time_work(*command):
    """With the time that the program itself reports for its warmed-up work."""
    sample = run(*command)
    checksum, _, nanoseconds = sample.checksum.partition(" ")
    if not nanoseconds.strip().isdigit():
        raise BenchError(f"{command[-1]} printed more or less than a checksum and a time on {command[0]}")
    return sample._replace(checksum=checksum, ms=int(nanoseconds) / 1e6)


def race(launchers, arguments, rounds, timer):
    """Each launcher's quickest sample. They take turns, so that a busy spell slows them all."""
    samples = {name: [] for name in launchers}
    for _ in range(rounds):
        for name, launcher in launchers.items():
            samples[name].append(timer(*launcher, *arguments))
    checksums = {name: {sample.checksum for sample in taken} for name, taken in samples.items()}
    if len(set().union(*checksums.values())) > 1:
        raise BenchError(f"the checksums of {arguments[-1]} differ: {checksums}")
    return {name: min(taken, key=lambda sample: sample.ms) for name, taken in samples.items()}


def with_flags(launchers, *flags):
    return {name: (*launcher, *flags) for name, launcher in launchers.items()}


def clojure(*arguments):
    jars = join_class_path(pinned_jars(CLOJURE, Progress()))
    return "-cp", jars, f"-Dtiming={HERE / 'timing.clj'}", "clojure.main", *arguments


def arguments_for(program, jdk, classes):
    if program.suffix == ".clj":
        return clojure(program)
    path = [classes]
    if program.suffix == ".kt":
        path.append(pinned_jar(KOTLIN_STDLIB, Progress()))
        path.append(compile_kotlin(jdk, [program], path, Progress()))
    return "-cp", join_class_path(path), program.stem


def row(program, *figures):
    click.echo(f"{program:<20}" + "".join(f"{figure:>14}" for figure in figures))


def compare(programs, rounds):
    jdk = find_jdk()
    sources = [HERE / "Hello.java", HERE / "Timing.java", *(p for p in programs if p.suffix == ".java")]
    classes = compile_java(jdk, sources, [], Progress())
    ours = {OURS: (sys.executable, "-m", "indybench", "exec", "--jdk", jdk.home)}
    interpreters = find_interpreters(jdk, classes)
    click.echo(
        f"{OURS} on JDK {jdk.version}, best of {rounds}, against -Xint of: {', '.join(interpreters)}\n"
    )

    row("program", f"{OURS} ms", "-Xint ms", "speed-up", f"{OURS} MB", "-Xint MB")
    launchers = with_flags(ours, "--count") | with_flags(interpreters, "-XX:+UseSerialGC")
    speed_ups = []
    for program in programs:
        arguments = arguments_for(program, jdk, classes)
        samples = race(launchers, arguments, rounds, time_work)
        peak_mb = run(*ours[OURS], *arguments).peak_mb  # without the table of lines that --count builds
        own = samples.pop(OURS)
        best = min(samples.values(), key=lambda sample: sample.ms)
        speed_ups.append(best.ms / own.ms)
        times = f"{own.ms:.0f}", f"{best.ms:.0f}", f"{speed_ups[-1]:.2f}x"
        row(program.stem, *times, f"{peak_mb:.0f}", f"{best.peak_mb:.0f}")
    row("geometric mean", "", "", f"{geometric_mean(speed_ups):.2f}x")

    click.echo("\nWhole process:")
    for title, flags, arguments in (
        ("hello world", ["-Xshare:off"], ("-cp", classes, "Hello")),
        ("clojure.main -e 1", [], clojure("-e", "1")),
    ):
        samples = race(ours | with_flags(interpreters, *flags), arguments, rounds, run)
        own, best = samples.pop(OURS).ms, min(sample.ms for sample in samples.values())
        against = " ".join(["-Xint", *flags])
        click.echo(f"{title}: {own:.0f} ms, {own / best:.2f} times the {best:.0f} ms of {against}")


@click.command(help=__doc__)
@click.option("-k", "pattern", default="", metavar="REGEX", help="Only programs whose name matches.")
@click.option("--set", "set_name", type=click.Choice(list(SETS)), default="tuning", show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True, help="Runs of each.")
def main(pattern, set_name, rounds):
    try:
        wanted = re.compile(pattern)
    except re.error as error:
        raise click.BadParameter(str(error), param_hint="-k") from error
    available = sorted(SETS[set_name].iterdir())
    programs = [program for program in available if wanted.search(program.stem)]
    if not programs:
        names = ", ".join(program.stem for program in available)
        raise click.BadParameter(f"it matches none of the {set_name} set: {names}", param_hint="-k")
    try:
        compare(programs, rounds)
    except BenchError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
