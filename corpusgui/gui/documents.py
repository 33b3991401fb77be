"""The list of documents, and one document's sentences to read through."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView

from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import ALIGNMENT, DISPLAY, FOREGROUND, RIGHT, TOOLTIP, LongTable, ModelIndex, PagedModel
from corpusgui.index import arrays
from corpusgui.model.text import is_unspaced, join_words

UNSAVED = "● "
_WORDS_SHOWN = 120


class _Documents(PagedModel[tuple[str, str, str]]):
    headers = ("Document", "Sentences")
    prefix = ""
    """What long names have in common, which is left off so that there is room for what tells them apart."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def fetch(self, start: int, end: int) -> Sequence[tuple[str, str, str]]:
        catalog, _, unsaved = self._desk.numbering.view
        edited = set(catalog.documents_of(list(unsaved)).tolist())
        rows = []
        for number in range(start, end):
            first, following = catalog.document_starts[number : number + 2].tolist()
            name = catalog.document(number).name
            details = f"{name}\n{catalog.file_of(first).name}" + "\nHas unsaved edits" * (number in edited)
            name = f"…{name[len(self.prefix) :]}" if self.prefix and name.startswith(self.prefix) else name
            rows.append((UNSAVED * (number in edited) + name, f"{following - first:,}", details))
        return rows

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.row(index.row())[index.column()]
        if role == TOOLTIP:
            return theme.tooltip(self.row(index.row())[2])
        if role == FOREGROUND and index.column():
            return theme.colours().quiet
        return RIGHT if role == ALIGNMENT and index.column() else None


class DocumentList(LongTable):
    opened = Signal()

    def __init__(self, desk: Desk) -> None:
        self._model = _Documents(desk)
        super().__init__(self._model, "Documents", header=False)
        self._desk = desk
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.stretch(0)
        self._reset()
        self.selectionModel().currentRowChanged.connect(self._open)
        self.clicked.connect(self._open)
        desk.changed.connect(self._model.forget)
        desk.renumbered.connect(self._reset)

    def chosen(self) -> list[int]:
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        return [row for part in parts for row in range(part.top(), part.bottom() + 1)]

    def _reset(self) -> None:
        catalog = self._desk.numbering.view.catalog
        count = catalog.document_count
        names = [catalog.document(number).name for number in range(0, count, count // 100 + 1)]
        shared = takewhile(lambda characters: len(set(characters)) == 1, zip(*names, strict=False))
        prefix = re.sub(r"[^\W_]*$", "", "".join(characters[0] for characters in shared)[:100])
        self._model.prefix = prefix if 8 <= len(prefix) < min(map(len, names), default=0) and count > 1 else ""
        self._model.reset(count)
        longest = f"{np.diff(catalog.document_starts).max(initial=0):,}"
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(longest) + 16)

    def _open(self, index: QModelIndex) -> None:
        # Qt makes the first row current when the list gets the focus, which is no wish to go there.
        if index.isValid() and (self.selectionModel().hasSelection() or self.underMouse()):
            self._desk.show(int(self._desk.numbering.view.catalog.document_starts[index.row()]))
            self.opened.emit()


class _Sentences(PagedModel[tuple[str, str]]):
    headers = ("Sentence", "Text")

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.first = -1

    def fetch(self, start: int, end: int) -> Sequence[tuple[str, str]]:
        numbering, numbers = self._desk.numbering, np.arange(start, end) + self.first
        _, index, unsaved = numbering.view
        segments, starts, sizes = index.places(numbers)
        sizes = np.minimum(sizes, _WORDS_SHOWN)
        words = index.values("word", np.repeat(segments, sizes), arrays.ranges(starts, sizes))
        edges = arrays.offsets(sizes).tolist()
        texts = [join_words(words[a:b], is_unspaced(words[a:b])) for a, b in pairwise(edges)]
        names = [
            UNSAVED * (n in unsaved) + name
            for n, name in zip(numbers.tolist(), numbering.sources(numbers)[2], strict=True)
        ]
        return list(zip(names, texts, strict=True))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.row(index.row())[index.column()]
        if role == TOOLTIP:
            return theme.tooltip(self.row(index.row())[index.column()])
        return theme.colours().quiet if role == FOREGROUND and not index.column() else None


class Reader(LongTable):
    """The document that the sentence on show is in."""

    def __init__(self, desk: Desk) -> None:
        self._model = _Sentences(desk)
        super().__init__(self._model, "Sentences of the document")
        self._desk = desk
        self.stretch(1)
        self.setAlternatingRowColors(True)
        self.selectionModel().currentRowChanged.connect(self._open)
        desk.sentence_changed.connect(self._follow)
        desk.changed.connect(self._model.forget)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def _follow(self) -> None:
        number = self._desk.number
        first, following = self._desk.numbering.document_around(number)
        if (first, following - first) != (self._model.first, self._model.size):
            self._model.first = first
            self._model.reset(following - first)
            names = (self._model.row(row)[0] for row in range(min(self._model.size, 30)))
            self.setColumnWidth(0, min(max([60, *map(self.fontMetrics().horizontalAdvance, names)]) + 28, 330))
        self.go_to(number - first)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and self._model.first + index.row() != self._desk.number:
            self._desk.show(self._model.first + index.row())
