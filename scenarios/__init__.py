"""The built-in suite: a folder of JMH sources for each group.

`dispatch.Generate` must run once after javac, with the classes folder as its only argument.
"""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent
GROUPS = ("closures", "dispatch")


def lessons() -> list[dict[str, str | bool]]:
    """What each benchmark class is there to answer, in reading order."""
    with (ROOT / "lessons.toml").open("rb") as file:
        return [{"class_name": name, **lesson} for name, lesson in tomllib.load(file).items()]
