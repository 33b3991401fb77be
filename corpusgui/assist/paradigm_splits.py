"""From what a method has weighed to one analysis of each word."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from corpusgui.assist import paradigm_matrix as steps
from corpusgui.assist.paradigm_chains import COMPOUND, SUFFIX, Ways, weighed
from corpusgui.assist.paradigm_cuts import NULL, Cuts, best_of
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

_NEARLY_ALL, _FEW = 0.8, 0.1
_RELIABLE = 0.6
_TWIN_SUFFIXES = 3


class Why(IntEnum):
    NO_SPLIT = 0
    LIKELIEST = 1
    ASSOCIATED = 2
    TRUSTED = 3
    REPLACED_ENDING = 4
    RELIABLE_ENDING = 5
    OWN_PARADIGM = 6
    NO_RELATED_FORMS = 7


@dataclass
class Splits:
    """For each word, its last step. A word without one has the cut -1."""

    cut: Array
    kind: Array
    parent: Array
    why: Array
    ways: Ways
    """All that were weighed."""
    scores: Array
    """For each way, its probability, or by the paper's method its verdict."""

    @classmethod
    def none(cls, size: int, ways: Ways, scores: Array) -> "Splits":
        return cls(np.full(size, -1), np.zeros(size, np.int8), np.full(size, -1), np.zeros(size, np.int8), ways, scores)

    @property
    def suffixed(self) -> Array:
        return np.flatnonzero((self.cut >= 0) & (self.kind == SUFFIX))

    def put(self, words: Array, cut: Array | int, parent: Array | int, why: Why, kind: Array | int = SUFFIX) -> None:
        self.cut[words], self.parent[words], self.why[words], self.kind[words] = cut, parent, why, kind

    def suffix_counts(self, cuts: Cuts) -> Array:
        return np.bincount(cuts.tail[self.cut[self.suffixed]], minlength=cuts.tails)

    def boundaries(self, cuts: Cuts, inherit: bool) -> Array:
        """As bits. A word has its own last one, and may inherit those of the words that it is made from."""
        words = np.flatnonzero(self.cut >= 0)
        cut, kind, parent = self.cut[words], self.kind[words], np.where(inherit, self.parent[words], -1)
        at, first = cuts.at[cut].astype(np.int64), np.where(kind == COMPOUND, cuts.head_word[cuts.head[cut]], -1)
        bits = np.zeros(len(self.cut) + 1, np.int64)  # The last stands for no word.
        while True:
            inherited = np.where(kind == SUFFIX, bits[parent] & ((1 << at) - 1), bits[parent] << at | bits[first])
            if ((own := inherited | 1 << at) == bits[words]).all():
                return bits[:-1]
            bits[words] = own


def by_matrix(cuts: Cuts, trusted: Array, progress: Progress) -> Splits:
    """The paper's method. Of the splits that pass, a word takes the one with the best support and commonest suffix."""
    progress.report(tr("Finding stems and suffixes"))
    own = np.union1d(steps.pruned(cuts, steps.candidates(cuts)), np.flatnonzero(trusted))
    progress.report(tr("Refining paradigms"))
    matrix = steps.Matrix(cuts.head[own], cuts.tail[own])
    verdicts, support = steps.verdicts(cuts.head[own], matrix)
    scores = support * matrix.stems[matrix.rows] + trusted[own] * len(own)
    ways = Ways(np.full(len(own), SUFFIX), own, cuts.head_word[cuts.head[own]], np.full(len(own), NULL))
    splits = Splits.none(len(cuts.words), ways, verdicts)
    kept = np.flatnonzero(((verdicts == steps.KEPT) | trusted[own]) & (cuts.rest[own] > 0))
    words, best = _chosen(cuts, own[kept], scores[kept])
    splits.put(words, own[kept[best]], ways.parent[kept[best]], Why.ASSOCIATED)
    splits.why[words[trusted[splits.cut[words]]]] = Why.TRUSTED
    return splits


def by_chains(cuts: Cuts, trusted: Array, progress: Progress) -> Splits:
    ways, chances = weighed(cuts, trusted, progress)
    progress.report(tr("Placing boundaries"))
    splits = Splits.none(len(cuts.words), ways, chances)
    likely = np.flatnonzero(np.bincount(cuts.word[ways.cut], chances)[cuts.word[ways.cut]] > 0.5)
    words, best = _chosen(cuts, ways.cut[likely], chances[likely])
    chosen = ways.take(likely[best])
    splits.put(words, chosen.cut, chosen.parent, Why.LIKELIEST, chosen.kind)
    _take_single_steps(cuts, splits)
    _shift_left(cuts, splits, trusted)
    _shift_right(cuts, splits, trusted)
    predicts_forms = _reject_by_other_forms(cuts, splits, trusted)
    _split_roots(cuts, splits, trusted, predicts_forms)
    return splits


def _chosen(cuts: Cuts, own: Array, scores: Array) -> tuple[Array, Array]:
    """The words of these cuts, and for each the place of its best."""
    best = best_of(cuts.word[own], scores, len(cuts.words))
    return np.flatnonzero(best >= 0), best[best >= 0]


def _take_single_steps(cuts: Cuts, splits: Splits) -> None:
    """With walk + er, walk + ers becomes walker + s."""
    counts, ways = splits.suffix_counts(cuts), splits.ways
    ways = ways.take((ways.kind == SUFFIX) & (ways.replaced == NULL))
    words = cuts.word[ways.cut]
    old, inner = splits.cut[words], splits.cut[ways.parent]
    fits = (old >= 0) & (inner >= 0) & (splits.kind[words] == SUFFIX) & (splits.kind[ways.parent] == SUFFIX)
    fits &= (cuts.head[old] == cuts.head[inner]) & (counts[cuts.tail[ways.cut]] > 0)
    ways = ways.take(fits)
    words, best = _chosen(cuts, ways.cut, counts[cuts.tail[ways.cut]])
    splits.put(words, ways.cut[best], ways.parent[best], Why.LIKELIEST)


def _shift_left(cuts: Cuts, splits: Splits, trusted: Array) -> None:
    """The paper's pruning: on for ve nearly always follows i, and ion is a suffix too. Also hope + d is hop + ed."""
    words, counts = splits.suffixed, splits.suffix_counts(cuts)
    own, parents = splits.cut[words], splits.parent[words]
    replaced = cuts.tail[cuts.firsts[parents] + cuts.at[own]]
    usual, alike = (_alike(replaced.astype(np.int64) * cuts.tails + cuts.tail[cut]) for cut in (own, own - 1))
    stems = cuts.head_word[cuts.head[own - 1]]
    has_word = (replaced != NULL) & (stems >= 0)
    known = counts + np.bincount(cuts.tail[own[has_word] - 1], minlength=cuts.tails)
    moves = (alike >= _NEARLY_ALL * usual) & (2 * known[cuts.tail[own - 1]] >= usual)
    moves &= cuts.allowed[own - 1] & ~trusted[own]
    splits.cut[words] -= moves
    splits.parent[words] = np.where(moves & has_word, stems, parents)


def _alike(keys: Array) -> Array:
    _, ranks, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[ranks]


def _shift_right(cuts: Cuts, splits: Splits, trusted: Array) -> None:
    """A letter that is doubled or changed stays with the stem, as in stopp + ed and carri + es."""
    words, counts = splits.suffixed, splits.suffix_counts(cuts)
    own = splits.cut[words]
    is_changed = (cuts.sizes[splits.parent[words]] > cuts.at[own]) & (cuts.rest[own] > 2)
    moves = (is_changed | (cuts.letter[own] == cuts.letter[own - 1])) & cuts.allowed[own + 1] & ~trusted[own]
    splits.cut[words] += moves & (counts[cuts.tail[own + 1]] >= counts[cuts.tail[own]])


def _reject_by_other_forms(cuts: Cuts, splits: Splits, trusted: Array) -> Array:
    """Returns for each ending whether nearly all its stems have further forms."""
    words = splits.suffixed
    parents, suffixes = splits.parent[words], cuts.tail[splits.cut[words]]
    forms, is_free = np.bincount(parents, minlength=len(cuts.words)), ~trusted[splits.cut[words]]
    # The paper's both + er: nearly every other stem of this suffix has further forms.
    is_alone = forms[parents] == 1
    predicts_forms = np.bincount(suffixes, is_alone, cuts.tails) - 1 < _FEW * (splits.suffix_counts(cuts) - 1)
    unrelated = is_alone & predicts_forms[suffixes] & is_free
    # Start takes the suffixes that star takes, so it heads a paradigm of its own.
    above = np.where(splits.kind == SUFFIX, splits.parent, -1)[parents]
    is_shared = arrays.places(np.sort(parents * cuts.tails + suffixes), above * cuts.tails + suffixes) >= 0
    shared = np.bincount(parents, is_shared, len(cuts.words))[words]
    twin = (shared >= _TWIN_SUFFIXES) & (2 * shared >= forms[words]) & is_free
    splits.put(words[unrelated], -1, -1, Why.NO_RELATED_FORMS)
    splits.put(words[twin], -1, -1, Why.OWN_PARADIGM)
    return predicts_forms


def _split_roots(cuts: Cuts, splits: Splits, trusted: Array, predicts_forms: Array) -> None:
    """A word that is made from no other can still end in a suffix."""
    words, size = splits.suffixed, len(cuts.words)
    own, parents = splits.cut[words], splits.parent[words]
    ends = cuts.firsts[parents] + np.minimum(cuts.at[own], cuts.sizes[parents])
    past_parent = cuts.firsts[words] + np.minimum(cuts.sizes[parents], cuts.sizes[words])
    replaces = (cuts.head[ends] == cuts.head[own]) & (cuts.head[past_parent] != cuts.head[cuts.lasts[parents]])
    never_whole = np.bincount(parents, ~replaces, size) == 0
    usual = np.bincount(cuts.tail[ends[replaces]], minlength=cuts.tails) + splits.suffix_counts(cuts)
    ends = ends[never_whole[parents] & (usual[cuts.tail[ends]] > 1)]
    # The share of the words with an ending in which it is a suffix, with two more that it is not.
    reliability = splits.suffix_counts(cuts) / (np.bincount(cuts.tail[cuts.at > 1], minlength=cuts.tails) + 2)
    reliable = np.flatnonzero(((reliability > _RELIABLE) & ~predicts_forms)[cuts.tail] & (cuts.at > 2))
    reliable = reliable[np.bincount(parents, minlength=size)[cuts.word[reliable]] == 0]
    bound = np.flatnonzero(trusted & (cuts.rest > 0) & (cuts.head_word[cuts.head] < 0))
    for why, own in (Why.TRUSTED, bound), (Why.REPLACED_ENDING, ends), (Why.RELIABLE_ENDING, reliable):
        own = own[(splits.why[cuts.word[own]] == Why.NO_SPLIT) & cuts.allowed[own]]
        words, best = _chosen(cuts, own, reliability[cuts.tail[own]])
        splits.put(words, own[best], -1, why)
