"""Painting a drawing, with the hit, the selection, the faults and what a gesture is about to do."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from corpusgui.gui.arcs import CORNER
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import NOTHING, ROOT_ZONE, Drawing, Stroke, Text, Wire
from corpusgui.gui.gestures import Aim
from corpusgui.gui.lettering import Style
from corpusgui.gui.theme import Colours

# Looking these up takes longer than painting a short text.
_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_LEFT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
_RIGHT = int(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_DASHES = {Stroke.GROUP: Qt.PenStyle.DashLine, Stroke.GUIDE: Qt.PenStyle.DotLine}
_ARROWS = (Stroke.ARC, Stroke.ENHANCED, Stroke.LINK)
_KINDS = {"deps": Stroke.ENHANCED, "link": Stroke.LINK, "group": Stroke.GROUP}


class Emphasis(NamedTuple):
    marked: Collection[int] = ()
    selection: Collection[Cell] = ()
    slots: Collection[Cell] = ()
    """The words of the selection."""
    arcs: Collection[Cell] = ()
    """Their arcs."""
    faulty: Collection[Cell] = ()
    hovered: Cell | None = None
    faded: Cell | None = None


class Painter:
    def __init__(self, painter: QPainter, drawing: Drawing, visible: QRectF, colours: Colours) -> None:
        self._painter, self._drawing, self._visible, self._colours = painter, drawing, visible, colours
        self._fonts = drawing.lettering.fonts
        self._faint, self._firm = colours.tint(colours.ink, 0.33), colours.tint(colours.ink, 0.85)
        self._inks = dict.fromkeys(Stroke, colours.tint(colours.ink, 0.42)) | {
            Stroke.ARC: colours.quiet,
            Stroke.GUIDE: self._faint,
            Stroke.ENHANCED: colours.of_hue(178),
            Stroke.LINK: colours.of_hue(28),
            Stroke.GROUP: colours.of_hue(275),
        }
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, emphasis: Emphasis) -> None:
        drawing, visible = self._drawing, self._visible
        self._ground(emphasis)
        strong = {*emphasis.selection, *emphasis.arcs}
        near = visible.adjusted(-9, -9, 9, 9)
        wires = [wire for wire in drawing.wires if wire.points.boundingRect().adjusted(-1, -1, 1, 1).intersects(near)]
        inks: dict[Cell | None, QColor] = dict.fromkeys([*strong, emphasis.hovered], self._colours.accent)
        inks.update(dict.fromkeys([*emphasis.faulty, *(w.cell for w in wires if w.fault)], self._colours.error))
        inks[emphasis.faded] = self._colours.tint(self._colours.ink, 0.22)
        inks.pop(None, None)
        for wire in sorted(wires, key=lambda wire: wire.cell in inks):
            is_faulty = bool(wire.fault) or wire.cell in emphasis.faulty
            self._wire(wire, inks.get(wire.cell) or self._inks[wire.stroke], wire.cell in strong, is_faulty)
        for text in drawing.texts:
            if text.box.intersects(visible):
                self._text(text, inks.get(text.cell), emphasis)

    def margins(self) -> None:
        """The names of the layers and rows, or a table's headings. They stay in place while the sentence scrolls."""
        painter, colours, drawing, visible = self._painter, self._colours, self._drawing, self._visible
        ground = colours.tint(colours.ink, 0.045)
        if drawing.headings:
            area = QRectF(visible.left(), visible.top(), visible.width(), drawing.headings[0].box.height())
            painter.fillRect(area, ground)
            self._rule(area.left(), area.right(), area.bottom())
            for _, box, text, style in drawing.headings:
                self._write(box.translated(0, area.top()), _CENTRE, text, style, colours.ink)
        if not drawing.gutter:
            return
        area = QRectF(visible.left(), visible.top(), drawing.gutter, visible.height())
        painter.fillRect(area, ground)
        painter.fillRect(QRectF(area.right() - 1, area.top(), 1, area.height()), colours.line)
        for line in drawing.lines[1:]:
            if area.top() < line.area.top() < area.bottom():
                self._rule(area.left(), visible.right(), line.area.top())
        for title, place, name in drawing.captions:
            box = QRectF(area.left() + 8, place.top(), area.width() - 16, place.height())
            if box.intersects(area):
                self._write(box, _LEFT, title, Style.TITLE, colours.ink)
                room = box.width() + 6 - (drawing.lettering.sized(title, Style.TITLE).width - 8 if title else 0)
                name = drawing.lettering.sized(name, Style.FEATURE, int(room)).text
                self._write(box, _RIGHT, name, Style.FEATURE, colours.quiet)

    def knobs(self, points: Sequence[QPointF]) -> None:
        self._painter.setPen(QPen(self._colours.accent, 1.5))
        self._painter.setBrush(self._colours.paper)
        for point in points:
            self._painter.drawEllipse(point, 4, 4)

    def aim(self, aim: Aim, is_refused: bool) -> None:
        painter, colours = self._painter, self._colours
        colour = colours.error if is_refused else colours.accent
        if aim.top:
            zone = QRectF(self._visible.left(), self._visible.top(), self._visible.width(), ROOT_ZONE)
            painter.fillRect(zone, colours.tint(colours.accent, 0.32 if aim.is_at_top else 0.12))
            self._write(zone, _CENTRE, aim.top, Style.FEATURE, colours.accent)
        if aim.outline:
            self._rounded(aim.outline, None, QPen(colour, 2))
        if aim.caret:
            painter.fillRect(QRectF(aim.caret.center().x() - 1, aim.caret.top(), 2, aim.caret.height()), colour)
        if aim.arrow:
            start, end, side = aim.arrow
            bend = side * min(28 + abs(start.x() - end.x()) / 8, 70)
            path = QPainterPath(start)
            path.cubicTo(
                start + QPointF(0, bend * bool(aim.outline)), end + QPointF(0, bend), end + QPointF(0, 6 * side)
            )
            painter.strokePath(path, QPen(colour, 2, Qt.PenStyle.DashLine))
            self._tip(end, QPointF(0, side), colour)

    def _ground(self, emphasis: Emphasis) -> None:
        drawing, colours, visible = self._drawing, self._colours, self._visible
        for *_, shade in drawing.lines:
            if shade.bottom() > visible.top() and shade.top() < visible.bottom():
                self._painter.fillRect(
                    QRectF(visible.left(), shade.top(), visible.width(), shade.height()), colours.band
                )
        boxes = [(cell, box) for cell, box in drawing.boxes if box.intersects(visible)]
        for _, box in boxes:
            self._rounded(box, colours.paper)
        tint = colours.tint(colours.accent, 0.1)
        for slot in emphasis.slots:
            if (column := drawing.columns.get(slot)) and column.intersects(visible):
                self._rounded(column, tint)
        for cell, box in boxes:
            is_chosen = cell in emphasis.selection or cell == emphasis.hovered
            self._rounded(box, None, QPen(colours.accent, 1.4) if is_chosen else QPen(self._faint))
        for arc in emphasis.arcs:
            if (head := drawing.far_heads.get(arc.node)) in drawing.outlines:
                self._rounded(drawing.outlines[head], None, QPen(colours.accent, 1.2, Qt.PenStyle.DashLine))
        for token in emphasis.marked:
            if word := drawing.places.get(Cell(token, "word")):
                self._rounded(word.adjusted(1, 2, -1, -2), colours.hit)
        for is_content, box in drawing.heads:
            if box.intersects(visible):
                pen = QPen(colours.quiet, 1.5, Qt.PenStyle.SolidLine if is_content else Qt.PenStyle.DotLine)
                self._painter.setPen(pen)
                self._painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _wire(self, wire: Wire, colour: QColor, is_strong: bool, is_faulty: bool) -> None:
        first, *corners, last = wire.points.toList()
        path, before = QPainterPath(first), first
        for corner, after in zip(corners, [*corners, last][1:], strict=True):
            back, on = before - corner, after - corner
            lengths = back.manhattanLength(), on.manhattanLength()
            if radius := min(3 if wire.stroke is Stroke.BRANCH else CORNER, min(lengths) / 2):
                path.lineTo(corner + back * (radius / lengths[0]))
                path.quadTo(corner, corner + on * (radius / lengths[1]))
            else:
                path.lineTo(corner)
            before = corner
        if wire.stroke in _ARROWS and (length := (before - last).manhattanLength()):
            backwards = (before - last) / length
            self._tip(last, backwards, colour)
            last = last + backwards * min(5, length / 2)
        path.lineTo(last)
        dashes = Qt.PenStyle.DashDotLine if is_faulty else _DASHES.get(wire.stroke, Qt.PenStyle.SolidLine)
        self._painter.strokePath(path, QPen(colour, 1.8 if is_strong or is_faulty else 1.1, dashes))

    def _tip(self, point: QPointF, backwards: QPointF, colour: QColor) -> None:
        base, side = point + backwards * 7, QPointF(backwards.y(), backwards.x()) * 3.2
        self._painter.setPen(_NO_PEN)
        self._painter.setBrush(colour)
        self._painter.drawPolygon([point, base - side, base + side])

    def _text(self, text: Text, ink: QColor | None, emphasis: Emphasis) -> None:
        colours, (cell, box, string, style) = self._colours, text
        is_word = style in (Style.WORD, Style.EMPTY)
        if cell in emphasis.selection:
            self._rounded(box, None if is_word else colours.selected, QPen(colours.accent, 1.2))
        elif cell and cell == emphasis.hovered:
            self._rounded(box, None if is_word else colours.paper, QPen(colours.tint(colours.accent, 0.6)))
        elif cell and self._lies_on_wire(cell, style):
            self._painter.fillRect(box, colours.paper)
        if cell in emphasis.faulty and style is not Style.RELATION:
            self._painter.setPen(QPen(colours.error, 1))
            waves = range(round(box.left()) + 4, round(box.right()) - 3, 2)
            self._painter.drawPolyline([QPointF(x, box.bottom() - 1 - 2 * (n % 2)) for n, x in enumerate(waves)])
        self._write(box, _CENTRE, string, style, (style is Style.RELATION and ink) or self._ink(text))

    def _lies_on_wire(self, cell: Cell, style: Style) -> bool:
        is_in_tree = cell.name == "edge" or (cell.kind, cell.name) == ("empty", "opens")
        return style is Style.RELATION or cell.kind == "phrase" or (is_in_tree and not self._drawing.headings)

    def _ink(self, text: Text) -> QColor:
        cell, _, string, style = text
        if style is Style.RELATION:
            return self._inks[_KINDS[cell.kind]] if cell and cell.kind in _KINDS else self._firm
        if string == NOTHING and style is not Style.WORD:
            return self._faint
        if style is Style.TAG:
            return self._colours.tag(string.partition("\n")[0].strip("… "))
        if style is Style.JUMP:
            return self._colours.accent
        return self._colours.quiet if style in (Style.FEATURE, Style.EMPTY) else self._colours.ink

    def _write(self, box: QRectF, alignment: int, text: str, style: Style, ink: QColor) -> None:
        self._painter.setPen(ink)
        self._painter.setFont(self._fonts[style])
        self._painter.drawText(box, alignment | _UNCLIPPED, text)

    def _rule(self, left: float, right: float, y: float) -> None:
        self._painter.fillRect(QRectF(left, y, right - left, 1), self._colours.line)

    def _rounded(self, box: QRectF, fill: QColor | None, pen: QPen | None = None) -> None:
        self._painter.setPen(pen or _NO_PEN)
        self._painter.setBrush(fill or _NO_BRUSH)
        self._painter.drawRoundedRect(box, 4, 4)
