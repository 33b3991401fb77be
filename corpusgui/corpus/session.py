"""Keeping three things in step for one open corpus: the files, the journal and the view."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from corpusgui.base.errors import ChangedOutside, CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus import discovery, notes, realign, saving
from corpusgui.corpus.cache import Cache
from corpusgui.corpus.catalog import File, Problem
from corpusgui.corpus.draft import Draft
from corpusgui.corpus.editors import Editor
from corpusgui.corpus.indexing import Stored
from corpusgui.corpus.journal import Journal
from corpusgui.corpus.records import CHECKED, MARKS, NOTE, SENTENCE, Row, Tracked, mark_piece
from corpusgui.corpus.rewriting import Indexing
from corpusgui.corpus.settings import Settings
from corpusgui.corpus.versions import Conflict, versions
from corpusgui.corpus.view import Numbering, View
from corpusgui.index.arrays import Array

_RETRIES = 2


class Session:
    """Not thread-safe for writing: `Corpus` takes a lock around it."""

    def __init__(self, root: Path, progress: Progress, settings: Settings) -> None:
        self.root = root
        self.settings = settings
        self.cache = Cache(root)
        self.journal = Journal()
        self.editor = Editor(self.journal)
        self.scope: dict[int, Tracked] = {}
        """The journal's files that belong to this corpus, those that have gone included."""
        self.conflicts: list[Conflict] = []
        self.left_behind: list[Problem] = []
        self.sheets: dict[str, notes.Sheet] = {}
        self.stored: Stored | None = None
        self.draft: Draft
        self.numbering: Numbering
        self._seen_writes: int | None = None
        self._scope_to_be: dict[int, Tracked]
        self._draft_to_be: Callable[[], Draft]
        self._outlines_begun: dict[int, Array] = {}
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

    @contextmanager
    def changing(self) -> Iterator[dict[int, Tracked]]:
        """A transaction, with the scope to add to. What it takes up is shown once that is committed."""
        self._scope_to_be, self._outlines_begun = dict(self.scope), {}
        with self.journal.transaction():
            yield self._scope_to_be
        seen, self._seen_writes = self._seen_writes, None  # If this fails, the view is behind the journal.
        self.scope, self.draft = self._scope_to_be, self._draft_to_be()
        self.numbering.view, self._seen_writes = self.draft.view, seen
        self.journal.outlines.finish(self._outlines_begun)

    def take_up(self, rows: Sequence[Row], progress: Progress, indexing: Indexing | None = None) -> None:
        """As the last thing while `changing`, lay rows that have just changed over the view."""
        draft = self.draft
        if any(row.in_gap for row in rows):  # Those that were in the gap already may have other ranks now.
            ranked = self.journal.rows_with([key for key, row in draft.rows.items() if row.in_gap]).items()
            draft = replace(draft, rows={**draft.rows, **{k: draft.rows[k]._replace(spot=r.spot) for k, r in ranked}})
        change = partial(
            draft.changed, rows, self.owners(rows), _numbers(self._scope_to_be, draft.disk), progress, indexing
        )
        if indexing:  # A large batch is indexed while the disk takes it. Nothing in that can be refused.
            thread = ThreadPoolExecutor(1)
            self._draft_to_be = thread.submit(change).result
            thread.shutdown(wait=False)
            return
        draft = change()
        for number in (draft.arrangement.files[file] for file in {row.file for row in rows}):
            if not (file := draft.view.catalog.files[number]).sentences:
                raise Refused(tr("{} must keep one sentence. To be rid of that too, delete the file.", file.name))
        self._draft_to_be = lambda: draft

    def owners(self, rows: Iterable[Row]) -> dict[int, Row]:
        """The sentences that the marks among these rows are on."""
        return self.journal.rows_with({row.owner for row in rows if row.owner})

    def claim(self, file: File) -> Tracked:
        """Inside a transaction, become the file's editor, and check that it is as the view has it."""
        tracked = self.journal.file(file.path)
        if tracked is None:
            catalog = self.draft.disk.catalog
            checksums = catalog.places["checksum"][catalog.sentences_of(catalog.by_path[file.path])]
            tracked = self.journal.track(file.path, file.digest)
            if not self.journal.outlines.begin(tracked.id, checksums):
                self._outlines_begun[tracked.id] = checksums
        self.editor.claim(tracked)
        if tracked.digest != file.digest or not file.is_unchanged():
            raise ChangedOutside(file.name)
        return tracked._replace(name=file.name)

    def catch_up(self, progress: Progress, files: Iterable[File] = ()) -> None:
        """Refresh, if there is any sign that it is needed. Of the corpus, only these files are looked at."""
        if (
            self.journal.outside_writes() != self._seen_writes
            or not self.journal.open_saves().isdisjoint(self.scope)
            or self.view.catalog.doubted
            or self.cache.is_damaged()
            or not all(map(self._is_unchanged, files))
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
        free, files, numbers = self._free(), self.view.catalog.files, self.draft.arrangement.files
        edited = sorted({row.file for row in self.draft.rows.values() if row.file in numbers}, key=numbers.__getitem__)
        own = [file for file in edited if file in free]
        if edited and not own:
            with self.journal.transaction():
                self.claim(files[numbers[edited[0]]])  # Says who has it.
        rewritten = {row.file for row in self.draft.rows.values() if row.kind not in MARKS}
        # The notes name sentences as the view has them, which is how the files will have them.
        sheets = {file: self._sheet(file) for file in own}
        try:
            if written := [free[file] for file in own if file in rewritten]:
                self._write(written, rewritten.issubset(own), progress)
            for file, lines in sheets.items():
                notes.write(notes.path_of(free[file].path), lines)
        except BaseException:
            with suppress(CorpusError):  # The first error is the one to tell.
                self.refresh(Progress())
            raise
        with self.journal.transaction():  # Edits that cancel out leave nothing to write, and count as saved too.
            unsaved = self.journal.unsaved_files().difference(own)
            self.journal.mark_saved([file for file in free if file not in unsaved], marks=True)
        if own:
            self._refresh(Progress(), rewritten.issubset(own))
        return [files[numbers[file]] for file in own]

    def discard(self) -> None:
        with self.journal.transaction():
            self.journal.discard(self._free())
        self.refresh(Progress())

    def _sheet(self, file: int) -> list[str]:
        draft, path = self.draft, self.scope[file].path
        own = draft.view.catalog.sentences_of(draft.arrangement.files[file])
        marks = [row for row in draft.rows.values() if row.file == file and row.kind == NOTE and row.current.block]
        owners = self.owners(marks)
        lost = [
            notes.line(row.name, NOTE, row.current.block.decode())
            for row in marks
            if draft.number_of(owners[row.owner or 0]) is None
        ]
        strays = self.sheets[path].strays.values() if path in self.sheets else ()
        return [*notes.lines(draft.view, range(own.start, own.stop)), *strays, *lost]

    def _write(self, files: Sequence[Tracked], whole: bool, progress: Progress) -> None:
        draft = self.draft
        catalog = saving.save(self.journal, self.editor, draft, files, progress)
        if whole:  # Otherwise the view's index also holds another process's edits, and cannot stand for the files.
            assert self.stored
            self.stored = self.cache.keep(Stored(catalog, draft.view.index, self.stored.repeated))
            index = self.stored.index.labelled(draft.view.index.ids, draft.view.index.marks)
            gone = (row for row in draft.rows.values() if row.kind == SENTENCE and not row.current.block)
            retired = {**draft.retired, **{row.key: draft.id_of(row) or 0 for row in gone}}
            self.draft = Draft.of(View(self.stored.catalog, index, {}), draft.arrangement.files, retired)
            self.numbering.view = self.draft.view

    def _refresh(self, progress: Progress, listed_already: bool = False) -> None:
        writes, old = self.journal.outside_writes(), self.stored
        if old and listed_already:
            stored, names = old, {file.path: file.name for file in old.catalog.files}
        else:
            listed = discovery.list_files(self.root, self.settings)
            names = {one.path: one.name for one in listed}
            if saving.recover(self.journal, self.editor, self._in_scope(names)):
                listed = discovery.list_files(self.root, self.settings)
            if self.cache.is_damaged():
                self.stored = old = None
            stored = self.cache.up_to_date(listed, old, progress)
        same = old is not None and (old is stored or _contents(old) == _contents(stored))
        disk = View(stored.catalog, stored.index.labelled(self.draft.disk.index.ids if same else None, {}), {})
        sheets = notes.read_all(disk, self.sheets)
        disk = disk._replace(index=disk.index.labelled(disk.index.ids, notes.marks(disk, sheets)))
        draft, rows, scope = self._realigned(names, disk, self.draft.retired if same else {})
        placed = {row.key: row for row in rows if row.owner or (draft.is_placed(row) and not row.conflict)}
        if old is stored and placed == self.draft.rows and disk.index.marks == self.draft.disk.index.marks:
            draft = replace(self.draft, arrangement=self.draft.arrangement.with_files(draft.arrangement.files))
        else:
            draft = draft.changed(list(placed.values()), self.owners(rows), draft.arrangement.files, progress)
        conflicts = self._conflicts([row for row in rows if row.key not in placed], draft, scope)
        self.left_behind = self._left_behind(stored.catalog.files)
        if not same:
            self.numbering = Numbering(draft.view)
        self.numbering.view, self.draft, self.sheets = draft.view, draft, sheets
        self.stored, self.scope, self.conflicts, self._seen_writes = stored, scope, conflicts, writes

    def _realigned(
        self, names: Mapping[str, str], disk: View, retired: Mapping[int, int]
    ) -> tuple[Draft, list[Row], dict[int, Tracked]]:
        """The files, their unsaved rows and the scope, as of one moment at which the journal agrees with `disk`."""
        if not self._in_scope(names):
            return Draft.of(disk, {}, retired), [], {}
        with self.journal.transaction():
            scope = self._in_scope(names)
            draft = Draft.of(disk, _numbers(scope, disk), retired)
            rows = self.journal.unsaved(scope)
            if behind := realign.behind(self.journal, scope, draft.arrangement, rows):
                for file in behind:
                    realign.realign(self.journal, scope[file], disk)
                rows = self.journal.unsaved(scope)
            owners = self.owners(rows)
            rows = [
                self._merged(row, draft.saved_mark(row.kind, owners[row.owner])) if row.owner else row for row in rows
            ]
            return draft, [row for row in rows if row.is_unsaved], scope

    def _left_behind(self, files: Sequence[File]) -> list[Problem]:
        """Files that seem to have been renamed while they had unsaved edits.

        The edits do not follow by themselves: this may be a copy, and the original on a drive that is not mounted.
        """
        unsaved = self.journal.unsaved_files()
        gone = {t.digest: t.path for t in self.journal.files() if t.id in unsaved and not os.path.exists(t.path)}
        cause = tr("it seems to be {}, which has unsaved edits; move it back and save them, or they stay behind")
        return [Problem(own.name, 0, cause.format(gone[own.digest]), False) for own in files if own.digest in gone]

    def _merged(self, mark: Row, theirs: str) -> Row:
        """Marks are never in conflict. If both have written a note, it holds the words of both."""
        mine = mark.current.block.decode()
        if mark.base == mark_piece(theirs):
            return mark
        both = "\n".join(dict.fromkeys(filter(None, (theirs, mine)))) if mark.kind != CHECKED else mine
        return self.journal.rebase(mark, None, mark.format, mark_piece(theirs), mark_piece(both))

    def _is_unchanged(self, file: File) -> bool:
        sheet = self.sheets.get(file.path)
        return file.is_unchanged() and notes.signature(file) == (sheet and sheet.state[0])

    def _free(self) -> dict[int, Tracked]:
        """The files of the scope that no other process is editing."""
        return {t.id: t for t in self.journal.files() if t.id in self.scope and not self.editor.is_taken(t)}

    def _in_scope(self, names: Mapping[str, str]) -> dict[int, Tracked]:
        below = os.path.join(self.root, "")
        return {
            tracked.id: tracked._replace(
                name=names.get(tracked.path) or Path(tracked.path).relative_to(self.root).as_posix()
            )
            for tracked in self.journal.files()
            if tracked.path in names or (tracked.path.startswith(below) and not os.path.exists(tracked.path))
        }

    def _conflicts(self, rows: Sequence[Row], draft: Draft, scope: Mapping[int, Tracked]) -> list[Conflict]:
        ties = [keys for file in {row.file for row in rows} for keys in self.journal.ties(file)]
        homeless = realign.tied_to({row.key for row in rows if not draft.is_placed(row)}, ties)
        conflicts = []
        for row in rows:
            number = draft.number_of(row)
            theirs = next(draft.view.sentences([number])) if number is not None and not row.in_gap else None
            edit = versions(row, scope[row.file].name, number, row.base, row.current)
            conflicts.append(Conflict(row.key, edit, theirs, row.key not in homeless))
        return conflicts


def _numbers(scope: Mapping[int, Tracked], disk: View) -> dict[int, int]:
    """The number in the catalog of each file of the journal that is there."""
    by_path = disk.catalog.by_path
    return {id: by_path[tracked.path] for id, tracked in scope.items() if tracked.path in by_path}


def _contents(stored: Stored) -> Sequence[tuple[object, ...]]:
    return [(file.path, file.digest, file.format, file.sentences) for file in stored.catalog.files if file.format]
