"""Names and numbers as markup. Text reaches the page only through Markup, which escapes it."""

import decimal
import re
from collections.abc import Callable, Sequence
from urllib.parse import quote

from markupsafe import Markup, escape

from indybench.reports.layout import format_count, format_time, plural
from indybench.reports.record import Machine

_MOST_NAMES = 3
_LONGEST_WHOLE = 18
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[.,_])(?=\D)|(?=\[)")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def anchor(kind: str, name: str) -> str:
    """An element's id, which is also fit for a URL. `kind` keeps classes and benchmarks apart."""
    return f"{kind}:{quote(name, safe='=,$', errors='replace')}"


def code(text: str) -> Markup:
    return Markup("<code>{}</code>").format(wrappable(text))


def wrappable(name: str) -> Markup:
    """Lets a long name break between its words."""
    return Markup("<wbr>").join(_BETWEEN_WORDS.split(name) if len(name) > _LONGEST_WHOLE else [name])


def prose(text: str) -> Markup:
    """What stands between backquotes becomes code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def listed(names: Sequence[str]) -> Markup:
    """ "a, b and c", or "a, b and 4 more"."""
    *first, last = [code(name) for name in names]
    if len(names) > _MOST_NAMES:
        first, last = first[: _MOST_NAMES - 1], Markup("{:,} more").format(len(names) - _MOST_NAMES + 1)
    return Markup("{} and {}").format(Markup(", ").join(first), last) if first else last


def size(value: float) -> str:
    return f"{format_count(value)}{_NO_BREAK}B"


def duration(ns: float) -> str:
    for unit, scale in (("s", 1e9), ("ms", 1e6), ("\N{MICRO SIGN}s", 1e3)):
        if ns >= scale:
            return f"{format_time(ns / scale)}{_NO_BREAK}{unit}"
    return f"{format_time(ns)}{_NO_BREAK}ns"


def span(values: Sequence[float], show: Callable[[float], str]) -> str:
    """ "3 to 8", or "3" if the ends read alike."""
    return " to ".join(dict.fromkeys((show(min(values)), show(max(values)))))


def times(ratio: float, rounding: str = decimal.ROUND_HALF_EVEN) -> str:
    """Two significant digits, since both of its times have an error."""
    rounded = float(decimal.Context(2, rounding).create_decimal(f"{ratio:.9g}"))
    digits = f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:.1f}" if rounded >= 1 else f"{rounded:g}"
    return f"{digits}\N{MULTIPLICATION SIGN}"


def date(created: str) -> str:
    return re.sub(r"T(\d\d:\d\d).*", r" \1 UTC", created)


def machine(it: Machine) -> str:
    return ", ".join(filter(None, (it.processor, plural(it.cores, "core"), it.system, it.architecture)))
