"""The phrase structure of a line: a bar for each constituent, with a branch to each of its children."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.formats import bracket_trees
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import NOTHING, Stroke
from corpusgui.gui.layout_grid import Axis, Grid, Need
from corpusgui.gui.lettering import Sized, Style
from corpusgui.model.edits.phrases import token_parents
from corpusgui.model.features import ABSENT


class _Node(NamedTuple):
    """A constituent or a word, as far as it is on one line."""

    cell: Cell
    runs: list[range]
    """Its columns. A discontinuous constituent has several runs."""
    children: list["_Node"]
    label: Sized | None
    edge: Sized | None


class Phrases:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._drawing, self._phrases = grid, grid.drawing, grid.sentence.phrases
        self._parents = token_parents(self._phrases)
        self._nulls = bracket_trees.null_parents(grid.sentence)
        self._held = {
            column
            for column, cell in enumerate(grid.slots)
            if (cell.node in self._parents if cell.is_token else cell.kind == "empty" and cell.node in self._nulls)
        }
        self._edges = grid.sentence.stored("edge")
        below = defaultdict(list)
        for number, phrase in enumerate(self._phrases):
            below[phrase.parent if phrase.parent in range(len(self._phrases)) else None].append(number)
        order = list(below[None])
        for number in order:
            order += below[number]
        self._ranks = {number: rank for rank, number in enumerate(reversed(order))}
        """Children come before their parents."""
        self._extents: dict[int, tuple[int, int]] = {}
        for number in self._ranks:
            ends = [*self._phrases[number].tokens, *(t for own in below[number] for t in self._extents.get(own, ()))]
            if ends:
                self._extents[number] = min(ends), max(ends)

    def needs(self, line: range) -> Iterator[Need]:
        for node in self._nodes(line):
            for own, sized in (node, node.label), *((child, child.edge) for child in node.children):
                if sized:
                    yield Need(self._home(own), sized.width + 2)

    def draw(self, axis: Axis, y: float, direction: int) -> float:
        """Draws upwards (-1) or downwards (1) from `y`, and returns where it ends."""
        drawing, nodes = self._drawing, self._nodes(axis.line)
        height, small = drawing.lettering.heights[Style.TAG], drawing.lettering.heights[Style.FEATURE]
        has_edges = any(child.edge for node in nodes for child in node.children)
        step = height + 5 + (small - 2) * has_edges
        taken: dict[int, int] = defaultdict(int)
        feet: dict[Cell, tuple[float, float]] = {}
        for node in nodes:
            across = range(node.runs[0].start, node.runs[-1].stop)
            level = max(taken[column] for column in across) + 1
            taken.update(dict.fromkeys(across, level))
            bar = round(y + direction * (step * level - height / 2 + 4)) + 0.5
            ends = [
                feet.get(child.cell) or (axis.middle(self._home(child)), y - 2 * direction) for child in node.children
            ]
            assert node.label
            # A label keeps to its own words, where no other branch can pass.
            left, right = axis.extent(self._home(node))
            inside = [x for x, _ in ends if left <= x <= right] or [left, right]
            half = max(node.label.width, node.edge.width if node.edge else 0) / 2
            middle = min(max((min(inside) + max(inside)) / 2, left + half), right - half)
            drawing.put(node.cell, node.label, middle, bar - height / 2)
            feet[node.cell] = middle, bar + direction * height / 2
            for child, (x, foot) in zip(node.children, ends, strict=True):
                drawing.wire(node.cell, Stroke.BRANCH, (middle, bar), (round(x) + 0.5, bar), (round(x) + 0.5, foot))
                if child.edge:
                    top = bar - direction * (height + small - 2) / 2 - small / 2
                    drawing.put(child.cell._replace(name="edge"), child.edge, x, top).adjust(2, 2, -2, -2)
        if nodes:
            drawing.caption(y - 24 if direction < 0 else y, 20, tr("Phrase"))
        return y + direction * (step * max(taken.values()) + 8) if nodes else y

    def _home(self, node: _Node) -> range:
        return max(node.runs, key=len)

    def _edge(self, value: str) -> Sized | None:
        return None if value in ("", ABSENT) else self._grid.sized(value, Style.FEATURE)

    def _nodes(self, line: range) -> list[_Node]:
        """The constituents on a line, the narrowest first. One that only passes through it is left out."""
        tokens = [cell.node for cell in self._grid.slots[line.start : line.stop] if cell.is_token]
        children: dict[int | None, list[_Node]] = defaultdict(list)
        present: set[int] = set()
        nodes: list[_Node] = []
        for number, leaf in self._leaves(line, nodes) if tokens else ():
            children[number].append(leaf)
            while number is not None and number in self._ranks and number not in present:
                present.add(number)
                number = self._phrases[number].parent
        for number in sorted(present, key=self._ranks.__getitem__):
            phrase, own, (first, last) = self._phrases[number], children[number], self._extents[number]
            if first < tokens[0] and len(own) == 1 and own[0].label:
                children[phrase.parent].append(own[0]._replace(edge=None))
                continue
            label = f"{'… ' * (first < tokens[0])}{phrase.label or NOTHING}{' …' * (last > tokens[-1])}"
            edge = self._edge(dict(phrase.attributes).get("edge", ""))
            runs = self._merged([run for child in own for run in child.runs])
            nodes.append(
                _Node(Cell(number, "label", kind="phrase"), runs, own, self._grid.sized(label, Style.TAG), edge)
            )
            children[phrase.parent].append(nodes[-1])
        return sorted(nodes, key=lambda node: node.runs[-1].stop - node.runs[0].start)

    def _leaves(self, line: range, wordless: list[_Node]) -> Iterator[tuple[int | None, _Node]]:
        """Words and null elements, with their parents. Phrases of null elements alone are added to `wordless`."""
        opened: list[tuple[str, int, list[_Node]]] = []
        for column in line:
            cell, run = self._grid.slots[column], range(column, column + 1)
            if cell.is_token:
                yield self._parents.get(cell.node), _Node(cell, [run], [], None, self._edge(self._edges[cell.node]))
            elif column in self._held:
                parent, opens, closes = self._nulls[cell.node]
                opened += [(label, cell.node, []) for label in opens]
                node = _Node(cell, [run], [], None, None)
                for _ in range(min(closes, len(opened))):
                    label, null, own = opened.pop()
                    run = range([*own, node][0].runs[0].start, run.stop)
                    sized = self._grid.sized(label, Style.TAG)
                    node = _Node(Cell(null, "opens", kind="empty"), [run], [*own, node], sized, None)
                    wordless.append(node)
                if opened:
                    opened[-1][2].append(node)
                else:
                    yield parent, node

    def _merged(self, runs: list[range]) -> list[range]:
        """A word that is in no constituent, as punctuation often is, has no branch and so makes no gap."""
        merged: list[range] = []
        for run in sorted(runs, key=lambda run: run.start):
            if merged and not any(column in self._held for column in range(merged[-1].stop, run.start)):
                merged[-1] = range(merged[-1].start, max(merged[-1].stop, run.stop))
            else:
                merged.append(run)
        return merged
