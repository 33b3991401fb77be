"""The values that a corpus uses for an attribute, ranked for a type-ahead list."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.index.lexicon import EDGE, fold
from corpusgui.model.features import ABSENT
from corpusgui.query.completion import starting_with
from corpusgui.query.frequencies import occurrences


class Use(NamedTuple):
    value: str
    with_word: int
    """How often the word in question has this value."""
    total: int


def ranked(
    index: Index, attribute: str, typed: str = "", word: str = "", prefix: str = "", limit: int = 50
) -> list[Use]:
    """Values that hold `typed`: exact ones, then those that start with it, each by use with `word` and overall.

    With a `prefix`, only values that start with it count, and it is cut off.
    """
    typed, found_word = fold(typed), occurrences(index, {"word": word})
    groups = dict(by_segment(found_word.segments))
    counts, own_counts, shortlist = [], [], set()
    for number, segment in enumerate(index.segments):
        column = segment.column(attribute)
        totals = index.counts(number, attribute)
        at = found_word.matches.starts[groups.get(number, slice(0))]
        own = np.bincount(column.at(at), minlength=len(totals))
        counts.append(totals)
        own_counts.append(own)
        start = EDGE + fold(prefix) + typed
        for needle in {start + EDGE, start, typed or start}:
            ids = np.flatnonzero(totals) if needle == EDGE else column.lexicon.folded.containing(needle)
            shortlist.update(column.lexicon.values.take(_best(ids[totals[ids] > 0], own, totals, limit)))
    with_word: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for segment, totals, own in zip(index.segments, counts, own_counts, strict=True):
        for value in shortlist:
            if value.startswith(prefix) and (found := segment.column(attribute).lexicon.find(value)):
                with_word[value[len(prefix) :]] += int(own[found])
                total[value[len(prefix) :]] += int(totals[found])
    uses = [Use(v, with_word[v], n) for v, n in total.items() if n and v != ABSENT and typed in fold(v)]
    uses.sort(
        key=lambda u: (
            fold(u.value) != typed,
            not fold(u.value).startswith(typed),
            -u.with_word,
            -u.total,
            u.value,
        )
    )
    return uses[:limit]


def total(index: Index, attribute: str, prefix: str) -> int:
    """How many tokens have a value that starts with `prefix`."""
    result = 0
    for number, segment in enumerate(index.segments):
        for run in starting_with(segment.column(attribute).lexicon, prefix):
            result += int(index.counts(number, attribute)[run].sum())
    return result


def _best(ids: Array, own: Array, totals: Array, limit: int) -> Array:
    if len(ids) <= limit:
        return ids
    return ids[np.argpartition((own[ids] << 32) + totals[ids], -limit)[-limit:]]
