"""The corpus of one moment as single arrays in corpus order, however many segments its edits are spread over.

Positions count as they do in a segment: there is a gap, with id 0, before and after every sentence.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from operator import add
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.view import Numbering, View
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.layout import by_segment
from corpusgui.index.lexicon import Lexicon, Strings, fold
from corpusgui.query import frequencies
from corpusgui.query.attributes import DOCUMENT, SENTENCE, Attributes
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found, Matches, constant

T = TypeVar("T")


class Coded(NamedTuple):
    lexicon: Lexicon
    ids: Array


class Stream:
    def __init__(self, view: View) -> None:
        self.view, self.index = view, view.index
        self.attributes = Attributes(view.index, view.catalog)
        self._from, self._to = view.index.extents
        self._firsts = (arrays.offsets(self._to - self._from) + 1).astype(np.int32)
        self.size = int(self._firsts[-1])
        self._is_segment = len(self._from) == 1 and self.size == len(view.index.segments[0].inside)
        self._kept: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def resolve(self, name: str) -> str:
        if (own := self.attributes.resolve_short(name)) is None:
            raise CorpusError(self.attributes.unknown(name))
        return own

    def is_metadata(self, name: str) -> bool:
        return self.attributes.is_metadata(self.resolve(name))

    def metadata(self, name: str) -> str:
        """The full name of some metadata, which may be given without doc_ or s_."""
        options = (self.attributes.resolve(prefix + name) for prefix in ("", DOCUMENT, SENTENCE))
        return self.attributes.first_metadata(name, options)

    @cached_property
    def document_starts(self) -> Array:
        """The position of each document's first token, and then that of the end."""
        return self.starts[self.view.catalog.document_starts]

    @cached_property
    def starts(self) -> Array:
        """The position of each sentence's first token, and then that of the end."""
        if self._is_segment:
            return self.index.segments[0].starts
        return (arrays.offsets(self.index.places(np.arange(self.index.sentences))[2] + 1) + 1).astype(np.int32)

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.starts) - 1

    @cached_property
    def sentence_at(self) -> Array:
        """For each position, the number of its sentence."""
        return self.spread(np.arange(self.index.sentences, dtype=np.int32))

    def spread(self, values: Array) -> Array:
        """From a value for each sentence to one for each position. A gap has that of a sentence beside it."""
        sizes = self.lengths + 1
        sizes[0] += 1
        return np.repeat(values, sizes)

    def column(self, name: str) -> Coded:
        """An id for each position. Metadata has one for each sentence instead."""
        return self.once(("column", own := self.resolve(name)), lambda: self._column(own))

    def at(self, name: str, positions: Array) -> Coded:
        """Any attribute or metadata at the positions of some tokens."""
        lexicon, ids = self.column(name)
        places = self.sentence_at.take(positions) if self.is_metadata(name) else positions
        return Coded(lexicon, arrays.looked_up(ids, places))

    def having(self, name: str, value: str) -> Array:
        """The positions of the tokens with exactly this value."""
        return self.positions(frequencies.occurrences(self.index, {self.resolve(name): value}))

    def heads(self, positions: Array) -> Array:
        """The position of each token's head, or 0."""
        segments, own = self.located(positions)
        heads = np.empty(len(positions), np.int32)
        for number, share in by_segment(segments):
            sources = self.index.segments[number].arcs.sources(own[share])
            heads[share] = np.where(sources < 0, 0, sources + (positions[share] - own[share]))
        return heads

    def dependents(self, positions: Array) -> tuple[Array, Array]:
        """All the dependents of these tokens: for each, its head's place in `positions`, and its own position."""
        segments, own = self.located(positions)
        owners, found = [np.empty(0, np.intp)], [np.empty(0, np.int32)]
        for number, share in by_segment(segments):
            places, dependents = self.index.segments[number].arcs.out_of(own[share])
            owners.append(places if isinstance(share, slice) else share[places])
            found.append(dependents + (positions[share] - own[share]).take(places))
        return np.concatenate(owners), np.concatenate(found)

    def located(self, positions: Array) -> tuple[Array, Array]:
        """For each position, its segment and its position there."""
        if self._is_segment:
            return constant(0, len(positions)), positions
        pieces = np.searchsorted(self._firsts, positions.astype(np.int32, copy=False), "right") - 1
        return self.index.layout.segments.take(pieces), positions + (self._from - self._firsts[:-1]).take(pieces)

    def positions(self, found: Found) -> Array:
        """Where some matches in this index start."""
        if self._is_segment:
            return found.matches.starts
        result = np.empty(found.size, np.int32)
        for segment, own in by_segment(found.segments):
            result[own] = self.from_segment(segment, found.matches.starts[own])
        return result

    def from_segment(self, segment: int, positions: Array) -> Array:
        """The inverse of `located`. A position in a sentence that an edit has replaced becomes 0."""
        if self._is_segment:
            return positions
        pieces = np.flatnonzero(self.index.layout.segments == segment)
        pieces = pieces[np.argsort(self._from[pieces])]
        pieces = pieces.take(np.searchsorted(self._from[pieces], positions, "right") - 1)
        is_live = (positions >= self._from.take(pieces)) & (positions < self._to.take(pieces))
        return (positions + (self._firsts[:-1] - self._from).take(pieces)) * is_live

    def found(self, starts: Array, sizes: Array | int = 1, **nodes: tuple[Array, Array | int]) -> Found:
        """Matches in corpus order. Each of `nodes` is (starts, sizes), and the first must be the match itself."""
        order = np.argsort(starts, kind="stable")
        edges = [edge - starts for first, size in nodes.values() for edge in (first, first + size)]
        marks = np.stack(edges, axis=1).astype(np.int32)[order] if nodes else None
        segments, own = self.located(starts[order].astype(np.int32))
        sizes = np.broadcast_to(sizes, len(starts))[order].astype(np.int32)
        return Found(self.index, segments, Matches.plain(own, sizes, marks), tuple(nodes))

    def _column(self, name: str) -> Coded:
        columns = [self.attributes.column(number, name) for number in range(len(self.index.segments))]
        lexicon, tables = _united([column.lexicon for column in columns])
        kind = np.min_scalar_type(len(lexicon))
        if self.attributes.is_metadata(name):
            segments, rows = self.index.layout.locate(np.arange(self.index.sentences))
            ids = np.empty(len(rows), kind)
            for number, own in by_segment(segments):
                found, table = columns[number].rows.at(rows[own]), tables[number]  # type: ignore[attr-defined]
                ids[own] = found if table is None else table.take(found)
            return Coded(lexicon, ids)
        wholes = [
            column.whole() if table is None else arrays.looked_up(table.astype(kind), column.whole())
            for column, table in zip(columns, tables, strict=True)
        ]
        if self._is_segment:
            return Coded(lexicon, wholes[0])
        pieces = zip(self.index.layout.segments.tolist(), self._from.tolist(), self._to.tolist(), strict=True)
        return Coded(lexicon, np.concatenate([np.zeros(1, kind), *(wholes[n][a:b] for n, a, b in pieces)]))


class Part(NamedTuple):
    """The sentences that a tool works on."""

    origin: Numbering
    stream: Stream
    mask: Array | None
    """A bool for each sentence; None for the whole corpus."""

    @staticmethod
    def of(corpus: Readable, within: Scope = ()) -> "Part":
        while True:
            origin = corpus.numbering
            view, mask = origin.view, corpus.sentence_mask(within)
            if corpus.view is view:  # Otherwise an edit came between.
                break
        if not view.index.sentences:
            raise CorpusError(tr("There are no sentences in {} any more.", corpus.path))
        stream = _LATEST.get(origin)
        if stream is None or stream.index is not view.index or stream.view.catalog is not view.catalog:
            stream = _LATEST[origin] = Stream(view)
        return Part(origin, stream, mask)

    @property
    def sentences(self) -> Array:
        return np.arange(self.stream.index.sentences) if self.mask is None else np.flatnonzero(self.mask)

    @property
    def lengths(self) -> Array:
        """For each sentence of the corpus, its tokens if it is in the part, and else 0."""
        return self.stream.lengths if self.mask is None else self.stream.lengths * self.mask

    @property
    def size(self) -> int:
        return self.stream.index.tokens if self.mask is None else int(self.lengths.sum())

    @property
    def document_sizes(self) -> Array:
        """For each document of the corpus, its tokens in the part."""
        firsts = self.stream.view.catalog.document_starts
        return np.diff(
            self.stream.document_starts - firsts if self.mask is None else arrays.offsets(self.lengths)[firsts]
        )

    def tokens(self) -> Array:
        """The position of every token."""
        inside = self.stream.column("word").ids != 0
        return np.flatnonzero(inside if self.mask is None else inside & self.stream.spread(self.mask))

    def holds(self, positions: Array) -> Array | slice:
        """An index for those of the positions that are in the part."""
        return slice(None) if self.mask is None else np.flatnonzero(self.mask[self.stream.sentence_at[positions]])

    def matches(self, hits: Hits) -> tuple[Found, Array]:
        """Those of the hits that are in the part and have not been deleted, and the position of each."""
        hits.check_origin(self.origin)
        found = hits.found.moved_to(self.stream.index)
        if found.gone is not None:
            found = found.take(np.flatnonzero(~found.gone))
        positions = self.stream.positions(found)
        if self.mask is None:
            return found, positions
        kept = self.holds(positions)
        return found.take(kept), positions[kept]


_LATEST: WeakKeyDictionary[Numbering, Stream] = WeakKeyDictionary()


def _united(lexicons: Sequence[Lexicon]) -> tuple[Lexicon, list[Array | None]]:
    """One lexicon for all, and for each a table from its ids to the new ones; None if they stay."""
    main = max(lexicons, key=len)
    others = {value for own in lexicons if own is not main for value in own.values.all()[1:]}
    if 50 * len(others) < len(main):  # As after some corrections, when the large lexicon need not be taken apart.
        new = sorted(value for value in others if main.find(value) is None)
        places = [bisect_left(main.values, value, 1) for value in new]
        folded = list(map(fold, new))
        united = Lexicon(_inserted(main.values, places, new), _inserted(main.folded, places, folded)) if new else main
        shifted = np.arange(len(main)) + np.searchsorted(places, np.arange(len(main)), "right") if new else None
        return united, [
            shifted if own is main else np.array([0, *map(united.find, own.values.all()[1:])]) for own in lexicons
        ]
    merged = sorted(others.union(main.values.all()[1:]))
    ranks = dict(zip(merged, range(1, len(merged) + 1), strict=True))
    return Lexicon.of(merged), [np.array([0, *map(ranks.__getitem__, own.values.all()[1:])]) for own in lexicons]


def _inserted(strings: Strings, places: Sequence[int], new: Sequence[str]) -> Strings:
    stretches = (strings.text(start, end) for start, end in pairwise([0, *places, len(strings)]))
    return Strings.of_text("".join(map(add, stretches, [*new, ""])))
