"""The best labels of many sentences at once under a linear chain, and how probable they are."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array

FORBIDDEN = -150.0
"""The score of what cannot be. It is finite, and no other is lower, so that no product of probabilities is 0."""
_FLOOR = -60.0


class Decoded(NamedTuple):
    """An entry for each token."""

    best: Array
    entering: Array
    staying: Array
    """Summed from the first token on."""
    leaving: Array

    def probability(self, starts: Array, ends: Array) -> Array:
        """That all the best labels of each range of one sentence are right."""
        logs = self.entering[starts] + self.staying[ends - 1] - self.staying[starts] + self.leaving[ends - 1]
        return np.exp(np.minimum(logs, 0))


def decode(scores: Array, lengths: Array, transitions: Array, opening: Array, closing: Array) -> Decoded:
    """`scores` has a row for each token, and `opening` and `closing` add to the first and the last of a sentence."""
    edges = arrays.offsets(lengths)
    scores = np.maximum(scores - scores.max(axis=1, keepdims=True), _FLOOR).astype(np.float64)
    scores[edges[:-1]] += opening
    scores[edges[1:] - 1] += closing
    # The nth tokens of all sentences lie together, longest sentence first, so each step is one operation on a slice.
    firsts = edges[:-1][np.argsort(-lengths, kind="stable")]
    widths = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
    order = np.concatenate([firsts[:width] + step for step, width in enumerate(widths.tolist())])
    steps = [slice(start, end) for start, end in pairwise(arrays.offsets(widths).tolist())]
    pairs = [(slice(before.start, before.start + now.stop - now.start), now) for before, now in pairwise(steps)]
    scores = scores[order]
    best = _viterbi(scores.astype(np.float32), transitions.astype(np.float32), pairs)

    moves, emitted = np.exp(transitions), np.exp(scores)
    forward, backward, norms = emitted.copy(), np.ones_like(emitted), emitted.sum(axis=1)
    forward[steps[0]] /= norms[steps[0], None]
    for before, now in pairs:
        forward[now] *= forward[before] @ moves
        norms[now] = forward[now].sum(axis=1)
        forward[now] /= norms[now, None]
    rows = np.arange(len(scores))
    staying = scores[rows, best] - np.log(norms)
    for before, now in reversed(pairs):
        backward[before] = (emitted[now] * backward[now] / norms[now, None]) @ moves.T
        staying[now] += transitions[best[before], best[now]]
    back = np.argsort(order)
    entering, leaving = (np.log(np.maximum(own[rows, best], 1e-300))[back] for own in (forward, backward))
    return Decoded(best[back], entering, np.cumsum(staying[back]), leaving)


def _viterbi(totals: Array, transitions: Array, pairs: list[tuple[slice, slice]]) -> Array:
    for before, now in pairs:
        totals[now] += (totals[before].T[:, :, None] + transitions[:, None, :]).max(axis=0)
    best = totals.argmax(axis=1)
    for before, now in reversed(pairs):
        best[before] = (totals[before] + transitions.T[best[now]]).argmax(axis=1)
    return best
