"""A sentence as texts, wires and boxes. Every layout makes one, and painting and the gestures need nothing else."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, repeat
from math import inf
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF, QTransform

from corpusgui.corpus.targets import Target
from corpusgui.gui.cells import Cell
from corpusgui.gui.lettering import Lettering, Sized, Style
from corpusgui.gui.look import Look
from corpusgui.gui.look import arc_layers as arc_layers
from corpusgui.model.direction import is_right_to_left
from corpusgui.model.sentence import Sentence

NOTHING = "–"
ROOT_ZONE = 18.0
MARGIN = 14.0
PAGE = 500
"""A longer sentence is drawn this many tokens at a time."""


class Stroke(Enum):
    ARC = auto()
    ENHANCED = auto()
    LINK = auto()
    GROUP = auto()
    BRANCH = auto()
    BRACKET = auto()
    SPAN = auto()
    GUIDE = auto()


class Text(NamedTuple):
    cell: Cell | None
    box: QRectF
    text: str
    style: Style


class Wire(NamedTuple):
    cell: Cell | None
    points: QPolygonF
    """Its pieces are level or upright. An arrow's tip is the last point."""
    stroke: Stroke
    fault: str = ""


class Line(NamedTuple):
    area: QRectF
    slots: list[tuple[Cell, QRectF]]
    """Each word or empty node with its column, in reading order."""
    chunk_rows: list[tuple[str, QRectF]]
    """The height at which each chunk layer's boundaries can be clicked."""
    shade: QRectF
    """The heights that have a darker ground."""


class Caption(NamedTuple):
    """The name of a band, of a row or of both, for the margin."""

    title: str
    box: QRectF
    name: str


class Seam(NamedTuple):
    """The place before a token."""

    token: int
    box: QRectF
    layer: str = ""


def page_of(sentence: Sentence, token: int) -> range:
    start = max(min(token, len(sentence) - 1), 0) // PAGE * PAGE
    return range(start, min(start + PAGE, len(sentence)))


class Drawing:
    def __init__(
        self,
        sentence: Sentence,
        arc_layer: str,
        look: Look,
        lettering: Lettering,
        page: range,
        elsewhere: Mapping[str, Target],
    ) -> None:
        """`elsewhere` has the spans in other sentences, by id."""
        self.sentence, self.arc_layer, self.look, self.lettering = sentence, arc_layer, look, lettering
        self.page, self.elsewhere = page, elsewhere
        self.is_mirrored = look.layout != "table" and is_right_to_left(sentence.words)
        self.width = self.height = self.gutter = 0.0
        self.line_length = inf
        """The width that it was laid out for."""
        self.texts: list[Text] = []
        self.wires: list[Wire] = []
        self.lines: list[Line] = []
        self.captions: list[Caption] = []
        self.headings: list[Text] = []
        """Those of a table, which stay in view."""
        self.boxes: list[tuple[Cell, QRectF]] = []
        self.heads: list[tuple[bool, QRectF]] = []
        """The marks under the chunks' content heads (True) and function heads."""
        self.jumps: list[tuple[Target, QRectF]] = []
        self.nodes: list[tuple[int, QRectF]] = []
        """The outline of each node of the tree."""
        self.far_heads: dict[int, int | None] = {}
        """The head of each node whose arc has no wire to it."""

    def put(self, cell: Cell | None, sized: Sized, middle: float, top: float) -> QRectF:
        text, style, width, height = sized
        box = QRectF(middle - width / 2, top, width, height)
        self.texts.append(Text(cell, box, text, style))
        return box

    def wire(self, cell: Cell | None, stroke: Stroke, *points: tuple[float, float], fault: str = "") -> None:
        self.wires.append(Wire(cell, QPolygonF([QPointF(x, y) for x, y in points]), stroke, fault))

    def caption(self, top: float, height: float, title: str = "", name: str = "") -> None:
        self.captions.append(Caption(title, QRectF(0, top, 0, height), name))

    @contextmanager
    def line(self) -> Iterator[Line]:
        """What is drawn in the block, at any height, is then moved to below all that is there."""
        counts, wires = [len(part) for part in self._parts()], len(self.wires)
        line = Line(QRectF(), [], [], QRectF())
        yield line
        down = round(self.height - line.area.top())
        self.lines.append(line)
        for box in self._boxes(counts, [line]):
            box.translate(0, down)
        for wire in self.wires[wires:]:
            wire.points.translate(0, down)
        self.width, self.height = max(self.width, line.area.right()), line.area.bottom()

    def mirror(self) -> None:
        for box in self._boxes(repeat(0), self.lines):
            box.moveLeft(self.width - box.right())
        flip = QTransform(-1, 0, 0, 1, self.width, 0)
        self.wires = [wire._replace(points=flip.map(wire.points)) for wire in self.wires]

    @cached_property
    def places(self) -> dict[Cell, QRectF]:
        """Where a cell is drawn more than once, its first place."""
        places: dict[Cell, QRectF] = {}
        for cell, box, _, _ in self.texts:
            if cell and cell not in places:
                places[cell] = box
        brackets = ((w.cell, w.points.boundingRect()) for w in self.wires if w.cell and w.stroke is Stroke.BRACKET)
        return places | {cell: box for cell, box in (*self.boxes, *brackets) if cell not in places}

    @cached_property
    def columns(self) -> dict[Cell, QRectF]:
        return {cell: box for line in self.lines for cell, box in line.slots}

    @cached_property
    def outlines(self) -> dict[int, QRectF]:
        return dict(self.nodes)

    @property
    def arcs(self) -> list[Wire]:
        return [wire for wire in self.wires if wire.stroke is Stroke.ARC]

    @cached_property
    def has_only_phrases(self) -> bool:
        """Whether the one tree on show is of constituents."""
        return not self.arcs and any(wire.stroke is Stroke.BRANCH for wire in self.wires)

    def stand_in(self, cell: Cell) -> Cell:
        """The cell itself if it is drawn. Otherwise a head's arc, or the cell's first word."""
        if cell in self.places:
            return cell
        if cell.name == "head" and (arc := cell._replace(name="deprel")) in self.places:
            return arc
        return Cell(cell.tokens(self.sentence).start if cell.exists(self.sentence) else 0, "word")

    def place(self, cell: Cell) -> QRectF:
        """Where a cell or its stand-in is, or else the nearest word that is drawn."""
        cell = self.stand_in(cell)
        nearest = Cell(min(max(cell.node, self.page.start), self.page.stop - 1), "word")
        return self.places.get(cell) or self.places.get(nearest) or self.lines[0].slots[0][1]

    def node_of(self, cell: Cell) -> int | None:
        """The node of the tree that a cell belongs to."""
        if cell.layer == self.arc_layer and not cell.kind:
            return cell.node
        layer = self.sentence.layer(self.arc_layer)
        if not (layer and cell.is_token):
            return None
        return next((n for n, chunk in enumerate(layer.chunks) if chunk.start <= cell.node < chunk.end), None)

    def knob(self, node: int | None) -> QPointF | None:
        """The dot that starts the choice of a head."""
        takes_arcs = self.look.shows("dependencies") and not self.has_only_phrases and self.look.layout != "table"
        if node not in self.outlines or not takes_arcs:
            return None
        return QPointF(self.outlines[node].center().x(), self.outlines[node].top())

    def line_at(self, y: float) -> Line:
        return self.lines[min(bisect_left(self.lines, y, key=lambda line: line.area.bottom()), len(self.lines) - 1)]

    def slot_at(self, point: QPointF) -> Cell:
        """The nearest word or empty node."""
        return min(self.line_at(point.y()).slots, key=lambda slot: _across(slot[1], point.x()))[0]

    def token_at(self, point: QPointF) -> int:
        return min(self.slot_at(point).tokens(self.sentence).start, max(len(self.sentence) - 1, 0))

    def seam_near(self, point: QPointF) -> Seam | None:
        """The nearest place before a word of the line under a point."""
        seams, before = [], None
        for cell, column in self.line_at(point.y()).slots:
            if cell.is_token and cell.node:
                edge, outwards = (column.right(), 1) if self.is_mirrored else (column.left(), -1)
                other = edge + 6 * outwards if before is None else before.left() if self.is_mirrored else before.right()
                word = self.places[cell]
                box = QRectF(min(edge, other) - 3, word.top(), abs(edge - other) + 6, word.height())
                seams.append(Seam(cell.node, box))
            before = column
        return min(seams, key=lambda seam: _across(seam.box, point.x()), default=None)

    def chunk_seam_at(self, point: QPointF) -> Seam | None:
        for layer, row in self.line_at(point.y()).chunk_rows:
            if row.top() <= point.y() <= row.bottom() and (seam := self.seam_near(point)):
                box = QRectF(seam.box.left(), row.top(), seam.box.width(), row.height())
                return Seam(seam.token, box, layer) if box.contains(point) else None
        return None

    def label_at(self, point: QPointF) -> Cell | None:
        return next((text.cell for text in self.texts if text.box.contains(point) and text.cell), None)

    def cell_at(self, point: QPointF) -> Cell | None:
        return (
            self.label_at(point)
            or next((cell for cell, box in self.boxes if box.contains(point)), None)
            or self.wire_at(point)
        )

    def wire_at(self, point: QPointF) -> Cell | None:
        near = QRectF(point.x() - 5, point.y() - 5, 10, 10)
        distances = [
            (_distance(QRectF(start, end).normalized(), point), wire.cell)
            for wire in self.wires
            if wire.cell and wire.points.boundingRect().adjusted(-1, -1, 1, 1).intersects(near)
            for start, end in pairwise(wire.points.toList())
        ]
        return min(distances)[1] if distances and min(distances)[0] <= 5 else None

    def jump_at(self, point: QPointF) -> Target | None:
        return next((target for target, box in self.jumps if box.contains(point)), None)

    def _parts(self) -> tuple[Sequence[tuple[Any, ...]], ...]:
        """Those that have a rectangle as their second field. No two items may share one."""
        return self.texts, self.boxes, self.heads, self.jumps, self.nodes, self.captions

    def _boxes(self, counts: Iterable[int], lines: Iterable[Line]) -> Iterator[QRectF]:
        """The rectangles of some lines, and of all that was added since the parts had these lengths."""
        for part, count in zip(self._parts(), counts, strict=False):
            yield from (item[1] for item in part[count:])
        for line in lines:
            yield from (line.area, line.shade, *(box for _, box in line.slots), *(box for _, box in line.chunk_rows))


def _across(box: QRectF, x: float) -> float:
    return max(box.left() - x, x - box.right())


def _distance(box: QRectF, point: QPointF) -> float:
    return max(_across(box, point.x()), box.top() - point.y(), point.y() - box.bottom())
