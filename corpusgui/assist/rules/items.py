"""The string that rules rewrite: tokens, and the constituents built so far."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules.grammar import COUNT, EDGE, INSIDE, LENGTH, LINKS, SLOTS
from corpusgui.assist.rules.treebank import Text
from corpusgui.index.arrays import Array

LONGEST = 9
FIXED = ("", EDGE, *LINKS, *map(str, range(LONGEST + 1)))
"""The first values of every vocabulary. The very first stands for any value that it lacks."""
EDGE_ID, BREAK_ID, ZERO_ID = 1, 2, 2 + len(LINKS)
_FROM_START = list(SLOTS)[:5]


class Items(NamedTuple):
    """The items of all sentences in a row. Item n covers the positions from `edges[n]` to `edges[n + 1]`."""

    tokens: dict[str, Array]
    tag: Array
    edges: Array
    link: Array
    """Between each item and the one before it."""
    built: Array

    @classmethod
    def of(cls, text: Text, numbered: Callable[[list[str]], Iterable[int]]) -> "Items":
        tokens = {
            name: np.fromiter(numbered(values), np.int32)[numbers] for name, (values, numbers) in text.columns.items()
        }
        links = np.full(text.size, BREAK_ID, np.int32)
        return cls(tokens, tokens["tag"], np.arange(text.size + 1), links, np.zeros(text.size, bool))

    def attribute(self, name: str, items: Array) -> Array:
        """A constituent has the word, detail and ending of its last token."""
        if name in ("tag", "link"):
            return (self.tag if name == "tag" else self.link).take(items)
        return self.tokens[name].take(
            self.edges.take(items) if name.startswith("first") else self.edges.take(items + 1) - 1
        )

    def feature(self, name: str, starts: Array, ends: Array, number: Callable[[str], int]) -> Array:
        """What a condition asks about, for each of these matches."""
        values: Array
        if name == LENGTH:
            values = ZERO_ID + np.minimum(ends - starts, LONGEST)
        elif name == INSIDE:
            values = np.full(len(starts), BREAK_ID)
            for link in range(BREAK_ID + 1, ZERO_ID):
                weaker = np.cumsum(self.link < link)
                values += weaker[ends - 1] == weaker[starts]
        elif name.startswith(COUNT):
            seen = np.concatenate([[0], np.cumsum(self.tag == number(name.removeprefix(COUNT)))])
            values = ZERO_ID + np.minimum(seen[ends] - seen[starts], 2)
        else:
            slot, attribute = name.split(".")
            values = self.attribute(attribute, (starts if slot in _FROM_START else ends) + SLOTS[slot])
        return values

    def reduced(self, starts: Array, ends: Array, labels: Array) -> "Items":
        """With each of these runs, which do not overlap, as one item."""
        steps = np.zeros(len(self.tag) + 1, np.int32)
        steps[starts + 1] += 1
        steps[ends] -= 1
        kept = np.flatnonzero(np.cumsum(steps) == 0)
        tag, built = self.tag.copy(), self.built.copy()
        tag[starts], built[starts] = labels, True
        return Items(self.tokens, tag[kept[:-1]], self.edges[kept], self.link[kept[:-1]], built[kept[:-1]])
