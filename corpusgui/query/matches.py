"""Matches as arrays: in one segment, and in a whole index."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.query import following

MAX_NUMBERS = 60_000_000
"""In the matches of one segment."""
_LONG_PIECE = 1000
"""With this many matches in a piece on average, copying piece by piece beats picking match by match."""


class Matches(NamedTuple):
    starts: Array
    sizes: Array
    targets: Array
    """The `@` token, counted from the start of the match; -1 if there is none."""
    marks: Array | None = None
    """A row of (start, end) pairs for each match. For a tree, they are its nodes' tokens, counted from
    the start of the match. For a text search there is one pair: characters of the sentence's text."""

    def take(self, chosen: Array | slice) -> "Matches":
        def pick(array: Array) -> Array:
            return array[chosen] if isinstance(chosen, slice) else array.take(chosen, axis=0)

        starts = pick(self.starts)
        sizes, targets = (constant(a[0], len(starts)) if is_constant(a) else pick(a) for a in self[1:3])
        return Matches(starts, sizes, targets, None if self.marks is None else pick(self.marks))

    @staticmethod
    def plain(starts: Array, sizes: Array, marks: Array | None = None) -> "Matches":
        return Matches(starts, sizes, constant(-1, len(starts)), marks)

    @staticmethod
    def joined(parts: Sequence["Matches"]) -> "Matches":
        if len(parts) == 1:
            return parts[0]
        starts = np.concatenate([np.empty(0, np.int32), *(part.starts for part in parts)], dtype=np.int32)
        sizes, targets = _joined([part.sizes for part in parts]), _joined([part.targets for part in parts])
        marks = [part.marks for part in parts if part.marks is not None]
        return Matches(starts, sizes, targets, np.concatenate(marks) if marks else None)


class Found(NamedTuple):
    """Matches as positions in the segments of one index."""

    index: Index  # type: ignore[assignment]
    segments: Array
    matches: Matches
    nodes: tuple[str, ...] = ()
    """The names of a tree pattern's nodes. The first is the match itself."""
    gone: Array | None = None
    """After `moved_to`, which matches have lost their tokens. Those stand where the tokens were."""

    @property
    def size(self) -> int:
        return len(self.segments)

    @property
    def is_text(self) -> bool:
        return self.matches.marks is not None and not self.nodes

    def take(self, chosen: Array | slice) -> "Found":
        matches = self.matches.take(chosen)
        same = is_constant(self.segments)
        segments = constant(self.segments[0], len(matches.starts)) if same else self.segments[chosen]
        return self._replace(segments=segments, matches=matches, gone=None)

    def node(self, name: str) -> "Found":
        """The tokens of one node of each match."""
        assert self.matches.marks is not None
        starts, ends = self.matches.marks[:, 2 * self.nodes.index(name) :][:, :2].astype(np.int32).T
        return Found(self.index, self.segments, Matches.plain(self.matches.starts + starts, ends - starts))

    def sentences(self) -> tuple[Array, Array]:
        """For each match, the number of its sentence and of its first token."""
        numbers, tokens = np.empty((2, self.size), np.int64)
        for segment, own in by_segment(self.segments):
            starts = self.matches.starts[own]
            rows = self.index.segments[segment].rows_at(starts)
            numbers[own] = self.index.numbers_at(segment, rows)
            tokens[own] = starts - self.index.segments[segment].starts[rows]
        return numbers, tokens

    def moved_to(self, index: Index, new_numbers: Array | None = None) -> "Found":
        """The same tokens of the same sentences in a later index, where those may have new numbers."""
        if index is self.index and new_numbers is None:
            return self
        old, tokens = self.sentences()
        numbers, (_, sizes, targets, marks), gone = old if new_numbers is None else new_numbers, self.matches, None
        if new_numbers is None:
            first, end, numbers, new_end = following.stretches(self.index, index, old)
            numbers = np.minimum(numbers, index.sentences - 1)
            is_plain = (end - first == 1) & (new_end - numbers == 1)
            rows = np.flatnonzero(~is_plain | following.reworded(self.index, index, old, numbers))
            if len(rows):
                sizes, targets, gone = sizes.copy(), targets.copy(), np.zeros(self.size, bool)
                marks = marks.astype(np.int32) if marks is not None and self.nodes else marks
                distinct, owners = np.unique(old[rows], return_inverse=True)
                trails = list(following.trails(self.index, index, distinct))
                for row, owner in zip(rows.tolist(), owners.tolist(), strict=True):
                    numbers[row], tokens[row], sizes[row], targets[row], gone[row] = self._followed(
                        trails[owner], int(tokens[row]), row, marks
                    )
        segments, starts, lengths = index.places(numbers)
        tokens = np.minimum(tokens, lengths - 1)
        sizes = np.minimum(sizes, lengths - tokens)
        return Found(
            index, segments, Matches(starts + tokens, sizes, np.minimum(targets, sizes - 1), marks), self.nodes, gone
        )

    def _followed(
        self, trail: following.Trail, token: int, row: int, marks: Array | None
    ) -> tuple[int, int, int, int, bool]:
        """A match's new sentence, token, size and target, and whether it has gone. Its nodes are moved in `marks`."""
        target = int(self.matches.targets[row])
        start, end = trail.extent(token, token + int(self.matches.sizes[row]))
        key = trail.extent(token + max(target, 0), token + max(target, 0) + 1)
        number, first, last = trail.sentence(key[0])
        gone, start = key[0] == key[1] if target >= 0 else start == end, min(max(start, first), last - 1)
        for place in range(0, 2 * len(self.nodes), 2):
            assert marks is not None
            own = trail.extent(*(token + marks[row, place : place + 2]).tolist())
            gone = gone or not first <= own[0] < min(own[1], last)
            node = min(max(own[0], first), last - 1)
            marks[row, place : place + 2] = node - start, min(max(own[1], node + 1), last) - start
        return number, start - first, max(min(end, last) - start, 1), key[0] - start if target >= 0 else -1, gone


class Pending(Protocol):
    """Matches that have been counted, and whose tokens are worked out only when they are asked for."""

    size: int
    nodes: tuple[str, ...]

    def run(self, start: int, end: int) -> Found:
        """Some consecutive matches, at a cost that need not depend on the others."""

    def whole(self) -> Found: ...


def check_size(matches: int, width: int, query: str) -> None:
    """Refuse a result that would not fit in memory. It is never cut short instead."""
    if matches * width > MAX_NUMBERS:
        cause = tr(
            "This query has more than {:,} matches, too many to hold. Make it more specific.", MAX_NUMBERS // width
        )
        raise QueryError(cause, 0, len(query))


def constant(value: int, size: int) -> Array:
    """An array of one value that takes no memory."""
    return np.ndarray(size, np.int32, np.int32(value).tobytes(), strides=(0,))


def is_constant(array: Array) -> bool:
    return array.strides == (0,) and len(array) > 0


def in_corpus_order(index: Index, found: Sequence[Matches], wanted: Array | slice = slice(None)) -> Found:
    """Join the matches of each segment, sorted by start, piece by piece. That leaves out masked sentences."""
    starts, ends, owners = (own[wanted] for own in (*index.extents, index.layout.segments))
    firsts, lasts = np.empty((2, len(starts)), np.int64)
    bases = arrays.offsets(np.array([len(matches.starts) for matches in found]))
    for segment, pieces in by_segment(owners):
        firsts[pieces] = bases[segment] + np.searchsorted(found[segment].starts, starts[pieces])
        lasts[pieces] = bases[segment] + np.searchsorted(found[segment].starts, ends[pieces])
    filled = np.flatnonzero(lasts > firsts)
    segments, firsts, sizes = owners[filled], firsts[filled], (lasts - firsts)[filled]
    if len(filled) == 1:
        first = firsts[0] - bases[segments[0]]
        return Found(
            index, constant(int(segments[0]), int(sizes[0])), found[segments[0]].take(slice(first, first + sizes[0]))
        )
    if 0 < len(filled) * _LONG_PIECE <= sizes.sum():
        runs = zip(segments.tolist(), (firsts - bases[segments]).tolist(), sizes.tolist(), strict=True)
        matches = Matches.joined([found[own].take(slice(first, first + size)) for own, first, size in runs])
        return Found(index, np.repeat(segments.astype(np.int16), sizes), matches)
    if 8 * sizes.sum() < bases[-1]:  # For a few of many, joining all would cost more than the rest.
        chosen = arrays.ranges(firsts, sizes)
        order = np.sort(chosen)
        shares = pairwise(np.searchsorted(order, bases).tolist())
        found = [own.take(order[a:b] - base) for own, base, (a, b) in zip(found, bases, shares, strict=False)]
        firsts = np.searchsorted(order, firsts)
    matches = Matches.joined(found).take(arrays.ranges(firsts, sizes))
    return Found(index, np.repeat(segments.astype(np.int16), sizes), matches)


def _joined(parts: Sequence[Array]) -> Array:
    filled = [part for part in parts if len(part)]
    if filled and all(is_constant(part) and part[0] == filled[0][0] for part in filled):
        return constant(filled[0][0], sum(map(len, filled)))
    return np.concatenate([np.empty(0, np.int32), *filled], dtype=np.int32)
