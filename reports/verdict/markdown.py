"""A verdict for a job summary or a comment on a pull request."""

import re

from indybench.reports.gate import Outcome, Verdict
from indybench.reports.layout import plural
from indybench.reports.text import one_line, printable
from indybench.reports.verdict import words

_LONGEST = 60_000
"""GitHub refuses a comment of over 65,536 characters."""
_LONGEST_REASON = 3_000


def to_markdown(verdict: Verdict) -> str:
    parts, room = [f"### indybench: {words.summary(verdict)}"], _LONGEST
    outcomes = words.noteworthy(verdict)
    for index, outcome in enumerate(outcomes):
        section = _section(outcome)
        if (room := room - len(section) - 2) < 0:
            parts.append(f"The log has {plural(len(outcomes) - index, 'more benchmark')}.")
            break
        parts.append(section)
    return "\n\n".join([*parts, *map(_prose, words.notes(verdict))]) + "\n"


def _section(outcome: Outcome) -> str:
    parts = [f"**{outcome.state}** {_code(outcome.benchmark)}"]
    reason = printable(outcome.reason.replace("\r\n", "\n").rstrip())[:_LONGEST_REASON]
    if reason:
        fence = _fence(reason, least=3)
        parts.append(f"{fence}text\n{reason}\n{fence}")
    items = filter(None, [*words.figures(outcome), *words.causes(outcome), words.others(outcome)])
    return "\n\n".join(filter(None, [*parts, "\n".join(f"- {_prose(item)}" for item in items)]))


def _prose(sentence: str) -> str:
    """What stands between backticks stays code. Nothing else is markup."""
    pieces = re.split(r"`([^`]+)`", one_line(sentence))
    return "".join(
        _code(piece) if index % 2 else re.sub(r"[\\`*_\[\]<~&$#|!@]", r"\\\g<0>", piece)
        for index, piece in enumerate(pieces)
    )


def _code(text: str) -> str:
    fence, padding = _fence(text, least=1), " " * ("`" in text)
    return f"{fence}{padding}{one_line(text)}{padding}{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
