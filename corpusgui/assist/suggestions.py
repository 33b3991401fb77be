"""A proposed correction, whichever tool it comes from."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model import edits
from corpusgui.model.sentence import Sentence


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


def column_of(index: Index, name: str, numbers: Array) -> list[tuple[str, ...]]:
    """An attribute's values in each of these sentences."""
    segments, starts, sizes = index.places(numbers)
    values = index.values(name, np.repeat(segments, sizes), arrays.ranges(starts, sizes))
    edges = arrays.offsets(sizes).tolist()
    return [tuple(values[start:end]) for start, end in pairwise(edges)]
