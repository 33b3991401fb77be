"""From evidence to conditions: the paths of decision trees, each with the precision that cross-validation finds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules import induction
from corpusgui.assist.rules.grammar import Condition
from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array


class Branch(NamedTuple):
    group: int
    grade: int
    """How many of the given limits its share reaches."""
    conditions: tuple[Condition, ...]
    support: int
    share: float
    """Of its rows that are true."""


class Verified:
    """A tree for each group of rows, grown on all of them, and again without each fold.

    A row's estimate is the mean of two shares of true rows: in its own leaf, and among the held-out rows of the leaf
    that it reaches in the tree grown without it. So a path that the folds do not find again is marked down.
    """

    def __init__(
        self,
        columns: dict[str, Array],
        truth: Array,
        groups: Array,
        folds: Array | None,
        prior: float,
        progress: Progress,
    ) -> None:
        everything, self._features, values = np.ones(len(truth), bool), list(columns), list(columns.values())
        self._forest = induction.grow(values, truth, groups, everything, progress)
        self._estimates = _shares(self._forest.leaf, truth, everything, prior)
        self.unseen = self._estimates.copy()
        """For each row, the verdict of a tree that has not seen it."""
        for fold in () if folds is None else np.unique(folds):
            held = folds == fold
            leaf = induction.grow(values, truth, groups, ~held, progress).leaf
            self.unseen[held] = _shares(leaf, truth, ~held, prior)[held]
            self._estimates[held] = (self._estimates + _shares(leaf, truth, held, self.unseen))[held] / 2

    def branches(self, limits: Sequence[float], names: Sequence[str]) -> list[Branch]:
        """By group, the commonest first. Two branches of one grade are one, since they need no question."""
        return sorted(self._branches(limits, names), key=lambda branch: (branch.group, -branch.support))

    def _branches(self, limits: Sequence[float], names: Sequence[str]) -> Iterator[Branch]:
        forest, size = self._forest, len(self._forest.parent)
        support, true = np.bincount(forest.leaf, minlength=size), np.bincount(forest.leaf, self._estimates, size)
        grade = np.digitize(true / np.maximum(support, 1), limits)
        for node in np.flatnonzero(forest.yes >= 0)[::-1].tolist():
            yes = forest.yes[node]
            support[node], true[node] = support[yes] + support[yes + 1], true[yes] + true[yes + 1]
            grade[node] = grade[yes] if grade[yes] == grade[yes + 1] else -1
        highest = (grade >= 0) & (support > 0) & ((forest.parent < 0) | (grade[forest.parent] < 0))
        for node in np.flatnonzero(highest).tolist():
            group, questions = forest.path(node)
            tests: dict[int, tuple[set[int], bool]] = {}
            for feature, values, wanted in questions:
                before, listed = tests.get(feature, (set(), False))
                own = set(values)
                tests[feature] = (own, True) if wanted else (before - own, True) if listed else (before | own, False)
            conditions = tuple(
                Condition(self._features[feature], tuple(sorted(names[value] for value in own)), wanted)
                for feature, (own, wanted) in tests.items()
            )
            yield Branch(group, int(grade[node]), conditions, int(support[node]), float(true[node] / support[node]))


def _shares(leaf: Array, truth: Array, counted: Array, prior: Array | float) -> Array:
    """For each row, the smoothed share of true rows among those counted in its leaf."""
    shares: Array = (np.bincount(leaf, truth & counted)[leaf] + prior) / (np.bincount(leaf, counted)[leaf] + 1)
    return shares
