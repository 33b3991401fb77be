"""The nodes of a tree pattern, compiled for one segment: which words or units each may stand for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.model.features import ABSENT
from corpusgui.query import matcher, patterns
from corpusgui.query.conditions import Compiler
from corpusgui.query.syntax import Attribute, Comparison, Condition, Junction, Not
from corpusgui.query.tree_parser import as_pattern
from corpusgui.query.tree_syntax import Clause, EdgeClause, Feature, NodeClause, Value, Words


class TokenNode:
    """A word is known by its position. The label of the arc into it is one of its own attributes."""

    def __init__(self, name: str, clauses: Sequence[Clause], compiler: Compiler) -> None:
        conditions = []
        for clause in clauses:
            if isinstance(clause, NodeClause) and clause.node == name:
                options = (Junction(True, tuple(map(condition_of, own))) for own in clause.alternatives)
                conditions += [Junction(False, tuple(options))] * all(clause.alternatives)
            elif isinstance(clause, EdgeClause) and clause.dependent == name and clause.labels:
                conditions.append(Junction(True, (condition_of(Feature("deprel", clause.labels, clause.negated)),)))
        self._test = compiler.compile(Junction(True, tuple(conditions)))
        self.is_free = not conditions
        self.count = self._test.count

    @cached_property
    def candidates(self) -> Array:
        return self._test.positions()

    @property
    def candidate_starts(self) -> Array:
        return self.candidates

    def holds(self, nodes: Array) -> Array:
        return self._test.holds(nodes)

    def starts(self, nodes: Array) -> Array:
        return nodes

    def ends(self, nodes: Array) -> Array:
        return nodes + 1


class UnitNode:
    """A chunk, span or phrase is known by its number."""

    is_free = False

    def __init__(self, name: str, kind: str, clauses: Sequence[Clause], compiler: Compiler) -> None:
        self._units = units = compiler.segment.units(kind)
        self._compiler = compiler
        self._allowed = np.ones(len(units), bool)
        for clause in clauses:
            if isinstance(clause, NodeClause) and clause.node == name and all(clause.alternatives):
                options = [np.logical_and.reduce(list(map(self._having, own))) for own in clause.alternatives]
                self._allowed &= np.logical_or.reduce(options)
            elif isinstance(clause, Words) and clause.node == name:
                self._keep_with_words(clause)
        self.candidates = np.flatnonzero(self._allowed)
        self.candidate_starts = self.starts(self.candidates)
        self.count = len(self.candidates)

    def holds(self, nodes: Array) -> Array:
        return self._allowed.take(nodes)

    def starts(self, nodes: Array) -> Array:
        return self._units.starts.take(nodes)

    def ends(self, nodes: Array) -> Array:
        return self._units.ends.take(nodes)

    def _having(self, feature: Feature) -> Array:
        if feature.name != "label":  # Metadata, which the first token has too.
            return self._compiler.compile(condition_of(feature)).holds(self._units.starts)
        labels = self._units.labels
        return label_table(labels, feature, self._compiler).take(labels.at(np.arange(len(self._units))))

    def _keep_with_words(self, clause: Words) -> None:
        assert clause.query
        # For the first two, the shortest match from each start is enough.
        strategy = "traditional" if clause.how in ("contains", "starts") else "all"
        found = matcher.regions_of(replace(clause.query, strategy=strategy), self._compiler)  # type: ignore[arg-type]
        test = {"contains": found.inside, "starts": found.starting, "ends": found.ending, "is": found.are}[clause.how]
        left = np.flatnonzero(self._allowed)
        self._allowed[left] = test(self.starts(left), self.ends(left))


def condition_of(feature: Feature, label: str = "") -> Condition:
    """As in Grew, a test of a value fails for a word that lacks the feature."""
    attribute = Attribute(feature.name, label, 0, 0)
    among = Junction(False, tuple(Comparison(attribute, as_pattern(value), True) for value in feature.values))
    is_word = feature.name in ("word", "form")
    present = Junction(True, () if is_word else (Comparison(attribute, as_pattern(Value(ABSENT)), False),))
    if not feature.values:
        return Not(present) if feature.negated else present
    if feature.negated:
        return Junction(True, (present, Not(among)))
    return Junction(True, (present, among)) if any(value.regex for value in feature.values) else among


def label_table(labels: Column, feature: Feature, compiler: Compiler) -> Array:
    """For each id of a column of labels, whether it passes: `condition_of` for what is not a token."""
    present = ~labels.table(patterns.matching(as_pattern(Value(ABSENT)), labels.lexicon, compiler.progress))
    if not feature.values:
        return present != feature.negated
    found = [patterns.matching(as_pattern(value), labels.lexicon, compiler.progress) for value in feature.values]
    return present & (labels.table(np.concatenate(found)) != feature.negated)
