"""Running searches in the background, and showing what they find."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabBar, QTabWidget, QToolButton, QWidget

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.bookmarks import Search
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.gui.concordance import Concordance
from corpusgui.gui.desk import Desk
from corpusgui.gui.documents import Reader
from corpusgui.gui.groups import GroupList
from corpusgui.gui.ranking import RankingPanel
from corpusgui.gui.subcorpora import SubcorpusDialog
from corpusgui.gui.tasks import Task
from corpusgui.query import parser
from corpusgui.query.hits import Groups, Hits

if TYPE_CHECKING:
    from corpusgui.corpus.ranking import Ranking

Tool = TypeVar("Tool", bound=QWidget)


class Results(QTabWidget):
    """The tabs for groups and ranked documents appear when there is something in them."""

    searched = Signal(object)
    mistaken = Signal(object, object)
    """A search, and the QueryError in it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(documentMode=True)
        self._desk = desk
        self._task: Task | None = None
        self._ranked: Search | None = None
        self.last: Search | None = None
        """The latest search that needs no hits from before it."""
        self._sizes: list[int] = []
        """Of the panels around, while a tool has their room."""
        self._tools: dict[str, Any] = {}
        self.concordance, self.reader = Concordance(desk), Reader(desk)
        self.groups, self.ranking = GroupList(), RankingPanel(desk)
        self.addTab(self.concordance, tr("Concordance"))
        self.addTab(self.reader, tr("Reading"))
        for other, title in (self.groups, tr("Groups")), (self.ranking, tr("Ranked documents")):
            self.setTabVisible(self._add_closable(other, title), False)
        self.currentChanged.connect(self._share_height)
        self.concordance.group_asked.connect(self._group)
        self.groups.chosen.connect(self._open_group)
        self.ranking.opened.connect(lambda: self.setCurrentWidget(self.reader))
        self.ranking.subcorpus_asked.connect(self._keep_ranked)
        desk.hits_found.connect(self._open_group)
        desk.renumbered.connect(self._again)
        desk.shifted.connect(self._rank_again)

    def run(
        self, search: Search, in_results: bool = False, stay: bool = False, then: Callable[[], object] = lambda: None
    ) -> None:
        """With `stay`, the sentence on show stays."""
        earlier = self.concordance.model.hits if in_results else None
        corpus = self._desk.corpus

        def work(progress: Progress) -> "Hits | Ranking":
            found = self._find(search, earlier, progress)
            with suppress(CorpusError):  # The list of searches is not worth failing a search for.
                corpus.bookmarks.remember(search)
            return found

        def done(found: "Hits | Ranking") -> None:
            if isinstance(found, Hits):
                where = search.subcorpus and tr("in {}", search.subcorpus)
                scope = where if earlier is None else tr("within the hits before")
                if not stay:
                    self._desk.select(None)  # A new work list starts on the tag, whatever was being corrected.
                self.concordance.show_hits(found, scope, go_to_first=not stay)
                self._hide_groups()
            else:
                self._ranked = search
                self.ranking.show_ranking(found)
            panel = self.concordance if isinstance(found, Hits) else self.ranking
            self._bring_up(panel)
            self.last = search if earlier is None else self.last
            self.searched.emit(search)
            then()

        def failed(error: Exception) -> None:
            if isinstance(error, QueryError):
                self.mistaken.emit(search, error)
            else:
                self._desk.tasks.failed.emit(error)

        self._start(tr("Searching"), work, done, failed)

    def tool(self, kind: Callable[[Desk], Tool], title: str) -> Tool:
        """Bring up the tab of a tool, which is made on first use."""
        if title not in self._tools:
            self._tools[title] = kind(self._desk)
            self._add_closable(self._tools[title], title)
            self._desk.tasks.noticed.emit()
        self._bring_up(self._tools[title])
        return self._tools[title]

    def close_tab(self, number: int | None = None) -> None:
        """A tool is only hidden, so that it is as it was left when it is opened again."""
        panel = self.currentWidget() if number is None else self.widget(number)
        if panel and panel not in (self.concordance, self.reader):
            if panel is self.currentWidget():
                self.setCurrentWidget(self.concordance)
            self.setTabVisible(self.indexOf(panel), False)

    def focus(self) -> None:
        panel = self.currentWidget()
        getattr(panel, "table", panel).setFocus()

    def _add_closable(self, panel: QWidget, title: str) -> int:
        number, close = self.addTab(panel, title), QToolButton(autoRaise=True)
        close.setText("×")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setFixedSize(18, 18)
        close.setAccessibleName(tr("Close {}", title))
        close.clicked.connect(lambda: self.close_tab(self.indexOf(panel)))
        self.tabBar().setTabButton(number, QTabBar.ButtonPosition.RightSide, close)
        return number

    def _share_height(self) -> None:
        """A tool that `fills` has no use for the sentence below it."""
        splitter, fills = self.parentWidget(), getattr(self.currentWidget(), "fills", False)
        if isinstance(splitter, QSplitter) and fills != bool(self._sizes):
            sizes = splitter.sizes()
            splitter.setSizes(self._sizes or [sum(sizes)] + [0] * (len(sizes) - 1))
            self._sizes = sizes * fills

    def _find(self, search: Search, earlier: Hits | None, progress: Progress) -> Any:
        corpus = self._desk.corpus
        within: list[str | Hits] = [*filter(None, [search.subcorpus]), *([] if earlier is None else [earlier])]
        if search.mode == "documents":
            return corpus.search_documents(search.text, progress, within=within)
        if search.mode == "text":
            return corpus.search(search.text, progress, within=within, text=True, **dict.fromkeys(search.options, True))
        return corpus.search(parser.from_words(search.text), progress, within=within)

    def _start(
        self, name: str, work: Callable[[Progress], Any], done: Callable[[Any], object], failed: Any = None
    ) -> None:
        if self._task:
            self._task.supersede()
        self._task = self._desk.read(name, work, done, failed)

    def _hide_groups(self) -> None:
        self.groups.show_groups(None)
        self.setTabVisible(self.indexOf(self.groups), False)

    def _again(self) -> None:
        self._hide_groups()
        self._rank_again()

    def _rank_again(self) -> None:
        if ranked := self._ranked:
            self._desk.read(
                tr("Ranking"), lambda progress: self._find(ranked, None, progress), self.ranking.show_ranking
            )

    def _group(self, key: str) -> None:
        def done(groups: Groups) -> None:
            self.groups.show_groups(groups)
            self._bring_up(self.groups)
            self.groups.setFocus()

        if hits := self.concordance.model.hits:
            self._start(tr("Grouping"), lambda progress: hits.groups(key, progress), done)

    def _open_group(self, hits: Hits, description: str) -> None:
        self.concordance.show_hits(hits, description)
        self.setCurrentWidget(self.concordance)

    def _keep_ranked(self) -> None:
        if ranking := self.ranking.ranking:
            subcorpus = Subcorpus.of_documents(self._desk.numbering.view.catalog, ranking.numbers.tolist())
            SubcorpusDialog(self._desk, self.window(), subcorpus).open()

    def _bring_up(self, panel: QWidget) -> None:
        self.setTabVisible(self.indexOf(panel), True)
        self.setCurrentWidget(panel)
