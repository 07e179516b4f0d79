"""Makes a benchmark's Profile from the traces of its first invocation and of its measured ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from indybench.bench.attribution import causes, closures
from indybench.bench.attribution.causes import Reason, Step
from indybench.bench.attribution.places import Places, order, stable_name
from indybench.bench.attribution.stacks import Stacks
from indybench.core.classfile.constants import describe, simple_type
from indybench.core.classfile.disassembly import disassemble
from indybench.core.runtime.field_layout import size_of
from indybench.core.runtime.model import JavaClass, Method
from indybench.core.runtime.resolution import resolved_method
from indybench.core.tally import is_adapter
from indybench.core.trace import Trace
from indybench.reports.profile import (
    Allocation,
    CallSite,
    DynamicSite,
    Instruction,
    Layout,
    LinkCost,
    Listing,
    Origin,
    Place,
    Profile,
    Receiver,
    Slot,
)


def profile(cold: Trace, warm: Trace, places: Places) -> Profile:
    stacks = Stacks(warm, places)
    allocations = _allocations(warm, stacks, places)
    captures = {allocation.type: allocation.captures for allocation in allocations}
    classes = {closures.type_name(each.cls): each.cls for each in warm.allocations if not each.cls.component}
    return Profile(
        allocations=allocations,
        lines=stacks.lines(),
        frames=stacks.frames(),
        call_sites=tuple(_call_sites(warm, places)),
        dynamic_sites=tuple(_dynamic_sites(warm, Stacks(cold, places).link_costs(), places)),
        layouts=tuple(_layout(name, classes[name], captures[name]) for name in sorted(classes)),
        handle_bytecodes=stacks.handle_bytecodes(),
    )


def listings(trace: Trace, places: Places) -> Iterator[Listing]:
    """Of every method that ran."""
    for method in sorted(trace.executions, key=lambda method: order(places.at(method, 0))):
        body, file, executions = method.member.bytecode(), method.owner.file, trace.executions[method]
        if body and file and any(executions.values()):
            yield Listing(
                name=f"{stable_name(method.owner.java_name)}.{method.name}{method.descriptor}",
                origin=places.origin(method.owner.java_name),
                instructions=tuple(
                    Instruction(
                        bci=bci,
                        line=places.at(method, bci).line,
                        text=text,
                        executions=executions.get(bci, 0),
                    )
                    for bci, text in disassemble(file, body)
                ),
            )


def _allocations(trace: Trace, stacks: Stacks, places: Places) -> tuple[Allocation, ...]:
    """The largest first."""
    sums: dict[tuple[Place, Place | None, str, Reason], Counter[str]] = defaultdict(Counter)
    for each in trace.allocations:
        stack = list(stacks.steps(each.context, each.bci))
        last = places.at(*stack[-1])
        key = (
            places.at(*causes.written_at(stack)),
            last if last.origin is Origin.USER else None,
            closures.type_name(each.cls),
            causes.reason(each.cls, each.native, stack),
        )
        sums[key].update(objects=each.objects, bytes=each.bytes, escaping_bytes=each.escaping_bytes)
    found = [
        Allocation(cause=cause, type=name, captures=captures, place=place, user_place=user_place, **counts)
        for (place, user_place, name, (cause, captures)), counts in sums.items()
    ]
    found.sort(
        key=lambda each: (
            -each.bytes,
            order(each.user_place or each.place),
            order(each.place),
            each.type,
            each.cause,
        )
    )
    return tuple(found)


def _in_order(steps: set[Step], places: Places) -> list[Step]:
    return sorted(steps, key=lambda step: (order(places.at(*step)), step.method.descriptor, step.bci))


def _call_sites(trace: Trace, places: Places) -> Iterator[CallSite]:
    steps = {Step(*key) for key in trace.receivers if not is_adapter(key[0].owner)}
    for method, bci in _in_order(steps, places):
        place, receivers, index = places.at(method, bci), trace.receivers[method, bci], _operand(method, bci)
        callee = resolved_method(method.owner, index)
        hosts = {
            places.origin(cls.java_name.partition("$$Lambda")[0]) for cls in receivers if not cls.component
        }
        if (Origin.USER in {place.origin, *hosts} or len(receivers) > 1) and not (callee and callee.is_sink):
            assert method.owner.file
            counted = [
                Receiver(type=closures.type_name(cls), calls=calls) for cls, calls in receivers.items()
            ]
            yield CallSite(
                place=place,
                callee=describe(method.owner.file, index).partition("(")[0],
                receivers=tuple(sorted(counted, key=lambda receiver: (-receiver.calls, receiver.type))),
            )


def _dynamic_sites(trace: Trace, costs: dict[Step, LinkCost], places: Places) -> Iterator[DynamicSite]:
    steps = {
        Step(method, bci)
        for method, executions in trace.executions.items()
        for bci in executions
        if executions[bci]
    }
    dynamic = {step for step in steps | costs.keys() if closures.bootstrap_at(*step)}
    for step in _in_order(dynamic, places):
        file, bootstrap = step.method.owner.file, closures.bootstrap_at(*step)
        assert file
        assert bootstrap
        handle, *arguments = bootstrap
        owner, name, _ = closures.handle_target(step.method.owner, handle)
        yield DynamicSite(
            place=places.at(*step),
            signature=describe(file, _operand(*step)),
            bootstrap=f"{owner.replace('/', '.')}.{name}",
            static_arguments=tuple(describe(file, argument) for argument in arguments),
            captures=closures.dynamic_arguments(*step),
            executions=trace.executions.get(step.method, {}).get(step.bci, 0),
            link_cost=costs.get(step),
        )


def _operand(method: Method, bci: int) -> int:
    """The pool index of an invoke instruction."""
    body = method.member.bytecode()
    assert body
    return int.from_bytes(body.code[bci + 1 : bci + 3])


def _layout(name: str, cls: JavaClass, captures: tuple[str, ...]) -> Layout:
    """A spun lambda's fields are numbered, so they get the names of what they hold."""
    names = (
        {f"arg${number}": each for number, each in enumerate(captures, 1)} if closures.is_lambda(cls) else {}
    )
    slots: list[Slot] = []
    ancestor: JavaClass | None = cls
    while ancestor:
        slots += [
            Slot(
                offset=field.offset,
                size=size_of(field.descriptor),
                type=simple_type(field.descriptor),
                name=names.get(field.name, field.name),
            )
            for field in ancestor.fields
            if not field.is_static
        ]
        ancestor = ancestor.superclass
    return Layout(
        type=name, size=cls.instance_size, fields=tuple(sorted(slots, key=lambda slot: slot.offset))
    )
