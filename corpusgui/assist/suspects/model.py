"""A model that chooses among candidates by how often each occurs in like contexts.

Every count leaves out the token that it is for. So the model is cross-validated at the cost of counting once, and its
few weights are the same for any number of labels.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array

LABEL_BITS = 20
_LABELS = np.uint64((1 << LABEL_BITS) - 1)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BATCH = 4096
_RIDGE = 3.0
_STEPS = 8
_BASIS = 4


def keys_of(columns: Iterable[Array]) -> Array:
    """A hash of each row, with room for a label in its low bits."""
    keys = None
    for column in columns:
        if keys is None:
            keys = column.astype(np.uint64, order="C")
        else:
            keys ^= keys >> np.uint64(32)
            np.add(keys, column, out=keys, dtype=np.uint64, casting="unsafe")
        keys *= _MIXER
    assert keys is not None
    keys &= ~_LABELS
    return keys


class Tally:
    """How often each label occurs with each key."""

    def __init__(self, keys: Array, labels: Array) -> None:
        # Label 0 counts for nothing, and keeps the table from being empty.
        packed: Array = np.append(keys | labels, np.uint64(0))
        packed.sort()
        firsts = np.flatnonzero(arrays.changes(packed))
        self._pairs, self._edges = packed[firsts], np.append(firsts, [len(packed)])

    def counts(self, keys: Array, labels: Array) -> tuple[Array, Array]:
        """For each key, the count of each label in its row, and that of all labels but 0."""
        order = np.argsort(keys)  # Searching in order stays in the cache.
        keys, wanted = keys[order], keys[order, None] | labels[order]
        found = np.searchsorted(self._pairs, wanted).clip(max=len(self._pairs) - 1)
        own, totals = np.empty(labels.shape, np.float32), np.empty(len(keys), np.float32)
        own[order] = (self._edges[found + 1] - self._edges[found]) * (self._pairs[found] == wanted)
        starts, ends = self._range(keys)
        totals[order] = self._edges[ends] - self._edges[starts]
        return own, totals

    def commonest(self, keys: Array, besides: Array, most: int) -> Array:
        """For each key, its commonest labels other than one. Those that it lacks are 0."""
        counts = np.diff(self._edges) * (self._pairs & _LABELS > 0)
        ranked = (self._pairs[np.lexsort((counts, self._pairs & ~_LABELS))] & _LABELS).astype(np.uint32)
        starts, ends = self._range(keys)
        places = ends[:, None] - 1 - np.arange(most + 1)
        labels = ranked.take(places, mode="clip") * (places >= starts[:, None])
        labels[labels == besides[:, None]] = 0
        return packed_left(labels, most)

    def _range(self, keys: Array) -> tuple[Array, Array]:
        return np.searchsorted(self._pairs, keys, "right"), np.searchsorted(self._pairs, keys | _LABELS, "right")


def packed_left(choices: Array, most: int) -> Array:
    """The first few distinct values of each row that are not 0, and then zeros."""
    choices = choices.copy()
    for column in range(1, choices.shape[1]):
        choices[(choices[:, :column] == choices[:, column, None]).any(axis=1), column] = 0
    return np.take_along_axis(choices, np.argsort(choices == 0, axis=1, kind="stable")[:, :most], axis=1)


def rarity(keys: Array, labels: Array) -> Array:
    """Roughly, for each token, how much likelier another label is than its own among those with its key."""
    bits = min(len(keys).bit_length() + 2, 23)
    shift = np.uint64(64 - bits)
    contexts, pairs = (keys >> shift).astype(np.int32), (((keys | labels) * _MIXER) >> shift).astype(np.int32)
    own = arrays.looked_up(np.bincount(pairs).astype(np.float32), pairs)
    best = np.zeros(1 << bits, np.float32)
    np.maximum.at(best, contexts, own)
    return np.log(arrays.looked_up(best, contexts) / (own - 0.7))


class Evidence(NamedTuple):
    """For each token, each of its candidates, and each kind of context. The first candidate is what it has now."""

    support: Array
    """How many others in such a context have made that choice."""
    totals: Array
    """How many could have. If that is the same for all candidates, it is given once."""
    possible: Array
    """By token and candidate."""

    def features(self, rows: Array | slice) -> Array:
        support, totals = self.support[rows], self.totals[rows]
        unseen = (support == 0).astype(np.float32)
        return np.concatenate([np.log1p(support), unseen, support / (totals + 1), unseen * np.log1p(totals)], axis=2)

    def judged(self, training: Array, sources: Sequence[int], check: Callable[[], None]) -> Array:
        """The log probability of each candidate, by a model for each source that sees the contexts up to it."""
        views = [np.array(sources) <= source for source in sorted(set(sources))]
        training = training[self.possible[training, 1]]
        features, masks = self.features(training), [np.tile(view, _BASIS) for view in views]
        features -= features[:, :1].copy()
        weights = np.zeros((features.shape[2], len(views)), np.float32)
        for number, mask in enumerate(masks):
            weights[mask, number] = _fitted(features[:, 1:, mask], self.possible[training, 1:], check)
        scores = np.empty((len(views), *self.possible.shape), np.float32)
        for at in range(0, len(self.possible), _BATCH):
            check()
            scores[:, at : at + _BATCH] = np.moveaxis(self.features(slice(at, at + _BATCH)) @ weights, 2, 0)
        scores[:, ~self.possible] = -1e4
        return scores - np.logaddexp.reduce(scores, axis=2, keepdims=True)


def _fitted(rivals: Array, possible: Array, check: Callable[[], None]) -> Array:
    """A conditional logit by Newton's method, from each rival's features less those of the right choice."""
    from scipy.sparse import csr_array

    owners, flat = np.nonzero(possible)[0], rivals[possible]
    weights = np.zeros(rivals.shape[2], np.float32)

    def judge(weights: Array) -> tuple[float, Array]:
        odds = np.exp((flat @ weights).clip(-30, 30), dtype=np.float64)
        sums = 1 + np.bincount(owners, odds, len(possible))
        return np.log(sums).sum() + _RIDGE / 2 * weights @ weights, (odds / sums[owners]).astype(np.float32)

    loss, shares = judge(weights)
    for _ in range(3 * _STEPS):
        check()
        live = np.flatnonzero(shares > 2e-4)  # The others add next to nothing to the curvature.
        own, (_, groups) = flat[live], np.unique(owners[live], return_inverse=True)
        means = csr_array((shares[live], (groups, np.arange(len(live)))), (len(live), len(live))) @ own
        means = means[: groups.max(initial=0) + 1]
        own *= np.sqrt(shares[live, None])
        curvature = (own.T @ own).astype(float) - means.T @ means + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, shares @ flat + _RIDGE * weights).astype(np.float32)
        for _ in range(_STEPS):
            if (trial := judge(weights - step))[0] < loss:
                break
            step /= 2
        gain, weights, (loss, shares) = loss - trial[0], weights - step, trial
        if gain < 0.003 * loss + 1e-3:
            break
    return weights
