"""PrefixSpan for sequences with any gaps.

A pattern's projection holds the rest of each of its sentences, after the earliest match. It keeps only the items that
are frequent in it, since no other can follow later either. An item's support is the number of its last occurrences.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.stats.mining_harvest import NO_PATTERN, Harvest

_SPARSE = 8
"""With so many more possible extensions than tokens, sorting is quicker than a table of counts."""


class _Text(NamedTuple):
    sentences: Array
    previous: Array
    """For each token, the one before it with the same item, or -1."""
    closed: bool


@dataclass
class Projections:
    text: _Text
    length: int
    # For each pattern:
    ids: Array
    supports: Array
    costs: Array
    first_rows: Array
    first_choices: Array
    choices: Array
    """How many items can follow. They are consecutive in `items`."""
    items: Array
    # For each row, which is a sentence of a pattern:
    starts: Array
    sizes: Array
    matched: Array
    """The token at which the match ends."""
    # For each token of the projections:
    tokens: Array
    codes: Array
    """Twice its place in `items`, and 1 more if the item does not come again in the sentence."""

    @staticmethod
    def of(items: Array, sentences: Array, closed: bool) -> "Projections":
        """Of the empty pattern, from the item and the sentence of each token."""
        order = arrays.stable_order(items)
        again = np.flatnonzero((np.diff(items[order]) == 0) & (np.diff(sentences[order]) == 0))
        previous, codes = np.full(len(items), -1, np.int32), 2 * items.astype(np.int32) + 1
        previous[order[again + 1]] = order[again]
        codes[order[again]] -= 1
        starts = np.flatnonzero(np.diff(sentences, prepend=-1))
        choices = int(items.max(initial=0)) + 1
        pattern = np.array([[NO_PATTERN], [len(starts)], [len(items)], [0], [0], [choices]])
        rows = starts, np.diff(starts, append=len(items)), starts - 1
        tokens = np.arange(len(items), dtype=np.int32)
        return Projections(_Text(sentences, previous, closed), 0, *pattern, np.arange(choices), *rows, tokens, codes)  # type: ignore[call-arg]

    def extended(self, patterns: Array, harvest: Harvest) -> "Projections | None":
        length, supports = self.length + 1, self.supports[patterns]
        rows = arrays.ranges(self.first_rows[patterns], supports)
        sizes, cells = self.sizes.take(rows), arrays.offsets(self.choices[patterns])
        shifts = cells[:-1] - self.first_choices[patterns]
        owners = np.repeat(np.arange(len(rows)), sizes)
        places = (self.starts.take(rows) - arrays.offsets(sizes)[:-1]).take(owners)
        places += np.arange(len(places))
        keys = np.repeat(2 * shifts, supports).take(owners)
        keys += self.codes.take(places)

        used, size = None, int(cells[-1])
        if size > _SPARSE * len(keys):
            used, dense = np.unique(keys >> 1, return_inverse=True)
            keys, size = 2 * dense + (keys & 1), len(used)
        counts = np.bincount(keys, minlength=2 * size)[1::2]
        frequent = np.flatnonzero(counts >= harvest.needed(length))
        if not len(frequent):
            return None
        chosen, supports = frequent if used is None else used[frequent], counts[frequent]
        parents = np.searchsorted(cells, chosen, "right") - 1
        items = self.items[chosen - shifts[parents]]
        new = self.ids[patterns][parents], items, np.zeros_like(items)
        if length == harvest.max_length and harvest.weights is None:
            harvest.add(*new, length, supports, lambda: supports)
            return None

        table = np.full((size, 2), -1, np.int32)
        table[frequent] = np.arange(2 * len(frequent)).reshape(-1, 2)
        codes = table.ravel().take(keys)
        kept = np.flatnonzero(codes >= 0)
        codes, owners, tokens = codes.take(kept), owners.take(kept), self.tokens.take(places.take(kept))
        is_first = self.text.previous.take(tokens) <= self.matched.take(rows).take(owners)
        firsts = np.flatnonzero(is_first)
        firsts = firsts.take(arrays.stable_order((codes.take(firsts) >> 1).astype(np.min_scalar_type(len(items)))))
        edges = arrays.offsets(np.bincount(owners, minlength=len(rows)))
        owners, matched, starts = owners.take(firsts), tokens.take(firsts), firsts + 1
        sizes, first_rows = edges[1:].take(owners) - starts, arrays.offsets(supports)[:-1]

        alive = np.ones(len(items), bool)
        if self.text.closed and length < harvest.max_length:
            # A pattern of the greatest length counts as closed, so the way to one must stay open.
            alive = np.add.reduceat(sizes >= harvest.max_length - length, first_rows, dtype=int) >= harvest.min_support
            alive |= ~_skips(np.where(is_first, codes >> 1, -1), edges.take(owners), firsts, supports)
        ids = np.full(len(items), NO_PATTERN)
        new = new[0][alive], items[alive], new[2][alive]
        ids[alive] = harvest.add(
            *new, length, supports[alive], lambda: self.text.sentences.take(matched[np.repeat(alive, supports)])
        )
        siblings = np.bincount(parents)
        choices = arrays.offsets(siblings)[parents], siblings[parents], items
        costs = np.add.reduceat(sizes, first_rows) * alive
        return Projections(
            self.text, length, ids, supports, costs, first_rows, *choices, starts, sizes, matched, tokens, codes
        )


def _skips(items: Array, starts: Array, ends: Array, supports: Array) -> Array:
    """For each pattern, whether one and the same item stands before its last in all its sentences.

    Then nothing that starts with the pattern is closed: this is BIDE's BackScan, for the last gap. Each row is a range
    of `items`, in which a repeat is -1. What the first row has is looked for in the second, and so on.
    """
    first_rows, stride = arrays.offsets(supports)[:-1], len(items) + 1
    index = np.flatnonzero(items >= 0)
    index = np.append(np.sort(items[index].astype(np.int64) * stride + index), [np.iinfo(np.int64).max])
    sizes = (ends - starts)[first_rows]
    skips = np.zeros(len(supports), bool)
    for some in np.array_split(np.arange(len(supports)), int(sizes.sum()) // (1 << 20) + 1):
        patterns = np.repeat(some, sizes[some])
        wanted = items[arrays.ranges(starts[first_rows[some]], sizes[some])].astype(np.int64) * stride
        patterns, wanted, row = patterns[wanted >= 0], wanted[wanted >= 0], 1
        while len(patterns):
            is_done = supports[patterns] == row
            skips[patterns[is_done]] = True
            patterns, wanted = patterns[~is_done], wanted[~is_done]
            rows = first_rows[patterns] + row
            is_there = index[np.searchsorted(index, wanted + starts[rows])] < wanted + ends[rows]
            patterns, wanted, row = patterns[is_there], wanted[is_there], row + 1
    return skips
