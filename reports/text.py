"""Users' text, made safe for a terminal."""

import re

from rich.text import Text

_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def text(words: str, style: str = "") -> Text:
    """Spells out what a terminal would obey or could not encode. Nothing in it is read as markup."""
    return Text(_UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", words), style)
