"""The sentence on show: where it is from, its three layers, and why an edit was refused."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from corpusgui.base.errors import NotStorable
from corpusgui.gui import drawing, theme
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.cells import Cell
from corpusgui.gui.desk import Desk
from corpusgui.gui.notice import Notice
from corpusgui.gui.picker import Picker

_HINT = "Click a label to change it. Drag a word or an arc to its new head."


class SentencePanel(QWidget):
    conversion_asked = Signal()

    def __init__(self, desk: Desk, picker: Picker) -> None:
        super().__init__()
        self._desk = desk
        self._picker = picker
        self._between_words: bool | None = None
        """The user's choice of arcs, which holds for the following sentences too."""
        self.canvas = Canvas()
        self.notice = Notice()
        self._place = theme.label(bold=True)
        self._place.setMaximumWidth(420)
        self._place.setMinimumWidth(60)
        self.hint = theme.label(_HINT, 0.95, quiet=True)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.like = QToolButton()
        self.like.setText("Find others like this")
        self.like.setToolTip("Search for what is selected (Ctrl+D). Ctrl+click selects several words or arcs.")
        self.arcs = QComboBox()
        self.arcs.setAccessibleName("Arcs between")
        self.arcs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        header = QHBoxLayout()
        header.setContentsMargins(2, 2, 2, 2)
        header.addWidget(self._stepper(Qt.ArrowType.LeftArrow, "Previous sentence (Alt+Left)", -1))
        header.addWidget(self._stepper(Qt.ArrowType.RightArrow, "Next sentence (Alt+Right)", 1))
        header.addWidget(self._place)
        header.addSpacing(10)
        header.addWidget(self.hint, 1)
        header.addWidget(self.like)
        header.addWidget(self.arcs)
        header.addStrut(self.arcs.sizeHint().height())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(header)
        layout.addWidget(self.canvas, 1)
        layout.addWidget(self.notice)
        self.canvas.selected.connect(desk.select)
        self.canvas.edited.connect(desk.edit)
        self.canvas.opened.connect(self.open_cell)
        self.canvas.hinted.connect(lambda text: self.hint.setText(text or _HINT))
        self.arcs.activated.connect(self._choose_arcs)
        desk.sentence_changed.connect(self._show)
        desk.selection_changed.connect(lambda: self.canvas.set_selection(desk.selected))
        desk.selection_changed.connect(lambda: self.like.setEnabled(bool(desk.selected)))
        desk.refused.connect(self._refused)

    def open_cell(self, cell: Cell, typed: str = "", back: QWidget | None = None, anchor: QRect | None = None) -> None:
        """Offer new values for a cell: at the cell itself, or at `anchor` in `back`, which then gets the focus."""
        self.notice.hide()
        if reason := self._desk.why_not(cell):
            self._refused(NotStorable(reason))
            return
        window, viewport = self._picker.parentWidget(), self.canvas.viewport()
        assert window
        if back and anchor:
            anchor = clear = anchor.translated(back.mapTo(window, QPoint()))
        else:
            self.canvas.reveal(cell)
            anchor = self.canvas.rect_of(cell).translated(viewport.mapTo(window, QPoint()))
            clear = QRect(self.mapTo(window, QPoint()), viewport.mapTo(window, QPoint(0, self.canvas.tree_bottom())))
        self._picker.open(cell, typed, anchor, clear, back or self.canvas)

    def _stepper(self, arrow: Qt.ArrowType, name: str, step: int) -> QToolButton:
        button = QToolButton(arrowType=arrow, autoRaise=True)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self._desk.show(self._desk.number + step))
        return button

    def _show(self, moved: bool) -> None:
        desk = self._desk
        self.notice.hide()
        self.hint.setText(_HINT)
        layers = drawing.arc_layers(desk.sentence) if desk.sentence else [""]
        chosen = next((name for name in layers if (name == "") == self._between_words), layers[0])
        self.arcs.clear()
        for name in layers:
            self.arcs.addItem(f"Arcs between {name or 'words'}", name)
        self.arcs.setCurrentIndex(layers.index(chosen))
        self.arcs.setVisible(len(layers) > 1)
        self.canvas.show_sentence(desk.sentence, chosen, desk.marked)
        self.canvas.set_selection(desk.selected)
        if moved:
            self.canvas.centre_on(desk.marked)
        if desk.sentence:
            _, [document], [name] = desk.numbering.sources(np.array([desk.number]))
            text = name if desk.sentence.id else f"{document}, sentence {name}"
            self._place.setText(self._place.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, 300))

    def _choose_arcs(self) -> None:
        self._between_words = not self.arcs.currentData()
        self.canvas.show_sentence(self._desk.sentence, self.arcs.currentData(), self._desk.marked)
        self.canvas.set_selection(self._desk.selected)
        self.canvas.setFocus()

    def _refused(self, error: Exception) -> None:
        if isinstance(error, NotStorable):
            self.notice.say(f"{error} The native XML holds every layer.", "Convert…", self.conversion_asked.emit)
        else:
            self.notice.say(str(error))
