"""The list of documents, and one document's sentences to read through."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView

from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.corpus.records import CHECKED, NOTE
from corpusgui.corpus.view import Numbering, View
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import ALIGNMENT, DISPLAY, FOREGROUND, RIGHT, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.gui.tasks import Task
from corpusgui.index.arrays import Array
from corpusgui.model.text import is_unspaced, join_words

UNSAVED = "● "
_WORDS_SHOWN = 120


class _Documents(PagedModel[tuple[str, str, str, str]]):
    headers = (tr("Document"), tr("Sentences"), tr("Checked"))
    prefix = ""
    """What long names have in common, which is left off so that there is room for what tells them apart."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.checked: Array = np.zeros(0, int)
        """How many sentences of each document are. It may end before the last."""

    def fetch(self, start: int, end: int) -> Sequence[tuple[str, str, str, str]]:
        catalog, _, unsaved = self._desk.view
        edited = set(catalog.documents_of(list(unsaved)).tolist())
        rows = []
        for number in range(start, end):
            first, following = catalog.document_starts[number : number + 2].tolist()
            name = catalog.document(number).name
            size, done = following - first, int(self.checked[number : number + 1].sum())
            lines = [name, catalog.file_of(first).name, tr("{:,} of {} checked", done, count(size, "sentence"))]
            details = "\n".join(lines + [tr("Has unsaved edits")] * (number in edited))
            progress = "" if not done else "✓" if done >= size else f"{max(100 * done // size, 1)}%"
            name = f"…{name[len(self.prefix) :]}" if self.prefix and name.startswith(self.prefix) else name
            rows.append((UNSAVED * (number in edited) + name, f"{size:,}", progress, details))
        return rows

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.row(index.row())[index.column()]
        if role == TOOLTIP:
            return theme.tooltip(self.row(index.row())[3])
        if role == FOREGROUND and index.column():
            return theme.colours().quiet if index.column() == 1 else theme.colours().accent
        return RIGHT if role == ALIGNMENT and index.column() else None


class DocumentList(LongTable):
    opened = Signal()

    def __init__(self, desk: Desk) -> None:
        self._model = _Documents(desk)
        super().__init__(self._model, tr("Documents"), header=False)
        self._desk = desk
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._counting: Task | None = None
        self.stretch(0)
        self.setColumnWidth(2, self.fontMetrics().horizontalAdvance("99%") + 12)
        self.hideColumn(2)
        self._reset()
        self.selectionModel().currentRowChanged.connect(self._open)
        self.clicked.connect(self._open)
        desk.changed.connect(self._changed)
        desk.renumbered.connect(self._reset)
        self._changed()

    def chosen(self) -> list[int]:
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        return [row for part in parts for row in range(part.top(), part.bottom() + 1)]

    def _changed(self) -> None:
        view = self._desk.view
        if view.catalog.document_count != self._model.size:
            self._reset()
        self._fit_sizes()
        self._model.forget()
        if self._counting:
            self._counting.supersede()
        if view.index.marks.get(CHECKED) or len(self._model.checked):
            self._counting = self._desk.read(tr("Counting the checked sentences"), lambda _: _checked(view), self._show)

    def _show(self, checked: Array) -> None:
        self._model.checked = checked
        self.setColumnHidden(2, not len(checked))
        self._model.forget()

    def _reset(self) -> None:
        catalog = self._desk.view.catalog
        total = catalog.document_count
        names = [catalog.document(number).name for number in range(0, total, total // 100 + 1)]
        shared = takewhile(lambda characters: len(set(characters)) == 1, zip(*names, strict=False))
        prefix = re.sub(r"[^\W_]*$", "", "".join(characters[0] for characters in shared)[:100])
        self._model.prefix = prefix if 8 <= len(prefix) < min(map(len, names), default=0) and total > 1 else ""
        self._model.reset(total)

    def _fit_sizes(self) -> None:
        longest = f"{np.diff(self._desk.view.catalog.document_starts).max(initial=0):,}"
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(longest) + 16)

    def _open(self, index: QModelIndex) -> None:
        # Qt makes the first row current when the list gets the focus, which is no wish to go there.
        if index.isValid() and (self.selectionModel().hasSelection() or self.underMouse()):
            self._desk.show(int(self._desk.numbering.view.catalog.document_starts[index.row()]))
            self.opened.emit()


def _checked(view: View) -> Array:
    return np.bincount(view.catalog.documents_of(view.index.marked(CHECKED)[0]))


class _Sentences(PagedModel[tuple[str, str, str]]):
    headers = (tr("Sentence"), tr("Text"), tr("Checked, note"))

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.first = -1

    def fetch(self, start: int, end: int) -> Sequence[tuple[str, str, str]]:
        view, numbers = self._desk.view, np.arange(start, end) + self.first
        _, index, unsaved = view
        segments, starts, sizes = index.places(numbers)
        runs = index.runs("word", segments, starts, np.minimum(sizes, _WORDS_SHOWN))
        texts = [join_words(words, is_unspaced(words)) for words in runs]
        names = [
            UNSAVED * (n in unsaved) + name
            for n, name in zip(numbers.tolist(), Numbering(view).sources(numbers)[2], strict=True)
        ]
        marks = [" ".join(["✓"] * bool(view.mark(CHECKED, n)) + view.mark(NOTE, n).split()) for n in numbers.tolist()]
        return list(zip(names, texts, marks, strict=True))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.row(index.row())[index.column()]
        if role == TOOLTIP:
            return theme.tooltip(self.row(index.row())[index.column()])
        if role == FOREGROUND and index.column() != 1:
            return theme.colours().accent if index.column() else theme.colours().quiet
        return None


class Reader(LongTable):
    """The document that the sentence on show is in."""

    def __init__(self, desk: Desk) -> None:
        self._model = _Sentences(desk)
        super().__init__(self._model, tr("Sentences of the document"))
        self._desk = desk
        self.stretch(1)
        self.setAlternatingRowColors(True)
        self.selectionModel().currentRowChanged.connect(self._open)
        desk.sentence_changed.connect(self._follow)
        desk.shifted.connect(self._follow)
        desk.changed.connect(self._changed)
        self.setColumnWidth(2, 150)
        self._changed()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def _changed(self) -> None:
        self.setColumnHidden(2, not any(self._desk.view.index.marks.values()))
        self._model.forget()

    def _follow(self) -> None:
        number, place = self._desk.number, self.verticalScrollBar().value()
        first, following = Numbering(self._desk.view).document_around(number)
        is_same_document = first == self._model.first
        if (first, following - first) != (self._model.first, self._model.size):
            self._model.first = first
            self._model.reset(following - first)
            names = (self._model.row(row)[0] for row in range(min(self._model.size, 30)))
            self.setColumnWidth(0, min(max([60, *map(self.fontMetrics().horizontalAdvance, names)]) + 28, 330))
            self.verticalScrollBar().setValue(place * is_same_document)
        self.go_to(number - first)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and self._model.first + index.row() != self._desk.number:
            self._desk.show(self._model.first + index.row())
