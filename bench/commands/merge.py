"""`indybench merge`."""

from pathlib import Path

import click
from msgspec import structs

from indybench.bench.commands import options
from indybench.bench.commands.console import warn
from indybench.bench.errors import BenchError
from indybench.reports.record import Results


@click.command()
@options.RESULTS
@click.option(
    "-o",
    "file",
    type=options.FILE,
    required=True,
    callback=options.spare_baseline,
    help="Where the whole run's results go.",
)
def merge(results_files: tuple[Path, ...], file: Path) -> None:
    """Join the results of `run --shard`."""
    from indybench.bench.observations import findings, lessons
    from indybench.reports.layout import tally
    from indybench.reports.merge import join_shards

    results, observed = join_shards([(str(path), Results.load(path)) for path in results_files])
    if file.exists() and any(map(file.samefile, results_files)):
        raise BenchError(f"the results would replace the shard {file}; name another file with -o")
    benchmarks = results.benchmarks
    structs.replace(results, lessons=lessons(benchmarks), claims=findings(benchmarks, observed)).save(file)
    click.echo(f"Wrote {file}, with {tally(results)}.")
    if any(benchmark.machine for benchmark in benchmarks):
        warn("The shards ran on different machines, so compare times only within a shard.")
