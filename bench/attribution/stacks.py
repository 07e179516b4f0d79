"""The tree of calls in a trace: who is behind each context, and the frames of a flame graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress

from indybench.bench.attribution import closures
from indybench.bench.attribution.causes import Step
from indybench.bench.attribution.places import Places, order, stable_name
from indybench.core.tally import is_adapter
from indybench.core.trace import Trace
from indybench.reports.profile import REST, Frame, Line, LinkCost, Origin, Place

_DETAIL = 2000
"""A tree of more frames loses those that, with their callees, have under this fraction of each count."""

_LINKER = "java/lang/invoke/MethodHandleNatives"


class Stacks:
    def __init__(self, trace: Trace, places: Places) -> None:
        self._trace = trace
        self._places = places

    def steps(self, context: int | None, bci: int) -> Iterator[Step]:
        """From this instruction down to the nearest frame of the user's, or else to the bottom."""
        while context is not None:
            caller, call_bci, method, _ = self._trace.contexts[context]
            yield Step(method, bci)
            if self._places.origin(method.owner.java_name) is Origin.USER:
                return
            context, bci = caller, call_bci

    def lines(self) -> tuple[Line, ...]:
        sums: dict[Place, Counter[str]] = defaultdict(Counter)
        for method, executions in self._trace.executions.items():
            if self._places.origin(method.owner.java_name) is Origin.USER:
                for bci, times in executions.items():
                    sums[self._places.at(method, bci)]["bytecodes"] += times
        contexts = self._trace.contexts
        behind: list[Place | None] = []
        for (caller, call_bci, method, bytecodes), by_handle in zip(contexts, self._by_handle, strict=True):
            place = None
            if caller is not None and self._places.origin(method.owner.java_name) is not Origin.USER:
                call = self._places.at(contexts[caller].method, call_bci)
                place = call if call.origin is Origin.USER else behind[caller]
            behind.append(place)
            if place:
                sums[place]["adapter_bytecodes" if is_adapter(method.owner) else "bytecodes"] += bytecodes
                sums[place]["handle_bytecodes"] += bytecodes * by_handle
        for (context, bci), size in self._trace.copies.items():
            call = self._places.at(contexts[context].method, bci)
            if place := call if call.origin is Origin.USER else behind[context]:
                sums[place]["copied_bytes"] += size
        return tuple(
            Line(place=place, **sums[place]) for place in sorted(sums, key=order) if sums[place].total()
        )

    def handle_bytecodes(self) -> int:
        return sum(context.bytecodes for context in compress(self._trace.contexts, self._by_handle))

    @cached_property
    def _by_handle(self) -> list[bool]:
        """For each context, whether it is an adapter that counts as `Profile.handle_bytecodes`."""
        found: list[bool] = []
        for caller, call_bci, method, _ in self._trace.contexts:
            if not is_adapter(method.owner) or closures.is_lambda(method.owner):
                found.append(False)
            elif caller is None:
                found.append(True)
            elif is_adapter((calling := self._trace.contexts[caller].method).owner):
                found.append(found[caller])
            else:
                found.append(not closures.bootstrap_at(calling, call_bci))
        return found

    def link_costs(self) -> dict[Step, LinkCost]:
        """By the instruction that had the VM call java.lang.invoke, with whatever that linked in turn."""
        linking: list[Step | None] = []
        work: Counter[Step | None] = Counter()
        allocated: Counter[Step | None] = Counter()
        for caller, call_bci, method, bytecodes in self._trace.contexts:
            step = None if caller is None else linking[caller]
            if caller is not None and step is None and method.owner.name == _LINKER:
                step = Step(self._trace.contexts[caller].method, call_bci)
            linking.append(step)
            work[step] += bytecodes
        for allocation in self._trace.allocations:
            allocated[linking[allocation.context]] += allocation.bytes
        return {step: LinkCost(bytecodes=work[step], bytes=allocated[step]) for step in work if step}

    def frames(self) -> tuple[Frame, ...]:
        """Calls of one method from different lines of its caller make one frame."""
        contexts = self._trace.contexts
        indices: dict[tuple[int | None, str, Origin], int] = {}
        merged: list[int] = []
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        for (caller, _, method, _), own in zip(contexts, self._own_counts(), strict=True):
            owner = method.owner.java_name
            key = (
                None if caller is None else merged[caller],
                f"{stable_name(owner)}.{method.name}",
                self._places.origin(owner),
            )
            merged.append(indices.setdefault(key, len(indices)))
            counts[merged[-1]].update(own)
        return _prune([*indices], counts)

    def _own_counts(self) -> list[Counter[str]]:
        counts = [Counter(bytecodes=context.bytecodes) for context in self._trace.contexts]
        for allocation in self._trace.allocations:
            counts[allocation.context].update(
                bytes=allocation.bytes, escaping_bytes=allocation.escaping_bytes
            )
        return counts


def _prune(nodes: list[tuple[int | None, str, Origin]], own: dict[int, Counter[str]]) -> tuple[Frame, ...]:
    """Also sorts callees by name, so that the order in which the VM first met them does not show."""
    callees: dict[int | None, list[int]] = defaultdict(list)
    whole: dict[int | None, Counter[str]] = defaultdict(Counter)
    for index in reversed(range(len(nodes))):
        whole[index] += own[index]
        whole[nodes[index][0]] += whole[index]
        callees[nodes[index][0]].append(index)

    def matters(index: int) -> bool:
        return any(
            len(nodes) <= _DETAIL or count * _DETAIL >= whole[None][name]
            for name, count in whole[index].items()
        )

    frames: list[Frame] = []
    pending: list[tuple[int | None, int | None]] = [(None, None)]
    while pending:
        node, caller = pending.pop()
        if node is not None:
            frames.append(Frame(caller=caller, name=nodes[node][1], origin=nodes[node][2], **own[node]))
            caller = len(frames) - 1
        kept = sorted(filter(matters, callees[node]), key=lambda index: nodes[index][1], reverse=True)
        pending += [(index, caller) for index in kept]
        small = [index for index in callees[node] if whole[index] and not matters(index)]
        if small:
            rest = sum((whole[index] for index in small), Counter[str]())
            frames.append(
                Frame(caller=caller, name=REST, origin=nodes[small[0] if node is None else node][2], **rest)
            )
    return tuple(frames)
