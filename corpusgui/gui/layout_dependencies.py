"""The dependencies of a line, above its words: as arcs, or as a tree that grows downwards."""

from collections import defaultdict
from collections.abc import Iterator
from math import copysign

from corpusgui.base.language import tr
from corpusgui.gui import arcs
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import ROOT_ZONE, Stroke
from corpusgui.gui.layout_grid import Axis, Grid, Need, room_for
from corpusgui.gui.lettering import Sized, Style


class Dependencies:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._drawing = grid, grid.drawing
        self._heights = grid.drawing.lettering.heights

    def _on(self, line: range) -> tuple[list[int], dict[int, int | None]]:
        """The nodes of a line. By their place on it, the head of each that has an arc, if a wire can lead there."""
        grid = self._grid
        nodes = [grid.node_from[column] for column in line if column in grid.node_from]
        places: dict[int | None, int] = {node: place for place, node in enumerate(nodes)}
        heads = {place: grid.found[node].head for place, node in enumerate(nodes)}
        return nodes, {p: None if h == nodes[p] else places.get(h) for p, h in heads.items() if h is not None}

    def _cell(self, node: int) -> Cell:
        return Cell(node, "deprel", self._drawing.arc_layer)

    def _label(self, node: int, label: Sized, x: float, top: float, is_joined: bool) -> None:
        if not is_joined:
            self._drawing.far_heads[node] = self._grid.found[node].head
        self._drawing.put(self._cell(node), label, x, top).adjust(2, 1, -2, -1)

    def _wire(self, node: int, *points: tuple[float, float]) -> None:
        self._drawing.wire(self._cell(node), Stroke.ARC, *points, fault=self._grid.faults.get(node, ""))


class Arcs(Dependencies):
    def needs(self, line: range) -> Iterator[Need]:
        nodes, wanted, _ = self._wanted(line)
        columns = [self._grid.nodes[node] for node in nodes]
        yield from (Need(columns[arc.dependent], arc.label_width) for arc in wanted if arc.head is None)
        yield from room_for(wanted, columns)

    def draw(self, axis: Axis, room: float) -> float:
        """Draws upwards from y = 0, and returns the top. The arcs are packed closer if they then fit into `room`."""
        nodes, wanted, labels = self._wanted(axis.line)
        routes = arcs.route(wanted, [axis.middle(self._grid.nodes[node]) for node in nodes])
        levels, height = max((route.level for route in routes), default=0), self._heights[Style.RELATION]
        step = int(min(max((room - ROOT_ZONE - 12) / max(levels, 1), height - 1), height + 8))
        for (place, head, _), route, label in zip(wanted, routes, labels, strict=True):
            y, end = -4.5 - step * route.level, route.dependent_x
            start = [] if head is None else [(route.head_x, 2), (route.head_x, y)]
            self._wire(nodes[place], *start, (end, y), (end, 2))
            self._label(nodes[place], label, route.label_x, y - height / 2, head is not None)
        if levels:
            self._drawing.caption(-24, 20, tr("Dependency"))
        return -step * levels - 12 * bool(levels)

    def _wanted(self, line: range) -> tuple[list[int], list[arcs.Wanted], list[Sized]]:
        nodes, heads = self._on(line)
        labels = [self._grid.arc_label(nodes[place], head is not None) for place, head in heads.items()]
        return nodes, [arcs.Wanted(*arc, own.width) for arc, own in zip(heads.items(), labels, strict=True)], labels


class Tree(Dependencies):
    """Each node stands over its own column, so that no edge, which runs down a column, can meet a label."""

    def needs(self, line: range) -> Iterator[Need]:
        nodes, heads, _ = self._top_down(line)
        for place, head in heads.items():
            label = self._grid.arc_label(nodes[place], head is not None)
            yield Need(self._grid.nodes[nodes[place]], label.width + 8)

    def draw(self, axis: Axis, room: float) -> float:
        grid, drawing = self._grid, self._drawing
        nodes, heads, levels = self._top_down(axis.line)
        upper, lower = self._heights[Style.RELATION], self._heights[Style.NODE]
        step = upper + lower + 4
        top = -step * max(levels.values(), default=0) - 2
        xs = [round(axis.middle(grid.nodes[node])) + 0.5 for node in nodes]
        halves = {}
        for place, level in levels.items():
            node, x, y = nodes[place], xs[place], top + (level - 1) * step
            left, right = axis.extent(grid.nodes[node])
            name = grid.sized(grid.node_name(node) or "∅", Style.NODE, int(right - left))
            drawing.put(
                Cell(node, "label", drawing.arc_layer) if grid.tree_layer else Cell(node, "word"), name, x, y + upper
            )
            halves[place] = name.width / 2 - 2
            drawing.wire(None, Stroke.GUIDE, (x, y + upper + lower), (x, 3))
            if place not in heads:
                continue
            head = heads[place]
            self._label(node, grid.arc_label(node, head is not None), x, y + 1, head is not None)
            if head is not None:
                across = round(top + (levels[head] - 1) * step + upper + lower / 2) + 0.5
                self._wire(node, (xs[head] + copysign(halves[head], x - xs[head]), across), (x, across), (x, y + 2))
            elif node in grid.faults:
                self._wire(node, (x, y - 6), (x, y + 2))
        if levels:
            drawing.caption(-24, 20, tr("Dependency"))
        return top

    def _top_down(self, line: range) -> tuple[list[int], dict[int, int | None], dict[int, int]]:
        """As `_on`, but with cycles cut open, and with each node's level. No edge runs through a node of its level."""
        nodes, heads = self._on(line)
        below = defaultdict(list)
        for place, head in heads.items():
            below[head].append(place)
        levels: dict[int, int] = {}
        taken = [0] * len(nodes)
        tops = [place for place in range(len(nodes)) if heads.get(place) is None]
        for first in *tops, *(place for place, node in enumerate(nodes) if node in self._grid.faults):
            if first in levels:
                continue
            if first in heads:
                heads[first] = None
            reached = [(first, 0)]
            for place, above in reached:
                own = [other for other in below[place] if heads[other] is not None]
                start, stop = min([place, *own]), max([place, *own]) + 1
                levels[place] = max(above, *taken[start:stop]) + 1
                taken[start:stop] = [levels[place]] * (stop - start)
                reached += [(other, levels[place]) for other in own]
        return nodes, heads, levels
