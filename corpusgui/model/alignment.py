"""Two versions of a sentence whose tokens may differ: which tokens answer to which, and what differs."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile
from operator import eq
from typing import Literal, NamedTuple

from corpusgui.model import text, trees
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc

_STRUCTURE = ("word", "head", "deprel", "deps")
_MOST_COMPARISONS = 1 << 24


class Pair(NamedTuple):
    """Tokens of each side that stand for the same text. One side is empty where only the other has any."""

    left: range
    right: range


class Difference(NamedTuple):
    kind: Literal["tokens", "value", "chunks", "arc", "chunk arc"]  # untranslated
    left: range
    right: range
    """The tokens concerned, on each side."""
    name: str = ""
    """The attribute of a value, or the layer of chunks."""


def align(left: Sequence[str], right: Sequence[str]) -> list[Pair]:
    """The smallest runs of words that start and end at the same characters, white space aside."""
    sides = [["".join(word.split()) for word in words] for words in (left, right)]
    # A blank word gets a character of its own, which the other side has only if it has such a word too.
    sides = [[word or " " for word in words] for words in sides]
    own, other = ({at: n for n, at in enumerate(accumulate(map(len, words), initial=0))} for words in sides)
    cuts = {(0, 0), (len(left), len(right))}
    for start, other_start, size in _agreements("".join(sides[0]), "".join(sides[1])):
        shift = other_start - start
        cuts.update(
            (own[at], other[at + shift]) for at in range(start, start + size + 1) if at in own and at + shift in other
        )
    return [Pair(range(a, c), range(b, d)) for (a, b), (c, d) in pairwise(sorted(cuts))]


def _agreements(left: str, right: str) -> Iterator[tuple[int, int, int]]:
    first = sum(takewhile(bool, map(eq, left, right)))
    last = sum(takewhile(bool, map(eq, reversed(left[first:]), reversed(right[first:]))))
    yield from ((0, 0, first), (len(left) - last, len(right) - last, last))
    left, right = left[first : len(left) - last], right[first : len(right) - last]
    if len(left) * len(right) <= _MOST_COMPARISONS:  # The matcher's time grows with the product.
        for a, b, size in SequenceMatcher(None, left, right, False).get_matching_blocks():
            yield first + a, first + b, size


class Alignment:
    def __init__(self, left: Sentence, right: Sentence) -> None:
        self.left, self.right = left, right
        self.pairs = list(_token_pairs(left, right))
        self.same = {b[0]: a[0] for a, b in self.pairs if len(a) == len(b) == 1}
        """For each token on the right that is one token on the left, that token."""
        self.edges = {b.start: a.start for a, b in reversed(self.pairs)} | {len(right): len(left)}
        """The same for the places between tokens."""

    def differences(self) -> list[Difference]:
        """What rests on tokens or chunks that differ is left out, and so is what the right side has no place for."""
        return [*self._tokens(), *self._values(), *self._chunks(), *self._arcs()]

    def arc(self, difference: Difference) -> Arc | None:
        """The right side's arc, with its head as a token or chunk of the left. None if that has no such head."""
        if difference.kind == "arc":
            return _moved(trees.token_arcs(self.right)[difference.right.start], self.same)
        own, other = self._layers(difference.name)
        number = next(n for n, chunk in enumerate(other.chunks) if range(*chunk[:2]) == difference.right)
        return _moved(trees.chunk_arcs(self.right, other)[number], self._same_chunks(own, other))

    def _tokens(self) -> Iterator[Difference]:
        for own, other in self.pairs:
            if self.left.words[own.start : own.stop] != self.right.words[other.start : other.stop]:
                yield Difference("tokens", own, other)

    def _values(self) -> Iterator[Difference]:
        names = [name for name in self.right.columns if name not in _STRUCTURE]
        columns = [(name, self.left.stored(name), self.right.stored(name)) for name in names]
        for other, own in self.same.items():
            for name, left, right in columns:
                if left[own] != right[other]:
                    yield Difference("value", range(own, own + 1), range(other, other + 1), name)

    def _chunks(self) -> Iterator[Difference]:
        for name in self._shared_layers():
            own, other = ({edge for chunk in layer.chunks for edge in chunk[:2]} for layer in self._layers(name))
            common = sorted({0, len(self.right), *(edge for edge in other if self.edges.get(edge) in own)})
            for start, end in pairwise(common):
                left, inner = range(self.edges[start], self.edges[end]), other.intersection(range(start + 1, end))
                if (inner or own.intersection(left[1:])) and inner <= self.edges.keys():
                    yield Difference("chunks", left, range(start, end), name)

    def _arcs(self) -> Iterator[Difference]:
        layer = self.left.arc_layer()
        if not layer:
            own, other = trees.token_arcs(self.left), trees.token_arcs(self.right)
            for right, left in self.same.items():
                if _moved(other[right], self.same) not in (None, own[left]):
                    yield Difference("arc", range(left, left + 1), range(right, right + 1))
        elif layer.name in self._shared_layers():
            theirs = self._layers(layer.name)[1]
            same, arcs = self._same_chunks(layer, theirs), trees.chunk_arcs(self.right, theirs)
            for right, left in same.items():
                arc, chunk = _moved(arcs[right], same), layer.chunks[left]
                # Relations between tokens and between chunks are different sets of labels.
                if arc and (arc.head != chunk.head or (theirs.has_arcs and arc.relation != chunk.relation)):
                    yield Difference(
                        "chunk arc",  # untranslated
                        range(*chunk[:2]),
                        range(*theirs.chunks[right][:2]),
                        layer.name,
                    )

    def _shared_layers(self) -> list[str]:
        return [layer.name for layer in self.left.chunks if self.right.layer(layer.name)]

    def _layers(self, name: str) -> tuple[ChunkLayer, ChunkLayer]:
        own, other = self.left.layer(name), self.right.layer(name)
        assert own and other
        return own, other

    def _same_chunks(self, own: ChunkLayer, other: ChunkLayer) -> dict[int, int]:
        numbers: dict[object, int] = {chunk[:2]: n for n, chunk in enumerate(own.chunks) if chunk.start < chunk.end}
        places = (tuple(map(self.edges.get, chunk[:2])) for chunk in other.chunks)
        return {number: numbers[place] for number, place in enumerate(places) if place in numbers}


def _moved(arc: Arc, same: dict[int, int]) -> Arc | None:
    if arc.head == ROOT:
        return arc
    return arc._replace(head=same[arc.head]) if arc.head in same else None


def _token_pairs(left: Sentence, right: Sentence) -> Iterator[Pair]:
    """Written words are aligned first. The tokens of a multiword pair off if both sides have the same."""
    written = text.written_words(left), text.written_words(right)
    edges = [[0, *(end for _, end, _ in own)] for own in written]
    for pair in align(*([word for _, _, word in own] for own in written)):
        own, other = (range(places[run.start], places[run.stop]) for places, run in zip(edges, pair, strict=True))
        if left.words[own.start : own.stop] == right.words[other.start : other.stop]:
            yield from (Pair(range(a, a + 1), range(b, b + 1)) for a, b in zip(own, other, strict=True))
        else:
            yield Pair(own, other)
