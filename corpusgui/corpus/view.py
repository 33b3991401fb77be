"""The corpus as the user sees it: the files with the unsaved edits laid over them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from corpusgui.base.errors import CorpusError
from corpusgui.base.files import resolved
from corpusgui.base.language import tr
from corpusgui.corpus.catalog import Catalog, File
from corpusgui.formats.base import Piece
from corpusgui.formats.registry import FORMATS
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.sentence import Sentence
from corpusgui.query.attributes import Attributes

T = TypeVar("T")
_BATCH = 200


class View(NamedTuple):
    """Immutable, so any thread may read one while an edit makes the next."""

    catalog: Catalog
    index: Index  # type: ignore[assignment]
    unsaved: Mapping[int, Piece]
    """Each sentence that differs from its file."""

    def by_file(self, numbers: Iterable[int]) -> Iterator[tuple[File, list[int]]]:
        """Short runs of sentences that are in one file."""
        for batch in batches(numbers):
            if not 0 <= min(batch) <= max(batch) < self.catalog.sentences:
                raise IndexError(f"sentences are numbered from 0 to {self.catalog.sentences - 1}")
            pairs = zip(self.catalog.files_of(batch).tolist(), batch, strict=True)
            for file, run in groupby(pairs, lambda pair: pair[0]):
                yield self.catalog.files[file], [number for _, number in run]

    def pieces(self, file: File, numbers: Sequence[int]) -> list[Piece]:
        saved = [number for number in numbers if number not in self.unsaved]
        stored = map(Piece, self.catalog.blocks(file, saved), self.catalog.contexts(saved)) if saved else iter(())
        return [self.unsaved.get(number) or next(stored) for number in numbers]

    def sentences(self, numbers: Iterable[int]) -> Iterator[Sentence]:
        for file, run in self.by_file(numbers):
            yield from FORMATS[file.format].read(*zip(*self.pieces(file, run), strict=True))

    def mark(self, kind: str, number: int) -> str:
        if not 0 <= number < self.index.sentences:
            raise IndexError(f"sentences are numbered from 0 to {self.index.sentences - 1}")
        return self.index.marks[kind].get(self.index.id_of(number), "")


class Numbering:
    """The latest view in which the sentences have the stable ids that a search gave them.

    Edits and saves keep them. After an outside change the corpus starts a new numbering, and
    older hits stay with this one.
    """

    def __init__(self, view: View) -> None:
        self.view = view

    @property
    def index(self) -> Index:
        return self.view.index

    @property
    def attributes(self) -> Attributes:
        catalog, index, _ = self.view
        return Attributes(index, catalog)

    def sources(self, numbers: Array) -> tuple[list[str], list[str], list[str]]:
        catalog, index, _ = self.view
        documents = catalog.documents_of(numbers)
        places = (numbers - catalog.document_starts[documents] + 1).tolist()
        return (
            [catalog.files[file].name for file in catalog.files_of(numbers).tolist()],
            catalog.document_names(documents),
            [name or str(place) for name, place in zip(index.names(numbers), places, strict=True)],
        )

    def document_around(self, number: int) -> tuple[int, int]:
        catalog = self.view.catalog
        first, *following = catalog.document_starts[int(catalog.documents_of([number])[0]) :][:2].tolist()
        return first, following[0] if following else first

    def check_output(self, path: Path) -> None:
        output = str(resolved(path))
        if any(file.path == output and (file.format or file.problems) for file in self.view.catalog.files):
            raise CorpusError(tr("{} is one of the corpus's own files. Export to another name.", path.name))


def batches(items: Iterable[T], size: int = _BATCH, weight: Callable[[T], int] = lambda _: 1) -> Iterator[list[T]]:
    """Each ends with the item that brings its weight to `size`."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        if (total := total + weight(item)) >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
