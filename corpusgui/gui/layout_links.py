"""What hangs under the words of a line: enhanced dependencies, and spans with their links and groups.

A tie with both ends on the line is an arc. Any other is a stub, which names its far end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from corpusgui.base.language import tr
from corpusgui.corpus.targets import Target
from corpusgui.gui import arcs
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import NOTHING, Drawing, Stroke
from corpusgui.gui.items import enhanced_arcs, node_token
from corpusgui.gui.layout_grid import Axis, Grid, Need, naming, overlap, room_for
from corpusgui.gui.lettering import PAD, Sized, Style

_NAME_ROOM = 130
_MOST_ARRIVING = 3


class _Tie(NamedTuple):
    cell: Cell
    start: int
    end: int
    label: Sized
    stroke: Stroke


class _Stub(NamedTuple):
    cell: Cell | None
    label: Sized
    name: Sized | None = None
    target: Target | None = None

    @property
    def width(self) -> float:
        return self.label.width + (self.name.width - PAD if self.name else 0)


Stubs = dict[int, list[_Stub]]


class Enhanced:
    def __init__(self, grid: Grid) -> None:
        self._grid, sentence = grid, grid.sentence
        self._columns = {str(cell.node + 1): column for column, cell in enumerate(grid.slots) if cell.is_token}
        for number, node in enumerate(sentence.empty_nodes):
            if (column := grid.column_of.get(Cell(number, "word", kind="empty"))) is not None:
                self._columns[node.id] = column
        heads, relations = sentence.stored("head"), sentence.stored("deprel")
        self._arcs = defaultdict(list)
        for number, (dependent, head, relation) in enumerate(enhanced_arcs(sentence)):
            if dependent in self._columns:
                token = node_token(dependent)
                is_basic = dependent.isdecimal() and (heads[token], relations[token]) == (head, relation)
                if grid.drawing.look.all_enhanced or not is_basic:
                    self._arcs[self._columns[dependent]].append((Cell(number, "label", kind="deps"), head, relation))

    def needs(self, line: range) -> Iterator[Need]:
        ties, stubs = self._on(line)
        if not (ties or stubs):
            return
        columns = [range(column, column + 1) for column in line]
        yield from (Need(columns[place], stub.width) for place, own in stubs.items() for stub in own)
        yield from room_for(_wanted(ties), columns)

    def draw(self, axis: Axis, y: float) -> float:
        ties, stubs = self._on(axis.line)
        if not (ties or stubs):
            return y
        drawing, xs = self._grid.drawing, list(axis.middles.values())
        drawing.caption(y, 22, tr("Enhanced"))
        floors = [self._grid.floors[column] + 3 for column in axis.line]
        feet = [_draw_stubs(drawing, stubs.get(place, ()), x, floors[place]) for place, x in enumerate(xs)]
        return max(_draw_ties(drawing, ties, xs, feet), y + 22)

    def _on(self, line: range) -> tuple[list[_Tie], Stubs]:
        ties, stubs, sized = [], defaultdict(list), self._grid.sized
        for place, column in enumerate(line):
            for cell, head, relation in self._arcs.get(column, ()):
                other = self._columns.get(head, -1)
                if other in line and other != column:
                    ties.append(_Tie(cell, other - line.start, place, sized(relation, Style.RELATION), Stroke.ENHANCED))
                else:
                    stubs[place].append(_Stub(cell, sized(self._stub(column, head, relation), Style.RELATION)))
        return ties, stubs

    def _stub(self, column: int, head: str, relation: str) -> str:
        grid = self._grid
        if head == "0":
            return relation
        if head.isdecimal() and int(head) <= len(grid.sentence) and self._columns.get(head) != column:
            return naming(relation, grid.sentence.words[int(head) - 1], int(head) - 1 > grid.slots[column].node)
        return f"{relation} ← {head}"


class Spans:
    """Each span's label has a stretch of the axis to itself, so that the links that run down from it meet no other."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._drawing = grid, grid.drawing
        sentence = grid.sentence
        self._spans = sentence.spans
        self._numbers = {span.id: number for number, span in enumerate(self._spans)}
        self._pairs = list(self._tied())
        self._arriving: dict[str, list[tuple[str, Target]]] = defaultdict(list)
        for source in self._drawing.elsewhere.values() if self._drawing.look.shows("links") else ():
            if source.link:
                self._arriving[source.link.target].append((source.link.label, source))
        self._columns: dict[int, range] = {}
        self._covering: dict[int, list[int]] = defaultdict(list)
        self._anchored: dict[int, list[int]] = defaultdict(list)
        """The spans whose label stands in each column."""
        # KNP has a span for each basic phrase. One that has no label and no tie would only repeat its chunk.
        chunks = {chunk[:2] for layer in sentence.chunks for chunk in layer.chunks}
        tied = {end for _, *ends, _ in self._pairs for end in ends} | self._arriving.keys()
        for number, span in sorted(enumerate(self._spans), key=lambda item: item[1].end - item[1].start):
            if not span.label and span.id not in tied and (span.start, span.end) in chunks:
                continue
            start = min(span.start, len(sentence) - 1)
            if columns := grid.columns(start, max(span.end, start + 1)):
                self._columns[number], middle = columns, len(columns) // 2
                near = columns[max(middle - 10, 0) : middle + 10]
                anchor = min(near, key=lambda c: (len(self._anchored.get(c, ())), abs(c - columns[middle])))
                self._anchored[anchor].append(number)
                for column in columns:
                    self._covering[column].append(number)

    def needs(self, line: range) -> Iterator[Need]:
        _, _, _, widths = self._on(line)
        for column in line:
            if numbers := self._anchored.get(column):
                columns = self._own_columns(numbers[0], line) or range(column, column + 1)
                yield Need(columns, sum(widths[number] for number in numbers))

    def draw(self, axis: Axis, y: float) -> float:
        drawing, line = self._drawing, axis.line
        present = sorted(
            {n for c in line for n in self._covering.get(c, ())},
            key=lambda n: (-len(self._columns[n]), self._columns[n].start),
        )
        if not present:
            return y
        drawing.caption(y, 22, tr("Span"))
        order, ties, stubs, widths = self._on(line)
        xs = dict(self._label_places(axis, widths))
        feet, floors = {}, dict.fromkeys(line, y + 2)
        lanes: dict[range, float] = {}
        for number in present:
            cell, columns = Cell(number, "label", kind="span"), overlap(self._columns[number], line)
            top = lanes.setdefault(self._columns[number], max(floors[column] for column in columns))
            left, right = axis.extent(columns)
            drawing.wire(
                cell, Stroke.SPAN, (left + 2, top), (left + 2, top + 4), (right - 2, top + 4), (right - 2, top)
            )
            floors.update(dict.fromkeys(columns, top + 8))
            feet[number] = top + 6
        # Labels stand under all the brackets that pass over them, and a thread joins each to its own.
        for number, x in xs.items():
            top = (
                max(
                    floors[c]
                    for c in line
                    if axis.lefts[c] < x + widths[number] / 2 and x - widths[number] / 2 < axis.rights[c]
                )
                - 2
            )
            cell = Cell(number, "label", kind="span")
            if top > feet[number]:
                drawing.wire(cell, Stroke.SPAN, (x, feet[number] - 2), (x, top + 1))
            feet[number] = _draw_stubs(
                drawing, stubs[number], x, drawing.put(cell, self._label(number), x, top).bottom()
            )
        bottom = _draw_ties(drawing, ties, [xs[number] for number in order], [feet[number] for number in order])
        return max(bottom, *floors.values())

    def _tied(self) -> Iterator[tuple[Cell, str, str, str]]:
        """Each link, and each step from one member of a group to the next, with the ids of its ends and its label."""
        sentence, look = self._grid.sentence, self._drawing.look
        for number, link in enumerate(sentence.links if look.shows("links") else ()):
            yield Cell(number, "label", kind="link"), link.source, link.target, link.label
        starts = {span.id: span.start for span in self._spans}
        for number, group in enumerate(sentence.groups if look.shows("groups") else ()):
            own = sorted((member for member in group.members if member in starts), key=starts.__getitem__)
            pairs = [*pairwise(own), *((first, far) for first in own[:1] for far in group.members if far not in starts)]
            for start, end in pairs or [(first, "") for first in own]:
                yield Cell(number, "label", kind="group"), start, end, group.label

    def _label(self, number: int) -> Sized:
        """A span without a label shows its words."""
        _, label, start, end, *_ = self._spans[number]
        if label:
            return self._grid.sized(label, Style.TAG, 160)
        return self._grid.sized(self._grid.spelled(start, end) or NOTHING, Style.VALUE, 110)

    def _own_columns(self, number: int, line: range) -> range | None:
        """A span's columns on a line, if no other span has its label in them."""
        columns = overlap(self._columns[number], line)
        return columns if sum(len(self._anchored.get(column, ())) for column in columns) == 1 else None

    def _label_places(self, axis: Axis, widths: dict[int, float]) -> Iterator[tuple[int, float]]:
        for column in axis.line:
            numbers = self._anchored.get(column, ())
            x = axis.middles[column] - sum(widths[number] for number in numbers) / 2
            for number in numbers:
                columns = self._own_columns(number, axis.line)
                yield number, axis.middle(columns) if columns else x + widths[number] / 2
                x += widths[number]

    def _on(self, line: range) -> tuple[list[int], list[_Tie], Stubs, dict[int, float]]:
        """The spans labelled on a line from left to right, their ties, their stubs, and the width that each needs."""
        order = [number for column in line for number in self._anchored.get(column, ())]
        places = {self._spans[number].id: place for place, number in enumerate(order)}
        ties, stubs = [], defaultdict(list)
        for cell, start, end, text in self._pairs:
            if start not in places and not (end in places and start not in self._numbers):
                continue
            label = self._grid.sized(text or NOTHING, Style.RELATION)
            if start in places and end in places and start != end:
                stroke = Stroke.LINK if cell.kind == "link" else Stroke.GROUP
                ties.append(_Tie(cell, places[start], places[end], label, stroke))
            else:
                near, far, sign = (start, end, "→") if start in places else (end, start, "←")
                stubs[order[places[near]]].append(self._stub(cell, label, sign if cell.kind == "link" else "+", far))
        for number in order:
            stubs[number] += self._arrivals(self._spans[number].id)
        widths = {n: max([self._label(n).width, *(stub.width for stub in stubs[n])]) + 2 for n in order}
        ports = Counter(end for tie in ties for end in (tie.start, tie.end))
        for tie in ties:
            for place in tie.start, tie.end:
                wide = tie.label.width + 2 * arcs.CORNER + arcs.PORT_GAP * min(ports[place] - 1, 6)
                widths[order[place]] = max(widths[order[place]], wide)
        return order, ties, stubs, widths

    def _arrivals(self, span: str) -> Iterator[_Stub]:
        """These links belong to other sentences, so they have no cell here."""
        sized, own = self._grid.sized, self._arriving.get(span, [])
        shown = own if len(own) <= _MOST_ARRIVING else own[: _MOST_ARRIVING - 1]
        for label, source in shown:
            name = sized(f"← {source.name}", Style.JUMP, _NAME_ROOM)
            yield _Stub(None, sized(label or NOTHING, Style.FEATURE), name, source)
        if len(shown) < len(own):
            yield _Stub(None, sized(tr("← {} more", len(own) - len(shown)), Style.FEATURE))

    def _stub(self, cell: Cell, label: Sized, sign: str, far: str) -> _Stub:
        target = self._drawing.elsewhere.get(far)
        if far in self._numbers:
            span = self._spans[self._numbers[far]]
            target = Target(self._grid.spelled(span.start, span.end), range(span.start, span.end))
        if target:
            return _Stub(cell, label, self._grid.sized(f"{sign} {target.name}", Style.JUMP, _NAME_ROOM), target)
        if cell.kind == "group" and not far:
            return _Stub(cell, label)
        attributes = self._grid.sentence.links[cell.node].attributes if cell.kind == "link" else ()
        name = dict(attributes).get("target") or far or "∅"
        return _Stub(cell, label, self._grid.sized(f"{sign} {name}", Style.FEATURE, _NAME_ROOM))


def _wanted(ties: Sequence[_Tie]) -> list[arcs.Wanted]:
    return [arcs.Wanted(tie.end, tie.start, tie.label.width) for tie in ties]


def _draw_stubs(drawing: Drawing, stubs: Sequence[_Stub], x: float, y: float) -> float:
    for stub in stubs:
        left = x - stub.width / 2
        box = drawing.put(stub.cell, stub.label, left + stub.label.width / 2, y)
        box.adjust(2, 0, -3, 0)
        if stub.name:
            name = drawing.put(None, stub.name, left + stub.width - stub.name.width / 2, y)
            name.adjust(3, 0, -2, 0)
            if stub.target:
                drawing.jumps.append((stub.target, QRectF(name)))
        y += stub.label.height
    return y


def _draw_ties(drawing: Drawing, ties: Sequence[_Tie], xs: Sequence[float], feet: Sequence[float]) -> float:
    """Returns the bottom."""
    height, base = drawing.lettering.heights[Style.RELATION], round(max(feet, default=0))
    routes = arcs.route(_wanted(ties), xs)
    for tie, (level, start, end, middle) in zip(ties, routes, strict=True):
        y = base + level * height - 1.5
        drawing.wire(tie.cell, tie.stroke, (start, feet[tie.start]), (start, y), (end, y), (end, feet[tie.end]))
        drawing.put(tie.cell, tie.label, middle, y - height / 2).adjust(2, 1, -2, -1)
    return base + max((route.level * height + 8 for route in routes), default=0) + 3
