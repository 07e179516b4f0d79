"""Results for the terminal. Everything is printed as Text, so that no name is read as markup."""

import re
import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from indybench.reports import layout
from indybench.reports.layout import Column, Row, Section
from indybench.reports.record import Finding, Results, Ruling, Status
from indybench.reports.text import print_detail, print_line, text

_GAP = 2
_WIDEST_TABLE = 120
_SPARE = ("max_depth", "calls", "copied_bytes")
"""Columns that are shown as far as there is room. The first is the first to go."""
_LAST_RESORTS = {"objects": 20, "vm_ns": 20, "adapter_bytecodes": 12, "bytecodes": 12}
"""Columns that go too, in this order, rather than leave labels less room than this."""
_NOT_IN_FOOTPRINT = ("adapter_bytecodes", "copied_bytes", "calls")
_LONGEST_LABEL = 40
"""Room is made for a label of this length. A longer one wraps unless the terminal is wide."""

_RULING_STYLES = {
    Ruling.HOLDS: "green",
    Ruling.DOES_NOT_HOLD: "magenta",
    Ruling.DEPENDS: "yellow",
    Ruling.TOO_CLOSE: "cyan",
    Ruling.NOT_MEASURED: "dim",
}


def print_results(results: Results, console: Console) -> None:
    """A table for each class and the claims' evidence. Then, where it stays in view, what sums them up."""
    sections = layout.sections(results)
    width = min(console.width, _WIDEST_TABLE)
    spared = max((_to_spare(section, width) for section in sections if not section.footprint), default=0)
    for section in sections:
        if not section.overview:
            _print_section(console, section, spared, width)
    if results.claims:
        console.print()
        console.print(text("Claims", "bold"))
        console.print(text("Under each: whether a check passed, the check, and what this run saw.", "italic"))
    for finding in results.claims:
        _print_finding(console, finding, width)
    for section in sections:
        if section.overview:
            _print_section(console, section, spared, width)
    if results.claims:
        _print_claims_summary(console, results, width)
    for notice, reason in layout.notices(results.benchmarks):
        console.print()
        print_line(console, text(notice, "yellow"))
        print_detail(console, reason)
    for benchmark in layout.problems(results):
        console.print()
        print_line(console, text(f"{benchmark.id} {benchmark.status}", "bold red"))
        print_detail(console, benchmark.error or "")
    console.print()
    notes = [
        f"{layout.tally(results)}. Figures are per operation.",
        f"JDK {results.jdk}.",
        layout.COUNTS_CAVEAT,
    ]
    if any(section.has("escaping_bytes") for section in sections):
        notes.append(layout.ESCAPING_CAVEAT)
    if any(section.has("vm_ns") for section in sections):
        notes.append(layout.TIME_CAVEAT)
    if any(section.first_use for section in sections):
        notes.append(layout.COLD_CAVEAT)
    if any(finding.verdict is Ruling.NOT_MEASURED for finding in results.claims):
        notes.append(layout.SPEED_CAVEAT)
    if any(layout.is_rough(row.figures) for section in sections for row in section.rows):
        notes.append(layout.ROUGH_CAVEAT)
    if any(row.cut_short for section in sections for row in section.rows):
        notes.append(f"* {layout.CUT_SHORT}")
    console.print(text("\n".join(notes), "dim"))


def _print_section(console: Console, section: Section, spared: int, width: int) -> None:
    console.print()
    console.print(text(section.class_name, "bold"))
    if section.lesson:
        console.print(text(section.lesson.question, "italic"))
    console.print(_table(section, _columns(section, spared, width), width))


def _print_finding(console: Console, finding: Finding, width: int) -> None:
    console.print()
    console.print(Text.assemble(_verdict(finding), ": ", text(finding.claim, "bold")), width=width)
    table = _list_table(width)
    table.add_column(ratio=1, overflow="fold")
    for evidence in finding.evidence:
        check = text(f"{evidence.case}: {evidence.check}" if evidence.case else evidence.check, "dim")
        table.add_row(layout.outcome(evidence), check, text(layout.seen(evidence)))
    console.print(table)


def _print_claims_summary(console: Console, results: Results, width: int) -> None:
    """Names those that this run contradicts or leaves in doubt: the others have nothing to teach."""
    console.print()
    console.print(text(f"{layout.tally_claims(results)}.", "bold"))
    table = _list_table(width)
    for verdict in (Ruling.DOES_NOT_HOLD, Ruling.DEPENDS, Ruling.TOO_CLOSE):
        for finding in results.claims:
            if finding.verdict is verdict:
                table.add_row(_verdict(finding), text(finding.claim))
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
        label.plain = _fold(label.plain, _left_for_labels(section, columns, width))
        table.add_row(label, *(_cell(row, column) for column in columns))
    return table


def _fold(label: str, room: int) -> str:
    """Breaks a name between its words, or before its parameters."""
    lines = [""]
    for word in re.split(r"(?<=[a-z])(?=[A-Z])|(?<=-)|(?=\[)", label):
        if lines[-1] and cell_len(lines[-1] + word) > room:
            lines.append("")
        lines[-1] += word
    return "\n".join(lines)


def _columns(section: Section, spared: int, width: int) -> Sequence[Column]:
    """Without this many of the spare ones, and without any others that would crush the labels."""
    if section.first_use:
        return layout.COLD_COLUMNS
    left_out = _NOT_IN_FOOTPRINT if section.footprint else ("peak_live_bytes", *_SPARE[:spared])
    columns = [column for column in section.warm_columns if column.metric not in left_out]
    for metric, least in _LAST_RESORTS.items():
        is_only_time = metric == "vm_ns" and not section.has("hotspot_ns")
        if (
            _left_for_labels(section, columns, width) < min(least, _longest_label(section))
            and not is_only_time
        ):
            columns = [column for column in columns if column.metric != metric]
    return columns


def _to_spare(section: Section, width: int) -> int:
    """How many of the spare columns do not fit. Every class leaves out as many as the most crowded one."""
    label = min(_LONGEST_LABEL, _longest_label(section))
    for spared in range(len(_SPARE)):
        if label <= _left_for_labels(section, _columns(section, spared, sys.maxsize), width):
            return spared
    return len(_SPARE)


def _longest_label(section: Section) -> int:
    return max(_label(row).cell_len for row in section.rows)


def _left_for_labels(section: Section, columns: Sequence[Column], width: int) -> int:
    return width - _GAP - sum(_GAP + _width(section, column) for column in columns)


def _width(section: Section, column: Column) -> int:
    cells = [_cell(row, column).plain for row in section.rows]
    return max(map(cell_len, cells + column.heading.split()))


def _label(row: Row) -> Text:
    label, status = row.label + "*" * row.cut_short, row.benchmark.status
    return text(label) if status is Status.OK else text(f"{label} ({status})", "red")


def _cell(row: Row, column: Column) -> Text:
    cell = Text(row.cell(column.metric), "dim" if row.is_faint(column.metric) else "")
    spread = row.spread(column.metric)
    return cell.append(f" {spread:>4}", "dim") if spread else cell
