"""Correcting many hits at once: the operations, and what they would do to each row."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.operations import Operation, Outcome
from corpusgui.corpus.replacing import Batch
from corpusgui.gui import controls, theme
from corpusgui.gui.batch_form import OperationForm
from corpusgui.gui.command import Command, Menus
from corpusgui.gui.desk import Desk
from corpusgui.gui.frequency_table import FrequencyTable
from corpusgui.gui.kwic import AFTER, BEFORE, KEY, PLACE, TAG, TICK, KwicDelegate, KwicModel
from corpusgui.gui.tables import DISPLAY, LEFT, TOOLTIP, LongTable, ModelIndex
from corpusgui.index.arrays import Array
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

OLD, NEW = TAG, TAG + 1
_CHECKED_UNASKED = 2000
"""Of a longer list, only the rows in view are tried until the user asks for more."""
_SHOWN = {tr("All rows"): "", tr("Changed"): "changed", tr("Refused"): "refused", tr("Unchanged"): "same"}


class _Preview(KwicModel):
    wanted = Signal()
    """Rows are in view whose outcome is not known."""
    ticked = Signal()

    def __init__(self) -> None:
        self.rows = np.zeros(0, np.intp)
        """The batch's row for each that is shown."""
        self.outcomes: dict[int, Outcome] | None = None
        self.unknown: set[int] = set()
        super().__init__()

    def columns(self) -> None:
        super().columns()
        self.headers, self.alignments = (*self.headers[:TAG], tr("Before"), tr("After")), (*self.alignments, LEFT)

    def toggle(self, row: int, *others: Any) -> None:
        super().toggle(row, *others)
        self.ticked.emit()

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if index.column() < OLD or role not in (DISPLAY, TOOLTIP):
            return super().data(index, role)
        outcome = self._outcome(index.row())
        if isinstance(outcome, list) and outcome:
            hit = self.row(index.row()).hit
            is_old = index.column() == OLD
            text = ",  ".join(
                f"{word}: " * (is_old and token != hit.target + 1 and name != "tokens")
                + f"{name} " * (name != "tokens")
                + (old if is_old else new)
                for token, word, name, old, new in outcome
            )
        else:
            text = "" if index.column() == OLD or outcome is None else str(outcome or tr("no change"))
        return text if role == DISPLAY else theme.tooltip(text)

    def colour(self, row: int, column: int) -> QColor:
        colours, outcome = theme.colours(), self._outcome(row)
        if column != NEW or not outcome:
            return colours.quiet
        return colours.error if isinstance(outcome, str) else colours.accent

    def _outcome(self, row: int) -> Outcome | None:
        own = int(self.rows[row])
        if self.outcomes is None or not self.ticks[row]:
            return None
        if own not in self.outcomes and own not in self.unknown:
            self.unknown.add(own)
            self.wanted.emit()
        return self.outcomes.get(own)


class BatchPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._work = desk, controls.Latest(desk)
        self._hits: Hits | None = None
        self._ticks = np.zeros(0, bool)
        self._batch: Batch | None = None
        self._tried: tuple[object, ...] = ()
        """The index, operations and ticks that the outcomes are for."""
        self._is_complete = self._is_applied = self._is_applying = False
        self.form = OperationForm(desk)
        self.model = _Preview()
        self.table = LongTable(self.model, tr("Before and after"))
        self.table.setItemDelegate(KwicDelegate(self.model, self.table))
        self.table.stretch(BEFORE, AFTER)
        for column, width in (TICK, 26), (PLACE, 80), (KEY, 110), (OLD, 150), (NEW, 250):
            self.table.setColumnWidth(column, width)
        self.summary = controls.summary()
        self.shown = controls.combo(tr("Rows to show"), _SHOWN)
        self.add = controls.button(tr("Add an operation"), lambda: self._hits and self.form.add(self._hits))
        self.apply = QPushButton(tr("Apply"))
        self.apply.setToolTip(tr("As one step, which Ctrl+Z undoes. Refused rows are left as they are."))
        controls.stack(self, self.form, controls.bar(self.summary, self.add, self.shown, self.apply), self.table)
        self._next = QTimer(self, interval=0, singleShot=True)
        self._next.timeout.connect(self._try)
        self.table.installEventFilter(self)
        self.table.pressed.connect(self._pressed)
        self.table.selectionModel().currentRowChanged.connect(self._show_row)
        self.table.horizontalHeader().sectionClicked.connect(self._tick_all)
        self.shown.activated.connect(self._choose_rows)
        self.model.wanted.connect(self._next.start)
        self.model.ticked.connect(self._take_ticks)
        self.form.changed.connect(self._start_over)
        self.form.entered.connect(self._apply)
        self.apply.clicked.connect(self._apply)
        desk.changed.connect(self._start_over)

    def start(self, hits: Hits, operations: Sequence[Operation] = ()) -> None:
        self._hits, self._ticks, self._tried = hits, np.ones(len(hits), bool), ()
        self.shown.setCurrentIndex(0)
        self._show_rows(np.arange(len(hits)))
        self.form.start(hits, operations)
        self._start_over()

    def showEvent(self, event: object) -> None:
        self._start_over()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        row = self.table.currentIndex().row() if event.type() == QEvent.Type.KeyPress else -1
        if row < 0 or not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Space:
            return False
        self.model.toggle(row)
        return True

    def _state(self) -> tuple[object, ...]:
        return self._desk.corpus.view.index, list(map(repr, self.form.operations)), self._ticks.tobytes()

    def _start_over(self) -> None:
        if self._hits is None or self._is_applying or not self.isVisible() or self._tried == self._state():
            return
        self._work.stop()
        self._tried, self._batch = self._state(), None
        self._is_complete = self._is_applied = False
        self.model.outcomes = {} if self.form.operations else None
        self.model.unknown.clear()
        self.model.forget()
        self._summarise()
        self._next.start()

    def _try(self) -> None:
        """The rows in view come first, and then all of them if that is quick or has been asked for."""
        hits, batch, operations, model = self._hits, self._batch, self.form.operations, self.model
        if hits is None or model.outcomes is None or self._is_complete or self._is_applying:
            return
        chosen, corpus = np.flatnonzero(self._ticks), self._desk.corpus
        if len(model.unknown) > 200:  # Dragging the scroll bar leaves rows behind that nobody looks at.
            model.unknown.clear()
            self.table.viewport().update()
            return
        rows = np.searchsorted(chosen, list(model.unknown)) if model.unknown or not batch else None
        if rows is None and len(chosen) > _CHECKED_UNASKED and not self.shown.currentData():
            return

        def work(progress: Progress) -> tuple[Batch, dict[int, Outcome]]:
            own = batch or Batch(corpus, hits.take(chosen), operations)
            return own, _by_row(chosen, own.run(rows, dry_run=True, progress=progress))

        def done(result: tuple[Batch, dict[int, Outcome]]) -> None:
            self._batch = result[0]
            self._learn(result[1], rows is None)
            self._next.start()

        self._work.start(tr("Trying the correction"), work, done, self._fail)

    def _learn(self, outcomes: dict[int, Outcome], is_complete: bool) -> None:
        model = self.model
        model.outcomes, self._is_complete = outcomes if is_complete else (model.outcomes or {}) | outcomes, is_complete
        model.unknown = {row for row in model.unknown if row not in outcomes}
        model.forget()
        self._summarise()
        if is_complete and self.shown.currentData():
            self._choose_rows()

    def _fail(self, error: Exception) -> None:
        self._is_applying = False
        self.model.outcomes, self._tried = None, ()
        self.model.forget()
        self._summarise(controls.explained(self._desk, error))

    def _apply(self) -> None:
        self._start_over()
        hits, operations, chosen, desk = self._hits, self.form.operations, np.flatnonzero(self._ticks), self._desk
        if hits is None or not self.apply.isEnabled():
            return

        def work(progress: Progress) -> dict[int, Outcome]:
            return _by_row(chosen, Batch(desk.corpus, hits.take(chosen), operations).run(progress=progress))

        def done(outcomes: dict[int, Outcome]) -> None:
            self._is_applying = False
            if self._hits is hits:
                self._is_applied, self._tried = True, (desk.corpus.view.index, *tried[1:])
                self._learn(outcomes, True)
                desk.said.emit(self.summary.text())
            self._start_over()

        tried, self._is_applying = self._tried, True
        self._work.stop()
        self.apply.setEnabled(False)
        desk.write(tr("Correcting"), work, done, self._fail)

    def _summarise(self, error: str = "") -> None:
        ticked, outcomes = int(np.count_nonzero(self._ticks)), self.model.outcomes
        kinds = Counter(map(_kind, outcomes.values())) if outcomes and self._is_complete else Counter[str]()
        text = tr("{} ticked", count(ticked, "row"))
        if kinds:
            text = (
                tr("Changed {}", count(kinds["changed"], "row"))
                if self._is_applied
                else tr("{:,} will change", kinds["changed"])
            )
            text += tr(", {:,} refused", kinds["refused"]) * bool(kinds["refused"])
            text += tr(", {:,} unchanged", kinds["same"]) * bool(kinds["same"])
        self.summary.setText(error or text)
        self.summary.setToolTip(theme.tooltip(error))
        self.summary.setWordWrap(bool(error))
        theme.recolour(self.summary, "error" if error else "ink")
        can_change = kinds["changed"] if self._is_complete else ticked
        self.apply.setEnabled(outcomes is not None and bool(can_change) and not self._is_applied)

    def _choose_rows(self) -> None:
        wanted, outcomes = self.shown.currentData(), self.model.outcomes or {}
        if not wanted:
            self._show_rows(np.arange(len(self._ticks)))
        elif self._is_complete:
            self._show_rows(np.array(sorted(row for row, own in outcomes.items() if _kind(own) == wanted), np.intp))
        else:
            self._next.start()

    def _show_rows(self, rows: Array) -> None:
        if self._hits is not None and not (self.shown.currentData() and np.array_equal(rows, self.model.rows)):
            self.model.rows, self.table.empty_text = rows, tr("There are no such rows.")
            self.model.show(self._hits.take(rows), self._ticks[rows])

    def _tick_all(self, column: int) -> None:
        if column == TICK:
            self.model.ticks[:] = not self.model.ticks.any()
            self._take_ticks()

    def _take_ticks(self) -> None:
        self._ticks[self.model.rows] = self.model.ticks
        self._start_over()

    def _pressed(self, index: QModelIndex) -> None:
        if index.column() == TICK:
            self.model.toggle(index.row())

    def _show_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.show_sentence(self._desk, index.row())
            if isinstance(reason := (self.model.outcomes or {}).get(int(self.model.rows[index.row()])), str):
                self._desk.said.emit(reason)


def _kind(outcome: Outcome) -> str:
    return "refused" if isinstance(outcome, str) else "changed" if outcome else "same"


def _by_row(chosen: Array, outcomes: dict[int, Outcome]) -> dict[int, Outcome]:
    return dict(zip(chosen[list(outcomes)].tolist(), outcomes.values(), strict=True))


def attach(window: "Window") -> None:
    window.bench.concordance.correction_asked.connect(lambda: _correct(window))


def show(window: "Window", hits: Hits, operations: Sequence[Operation] = ()) -> None:
    window.bench.results.tool(BatchPanel, tr("Batch")).start(hits, operations)


def _correct(window: "Window") -> None:
    concordance, panel = window.bench.concordance, window.bench.results.currentWidget()
    if isinstance(panel, FrequencyTable):
        panel.with_hits(lambda hits, _: show(window, hits))
    elif hits := concordance.ticked() or concordance.model.hits:
        show(window, hits)
    else:
        window.bench.desk.said.emit(tr("A batch corrects the hits of a search. Search first."))


MENUS: Menus = {tr("&Tools"): [Command("batch", tr("&Batch correction"), ("Ctrl+R",), _correct)]}
