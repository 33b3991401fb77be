"""The panels of one open corpus, laid out and connected."""

import sys
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.wording import count, quoted, some
from corpusgui.corpus.bookmarks import Search
from corpusgui.corpus.corpus import Corpus
from corpusgui.gui import edit_words, theme
from corpusgui.gui.cells import Cell, words_of
from corpusgui.gui.concordance import Concordance
from corpusgui.gui.conflicts import ConflictDialog
from corpusgui.gui.desk import Desk
from corpusgui.gui.documents import DocumentList
from corpusgui.gui.editor import Editor
from corpusgui.gui.exports import Exports
from corpusgui.gui.history import History
from corpusgui.gui.inspector import Inspector, Way
from corpusgui.gui.keyboard import Typing
from corpusgui.gui.likeness import LikenessPanel
from corpusgui.gui.notice import Notice, ask
from corpusgui.gui.picker import Picker, Spot
from corpusgui.gui.results import Results
from corpusgui.gui.searchbar import SearchBar
from corpusgui.gui.searches import SearchList
from corpusgui.gui.sentence_panel import SentencePanel
from corpusgui.gui.tag_keys import TagKeys
from corpusgui.gui.tasks import Tasks
from corpusgui.index.arrays import Array
from corpusgui.query.likeness import Likeness, Node, Pick


class Workbench(QWidget):
    command_asked = Signal(str)
    # The commands' modules and this one import each other, so that these types cannot be inferred.
    desk: Desk
    sentence: SentencePanel
    editor: Editor
    tag_keys: TagKeys
    inspector: Inspector
    results: Results
    concordance: Concordance
    search_bar: SearchBar
    searches: SearchList

    def __init__(self, corpus: Corpus, tasks: Tasks) -> None:
        super().__init__()
        self.desk = desk = Desk(corpus, tasks, self)
        self._reported: list[str] = []
        self.picker = Picker(tasks, self)
        self.exports = Exports(desk, self)
        self.problems = Notice()
        self.conflicts = Notice()
        self.search_bar = SearchBar(desk)
        self.likeness = LikenessPanel()
        self.documents = DocumentList(desk)
        self.searches = SearchList(desk)
        self.results = Results(desk)
        self.concordance, self.reader = self.results.concordance, self.results.reader
        self.sentence = SentencePanel(desk, self.picker)
        self.linking = Notice()
        self.editor = Editor(desk, self.picker, self.sentence)
        self.tag_keys = TagKeys(desk)
        self.inspector = Inspector(desk)
        self.history = History(desk)
        Typing(self)
        self._arrange()
        self._connect()
        self._report()
        desk.show(0)

    def _arrange(self) -> None:
        left = _split(
            Qt.Orientation.Vertical,
            (_titled(tr("Documents"), self.documents), 520),
            (_titled(tr("Searches"), self.searches), 240),
        )
        right = _split(
            Qt.Orientation.Vertical,
            (_titled(tr("Inspector"), self.inspector), 540),
            (_titled(tr("History"), self.history), 220),
        )
        work = _split(Qt.Orientation.Vertical, (self.results, 300), (self.sentence, 420))
        middle = _stacked(self.problems, self.conflicts, self.search_bar, self.likeness, work)
        middle.layout().addWidget(self.linking)  # type: ignore[union-attr]
        whole = _split(Qt.Orientation.Horizontal, (left, 185), (middle, 900), (right, 230))
        self.splitters = {"whole": whole, "left": left, "right": right, "work": work}
        for number in range(3):
            whole.setStretchFactor(number, number == 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 0, 4, 0)
        layout.addWidget(whole)

    def _connect(self) -> None:
        self.search_bar.asked.connect(self._search)
        self.search_bar.left.connect(self.results.focus)
        self.searches.chosen.connect(self.search)
        self.likeness.changed.connect(
            lambda pattern: self.search(Search(pattern, subcorpus=self.search_bar.scope.name))
        )
        self.results.searched.connect(self.searches.reload)
        self.results.searched.connect(lambda: self.search_bar.scope.choose(self.search_bar.scope.name))
        self.search_bar.mode_chosen.connect(self.likeness.hide)
        self.search_bar.mode_chosen.connect(self._prepare)
        self.results.mistaken.connect(self._show_mistake)
        self.sentence.like.clicked.connect(self.find_others)
        self.documents.opened.connect(lambda: self.results.setCurrentWidget(self.reader))
        self.concordance.export_asked.connect(self.export_concordance)
        self.concordance.edit_asked.connect(self.edit_selection)
        self.sentence.conversion_asked.connect(self.exports.convert)
        self.inspector.opened.connect(self._open_row)
        self.inspector.removed.connect(lambda cell: self.editor.run(partial(edit_words.remove, cell=cell)))
        self.desk.link_started.connect(self._show_link)
        self.linking.dismissed.connect(lambda: self.desk.start_link(None))
        self.desk.renumbered.connect(lambda: self.desk.start_link(None))
        self.desk.changed.connect(self._report)
        self.desk.renumbered.connect(
            lambda: self.desk.said.emit(tr("Files changed outside, and have been read again."))
        )

    def search(self, search: Search) -> None:
        self.search_bar.show_search(search)
        self._search(search)

    def find_others(self) -> None:
        if self.desk.sentence and any(not cell.kind for cell in self.desk.selected):
            self.picker.dismiss()
            picks = [Pick(Node(cell.node, cell.layer), cell.name) for cell in self.desk.selected if not cell.kind]
            self.likeness.offer(Likeness(self.desk.sentence, picks))

    def _search(self, search: Search) -> None:
        scope = self.search_bar.scope
        if search.text != self.likeness.pattern:
            self.likeness.hide()
        # Others like this are seen beside the example, which stays on show.
        self.results.run(search, scope.in_results, stay=not self.likeness.isHidden())

    def _prepare(self) -> None:
        if self.search_bar.mode == "documents":
            self.desk.read(
                tr("Opening the documents"), self.desk.corpus.prepare_documents, lambda _: None, lambda _: None
            )

    def _show_mistake(self, search: Search, error: QueryError) -> None:
        if self.search_bar.field.text() == search.text:
            self.search_bar.show_mistake(error)
        else:
            self.desk.tasks.failed.emit(error)

    def edit_selection(self, typed: str = "") -> None:
        if self.desk.selection:
            self.sentence.open_cell(self.desk.selection, typed, back=self.focusWidget())

    def give_up(self) -> None:
        self.desk.start_link(None)
        self.desk.unpin()

    def check_and_go(self) -> None:
        """To the next hit if this sentence is on show as a hit, and otherwise to the next sentence."""
        desk, concordance = self.desk, self.concordance
        desk.act(tr("Marked the sentence as checked"), desk.corpus.set_checked)
        row = concordance.table.currentIndex().row()
        if desk.marked and row >= 0 and concordance.model.row(row).hit.number == desk.number:
            concordance.step(1)
        else:
            desk.show(desk.number + 1)

    def go_to_unchecked(self) -> None:
        desk = self.desk

        def done(unchecked: Array) -> None:
            if len(unchecked):
                desk.show(int(unchecked[np.searchsorted(unchecked, desk.number, "right") % len(unchecked)]))
            else:
                desk.said.emit(tr("Every sentence is checked."))

        desk.read(tr("Looking for an unchecked sentence"), lambda _: np.flatnonzero(~desk.corpus.checked()), done)

    def _open_row(self, way: Way, box: QRect) -> None:
        if isinstance(way, str):
            self.command_asked.emit(way)
        elif isinstance(way, Cell):
            if way.kind and way.is_item:
                self.desk.select(way)
            self.editor.open_cell(way, "", self._beside_inspector(box))
        elif way:
            self.editor.run(way, spot=self._beside_inspector(box))

    def _beside_inspector(self, box: QRect) -> Spot:
        anchor = box.translated(self.inspector.viewport().mapTo(self, QPoint()))
        tree = self.sentence.place(self.desk.selection or Cell(0, "word"))[1]
        return Spot(anchor, tree, self.inspector, is_aside=True)

    def _show_link(self) -> None:
        text = ""
        if self.desk.link_start:
            place, run = self.desk.link_start
            text = tr(
                "Linking from {}. Select the other end, in this sentence or another, and press Ctrl+Shift+N. "
                "Esc gives up.",
                quoted(words_of(place.sentence, run)),
            )
        self.linking.say(text, tr("Link to the selection"), lambda: self.command_asked.emit("link"), grave=False)

    def export_corpus(self) -> None:
        self.exports.corpus(self.documents.chosen(), self.concordance.model.hits, self.concordance.ticked())

    def export_concordance(self) -> None:
        self.exports.concordance(self.concordance.model.hits, self.concordance.ticked(), self.concordance.model.shown)

    def compare(self) -> None:
        if self.desk.corpus.conflicts:
            ConflictDialog(self.desk, self).open()

    def show_files(self) -> None:
        corpus = self.desk.corpus
        lines = [
            *map(str, corpus.problems),
            *(tr("{}: in no known format, and skipped", name) for name in corpus.skipped),
        ]
        text = tr("{} in the corpus.", count(len(corpus.files), "file")) + "".join(f"\n\n{line}" for line in lines[:8])
        ask(self, tr("Files"), text, {tr("Close"): lambda: None}, "\n".join(lines) if len(lines) > 8 else "")

    def _report(self) -> None:
        corpus = self.desk.corpus
        problems = sorted(corpus.problems, key=lambda problem: not problem.left_out)
        if list(map(str, problems)) != self._reported:  # A notice that was dismissed stays away until there is news.
            for problem in set(map(str, problems)).difference(self._reported):
                print(problem, file=sys.stderr)
            self._reported = list(map(str, problems))
            left_out = sum(problem.left_out for problem in problems)
            text = (tr("{} left out.", count(left_out, "file")) + " ") * (left_out > 1) + "".join(self._reported[:1])
            self.problems.say(
                text, tr("Show all {}", len(problems)) * (len(problems) > 1), self.show_files, grave=bool(left_out)
            )
        files = some(sorted({conflict.file for conflict in corpus.conflicts}))
        text = tr("{} that you edited changed outside too, in {}.", count(len(corpus.conflicts), "sentence"), files)
        self.conflicts.say(text if corpus.conflicts else "", tr("Compare…"), self.compare)


def _stacked(*widgets: QWidget) -> QWidget:
    """The last widget gets the spare height."""
    result = QWidget()
    layout = QVBoxLayout(result)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for widget in widgets:
        layout.addWidget(widget, widget is widgets[-1])
    return result


def _titled(title: str, widget: QWidget) -> QWidget:
    return _stacked(theme.heading(title), widget)


def _split(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([size for _, size in parts])
    return splitter
