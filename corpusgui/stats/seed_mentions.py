"""Where the items of a list occur, and the other words or names that could join it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.stats.stream import Part

MAX_WORDS = 8
"""In a candidate."""
_NAME_TAG = re.compile(r"PROPN|NNP|NP[0S]?$|NE$|NPR|.*(固有名詞|人名|地名|組織名)")
_TAG_SHARE = 0.15


class Mentions(NamedTuple):
    starts: Array
    sizes: Array
    items: Array
    """The same number for the same words."""

    def take(self, rows: Array) -> "Mentions":
        return Mentions(*(column[rows] for column in self))


def text_at(part: Part, by: str, start: int, size: int) -> str:
    lexicon, ids = part.stream.column(by)
    words = [lexicon.values[own] for own in ids[start : start + size].tolist()]
    return join_words(words, is_unspaced(words))


def normalised(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))


def occurrences(part: Part, by: str, texts: Sequence[str]) -> Mentions:
    """In corpus order, numbered by their text. Of two that overlap, the earlier is taken, and then the longer."""
    found = [
        (start, -size, number)
        for number, text in enumerate(texts)
        for starts, size in _spellings(part, by, text)
        for start in starts[part.holds(starts)].tolist()
    ]
    kept, end = [], 0
    for start, size, number in sorted(found):
        if start >= end:
            kept.append((start, -size, number))
            end = start - size
    return Mentions(*np.array(kept, np.int64).reshape(-1, 3).T)


def _spellings(part: Part, by: str, text: str) -> Iterable[tuple[Array, int]]:
    """Every run of tokens that spells the text. A space must be the edge of a token, or be in one."""
    lexicon, ids = part.stream.column(by)
    waiting: list[tuple[str, Array | None, int]] = [(text, None, 0)]
    while waiting:
        rest, starts, size = waiting.pop()
        for cut in range(1, len(rest) + 1):
            word, after = rest[:cut], rest[cut:]
            # Two words of a script with spaces are not taken for one: "a" and "long" do not spell "along".
            if (after and (word[-1] + after[0]).isalnum() and not is_unspaced([rest])) or not (
                own := lexicon.find(word)
            ):
                continue
            fitting = part.stream.having(by, word) if starts is None else starts[ids[starts + size] == own]
            if not after:
                yield fitting, size + 1
            elif len(fitting):
                waiting.append((after.lstrip(), fitting, size + 1))


def candidates(part: Part, by: str, listed: Mentions, first: int) -> Mentions:
    """What has the tags of the listed items, outside those. They are numbered from `first`.

    If the items are names or have several words, a candidate is a whole run of such tokens. Without tags, it is any
    run that has as many words as an item.
    """
    stream = part.stream
    ids, covered = stream.column(by).ids, np.zeros(stream.size + 1, np.int8)
    covered[listed.starts] += 1
    covered[listed.starts + listed.sizes] -= 1
    is_listed, fits = covered.cumsum(dtype=np.int8)[:-1] > 0, np.zeros(stream.size, bool)
    fits[part.tokens()] = True
    lexicon, tags = stream.column("pos" if stream.attributes.resolve("pos") else by)
    if is_tagged := bool(stream.attributes.resolve("pos")) and len(lexicon) > 2:
        # Each item has one vote, however frequent it is.
        votes = np.repeat(1 / np.bincount(listed.items)[listed.items] / listed.sizes, listed.sizes)
        shares = np.bincount(tags[is_listed], votes, len(lexicon))
        is_usual = shares >= min(_TAG_SHARE * shares.sum(), shares.max())
        fits &= is_usual.take(tags)
    if is_tagged and (
        listed.sizes.max() > 1 or any(map(_NAME_TAG.match, lexicon.values.take(np.flatnonzero(is_usual))))
    ):
        edges = np.flatnonzero(np.diff(fits)) + 1
        starts, sizes = edges[::2], edges[1::2] - edges[::2]
    else:
        lengths, tokens = np.unique(listed.sizes), np.flatnonzero(fits)
        starts, sizes = np.tile(tokens, len(lengths)), np.repeat(lengths, len(tokens))
    # A run that holds a listed item and more, as "New York Times" does, is a candidate. One inside an item is not.
    outside, gaps = (~is_listed).cumsum(dtype=np.int32), (ids == 0).cumsum(dtype=np.int32)
    ends = np.minimum(starts + sizes, stream.size) - 1
    free = outside[ends] - outside[starts - 1]
    is_kept = (sizes <= MAX_WORDS) & (gaps[ends] == gaps[starts]) & (free > 0 if is_tagged else free == sizes)
    starts, sizes = starts[is_kept], sizes[is_kept]
    items = ids[starts].astype(np.int64)
    for place in range(1, int(sizes.max(initial=0))):
        longer = np.flatnonzero(sizes > place)
        pairs = items[longer] * len(stream.column(by).lexicon) + ids[starts[longer] + place]
        items[longer] = items.max() + 1 + np.unique(pairs, return_inverse=True)[1]
    return Mentions(starts, sizes, items + first)
