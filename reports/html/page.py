"""Puts the page together.

A benchmark's detail is most of the markup and is seldom opened. So it is rendered here, where it is escaped
like the rest, but lies compressed in the file until the script shows it.
"""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from functools import cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from indybench.reports import annotation, latency, layout
from indybench.reports.files import save_text
from indybench.reports.gate import State
from indybench.reports.html import bars, charts, findings, flames, variants, wording
from indybench.reports.html.comparison import Run
from indybench.reports.html.history import History
from indybench.reports.record import Results

_TEMPLATES = Path(__file__).parent / "templates"
_SCRIPTS = ("page.js", "search.js", "detail.js")
_IN_A_PACK = 16
"""Neighbours' details compress well together, and this many unpack at once."""


def write_report(runs: Sequence[Results], path: Path, names: Sequence[str] = ()) -> None:
    save_text(path, render(runs, names))


def render(runs: Sequence[Results], names: Sequence[str] = ()) -> str:
    """The last run in full, led by what changed if there are others. `names` are the runs' files."""
    environment = _environment()
    history = History(runs, names)
    classes = [variants.arrange(section) for section in history.runs[-1].sections]
    # The last run's benchmarks come first. One that it lacks is shown as it last was.
    latest: dict[str, Run] = {}
    for run in reversed(history.runs):
        latest |= dict.fromkeys((name for name in run.rows if name not in latest), run)
    rows = [(run.rows[name], run) for name, run in latest.items()]
    context: dict[str, Any] = {
        "history": history,
        "results": runs[-1],
        "classes": classes,
        "subject": _subject(classes),
    }
    detail = environment.get_template("detail.html")
    details = (detail.render(context, row=row, run=run) for row, run in rows)
    script = "".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    return environment.get_template("page.html").render(
        context,
        details=[_pack("".join(islice(details, _IN_A_PACK))) for _ in rows[::_IN_A_PACK]],
        index=_index(rows, history.runs[-1]),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    for module in (annotation, bars, charts, findings, flames, latency, layout, variants):
        environment.globals[module.__name__.rpartition(".")[2]] = module
    environment.globals["anchor"] = wording.anchor
    environment.filters |= {
        "figure": layout.format_count,
        "date": wording.date,
        "machine": wording.machine,
        "duration": wording.duration,
        "prose": wording.prose,
        "wrappable": wording.wrappable,
        "percent": bars.percent,
    }
    return environment


def _subject(classes: list[variants.Variants]) -> str:
    """The one class, or else the package that holds them all."""
    columns = zip(*(each.section.class_name.split(".") for each in classes), strict=False)
    return ".".join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, columns))


def _pack(markup: str) -> str:
    return base64.b64encode(gzip.compress(markup.encode(errors="replace"), 6, mtime=0)).decode()


def _index(rows: list[tuple[layout.Row, Run]], last: Run) -> dict[str, object]:
    """What the script searches and sorts. A cell is its value and its text."""
    columns = [
        column
        for column in (*layout.WARM_COLUMNS, layout.COLD_COLUMNS[0])
        if any(column.metric in row.figures for row in last.rows.values())
    ]
    entries = [
        {
            "id": row.benchmark.id,
            "anchor": wording.anchor("b", row.benchmark.id),
            "pack": number // _IN_A_PACK,
            "className": row.benchmark.class_name,
            "label": row.label,
            "status": row.benchmark.status if run is last else State.MISSING,
            "causes": " ".join(part.cause for part in bars.causes(row.benchmark)),
            "cells": [(row.figures.get(column.metric), row.cell(column.metric)) for column in columns],
        }
        for number, (found, run) in enumerate(rows)
        for row in [found if run is last else found._replace(figures={})]
    ]
    return {"columns": columns, "packed": _pack(json.dumps(entries, ensure_ascii=False))}
