"""The half of an open corpus that reads, searches and exports."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from corpusgui.base import project
from corpusgui.base.errors import CorpusError
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import some
from corpusgui.corpus import discovery, exporting, notes, subcorpora, workers
from corpusgui.corpus.alignment import renumbered
from corpusgui.corpus.bookmarks import Bookmarks
from corpusgui.corpus.catalog import File, Problem
from corpusgui.corpus.records import CHECKED, NOTE
from corpusgui.corpus.session import Session
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.corpus.subcorpora import Subcorpus
from corpusgui.corpus.versions import Conflict
from corpusgui.corpus.view import Numbering, View
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array
from corpusgui.model import units
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence
from corpusgui.query import rawtext, search, vocabulary
from corpusgui.query.hits import Hits

if TYPE_CHECKING:
    from corpusgui.corpus.checks import Finding
    from corpusgui.corpus.ranking import Ranker, Ranking
    from corpusgui.corpus.validating import Validated

Scope = str | Subcorpus | Hits | Sequence[str | Subcorpus | Hits]
"""Subcorpora, or hits that stand for their sentences."""


class Event(NamedTuple):
    """Tells listeners that the corpus, its history or its unsaved files have changed."""

    renumbered: bool
    """Whether files changed outside, so that earlier sentence numbers and hits no longer apply."""
    shifted: bool = False
    """Whether sentences or documents were added, removed or renamed. Hits follow that, but numbers do not."""


class NothingRead(CorpusError):
    def __init__(self, problems: Sequence[Problem], reason: str) -> None:
        super().__init__("\n".join([*map(str, problems), reason]))
        self.problems = problems


class Readable:
    """Sentences are numbered from 0 in corpus order. Any thread may read while another writes."""

    def __init__(
        self, path: str | PathLike[str], progress: Progress | None = None, settings: Settings = DEFAULTS
    ) -> None:
        if path == "":  # Most likely an unset variable, which must not stand for the current folder.
            raise CorpusError(tr("The path is empty."))
        self.path = resolved(path)
        self.settings = settings
        self._lock = threading.RLock()
        self._ranker: Ranker | None = None
        self._listeners: list[Callable[[Event], None]] = []
        try:
            self._session = Session(self.path, progress or Progress(), settings)
        except OSError as error:
            raise CorpusError(tr("Cannot open {}: {}.", path, error)) from None
        if not len(self):
            nothing = NothingRead(self.problems, discovery.why_empty(self.path, self.skipped))
            self.close()
            raise nothing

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

    def __len__(self) -> int:
        return self.view.index.sentences

    @property
    def view(self) -> View:
        return self._session.view

    @property
    def saved_view(self) -> View:
        """The corpus without its unsaved edits. It can be read until the next save."""
        return self._session.draft.disk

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
        catalog, sheets = self.view.catalog, self._session.sheets.items()
        strays = [
            own
            for path, sheet in sheets
            if path in catalog.by_path
            for own in sheet.problems(catalog.files[catalog.by_path[path]])
        ]
        of_files = [problem for file in catalog.files for problem in file.problems]
        return of_files + repeated + strays + self._session.left_behind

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
            "chunks": vocabulary.total(index, units.HIDDEN + units.CHUNK, "["),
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

    def source(self, number: int) -> str:
        """A sentence as its file has it, or will have once it is saved."""
        view = self.view
        [(file, _)] = view.by_file([number])
        return FORMATS[file.format].text_of(view.pieces(file, [number])[0])

    def location(self, number: int) -> tuple[str, int]:
        """The file of a sentence, and its first line there. One that is not saved yet has its neighbour's."""
        return self.locations([number])[0]

    def locations(self, numbers: Sequence[int]) -> list[tuple[str, int]]:
        return self.view.catalog.locations(numbers)

    def note(self, number: int) -> str:
        return self.view.mark(NOTE, number)

    def checked(self) -> Array:
        """A bool for each sentence."""
        index = self.view.index
        mask = np.zeros(index.sentences, bool)
        mask[index.marked(CHECKED)[0]] = True
        return mask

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
            raise CorpusError(tr("Regular expressions and folding are options of a text search. CQL has %c and %d."))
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
        progress = progress or Progress()
        view = self._searchable(progress).view
        return self._ranking().search(view, query, progress, self.sentence_mask(within), limit)

    def prepare_documents(self, progress: Progress | None = None) -> None:
        """Open the index of `search_documents` ahead of the first query. This builds nothing."""
        self._ranking().warm(self.view, progress or Progress())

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
        numbers = np.arange(len(self)) if hits is None else np.flatnonzero(self._own(hits).sentence_mask())
        if (allowed := self.sentence_mask(within)) is not None:
            numbers = numbers[allowed[numbers]]
        if documents is not None:
            numbers = numbers[np.isin(view.catalog.documents_of(numbers), self._document_numbers(documents))]
        dropped = exporting.export(view, numbers, Path(path), to, confirm, progress or Progress())
        if Path(path).is_file():
            notes.write(notes.path_of(resolved(path)), notes.lines(view, numbers.tolist(), keeps_ids=False))
        return dropped

    @property
    def unsaved(self) -> list[str]:
        """The names of the files that have unsaved edits."""
        draft = self._session.draft
        numbers = sorted(draft.arrangement.files[file] for file in draft.files if file in draft.arrangement.files)
        names = [draft.view.catalog.files[number].name for number in numbers]
        return list(dict.fromkeys([*names, *(conflict.file for conflict in self.conflicts)]))

    @property
    def conflicts(self) -> list[Conflict]:
        return self._session.conflicts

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

    def check(self, progress: Progress | None = None, *, hints: bool = False, within: Scope = ()) -> "list[Finding]":
        """What is broken, by the built-in checks and by the tag sets and rules of corpusgui.toml."""
        from corpusgui.corpus import check_settings, checks

        demands = check_settings.Demands.of(project.of(self.path))
        view = self._searchable(progress or Progress()).view
        return checks.check(view, demands, progress, hints=hints, within=self.sentence_mask(within))

    def validate(self, schema: str | PathLike[str] | None = None, progress: Progress | None = None) -> "Validated":
        """Check the XML files against a schema or a DTD."""
        from corpusgui.corpus import validating

        return validating.validate(self.path, schema, progress, self.settings)

    def _ranking(self) -> "Ranker":
        from corpusgui.corpus.ranking import Ranker

        self._ranker = self._ranker or Ranker(self.path)
        return self._ranker

    def _searchable(self, progress: Progress) -> Numbering:
        if self._session.cache.is_damaged():
            self.refresh(progress)
        if not len(self):
            raise CorpusError(tr("There are no sentences in {} any more.", self.path))
        return self.numbering

    @contextmanager
    def _announcing(self, only_if_changed: bool = False) -> Iterator[None]:
        with self._lock, workers.uncollected():
            numbering, view, conflicts = self.numbering, self.view, self.conflicts
            try:
                yield
            except KeyboardInterrupt:  # It may have come between the journal's commit and the new view.
                self._session.mark_behind()
                raise
            finally:
                if not only_if_changed or self.view is not view or self.conflicts != conflicts:
                    for listener in self._listeners:
                        renumbered = self.numbering is not numbering
                        listener(Event(renumbered, not (renumbered or self.view.catalog.is_ordered_as(view.catalog))))

    def _own(self, hits: Hits) -> Hits:
        hits.check_origin(self.numbering)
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
            raise CorpusError(tr("There is no document {}.", some(missing)))
        return [number for key in wanted for number in known[key]]
