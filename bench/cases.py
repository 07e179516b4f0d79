"""A benchmark as discovery describes it and the harness runs it. Class names are in internal form."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from indybench.reports.record import Status, identity

BLACKHOLE = "org/openjdk/jmh/infra/Blackhole"
CONTROL = "org/openjdk/jmh/infra/Control"
BENCHMARK_PARAMS = "org/openjdk/jmh/infra/BenchmarkParams"
ITERATION_PARAMS = "org/openjdk/jmh/infra/IterationParams"
THREAD_PARAMS = "org/openjdk/jmh/infra/ThreadParams"
INFRASTRUCTURE = (BLACKHOLE, CONTROL, BENCHMARK_PARAMS, ITERATION_PARAMS, THREAD_PARAMS)

Level = Literal["Trial", "Iteration", "Invocation"]


class Call(NamedTuple):
    """A call of a benchmark method or a fixture. Objects are named by their keys in `Recipe.states`."""

    receiver: str
    owner: str
    name: str
    descriptor: str
    arguments: tuple[str, ...]
    """A name in INFRASTRUCTURE stands for JMH's object of that class."""


class Fixture(NamedTuple):
    level: Level
    call: Call


class ParamField(NamedTuple):
    owner: str
    name: str
    descriptor: str


class State(NamedTuple):
    """One @State object for each thread, for each group or for all, as its scope says."""

    class_name: str
    params: tuple[ParamField, ...]
    setups: tuple[Fixture, ...]
    scope: Literal["Thread", "Group", "Benchmark"] = "Thread"
    counters: tuple[str, ...] = ()
    """The fields of @AuxCounters, which are zeroed for each iteration."""


class Position(NamedTuple):
    """The arguments of ThreadParams. A subgroup is the threads of a group that run one method."""

    thread_index: int = 0
    thread_count: int = 1
    group_index: int = 0
    group_count: int = 1
    subgroup_index: int = 0
    subgroup_count: int = 1
    group_thread_index: int = 0
    group_thread_count: int = 1
    subgroup_thread_index: int = 0
    subgroup_thread_count: int = 1


class Seat(NamedTuple):
    """What one thread does."""

    call: Call
    states: frozenset[str]
    position: Position


class Shots(NamedTuple):
    """The invocations in one iteration of a SingleShotTime benchmark: JMH's batch sizes."""

    warmup: int
    measurement: int


class Recipe(NamedTuple):
    """How to run a benchmark method, whatever values its parameters have."""

    call: Call
    states: Mapping[str, State]
    """In the order in which they are set up."""
    teardowns: tuple[Fixture, ...]
    operations_per_invocation: int
    """On all threads together."""
    runtime: str | None = None
    """A class that starts a language's runtime. It is initialised once, before benchmarks are forked."""
    jvm_arguments: tuple[str, ...] = ()
    """Those of @Fork that can change a count."""
    seats: tuple[Seat, ...] = ()
    """Empty if one thread makes `call`."""
    name: str = ""
    shots: Shots | None = None
    """None unless it is single-shot and has fixtures to run between the shots."""

    @property
    def all_seats(self) -> tuple[Seat, ...]:
        return self.seats or (Seat(self.call, frozenset(self.states), Position()),)


class Refusal(NamedTuple):
    """Why a benchmark has no result."""

    status: Status
    reason: str
    out_of_budget: bool = False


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
