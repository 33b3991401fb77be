"""Frequent sequences and subtrees in the window."""

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QApplication, QCheckBox, QSpinBox

from corpusgui.base.language import marked, tr
from corpusgui.corpus.bookmarks import Search
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.mining_seeds import attribute_box
from corpusgui.gui.statistics_panel import HITS, WHOLE, Job, StatisticsPanel, WhereBox
from corpusgui.model.units import PHRASE
from corpusgui.query.frequencies import Frequencies
from corpusgui.stats.mining import SHAPE, Patterns, patterns

if TYPE_CHECKING:
    from corpusgui.gui.workbench import Workbench

_KINDS = {
    tr("Sequences"): {},
    tr("Dependency trees"): {"trees": "dependency"},
    tr("Trees with relations"): {"trees": "dependency", "relations": True},
    tr("Phrase trees"): {"trees": PHRASE},
}
_NOTHING = tr("Nothing")


class _AgainstBox(WhereBox):
    def reload(self) -> None:
        is_off = self.currentData() in (None, _NOTHING)
        super().reload()
        self.setItemText(self.findData(WHOLE), tr("The rest"))
        self.insertItem(0, _NOTHING, _NOTHING)
        if is_off:
            self.setCurrentIndex(0)


class PatternPanel(StatisticsPanel):
    fills = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, marked("patterns"))
        self.against = _AgainstBox(desk, tr("What to compare with"))
        self.against.setToolTip(tr("Rank the patterns by how well they tell the two parts apart"))
        self.kind, self.by = controls.combo(tr("Kind of pattern"), _KINDS, 170), attribute_box(desk, "lemma")
        self.support = self.number(tr("The least number of sentences"), max(len(desk.corpus) // 500, 2), 1, 9_999_999)
        self.shortest = self.number(tr("The least number of items"), 2, 1, 99)
        self.longest = self._limit(tr("The greatest number of items"), 4, 1)
        self.gap = self._limit(tr("The most tokens between two items"), 0, 0)
        self.closed = QCheckBox(tr("Closed"))
        self.closed.setToolTip(tr("Leave out a pattern if a longer one contains it and has the same sentences"))
        self.add(tr("Against"), self.against)
        self.add(tr("Show"), self.kind)
        self.add(tr("By"), self.by)
        self.add("", self.closed)
        self.settings = controls.bar(theme.label())
        self.layout().insertLayout(1, self.settings)  # type: ignore[union-attr]
        self.add(tr("Support from"), self.support)
        self.add(tr("Length"), self.shortest, theme.label("–"), self.longest)
        self._gap_group = self.add(tr("Gap up to"), self.gap)
        self.as_query = controls.button(tr("As a query"), self.search, tr("Search for the selected pattern"))
        self.bar.insertWidget(1, self.as_query)
        self.offer(tr("&Search for it as a query"), self.search)
        self.offer(tr("&Copy the query"), self.copy)
        self.filter.setPlaceholderText(tr("Filter: text, support>=5"))
        for box in self.against, self.kind, self.by:
            box.activated.connect(self.recount)
        self.closed.clicked.connect(self.recount)

    def job(self) -> Job:
        settings = dict(self.kind.currentData())
        self._gap_group.setEnabled(not settings)
        if not settings and self.gap.value() >= 0:
            settings["max_gap"] = self.gap.value()
        if self.against.currentData() != _NOTHING:
            settings["against"] = self.where(self.against)
        longest, shortest = self.longest.value() or None, self.shortest.value()
        settings |= {"within": self.where(), "closed": self.closed.isChecked()}
        settings["min_length"] = min(shortest, longest or shortest)
        arguments = self.desk.corpus, self.by.currentText(), self.support.value(), longest
        return lambda progress: patterns(*arguments, progress=progress, **settings)

    def search(self) -> None:
        if query := self._query():
            where = self.scope.currentData() if self.against.currentData() == _NOTHING else WHOLE
            self._opened = query
            search = Search(query, subcorpus="" if where in (WHOLE, HITS) else where[1:])
            cast("Workbench", self.desk.parent()).search(search)

    def copy(self) -> None:
        if query := self._query():
            QApplication.clipboard().setText(query)
            self.desk.said.emit(tr("Copied {}", query))

    def summarise(self, shown: Frequencies, whole: Frequencies) -> str:
        text = super().summarise(shown, whole)
        return (
            text
            if whole or not cast(Patterns, whole).complete
            else tr("No pattern is that frequent. Lower the support.")
        )

    def fit_columns(self) -> None:
        """The patterns get the room. A tree's text says all that the columns for programs do."""
        table, room = self.table, self.table.width() - self.table.verticalScrollBar().sizeHint().width()
        for column, (name, title) in list(enumerate(zip(self.model.headers, table.titles(), strict=True)))[1:]:
            table.setColumnHidden(column, name in SHAPE or name in self.hidden)
            table.setColumnWidth(column, max(self.fontMetrics().horizontalAdvance(title) + 24, 60))
            room -= table.columnWidth(column)
        table.setColumnWidth(0, max(room, 180))

    def _query(self) -> str:
        chosen = cast(Patterns | None, self.chosen())
        return chosen.query(0) if chosen else ""

    def _limit(self, name: str, value: int, least: int) -> QSpinBox:
        """Below the least is no limit."""
        box = self.number(tr("{}. Go below {} for no limit.", name, least), value, least - 1, 99)
        box.setSpecialValueText(tr("any"))
        return box
