"""The list of named searches and of the latest ones."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QInputDialog, QListWidget, QListWidgetItem, QMenu

from corpusgui.base.language import tr
from corpusgui.corpus.bookmarks import Search
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.searchbar import MODES
from corpusgui.gui.tables import soften_selection


class SearchList(QListWidget):
    chosen = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[tuple[str, Search]] = []
        self.setAccessibleName(tr("Named and recent searches"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        soften_selection(self)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        self.customContextMenuRequested.connect(self._offer)
        self.reload()

    def reload(self) -> None:
        self._rows = self._desk.kept(lambda own: [*sorted(own.searches.items()), *(("", s) for s in own.recent)], [])
        self.clear()
        for name, search in self._rows:
            scope = search.subcorpus and " " + tr("in {}", search.subcorpus)
            item = QListWidgetItem(f"★ {name}" if name else " ".join(search.text[:200].split()) + scope, self)
            item.setToolTip(theme.tooltip(f"{MODES[search.mode][0]}{scope}\n{search.text[:1000]}"))

    def name(self, search: Search) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Name this search"))
        dialog.setLabelText(tr("It stays at the top of the list, under the name:"))
        dialog.textValueSelected.connect(lambda name: self._set(name.strip(), search))
        dialog.open()

    def _set(self, name: str, search: Search | None) -> None:
        self._desk.kept(lambda bookmarks: bookmarks.set_search(name, search), None)
        self.reload()

    def _choose(self, item: QListWidgetItem) -> None:
        self.chosen.emit(self._rows[self.row(item)][1])

    def _offer(self, point: QPoint) -> None:
        if item := self.itemAt(point):
            name, search = self._rows[self.row(item)]
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if name:
                menu.addAction(tr("Forget this search"), lambda: self._set(name, None))
            else:
                menu.addAction(tr("Name this search…"), lambda: self.name(search))
            menu.popup(self.viewport().mapToGlobal(point))
