"""A token condition, compiled for one segment into a test on whole arrays of positions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.segment import Segment
from corpusgui.query import patterns
from corpusgui.query.syntax import Comparison, Condition, IsSet, Junction, Not, Pattern

Labels = Mapping[str, Array] | None
"""For each label, its position in each partial match, or 0 where it is not set. None while none is known."""


class Test(ABC):
    count: int
    """At most this many positions pass."""

    def __init__(self, segment: Segment) -> None:
        self._segment = segment
        self.count = segment.tokens

    @abstractmethod
    def holds(self, positions: Array, labels: Labels = None) -> Array:
        """Never true at a gap. Without labels, true wherever some labels could make it so."""

    def positions(self) -> Array:
        """Where it holds, in order."""
        positions = np.flatnonzero(self._segment.inside).astype(np.int32)
        return positions[self.holds(positions)]

    def _inside(self, positions: Array) -> Array:
        return self._segment.inside.take(positions, mode="clip").view(bool)


class Compiler:
    def __init__(self, segment: Segment, columns: Callable[[str], Column], progress: Progress) -> None:
        self.segment = segment
        self.progress = progress
        self._columns = cache(columns)
        self.compile = cache(self._compile)

    def table(self, column: Column, comparison: Comparison) -> Array:
        """For each id of any column, whether its value meets a comparison with a pattern."""
        assert isinstance(comparison.right, Pattern)
        return column.table(patterns.matching(comparison.right, column.lexicon, self.progress)) == comparison.equal

    def _compile(self, condition: Condition, negated: bool = False) -> Test:
        """Negation is pushed down to the lexicons, so that every part knows its own positions."""
        match condition:
            case Not(operand):
                return self.compile(operand, not negated)
            case Junction(every, operands):
                tests = [self.compile(operand, negated) for operand in operands]
                return (_Every if every != negated else _Some)(self.segment, tests)
            case IsSet(label):
                return _Labelled(self.segment, [label], None, negated)
            case Comparison(left, right, equal):
                column = self._columns(left.name)
                if not isinstance(right, Pattern):
                    other = self._columns(right.name)
                    return _Labelled(self.segment, [left.label, right.label], _Same(column, other, equal), negated)
                ids = patterns.matching(right, column.lexicon, self.progress)
                if left.label:
                    return _Labelled(self.segment, [left.label], _Among(self.segment, column, ids, not equal), negated)
                return _Among(self.segment, column, ids, equal == negated)


class _Among(Test):
    def __init__(self, segment: Segment, column: Column, ids: Array, inverted: bool) -> None:
        super().__init__(segment)
        self._column = column
        self._table = column.table(ids)
        self._only = int(ids[0]) if len(ids) == 1 and not inverted else None
        self._ids = None if inverted else ids
        self._table[1:] ^= inverted
        self.count = segment.tokens - column.count(ids) if inverted else column.count(ids)

    def holds(self, positions: Array, labels: Labels = None) -> Array:
        found = self._column.at(positions)
        return self._table.take(found) if self._only is None else found == self._only

    def positions(self) -> Array:
        return self._column.positions(np.flatnonzero(self._table) if self._ids is None else self._ids)

    def passes(self, positions: Array) -> Array:
        return self.holds(positions)


class _Every(Test):
    def __init__(self, segment: Segment, tests: Sequence[Test]) -> None:
        super().__init__(segment)
        self._tests = sorted(tests, key=lambda test: test.count)
        if tests:
            self.count = self._tests[0].count

    def holds(self, positions: Array, labels: Labels = None) -> Array:
        result = self._tests[0].holds(positions, labels) if self._tests else self._inside(positions)
        for test in self._tests[1:]:
            result = result & test.holds(positions, labels)
        return result

    def positions(self) -> Array:
        if not self._tests:
            return super().positions()
        positions = self._tests[0].positions()
        for test in self._tests[1:]:
            positions = positions.compress(test.holds(positions))
        return positions


class _Some(Test):
    def __init__(self, segment: Segment, tests: Sequence[Test]) -> None:
        super().__init__(segment)
        self._tests = tests
        self.count = min(self.count, sum(test.count for test in tests))

    def holds(self, positions: Array, labels: Labels = None) -> Array:
        result = np.zeros(len(positions), bool)
        for test in self._tests:
            result |= test.holds(positions, labels)
        return result

    def positions(self) -> Array:
        if self.count == self._segment.tokens:
            return super().positions()
        return arrays.distinct(np.concatenate([np.empty(0, np.int32), *(t.positions() for t in self._tests)]))


class _Same:
    """Whether two attributes have the same value, each at its own positions."""

    def __init__(self, left: Column, right: Column, equal: bool) -> None:
        self._left, self._right, self._equal = left, right, equal
        self._translation = None
        if left is not right:
            ids = dict(zip(right.lexicon.values.all(), range(len(right.lexicon)), strict=True))
            self._translation = np.array([ids.get(value, -1) for value in left.lexicon.values.all()], np.int32)

    def passes(self, *positions: Array) -> Array:
        left = self._left.at(positions[0])
        if self._translation is not None:
            left = self._translation.take(left)
        return (left == self._right.at(positions[1])) == self._equal


class _Labelled(Test):
    """A test at labelled positions, where "" is the token itself. As in CQP, it fails if a label is not set."""

    def __init__(self, segment: Segment, labels: Sequence[str], test: _Among | _Same | None, negated: bool) -> None:
        super().__init__(segment)
        self._labels, self._test, self._negated = labels, test, negated

    def holds(self, positions: Array, labels: Labels = None) -> Array:
        if labels is None and any(self._labels):
            return self._inside(positions)
        places = [labels[label] if labels and label else positions for label in self._labels]
        result = np.logical_and.reduce([place > 0 for place in places])
        if self._test:
            result &= self._test.passes(*places)
        return (result != self._negated) & self._inside(positions)
