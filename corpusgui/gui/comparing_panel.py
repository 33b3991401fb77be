"""The tab that compares two versions: the sentences that differ, the scores, and the confusion tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSplitter, QStackedWidget, QStyledItemDelegate, QStyleOptionViewItem, QTabBar, QWidget

from corpusgui.assist.comparing import DIFFERENCES, FIRST, SECOND, Comparison, Row, compare
from corpusgui.assist.differences import Detail
from corpusgui.assist.merge_conflicts import Conflicts, merge_conflicts
from corpusgui.assist.scoring import FIELDS
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, shown, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, kind_name
from corpusgui.gui import controls, theme
from corpusgui.gui.comparing_trees import Trees
from corpusgui.gui.desk import Desk
from corpusgui.gui.statistics_panel import Job, StatisticsPanel
from corpusgui.gui.tables import LongTable, ModelIndex, TextModel
from corpusgui.query import tables
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

SENTENCES, SCORES, CONFUSIONS = range(3)
_HEADLINE = ("UPOS", "XPOS", "UAS", "LAS")


class _Ids(QStyledItemDelegate):
    """Long ids differ at their ends."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


class _Confusions(StatisticsPanel):
    def __init__(self, desk: Desk, opened: Callable[[Hits, str], object]) -> None:
        super().__init__(desk, marked("confusion table"))
        self.comparison: Comparison | None = None
        self._show_hits = opened
        cast(QWidget, self.scope.parent()).hide()
        self.attribute = controls.combo(tr("Attribute"))
        self.shape = controls.combo(
            tr("Shape"), {tr("Table"): "matrix", tr("Pairs that differ"): "pairs", tr("By label"): "scores"}, 160
        )
        for box in self.attribute, self.shape:
            box.activated.connect(self.recount)
        self.add(tr("Attribute"), self.attribute, self.shape)
        self.add("", theme.label(tr("Double-click a count to see its sentences."), quiet=True))
        self.offer(tr("Open in the &concordance"), lambda: self.with_hits(desk.hits_found.emit))

    def show_comparison(self, comparison: Comparison) -> None:
        self.comparison = comparison
        names = sorted(comparison.attributes, key=lambda name: (name != "upos", name != "xpos"))
        controls.fill(self.attribute, {name: name for name in names})
        self._is_new = True
        self._follow()

    def job(self) -> Job:
        comparison, name, shape = self.comparison, self.attribute.currentText(), self.shape.currentData()
        if not (comparison and name):
            raise CorpusError(tr("There are no labels to compare."))
        return lambda _: getattr(comparison.confusion(name), shape)()

    def open(self) -> None:
        self.with_hits(self._show_hits)


class ComparisonPanel(QWidget):
    """Two trees need the room, so the editor below gives way while this is in view, unless Edit is on."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._work = desk, controls.Latest(desk)
        self._make: Callable[[Progress], Comparison] | None = None
        self.comparison: Comparison | None = None
        self._rows: list[Row] = []
        self._details: list[Detail] = []
        self._decided: set[Row] = set()
        self._listed, self._detailed = (
            TextModel([tr("Sentence"), tr("Taken"), tr("Differences")]),
            TextModel([tr("Word"), tr("What"), "1", "2"]),
        )
        self._scored = TextModel(
            [
                tr("Measure"),
                tr("Precision"),
                tr("Recall"),
                "F1",
                tr("Accuracy"),
                tr("Kappa"),
                tr("Same"),
                tr("In 1"),
                tr("In 2"),
            ],
            8,
        )
        self.table, self.details = (
            LongTable(self._listed, tr("Sentences that differ")),
            LongTable(self._detailed, tr("Differences")),
        )
        self.details.setToolTip(tr("Double-click to take just this from 2"))
        self.scores, self.confusions = LongTable(self._scored, tr("Scores")), _Confusions(desk, self._show_hits)
        self.scores.setAlternatingRowColors(True)
        self.trees, self.summary = Trees(self.take), controls.summary()
        self.note = theme.label()
        self.note.setWordWrap(True)
        self.note.setContentsMargins(6, 3, 6, 3)
        self.everything = controls.button(tr("Show all"), lambda: self._list(None))
        self.keep = controls.button(tr("Keep my edit"), lambda: self.take(None), tr("Take neither, and go to the next"))
        self.edit = controls.button(tr("Edit"), self._give_way, tr("Show the editor in place of the first tree"))
        self.edit.setCheckable(True)
        self.views = QTabBar(drawBase=False, expanding=False)
        self._arrange()
        self.table.selectionModel().currentRowChanged.connect(lambda: self._show_row())
        self.details.clicked.connect(lambda index: self.trees.centre_on(self._details[index.row()]))
        self.details.activated.connect(lambda index: self._take_one(self._details[index.row()]))
        for side in FIRST, SECOND:
            key = QShortcut(QKeySequence(str(side + 1)), self._split, lambda s=side: self.take(s))
            key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        desk.changed.connect(self._show_state)
        desk.renumbered.connect(self.again)

    def compare_with(self, path: str | None) -> None:
        self._make = lambda progress: compare(self._desk.corpus, path, progress)
        self.again()

    def settle(self) -> None:
        self._make = lambda progress: merge_conflicts(self._desk.corpus, progress)
        self.again()

    def again(self) -> None:
        if self._make:
            self._clear(tr("Comparing…"))
            self._work.start(
                tr("Comparing"), self._make, self._show, lambda e: self._clear(controls.explained(self._desk, e))
            )

    def take(self, side: int | None) -> None:
        """None keeps what the user has made of the sentence."""
        comparison, row, place = self.comparison, self._row, self.table.currentIndex().row()

        def done(_: object) -> None:
            self._decided.add(cast(Row, row))
            self._show_state()
            if self._row == row:
                self.table.go_to(place + 1)
            if isinstance(comparison, Conflicts) and self._decided.issuperset(comparison.rows):
                self._desk.said.emit(tr("All conflicts are settled. Save, and then git add the files."))

        if comparison and row:
            work = partial(comparison.keep, row) if side is None else partial(comparison.take, row, side)
            self._desk.write(tr("Taking"), lambda _: work(), done, self._refused)
            self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._give_way()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._bench.sentence.show()

    @property
    def _bench(self) -> "Workbench":
        return cast("Workbench", self._desk.parent())

    @property
    def _row(self) -> Row | None:
        place = self.table.currentIndex().row()
        return self._rows[place] if 0 <= place < len(self._rows) else None

    def _arrange(self) -> None:
        self.table.stretch(2)
        self.table.setItemDelegateForColumn(0, _Ids(self.table))
        self.table.setColumnWidth(1, 56)
        self.details.stretch(2, 3)
        for column in 0, 1:
            self.details.setColumnWidth(column, 76)
        self.scores.stretch(*range(1, len(FIELDS)))
        self.scores.setColumnWidth(0, 170)
        lists, self._split, lower = QSplitter(), QSplitter(Qt.Orientation.Vertical), QWidget()
        controls.stack(lower, self.note, self.trees)
        cast(Any, lower.layout()).setStretch(1, 1)
        for splitter, parts in (
            (lists, ((self.table, 460), (self.details, 440))),
            (self._split, ((lists, 150), (lower, 480))),
        ):
            for widget, _ in parts:
                splitter.addWidget(widget)
            splitter.setSizes([size for _, size in parts])
        self._pages = QStackedWidget()
        for title, page in (
            (tr("Sentences"), self._split),
            (tr("Scores"), self.scores),
            (tr("Confusions"), self.confusions),
        ):
            self.views.addTab(title)
            self._pages.addWidget(page)
        self.views.currentChanged.connect(self._pages.setCurrentIndex)
        again = controls.button(tr("Compare again"), self.again, tr("With the corpus as it is now"))
        bar = controls.bar(
            self.summary, self.everything, self.keep, self.edit, again, controls.button(tr("Export…"), self._export)
        )
        bar.insertWidget(0, self.views)
        controls.stack(self, bar, self._pages)
        cast(Any, self.layout()).setStretch(1, 1)

    def _give_way(self) -> None:
        self._bench.sentence.setVisible(self.edit.isChecked())
        self.trees.sides[FIRST].canvas.setVisible(not self.edit.isChecked())
        cast(Any, self.trees.layout()).setStretch(FIRST, not self.edit.isChecked())
        if self.edit.isChecked():
            cast(QSplitter, self._bench.sentence.parent()).setSizes([400, 300])

    def _clear(self, text: str) -> None:
        self.comparison, self._rows, self._decided = None, [], set()
        self.table.empty_text = self.scores.empty_text = text
        for model in self._listed, self._scored:
            model.reset(0)
        self.summary.clear()
        self.everything.hide()
        self._show_row()

    def _show(self, comparison: Comparison) -> None:
        self.comparison, self.table.empty_text = comparison, tr("No sentence differs.")
        self._scored.show(comparison.score_rows(), _score_cells)
        self.confusions.show_comparison(comparison)
        for number, (side, version) in enumerate(zip(self.trees.sides, comparison.versions, strict=True), 1):
            name = shown(version.name) if version.name in ("saved", "unsaved") else version.name
            side.title.setText(f"{number}  {name}")
        self._list(None)
        self._desk.said.emit(" ".join(comparison.notes[:3]) or comparison.summary())

    def _list(self, rows: list[Row] | None, what: str = "") -> None:
        if not (comparison := self.comparison):
            return
        self._rows = comparison.rows if rows is None else rows
        scores = (f"{n} {own.f1:.2f}" for n in _HEADLINE if (own := comparison.scores.get(n)) and own.f1 < 100)
        whole = " ".join([comparison.summary(), " · ".join(() if isinstance(comparison, Conflicts) else scores)])
        self.summary.setText(whole if rows is None else f"{count(len(rows), 'sentence')} {what}")
        self.summary.setToolTip(theme.tooltip("\n".join([whole, *comparison.notes[:20]])))
        self.everything.setVisible(rows is not None)
        self._listed.show(self._rows, self._row_cells)
        self.views.setCurrentIndex(SENTENCES)
        self.table.go_to(0)
        self._show_row()
        if self.isVisible():
            self.table.setFocus()

    def _show_hits(self, hits: Hits, what: str) -> None:
        """Words on which the versions agree have no two trees to show, and go to the concordance."""

        def done(rows: list[Row] | None) -> None:
            self._list(rows, what) if rows else self._desk.hits_found.emit(hits, what)

        if comparison := self.comparison:
            self._desk.read(tr("Finding"), lambda _: comparison.rows_of(hits), done)

    def _side(self, row: Row) -> int | None:
        with suppress(CorpusError):  # The files have changed outside, and a new comparison is on its way.
            return self.comparison.side(row) if self.comparison else None
        return None

    def _row_cells(self, row: Row) -> Sequence[str]:
        assert self.comparison
        side = self._side(row)
        is_taken = row in self._decided or (side == SECOND and not isinstance(self.comparison, Conflicts))
        taken = "✓ " * is_taken + tr("edit") if side is None else f"✓ {side + 1}" * is_taken
        return self.comparison.source(row)[1], taken, row.note or "; ".join(map(str, self.comparison.details(row)[:8]))

    def _show_row(self) -> None:
        comparison, row = self.comparison, self._row
        self._details = comparison.details(row) if comparison and row else []
        self._detailed.show(self._details, lambda own: (own.subject, kind_name(own.name), own.first, own.second))
        self.note.setText(row.note if row else "")
        self.note.setVisible(bool(self.note.text()))
        self.trees.setVisible(bool(row))
        if comparison and row:
            self.trees.show_runs([comparison.sentences(row, side) for side in (FIRST, SECOND)], self._details)
            with suppress(CorpusError):
                tokens = {token for own in self._details for token in own.tokens[FIRST]} if len(row.first) == 1 else ()
                self._desk.show(comparison.place(row).start, tokens if self._side(row) == FIRST else ())
        self._show_state()

    def _show_state(self) -> None:
        if isinstance(conflicts := self.comparison, Conflicts):
            with suppress(CorpusError):
                self._decided = {row for row in self._decided if not conflicts.is_marked(row)}
            if self._rows is conflicts.rows:
                self.summary.setText(conflicts.summary(len(self._decided)))
        self._listed.forget()
        self.keep.setVisible(self._row is not None and self._side(self._row) is None)
        if self.comparison and (row := self._row):
            now, has = self._side(row), [bool(self.comparison.sentences(row, side)) for side in (FIRST, SECOND)]
            for side, own in enumerate(self.trees.sides):
                said = [tr("has no such sentence")] * (has[1 - side] > has[side])
                said += [tr("in the corpus now")] * (side == now)
                own.state.setText(" · ".join(said))

    def _take_one(self, detail: Detail) -> None:
        comparison, row = self.comparison, self._row
        if comparison and row:
            self._desk.write(tr("Taking"), lambda _: comparison.take_one(row, detail), None, self._refused)

    def _refused(self, error: Exception) -> None:
        """The editor, which usually says why, may be out of sight."""
        self.note.setText(controls.explained(self._desk, error))
        self.note.show()
        self._desk.refresh()

    def _export(self) -> None:
        if comparison := self.comparison:
            parts = {
                tr("The scores"): lambda path, format, _: tables.save(path, format, FIELDS, comparison.score_rows()),
                tr("Every difference"): lambda path, format, _: tables.save(
                    path, format, DIFFERENCES, comparison.difference_rows()
                ),
            }
            controls.export(self._desk, self, marked("comparison"), parts)


def _score_cells(row: Sequence[Any]) -> Sequence[str]:
    shapes = ("", ".2f", ".2f", ".2f", ".2f", ".4f", ",", ",", ",")
    return ["" if value is None else f"{value:{shape}}  " for value, shape in zip(row, shapes, strict=True)]
