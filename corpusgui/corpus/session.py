"""Keeping three things in step for one open corpus: the files, the journal and the view."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusgui.base.errors import ChangedOutside, CorpusError
from corpusgui.base.progress import Progress
from corpusgui.corpus import discovery, realign, saving
from corpusgui.corpus.cache import Cache
from corpusgui.corpus.catalog import File
from corpusgui.corpus.editors import Editor
from corpusgui.corpus.indexing import Stored
from corpusgui.corpus.journal import Journal, Row, Tracked
from corpusgui.corpus.view import Numbering, View
from corpusgui.model.sentence import Sentence

_RETRIES = 2


class Conflict(NamedTuple):
    """An unsaved edit to a sentence that another program has changed. The corpus shows theirs."""

    key: int
    file: str
    sentence: str
    number: int | None
    """None, as `theirs` is, if the sentence cannot be found any more."""
    base: Sentence
    mine: Sentence
    theirs: Sentence | None


class Session:
    """Not thread-safe for writing: `Corpus` takes a lock around it."""

    def __init__(self, root: Path, progress: Progress) -> None:
        self.root = root
        self.cache = Cache(root)
        self.journal = Journal()
        self.editor = Editor(self.journal)
        self.scope: dict[int, Tracked] = {}
        """The journal's files that belong to this corpus, those that have gone included."""
        self.conflicts: list[Conflict] = []
        self.stored: Stored | None = None
        self.numbering: Numbering
        self._seen_writes: int | None = None
        try:
            self.refresh(progress)
        except BaseException:
            self.close()
            raise

    @property
    def view(self) -> View:
        return self.numbering.view

    def close(self) -> None:
        self.editor.close()
        self.journal.close()

    def number_of(self, row: Row) -> int | None:
        return _number(self.view, self.scope[row.file], row)

    def claim(self, file: File) -> Tracked:
        """Inside a transaction, become the file's editor, and check that it is as the view has it."""
        tracked = self.journal.file(file.path)
        if tracked is None:
            catalog = self.view.catalog
            checksums = catalog.places["checksum"][catalog.sentences_of(catalog.by_path[file.path])]
            tracked = self.journal.track(file.path, file.digest, checksums.tobytes())
        self.editor.claim(tracked)
        if tracked.digest != file.digest or not file.is_unchanged():
            raise ChangedOutside(file.name)
        return tracked

    def catch_up(self, progress: Progress, files: Iterable[File] = ()) -> None:
        """Refresh, if there is any sign that it is needed. Of the corpus, only these files are looked at."""
        if (
            self.journal.outside_writes() != self._seen_writes
            or not self.journal.open_saves().isdisjoint(self.scope)
            or self.view.catalog.doubted
            or self.cache.is_damaged()
            or not all(map(File.is_unchanged, files))
        ):
            self.refresh(progress)

    def mark_behind(self) -> None:
        """Make the next `catch_up` refresh."""
        self._seen_writes = None

    def refresh(self, progress: Progress) -> None:
        """Catch up with the files and with the journal."""
        self.mark_behind()  # In case this fails halfway.
        for _ in range(_RETRIES):
            with suppress(ChangedOutside):  # A file changed again while it was being read.
                return self._refresh(progress)
        return self._refresh(progress)

    def save(self, progress: Progress) -> list[File]:
        """Files that another process is editing are that one's to save."""
        view, free = self.view, self._free()
        by_file: dict[int, dict[int, bytes]] = defaultdict(dict)
        for file, number in zip(view.catalog.files_of(list(view.unsaved)).tolist(), view.unsaved, strict=True):
            by_file[file][number] = view.unsaved[number]
        pending = [
            saving.Pending(free[path], n, by_file[n])
            for n in sorted(by_file)
            if (path := view.catalog.files[n].path) in free
        ]
        if by_file and not pending:
            with self.journal.transaction():
                self.claim(view.catalog.files[min(by_file)])  # Says who has it.
        saved = self._write(pending, whole=len(pending) == len(by_file), progress=progress) if pending else []
        with self.journal.transaction():  # Edits that cancel out leave nothing to write, and count as saved too.
            unsaved = {row.file for row in self.journal.unsaved(self.scope)}
            self.journal.mark_saved([tracked.id for tracked in free.values() if tracked.id not in unsaved])
        return saved

    def discard(self) -> None:
        with self.journal.transaction():
            self.journal.discard([tracked.id for tracked in self._free().values()])
        self.refresh(Progress())

    def _write(self, pending: Sequence[saving.Pending], whole: bool, progress: Progress) -> list[File]:
        view = self.view
        try:
            catalog = saving.save(self.journal, self.editor, view.catalog, pending, progress)
        except BaseException:
            with suppress(CorpusError):  # The first error is the one to tell.
                self.refresh(Progress())
            raise
        if whole:
            assert self.stored
            self.stored = self.cache.keep(Stored(catalog, view.index, self.stored.repeated))
            self.numbering.view = View(self.stored.catalog, self.stored.index, {})
        else:  # The view's index also holds another process's edits, so it cannot stand for the files.
            self.refresh(Progress())
        return [catalog.files[own.number] for own in pending]

    def _refresh(self, progress: Progress) -> None:
        writes = self.journal.outside_writes()
        listed = discovery.list_files(self.root)
        if saving.recover(self.journal, self.editor, self._in_scope(listed)):
            listed = discovery.list_files(self.root)
        if self.cache.is_damaged():
            self.stored = None
        old, stored = self.stored, self.cache.up_to_date(listed, self.stored, progress)
        disk = View(stored.catalog, stored.index, {})
        scope, rows = self._realigned(listed, disk)
        placed = [(row, _number(disk, scope[row.file], row)) for row in rows]
        unsaved = {number: row.current for row, number in placed if number is not None and not row.conflict}
        conflicts = [self._conflict(disk, scope[row.file], row, n) for row, n in placed if n is None or row.conflict]
        if old is None or _contents(old) != _contents(stored):
            self.numbering = Numbering(disk.with_blocks(unsaved, (), progress))
        elif old is not stored or unsaved != self.view.unsaved:
            self.numbering.view = disk.with_blocks(unsaved, (), progress)
        self.stored, self.scope, self.conflicts, self._seen_writes = stored, scope, conflicts, writes

    def _realigned(self, listed: Sequence[discovery.Listed], disk: View) -> tuple[dict[int, Tracked], list[Row]]:
        """The scope and its unsaved rows, as of one moment at which the journal agrees with `disk`."""
        if not self._in_scope(listed):
            return {}, []
        with self.journal.transaction():
            scope = self._in_scope(listed)
            for tracked in scope.values():
                number = disk.catalog.by_path.get(tracked.path)
                if number is not None and disk.catalog.files[number].digest != tracked.digest:
                    realign.realign(self.journal, tracked, disk)
            return scope, self.journal.unsaved(scope)

    def _free(self) -> dict[str, Tracked]:
        """By path, the files of the scope that no other process is editing."""
        return {t.path: t for t in self.journal.files() if t.id in self.scope and not self.editor.is_taken(t)}

    def _in_scope(self, listed: Sequence[discovery.Listed]) -> dict[int, Tracked]:
        paths, below = {one.path for one in listed}, os.path.join(self.root, "")
        return {
            tracked.id: tracked
            for tracked in self.journal.files()
            if tracked.path in paths or (tracked.path.startswith(below) and not os.path.exists(tracked.path))
        }

    def _conflict(self, disk: View, tracked: Tracked, row: Row, number: int | None) -> Conflict:
        if number is None:
            path = Path(tracked.path)
            name = path.relative_to(self.root).as_posix() if self.root in path.parents else path.name
            context, theirs = None, None
        else:
            name, [context] = disk.catalog.file_of(number).name, disk.catalog.contexts([number])
            theirs = next(disk.sentences([number]))
        base, mine = realign.versions(row, [row.base, row.current], context)
        return Conflict(row.key, name, row.name, number, base, mine, theirs)


def _number(view: View, tracked: Tracked, row: Row) -> int | None:
    """A journal row's number in the corpus."""
    file = view.catalog.by_path.get(tracked.path)
    return None if file is None or row.number is None else int(view.catalog.firsts[file]) + row.number


def _contents(stored: Stored) -> Sequence[tuple[str, str]]:
    return [(file.path, file.digest) for file in stored.catalog.files if file.format]
