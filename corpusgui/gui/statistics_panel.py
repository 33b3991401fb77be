"""What the tabs of the counting and mining tools share: a row of settings, the choice of where, and the table."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from corpusgui.base import language
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.gui import controls, theme
from corpusgui.gui.concordance import Concordance
from corpusgui.gui.desk import Desk
from corpusgui.gui.frequency_table import FrequencyTable, share_of
from corpusgui.gui.kwic import familiarity
from corpusgui.gui.tables import LEFT
from corpusgui.query.frequencies import Frequencies
from corpusgui.query.hits import Hits
from corpusgui.stats.table import Table

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

Where = str | Hits | tuple[()]
"""A subcorpus's name, the current hits or the whole corpus. Any `within` takes it."""
Job = Callable[[Progress], Table]
WHOLE, HITS = tr("Whole corpus"), tr("Current hits")
_TELLING = ("speaker", "genre", "type", "author", "date", "year")
_UNTELLING = ("s_alignment", "s_checked", "s_id", "s_note", "s_text", "doc_id")


class WhereBox(QComboBox):
    def __init__(
        self, desk: Desk, name: str = tr("Where to count"), with_hits: bool = True, whole: str = WHOLE
    ) -> None:
        super().__init__(maxVisibleItems=20)
        self._desk, self._kinds = desk, {whole: WHOLE} | ({HITS: HITS} if with_hits else {})
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        self.view().setMinimumWidth(240)
        desk.subcorpus_made.connect(self.reload)
        self.reload()

    def reload(self) -> None:
        chosen, names = self.currentData(), self._desk.kept(lambda bookmarks: sorted(bookmarks.subcorpora), list[str]())
        self.clear()
        for title, kind in self._kinds.items():
            self.addItem(title, kind)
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
        self.stack = cast(QVBoxLayout, self.layout())
        self.stack.insertLayout(0, self.settings)
        self.add(tr("In"), self.scope)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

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
        box = QSpinBox(minimum=least, maximum=most, value=value)
        box.setKeyboardTracking(False)
        box.setAccessibleName(name)
        box.setToolTip(name)
        box.valueChanged.connect(lambda: self.recount())
        return box

    def choice(self, name: str, items: Mapping[str, object]) -> QComboBox:
        box = controls.combo(name, items, 190)
        box.setToolTip(name)
        box.activated.connect(self.recount)
        return box

    def line(self, name: str, placeholder: str, width: int = 130) -> QLineEdit:
        field = QLineEdit(placeholderText=placeholder)
        field.setToolTip(name)
        field.setAccessibleName(name)
        field.setMaximumWidth(width)
        self._watch(field)
        return field

    def attribute_box(self, first: str) -> QComboBox:
        names = sorted(self.desk.corpus.attributes, key=familiarity)
        box = self.choice(tr("Attributes, with commas. For hits also such as R1.pos or V.lemma"), {})
        box.addItems([*names[:3], *(f"{name},pos" for name in names[:2]), *names[3:]])
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setCompleter(None)  # type: ignore[arg-type]
        box.setFixedWidth(110)
        box.view().setMinimumWidth(180)
        box.setCurrentText(first if first in names else "word")
        self._watch(cast(QLineEdit, box.lineEdit()))
        return box

    def metadata_box(self, name: str, nothing: str = "") -> QComboBox:
        """Its data is the metadata's name; None for `nothing`, and until the names have been read."""
        first: dict[str, object] = {nothing: None} if nothing else {}
        box, attributes = self.choice(name, first), self.desk.numbering.attributes
        box.setMaximumWidth(130)
        box.view().setMinimumWidth(180)

        def fill(names: list[str]) -> None:
            ordered = sorted(names, key=lambda own: (own in _UNTELLING, [not own.endswith(end) for end in _TELLING]))
            controls.fill(box, first | {own: own for own in ordered})
            if box.isVisible() and not nothing:
                self.recount()

        self.desk.read(tr("Listing the metadata"), lambda _: attributes.metadata(), fill)
        return box

    def call(self, tool: Callable[..., Table], *arguments: object, **keywords: object) -> Job:
        """The job of a function that takes the corpus first."""
        return lambda progress: tool(self.desk.corpus, *arguments, progress=progress, **keywords)

    def start(self, focus: QWidget | None = None) -> None:
        """For a command that has just brought the tab up and changed its settings."""
        self.recount()
        (focus or self.table).setFocus()

    @property
    def result(self) -> Table | None:
        """The rows as they are shown."""
        return cast(Table | None, self.rows)

    @property
    def concordance(self) -> Concordance:
        return cast("Workbench", self.desk.parent()).concordance

    def hits(self) -> Hits:
        """Those in the concordance, unless they were opened from this table: then still those before them."""
        if self._hits is None:
            raise CorpusError(tr("There are no current hits. Search first."))
        return self._hits

    def where(self, box: WhereBox | None = None) -> Where:
        chosen: str = (box or self.scope).currentData()
        return () if chosen == WHOLE else self.hits() if chosen == HITS else chosen[1:]

    def around_hits(self) -> Where:
        """For a tool that has been given the current hits themselves: the text to measure them against."""
        return () if self.scope.currentData() == HITS else self.where()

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
        rows = table.describe(0) if len(table) == 1 else count(len(table), "row")
        what = tr("of {} ({})", rows, ", ".join(filter(None, [language.shown(self._name), column])))

        def done(hits: Hits) -> None:
            self._opened = hits.query
            then(hits, what)

        self.desk.read(tr("Finding"), lambda _: table.hits(*range(len(table)), column=column), done)

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        assert isinstance(shown, Table)
        rows = share_of(shown, whole)
        self.summary.setToolTip(theme.tooltip(shown.note))
        return tr("{}. {}", rows, shown.note) if shown.note else rows

    def fit_columns(self) -> None:
        """Many columns scroll sideways, where the plain table would squeeze them."""
        table, metrics = self.table, self.fontMetrics()
        table.horizontalHeader().setStretchLastSection(True)
        least = [min(max(metrics.horizontalAdvance(text) + 16, 36), 240) for text in table.titles()]
        for column, width in enumerate(least):
            first = [self.model.index(row, column).data() for row in range(min(self.model.size, 32))]
            least[column] = max([width, *(min(metrics.horizontalAdvance(text) + 12, 260) for text in first)])
        least = [width * (not table.isColumnHidden(column)) for column, width in enumerate(least)]
        spare = max(table.width() - table.verticalScrollBar().sizeHint().width() - sum(least), 0)
        if least and self.model.alignments[-1] == LEFT:  # A last column of text needs all the room that there is.
            spare = 0
        for column, width in enumerate(least):
            table.setColumnWidth(column, width + spare * width // sum(least))

    def _show(self, table: Frequencies, to_top: bool) -> None:
        bar, is_same = self.table.horizontalScrollBar(), self.model.headers == table.header
        place = bar.value()
        super()._show(table, to_top)
        bar.setValue(place * is_same)

    def _watch(self, field: QLineEdit) -> None:
        def finished() -> None:
            if field.isModified():
                field.setModified(False)
                self.recount()

        field.editingFinished.connect(finished)
        field.returnPressed.connect(lambda: None if field.isModified() else self.recount())

    def _take_hits(self) -> bool:
        hits = self.concordance.model.hits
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
