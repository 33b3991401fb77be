"""Binary decision trees whose questions are sets of values, grown for many groups of evidence at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array

MAX_DEPTH = 24
SMOOTHING, VALUE_COST, SPLIT_COST = 4.0, 0.6, 3.0
HOPELESS = 0.01
"""Below the first questions, a node with a smaller share of true rows is not worth the time."""


class Forest(NamedTuple):
    """The roots come first, one for each group. A split's `yes` child is followed by its `no` child."""

    parent: Array
    feature: Array
    yes: Array
    """-1 for a leaf."""
    values: dict[int, list[int]]
    leaf: Array
    """Where each row ends, whether it was grown on or held out."""

    def path(self, node: int) -> tuple[int, list[tuple[int, list[int], bool]]]:
        """The root, and the feature, the values and the answer of each question from the root down."""
        steps = []
        while (above := int(self.parent[node])) >= 0:
            steps.append((int(self.feature[above]), self.values[above], bool(node == self.yes[above])))
            node = above
        return node, steps[::-1]


def grow(columns: Sequence[Array], truth: Array, groups: Array, used: Array, progress: Progress) -> Forest:
    """One tree for each group, from the rows that are `used`. The value 0 is never asked about."""
    width = int(groups.max()) + 1
    parents, features, yeses, values = [np.full(width, -1)], [], [], dict[int, list[int]]()
    sizes = [int(column.max()) + 1 for column in columns]
    leaf, rows, node, first = groups.astype(np.int64), np.arange(len(truth)), groups.astype(np.int64), 0
    for depth in range(MAX_DEPTH + 1):
        progress.check()
        own, at = rows[used[rows]], node[used[rows]]
        total, good = np.bincount(at, minlength=width), np.bincount(at, truth[own], width)
        mixed = ((good > np.maximum(HOPELESS * total * (depth > 1), 1)) & (good < total) & (depth < MAX_DEPTH))[at]
        own, at = own[mixed], at[mixed]
        best, feature, chosen, answers = np.full(width, SPLIT_COST), np.full(width, -1), [], truth[own]
        for number, (column, size) in enumerate(zip(columns, sizes, strict=True) if len(own) else ()):
            gain, keys = _best_sets(at * size + column[own], answers, size, total, good)
            feature[gain > best], best = number, np.maximum(gain, best)
            chosen.append(keys)
        split = feature >= 0
        child = 2 * (np.cumsum(split) - 1)
        features.append(feature)
        yeses.append(np.where(split, first + width + child, -1))
        if not split.any():
            break
        rows, node = rows[split[node]], node[split[node]]
        asked, no = feature[node], np.zeros(len(rows), bool)
        for number in np.unique(feature[split]).tolist():
            size, here = sizes[number], np.flatnonzero(asked == number)
            keys = chosen[number][feature[chosen[number] // size] == number]
            no[here] = ~np.isin(node[here] * size + columns[number][rows[here]], keys)
            for key in keys.tolist():
                values.setdefault(first + key // size, []).append(key % size)
        parents.append(np.repeat(first + np.flatnonzero(split), 2))
        node, first, width = child[node] + no, first + width, 2 * int(split.sum())
        leaf[rows] = first + node
    return Forest(np.concatenate(parents), np.concatenate(features), np.concatenate(yeses), values, leaf)


def _best_sets(keys: Array, truth: Array, size: int, total: Array, good: Array) -> tuple[Array, Array]:
    """Each node's gain from its best set of one feature's values, and those sets as node * size + value.

    Every value in a set must pay for being named, which keeps sets short and rare words out.
    """
    if len(total) * size < 4 * len(keys):
        both = np.bincount(keys * 2 + truth, minlength=2 * len(total) * size)
        pairs = np.flatnonzero(both[::2] + both[1::2])
        p, n = both[1::2][pairs], both[::2][pairs] + both[1::2][pairs]
    else:
        ordered = np.sort(keys * 2 + truth)
        starts = np.flatnonzero(np.diff(ordered >> 1, prepend=-1))
        pairs, p, n = ordered[starts] >> 1, np.add.reduceat(ordered & 1, starts), np.diff(starts, append=len(keys))
    node = pairs // size
    cost = VALUE_COST * np.log(np.maximum(np.bincount(node, minlength=len(total)), 1))
    keep = np.flatnonzero((n > 1) & (pairs % size > 0))
    keep = keep[_gain(p[keep], n[keep], good[node[keep]], total[node[keep]]) > cost[node[keep]]]
    gains = np.zeros(len(total))
    if not len(keep):
        return gains, keep
    pairs, p, n, node = pairs[keep], p[keep], n[keep], node[keep]
    lean = (p - n * good[node] / total[node]) / (n + SMOOTHING)
    side = node * 2 + (lean > 0)
    order = np.argsort(side - np.abs(lean) / 2, kind="stable")
    pairs, p, n, node, side = pairs[order], p[order], n[order], node[order], side[order]
    places = np.arange(len(side))
    start = np.maximum.accumulate(np.where(np.diff(side, prepend=-1), places, 0))
    ps, ns = np.cumsum(p), np.cumsum(n)
    gain = _gain(ps - (ps - p)[start], ns - (ns - n)[start], good[node], total[node])
    gain -= cost[node] * (places - start + 1)
    np.maximum.at(gains, node, gain)
    cut = np.full(len(total), -1)
    top = np.flatnonzero(gain == gains[node])
    cut[node[top]] = top
    return gains, pairs[(places <= cut[node]) & (start == start[cut[node]])]


def _gain(p: Array, n: Array, good: Array, total: Array) -> Array:
    """The log-likelihood won by setting n rows, p of them true, apart from the rest."""
    gain: Array = _fit(p, n) + _fit(good - p, total - n) - _fit(good, total)
    return gain


def _fit(p: Array, n: Array) -> Array:
    fit: Array = p * np.log(np.maximum(p, 1)) + (n - p) * np.log(np.maximum(n - p, 1)) - n * np.log(np.maximum(n, 1))
    return fit
