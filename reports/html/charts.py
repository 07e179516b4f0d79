"""The charts that need axes: curves over a parameter, the spread of times, and a whole suite at once.

Interpreted times and HotSpot's never share an axis.
"""

import math
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import NamedTuple

import pandas as pd
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import EngFormatter, FixedLocator, MaxNLocator, NullLocator

from indybench.reports.html.bars import hotspot_bytes
from indybench.reports.html.svg import COLOURS, SERIES, draw
from indybench.reports.html.variants import Variants, differ_in_speed, interval, is_slower, samples
from indybench.reports.html.wording import anchor
from indybench.reports.layout import Row, is_number
from indybench.reports.record import identity

_CURVES = (
    ("bytes", "Allocation", "before the JIT", "bytes"),
    ("hotspot_ns", "Time on HotSpot", "with its JIT", "ns"),
    ("vm_ns", "Interpreted time", "on indybench's VM", "interpreted ns"),
)
_MARKERS = {"o": "●", "s": "■", "^": "▲", "D": "◆", "v": "▼"}
"""Matplotlib's names, and the characters that stand for them in a legend."""
FEW_CLASSES = 12
"""Up to this many, each class shows the spread of its times. Of more, only one that opens the page does."""
_MOST_CURVES = 12
_LONGEST_LABEL = 52
_MOST_TICKS = 6
_WIDEST_LINEAR_RANGE = 25
_FEWEST_POINTS = 8
_THOUSANDS = EngFormatter(sep="")


class Chart(NamedTuple):
    title: str
    qualifier: str
    svg: Markup
    finding: str = ""


class Series(NamedTuple):
    name: str
    hue: str
    marker: str

    @property
    def symbol(self) -> str:
        return _MARKERS[self.marker]


class Curves(NamedTuple):
    parameter: str
    charts: list[Chart]
    legend: list[Series]
    left_out: int


def curves(variants: Variants) -> Curves | None:
    """Over the numeric parameter that has the most values. Any others tell the curves apart."""
    rows = [row for group in variants.groups for row in group.having("bytes")]
    if not (parameter := _numeric_parameter(rows)):
        return None
    frame = pd.DataFrame(
        {
            "series": identity(each.method, {k: v for k, v in each.params.items() if k != parameter}),
            "x": float(each.params[parameter]),
            **{metric: row.figures[metric] for metric, *_ in _CURVES if metric in row.figures},
            **{f"{metric}_span": interval(row.figures, metric) for metric, *_ in _CURVES},
        }
        for row in rows
        if parameter in (each := row.benchmark).params
    ).sort_values("x", kind="stable")
    names = list(frame["series"].unique())
    legend = [Series(*each) for each in zip(names[:_MOST_CURVES], cycle(SERIES), cycle(_MARKERS))]
    frame = frame[frame["series"].isin(names[:_MOST_CURVES])]
    charts = []
    for metric, title, qualifier, unit in _CURVES:
        if metric in frame and frame[metric].max() > 0:
            plot = partial(_plot_curves, frame.dropna(subset=metric), legend, parameter, metric, unit)
            charts.append(Chart(title, qualifier, draw(plot, f"{variants.section.class_name} {metric}")))
    return Curves(parameter, charts, legend, len(names) - len(legend)) if charts else None


def _numeric_parameter(rows: list[Row]) -> str | None:
    values: dict[str, set[str]] = {}
    for row in rows:
        for name, value in row.benchmark.params.items():
            values.setdefault(name, set()).add(value)
    numeric = [name for name, seen in values.items() if len(seen) > 1 and all(map(_is_plottable, seen))]
    return max(numeric, key=lambda name: len(values[name]), default=None)


def _is_plottable(value: str) -> bool:
    return is_number(value) and (float(value) == 0 or 1e-30 < abs(float(value)) < 1e30)


def _plot_curves(
    frame: pd.DataFrame, legend: list[Series], parameter: str, metric: str, unit: str, axes: Axes
) -> None:
    # Equal curves are common, so each is thinner than the last and leaves it in sight.
    for number, series in enumerate(legend):
        weight = 1 - number / len(legend) * 0.7
        points, colour = frame[frame["series"] == series.name], COLOURS[series.hue]
        [line] = axes.plot(points["x"], points[metric], color=colour, marker=series.marker, clip_on=False)
        line.set(markersize=7.5 * weight, linewidth=2.4 * weight)
        spans = points.dropna(subset=f"{metric}_span")
        if len(spans):
            lows, highs = zip(*spans[f"{metric}_span"], strict=True)
            axes.vlines(spans["x"], lows, highs, color=colour, linewidth=1)
    _scale(axes, "y", frame[metric], unit)
    _scale(axes, "x", frame["x"], parameter)
    if frame["x"].nunique() <= _MOST_TICKS:
        axes.xaxis.set_major_locator(FixedLocator(list(frame["x"].unique())))


def spreads(variants: Variants) -> Iterator[Chart]:
    """A line for each variant, with a dot for each timing sample."""
    group = variants.telling
    for metric, title, qualifier, unit in _CURVES[1:]:
        rows = group.having(metric)
        frame = pd.DataFrame(
            {"line": line, "name": group.name(row), "ns": ns, "middle": row.figures[metric]}
            for line, row in enumerate(rows[:_MOST_CURVES])
            for fork in samples(row.benchmark, metric)
            for ns in fork
        )
        if len(frame):
            height = 0.6 + 0.36 * len(rows[:_MOST_CURVES])
            svg = draw(
                partial(_plot_spread, frame, unit), f"{variants.section.class_name} {metric}", height, 0.1
            )
            key = f"a dot for each sample, a bar at the {'mean' if metric == 'hotspot_ns' else 'median'}"
            left_out = f"{len(rows[_MOST_CURVES:]):,} more are only in the table." * (
                len(rows) > _MOST_CURVES
            )
            yield Chart(
                title, f"{qualifier}{f', with {group.setting}' * bool(group.setting)}: {key}", svg, left_out
            )


def _plot_spread(frame: pd.DataFrame, unit: str, axes: Axes) -> None:
    axes.scatter(
        frame["ns"], frame["line"], s=20, color=COLOURS["closure"], alpha=0.45, linewidths=0, clip_on=False
    )
    lines = frame.drop_duplicates("line")
    axes.vlines(
        lines["middle"], lines["line"] - 0.2, lines["line"] + 0.2, color=COLOURS["ink"], linewidth=1.2
    )
    for line, name in zip(lines["line"], lines["name"], strict=True):
        label = name if len(name) <= _LONGEST_LABEL else "\N{HORIZONTAL ELLIPSIS}" + name[-_LONGEST_LABEL:]
        axes.text(0.01, line - 0.3, label, size=8, transform=axes.get_yaxis_transform())
    axes.set_yticks(lines["line"], [""] * len(lines))
    axes.set_ylim(frame["line"].max() + 0.4, -0.7)
    _scale(axes, "x", frame["ns"], unit)


def _scale(axes: Axes, which: str, values: "pd.Series[float]", label: str) -> None:
    """From zero; but logarithmic, and labelled so, if the small values would vanish."""
    axis: Axis = getattr(axes, f"{which}axis")
    positive = values[values > 0]
    if values.min() >= 0 and positive.max() > positive.min() * _WIDEST_LINEAR_RANGE:
        first, last = math.floor(math.log10(positive.min())), math.ceil(math.log10(positive.max()))
        step = (last - first) // _MOST_TICKS + 1
        ticks = [0.0] * bool(values.min() == 0) + [10.0**power for power in range(first, last + 1, step)]
        # It is linear below the first power of ten, so that zero has a place.
        getattr(axes, f"set_{which}scale")("symlog", linthresh=10.0**first, linscale=step * 0.6)
        axis.set_major_locator(FixedLocator(ticks))
        axes.set(**{f"{which}lim": (max(ticks[0], values.min() / 2), min(10.0**last, values.max() * 2))})
        label += ", log scale"
    else:
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.set(**{f"{which}lim": (min(0, values.min()), max(0, values.max()) * 1.08 or 1)})
    axis.set_major_formatter(lambda tick, _: f"{tick:g}" if abs(tick) < 1000 else _THOUSANDS(tick))
    axis.set_minor_locator(NullLocator())
    axis.set_label_text(label)


def suite_charts(classes: list[Variants]) -> Iterator[Chart]:
    """A dot for each benchmark, to show how far counts and interpreted times carry over to HotSpot."""
    groups = [group for variants in classes for group in variants.groups]
    frame = pd.DataFrame(
        {
            "link": "#" + anchor("b", row.benchmark.id),
            **row.figures,
            "hotspot_bytes": hotspot_bytes(row.figures),
        }
        for group in groups
        for row in group.having("bytes")
    ).reindex(columns=["link", "bytes", "escaping_bytes", "hotspot_bytes", "hotspot_ns", "vm_ns"])

    left = "hotspot_bytes" if frame["hotspot_bytes"].notna().any() else "escaping_bytes"
    allocating = frame[frame["bytes"] > 0].dropna(subset=left)
    if len(allocating) >= _FEWEST_POINTS:
        yield _allocation_chart(allocating, left)

    timed = frame.dropna(subset=["vm_ns", "hotspot_ns"])
    if len(timed) >= _FEWEST_POINTS:
        agreements = [
            (row.figures["vm_ns"] > base.figures["vm_ns"]) == is_slower(row, base)
            for group in groups
            if (base := group.baseline) and "vm_ns" in base.figures
            for row in group.having("vm_ns")
            if differ_in_speed(row, base)
        ]
        finding = (
            f"HotSpot's times set {len(agreements):,} of the benchmarks apart from their baselines. "
            f"Interpreted time puts {agreements.count(False) or 'none'} of those on the wrong side."
        )
        plot = partial(_plot_dots, timed, ("vm_ns", "interpreted ns"), ("hotspot_ns", "ns on HotSpot"))
        svg = draw(plot, "latency", height=3)
        yield Chart("Latency", "interpreted, against HotSpot with its JIT", svg, finding * bool(agreements))


def _allocation_chart(frame: pd.DataFrame, left: str) -> Chart:
    on_hotspot = left == "hotspot_bytes"
    if on_hotspot:
        frame = frame.assign(hotspot_bytes=frame[left].astype(float).round())
    none, every = int((frame[left] == 0).sum()), int((frame[left] >= frame["bytes"].round(2) - 0.5).sum())
    finding = f"These {len(frame):,} benchmarks allocate before the JIT. " + (
        f"On HotSpot, {none:,} of them allocate nothing, and {every:,} no less than was counted."
        if on_hotspot
        else f"Nothing escapes in {none:,} of them, and everything in {every:,}."
    )

    def plot(axes: Axes) -> None:
        ends = frame["bytes"].drop_duplicates().sort_values()
        axes.plot(ends, ends, color=COLOURS["muted"], linewidth=0.8, linestyle=(0, (3, 3)))
        label = "bytes on HotSpot" if on_hotspot else "escaping bytes"
        _plot_dots(frame, ("bytes", "bytes before the JIT"), (left, label), axes)

    qualifier = f"as counted, against {'what the JIT leaves' if on_hotspot else 'the part that escapes'}"
    return Chart("Allocation", f"{qualifier}; equal on the dashed line", draw(plot, left, height=3), finding)


def _plot_dots(frame: pd.DataFrame, x: tuple[str, str], y: tuple[str, str], axes: Axes) -> None:
    """`x` and `y` are each a column and its label."""
    dots = axes.scatter(
        frame[x[0]], frame[y[0]], s=22, color=COLOURS["closure"], alpha=0.6, linewidths=0, clip_on=False
    )
    dots.set_urls(list(frame["link"]))
    _scale(axes, "x", frame[x[0]], x[1])
    _scale(axes, "y", frame[y[0]], y[1])
