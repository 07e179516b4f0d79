"""What `indybench explain` prints: where one benchmark's counts come from."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from rich.console import Console
from rich.text import Text

from indybench.reports import annotation, layout
from indybench.reports.layout import format_count, format_time
from indybench.reports.metrics import figures
from indybench.reports.profile import Allocation, Listing, Origin, Profile
from indybench.reports.record import Benchmark, Results, Status
from indybench.reports.text import text

_MOST = 20
"""Of the entries in one part, unless all are asked for."""
_MOST_RECEIVERS = 8
_LINE_METRICS = {
    "bytes": "bytes",
    "escaping_bytes": "escaping",
    "bytecodes": "bytecodes",
    "adapter_bytecodes": "adapter",
}

Row = tuple[Sequence[str], Text]
"""Figures, then words."""
Entry = list[Row]
Rate = Callable[[int], str]


def print_explanations(
    results: Results, listings: Mapping[str, Sequence[Listing]], console: Console, everything: bool = False
) -> None:
    """`listings` are by identity. Without `everything`, it cuts long parts and libraries' bytecode."""
    for benchmark in results.benchmarks:
        shown = [each for each in listings.get(benchmark.id, ()) if everything or each.origin is Origin.USER]
        for line in _explain(benchmark, results.sources, shown, None if everything else _MOST):
            console.print(line, soft_wrap=True)
        console.print()
    notes = [
        "Figures are per operation. A line's include the library code that it called.",
        layout.COUNTS_CAVEAT,
        layout.ESCAPING_CAVEAT,
    ]
    if any(layout.is_rough(figures(benchmark)) for benchmark in results.benchmarks):
        notes.append(layout.ROUGH_CAVEAT)
    console.print(text("\n".join(notes), "dim"))


def _explain(
    benchmark: Benchmark,
    sources: Mapping[str, Mapping[int, str]],
    listings: Sequence[Listing],
    most: int | None,
) -> Iterator[Text]:
    yield text(benchmark.id, "bold underline")
    if benchmark.status is not Status.OK:
        yield text(f"{benchmark.status}: {benchmark.error or 'not counted'}", "red")
    if not (benchmark.totals and benchmark.plan):
        return
    yield from _summary(benchmark)
    if not (profile := benchmark.profile):
        yield text(f"It was not traced: {benchmark.replay_error or 'the run ended first'}", "red")
        return
    operations = benchmark.plan.operations

    def rate(total: int) -> str:
        return format_count(total / operations)

    yield from _part("Allocations", ("bytes", "escaping", "objects"), _allocations(profile, rate), most)
    for path, lines in annotation.annotate(profile, sources).items():
        yield from _part(path, (*_LINE_METRICS.values(), "line"), [[*_source(lines, rate)]], None)
    yield from _part("Object layouts", ("offset", "size"), _layouts(profile), most)
    yield from _part("Call sites", ("calls",), _call_sites(profile, rate), most)
    yield from _part("invokedynamic sites", ("calls",), _dynamic_sites(profile, rate), most)
    for listing in listings:
        rows: Entry = [
            (
                (rate(each.executions), str(each.line or ""), str(each.bci)),
                text(each.text, "" if each.executions else "dim"),
            )
            for each in listing.instructions
        ]
        yield from _part(listing.name, ("runs", "line", "bci"), [rows], None)


def _summary(benchmark: Benchmark) -> Iterator[Text]:
    found = figures(benchmark)
    yield text(annotation.allocation_summary(found), "bold")
    own, adapters = format_count(found["bytecodes"]), format_count(found["adapter_bytecodes"])
    yield text(f"{own} bytecode{'s' * (own != '1')}, and {adapters} more in adapters")
    if hotspot := benchmark.hotspot:
        error = f" \N{PLUS-MINUS SIGN} {format_time(hotspot.ns_error)}" if hotspot.ns_error else ""
        yield text(f"{format_time(hotspot.ns)}{error} ns on HotSpot")
    if benchmark.hotspot_error:
        yield text(f"Not timed on HotSpot: {benchmark.hotspot_error}", "yellow")
    if benchmark.plan and benchmark.plan.warmup_cut_short:
        yield text(layout.CUT_SHORT, "yellow")


def _part(title: str, headings: Sequence[str], entries: Iterable[Entry], most: int | None) -> Iterator[Text]:
    """Not a rich Table, which would wrap or cut the words: source and names have to stay as they are."""
    found = list(entries)
    if not found:
        return
    rows = [row for entry in found[:most] for row in entry]
    if left_out := len(found) - len(found[:most]):
        rows.append(((), text(f"and {left_out:,} more, which --all shows", "dim")))
    widths = [
        max(len(cells[column]) for cells, _ in [(headings, ""), *rows] if cells)
        for column in range(len(headings))
    ]

    def align(cells: Sequence[str]) -> Text:
        padded = zip(cells or [""] * len(widths), widths, strict=True)
        return Text.assemble(
            *((cell.rjust(width + 2), "dim" if cell == "0" else "") for cell, width in padded)
        )

    yield Text()
    yield text(title, "bold")
    yield Text(align(headings).plain, "dim")
    for cells, words in rows:
        line = Text.assemble(align(cells), "  ", words)
        line.rstrip()
        yield line


def _detail(words: str) -> Row:
    return (), text(f"  {words}", "dim")


def _allocations(profile: Profile, rate: Rate) -> Iterator[Entry]:
    def cells(parts: Sequence[Allocation]) -> list[str]:
        return [
            rate(sum(getattr(part, count) for part in parts))
            for count in ("bytes", "escaping_bytes", "objects")
        ]

    for (place, cause), parts in annotation.by_cause(profile).items():
        entry: Entry = [
            (cells(parts), Text.assemble(text(annotation.describe_place(place), "cyan"), "  ", text(cause)))
        ]
        for part in parts:
            words = part.type + (
                "" if part.place == place else f" in {annotation.describe_place(part.place)}"
            )
            entry.append(_detail(f"{rate(part.bytes)} B of {words}" if len(parts) > 1 else words))
        yield entry


def _source(lines: list[annotation.SourceLine], rate: Rate) -> Iterator[Row]:
    for index, line in enumerate(annotation.dedent(lines)):
        if index and line.number > lines[index - 1].number + 1:
            yield (), Text("...", "dim")
        cells = [rate(line.totals[metric]) if line.totals.get(metric) else "" for metric in _LINE_METRICS]
        if line.totals.get("bytes"):
            cells[1] = cells[1] or "0"
        yield (*cells, str(line.number or "")), text(line.text, "" if line.totals else "dim")


def _layouts(profile: Profile) -> Iterator[Entry]:
    """In the order of the allocations."""
    layouts = {each.type: each for each in profile.layouts}
    for name in dict.fromkeys(each.type for each in profile.allocations if each.type in layouts):
        entry: Entry = [((), Text.assemble(text(name, "cyan"), f"  {layouts[name].size} B"))]
        for slot in annotation.slots(layouts[name]):
            words = text(f"  {slot.type} {slot.name}") if slot.type else text(f"  {slot.name}", "dim")
            entry.append(((str(slot.offset), str(slot.size)), words))
        yield entry


def _call_sites(profile: Profile, rate: Rate) -> Iterator[Entry]:
    for site in profile.call_sites:
        words = Text.assemble(
            text(annotation.describe_place(site.place), "cyan"),
            text(f"  {site.callee}: "),
            (annotation.morphism(site), "yellow" if len(site.receivers) > 2 else ""),
        )
        calls = sum(receiver.calls for receiver in site.receivers)
        entry: Entry = [((rate(calls),), words)]
        entry += [
            _detail(f"{each.calls / calls:4.0%} {each.type}") for each in site.receivers[:_MOST_RECEIVERS]
        ]
        yield entry


def _dynamic_sites(profile: Profile, rate: Rate) -> Iterator[Entry]:
    for site in profile.dynamic_sites:
        facts = [
            ("bootstrap", site.bootstrap),
            *(("" if index else "static", argument) for index, argument in enumerate(site.static_arguments)),
            ("captured", ", ".join(site.captures) or "nothing"),
            ("linking", annotation.describe_linking(site)),
        ]
        words = Text.assemble(text(annotation.describe_place(site.place), "cyan"), "  ", text(site.signature))
        yield [((rate(site.executions),), words), *(_detail(f"{name:<10} {value}") for name, value in facts)]
