"""JMH's rules for what a benchmark method needs: its states, their parameters and their fixtures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

from indybench.bench import jvm_arguments
from indybench.bench.cases import (
    INFRASTRUCTURE,
    Call,
    Fixture,
    Level,
    ParamField,
    Position,
    Recipe,
    Refusal,
    Seat,
    Shots,
    State,
)
from indybench.bench.classes import Classes
from indybench.core.classfile import descriptors, flags
from indybench.core.classfile.annotations import annotations
from indybench.core.classfile.parser import Attributed, ClassFile, Member
from indybench.core.errors import ClassFormatError
from indybench.core.options import Options
from indybench.reports.record import Status

Declaration = tuple[ClassFile, Member]

_MOST_THREADS = 4096
_MOST_STATES = 1000
_DEEPEST_STATES = 50
_MAX_THREADS = -1
"""Threads.MAX: one for each processor."""


def _is_anything(value: object) -> bool:
    return True


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


_ELEMENTS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(["Param.value", "BenchmarkMode.value"], _is_texts),
    **dict.fromkeys(["Fork.jvmArgs", "Fork.jvmArgsPrepend", "Fork.jvmArgsAppend"], _is_texts),
    **dict.fromkeys(["Setup.value", "TearDown.value"], lambda value: value in get_args(Level)),
    **dict.fromkeys(["Threads.value", "GroupThreads.value"], lambda value: type(value) is int),
    **dict.fromkeys(["Warmup.batchSize", "Measurement.batchSize"], lambda value: type(value) is int),
    "OperationsPerInvocation.value": lambda value: type(value) is int,
    "State.value": lambda value: value in ("Thread", "Group", "Benchmark"),
    "Group.value": lambda value: isinstance(value, str),
}
"""What the elements that we read can be. No format check looks inside annotations."""


class RefusedError(Exception):
    def __init__(self, reason: str, status: Status = Status.FAILED) -> None:
        self.refusal = Refusal(status, reason)


def annotation(holder: Attributed, name: str) -> dict[str, Any] | None:
    """The elements written out in one of JMH's annotations, if it is there."""
    elements = annotations(holder).get(f"Lorg/openjdk/jmh/annotations/{name};")
    for element, value in (elements or {}).items():
        if not _ELEMENTS.get(f"{name}.{element}", _is_anything)(value):
            raise ClassFormatError(f"@{name} has {element}={value!r}")
    return elements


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

    def __init__(self, classes: Classes) -> None:
        self.params: dict[str, tuple[str, Sequence[str]]] = {}
        """Each parameter's descriptor and default values. The first field of a name decides."""
        self._classes = classes
        self._states: dict[str, State] = {}
        self._teardowns: dict[str, tuple[Fixture, ...]] = {}
        self._needs: dict[str, list[str]] = {}
        self._mentions: Counter[tuple[str, ...]] = Counter()

    def write(self, name: str, cls: ClassFile, declarations: list[Declaration]) -> Recipe:
        """Several declarations are the methods of a @Group."""
        declarations = sorted(declarations, key=lambda each: each[1].name)
        methods = [method for _, method in declarations]
        calls = []
        for owner, method in declarations:
            # The methods run on different threads, so they can have the same keys and be set up together.
            self._mentions = Counter({path: n for path, n in self._mentions.items() if len(path) > 1})
            arguments = self._arguments(method, ())
            calls.append(Call(self._state(cls, ()), owner.name, method.name, method.descriptor, arguments))
        if len(methods) > 1 and any(annotation(method, "Group") is None for method in methods):
            raise RefusedError(f"{len(methods)} @Benchmark methods are named {name.rpartition('.')[2]}")
        holders = [*methods, *self._classes.lineage(cls)]
        operations = (_inherited(holders, "OperationsPerInvocation") or {}).get("value", 1)
        if operations < 1:
            raise RefusedError("@OperationsPerInvocation must be at least 1")
        seats = tuple(
            Seat(call := calls[position.subgroup_index], frozenset(self._needed_by([call])), position)
            for position in _positions(methods, holders)
        )

        order = self._needed_by(calls)  # set-up runs backwards, tear-down forwards
        states = {key: self._states[key] for key in reversed(order)}
        teardowns = tuple(fixture for key in dict.fromkeys(order) for fixture in self._teardowns[key])
        fixtures = [*teardowns, *(fixture for state in states.values() for fixture in state.setups)]
        return Recipe(
            calls[0],
            states,
            teardowns,
            operations * len(seats),
            jvm_arguments=_fork_arguments(holders),
            seats=seats if len(seats) > 1 else (),
            name=name,
            shots=_shots(holders) if any(fixture.level == "Iteration" for fixture in fixtures) else None,
        )

    def _needed_by(self, calls: Iterable[Call]) -> list[str]:
        """States, breadth first from the arguments and the receiver."""
        order = [key for call in calls for key in (*call.arguments, call.receiver) if key in self._states]
        for key in order:
            order += self._needs[key]
        return order

    def _arguments(self, method: Member, dependants: tuple[str, ...]) -> tuple[str, ...]:
        keys = []
        for descriptor in descriptors.split(method.descriptor)[0]:
            name, spelled = descriptor[1:-1], descriptors.source_name(descriptor)
            cls = self._classes.find(name) if descriptor.startswith("L") else None
            if name in INFRASTRUCTURE:
                keys.append(name)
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
        if len(dependants) >= _DEEPEST_STATES or len(self._needs) >= _MOST_STATES:
            raise RefusedError(
                f"it may have {_MOST_STATES:,} @State objects, {_DEEPEST_STATES} deep, at most"
            )
        if cls.flags & flags.ACC_ABSTRACT or ("<init>", "()V") not in (
            (m.name, m.descriptor) for m in cls.methods
        ):
            raise RefusedError(
                f"{source_name(cls)} must be concrete and have a constructor without arguments"
            )
        lineage = self._classes.lineage(cls)
        # Each mention of a Scope.Thread state is an object of its own; the other scopes share one.
        scope = (_inherited(lineage, "State") or {}).get("value", "Thread")
        path = (*dependants, cls.name)
        self._mentions[path] += 1
        key = f"{';'.join(path)};{self._mentions[path]}" if scope == "Thread" else cls.name
        if key not in self._needs:
            self._needs[key] = []
            params = self._param_fields(lineage)
            setups = self._fixtures(key, lineage, "Setup", path)
            self._teardowns[key] = self._fixtures(key, lineage, "TearDown", path)
            self._states[key] = State(cls.name, params, setups, scope, _counters(lineage))
        return key

    def _fixtures(
        self, key: str, lineage: list[ClassFile], kind: str, dependants: tuple[str, ...]
    ) -> tuple[Fixture, ...]:
        """In the order of their qualified names, which puts neither a superclass nor a subclass first."""
        fixtures = []
        for owner in lineage:
            for method in owner.methods:
                elements = annotation(method, kind)
                if elements is not None and not method.flags & flags.ACC_BRIDGE:
                    arguments = self._arguments(method, dependants)
                    self._needs[key] += [need for need in arguments if need not in INFRASTRUCTURE]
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
        return [field.name for field in cls.fields if field.flags & flags.ACC_ENUM] if cls else []


def _positions(methods: list[Member], holders: Sequence[Attributed]) -> list[Position]:
    """As in JMH, @Threads is rounded up to a whole number of groups."""
    sizes = [(annotation(method, "GroupThreads") or {}).get("value", 1) for method in methods]
    wanted = (_inherited(holders, "Threads") or {}).get("value", 1)
    if wanted == _MAX_THREADS:
        wanted = Options._field_defaults["processors"]
    if wanted < 1 or min(sizes) < 0 or not any(sizes):
        raise RefusedError("@Threads and @GroupThreads must ask for at least one thread")
    if max(wanted, sum(sizes)) > _MOST_THREADS:
        raise RefusedError(f"@Threads and @GroupThreads may ask for at most {_MOST_THREADS:,} threads")
    members = [(subgroup, index) for subgroup, size in enumerate(sizes) for index in range(size)]
    size = len(members)
    groups = -(-wanted // size)
    return [
        Position(
            *(group * size + member, groups * size),
            *(group, groups),
            *(subgroup, len(sizes)),
            *(member, size),
            *(index, sizes[subgroup]),
        )
        for group in range(groups)
        for member, (subgroup, index) in enumerate(members)
    ]


def _shots(holders: Sequence[Attributed]) -> Shots | None:
    """A benchmark that also has a timed mode can bear any number of invocations in an iteration."""
    if set(_element(holders, "BenchmarkMode", "value", ())) != {"SingleShotTime"}:
        return None
    return Shots(*(max(1, _element(holders, kind, "batchSize", 1)) for kind in ("Warmup", "Measurement")))


def _fork_arguments(holders: Sequence[Attributed]) -> tuple[str, ...]:
    arguments = jvm_arguments.significant(
        argument
        for element in ("jvmArgsPrepend", "jvmArgs", "jvmArgsAppend")
        for argument in _element(holders, "Fork", element, ())
    )
    if refused := [argument for argument in arguments if not jvm_arguments.is_supported(argument)]:
        raise RefusedError(f"not supported in @Fork: {' '.join(refused)}", Status.UNSUPPORTED)
    return arguments


def _counters(lineage: list[ClassFile]) -> tuple[str, ...]:
    fields = lineage[0].fields if annotation(lineage[0], "AuxCounters") is not None else ()
    return tuple(
        field.name
        for field in fields
        if field.flags & (flags.ACC_PUBLIC | flags.ACC_STATIC) == flags.ACC_PUBLIC
        and field.descriptor in "BSIJFD"
    )


def _element(holders: Sequence[Attributed], name: str, element: str, default: Any) -> Any:
    """From the first holder whose annotation writes it out."""
    written = (annotation(holder, name) or {} for holder in holders)
    return next((elements[element] for elements in written if element in elements), default)


def _inherited(holders: Sequence[Attributed], name: str) -> dict[str, Any] | None:
    """The annotation on the first holder that has it."""
    return next((found for holder in holders if (found := annotation(holder, name)) is not None), None)
