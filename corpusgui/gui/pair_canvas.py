"""Two sentences with their phrase trees, one above the other, and the links between their words."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from math import hypot
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from corpusgui.gui import theme
from corpusgui.model.layers import ROOT
from corpusgui.parallel.trees import Link, Tree

Word = tuple[int, int]
"""A side and a token."""
_PADDING, _GAP, _MARGIN = 4, 9, 10
_STEPS: Mapping[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Picture(NamedTuple):
    trees: tuple[Tree, Tree]
    links: Sequence[Link]
    colours: Mapping[Word, QColor]
    marked: Collection[Word] = ()
    is_firm: bool = False


def colour(number: int) -> QColor:
    """Neighbouring numbers are far apart in hue. Red is left for what is wrong."""
    return theme.colours().of_hue(35 + (177 + number * 107) % 280)


class PairCanvas(QWidget):
    toggled = Signal(object)
    """A link, if `is_editable`: the user picked its two words, or clicked on it."""
    picked = Signal(object)

    def __init__(self, name: str, is_editable: bool) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.empty_text = ""
        self.held: Word | None = None
        self._current: Word = 0, 0
        self._near: Link | None = None
        self._is_editable = is_editable
        self._columns: list[list[tuple[int, int]]] = [[], []]
        self.setFont(theme.font(1.1))
        self.setAccessibleName(name)
        self.setMouseTracking(is_editable)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_editable else Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(4 * self.fontMetrics().height() + 20)
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setWidget(self)

    def show_picture(self, picture: Picture | None, empty_text: str = "") -> None:
        if not (picture and self.picture and [t.words for t in picture.trees] == [t.words for t in self.picture.trees]):
            self.held, self._current = None, (0, 0)
        self.picture, self.empty_text, self._near = picture, empty_text, None
        metrics = QFontMetrics(self.font())
        for side, tree in enumerate(picture.trees if picture else ()):
            widths = [metrics.horizontalAdvance(word) + 2 * _PADDING for word in tree.words]
            phrases = tree.phrases if tree.heads else range(len(tree))
            gaps = [_GAP * (own != other) for own, other in zip(phrases, [*phrases[1:], -1], strict=False)]
            lefts = accumulate(map(sum, zip(widths, gaps, strict=True)), initial=_MARGIN)
            self._columns[side] = list(zip(lefts, widths, strict=False))
        self.setMinimumWidth(max(self._length(0), self._length(1)) if picture else 0)
        self.update()

    def box(self, word: Word) -> QRectF:
        side, token = word
        (left, width), height = self._columns[side][token], self.fontMetrics().height() + 4
        top = self.height() - self._room(1) - height if side else self._room(0)
        return QRectF(left + (self.minimumWidth() - self._length(side)) / 2, top, width, height)

    def reveal(self, word: Word) -> None:
        self.resize(self.size().expandedTo(self.minimumSize()))
        self.area.ensureVisible(round(self.box(word).center().x()), 0, 200, 0)

    def ends(self, link: Link) -> tuple[QPointF, QPointF]:
        upper, lower = self.box((0, link[0])), self.box((1, link[1]))
        return QPointF(upper.center().x(), upper.bottom()), QPointF(lower.center().x(), lower.top())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, picture = theme.colours(), self.picture
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.paper)
            if not picture:
                painter.setPen(colours.quiet)
                painter.setFont(theme.font())
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty_text)
                return
            for link in picture.links:
                own = colours.error if link == self._near else picture.colours.get((0, link[0]), colours.quiet)
                painter.setPen(QPen(own, 2.4 if picture.is_firm or link == self._near else 1.1))
                painter.drawLine(*self.ends(link))
            for side, tree in enumerate(picture.trees):
                for token in range(len(tree)):
                    self._paint_word(painter, picture, (side, token))
                    if tree.heads and tree.phrases[token] == token and tree.parent(token) != ROOT:
                        self._paint_arc(painter, side, token, tree.parent(token))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (near := self._link_at(event.position())) != self._near:
            self._near = near
            self.update()

    def leaveEvent(self, event: object) -> None:
        self._near = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.picture or event.button() != Qt.MouseButton.LeftButton:
            return
        words = ((side, token) for side, tree in enumerate(self.picture.trees) for token in range(len(tree)))
        if word := next((own for own in words if self.box(own).contains(event.position())), None):
            self._pick(word)
        elif self._is_editable and (link := self._link_at(event.position())):
            self.toggled.emit(link)
        else:
            self.held = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click must not remove the link that lay beneath the first."""
        if not self._link_at(event.position()):
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        (side, token), key = self._current, event.key()
        if self.picture and (key in _STEPS or key in (Qt.Key.Key_Up, Qt.Key.Key_Down)):
            side = side if key in _STEPS else int(key == Qt.Key.Key_Down)
            self._current = side, max(min(token + _STEPS.get(key, 0), len(self.picture.trees[side]) - 1), 0)
            self.reveal(self._current)
        elif self.picture and key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            self._pick(self._current)
        elif key == Qt.Key.Key_Escape and self.held:
            self.held = None
        else:
            super().keyPressEvent(event)
        self.update()

    def _pick(self, word: Word) -> None:
        held, self._current = self.held, word
        self.picked.emit(word)
        if held and held[0] != word[0]:
            self.held = None
            self.toggled.emit((min(held, word)[1], max(held, word)[1]))
        elif self._is_editable:
            self.held = None if held == word else word

    def _length(self, side: int) -> int:
        return sum(self._columns[side][-1]) + _MARGIN if self._columns[side] else 0

    def _room(self, side: int) -> float:
        """For the arcs of a tree."""
        return min(self.height() * 0.22, 70) if self.picture and self.picture.trees[side].heads else _MARGIN

    def _link_at(self, point: QPointF) -> Link | None:
        def distance(link: Link) -> float:
            upper, lower = self.ends(link)
            along, off = lower - upper, point - upper
            is_between = upper.y() < point.y() < lower.y()
            return abs(along.x() * off.y() - along.y() * off.x()) / hypot(along.x(), along.y()) if is_between else 99

        nearest = min(self.picture.links if self.picture else (), key=distance, default=None)
        return nearest if nearest and distance(nearest) < 4 else None

    def _paint_word(self, painter: QPainter, picture: Picture, word: Word) -> None:
        colours, box = theme.colours(), self.box(word)
        own = picture.colours.get(word)
        painter.fillRect(box, colours.tint(own, 0.18) if own else colours.band)
        if word in picture.marked:
            painter.fillRect(box, colours.hit)
        if word == self.held or (word == self._current and self.hasFocus()):
            painter.setPen(
                QPen(colours.accent, 2.5) if word == self.held else QPen(colours.ink, 1, Qt.PenStyle.DotLine)
            )
            painter.drawRect(box)
        painter.setPen(colours.ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, picture.trees[word[0]].words[word[1]])

    def _paint_arc(self, painter: QPainter, side: int, token: int, head: int) -> None:
        """It starts at the head, and points at the dependent."""
        own, way = self.box((side, token)), 1 if side else -1
        y, end = own.bottom() if side else own.top(), own.center().x()
        start = self.box((side, head)).center().x() + (4 if token > head else -4)
        peak = y + way * 1.25 * self._room(side) * (0.25 + 0.75 * abs(end - start) / (abs(end - start) + 160))
        path = QPainterPath(QPointF(start, y))
        path.cubicTo(start, peak, end, peak, end, y)
        for wing in -3, 3:
            path.moveTo(end + wing, y + 5 * way)
            path.lineTo(end, y)
        painter.strokePath(path, QPen(theme.colours().quiet, 1.1))
