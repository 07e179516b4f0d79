"""A benchmark as discovery describes it and the harness runs it. Class names are in internal form."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from indybench.reports.record import Status, identity

BLACKHOLE = "org/openjdk/jmh/infra/Blackhole"

Level = Literal["Trial", "Iteration", "Invocation"]


class Call(NamedTuple):
    """A call of a benchmark method or a fixture. Objects are named by their keys in `Recipe.states`."""

    receiver: str
    owner: str
    name: str
    descriptor: str
    arguments: tuple[str, ...]
    """BLACKHOLE stands for the Blackhole."""


class Fixture(NamedTuple):
    level: Level
    call: Call


class ParamField(NamedTuple):
    owner: str
    name: str
    descriptor: str


class State(NamedTuple):
    """One @State object."""

    class_name: str
    params: tuple[ParamField, ...]
    setups: tuple[Fixture, ...]


class Recipe(NamedTuple):
    """How to run a benchmark method, whatever values its parameters have."""

    call: Call
    states: Mapping[str, State]
    """In the order in which they are set up."""
    teardowns: tuple[Fixture, ...]
    operations_per_invocation: int
    runtime: str | None = None
    """A class that starts a language's runtime. It is initialised once, before benchmarks are forked."""


class Refusal(NamedTuple):
    """Why a benchmark has no result."""

    status: Status
    reason: str


class Case(NamedTuple):
    """A benchmark method with one value for each parameter."""

    name: str
    params: dict[str, str]
    recipe: Recipe | Refusal
    jmh_name: str
    """Differs from `name` for a Clojure function."""

    @property
    def id(self) -> str:
        return identity(self.name, self.params)
