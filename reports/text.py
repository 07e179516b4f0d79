"""Users' text, with whatever a terminal would obey or could not encode spelled out."""

import re
import textwrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_UNSAFE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"


def printable(words: str) -> str:
    """Keeps tabs and line feeds."""
    return re.sub(f"[{_UNSAFE}]", _spell, words)


def one_line(words: str) -> str:
    return re.sub(rf"[\t\n{_UNSAFE}]", _spell, words)


def text(words: str, style: str = "") -> "Text":
    """Nothing in it is read as markup."""
    from rich.text import Text

    return Text(printable(words), style)


def print_line(console: "Console", line: "Text") -> None:
    """Leaves wrapping to the terminal, so that a name or a stack frame can be copied and searched for."""
    console.print(line, soft_wrap=True)


def print_detail(console: "Console", detail: str) -> None:
    if detail:
        print_line(console, text(textwrap.indent(detail.rstrip().replace("\r\n", "\n"), "    ")))


def _spell(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
