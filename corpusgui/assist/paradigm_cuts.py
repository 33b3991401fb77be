"""Every way to cut the words of a list in two, as whole arrays."""

from collections.abc import Sequence
from functools import cached_property
from unicodedata import combining

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

LONGEST = 60
"""The boundaries of a word are the bits of one integer. A longer word is left whole."""
NULL = 0
"""The id of the empty beginning, and of the empty ending."""


class Cuts:
    """A word of n letters has n + 1 cuts in a row. Equal beginnings share an id, and so do equal endings."""

    def __init__(self, words: Sequence[str], progress: Progress) -> None:
        self.words = words
        self.sizes = np.fromiter(map(len, words), np.int32, len(words))
        edges = arrays.offsets(self.sizes + 1)
        self.firsts, self.lasts = edges[:-1], edges[1:] - 1
        self.word = np.repeat(np.arange(len(words), dtype=np.int32), self.sizes + 1)
        self.at = (np.arange(edges[-1]) - self.firsts[self.word]).astype(np.int8)
        self.rest = (self.sizes[self.word] - self.at).astype(np.int8)
        codes = np.frombuffer("\0".join([*words, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
        used = np.bincount(codes, minlength=1) > 0
        self.alphabet = [chr(code) for code in np.flatnonzero(used).tolist()]
        self.letter = (np.cumsum(used, dtype=np.int32) - 1)[codes]
        """The one after the cut, or 0 at the end of the word."""
        self.head = self._numbered(self.firsts, 1, progress)
        self.tail = self._numbered(self.lasts, -1, progress)
        self.heads, self.tails = int(self.head.max(initial=0)) + 1, int(self.tail.max(initial=0)) + 1
        self.head_word = _inverse(self.head[self.lasts], self.heads)
        """The word that is spelt like a beginning, or -1."""
        self.tail_word = _inverse(self.tail[self.firsts], self.tails)
        self._head_cut, self._tail_cut = _inverse(self.head, self.heads), _inverse(self.tail, self.tails)
        self.allowed = (self.at > 0) & ~np.array([_clings(own) for own in self.alphabet], bool)[self.letter]

    def ending(self, tail: int) -> str:
        cut = self._tail_cut[tail]
        return self.words[self.word[cut]][self.at[cut] :]

    def endings(self, texts: Sequence[str]) -> Array:
        """The ids of these endings, with -1 for one that no word has."""
        found = []
        for text in texts:
            own = self.lasts[self.sizes >= len(text)]
            for letter in reversed(text):
                own = own[self.letter[own - 1] == (self.alphabet.index(letter) if letter in self.alphabet else -1)] - 1
            found.append(self.tail[own[0]] if len(own) else -1)
        return np.array(found, np.int64)

    @cached_property
    def branching(self) -> Array:
        """For each cut, whether it ends the longest common beginning of its word and some other."""
        cuts = self._head_cut[1:]
        ways = np.bincount(self.head[cuts - 1], minlength=self.heads) + (self.head_word >= 0)
        result: Array = (ways > 1)[self.head]
        return result

    def _numbered(self, cuts: Array, step: int, progress: Progress) -> Array:
        ids, known = np.zeros(len(self.word), np.int32), 1
        while len(cuts := cuts[(self.rest if step > 0 else self.at)[cuts] > 0]):
            progress.report(tr("Cutting words"))
            keys = ids[cuts].astype(np.int64) * len(self.alphabet) + self.letter[cuts + min(step, 0)]
            distinct, ranks = np.unique(keys, return_inverse=True)
            cuts = cuts + step
            ids[cuts] = ranks + known
            known += len(distinct)
        return ids


def _inverse(ids: Array, size: int) -> Array:
    result = np.full(size, -1, np.int32)
    result[ids] = np.arange(len(ids), dtype=np.int32)
    return result


def _clings(letter: str) -> bool:
    """An accent or a nukta belongs to the letter before it. A vowel sign or a virama can start a suffix."""

    return combining(letter) in (1, 7, 8) or combining(letter) >= 200


def best_of(groups: Array, scores: Array, size: int) -> Array:
    """For each group, the place of its highest score, or -1. Among equals, the last."""
    highest = np.full(size, -np.inf)
    np.maximum.at(highest, groups, scores)
    places = np.flatnonzero(scores == highest[groups])
    result = np.full(size, -1, np.int64)
    result[groups[places]] = places
    return result
