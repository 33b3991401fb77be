"""Chunks, spans and phrases written as token columns, so that the index holds them as it holds any attribute.

A token's value lists the units that start at it, each as JSON. A unit is [size, label, arcs in, relations out].
An arc in is [relation, distance to the token where its head starts, the head's rank there], or just
[relation] if its head is the root or is not in the sentence. The relations out are those of links
that leave the sentence.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import add
from typing import Any, NamedTuple

import numpy as np

from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Multiword
from corpusgui.model.picked import Array, Picked, combined

HIDDEN = "#"
"""Starts the name of each of these columns. The rest is the kind of unit."""
CHUNK, SPAN, PHRASE = "chunk", "span", "phrase"
LEAVES = "#"
"""The kind whose units are the tokens that have a phrase as their parent."""
WRITTEN = "##written"
"""The column that has, at the first token of a multiword, its number of tokens and the written word."""
EMPTY = "##empty"
"""The column that marks the first token of each sentence that has empty nodes."""
DANGLERS = "##dangling "
"""Starts the name of the column that marks a layer's chunks whose head is not in the sentence."""


OUTSIDE = -1
"""The end of an arc that is the root, or is not in the sentence."""


class Units(NamedTuple):
    """Those of a run of sentences, through which the tokens are numbered."""

    starts: Array
    ends: Array
    labels: Sequence[str]


class Arcs(NamedTuple):
    """Their ends are numbers of units."""

    sources: Array
    targets: Array
    relations: Sequence[str]


def column(size: int, units: Units, arcs: Arcs, heads: Units | None = None) -> Picked:
    """The values of `size` tokens. The sources of the arcs are among `heads`, if that is given."""
    starts, ends, labels, relations = units.starts, units.ends, Picked.of(units.labels), Picked.of(arcs.relations)
    heads, inward, order = heads or units, arcs.targets >= 0, _order(units)
    sources, targets = arcs.sources[inward], arcs.targets[inward]
    ranks = np.append(_ranks(heads), [OUTSIDE])[sources]
    distances = np.where(ranks < 0, 0, np.append(heads.starts, [0])[sources] - starts[targets])
    is_first, blank = np.diff(starts[order], prepend=OUTSIDE) > 0, Picked.full(size, ABSENT)
    if is_first.all() and (not len(inward) or np.array_equal(arcs.targets, np.arange(len(starts)))):
        # A token has one unit at most, which has one arc or none. So few values differ.
        arriving = combined(_arc, relations, distances, ranks) if len(inward) else Picked.full(len(starts), "")
        return blank.placed(starts[order], combined(_alone, ends - starts, labels, arriving)[order])
    turns = np.full(len(starts) + 1, OUTSIDE)
    turns[order] = steps = np.arange(len(order))
    text = _woven(
        (steps, combined(_opening, is_first, (ends - starts)[order], labels[order])),
        (turns[targets], combined(_arc, relations[inward], distances, ranks)),
        (steps, Picked.full(len(order), "],[")),
        (turns[arcs.sources[~inward]], relations[~inward].compact().map(_json)),
        (steps, Picked.full(len(order), "]]")),
    )
    values = Picked(text.split("\n")[1:], np.arange(is_first.sum()))
    return blank.placed(starts[order[is_first]], values)


def phrase_columns(size: int, labels: Sequence[str], parents: Array, leaves: Array) -> dict[str, Picked]:
    """From the parent of each phrase, and of each token. A phrase reaches from the first token below it to the last."""
    tokens = np.flatnonzero(leaves >= 0)
    starts, ends = np.full(len(labels), size), np.zeros(len(labels), int)
    lower, firsts, lasts = leaves[tokens], tokens, tokens + 1
    while len(lower):  # Only what has grown is passed up, so a cycle ends too.
        sizes = ends[lower] - starts[lower]
        np.minimum.at(starts, lower, firsts)
        np.maximum.at(ends, lower, lasts)
        grown = np.flatnonzero(np.bincount(lower[(ends[lower] - starts[lower] > sizes) & (parents[lower] >= 0)]))
        lower, firsts, lasts = parents[grown], starts[grown], ends[grown]
    phrases, words = Units(starts, ends, labels), Units(tokens, tokens + 1, Picked.full(len(tokens), ""))
    return {
        HIDDEN + PHRASE: column(size, phrases, Arcs(parents, np.arange(len(labels)), Picked.full(len(labels), ""))),
        HIDDEN + LEAVES: column(size, words, Arcs(leaves[tokens], np.arange(len(tokens)), words.labels), phrases),
    }


def marks(size: int, tokens: Iterable[int]) -> list[str]:
    column = [ABSENT] * size
    for token in tokens:
        column[token] = "B"
    return column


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
    return json.loads(f"[{value}]") if value.startswith("[") else ()


def _order(units: Units) -> Array:
    """Those that are not empty, by their starts."""
    real = np.flatnonzero(units.starts < units.ends)
    return real[np.argsort(units.starts[real], kind="stable")]


def _ranks(units: Units) -> Array:
    """Each unit's place among those that start at its token. An empty one has none."""
    order, ranks = _order(units), np.full(len(units.starts), OUTSIDE)
    ranks[order] = np.arange(len(order)) - np.searchsorted(units.starts[order], units.starts[order])
    return ranks


def _woven(*strands: tuple[Array, Picked]) -> str:
    """For each turn, the texts that each strand has for it, with commas between those of one strand."""
    keys = np.concatenate([turns * len(strands) + number for number, (turns, _) in enumerate(strands)])
    order = np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :]
    texts = reduce(add, (own for _, own in strands))[order]
    repeated = np.flatnonzero(np.diff(keys[order]) == 0)
    return "".join(texts.placed(repeated, texts[repeated].compact().map(lambda text: text + ",")))


_json = lru_cache(maxsize=1 << 12)(json.dumps)


@lru_cache(maxsize=1 << 14)
def _opening(is_first: bool, size: int, label: str) -> str:
    return ("\n" if is_first else ",") + f"[{size},{_json(label)},["


def _alone(size: int, label: str, arriving: str) -> str:
    return f"[{size},{_json(label)},[{arriving}],[]]"


@lru_cache(maxsize=1 << 14)
def _arc(relation: str, distance: int, rank: int) -> str:
    return f"[{_json(relation)}]" if rank < 0 else f"[{_json(relation)},{distance},{rank}]"
