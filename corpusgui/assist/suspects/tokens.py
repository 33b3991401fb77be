"""The whole corpus as integer columns in corpus order, with a gap of id 0 after each sentence."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.model.features import ABSENT
from corpusgui.model.units import CHUNK, PHRASE, SPAN

GAP = -1
"""The last position is a gap, so this stands for no token in any column."""


class Coded(NamedTuple):
    ids: Array
    values: Sequence[str]
    """By id. The first is that of the gaps."""

    def at(self, position: int) -> str:
        return self.values[self.ids[position]]

    def mapped(self, function: Callable[[str], str]) -> "Coded":
        numbers: dict[str, int] = {}
        table = [0, *(numbers.setdefault(function(value), len(numbers) + 1) for value in self.values[1:])]
        return Coded(np.array(table, np.min_scalar_type(len(numbers))).take(self.ids), ["", *numbers])

    def moved(self, distance: int) -> "Coded":
        """Each token gets the value of the one this far after it."""
        return Coded(np.roll(self.ids, -distance), self.values)

    def of(self, positions: Array) -> "Coded":
        return Coded(self.ids.take(positions), self.values)

    def only(self, mask: Array) -> "Coded":
        return Coded(self.ids * mask, self.values)

    def where(self, test: Callable[[str], bool]) -> Array:
        return np.array([False, *map(test, self.values[1:])]).take(self.ids)

    def stated(self) -> Array:
        return self.where(ABSENT.__ne__)


class Tokens:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._segments, self._starts, self.sizes = index.places(np.arange(index.sentences))
        self.firsts = arrays.offsets(self.sizes + 1).astype(np.int32)
        self.size = int(self.firsts[-1])
        self._columns: dict[str, Coded] = {}

    def column(self, name: str) -> Coded:
        if name not in self._columns:
            self._columns[name] = self.read(name)
        return self._columns[name]

    def read(self, name: str) -> Coded:
        """As `column`, but not kept."""
        columns = [segment.column(name) for segment in self.index.segments]
        lexicons = [column.lexicon.values.all()[1:] for column in columns]
        numbers = {value: number for number, value in enumerate(sorted(set().union(*lexicons)), 1)}
        ids = np.zeros(self.size, np.min_scalar_type(len(numbers)))
        for segment, own in by_segment(self._segments):
            table = np.array([0, *map(numbers.__getitem__, lexicons[segment])], ids.dtype)
            sizes = self.sizes[own] + 1
            places = own if isinstance(own, slice) else arrays.ranges(self.firsts[own], sizes)
            ids[places] = table.take(columns[segment].at(arrays.ranges(self._starts[own], sizes)))
        return Coded(ids, ["", *numbers])

    def spread(self, by_sentence: Array) -> Array:
        return np.repeat(by_sentence, self.sizes + 1)

    def place(self, position: int) -> tuple[int, int]:
        """The number of the sentence, and of the token in it."""
        number = int(self.firsts.searchsorted(np.int32(position), "right")) - 1
        return number, int(position - self.firsts[number])

    def annotated(self, name: str) -> Array:
        """The tokens of the sentences in which any has a value."""
        return self.spread(np.logical_or.reduceat(self.column(name).stated(), self.firsts[:-1])) & (self.forms.ids > 0)

    def is_same(self, name: str, other: str) -> bool:
        return all(segment.column(name) is segment.column(other) for segment in self.index.segments)

    @property
    def forms(self) -> Coded:
        return self.column("word")

    @cached_property
    def words(self) -> Coded:
        return self.forms.mapped(str.lower)

    @cached_property
    def shapes(self) -> Coded:
        return self.forms.mapped(_shape)

    @cached_property
    def endings(self) -> list[Coded]:
        """Of one, two and three characters."""
        three = self.words.mapped(lambda word: word[-3:])
        return [three.mapped(lambda word: word[-1:]), three.mapped(lambda word: word[-2:]), three]

    @cached_property
    def beginnings(self) -> Coded:
        return self.words.mapped(lambda word: word[:3])

    @cached_property
    def layers(self) -> list[str]:
        return layers_of(self.index)

    @cached_property
    def nodes(self) -> Array:
        """Which tokens have an arc. Where the arcs are between chunks, one token stands for each."""
        return self.column("head").stated()

    @cached_property
    def heads(self) -> Array:
        """The position of each token's head. One without an arc hangs from the token that stands for its chunk."""
        column = self.column("head")
        numbers = np.array([int(v) if v.isdecimal() and len(v) < 9 else 0 for v in column.values], np.int32)
        own = numbers.take(column.ids)
        heads = np.where((own > 0) & (own <= self.spread(self.sizes)), own + self.spread(self.firsts[:-1]) - 1, GAP)
        if self.layers and (loose := ~self.nodes & (column.ids > 0)).any():
            chunks = np.cumsum(self.column(CHUNK).where(lambda tag: tag[:1] != "I"))
            mains = np.full(chunks[-1] + 1, GAP, np.int32)
            mains[chunks[self.nodes]] = np.flatnonzero(self.nodes)
            heads[loose] = mains[chunks[loose]]
        return heads

    @cached_property
    def dependents(self) -> list[Array]:
        """Each token's first dependent, the last one before it, the first one after it, and its last."""
        own = np.flatnonzero(self.heads >= 0).astype(np.int32)
        before, after = own[own < self.heads[own]], own[own > self.heads[own]]
        found = []
        for tokens in before[::-1], before, after[::-1], after:  # Of several that go to one place, the last stays.
            found.append(np.full(self.size, GAP, np.int32))
            found[-1][self.heads[tokens]] = tokens
        return found

    @cached_property
    def frames(self) -> Array:
        """The set of relations of each token's dependents, as bits."""
        own, frames = np.flatnonzero(self.heads >= 0), np.zeros(self.size, np.uint64)
        np.bitwise_or.at(frames, self.heads[own], self.bits(own))
        return frames

    def bits(self, positions: Array) -> Array:
        return np.uint64(1) << (self.column("deprel").ids[positions] % 64).astype(np.uint8)


def layers_of(index: Index) -> list[str]:
    """The chunk layers, each once."""
    kinds = [kind for kind in index.unit_kinds if kind not in (SPAN, PHRASE)]
    return [kind for kind in kinds if kind != CHUNK] or kinds


def _shape(word: str) -> str:
    """Its runs of capitals, small letters, digits and so on. A script without case counts by its name."""
    return " ".join([kind for kind, _ in groupby(map(_KINDS.__getitem__, word[:20]))][:4])


class _Kinds(dict[str, str]):
    def __missing__(self, character: str) -> str:
        category = unicodedata.category(character)
        self[character] = unicodedata.name(character, "").partition(" ")[0] if category == "Lo" else category
        return self[character]


_KINDS = _Kinds()
