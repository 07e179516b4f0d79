"""Sets a benchmark up on the VM and calls it. Python does the calling, so the harness counts nothing."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from indybench.bench.cases import BLACKHOLE, INFRASTRUCTURE, Call, Fixture, Level, ParamField, Recipe
from indybench.bench.crew import Crew, Task
from indybench.bench.errors import BenchError
from indybench.bench.infrastructure import Infrastructure
from indybench.bench.jobs import Probe
from indybench.core.classfile.descriptors import BOXES, source_name
from indybench.core.runtime import threads
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref
from indybench.core.runtime.objects import unbox
from indybench.core.vm import Vm

Meter = Callable[[], AbstractContextManager[object]]
"""Entered around calls of the benchmark method, and never around a fixture."""


def silence_blackhole(vm: Vm) -> None:
    """The real `consume` does work of its own, and allocates now and then."""
    blackhole = _load(vm, BLACKHOLE)
    for method in blackhole.methods:
        if method.name == "consume":
            vm.make_sink(method)
    vm.allocate(blackhole)  # initialises the class once, for all forks


class Trial:
    """One run of one benchmark, from its Level.Trial set-up onwards.

    An invocation is one call on each of its threads.
    """

    def __init__(self, vm: Vm, recipe: Recipe, params: dict[str, str]) -> None:
        self._vm = vm
        self._recipe = recipe
        self._seats = recipe.all_seats
        self._infrastructure = Infrastructure(vm, recipe, params)
        self._crew = Crew(len(self._seats))
        self._objects: dict[tuple[str, int], Ref] = {}
        self._owners: dict[str, list[int]] = {}
        """For each state, the threads that make its objects and run their fixtures."""
        vm.reseed()
        for key, state in recipe.states.items():
            users = [thread for thread, seat in enumerate(self._seats) if key in seat.states]
            self._owners[key] = sorted({self._slot(key, thread): thread for thread in users[::-1]}.values())
            self._crew.run({thread: partial(self._make, key, thread, params) for thread in self._owners[key]})
            self._run(self._bind_all(state.setups, "Trial"))
        self._setups = tuple(fixture for state in recipe.states.values() for fixture in state.setups)

    @contextmanager
    def iteration(self) -> Iterator[None]:
        """The first is the warm-up. For a single-shot benchmark, it stands for as many as its shots need."""
        self._before_each = self._bind_all(self._setups, "Invocation")
        self._after_each = self._bind_all(self._recipe.teardowns, "Invocation")
        self._benchmarks = [self._bind(seat.call, thread) for thread, seat in enumerate(self._seats)]
        self._before = self._bind_all(self._setups, "Iteration")
        self._after = self._bind_all(self._recipe.teardowns, "Iteration")
        self._begin_iteration()
        yield
        self._end_iteration()
        self._infrastructure.end_warmup()

    @property
    def runs_in_batches(self) -> bool:
        """Otherwise Python has a hand in every invocation, which is slow."""
        return not (self._before_each or self._after_each or self._recipe.seats)

    def invoke(self, times: int, meter: Meter) -> None:
        repeat = _take_turns if self._recipe.seats else self._vm.repeat
        while times:
            if not self._invocations_left:
                self._end_iteration()
                self._begin_iteration()
            batch = 1 if self._before_each or self._after_each else min(times, self._invocations_left)
            tasks = {thread: partial(repeat, *bound, batch) for thread, bound in enumerate(self._benchmarks)}
            self._run(self._before_each)
            with meter():
                self._crew.run(tasks)
            self._run(self._after_each)
            times -= batch
            self._invocations_left -= batch

    def result(self) -> Any:
        """What one more call returns."""
        method, arguments = self._bind(self._recipe.call, 0)
        return method(*arguments)

    def finish(self) -> None:
        self._run(self._bind_all(self._recipe.teardowns, "Trial"))

    def _begin_iteration(self) -> None:
        self._invocations_left = self._infrastructure.batch_size if self._recipe.shots else sys.maxsize
        self._infrastructure.signal(started=False, stopped=False)
        self._run(self._before)
        for (key, _), state in self._objects.items():
            for counter in self._recipe.states[key].counters:
                state[state.cls.field(counter)] = 0
        self._infrastructure.signal(started=True, stopped=False)

    def _end_iteration(self) -> None:
        self._infrastructure.signal(started=True, stopped=True)
        self._run(self._after)

    def _slot(self, key: str, thread: int) -> tuple[str, int]:
        """Threads share a state's object if they have the same slot for it."""
        group = self._seats[thread].position.group_index
        return key, {"Thread": thread, "Group": group, "Benchmark": 0}[self._recipe.states[key].scope]

    def _make(self, key: str, thread: int, params: dict[str, str]) -> None:
        state = self._recipe.states[key]
        made = self._objects[self._slot(key, thread)] = self._vm.construct(_load(self._vm, state.class_name))
        for field in state.params:
            self._assign(made, field, params[field.name])

    def _run(self, steps: list[dict[int, Task]]) -> None:
        for tasks in steps:
            self._crew.run(tasks)

    def _bind_all(self, fixtures: tuple[Fixture, ...], level: Level) -> list[dict[int, Task]]:
        def task(call: Call, thread: int) -> Task:
            method, arguments = self._bind(call, thread)
            return partial(method, *arguments)

        return [
            {thread: task(fixture.call, thread) for thread in self._owners[fixture.call.receiver]}
            for fixture in fixtures
            if fixture.level == level
        ]

    def _bind(self, call: Call, thread: int) -> tuple[Method, list[Ref]]:
        def find(key: str) -> Ref:
            if key in INFRASTRUCTURE:
                return self._infrastructure.get(key, thread)
            return self._objects[self._slot(key, thread)]

        method = _load(self._vm, call.owner).method(call.name, call.descriptor)
        arguments = [*map(find, call.arguments)]
        if method.is_static:
            return method, arguments
        receiver = find(call.receiver)
        return receiver.cls.select(method), [receiver, *arguments]

    def _assign(self, state: Ref, param: ParamField, text: str) -> None:
        field = _load(self._vm, param.owner).field(param.name)
        try:
            value = self._convert(text, param.descriptor)
        except (JavaError, ValueError) as error:
            type_name = source_name(param.descriptor)
            raise BenchError(f"@Param {param.name} is of type {type_name}, and cannot be {text!r}") from error
        (field.owner if field.is_static else state)[field] = value

    def _convert(self, text: str, descriptor: str) -> Any:
        """Java does the parsing, so that `1e3f` or `0x1p4` means what it means to JMH."""
        name = BOXES.get(descriptor, descriptor[1:-1])
        if name == "java/lang/String":
            return text
        if name == "java/lang/Boolean" and text not in ("true", "false"):
            raise ValueError(text)
        cls = _load(self._vm, name)
        if name == "java/lang/Character":
            [code] = memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]
            value = cls.method("valueOf", f"(C)L{name};")(code)
        elif value_of := cls.declared_method("valueOf", f"(Ljava/lang/String;)L{name};"):
            value = value_of(text)
        else:
            raise ValueError(text)
        return value["value"] if descriptor in BOXES else value


def probe(vm: Vm, job: Probe) -> str | float | bool:
    vm.set_budget(job.budget)
    value = Trial(vm, job.recipe, {}).result()
    if isinstance(value, Ref):
        boxed = unbox(value)
        value = boxed[1] if boxed else value.call("toString", "()Ljava/lang/String;").text()
    return "null" if value is None else value


def _take_turns(method: Method, arguments: Sequence[Ref], times: int) -> None:
    """Or a thread with short calls would make them all before the next one began."""
    for _ in range(times):
        method(*arguments)
        threads.give_way()


def _load(vm: Vm, name: str) -> JavaClass:
    return vm.load_class(name.replace("/", "."))
