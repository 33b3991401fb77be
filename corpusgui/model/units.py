"""Chunks, spans and phrases written as token columns, so that the index holds them as it holds any attribute.

A token's value lists the units that start at it, each as JSON. A unit is [size, label, arcs in, relations out].
An arc in is [relation, distance to the token where its head starts, the head's rank there], or just
[relation] if its head is the root or is not in the sentence. The relations out are those of links
that leave the sentence.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, repeat
from typing import Any, NamedTuple

import numpy as np

from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Multiword

Array = np.ndarray[Any, Any]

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


def column(size: int, units: Units, arcs: Arcs, heads: Units | None = None) -> list[str]:
    """The values of `size` tokens. The sources of the arcs are among `heads`, if that is given."""
    starts, ends, labels = units
    heads, owners = heads or units, np.where(starts < ends, starts, OUTSIDE)
    inward = arcs.targets >= 0
    sources, targets = arcs.sources[inward], arcs.targets[inward]
    ranks = np.append(_ranks(heads), OUTSIDE)[sources]
    distances = np.where(ranks < 0, 0, np.append(heads.starts, 0)[sources] - starts[targets])
    relations = arcs.relations if len(targets) == len(inward) else compress(arcs.relations, inward.tolist())
    if np.array_equal(targets, np.arange(len(starts))) and inward.all():  # A tree, as chunks and phrases mostly are.
        texts = map(_node, (ends - starts).tolist(), labels, relations, distances.tolist(), ranks.tolist())
        return _gathered(texts, owners, size, ABSENT)
    arriving = _gathered(map(_arc, relations, distances.tolist(), ranks.tolist()), targets, len(starts))
    leaving: Iterable[str] = repeat("")
    if len(targets) < len(inward):
        names = map(_json, compress(arcs.relations, (~inward).tolist()))
        leaving = _gathered(names, arcs.sources[~inward], len(starts))
    return _gathered(map(_record, (ends - starts).tolist(), labels, arriving, leaving), owners, size, ABSENT)


def phrase_columns(size: int, labels: Sequence[str], parents: Array, leaves: Array) -> dict[str, list[str]]:
    """From the parent of each phrase, and of each token. A phrase reaches from the first token below it to the last."""
    tokens = np.flatnonzero(leaves >= 0)
    starts, ends = np.full(len(labels), size), np.zeros(len(labels), int)
    lower, firsts, lasts = leaves[tokens], tokens, tokens + 1
    while len(lower):  # Only what has grown is passed up, so a cycle ends too.
        sizes = ends[lower] - starts[lower]
        np.minimum.at(starts, lower, firsts)
        np.maximum.at(ends, lower, lasts)
        grown = np.unique(lower[(ends[lower] - starts[lower] > sizes) & (parents[lower] >= 0)])
        lower, firsts, lasts = parents[grown], starts[grown], ends[grown]
    phrases, words = Units(starts, ends, labels), Units(tokens, tokens + 1, [""] * len(tokens))
    return {
        HIDDEN + PHRASE: column(size, phrases, Arcs(parents, np.arange(len(labels)), [""] * len(labels))),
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


def _ranks(units: Units) -> Array:
    """Each unit's place among those that start at its token. An empty one has none."""
    real = np.flatnonzero(units.starts < units.ends)
    order = real[np.argsort(units.starts[real], kind="stable")]
    ranks = np.full(len(units.starts), OUTSIDE)
    ranks[order] = np.arange(len(order)) - np.searchsorted(units.starts[order], units.starts[order])
    return ranks


def _gathered(texts: Iterable[str], owners: Array, size: int, nothing: str = "") -> list[str]:
    """For each of `size` owners, its texts in their order with commas between them."""
    cells = np.fromiter(texts, object, len(owners))
    if (owners[1:] <= owners[:-1]).any():
        order = np.argsort(owners, kind="stable")
        owners, cells = owners[order], cells[order]
        firsts = np.flatnonzero(np.diff(owners, prepend=OUTSIDE - 1))
        cells[:-1][owners[1:] == owners[:-1]] += ","
        owners, cells = owners[firsts], np.add.reduceat(cells, firsts)
    elif len(owners) == size and (not size or owners[0] >= 0):
        return cells.tolist()
    result = np.full(size + 1, nothing, object)
    result[owners] = cells
    return result[:size].tolist()


_json = lru_cache(maxsize=1 << 12)(json.dumps)


@lru_cache(maxsize=1 << 14)
def _arc(relation: str, distance: int, rank: int) -> str:
    return f"[{_json(relation)}]" if rank < 0 else f"[{_json(relation)},{distance},{rank}]"


@lru_cache(maxsize=1 << 16)
def _record(size: int, label: str, arriving: str, leaving: str) -> str:
    return f"[{size},{_json(label)},[{arriving}],[{leaving}]]"


@lru_cache(maxsize=1 << 16)
def _node(size: int, label: str, relation: str, distance: int, rank: int) -> str:
    return _record(size, label, _arc(relation, distance, rank), "")
