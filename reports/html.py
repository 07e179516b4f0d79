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


_WARM = (
    Measure("bytes", "Allocation", "before the JIT", "bytes an operation"),
    Measure("vm_ns", "Latency", "interpreted, on indybench's VM", "interpreted ns an operation"),
)
_COLD = (
    Measure("cold_bytes", "Allocation at first use", "before the JIT", "bytes"),
    Measure("cold_bytecodes", "Work at first use", "before the JIT", "bytecodes, adapters left out"),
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
    measures = _COLD if section.first_use else _WARM
    return [(each, _chart(section, each) if section.has(each.metric) else None) for each in measures]


def _chart(section: Section, measure: Measure) -> Markup:
    points = [_point(row, measure.metric) for row in section.rows]
    return Markup(charts.draw(points, measure.unit, ascii((section.class_name, measure.metric))))


def _point(row: Row, metric: str) -> charts.Point:
    status = row.benchmark.status
    absent = "not measured" if status is Status.OK else status.value
    return charts.Point(
        label=row.label,
        is_baseline=row.is_baseline,
        value=row.figures.get(metric),
        text=row.cell(metric) if metric in row.figures else absent,
        low=row.figures.get(f"{metric}_low"),
        high=row.figures.get(f"{metric}_high"),
    )
