"""Pieces of sentences with up to two slots, as arrays, and the numbers by which they are looked up.

A pattern is six edges: its start, the two ends of each slot, and its end. A slot that it lacks is empty, at its end.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array

LONGEST = 20
"""Tokens in a registered piece, with those that its slots stand for."""
LARGEST = 10
"""Tokens outside the slots, if it has any."""
_LONGEST_IN_CHAIN = 5
MIXER = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(MIXER), -1, 1 << 64))
_PLACES = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0xD6E8FEB86659FD93], np.uint64)


@lru_cache(maxsize=200_000)
def _code(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest())


def reach(heads: Sequence[int]) -> int:
    """The longest piece of a sentence. In a mere chain every run is a subtree, and long ones would be too many."""
    return _LONGEST_IN_CHAIN if all(head == n for n, head in enumerate(heads[:-1], 1)) else LONGEST


def codes(words: Iterable[str]) -> Array:
    return np.fromiter(map(_code, words), np.uint64)


class Keys:
    """The same words around the same slots have the same key, wherever they stand."""

    def __init__(self, coded: Array) -> None:
        self._sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(coded * np.full(len(coded), MIXER).cumprod())])
        self._shifts = np.full(len(coded) + 1, _INVERSE).cumprod()

    def __call__(self, edges: Array) -> Array:
        runs = (self._sums[edges[:, 1::2]] - self._sums[edges[:, ::2]]) * self._shifts[edges[:, ::2]]
        return runs @ _PLACES + slots(edges).astype(np.uint64)


def slots(edges: Array) -> Array:
    return (edges[:, 1] < edges[:, 2]).astype(np.int64) + (edges[:, 3] < edges[:, 4])


def total(sums: Array, edges: Array) -> Array:
    """Of some value of the tokens outside the slots, given its running sums."""
    own = sums[edges]
    return own[:, 1] - own[:, 0] + own[:, 3] - own[:, 2] + own[:, 5] - own[:, 4]


def running(values: Array) -> Array:
    return np.concatenate([[0], np.cumsum(values)])


def edges_of(spans: Array, combinations: Array) -> Array:
    """The slots are put in the order in which they stand."""
    whole, first, second = (spans[combinations[:, n]] for n in range(3))
    first = np.where(combinations[:, 1:2] < 0, whole[:, 1:], first)
    second = np.where(combinations[:, 2:] < 0, whole[:, 1:], second)
    swapped = first[:, :1] > second[:, :1]
    return np.hstack([whole[:, :1], np.where(swapped, second, first), np.where(swapped, first, second), whole[:, 1:]])


def combinations(spans: Array, may_hold: Array, may_fill: Array) -> Array:
    """Rows of a span and its two slots, or -1. The spans are sorted by their starts."""
    starts, ends = spans.T
    sizes, fillers, holders = ends - starts, np.flatnonzero(may_fill), np.flatnonzero(may_hold)
    outer, inner = _between(starts[fillers], starts[holders], ends[holders])
    outer, inner = holders[outer], fillers[inner]
    fits = (ends[inner] <= ends[outer]) & (sizes[inner] < sizes[outer])
    outer, inner = outer[fits], inner[fits]
    rest, order = sizes[outer] - sizes[inner], outer.astype(np.int64) << 32
    first, second = _between(order + starts[inner], order + ends[inner] + 1, order + ends[outer])
    small = rest[first] - sizes[inner[second]] <= LARGEST
    first, second, none = first[small], second[small], np.full(max(len(spans), len(outer)), -1)
    return np.vstack(
        [
            np.column_stack([np.arange(len(spans)), none[: len(spans)], none[: len(spans)]]),
            np.column_stack([outer, inner, none[: len(outer)]])[rest <= LARGEST],
            np.column_stack([outer[first], inner[first], inner[second]]),
        ]
    ).astype(np.int32)


def _between(values: Array, lows: Array, highs: Array) -> tuple[Array, Array]:
    """Each range's number, with the place of each sorted value that lies in it."""
    firsts = np.searchsorted(values, lows)
    sizes = (np.searchsorted(values, highs) - firsts).clip(0)
    return np.repeat(np.arange(len(lows)), sizes), arrays.ranges(firsts, sizes)


def shingles(coded: Array) -> Array:
    """For each token, its own code and that of it with the next."""
    return np.column_stack([coded, coded * MIXER + np.append(coded[1:], np.uint64(0))])
