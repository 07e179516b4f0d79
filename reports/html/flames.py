"""Flame graphs, as boxes placed on a scale from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from indybench.reports.profile import Origin
from indybench.reports.record import Benchmark
from indybench.reports.sites import unnumbered

_NARROWEST = 0.003
_DEEPEST = 40
_MOST_METHODS = 12
_NOISE = 1e-6
"""Of adding up fractions."""


@dataclass(slots=True)
class _Node:
    """Each list has a figure for each run, per operation."""

    name: str
    origin: Origin
    own: list[float]
    total: list[float] = field(default_factory=list)
    width: float = 0
    callees: dict[str, "_Node"] = field(default_factory=dict)


class Box(NamedTuple):
    name: str
    origin: Origin
    depth: int
    start: float
    end: float
    totals: list[float]
    """For each run, with the method's callees."""
    change: float
    """From the first run to the last, as a share of its width."""

    @property
    def trend(self) -> str:
        return "level" if abs(self.change) < _NOISE else "rose" if self.change > 0 else "fell"


class Flame(NamedTuple):
    boxes: list[Box]
    is_cut: bool
    """Calls go deeper than is drawn."""
    methods: list[tuple[str, list[float]]]
    """Those that count most themselves, or that changed most, with their own count in each run."""

    @property
    def depth(self) -> int:
        return max(box.depth for box in self.boxes) + 1


def flame(weight: str, *runs: Benchmark) -> Flame | None:
    """Of one run, or of two, whose frames are matched whatever serial numbers the compiler gave them.

    A frame is as wide as in the run where it is widest, so that what went away still shows.
    """
    key = unnumbered if runs[1:] else str
    root = _Node("", Origin.USER, [0.0] * len(runs))
    nodes = [root]
    for index, benchmark in enumerate(runs):
        if not (benchmark.profile and benchmark.plan):
            return None
        placed: list[_Node] = []
        for frame in benchmark.profile.frames:
            callees = (root if frame.caller is None else placed[frame.caller]).callees
            if (name := key(frame.name)) not in callees:
                callees[name] = _Node(name, frame.origin, [0.0] * len(runs))
                nodes.append(callees[name])
            placed.append(callees[name])
            placed[-1].name = frame.name
            placed[-1].own[index] += getattr(frame, weight) / benchmark.plan.operations

    for node in reversed(nodes):  # a callee comes after its caller
        callees = node.callees
        node.total = [sum(each) for each in zip(node.own, *(c.total for c in callees.values()), strict=True)]
        node.width = max(node.own) + sum(callee.width for callee in callees.values())
    boxes = _boxes(root) if root.width else []
    if not boxes:
        return None
    shown = [box for box in boxes if box.depth < _DEEPEST]
    return Flame(shown, len(shown) < len(boxes), _methods(nodes[1:], key))


def _boxes(root: _Node) -> list[Box]:
    """Callees stand to the left within their caller, the widest first."""
    boxes: list[Box] = []
    callers = [(root, 0, 0.0)]
    for caller, depth, start in callers:
        for node in sorted(caller.callees.values(), key=lambda callee: -callee.width):
            end = start + node.width / root.width
            if end - start >= _NARROWEST and depth <= _DEEPEST:
                change = (node.total[-1] - node.total[0]) / node.width
                boxes.append(Box(node.name, node.origin, depth, start, end, node.total, change))
                callers.append((node, depth + 1, start))
            start = end
    return boxes


def _methods(nodes: list[_Node], key: Callable[[str], str]) -> list[tuple[str, list[float]]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[key(node.name)].append(node)
    methods = {
        same[-1].name: [sum(run) for run in zip(*(node.own for node in same), strict=True)]
        for same in groups.values()
    }
    ranks = {name: abs(own[-1] - own[0]) if len(own) > 1 else own[0] for name, own in methods.items()}
    return [
        (name, methods[name]) for name, rank in Counter(ranks).most_common(_MOST_METHODS) if rank > _NOISE
    ]
