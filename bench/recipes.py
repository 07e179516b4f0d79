"""JMH's rules for what a benchmark method needs: its states, their parameters and their fixtures."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from indybench.bench.cases import BLACKHOLE, Call, Fixture, ParamField, Recipe, Refusal, State
from indybench.bench.classes import Classes
from indybench.core.classfile import descriptors, flags
from indybench.core.classfile.annotations import annotations
from indybench.core.classfile.parser import Attributed, ClassFile, Member
from indybench.reports.record import Status

Declaration = tuple[ClassFile, Member]

_INFRASTRUCTURE = "org/openjdk/jmh/infra/"

_HARMLESS_JVM_ARGUMENT = re.compile(
    r"-Xm[snx]\w+|-server|-Xint|-Xbatch|-da|-dsa|-XX:[+-](Use\w+GC|AlwaysPreTouch|TieredCompilation)"
)
"""These choose a collector, a heap or a compiler, and leave what the interpreter allocates as it is."""


class RefusedError(Exception):
    def __init__(self, reason: str, status: Status = Status.FAILED) -> None:
        self.refusal = Refusal(status, reason)


def annotation(holder: Attributed, name: str) -> dict[str, Any] | None:
    """The elements written out in one of JMH's annotations, if it is there."""
    return annotations(holder).get(f"Lorg/openjdk/jmh/annotations/{name};")


def source_name(cls: ClassFile) -> str:
    """As JMH names a class: `pkg.Outer.Nested`. A `$` in the source stays."""
    table = cls.indices("InnerClasses")[1:]
    nested = {
        cls.pool.class_name(inner): (cls.pool.class_name(outer), cls.pool.utf8(simple))
        for inner, outer, simple in zip(table[0::4], table[1::4], table[2::4], strict=False)
        if outer and simple
    }
    name, suffix = cls.name, ""
    while name in nested:
        name, simple_name = nested.pop(name)
        suffix = f".{simple_name}{suffix}"
    return name.replace("/", ".") + suffix


class RecipeWriter:
    """Writes the recipe of one benchmark."""

    def __init__(self, classes: Classes, properties: Mapping[str, str]) -> None:
        self.params: dict[str, tuple[str, Sequence[str]]] = {}
        """Each parameter's descriptor and default values. The first field of a name decides."""
        self._classes = classes
        self._properties = properties
        self._states: dict[str, State] = {}
        self._teardowns: dict[str, tuple[Fixture, ...]] = {}
        self._needs: dict[str, list[str]] = {}
        self._unsupported: list[str] = []

    def write(self, cls: ClassFile, declarations: list[Declaration]) -> Recipe:
        owner, method = declarations[0]
        arguments = self._arguments(method, ())
        receiver = self._state(cls, ())
        lineage = self._classes.lineage(cls)
        self._check_support([method, *lineage])
        if len(declarations) > 1:
            raise RefusedError(f"{len(declarations)} @Benchmark methods are named {method.name}")
        operations = (_inherited([method, *lineage], "OperationsPerInvocation") or {}).get("value", 1)
        if operations < 1:
            raise RefusedError("@OperationsPerInvocation must be at least 1")

        # Breadth first from the arguments and the receiver: set-up runs backwards, tear-down forwards.
        order = [key for key in (*arguments, receiver) if key != BLACKHOLE]
        for key in order:
            order += self._needs[key]
        return Recipe(
            Call(receiver, owner.name, method.name, method.descriptor, arguments),
            {key: self._states[key] for key in reversed(order)},
            tuple(fixture for key in dict.fromkeys(order) for fixture in self._teardowns[key]),
            operations,
        )

    def _check_support(self, holders: list[Attributed]) -> None:
        unsupported = self._unsupported
        if annotation(holders[0], "Group") is not None:
            unsupported.append("@Group")
        if (_inherited(holders, "Threads") or {}).get("value", 1) != 1:
            unsupported.append("@Threads other than 1")
        forks = [annotation(holder, "Fork") or {} for holder in holders]
        given = [f"-D{key}={value}" for key, value in self._properties.items()]
        for element in ("jvmArgsPrepend", "jvmArgs", "jvmArgsAppend"):
            unsupported += [
                f"@Fork argument {argument}"
                + " (unless indybench is given it too)" * argument.startswith("-D")
                for argument in next((fork[element] for fork in forks if element in fork), ())
                if argument not in given and not _HARMLESS_JVM_ARGUMENT.fullmatch(argument)
            ]
        if unsupported:
            raise RefusedError(f"not supported: {', '.join(dict.fromkeys(unsupported))}", Status.UNSUPPORTED)

    def _arguments(self, method: Member, dependants: tuple[str, ...]) -> tuple[str, ...]:
        keys = []
        for descriptor in descriptors.split(method.descriptor)[0]:
            name, spelled = descriptor[1:-1], descriptors.source_name(descriptor)
            cls = self._classes.find(name) if descriptor.startswith("L") else None
            if name == BLACKHOLE:
                keys.append(BLACKHOLE)
            elif name.startswith(_INFRASTRUCTURE):
                self._unsupported.append(f"an argument of type {name.removeprefix(_INFRASTRUCTURE)}")
            elif cls and _inherited(self._classes.lineage(cls), "State"):
                keys.append(self._state(cls, dependants))
            elif cls is None and descriptor.startswith("L"):
                raise RefusedError(f"{method.name} takes a {spelled}, which is not on the class path")
            else:
                raise RefusedError(
                    f"{method.name} takes a {spelled}, which is neither a @State nor a Blackhole"
                )
        return tuple(keys)

    def _state(self, cls: ClassFile, dependants: tuple[str, ...]) -> str:
        """Adds the state and those that its fixtures take, and returns its key."""
        if cls.name in dependants:
            raise RefusedError(f"@State {source_name(cls)} depends on itself through its fixtures")
        if cls.flags & flags.ABSTRACT or ("<init>", "()V") not in (
            (m.name, m.descriptor) for m in cls.methods
        ):
            raise RefusedError(
                f"{source_name(cls)} must be concrete and have a constructor without arguments"
            )
        lineage = self._classes.lineage(cls)
        # Each mention of a Scope.Thread state is an object of its own; the other scopes share one.
        scope = (_inherited(lineage, "State") or {}).get("value", "Thread")
        key = f"{cls.name};{len(self._needs)}" if scope == "Thread" else cls.name
        if key not in self._needs:
            self._needs[key] = []
            params = self._param_fields(lineage)
            setups = self._fixtures(key, lineage, "Setup", (*dependants, cls.name))
            self._teardowns[key] = self._fixtures(key, lineage, "TearDown", (*dependants, cls.name))
            self._states[key] = State(cls.name, params, setups)
        return key

    def _fixtures(
        self, key: str, lineage: list[ClassFile], kind: str, dependants: tuple[str, ...]
    ) -> tuple[Fixture, ...]:
        """In the order of their qualified names, which puts neither a superclass nor a subclass first."""
        fixtures = []
        for owner in lineage:
            for method in owner.methods:
                elements = annotation(method, kind)
                if elements is not None and not method.flags & flags.BRIDGE:
                    arguments = self._arguments(method, dependants)
                    self._needs[key] += [need for need in arguments if need != BLACKHOLE]
                    call = Call(key, owner.name, method.name, method.descriptor, arguments)
                    fixtures.append(
                        (source_name(owner), method.name, Fixture(elements.get("value", "Trial"), call))
                    )
        return tuple(fixture for *_, fixture in sorted(fixtures))

    def _param_fields(self, lineage: list[ClassFile]) -> tuple[ParamField, ...]:
        fields = []
        for owner in lineage:
            for field in owner.fields:
                if (elements := annotation(field, "Param")) is not None:
                    values = elements.get("value") or self._enum_constants(field.descriptor)
                    self.params.setdefault(field.name, (field.descriptor, values))
                    fields.append(ParamField(owner.name, field.name, field.descriptor))
        return tuple(fields)

    def _enum_constants(self, descriptor: str) -> list[str]:
        cls = self._classes.find(descriptor[1:-1]) if descriptor.startswith("L") else None
        return [field.name for field in cls.fields if field.flags & flags.ENUM] if cls else []


def _inherited(holders: Sequence[Attributed], name: str) -> dict[str, Any] | None:
    """The annotation on the first holder that has it."""
    return next((found for holder in holders if (found := annotation(holder, name)) is not None), None)
