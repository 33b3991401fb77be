"""The row of node cards with the arcs above it, where arcs are dragged and chosen."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPainterPathStroker, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import arcs, theme
from corpusgui.gui.arcs import CORNER, Wanted
from corpusgui.gui.box_controls import Chip, opacity
from corpusgui.gui.tree_builder_card import NodeCard
from corpusgui.query import tree_draft
from corpusgui.query.tree_draft import Arc, Draft
from corpusgui.query.tree_syntax import ANY_NODE

_LEVEL, _ABOVE = 21, 10
_TAB_WIDTH, _TAB_HEIGHT = 44, 5
_WIDEST_LABEL = 150


def caption(arc: Arc) -> str:
    labels = " | ".join(label.text for label in arc.labels if label.text)
    if arc.deep or not labels:
        return tr("at any depth") if arc.deep else tr("any label")
    return tr("not {}", labels) if arc.negated else labels


def described(arc: Arc) -> str:
    if arc.head == ANY_NODE:
        return tr("{} has a head", arc.dependent)
    return (
        tr("{} has a dependent", arc.head)
        if arc.dependent == ANY_NODE
        else tr("{} depends on {}", arc.dependent, arc.head)
    )


class ArcCanvas(QWidget):
    drawn = Signal(object)
    """An arc that was dragged."""
    chosen = Signal(object)
    """The number of an arc, or None."""
    deleted = Signal(object)
    dragged_to = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[Chip] = []
        self._cards: Sequence[NodeCard] = ()
        self._draft = Draft()
        self._selected: int | None = None
        self._paths: list[QPainterPath] = []
        self._pressed: tuple[int, QPointF] | None = None
        self._pointer: QPointF | None = None
        self._row = QHBoxLayout(self)
        self._row.setSpacing(2)
        self.setMouseTracking(True)

    def show_draft(self, draft: Draft, cards: Sequence[NodeCard], selected: int | None) -> None:
        if list(cards) != self._cards:
            while self._row.takeAt(0):
                pass
            for card in cards:
                self._row.addWidget(card.order, 0, Qt.AlignmentFlag.AlignVCenter)
                self._row.addWidget(card)
                card.installEventFilter(self)
            self._row.addStretch(1)
        self._draft, self._cards, self._selected = draft, list(cards), selected
        while len(self.labels) > len(draft.arcs):
            self.labels[-1].hide()
            self.labels.pop().deleteLater()
        while len(self.labels) < len(draft.arcs):
            self.labels.append(self._new_label(len(self.labels)))
        for number, (arc, label) in enumerate(zip(draft.arcs, self.labels, strict=True)):
            label.setText(label.fontMetrics().elidedText(caption(arc), Qt.TextElideMode.ElideRight, _WIDEST_LABEL))
            label.quiet = not any(own.text for own in arc.labels) and not arc.deep
            label.setChecked(number == selected)
            label.setAccessibleName(f"{tr('Absent arc') if self._is_absent(arc) else tr('Arc')}: {described(arc)}")
            label.setAccessibleDescription(caption(arc))
            label.setToolTip(theme.tooltip(f"{label.accessibleName()}, {caption(arc)}"))
            label.resize(label.sizeHint())
        self._place()

    def tab(self, number: int) -> QRectF:
        """The handle on top of a card, where its arcs end."""
        card = QRectF(self._cards[number].geometry())
        return QRectF(card.center().x() - _TAB_WIDTH / 2, card.top() - _TAB_HEIGHT, _TAB_WIDTH, _TAB_HEIGHT)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = next((number for number, label in enumerate(self.labels) if label.hasFocus()), None)
        if event.key() == Qt.Key.Key_Escape and self._pressed:
            self._end_drag()
        elif focused is not None and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit(focused)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        card = self._card_at(event.position(), _TAB_HEIGHT + 4)
        if card is None:
            self.chosen.emit(self._arc_at(event.position()))
        else:
            self._pressed = card, event.position()
            self.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not self._pressed:
            on_tab = any(self.tab(n).adjusted(0, -4, 0, -1).contains(point) for n in range(len(self._cards)))
            self.setCursor(Qt.CursorShape.OpenHandCursor if on_tab else Qt.CursorShape.ArrowCursor)
        elif self._pointer or (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            self._pointer = point
            self.dragged_to.emit(point.toPoint())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        arc, clicked = self._dragged(), self._pressed and not self._pointer
        self._end_drag()
        if arc:
            self.drawn.emit(arc)
        elif clicked:
            self.chosen.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(opacity(self))
            self._paint_tabs(painter)
            painter.save()
            clear = QPainterPath()
            clear.addRect(QRectF(self.rect()))
            for label in self.labels:
                hole = QPainterPath()
                hole.addRect(QRectF(label.geometry()))
                clear -= hole
            painter.setClipPath(clear)
            for number, (arc, path) in enumerate(zip(self._draft.arcs, self._paths, strict=True)):
                pen = QPen(colours.accent, 1.8) if number == self._selected else QPen(colours.quiet, 1.1)
                if self._is_absent(arc):
                    pen.setDashPattern([4 / pen.widthF(), 4 / pen.widthF()])
                _arrow(painter, path, pen, upwards=arc.dependent == ANY_NODE)
            painter.restore()
            if self._pressed and self._pointer:
                self._paint_drag(painter, self._pressed[0], self._pointer)

    def _paint_tabs(self, painter: QPainter) -> None:
        colours = theme.colours()
        painter.setPen(Qt.PenStyle.NoPen)
        for number in range(len(self._cards)):
            painter.setBrush(colours.tint(colours.ink, 0.3))
            painter.drawRoundedRect(self.tab(number).adjusted(0, 0, 0, 4), 3, 3)

    def _paint_drag(self, painter: QPainter, dependent: int, start: QPointF) -> None:
        colours, arc = theme.colours(), self._dragged()
        refused = arc and tree_draft.objection(replace(self._draft, arcs=(arc,)))
        colour = colours.error if refused else colours.accent
        end = QPointF(self.tab(dependent).center().x(), self.tab(dependent).top())
        if arc:
            tab = self.tab(self._number(arc.head))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawRoundedRect(tab.adjusted(0, 0, 0, 4), 3, 3)
            start = QPointF(tab.center().x(), tab.top())
        peak = min(start.y(), max(end.y() - 40, -4))
        path = QPainterPath(start)
        path.cubicTo(QPointF(start.x(), peak), QPointF(end.x(), peak), end)
        _arrow(painter, path, QPen(colour, 2))

    def _new_label(self, number: int) -> Chip:
        label = Chip("", tr("Arc"))
        label.setParent(self)
        label.setCheckable(True)
        label.clicked.connect(lambda: self.chosen.emit(number))
        label.show()
        return label

    def _is_absent(self, arc: Arc) -> bool:
        return arc.absent or self._draft.touches_absent(arc)

    def _number(self, name: str) -> int:
        return [node.name for node in self._draft.nodes].index(name)

    def _place(self) -> None:
        wanted = [
            Wanted(self._number(arc.ends[-1]), self._number(arc.head) if len(arc.ends) == 2 else None, label.width())
            for arc, label in zip(self._draft.arcs, self.labels, strict=True)
        ]
        routes = arcs.route(wanted, [self.tab(number).center().x() for number in range(len(self._cards))])
        # Arcs with one end have their label on top, so several at one node stand side by side.
        taken: dict[int, float] = {}
        base = _ABOVE + _LEVEL * max((route.level for route in routes), default=1)
        if self._row.contentsMargins().top() != base + _TAB_HEIGHT:
            self._row.setContentsMargins(0, base + _TAB_HEIGHT, 0, 0)
        self._paths = []
        for arc, own, label, route in zip(self._draft.arcs, wanted, self.labels, routes, strict=True):
            y, x, start, end = base - _LEVEL * route.level + 0.5, route.label_x, route.head_x, route.dependent_x
            if own.head is None:
                x = taken[own.dependent] + label.width() / 2 if own.dependent in taken else x
                taken[own.dependent] = x + label.width() / 2 + 2
                path = QPainterPath(QPointF(x, y + label.height() / 2))
                on_tab = x < self.tab(own.dependent).right()
                path.lineTo(x, base if on_tab else base + _TAB_HEIGHT)
                path = path.toReversed() if arc.dependent == ANY_NODE else path
            else:
                corner = CORNER if end > start else -CORNER
                path = QPainterPath(QPointF(start, base))
                path.lineTo(start, y + CORNER)
                path.quadTo(start, y, start + corner, y)
                path.lineTo(end - corner, y)
                path.quadTo(end, y, end, y + CORNER)
                path.lineTo(end, base)
            self._paths.append(path)
            label.move(round(x - label.width() / 2), round(y - label.height() / 2))
        self.update()

    def _card_at(self, point: QPointF, reach: int) -> int | None:
        """`reach` is how far above a card still counts."""
        boxes = (QRectF(card.geometry()).adjusted(0, -reach, 0, 0) for card in self._cards)
        return next((number for number, box in enumerate(boxes) if box.contains(point)), None)

    def _arc_at(self, point: QPointF) -> int | None:
        stroker = QPainterPathStroker()
        stroker.setWidth(10)
        return next((n for n, path in enumerate(self._paths) if stroker.createStroke(path).contains(point)), None)

    def _dragged(self) -> Arc | None:
        """As in the sentence view, a dependent is dragged onto its head."""
        head = self._card_at(self._pointer, self.height()) if self._pointer else None
        if not self._pressed or head is None or head == self._pressed[0]:
            return None
        return Arc(self._draft.nodes[head].name, self._draft.nodes[self._pressed[0]].name)

    def _end_drag(self) -> None:
        self._pressed = self._pointer = None
        self.update()


def _arrow(painter: QPainter, path: QPainterPath, pen: QPen, upwards: bool = False) -> None:
    tip, back = path.currentPosition(), 7 if upwards else -7
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.strokePath(path, pen)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(pen.color())
    painter.drawPolygon([tip, tip + QPointF(-3.4, back), tip + QPointF(3.4, back)])
