"""Flexible matching: other words under which the examples may have a part of the input."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from corpusgui.formats import segmenting
from corpusgui.parallel.dictionary import Dictionary, Thesaurus, folded, key_of
from corpusgui.parallel.trees import FUNCTIONAL, PARTICLE, Tree

SPELLING, SYNONYM, HYPERNYM = "spelling", "synonym", "hypernym"
_PARTICLES = {"へ": ["に"]}
_LONGEST = 5
_RARE = 3
_UNSEEN = 1e-4
_LONGEST_WORD = 16


class Variant(NamedTuple):
    start: int
    end: int
    words: Sequence[str]
    kind: str


class Matcher(NamedTuple):
    counts: Mapping[str, int]
    """Of the examples' words, folded."""
    total: int
    spellings: Mapping[str, Sequence[str]]
    dictionary: Dictionary | None
    thesaurus: Thesaurus

    def divided(self, text: str) -> list[str]:
        """Japanese as the examples divide it: the likeliest run of their words, with MeCab's for what they lack."""
        ends: dict[int, int] = {}
        cuts = [0.0]
        for surface, features in segmenting.morphemes(text):
            ends[len(cuts) - 1] = len(cuts) - 1 + len(surface)
            inflects = features.split(",")[5] != "*"
            cuts += [*(0 if inflects else 10 if segmenting.KANA.match(own) else 3 for own in surface[1:]), 0]
        best: dict[int, tuple[float, int]] = {0: (0.0, 0)}
        for start in range(len(text)):
            for end in {*range(start + 1, min(start + _LONGEST_WORD, len(text)) + 1), ends.get(start, start + 1)}:
                times, agrees = self.counts.get(folded(text[start:end]), 0), ends.get(start) == end
                if start in best and (times or agrees):
                    cost = best[start][0] + log(self.total / (times or _UNSEEN)) - agrees + cuts[end]
                    best[end] = min(best.get(end, (cost, start)), (cost, start))
        words, end = [], len(text)
        while end:
            words.append(text[best[end][1] : end])
            end = best[end][1]
        return words[::-1]

    def variants(self, tree: Tree) -> Iterator[Variant]:
        for start, word in enumerate(tree.words):
            if tree.tags[start] == PARTICLE:
                yield from (Variant(start, start + 1, [own], SPELLING) for own in _PARTICLES.get(word, ()))
            for end in range(start + 1, min(start + _LONGEST, len(tree)) + 1):
                seen = {key_of("".join(tree.words[start:end]))}
                for other, kind in self._others(tree, start, end):
                    words = self.divided(key_of(other)) if tree.readings and key_of(other) else other.split()
                    if key_of(other) not in seen and all(folded(own) in self.counts for own in words):
                        seen.add(key_of(other))
                        yield Variant(start, end, words, kind)

    def _others(self, tree: Tree, start: int, end: int) -> Iterator[tuple[str, str]]:
        text = "".join(tree.words[start:end])
        sources: list[Dictionary | Thesaurus] = [self.thesaurus]
        if end == start + 1 and tree.tags[start] not in FUNCTIONAL:
            times, lemma = self.counts.get(folded(text), 0), tree.lemmas[start]
            # Two words in kanji with one reading are different words, so one of the two must be in kana.
            others = [*self.spellings.get(folded(text), ()), *tree.readings[start:end]]
            others += [] if times else [lemma, *self.spellings.get(folded(lemma), ())]
            yield from ((other, SPELLING) for other in others if len(key_of(other)) > 1 or len(text) > 1)
            sources += [self.dictionary] if self.dictionary and times < _RARE else []
        for source in sources:
            yield from ((other, SYNONYM) for other in source.synonyms(text))
            yield from ((other, HYPERNYM) for other in source.hypernyms(text))
