"""Painting a drawing, with the hit, the selection and an arc that is being dragged."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from corpusgui.gui import theme
from corpusgui.gui.arcs import CORNER
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import NOTHING, ROOT_ZONE, Arc, Drawing, Style, Text
from corpusgui.model.layers import ROOT

_CENTRE = Qt.AlignmentFlag.AlignCenter
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


class Drag(NamedTuple):
    node: int
    point: QPointF
    head: int | None
    """The node under the pointer, or ROOT; None where letting go changes nothing."""
    refusal: str


class Painter:
    def __init__(self, painter: QPainter, drawing: Drawing, visible: QRectF) -> None:
        self._painter = painter
        self._drawing = drawing
        self._visible = visible
        self._colours = theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(
        self, marked: Collection[int], selection: Collection[Cell], hovered: Cell | None, drag: Drag | None
    ) -> None:
        drawing, colours, painter = self._drawing, self._colours, self._painter
        self._bands()
        stretches = [cell.tokens(drawing.sentence) for cell in selection]
        nodes = set(map(drawing.node_of, selection))
        boxes = [(cell, box) for cell, box in drawing.boxes if box.intersects(self._visible)]
        for _, box in boxes:
            self._rounded(box, colours.paper)
        for tokens in stretches:
            left, right = drawing.extent(tokens)
            top = drawing.places[Cell(0, "word")].top()
            self._rounded(QRectF(left, top, right - left, drawing.height - top - 4), colours.tint(colours.accent, 0.08))
        for cell, box in boxes:
            chosen = any(tokens.start in cell.tokens(drawing.sentence) for tokens in stretches)
            self._rounded(box, None, QPen(colours.accent, 1.4) if chosen else QPen(colours.tint(colours.ink, 0.3)))
        for token in marked:
            if box_of_word := drawing.places.get(Cell(token, "word")):
                self._rounded(box_of_word.adjusted(1, 2, -1, -2), colours.hit)
        painter.setPen(colours.tint(colours.ink, 0.35))
        for bracket in drawing.brackets:
            painter.drawPolyline([bracket.topLeft(), bracket.bottomLeft(), bracket.bottomRight(), bracket.topRight()])
        inks = {arc.cell: self._arc_colour(arc, nodes, hovered, drag) for arc in drawing.arcs}
        for arc in drawing.arcs:
            self._arc(arc, inks[arc.cell], arc.cell.node in nodes)
        for text in drawing.texts:
            if text.box.intersects(self._visible):
                self._text(text, inks.get(text.cell), text.cell in selection, text.cell == hovered and not drag)
        if drag:
            self._drag(drag)

    def gutter(self, width: float) -> None:
        """The names of the layers and rows. They stay in place at the left edge while the sentence scrolls."""
        painter, colours, drawing = self._painter, self._colours, self._drawing
        area = QRectF(self._visible.left(), self._visible.top(), width, self._visible.height())
        painter.fillRect(area, colours.tint(colours.ink, 0.045))
        painter.setPen(colours.line)
        painter.drawLine(area.topRight(), area.bottomRight())
        inner = area.adjusted(8, 0, -8, 0)
        for title, top, bottom, empty in drawing.bands:
            if top:
                painter.setPen(colours.line)
                painter.drawLine(QPointF(area.left(), top + 0.5), QPointF(area.right(), top + 0.5))
            line = QRectF(inner.left(), top + 3 if top else bottom - 24, inner.width(), min(20, bottom - top - 5))
            painter.setFont(theme.font(0.95, bold=True))
            painter.setPen(colours.quiet if empty else colours.ink)
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, title)
        painter.setFont(theme.font(0.88))
        painter.setPen(colours.quiet)
        for name, y in drawing.captions:
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, round(inner.width()))
            painter.drawText(
                QRectF(inner.left(), y - 10, inner.width(), 20),
                Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
                name,
            )

    def empty_states(self, left: float) -> None:
        self._painter.setFont(theme.font(0.9))
        self._painter.setPen(self._colours.quiet)
        for _, top, bottom, empty in self._drawing.bands:
            line = QRectF(
                self._visible.left() + left + 14, max(top, bottom - 26), self._visible.width(), min(bottom - top, 26)
            )
            self._painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, empty)

    def _bands(self) -> None:
        _, top, bottom, _ = self._drawing.bands[1]
        band = QRectF(self._visible.left(), top, self._visible.width(), bottom - top)
        self._painter.fillRect(band, self._colours.band)

    def _rounded(self, box: QRectF, fill: QColor | None, pen: QPen | None = None) -> None:
        self._painter.setPen(pen or _NO_PEN)
        self._painter.setBrush(fill or _NO_BRUSH)
        self._painter.drawRoundedRect(box, 4, 4)

    def _arc_colour(self, arc: Arc, nodes: Collection[int | None], hovered: Cell | None, drag: Drag | None) -> QColor:
        if drag and arc.cell.node == drag.node:
            return self._colours.tint(self._colours.ink, 0.22)
        if arc.fault:
            return self._colours.error
        return self._colours.accent if arc.cell.node in nodes or arc.cell == hovered else self._colours.quiet

    def _arc(self, arc: Arc, colour: QColor, strong: bool) -> None:
        start, end, y, base = arc.head_x, arc.dependent_x, arc.y, self._drawing.baseline
        if max(start, end) < self._visible.left() - 9 or min(start, end) > self._visible.right() + 9:
            return
        path = QPainterPath(QPointF(start, y if arc.head is None else base + 2))
        if arc.head is not None:
            corner = min(CORNER, abs(end - start) / 2) * (1 if end > start else -1)
            path.lineTo(start, y + CORNER)
            path.quadTo(start, y, start + corner, y)
            path.lineTo(end - corner, y)
            path.quadTo(end, y, end, y + CORNER)
        path.lineTo(end, base - 4)
        self._arrow(path, end, QPen(colour, 1.8 if strong else 1.1))

    def _arrow(self, path: QPainterPath, x: float, pen: QPen) -> None:
        y = self._drawing.baseline + 2
        self._painter.strokePath(path, pen)
        self._painter.setPen(_NO_PEN)
        self._painter.setBrush(pen.color())
        self._painter.drawPolygon([QPointF(x, y), QPointF(x - 3.2, y - 7), QPointF(x + 3.2, y - 7)])

    def _text(self, text: Text, arc_colour: QColor | None, selected: bool, hovered: bool) -> None:
        colours = self._colours
        if selected:
            self._rounded(text.box, None if text.style is Style.WORD else colours.selected, QPen(colours.accent, 1.2))
        elif hovered:
            self._rounded(
                text.box, None if text.style is Style.WORD else colours.paper, QPen(colours.tint(colours.accent, 0.6))
            )
        elif arc_colour:
            self._rounded(text.box, colours.paper)
        if arc_colour:
            ink = colours.tint(colours.ink, 0.85) if arc_colour == colours.quiet else arc_colour
        elif text.text == NOTHING and text.style is not Style.WORD:
            ink = colours.tint(colours.ink, 0.3)
        elif text.style is Style.TAG:
            ink = colours.tag(text.text.partition("\n")[0].removesuffix("…"))
        else:
            ink = colours.quiet if text.style is Style.FEATURE else colours.ink
        self._painter.setPen(ink)
        self._painter.setFont(self._drawing.fonts[text.style])
        self._painter.drawText(text.box, _CENTRE, text.text)

    def _drag(self, drag: Drag) -> None:
        drawing, colours, painter = self._drawing, self._colours, self._painter
        colour = colours.error if drag.refusal else colours.accent
        zone = QRectF(self._visible.left(), self._visible.top(), self._visible.width(), ROOT_ZONE)
        painter.fillRect(zone, colours.tint(colours.accent, 0.3 if drag.head == ROOT else 0.1))
        painter.setPen(colours.accent)
        painter.setFont(theme.font(0.9))
        painter.drawText(zone, _CENTRE, "Drop here to make it the root")
        start, end = drag.point, QPointF(drawing.middles[drag.node], drawing.baseline - 4)
        if drag.head is not None and drag.head != ROOT:
            left, right = drawing.extent(drawing.nodes[drag.head])
            top = drawing.places[Cell(0, "word")].top()
            self._rounded(QRectF(left, top, right - left, drawing.word_bottom - top), None, QPen(colour, 2))
            start = QPointF(drawing.middles[drag.head], drawing.baseline)
        peak = min(start.y(), max(end.y() - 40 - abs(start.x() - end.x()) / 5, 0))
        path = QPainterPath(start)
        path.cubicTo(QPointF(start.x(), peak), QPointF(end.x(), peak), end)
        self._arrow(path, end.x(), QPen(colour, 2, Qt.PenStyle.DashLine))
