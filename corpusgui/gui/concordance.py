"""The concordance: a work list of hits, aligned on the key."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.kwic import AFTER, BEFORE, KEY, PLACE, TAG, TICK, KwicDelegate, KwicModel
from corpusgui.gui.tables import LongTable
from corpusgui.gui.tasks import Task
from corpusgui.index.arrays import Array
from corpusgui.query.hits import Hits

_ORDERS = {
    PLACE: ("Corpus order", ("corpus",)),
    BEFORE: ("Left context", ("L1.{}", "L2.{}", "L3.{}")),
    KEY: ("Key", ("key.{}",)),
    AFTER: ("Right context", ("R1.{}", "R2.{}", "R3.{}")),
    TAG: ("Tag", ("target.pos",)),
}
_EXAMPLES = ("cat", '[pos="ADJ"] [lemma="cat"]', '[pos="DET"] @[pos="VERB"]')
_WELCOME = "Type a word or a query above, and press Enter.\n\n" + (" " * 10).join(_EXAMPLES)
_NO_HITS = "No hits.\n\nA word matches a whole token, so put spaces between the words of a Japanese phrase."


class Concordance(QWidget):
    export_asked = Signal()
    edit_asked = Signal(str)
    """The user pressed Enter on a row, or began to type a value."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sorting: Task | None = None
        self._sorted_by, self._descending = PLACE, False
        self.model = KwicModel()
        self.table = LongTable(self.model, "Concordance")
        self.table.empty_text = _WELCOME
        self._delegate = KwicDelegate(self.model, self.table)
        self.table.setItemDelegate(self._delegate)
        self.table.stretch(BEFORE, AFTER)
        for column, width in (TICK, 26), (PLACE, 96), (KEY, 90), (TAG, 130):
            self.table.setColumnWidth(column, width)
        self.summary = theme.label(bold=True)
        self.order = _combo("Sort by")
        for column, (name, _) in _ORDERS.items():
            self.order.addItem(name, column)
        self.attribute = _combo("Attribute to sort by")
        self.under = _combo("Attribute under the words")
        self.export = QToolButton()
        self.export.setText("Export…")
        self._list_attributes()
        self._arrange()
        self.table.installEventFilter(self)
        self.table.selectionModel().currentRowChanged.connect(self._show_row)
        self.table.pressed.connect(self._pressed)
        self.table.horizontalHeader().sectionClicked.connect(self._header_clicked)
        self.model.dataChanged.connect(self._summarise)
        self.order.activated.connect(lambda: self.sort(self.order.currentData()))
        self.attribute.activated.connect(lambda: self.sort(KEY if self._sorted_by in (PLACE, TAG) else self._sorted_by))
        self.under.activated.connect(self._show_under)
        self.export.clicked.connect(self.export_asked)
        desk.changed.connect(self.model.forget)
        desk.renumbered.connect(self._list_attributes)
        self._summarise()

    def _arrange(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(6, 3, 3, 3)
        bar.addWidget(self.summary, 1)
        for widget in (
            theme.label("Sort"),
            self.order,
            self.attribute,
            theme.label("  Under words"),
            self.under,
            self.export,
        ):
            bar.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.table)

    def show_hits(self, hits: Hits | None, go_to_first: bool = True) -> None:
        if self._sorting:
            self._sorting.cancel()
        self.table.empty_text = _WELCOME if hits is None else _NO_HITS
        self.model.show(hits)
        self._note_order(PLACE, False)
        self._fit_key()
        self._summarise()
        if go_to_first:
            self.table.go_to(0)

    def ticked(self) -> Hits | None:
        return self.model.hits.take(np.flatnonzero(self.model.ticks)) if self.model.hits else None

    def step(self, by: int) -> None:
        self.table.go_to(self.table.currentIndex().row() + by)

    def sort(self, column: int, descending: bool = False) -> None:
        hits = self.model.hits
        if not hits:
            return
        keys = ["-" * descending + key.format(self.attribute.currentText()) for key in _ORDERS[column][1]]

        def work(progress: Progress) -> tuple[Hits, Array]:
            order = hits.order(*keys, progress=progress)
            return hits.take(order), order

        def done(result: tuple[Hits, Array]) -> None:
            if self.model.hits is hits:
                ticks = self.model.ticks
                self.model.show(result[0], ticks[result[1]] if ticks.any() else None)
                self._note_order(column, descending)
                self._fit_key()
                self.table.go_to(0)

        if self._sorting:
            self._sorting.cancel()
        self._sorting = self._desk.read("Sorting", work, done)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        row = self.table.currentIndex().row() if event.type() == QEvent.Type.KeyPress else -1
        if row < 0 or not isinstance(event, QKeyEvent):
            return False
        if event.matches(QKeySequence.StandardKey.Copy):
            hit = self.model.row(row).hit
            QApplication.clipboard().setText("\t".join((hit.sentence, hit.left, hit.key, hit.right)))
        elif event.key() == Qt.Key.Key_Space:
            self.model.toggle(row)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.table.go_to(0 if event.key() == Qt.Key.Key_Home else self.model.size - 1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or (event.text().isprintable() and event.text()):
            self._show_row(self.table.currentIndex())
            self.edit_asked.emit(event.text().strip())
        else:
            return False
        return True

    def _show_row(self, index: QModelIndex) -> None:
        hits = self.model.hits
        if index.isValid() and hits and hits.origin is self._desk.numbering:
            hit = self.model.row(index.row()).hit
            self._desk.show(hit.number, range(hit.start, hit.end), hit.target)

    def _pressed(self, index: QModelIndex) -> None:
        if index.column() == TICK:
            self.model.toggle(index.row())
        if self.model.row(index.row()).hit.number != self._desk.number:
            self._show_row(index)

    def _header_clicked(self, column: int) -> None:
        if column == TICK:
            self.model.ticks[:] = not self.model.ticks.any()
            self.model.forget()
        else:
            self._note_order(self._sorted_by, self._descending)
            self.sort(column, column == self._sorted_by and not self._descending)

    def _note_order(self, column: int, descending: bool) -> None:
        self._sorted_by, self._descending = column, descending
        self.order.setCurrentIndex(self.order.findData(column))
        header = self.table.horizontalHeader()
        header.setSortIndicatorShown(column != PLACE or descending)
        header.setSortIndicator(column, Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder)

    def _show_under(self) -> None:
        self.model.under_words = self.under.currentData()
        self.table.set_lines(2 if self.model.under_words else 1)
        self.model.forget()
        self._fit_key()

    def _fit_key(self) -> None:
        widths = sorted(self._delegate.key_width(self.model.row(row)) for row in range(min(self.model.size, 32)))
        self.table.setColumnWidth(KEY, min(max([50, *widths]) + 18, max(self.width() // 4, 120)))

    def _list_attributes(self) -> None:
        names: Sequence[str] = sorted(self._desk.corpus.attributes, key=_familiarity)
        self.attribute.clear()
        self.attribute.addItems(names)
        self.under.clear()
        self.under.addItem("nothing", "")
        for name in names[1:]:
            self.under.addItem(name, name)
        self.under.setCurrentIndex(max(self.under.findData(self.model.under_words), 0))

    def _summarise(self) -> None:
        ticked = int(np.count_nonzero(self.model.ticks))
        text = count(self.model.size, "hit") + f", {ticked:,} ticked" * bool(ticked)
        self.summary.setText("" if self.model.hits is None else text)
        for widget in self.order, self.attribute, self.under, self.export:
            widget.setEnabled(bool(self.model.size))


def _combo(name: str) -> QComboBox:
    combo = QComboBox(maxVisibleItems=20, minimumContentsLength=7)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    combo.setMaximumWidth(130)
    combo.setAccessibleName(name)
    return combo


def _familiarity(name: str) -> tuple[int, bool]:
    common = ("word", "lemma", "pos", "deprel")
    return common.index(name) if name in common else len(common), name[:1].isupper()
