"""The built-in suite: a folder of sources for each group, with the claims that they test.

`dispatch.Generate` must run once after javac, with the classes folder as its only argument.
"""

import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent
GROUPS = {"closures": ".java", "dispatch": ".java", "kotlin": ".kt", "clojure": ".clj"}
"""Those that run by default, with the suffix of their sources."""
ALL_GROUPS = GROUPS | {"languages": ".java"}

KOTLIN_PACKAGES = {"indy": "kotlin.indy", "class": "kotlin.classes"}
"""Kotlin sources are compiled once for each `-Xlambdas` mode, with this package on their first line."""


def lessons() -> list[dict[str, str | bool]]:
    """What each benchmark class is there to answer, in reading order."""
    return [{"class_name": name, **lesson} for name, lesson in _read("lessons.toml").items()]


def claims() -> list[dict[str, Any]]:
    return [
        claim | {"lesson": f"{group}.{claim['lesson']}"}
        for group in ALL_GROUPS
        for claim in _read(f"{group}/claims.toml")["claims"]
    ]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / name).read_text("utf-8"))
