"""What two or three versions of a sequence have in common, in time that grows little faster than their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from corpusgui.model.alignment import Pair

T = TypeVar("T")
_MOST_COMPARISONS = 1 << 20


class Stretch(NamedTuple):
    """The same part of three versions, and the changes in it of each side."""

    base: range
    ours: range
    theirs: range
    changes: tuple[list[Pair], list[Pair]]


def part(items: Sequence[T], where: range) -> Sequence[T]:
    return items[where.start : where.stop]


def matches(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[tuple[int, int]]:
    """Places of equal items, rising on both sides. Items that occur once on each are matched first."""
    found: list[tuple[int, int]] = []
    waiting = [(0, len(left), 0, len(right))]
    while waiting:
        a, b, c, d = waiting.pop()
        while a < b and c < d and left[a] == right[c]:
            found.append((a, c))
            a, c = a + 1, c + 1
        while a < b and c < d and left[b - 1] == right[d - 1]:
            b, d = b - 1, d - 1
            found.append((b, d))
        if a == b or c == d:
            continue
        own, other = left[a:b], right[c:d]
        if sure := anchors(own, other):
            found += ((a + i, c + j) for i, j in sure)
            gaps = between(sure, len(own), len(other))
            waiting += ((a + x.start, a + x.stop, c + y.start, c + y.stop) for x, y in gaps if x and y)
        elif len(own) * len(other) <= _MOST_COMPARISONS:
            blocks = SequenceMatcher(None, own, other, False).get_matching_blocks()
            found += ((a + i + n, c + j + n) for i, j, size in blocks for n in range(size))
    return sorted(found)


def anchors(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[tuple[int, int]]:
    """The matches that leave no doubt."""
    return _rising(unique_matches(left, right))


def unique_matches(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[tuple[int, int]]:
    own, other = Counter(left), Counter(right)
    places = {item: place for place, item in enumerate(right) if other[item] == 1}
    return [(place, places[item]) for place, item in enumerate(left) if item in places and own[item] == 1]


def between(found: Iterable[tuple[int, int]], left_size: int, right_size: int) -> Iterator[Pair]:
    """What some matches leave."""
    a = c = 0
    for b, d in (*found, (left_size, right_size)):
        if a < b or c < d:
            yield Pair(range(a, b), range(c, d))
        a, c = b + 1, d + 1


def changes(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[Pair]:
    return list(between(matches(left, right), len(left), len(right)))


def shifted(pair: Pair, left: int, right: int) -> Pair:
    own, other = pair
    return Pair(range(own.start + left, own.stop + left), range(other.start + right, other.stop + right))


def stretches(size: int, ours: Iterable[Pair], theirs: Iterable[Pair]) -> Iterator[Stretch]:
    """All of a base of this size. Changes share a stretch if they overlap or add at one place, not if they meet."""
    marked = [(change, side) for side, own in enumerate((ours, theirs)) for change in own]
    clusters: list[tuple[range, tuple[list[Pair], list[Pair]]]] = []
    for change, side in sorted(marked, key=lambda own: (own[0].left.start, own[0].left.stop)):
        start, stop = change.left.start, change.left.stop
        if clusters and (start < clusters[-1][0].stop or stop == clusters[-1][0].start):
            clusters[-1] = range(clusters[-1][0].start, max(stop, clusters[-1][0].stop)), clusters[-1][1]
        else:
            clusters.append((change.left, ([], [])))
        clusters[-1][1][side].append(change)
    at = [0, 0, 0]

    def next_stretch(length: int, own: tuple[list[Pair], list[Pair]]) -> Stretch:
        sizes = [length, *(length + sum(len(right) - len(left) for left, right in side) for side in own)]
        base, first, second = (range(start, start + size) for start, size in zip(at, sizes, strict=True))
        at[:] = base.stop, first.stop, second.stop
        return Stretch(base, first, second, own)

    for where, own in clusters:
        if at[0] < where.start:
            yield next_stretch(where.start - at[0], ([], []))
        yield next_stretch(len(where), own)
    if at[0] < size:
        yield next_stretch(size - at[0], ([], []))


def three_way(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> Iterator[tuple[Sequence[T], ...]]:
    """The three versions of each stretch."""
    for stretch in stretches(len(base), changes(base, ours), changes(base, theirs)):
        yield part(base, stretch.base), part(ours, stretch.ours), part(theirs, stretch.theirs)


def newer(base: T, ours: T, theirs: T) -> T:
    """The side that has changed. If both have, ours."""
    return theirs if ours == base else ours


def collide(base: object, ours: object, theirs: object) -> bool:
    return base != ours != theirs != base


def interleaved(first: Iterable[T], second: Iterable[T]) -> list[T]:
    """The first, with each item that only the second has after the item that it follows there."""
    following: dict[T | None, list[T]] = {None: [], **{item: [item] for item in first}}
    last: T | None = None
    for item in second:
        if item in following:
            last = item
        else:
            following[last].append(item)
    return [item for items in following.values() for item in items]


def _rising(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second numbers rise as their first do."""
    ends: list[int] = []
    ranks = []
    for _, place in pairs:
        ranks.append(rank := bisect_left(ends, place))
        ends[rank : rank + 1] = [place]
    kept: list[tuple[int, int]] = []
    for pair, rank in zip(reversed(pairs), reversed(ranks), strict=True):
        if rank == len(ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]
