"""Keeping three things in step for one open corpus: the files, the journal and the view."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import ChangedOutside, Refused
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus import discovery, saving
from corpusgui.corpus.cache import Cache
from corpusgui.corpus.catalog import File
from corpusgui.corpus.editors import Editor
from corpusgui.corpus.indexing import Stored
from corpusgui.corpus.journal import Entry, Journal, Row, Tracked
from corpusgui.corpus.realign import realign
from corpusgui.corpus.view import Numbering, View, batches
from corpusgui.formats.base import Context
from corpusgui.formats.registry import FORMATS
from corpusgui.index.part import PartBuilder
from corpusgui.model.change import Change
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
        self._seen_writes = -1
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

    def is_behind(self, files: Iterable[File] = ()) -> bool:
        """Whether another process wrote to the journal, or changed one of these files."""
        return self.journal.outside_writes() != self._seen_writes or not all(map(File.is_unchanged, files))

    def refresh(self, progress: Progress) -> None:
        """Catch up with the files and with the journal."""
        for _ in range(_RETRIES):
            with suppress(ChangedOutside):  # A file changed again while it was being read.
                return self._refresh(progress)
        return self._refresh(progress)

    def _refresh(self, progress: Progress) -> None:
        listed = discovery.list_files(self.root)
        paths = {one.path for one in listed}
        if saving.recover(self.journal, self.editor, self._in_scope(paths).values()):
            listed = discovery.list_files(self.root)
        old, stored = self.stored, self.cache.up_to_date(listed, self.stored, progress)
        disk = View(stored.catalog, stored.index, {})
        writes = self.journal.outside_writes()
        scope, rows = self._in_scope(paths), []
        if scope:
            with self.journal.transaction():
                for tracked in self._in_scope(paths).values():
                    number = disk.catalog.by_path.get(tracked.path)
                    if number is not None and disk.catalog.files[number].digest != tracked.digest:
                        realign(self.journal, tracked, disk)
                scope = self._in_scope(paths)
                rows = self.journal.unsaved(scope)
        placed = [(row, _number(disk, scope[row.file], row)) for row in rows]
        unsaved = {number: row.current for row, number in placed if number is not None and not row.conflict}
        conflicts = [self._conflict(disk, scope[row.file], row, n) for row, n in placed if n is None or row.conflict]
        if old is None or _contents(old) != _contents(stored):
            self.numbering = Numbering(disk.with_blocks(unsaved, (), progress))
        elif old is not stored or unsaved != self.view.unsaved:
            self.numbering.view = disk.with_blocks(unsaved, (), progress)
        self.stored, self.scope, self.conflicts, self._seen_writes = stored, scope, conflicts, writes

    def apply(self, change: Change, progress: Progress, dry_run: bool = False) -> list[int]:
        """Returns the numbers of the sentences that changed."""
        view, builder = self.view, PartBuilder()
        edits: dict[int, tuple[str, bytes, bytes]] = {}
        for batch in batches(step for step in change.steps if step.before != step.after):
            progress.check()
            steps = {step.number: step for step in batch}
            if len(steps) < len(batch) or not edits.keys().isdisjoint(steps):
                raise ValueError("a change can have only one step for each sentence")
            for file, run in view.by_file(steps):
                format, blocks, contexts = (
                    FORMATS[file.format],
                    view.blocks(file, run),
                    view.catalog.contexts(run),
                )
                results = []
                for number, block, context, now in zip(
                    run, blocks, contexts, format.read(blocks, contexts), strict=True
                ):
                    if now != steps[number].before:
                        raise Refused(f"{self.name_of(number)} has changed since it was read.")
                    try:
                        patched, result = format.rewrite(block, context, now, steps[number].after)
                    except Refused as error:
                        raise type(error)(f"{self.name_of(number)}: {error}") from None
                    edits[number] = now.id, block, patched
                    results.append(result)
                builder.add(format.tabulate(results))
        if edits and not dry_run:
            progress.check()
            with self.journal.transaction():
                rows, scope = self._rows(edits)
                self.journal.record(change.name, [(rows[n], edits[n][2]) for n in edits], scope)
            self.scope = scope
            saved = [number for number, row in rows.items() if row.base == edits[number][2]]
            self.numbering.view = view.with_indexed(list(edits), builder, {n: e[2] for n, e in edits.items()}, saved)
        return list(edits)

    def revert(self, undoing: bool, progress: Progress) -> Entry:
        """Undo or redo one change. Returns it."""
        verb = "undo" if undoing else "redo"
        with self.journal.transaction():
            entry = self.next_entry(undoing)
            if entry is None:
                raise Refused(f"There is nothing to {verb}.")
            steps = self.journal.steps(entry.id, undoing)
            blocks, saved = {}, []
            for row, expected, _, block in steps:
                if row.file not in self.scope:
                    raise Refused(f"Cannot {verb} {quoted(entry.name, 80)}: it also changed files outside this corpus.")
                number = _number(self.view, self.scope[row.file], row)
                if number is None or row.conflict or row.current != expected:
                    place = f"{Path(self.scope[row.file].path).name}, sentence {row.name}".removesuffix(", sentence ")
                    raise Refused(f"Cannot {verb} {quoted(entry.name, 80)}: {place} has changed since.")
                blocks[number] = block
                saved += [number] * (block == row.base)
            for file in {self.view.catalog.files[n] for n in set(self.view.catalog.files_of(list(blocks)).tolist())}:
                self._claim(file)
            view = self.view.with_blocks(blocks, saved, progress)
            self.journal.revert(entry.id, "undone" if undoing else "done", steps)
        self.numbering.view = view
        return entry

    def next_entry(self, undoing: bool) -> Entry | None:
        return next(iter(self.journal.history(self.scope, 1, "done" if undoing else "undone")), None)

    def first_sentence(self, entry: Entry) -> int | None:
        rows = (row for row, *_ in self.journal.steps(entry.id, True, limit=1) if row.file in self.scope)
        return next((_number(self.view, self.scope[row.file], row) for row in rows), None)

    def save(self, progress: Progress) -> list[File]:
        """Files that another process is editing are that one's to save."""
        view = self.view
        by_file: dict[int, dict[int, bytes]] = defaultdict(dict)
        for file, number in zip(view.catalog.files_of(list(view.unsaved)).tolist(), view.unsaved, strict=True):
            by_file[file][number] = view.unsaved[number]
        free = self._free()
        paths = {tracked.path: tracked for tracked in free}
        pending = [
            saving.Pending(paths[path], n, by_file[n])
            for n in sorted(by_file)
            if (path := view.catalog.files[n].path) in paths
        ]
        if by_file and not pending:
            self._claim(view.catalog.files[min(by_file)])
        saved = saving.save(self.journal, self.editor, view.catalog, pending, progress) if pending else {}
        if saved and len(pending) == len(by_file):
            assert self.stored
            self.stored = self.cache.keep(
                Stored(view.catalog.rewritten(saved, view.unsaved), view.index, self.stored.repeated)
            )
            self.numbering.view = View(self.stored.catalog, self.stored.index, {})
        elif saved:
            self.refresh(Progress())
        if free:
            with self.journal.transaction():
                self.journal.mark_history_saved([tracked.id for tracked in free])
        return list(saved.values())

    def discard(self) -> None:
        with self.journal.transaction():
            free = self._free()
            self.journal.discard([tracked.id for tracked in free])
        self.refresh(Progress())

    def settle(self, conflict: Conflict, keep_mine: bool) -> None:
        if conflict not in self.conflicts:
            raise Refused("This conflict has changed, or is settled already.")
        if keep_mine and conflict.number is None:
            raise Refused("The sentence is no longer in the file, so there is nowhere to put this edit.")
        with self.journal.transaction():
            row = self.journal.row(conflict.key)
            self.editor.claim(self.journal.file(self.scope[row.file].path) or self.scope[row.file])
            theirs = row.base
            if conflict.number is not None:
                [theirs] = self.view.blocks(self.view.catalog.file_of(conflict.number), [conflict.number])
                [context] = self.view.catalog.contexts([conflict.number])
                self.journal.set_context(row, self.view.catalog.format_of(conflict.number).name, context.dump())
            self.journal.rebase(row, theirs, theirs)
            if keep_mine:
                name = f"Keep my version of {conflict.sentence or 'a sentence'}"
                self.journal.record(name, [(self.journal.row(row.key), self._mine(conflict, row, theirs))], self.scope)
        self.refresh(Progress())

    def name_of(self, number: int) -> str:
        files, _, names = self.numbering.sources(np.array([number]))
        return f"{files[0]}, sentence {names[0]}"

    def _mine(self, conflict: Conflict, row: Row, theirs: bytes) -> bytes:
        """My version patched into their bytes, which keeps whatever they did to the markup around it."""
        assert conflict.number is not None and conflict.theirs
        format, [context] = (
            self.view.catalog.format_of(conflict.number),
            self.view.catalog.contexts([conflict.number]),
        )
        try:
            return format.rewrite(theirs, context, conflict.theirs, conflict.mine)[0]
        except Refused:
            format.read([row.current], [context])
            return row.current

    def _rows(self, edits: dict[int, tuple[str, bytes, bytes]]) -> tuple[dict[int, Row], dict[int, Tracked]]:
        """The journal's row for each edited sentence, checked against the bytes that the edit started from.

        Also the scope with their files, which holds only once the transaction is committed.
        """
        rows, claimed = {}, {}
        catalog = self.view.catalog
        for file, run in self.view.by_file(edits):
            if file.path not in claimed:
                claimed[file.path] = self._claim(file)
            first = catalog.sentences_of(catalog.by_path[file.path]).start
            for number, context in zip(run, catalog.contexts(run), strict=True):
                name, block, _ = edits[number]
                place = claimed[file.path].id, number - first
                row = self.journal.row_at(*place) or self.journal.add_row(
                    *place, name, file.format, context.dump(), block
                )
                if row.conflict:
                    raise Refused(f"{self.name_of(number)} is in conflict with an outside change. Settle that first.")
                if row.current != block:
                    raise Refused(f"{self.name_of(number)} has changed since it was read.")
                rows[number] = row
        return rows, self.scope | {tracked.id: tracked for tracked in claimed.values()}

    def _claim(self, file: File) -> Tracked:
        tracked = self.journal.file(file.path)
        if tracked is None:
            catalog = self.view.catalog
            checksums = catalog.places["checksum"][catalog.sentences_of(catalog.by_path[file.path])]
            tracked = self.journal.track(file.path, file.digest, checksums.tobytes())
        self.editor.claim(tracked)
        if tracked.digest != file.digest or not file.is_unchanged():
            raise ChangedOutside(file.name)
        return tracked

    def _free(self) -> list[Tracked]:
        return [t for t in self.journal.files() if t.id in self.scope and not self.editor.is_taken(t)]

    def _in_scope(self, paths: set[str]) -> dict[int, Tracked]:
        def inside(path: str) -> bool:
            return path in paths or (Path(path).is_relative_to(self.root) and not Path(path).exists())

        return {tracked.id: tracked for tracked in self.journal.files() if inside(tracked.path)}

    def _conflict(self, disk: View, tracked: Tracked, row: Row, number: int | None) -> Conflict:
        context, name, theirs = Context.load(row.context), Path(tracked.path).name, None
        if number is not None:
            context = context._replace(meta=disk.catalog.contexts([number])[0].meta)
            name, theirs = disk.catalog.file_of(number).name, next(disk.sentences([number]))
        base, mine = FORMATS[row.format].read([row.base, row.current], [context] * 2)
        return Conflict(row.key, name, row.name, number, base, mine, theirs)


def _number(view: View, tracked: Tracked, row: Row) -> int | None:
    """A journal row's number in the corpus."""
    file = view.catalog.by_path.get(tracked.path)
    return None if file is None or row.number is None else int(view.catalog.firsts[file]) + row.number


def _contents(stored: Stored) -> Sequence[tuple[str, str]]:
    return [(file.path, file.digest) for file in stored.catalog.files if file.format]
