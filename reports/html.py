"""The HTML report: one file that needs no script and no network."""

from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from indybench.reports import charts, layout
from indybench.reports.files import save_text
from indybench.reports.layout import Row, Section
from indybench.reports.record import Results, Status


class Measure(NamedTuple):
    """What one chart shows."""

    metric: str
    title: str
    qualifier: str
    unit: str
    addend: str | None = None
    """A second count, added to the first."""
    part: str | None = None
    """A count that is part of the first, and is marked within it."""


_WARM = (
    Measure(
        "bytes",
        "Allocation",
        "before the JIT, with the escaping part solid and in brackets",
        "bytes per operation",
        part="escaping_bytes",
    ),
    Measure("hotspot_ns", "Latency", "on HotSpot, with its JIT", "ns per operation"),
    Measure("vm_ns", "Latency", "interpreted, on indybench's VM", "interpreted ns per operation"),
)
_FOOTPRINT = (
    Measure("max_depth", "Stack", "at its deepest", "Java frames"),
    Measure("peak_live_bytes", "Live heap", "at its peak", "bytes"),
)
_COLD = (
    Measure("cold_bytes", "Allocation at first use", "class loading left out", "bytes"),
    # Most of the work of linking is done in java.lang.invoke, so leaving adapters out would hide it.
    Measure(
        "cold_bytecodes",
        "Bytecodes at first use",
        "class loading left out",
        "bytecodes, adapters included",
        "cold_adapter_bytecodes",
    ),
)


def write_report(results: Results, path: Path) -> None:
    save_text(path, render(results))


def render(results: Results) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("report.html").render(
        results=results, sections=layout.sections(results), layout=layout, charts_of=_charts_of
    )


def _charts_of(section: Section) -> list[tuple[Measure, Markup | None]]:
    """None stands where no benchmark has the figure."""
    measures = _COLD if section.first_use else (*_FOOTPRINT, *_WARM) if section.footprint else _WARM
    return [(each, _chart(section, each) if section.has(each.metric) else None) for each in measures]


def _chart(section: Section, measure: Measure) -> Markup:
    points = [_point(row, measure) for row in section.rows]
    return Markup(charts.draw(points, measure.unit, ascii((section.class_name, measure.metric))))


def _point(row: Row, measure: Measure) -> charts.Point:
    metric, figures, status = measure.metric, row.figures, row.benchmark.status
    if metric not in figures:
        return charts.Point(
            row.label, row.is_baseline, None, "not measured" if status is Status.OK else status.value
        )
    value = figures[metric] + (figures[measure.addend] if measure.addend else 0)
    text = layout.format_figure(metric, value)
    low, high = figures.get(f"{metric}_low"), figures.get(f"{metric}_high")
    if error := figures.get(f"{metric}_error"):
        low, high = max(0, value - error), value + error
    part = figures.get(measure.part or "")
    if value and part is not None:
        text += f" ({layout.format_count(part)})"
    return charts.Point(row.label, row.is_baseline, value, text, low, high, part)
