"""The short list of changes beside the editor, newest first."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex

from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.corpus.records import Entry
from corpusgui.gui import theme
from corpusgui.gui.command import Command, Menus
from corpusgui.gui.desk import Desk
from corpusgui.gui.documents import UNSAVED
from corpusgui.gui.history_panel import HistoryPanel, state_of
from corpusgui.gui.tables import DISPLAY, FOREGROUND, TOOLTIP, LongTable, ModelIndex, PagedModel

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


class _Changes(PagedModel[Entry]):
    headers = (tr("Change"),)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def fetch(self, start: int, end: int) -> Sequence[Entry]:
        return self._desk.history[start:end]

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        entry = self.row(index.row())
        undone = entry.state == "undone"
        if role == DISPLAY:
            return tr("↶ {} (undone)", entry.name) if undone else UNSAVED * (not entry.saved) + entry.name
        if role == TOOLTIP:
            state, when = state_of(entry), f"{entry.time.astimezone():%Y-%m-%d %H:%M}"
            return theme.tooltip(f"{entry.name}\n{entry.author}, {when}\n{count(entry.sentences, 'sentence')}, {state}")
        return theme.colours().quiet if role == FOREGROUND and undone else None


class History(LongTable):
    def __init__(self, desk: Desk) -> None:
        self._model = _Changes(desk)
        super().__init__(self._model, tr("History"), header=False)
        self._desk = desk
        self.empty_text = tr("Changes appear here. They can be undone even after saving or closing.")
        self.stretch(0)
        self._reset()
        self.clicked.connect(self._open)
        self.activated.connect(self._open)
        desk.changed.connect(self._reset)

    def _reset(self) -> None:
        self._model.reset(len(self._desk.history))

    def _open(self, index: QModelIndex) -> None:
        self._desk.show_change(self._model.row(index.row()))


def _panel(window: "Window") -> HistoryPanel:
    return window.bench.results.tool(HistoryPanel, tr("History"))


MENUS: Menus = {
    tr("&Tools"): [
        Command("history", tr("&History"), ("Ctrl+H",), lambda w: _panel(w).table.setFocus()),
        Command("unsaved", tr("Review the &unsaved edits"), (), lambda w: _panel(w).review_unsaved()),
    ]
}
