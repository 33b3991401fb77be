"""Hits grouped by an attribute. A row opens exactly the hits that it counted."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, Signal

from corpusgui.base.language import tr
from corpusgui.gui.tables import ALIGNMENT, DISPLAY, LEFT, RIGHT, LongTable, ModelIndex, PagedModel
from corpusgui.query.hits import Groups


class _Counts(PagedModel[tuple[str, str, str]]):
    headers = (tr("Hits"), tr("Share"), tr("Value"))
    alignments = (RIGHT, RIGHT, LEFT)
    groups: Groups | None = None

    def fetch(self, start: int, end: int) -> Sequence[tuple[str, str, str]]:
        assert self.groups is not None
        total = self.groups.sizes.sum()
        return [(f"{size:,}", f"{size / total:.1%}  ", value) for value, size in self.groups.counts(slice(start, end))]

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        return self.row(index.row())[index.column()] if role == DISPLAY else None


class GroupList(LongTable):
    chosen = Signal(object, str)
    """A group's hits, and what they have in common."""

    def __init__(self) -> None:
        self._model = _Counts()
        super().__init__(self._model, tr("Groups of hits"))
        self.setAlternatingRowColors(True)
        self.setColumnWidth(0, 90)
        self.setColumnWidth(1, 70)
        self.setToolTip(tr("Double-click or Enter opens the concordance"))
        self.stretch(2)
        self.activated.connect(self._open)

    def show_groups(self, groups: Groups | None) -> None:
        self._model.groups = groups
        self._model.headers = (tr("Hits"), tr("Share"), groups.key if groups else "")
        self._model.reset(len(groups or ()))

    def _open(self, index: QModelIndex) -> None:
        if groups := self._model.groups:
            value, hits = groups[index.row()]
            self.chosen.emit(hits, tr("with {} {}", groups.key, value))
