"""Matching the sentences of two states of a file by their checksums."""

import zlib

import numpy as np

from corpusgui.corpus.catalog import Catalog
from corpusgui.index.arrays import Array


class Places:
    """Where each checksum stands in one state of a file."""

    def __init__(self, checksums: Array) -> None:
        self._order = np.argsort(checksums, kind="stable")
        self._sorted = checksums[self._order]

    def of(self, checksum: int) -> Array:
        key = np.uint32(checksum)
        return self._order[np.searchsorted(self._sorted, key) : np.searchsorted(self._sorted, key, "right")]


class Alignment:
    """Between two states of a file, each given as one checksum a sentence. If the old ones are lost, all are 0."""

    def __init__(self, old: Array, new: Array) -> None:
        self.old_size, self.knows_old = len(old), bool(old.any()) or not len(old)
        self._checksums, self._old, self._new = old, Places(old), Places(new)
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
            if file.digest != new.files[other].digest or old.disk or new.disk:
                local = Alignment(old.places["checksum"][before], new.places["checksum"][after]).all_by_content(local)
            found[own] = np.where(local < 0, -1, local + after.start)
    return found[places]


def _unique(checksums: Array) -> tuple[Array, Array]:
    values, places, counts = np.unique(checksums, return_index=True, return_counts=True)
    return values[counts == 1], places[counts == 1]
