"""The type-ahead list that changes one value."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from corpusgui.base.wording import quoted
from corpusgui.gui import theme
from corpusgui.gui.cells import NEW_FEATURE, Cell, Choice
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import RIGHT, PairList, swallow_second_click

_WIDTH, _HEIGHT, _LEAST_HEIGHT = 290, 240, 92
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -7, Qt.Key.Key_PageDown: 7}


class Picker(QFrame):
    """A child of the window and not a pop-up window, so that input methods and shortcuts work in it."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self._cell = Cell(0, "word")
        self._choices: list[Choice] = []
        self._back: QWidget | None = None
        self.field = QLineEdit()
        self.field.setAccessibleName("New value")
        self.list = PairList("Values")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 5, 6, 6)
        layout.setSpacing(4)
        for widget in self.field, self.list:
            layout.addWidget(widget)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.field.returnPressed.connect(self._accept)
        self.list.itemClicked.connect(lambda: swallow_second_click(parent))
        self.list.itemClicked.connect(self._accept)
        desk.sentence_changed.connect(self._sentence_changed)
        self.hide()

    def open(self, cell: Cell, typed: str, anchor: QRect, keep_clear: QRect, back: QWidget) -> None:
        """Open beside `anchor` and outside `keep_clear`, both in the parent's coordinates. Focus returns to `back`."""
        sentence, area = self._desk.sentence, self.parentWidget().rect()  # type: ignore[union-attr]
        assert sentence
        self._cell, self._back = cell, back
        what = "Name=Value" if cell.name == NEW_FEATURE else cell.title
        self.field.setPlaceholderText(f"Type the {what} of {quoted(cell.subject(sentence), 14)}")
        self.field.blockSignals(True)
        self.field.setText(typed or (cell.value(sentence) if cell.takes_new_values else ""))
        self.field.blockSignals(False)
        if not typed:
            self.field.selectAll()
        self._fill(typed)
        colours = theme.colours()
        self.setStyleSheet(
            f"Picker {{ background: {colours.paper.name()}; border: 1px solid {colours.accent.name()} }}"
        )
        self.setGeometry(_place(anchor, keep_clear, area))
        self.show()
        self.raise_()
        self.field.setFocus()

    def dismiss(self) -> None:
        if self.isVisible():
            if self._back and self.field.hasFocus():
                self._back.setFocus()
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.isActiveWindow():
            self.hide()
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, row = Qt.Key(event.key()), self.list.currentIndex().row()
        if key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in _MOVES:
            self._highlight(min(max(row + _MOVES[key], 0), len(self._choices) - 1))
        elif key == Qt.Key.Key_Tab and row >= 0:
            self.field.setText(self._choices[row].value)
        else:
            return False
        return True

    def _sentence_changed(self, moved: bool) -> None:
        if moved or not (self._desk.sentence and self._cell.exists(self._desk.sentence)):
            self.dismiss()

    def _fill(self, typed: str) -> None:
        sentence, cell = self._desk.sentence, self._cell
        if sentence is None:
            return
        typed, current = typed if cell.name == "word" else typed.strip(), cell.value(sentence)
        choices = cell.choices(sentence, self._desk.numbering.index, typed)
        choices.sort(key=lambda choice: choice.value != typed)
        wanted = typed or current
        may_be_new = cell.name != "head" and (cell.name != NEW_FEATURE or "=" in typed.strip("="))
        if wanted and may_be_new and wanted not in [choice.value for choice in choices]:
            place = 0 if cell.takes_new_values or not typed else len(choices)
            choices.insert(place, Choice(wanted, wanted, "new" if typed else ""))
        if current and not typed and cell.name not in ("word", "head"):
            choices.append(Choice("", "(no value)"))
        self._choices = choices
        self.list.clear()
        items = [self._item(choice, choice.value == current and bool(current)) for choice in choices]
        self.list.addTopLevelItems(items)
        self._highlight(next((row for row, choice in enumerate(choices) if choice.value == wanted and not typed), 0))

    def _item(self, choice: Choice, is_current: bool) -> QTreeWidgetItem:
        item = QTreeWidgetItem([choice.text, choice.note])
        item.setFont(0, theme.font(bold=is_current))
        item.setForeground(1, theme.colours().quiet)
        item.setTextAlignment(1, RIGHT)
        return item

    def _highlight(self, row: int) -> None:
        if item := self.list.topLevelItem(row):
            self.list.setCurrentItem(item)

    def _accept(self) -> None:
        row = self.list.currentIndex().row()
        if row >= 0:
            self.dismiss()
            self._desk.edit(self._cell.edit(self._choices[row].value))


def _place(anchor: QRect, keep_clear: QRect, area: QRect) -> QRect:
    """Under the cell if there is room; else beside it, still below the tree; else above the tree."""
    left, top = anchor.left(), max(anchor.bottom(), keep_clear.bottom()) + 3
    if area.bottom() - top < _HEIGHT * 0.7 and keep_clear.bottom() < anchor.top():
        top = max(keep_clear.bottom() + 3, area.bottom() - _HEIGHT)
        left = anchor.right() + 10 if anchor.right() + 10 + _WIDTH < area.right() else anchor.left() - 10 - _WIDTH
    height = min(area.bottom() - top, _HEIGHT)
    if height < _LEAST_HEIGHT:
        height = min(max(keep_clear.top() - 3, _LEAST_HEIGHT), _HEIGHT)
        left, top = anchor.left(), max(keep_clear.top() - 3 - height, 0)
    return QRect(max(min(left, area.right() - _WIDTH - 2), 0), top, _WIDTH, height)
