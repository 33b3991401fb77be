"""The row of word boxes, which builds a query without a query language."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.box_card import Card
from corpusgui.gui.card_area import CardArea
from corpusgui.gui.desk import Desk
from corpusgui.query import boxes, parser
from corpusgui.query.boxes import Box, NotBoxes, Row

_MOST_HEIGHT = 220
_MOST_CONDITIONS = 200
"""More than this take seconds to show, and nobody could read them."""


class BoxEditor(QWidget):
    changed = Signal(str)
    """The CQL, after each edit by the user."""
    asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.cards: list[Card] = []
        self.setAccessibleName(tr("Word boxes"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So a click beside the boxes closes a field's offers.
        self._strip = QWidget()
        self._row = QHBoxLayout(self._strip)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(2)
        self._row.addStretch(1)
        self.area = CardArea(self._strip, _MOST_HEIGHT)
        self.add = QPushButton(tr("Add a word"))
        self.add.setToolTip(tr("Add a box for the next word (Ctrl+Enter)"))
        self.at_start = QCheckBox(tr("Sentence start"))
        self.at_start.setToolTip(tr("The first box is the first word of its sentence"))
        self.at_end = QCheckBox(tr("Sentence end"))
        self.at_end.setToolTip(tr("The last box is the last word of its sentence, and punctuation counts as a word"))
        side = QVBoxLayout()
        side.setSpacing(3)
        for button in self.add, self.at_start, self.at_end:
            button.setFont(theme.font(0.95))
            side.addWidget(button)
        side.addStretch(1)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 2, 0, 2)
        layout.addWidget(self.area, 1)
        layout.addLayout(side)
        self.add.clicked.connect(lambda: self._add_word(len(self.cards)))
        self.at_start.clicked.connect(self._edited)
        self.at_end.clicked.connect(self._edited)
        self._show(Row((Box(),)))

    @property
    def stops(self) -> list[QWidget]:
        """The order of Tab."""
        return [*(stop for card in self.cards for stop in card.stops), self.add, self.at_start, self.at_end]

    def text(self) -> str:
        """The CQL; empty while every box is."""
        return boxes.write(Row(tuple(c.box for c in self.cards), self.at_start.isChecked(), self.at_end.isChecked()))

    def set_text(self, cql: str) -> str:
        """Show CQL, or plain words, as boxes. If boxes cannot show it they stay as they are, and this says why."""
        if cql.strip() and cql == self.text():
            return ""
        try:
            row = boxes.read(parser.from_words(cql)) if cql.strip() else Row((Box(),))
        except (QueryError, NotBoxes) as error:
            return str(error)
        if sum(max(len(box.rules), 2) for box in row.boxes) > _MOST_CONDITIONS:
            return tr("This query is too long to show as boxes.")
        self._show(row)
        return ""

    def focus(self) -> None:
        self.cards[0].focus()
        self.area.fit_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        focused = self.focusWidget()
        card = next((card for card in self.cards if focused in card.stops), self.cards[-1])
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._add_word(self.cards.index(card) + 1)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            card.add_condition()
        elif focused is self.add:
            self.add.click()
        else:
            self.asked.emit()

    def _show(self, row: Row) -> None:
        had_focus = any(widget.hasFocus() for card in self.cards for widget in card.stops)
        old = list(self.cards)
        for box in row.boxes:
            self._insert(len(self.cards), box)
        if had_focus:
            self.cards[len(old)].focus()
        for card in old:
            self._discard(card)
        self.at_start.setChecked(row.at_start)
        self.at_end.setChecked(row.at_end)
        self._arrange()

    def _insert(self, place: int, box: Box) -> Card:
        card = Card(self._desk, box)
        self.cards.insert(place, card)
        self._row.insertWidget(2 * place, card.gap, 0, Qt.AlignmentFlag.AlignVCenter)
        self._row.insertWidget(2 * place + 1, card)
        card.changed.connect(self._edited)
        card.rearranged.connect(self._arrange)
        card.key.clicked.connect(lambda: self._key_chosen(card))
        card.remove.clicked.connect(lambda: self._remove_word(card))
        return card

    def _discard(self, card: Card) -> None:
        self.cards.remove(card)
        for widget in card.gap, card:
            self._row.removeWidget(widget)
            widget.hide()
            widget.deleteLater()

    def _add_word(self, place: int) -> None:
        card = self._insert(place, Box())
        self._arrange()
        card.focus()
        self._edited()

    def _remove_word(self, card: Card) -> None:
        place = self.cards.index(card)
        if len(self.cards) == 1:
            self._insert(1, Box())
        self.cards[place - 1 if place else 1].focus()
        self._discard(card)
        self._arrange()
        self._edited()

    def _key_chosen(self, chosen: Card) -> None:
        for card in self.cards:
            if card is not chosen:
                card.key.setChecked(False)
        self._edited()

    def _edited(self) -> None:
        self.changed.emit(self.text())

    def _arrange(self) -> None:
        for number, card in enumerate(self.cards, 1):
            card.set_number(number)
        self.area.fit_soon()
