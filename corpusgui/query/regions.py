"""Stretches of tokens that a query can name: sentences, chunks, spans, phrases, or another query's matches."""

from functools import cached_property

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.query.conditions import Compiler
from corpusgui.query.syntax import Junction, Region


class Regions:
    """They are in the order of their starts, and may overlap. Ends are exclusive."""

    def __init__(self, starts: Array, ends: Array) -> None:
        self.starts, self.ends = starts, ends

    @staticmethod
    def of(region: Region, compiler: Compiler) -> "Regions":
        segment = compiler.segment
        if region.is_sentences:
            starts, ends = segment.starts[:-1], segment.starts[1:] - 1
            chosen = compiler.compile(Junction(True, region.conditions)).holds(starts)
        else:
            units = segment.units(region.kind)
            starts, ends, chosen = units.starts, units.ends, np.ones(len(units), bool)
            for condition in region.conditions:
                chosen &= compiler.table(units.labels, condition).take(units.labels.at(np.arange(len(units))))
        return Regions(starts[chosen], ends[chosen])

    def start_at(self, positions: Array) -> Array:
        return _among(self.starts, positions)

    def end_at(self, positions: Array) -> Array:
        return _among(self._sorted_ends, positions)

    def are(self, starts: Array, ends: Array) -> Array:
        return _among(self._pairs, _packed(starts, ends))

    def around(self, starts: Array, ends: Array) -> Array:
        """Whether some region holds each of these stretches."""
        return self._furthest.take(_search(self.starts, starts, "right")) >= ends

    def inside(self, starts: Array, ends: Array) -> Array:
        """Whether each of these stretches holds some region."""
        return self._nearest.take(_search(self.starts, starts, "left")) <= ends

    def starting(self, starts: Array, ends: Array) -> Array:
        """Whether each of these stretches begins with some region."""
        after = np.searchsorted(self._pairs, _packed(starts, ends), "right")
        return after > _search(self.starts, starts, "left")

    def ending(self, starts: Array, ends: Array) -> Array:
        return Regions(*self._mirrored).starting(_FAR - ends, _FAR - starts)

    @cached_property
    def _mirrored(self) -> tuple[Array, Array]:
        order = np.argsort(-self.ends, kind="stable")
        return _FAR - self.ends[order], _FAR - self.starts[order]

    @cached_property
    def _sorted_ends(self) -> Array:
        return np.sort(self.ends)

    @cached_property
    def _pairs(self) -> Array:
        return np.sort(_packed(self.starts, self.ends))

    @cached_property
    def _furthest(self) -> Array:
        return np.maximum.accumulate(np.concatenate([[0], self.ends]))

    @cached_property
    def _nearest(self) -> Array:
        return np.minimum.accumulate(np.concatenate([self.ends, [_FAR]])[::-1])[::-1]


_FAR = 2**31 - 1


def _packed(starts: Array, ends: Array) -> Array:
    return (starts.astype(np.int64) << 32) + ends


def _search(ordered: Array, values: Array, side: str) -> Array:
    # With two types, NumPy would convert all of `ordered` on every call.
    return np.searchsorted(ordered, values.astype(ordered.dtype, copy=False), side)  # type: ignore[call-overload]


def _among(ordered: Array, values: Array) -> Array:
    return ordered.take(_search(ordered, values, "left"), mode="clip") == values if len(ordered) else values < 0
