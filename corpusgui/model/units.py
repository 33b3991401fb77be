"""Chunks, spans and phrases written as token columns, so that the index holds them as it holds any attribute.

A token's value lists the units that start at it, as JSON. A unit is [size, label, arcs in, relations out].
An arc in is [relation, distance to the token where its head starts, the head's rank there], or just
[relation] if its head is the root or is not in the sentence. The relations out are those of links
that leave the sentence.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from corpusgui.model import trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ChunkLayer, Multiword
from corpusgui.model.sentence import Sentence

HIDDEN = "#"
"""Starts the name of each of these columns. The rest is the kind of unit."""
CHUNK, SPAN, PHRASE = "chunk", "span", "phrase"
LEAVES = "#"
"""The kind whose units are the tokens that have a phrase as their parent."""
WRITTEN = "##written"
"""The column that has, at the first token of a multiword, its number of tokens and the written word."""


class _Unit(NamedTuple):
    start: int
    end: int
    label: str
    arcs: Sequence[tuple[str, int | None]]
    """Each with the number of its head among the units."""
    leaving: tuple[str, ...] = ()


def columns(sentence: Sentence) -> dict[str, list[str]]:
    found = {WRITTEN: written(len(sentence), [(0, sentence.multiwords)])} if sentence.multiwords else {}
    for layer in sentence.chunks:
        found[HIDDEN + layer.name] = _column(sentence, _chunks(sentence, layer))
    if sentence.chunks:
        found[HIDDEN + CHUNK] = found[HIDDEN + sentence.chunks[0].name]
    if sentence.spans:
        found[HIDDEN + SPAN] = _column(sentence, _spans(sentence))
    if sentence.phrases:
        phrases = _phrases(sentence)
        parents = {token: number for number, phrase in enumerate(sentence.phrases) for token in phrase.tokens}
        leaves = [_Unit(token, token + 1, "", [("", parent)]) for token, parent in parents.items()]
        found[HIDDEN + PHRASE] = _column(sentence, phrases)
        found[HIDDEN + LEAVES] = _column(sentence, leaves, phrases)
    return found


def written(size: int, multiwords: Iterable[tuple[int, Iterable[Multiword]]]) -> list[str]:
    """The WRITTEN column, from the multiwords of sentences that start at these tokens."""
    column = [ABSENT] * size
    for first, own in multiwords:
        for start, end, word, _ in own:
            column[first + start] = f"{end - start} {word}"
    return column


@lru_cache(maxsize=1 << 16)
def records(value: str) -> Sequence[Any]:
    """The units that a token's value lists."""
    return json.loads(value) if value.startswith("[") else ()


def _chunks(sentence: Sentence, layer: ChunkLayer) -> list[_Unit]:
    arcs = trees.chunk_arcs(sentence, layer)
    return [
        _Unit(chunk.start, chunk.end, chunk.label, () if head is None else [(relation, head)])
        for chunk, (head, relation) in zip(layer.chunks, arcs, strict=True)
    ]


def _spans(sentence: Sentence) -> list[_Unit]:
    numbers = {span.id: number for number, span in enumerate(sentence.spans)}
    arcs: list[list[tuple[str, int | None]]] = [[] for _ in sentence.spans]
    leaving: list[list[str]] = [[] for _ in sentence.spans]
    for label, source, target, _ in sentence.links:
        if target in numbers:
            arcs[numbers[target]].append((label, numbers.get(source)))
        elif source in numbers:
            leaving[numbers[source]].append(label)
    return [_Unit(s.start, s.end, s.label, arcs[n], tuple(leaving[n])) for n, s in enumerate(sentence.spans)]


def _phrases(sentence: Sentence) -> list[_Unit]:
    """A phrase reaches from the first token below it to the last."""
    phrases = sentence.phrases
    extents = [(len(sentence), 0)] * len(phrases)
    for number, phrase in enumerate(phrases):
        at: int | None = number
        while phrase.tokens and at is not None and 0 <= at < len(phrases):
            wider = min(extents[at][0], *phrase.tokens), max(extents[at][1], max(phrase.tokens) + 1)
            if wider == extents[at]:
                break
            extents[at], at = wider, phrases[at].parent
    return [_Unit(*extent, p.label, [("", p.parent)]) for extent, p in zip(extents, phrases, strict=True)]


def _column(sentence: Sentence, units: Sequence[_Unit], heads: Sequence[_Unit] | None = None) -> list[str]:
    places: dict[int | None, tuple[int, int]] = {}
    ranks: dict[int, int] = {}
    for number, unit in enumerate(units if heads is None else heads):
        if unit.start < unit.end:
            ranks[unit.start] = rank = ranks.get(unit.start, -1) + 1
            places[number] = unit.start, rank
    starting: dict[int, list[object]] = {}
    for start, end, label, arcs, leaving in units:
        if start < end:
            arriving = tuple([(r, places[h][0] - start, places[h][1]) if h in places else (r,) for r, h in arcs])
            starting.setdefault(start, []).append((end - start, label, arriving, leaving))
    column = [ABSENT] * len(sentence)
    for start, own in starting.items():
        column[start] = _json(tuple(own))
    return column


_json = lru_cache(maxsize=1 << 14)(json.dumps)
