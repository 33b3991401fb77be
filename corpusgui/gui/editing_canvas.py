"""The canvas that turns clicks, drags and keys into selections and edits."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.gui import gestures, navigation
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import PAGE, ROOT_ZONE, Drawing
from corpusgui.gui.gestures import Aim, Boundary, Call, Gesture, Scissors, Sweep
from corpusgui.gui.painting import Painter

_KEY, _HELD, _CURSOR = Qt.Key, Qt.KeyboardModifier, Qt.CursorShape
_ARROWS = {_KEY.Key_Left: (-1, 0), _KEY.Key_Right: (1, 0), _KEY.Key_Up: (0, -1), _KEY.Key_Down: (0, 1)}
_MODIFIERS = (_KEY.Key_Shift, _KEY.Key_Control, _KEY.Key_Alt, _KEY.Key_Meta)
_CUTTING = _HELD.ControlModifier | _HELD.ShiftModifier
_SCROLL_EDGE, _KNOB_REACH = 30, 9
_MOST_MARKED = 2000


class _Press(NamedTuple):
    position: QPointF
    cell: Cell | None
    drag: Gesture | None
    """What starts if the pointer moves."""
    click: Aim | Gesture | None = None
    """Otherwise, what is done or started on letting go."""
    opens: bool = False


class EditingCanvas(Canvas):
    selected = Signal(object)
    """All the cells, the current one last."""
    opened = Signal(object, str)
    """A cell that the user wants to change, and what they have typed so far."""
    edited = Signal(object)
    """The aim of a gesture that has ended with an edit."""
    jumped = Signal(object)
    menu_asked = Signal(object)
    hinted = Signal(str)
    gesture_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.gesture: Gesture | None = None
        self.reasons: Mapping[Cell, str] = {}
        """What is wrong with the cells that are marked as faulty."""
        self._problems: Mapping[Cell, str] = {}
        self._press: _Press | None = None
        self._aim: Aim | None = None
        self._knob: int | None = None
        self._column: Cell | None = None
        self._pointer = QPointF()
        self._acted = False
        """Whether the last click did something that a double click must not build on."""
        self._refusal = lru_cache(maxsize=64)(self._try)
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_under_drag)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.viewport().setMouseTracking(True)
        self.laid_out.connect(self.cancel)
        self.laid_out.connect(self._mark_problems)
        self.laid_out.connect(self._refusal.cache_clear)

    def set_problems(self, reasons: Mapping[Cell, str]) -> None:
        """A cell that is not drawn is marked at its arc, or else at its first word."""
        self._problems = reasons
        self._mark_problems()

    def choose_head(self, cell: Cell) -> None:
        """The arrow keys and Enter, or a click, then give the head."""
        self.reveal(cell)
        if self.drawing and (gesture := gestures.dragging(self.drawing, cell, enhanced=False)):
            own = cell if cell.kind else Cell(cell.tokens(self.drawing.sentence).start, "word")
            self._start(gesture, self.drawing.place(own).center())

    def cut(self) -> None:
        """The next click splits a word or joins two."""
        if self.drawing:
            self._start(Scissors(self.drawing), QPointF(0, -100))

    def cancel(self) -> None:
        had, self.gesture, self._press, self._knob = self.gesture, None, None, None
        self._scroller.stop()
        self._emphasise(faded=None, hovered=None)
        self._show_aim(None)
        self.viewport().unsetCursor()
        if had:
            self.gesture_changed.emit()

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and self._is_for_gesture(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave and not (self.gesture or self._press):
            self.cancel()
        return super().viewportEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.cancel()
        super().focusOutEvent(event)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        if query == Qt.InputMethodQuery.ImCursorRectangle and self._selection:
            return self.rect_of(self._selection[-1])
        return super().inputMethodQuery(query)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.gesture:
            self.cancel()
            return
        position = event.pos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self._selection:
            position = self.rect_of(self._selection[-1]).bottomLeft()
        elif (cell := self._cell_at(QPointF(position))) and cell not in self._selection:
            is_in_run = len(self._selection) > 1 and cell._replace(name="word") in self._emphasis.slots
            self.selected.emit(self._selection if is_in_run else [cell])
        self.menu_asked.emit(self.viewport().mapToGlobal(position))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.drawing:
            return
        self._pointer, self._acted = event.position(), False
        if self.gesture:
            self._follow_pointer()
            self._finish()
        elif self._open_area().contains(self._pointer.toPoint()):
            self._press = self._pressed(self.drawing, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer, press = event.position(), self._press
        if press and not self.gesture:
            if press.drag and (self._pointer - press.position).manhattanLength() >= QApplication.startDragDistance():
                if press.cell and press.cell not in self._selection:
                    self.selected.emit([press.cell])
                self._start(press.drag, self.to_drawing(self._pointer))
                self._scroller.start()
        elif not self.gesture:
            self._hover(event.modifiers())
        if self.gesture:
            self._follow_pointer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (press := self._press):
            return
        self._press, self._pointer = None, event.position()
        if self.gesture:
            self._follow_pointer()
            self._finish()
        elif (self._pointer - press.position).manhattanLength() >= QApplication.startDragDistance():
            return
        elif isinstance(press.click, Gesture):
            self._start(press.click, self.to_drawing(self._pointer))
        elif press.click:
            self._aim = press.click
            self._finish()
        elif press.cell and event.modifiers() & _HELD.ControlModifier:
            others = [cell for cell in self._selection if cell != press.cell]
            self.selected.emit(others + [press.cell] * (press.cell not in self._selection))
        elif press.opens:
            self.opened.emit(press.cell, "")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._acted:
            return
        self.cancel()
        if not event.modifiers() and (cell := self._cell_at(event.position())):
            self.opened.emit(cell, "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = _KEY(event.key()), self._selection[-1] if self._selection else None
        plain = not event.modifiers() & (_HELD.ControlModifier | _HELD.AltModifier)
        if self._is_for_gesture(event):
            self._steer(key)
            return
        if key not in _MODIFIERS:
            self.cancel()
        if key in _ARROWS and plain and self.drawing:
            self._step(self.drawing, cell, *_ARROWS[key], extending=bool(event.modifiers() & _HELD.ShiftModifier))
        elif key in (_KEY.Key_Home, _KEY.Key_End) and self.drawing and self.drawing.page:
            name = cell.name if cell and cell.is_token and not cell.feature else "word"
            self._go(Cell(0 if key == _KEY.Key_Home else len(self.drawing.sentence) - 1, name))
        elif cell and key in (_KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_F2):
            self.opened.emit(cell, "")
        elif cell and plain and event.text().strip() and event.text().isprintable():
            self.opened.emit(cell, event.text())
        else:
            super().keyPressEvent(event)

    def _paint(self, painter: Painter) -> None:
        super()._paint(painter)
        if self._aim:
            painter.aim(self._aim, bool(self._aim.edit and self._refusal(self._aim.edit)))
        elif self.drawing and (knob := self.drawing.knob(self._knob)):
            painter.knobs([knob])

    def _mark_problems(self) -> None:
        reasons = {}
        if drawing := self.drawing:
            reasons = {drawing.stand_in(cell): own for cell, own in islice(self._problems.items(), _MOST_MARKED)}
        self.reasons = reasons
        self._emphasise(faulty=reasons)

    def _cell_at(self, position: QPointF) -> Cell | None:
        is_open = self._open_area().contains(position.toPoint())
        return self.drawing.cell_at(self.to_drawing(position)) if self.drawing and is_open else None

    def _knob_at(self, drawing: Drawing, point: QPointF) -> int | None:
        node = drawing.node_of(drawing.slot_at(point))
        knob = drawing.knob(node)
        return node if knob and (knob - point).manhattanLength() <= _KNOB_REACH else None

    def _pressed(self, drawing: Drawing, held: Qt.KeyboardModifier) -> _Press | None:
        position, point = self._pointer, self.to_drawing(self._pointer)
        enhanced, cell = bool(held & _HELD.ControlModifier), drawing.cell_at(point)
        if held & _CUTTING == _CUTTING:
            return _Press(position, None, None, Scissors(drawing).aim(point, False))
        if held & _HELD.ShiftModifier:
            last = cell or Cell(drawing.token_at(point), "word")
            self.selected.emit(gestures.run_between(drawing.sentence, (*self._selection, last)[0], last))
            return _Press(position, None, Sweep(drawing, point))
        if target := drawing.jump_at(point):
            self._acted = True
            self.jumped.emit(target)
            return None
        if (node := self._knob_at(drawing, point)) is not None:
            cell = Cell(node, "label", drawing.arc_layer) if drawing.arc_layer else Cell(node, "word")
            self.selected.emit([cell])
            gesture = gestures.dragging(drawing, cell, enhanced)
            return _Press(position, cell, gesture, gesture)
        if (seam := drawing.chunk_seam_at(point)) and (click := (boundary := Boundary(drawing, seam)).click()):
            return _Press(position, None, boundary if boundary.can_be_dragged else Sweep(drawing, point), click)
        if not enhanced:
            self.selected.emit([cell] if cell else [])
        if not cell:
            return _Press(position, None, Sweep(drawing, point))
        gesture, is_word = gestures.dragging(drawing, cell, enhanced), cell.name == "word"
        attaches = is_word and drawing.look.click_attaches and not enhanced
        return _Press(
            position, cell, gesture, gesture if attaches else None, not is_word and drawing.label_at(point) == cell
        )

    def _hover(self, held: Qt.KeyboardModifier) -> None:
        if not (drawing := self.drawing):
            return
        point, cell = self.to_drawing(self._pointer), self._cell_at(self._pointer)
        aim, hint, cursor, self._knob = None, "", _CURSOR.ArrowCursor, None
        if not self._open_area().contains(self._pointer.toPoint()):
            pass
        elif held & _CUTTING == _CUTTING:
            aim, cell, cursor = Scissors(drawing).aim(point, False), None, _CURSOR.IBeamCursor
        elif target := drawing.jump_at(point):
            hint, cell, cursor = tr("Click to go to {}.", target.name), None, _CURSOR.PointingHandCursor
        elif (node := self._knob_at(drawing, point)) is not None:
            self._knob, cell, cursor = node, None, _CURSOR.PointingHandCursor
            hint = tr("Click here, and then on the head. With Ctrl, that adds an enhanced arc.")
        elif (seam := drawing.chunk_seam_at(point)) and (aim := Boundary(drawing, seam).click()):
            cell, cursor = None, _CURSOR.SplitHCursor
        elif cell:
            cursor = _CURSOR.OpenHandCursor if cell.name == "word" else _CURSOR.PointingHandCursor
            self._knob = drawing.node_of(cell) if cell.name in ("word", "label") else None
            reason = self.reasons.get(cell) or next((wire.fault for wire in drawing.arcs if wire.cell == cell), "")
            hint = f"{cell.title}: {cell.value(drawing.sentence) or tr('none')}" + f" ({reason})" * bool(reason)
        self.viewport().setCursor(cursor)
        self._emphasise(hovered=cell)
        self._show_aim(aim, hint)

    def _start(self, gesture: Gesture, point: QPointF) -> None:
        self.setFocus()
        self.gesture, self._pointer = gesture, QPointF(self.to_viewport(point))
        self.viewport().setCursor(_CURSOR.IBeamCursor if isinstance(gesture, Scissors | Sweep) else _CURSOR.CrossCursor)
        self._emphasise(faded=gesture.faded, hovered=None)
        self._show_aim(gesture.aim(point, False))
        self.gesture_changed.emit()

    def _follow_pointer(self) -> None:
        if not self.gesture:
            return
        is_at_top = self._pointer.y() < ROOT_ZONE * self.zoom
        aim = self.gesture.aim(self.to_drawing(self._pointer), is_at_top)
        if aim.selection and aim.selection != self._selection:
            self.selected.emit(aim.selection)
        is_inside = self.viewport().rect().adjusted(0, -_SCROLL_EDGE, 0, 0).contains(self._pointer.toPoint())
        self._show_aim(aim if is_inside else Aim(tr("Letting go here changes nothing."), top=aim.top))

    def _show_aim(self, aim: Aim | None, hint: str = "") -> None:
        self._aim = aim
        self.hinted.emit((aim.edit and self._refusal(aim.edit)) or aim.hint if aim else hint)
        self.viewport().update()

    def _try(self, edit: Call) -> str:
        """In a huge sentence a trial would make the pointer lag, so a refusal then comes after letting go."""
        try:
            if self.drawing and len(self.drawing.sentence) <= PAGE:
                edit(self.drawing.sentence)
        except Refused as error:
            return str(error)
        return ""

    def _finish(self) -> None:
        aim = self._aim
        self.cancel()
        if aim and aim.edit:
            self._acted = True
            self.edited.emit(aim)

    def _is_for_gesture(self, event: QKeyEvent) -> bool:
        if event.key() == _KEY.Key_Escape:
            return bool(self.gesture or self._press)
        steers = event.key() in (*_ARROWS, _KEY.Key_Return, _KEY.Key_Enter, _KEY.Key_Home, _KEY.Key_0)
        return steers and bool(self.gesture and self.gesture.stops()) and not event.modifiers() & _HELD.AltModifier

    def _steer(self, key: Qt.Key) -> None:
        if key == _KEY.Key_Escape or not (self.gesture and self.drawing):
            self.cancel()
        elif key in _ARROWS:
            across, down = _ARROWS[key]
            stops, point = self.gesture.stops(), self.to_drawing(self._pointer)
            now = min(
                range(len(stops)),
                key=lambda n: (not stops[n].contains(point), (stops[n].center() - point).manhattanLength()),
            )
            stop = stops[min(max(now + down + (-across if self.drawing.is_mirrored else across), 0), len(stops) - 1)]
            self._reveal(stop)
            self._pointer = QPointF(self.to_viewport(stop.center()))
            self._show_aim(self.gesture.aim(stop.center(), False))
        else:
            if key in (_KEY.Key_Home, _KEY.Key_0):
                self._aim = self.gesture.aim(QPointF(), True)
            self._finish()

    def _step(self, drawing: Drawing, cell: Cell | None, across: int, down: int, extending: bool) -> None:
        if not cell:
            self._go(drawing.lines[0].slots[0][0])
            return
        column = navigation.column_of(drawing, cell, self._column)
        cell = navigation.neighbour(drawing, cell, across, down, column)
        self._column = None if across else column
        self._go(cell, extending)

    def _go(self, cell: Cell, extending: bool = False) -> None:
        assert self.drawing
        self.selected.emit(
            gestures.run_between(self.drawing.sentence, self._selection[0], cell) if extending else [cell]
        )
        self.reveal(cell)

    def _scroll_under_drag(self) -> None:
        """Upwards only from outside, since the top edge is a target."""
        area, x, y = self._open_area(), self._pointer.x(), self._pointer.y()
        across = min(x - area.left() - _SCROLL_EDGE, 0) + max(x - area.right() + _SCROLL_EDGE, 0)
        if by := QPoint(round(across / 2), round((min(y, 0) + max(y - area.bottom() + _SCROLL_EDGE / 2, 0)) / 2)):
            self._scroll(by)
            self._follow_pointer()
