"""Retrieving the examples for the subtrees of an input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.parallel import patterns
from corpusgui.parallel.registering import BORROWED

Span = tuple[int, int]
_SAMPLE = 200
_SET_BY_USER = 10.0
"""An example whose links a user set counts as this many."""
FEATURES = (
    *("forward", "backward", "weighted", "source_words", "target_words", "example", "single", "similar"),
    *("similar_words", "size", "one_slot", "two_slots", "length", "source_lost", "target_lost", "empty", "borrowed"),
    "bare",
)


class Origin(NamedTuple):
    """Where an example stands: its pair, and the tokens that were used."""

    pair: int
    source: tuple[int, ...]
    target: tuple[int, ...]


@dataclass
class Examples:
    """What `register` made of some pairs."""

    lists: Mapping[str, Any]
    stored: Mapping[str, Array]
    numbers: Array
    """The number that each of its pairs has now, or -1 if that has changed or gone."""

    def __post_init__(self) -> None:
        self.parts, self.rows = self.stored["parts"].reshape(-1, 6), self.stored["rows"].reshape(-1, 3)

    def similarities(self, coded: Array) -> Array:
        """For each pair, the Dice coefficient of the words and word pairs of its source and of an input."""
        wanted, keys = np.unique(patterns.shingles(coded)), self.stored["shingles"]
        runs = zip(np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, "right"), strict=True)
        shared = np.bincount(np.concatenate([self.stored["postings"][a:b] for a, b in runs]), None, len(self.numbers))
        return shared / (np.diff(self.stored["source_starts"]) + len(coded)) * (self.numbers >= 0)

    def words(self, start: int, end: int) -> list[str]:
        return list(map(self.lists["targets"].__getitem__, self.stored["target_words"][start:end].tolist()))

    def translation(self, pair: int) -> list[str]:
        return self.words(*self.stored["target_starts"][pair : pair + 2])

    def sampled(self, keys: Array) -> tuple[Array, Array, Array]:
        """Rows with these keys: the key of each, the row, and how many rows it stands for."""
        firsts = np.searchsorted(self.stored["keys"], keys)
        sizes = np.searchsorted(self.stored["keys"], keys, "right") - firsts
        taken = sizes.clip(max=_SAMPLE)
        owners = np.repeat(np.arange(len(keys)), taken)
        steps = sizes[owners] / taken[owners]
        rows = firsts[owners] + (arrays.ranges(taken * 0, taken) * steps).astype(np.int64)
        live = self.numbers[self.parts[self.rows[rows, 0], 5]] >= 0
        return owners[live], rows[live], steps[live]

    def wording(self, row: int) -> tuple[str | int, ...]:
        """The translation, with 0 and 1 for the slots."""
        whole, *slots = (self.parts[part, 2:4].tolist() for part in self.rows[row].tolist() if part >= 0)
        items: list[str | int] = [*self.words(*whole)]
        for (start, end), slot in sorted(zip(slots, (0, 1), strict=False), reverse=True):
            items[start - whole[0] : end - whole[0]] = [slot]
        return tuple(items)

    def origin(self, row: int) -> Origin:
        pair = self.parts[self.rows[row, 0], 5]
        firsts = self.stored["source_starts"][pair] + self.stored["supplied"][pair], self.stored["target_starts"][pair]
        sides = []
        for side, first in enumerate(firsts):
            edges = patterns.edges_of(self.parts[:, 2 * side : 2 * side + 2], self.rows[row : row + 1])[0] - first
            sides.append(tuple(n for start, end in edges.reshape(3, 2).tolist() for n in range(max(start, 0), end)))
        return Origin(int(self.numbers[pair]), *sides)

    def described(self, rows: Array) -> dict[str, Array]:
        """The features that an example has by itself."""
        own = self.rows[rows]
        source, target = patterns.edges_of(self.parts[:, :2], own), patterns.edges_of(self.parts[:, 2:4], own)
        size, length = (np.diff(edges)[:, ::2].sum(1) for edges in (source, target))
        return {
            "source_words": patterns.total(self.stored["weights0"], source),
            "target_words": patterns.total(self.stored["weights1"], target),
            "source_lost": patterns.total(self.stored["lost0"], source),
            "target_lost": patterns.total(self.stored["lost1"], target),
            "size": size,
            "length": length,
            "one_slot": patterns.slots(source) == 1,
            "two_slots": patterns.slots(source) == 2,
            "empty": target[:, 0] == target[:, 5],
            "borrowed": (self.parts[own[:, 0], 4] == BORROWED) & (length > 0),
            "bare": length == 0,
            "backward": self.stored["uses"][rows],
        }


class Retrieved(NamedTuple):
    """One row for each different translation of each key, from the pair that is most like the input."""

    owners: Array
    bases: Array
    rows: Array
    features: Array


def retrieve(bases: Sequence[Examples], similarities: Sequence[Array], keys: Array) -> Retrieved:
    found = []
    for number, (base, similar) in enumerate(zip(bases, similarities, strict=True)):
        owners, rows, weights = base.sampled(keys)
        pairs = base.parts[base.rows[rows, 0], 5]
        is_set = base.stored["is_set"][pairs]
        groups = owners << 32 | base.stored["wordings"][rows]
        found.append((groups, rows * 0 + number, rows, weights, np.where(is_set, _SET_BY_USER, 1), similar[pairs]))
    groups, homes, rows, weights, trust, similar = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-similar, groups))
    _, firsts, inverse = np.unique(groups[order], return_index=True, return_inverse=True)
    best = order[firsts]
    owners, homes, rows = groups[best] >> 32, homes[best], rows[best]
    counts = np.bincount(inverse, (weights * trust)[order])
    near = np.bincount(inverse, (trust * np.exp(8 * similar))[order])
    columns = {name: np.zeros(len(best)) for name in FEATURES}
    for number, base in enumerate(bases):
        for name, values in base.described(rows[homes == number]).items():
            columns[name][homes == number] = values
    columns |= {
        "forward": np.log(counts / np.bincount(owners, counts)[owners]),
        "backward": np.log(counts / np.maximum(columns["backward"], counts)),
        "weighted": np.log(near / np.bincount(owners, near)[owners]),
        "example": np.ones(len(best)),
        "single": counts == 1,
        "similar": similar[best],
        "similar_words": similar[best] * columns["size"],
        "size": columns["size"] ** 2 / 10,
    }
    return Retrieved(owners, homes, rows, np.column_stack([columns[name] for name in FEATURES]))
