"""A table of counts that sorts, filters and exports, and whose rows open the hits that they counted."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QWidget

from corpusgui.base import language
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.tables import (
    ALIGNMENT,
    DISPLAY,
    FOREGROUND,
    LEFT,
    RIGHT,
    TOOLTIP,
    LongTable,
    ModelIndex,
    PagedModel,
)
from corpusgui.model.features import ABSENT
from corpusgui.query import tables
from corpusgui.query.frequencies import COUNT, Frequencies, Row
from corpusgui.query.hits import Hits

_TAGS = ("pos", "upos", "xpos")
_MOST_CHOSEN = 1000


class _Rows(PagedModel[Row]):
    table: Frequencies | None = None
    absent = ""
    attributes: Collection[str] = ()
    """The corpus's own names, which are the same in every language."""

    def title(self, column: int) -> str:
        name = self.headers[column]
        return name if name in self.attributes else language.shown(name)

    def fetch(self, start: int, end: int) -> Sequence[Row]:
        assert self.table is not None
        return list(self.table.take(slice(start, end)))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return self.alignments[index.column()]
        if role not in (DISPLAY, TOOLTIP, FOREGROUND):
            return None
        value, name = self.row(index.row())[index.column()], self.headers[index.column()]
        if role == FOREGROUND:
            return theme.colours().tag(str(value)) if name in _TAGS else None
        if isinstance(value, str):
            text = self.absent if value == ABSENT and name != "word" else value
        else:
            text = f"{value:,}  " if isinstance(value, int) else f"{value:,.2f}  "
        return text if role == DISPLAY else theme.tooltip(text * (len(text) > 12))


class FrequencyTable(QWidget):
    """`count_rows` runs in the background, again whenever the corpus has changed and the table is in view."""

    def __init__(
        self,
        desk: Desk,
        name: str,
        count_rows: Callable[[Progress], Frequencies],
        hits_of: Callable[[Sequence[dict[str, str]]], Hits],
    ) -> None:
        super().__init__()
        self._desk, self._name, self._count_rows, self._hits_of = desk, name, count_rows, hits_of
        self._counted: tuple[object, Frequencies] | None = None
        self._key = f"-{COUNT}"
        self._work = controls.Latest(desk)
        self.model = _Rows()
        self.table = LongTable(self.model, language.shown(name))
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.summary = controls.summary()
        self.filter = controls.field(
            tr("Filter"), tr("Filter: text, pos=VERB, count>=5"), lambda: self._update(to_top=True)
        )
        self.filter.setToolTip(
            tr("Each word must hold: a part of any value, pos=VERB or pos!=PUNCT (regular expressions), or count>=5.")
        )
        self.filter.setMinimumWidth(240)
        self.hidden: set[str] = set()
        """The columns that the user has switched off."""
        self.exporter = controls.button(tr("Export…"), self.export, tr("The rows and columns on show"))
        self.columns = controls.button(tr("Columns"), tip=tr("Choose the columns to show, copy and export"))
        self.columns.setMenu(menu := controls.TickMenu(self))
        menu.aboutToShow.connect(self._list_columns)
        self.table.exporter = self.export
        self.offer(tr("&Open the occurrences\tEnter"), self.open)
        self.bar = controls.bar(self.summary, self.filter, self.columns, self.exporter)
        controls.stack(self, self.bar, self.table)
        self.table.activated.connect(self.open)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.model.modelReset.connect(self._enable)
        self._enable()
        self.filter.returnPressed.connect(self.table.setFocus)
        desk.changed.connect(self._follow)

    @property
    def rows(self) -> Frequencies | None:
        """As they are shown."""
        return self.model.table

    def offer(self, title: str, run: Callable[[], object]) -> QAction:
        """Add to the menu of the rows."""
        action = QAction(title, self.table)
        action.triggered.connect(lambda: run())
        self.table.addAction(action)
        return action

    def arrangement(self) -> Callable[[Frequencies], Frequencies]:
        """What is done in the background to the rows once they are filtered and sorted."""
        return lambda rows: rows

    def chosen(self) -> Frequencies | None:
        """The selected rows. If there are none or too many, the user is told."""
        runs = self.table.selected_runs()
        if self.rows is None or not 0 < sum(map(len, runs)) <= _MOST_CHOSEN:
            self._desk.said.emit(tr("Select from 1 to {:,} rows first.", _MOST_CHOSEN))
            return None
        return self.rows.take(np.unique(np.concatenate(runs)))

    def open(self) -> None:
        self.with_hits(self._desk.hits_found.emit)

    def with_hits(self, then: Callable[[Hits, str], object]) -> None:
        """Pass on the hits of the selected rows, with a few words on what they are."""
        if chosen := self.chosen():
            rows = [chosen.values(row) for row in range(len(chosen))]
            what = tr("of {}", describe(rows[0]) if len(rows) == 1 else count(len(rows), "row"))
            self._desk.read(tr("Finding"), lambda _: self._hits_of(rows), lambda hits: then(hits, what))

    def export(self) -> None:
        def write(path: Path, format: str, progress: Progress) -> None:
            header, values = tables.narrowed(rows.header, rows.rows(format == "json", progress), fields)
            tables.save(path, format, header, values, title=self._name)

        if (shown := self.rows) is not None:
            rows, fields = shown, [name for name in shown.header if name not in self.hidden]
            controls.export(self._desk, self, self._name, {tr("The {} shown", count(len(rows), "row")): write})

    def recount(self) -> None:
        self._counted = None
        self._update(to_top=True)

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        rows, tokens = share_of(shown, whole), count(shown.total, "token")
        return f"{rows}, {tokens}"

    def fit_columns(self) -> None:
        self.table.share_width()

    def showEvent(self, event: object) -> None:
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and not (self._counted and self._counted[0] is self._desk.corpus.view.index):
            self._update()

    def _enable(self) -> None:
        for button in self.columns, self.exporter:
            button.setEnabled(self.rows is not None)

    def _list_columns(self) -> None:
        menu = self.columns.menu()
        menu.clear()
        for name, title in zip(self.model.headers, self.table.titles(), strict=True):
            action = menu.addAction(title.strip().replace("&", "&&"))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name not in self.hidden)
            action.setEnabled(name != self.model.headers[0])
            action.toggled.connect(partial(self._switch, name))

    def _switch(self, name: str, on: bool) -> None:
        self.hidden = self.hidden - {name} if on else self.hidden | {name}
        self._fit()

    def _fit(self) -> None:
        for column, name in enumerate(self.model.headers):
            self.table.setColumnHidden(column, name in self.hidden)
        self.fit_columns()

    def _sort(self, column: int) -> None:
        name = self.model.headers[column]
        usual = name if self.model.alignments[column] == LEFT else f"-{name}"
        self._key = usual if self._key != usual else name if usual != name else f"-{name}"
        self._update(to_top=True)

    def _update(self, to_top: bool = False) -> None:
        counted, key, text, arranged = self._counted, self._key, self.filter.text(), self.arrangement()

        def work(progress: Progress) -> tuple[tuple[object, Frequencies], Frequencies]:
            index = self._desk.corpus.view.index
            own = counted if counted and counted[0] is index else (index, self._count_rows(progress))
            table = own[1].filtered(text, progress)
            return own, arranged(table.sorted(key) if key.removeprefix("-") in table.header else table)

        def done(result: tuple[tuple[object, Frequencies], Frequencies]) -> None:
            self._counted, table = result
            self.table.empty_text = tr("No rows pass the filter.") if self._counted[1] else tr("There are none.")
            self._show(table, to_top)
            self.summary.setText(self.summarise(table, self._counted[1]))

        def failed(error: Exception) -> None:
            self.table.empty_text = controls.explained(self._desk, error)
            self.model.table, self.model.headers = None, ()
            self.model.reset(0)
            self.summary.clear()

        self._work.start(tr("Counting"), work, done, failed)

    def _show(self, table: Frequencies, to_top: bool) -> None:
        model = self.model
        row, place = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        is_new = model.headers != table.header
        model.table, model.headers, model.attributes = table, table.header, self._desk.numbering.index.attributes
        model.alignments = [LEFT if name in table.lexicons else RIGHT for name in table.header]
        model.reset(len(table))
        if is_new:
            self.hidden -= {table.header[0]}
            self._fit()
        name = self._key.removeprefix("-")
        self.table.show_order(table.header.index(name) if name in table.header else -1, name != self._key)
        self.table.go_to(0 if to_top else min(max(row, 0), len(table) - 1))
        self.table.verticalScrollBar().setValue(0 if to_top else place)

    def resizeEvent(self, event: object) -> None:
        self.fit_columns()


def share_of(shown: Frequencies, whole: Frequencies) -> str:
    rows = count(len(whole), "row")
    return tr("{:,} of {}", len(shown), rows) if len(shown) < len(whole) else rows


def describe(values: dict[str, str]) -> str:
    return " · ".join(dict.fromkeys(value for value in values.values() if value != ABSENT)) or ABSENT
