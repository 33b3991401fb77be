"""One attribute of one segment: a lexicon, an id for each position, and the positions of each id."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Lexicon, Strings, fold
from corpusgui.model import features
from corpusgui.model.features import ABSENT

_SCAN_FROM = 8
"""Reading the whole column beats merging posting lists once one position in this many is wanted."""


class Column:
    def __init__(self, lexicon: Lexicon, ids: Array, bounds: Array, postings: Array | None) -> None:
        self.lexicon = lexicon
        self._ids = ids
        self._bounds = bounds
        self._postings = postings

    @staticmethod
    def of(lexicon: Lexicon, ids: Array) -> "Column":
        bounds = arrays.offsets(np.bincount(ids, minlength=len(lexicon)))
        return Column(lexicon, ids, bounds, arrays.stable_order(ids) if len(lexicon) > 2 else None)

    @staticmethod
    def coded(values: Sequence[str], choices: Array) -> "Column":
        """The column whose items are these choices among the values."""
        ids = {value: number for number, value in enumerate(sorted(set(values)), 1)}
        own = np.fromiter(map(ids.__getitem__, values), np.min_scalar_type(len(ids)), len(values))
        return Column.of(Lexicon.of(list(ids)), own.take(choices))

    @staticmethod
    def load(stored: Mapping[str, Array], name: str) -> "Column":
        lexicon = Lexicon(Strings.load(stored, f"of {name}"), Strings.load(stored, f"folded {name}"))
        return Column(lexicon, stored[f"ids {name}"], stored[f"bounds {name}"], stored.get(f"postings {name}"))

    def dump(self, name: str) -> dict[str, Array]:
        stored = self.lexicon.values.dump(f"of {name}") | self.lexicon.folded.dump(f"folded {name}")
        stored |= {f"ids {name}": self._ids, f"bounds {name}": self._bounds}
        return stored if self._postings is None else stored | {f"postings {name}": self._postings}

    def at(self, positions: Array) -> Array:
        """The ids at these positions. Past either end of the segment there is a gap, as between sentences."""
        return self._ids.take(positions, mode="clip")

    def whole(self) -> Array:
        """The id at every position."""
        return self._ids

    def counts(self) -> Array:
        return np.diff(self._bounds)

    def count(self, ids: Array) -> int:
        return int((self._bounds[ids + 1] - self._bounds[ids]).sum())

    def positions(self, ids: Array) -> Array:
        """Where any of these ids stands, in order."""
        starts = self._bounds[ids]
        sizes = self._bounds[ids + 1] - starts
        if self._postings is not None and len(ids) == 1:
            return self._postings[starts[0] : starts[0] + sizes[0]]
        if not len(ids) or (self._postings is not None and sizes.sum() * _SCAN_FROM < len(self._ids)):
            found = (self._ids if self._postings is None else self._postings).take(arrays.ranges(starts, sizes))
            return np.sort(found.astype(np.int32, copy=False))
        return np.flatnonzero(arrays.looked_up(self.table(ids), self._ids)).astype(np.int32)

    def table(self, ids: Array) -> Array:
        """For each id of the lexicon, whether it is one of these."""
        table = np.zeros(len(self.lexicon), bool)
        table[ids] = True
        return table


class Feature(Column):
    """One feature of a bundle such as FEATS. It has a lexicon of its own, and uses the bundle's arrays."""

    def __init__(self, bundle: Column, name: str) -> None:
        holders = bundle.lexicon.folded.containing(fold(f"{name}="))
        values = [features.get(value, name) for value in bundle.lexicon.values.take(holders)]
        ids = {value: number for number, value in enumerate(sorted({ABSENT, *values}), 1)}
        self.lexicon = Lexicon.of(list(ids))
        self._bundle = bundle
        self._own = np.full(len(bundle.lexicon), ids[ABSENT], np.uint32)
        self._own[holders] = [ids[value] for value in values]
        self._own[0] = 0

    @cached_property
    def _bounds(self) -> Array:  # type: ignore[override]
        return arrays.offsets(np.bincount(self._own, self._bundle.counts(), len(self.lexicon)).astype(np.int64))

    def at(self, positions: Array) -> Array:
        return self._own.take(self._bundle.at(positions))

    def whole(self) -> Array:
        return arrays.looked_up(self._own, self._bundle.whole())

    def positions(self, ids: Array) -> Array:
        return self._bundle.positions(np.flatnonzero(self.table(ids)[self._own]))

    def or_else(self, other: "Feature", size: int) -> Column:
        """The column of this many positions that has the other's value wherever this one is absent."""
        values = [own.lexicon.values.all() for own in (self, other)]
        ids = {value: number for number, value in enumerate(sorted({*values[0][1:], *values[1][1:]}), 1)}
        tables = (np.array([0, *map(ids.__getitem__, own[1:])], np.uint32) for own in values)
        first, second = (table[own.at(np.arange(size))] for table, own in zip(tables, (self, other), strict=True))
        return Column.of(Lexicon.of(list(ids)), np.where(first == ids[ABSENT], second, first))
