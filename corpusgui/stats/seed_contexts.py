"""The contexts of words and names: their neighbours, and the words that they are attached to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.features import ABSENT
from corpusgui.stats.seed_mentions import Mentions
from corpusgui.stats.stream import Stream

SLOT = "___"
_WINDOWS = (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)


class Kind(NamedTuple):
    """The contexts of one kind. A mention may have any number of them."""

    mentions: Array
    keys: Array
    describe: Callable[[int], str]


def has_lemmas(index: Index) -> bool:
    """Whether most tokens have one."""
    columns = [segment.column("lemma") for segment in index.segments]
    absent = sum(own.count(np.array([number])) for own in columns if (number := own.lexicon.find(ABSENT)))
    return 2 * absent < sum(segment.tokens for segment in index.segments)


def contexts(stream: Stream, by: str, mentions: Mentions) -> Iterator[Kind]:
    """Other words stand as their lemmas, where the corpus has those."""
    lexicon, ids = stream.column("lemma" if has_lemmas(stream.index) else by)
    starts, ends, words = mentions.starts, mentions.starts + mentions.sizes, lexicon.values

    def window(left: int, right: int) -> Kind:
        places = [*(starts - n for n in range(left, 0, -1)), *(ends + n for n in range(right))]
        columns = [ids.take(own, mode="clip") for own in places]
        # One edge of the sentence may be the outer word, but there must be a real word next to the slot.
        inner = [columns[n] > 0 for n in (left - 1, left) if 0 <= n < len(columns)]
        rows, shape = np.flatnonzero(np.logical_or.reduce(inner)), [len(lexicon)] * len(columns)

        def describe(key: int) -> str:
            numbers = map(int, np.unravel_index(key, shape))
            own = [words[n] or ("<s>" if at < left else "</s>") for at, n in enumerate(numbers)]
            return " ".join([*own[:left], SLOT, *own[left:]])

        return Kind(rows, np.ravel_multi_index(tuple(column[rows] for column in columns), shape), describe)

    yield from (window(*sides) for sides in _WINDOWS)
    if not stream.attributes.resolve("deprel"):
        return
    relations, arcs = stream.column("deprel")
    owners, tokens = np.repeat(np.arange(len(starts)), mentions.sizes), arrays.ranges(starts, mentions.sizes)

    def along(rows: Array, others: Array, dependents: Array, form: str) -> Kind:
        leaves = (others > 0) & ((others < starts[rows]) | (others >= ends[rows]))
        keys = ids[others[leaves]].astype(np.int64) * len(relations) + arcs[dependents[leaves]]

        def describe(key: int) -> str:
            word, relation = divmod(key, len(relations))
            return form.format(word=words[word], relation=relations.values[relation])

        return Kind(rows[leaves], keys, describe)

    yield along(owners, stream.heads(tokens), tokens, f"{{word}} –{{relation}}→ {SLOT}")
    places, dependents = stream.dependents(tokens)
    yield along(owners[places], dependents, dependents, f"{SLOT} –{{relation}}→ {{word}}")
