"""The objects that JMH itself hands to benchmarks and fixtures."""

from typing import Any

from indybench.bench.cases import (
    BENCHMARK_PARAMS,
    BLACKHOLE,
    CONTROL,
    ITERATION_PARAMS,
    THREAD_PARAMS,
    Recipe,
    Shots,
)
from indybench.bench.errors import BenchError
from indybench.core.classfile.descriptors import split
from indybench.core.runtime.model import JavaClass, Ref
from indybench.core.runtime.objects import array_from, call_static, construct
from indybench.core.vm import Vm

_JMH = "org/openjdk/jmh/"


class Infrastructure:
    """Makes each when it is first asked for, so that other benchmarks load none of their classes."""

    def __init__(self, vm: Vm, recipe: Recipe, params: dict[str, str]) -> None:
        self._vm = vm
        self._recipe = recipe
        self._params = params
        self._blackhole = vm.allocate(self._load(BLACKHOLE))
        self._control: Ref | None = None
        self._iteration_type = "WARMUP"
        self._batch_sizes = dict(zip(("WARMUP", "MEASUREMENT"), recipe.shots or Shots(1, 1), strict=True))

    @property
    def batch_size(self) -> int:
        return self._batch_sizes[self._iteration_type]

    def get(self, name: str, thread: int) -> Ref:
        if name == CONTROL:
            if self._control is None:
                self._control = self._new(CONTROL)
            return self._control
        if name == THREAD_PARAMS:
            return self._new(name, *self._recipe.all_seats[thread].position)
        if name == ITERATION_PARAMS:
            return self._iteration_params(self._iteration_type)
        return self._benchmark_params() if name == BENCHMARK_PARAMS else self._blackhole

    def signal(self, *, started: bool, stopped: bool) -> None:
        if self._control is not None:
            self._control["startMeasurement"], self._control["stopMeasurement"] = started, stopped

    def end_warmup(self) -> None:
        self._iteration_type = "MEASUREMENT"

    def _iteration_params(self, kind: str) -> Ref:
        constant = self._constant(f"{_JMH}runner/IterationType", kind)
        return self._new(ITERATION_PARAMS, constant, 1, self._no_time(), self._batch_sizes[kind])

    def _benchmark_params(self) -> Ref:
        recipe, seats = self._recipe, self._recipe.all_seats
        workload = self._new(f"{_JMH}runner/WorkloadParams")
        for name, value in self._params.items():
            workload.call("put", "(Ljava/lang/String;Ljava/lang/String;I)V", name, value, 0)
        subgroups = {seat.call.name: seat.position.subgroup_thread_count for seat in seats}
        text = "Ljava/lang/String;"
        home, jdk_version, vm_name, vm_version = (
            call_static("java/lang/System", "getProperty", f"({text}){text}", f"java.{key}").text()
            for key in ("home", "version", "vm.name", "vm.version")
        )
        return self._new(
            BENCHMARK_PARAMS,
            *(recipe.name, recipe.name, True, len(seats), array_from("int", [*subgroups.values()])),
            _list(*subgroups) if len(subgroups) > 1 else _list(),
            *(1, 0, self._iteration_params("WARMUP"), self._iteration_params("MEASUREMENT")),
            self._constant(f"{_JMH}annotations/Mode", "SingleShotTime" if recipe.shots else "AverageTime"),
            workload,
            self._constant("java/util/concurrent/TimeUnit", "NANOSECONDS"),
            recipe.operations_per_invocation // len(seats),
            *(f"{home}/bin/java", _list(*recipe.jvm_arguments), jdk_version, vm_name, vm_version),
            self._load(f"{_JMH}util/Version").method("getPlainVersion", f"(){text}")(),
            self._no_time(),
        )

    def _no_time(self) -> Ref:
        return self._constant(f"{_JMH}runner/options/TimeValue", "NONE")

    def _constant(self, class_name: str, name: str) -> Ref:
        cls = self._load(class_name)
        self._vm.allocate(cls)  # which initialises it
        value: Ref = cls[cls.field(name)]
        return value

    def _new(self, class_name: str, *arguments: Any) -> Ref:
        cls = self._load(class_name)
        for method in cls.methods:
            if method.name == "<init>" and len(split(method.descriptor)[0]) == len(arguments):
                return self._vm.construct(cls, method.descriptor, *arguments)
        raise BenchError(f"cannot make a {cls.java_name} of this version of JMH: build with 1.37")

    def _load(self, name: str) -> JavaClass:
        return self._vm.load_class(name)


def _list(*texts: str) -> Ref:
    result = construct("java/util/ArrayList")
    for text in texts:
        result.call("add", "(Ljava/lang/Object;)Z", text)
    return result
