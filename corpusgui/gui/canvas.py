"""The widget that shows a sentence, and turns clicks, drags and keys into selections and edits."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from corpusgui.base.errors import Refused
from corpusgui.gui import theme
from corpusgui.gui.cells import Cell, Edit
from corpusgui.gui.drawing import ROOT_ZONE, Drawing
from corpusgui.gui.painting import Drag, Painter
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence

_SCROLL_EDGE = 30
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class Canvas(QAbstractScrollArea):
    selected = Signal(object, bool)
    """A cell, and whether it is added to the selection."""
    opened = Signal(object, str)
    """A cell that the user wants to change, and what they have typed so far."""
    edited = Signal(object)
    hinted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self._marked: Collection[int] = ()
        self._selection: Sequence[Cell] = ()
        self._hovered: Cell | None = None
        self._pressed: tuple[Cell, QPointF] | None = None
        self._drag: Drag | None = None
        self._pointer = QPointF()
        self._column = 0
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_under_drag)
        self.gutter = QFontMetrics(theme.font(0.95, bold=True)).horizontalAdvance("Morpheme  reading") + 10
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Sentence layers")
        self.setMinimumHeight(140)
        self.viewport().setMouseTracking(True)
        for bar in self.horizontalScrollBar(), self.verticalScrollBar():
            bar.setSingleStep(24)

    def show_sentence(self, sentence: Sentence | None, arc_layer: str = "", marked: Collection[int] = ()) -> None:
        self._end_drag()
        self.drawing = Drawing(sentence, arc_layer, self._room()) if sentence else None
        self._marked, self._hovered, self._selection = marked, None, ()
        self._fit_bars()

    def centre_on(self, tokens: Collection[int]) -> None:
        """Scroll to these tokens, or else to the start, with the words and their tags in view."""
        if not self.drawing:
            return
        middles = [self.drawing.lefts[token] for token in tokens if token < len(self.drawing.lefts)]
        middle = (min(middles) + max(middles)) / 2 if middles else 0
        self.horizontalScrollBar().setValue(round(middle - (self.viewport().width() - self.gutter) / 2))
        self._show_words()

    def set_selection(self, cells: Sequence[Cell]) -> None:
        """The keys act on the last."""
        self._selection = cells
        self.viewport().update()

    def rect_of(self, cell: Cell) -> QRect:
        """Where a cell is in the viewport. One that is not drawn is where its first word is."""
        assert self.drawing
        first = min(cell.tokens(self.drawing.sentence).start, len(self.drawing.lefts) - 1)
        box = self.drawing.places.get(cell) or self.drawing.places[Cell(first, "word")]
        return box.translated(-self._origin()).toRect()

    def tree_bottom(self) -> int:
        return round(self.drawing.word_bottom - self._origin().y()) if self.drawing else 0

    def reveal(self, cell: Cell) -> None:
        box, area = self.rect_of(cell), self.viewport().rect().adjusted(self.gutter + 8, 4, -8, -4)
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() + min(box.left() - area.left(), max(box.right() - area.right(), 0)))
        down.setValue(down.value() + min(box.top() - area.top(), max(box.bottom() - area.bottom(), 0)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as qt_painter:
            qt_painter.fillRect(event.rect(), theme.colours().paper)
            if self.drawing:
                qt_painter.translate(-self._origin())
                painter = Painter(qt_painter, self.drawing, QRectF(self.viewport().rect()).translated(self._origin()))
                painter.paint(self._marked, self._selection, self._hovered, self._drag)
                painter.empty_states(self.gutter)
                painter.gutter(self.gutter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.drawing and event.size().height() != event.oldSize().height():
            self.drawing = Drawing(self.drawing.sentence, self.drawing.arc_layer, self._room())
        self._fit_bars()
        if event.size().height() != event.oldSize().height():
            self._show_words()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Most sentences are wide and not tall, so the plain wheel then moves along them."""
        if self.verticalScrollBar().maximum():
            super().wheelEvent(event)
        else:
            QApplication.sendEvent(self.horizontalScrollBar(), event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            cell = self._cell_at(event.position())
            adding = bool(event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))
            self._pressed = (cell, event.position()) if cell and not adding else None
            self.selected.emit(cell, adding)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if not self._pressed:
            self._hover(self._cell_at(self._pointer))
        elif self._drag or (self._pointer - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            self._scroller.start()
            self._follow_pointer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._pressed:
            return
        cell, drag = self._pressed[0], self._drag
        self._end_drag()
        if drag and drag.head is not None:
            self.edited.emit(self._attachment(drag.node, drag.head))
        elif not drag and cell.name != "word" and self.rect_of(cell).contains(event.position().toPoint()):
            self.opened.emit(cell, "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position()):
            self.opened.emit(cell, "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = Qt.Key(event.key()), self._selection[-1] if self._selection else None
        plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if key == Qt.Key.Key_Escape and self._pressed:
            self._end_drag()
        elif key in _ARROWS and plain and self.drawing:
            cell = self._neighbour(cell, *_ARROWS[key]) if cell else Cell(0, "word")
            self.selected.emit(cell, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            self.reveal(cell)
        elif cell and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.opened.emit(cell, "")
        elif cell and key == Qt.Key.Key_Delete:
            self.edited.emit(cell.edit(""))
        elif cell and plain and event.text().strip() and event.text().isprintable():
            self.opened.emit(cell, event.text())
        else:
            super().keyPressEvent(event)

    def _origin(self) -> QPointF:
        return QPointF(QPoint(self.horizontalScrollBar().value() - self.gutter, self.verticalScrollBar().value()))

    def _room(self) -> int:
        """The height for the drawing. It leaves room for a scroll bar, so that one appearing changes nothing."""
        return self.height() - self.horizontalScrollBar().sizeHint().height()

    def _show_words(self) -> None:
        """If not all fits, the top of the tree and the last rows of features are what is left out."""
        if self.drawing:
            lowest = min(self.drawing.height, self.drawing.bands[2].top + 110)
            self.verticalScrollBar().setValue(round(lowest - self.viewport().height()))

    def _fit_bars(self) -> None:
        width, height = (self.drawing.width + self.gutter, self.drawing.height) if self.drawing else (0, 0)
        for bar, size, room in (
            (self.horizontalScrollBar(), width, self.viewport().width()),
            (self.verticalScrollBar(), height, self.viewport().height()),
        ):
            bar.setRange(0, max(round(size) - room, 0))
            bar.setPageStep(room)
        self.viewport().update()

    def _cell_at(self, position: QPointF) -> Cell | None:
        return self.drawing.cell_at(position + self._origin()) if self.drawing and position.x() > self.gutter else None

    def _hover(self, cell: Cell | None) -> None:
        if cell == self._hovered or not self.drawing:
            return
        self._hovered = cell
        shape = Qt.CursorShape.OpenHandCursor if cell and cell.name == "word" else Qt.CursorShape.PointingHandCursor
        self.viewport().setCursor(shape if cell else Qt.CursorShape.ArrowCursor)
        faults = "".join(f" ({arc.fault})" for arc in self.drawing.arcs if arc.cell == cell and arc.fault)
        self.hinted.emit(f"{cell.title}: {cell.value(self.drawing.sentence) or 'none'}{faults}" if cell else "")
        self.viewport().update()

    def _neighbour(self, cell: Cell, across: int, down: int) -> Cell:
        """The next cell in a row, or the nearest above or below."""
        assert self.drawing
        places, sentence = self.drawing.places, self.drawing.sentence
        if across:
            moved = cell._replace(node=max(cell.node + across, 0))
            if not moved.exists(sentence):
                return cell
            like = (
                c
                for c in places
                if (c.node, c.layer) == moved[::2] and c.name.partition(".")[0] == cell.name.partition(".")[0]
            )
            return moved if moved in places else next(like, moved)
        # A chunk spans several columns, and passing through it must not lose the one that we came down.
        self._column = token = self._column if self._column in cell.tokens(sentence) else cell.tokens(sentence).start
        column = sorted((c for c in places if token in c.tokens(sentence)), key=lambda c: places[c].top())
        if cell not in column:
            return column[0] if column else cell
        return column[min(max(column.index(cell) + down, 0), len(column) - 1)]

    def _attachment(self, node: int, head: int) -> Edit:
        assert self.drawing
        return Cell(node, "head", self.drawing.arc_layer).edit(str(head + 1))

    def _follow_pointer(self) -> None:
        drawing = self.drawing
        node = drawing.node_of(self._pressed[0]) if drawing and self._pressed else None
        if drawing is None or node is None:
            return
        point = self._pointer + self._origin()
        head: int | None = ROOT if self._pointer.y() < ROOT_ZONE else drawing.node_at(point.x())
        if head == node or not self.viewport().rect().adjusted(0, -_SCROLL_EDGE, 0, 0).contains(
            self._pointer.toPoint()
        ):
            head = None
        refusal = ""
        try:
            if head is not None:
                self._attachment(node, head)(drawing.sentence)
        except Refused as error:
            refusal = str(error)
        self._drag = Drag(node, point, head, refusal)
        self.hinted.emit(refusal or "Let go on the new head. Esc cancels.")
        self.viewport().update()

    def _scroll_under_drag(self) -> None:
        x = self._pointer.x()
        speed = min(x - self.gutter - _SCROLL_EDGE, 0) + max(x - self.viewport().width() + _SCROLL_EDGE, 0)
        if speed:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + round(speed / 2))
            self._follow_pointer()

    def _end_drag(self) -> None:
        if self._drag:
            self.hinted.emit("")
        self._pressed = self._drag = None
        self._scroller.stop()
        self.viewport().update()
