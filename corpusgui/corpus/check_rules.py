"""Running a team's rules, on the corpus or on one sentence of it."""

from collections.abc import Iterator

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus.check_settings import Demands, Rule
from corpusgui.corpus.view import Numbering, View
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import Layout
from corpusgui.index.runs import Runs
from corpusgui.index.segment import merge
from corpusgui.model.validity import Flaw
from corpusgui.query import search
from corpusgui.query.attributes import Attributes
from corpusgui.query.hits import Hits

RULE = "rule"


def hits_of(rule: Rule, demands: Demands, origin: Numbering, progress: Progress) -> Hits:
    try:
        return Hits(rule.query, origin, search.matches(rule.query, origin.attributes, progress))
    except QueryError as error:
        raise demands.mistake(rule, error) from None


def flaws(rule: Rule, hits: Hits) -> Iterator[tuple[int, Flaw]]:
    """Each with the number of its sentence."""
    for start in range(0, len(hits), 1000):
        batch = hits[start : start + 1000]
        for hit, *words in zip(batch, *(batch.values(f"{node}.word") for node in hits.nodes), strict=True):
            named = [token for tokens in hit.nodes.values() for token in tokens]
            tokens = list(dict.fromkeys(named or [hit.target, *range(hit.start, hit.end)]))
            shown = ", ".join(map(quoted, words)) if words else quoted(hit.key)
            yield hit.number, Flaw(RULE, f"{rule.name}: {shown}", tokens, tokens)


def of_sentence(view: View, number: int, demands: Demands, progress: Progress) -> list[Flaw]:
    """The time that this takes does not grow with the corpus."""
    if not demands.rules:
        return []
    origin = _Alone(view, number)
    return [flaw for rule in demands.rules for _, flaw in flaws(rule, hits_of(rule, demands, origin, progress))]


class _Alone(Numbering):
    """One sentence as a corpus of its own, which knows the names of the whole."""

    def __init__(self, view: View, number: int) -> None:
        whole, numbers = view.index, np.array([number])
        segments, rows = whole.layout.locate(numbers)
        segment = whole.segments[segments[0]]
        index = Index(
            [merge([segment.select(rows)])],
            Layout.of(*np.array([[1], [0], [0]])),
            Runs.of(whole.ids_of(numbers), np.array([1])),
        )
        index.marks, index.attributes, index.unit_kinds = whole.marks, whole.attributes, whole.unit_kinds
        super().__init__(view._replace(index=index))
        self._attributes = _Inherited(index, view, number)

    @property
    def attributes(self) -> Attributes:
        return self._attributes

    def sources(self, numbers: Array) -> tuple[list[str], list[str], list[str]]:
        return ([""] * len(numbers),) * 3


class _Inherited(Attributes):
    def __init__(self, index: Index, view: View, number: int) -> None:
        super().__init__(index, _Document(view, number))
        self._whole = Attributes(view.index, view.catalog)

    def metadata(self) -> list[str]:
        return self._whole.metadata()


class _Document:
    def __init__(self, view: View, number: int) -> None:
        self.document_starts = np.array([0, 1])
        self._catalog, self._number = view.catalog, int(view.catalog.documents_of([number])[0])

    @property
    def metadata(self) -> dict[str, list[str]]:
        return {name: [values[self._number]] for name, values in self._catalog.metadata.items()}
