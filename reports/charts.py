"""Charts as inline SVG. Text stays text, and colours are the page's CSS variables."""

import io
import math
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullLocator
from rich.cells import cell_len, set_cell_size

# Matplotlib cannot draw in a CSS variable, so it draws in these stand-ins, which are swapped afterwards.
_COLOURS = {"ink": "#000001", "muted": "#000002", "rule": "#000003", "bar": "#000004", "baseline": "#000005"}
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": _COLOURS["ink"],
    "axes.edgecolor": _COLOURS["rule"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.bottom": False,
    "axes.axisbelow": True,
    "axes.labelcolor": _COLOURS["muted"],
    "grid.color": _COLOURS["rule"],
    "grid.linewidth": 0.6,
    "xtick.labelcolor": _COLOURS["muted"],
    "ytick.labelcolor": _COLOURS["ink"],
    "xtick.bottom": False,
    "ytick.left": False,
}

_THOUSANDS = EngFormatter(sep="")
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

# In inches.
_WIDTH, _ROW, _AXIS, _CHARACTER, _PADDING = 5.2, 0.27, 0.48, 0.075, 0.1

_LONGEST_LABEL = 30
_WIDEST_LINEAR_RANGE = 500
"""Beyond this ratio the small bars would vanish, so values become dots on a logarithmic axis."""


class Point(NamedTuple):
    label: str
    is_baseline: bool
    value: float | None
    text: str
    low: float | None = None
    high: float | None = None
    part: float | None = None
    """Of the value. The rest of the bar is drawn faint."""


def draw(points: Sequence[Point], unit: str, chart_id: str) -> str:
    """A row for each point, from the top. `chart_id` keeps the SVG's ids apart from other charts'."""
    frame = pd.DataFrame(points).astype(dict.fromkeys(("value", "low", "high", "part"), "float64"))
    frame["colour"] = frame["is_baseline"].map({True: _COLOURS["baseline"], False: _COLOURS["bar"]})
    frame["label"] = frame["label"].map(_shorten)
    frame["end"] = frame[["value", "high"]].max(axis="columns").fillna(0)

    with (
        matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": chart_id}]),
        warnings.catch_warnings(),
    ):
        # The browser draws the text, so a glyph that matplotlib's font lacks is no loss.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        height = _ROW * len(frame) + _AXIS
        left, right = _margin(frame["label"], 18), _margin(frame["text"].where(frame["end"] > 0, ""), 5)
        figure = Figure(figsize=(_WIDTH, height))
        axes = figure.add_axes((left, _AXIS / height, 1 - left - right, 1 - _AXIS / height))
        _plot(axes, frame, unit)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", transparent=True, metadata=_NO_METADATA)
    return _inline(svg.getvalue())


def _margin(texts: Iterable[str], least: int) -> float:
    """The share of the width that these texts need. The least length lines most charts up."""
    return (max(least, *map(cell_len, texts)) * _CHARACTER + _PADDING) / _WIDTH


def _plot(axes: Axes, frame: pd.DataFrame, unit: str) -> None:
    positive = frame["value"][frame["value"] > 0]
    if positive.max() > positive.min() * _WIDEST_LINEAR_RANGE:
        # Linear up to the first tick, so that zero has a place. At most four ticks follow.
        first, last = (math.floor(math.log10(value)) for value in (positive.min(), positive.max()))
        step = (last - first) // 4 + 1
        axes.set_xscale("symlog", linthresh=10**first, linscale=step)
        axes.set_xticks([0, *(10**power for power in range(first, last + 1, step))])
        axes.scatter(frame["value"], frame.index, c=frame["colour"], clip_on=False, zorder=3)
        unit += " (logarithmic)"
    else:
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=bool(positive.empty or positive.max() >= 1)))
        if frame["part"].notna().any():
            axes.barh(frame.index, frame["value"].fillna(0), height=0.66, color=frame["colour"], alpha=0.35)
        axes.barh(
            frame.index, frame["part"].fillna(frame["value"]).fillna(0), height=0.66, color=frame["colour"]
        )
    axes.hlines(frame.index, frame["low"], frame["high"], color=_COLOURS["ink"], linewidth=1, zorder=4)
    for row, (text, end) in enumerate(zip(frame["text"], frame["end"], strict=True)):
        axes.annotate(text, (end, row), xytext=(6, 0), textcoords="offset points", va="center")
    axes.set(xlim=(0, frame["end"].max() * 1.02 or 1), ylim=(len(frame) - 0.5, -0.5), xlabel=unit)
    axes.set_yticks(frame.index, frame["label"])
    axes.xaxis.set_major_formatter(lambda tick, _: f"{tick:g}" if tick < 1000 else _THOUSANDS(tick))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="x")


def _shorten(label: str) -> str:
    """Cuts from the middle, since labels differ at their ends. The table has them in full."""
    if cell_len(label) <= _LONGEST_LABEL:
        return label
    half = _LONGEST_LABEL // 2 - 1
    return f"{set_cell_size(label, half)}\N{HORIZONTAL ELLIPSIS}{set_cell_size(label[::-1], half)[::-1]}"


def _inline(svg: str) -> str:
    """Rewrites tags only: a label may read like a colour or an id. Matplotlib escapes any < in one."""

    def rewrite(tag: re.Match[str]) -> str:
        markup = re.sub(r'^<g id="[^"]*"', "<g", tag[0])
        for name, stand_in in _COLOURS.items():
            markup = markup.replace(stand_in, f"var(--{name})")
        return markup

    return re.sub(r"<[^>]*>", rewrite, svg[svg.index("<svg") :])
