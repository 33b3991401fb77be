"""The values of an attribute that go on from what was typed, and the tree of its tags, with their frequencies."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.lexicon import Lexicon, fold
from corpusgui.model.features import ABSENT

_MOST_TAGS = 5_000
"""An attribute with more values than this is no tag set."""
_DECODED_FOR_A_LOOKUP = 40
"""About this many entries can be decoded in the time of one binary search."""


class Value(NamedTuple):
    text: str
    frequency: int


class Tag(NamedTuple):
    text: str
    """All the levels down to this one."""
    level: str
    frequency: int
    """Of this tag and all below it."""
    below: tuple["Tag", ...]


def complete(index: Index, attribute: str, prefix: str = "", limit: int = 50) -> list[Value]:
    """The most frequent values that start with `prefix` in any letter case."""
    shares = [_Share(index, number, attribute, prefix) for number in range(len(index.segments))]
    depth = limit
    while limit > 0:
        tops = [share.top(depth) for share in shares]
        totals = dict.fromkeys((text for top, _ in tops for text in top), 0)
        for share, (top, rest) in zip(shares, tops, strict=True):
            others = share.frequencies([text for text in totals if text not in top]) if rest else {}
            for text, frequency in (top | others).items():
                totals[text] += frequency
        best = sorted(totals.items(), key=lambda pair: (-pair[1], pair[0]))[:limit]
        # A value at the top of no segment can be no more frequent than this.
        unseen = sum(rest for _, rest in tops)
        if not unseen or best[-1][1] >= unseen:
            return [Value(*pair) for pair in best]
        depth *= 4
    return []


def starting_with(lexicon: Lexicon, prefix: str, any_case: bool = False) -> list[slice]:
    """The runs of ids whose values start with `prefix`, in order."""
    runs = {"": slice(1, len(lexicon))}
    for letter in prefix if any_case else [prefix]:
        forms = {letter, letter.lower(), letter.upper()} if any_case else {letter}
        forms = {form for form in forms if len(form) == len(letter)}
        longer = {start + form: _narrowed(lexicon, run, start + form) for start, run in runs.items() for form in forms}
        runs = {start: run for start, run in longer.items() if run.start < run.stop}
    return [runs[start] for start in sorted(runs)]


def separator(attribute: str) -> str:
    """What joins the levels of this attribute's tags. Empty where a hyphen is only a hyphen, as in a word."""
    name = attribute.lower()
    if name.endswith("deprel"):
        return ":"
    return "-" if name.endswith(("pos", "ctype", "cform")) else ""


def tags(index: Index, attribute: str) -> tuple[Tag, ...]:
    """The top levels of the attribute's tags, most frequent first. Empty unless some tag has several levels."""
    joint = separator(attribute)
    if not joint or any(len(segment.column(attribute).lexicon) > _MOST_TAGS for segment in index.segments):
        return ()
    totals: Counter[tuple[str, ...]] = Counter()
    for text, frequency in complete(index, attribute, limit=_MOST_TAGS * len(index.segments)):
        levels = tuple(text.split(joint))
        levels = levels if all(levels) else (text,)  # Such as -LRB-.
        for depth in range(len(levels)):
            totals[levels[: depth + 1]] += frequency
    children = defaultdict(list)
    for path in sorted(totals, key=lambda path: (-totals[path], path)):
        children[path[:-1]].append(path)

    def below(parent: tuple[str, ...]) -> tuple[Tag, ...]:
        return tuple(Tag(joint.join(path), path[-1], totals[path], below(path)) for path in children[parent])

    return below(()) if len(children) > 1 else ()


def pruned(tree: tuple[Tag, ...], typed: str) -> tuple[Tag, ...]:
    """The tags that start with `typed` as a whole or at one level, with all that is above and below them."""
    typed, kept = fold(typed), []
    for tag in tree:
        if fold(tag.text).startswith(typed) or fold(tag.level).startswith(typed):
            kept.append(tag)
        elif below := pruned(tag.below, typed):
            kept.append(tag._replace(below=below))
    return tuple(kept)


def is_inner(tree: tuple[Tag, ...], text: str) -> bool:
    """Whether there are tags below this one."""
    return any(tag.below and (tag.text == text or is_inner(tag.below, text)) for tag in tree)


class _Share:
    """The values of one segment that start with a prefix."""

    def __init__(self, index: Index, number: int, attribute: str, prefix: str) -> None:
        self._lexicon = index.segments[number].column(attribute).lexicon
        self._runs = starting_with(self._lexicon, prefix, any_case=True)
        self._counts = index.counts(number, attribute) if self._runs else np.zeros(0, np.int64)
        if self._runs:
            self._counts[self._lexicon.find(ABSENT) or 0] = 0

    def top(self, depth: int) -> tuple[dict[str, int], int]:
        """The most frequent values, and the frequency of the next one."""
        if not self._runs:
            return {}, 0
        ids = np.concatenate([run.start + _largest(self._counts[run], depth + 1) for run in self._runs])
        ids = ids[np.lexsort((ids, -self._counts[ids]))]
        return self._decoded(ids[:depth]), int(self._counts[ids[depth]]) if len(ids) > depth else 0

    def frequencies(self, texts: list[str]) -> dict[str, int]:
        if len(texts) * _DECODED_FOR_A_LOOKUP < sum(run.stop - run.start for run in self._runs):
            return {text: int(self._counts[self._lexicon.find(text) or 0]) for text in texts}
        known = self._decoded(np.concatenate([np.arange(run.start, run.stop) for run in self._runs]))
        return {text: known.get(text, 0) for text in texts}

    def _decoded(self, ids: Array) -> dict[str, int]:
        return dict(zip(self._lexicon.values.take(ids), self._counts[ids].tolist(), strict=True))


def _narrowed(lexicon: Lexicon, run: slice, prefix: str) -> slice:
    start = bisect_left(lexicon.values, prefix, run.start, run.stop)
    return slice(start, bisect_right(lexicon.values, prefix, start, run.stop, key=lambda text: text[: len(prefix)]))


def _largest(counts: Array, wanted: int) -> Array:
    """Where the largest counts above zero are. Among equal ones, the first are taken."""
    if len(counts) <= wanted:
        return np.flatnonzero(counts)
    # Most counts are equal, which makes partitioning them all slow. A sample gives a floor that few exceed.
    floor = np.sort(counts[:: max(len(counts) // (wanted * 64), 1)])[-wanted]
    places = np.flatnonzero(counts > floor)
    if len(places) < wanted and floor:
        places = np.concatenate([places, np.flatnonzero(counts == floor)[:wanted]])
    return places[np.argsort(-counts[places], kind="stable")[:wanted]]
