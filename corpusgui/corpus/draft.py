"""The files with the journal's unsaved rows laid over them."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from corpusgui.base.progress import Progress
from corpusgui.corpus import rewriting
from corpusgui.corpus.arrangement import Arrangement
from corpusgui.corpus.records import ADJACENT, MARKS, NEXT, SENTENCE, Row, Spot
from corpusgui.corpus.view import View
from corpusgui.formats.registry import FORMATS
from corpusgui.index.index import Marks, Splice

_FIRST_NEW_ID = 1 << 40


@dataclass(frozen=True)
class Draft:
    disk: View
    arrangement: Arrangement
    view: View
    rows: Mapping[int, Row]
    """Those that are unsaved and not in conflict, by key."""
    retired: Mapping[int, int]
    """By key, the stable ids that sentences had before a save took them out of their files."""

    @staticmethod
    def of(disk: View, files: Mapping[int, int], retired: Mapping[int, int]) -> "Draft":
        return Draft(disk, Arrangement(disk.catalog, files), disk, {}, retired)

    @cached_property
    def files(self) -> set[int]:
        """The journal's ids of those with unsaved rows."""
        return {row.file for row in self.rows.values()}

    def is_placed(self, row: Row) -> bool:
        return row.number is not None and row.file in self.arrangement.files

    def id_of(self, row: Row) -> int | None:
        """The stable id of a sentence, whether or not it is there at present."""
        if not self.is_placed(row):
            return None
        if row.in_gap:
            return self.retired.get(row.key, _FIRST_NEW_ID + row.key)
        return self.disk.index.id_of(self.arrangement.origin(row))

    def number_of(self, row: Row) -> int | None:
        """Of a sentence that is there, or of the first that a header is for."""
        if not self.is_placed(row):
            return None
        if row.kind == SENTENCE:
            number = int(self.arrangement.numbers_of([row])[0])
            return None if number < 0 else number
        documents = np.flatnonzero(self.arrangement.homes == self.arrangement.home_of(row)[0])
        return int(self.view.catalog.document_starts[documents[0]]) if len(documents) else None

    def saved_mark(self, kind: str, owner: Row) -> str:
        id = self.id_of(owner)
        return "" if id is None else self.disk.index.marks[kind].get(id, "")

    def header_on_disk(self, document: int) -> tuple[bytes, Spot]:
        catalog = self.disk.catalog
        first = int(catalog.document_starts[document])
        gap = catalog.gap(first)
        start, end = FORMATS[catalog.file_of(first).format].bound(*catalog.contexts([first])).header_range(gap)
        return gap[start:end], Spot(start if end else ADJACENT, zlib.crc32(gap), home=NEXT)

    def changed(
        self,
        rows: Sequence[Row],
        owners: Mapping[int, Row],
        files: Mapping[int, int],
        progress: Progress,
        indexing: rewriting.Indexing | None = None,
    ) -> "Draft":
        """With these rows as they now are. Their sentences may be `indexing` already, in the same order."""
        unsaved = {**self.rows, **{row.key: row for row in rows}}
        for row in rows:
            if not row.is_unsaved:
                del unsaved[row.key]
        old = self.arrangement.with_files(files)
        if any(row.rearranges or (row.key in self.rows and self.rows[row.key].rearranges) for row in rows):
            new = Arrangement(self.disk.catalog, files, unsaved.values())
            held = [row for row in unsaved.values() if row.kind == SENTENCE and row.current.block]
            pieces = dict(zip(new.numbers_of(held).tolist(), (row.current for row in held), strict=True))
        else:
            new, pieces = old, dict(self.view.unsaved)
        draft = replace(self, arrangement=new, rows=unsaved)
        sentences = [row for row in rows if row.kind == SENTENCE]
        before, after = old.numbers_of(sentences), new.numbers_of(sentences)
        for number, row in zip(after.tolist(), sentences, strict=True):
            if number >= 0 and row.is_unsaved:
                pieces[number] = row.current
            else:
                pieces.pop(number, None)
        view = View(new.catalog, self.view.index, pieces)
        if sentences:
            added = np.flatnonzero((before < 0) & (after >= 0))
            added = added[np.argsort(after[added])]
            ids = np.array([draft.id_of(sentences[place]) for place in added.tolist()], np.int64)
            splice = Splice(before[(before >= 0) & (after < 0)], after[added], ids)
            # What is as its file has it again is in the index of the files.
            is_new = np.array([bool(indexing) or row.is_unsaved for row in sentences])
            rewritten, restored = after[is_new & (after >= 0)], after[~is_new & (after >= 0)]
            # By the time that is waited for, the change is being committed and cannot be cancelled.
            parts = indexing(Progress()) if indexing else rewriting.indexed(view, rewritten.tolist(), progress)
            index = view.index.changed(
                rewritten, parts, restored, self.disk.index, new.catalog.origins_of(restored), splice
            )
            view = view._replace(index=index)
        if marks := [row for row in rows if row.kind in MARKS]:
            view = view._replace(
                index=view.index.labelled(view.index.ids, draft._marked(view.index.marks, marks, owners))
            )
        return replace(draft, view=view)

    def _marked(self, marks: Marks, rows: Sequence[Row], owners: Mapping[int, Row]) -> Marks:
        result = {kind: dict(own) for kind, own in marks.items()}
        for row in rows:
            if (id := self.id_of(owners[row.owner or 0])) is not None:
                result[row.kind][id] = row.current.block.decode()
                if not row.current.block:
                    del result[row.kind][id]
        return result
