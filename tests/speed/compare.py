"""Times our VM, counters on, beside the fastest `java -Xint` installed.

Profile and tune on the tuning set. Report figures from the held-out set, and never profile it.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import click

from indybench.bench.errors import BenchError
from indybench.bench.javac import compile_java
from indybench.bench.jdk import find_jdk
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


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        words = " ".join(map(str, command))
        raise BenchError(f"exit status {done.returncode} from {words}\n{done.stdout}{done.stderr}".rstrip())
    return done


def find_interpreters(jdk, classes):
    """`java -Xint` of every installed build that can run the classes, by version."""
    homes = [jdk.home, *(home for root, pattern in USUAL_HOMES for home in sorted(root.glob(pattern)))]
    homes += [Path(home) for name, home in os.environ.items() if name.startswith("JAVA_HOME")]
    folders = [*(home / "bin" for home in homes), *map(Path, os.get_exec_path())]
    found = {}
    for java in dict.fromkeys((folder / "java").resolve() for folder in folders):
        if java.is_file():
            try:
                version = run(java, "-Xint", "-cp", classes, "Hello", "version").stdout.strip()
            except BenchError:
                click.echo(f"Leaving out {java}: it cannot run JDK {jdk.release} classes.", err=True)
            else:
                found.setdefault(version, (java, "-Xint"))
    return found


def time_work(command):
    checksum, _, nanoseconds = run(*command).stdout.partition(" ")
    if not nanoseconds.strip().isdigit():
        raise BenchError(f"{command[-1]} printed more or less than a checksum and a time on {command[0]}")
    return Sample(checksum, int(nanoseconds) / 1e6)


def time_process(command):
    start = time.perf_counter()
    output = run(*command).stdout
    return Sample(output, (time.perf_counter() - start) * 1e3)


def race(launchers, classes, main_class, rounds, timer):
    """Each launcher's best time. They take turns, so that a busy spell slows them all."""
    samples = {name: [] for name in launchers}
    for _ in range(rounds):
        for name, launcher in launchers.items():
            samples[name].append(timer([*launcher, "-cp", classes, main_class]))
    checksums = {name: {sample.checksum for sample in taken} for name, taken in samples.items()}
    if len(set().union(*checksums.values())) > 1:
        raise BenchError(f"the checksums of {main_class} differ: {checksums}")
    return {name: min(sample.ms for sample in taken) for name, taken in samples.items()}


def row(program, ours, theirs, ratio, note=""):
    click.echo(f"{program:<24}{ours:>14}{theirs:>10}{ratio:>10}  {note}".rstrip())


def compare(programs, rounds):
    jdk = find_jdk()
    classes = compile_java(jdk, [HERE / "Hello.java", HERE / "Timing.java", *programs], [], Progress())
    ours = {OURS: (sys.executable, "-m", "indybench", "exec", "--jdk", jdk.home)}
    interpreters = find_interpreters(jdk, classes)
    click.echo(
        f"{OURS} on JDK {jdk.version}, best of {rounds}, against -Xint of: {', '.join(interpreters)}\n"
    )

    row("program", f"{OURS} ms", "-Xint ms", "speed-up", "fastest -Xint")
    counting = {OURS: (*ours[OURS], "--count")}
    speed_ups = []
    for program in programs:
        times = race(counting | interpreters, classes, program.stem, rounds, time_work)
        fastest = min(interpreters, key=times.get)
        speed_ups.append(times[fastest] / times[OURS])
        row(program.stem, f"{times[OURS]:.0f}", f"{times[fastest]:.0f}", f"{speed_ups[-1]:.2f}x", fastest)
    row("geometric mean", "", "", f"{geometric_mean(speed_ups):.2f}x")

    unshared = {name: (*launcher, "-Xshare:off") for name, launcher in interpreters.items()}
    times = race(ours | unshared, classes, "Hello", rounds, time_process)
    fastest = min(unshared, key=times.get)
    click.echo(
        f"\nHello world, whole process: {times[OURS]:.0f} ms, {times[OURS] / times[fastest]:.2f} times"
        f" the {times[fastest]:.0f} ms of -Xint -Xshare:off on {fastest}"
    )


@click.command(help=__doc__)
@click.option("-k", "pattern", default="", metavar="REGEX", help="Only programs whose name matches.")
@click.option("--set", "set_name", type=click.Choice(list(SETS)), default="tuning", show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True, help="Runs of each.")
def main(pattern, set_name, rounds):
    try:
        wanted = re.compile(pattern)
    except re.error as error:
        raise click.BadParameter(str(error), param_hint="-k") from error
    available = sorted(SETS[set_name].glob("*.java"))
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
