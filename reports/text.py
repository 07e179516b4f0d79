"""Users' text, with whatever a terminal would obey or could not encode spelled out."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text

_UNSAFE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"


def printable(words: str) -> str:
    """Keeps tabs and line feeds."""
    return re.sub(f"[{_UNSAFE}]", _spell, words)


def one_line(words: str) -> str:
    return re.sub(rf"[\t\n{_UNSAFE}]", _spell, words)


def text(words: str, style: str = "") -> "Text":
    """Nothing in it is read as markup."""
    from rich.text import Text

    return Text(printable(words), style)


def _spell(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
