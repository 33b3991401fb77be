"""The ways to translate each subtree of one input, and their scores."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.parallel import examples, patterns, trees
from corpusgui.parallel.combining import ARTICLES, Candidate, Combiner, Fluency, Option, respects
from corpusgui.parallel.dictionary import Dictionary, folded
from corpusgui.parallel.examples import Examples, Span
from corpusgui.parallel.language_model import LanguageModel
from corpusgui.parallel.matching import Variant
from corpusgui.parallel.trees import FUNCTIONAL, Tree
from corpusgui.parallel.weights import WEIGHTS

EXAMPLE, DICTIONARY, UNTRANSLATED, STRAIGHT, INVERTED = "example", "dictionary", "untranslated", "straight", "inverted"
FLUENCY = ("model", "near1", "near2", "near3", "near4")
_WORDINGS = 6
"""Kept for each pattern."""
_OPTIONS = 25
_NEAREST = 20
_BEAM = 8
_WORD_COST = 4


class Decoder:
    """`supplied` is the number of tokens in front that are an estimated pronoun, and may be left out."""

    def __init__(
        self,
        tree: Tree,
        supplied: int,
        variants: Sequence[Variant],
        bases: Sequence[Examples],
        model: LanguageModel,
        dictionary: Dictionary | None,
        weights: Mapping[str, float] = WEIGHTS,
    ) -> None:
        self.tree, self.supplied, self._dictionary, self._weights = tree, supplied, dictionary, weights
        self._whole = {(0, len(tree)), (supplied, len(tree))}
        self._subtrees = {*trees.subtrees(tree.heads, len(tree)), *self._whole}
        self._reach = patterns.reach(tree.heads)
        self._found: dict[Span, list[Option]] = defaultdict(list)
        coded = patterns.codes(map(folded, tree.words))
        similarities = [base.similarities(coded) for base in bases]
        if supplied:
            similarities = list(map(np.maximum, similarities, (base.similarities(coded[supplied:]) for base in bases)))
        nearest = [
            (float(own[pair]), base.translation(pair))
            for base, own in zip(bases, similarities, strict=True)
            for pair in np.argpartition(-own, min(_NEAREST, len(own) - 1))[:_NEAREST]
            if own[pair]
        ]
        self._fluency = Fluency(model, sorted(nearest, reverse=True)[:_NEAREST], [weights[name] for name in FLUENCY])
        self._retrieve(coded, variants, bases, similarities)

    def best(self, chosen: Mapping[Span, Option], beam: int = _BEAM) -> list[Candidate]:
        def allowed(span: Span) -> list[Option]:
            return [own for own in self.options(span) if respects(own, chosen)] if chosen else self.options(span)

        roots = [
            own._replace(score=own.score + self._weights["pronoun"] * (span[0] < self.supplied))
            for span in sorted(self._whole)
            if all(span[0] <= start for start, _ in chosen)
            for own in allowed(span)
        ]
        return Combiner(allowed, self._fluency, beam).sentences(roots)

    def hope(self, option: Option) -> float:
        """Its score with what its words will roughly cost, so that short wordings do not crowd out the others."""
        return option.score - _WORD_COST * self._weights["model"] * sum(isinstance(own, str) for own in option.wording)

    def options(self, span: Span) -> list[Option]:
        start, end = span
        found = self._found[span][:]
        # An example's article may give way to what comes before it: "my" and "the light" make "my light".
        found += [
            own._replace(score=own.score - self._weights["length"], wording=own.wording[1:])
            for own in found
            if own.wording[1:] and own.wording[0] in ARTICLES
        ]
        if end - start <= 4 and self._dictionary and self.tree.tags[start] not in FUNCTIONAL:
            words = self.tree.words[start:end]
            glosses = self._dictionary.glosses("".join(words))
            glosses = glosses or self._dictionary.glosses("".join([*words[:-1], self.tree.lemmas[end - 1]]))
            for rank, gloss in enumerate(glosses[:3]):
                score = self._weights[DICTIONARY] - rank
                found.append(Option(score, span, (), tuple(gloss.split()), DICTIONARY))
        if end == start + 1:
            if not any(own.wording for own in found) or all(own.kind != EXAMPLE for own in found):
                mark = f"⟦{self.tree.words[start]}⟧"
                found.append(Option(self._weights[UNTRANSLATED], span, (), (mark,), UNTRANSLATED))
            return found
        if any(own.kind == EXAMPLE for own in found):
            return found
        cuts = [at for at in range(start + 1, end) if (start, at) in self._subtrees and (at, end) in self._subtrees]
        if not cuts or end - start > max(self._reach, patterns.LARGEST):
            cuts = [min(cuts or range(start + 1, end), key=lambda at: abs(2 * at - start - end))]
        for at in cuts:
            for kind, wording in (STRAIGHT, (0, 1)), (INVERTED, (1, 0)):
                found.append(Option(self._weights[kind], span, ((start, at), (at, end)), wording, kind))
        return found

    def _retrieve(
        self, coded: Array, variants: Sequence[Variant], bases: Sequence[Examples], similarities: Sequence[Array]
    ) -> None:
        spans = np.array(sorted(own for own in self._subtrees if own[1] - own[0] <= self._reach or own in self._whole))
        is_short = np.diff(spans)[:, 0] <= patterns.LONGEST
        plain = patterns.edges_of(spans, patterns.combinations(spans, is_short, is_short))
        edges, keys, kinds = [plain], [patterns.Keys(coded)(plain)], [EXAMPLE] * len(plain)
        for start, end, words, kind in variants:
            own = plain[((plain[:, ::2] <= start) & (end <= plain[:, 1::2])).any(1)]
            other = np.concatenate([coded[:start], patterns.codes(map(folded, words)), coded[end:]])
            edges.append(own)
            keys.append(patterns.Keys(other)(own + (own >= end) * (len(other) - len(coded))))
            kinds += [kind] * len(own)
        found, every = examples.retrieve(bases, similarities, np.concatenate(keys)), np.vstack(edges)
        extra = np.array([self._weights[kind] * (kind != EXAMPLE) for kind in kinds])
        scores = found.features @ np.array([self._weights[name] for name in examples.FEATURES]) + extra[found.owners]
        hopes = scores - _WORD_COST * self._weights["model"] * found.features[:, examples.FEATURES.index("length")]
        order = np.lexsort((-hopes, found.owners))
        owners = found.owners[order]
        ranks = np.arange(len(order)) - np.searchsorted(owners, owners)
        heads, tags = self.tree.heads, self.tree.tags
        tops = {
            (a, b): sum(not a <= heads[n] < b and tags[n] not in FUNCTIONAL for n in range(a, b))
            for a, b in spans.tolist()
        }
        for at in order[np.lexsort((-hopes[order], ranks))][: (ranks < _WORDINGS).sum()].tolist():
            start, a, b, c, d, end = every[found.owners[at]].tolist()
            if len(options := self._found[start, end]) < _OPTIONS:
                base, row, kind = bases[found.bases[at]], found.rows[at], kinds[found.owners[at]]
                slots = tuple(slot for slot in ((a, b), (c, d)) if slot[0] < slot[1])
                score = float(scores[at]) + self._weights["siblings"] * sum(tops[slot] > 1 for slot in slots)
                options.append(Option(score, (start, end), slots, base.wording(row), kind, (base, row)))
