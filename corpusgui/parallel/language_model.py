"""An n-gram model of the target language, with interpolated Kneser-Ney smoothing."""

from collections.abc import Mapping, Sequence

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.parallel.patterns import MIXER

ORDER = 4
START, END = " <", " >"
"""No word has a space in front."""
_UNKNOWN = -10.0
_MIXER, _MASK = int(MIXER), (1 << 64) - 1


def train(words: Array, starts: Array) -> dict[str, Array]:
    """From the numbers of the words, and where each sentence starts."""
    edges = np.repeat(starts, 2)[1:-1]
    text = np.insert(words.astype(np.uint64) + np.uint64(3), edges, np.tile([1, 2], len(starts) - 1))
    place = np.arange(len(text))
    depth = place - np.maximum.accumulate(np.where(text == 1, place, 0))
    grams = [text]
    for size in range(1, ORDER):
        grams.append(grams[-1] * MIXER + np.roll(text, size))
    lower = np.full(len(text), 1 / (len(np.unique(text)) + 1))
    found: list[tuple[Array, ...]] = []
    for size, own in enumerate(grams):
        at = np.flatnonzero(depth >= max(size, 1))
        keys, first, inverse, counts = np.unique(own[at], True, True, True)
        if size + 1 < ORDER:  # How many different words come before it, unless it starts a sentence.
            longer = np.flatnonzero(depth[at] > size)
            distinct = longer[np.unique(grams[size + 1][at[longer]], return_index=True)[1]]
            counts = np.where(depth[at[first]] > size, np.bincount(inverse[distinct], minlength=len(keys)), counts)
        contexts, context = np.unique(grams[size - 1][at[first] - 1] if size else keys * 0, return_inverse=True)
        n = np.bincount(counts.clip(max=5), minlength=5) + 1
        discounts = np.array([k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k] for k in (1, 2, 3)])
        taken = discounts.clip(0.3, [0.9, 1.9, 2.9])[counts.clip(max=3) - 1]
        totals = np.bincount(context, counts)
        backoffs = np.bincount(context, taken) / totals
        probabilities = (counts - taken) / totals[context] + backoffs[context] * lower[at[first]]
        lower[at] = probabilities[inverse]
        found.append((keys, np.log(probabilities), contexts, np.log(backoffs)))
    names = "grams", "probabilities", "contexts", "backoffs"
    return dict(zip(names, map(np.concatenate, zip(*found, strict=True)), strict=True))


class LanguageModel:
    def __init__(self, words: Sequence[str], stored: Mapping[str, Array]) -> None:
        self._ids = {word: number for number, word in enumerate([START, END, *words], 1)}
        self._probabilities = dict(zip(stored["grams"].tolist(), stored["probabilities"].tolist(), strict=True))
        self._backoffs = dict(zip(stored["contexts"].tolist(), stored["backoffs"].tolist(), strict=True))

    def score(self, gram: Sequence[str]) -> float:
        """The logarithm of the last word's probability after the others."""
        ids = self._ids
        key, context = ids.get(gram[-1], 0), 0
        if (result := self._probabilities.get(key)) is None:
            return _UNKNOWN  # The same after any words, since nothing is known of where it belongs.
        for word in gram[-2::-1]:
            id = ids.get(word, 0)
            context = context * _MIXER + id & _MASK
            if not id or (backoff := self._backoffs.get(context)) is None:
                break
            key = key * _MIXER + id & _MASK
            result = self._probabilities.get(key, result + backoff)
        return result
