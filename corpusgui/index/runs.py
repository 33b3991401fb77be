"""A long sequence of distinct numbers that mostly count up, such as the ids of sentences after a few were added."""

from functools import cached_property

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.layout import Layout


class Runs:
    """Its size and the cost of changing it depend on the number of runs alone."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    @staticmethod
    def of(starts: Array, sizes: Array) -> "Runs":
        return Runs(Layout.of(sizes, np.zeros(len(sizes), np.int64), starts))

    @staticmethod
    def counting(size: int) -> "Runs":
        return Runs.of(np.array([0]), np.array([size]))

    def at(self, places: Array) -> Array:
        return self._layout.locate(places)[1]

    def find(self, values: Array) -> Array:
        """The place of each value; -1 for one that is not there."""
        runs, depths, sizes = self._below(values)
        return np.where((depths >= 0) & (depths < sizes), self._layout.firsts[runs] + depths, -1)

    def last_up_to(self, values: Array) -> Array:
        """In a sequence that only rises, the place of the last item that is not above each value, or else 0."""
        runs, depths, sizes = self._below(values)
        return self._layout.firsts[runs] + np.clip(depths, 0, sizes - 1)

    def spliced(self, removed: Array, added: Array, values: Array) -> "Runs":
        """Without the items at some places, and with `values` at these sorted new places."""
        return Runs(self._layout.spliced(removed, added).moved(added, 0, values))

    def shared(self, other: "Runs") -> tuple["Runs", "Runs"]:
        """The places here and there of the values that both have, and then the two lengths."""
        own, theirs = self._layout, other._layout
        firsts, lasts = self.find(theirs.rows), self.find(theirs.rows + theirs.sizes - 1)
        edges = arrays.distinct(np.concatenate([own.firsts, firsts[firsts >= 0], lasts[lasts >= 0] + 1]))
        there = other.find(self.at(edges[:-1]))
        sizes = np.append(np.diff(edges) * (there >= 0), [1])
        return Runs.of(edges, sizes), Runs.of(np.append(there, [theirs.sentences]), sizes)

    def _below(self, values: Array) -> tuple[Array, Array, Array]:
        """For each value, the run that starts nearest below it, how far below, and that run's length."""
        order, starts = self._by_value
        runs = order[np.maximum(np.searchsorted(starts, values, "right") - 1, 0)]
        return runs, values - self._layout.rows[runs], self._layout.sizes[runs]

    @cached_property
    def _by_value(self) -> tuple[Array, Array]:
        order = np.argsort(self._layout.rows)
        return order, self._layout.rows[order]
