"""The labels of arcs and of units that the tree builder offers."""

from collections import Counter
from collections.abc import Iterable

from corpusgui.gui.desk import Desk
from corpusgui.index.column import Column
from corpusgui.index.lexicon import fold
from corpusgui.model.features import ABSENT
from corpusgui.model.table import relation_attribute
from corpusgui.query import completion
from corpusgui.query.completion import Value

_OFFERED = 100


def of_arcs(desk: Desk, kind: str, prefix: str) -> list[Value]:
    index = desk.numbering.index
    if attribute := index.attribute(relation_attribute(kind) if kind else "deprel"):
        return completion.complete(index, attribute, prefix, _OFFERED)
    return _most_frequent((segment.units(kind).arcs.labels for segment in index.segments), prefix)


def of_units(desk: Desk, kind: str, prefix: str) -> list[Value]:
    return _most_frequent((segment.units(kind).labels for segment in desk.numbering.index.segments), prefix)


def _most_frequent(columns: Iterable[Column], prefix: str) -> list[Value]:
    """An edited sentence counts in both of its versions until its segment is folded."""
    totals: Counter[str] = Counter()
    for column in columns:
        for text, frequency in zip(column.lexicon.values.all(), column.counts().tolist(), strict=True):
            if frequency and text != ABSENT and fold(text).startswith(fold(prefix)):
                totals[text] += frequency
    return [Value(*pair) for pair in totals.most_common(_OFFERED)]
