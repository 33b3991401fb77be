"""Finding the journal's sentences again in a file that another program has changed."""

import zlib
from collections.abc import Sequence

import numpy as np

from corpusgui.base.errors import ChangedOutside, CorpusError
from corpusgui.corpus.journal import Journal, Row, Tracked
from corpusgui.corpus.view import View
from corpusgui.formats.base import Context
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array


class Alignment:
    """Between two states of a file, each given as one checksum a sentence."""

    def __init__(self, old: Array, new: Array) -> None:
        self._old, self._new = old, new
        (old_values, old_places), (new_values, new_places) = _unique(old), _unique(new)
        _, in_old, in_new = np.intersect1d(old_values, new_values, assume_unique=True, return_indices=True)
        order = np.argsort(old_places[in_old])
        # Sentences that occur once in both states, between two marks for the ends of the file.
        self._from = np.concatenate([[-1], old_places[in_old][order], [len(old)]])
        self._to = np.concatenate([[-1], new_places[in_new][order], [len(new)]])

    def by_content(self, number: int) -> int | None:
        """One of several identical sentences is known by its rank, if all are still between the same anchors."""
        at = int(np.searchsorted(self._from, number))
        if self._from[at] == number:
            return int(self._to[at])
        old, new = self._gaps(number)
        twins = old.start + np.flatnonzero(self._old[old] == self._old[number])
        found = new.start + np.flatnonzero(self._new[new] == self._old[number])
        return int(found[np.searchsorted(twins, number)]) if len(twins) == len(found) else None

    def by_order(self, number: int) -> int | None:
        old, new = self._gaps(number)
        return int(new.start + number - old.start) if old.stop - old.start == new.stop - new.start else None

    def anywhere(self, block: bytes) -> int | None:
        found = np.flatnonzero(self._new == zlib.crc32(block))
        return int(found[0]) if len(found) == 1 else None

    def _gaps(self, number: int) -> tuple[slice, slice]:
        at = int(np.searchsorted(self._from, number))
        return slice(self._from[at - 1] + 1, self._from[at]), slice(self._to[at - 1] + 1, self._to[at])


def realign(journal: Journal, tracked: Tracked, disk: View) -> None:
    """Inside a transaction, bring a file's rows in line with it: by content, then by id, then by order."""
    number = disk.catalog.by_path[tracked.path]
    file, own = disk.catalog.files[number], disk.catalog.sentences_of(number)
    if not file.is_unchanged():
        raise ChangedOutside(file.name)
    checksums = disk.catalog.places["checksum"][own]
    rows = journal.rows(tracked.id)
    places = _places(rows, Alignment(np.frombuffer(journal.checksums(tracked.id), "<u4"), checksums), disk, own)
    numbers = [own.start + place for place in places.values()]
    found = dict(zip(places, zip(disk.blocks(file, numbers), disk.catalog.contexts(numbers), strict=True), strict=True))
    for row in rows:
        unsaved = row.base != row.current
        if row.key not in places:
            journal.place(row, None, conflict=unsaved)
            continue
        block, context = found[row.key]
        current = block if not unsaved else _carried_over(row, file.format, block, context)
        journal.place(row, places[row.key], conflict=current is None)
        if current is not None:
            journal.set_context(row, file.format, context.dump())
        if current is not None and (block, current) != (row.base, row.current):
            journal.rebase(row, block, current)
    journal.track(file.path, file.digest, checksums.tobytes())


def _places(rows: Sequence[Row], alignment: Alignment, disk: View, own: slice) -> dict[int, int]:
    """For each key that can be placed, its number in the file. No two get the same."""

    def by_content(row: Row) -> int | None:
        if row.number is None or row.conflict:
            return alignment.anywhere(row.base)
        return alignment.by_content(row.number)

    def by_id(row: Row) -> int | None:
        found = np.flatnonzero(disk.catalog.places["name"][own] == zlib.crc32(row.name.encode()))
        return int(found[0]) if row.name and len(found) == 1 else None

    def by_order(row: Row) -> int | None:
        if row.number is None:
            return None
        place = alignment.by_content(row.number)
        return alignment.by_order(row.number) if place is None else place

    places: dict[int, int] = {}
    taken: set[int | None] = {None}
    for method in by_content, by_id, by_order:
        for row in sorted(rows, key=lambda row: row.base == row.current):
            if row.key not in places and (place := method(row)) not in taken and place is not None:
                places[row.key] = place
                taken.add(place)
    return places


def _carried_over(row: Row, new_format: str, block: bytes, context: Context) -> bytes | None:
    """The bytes of an unsaved sentence now that its file holds `block`, or None if the two conflict."""
    format = FORMATS[new_format]
    try:
        base, mine = FORMATS[row.format].read(
            [row.base, row.current], [Context.load(row.context)._replace(meta=context.meta)] * 2
        )
        [theirs] = format.read([block], [context])
        if block == row.base and context.frame == Context.load(row.context).frame:
            return row.current
        if theirs == mine:
            return block
        # Only the spelling changed, as when git converts line ends: make the same edit in the new bytes.
        return format.rewrite(block, context, theirs, mine)[0] if theirs == base else None
    except CorpusError:
        return None


def _unique(checksums: Array) -> tuple[Array, Array]:
    values, places, counts = np.unique(checksums, return_index=True, return_counts=True)
    return values[counts == 1], places[counts == 1]
