"""The tree of one side of a pair. A phrase is a content word with the function words that depend on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from corpusgui.model.layers import ROOT

NOUN, NAME, NUMBER, PRONOUN, VERB, ADJECTIVE, ADVERB = "NPMRVAD"
DETERMINER, PARTICLE, AUXILIARY, CONJUNCTION, AFFIX, SYMBOL = "TCXJFS"
ENDING = "E"
"""An inflection that is written as a token of its own."""
TAGS = "NPMRVADTCXJFSE"
NOMINAL = NOUN + NAME + NUMBER
FUNCTIONAL = DETERMINER + PARTICLE + AUXILIARY + CONJUNCTION + AFFIX + SYMBOL + ENDING
_UNIVERSAL = {"PROPN": NAME, "NUM": NUMBER, "PRON": PRONOUN, "VERB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}
_UNIVERSAL |= {"INTJ": ADVERB, "DET": DETERMINER, "ADP": PARTICLE, "PART": PARTICLE, "AUX": AUXILIARY}
_UNIVERSAL |= {"SCONJ": CONJUNCTION, "CCONJ": CONJUNCTION, "PUNCT": SYMBOL, "SYM": SYMBOL}

Link = tuple[int, int]
"""A source token and a target token, counted from 0."""


@dataclass(frozen=True)
class Tree:
    words: Sequence[str]
    lemmas: Sequence[str]
    tags: str
    """One letter for each word."""
    heads: Sequence[int]
    """Without cycles. Empty until a tree has been projected."""
    readings: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def phrases(self) -> list[int]:
        """For each token, the content word of its phrase."""
        found = []
        for token in range(len(self)):
            while self.tags[token] in FUNCTIONAL and self.heads[token] != ROOT:
                token = self.heads[token]
            found.append(token)
        return found

    @property
    def root(self) -> int:
        return self.heads.index(ROOT)

    def parent(self, phrase: int) -> int:
        return ROOT if self.heads[phrase] == ROOT else self.phrases[self.heads[phrase]]

    def ancestry(self, token: int) -> list[int]:
        """The token's phrase, and those above it."""
        path = [self.phrases[token]]
        while (above := self.parent(path[-1])) != ROOT:
            path.append(above)
        return path

    def distance(self, first: int, second: int) -> int:
        """In arcs between phrases."""
        return len(set(self.ancestry(first)).symmetric_difference(self.ancestry(second)))

    def base_noun(self, phrase: int) -> int:
        """The head of the base noun phrase that a phrase is in, or else the phrase."""
        while (
            (above := self.parent(phrase)) > phrase
            and self.tags[above] in NOMINAL
            and all(tag in NOMINAL + ADJECTIVE + AFFIX for tag in self.tags[phrase:above])
        ):
            phrase = above
        return phrase


NOTHING = Tree((), (), "", ())


def subtrees(heads: Sequence[int], longest: int) -> list[tuple[int, int]]:
    """The runs of tokens that are connected, alone or through the one head that they share."""
    found = []
    for start in range(len(heads)):
        outside: set[int] = set()
        for last in range(start, min(start + longest, len(heads))):
            outside.discard(last)
            if not start <= heads[last] < last:
                outside.add(heads[last])
            if len(outside) == 1:
                found.append((start, last + 1))
    return found


def tags_of(universal: Sequence[str]) -> str:
    return "".join(_UNIVERSAL.get(tag, NOUN) for tag in universal)


def mended(heads: Sequence[int | None]) -> list[int]:
    """A head that is missing, dangles or closes a cycle becomes the root."""
    result = [head if head is not None and 0 <= head < len(heads) else ROOT for head in heads]
    reached = [-1] * len(result)
    for first in range(len(result)):
        token = first
        while token != ROOT and reached[token] < 0:
            reached[token], token = first, result[token]
        if token != ROOT and reached[token] == first:
            result[token] = ROOT
    return result


def projected(source: Tree, target: Tree, links: Sequence[Link]) -> list[int]:
    """The target's heads, as the source's tree and the links imply them."""
    partner: dict[int, int] = {}
    for i, j in sorted(links):
        if target.tags[j] not in FUNCTIONAL:
            partner[source.phrases[i]] = max(j, partner.get(source.phrases[i], j))
    ranked = sorted(partner, key=lambda phrase: len(source.ancestry(phrase)))
    content = [j for j, tag in enumerate(target.tags) if tag not in FUNCTIONAL]
    root = partner[ranked[0]] if ranked else [*content, 0][0]
    heads = {root: ROOT}
    for phrase in ranked:
        heads.setdefault(partner[phrase], next((partner[p] for p in source.ancestry(phrase)[1:] if p in partner), root))
    placed = sorted(heads)
    for j, tag in enumerate(target.tags):
        heads.setdefault(j, root if tag == SYMBOL else next((other for other in placed if other > j), placed[-1]))
    return [heads[j] for j in range(len(target))]
