"""Sets a benchmark up on the VM and calls it. Python does the calling, so the harness counts nothing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from indybench.bench.cases import BLACKHOLE, Call, Fixture, Level, ParamField, Recipe
from indybench.bench.errors import BenchError
from indybench.bench.jobs import Probe
from indybench.core.classfile.descriptors import source_name
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref
from indybench.core.runtime.objects import unbox
from indybench.core.vm import Vm

_BOXES = {
    "Z": "Boolean",
    "B": "Byte",
    "C": "Character",
    "S": "Short",
    "I": "Integer",
    "J": "Long",
    "F": "Float",
    "D": "Double",
}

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
    """One run of one benchmark, from its Level.Trial set-up onwards."""

    def __init__(self, vm: Vm, recipe: Recipe, params: dict[str, str]) -> None:
        self._vm = vm
        self._recipe = recipe
        self._objects = {BLACKHOLE: vm.allocate(_load(vm, BLACKHOLE))}
        vm.reseed()
        for key, state in recipe.states.items():
            self._objects[key] = vm.construct(_load(vm, state.class_name))
            for field in state.params:
                self._assign(self._objects[key], field, params[field.name])
            _run(self._bind_all(state.setups, "Trial"))
        self._setups = tuple(fixture for state in recipe.states.values() for fixture in state.setups)
        self._before_each = self._bind_all(self._setups, "Invocation")
        self._after_each = self._bind_all(recipe.teardowns, "Invocation")
        self._benchmark = self._bind(recipe.call)

    @contextmanager
    def iteration(self) -> Iterator[None]:
        _run(self._bind_all(self._setups, "Iteration"))
        yield
        _run(self._bind_all(self._recipe.teardowns, "Iteration"))

    def invoke(self, times: int, meter: Meter) -> None:
        batch = 1 if self._before_each or self._after_each else times
        for _ in range(times // batch):
            _run(self._before_each)
            with meter():
                self._vm.repeat(*self._benchmark, batch)
            _run(self._after_each)

    def result(self) -> Any:
        """What one more invocation returns."""
        method, arguments = self._benchmark
        return method(*arguments)

    def finish(self) -> None:
        _run(self._bind_all(self._recipe.teardowns, "Trial"))

    def _bind_all(self, fixtures: tuple[Fixture, ...], level: Level) -> list[tuple[Method, list[Ref]]]:
        return [self._bind(fixture.call) for fixture in fixtures if fixture.level == level]

    def _bind(self, call: Call) -> tuple[Method, list[Ref]]:
        method = _load(self._vm, call.owner).method(call.name, call.descriptor)
        arguments = [self._objects[key] for key in call.arguments]
        if method.is_static:
            return method, arguments
        receiver = self._objects[call.receiver]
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
        name = f"java/lang/{_BOXES[descriptor]}" if descriptor in _BOXES else descriptor[1:-1]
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
        return value["value"] if descriptor in _BOXES else value


def probe(vm: Vm, job: Probe) -> str | float | bool:
    vm.set_budget(job.budget)
    value = Trial(vm, job.recipe, {}).result()
    if isinstance(value, Ref):
        boxed = unbox(value)
        value = boxed[1] if boxed else value.call("toString", "()Ljava/lang/String;").text()
    return "null" if value is None else value


def _load(vm: Vm, name: str) -> JavaClass:
    return vm.load_class(name.replace("/", "."))


def _run(calls: list[tuple[Method, list[Ref]]]) -> None:
    for method, arguments in calls:
        method(*arguments)
