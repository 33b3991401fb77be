"""The labels that a corpus gives to its units and arcs, for completing a field."""

from collections import Counter

import numpy as np

from corpusgui.index.index import Index
from corpusgui.index.lexicon import fold
from corpusgui.model import units
from corpusgui.model.table import relation_attribute
from corpusgui.query import completion
from corpusgui.query.completion import Value

_OFFERED = 100


def of_arcs(index: Index, kind: str, prefix: str) -> list[Value]:
    if attribute := index.attribute(relation_attribute(kind) if kind else "deprel"):
        return completion.complete(index, attribute, prefix, _OFFERED)
    return _most_frequent(index, kind, prefix, of_arcs=True)


def of_units(index: Index, kind: str, prefix: str) -> list[Value]:
    return _most_frequent(index, kind, prefix, of_arcs=False)


def _most_frequent(index: Index, kind: str, prefix: str, of_arcs: bool) -> list[Value]:
    totals: Counter[str] = Counter()
    for number, segment in enumerate(index.segments):
        counts = index.counts(number, units.HIDDEN + kind)
        used = np.flatnonzero(counts)
        values = segment.column(units.HIDDEN + kind).lexicon.values.take(used)
        for value, count in zip(values, counts[used].tolist(), strict=True):
            for _, label, arriving, leaving in units.records(value):
                for name in [*(arc[0] for arc in arriving), *leaving] if of_arcs else [label]:
                    totals[name] += count
    found = [Value(name, count) for name, count in totals.most_common() if name and fold(name).startswith(fold(prefix))]
    return found[:_OFFERED]
