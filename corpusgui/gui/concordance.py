"""The concordance: a work list of hits, aligned on the key."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.hit_menu import HitMenu
from corpusgui.gui.kwic import AFTER, BEFORE, KEY, PLACE, TAG, TICK, KwicDelegate, KwicModel, familiarity
from corpusgui.gui.tables import LongTable
from corpusgui.gui.tasks import Task
from corpusgui.index.arrays import Array
from corpusgui.query.hits import Hits

_ORDERS = {
    PLACE: (tr("Corpus order"), ("corpus",)),
    BEFORE: (tr("Left context"), ("L1.{}", "L2.{}", "L3.{}")),
    KEY: (tr("Key"), ("key.{}",)),
    AFTER: (tr("Right context"), ("R1.{}", "R2.{}", "R3.{}")),
    TAG: (tr("Tag"), ("target.pos",)),
}
_WELCOME = tr("""Choose a kind of search above, and press Enter. F1 shows examples.

To read instead, click a document.""")
_NO_HITS = tr("No hits.\n\nWords match whole tokens. To find a phrase however it is segmented, choose Text.")


class Concordance(QWidget):
    export_asked = Signal()
    correction_asked = Signal()
    group_asked = Signal(str)
    edit_asked = Signal(str)
    """The user pressed Enter on a row, or began to type a value."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sorting: Task | None = None
        self._sorted_by, self._descending = PLACE, False
        self.model = KwicModel()
        self.table = LongTable(self.model, tr("Concordance"))
        self.table.empty_text = _WELCOME
        self._delegate = KwicDelegate(self.model, self.table)
        self.table.setItemDelegate(self._delegate)
        self.table.stretch(BEFORE, AFTER)
        for column, width in (TICK, 26), (PLACE, 96), (KEY, 90), (TAG, 130):
            self.table.setColumnWidth(column, width)
        self.summary = controls.summary()
        self.order = controls.combo(tr("Sort by"))
        for column, (name, _) in _ORDERS.items():
            self.order.addItem(name, column)
        self.attribute = controls.combo(tr("Attribute to sort by"))
        self.under = controls.combo(tr("Attribute under the words"))
        self.correct = controls.button(
            tr("Correct…"), self.correction_asked.emit, tr("The ticked hits, or else all (Ctrl+R)")
        )
        self.more = controls.button(tr("More"))
        self.more.setMenu(HitMenu(self))
        self.context = theme.label()
        self.context.setWordWrap(True)
        self.context.setMargin(6)
        self.context.setMaximumHeight(self.fontMetrics().height() * 5)
        self.context.hide()
        self.attribute_names: list[str] = []
        self.metadata: list[str] = []
        self._scope, self._last_ticked = "", 0
        self.earlier: list[tuple[Hits, Array, str, int]] = []
        self._list_attributes()
        self._arrange()
        self.table.installEventFilter(self)
        self.table.selectionModel().currentRowChanged.connect(self._show_row)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer)
        self.table.pressed.connect(self._pressed)
        self.table.horizontalHeader().sectionClicked.connect(self._header_clicked)
        self.model.dataChanged.connect(self._summarise)
        self.order.activated.connect(lambda: self.sort(self.order.currentData()))
        self.attribute.activated.connect(
            lambda: self.sort(self._sorted_by if self._sorted_by in (BEFORE, AFTER) else KEY)
        )
        self.under.activated.connect(self._show_under)
        desk.changed.connect(self.model.forget)
        desk.renumbered.connect(self._list_attributes)
        desk.renumbered.connect(self._carry_over)
        self._summarise()

    def _arrange(self) -> None:
        sorting = theme.label(tr("Sort")), self.order, self.attribute
        bar = controls.bar(
            self.summary, *sorting, theme.label("  " + tr("Under words")), self.under, self.correct, self.more
        )
        self._bar = QWidget()
        self._bar.setLayout(bar)
        controls.stack(self, self._bar, self.table, self.context)

    def show_hits(self, hits: Hits, scope: str = "", go_to_first: bool = True) -> None:
        """`scope` says, after their number, which hits these are."""
        self._scope = scope
        self.earlier.clear()
        if self._sorting:
            self._sorting.supersede()
        self.table.empty_text = _NO_HITS
        self.model.show(hits)
        self._note_order(PLACE, False)
        self._fit_key()
        self._summarise()
        if go_to_first:
            self.table.go_to(0)
        if not self.metadata:
            attributes = self._desk.numbering.attributes
            self._desk.read(
                tr("Listing the metadata"), lambda _: attributes.metadata(), lambda n: setattr(self, "metadata", n)
            )

    def remove(self) -> None:
        """Take the ticked hits off the list, or else the current one. The corpus is not touched."""
        ticks, row = self.model.ticks, self.table.currentIndex().row()
        if ticks.any() or row >= 0:
            gone = np.flatnonzero(ticks) if ticks.any() else np.array([row])
            self._narrow(lambda hits: hits.without(gone), row - int(np.count_nonzero(gone < row)))

    def copy(self) -> None:
        """With its whole context, of which the row shows only the nearest part."""
        if (row := self.table.currentIndex().row()) >= 0:
            hit = self.model.row(row).hit
            QApplication.clipboard().setText("\t".join((hit.sentence, hit.left, hit.key, hit.right)))

    def keep_ticked(self) -> None:
        rows = np.flatnonzero(self.model.ticks)
        self._narrow(lambda hits: hits.take(rows))

    def sample(self, size: int, seed: int) -> None:
        self._narrow(
            lambda hits: hits.sample(size, seed), scope=tr("sampled from {:,} with seed {}", self.model.size, seed)
        )

    def toggle_column(self, key: str) -> None:
        model, hits, row = self.model, self.model.hits, self.table.currentIndex().row()

        def done(_: object) -> None:
            model.shown = [own for own in model.shown if own != key] + [key] * (key not in model.shown)
            model.show(model.hits, model.ticks)
            self.table.go_to(row)

        if hits:  # Metadata is taken apart on first use, which must not happen while painting.
            self._desk.read(tr("Reading the values"), lambda _: hits[:1].values(key), done)

    def toggle_context(self) -> None:
        self.context.setVisible(self.context.isHidden())
        self.show_current()

    def put_back(self) -> None:
        """Return to the list as it was before hits were last removed."""
        if self.earlier:
            hits, ticks, self._scope, row = self.earlier.pop()
            self.model.show(hits, ticks)
            self._summarise()
            self.table.go_to(row)

    def _carry_over(self) -> None:
        """The list keeps its order, ticks and place through an outside change."""
        hits, desk = self.model.hits, self._desk
        self.earlier.clear()

        def done(result: tuple[Hits, Array]) -> None:
            kept, rows = result
            if self.model.hits is not hits:
                return
            row, place = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
            gone = self.model.size - len(kept)
            self.model.show(kept, self.model.ticks[rows])
            self._summarise()
            if row >= 0:
                self.table.go_to(min(int(np.searchsorted(rows, row)), len(kept) - 1))
            self.table.verticalScrollBar().setValue(place)
            said = [tr("{} in changed sentences left the list.", count(gone, "hit"))] * bool(gone)
            desk.said.emit(" ".join([tr("Files changed outside."), *said, tr("Search again for new hits.")]))

        if hits:
            desk.read(tr("Following the outside change"), lambda _: desk.corpus.carried_over(hits), done)

    def _narrow(self, narrowed: Callable[[Hits], Hits], row: int = 0, scope: str = "") -> None:
        hits, place = self.model.hits, self.table.verticalScrollBar().value()

        def done(left: Hits) -> None:
            if hits and self.model.hits is hits:
                self.earlier[:] = [
                    *self.earlier[-9:],
                    (hits, self.model.ticks, self._scope, self.table.currentIndex().row()),
                ]
                self._scope = scope or self._scope
                self._desk.said.emit(tr("{} left the list. More has “Put back”.", count(len(hits) - len(left), "hit")))
                self.model.show(left)
                self._summarise()
                self.table.verticalScrollBar().setValue(place)
                self.table.go_to(min(max(row, 0), len(left) - 1))

        if hits:
            self._desk.read(tr("Choosing hits"), lambda _: narrowed(hits), done)

    def ticked(self) -> Hits | None:
        return self.model.hits.take(np.flatnonzero(self.model.ticks)) if self.model.hits else None

    def show_current(self) -> None:
        self._show_row(self.table.currentIndex())

    def step(self, by: int) -> None:
        self.table.go_to(self.table.currentIndex().row() + by)

    def sort(self, column: int, descending: bool = False) -> None:
        hits = self.model.hits
        if not hits:
            return
        shapes = _ORDERS[column][1] if column in _ORDERS else ()
        names = [shape.format(self.attribute.currentText()) for shape in shapes] or [self.model.headers[column]]
        keys = ["-" * descending + name for name in names]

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
            self._sorting.supersede()
        self._sorting = self._desk.read(tr("Sorting"), work, done)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        row = self.table.currentIndex().row() if event.type() == QEvent.Type.KeyPress else -1
        if row < 0 or not isinstance(event, QKeyEvent):
            return False
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.model.ticks[:] = not self.model.ticks.all()
            self.model.forget()
        elif event.key() == Qt.Key.Key_Delete:
            self.remove()
        elif event.key() == Qt.Key.Key_Space:
            self.model.toggle(row)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or (event.text().isprintable() and event.text()):
            self.show_current()
            self.edit_asked.emit(event.text().strip())
        else:
            return False
        return True

    def _offer(self, point: QPoint) -> None:
        if self.model.size:
            self.more.menu().popup(self.table.viewport().mapToGlobal(point))

    def _show_row(self, index: QModelIndex) -> None:
        hits = self.model.hits
        if index.isValid() and hits and self.model.show_sentence(self._desk, index.row()):
            hit = self.model.row(index.row()).hit
            if not self.context.isHidden():
                before, after = hits.context(index.row(), 2)
                sides = (
                    " ".join(before)[-300:],
                    f"▶ {hits.origin.index.texts(np.array([hit.number]))[0][:600]} ◀",
                    " ".join(after)[:300],
                )
                self.context.setText("  ".join(filter(None, sides)))

    def _pressed(self, index: QModelIndex) -> None:
        if index.column() == TICK:
            is_range = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
            self.model.toggle(index.row(), min(self._last_ticked, self.model.size - 1) if is_range else None)
            self._last_ticked = index.row()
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
        self.attribute_names = names = sorted(self._desk.corpus.attributes, key=familiarity)
        self.metadata = []
        self.attribute.clear()
        self.attribute.addItems(names)
        self.under.clear()
        self.under.addItem(tr("nothing"), "")
        for name in names[1:]:
            self.under.addItem(name, name)
        self.under.setCurrentIndex(max(self.under.findData(self.model.under_words), 0))

    def _summarise(self) -> None:
        ticked = int(np.count_nonzero(self.model.ticks))
        text = f"{count(self.model.size, 'hit')} {self._scope}".strip() + tr(", {:,} ticked", ticked) * bool(ticked)
        self.summary.setText("" if self.model.hits is None else text)
        for part in self._bar, self.table.horizontalHeader():
            part.setVisible(self.model.hits is not None)
        for widget in self.order, self.attribute, self.under, self.correct, self.more:
            widget.setEnabled(bool(self.model.size))
