"""The journal's checksum of each sentence of a file, by which edits are found again after an outside change.

Those of a huge file take many megabytes, so its first edit leaves all but their last part to a thread.
"""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.corpus.database import Database
from corpusgui.index.arrays import Array

_PART = 1 << 16
_CHECKSUM = np.dtype("<u4")


class Outlines:
    """All methods but `finish` and `wait` must be called inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._finishing: list[threading.Thread] = []

    def keep(self, file: int, checksums: Array) -> None:
        self.begin(file, checksums)
        self._add(file, checksums, self._missing(file))

    def begin(self, file: int, checksums: Array) -> bool:
        """Keep only the last part, which tells how many there are. Returns whether that was all."""
        self._db.run("DELETE FROM outlines WHERE file = ?", file)
        self._add(file, checksums, [max(len(checksums) - 1, 0) // _PART * _PART])
        return len(checksums) <= _PART

    def finish(self, begun: Mapping[int, Array]) -> None:
        """Once `begin` has been committed, add the other parts in the background."""
        if begun:
            thread = threading.Thread(target=self._finish, args=[begun])
            thread.start()
            self._finishing.append(thread)

    def wait(self) -> None:
        for thread in self._finishing:
            thread.join()

    def read(self, file: int) -> Array:
        """All are 0 if a crash has kept any from the journal: the rest cannot tell which sentences had twins."""
        parts = self._parts(file)
        if self._missing(file):
            return np.zeros(parts[-1][0] + len(parts[-1][1]), _CHECKSUM)
        return np.concatenate([part for _, part in parts])

    def confirm(self, file: int, checksums: Array) -> bool:
        """Whether the journal has these checksums. If it only lacks some parts, it gets them now."""
        parts = self._parts(file)
        if parts[-1][0] + len(parts[-1][1]) != len(checksums):
            return False
        if not all(np.array_equal(part, checksums[first : first + len(part)]) for first, part in parts):
            return False
        if len(checksums) > sum(len(part) for _, part in parts):
            self._add(file, checksums, self._missing(file))
        return True

    def _finish(self, begun: Mapping[int, Array]) -> None:
        """A transaction for each part, so that an edit waits for one at most."""
        with suppress(CorpusError):  # `confirm` makes up for it.
            for file, checksums in begun.items():
                for first in range(0, len(checksums), _PART):
                    part = checksums[first : first + _PART].copy()
                    with self._db.transaction():
                        if first in self._missing(file):  # A save may have replaced them all.
                            self._insert(file, first, part)

    def _parts(self, file: int) -> list[tuple[int, Array]]:
        rows = self._db.run("SELECT first, checksums FROM outlines WHERE file = ? ORDER BY first", file)
        return [(first, np.frombuffer(part, _CHECKSUM)) for first, part in rows]

    def _missing(self, file: int) -> set[int]:
        firsts = {first for (first,) in self._db.run("SELECT first FROM outlines WHERE file = ?", file)}
        return set(range(0, max(firsts), _PART)) - firsts

    def _add(self, file: int, checksums: Array, firsts: Iterable[int]) -> None:
        for first in firsts:
            self._insert(file, first, checksums[first : first + _PART].copy())

    def _insert(self, file: int, first: int, part: Array) -> None:
        self._db.run("INSERT INTO outlines VALUES (?, ?, ?)", file, first, part.tobytes())
