"""What the tabs of the counting and mining tools share: a row of settings, the choice of where, and the table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSpinBox, QVBoxLayout, QWidget

from corpusgui.base.errors import CorpusError
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.frequency_table import FrequencyTable
from corpusgui.query.frequencies import Frequencies
from corpusgui.query.hits import Hits
from corpusgui.stats.table import FORMATS, Table

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

Where = str | Hits | tuple[()]
"""A subcorpus's name, the current hits or the whole corpus. Any `within` takes it."""
Job = Callable[[Progress], Table]
WHOLE, HITS = "Whole corpus", "Current hits"


class WhereBox(QComboBox):
    def __init__(self, desk: Desk, name: str = "Where to count", with_hits: bool = True) -> None:
        super().__init__(maxVisibleItems=20)
        self._desk, self._with_hits = desk, with_hits
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.view().setMinimumWidth(240)
        desk.subcorpus_made.connect(self.reload)
        self.reload()

    def reload(self) -> None:
        chosen, names = self.currentData(), self._desk.kept(lambda bookmarks: sorted(bookmarks.subcorpora), [])
        self.clear()
        for kind in [WHOLE, HITS][: 1 + self._with_hits]:
            self.addItem(kind, kind)
        for name in names:
            self.addItem(name, f"={name}")
        self.setCurrentIndex(max(self.findData(chosen), 0))

    def showPopup(self) -> None:
        self.reload()
        super().showPopup()


class StatisticsPanel(FrequencyTable):
    """A tool adds its settings with `add`, and gives `job`. The table follows the corpus and the current hits."""

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk, name, lambda progress: self._job(progress), lambda _: cast(Hits, None))
        self.desk = desk
        self._job: Job = _refusing(CorpusError(""))
        self._hits: Hits | None = None
        self._opened = ""
        self._is_new = True
        self._key, self.model.absent = "", "_"
        self.scope = WhereBox(desk)
        self.scope.activated.connect(self.recount)
        self.settings = controls.bar(QWidget())
        cast(QVBoxLayout, self.layout()).insertLayout(0, self.settings)
        self.add("In", self.scope)
        self.filter.setPlaceholderText("Filter: text, pos=VERB, count>=5")
        self.filter.setMinimumWidth(240)
        self.exporter = controls.button("Export…", self.export, "Every row that passes the filter")
        self.bar.addWidget(self.exporter)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.offer("&Open the occurrences\tEnter", self.open)
        self.offer("&Export the table…", self.export)

    def job(self) -> Job:
        """Read the settings, on the UI thread. A CorpusError from this or from the job shows in place of the rows."""
        raise NotImplementedError

    def add(self, label: str, *widgets: QWidget) -> QWidget:
        """Append to the row of settings. Returns the label with its widgets, which can be hidden together."""
        group = QWidget()
        row = controls.bar(*([theme.label(label)] if label else []), *widgets)
        row.setContentsMargins(0, 0, 4, 0)
        group.setLayout(row)
        self.settings.insertWidget(self.settings.count() - 1, group)
        return group

    def number(self, name: str, value: int, least: int, most: int) -> QSpinBox:
        """A setting that counts again when it has been changed."""
        box = QSpinBox(minimum=least, maximum=most, value=value, keyboardTracking=False)
        box.setAccessibleName(name)
        box.setToolTip(name)
        box.valueChanged.connect(lambda: self.recount())
        return box

    def offer(self, title: str, run: Callable[[], object]) -> QAction:
        """Add to the menu of the rows."""
        action = QAction(title, self.table)
        action.triggered.connect(lambda: run())
        self.table.addAction(action)
        return action

    @property
    def result(self) -> Table | None:
        """The rows as they are shown."""
        return cast(Table | None, self.rows)

    def hits(self) -> Hits:
        """Those in the concordance, unless they were opened from this table: then still those before them."""
        if self._hits is None:
            raise CorpusError("There are no current hits. Search first.")
        return self._hits

    def where(self, box: WhereBox | None = None) -> Where:
        chosen: str = (box or self.scope).currentData()
        return () if chosen == WHOLE else self.hits() if chosen == HITS else chosen[1:]

    def uses_hits(self) -> bool:
        return any(box.currentData() == HITS for box in self.findChildren(WhereBox))

    def recount(self) -> None:
        self._is_new = False
        self._take_hits()
        try:
            self._job = self.job()
        except CorpusError as error:
            self._job = _refusing(error)
        super().recount()

    def with_hits(self, then: Callable[[Hits, str], object]) -> None:
        """A cell that has a count of its own, such as that of one position, opens just that."""
        if chosen := cast(Table | None, self.chosen()):
            table, name = chosen, chosen.header[max(self.table.currentIndex().column(), 0)]
            self.open_rows(table, name if name in table.counted[1:] else "", then)

    def open_rows(self, table: Table, column: str, then: Callable[[Hits, str], object]) -> None:
        what = f"of {table.describe(0) if len(table) == 1 else count(len(table), 'row')}" + f", {column}" * bool(column)

        def done(hits: Hits) -> None:
            self._opened = hits.query
            then(hits, what)

        self.desk.read("Finding", lambda _: table.hits(*range(len(table)), column=column), done)

    def export(self) -> None:
        if (table := self.result) is not None:
            formats = {name: (name.upper(), f".{name}") for name in FORMATS}
            controls.export(self.desk, self, self._name, {f"All {count(len(table), 'row')}": table.export}, formats)

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        assert isinstance(shown, Table)
        rows = f"{len(shown):,} of " * (len(shown) < len(whole)) + count(len(whole), "row")
        self.summary.setToolTip(theme.tooltip(shown.note))
        return ". ".join(filter(None, [rows, shown.note]))

    def fit_columns(self) -> None:
        """Many columns scroll sideways, where the plain table would squeeze them."""
        table, metrics = self.table, self.fontMetrics()
        table.horizontalHeader().setStretchLastSection(True)
        least = [min(max(metrics.horizontalAdvance(text) + 26, 36), 240) for text in self.model.headers]
        for column, width in enumerate(least):
            first = [self.model.index(row, column).data() for row in range(min(self.model.size, 32))]
            least[column] = max([width, *(min(metrics.horizontalAdvance(text) + 12, 260) for text in first)])
        spare = max(table.width() - table.verticalScrollBar().sizeHint().width() - sum(least), 0)
        for column, width in enumerate(least):
            table.setColumnWidth(column, width + spare * width // sum(least))

    def _take_hits(self) -> bool:
        hits = cast("Workbench", self.desk.parent()).concordance.model.hits
        if hits is self._hits or (hits is not None and hits.query == self._opened):
            return False
        self._hits = hits
        return True

    def _follow(self) -> None:
        if self.isVisible() and ((self._take_hits() and self.uses_hits()) or self._is_new):
            self.recount()
        else:
            super()._follow()


def _refusing(error: CorpusError) -> Job:
    def job(progress: Progress) -> Table:
        raise error

    return job
