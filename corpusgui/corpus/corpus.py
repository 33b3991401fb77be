"""An open corpus: what the window, the command line and Python programs all call."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import numpy as np

from corpusgui.base.errors import ChangedOutside, CorpusError, NotStorable, Refused
from corpusgui.base.files import resolved
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count, some
from corpusgui.corpus import editing, exporting, replacing, subcorpora
from corpusgui.corpus.bookmarks import Bookmarks
from corpusgui.corpus.catalog import File, Problem
from corpusgui.corpus.journal import Entry
from corpusgui.corpus.realign import renumbered
from corpusgui.corpus.replacing import Replacement
from corpusgui.corpus.session import Conflict, Session
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.corpus.view import Numbering, View
from corpusgui.formats.base import Context
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array
from corpusgui.model.change import Change, Step, compare
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence
from corpusgui.query import rawtext, search, vocabulary
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.corpus.ranking import Ranker, Ranking

T = TypeVar("T")
Scope = str | Subcorpus | Hits | Sequence[str | Subcorpus | Hits]
"""Subcorpora, or hits that stand for their sentences."""


class Event(NamedTuple):
    """Tells listeners that the corpus, its history or its unsaved files have changed."""

    renumbered: bool
    """Whether files changed outside, so that earlier sentence numbers and hits no longer apply."""


class Corpus:
    """Sentences are numbered from 0 in corpus order. Any thread may read while another writes."""

    def __init__(self, path: str | PathLike[str], progress: Progress | None = None) -> None:
        if path == "":  # Most likely an unset variable, which must not stand for the current folder.
            raise CorpusError("The path is empty.")
        self.path = resolved(path)
        self._lock = threading.RLock()
        self._ranker: Ranker | None = None
        self._listeners: list[Callable[[Event], None]] = []
        try:
            self._session = Session(self.path, progress or Progress())
        except OSError as error:
            raise CorpusError(f"Cannot open {path}: {error}.") from None
        if not len(self):
            self.close()
            known = ", ".join(format.title for format in FORMATS.values())
            raise CorpusError(
                "\n".join([*map(str, self.problems), f"No sentences were found in {path}. The formats are {known}."])
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Unsaved edits stay in the journal, and are there at the next opening."""
        with self._lock:
            self._session.close()
            if self._ranker:
                self._ranker.close()

    # Reading

    def __len__(self) -> int:
        return self.view.index.sentences

    @property
    def view(self) -> View:
        return self._session.view

    @property
    def numbering(self) -> Numbering:
        return self._session.numbering

    @property
    def files(self) -> list[File]:
        return [file for file in self.view.catalog.files if file.format]

    @property
    def skipped(self) -> list[str]:
        """Files that are in no known format, such as a README."""
        return [file.name for file in self.view.catalog.files if not file.format and not file.problems]

    @property
    def problems(self) -> list[Problem]:
        stored = self._session.stored
        repeated = [stored.repeated] if stored and stored.repeated else []
        return [problem for file in self.view.catalog.files for problem in file.problems] + repeated

    @property
    def attributes(self) -> list[str]:
        return list(self.view.index.attributes)

    @property
    def bookmarks(self) -> Bookmarks:
        return Bookmarks(self.path)

    @property
    def documents(self) -> list[Document]:
        catalog = self.view.catalog
        return [catalog.document(number) for number in range(catalog.document_count)]

    def info(self) -> dict[str, Any]:
        catalog, index, _ = self.view
        return {
            "files": len(self.files),
            "documents": catalog.document_count,
            "sentences": index.sentences,
            "tokens": index.tokens,
            "chunks": vocabulary.total(index, "chunk", "B"),
            "formats": sorted({file.format for file in self.files}),
            "attributes": self.attributes,
            "unsaved": self.unsaved,
            "conflicts": len(self.conflicts),
            "skipped": self.skipped,
            "problems": [problem._asdict() for problem in self.problems],
        }

    def sentence(self, number: int) -> Sentence:
        return next(self.view.sentences([number]))

    def sentences(self, numbers: Iterable[int] | None = None) -> Iterator[Sentence]:
        return self.view.sentences(range(len(self)) if numbers is None else numbers)

    def search(
        self,
        query: str,
        progress: Progress | None = None,
        *,
        within: Scope = (),
        text: bool = False,
        regex: bool = False,
        fold_case: bool = False,
        fold_width: bool = False,
        fold_kana: bool = False,
    ) -> Hits:
        """CQL, a tree pattern or, with `text`, the raw text. The options after `text` are for that alone."""
        progress, options = progress or Progress(), rawtext.TextOptions(regex, fold_case, fold_width, fold_kana)
        if any(options) and not text:
            raise CorpusError("Regular expressions and folding are options of a text search. CQL has %c and %d.")
        numbering = self._searchable(progress)
        catalog, index, _ = numbering.view
        allowed = self.sentence_mask(within)
        found = (
            rawtext.search(query, index, options, progress) if text else search.search(query, index, progress, catalog)
        )
        hits = Hits(query, numbering, found)
        return hits if allowed is None else hits.within(allowed)

    def search_documents(
        self, query: str, progress: Progress | None = None, *, within: Scope = (), limit: int | None = None
    ) -> "Ranking":
        """Documents by BM25 over their words, lemmas and metadata, best first."""
        from corpusgui.corpus.ranking import Ranker

        progress = progress or Progress()
        view = self._searchable(progress).view
        self._ranker = self._ranker or Ranker(self.path)
        return self._ranker.search(view, query, progress, self.sentence_mask(within), limit)

    def subcorpus(self, description: str) -> Subcorpus:
        """From a subcorpus's name, NAME=VALUE, a folder or file of the corpus, or the path of a list of ids."""
        return self.bookmarks.subcorpora.get(description) or subcorpora.described(description, self.path, self.view)

    def sentence_mask(self, within: Scope) -> Array | None:
        """A bool for each sentence that is in all of these; None if there is no limit."""
        parts = [within] if isinstance(within, str | Subcorpus | Hits) else within
        masks = [
            self._own(part).sentence_mask()
            if isinstance(part, Hits)
            else (self.subcorpus(part) if isinstance(part, str) else part).sentences(self.view)
            for part in parts
        ]
        return np.logical_and.reduce(masks) if masks else None

    def export(
        self,
        path: str | PathLike[str],
        to: str | None = None,
        *,
        documents: Iterable[int | str] | None = None,
        hits: Hits | None = None,
        within: Scope = (),
        confirm: exporting.Confirm | None = None,
        progress: Progress | None = None,
    ) -> list[str]:
        """Write the corpus, some documents (by number or name) or the sentences of some hits to a new file.

        Unsaved edits are included. Returns what the format had no place for.
        """
        view = self.view
        self.numbering.check_output(Path(path))
        numbers = np.arange(len(self)) if hits is None else np.unique(self._own(hits).targets()[0])
        if (allowed := self.sentence_mask(within)) is not None:
            numbers = numbers[allowed[numbers]]
        if documents is not None:
            numbers = numbers[np.isin(view.catalog.documents_of(numbers), self._document_numbers(documents))]
        return exporting.export(view, numbers, Path(path), to, confirm, progress or Progress())

    # Editing

    def apply(self, change: Change, progress: Progress | None = None) -> int:
        """Journal a change, whole or not at all, and make it searchable. Returns how many sentences it changed."""
        with self._announcing():
            return editing.apply(self._session, change, progress or Progress())

    def edit(self, number: int, edit: Callable[..., Sentence], *arguments: Any) -> Sentence:
        """Apply one of `corpusgui.edits` to a sentence, as a change of its own. Returns the new sentence."""
        before = self.sentence(number)
        self.apply(change_of(number, before, edit(before, *arguments)))
        return self.sentence(number)

    def why_not(self, number: int, before: Sentence, after: Sentence) -> str:
        """Why the sentence's file could not store this edit; empty if it could."""
        view = self.view
        file = view.catalog.file_of(number)
        [block], [context] = view.blocks(file, [number]), view.catalog.contexts([number])
        try:
            FORMATS[file.format].rewrite(block, context, before, after)
        except NotStorable as error:
            return str(error)
        return ""

    def replace(
        self,
        hits: Hits | str,
        values: Mapping[str, str],
        dry_run: bool = False,
        progress: Progress | None = None,
    ) -> list[Replacement]:
        """Set attributes on each hit's `@` token, or else its first, as one change. Returns what changed."""
        progress = progress or Progress()
        with self._writing(progress, self.files):
            hits = self.search(hits, progress) if isinstance(hits, str) else self._own(hits)
            report: list[Replacement] = []
            steps = replacing.steps(
                hits, self.numbering, replacing.attribute_names(self.view.index, values), report, progress
            )
            name = f"Set {', '.join(f'{name}={value}' for name, value in values.items())} on {hits.query}"
            editing.apply(self._session, Change(name, steps), progress, dry_run)
            return report

    def undo(self, progress: Progress | None = None) -> Entry:
        """Revert the last change, and return it."""
        return self._revert(True, progress or Progress())

    def redo(self, progress: Progress | None = None) -> Entry:
        return self._revert(False, progress or Progress())

    def history(self, limit: int | None = None) -> list[Entry]:
        """The changes that are done or can be redone, newest first."""
        return self._session.journal.history(self._session.scope, limit)

    @property
    def next_undo(self) -> Entry | None:
        return self._session.journal.next_entry(self._session.scope, undoing=True)

    @property
    def next_redo(self) -> Entry | None:
        return self._session.journal.next_entry(self._session.scope, undoing=False)

    def first_sentence(self, entry: Entry) -> int | None:
        """The number of a sentence that a change touched, if it is still there."""
        row = self._session.journal.first_row(entry.id, self._session.scope)
        return self._session.number_of(row) if row else None

    def changed_tokens(self, entry: Entry) -> list[int]:
        """For a change of one sentence, the tokens that it touched; of a chunk, the first."""
        steps = self._session.journal.reversals(entry) if entry.sentences == 1 else []
        pairs = (FORMATS[row.format].read([old, new], [Context.load(row.context)] * 2) for row, old, new, _ in steps)
        return sorted({difference.token for pair in pairs for difference in compare(*pair)})

    # Files

    @property
    def unsaved(self) -> list[str]:
        """The names of the files that have unsaved edits."""
        catalog, _, unsaved = self.view
        names = [catalog.files[number].name for number in catalog.files_holding(list(unsaved))]
        return list(dict.fromkeys([*names, *(conflict.file for conflict in self.conflicts)]))

    @property
    def conflicts(self) -> list[Conflict]:
        return self._session.conflicts

    def save(self, progress: Progress | None = None) -> list[str]:
        """Write the unsaved edits into their files, and return the files' names.

        If some edits are in conflict, the rest are saved and then Refused is raised.
        """
        reporting = progress or Progress()
        with self._writing(reporting, self.files):
            saved = self._retried(lambda: self._session.save(reporting), reporting)
            if self.conflicts:
                names = some(sorted({conflict.file for conflict in self.conflicts}))
                others = " The other edits were saved." * bool(saved)
                raise Refused(
                    f"{count(len(self.conflicts), 'sentence')} changed both here and outside, in {names}.{others}"
                )
            return [file.name for file in saved]

    def discard(self) -> None:
        """Give up the unsaved edits, and take the history back to the last save."""
        with self._writing(Progress()):
            self._session.discard()

    def settle(self, conflict: Conflict, keep_mine: bool) -> None:
        """Keep my version of a sentence in conflict, as a new unsaved change, or take theirs."""
        with self._writing(Progress(), self.files):
            editing.settle(self._session, conflict, keep_mine)

    def refresh(self, progress: Progress | None = None) -> None:
        """Catch up with what other programs have done to the files and the journal."""
        with self._announcing(only_if_changed=True):
            self._session.refresh(progress or Progress())

    def carried_over(self, hits: Hits) -> tuple[Hits, Array]:
        """After an outside change, the hits whose sentences are still there unchanged, and their earlier rows."""
        numbering = self.numbering
        assert isinstance(hits.origin, Numbering)
        numbers = renumbered(hits.origin.view.catalog, numbering.view.catalog, hits.targets()[0])
        rows = np.flatnonzero(numbers >= 0)
        return hits.take(rows).moved_to(numbering, numbers[rows]), rows

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        """`listener` is called after each change, in the thread that made it."""
        self._listeners.append(listener)

    def _searchable(self, progress: Progress) -> Numbering:
        if self._session.cache.is_damaged():
            self.refresh(progress)
        if not len(self):
            raise CorpusError(f"There are no sentences in {self.path} any more.")
        return self.numbering

    def _revert(self, undoing: bool, progress: Progress) -> Entry:
        with self._writing(progress):
            return self._retried(lambda: editing.revert(self._session, undoing, progress), progress)

    def _retried(self, work: Callable[[], T], progress: Progress) -> T:
        """For work that names sentences by their keys, which hold whatever has happened to the files."""
        try:
            return work()
        except ChangedOutside:
            self._session.refresh(progress)
            return work()

    @contextmanager
    def _writing(self, progress: Progress, files: Sequence[File] = ()) -> Iterator[None]:
        with self._announcing():
            self._session.catch_up(progress, files)
            yield

    @contextmanager
    def _announcing(self, only_if_changed: bool = False) -> Iterator[None]:
        with self._lock:
            numbering, view, conflicts = self.numbering, self.view, self.conflicts
            try:
                yield
            except KeyboardInterrupt:  # It may have come between the journal's commit and the new view.
                self._session.mark_behind()
                raise
            finally:
                if not only_if_changed or self.view is not view or self.conflicts != conflicts:
                    for listener in self._listeners:
                        listener(Event(renumbered=self.numbering is not numbering))

    def _own(self, hits: Hits) -> Hits:
        if hits.origin is not self.numbering:
            raise Refused("These hits are from another corpus, or from before its files changed. Search again.")
        return hits

    def _document_numbers(self, documents: Iterable[int | str]) -> list[int]:
        known: dict[int | str, list[int]] = {}
        starts = self.view.catalog.document_starts
        for number, document in enumerate(self.documents):
            known[number] = [number]
            for key in {document.name, self.view.catalog.file_of(starts[number]).name}:
                known.setdefault(key, []).append(number)
        wanted = list(documents)
        if missing := [str(key) for key in wanted if key not in known]:
            raise CorpusError(f"There is no document {some(missing)}.")
        return [number for key in wanted for number in known[key]]


def change_of(number: int, before: Sentence, after: Sentence) -> Change:
    """A change of one sentence, named after the first value that differs."""
    differences = compare(before, after)
    name = f"{before.words[min(differences[0].token, len(before) - 1)]}: {differences[0]}" if differences else "Edit"
    return Change(name, [Step(number, before, after)])
