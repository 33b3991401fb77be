"""What all the panels of one open corpus share: the sentence on show, the selection, and the way to edit."""

import zlib
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import wait
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from corpusgui.base import project
from corpusgui.base.errors import ChangedOutside, CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus.bookmarks import Bookmarks
from corpusgui.corpus.corpus import Corpus, Event
from corpusgui.corpus.records import CHECKED, NOTE, Entry, State
from corpusgui.corpus.view import View
from corpusgui.gui import queueing
from corpusgui.gui.cells import NEW_FEATURE, Cell, Edit
from corpusgui.gui.queueing import Place, Reshaping
from corpusgui.gui.tasks import Task, Tasks
from corpusgui.model import enhanced
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import text_of

T = TypeVar("T")
_HISTORY_SHOWN = 500


class Desk(QObject):
    changed = Signal()
    """The corpus, its history or its unsaved files."""
    renumbered = Signal()
    """Files changed outside: sentence numbers and hits from before no longer apply."""
    shifted = Signal()
    """Sentences were added or removed, so that later ones have other numbers. Hits follow by themselves."""
    sentence_changed = Signal(bool)
    """True for another sentence or hit, False for a new version of the same."""
    selection_changed = Signal()
    refused = Signal(object)
    said = Signal(str)
    subcorpus_made = Signal(str)
    hits_found = Signal(object, str)
    """Hits for the concordance, and a few words on what they are."""
    edited = Signal(int, object, object)
    """After a correction in the editor: the sentence's number, and the sentence before and after."""
    link_started = Signal()
    """Or was finished, or given up."""
    project_read = Signal()
    """corpusgui.toml has other contents."""
    _announced = Signal(object)

    def __init__(self, corpus: Corpus, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.corpus = corpus
        self.tasks = tasks
        self.number = 0
        self.place: Place | None = None
        self.marked: Collection[int] = ()
        """The tokens of the hit."""
        self.selection: Cell | None = None
        self.also_selected: list[Cell] = []
        """Cells that were selected before `selection`, and still are."""
        self.pinned: list[list[Cell]] = []
        """Earlier selections that stay selected while the keys move on."""
        self.link_start: tuple[Place, range] | None = None
        """The source of a link that waits for its target."""
        self.project = project.Project(corpus.path / project.NAME, {})
        self._project_error = ""
        self._reshapings: dict[int, Reshaping | None] = {}
        """By the sentence's id. Only the writing thread uses them."""
        self.history = corpus.history(_HISTORY_SHOWN)
        self.numbering = corpus.numbering
        self.view = corpus.view
        """That in which `number` counts. The corpus may already be further on."""
        self._moves = 0
        """How often the user has selected something."""
        self._closed = False
        self._edits: list[Task] = []
        self._refreshing: Task | None = None
        self._announced.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        corpus.subscribe(self._announce)

    @property
    def sentence(self) -> Sentence | None:
        return self.place.sentence if self.place else None

    @property
    def note(self) -> str:
        return self.view.mark(NOTE, self.number) if self.place else ""

    @property
    def is_checked(self) -> bool:
        return bool(self.place and self.view.mark(CHECKED, self.number))

    @property
    def next_undo(self) -> Entry | None:
        return next((entry for entry in self.history if entry.state == "done"), None)

    @property
    def next_redo(self) -> Entry | None:
        return next((entry for entry in reversed(self.history) if entry.state == "undone"), None)

    def close(self) -> None:
        self.blockSignals(True)
        self._closed = True
        self.corpus.close()

    def show(self, number: int, marked: Collection[int] = (), token: int | None = None) -> None:
        """Go to a sentence. The kind of label that was selected stays selected, now at `token`."""
        if not 0 <= number < len(self.corpus):
            return
        self.number, self.marked, self.also_selected, self.pinned = number, marked, [], []
        self.place = self._read(self.numbering.view, number)
        self._moves += 1
        if token is None or not self.sentence:
            self.selection = None
        else:
            same_kind = self.selection and not (
                not self.selection.is_token or self.selection.feature or self.selection.name == "word"
            )
            name = self.selection.name if self.selection and same_kind else self.sentence.resolve("pos")
            self.selection = Cell(token, name)
        self.sentence_changed.emit(True)
        self.selection_changed.emit()

    def nearest(self, number: int, name: str) -> int:
        """Where a sentence with this number and id is, after its files may have changed."""
        names = self.numbering.view.catalog.places["name"]
        found = np.flatnonzero(names == zlib.crc32(name.encode())).tolist() if name else []
        return min(found, key=lambda own: abs(own - number), default=min(number, len(self.corpus) - 1))

    def select(self, cell: Cell | None, adding: bool = False) -> None:
        """When `adding`, a cell joins the selection, or leaves it if it was in it."""
        before = self.selected if adding else []
        cells = [own for own in before if own != cell] + ([cell] if cell and cell not in before else [])
        self.select_all(cells)

    def select_all(self, cells: Sequence[Cell]) -> None:
        """The keys act on the last."""
        self.selection, self.also_selected = cells[-1] if cells else None, list(cells[:-1])
        self._moves += 1
        if not cells:
            self.pinned = []
        self.selection_changed.emit()

    def pin(self) -> None:
        self.pinned.append(self.unpinned)
        self.select(self.selection)

    def start_link(self, source: tuple[Place, range] | None) -> None:
        self.link_start = source
        self.link_started.emit()

    def unpin(self) -> None:
        self.pinned = []
        self.selection_changed.emit()

    @property
    def unpinned(self) -> list[Cell]:
        return [*self.also_selected, self.selection] if self.selection else []

    @property
    def selected(self) -> list[Cell]:
        own = self.unpinned
        cells = [*dict.fromkeys(cell for part in self.pinned for cell in part if cell not in own), *own]
        return [cell for cell in cells if self._still(cell)]

    def kept(self, use: Callable[[Bookmarks], T], otherwise: T) -> T:
        """Use the corpus's bookmarks. If they cannot be read, that is reported and the window goes on."""
        try:
            return use(self.corpus.bookmarks)
        except CorpusError as error:
            self.tasks.failed.emit(error)
            return otherwise

    def read(self, name: str, work: Callable[[Progress], T], done: Callable[[T], object], failed: Any = None) -> Task:
        """Start a task that sees every edit made before it, also one that is still being journalled."""
        earlier = [task.future for task in self._edits]

        def after_edits(progress: Progress) -> T:
            while wait(earlier, timeout=0.05).not_done:
                progress.check()
            return work(progress)

        return self.tasks.start(name, after_edits, done, failed)

    def write(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        task = self.tasks.start(name, work, done, failed or self.fail, writes=True)
        self._edits = [*(edit for edit in self._edits if not edit.future.done()), task]

    def edit(
        self, edit: Edit, name: str = "", then: Callable[[Sentence], object] | None = None, place: Place | None = None
    ) -> None:
        """Edit the sentence as it is on show, or as it was at `place`. `then` is skipped if the user has moved on."""
        seen, moves = place or self.place, self._moves
        if seen is None:
            return

        def apply(number: int) -> tuple[int, Sentence, Sentence, str]:
            before, last = self.corpus.sentence(number), self._reshapings.get(seen.id)
            intended, reshaping = queueing.made(edit, seen.sentence, before, last)
            after = self.corpus.edit(number, lambda _: intended, name=name)
            self._reshapings[seen.id] = reshaping and reshaping._replace(after=after)
            return number, before, after, name or "".join(tr("Changed {}", own.name) for own in self.corpus.history(1))

        def done(result: tuple[int, Sentence, Sentence, str]) -> None:
            number, before, after, said = result
            if before == after:
                return
            if after.has("deps") and not before.has("deps") and enhanced.is_whole(after):
                said = tr(
                    "{}. UD wants a graph in every sentence: see Edit > Dependencies > Fill in the enhanced graphs.",
                    said,
                )
            self.said.emit(said)
            if then and self.sentence == after and self._moves == moves:
                then(after)
            self.edited.emit(number, before, after)

        self.act("", apply, seen, done)

    def act(
        self, name: str, work: Callable[[int], T], place: Place | None = None, done: Callable[[T], object] | None = None
    ) -> None:
        """Call `work` in its turn, with the number that the sentence on show, or that at `place`, has by then."""
        seen = place or self.place
        if seen is None:
            return

        def finished(result: T) -> None:
            if name:
                self.said.emit(name)
            if done:
                done(result)

        def failed(error: Exception) -> None:
            if type(error) is Refused and self.place and self.place.id != seen.id:
                error = Refused(tr("In the sentence {}: {}", quoted(text_of(seen.sentence)), error))
            self.fail(error)

        self.write(tr("Editing"), lambda _: work(seen.number(self.corpus.numbering)), finished, failed)

    def why_not(self, cell: Cell) -> str:
        """Why the file has no place for an edit of this cell; empty if it has."""
        if self.place is None or cell.name in ("word", "head", "content", "function"):
            return ""
        sentence = self.place.sentence
        value = "X=X" if cell.name == NEW_FEATURE else "Y" if cell.value(sentence) == "X" else "X"
        try:
            return self.why_not_as(self.place, cell.edit(value)(sentence))
        except Refused:
            return ""

    def why_not_as(self, place: Place, after: Sentence | Sequence[Sentence], following: Sequence[Sentence] = ()) -> str:
        """Why the file could not hold `after` instead of a sentence and those `following` it."""
        try:
            before = [place.sentence, *following] if following else place.sentence
            return self.corpus.why_not(place.number(self.corpus.numbering), before, after)
        except CorpusError:  # Whatever else is wrong, the real edit reports.
            return ""

    def read_project(self) -> None:
        """A mistake in the file is reported once, and the settings stay as they were."""
        try:
            before, self.project, self._project_error = self.project, project.of(self.corpus.path), ""
        except CorpusError as error:
            if str(error) != self._project_error:
                self._project_error = str(error)
                self.tasks.failed.emit(error)
            return
        if before.values != self.project.values:
            self.project_read.emit()

    def undo(self) -> None:
        self._revert(tr("Undoing"), self.corpus.undo, "undone")

    def redo(self) -> None:
        self._revert(tr("Redoing"), self.corpus.redo, "done")

    def refresh(self) -> None:
        self.read_project()
        if self._refreshing not in self.tasks.running:
            self._refreshing = self.tasks.start(tr("Looking for outside changes"), self.corpus.refresh, writes=True)

    def stop_refreshing(self) -> None:
        if self._refreshing:
            self._refreshing.cancel()

    def fail(self, error: Exception) -> None:
        if isinstance(error, ChangedOutside):
            self.refresh()
        if isinstance(error, Refused | ChangedOutside):
            self.refused.emit(error)
        else:
            self.tasks.failed.emit(error)

    def show_change(self, entry: Entry) -> None:
        self.read(tr("Finding the change"), lambda _: self._located(entry), lambda place: self._show_place(*place))

    def _revert(self, name: str, revert: Callable[[Progress], Entry], state: State) -> None:
        """An undo is never out of sight."""

        def work(progress: Progress) -> tuple[Entry, int | None, list[int]]:
            entry = revert(progress)._replace(state=state)
            return entry, *self._located(entry)

        def done(result: tuple[Entry, int | None, list[int]]) -> None:
            entry, number, tokens = result
            if entry.sentences == 1 and number != self.number:
                self._show_place(number, tokens)
            self.said.emit(tr("Undid {}", entry.name) if state == "undone" else tr("Redid {}", entry.name))

        self.write(name, work, done)

    def _located(self, entry: Entry) -> tuple[int | None, list[int]]:
        return self.corpus.first_sentence(entry), self.corpus.changed_tokens(entry)

    def _show_place(self, number: int | None, tokens: list[int]) -> None:
        if number is not None:
            self.show(number, tokens)

    def _announce(self, event: Event) -> None:
        """Runs in the writing thread, which reads the history so that the UI thread need not wait for the journal."""
        self._announced.emit((self.corpus.history(_HISTORY_SHOWN), event.shifted))

    def _catch_up(self, news: tuple[list[Entry], bool]) -> None:
        history, shifted = news
        if self._closed:
            return
        self.history = history
        if self.numbering is not self.corpus.numbering:
            self.numbering = self.corpus.numbering
            self._show_same()
            self.renumbered.emit()
        elif len(self.corpus):
            self._follow(shifted)
        self.changed.emit()

    def _follow(self, shifted: bool) -> None:
        """Stay on the same sentence and the same words, or else on what has taken their place."""
        view, old = self.numbering.view, self.place
        number = view.index.number_of(old.id) if old else self.number
        was, self.number = self.number, min(self.number, view.index.sentences - 1) if number is None else number
        self.place = new = self._read(view, self.number)
        if number is None:
            self.marked, self.selection, self.also_selected, self.pinned = (), None, [], []
        elif old and new and not queueing.keeps_numbers(old.sentence, new.sentence):
            moved = queueing.new_numbers(old.sentence, new.sentence)
            self.marked = sorted({moved[token] for token in self.marked if token < len(moved)})
            cell, self.also_selected, self.pinned = self.selection, [], []
            if moved and cell and cell.exists(old.sentence) and (cell.is_token or not cell.exists(new.sentence)):
                token = moved[min(cell.tokens(old.sentence).start, len(moved) - 1)]
                self.selection = cell._replace(node=token) if cell.is_token else Cell(token, "word")
        if not self._still(self.selection):
            self.selection = None
        if shifted:
            self.shifted.emit()
        if new != old or was != self.number:
            self.sentence_changed.emit(number is None)
            self.selection_changed.emit()

    def _still(self, cell: Cell | None) -> bool:
        return bool(cell and self.place and cell.exists(self.place.sentence))

    def _show_same(self) -> None:
        if not len(self.corpus):
            self.place = self.selection = None
            self.view = self.numbering.view
            self.sentence_changed.emit(True)
            self.selection_changed.emit()
        self.show(self.nearest(self.number, "" if self.sentence is None else self.sentence.id))

    def _read(self, view: View, number: int) -> Place | None:
        self.view = view
        try:
            return Place(self.numbering, view.index.id_of(number), next(view.sentences([number])))
        except ChangedOutside:
            self.refresh()
            return None
