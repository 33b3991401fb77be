"""What every miner shares: the patterns found so far, the limit on them, and the order of the work.

A pattern is stored as the pattern that it extends, and one more step. Miners extend many patterns at once, on whole
arrays, and go depth first, so that only a few batches of occurrences are in memory.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

MAX_PATTERNS = 1_000_000
MAX_ITEMS = 10_000_000
"""In all the patterns together."""
KEPT = 100_000
"""Past a limit, the search goes on for only this many: the most frequent, and among equals the shortest."""
KEPT_SUPPORT = 25_000_000
"""And for only so many that their supports add up to this, which bounds the time."""
NO_PATTERN = -1
BATCH = 1 << 16
_LONGEST = 1 << 20
_SLACK = 1.25


class Mined(NamedTuple):
    """A row for each pattern, after that of its parent."""

    ids: Array
    parents: Array
    items: Array
    depths: Array
    """Of the last node of a tree. The root's is 0, and so is that of every item of a sequence."""
    lengths: Array
    supports: Array
    weights: Array
    """The sum of the weights of its sentences."""

    @property
    def ranks(self) -> Array:
        """Lower than that of the parent, so a floor on it prunes the search."""
        return self.supports.astype(np.int64) * _LONGEST - self.lengths

    def take(self, rows: Array) -> "Mined":
        return Mined(*(column[rows] for column in self))


class Harvest:
    def __init__(self, min_support: int, max_length: int | None, limit: int, weights: Array | None) -> None:
        """`weights` has a number for each sentence."""
        self.min_support, self.max_length, self.weights = min_support, max_length or _LONGEST, weights
        self.is_cut = False
        self._floor = self._next = 0
        self._limits, self._totals = np.array([limit, MAX_ITEMS, np.inf]), np.zeros(3)
        """Of patterns, of items and of support."""
        self._parts = [Mined._make(np.empty(0, np.uint64 if name == "weights" else np.int64) for name in Mined._fields)]

    def needed(self, length: int) -> int:
        """The support that a pattern of this length must have."""
        return max(self.min_support, (self._floor + length) // _LONGEST + 1)

    @property
    def complete_from(self) -> int:
        """No pattern with this support is missing."""
        return self.needed(_LONGEST - 1)

    def add(
        self, parents: Array, items: Array, depths: Array, length: int, supports: Array, sentences: Callable[[], Array]
    ) -> Array:
        """Returns their ids. `sentences` gives those of the first pattern, then those of the second, and so on."""
        ids = np.arange(self._next, self._next + len(parents))
        weights = np.zeros(len(ids), np.uint64)
        if self.weights is not None and len(ids):
            weights = np.add.reduceat(self.weights.take(sentences()), arrays.offsets(supports)[:-1])
        self._parts.append(Mined(ids, parents, items, depths, np.full(len(ids), length), supports, weights))
        self._next += len(ids)
        self._totals += len(ids), length * len(ids), supports.sum()
        if (self._totals > self._limits * (_SLACK if self.is_cut else 1)).any():
            self.is_cut, self._limits = True, np.minimum(self._limits, [KEPT, MAX_ITEMS // 2, KEPT_SUPPORT])
            self._cut()
        return ids

    def result(self) -> Mined:
        """The parents are now given as rows."""
        self._cut()
        mined = self._parts[0]
        return mined._replace(
            parents=np.where(mined.parents == NO_PATTERN, NO_PATTERN, np.searchsorted(mined.ids, mined.parents))
        )

    def _cut(self) -> None:
        mined = Mined(*map(np.concatenate, zip(*self._parts, strict=True)))
        if self.is_cut:
            best = np.argsort(-mined.ranks, kind="stable")
            sums = np.arange(1, len(best) + 1), mined.lengths[best].cumsum(), mined.supports[best].cumsum()
            kept = min(np.count_nonzero(own <= limit) for own, limit in zip(sums, self._limits, strict=True))
            if kept < len(best):
                self._floor = max(self._floor, int(mined.ranks[best[kept]]))
            mined = mined.take(np.sort(best[:kept]))
        self._parts, self._totals[:] = [mined], (len(mined.ids), mined.lengths.sum(), mined.supports.sum())


class Level(Protocol):
    """Some patterns of one length, with their occurrences."""

    @property
    def length(self) -> int: ...

    @property
    def supports(self) -> Array: ...

    @property
    def costs(self) -> Array:
        """About how many items each can be extended by. 0 if it is not to be extended."""

    def extended(self, patterns: Array, harvest: Harvest) -> Self | None:
        """Add the frequent extensions of some of the patterns to the harvest."""


def explore(root: Level, harvest: Harvest, progress: Progress) -> None:
    stack = [(root, 0.0, 1.0, list(_batches(root)))]
    while stack:
        level, start, width, batches = stack[-1]
        if not batches:
            stack.pop()
            continue
        patterns, before, share = batches.pop()
        if not batches:
            stack.pop()
        progress.report(tr("Mining"), start + width * before, 1)
        patterns = patterns[level.supports[patterns] >= harvest.needed(level.length + 1)]
        longer = level.extended(patterns, harvest) if len(patterns) else None
        if longer and longer.length < harvest.max_length:
            stack.append((longer, start + width * before, width * share, list(_batches(longer))))


def _batches(level: Level) -> Iterator[tuple[Array, float, float]]:
    """Patterns, with the shares of the work before them and in them. The most frequent come last, to be done first."""
    costs = level.costs
    order = np.flatnonzero(costs)
    order = order[np.argsort(-level.supports[order], kind="stable")]
    done = arrays.offsets(costs[order])
    edges = [*np.flatnonzero(np.diff(done[:-1] // BATCH, prepend=-1)).tolist(), len(order)]
    for end, start in pairwise(reversed(edges)):
        yield order[start:end], done[start] / done[-1], (done[end] - done[start]) / done[-1]
