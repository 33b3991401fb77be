"""The five steps of Desai, Pawar and Bhattacharyya's Suffix Association Matrix.

A set of stems with their suffixes is an array of cuts: each stands for the stem before it and the suffix after it.
"""

import numpy as np

from corpusgui.assist.paradigm_cuts import NULL, Cuts, best_of
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

MOST_SUFFIXES = 2000
"""The matrix has the commonest. Any other suffix counts as associated with none."""
ASSOCIATES = 5
_HIGH = 0.3
"""A suffix is associated with another if this share of its stems, and at least two, take that one too."""
_LOW = 0.005
"""Nor may their cell be below this share of the highest."""
KEPT, LOW_ASSOCIATION, NO_RELATED_FORMS = range(3)


def candidates(cuts: Cuts) -> Array:
    """Step 1: each stem has two suffixes, and each suffix two stems."""
    own = _core(cuts, np.flatnonzero(cuts.branching & cuts.allowed))
    # With addict + ion and addict + ive, the beginning addicti explains nothing more.
    is_candidate = np.zeros(len(cuts.word), bool)
    is_candidate[own] = True
    needed = ~(is_candidate[own - 1] & (cuts.head_word[cuts.head[own - 1]] >= 0)) | (cuts.tail[own] == NULL)
    return _core(cuts, own[np.bincount(cuts.head[own], needed, cuts.heads)[cuts.head[own]] > 0])


def pruned(cuts: Cuts, own: Array) -> Array:
    """Step 2: if all stems of a set of suffixes end in one letter, and with it those are suffixes too, it moves."""
    while len(own):
        sets, last = signatures(cuts.head[own], cuts.tail[own]), cuts.letter[own - 1]
        is_suffix = np.bincount(cuts.tail[own], minlength=cuts.tails) > 0
        stays = (last != last[best_of(sets, last, sets.max() + 1)[sets]]) | (cuts.tail[own] == NULL)
        stays |= ~is_suffix[cuts.tail[own - 1]] | ~cuts.allowed[own - 1]
        moves = np.bincount(sets, stays)[sets] == 0
        if not moves.any():
            break
        own = np.unique(own - moves)
    return _core(cuts, own)


def signatures(stems: Array, suffixes: Array) -> Array:
    """Step 3: for each pair, a number that it shares with all whose stems have the same set of suffixes."""
    codes = np.random.default_rng(0).integers(0, 1 << 64, suffixes.max(initial=0) + 1, np.uint64)
    distinct, ranks = np.unique(stems, return_inverse=True)
    sums = np.zeros(len(distinct), np.uint64)
    np.add.at(sums, ranks, codes[suffixes])
    return np.unique(sums, return_inverse=True)[1][ranks]


class Matrix:
    """Step 4: how many stems take both of two suffixes. Rows go from the commonest suffix."""

    def __init__(self, stems: Array, suffixes: Array) -> None:
        from scipy import sparse  # It is slow to import, and this module is imported on the UI thread.

        distinct, ranks, counts = np.unique(suffixes, return_inverse=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        self.suffixes, self.stems = distinct[order[:MOST_SUFFIXES]], counts[order[:MOST_SUFFIXES]]
        rows = np.argsort(order)[ranks]
        self.rows = np.where(rows < MOST_SUFFIXES, rows, -1)
        """For each of the pairs that it was made from."""
        inside = self.rows >= 0
        shape = int(stems.max(initial=0)) + 1, len(self.suffixes)
        taken = sparse.csr_array((np.ones(inside.sum(), np.int32), (stems[inside], rows[inside])), shape)
        self.counts: Array = (taken.T @ taken).toarray()
        np.fill_diagonal(self.counts, 0)
        nearest = np.argsort(-self.counts, kind="stable")[:, :ASSOCIATES]
        least = np.maximum(max(2, _LOW * self.counts.max(initial=0)), _HIGH * self.stems)
        is_high = np.take_along_axis(self.counts, nearest, 1) >= least[:, None]
        self.associates = np.where(is_high, nearest, -1)


def verdicts(stems: Array, matrix: Matrix) -> tuple[Array, Array]:
    """Step 5: a stem must take an associate of its suffix, and then half of them. Also returns the share it takes."""
    inside = np.flatnonzero(matrix.rows >= 0)
    rows, bases = matrix.rows[inside], stems[inside].astype(np.int64) * MOST_SUFFIXES
    known, support = np.sort(bases + rows), np.zeros(len(stems))
    for others in matrix.associates.T:
        support[inside] += (others[rows] >= 0) & (arrays.places(known, bases + others[rows]) >= 0)
    support[inside] /= np.maximum((matrix.associates >= 0).sum(1), 1)[rows]
    return np.select([support == 0, support < 0.5], [LOW_ASSOCIATION, NO_RELATED_FORMS], KEPT), support


def _core(cuts: Cuts, own: Array) -> Array:
    while True:
        stems, suffixes = cuts.head[own], cuts.tail[own]
        keep = (np.bincount(stems)[stems] > 1) & (np.bincount(suffixes)[suffixes] > 1)
        if keep.all():
            return own
        own = own[keep]
