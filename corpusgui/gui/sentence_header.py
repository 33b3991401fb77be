"""The bar above the drawing: which sentence it is, its checked mark and its note, and a few tools."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QSizePolicy, QToolButton, QWidget

from corpusgui.base.language import tr
from corpusgui.corpus.records import CHECKED, NOTE
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.queueing import Place


class SentenceHeader(QWidget):
    left = Signal()
    """The user is done with the note."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._noted: Place | None = None
        """The sentence that the text in the note's field belongs to."""
        self.name = theme.label(bold=True)
        self.name.setMinimumWidth(40)
        self.checked = QCheckBox(tr("Checked"))
        self.checked.setToolTip(tr("Mark this sentence as checked"))
        self.note = QLineEdit(placeholderText=tr("Add a note"), frame=False, maxLength=2**30)
        self.note.setAccessibleName(tr("Note on this sentence"))
        self.note.setMinimumWidth(70)
        self.note.setStyleSheet("QLineEdit:!focus { background: transparent }")
        self.note.installEventFilter(self)
        self.scissors = _button("✂", tr("Split a word at a letter, or join two words (Ctrl+Shift+click)"))
        self.scissors.setCheckable(True)
        self.like = _button(
            tr("Find others like this"), tr("Search for what is selected (Ctrl+D). Ctrl+click selects several.")
        )
        self.choices = _button(tr("View ▾"), tr("Layout, rows and layers (F8)"))
        self.pages, self.arcs = _combo(tr("Tokens on show")), _combo(tr("Arcs between"))
        # Its lists come and go from sentence to sentence, which must not move the other panels.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(2, 2, 2, 2)
        self._row.setSpacing(4)
        self._add_stepper(Qt.ArrowType.LeftArrow, tr("Previous sentence (Alt+Left)"), -1)
        self._add_stepper(Qt.ArrowType.RightArrow, tr("Next sentence (Alt+Right)"), 1)
        self._row.addWidget(self.name)
        self._row.addSpacing(8)
        for widget in self.checked, self.note, self.pages, self.arcs, self.scissors, self.like, self.choices:
            self._row.addWidget(widget, widget is self.note)
        self._row.addStrut(self.arcs.sizeHint().height())
        self.checked.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.checked.clicked.connect(self._set_checked)
        self.note.editingFinished.connect(self._store_note)
        self.note.returnPressed.connect(self.left)
        desk.sentence_changed.connect(self._show)
        desk.changed.connect(self._show)
        desk.refused.connect(self._show)
        desk.selection_changed.connect(lambda: self.like.setEnabled(bool(desk.selected)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.note.setModified(False)
            self._show()
            self.left.emit()
            return True
        return False

    def _add_stepper(self, arrow: Qt.ArrowType, name: str, step: int) -> None:
        button = _button("", name)
        button.setArrowType(arrow)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self._desk.show(self._desk.number + step))
        self._row.addWidget(button)

    def _set_checked(self, checked: bool) -> None:
        corpus = self._desk.corpus
        self._desk.act(
            tr("Marked as checked") if checked else tr("Marked as not checked"),
            lambda n: corpus.set_checked([n], checked),
        )

    def _store_note(self) -> None:
        if self.note.isModified():
            self.note.setModified(False)
            corpus, text = self._desk.corpus, self.note.text()
            self._desk.act(
                tr("Noted") if text.strip() else tr("Removed the note"), lambda n: corpus.set_note(n, text), self._noted
            )

    def _show(self) -> None:
        desk, place = self._desk, self._desk.place
        if not (place and self._noted and place.id == self._noted.id):
            self._store_note()  # What was being typed is not lost when its sentence goes away.
        self._noted = place
        for widget in self.checked, self.note, self.scissors, self.choices:
            widget.setEnabled(place is not None)
        view = desk.numbering.view
        number = view.index.number_of(place.id) if place else None
        if place is None or number is None:
            return
        self.checked.setChecked(bool(view.mark(CHECKED, number)))
        if not self.note.isModified() and (note := view.mark(NOTE, number)) != self.note.text():
            self.note.setText(note)
            self.note.setCursorPosition(0)
        self.note.setToolTip(theme.tooltip(self.note.text()[:2000]))
        _, [document], [name] = desk.numbering.sources(np.array([number]))
        text = name if place.sentence.id else tr("{}, sentence {}", document, name)
        self.name.setText(self.name.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, 220))
        self.name.setToolTip(theme.tooltip(text))


def _button(text: str, tip: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setText(text)
    button.setToolTip(tip)
    button.setAccessibleName(tip)
    return button


def _combo(name: str) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    combo.hide()
    return combo
