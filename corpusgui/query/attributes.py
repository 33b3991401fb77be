"""Everything that a query can ask of a token: its own attributes, and its sentence's and document's metadata."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted, some, unknown_attribute
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.index import Index
from corpusgui.index.segment import Segment
from corpusgui.model.features import ABSENT
from corpusgui.query.syntax import Attribute

SENTENCE, DOCUMENT = "s_", "doc_"


class Documents(Protocol):
    document_starts: Array

    @property
    def metadata(self) -> Mapping[str, Sequence[str]]:
        """For each name, a value for every document."""


class Inherited(Column):
    """A value of each sentence, which all its tokens have."""

    def __init__(self, segment: Segment, rows: Column) -> None:
        self.lexicon = rows.lexicon
        self.rows = rows
        self._segment = segment

    @cached_property
    def _bounds(self) -> Array:  # type: ignore[override]
        rows = np.arange(self._segment.sentences)
        counts = np.bincount(self.rows.at(rows), self._segment.sizes(rows), len(self.lexicon))
        return arrays.offsets(counts.astype(np.int64))

    def at(self, positions: Array) -> Array:
        return self.rows.at(self._segment.rows_at(positions)) * self._segment.inside.take(positions, mode="clip")

    def positions(self, ids: Array) -> Array:
        return self._segment.positions(self.rows.positions(ids)).astype(np.int32)


class Attributes:
    def __init__(self, index: Index, documents: Documents | None = None) -> None:
        self.index = index
        self._documents = documents

    def metadata(self) -> list[str]:
        """The names of all metadata. The first call reads through that of every sentence."""
        own = {name for segment in self.index.segments for name in segment.notes.names} - {"sent_id"}
        own |= self.index.marks.keys()
        documents = self._documents.metadata if self._documents else ()
        return [*(SENTENCE + name for name in sorted({"id", *own})), *(DOCUMENT + name for name in documents)]

    def resolve(self, name: str) -> str | None:
        if own := self.index.attribute(name):
            return own
        # CQP's corpora call a document a text.
        name = DOCUMENT + name[5:] if name.startswith("text_") else {"s_sent_id": "s_id"}.get(name, name)
        if name.startswith(SENTENCE) and name.removeprefix(SENTENCE) in self.index.marks:
            return name
        if name.startswith(DOCUMENT):
            known = [DOCUMENT + key for key in self._documents.metadata] if self._documents else []
        else:
            known = self.metadata() if name.startswith(SENTENCE) else []
        return name if name in known else next((key for key in known if key.casefold() == name.casefold()), None)

    def resolve_short(self, name: str) -> str | None:
        """Where a name only chooses a column, metadata may go without its prefix."""
        return self.resolve(name) or self.resolve(DOCUMENT + name) or self.resolve(SENTENCE + name)

    def first_metadata(self, name: str, options: Iterable[str | None]) -> str:
        """The first of the full names that `name` may stand for which is that of some metadata."""
        if found := next((own for own in options if own and self.is_metadata(own)), None):
            return found
        raise CorpusError(tr("There is no metadata {}. There are {}.", quoted(name), some(self.metadata(), 20)))

    def unknown(self, name: str) -> str:
        """The message for a name that does not resolve."""
        metadata = self.metadata()
        if prefixed := [key for key in (SENTENCE + name, DOCUMENT + name) if key in metadata]:
            return tr("There is no attribute {}. Did you mean {}?", quoted(name), quoted(prefixed[0]))
        return unknown_attribute(name, [*self.index.attributes, *metadata])

    def check(self, attributes: Sequence[Attribute], text: str) -> None:
        """Raise QueryError at the first attribute that the corpus lacks."""
        for name, _, start, end in ((a.name, a.label, a.start, a.end) for a in attributes):
            if self.resolve(name) is None:
                is_value = text[:start].rstrip().endswith("=")
                raise QueryError(
                    self.unknown(name) + tr(' A value goes in quotes, as in "{}".', name) * is_value, start, end
                )

    def is_metadata(self, name: str) -> bool:
        return name.startswith((SENTENCE, DOCUMENT, "text_")) and self.index.attribute(name) is None

    def columns(self, number: int) -> Callable[[str], Column]:
        """Looks up names in one segment."""
        return lambda name: self.column(number, name)

    def column(self, number: int, name: str) -> Column:
        segment, name = self.index.segments[number], self.resolve(name) or name
        if not self.is_metadata(name):
            return segment.column(name)
        key = name.removeprefix(SENTENCE)
        if key != name and not self.index.marks.get(key):
            return segment.once(name, lambda: _of_sentences(segment, key))
        if (number, name) not in self.index.derived:
            self.index.derived[number, name] = (
                self._of_documents(number, name) if key == name else self._of_marks(number, key)
            )
        return self.index.derived[number, name]

    def _of_marks(self, number: int, kind: str) -> Inherited:
        """A file's own metadata of the same name shows where there is no mark."""
        segment, (numbers, marks) = self.index.segments[number], self.index.marked(kind)
        own = segment.once(SENTENCE + kind, lambda: _of_sentences(segment, kind)).rows
        values = own.lexicon.values.all()[1:]
        choices = own.at(np.arange(segment.sentences)).astype(np.intp) - 1
        segments, rows = self.index.layout.locate(numbers)
        choices[rows[segments == number]] = len(values) + np.flatnonzero(segments == number)
        return Inherited(segment, Column.coded([*values, *marks], choices))

    def _of_documents(self, number: int, name: str) -> Inherited:
        assert self._documents
        segment, layout, documents = self.index.segments[number], self.index.layout, self._documents
        own = layout.segments == number
        owners = np.zeros(segment.sentences, np.intp)
        numbers = arrays.ranges(layout.firsts[:-1][own], layout.sizes[own])
        sizes = np.diff(documents.document_starts)
        owners[layout.live_rows(number)] = np.repeat(np.arange(len(sizes)), sizes).take(numbers)
        return Inherited(segment, Column.coded(documents.metadata[name.removeprefix(DOCUMENT)], owners))

    def values(self, name: str, segments: Array, positions: Array) -> list[str]:
        """An attribute's value at each position, given with its segment."""
        return self.index.values(lambda segment: self.column(segment, name), segments, positions)


def _of_sentences(segment: Segment, name: str) -> Inherited:
    values = segment.names.all() if name == "id" else segment.notes.values(name)
    return Inherited(segment, Column.coded([value or ABSENT for value in values], np.arange(len(values))))
