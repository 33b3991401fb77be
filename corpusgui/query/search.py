"""Running a query on a whole index."""

from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.progress import Progress
from corpusgui.base.wording import unknown_attribute
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.query import matcher, parser
from corpusgui.query.automaton import Automaton
from corpusgui.query.matcher import Matches, constant, is_constant
from corpusgui.query.syntax import Query


class Found(NamedTuple):
    """Matches as positions in the segments of one index."""

    index: Index  # type: ignore[assignment]
    segments: Array
    matches: Matches

    @property
    def size(self) -> int:
        return len(self.segments)

    def take(self, chosen: Array | slice) -> "Found":
        matches = self.matches.take(chosen)
        same = is_constant(self.segments)
        return Found(
            self.index,
            constant(self.segments[0], len(matches.starts)) if same else self.segments[chosen],
            matches,
        )

    def sentences(self) -> tuple[Array, Array]:
        """For each match, the number of its sentence and of its first token."""
        numbers, tokens = np.empty((2, self.size), np.int64)
        for segment, own in by_segment(self.segments):
            starts = self.matches.starts[own]
            rows = self.index.segments[segment].rows_at(starts)
            numbers[own] = self.index.layout.numbers(segment, rows)
            tokens[own] = starts - self.index.segments[segment].starts[rows]
        return numbers, tokens

    def moved_to(self, index: Index) -> "Found":
        """The same tokens of the same sentences in a later index."""
        if index is self.index:
            return self
        numbers, tokens = self.sentences()
        segments, starts, lengths = index.places(numbers)
        tokens = np.minimum(tokens, lengths - 1)
        sizes = np.minimum(self.matches.sizes, lengths - tokens)
        return Found(index, segments, Matches(starts + tokens, sizes, np.minimum(self.matches.targets, sizes - 1)))


def prepare(text: str, index: Index) -> tuple[Query, Automaton, dict[str, str]]:
    """Raises QueryError for every mistake that can be seen without searching."""
    query = parser.parse(text)
    names = {}
    for attribute in query.attributes:
        name = index.attribute(attribute.name)
        if name is None:
            cause = unknown_attribute(attribute.name, index.attributes)
            if text[: attribute.start].rstrip().endswith("="):
                cause += f' A value goes in quotes, as in "{attribute.name}".'
            raise QueryError(cause, attribute.start, attribute.end)
        names[attribute.name] = name
    return query, Automaton(query), names


def search(text: str, index: Index, progress: Progress) -> Found:
    """All the matches, in corpus order."""
    query, automaton, names = prepare(text, index)
    found = [matcher.match(query, automaton, names, segment, progress) for segment in index.segments]
    return in_corpus_order(index, found)


def in_corpus_order(index: Index, found: list[Matches]) -> Found:
    """Join the matches of each segment piece by piece, which also leaves out masked sentences."""
    starts, ends = index.extents
    firsts, lasts = np.empty((2, len(starts)), np.int64)
    bases = arrays.offsets(np.array([len(matches.starts) for matches in found]))
    for segment, pieces in by_segment(index.layout.segments):
        firsts[pieces] = bases[segment] + np.searchsorted(found[segment].starts, starts[pieces])
        lasts[pieces] = bases[segment] + np.searchsorted(found[segment].starts, ends[pieces])
    filled = np.flatnonzero(lasts > firsts)
    segments, firsts, sizes = index.layout.segments[filled], firsts[filled], (lasts - firsts)[filled]
    if len(filled) == 1:
        first = firsts[0] - bases[segments[0]]
        return Found(index, constant(segments[0], sizes[0]), found[segments[0]].take(slice(first, first + sizes[0])))
    matches = Matches.joined(found).take(arrays.ranges(firsts, sizes))
    return Found(index, np.repeat(segments.astype(np.int16), sizes), matches)
