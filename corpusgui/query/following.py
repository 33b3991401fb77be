"""Where the tokens of a sentence are after words and sentences have been split, joined, added and removed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index

Extent = tuple[int, int]


class Trail:
    """Leads from the tokens of one old sentence to those of a run of new ones, counted through the run."""

    def __init__(self, extents: Sequence[Extent], first: int, sizes: Sequence[int]) -> None:
        self._extents, self._first, self._edges = extents, first, list(accumulate(sizes, initial=0))

    def extent(self, start: int, end: int) -> Extent:
        """It is empty if all these tokens have gone."""
        own = self._extents[start:end] or self._extents[-1:]
        kept = [extent for extent in own if extent[0] < extent[1]] or own[:1]
        return kept[0][0], kept[-1][1]

    def sentence(self, token: int) -> tuple[int, int, int]:
        """The new sentence that has a token: its number, its first token, and the first after it."""
        place = min(bisect_right(self._edges, token), len(self._edges) - 1) - 1
        return self._first + place, self._edges[place], self._edges[place + 1]


def stretches(old: Index, new: Index, numbers: Array) -> tuple[Array, Array, Array, Array]:
    """For each old sentence, the run around it that lies between sentences that both have: (from, to) in each."""
    if old.ids is new.ids:
        return numbers, numbers + 1, numbers, numbers + 1
    then, now = old.id_runs.shared(new.id_runs)
    at = then.last_up_to(numbers)
    following = np.minimum(at + 1, then.last_up_to(np.array([old.sentences])))
    # The first run starts with the corpus.
    return np.where(at, then.at(at), 0), then.at(following), np.where(at, now.at(at), 0), now.at(following)


def reworded(old: Index, new: Index, numbers: Array, new_numbers: Array) -> Array:
    """For each sentence, whether it has other words. Only one that is in another segment can."""
    (was, _, sizes), (now, _, new_sizes) = old.places(numbers), new.places(new_numbers)
    twins = np.array([new.segments.index(own) if own in new.segments else -1 for own in old.segments])
    differs = sizes != new_sizes
    if len(rows := np.flatnonzero((twins[was] != now) & ~differs)):
        distinct, firsts, owners = np.unique(numbers[rows], return_index=True, return_inverse=True)
        others = new_numbers[rows[firsts]]
        pairs = zip(_words(old, distinct, distinct + 1), _words(new, others, others + 1), strict=True)
        differs[rows] = np.array([before != after for before, after in pairs])[owners]
    return differs


def trails(old: Index, new: Index, numbers: Array) -> Iterator[Trail]:
    """For these old sentences, which are distinct and in order."""
    firsts, ends, new_firsts, new_ends = stretches(old, new, numbers)
    runs, owners = np.unique(firsts, return_index=True, return_inverse=True)[1:]
    before, after = _words(old, firsts[runs], ends[runs]), _words(new, new_firsts[runs], new_ends[runs])
    aligned = [list(_aligned(was, now)) for (was, _), (now, _) in zip(before, after, strict=True)]
    for run, place, first in zip(owners.tolist(), (numbers - firsts).tolist(), new_firsts.tolist(), strict=True):
        start, sizes = sum(before[run][1][:place]), before[run][1]
        own = slice(start, start + sizes[place])
        extents = aligned[run][own]
        if _is_another(before[run][0][own], ["".join(after[run][0][a:b]) for a, b in extents]):
            extents = [(a, a) for a, _ in extents]
        yield Trail(extents, first, after[run][1])


def _is_another(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether so little is left of a sentence that what stands in its place must be a new one."""
    kept = sum(len(was) for was, now in zip(old, new, strict=True) if now and (was in now or now in was))
    return len(old) > 1 and 4 * kept < sum(map(len, old))


def _words(index: Index, firsts: Array, ends: Array) -> list[tuple[list[str], list[int]]]:
    """The words of each run, and the sizes of its sentences."""
    segments, starts, sizes = index.places(arrays.ranges(firsts, ends - firsts))
    words = index.values("word", np.repeat(segments, sizes), arrays.ranges(starts, sizes))
    edges, lengths = arrays.offsets(sizes).tolist(), sizes.tolist()
    return [(words[edges[a] : edges[b]], lengths[a:b]) for a, b in pairwise(arrays.offsets(ends - firsts).tolist())]


def _aligned(old: Sequence[str], new: Sequence[str]) -> Iterator[Extent]:
    if "".join(old) == "".join(new):
        yield from _by_characters(old, new, 0)
        return
    for kind, start, end, first, last in SequenceMatcher(None, old, new, len(new) > 2000).get_opcodes():
        own = (
            []
            if kind == "equal" or end - start == last - first == 1
            else _by_characters(old[start:end], new[first:last], first)
        )
        # Words that have nothing in common with as many new ones were retyped.
        retyped = end - start == last - first and all(a == b for a, b in own)
        yield from pairwise(range(first, last + 1)) if retyped else own


def _by_characters(old: Sequence[str], new: Sequence[str], first: int) -> list[Extent]:
    was, now = (list(accumulate(map(len, words), initial=0)) for words in (old, new))
    before, after = "".join(old), "".join(new)
    if before == after:
        return [(first + bisect_right(now, a) - 1, first + bisect_left(now, b)) for a, b in pairwise(was)]
    blocks = SequenceMatcher(None, before, after, len(after) > 2000).get_matching_blocks()
    places = {a + n: bisect_right(now, b + n) - 1 for a, b, size in blocks for n in range(size)}
    extents, last = [], first
    for a, b in pairwise(was):
        tokens = [first + places[character] for character in range(a, b) if character in places]
        extents.append((tokens[0], last := tokens[-1] + 1) if tokens else (last, last))
    return extents
