"""`indybench gate`."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from indybench.bench.commands import options
from indybench.bench.commands.console import open_console, show_progress
from indybench.bench.commands.measuring import (
    open_measurement,
    require_targets,
    saved_results,
    selection,
    warn_of_notices,
)
from indybench.bench.errors import BenchError
from indybench.bench.project import PROJECT_FILE
from indybench.bench.settings import Settings
from indybench.reports.baseline import Baseline
from indybench.reports.files import require_writable, save_text
from indybench.reports.record import Results
from indybench.reports.selection import Filter

if TYPE_CHECKING:
    from indybench.reports.gate import Verdict


@click.command()
@options.takes_settings(*options.FINDING, *options.COUNTING, options.SHARD)
@options.BASELINE
@click.option("--markdown", type=options.FILE, help="Write the verdict for a job summary or a pull request.")
@click.option("--junit", type=options.FILE, help="Write the verdict as JUnit XML.")
@click.option("--github", is_flag=True, help="Print annotations for GitHub Actions.")
@click.option("--allow-jdk-update", is_flag=True, help="Pass a rise that is wholly inside an updated JDK.")
@click.option(
    "--latency",
    "earlier_file",
    metavar="RESULTS",
    type=options.FILE,
    help="Compare times, and not counts, with these earlier results. TARGET is then the later ones.",
)
@click.option(
    "--latency-margin",
    "margin",
    metavar="PERCENT",
    type=click.FloatRange(min=0, max=1000),
    default=10,
    show_default=True,
    help="The slowdown that --latency lets pass.",
)
def gate(
    settings: Settings,
    baseline_file: Path,
    markdown: Path | None,
    junit: Path | None,
    github: bool,
    allow_jdk_update: bool,
    earlier_file: Path | None,
    margin: float,
) -> None:
    """Count benchmarks and compare with the baseline.

    The one TARGET may also be a results file.
    """
    from indybench.reports.gate import Verdict
    from indybench.reports.verdict.github import commands_stopped, source_paths, to_annotations
    from indybench.reports.verdict.junit import to_junit
    from indybench.reports.verdict.markdown import to_markdown
    from indybench.reports.verdict.terminal import print_verdict

    require_targets(settings)
    files = {file: write for file, write in ((markdown, to_markdown), (junit, to_junit)) if file}
    inputs = filter(None, [baseline_file, earlier_file, PROJECT_FILE, *map(Path, settings.targets)])
    _require_distinct(filter(None, [markdown, junit]), inputs)
    for file, write in files.items():  # or an error would leave an earlier run's verdict there
        if file.is_file():
            save_text(file, write(Verdict((), refusal="The gate did not finish. The log says why.")))
    roots: list[Path] = []
    if earlier_file:
        verdict = _judge_times(settings, earlier_file, margin / 100)
    else:
        verdict, roots = _judge_counts(settings, baseline_file, allow_jdk_update)

    with commands_stopped(sys.stdout) if github else nullcontext():
        print_verdict(verdict, open_console())
    if github:
        click.echo(to_annotations(verdict, _in_repository(source_paths(verdict), roots)), nl=False)
    for file, write in files.items():
        save_text(file, write(verdict))
    sys.exit(verdict.exit_code)


def _require_distinct(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    taken = {each.resolve() for each in inputs}
    for file in outputs:
        if file.resolve() in taken:
            raise BenchError(f"the verdict would replace {file}; name another file")
        taken.add(file.resolve())
        require_writable(file)


def _judge_counts(settings: Settings, baseline_file: Path, excuse_jdk: bool) -> tuple["Verdict", list[Path]]:
    """Also returns where the sources are known to be."""
    from indybench.reports.gate import compare, needing_a_trace

    if not baseline_file.exists():
        raise BenchError(f"there is no baseline at {baseline_file}; `indybench accept` writes one")
    baseline, roots = Baseline.load(baseline_file), []
    if not (results := saved_results(settings)):
        with open_measurement(settings, show_progress()) as measurement:
            measurement.count(baseline.plans())
            if names := needing_a_trace(baseline, measurement.results, settings.limits):
                measurement.trace(names)
            results, roots = measurement.results, measurement.source_roots
        warn_of_notices(results)
    selected = selection(settings, results, baseline.benchmarks)
    verdict = compare(baseline, results, selected=selected, rules=settings.limits, excuse_jdk=excuse_jdk)
    if not verdict.refusal:
        verdict = verdict._replace(refusal=_idle_rule(settings, baseline, results))
    return verdict, roots


def _idle_rule(settings: Settings, baseline: Baseline, results: Results) -> str:
    """A limit whose pattern is misspelt, or whose benchmark was renamed, would guard nothing unnoticed."""
    if settings.pattern or results.filter != Filter(shard=results.filter.shard):
        return ""
    names = {*baseline.entries(), *(each.id for each in results.benchmarks)}
    names.update(results.whole.benchmarks if results.whole else ())
    idle = (rule.benchmarks for rule in settings.limits if not any(map(rule.covers, names)))
    return next((f"{PROJECT_FILE} has limits for {each!r}, which matches no benchmark." for each in idle), "")


def _judge_times(settings: Settings, earlier_file: Path, margin: float) -> "Verdict":
    from indybench.reports.verdict.timed import compare_times

    if not (later := saved_results(settings)):
        raise BenchError("--latency compares two results files: give the later one as the only target")
    earlier = Results.load(earlier_file)
    return compare_times(earlier, later, selection(settings, later, earlier.benchmarks), margin)


def _in_repository(paths: set[str], roots: list[Path]) -> dict[str, str]:
    """Sources that are not where the targets suggest are looked for in the whole checkout."""
    from indybench.bench.sources import locate

    here = Path.cwd().resolve()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    found = locate(paths, roots)
    found |= locate(paths - found.keys(), [top])
    return {path: os.path.relpath(file, top) for path, file in found.items() if file.is_relative_to(top)}
