"""A proposed correction, whichever tool it comes from."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model import edits
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.model.units import CHUNK


class Suggestion(NamedTuple):
    number: int
    token: int
    """Counted from 0."""
    attribute: str
    current: str
    proposed: str
    score: float
    """From 0 to 1."""
    reason: str
    examples: Sequence[tuple[int, int]] = ()
    """Sentences and tokens that show the contrast."""
    edit: Callable[[Sentence], Sentence] | None = None
    """For anything but one token attribute. It must be picklable, and find its place by tokens, since other
    suggestions may have split or joined chunks by then. It raises Refused if it no longer applies."""

    def applied(self, sentence: Sentence) -> Sentence:
        if self.edit:
            return self.edit(sentence)
        return edits.set_attribute(sentence, self.token, self.attribute, self.proposed)


def differing(one: str, other: str) -> tuple[str, str]:
    """Of two bundles of features, what each has that the other lacks."""
    own, others = one.split("|"), other.split("|")
    first, second = ("|".join(p for p in a if p not in b) or ABSENT for a, b in ((own, others), (others, own)))
    return first, second


def column_of(index: Index, name: str, numbers: Array) -> list[tuple[str, ...]]:
    """An attribute's values in each of these sentences."""
    return list(map(tuple, index.runs(name, *index.places(numbers))))


def node_names(index: Index, numbers: Array) -> list[Sequence[str]]:
    """For each token of these sentences, what to call it as an end of an arc: its word, or else its whole chunk."""
    result: list[Sequence[str]] = []
    for words, heads, tags in zip(*(column_of(index, name, numbers) for name in ("word", "head", CHUNK)), strict=True):
        if ABSENT in heads and any(tag[0] == "I" for tag in tags):
            edges = [0, *(token for token, tag in enumerate(tags) if token and tag[0] != "I"), len(tags)]
            unspaced = is_unspaced(words)
            result.append([own for a, b in pairwise(edges) for own in [join_words(words[a:b], unspaced)] * (b - a)])
        else:
            result.append(words)
    return result
