"""The matches in an index whose layout a large batch of edits has cut into many pieces."""

from collections.abc import Sequence

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.index import Index
from corpusgui.query.matches import Found, Matches, Pending, in_corpus_order

MANY_PIECES = 1000


def ordered(index: Index, found: Sequence[Matches], nodes: tuple[str, ...] = ()) -> Found | Pending:
    """`in_corpus_order`, at a cost that does not grow with the number of pieces."""
    if len(index.layout.rows) < MANY_PIECES:
        return in_corpus_order(index, found)._replace(nodes=nodes)
    return _Scattered(index, found, nodes)


class _Scattered:
    def __init__(self, index: Index, found: Sequence[Matches], nodes: tuple[str, ...]) -> None:
        self._index, self._found, self.nodes = index, found, nodes
        self._whole: Found | None = None
        self.size = sum(index.count_live(segment, matches.starts) for segment, matches in enumerate(found))

    def run(self, start: int, end: int) -> Found:
        """A first page needs only the first pieces."""
        every = len(self._index.layout.rows)
        wanted = 2 * end * every // max(self.size, 1) + 64
        while not self._whole and wanted < min(every // 4, self.size):
            if (found := self._joined(slice(wanted))).size >= end:
                return found.take(slice(start, end))
            wanted *= 4
        return self.whole().take(slice(start, end))

    def whole(self) -> Found:
        if self._whole is None and 4 * self.size < len(self._index.layout.rows):
            holders = [
                self._index.pieces_at(n, self._index.segments[n].rows_at(own.starts))
                for n, own in enumerate(self._found)
            ]
            self._whole = self._joined(arrays.distinct(np.concatenate(holders)))
        self._whole = self._whole or self._joined(slice(None))
        return self._whole

    def _joined(self, pieces: arrays.Array | slice) -> Found:
        return in_corpus_order(self._index, self._found, pieces)._replace(nodes=self.nodes)
