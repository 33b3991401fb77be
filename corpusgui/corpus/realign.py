"""Finding the journal's sentences again in a file that another program has changed."""

import zlib
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

import numpy as np

from corpusgui.base.errors import ChangedOutside, CorpusError
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.journal import Bookmark, Journal, Row, Tracked
from corpusgui.corpus.view import View
from corpusgui.formats.base import Context
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence

_LEAST_LIKENESS = 0.5


class _Places:
    """Where each checksum stands in one state of a file."""

    def __init__(self, checksums: Array) -> None:
        self._order = np.argsort(checksums, kind="stable")
        self._sorted = checksums[self._order]

    def of(self, checksum: int) -> Array:
        key = np.uint32(checksum)
        return self._order[np.searchsorted(self._sorted, key) : np.searchsorted(self._sorted, key, "right")]


class Alignment:
    """Between two states of a file, each given as one checksum a sentence."""

    def __init__(self, old: Array, new: Array) -> None:
        self._checksums, self._old, self._new = old, _Places(old), _Places(new)
        (old_values, old_places), (new_values, new_places) = _unique(old), _unique(new)
        _, in_old, in_new = np.intersect1d(old_values, new_values, assume_unique=True, return_indices=True)
        order = np.argsort(old_places[in_old])
        # The anchors: sentences that occur once in both states, between two marks for the ends of the file.
        self._from = np.concatenate([[-1], old_places[in_old][order], [len(old)]])
        self._to = np.concatenate([[-1], new_places[in_new][order], [len(new)]])

    def by_content(self, number: int) -> int | None:
        """One of several identical sentences is known by its rank, if all are still between the same anchors."""
        at = int(np.searchsorted(self._from, number))
        if self._from[at] == number:
            return int(self._to[at])
        twins, found = self._old.of(self._checksums[number]), self._new.of(self._checksums[number])
        twins = twins[(twins > self._from[at - 1]) & (twins < self._from[at])]
        found = found[(found > self._to[at - 1]) & (found < self._to[at])]
        return int(found[np.searchsorted(twins, number)]) if len(twins) == len(found) else None

    def all_by_content(self, numbers: Array) -> Array:
        """`by_content` for many, with -1 for None."""
        at = np.searchsorted(self._from, numbers)
        found = self._to[at]
        for place in np.flatnonzero(self._from[at] != numbers).tolist():
            number = self.by_content(int(numbers[place]))
            found[place] = -1 if number is None else number
        return found

    def by_order(self, number: int) -> int | None:
        at = int(np.searchsorted(self._from, number))
        shift = self._to[at] - self._from[at]
        return int(number + shift) if shift == self._to[at - 1] - self._from[at - 1] else None

    def returned(self, block: bytes) -> int | None:
        """Where a sentence has come back. One that was there all along is its twin."""
        found = self._new.of(zlib.crc32(block))
        return int(found[0]) if len(found) == 1 and not self.old_count(block) else None

    def old_count(self, block: bytes) -> int:
        return len(self._old.of(zlib.crc32(block)))


def renumbered(old: Catalog, new: Catalog, numbers: Array) -> Array:
    """The number that each sentence has in the new catalog, or -1 if it has changed or gone."""
    distinct, places = np.unique(numbers, return_inverse=True)
    found = np.full(len(distinct), -1)
    edges = np.searchsorted(distinct, old.firsts)
    for number in np.flatnonzero(np.diff(edges)).tolist():
        file, own = old.files[number], slice(edges[number], edges[number + 1])
        if (other := new.by_path.get(file.path)) is not None:
            before, after = old.sentences_of(number), new.sentences_of(other)
            local = distinct[own] - before.start
            if file.digest != new.files[other].digest:
                local = Alignment(old.places["checksum"][before], new.places["checksum"][after]).all_by_content(local)
            found[own] = np.where(local < 0, -1, local + after.start)
    return found[places]


def realign(journal: Journal, tracked: Tracked, disk: View) -> None:
    """Inside a transaction, bring a file's rows in line with it."""
    number = disk.catalog.by_path[tracked.path]
    file, own = disk.catalog.files[number], disk.catalog.sentences_of(number)
    if not file.is_unchanged():
        raise ChangedOutside(file.name)
    checksums = disk.catalog.places["checksum"][own]
    rows, bookmarks = journal.rows(tracked.id), journal.bookmarks(tracked.id, file.digest)
    alignment = Alignment(np.frombuffer(journal.checksums(tracked.id), "<u4"), checksums)
    places = _places(rows, bookmarks, alignment, _Places(disk.catalog.places["name"][own]))
    numbers = [own.start + place for place in places.values()]
    found = dict(zip(places, zip(disk.blocks(file, numbers), disk.catalog.contexts(numbers), strict=True), strict=True))
    journal.leave_bookmarks(tracked)
    for row in rows:
        if row.key not in places:
            journal.set_aside(row, None)
            continue
        block, context = found[row.key]
        if row.is_unsaved:
            current = _carried_over(row, file.format, block, context)
        else:  # The state in between may have had the same edit, which made it look saved.
            current = row.current if row.key in bookmarks and bookmarks[row.key].edited == row.current else block
        if current is not None:
            journal.rebase(row, places[row.key], file.format, context.dump(), block, current)
        else:
            journal.set_aside(row, places[row.key] if _resembles(row, file.format, block, context) else None)
    journal.track(file.path, file.digest, checksums.tobytes())


def versions(row: Row, blocks: Sequence[bytes], context: Context | None = None) -> list[Sentence]:
    """Read some of a row's own bytes, with the metadata that they inherit in `context`."""
    own = Context.load(row.context)
    return FORMATS[row.format].read(blocks, [own._replace(meta=context.meta) if context else own] * len(blocks))


def respelled(format: str, block: bytes, context: Context, before: Sentence, after: Sentence) -> bytes | None:
    """The same edit in other bytes for the same sentence, as after git has converted line ends.

    None if `block` does not read as `before`.
    """
    [found] = FORMATS[format].read([block], [context])
    return FORMATS[format].rewrite(block, context, found, after)[0] if found == before else None


def _places(
    rows: Sequence[Row], bookmarks: Mapping[int, Bookmark], alignment: Alignment, names: _Places
) -> dict[int, int]:
    """For each key that can be placed, its number in the file. No two get the same."""

    def by_bookmark(row: Row) -> int | None:
        return bookmarks[row.key].number if row.key in bookmarks else None

    def by_content(row: Row) -> int | None:
        back = alignment.returned(row.base)
        return alignment.by_content(row.number) if back is None and row.number is not None else back

    def by_id(row: Row) -> int | None:
        found = names.of(zlib.crc32(row.name.encode()))
        # A twin has the same id, so the id cannot tell which of them is left.
        has_twin = alignment.old_count(row.base) > (row.number is not None and not row.conflict)
        return int(found[0]) if row.name and len(found) == 1 and not has_twin else None

    def by_order(row: Row) -> int | None:
        return None if row.number is None else alignment.by_order(row.number)

    places: dict[int, int] = {}
    taken: set[int] = set()
    unsaved_first = sorted(rows, key=lambda row: not row.is_unsaved)
    for method in by_bookmark, by_content, by_id, by_order:
        for row in unsaved_first:
            if row.key not in places and (place := method(row)) is not None and place not in taken:
                places[row.key] = place
                taken.add(place)
    return places


def _carried_over(row: Row, format: str, block: bytes, context: Context) -> bytes | None:
    """The bytes of an unsaved sentence now that its file holds `block`, or None if the two conflict."""
    if (block, format, context.frame) == (row.base, row.format, Context.load(row.context).frame):
        return row.current
    try:
        base, mine = versions(row, [row.base, row.current], context)
        return (
            block
            if FORMATS[format].read([block], [context]) == [mine]
            else respelled(format, block, context, base, mine)
        )
    except CorpusError:
        return None


def _resembles(row: Row, format: str, block: bytes, context: Context) -> bool:
    """An id or a place may have passed to another sentence, which "keep mine" must not write over."""
    [base], [theirs] = versions(row, [row.base]), FORMATS[format].read([block], [context])
    return SequenceMatcher(None, base.words, theirs.words, autojunk=False).quick_ratio() >= _LEAST_LIKENESS


def _unique(checksums: Array) -> tuple[Array, Array]:
    values, places, counts = np.unique(checksums, return_index=True, return_counts=True)
    return values[counts == 1], places[counts == 1]
