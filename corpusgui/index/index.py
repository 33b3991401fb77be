"""The index of a whole corpus at one moment. An edit makes a new one, so a running search is undisturbed."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.layout import Layout, by_segment
from corpusgui.index.part import Part
from corpusgui.index.runs import Runs
from corpusgui.index.segment import Segment, merge
from corpusgui.model.sentence import SYNONYMS
from corpusgui.model.units import HIDDEN

SEGMENT_TOKENS = 16_000_000
"""A segment grows no further than about this, which bounds the memory for building and searching it."""
_ALWAYS_FOLDED = 2_000

Marks = Mapping[str, Mapping[int, str]]
"""What annotators have put on sentences, by kind and by the sentence's stable id."""
_NO_MARKS: Marks = {}


class Splice(NamedTuple):
    removed: Array
    """The old numbers of the sentences that go."""
    added: Array
    """The new numbers of those that come, sorted."""
    ids: Array


class Index:
    def __init__(
        self, segments: Sequence[Segment], layout: Layout, ids: Runs | None = None, marks: Marks = _NO_MARKS
    ) -> None:
        """Segments that the layout does not use are let go."""
        self.ids = ids
        """For each sentence a number that stays when others come and go. None while that is its place."""
        self.marks = marks
        used = np.bincount(layout.segments, minlength=len(segments)) > 0
        self.segments = [segment for segment, keep in zip(segments, used, strict=True) if keep]
        self.derived: dict[tuple[int, str], Column] = {}
        """Columns that depend on the layout, by segment and name. They are worked out on first use."""
        self.layout = layout._replace(segments=(np.cumsum(used) - 1)[layout.segments])

    @property
    def sentences(self) -> int:
        return self.layout.sentences

    @property
    def tokens(self) -> int:
        return int(self._live_tokens.sum())

    @cached_property
    def attributes(self) -> list[str]:
        """Every name that can be searched: columns, and then single features."""
        columns = [name for segment in self.segments for name in segment.columns if not name.startswith(HIDDEN)]
        return list(dict.fromkeys([*columns, *(name for segment in self.segments for name in segment.features)]))

    @cached_property
    def unit_kinds(self) -> list[str]:
        """The chunk layers, "chunk" for the first of them, and "span" and "phrase" if there are any."""
        names = (name for segment in self.segments for name in segment.columns if name.startswith(HIDDEN))
        return [kind for kind in dict.fromkeys(name[1:] for name in names) if not kind.startswith(HIDDEN)]

    def attribute(self, name: str) -> str | None:
        """The attribute that a name stands for. Letter case matters only where two names differ by it."""
        if name in self.attributes:
            return name
        folded = SYNONYMS.get(name.lower(), name.casefold())
        # The common names always work, so that one query serves for any corpus.
        return next((n for n in (*self.attributes, "word", "lemma", "pos", "deprel") if n.casefold() == folded), None)

    @cached_property
    def extents(self) -> tuple[Array, Array]:
        """For each piece of the layout, its first position in its segment, and that of the next sentence."""
        layout = self.layout
        starts, ends = np.empty((2, len(layout.rows)), np.int32)
        for segment, pieces in by_segment(layout.segments):
            rows = layout.rows[pieces]
            starts[pieces] = self.segments[segment].starts[rows]
            ends[pieces] = self.segments[segment].starts[rows + layout.sizes[pieces]]
        return starts, ends

    def pieces_at(self, segment: int, rows: Array) -> Array:
        """The piece that has each row. For a masked row it is some other piece."""
        pieces, firsts = self._by_row[segment]
        return pieces[np.searchsorted(firsts, rows, "right") - 1]

    def numbers_at(self, segment: int, rows: Array) -> Array:
        """The inverse of `Layout.locate`, for rows that are not masked."""
        pieces = self.pieces_at(segment, rows)
        return self.layout.firsts[pieces] + (rows - self.layout.rows[pieces])

    def count_live(self, segment: int, positions: Array) -> int:
        """How many of these positions are in sentences that are not masked."""
        live = self._live[segment]
        return len(positions) if live is None else int(np.count_nonzero(live.take(positions)))

    def places(self, numbers: Array) -> tuple[Array, Array, Array]:
        """For each sentence: its segment, the position of its first token, and its length."""
        segments, rows = self.layout.locate(numbers)
        starts, sizes = np.empty((2, len(numbers)), np.int32)
        for segment, own in by_segment(segments):
            starts[own] = self.segments[segment].starts[rows[own]]
            sizes[own] = self.segments[segment].sizes(rows[own])
        return segments, starts, sizes

    def values(self, name: str | Callable[[int], Column], segments: Array, positions: Array) -> list[str]:
        """An attribute's value at each position, given with its segment. A function may give each segment's column."""
        result = np.empty(len(positions), object)
        for segment, own in by_segment(segments):
            column = self.segments[segment].column(name) if isinstance(name, str) else name(segment)
            values = column.lexicon.values.take(column.at(positions[own]))
            if isinstance(own, slice):
                return values
            result[own] = values
        return result.tolist()

    def runs(self, name: str, segments: Array, starts: Array, sizes: Array) -> list[list[str]]:
        """An attribute's values in each run of tokens, such as those that `places` gives."""
        values = self.values(name, np.repeat(segments, sizes), arrays.ranges(starts, sizes))
        return [values[start:end] for start, end in pairwise(arrays.offsets(sizes).tolist())]

    def columns_of(self, number: int) -> dict[str, list[str]]:
        """Every indexed column of one sentence."""
        segments, rows = self.layout.locate(np.array([number]))
        segment = self.segments[segments[0]]
        positions = segment.positions(rows)
        return {name: column.lexicon.values.take(column.at(positions)) for name, column in segment.columns.items()}

    def names(self, numbers: Array) -> list[str]:
        """The ids of these sentences; "" where the file gives none."""
        return self._strings(lambda segment, rows: segment.names.take(rows), numbers)

    def texts(self, numbers: Array) -> list[str]:
        """The running text of these sentences."""
        return self._strings(lambda segment, rows: segment.notes.take("text", rows), numbers)

    def _strings(self, take: Callable[[Segment, Array], list[str]], numbers: Array) -> list[str]:
        segments, rows = self.layout.locate(numbers)
        result = np.empty(len(numbers), object)
        for segment, own in by_segment(segments):
            values = take(self.segments[segment], rows[own])
            if isinstance(own, slice):
                return values
            result[own] = values
        return result.tolist()

    def counts(self, segment: int, name: str) -> Array:
        """How often each id of the segment's lexicon occurs in the sentences that are not masked."""
        column = self.segments[segment].column(name)
        counts = column.counts() - np.bincount(column.at(self._masked[segment]), minlength=len(column.lexicon))
        counts[0] = 0
        return counts

    @property
    def id_runs(self) -> Runs:
        return self.ids or Runs.counting(self.sentences)

    def ids_of(self, numbers: Array) -> Array:
        return numbers if self.ids is None else self.ids.at(numbers)

    def numbers_of(self, ids: Array) -> Array:
        """-1 for a sentence that is not there."""
        return np.where(ids < self.sentences, ids, -1) if self.ids is None else self.ids.find(ids)

    def id_of(self, number: int) -> int:
        return number if self.ids is None else int(self.ids.at(np.array([number]))[0])

    def number_of(self, id: int) -> int | None:
        number = int(self.numbers_of(np.array([id]))[0])
        return None if number < 0 else number

    def marked(self, kind: str) -> tuple[Array, list[str]]:
        """The numbers of the sentences that have a mark of this kind, and the marks."""
        own = self.marks.get(kind, {})
        numbers = self.numbers_of(np.fromiter(own, np.int64, len(own)))
        return numbers[numbers >= 0], list(compress(own.values(), numbers >= 0))

    def labelled(self, ids: Runs | None, marks: Marks) -> "Index":
        return Index(self.segments, self.layout, ids, marks)

    def changed(
        self, rewritten: Array, parts: Sequence[Part], restored: Array, source: "Index", origins: Array, splice: Splice
    ) -> "Index":
        """After the splice, some sentences come from the parts, and others are again as `source` has `origins`.

        The parts become a small segment in memory.
        """
        layout, ids = self.layout, self.ids
        if len(splice.removed) or len(splice.added):
            layout = layout.spliced(splice.removed, splice.added)
            ids = self.id_runs.spliced(*splice)
        segments = list(dict.fromkeys([*self.segments, *source.segments]))
        own, rows = source.layout.locate(origins)
        own = np.array([segments.index(segment) for segment in source.segments], np.int64)[own]
        layout = layout.moved(
            np.concatenate([restored, rewritten]),
            np.concatenate([own, np.full(len(rewritten), len(segments))]),
            np.concatenate([rows, np.arange(len(rewritten))]),
        )
        segments += [merge(parts)] if len(rewritten) else []
        return Index(segments, layout, ids, self.marks).folded(lambda segment: not segment.file)

    def folded(self, eligible: Callable[[Segment], bool]) -> "Index":
        """Merge the smallest segments while each is comparable to those before it, and drop masked rows.

        So there are only logarithmically many, and a sentence is merged again only as often.
        """
        chosen: list[int] = []
        total = 0
        for number in np.argsort(self._live_tokens, kind="stable").tolist():
            size, segment = int(self._live_tokens[number]), self.segments[number]
            wanted = size <= max(2 * total, _ALWAYS_FOLDED) or 2 * size < segment.tokens
            if eligible(segment) and wanted and total + size <= SEGMENT_TOKENS:
                chosen.append(number)
                total += size
        if len(chosen) < 2 and not any(2 * total < self.segments[n].tokens for n in chosen):
            return self
        sizes, segments, rows = self.layout.sizes, self.layout.segments.copy(), self.layout.rows.copy()
        parts, filled = [], 0
        for number in chosen:
            parts.append(self.segments[number].select(self.layout.live_rows(number)))
            own = self.layout.segments == number
            segments[own], rows[own] = len(self.segments), filled + arrays.offsets(sizes[own])[:-1]
            filled += len(parts[-1].sizes)
        return Index([*self.segments, merge(parts)], Layout.of(sizes, segments, rows), self.ids, self.marks)

    @cached_property
    def _by_row(self) -> list[tuple[Array, Array]]:
        """For each segment, its pieces in the order of their rows, and the first row of each."""
        own = (np.flatnonzero(self.layout.segments == number) for number in range(len(self.segments)))
        ordered = (pieces[np.argsort(self.layout.rows[pieces], kind="stable")] for pieces in own)
        return [(pieces, self.layout.rows[pieces]) for pieces in ordered]

    @cached_property
    def _live(self) -> list[Array | None]:
        masks: list[Array | None] = []
        for segment, masked in zip(self.segments, self._masked, strict=True):
            masks.append(mask := np.ones(len(segment.inside), bool) if len(masked) else None)
            if mask is not None:
                mask[masked] = False
        return masks

    @cached_property
    def _live_tokens(self) -> Array:
        starts, ends = self.extents
        tokens = ends - starts - self.layout.sizes
        return np.bincount(self.layout.segments, tokens, len(self.segments)).astype(np.int64)

    @cached_property
    def _masked(self) -> list[Array]:
        """For each segment, the positions that no piece covers."""
        masked = []
        for number, segment in enumerate(self.segments):
            starts, ends = (np.sort(edges[self.layout.segments == number]) for edges in self.extents)
            gaps = np.concatenate([[1], ends])
            masked.append(arrays.ranges(gaps, np.concatenate([starts, segment.starts[-1:]]) - gaps))
        return masked
