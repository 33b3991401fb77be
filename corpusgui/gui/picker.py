"""The type-ahead list that asks for one answer."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.cells import Cell
from corpusgui.gui.plans import Choice, Question
from corpusgui.gui.tables import RIGHT, PairList, swallow_second_click
from corpusgui.gui.tasks import Task, Tasks

_WIDTH, _WIDE, _HEIGHT, _LEAST_HEIGHT = 300, 440, 250, 112
_ROWS = 300
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -7, Qt.Key.Key_PageDown: 7}


class Spot(NamedTuple):
    """Beside `anchor`, and above or below `keep_clear`, in the parent's coordinates. The focus returns to `back`."""

    anchor: QRect
    keep_clear: QRect
    back: QWidget | None
    is_aside: bool = False
    """Whether the anchor is in a panel to the right of the tree, in which the list then stays."""


class Picker(QFrame):
    """A child of the window and not a pop-up window, so that input methods and shortcuts work in it."""

    answered = Signal(object)
    cell_opened = Signal(object, str, object)
    """A cell, what has been typed, and the Spot."""

    def __init__(self, tasks: Tasks, parent: QWidget) -> None:
        super().__init__(parent)
        self._tasks = tasks
        self._question: Question | None = None
        self._choices: list[Choice] = []
        self._finding: Task | None = None
        self._back: QWidget | None = None
        self.prompt = theme.label(scale=0.95)
        self.field = QLineEdit()
        self.list = PairList(tr("Values"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.setSpacing(3)
        for widget in self.prompt, self.field, self.list:
            layout.addWidget(widget)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.field.returnPressed.connect(self._accept)
        self.list.itemClicked.connect(lambda: swallow_second_click(parent))
        self.list.itemClicked.connect(self._accept)
        self.hide()

    def open(self, cell: Cell, typed: str, anchor: QRect, keep_clear: QRect, back: QWidget | None) -> None:
        self.cell_opened.emit(cell, typed, Spot(anchor, keep_clear, back))

    def ask(self, question: Question, typed: str, spot: Spot) -> None:
        area = self.parentWidget().rect()  # type: ignore[union-attr]
        self.ask_in(question, typed, _place(spot, area, _WIDE if question.is_wide else _WIDTH), spot.back)

    def ask_in(self, question: Question, typed: str, box: QRect, back: QWidget | None) -> None:
        self._question, self._back = question, back
        metrics = self.prompt.fontMetrics()
        self.prompt.setText(metrics.elidedText(question.prompt, Qt.TextElideMode.ElideMiddle, box.width() - 16))
        self.field.setAccessibleName(question.prompt)
        self.field.blockSignals(True)
        self.field.setText(typed or (question.current if question.new == "first" else ""))
        self.field.blockSignals(False)
        if not typed:
            self.field.selectAll()
        self._fill(typed)
        theme.set_sheet(
            self, lambda c: f"Picker {{ background: {c.paper.name()}; border: 1px solid {c.accent.name()} }}"
        )
        self.setGeometry(box)
        self.show()
        self.raise_()
        self.field.setFocus()

    def dismiss(self) -> None:
        if self.isVisible():
            if self._back and self.field.hasFocus():
                self._back.setFocus()
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The field's own context menu takes the focus too.
        left = (
            isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() != Qt.FocusReason.PopupFocusReason
        )
        if left and self.isActiveWindow():
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, row = Qt.Key(event.key()), self.list.currentIndex().row()
        if key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in _MOVES:
            self._highlight(min(max(row + _MOVES[key], 0), len(self._choices) - 1))
        elif key == Qt.Key.Key_Tab and row >= 0:
            choice = self._choices[row]
            self.field.setText(choice.text if self._question and self._question.new == "never" else choice.value)
        else:
            return False
        return True

    def _fill(self, typed: str) -> None:
        question = self._question
        assert question
        typed, current = typed if question.keeps_spaces else typed.strip(), question.current
        choices = question.choices(typed)[:_ROWS]
        wanted = typed or current
        if question.new != "never":
            choices.sort(key=lambda choice: choice.value != typed)
            if wanted and not any(own.value == wanted and not own.pieces for own in choices):
                place = sum(bool(own.pieces) for own in choices) if question.new == "first" or not typed else None
                new = Choice(wanted, wanted, question.novelty if typed else "", leads=True)
                choices.insert(len(choices) if place is None else place, new)
        if question.removal and not typed:
            choices.append(Choice("", question.removal))
        self._show(choices, next((own for own in choices if own.value == current and current and not typed), None))
        if self._finding:
            self._finding.supersede()
        if slow := question.slow_choices:
            self._finding = self._tasks.start(tr("Looking up"), lambda _: slow(typed), self._add)

    def _add(self, more: list[Choice]) -> None:
        """The highlighted choice stays so, since Enter may be on its way."""
        choices, row = self._choices, self.list.currentIndex().row()
        known = {own.value for own in choices}
        if more := [own for own in more if own.values or own.value not in known]:
            place = next((n for n, own in enumerate(choices) if n and not own.leads), len(choices))
            self._show([*choices[:place], *more, *choices[place:]], choices[row] if row >= 0 else None)

    def _show(self, choices: list[Choice], highlighted: Choice | None) -> None:
        self._choices = choices
        self.list.clear()
        self.list.addTopLevelItems(list(map(self._item, choices)))
        self._highlight(choices.index(highlighted) if highlighted else 0)

    def _item(self, choice: Choice) -> QTreeWidgetItem:
        is_current = self._question and choice.value and choice.value == self._question.current and not choice.values
        item = QTreeWidgetItem([choice.text, choice.note])
        item.setFont(0, theme.font(bold=bool(is_current)))
        for column in (0, 1) if choice.greyed else (1,):
            item.setForeground(column, theme.colours().quiet)
        item.setToolTip(0, theme.tooltip(choice.text) if len(choice.text) > 30 else "")
        item.setTextAlignment(1, RIGHT)
        return item

    def _highlight(self, row: int) -> None:
        if item := self.list.topLevelItem(row):
            self.list.setCurrentItem(item)

    def _accept(self) -> None:
        row = self.list.currentIndex().row()
        if row >= 0:
            self.dismiss()
            self.answered.emit(self._choices[row])


def _place(spot: Spot, area: QRect, width: int) -> QRect:
    """Under the cell if there is room; else beside it, still below the tree; else above the tree."""
    anchor, keep_clear = spot.anchor, spot.keep_clear
    if spot.is_aside:
        top = anchor.bottom() + 3 if anchor.bottom() + 3 + _HEIGHT < area.bottom() else anchor.top() - 3 - _HEIGHT
        if top + _HEIGHT > keep_clear.top() and top < keep_clear.bottom():
            width = min(width, area.right() - anchor.left())
        return QRect(max(area.right() - width, 0), max(top, 0), width, _HEIGHT)
    left, top = anchor.left(), max(anchor.bottom(), keep_clear.bottom()) + 3
    if area.bottom() - top < _HEIGHT * 0.7 and keep_clear.bottom() < anchor.top():
        top = max(keep_clear.bottom() + 3, area.bottom() - _HEIGHT)
        left = anchor.right() + 10 if anchor.right() + 10 + width < area.right() else anchor.left() - 10 - width
    height = min(area.bottom() - top, _HEIGHT)
    if height < _LEAST_HEIGHT:
        height = min(max(keep_clear.top() - 3, _LEAST_HEIGHT), _HEIGHT)
        left, top = anchor.left(), max(keep_clear.top() - 3 - height, 0)
    return QRect(max(min(left, area.right() - width - 2), 0), top, width, height)
