"""Which sentences would teach a model most for each token that has to be checked.

A token's uncertainty is the chance that its tag is wrong. It counts for more if its features are those of other
uncertain tokens, and for less if checked sentences, or sentences higher in the list, already settle those features.
That is the fall in the variance of the weights, with a diagonal Fisher matrix. The constants and exponents were chosen
in simulations on the training file of CoNLL-2000.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpusgui.assist import learn_features as features
from corpusgui.assist.learn_model import Model
from corpusgui.assist.learning import predictions, unchecked
from corpusgui.base.language import marked
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.records import CHECKED
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

_BITS = 22
_PRIOR, _SEEN, _AHEAD = 0.4, 0.08, 1.3
"""How settled a feature is at first, what any token adds, and the weight of a token higher in the list."""
_SURE = 0.02
"""An unchecked token with less uncertainty is left out, which saves most of the memory."""
_VARIED = 500
"""So many sentences are chosen one by one, each in the light of those before it."""


class Doubts(NamedTuple):
    numbers: Array
    tokens: Array
    """The one in each sentence that the model is least sure of."""
    scores: Array

    def take(self, rows: Array | slice) -> "Doubts":
        return Doubts(*(own[rows] for own in self))

    def table(self, part: Part) -> Table:
        numbers, stream = self.numbers, part.stream
        starts = stream.starts[numbers] + np.minimum(self.tokens, stream.lengths[numbers] - 1)
        _, documents, names = part.origin.sources(numbers)
        columns = {
            marked("uncertainty"): self.scores.round(4),
            marked("tokens"): stream.lengths[numbers],
            COUNT: np.ones_like(numbers),
        }
        texts = {marked("document"): documents, marked("sentence"): names, marked("text"): stream.index.texts(numbers)}
        return Table.of(
            {**columns, **texts}, marked("Least sure"), part.origin, lambda rows, _: stream.found(starts[rows])
        )


def uncertain(corpus: Readable, model: Model, *, within: Scope = (), progress: Progress | None = None) -> Table:
    """The unchecked sentences, those first from which the model would learn most."""
    part = Part.of(corpus, within)
    return doubts(part, model, unchecked(part), progress or Progress()).table(part)


def doubts(part: Part, model: Model, numbers: Array, progress: Progress) -> Doubts:
    numbers = numbers[part.stream.lengths[numbers] > 0]
    settled, open_mass = np.full(1 << _BITS, _PRIOR, np.float32), np.zeros(1 << _BITS, np.float32)
    for _, risks, buckets in _risks(part, model, part.stream.index.marked(CHECKED)[0], progress):
        np.add.at(settled, buckets.ravel(), np.repeat(risks + _SEEN, buckets.shape[1]))
    tokens: list[int] = []
    unsure: list[tuple[Array, Array]] = []
    for lengths, risks, buckets in _risks(part, model, numbers, progress):
        kept, firsts = np.flatnonzero(risks > _SURE), arrays.offsets(lengths)[:-1]
        tokens += (np.lexsort((-risks, np.repeat(firsts, lengths)))[firsts] - firsts).tolist()
        risks, buckets, cuts = risks[kept], buckets[kept], np.searchsorted(kept, firsts[1:])
        np.add.at(open_mass, buckets.ravel(), np.repeat(risks**1.5, buckets.shape[1]))
        unsure += zip(np.split(risks, cuts), np.split(buckets, cuts), strict=True)
    sizes = part.stream.lengths[numbers].tolist()

    def entry(row: int) -> tuple[float, int]:
        progress.check()
        risks, buckets = unsure[row]
        known, own = settled[buckets], risks[:, None]
        worth = ((open_mass[buckets] - own**1.5).clip(0) / known / (known + own)).sum(axis=1)
        return -float(risks**1.2 @ (0.1 + worth) ** 1.1) / (sizes[row] + 1), row

    waiting, chosen = sorted(map(entry, range(len(numbers)))), list[tuple[float, int]]()
    while waiting and len(chosen) < _VARIED:  # Scores only fall, so one that is still the best need not wait.
        best = heapq.heappushpop(waiting, fresh := entry(heapq.heappop(waiting)[1]))
        if best is fresh:
            chosen.append(best)
            risks, buckets = unsure[best[1]]
            np.add.at(settled, buckets, risks[:, None] * _AHEAD + _SEEN)
        else:
            heapq.heappush(waiting, best)
    chosen += sorted(waiting)
    rows, scores = np.array([row for _, row in chosen], int), np.array([abs(score) for score, _ in chosen])
    return Doubts(numbers[rows], np.array(tokens, int)[rows], scores)


def _risks(part: Part, model: Model, numbers: Array, progress: Progress) -> Iterator[tuple[Array, Array, Array]]:
    """For each batch: the lengths of its sentences, each token's uncertainty, and the buckets of its features."""
    for _, (text, _, decoded) in predictions(part, model, numbers, progress):
        every = np.arange(len(decoded.best))
        risks = (1 - decoded.probability(every, every + 1)).clip(1e-9).astype(np.float32)
        # Neighbours that are unsure together mostly pose one question, so they share its weight.
        shared = np.pad(np.minimum(risks[:-1], risks[1:]), 1)
        shared[arrays.offsets(text.lengths)] = 0
        risks *= np.sqrt(2 * risks / (risks + shared[:-1] + shared[1:]))
        yield text.lengths, risks, features.bucketed(text, model.templates, _BITS)
