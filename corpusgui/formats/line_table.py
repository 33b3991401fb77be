"""Many sentences at once, in a format that has a line for each word and each chunk. A line that recurs is read once."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import Malformed
from corpusgui.formats.lines import text_of_block
from corpusgui.model.picked import Array, Picked, interned
from corpusgui.model.sentence import MAX_TOKENS
from corpusgui.model.table import Chunks, plain_text


def decoded(lines: Iterable[bytes]) -> Picked | None:
    """Without their ends. None if they must be read sentence by sentence, which tells where a fault is."""
    distinct, codes = interned(lines)
    try:
        text = text_of_block(b"\n".join(distinct))
    except Malformed:
        return None
    return None if "\ufeff" in text else Picked(text.split("\n"), codes)


class Words(NamedTuple):
    before: Array
    """The number of words before each line, and then of all."""
    edges: Array
    """The first line of each sentence, and then the number of lines."""

    @staticmethod
    def of(is_word: Array, edges: Array) -> "Words | None":
        """None if a sentence has no words, or too many."""
        words = Words(np.append([0], is_word.cumsum()), edges)
        return words if min(sizes := words.sizes()) and max(sizes) <= MAX_TOKENS else None

    def firsts(self) -> Array:
        """The first word of each sentence, and then the number of words."""
        return self.before[self.edges]

    def sizes(self) -> list[int]:
        return np.diff(self.firsts()).tolist()

    def counts(self, lines: Array) -> Array:
        """How many of these lines each sentence has."""
        return np.diff(np.searchsorted(lines, self.edges))

    def chunks(self, lines: Array, labels: Sequence[str], heads: Array, relations: Sequence[str]) -> Chunks:
        """Those that start at these lines. Each reaches to the next, or to the end of its sentence."""
        starts, counts = self.before[lines], self.counts(lines)
        ends = np.minimum(np.append(starts[1:], self.before[-1]), np.repeat(self.firsts()[1:], counts))
        return Chunks.of(starts, ends, labels, heads, relations, counts)

    def text_notes(self, words: list[str]) -> list[str]:
        return [f"# text = {plain_text(words[start:end])}\n" for start, end in pairwise(self.firsts().tolist())]
