"""The commands. Each imports what it needs when it runs, to keep the others quick."""

import functools
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec import structs

from indybench.bench.errors import BenchError
from indybench.bench.progress import ConsoleProgress, Progress
from indybench.bench.settings import DEFAULT_BUDGET, PROJECT_FILE, Settings
from indybench.core.errors import VmError
from indybench.reports import export as exports
from indybench.reports import folded
from indybench.reports.baseline import Baseline, Selection
from indybench.reports.errors import ReportError
from indybench.reports.files import require_writable
from indybench.reports.record import Plan, Results, Status

if TYPE_CHECKING:
    from rich.console import Console

    from indybench.bench.measurement import Measurement

TROUBLE = 2
"""The exit code for all that goes wrong. 1 is kept for a regression."""

_FILE = click.Path(dir_okay=False, path_type=Path)

Command = Callable[..., None]


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):  # a name that the locale cannot spell must not end a run
                stream.reconfigure(errors="backslashreplace")
        try:
            super().invoke(context)
            return
        except (click.ClickException, click.exceptions.Exit):
            raise
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again as it exits
        except (BenchError, ReportError, VmError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
        except Exception:  # a fault of ours, for which Python's exit code would claim a regression
            sys.excepthook(*sys.exc_info())
        sys.exit(TROUBLE)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="indybench")
def command_line() -> None:
    """Exact, repeatable counts for JMH benchmarks.

    A TARGET is a .java, .kt or .clj file, a folder of sources or classes, a jar, or a built-in suite
    (closures, dispatch, kotlin, clojure, languages). The default is the targets in indybench.toml.

    Exit codes: 0 fine, 1 a regression, 2 anything else went wrong.
    """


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


def _properties(_context: click.Context, _option: click.Parameter, given: Iterable[str]) -> Mapping[str, str]:
    return dict(text.partition("=")[::2] for text in given)


_FINDING = (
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
    click.option("-ea", "assertions", is_flag=True, help="Enable assertions."),
    click.option(
        "-X", "sizes", metavar="mxSIZE|ssSIZE", multiple=True, help="Size the heap or stacks, as in -Xmx4g."
    ),
    click.option(
        "--add-opens", "opens", metavar="MODULE/PACKAGE=ALL-UNNAMED", multiple=True, help="As for `java`."
    ),
    click.option("--jdk", metavar="DIR", help="The JDK's home. Default: JAVA_HOME, then `java` on the path."),
)
_COUNTING = (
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
)
_EXPLAINING = (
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
_BASELINE = click.option(
    "--baseline",
    "baseline_file",
    type=_FILE,
    default="indybench-baseline.json",
    show_default=True,
    help="The file of accepted counts.",
)


def _takes_settings(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Adds the options, and passes them on as one Settings."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gather(**given: Any) -> None:
            given["jvm_arguments"] = [
                *["-ea"] * given.pop("assertions"),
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


@command_line.command()
@_takes_settings(*_FINDING, *_COUNTING, *_EXPLAINING)
@click.option(
    "-o",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="indybench-out",
    show_default=True,
    help="Where results.json and report.html go.",
)
@click.option("--counts-only", is_flag=True, help="Skip timing and the HTML report.")
@click.option(
    "--baseline",
    "baseline_file",
    type=_FILE,
    help="Use this baseline's numbers of operations, so that the results compare with it.",
)
def run(
    settings: Settings, folder: Path, counts_only: bool, no_hotspot: bool, baseline_file: Path | None
) -> None:
    """Count and time benchmarks.

    With no targets here or in indybench.toml, runs the built-in suite. Ctrl-C keeps what is measured.
    """
    from indybench.reports.terminal import print_results

    plans = Baseline.load(baseline_file).plans() if baseline_file else {}
    console, progress = _console(), _progress()
    results_file, page = folder / "results.json", folder / "report.html"

    def save(results: Results) -> None:
        results.save(results_file)
        page.unlink(missing_ok=True)  # it shows an earlier run

    interrupted, jmh_ran = False, True
    with _measurement(settings, progress) as measurement:
        require_writable(results_file)
        require_writable(page)
        try:
            measurement.count(plans)
            measurement.trace()
            measurement.observe()
            if not counts_only and _measured(measurement.results):
                save(measurement.results)
                if console.is_terminal:  # nobody is waiting at a log, where one table is enough
                    print_results(measurement.results, console)
                measurement.time()
                if not no_hotspot:
                    save(measurement.results)
                    jmh_ran = measurement.time_on_hotspot()
        except KeyboardInterrupt:
            if not _measured(measurement.results):
                raise
            interrupted = True
        results = measurement.results

    if results_file.exists() and not _measured(results):
        print_results(results, console)
        raise BenchError(f"nothing was measured, so {results_file} is left as it was")
    save(results)
    print_results(results, console)
    if not counts_only:
        from indybench.reports.html import write_report

        with progress.stage("Writing the report"):
            write_report(results, page)
    click.echo(f"Wrote {results_file}." if counts_only else f"Wrote {results_file} and {page}.")
    if interrupted:
        raise KeyboardInterrupt
    if _failures(results) or not _measured(results) or not jmh_ran:
        sys.exit(TROUBLE)


@command_line.command()
@_takes_settings(*_FINDING, *_COUNTING, *_EXPLAINING)
@click.option("--bytecode", is_flag=True, help="Show the bytecode that ran, with each instruction's count.")
@click.option(
    "--all", "everything", is_flag=True, help="Cut no list short, and show libraries' bytecode too."
)
@click.option(
    "--dump-classes",
    "dump_folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the classes that were spun at run time here.",
)
def explain(
    settings: Settings, no_hotspot: bool, bytecode: bool, everything: bool, dump_folder: Path | None
) -> None:
    """Show where the counts come from.

    The one TARGET may also be a results file.
    """
    from indybench.bench.dump import dump_classes
    from indybench.reports.explain import print_explanations
    from indybench.reports.layout import plural

    if not (settings.targets or settings.pattern):
        raise BenchError("choose what to explain with -k; `indybench list` shows the names")
    internals, jmh_ran = {}, True
    if results := _saved_results(settings):
        if bytecode or dump_folder:
            raise BenchError("a results file has no bytecode or classes: name the sources or classes instead")
    else:
        with _measurement(settings, _progress()) as measurement:
            measurement.count({})
            measurement.trace(internals=bytecode or bool(dump_folder))
            jmh_ran = no_hotspot or measurement.time_on_hotspot()
            results, internals = measurement.results, measurement.internals

    listings = {name: each.listings for name, each in internals.items() if bytecode}
    print_explanations(results, listings, _console(), everything)
    for name, each in internals.items():
        if dump_folder:
            folder = dump_classes(dump_folder, name, each.spun)
            click.echo(f"Wrote {plural(len(each.spun), 'class file')} to {folder}.")
    if not (jmh_ran and all(each.status is Status.OK and each.profile for each in results.benchmarks)):
        sys.exit(TROUBLE)


@command_line.command("list")
@_takes_settings(*_FINDING)
def list_benchmarks(settings: Settings) -> None:
    """Name the benchmarks without running them."""
    from indybench.bench.cases import Refusal
    from indybench.bench.suite import prepare

    for case in prepare(settings, _progress()).cases:
        click.echo(case.id)
        if isinstance(case.recipe, Refusal):
            click.echo(f"    cannot run: {case.recipe.reason}", err=True)


@command_line.command()
@_takes_settings(*_FINDING, *_COUNTING)
@_BASELINE
@click.option("--prune", is_flag=True, help="Drop the benchmarks that are gone.")
def accept(settings: Settings, baseline_file: Path, prune: bool) -> None:
    """Count benchmarks and write the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports import baseline as baselines
    from indybench.reports.terminal import print_accepted

    _require_targets(settings)
    previous = Baseline.load(baseline_file) if baseline_file.exists() else None
    results = _counts(settings, previous.plans() if previous else {}, replan=True)
    for benchmark in results.benchmarks:
        if benchmark.status is not Status.OK:
            click.echo(f"{benchmark.id} {benchmark.status}: {benchmark.error or 'not counted'}", err=True)
    if _failures(results):
        raise BenchError(f"{baseline_file} was not written, because a benchmark failed; -k can leave it out")
    baseline = baselines.accept(
        results, previous, prune=prune, selected=_selection(settings, previous, results)
    )
    baseline.save(baseline_file)
    print_accepted(previous, baseline, baseline_file, _console())


@command_line.command()
@_takes_settings(*_FINDING, *_COUNTING)
@_BASELINE
def gate(settings: Settings, baseline_file: Path) -> None:
    """Count benchmarks and compare with the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports.gate import compare
    from indybench.reports.terminal import print_verdict

    _require_targets(settings)
    if not baseline_file.exists():
        raise BenchError(f"there is no baseline at {baseline_file}; `indybench accept` writes one")
    baseline = Baseline.load(baseline_file)
    results = _counts(settings, baseline.plans())
    verdict = compare(baseline, results, selected=_selection(settings, baseline, results))
    print_verdict(verdict, _console())
    sys.exit(verdict.exit_code)


@command_line.command()
@click.argument("results_file", metavar="RESULTS", type=_FILE)
@click.option("-o", "file", type=_FILE, help="Default: report.html beside RESULTS.")
def report(results_file: Path, file: Path | None) -> None:
    """Write the HTML report of a results file."""
    from indybench.reports.html import write_report

    results = Results.load(results_file)
    file = file or results_file.with_name("report.html")
    if file.exists() and file.samefile(results_file):
        raise BenchError(f"the report would replace {results_file}; name another file with -o")
    write_report(results, file)
    click.echo(f"Wrote {file}.")


@command_line.command()
@click.argument("results_file", metavar="RESULTS", type=_FILE)
@click.option("--format", "format_name", type=click.Choice(list(exports.FORMATS)), required=True)
@click.option("--weight", type=click.Choice(folded.WEIGHTS), help="What folded stacks count. Default: bytes.")
def export(results_file: Path, format_name: str, weight: str | None) -> None:
    """Write results to standard output, for other tools."""
    if weight and format_name != "folded":
        raise click.UsageError("--weight goes with --format folded")
    results = Results.load(results_file)
    text = folded.to_folded(results, weight) if weight else exports.FORMATS[format_name](results)
    click.echo(text.encode(errors="backslashreplace"), nl=False)


@command_line.command("exec", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def execute(arguments: tuple[str, ...]) -> None:
    """Run a main class as `java` does."""
    from indybench.bench.launcher import launch

    launch(arguments)


def _require_targets(settings: Settings) -> None:
    if not settings.targets:
        raise BenchError(f"name a target, or list `targets` in {PROJECT_FILE}")


def _counts(settings: Settings, plans: Mapping[str, Plan], replan: bool = False) -> Results:
    """From the results file that is the only target, or else by counting."""
    if results := _saved_results(settings):
        return results
    with _measurement(settings, _progress()) as measurement:
        measurement.count(plans, replan)
        return measurement.results


def _selection(settings: Settings, baseline: Baseline | None, results: Results) -> Selection:
    """What -k lets in, without the baseline's entries for values that -p replaced."""
    ran = {pair for benchmark in results.benchmarks for pair in benchmark.params.items()}
    chosen = {  # a text that ran whole was not a list of values
        (name, value)
        for name, texts in settings.params.items()
        for text in texts
        for value in ([text] if (name, text) in ran else text.split(","))
    }
    replaced = {
        entry.id
        for entry in (baseline.benchmarks if baseline else ())
        if any(
            name in settings.params and (name, value) not in chosen for name, value in entry.params.items()
        )
    }
    return lambda identity: settings.selects(identity) and identity not in replaced


def _saved_results(settings: Settings) -> Results | None:
    """The selected part of the results file that is the only target, if one is."""
    if len(settings.targets) != 1 or (path := Path(settings.targets[0])).suffix != ".json":
        return None
    results = Results.load(path)
    selected = tuple(benchmark for benchmark in results.benchmarks if settings.selects(benchmark.id))
    if not selected:
        raise BenchError(f"no benchmark in {path} matches {settings.pattern!r}")
    return structs.replace(results, benchmarks=selected)


def _measurement(settings: Settings, progress: Progress) -> "Measurement":
    from indybench.bench.hotspot import check_options
    from indybench.bench.measurement import Measurement
    from indybench.bench.suite import prepare

    suite = prepare(settings, progress)
    check_options(suite, progress)
    return Measurement(suite, progress)


def _measured(results: Results) -> bool:
    return any(benchmark.totals for benchmark in results.benchmarks)


def _failures(results: Results) -> bool:
    return any(benchmark.status in (Status.FAILED, Status.INTERRUPTED) for benchmark in results.benchmarks)


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console

    class PatientConsole(Console):
        def on_broken_pipe(self) -> None:
            """Goes on unheard. rich would exit with 1, the code for a regression."""
            with suppress(SystemExit):
                super().on_broken_pipe()

    return PatientConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def _progress() -> Progress:
    return ConsoleProgress(_console(stderr=True))
