"""The chunks, spans or phrases of a segment as arrays, and the arcs between them or between tokens."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.model import units
from corpusgui.model.features import ABSENT

NO_NODE = -1


class Arcs(Protocol):
    """Arcs have numbers. An end that is the root, or is not in the sentence, is NO_NODE."""

    def into(self, nodes: Array) -> tuple[Array | None, Array]:
        """The arcs that end at these nodes, each with its place in `nodes`; None if each has just one."""

    def out_of(self, nodes: Array) -> tuple[Array, Array]: ...

    def sources(self, arcs: Array) -> Array: ...

    def targets(self, arcs: Array) -> Array: ...


class TokenArcs:
    """A token's arc has the token's position as its number."""

    NAMES = ("distances", "dependents", "first dependents")  # untranslated

    def __init__(self, distances: Array, dependents: Array, firsts: Array) -> None:
        self.stored = dict(zip(self.NAMES, (distances, dependents, firsts), strict=True))
        self._distances, self._dependents, self._firsts = distances, dependents, firsts

    @staticmethod
    def of(heads: Column, starts: Array, inside: Array) -> "TokenArcs":
        numbers = np.array([int(v) if v.isdecimal() else 0 for v in heads.lexicon.values.all()], np.int32)
        distances = np.full(len(inside), _NO_HEAD, np.int16)
        if not numbers.any():
            return TokenArcs(distances, np.empty(0, np.int32), np.zeros(1, np.int32))
        positions, sizes = np.arange(1, len(inside), dtype=np.int32), np.diff(starts)
        own = numbers.take(heads.at(positions))
        attached = (own > 0) & (own < np.repeat(sizes, sizes))
        own += np.repeat(starts[:-1] - 1, sizes)
        positions, own = positions[attached], own[attached]
        distances[positions] = own - positions
        firsts = arrays.offsets(np.bincount(own, minlength=len(inside))).astype(np.int32)
        return TokenArcs(distances, positions.take(arrays.stable_order(own)), firsts)

    def into(self, nodes: Array) -> tuple[Array | None, Array]:
        return None, nodes

    def out_of(self, nodes: Array) -> tuple[Array, Array]:
        return _runs(self._firsts, self._dependents, nodes)

    def sources(self, arcs: Array) -> Array:
        distances = self._distances.take(arcs)
        return np.where(distances == _NO_HEAD, NO_NODE, arcs + distances)

    def targets(self, arcs: Array) -> Array:
        return arcs


_NO_HEAD = np.iinfo(np.int16).min


class UnitArcs:
    def __init__(self, sources: Array, targets: Array, labels: Column) -> None:
        self._sources, self._targets = sources, targets
        self.labels = labels

    def into(self, nodes: Array) -> tuple[Array | None, Array]:
        return _runs(*self._by_target, nodes)

    def out_of(self, nodes: Array) -> tuple[Array, Array]:
        return _runs(*self._by_source, nodes)

    def sources(self, arcs: Array) -> Array:
        return self._sources.take(arcs)

    def targets(self, arcs: Array) -> Array:
        return self._targets.take(arcs)

    @cached_property
    def _by_source(self) -> tuple[Array, Array]:
        return _grouped(self._sources)

    @cached_property
    def _by_target(self) -> tuple[Array, Array]:
        return _grouped(self._targets)


class Units:
    """Numbered in the order of their starts. They are decoded from the column that `model.units` writes."""

    def __init__(self, column: Column) -> None:
        records = list(map(units.records, column.lexicon.values.all()))
        self._records = [record for own in records for record in own]
        firsts = arrays.offsets(np.array(list(map(len, records))))
        positions = column.positions(np.flatnonzero(np.diff(firsts)))
        places, self._kinds = _runs(firsts, np.arange(firsts[-1]), column.at(positions))
        self.starts = positions.take(places)
        self.ends = self.starts + np.array([record[0] for record in self._records], np.int32).take(self._kinds)
        self.labels = Column.coded([record[1] or ABSENT for record in self._records], self._kinds)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def arcs(self) -> UnitArcs:
        return self.arcs_from(self)

    def arcs_from(self, heads: "Units", to_tokens: bool = False) -> UnitArcs:
        own = [[*arriving, *([relation, None] for relation in leaving)] for *_, arriving, leaving in self._records]
        flat: Sequence[Any] = [arc for arcs in own for arc in arcs]
        owners, kinds = _runs(arrays.offsets(np.array(list(map(len, own)), int)), np.arange(len(flat)), self._kinds)
        shapes = np.array([(len(arc), *(arc[1:] if len(arc) == 3 else (0, 0))) for arc in flat], np.int32)
        fields, distances, ranks = shapes.reshape(-1, 3).take(kinds, axis=0).T
        sources = np.searchsorted(heads.starts, self.starts.take(owners) + distances) + ranks
        sources = np.select([fields == 3, fields == 2], [sources, owners], NO_NODE)
        targets = np.where(fields == 2, NO_NODE, self.starts.take(owners) if to_tokens else owners)
        return UnitArcs(sources, targets, Column.coded([arc[0] or ABSENT for arc in flat], kinds))


def _grouped(nodes: Array) -> tuple[Array, Array]:
    """The arcs in the order of these ends, and where each node's begin."""
    counts = np.bincount(nodes + 1, minlength=1)
    return arrays.offsets(counts)[1:], arrays.stable_order(nodes + 1)


def _runs(firsts: Array, items: Array, keys: Array) -> tuple[Array, Array]:
    """All the items of each key, each with the key's place. A key past the end of `firsts` has none."""
    keys = keys.astype(np.intp, copy=False)
    starts = firsts.take(keys, mode="clip")
    sizes = firsts.take(keys + 1, mode="clip") - starts
    edges = arrays.offsets(sizes)
    # Counting the runs that have ended is several times faster than np.repeat for short runs.
    places = np.bincount(edges[1:], minlength=1)[:-1].cumsum()
    shifts = starts - edges[:-1]
    return places, items.take(np.arange(len(places)) + shifts.take(places))
