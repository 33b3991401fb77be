"""What all the panels of one open corpus share: the sentence on show, the selection, and the way to edit."""

import zlib
from collections.abc import Callable, Collection
from concurrent.futures import wait
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from corpusgui.base.errors import ChangedOutside, CorpusError, Refused
from corpusgui.base.progress import Progress
from corpusgui.corpus.bookmarks import Bookmarks
from corpusgui.corpus.corpus import Corpus, Event, change_of
from corpusgui.corpus.records import Entry, State
from corpusgui.gui.cells import Cell, Edit
from corpusgui.gui.tasks import Task, Tasks
from corpusgui.model.sentence import Sentence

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
    _announced = Signal(object)

    def __init__(self, corpus: Corpus, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self.corpus = corpus
        self.tasks = tasks
        self.number = 0
        self.sentence: Sentence | None = None
        self.marked: Collection[int] = ()
        """The tokens of the hit."""
        self.selection: Cell | None = None
        self.also_selected: list[Cell] = []
        """Cells that were selected before `selection`, and still are."""
        self.history = corpus.history(_HISTORY_SHOWN)
        self.numbering = corpus.numbering
        self._closed = False
        self._edits: list[Task] = []
        self._refreshing: Task | None = None
        self._announced.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        corpus.subscribe(self._announce)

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
        self.number, self.marked, self.also_selected = number, marked, []
        self.sentence = self._read()
        if token is None or self.sentence is None:
            self.selection = None
        else:
            same_kind = self.selection and not (
                not self.selection.is_token or self.selection.feature or self.selection.name == "word"
            )
            name = self.selection.name if self.selection and same_kind else self.sentence.resolve("pos")
            self.selection = Cell(token, name)
        self.sentence_changed.emit(True)
        self.selection_changed.emit()

    def select(self, cell: Cell | None, adding: bool = False) -> None:
        """When `adding`, a cell joins the selection, or leaves it if it was in it."""
        before = self.selected if adding else []
        cells = [own for own in before if own != cell] + ([cell] if cell and cell not in before else [])
        self.selection, self.also_selected = cells[-1] if cells else None, cells[:-1]
        self.selection_changed.emit()

    @property
    def selected(self) -> list[Cell]:
        cells = [*self.also_selected, self.selection] if self.selection else []
        return [cell for cell in cells if self.sentence and cell.exists(self.sentence)]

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

    def write(self, name: str, work: Callable[[Progress], T], done: Callable[[T], object] | None = None) -> None:
        task = self.tasks.start(name, work, done, self.fail, writes=True)
        self._edits = [*(edit for edit in self._edits if not edit.future.done()), task]

    def edit(self, edit: Edit, name: str = "") -> None:
        number, numbering = self.number, self.numbering

        def apply(progress: Progress) -> tuple[str, Sentence, Sentence]:
            if self.corpus.numbering is not numbering:
                raise Refused("The files changed just before this edit, so it was not made.")
            before = self.corpus.sentence(number)
            change = change_of(number, before, edit(before))
            self.corpus.apply(change._replace(name=name or change.name))
            return name or f"Changed {change.name}", before, self.corpus.sentence(number)

        def done(result: tuple[str, Sentence, Sentence]) -> None:
            said, before, after = result
            if before != after:
                self.said.emit(said)
                self.edited.emit(number, before, after)

        self.write("Editing", apply, done)

    def why_not(self, cell: Cell) -> str:
        """Why the file has no place for an edit of this cell; empty if it has."""
        trial = self.sentence and cell.trial(self.sentence)
        try:
            return (
                self.corpus.why_not(self.number, self.sentence, trial(self.sentence)) if self.sentence and trial else ""
            )
        except CorpusError:  # Whatever else is wrong, the real edit reports.
            return ""

    def undo(self) -> None:
        self._revert("Undoing", "Undid", self.corpus.undo, "undone")

    def redo(self) -> None:
        self._revert("Redoing", "Redid", self.corpus.redo, "done")

    def refresh(self) -> None:
        if self._refreshing not in self.tasks.running:
            self._refreshing = self.tasks.start("Looking for outside changes", self.corpus.refresh, writes=True)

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
        self.read("Finding the change", lambda _: self._located(entry), lambda place: self._show_place(*place))

    def _revert(self, name: str, verb: str, revert: Callable[[Progress], Entry], state: State) -> None:
        """An undo is never out of sight."""

        def work(progress: Progress) -> tuple[Entry, int | None, list[int]]:
            entry = revert(progress)._replace(state=state)
            return entry, *self._located(entry)

        def done(result: tuple[Entry, int | None, list[int]]) -> None:
            entry, number, tokens = result
            if entry.sentences == 1 and number != self.number:
                self._show_place(number, tokens)
            self.said.emit(f"{verb} {entry.name}")

        self.write(name, work, done)

    def _located(self, entry: Entry) -> tuple[int | None, list[int]]:
        return self.corpus.first_sentence(entry), self.corpus.changed_tokens(entry)

    def _show_place(self, number: int | None, tokens: list[int]) -> None:
        if number is not None:
            self.show(number, tokens)

    def _announce(self, event: Event) -> None:
        """Runs in the writing thread, which reads the history so that the UI thread need not wait for the journal."""
        self._announced.emit((self.corpus.history(_HISTORY_SHOWN), getattr(event, "shifted", False)))

    def _catch_up(self, news: tuple[list[Entry], bool]) -> None:
        history, shifted = news
        if self._closed:
            return
        self.history = history
        if self.numbering is not self.corpus.numbering:
            self.numbering = self.corpus.numbering
            self.show(self._same_place())
            self.renumbered.emit()
        elif len(self.corpus) and (sentence := self._read()) != self.sentence:
            self.sentence = sentence
            if self.selection and not (sentence and self.selection.exists(sentence)):
                self.selection = None
            self.sentence_changed.emit(False)
            self.selection_changed.emit()
        if shifted:
            self.shifted.emit()
        self.changed.emit()

    def _same_place(self) -> int:
        """After renumbering, the nearest sentence with the id of the one on show."""
        if not len(self.corpus):
            self.sentence = self.selection = None
            self.sentence_changed.emit(True)
            self.selection_changed.emit()
        name = self.sentence.id.encode() if self.sentence else b""
        found = np.flatnonzero(self.numbering.view.catalog.places["name"] == zlib.crc32(name)).tolist() if name else []
        return min(found, key=lambda number: abs(number - self.number), default=min(self.number, len(self.corpus) - 1))

    def _read(self) -> Sentence | None:
        try:
            return next(self.numbering.view.sentences([self.number]))
        except ChangedOutside:
            self.refresh()
            return None
