"""The widget that shows a sentence: it lays out, scrolls, zooms and paints. By itself it changes nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from corpusgui.base.language import tr
from corpusgui.corpus.targets import Target
from corpusgui.gui import theme
from corpusgui.gui.cells import Cell, words_of
from corpusgui.gui.drawing import Drawing, page_of
from corpusgui.gui.items import KINDS
from corpusgui.gui.layouts import lay_out
from corpusgui.gui.look import ZOOMS, Look
from corpusgui.gui.painting import Emphasis, Painter
from corpusgui.model.sentence import Sentence

_WHEEL_NOTCH = 120


class Canvas(QAbstractScrollArea):
    look_changed = Signal()
    laid_out = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.drawing: Drawing | None = None
        self.look = Look()
        self.zoom = 1.0
        self._emphasis = Emphasis()
        self._selection: Sequence[Cell] = ()
        self._size = QSizeF()
        """That of the widget when the drawing was made."""
        self._centred: Collection[int] | None = None
        """The tokens to keep in view when the size changes, until the user scrolls."""
        self._wheel = 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Sentence layers"))
        self.setMinimumHeight(140)
        for bar in self.horizontalScrollBar(), self.verticalScrollBar():
            bar.setSingleStep(24)
            bar.actionTriggered.connect(lambda: setattr(self, "_centred", None))

    def show_sentence(
        self,
        sentence: Sentence | None,
        arc_layer: str = "",
        marked: Collection[int] = (),
        elsewhere: Mapping[str, Target] | None = None,
    ) -> None:
        """The view stays where it is. `centre_on` moves it."""
        self._emphasis, self._selection = Emphasis(marked), ()
        if sentence is None or not (len(sentence) or sentence.empty_nodes):
            self.drawing = None
            self._fit_bars()
            self.laid_out.emit()
        else:
            page = page_of(sentence, self.drawing.page.start if self.drawing else min(marked, default=0))
            self._lay_out(sentence, arc_layer, page, elsewhere or {})
        self._describe()

    def set_look(self, look: Look) -> None:
        """What is in the middle of the view stays there."""
        tokens = self._tokens_in_view()
        self.look = look
        self._again()
        self.centre_on(tokens)
        self.look_changed.emit()

    def zoom_by(self, steps: int) -> None:
        larger = [zoom for zoom in ZOOMS if zoom > self.zoom + 0.001] or [ZOOMS[-1]]
        smaller = [zoom for zoom in ZOOMS if zoom < self.zoom - 0.001] or [ZOOMS[0]]
        self.set_look(replace(self.look, zoom=larger[0] if steps > 0 else smaller[-1], fit=False))

    def centre_on(self, tokens: Collection[int]) -> None:
        """Scroll to these tokens, or else to the start, with the words and their tags in view."""
        self._turn_to(min(tokens, default=0))
        if not (drawing := self.drawing):
            return
        boxes = [drawing.place(Cell(token, "word")) for token in (min(tokens, default=0), max(tokens, default=0))]
        line, view = drawing.line_at(boxes[0].center().y()), self._visible()
        box = boxes[0].united(boxes[1]) if boxes[0].top() == boxes[1].top() else boxes[0]
        if box.width() > view.width() - drawing.gutter:
            box = boxes[0]
        x = box.center().x() - (view.width() - drawing.gutter) / 2 if tokens else drawing.width * drawing.is_mirrored
        # If not all of a line fits, the top of the tree and the last rows of features are what is left out.
        y = max(line.area.top(), min(line.area.bottom(), box.bottom() + 90) - view.height())
        if not drawing.gutter:
            x, y = 0 if drawing.headings else x, box.center().y() - view.height() / 2
        self.horizontalScrollBar().setValue(round(x * self.zoom))
        self.verticalScrollBar().setValue(round(y * self.zoom))
        self._centred = tokens

    def set_selection(self, cells: Sequence[Cell]) -> None:
        """The keys act on the last."""
        self._selection, slots, arcs = cells, set(), set()
        if drawing := self.drawing:
            for cell in cells:
                if cell.is_token or cell.kind == "empty":
                    slots.add(cell._replace(name="word"))
                else:
                    tokens = (
                        KINDS[cell.kind].tokens(drawing.sentence, cell.node)
                        if cell.kind
                        else cell.tokens(drawing.sentence)
                    )
                    slots.update(Cell(token, "word") for token in tokens)
            nodes = map(drawing.node_of, cells[-100:])
            arcs = {Cell(node, "deprel", drawing.arc_layer) for node in nodes if node is not None}
        self._emphasise(selection=set(cells), slots=slots, arcs=arcs)
        self._describe()

    def rect_of(self, cell: Cell) -> QRect:
        """Where a cell is in the viewport. One that is not drawn is where its first word is."""
        return self._transform().mapRect(self.drawing.place(cell)).toRect() if self.drawing else QRect()

    def tree_bottom(self, cell: Cell | None = None) -> int:
        """Where the words end on the line of a cell, or else on the first."""
        if not (drawing := self.drawing):
            return 0
        line = drawing.line_at(drawing.place(cell).center().y()) if cell else drawing.lines[0]
        return self.rect_of(line.slots[0][0]).bottom() + 1

    def reveal(self, cell: Cell) -> None:
        if self.drawing and cell not in self.drawing.places and cell.exists(self.drawing.sentence):
            self._turn_to(cell.tokens(self.drawing.sentence).start)
        if self.drawing:
            self._reveal(self.drawing.place(cell))

    def to_drawing(self, position: QPointF) -> QPointF:
        return self._transform().inverted()[0].map(position)

    def to_viewport(self, point: QPointF) -> QPoint:
        return self._transform().map(point).toPoint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as qt_painter:
            qt_painter.fillRect(event.rect(), theme.colours().paper)
            if self.drawing:
                qt_painter.setTransform(self._transform())
                self._paint(Painter(qt_painter, self.drawing, self._visible(), theme.colours()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """This is also called when a scroll bar comes or goes, which must not change the drawing."""
        centred, old = self._centred, self._size
        if self.drawing and old != QSizeF(self.size()):
            by_width = self.look.wraps(self.drawing.sentence) or self.drawing.is_mirrored
            by_height = len(self.drawing.lines) == 1
            if (
                self.look.fit
                or (by_width and old.width() != self.width())
                or (by_height and old.height() != self.height())
            ):
                self._again()
        self._fit_bars()
        if centred is not None:
            self.centre_on(centred)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._again()
        super().changeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Most sentences are wide and not tall, so the plain wheel then moves along them."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel += event.angleDelta().y()
            if abs(self._wheel) >= _WHEEL_NOTCH:
                self._zoom_at(event.position(), self._wheel)
                self._wheel = 0
        elif self.verticalScrollBar().maximum() and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().wheelEvent(event)
        else:
            QApplication.sendEvent(self.horizontalScrollBar(), event)

    def _paint(self, painter: Painter) -> None:
        painter.paint(self._emphasis)
        painter.margins()

    def _describe(self) -> None:
        """For a screen reader: the selected value, or else the sentence."""
        text = ""
        if self.drawing:
            sentence = self.drawing.sentence
            text = words_of(sentence, self.drawing.page)
            for cell in self._selection[-1:]:
                if cell.exists(sentence):
                    text = f"{cell.subject(sentence)}, {cell.title}: {cell.value(sentence) or tr('none')}"
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)
            if self.hasFocus() and QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def _emphasise(self, **parts: object) -> None:
        self._emphasis = self._emphasis._replace(**parts)  # type: ignore[arg-type]
        self.viewport().update()

    def _zoom_at(self, position: QPointF, steps: int) -> None:
        """The word under the pointer stays under it."""
        if not self.drawing:
            return
        word = self.drawing.slot_at(self.to_drawing(position))
        before = self.rect_of(word).center()
        self.zoom_by(steps)
        self._scroll(self.rect_of(word).center() - before)

    def _scroll(self, by: QPoint) -> None:
        if not by.isNull():
            self._centred = None
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + by.x())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + by.y())

    def _reveal(self, place: QRectF) -> None:
        assert self.drawing
        box, area = self._transform().mapRect(place).toRect(), self._open_area().adjusted(8, 4, -8, -4)
        across = min(box.left() - area.left(), max(box.right() - area.right(), 0))
        self._scroll(QPoint(across, min(box.top() - area.top(), max(box.bottom() - area.bottom(), 0))))

    def _open_area(self) -> QRect:
        """The part of the viewport that the margins do not cover."""
        left = self.drawing.gutter if self.drawing else 0
        top = self.drawing.headings[0].box.height() if self.drawing and self.drawing.headings else 0
        return self.viewport().rect().adjusted(round(left * self.zoom), round(top * self.zoom), 0, 0)

    def _tokens_in_view(self) -> Collection[int]:
        if not self.drawing or (self._centred is not None and not self._selection):
            return self._centred or ()
        if self._selection and self.viewport().rect().intersects(self.rect_of(self._selection[-1])):
            return self._selection[-1].tokens(self.drawing.sentence)[:1]
        return [self.drawing.token_at(self._visible().center())]

    def _turn_to(self, token: int) -> None:
        if self.drawing and (page := page_of(self.drawing.sentence, token)) != self.drawing.page:
            self._again(page)

    def _again(self, page: range | None = None) -> None:
        if drawing := self.drawing:
            self._lay_out(drawing.sentence, drawing.arc_layer, page or drawing.page, drawing.elsewhere)

    def _lay_out(self, sentence: Sentence, arc_layer: str, page: range, elsewhere: Mapping[str, Target]) -> None:
        """There is always room left for the scroll bars, so that one appearing changes nothing."""
        look, bar = self.look, self.horizontalScrollBar().sizeHint().height()
        self._size = QSizeF(self.size())
        width, height = max(self.width() - bar, 1), max(self.height() - bar, 1)

        def at(zoom: float) -> Drawing:
            return lay_out(sentence, arc_layer, look, width / zoom, height / zoom, page=page, elsewhere=elsewhere)

        self.zoom = 1.0 if look.fit else look.zoom
        drawing = at(self.zoom)
        if look.fit:
            # Wrapped lines get longer as they get smaller, so their height falls with the square of the zoom.
            if look.wraps(sentence) and drawing.height > height:
                drawing = at(max((height / drawing.height) ** 0.5, ZOOMS[0]))
            self.zoom = max(min(width / (drawing.width + drawing.gutter), height / drawing.height, 1.0), ZOOMS[0])
        self.drawing = drawing
        self._fit_bars()
        self.laid_out.emit()

    def _transform(self) -> QTransform:
        left = round((self.drawing.gutter if self.drawing else 0) * self.zoom) - self.horizontalScrollBar().value()
        return QTransform(self.zoom, 0, 0, self.zoom, left, -self.verticalScrollBar().value())

    def _visible(self) -> QRectF:
        return self._transform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def _fit_bars(self) -> None:
        width, height = (self.drawing.width + self.drawing.gutter, self.drawing.height) if self.drawing else (0, 0)
        for bar, size, room in (
            (self.horizontalScrollBar(), width, self.viewport().width()),
            (self.verticalScrollBar(), height, self.viewport().height()),
        ):
            bar.setRange(0, max(int(size * self.zoom) - room, 0))
            bar.setPageStep(room)
        self.viewport().update()
