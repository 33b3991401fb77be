"""Closed patterns: those that no longer pattern contains while occurring in just the same sentences."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array
from corpusgui.stats.mining_harvest import NO_PATTERN, Mined
from corpusgui.stats.mining_items import Item

Steps = tuple[tuple[Item, int], ...]
"""Items, each with its depth."""


def closed(mined: Mined, steps: Callable[[int], Steps], are_trees: bool, progress: Progress) -> Array:
    """A bool for each pattern. The weights must be random, so that equal sums stand for equal sets of sentences."""
    is_closed, children = np.ones(len(mined.ids), bool), np.flatnonzero(mined.parents != NO_PATTERN)
    parents = mined.parents[children]
    is_closed[parents[mined.supports[parents] == mined.supports[children]]] = False
    # A sequence lies in a closed one, if in any. A tree is compared with all that have one node more.
    rows = np.arange(len(is_closed)) if are_trees else np.flatnonzero(is_closed)
    rows = rows[np.lexsort((-mined.lengths[rows], mined.supports[rows], mined.weights[rows]))]
    changes = np.flatnonzero((np.diff(mined.weights[rows]) != 0) | (np.diff(mined.supports[rows]) != 0)) + 1
    lengths = mined.lengths[rows].tolist()
    for start, end in pairwise([0, *changes.tolist(), len(rows)] if len(rows) else []):
        if lengths[start] == lengths[end - 1]:
            continue
        longer: list[Steps] = []
        maximal: list[Steps] = []
        for _, places in groupby(range(start, end), lengths.__getitem__):
            progress.report(tr("Finding the closed patterns"), start, len(rows))
            own = {steps(row): row for row in rows[list(places)].tolist()}
            left = {pattern for pattern, row in own.items() if is_closed[row]}
            for other in longer if left else ():
                left.difference_update(_subtrees(other) if are_trees else _subsequences(other))
            if not are_trees:
                left = {pattern for pattern in left if not _is_in_any(pattern, maximal, progress)}
                maximal += left
            is_closed[[row for pattern, row in own.items() if pattern not in left]] = False
            longer = list(own)
    return is_closed


def _subsequences(steps: Steps) -> Iterator[Steps]:
    return (steps[:place] + steps[place + 1 :] for place in range(len(steps)))


def _subtrees(steps: Steps) -> Iterator[Steps]:
    """Without one leaf, or without a root that has one child."""
    depths = [depth for _, depth in steps]
    for place, (depth, following) in enumerate(pairwise([*depths, 0])):
        if following <= depth:
            yield steps[:place] + steps[place + 1 :]
    if depths.count(1) == 1:
        yield tuple((item if depth > 1 else item._replace(relation=""), depth - 1) for item, depth in steps[1:])


def _is_in_any(steps: Steps, others: Sequence[Steps], progress: Progress) -> bool:
    progress.check()
    return any(all(step in rest for step in steps) for rest in map(iter, others))
