"""Results and verdicts for the terminal. Everything is printed as Text, so that no name is read as markup."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from indybench.reports import layout
from indybench.reports.baseline import Baseline
from indybench.reports.gate import Change, State, Verdict
from indybench.reports.layout import Column, Row, Section, format_count, plural
from indybench.reports.record import Finding, Results, Ruling, Status

_GAP = 2
_WIDEST_TABLE = 120
_ALWAYS_SHOWN = 4
"""The leading columns of counts. The others are shown as far as there is room."""
_LONGEST_LABEL = 40
"""Room is made for a label of this length. A longer one wraps unless the terminal is wide."""

_STATE_STYLES = {
    State.REGRESSED: "bold red",
    State.FAILED: "red",
    State.MISSING: "red",
    State.NOT_COMPARABLE: "red",
    State.UNSUPPORTED: "yellow",
    State.NEW: "cyan",
    State.IMPROVED: "green",
}
_RULING_STYLES = {
    Ruling.HOLDS: "green",
    Ruling.DOES_NOT_HOLD: "magenta",
    Ruling.DEPENDS: "yellow",
    Ruling.NOT_MEASURED: "dim",
}
_ADVICE = {
    State.REGRESSED: "If a rise is intended, `indybench accept` records it.",
    State.MISSING: "If a benchmark is gone for good, `indybench accept --prune` drops it.",
    State.NOT_COMPARABLE: "To count with the baseline's numbers, give `gate` the sources or classes.",
    State.NEW: "A new benchmark is not guarded until `indybench accept` records it.",
    State.IMPROVED: "`indybench accept` records an improvement, so that it cannot be lost unnoticed.",
}


def print_results(results: Results, console: Console) -> None:
    """A table for each class and the claims' evidence. Then, where it stays in view, what sums them up."""
    sections = layout.sections(results)
    width = min(console.width, _WIDEST_TABLE)
    shown = min((_room_for(section, width) for section in sections if not section.footprint), default=0)
    for section in sections:
        if not section.overview:
            _print_section(console, section, shown, width)
    if results.claims:
        console.print()
        console.print(_text("Claims", "bold"))
        console.print(
            _text("Under each: whether a check passed, the check, and what this run saw.", "italic")
        )
    for finding in results.claims:
        _print_finding(console, finding, width)
    for section in sections:
        if section.overview:
            _print_section(console, section, shown, width)
    if results.claims:
        _print_claims_summary(console, results, width)
    for benchmark in layout.untraced(results):
        console.print()
        _print_line(console, _text(f"{benchmark.id} was counted, but could not be traced", "yellow"))
        _print_detail(console, benchmark.replay_error or "")
    for benchmark in layout.problems(results):
        console.print()
        _print_line(console, _text(f"{benchmark.id} {benchmark.status}", "bold red"))
        _print_detail(console, benchmark.error or "")
    console.print()
    notes = [
        f"{layout.tally(results)}. Figures are per operation.",
        f"JDK {results.jdk}.",
        layout.COUNTS_CAVEAT,
    ]
    if any(section.has("vm_ns") for section in sections):
        notes.append(layout.TIME_CAVEAT)
    if any(section.first_use for section in sections):
        notes.append(layout.COLD_CAVEAT)
    if any(finding.verdict is Ruling.NOT_MEASURED for finding in results.claims):
        notes.append(layout.SPEED_CAVEAT)
    if any(row.cut_short for section in sections for row in section.rows):
        notes.append(f"* {layout.CUT_SHORT}")
    console.print(_text("\n".join(notes), "dim"))


def _print_section(console: Console, section: Section, counts: int, width: int) -> None:
    console.print()
    console.print(_text(section.class_name, "bold"))
    if section.lesson:
        console.print(_text(section.lesson.question, "italic"))
    console.print(_table(section, _columns(section, counts), width))


def _print_finding(console: Console, finding: Finding, width: int) -> None:
    console.print()
    console.print(Text.assemble(_verdict(finding), ": ", _text(finding.claim, "bold")), width=width)
    table = _list_table(width)
    table.add_column(ratio=1, overflow="fold")
    for evidence in finding.evidence:
        check = _text(f"{evidence.case}: {evidence.check}" if evidence.case else evidence.check, "dim")
        table.add_row(layout.outcome(evidence), check, _text(" and ".join(evidence.seen)))
    console.print(table)


def _print_claims_summary(console: Console, results: Results, width: int) -> None:
    """Names those that this run contradicts: a reader who believed the others has nothing to learn."""
    console.print()
    console.print(_text(f"{layout.tally_claims(results)}.", "bold"))
    table = _list_table(width)
    for verdict in (Ruling.DOES_NOT_HOLD, Ruling.DEPENDS):
        for finding in results.claims:
            if finding.verdict is verdict:
                table.add_row(_verdict(finding), _text(finding.claim))
    console.print(table)


def _list_table(width: int) -> Table:
    table = Table(box=None, padding=(0, 0, 0, _GAP), show_header=False, width=width)
    table.add_column(min_width=len("yes"), no_wrap=True)
    table.add_column(ratio=2, overflow="fold")
    return table


def _verdict(finding: Finding) -> Text:
    return Text(finding.verdict, _RULING_STYLES[finding.verdict])


def _table(section: Section, columns: Sequence[Column], width: int) -> Table:
    """Labels take what the figures leave, so that the columns of different classes line up."""
    table = Table(box=None, padding=(0, 0, 0, _GAP), header_style="dim", width=width)
    table.add_column(ratio=1, overflow="fold")
    for column in columns:
        table.add_column(column.heading, justify="right", width=_width(section, column), overflow="fold")
    for row in section.rows:
        label = _label(row)
        if row.benchmark.params and label.cell_len > _left_for_labels(section, columns, width):
            label.plain = label.plain.replace("[", "\n[", 1)
        table.add_row(label, *(_cell(row, column) for column in columns))
    return table


def _columns(section: Section, counts: int) -> Sequence[Column]:
    if section.first_use:
        return layout.COLD_COLUMNS
    warm = layout.FOOTPRINT_COLUMNS if section.footprint else layout.WARM_COLUMNS[:counts]
    return [*warm, *([layout.TIME_COLUMN] if section.has("vm_ns") else [])]


def _room_for(section: Section, width: int) -> int:
    """How many columns of warmed-up counts fit. Every class shows as many as the most crowded one."""
    label = min(_LONGEST_LABEL, max(_label(row).cell_len for row in section.rows))
    for counts in range(len(layout.WARM_COLUMNS), _ALWAYS_SHOWN, -1):
        if label <= _left_for_labels(section, _columns(section, counts), width):
            return counts
    return _ALWAYS_SHOWN


def _left_for_labels(section: Section, columns: Sequence[Column], width: int) -> int:
    return width - _GAP - sum(_GAP + _width(section, column) for column in columns)


def _width(section: Section, column: Column) -> int:
    cells = [_cell(row, column).plain for row in section.rows]
    return max(map(cell_len, cells + column.heading.split()))


def _label(row: Row) -> Text:
    label, status = row.label + "*" * row.cut_short, row.benchmark.status
    return _text(label) if status is Status.OK else _text(f"{label} ({status})", "red")


def _cell(row: Row, column: Column) -> Text:
    cell = Text(row.cell(column.metric), "" if row.figures.get(column.metric) else "dim")
    return cell.append(f" {row.spread:>4}", "dim") if column is layout.TIME_COLUMN and row.spread else cell


def print_verdict(verdict: Verdict, console: Console) -> None:
    """Every benchmark that is not the same, worst first; what to do about it; and last, the verdict."""
    for outcome in verdict.outcomes:
        if outcome.state is not State.SAME:
            state = Text(f"{outcome.state:<9}  ", _STATE_STYLES[outcome.state])
            _print_line(console, Text.assemble(state, _text(outcome.benchmark)))
            _print_detail(console, "\n".join(map(_describe, outcome.changes)) or outcome.reason)
    states = [state for state in State if verdict.number_of(state)]
    if any(state is not State.SAME for state in states):
        console.print()
    notes = [verdict.refusal, verdict.notice]
    if any(change.metric == "work" for outcome in verdict.outcomes for change in outcome.changes):
        notes.append("Work is bytecodes + copied_bytes / 8.")
    if State.REGRESSED in states:
        notes.append(layout.COUNTS_CAVEAT)
    for note in filter(None, notes + [_ADVICE.get(state, "") for state in states]):
        console.print(_text(note))
    word, style = ("Gate failed", "bold red") if verdict.exit_code else ("Gate passed", "bold green")
    numbers = ", ".join(f"{verdict.number_of(state):,} {state}" for state in states)
    console.print(Text.assemble((word, style), f": {numbers}." if numbers else "."))


def _describe(change: Change) -> str:
    rise = change.after - change.before
    share = f", {float(rise / change.before):+.1%}" if change.before else ""
    before, after, size = (format_count(float(value)) for value in (change.before, change.after, abs(rise)))
    return f"{change.metric}: {before} -> {after} per operation ({'+' if rise > 0 else '-'}{size}{share})"


def print_accepted(previous: Baseline | None, baseline: Baseline, path: Path, console: Console) -> None:
    old, new = previous.entries() if previous else {}, baseline.entries()
    dropped = sorted(old.keys() - new.keys())
    for name in dropped:
        _print_line(console, _text(f"dropped  {name}"))
    groups: dict[str, Sequence[str]] = {
        "added": [name for name in new if name not in old],
        "changed": [name for name in new if name in old and new[name] != old[name]],
        "dropped": dropped,
    }
    summary = ", ".join(f"{len(names):,} {word}" for word, names in groups.items() if names)
    holds = plural(len(new), "benchmark")
    _print_line(console, _text(f"{path} holds {holds}: {summary or 'no count changed'}."))


def _print_line(console: Console, text: Text) -> None:
    """Leaves wrapping to the terminal, so that a name or a stack frame can be copied and searched for."""
    console.print(text, soft_wrap=True)


def _print_detail(console: Console, detail: str) -> None:
    if detail:
        _print_line(console, _text(textwrap.indent(detail.rstrip().replace("\r\n", "\n"), "    ")))


def _text(text: str, style: str = "") -> Text:
    """Spells out what a terminal would obey or could not encode."""
    unsafe = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
    return Text(re.sub(unsafe, lambda match: f"\\u{ord(match[0]):04x}", text), style)
