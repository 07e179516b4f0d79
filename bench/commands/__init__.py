"""The commands. Each imports what it needs when it runs, to keep the others quick."""

import os
import sys

import click

from indybench.bench.commands import accept, explain, export, gate, listing, merge, report, run
from indybench.bench.commands.console import TROUBLE, warn
from indybench.bench.errors import BenchError
from indybench.core.errors import VmError
from indybench.reports.errors import ReportError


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
            pass
        except (BenchError, ReportError, VmError, OSError) as error:
            warn(f"Error: {error}")
        except MemoryError:
            warn("Error: out of memory")
        except KeyboardInterrupt:
            warn("Interrupted.")
        except Exception:  # a fault of ours, for which Python's exit code would claim a regression
            sys.excepthook(*sys.exc_info())
        try:
            sys.stdout.flush()
        except OSError:  # Python would try again as it exits, and exit with 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(TROUBLE)


@click.group(
    cls=_Commands,
    commands=[
        run.run,
        listing.list_benchmarks,
        explain.explain,
        accept.accept,
        gate.gate,
        report.report,
        export.export,
        merge.merge,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="indybench")
def command_line() -> None:
    """Exact, repeatable counts for JMH benchmarks.

    A TARGET is a .java, .kt or .clj file, a folder of sources or classes, a jar, or a built-in suite
    (closures, dispatch, kotlin, clojure, languages). The default is the targets in indybench.toml.

    Exit codes: 0 fine, 1 a regression, 2 anything else went wrong.
    """


@command_line.command("exec", add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def execute(arguments: tuple[str, ...]) -> None:
    """Run a main class as `java` does."""
    from indybench.bench.launcher import launch

    launch(arguments)
