"""A verdict as GitHub Actions' workflow commands, which put it on the lines of a pull request."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TextIO

from indybench.reports.changes import SiteChange
from indybench.reports.gate import State, Verdict
from indybench.reports.layout import plural
from indybench.reports.text import printable
from indybench.reports.verdict import words

_MOST_LINES = 10
"""Of one annotation."""


def source_paths(verdict: Verdict) -> set[str]:
    """Those that `to_annotations` would like to find."""
    places = (cause.place for outcome in verdict.outcomes for cause in outcome.causes)
    return {place.source_path for place in places if place and place.source_path}


def to_annotations(verdict: Verdict, files: Mapping[str, str]) -> str:
    """`files` has, by `Place.source_path`, the path from the root of the repository.

    GitHub shows ten errors of a step. So a line gets one for all benchmarks, and lesser causes come last.
    """
    on_lines: dict[tuple[str, int], list[str]] = defaultdict(list)
    main_lines: set[tuple[str, int]] = set()
    others = [_command("error", verdict.refusal)] if verdict.refusal else []
    for outcome in verdict.outcomes:
        causes = words.largest(outcome.causes, words.MOST_CAUSES)
        located = [(at, cause) for cause in causes if (at := _location(cause, files))]
        main_lines.update(at for at, _ in located[:1])
        for at, cause in located:
            on_lines[at].append(f"{outcome.benchmark}: {cause}")
        if outcome.exit_code and not located:
            message = f"{outcome.benchmark}\n{words.detail(outcome)}".rstrip()
            others.append(_command("error", message, title=f"indybench: {outcome.state}"))
    for state in (State.IMPROVED, State.NEW) if verdict.has_baseline else ():
        if number := verdict.number_of(state):
            others.append(_command("notice", f"{number:,} {state}: run `indybench accept`"))
    main: list[str] = []
    lesser: list[str] = []
    for (file, line), messages in on_lines.items():
        error = _command("error", _shorten(messages), "indybench: regressed", file=file, line=str(line))
        (main if (file, line) in main_lines else lesser).append(error)
    return "".join(main + others + lesser)


@contextmanager
def commands_stopped(log: TextIO) -> Iterator[None]:
    """The runner obeys any line that starts with `::`, even one in the message of a benchmark's exception."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}", file=log, flush=True)
    try:
        yield
    finally:
        print(f"::{token}::", file=log, flush=True)


def _location(cause: SiteChange, files: Mapping[str, str]) -> tuple[str, int] | None:
    place = cause.place
    if place and place.line and (file := files.get(place.source_path or "")):
        return file, place.line
    return None


def _shorten(messages: list[str]) -> str:
    left = len(messages) - _MOST_LINES
    return "\n".join(messages[:_MOST_LINES] + [f"and {plural(left, 'more rise')}"] * (left > 0))


def _command(level: str, message: str, title: str = "indybench", **properties: str) -> str:
    pairs = (properties | {"title": title}).items()
    listed = ",".join(f"{key}={_escape(value, also=':,')}" for key, value in pairs)
    return f"::{level} {listed}::{_escape(message)}\n"


def _escape(text: str, also: str = "") -> str:
    return printable(text).translate({ord(each): f"%{ord(each):02X}" for each in f"%\n{also}"})
