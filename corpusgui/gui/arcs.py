"""Routing dependency arcs so that neither they nor their labels run into one another."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

PORT_GAP = 6.0
CORNER = 7.0
_CENTRED_UP_TO = 280.0


class Wanted(NamedTuple):
    dependent: int
    head: int | None
    """None for an arc with one end only: a root, or a head that is missing."""
    label_width: float


class Route(NamedTuple):
    level: int
    head_x: float
    dependent_x: float
    label_x: float
    """The middle of the label."""


def room(arcs: Sequence[Wanted]) -> dict[int, list[tuple[int, float]]]:
    """For each node, the earlier nodes that it has an arc with, and how far from them its label keeps it."""
    ports: dict[int | None, int] = defaultdict(int)
    for arc in arcs:
        ports[arc.dependent] += 1
        ports[arc.head] += 1
    needed = defaultdict(list)
    for dependent, head, width in arcs:
        if head is not None:
            spread = min(ports[head] + ports[dependent] - 2, 12) * PORT_GAP / 2
            needed[max(dependent, head)].append((min(dependent, head), width + 2 * CORNER + spread))
    return needed


def route(arcs: Sequence[Wanted], middles: Sequence[float]) -> list[Route]:
    levels = levels_of(arcs, len(middles))
    # At each node the arcs from the left come first, lowest first; those to the right last, lowest last.
    ends = defaultdict(list)
    for number, (dependent, head, _) in enumerate(arcs):
        if head is None:
            ends[dependent].append((0, 0, number))
        else:
            ends[max(dependent, head)].append((-1, levels[number], number))
            ends[min(dependent, head)].append((1, -levels[number], number))
    ports = {}
    for node, own in ends.items():
        gap = PORT_GAP * min(1, 6 / len(own))
        for place, (*_, number) in enumerate(sorted(own)):
            ports[number, node] = middles[node] + gap * (place - (len(own) - 1) / 2)
    routes = []
    for number, (dependent, head, width) in enumerate(arcs):
        start, end = ports[number, dependent], ports[number, dependent if head is None else head]
        between = range(0) if head is None else range(min(dependent, head) + 1, max(dependent, head))[:200]
        crossing = [
            ports[other, node] for node in between for *_, other in ends.get(node, ()) if levels[other] > levels[number]
        ]
        routes.append(Route(levels[number], end, start, _label_place(start, end, width, crossing)))
    return routes


def levels_of(arcs: Sequence[Wanted], nodes: int) -> list[int]:
    """Each arc runs above all shorter ones that it overlaps. Arcs with one end come from above them all."""
    heights, levels = [0] * nodes, {}
    spans = [(abs(a.head - a.dependent), min(a.head, a.dependent), n) for n, a in enumerate(arcs) if a.head is not None]
    for length, start, number in sorted(spans):
        levels[number] = max(heights[start : start + length]) + 1
        heights[start : start + length] = [levels[number]] * length
    top = max(heights, default=0) + 1
    return [levels.get(number, top) for number in range(len(arcs))]


def _label_place(dependent: float, head: float, width: float, crossing: Sequence[float]) -> float:
    """In the middle of a short arc; on a long one near its dependent, where it is seen without scrolling."""
    length, towards = abs(head - dependent), 1 if head > dependent else -1
    wanted = length / 2 if length <= max(_CENTRED_UP_TO, width + 60) else width / 2 + 24
    obstacles = sorted(abs(x - dependent) for x in crossing)
    for distance in wanted, width / 2 + CORNER, *(x + width / 2 + 3 for x in obstacles):
        if distance + width / 2 <= length and all(abs(x - distance) > width / 2 + 1 for x in obstacles):
            return dependent + towards * distance
    return dependent + towards * wanted
