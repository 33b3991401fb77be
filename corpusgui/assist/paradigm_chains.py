"""Each word is a root, or is made from one other word by an affix, or from two. EM finds the rate of each way.

A root is as likely as its spelling. An affix is as likely as the share of possible parents that take it, not counting
the word in question, so nothing is explained by itself.
"""

from typing import NamedTuple

import numpy as np

from corpusgui.assist.paradigm_cuts import NULL, Cuts
from corpusgui.assist.paradigm_matrix import ASSOCIATES
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

SUFFIX, PREFIX, COMPOUND = range(3)
_ROUNDS = 6
_LONGEST_AFFIX, _LONGEST_REPLACED, _MOST_REPLACED = 10, 3, 4
_SMOOTHING = 100
_LENGTHS = 8
_COMMON, _UNSEEN_STEMS = 300, 30
"""How many suffixes predict one another, and the stems that are added to each count so that a rare one says little."""


class Ways(NamedTuple):
    """The possible last steps of all words."""

    kind: Array
    cut: Array
    parent: Array
    """The word that takes the affix, or the last word of a compound."""
    replaced: Array
    """The parent's ending that the suffix takes the place of."""

    def take(self, rows: Array) -> "Ways":
        return Ways(*(column[rows] for column in self))


class Spelling:
    """Letter trigrams. On a short list they shrink to even odds for every letter."""

    def __init__(self, cuts: Cuts) -> None:
        self._cuts, self._orders = cuts, []
        size, context = len(cuts.alphabet), np.zeros(len(cuts.letter), np.int64)
        for back in range(1, 4):
            grams, ranks = np.unique(context * size + cuts.letter, return_inverse=True)
            self._orders.append((grams // size, grams % size, ranks))
            before = np.where(cuts.at >= back, np.roll(cuts.letter, back), 0)
            context = np.unique(context * size + before, return_inverse=True)[1]

    def chances(self, weights: Array) -> Array:
        cuts = self._cuts
        own, result = weights[cuts.word], np.full(len(cuts.word), 1 / len(cuts.alphabet))
        for contexts, _, ranks in self._orders:
            counts = np.bincount(ranks, own)
            totals = np.bincount(contexts, counts)[contexts]
            result = (counts[ranks] - own + _SMOOTHING * result) / (totals[ranks] - own + _SMOOTHING)
        return np.exp(np.add.reduceat(np.log(result), cuts.firsts))


def ways_of(cuts: Cuts) -> Ways:
    inner = np.flatnonzero(cuts.allowed & (cuts.rest > 0))
    left, right = cuts.head_word[cuts.head[inner]], cuts.tail_word[cuts.tail[inner]]
    replacing, old = _replacements(cuts)
    parts = [(SUFFIX, replacing, cuts.word[old], cuts.tail[old])]
    for kind, chosen, parents in (
        (SUFFIX, (left >= 0) & (cuts.rest[inner] <= _LONGEST_AFFIX), left),
        (PREFIX, (right >= 0) & (cuts.at[inner] <= _LONGEST_AFFIX), right),
        (COMPOUND, (left >= 0) & (right >= 0), right),
    ):
        parts.append((kind, inner[chosen], parents[chosen], np.full(chosen.sum(), NULL, np.int32)))
    kinds = np.repeat(np.array([part[0] for part in parts], np.int8), [len(part[1]) for part in parts])
    return Ways(kinds, *(np.concatenate([part[column] for part in parts]) for column in (1, 2, 3)))


def _replacements(cuts: Cuts) -> tuple[Array, Array]:
    """Cuts that share a stem which is no word. The old ending is shorter, or else commoner, so no cycle arises."""
    own = np.flatnonzero(cuts.branching & cuts.allowed & (cuts.rest > 0) & (cuts.rest <= _LONGEST_AFFIX))
    counts = np.bincount(cuts.tail[own], minlength=cuts.tails)
    own = own[(counts[cuts.tail[own]] > 1) & (cuts.head_word[cuts.head[own]] < 0)]
    ranks = np.argsort(np.argsort(-counts, kind="stable"))
    old = own[cuts.rest[own] <= _LONGEST_REPLACED]
    old = old[np.lexsort((ranks[cuts.tail[old]], cuts.rest[old], cuts.head[old]))]
    sizes = np.bincount(cuts.head[old], minlength=cuts.heads)
    taken = np.minimum(sizes, _MOST_REPLACED)[cuts.head[own]]
    new, old = np.repeat(own, taken), old[arrays.ranges(arrays.offsets(sizes)[cuts.head[own]], taken)]
    growth = cuts.rest[new] - cuts.rest[old]
    keep = (growth > 0) | ((growth == 0) & (ranks[cuts.tail[old]] < ranks[cuts.tail[new]]))
    keep &= cuts.letter[new] != cuts.letter[old]
    return new[keep], old[keep]


def weighed(cuts: Cuts, trusted: Array, progress: Progress) -> tuple[Ways, Array]:
    """The ways whose affix occurs twice, and the probability of each. What is left to 1 is that of a root."""
    ways = ways_of(cuts)
    affix = np.where(ways.kind == SUFFIX, cuts.tail[ways.cut], cuts.head[ways.cut] + cuts.tails).astype(np.int64)
    _, rules, seen = np.unique(affix * cuts.tails + ways.replaced, return_inverse=True, return_counts=True)
    sure = trusted[ways.cut] & (ways.kind == SUFFIX) & (ways.replaced == NULL)
    keep = (seen[rules] > 1) | (ways.kind == COMPOUND) | sure
    ways, rules, sure = ways.take(keep), np.unique(rules[keep], return_inverse=True)[1], sure[keep]
    size, words, spelling = len(cuts.words), cuts.word[ways.cut], Spelling(cuts)
    suffixed, prefixed, joined = (slice(*np.searchsorted(ways.kind, [kind, kind + 1])) for kind in range(3))
    chances, rates = 0.5 / np.bincount(words, minlength=size)[words], np.zeros(len(words))
    for done in range(_ROUNDS):
        progress.report(tr("Learning affixes"), done, _ROUNDS)
        parents, own = ways.parent[suffixed], chances[suffixed]
        forms = np.bincount(parents, own, size)
        rates[suffixed] = np.maximum(
            _affix_rates(rules[suffixed], own, forms[parents] - own, forms),
            _predicted(rules[suffixed], own, parents, size),
        )
        rates[prefixed] = _affix_rates(rules[prefixed], chances[prefixed], forms[ways.parent[prefixed]], forms)
        rates[joined] = _compound_rates(cuts, ways.cut[joined], chances[joined])
        rates[sure] = np.maximum(rates[sure], 1)
        roots = np.maximum(1 - np.bincount(words, chances, size), 0)
        # A word with many forms of its own is more likely a root: bother is, although both is a word.
        as_root = roots.sum() * spelling.chances(roots) * (1 + forms) ** 2
        chances = rates / np.maximum(np.bincount(words, rates, size) + as_root, 1e-300)[words]
    return ways, chances


def _affix_rates(rules: Array, chances: Array, other_forms: Array, forms: Array) -> Array:
    """A parent that has other forms takes an affix at another rate than one that has none."""
    rates, fertile, possible = np.zeros(len(rules)), np.clip(other_forms, 0, 1), np.minimum(forms, 1).sum()
    for share, parents in (fertile, possible), (1 - fertile, len(forms) - possible):
        rates += share * (np.bincount(rules, chances * share)[rules] - chances * share) / (parents + 1)
    return rates


def _predicted(rules: Array, chances: Array, parents: Array, size: int) -> Array:
    """From the association matrix: the odds of each suffix, given the most telling other suffix of its parent."""
    from scipy import sparse

    result = np.zeros(len(rules))
    if not len(rules):
        return result
    totals = np.bincount(rules, chances)
    common = np.argsort(-totals, kind="stable")[:_COMMON]
    numbers = np.full(len(totals), -1)
    numbers[common] = np.arange(len(common))
    inside = np.flatnonzero(numbers[rules] >= 0)
    rows, stems = numbers[rules[inside]], parents[inside]
    taken = sparse.csr_array((chances[inside], (stems, rows)), (size, len(common)))
    given = np.maximum((taken.T @ taken).toarray() - 1, 0) / (totals[common] + _UNSEEN_STEMS)
    np.fill_diagonal(given, 0)
    for others in np.argsort(-given, kind="stable")[:, :ASSOCIATES].T:
        result[inside] = np.maximum(result[inside], given[rows, others[rows]] * taken[stems, others[rows]])
    return result / (1 - result)


def _compound_rates(cuts: Cuts, own: Array, chances: Array) -> Array:
    """Each half is as likely as it is in other compounds, and as words of its length are."""
    lengths = np.minimum(cuts.sizes, _LENGTHS)
    alike, total = np.maximum(np.bincount(lengths), 1), chances.sum()
    rates: Array = np.maximum(total - chances, 0)
    for half in cuts.head_word[cuts.head[own]], cuts.tail_word[cuts.tail[own]]:
        usual = (np.bincount(lengths[half], chances, len(alike)) / alike)[lengths[half]]
        rates *= (usual + np.bincount(half, chances)[half] - chances) / max(2 * total, 1)
    return rates
