"""Matplotlib's figures as inline SVG. Text stays text, and colours are the page's CSS variables."""

import io
import re
import warnings
from collections.abc import Callable

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

SERIES = ("closure", "boxing", "sequence", "reflective", "text", "array")

# Matplotlib cannot draw in a CSS variable, so it draws in these stand-ins, which are swapped afterwards.
COLOURS = {name: f"#{n:06x}" for n, name in enumerate(("ink", "muted", "rule", "plain", *SERIES), start=1)}
_VARIABLES = {stand_in: f"var(--{name})" for name, stand_in in COLOURS.items()}

_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": COLOURS["ink"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.bottom": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.titley": 1,
    "axes.labelcolor": COLOURS["muted"],
    "grid.color": COLOURS["rule"],
    "grid.linewidth": 0.7,
    "lines.markeredgewidth": 0,
    "xtick.labelcolor": COLOURS["muted"],
    "ytick.labelcolor": COLOURS["muted"],
    "xtick.bottom": False,
    "ytick.left": False,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

# In inches. The margins and the axes' labels are fixed, since measuring the text would lay it out twice.
_WIDTH, _BOTTOM, _TOP, _RIGHT = 4.2, 0.46, 0.1, 0.2


def draw(plot: Callable[[Axes], None], chart_id: str, height: float = 2.5, left: float = 0.6) -> Markup:
    """`chart_id` keeps the SVG's ids apart from other charts'."""
    with (
        matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": ascii(chart_id)}]),
        warnings.catch_warnings(),
    ):
        # The browser draws the text, so a glyph that matplotlib's font lacks is no loss.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(figsize=(_WIDTH, height))
        area = (left / _WIDTH, _BOTTOM / height, 1 - (left + _RIGHT) / _WIDTH, 1 - (_BOTTOM + _TOP) / height)
        axes = figure.add_axes(area)
        axes.xaxis.set_label_coords(0.5, -0.27 / (area[3] * height))
        axes.yaxis.set_label_coords(-0.46 / (area[2] * _WIDTH), 0.5)
        plot(axes)
        svg = io.StringIO()
        figure.savefig(svg, format="svg", transparent=True, metadata=_NO_METADATA)
    return Markup(_inline(svg.getvalue()))


def _inline(svg: str) -> str:
    """Rewrites tags only: a label may read like a colour or an id. Matplotlib escapes any < in one."""

    def rewrite(tag: re.Match[str]) -> str:
        markup = re.sub(r'^<g id="[^"]*"', "<g", tag[1]).replace(' target="_blank"', "")
        return re.sub(r"#0000[0-9a-f]{2}\b", lambda colour: _VARIABLES.get(colour[0], colour[0]), markup)

    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :])  # it would apply to the whole page
    return re.sub(r"(<[^>]*>)(?:\n *)?", rewrite, svg)
