"""The formulas, as docs/tools/statistics.md states them."""

from itertools import pairwise
from typing import Any

import numpy as np

from corpusgui.base.language import marked
from corpusgui.index import arrays
from corpusgui.index.arrays import Array, changes

Number = Array | float
_BLOCK = 1 << 16


def per_million(counts: Array, tokens: Number) -> Array:
    return counts * 1e6 / np.maximum(tokens, 1)


def log_dice(counts: Array, one: Number, other: Number) -> Array:
    return 14 + np.log2(2 * counts / (one + other))


def association(counts: Array, frequencies: Array, pairs: Number, hits: Number, tokens: Number) -> dict[str, Array]:
    expected = pairs * (frequencies / tokens)
    # Windows overlap, so a token may be counted more often than it occurs.
    elsewhere = np.maximum(frequencies - counts, 0)
    cells = [[counts, pairs - counts], [elsewhere, np.maximum(tokens - pairs - elsewhere, 0)]]
    total = sum(cells[0]) + sum(cells[1])
    terms = (_term(row[at], sum(row) * ((cells[0][at] + cells[1][at]) / total)) for row in cells for at in (0, 1))
    return {
        marked("mi"): np.log2(counts / expected),
        marked("t_score"): (counts - expected) / np.sqrt(counts),
        marked("log_likelihood"): _signed(2 * sum(terms), counts < expected),
        marked("log_dice"): log_dice(counts, hits, frequencies),
    }


def keyness(counts: Array, others: Array, tokens: int, other_tokens: int) -> dict[str, Array]:
    share = (counts + others) / (tokens + other_tokens)
    likelihood = 2 * (_term(counts, tokens * share) + _term(others, other_tokens * share))
    return {
        marked("log_likelihood"): _signed(likelihood, counts * other_tokens < others * tokens),
        marked("log_ratio"): np.log2((np.maximum(counts, 0.5) / tokens) / (np.maximum(others, 0.5) / other_tokens)),
    }


def dispersion(ids: Array, edges: Array, shares: Array, counts: Array) -> tuple[Array, Array]:
    """For each id, the number of documents that have it, and Gries's DP.

    The items of each document start at its edge, and `shares` are the documents' shares of all tokens.
    """
    documents, overlap, totals = np.zeros(len(counts), np.int64), np.zeros(len(counts)), counts.astype(float)
    # Blocks of whole documents that stay in the processor's cache, and whose keys mostly fit in 32 bits.
    most = max((1 << 32) >> len(counts).bit_length(), 256)
    cuts = np.searchsorted(edges, np.arange(0, edges[-1], _BLOCK))
    for first, end in pairwise(np.union1d(cuts, [*range(0, len(shares), most), len(shares)]).tolist()):
        bits = (end - first - 1).bit_length()
        kind: type[np.unsignedinteger[Any]] = np.uint32 if len(counts) << bits <= 1 << 32 else np.uint64
        keys = ids[edges[first] : edges[end]].astype(kind)
        keys <<= kind(bits)
        keys |= np.repeat(np.arange(end - first, dtype=kind), np.diff(edges[first : end + 1]))
        keys.sort()
        starts = np.flatnonzero(changes(keys))
        distinct = keys.take(starts).astype(np.intp)
        own = distinct >> bits
        expected = totals.take(own) * arrays.looked_up(shares[first:end], distinct & (1 << bits) - 1)
        np.add.at(documents, own, 1)
        np.add.at(overlap, own, np.minimum(np.diff(starts, append=len(keys)), expected))
    return documents, np.maximum(1 - overlap / np.maximum(totals, 1), 0)


def _term(observed: Array, expected: Array) -> Array:
    return observed * np.log(np.divide(observed, expected, out=np.ones(len(observed)), where=observed > 0))


def _signed(likelihood: Number, is_rarer: Array) -> Array:
    return np.maximum(likelihood, 0) * np.where(is_rarer, -1, 1)
