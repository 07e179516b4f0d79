"""What `gate` and `accept` print."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from indybench.reports.baseline import Baseline
from indybench.reports.gate import State, Verdict
from indybench.reports.layout import plural
from indybench.reports.text import one_line, print_detail, print_line, text
from indybench.reports.verdict import words

_STATE_STYLES = {
    State.REGRESSED: "bold red",
    State.FAILED: "red",
    State.MISSING: "red",
    State.NOT_COMPARABLE: "red",
    State.UNSUPPORTED: "yellow",
    State.UNCLEAR: "yellow",
    State.NEW: "cyan",
    State.IMPROVED: "green",
}


def print_verdict(verdict: Verdict, console: Console) -> None:
    """Every benchmark that is not the same, worst first; what to do about it; and last, the verdict."""
    for outcome in (noteworthy := words.noteworthy(verdict)):
        state = Text(f"{outcome.state:<9}  ", _STATE_STYLES[outcome.state])
        print_line(console, Text.assemble(state, text(one_line(outcome.benchmark))))
        print_detail(console, words.detail(outcome))
    if noteworthy:
        console.print()
    for note in words.notes(verdict):
        print_line(console, text(note))
    line = Text(words.summary(verdict))
    line.highlight_regex(r"^Gate \w+", "bold red" if verdict.exit_code else "bold green")
    console.print(line)


def print_accepted(previous: Baseline | None, baseline: Baseline, path: Path, console: Console) -> None:
    old, new = previous.entries() if previous else {}, baseline.entries()
    dropped = sorted(old.keys() - new.keys())
    for name in dropped:
        print_line(console, text(f"dropped  {name}"))
    groups: dict[str, Sequence[str]] = {
        "added": [name for name in new if name not in old],
        "changed": [name for name in new if name in old and new[name] != old[name]],
        "dropped": dropped,
    }
    summary = ", ".join(f"{len(names):,} {word}" for word, names in groups.items() if names)
    holds = plural(len(new), "benchmark")
    print_line(console, text(f"{path} holds {holds}: {summary or 'no count changed'}."))
