"""The options that several commands share."""

import functools
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from indybench.bench.settings import DEFAULT_BUDGET, Settings
from indybench.reports.errors import ReportError
from indybench.reports.selection import Shard

FILE = click.Path(dir_okay=False, path_type=Path)

Command = Callable[..., None]


def _group_values(
    _context: click.Context, _option: click.Parameter, given: Iterable[str]
) -> Mapping[str, list[str]]:
    values: dict[str, list[str]] = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"{text!r} is not NAME=VALUE")
        values.setdefault(name, []).append(value)
    return values


def spare_baseline(_context: click.Context, _option: click.Parameter, file: Path | None) -> Path | None:
    """For an output that could be mistaken for the way to write a baseline."""
    from indybench.reports.baseline import Baseline

    if file and file.is_file():
        with suppress(ReportError):
            Baseline.load(file)
            raise click.BadParameter(f"{file} is a baseline, which only `indybench accept` may replace")
    return file


def _properties(_context: click.Context, _option: click.Parameter, given: Iterable[str]) -> Mapping[str, str]:
    return dict(text.partition("=")[::2] for text in given)


FINDING = (
    click.argument("targets", nargs=-1, metavar="[TARGET]..."),
    click.option(
        "-k", "pattern", metavar="REGEX", help="Take only benchmarks whose name and parameters match."
    ),
    click.option("-cp", "--class-path", metavar="PATH", multiple=True, help="Libraries, as for `java -cp`."),
    click.option(
        "--dep",
        "dependencies",
        metavar="GROUP:ARTIFACT:VERSION",
        multiple=True,
        help="A Maven library to fetch, with its dependencies.",
    ),
    click.option(
        "-p",
        "params",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_group_values,
        help="Replace a @Param's values. Repeat it for several.",
    ),
    click.option(
        "-D",
        "properties",
        metavar="KEY=VALUE",
        multiple=True,
        callback=_properties,
        help="Set a system property.",
    ),
    click.option(
        "-e",
        "assertions",
        metavar="a[:PACKAGE...|:CLASS]",
        multiple=True,
        help="Enable assertions, as in -ea or -ea:com.example...",
    ),
    click.option(
        "-X", "sizes", metavar="mxSIZE|ssSIZE", multiple=True, help="Size the heap or stacks, as in -Xmx4g."
    ),
    click.option(
        "--add-opens", "opens", metavar="MODULE/PACKAGE=ALL-UNNAMED", multiple=True, help="As for `java`."
    ),
    click.option("--jdk", metavar="DIR", help="The JDK's home. Default: JAVA_HOME, then `java` on the path."),
)
COUNTING = (
    click.option(
        "-j",
        "jobs",
        metavar="N",
        type=click.IntRange(min=1),
        help="Count N benchmarks at once. Default: one for each core.",
    ),
    click.option(
        "--budget",
        metavar="BYTECODES",
        type=click.IntRange(min=1),
        default=DEFAULT_BUDGET,
        help=f"Stop a benchmark after this many; 1/200 of it may go on warm-up. Default: {DEFAULT_BUDGET:_}.",
    ),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.IntRange(min=1),
        help="Stop a benchmark that hangs without spending its budget. Default: 500 for the default budget.",
    ),
)
EXPLAINING = (
    click.option(
        "--source-path",
        metavar="PATH",
        multiple=True,
        help="Folders with the sources of compiled targets. A project's `src` is found without it.",
    ),
    click.option(
        "--jmh", metavar="OPTIONS", multiple=True, help="Options for JMH, as in --jmh '-f 3 -r 1s'."
    ),
    click.option("--no-hotspot", is_flag=True, help="Skip timing on HotSpot."),
)
RESULTS = click.argument("results_files", metavar="RESULTS...", type=FILE, nargs=-1, required=True)
SHARD = click.option(
    "--shard", metavar="I/N", type=Shard.parse, help="Take only the Ith of N parts of the suite, from 1."
)
BASELINE = click.option(
    "--baseline",
    "baseline_file",
    type=FILE,
    default="indybench-baseline.json",
    show_default=True,
    help="The file of accepted counts.",
)


def takes_settings(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Adds the options, and passes them on as one Settings."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gather(**given: Any) -> None:
            given["jvm_arguments"] = [
                *(f"-e{rest}" for rest in given.pop("assertions")),
                *(f"-X{size}" for size in given.pop("sizes")),
                *(f"--add-opens={package}" for package in given.pop("opens")),
            ]
            chosen = {name: given.pop(name) for name in Settings.__struct_fields__ if name in given}
            command(Settings(**chosen).with_project_file(), **given)

        decorated: Command = gather
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
