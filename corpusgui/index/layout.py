"""Which row of which segment holds each sentence of the corpus."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array


class Layout(NamedTuple):
    """The corpus as pieces: runs of sentences that are also consecutive rows of one segment.

    A row that no piece covers is masked. That is how an edit replaces a sentence without touching
    the segment that held it.
    """

    firsts: Array
    """The number of each piece's first sentence, and then the number of sentences."""
    segments: Array
    rows: Array

    @staticmethod
    def of(sizes: Array, segments: Array, rows: Array) -> "Layout":
        """From runs in corpus order. Runs that continue one another become one piece."""
        sizes, segments, rows = (np.asarray(a, np.int64)[np.asarray(sizes) > 0] for a in (sizes, segments, rows))
        new = np.ones(len(sizes) + 1, bool)
        new[1:-1] = (segments[1:] != segments[:-1]) | (rows[1:] != rows[:-1] + sizes[:-1])
        return Layout(arrays.offsets(sizes)[new], segments[new[:-1]], rows[new[:-1]])

    @property
    def sentences(self) -> int:
        return int(self.firsts[-1])

    @property
    def sizes(self) -> Array:
        return np.diff(self.firsts)

    def locate(self, numbers: Array) -> tuple[Array, Array]:
        """The segment and the row of each sentence."""
        pieces = np.searchsorted(self.firsts, numbers, "right") - 1
        return self.segments[pieces], self.rows[pieces] + (numbers - self.firsts[pieces])

    def cut(self, numbers: Array) -> tuple[Array, Array, Array]:
        """The pieces, split so that one starts at each of `numbers`: (firsts, segments, rows)."""
        firsts = arrays.distinct(np.concatenate([self.firsts, numbers]))
        return firsts, *self.locate(firsts[:-1])

    def moved(self, numbers: Array, new_segments: Array | int, new_rows: Array) -> "Layout":
        """With these sentences in other rows."""
        firsts, segments, rows = self.cut(np.concatenate([numbers, numbers + 1]))
        places = np.searchsorted(firsts, numbers)
        segments[places], rows[places] = new_segments, new_rows
        return Layout.of(np.diff(firsts), segments, rows)

    def spliced(self, removed: Array, added: Array) -> "Layout":
        """Without some sentences, and with others at these sorted new numbers. Those must then be `moved`."""
        firsts, segments, rows = self.cut(np.concatenate([removed, removed + 1]))
        sizes = np.diff(firsts)
        sizes[np.searchsorted(firsts, removed)] = 0
        before = added - np.arange(len(added))
        firsts, segments, rows = Layout.of(sizes, segments, rows).cut(before)
        at = np.searchsorted(firsts, before)
        return Layout(
            arrays.offsets(np.insert(np.diff(firsts), at, 1)), np.insert(segments, at, 0), np.insert(rows, at, 0)
        )

    def live_rows(self, segment: int) -> Array:
        own = self.segments == segment
        return arrays.ranges(self.rows[own], self.sizes[own])


def by_segment(segments: Array) -> Iterator[tuple[int, Array | slice]]:
    """Each segment that occurs, with an index for its items."""
    if len(segments) and (segments.strides == (0,) or segments.min() == segments.max()):
        yield int(segments[0]), slice(None)
    elif len(segments):
        for segment in np.flatnonzero(np.bincount(segments)).tolist():
            yield segment, np.flatnonzero(segments == segment)
