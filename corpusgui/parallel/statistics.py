"""Correspondences learned from the corpus: a hidden Markov model in each direction, trained to agree.

Each pair is judged by the counts of all the others, so a rare word does not collect its sentence's leftovers.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array
from corpusgui.parallel import trees
from corpusgui.parallel.trees import ENDING, SYMBOL, TAGS, Link, Tree

_PLAIN_ROUNDS, _ROUNDS = 3, 8
_UNALIGNED = 0.2
_SMOOTHING = 2.0
_EVIDENCE = 2.0
"""A dictionary entry or a transliteration counts as this many sightings."""
_TRUST, _RIVAL = 8.0, 2.0
"""It also makes its own link likelier, and the other links of its words less so."""
_JUMP = 8
_TINY = 1e-12
_GRAMMATICAL = trees.PARTICLE + trees.AUXILIARY + trees.CONJUNCTION


def _fit(first: str, second: str) -> float:
    """Words of these kinds stand in every sentence, and would be linked for that alone."""
    if (first == SYMBOL) != (second == SYMBOL):
        return 0.02
    kinds = {first, second}
    if trees.DETERMINER in kinds:
        return 1.0 if kinds <= {trees.DETERMINER, trees.ADJECTIVE, trees.NUMBER, trees.PRONOUN} else 0.03
    if kinds & {*_GRAMMATICAL} and kinds & {trees.PRONOUN, *trees.NOMINAL}:
        return 0.05
    return 0.3 if len(kinds & {*_GRAMMATICAL}) == 1 and len(kinds) == 2 else 1.0


_FITS = np.array([[_fit(first, second) for second in TAGS] for first in TAGS])


@dataclass
class _Batch:
    """Pairs of one shape. Arrays go by pair, source token and target token."""

    numbers: list[int]
    words: tuple[Array, Array]
    tags: tuple[Array, Array]
    nearness: tuple[Array, Array]
    cells: Array
    evidence: Array
    agreed: Array


class _Direction:
    """The words of one side, each given by a word of the other or by none."""

    def __init__(self, side: int, batches: Sequence[_Batch]) -> None:
        self.side = side
        words, tags = (_flat([getattr(b, name)[side] for b in batches]) for name in ("words", "tags"))
        self.frequencies = np.bincount(words).astype(float)
        self.tag_frequencies = np.bincount(tags, minlength=len(TAGS)) + _TINY
        self.tag_table = np.tile(self.tag_frequencies / len(words), (len(TAGS), 1))
        self.unaligned = self.frequencies / len(words)
        self.jumps = 1 + 2 / (1 + np.abs(np.arange(-_JUMP, _JUMP + 1) - 0.5))
        self.new_jumps = np.ones_like(self.jumps)

    def turned(self, cells: Array) -> Array:
        """By pair, given token and giving token; and back again."""
        return cells.transpose(0, 2, 1) if self.side else cells

    def posteriors(
        self, batch: _Batch, seen: Array, own: Array, totals: Array, support: Array, is_plain: bool
    ) -> Array:
        words, tags, giving = batch.words[self.side], batch.tags[self.side], 1 - self.side
        usual = (self.frequencies[words] / self.tag_frequencies[tags]).clip(max=1)[:, :, None]
        usual = usual * self.tag_table[batch.tags[giving][:, None, :], tags[:, :, None]]
        total = (totals[batch.words[giving]] - self.turned(own).sum(1)).clip(0) + _SMOOTHING
        given = (self.turned(seen) + _SMOOTHING * usual) / total[:, None, :]
        given *= _FITS[batch.tags[giving][:, None, :], tags[:, :, None]]
        evidence = self.turned(batch.evidence)
        given = (given + evidence * _EVIDENCE / (total[:, None, :] + _EVIDENCE)) * (1 - _UNALIGNED)
        given *= self.turned(support) * (1 + _TRUST * evidence) / (1 + _RIVAL * evidence.max(1, keepdims=True))
        alone = (self.unaligned[words] * _UNALIGNED + _TINY)[:, :, None]
        if is_plain:
            return self.turned(given / (given.sum(2, keepdims=True) + alone * given.shape[2]))
        return self.turned(self._forward_backward(given, alone))

    def _forward_backward(self, given: Array, alone: Array) -> Array:
        """An unaligned word leaves the position as it was."""
        size, length, width = given.shape
        kinds = (np.arange(width) - np.arange(width)[:, None]).clip(-_JUMP, _JUMP) + _JUMP
        moves = self.jumps[kinds] / np.where(kinds % (2 * _JUMP), 1, max((width - _JUMP) / 2, 1))
        moves /= moves.sum(1, keepdims=True)
        states, real, scales = np.empty((size, length + 1, width)), np.empty_like(given), np.empty_like(alone)
        states[:, 0] = 1 / width
        for at in range(length):
            real[:, at] = states[:, at] @ moves * given[:, at]
            state = real[:, at] + states[:, at] * alone[:, at]
            scales[:, at] = state.sum(1, keepdims=True)
            states[:, at + 1] = state / scales[:, at]
        later, flow = np.ones((size, width)), np.zeros((width, width))
        for at in reversed(range(length)):
            later = later / scales[:, at]
            real[:, at] *= later
            arriving = later * given[:, at]
            flow += states[:, at].T @ arriving
            later = arriving @ moves.T + later * alone[:, at]
        self.new_jumps += np.bincount(kinds.ravel(), (flow * moves).ravel(), len(self.jumps))
        return real

    def learn(self, batches: Sequence[_Batch], posteriors: Sequence[Array], tag_counts: Array) -> None:
        left = _flat([(1 - self.turned(own).sum(2)).clip(0) for own in posteriors])
        words, tags = (_flat([getattr(b, name)[self.side] for b in batches]) for name in ("words", "tags"))
        rates = np.bincount(tags, left, len(TAGS)) / self.tag_frequencies
        counts = np.bincount(words, left + rates[tags] * 3 / self.frequencies[words])
        counts *= self.frequencies / (self.frequencies + 3)
        self.unaligned = counts / (counts.sum() + _TINY)
        table = (tag_counts if self.side else tag_counts.T) + self.tag_frequencies / len(words) * 5
        self.tag_table = table / table.sum(1, keepdims=True)
        if self.new_jumps.max() > 1:
            self.jumps, self.new_jumps = self.new_jumps + self.jumps / self.jumps.mean(), np.ones_like(self.jumps)


def likely_links(
    pairs: Sequence[tuple[Tree, Tree]], evidence: Sequence[Mapping[Link, float]], progress: Progress
) -> list[dict[Link, float]]:
    """For each pair, its links with the mean of their two probabilities. Unlikely ones are left out."""
    result: list[dict[Link, float]] = [{} for _ in pairs]
    kept = [[[n for n, tag in enumerate(tree.tags) if tag != ENDING] for tree in pair] for pair in pairs]
    for own, (source, target), tokens in zip(result, pairs, kept, strict=True):
        if source.tags[-1:] == target.tags[-1:] == SYMBOL:  # Else the model learns to jump there from anywhere.
            own[tokens[0].pop(), tokens[1].pop()] = 1.0
    if not (batches := _batches(pairs, kept, evidence)):
        return result
    directions = _Direction(0, batches), _Direction(1, batches)
    cells = _flat([batch.cells for batch in batches])
    tag_cells = _flat([(b.tags[0][:, :, None] * len(TAGS) + b.tags[1][:, None, :]) for b in batches])
    words = [_flat([batch.words[side] for batch in batches]) for side in (0, 1)]
    posteriors: list[list[Array]] = []
    for round in range(_ROUNDS):
        agreed = _flat([batch.agreed for batch in batches])
        counts, is_plain = np.bincount(cells, agreed), round < _PLAIN_ROUNDS
        totals = [np.bincount(words[s], _flat([b.agreed.sum(2 - s) for b in batches])) for s in (0, 1)]
        tag_counts = np.bincount(tag_cells, agreed, len(TAGS) ** 2).reshape(len(TAGS), -1)
        for direction, earlier in zip(directions, posteriors, strict=False):
            direction.learn(batches, earlier, tag_counts)
        posteriors = [[], []]
        for batch in batches:
            progress.report(tr("Learning correspondences"), round, _ROUNDS)
            same = [(own[:, :, None] == own[:, None, :]).astype(float) for own in batch.words]
            seen = (counts[batch.cells] - same[0] @ batch.agreed @ same[1]).clip(0)
            mine = same[0] @ batch.agreed, batch.agreed @ same[1]
            support = (batch.nearness[0] @ batch.agreed @ batch.nearness[1] + 0.2) ** (round > 1)
            support /= support.mean((1, 2), keepdims=True)
            for side, direction in enumerate(directions):
                posteriors[side].append(
                    direction.posteriors(batch, seen, mine[1 - side], totals[1 - side], support, is_plain)
                )
            batch.agreed = np.sqrt(posteriors[0][-1] * posteriors[1][-1])
    for batch, forward, backward in zip(batches, *posteriors, strict=True):
        mean = (forward + backward) / 4 + batch.agreed / 2
        places = np.nonzero(mean > 0.1)
        for row, i, j, value in zip(*(own.tolist() for own in (*places, mean[places])), strict=True):
            source, target = kept[number := batch.numbers[row]]
            result[number][source[i], target[j]] = value
    return result


def _batches(
    pairs: Sequence[tuple[Tree, Tree]], kept: Sequence[Sequence[list[int]]], evidence: Sequence[Mapping[Link, float]]
) -> list[_Batch]:
    shapes: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (source, target) in enumerate(kept):
        if source and target:
            shapes[len(source), len(target)].append(number)
    ids: tuple[dict[str, int], ...] = {}, {}
    batches = []
    for shape, numbers in shapes.items():
        words, tags, near = [], [], []
        for side, own in enumerate(ids):
            rows = [(pairs[number][side], kept[number][side]) for number in numbers]
            words.append(np.array([[own.setdefault(tree.lemmas[n], len(own)) for n in row] for tree, row in rows]))
            tags.append(np.array([[TAGS.index(tree.tags[n]) for n in row] for tree, row in rows], np.int16))
            near.append(_nearness(rows))
        known = np.zeros((len(numbers), *shape), np.float32)
        for row, number in enumerate(numbers):
            source, target = kept[number]
            for (i, j), value in evidence[number].items():
                if i in source and j in target:
                    known[row, source.index(i), target.index(j)] = value
        cells = words[0][:, :, None] << 32 | words[1][:, None, :]
        even = np.full(known.shape, 1 / max(shape))
        batches.append(
            _Batch(numbers, (words[0], words[1]), (tags[0], tags[1]), (near[0], near[1]), cells, known, even)
        )
    if batches:
        distinct = np.unique(_flat([np.unique(batch.cells, return_counts=True)[0] for batch in batches]))
        for batch in batches:
            batch.cells = np.searchsorted(distinct, batch.cells).astype(np.int32)
    return batches


def _nearness(rows: Sequence[tuple[Tree, list[int]]]) -> Array:
    """Of each two tokens, in the tree and in the line. Words that are near on one side tend to be so on the other."""
    tokens = np.array([row for _, row in rows])
    heads = np.array([[tree.heads[n] if tree.heads else -1 for n in row] for tree, row in rows])
    arcs = (heads[:, :, None] == tokens[:, None, :]).astype(np.float32)
    arcs += arcs.transpose(0, 2, 1)
    apart = np.abs(np.arange(tokens.shape[1]) - np.arange(tokens.shape[1])[:, None])
    return ((arcs + 0.6 * arcs @ arcs + 0.1 * 0.6 ** (apart - 1)) * (apart > 0)).astype(np.float32)


def _flat(parts: Sequence[Array]) -> Array:
    return np.concatenate([part.ravel() for part in parts])
