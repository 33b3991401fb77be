"""The dialog that shows the cache's size, and clears it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from corpusgui.base import workspace
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import megabytes
from corpusgui.corpus.cache_usage import Usage, cache_usage, clear
from corpusgui.gui import theme
from corpusgui.gui.command import Command, Menus, always
from corpusgui.gui.tables import RIGHT, soften_selection

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

MENUS: Menus = {
    tr("&Help"): [Command("cache", tr("Indexes on the &disk…"), (), lambda w: CacheDialog(w).open(), always)]
}


class CacheDialog(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Indexes on the disk"))
        self.resize(720, 380)
        self._tasks = window.tasks
        self._usages: Sequence[Usage] = ()
        self.total = theme.label(bold=True)
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(self.windowTitle())
        self.list.setHeaderLabels([tr("Corpus"), tr("Size"), tr("Last written")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        soften_selection(self.list)
        note = theme.label()
        note.setText(tr("An index is built again when it is needed. Clearing it loses no edit and no history."))
        note.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.clear_chosen = buttons.addButton(tr("Clear the &selected"), QDialogButtonBox.ButtonRole.ActionRole)
        self.clear_all = buttons.addButton(tr("Clear &all"), QDialogButtonBox.ButtonRole.ActionRole)
        buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)
        buttons.rejected.connect(self.reject)
        self.clear_chosen.clicked.connect(lambda: self._measure(self._chosen()))
        self.clear_all.clicked.connect(lambda: self._measure(self._usages))
        self.list.itemSelectionChanged.connect(lambda: self.clear_chosen.setEnabled(bool(self._chosen())))
        layout = QVBoxLayout(self)
        for part in self.total, self.list, note, buttons:
            layout.addWidget(part)
        self._measure(())

    def _chosen(self) -> list[Usage]:
        return [self._usages[index.row()] for index in self.list.selectionModel().selectedRows()]

    def _measure(self, to_clear: Sequence[Usage]) -> None:
        def work(progress: Progress) -> list[Usage]:
            for usage in to_clear:
                clear(usage)
            return cache_usage()

        self.clear_chosen.setEnabled(False)
        self.clear_all.setEnabled(False)
        task = self._tasks.start(tr("Measuring the indexes"), work, self._show)
        self.finished.connect(lambda: task.supersede())

    def _show(self, usages: Sequence[Usage]) -> None:
        self.list.clear()
        self._usages = usages
        for usage in usages:
            name = usage.corpus or tr("Dictionaries, parses and alignments")
            item = QTreeWidgetItem(self.list, [name, megabytes(usage.bytes), f"{usage.written:%Y-%m-%d %H:%M}"])
            item.setTextAlignment(1, RIGHT)
        size = megabytes(sum(usage.bytes for usage in usages))
        self.total.setText(tr("{} in {}", size, workspace.cache_folder()))
        self.clear_all.setEnabled(bool(usages))
