"""The matches of a text search as runs of characters, and their way to tokens."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.index.suffixes import Block
from corpusgui.query.matches import Found, Matches, constant, in_corpus_order

_BATCH = 16_384
"""Matches whose tokens are worked out together, within the processor's cache."""
_MOST_PENDING = 1_000_000
"""More take over 20 ms to place, which is too long to do later with no progress and on any thread."""


class InBlock(NamedTuple):
    block: Block
    begins: Array
    sizes: Array


class Spans:
    """Pending matches. A count needs no tokens, and a page needs only its own."""

    nodes: tuple[str, ...] = ()

    def __init__(self, index: Index, found: Sequence[Sequence[InBlock]], progress: Progress) -> None:
        """`found` has the blocks of each segment."""
        self._index, self._found = index, found
        layout = index.layout
        rows = np.array([layout.rows, layout.rows + layout.sizes])
        ranks = np.zeros_like(rows)
        for segment, pieces in by_segment(layout.segments):
            for block, begins, _ in found[segment]:
                ranks[:, pieces] += begins.searchsorted(
                    block.lines.take(rows[:, pieces] - block.first_row, mode="clip")
                )
        self._ranks = ranks[0]
        """For each piece of the layout, how many of its segment's matches lie before it."""
        self._firsts = arrays.offsets(ranks[1] - ranks[0])
        self.size = int(self._firsts[-1])
        self._whole: Found | None = None
        if sum(len(own.begins) for blocks in found for own in blocks) > _MOST_PENDING:
            self.whole(progress)

    def run(self, start: int, end: int) -> Found:
        piece, found = bisect_right(self._firsts.data, start) - 1, self._found
        if self._whole is not None or start >= end or end > self._firsts[piece + 1]:
            return self.whole().take(slice(start, end))
        segment, first = int(self._index.layout.segments[piece]), int(self._ranks[piece] + start - self._firsts[piece])
        chosen = []
        for block, begins, sizes in found[segment]:
            own = slice(max(first, 0), max(first + end - start, 0))
            chosen.append(InBlock(block, begins[own], sizes[own]))
            first -= len(begins)
        return Found(self._index, constant(segment, end - start), _matches(chosen, Progress()))

    def whole(self, progress: Progress | None = None) -> Found:
        found = self._found
        if self._whole is None:
            self._whole = in_corpus_order(self._index, [_matches(own, progress or Progress()) for own in found])
            self._found = ()
        return self._whole


def _matches(found: Sequence[InBlock], progress: Progress) -> Matches:
    starts, sizes, *marks = table = np.empty((4, sum(len(own.begins) for own in found)), np.int32)
    at = 0
    for block, all_begins, lengths in found:
        for first in range(0, len(all_begins), _BATCH):
            progress.check()
            begins = all_begins[first : first + _BATCH]
            ends = begins + lengths[first : first + _BATCH]
            own = slice(at, at := at + len(begins))
            starts[own], sizes[own], rows = block.tokens(begins, ends)
            lines = block.lines.take(rows)
            np.subtract(begins, lines, out=marks[0][own])
            np.subtract(ends, lines, out=marks[1][own])
    return Matches.plain(starts, sizes, table[2:].T)
