"""Mining by rightmost extension: FREQT for ordered subtrees, and the same for sequences with a limit on gaps.

An occurrence is known by its last node alone. Nodes are numbered so that those which can follow one are a few ranges.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array, changes
from corpusgui.stats.mining_harvest import NO_PATTERN, Harvest

Step = tuple[int, int]
"""An item, and its depth."""


class Reach(NamedTuple):
    """Ranges of nodes, each of which can follow an occurrence at some depth."""

    rows: Array
    depths: Array
    starts: Array
    ends: Array
    barred: Array | None = None
    """The root of the occurrence, to which a cycle leads back."""


class Space(Protocol):
    """Each array has a value for every node. Item 0 is in no pattern."""

    first_items: Array
    """What a node is at the start of a pattern."""
    items: Array
    sentences: Array
    starts: Array
    """The position of its first token."""
    sizes: Array

    def reach(self, nodes: Array, depths: Array) -> Iterator[Reach]: ...


class Chains:
    """Tokens, each followed by those within `gap` of it."""

    def __init__(self, items: Array, sentences: Array, positions: Array, gap: int | None) -> None:
        self.first_items = self.items = items
        self.sentences, self.starts, self.sizes = sentences, positions, np.broadcast_to(1, len(items))
        self._ends, self._gap = np.bincount(sentences).cumsum(), len(items) if gap is None else min(gap, len(items))

    def reach(self, nodes: Array, depths: Array) -> Iterator[Reach]:
        ends = np.minimum(nodes + (self._gap + 2), self._ends.take(self.sentences.take(nodes)))
        yield Reach(np.arange(len(nodes), dtype=np.int32), depths, nodes + 1, ends)


class Forest:
    """A node's next sibling in a pattern starts where it has ended, or later, as `<<` has it in a query."""

    def __init__(
        self, first_items: Array, items: Array, sentences: Array, starts: Array, sizes: Array, parents: Array
    ) -> None:
        """The nodes come by sentence, and the parent of a root is -1."""
        order, self._after = _by_family(parents, starts, sizes)
        numbers = np.full(len(order) + 1, -1, np.int32)
        numbers[order] = np.arange(len(order), dtype=np.int32)
        self.items, self.sentences, self.starts = items[order], sentences[order], starts[order]
        self.first_items = self.items if first_items is items else first_items[order]
        self.sizes, self._parents = sizes[order].astype(np.int16), numbers[parents[order]]
        self._first_children, self._children_ends = np.zeros((2, len(order) + 1), np.int32)
        firsts = np.flatnonzero(changes(self._parents))
        self._first_children[self._parents[firsts]] = firsts
        self._children_ends[self._parents[firsts]] = np.append(firsts[1:], [len(order)])

    def reach(self, nodes: Array, depths: Array) -> Iterator[Reach]:
        roots, rows = nodes, np.arange(len(nodes), dtype=np.int32)
        for depth in range(int(depths.max(initial=0))):
            roots = np.where(depths > depth, self._parents.take(roots), roots)
        yield Reach(rows, depths + 1, self._first_children.take(nodes), self._children_ends.take(nodes), roots)
        while len(inner := np.flatnonzero(depths)):
            rows, nodes, depths = rows.take(inner), nodes.take(inner), depths.take(inner)
            parents = self._parents.take(nodes)
            yield Reach(rows, depths, self._after.take(nodes), self._children_ends.take(parents), roots.take(rows))
            nodes, depths = parents, depths - 1


def _by_family(parents: Array, starts: Array, sizes: Array) -> tuple[Array, Array]:
    """An order that has siblings together, and in it, for each node, the first sibling after its end."""
    keys = np.where(parents < 0, 2 * np.arange(len(parents), dtype=np.int32) + 1, 2 * parents).astype(np.int64)
    keys <<= 32
    keys += starts
    order = np.argsort(keys, kind="stable").astype(np.int32)
    keys = keys[order]
    return order, np.searchsorted(keys, keys + sizes[order]).astype(np.int32)


def _followers(reach: Reach, groups: Array) -> tuple[Array, Array]:
    """The nodes in the ranges, in order and once for each group. Each comes with its range: the nearest before it."""
    some = np.flatnonzero(reach.starts < reach.ends)
    keys = (groups.take(some).astype(np.int64) << 32) + reach.starts.take(some)
    order = np.argsort(keys, kind="stable")
    some, keys = some.take(order), keys.take(order)
    starts = reach.starts.take(some)
    sizes = np.minimum(reach.ends.take(some) - starts, np.diff(keys, append=np.iinfo(np.int64).max))
    ranges, nodes = np.repeat(some.astype(np.int32), sizes), arrays.ranges(starts, sizes).astype(np.int32)
    if reach.barred is not None and not (allowed := nodes != reach.barred.take(ranges)).all():
        return ranges[allowed], nodes[allowed]
    return ranges, nodes


@dataclass
class Occurrences:
    space: Space
    length: int
    # For each pattern:
    ids: Array
    supports: Array
    depths: Array
    counts: Array
    nodes: Array
    """The last nodes of the first pattern's occurrences, then those of the second, and so on."""

    @staticmethod
    def of(space: Space) -> "Occurrences":
        """Of the empty pattern."""
        size, zero = np.array([len(space.items)]), np.zeros(1, np.int8)
        return Occurrences(space, 0, np.array([NO_PATTERN]), size, zero, size, zero)

    @property
    def costs(self) -> Array:
        return 2 * self.counts

    def extended(self, patterns: Array, harvest: Harvest) -> "Occurrences | None":
        parts = [self._frequent(*own, harvest) for own in self._candidates(patterns)]
        longer = Occurrences(self.space, self.length + 1, *map(np.concatenate, zip(*parts, strict=True)))
        return longer if len(longer.ids) else None

    def _candidates(self, patterns: Array) -> Iterator[tuple[Array, Array, Array, Array, Array]]:
        """Some patterns, and a depth for each. Then nodes that can follow there, with their pattern and their item."""
        if not self.length:
            nodes = np.arange(len(self.space.items), dtype=np.int32)
            yield patterns, self.depths, nodes, np.zeros_like(nodes), self.space.first_items
            return
        counts = self.counts[patterns]
        ends = self.nodes.take(arrays.ranges(arrays.offsets(self.counts)[patterns], counts))
        owners = np.repeat(np.arange(len(patterns), dtype=np.int32), counts)
        for reach in self.space.reach(ends, self.depths[patterns].take(owners)):
            groups, depths = owners.take(reach.rows), np.zeros(len(patterns), np.int8)
            depths[groups] = reach.depths
            ranges, nodes = _followers(reach, groups)
            yield patterns, depths, nodes, groups.take(ranges), self.space.items.take(nodes)

    def _frequent(
        self, patterns: Array, depths: Array, nodes: Array, groups: Array, items: Array, harvest: Harvest
    ) -> tuple[Array, ...]:
        # A stable sort by item leaves each item's nodes in the order of their patterns, and then of their sentences.
        order = arrays.stable_order(items)[np.count_nonzero(items == 0) :]
        nodes, groups, items = nodes[order], groups[order], items[order]
        sentences = self.space.sentences.take(nodes)
        is_new = changes(items) | changes(groups)
        firsts, is_counted = np.flatnonzero(is_new), is_new | changes(sentences)
        counts, supports = np.diff(firsts, append=len(nodes)), np.add.reduceat(is_counted, firsts, dtype=np.int64)
        is_frequent = supports >= harvest.needed(self.length + 1)
        is_kept, firsts, supports = np.repeat(is_frequent, counts), firsts[is_frequent], supports[is_frequent]
        groups = groups[firsts]
        new = self.ids[patterns[groups]], items[firsts], depths[groups]
        ids = harvest.add(*new, self.length + 1, supports, lambda: sentences[is_kept & is_counted])
        return ids, supports, depths[groups], counts[is_frequent], nodes[is_kept]


def traced(space: Space, steps: Sequence[Step]) -> Array:
    """One occurrence in each sentence that has the pattern: a row of nodes for each step."""
    nodes = np.flatnonzero(space.first_items == steps[0][0])
    trail, depth = [(nodes, nodes)], 0
    for item, wanted in steps[1:]:
        reach = next(own for own in space.reach(nodes, np.full(len(nodes), depth)) if own.depths[0] == wanted)
        ranges, nodes = _followers(reach, np.zeros_like(reach.rows))
        fits = space.items.take(nodes) == item
        nodes, depth = nodes[fits], wanted
        trail.append((nodes, reach.rows[ranges[fits]]))
    rows, result = np.flatnonzero(changes(space.sentences[nodes])), []
    for nodes, sources in reversed(trail):
        result.append(nodes[rows])
        rows = sources[rows]
    return np.array(result[::-1])
