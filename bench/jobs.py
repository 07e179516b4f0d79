"""What is asked of a worker and what it answers. The asking side never imports the VM."""

from typing import NamedTuple

from indybench.bench.cases import Recipe
from indybench.reports.profile import Listing, Profile, Site
from indybench.reports.record import Plan, Totals


class Count(NamedTuple):
    """Answered with Counted, or with a Plan to ask again by."""

    recipe: Recipe
    params: dict[str, str]
    budget: int
    plan: Plan | None


class Counted(NamedTuple):
    plan: Plan
    totals: Totals
    cold: Totals
    sites: tuple[Site, ...]
    thread_error: str | None = None


class Time(NamedTuple):
    """Answered with Samples."""

    recipe: Recipe
    params: dict[str, str]
    budget: int
    warmup: int


class Samples(NamedTuple):
    """As a pyperf Run has them: seconds an operation, and invocations a sample."""

    loops: int
    values: list[float]
    warmups: list[tuple[int, float]]


class Replay(NamedTuple):
    """Answered with Replayed."""

    recipe: Recipe
    params: dict[str, str]
    budget: int
    plan: Plan
    totals: Totals
    """What counting found, and the replay must find again."""
    cold: Totals
    internals: bool


class Internals(NamedTuple):
    """What is too bulky for the record."""

    listings: list[Listing]
    spun: list[tuple[str, bytes]]
    """The name and bytes of each class that was spun for the benchmark, or spun earlier and run by it."""


class Replayed(NamedTuple):
    peak_live_bytes: int
    profile: Profile
    internals: Internals | None


class Probe(NamedTuple):
    """Answered with what one invocation returns: a number or a boolean, or else its `toString()`."""

    recipe: Recipe
    budget: int


Job = Count | Time | Replay | Probe
