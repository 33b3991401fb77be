"""Where each sentence and document of the corpus lies in its file."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

import numpy as np

from corpusgui.base.errors import ChangedOutside, Malformed
from corpusgui.base.files import Signature, signature
from corpusgui.base.language import tr
from corpusgui.formats import source
from corpusgui.formats.base import Context, Data, line_at
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Strings
from corpusgui.index.runs import Runs
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document

PLACE = np.dtype([("start", "<i8"), ("size", "<i4"), ("checksum", "<u4"), ("name", "<u4"), ("context", "<i4")])
"""A sentence in its file. `name` is a checksum of its id, and `context` counts within the file."""


class Problem(NamedTuple):
    file: str
    line: int
    """0 if it is not about one line."""
    cause: str
    left_out: bool
    """Whether the whole file is left out of the corpus."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: " + (tr("{} (the file is left out)", self.cause) if self.left_out else self.cause)


class File(NamedTuple):
    name: str
    path: str
    signature: Signature
    format: str = ""
    """Empty for a file that is not part of the corpus."""
    encoding: str | None = None
    digest: str = ""
    problems: tuple[Problem, ...] = ()
    sentences: int = 0
    documents: int = 0
    contexts: int = 0

    def is_unchanged(self) -> bool:
        try:
            return signature(self.path) == self.signature
        except OSError:
            return False


@dataclass
class FileMap:
    """The part of a catalog that describes one file."""

    file: File
    places: Array = field(default_factory=lambda: np.empty(0, PLACE))
    document_starts: Sequence[int] = ()
    documents: Sequence[str] = ()
    contexts: Sequence[str] = ()


class Catalog:
    """Its arrays never change. Sentences are numbered from 0 in corpus order."""

    def __init__(
        self,
        files: Sequence[File],
        stored: Mapping[str, Array],
        disk: "Catalog | None" = None,
        origins: Runs | None = None,
        added: Mapping[int, tuple[int, ...]] | None = None,
    ) -> None:
        """One with unsaved additions and removals has that of the `disk`, and each sentence's number there.

        `added` has the places of the sentences that are not there yet, by their key in the journal.
        """
        self.disk, self._origins, self._added = disk, origins, added
        self.files = files
        self.stored = stored
        self.document_starts = stored["document starts"]
        """The number of each document's first sentence, and then the number of sentences."""
        self.documents = Strings.load(stored, "documents")
        self._contexts = Strings.load(stored, "contexts")
        sizes = np.array([file[-3:] for file in files], np.int64).reshape(-1, 3).T
        self.firsts, self.first_documents, self._first_contexts = map(arrays.offsets, sizes)
        self.successor: tuple[Catalog, Callable[[Array], Array]] | None = None
        """Where a save moves the sentences to, and how it numbers them. It is set first, so no reader has to wait."""
        self.doubted: set[str] = disk.doubted if disk else set()
        """The paths of files that were found not to hold what they should, whatever their signature says."""

    @staticmethod
    def of(maps: Sequence[FileMap]) -> "Catalog":
        files, starts, first = [], [], 0
        for own in maps:
            sizes = {
                "sentences": len(own.places),
                "documents": len(own.documents),
                "contexts": len(own.contexts),
            }
            files.append(own.file._replace(**sizes))  # type: ignore[arg-type]
            starts += [first + start for start in own.document_starts]
            first += len(own.places)
        stored = {
            "places": np.concatenate([np.empty(0, np.uint8), *(own.places.view(np.uint8) for own in maps)]),
            "document starts": np.array([*starts, first], np.int64),  # untranslated
            **Strings.of([document for own in maps for document in own.documents]).dump("documents"),
            **Strings.of([context for own in maps for context in own.contexts]).dump("contexts"),
        }
        return Catalog(files, stored)

    @staticmethod
    def load(rows: Sequence[list[Any]], stored: Mapping[str, Array]) -> "Catalog":
        for row in rows:  # JSON has made lists of the signature and the problems.
            row[2], row[6] = tuple(row[2]), tuple(map(Problem._make, row[6])) if row[6] else ()
        return Catalog(list(map(File._make, rows)), stored)

    def maps(self) -> Iterator[FileMap]:
        documents, contexts, starts = (
            self.documents.all(),
            self._contexts.all(),
            self.document_starts.tolist(),
        )
        firsts = zip(self.firsts.tolist(), self.first_documents.tolist(), self._first_contexts.tolist(), strict=True)
        for file, (first, document, context) in zip(self.files, firsts, strict=False):
            own = slice(document, document + file.documents)
            places = self.places[first : first + file.sentences]
            yield FileMap(
                file,
                places,
                [s - first for s in starts[own]],
                documents[own],
                contexts[context : context + file.contexts],
            )

    def saved(self, places: Array, contexts: Mapping[int, Context]) -> "Catalog":
        """With new places, and new contexts for some sentences."""
        numbers = [n for n, old in zip(contexts, self.contexts(list(contexts)), strict=True) if old != contexts[n]]
        if not numbers:
            return Catalog(self.files, {**self.stored, "places": places.view(np.uint8)})
        texts, files = self._contexts.all(), list(self.files)
        tables = [texts[start:end] for start, end in pairwise(self._first_contexts.tolist())]
        for number, file in zip(numbers, self.files_of(numbers).tolist(), strict=True):
            places["context"][number] = len(tables[file])
            tables[file].append(contexts[number].dump())
            files[file] = files[file]._replace(contexts=len(tables[file]))
        table = Strings.of([text for own in tables for text in own]).dump("contexts")
        return Catalog(files, {**self.stored, "places": places.view(np.uint8), **table})

    @property
    def sentences(self) -> int:
        return int(self.firsts[-1])

    @cached_property
    def places(self) -> Array:
        return self._places_of(np.arange(self.sentences)) if self.disk else self.stored["places"].view(PLACE)

    def _places_of(self, numbers: Array | Sequence[int]) -> Array:
        """An edit asks for just these, so that its cost does not grow with the corpus."""
        if not self.disk or self._added is None:
            return self.places.take(numbers)
        origins = self.origins_of(np.asarray(numbers, np.int64))
        places, new = self.disk.places.take(origins, mode="clip"), np.flatnonzero(origins < 0)
        places[new] = [self._added[-origin] for origin in origins[new].tolist()]
        return places

    def origins_of(self, numbers: Array) -> Array:
        """Each sentence's number on the disk. One that is not there yet has its key in the journal, negated."""
        return numbers if self._origins is None else self._origins.at(numbers)

    def with_files(self, files: Mapping[int, File]) -> "Catalog":
        return Catalog([files.get(number, file) for number, file in enumerate(self.files)], self.stored)

    @cached_property
    def by_path(self) -> dict[str, int]:
        """The number of each file that is part of the corpus."""
        return {file.path: number for number, file in enumerate(self.files) if file.format}

    @cached_property
    def metadata(self) -> dict[str, list[str]]:
        """For each name, a value for every document. All have an id, a name and a file."""
        documents = list(map(json.loads, self.documents.all()))
        files = [self.files[number].name for number in self.files_of(self.document_starts[:-1]).tolist()]
        found: dict[str, list[str]] = defaultdict(lambda: [ABSENT] * len(documents))
        for number, ((identifier, name, meta), file) in enumerate(zip(documents, files, strict=True)):
            for key, value in (*meta, ("id", identifier), ("name", name or file), ("file", file)):
                found[re.sub(r"\W", "_", key)][number] = value or ABSENT
        return dict(sorted(found.items()))

    @property
    def document_count(self) -> int:
        return len(self.documents)

    def sentences_of(self, file: int) -> slice:
        return slice(int(self.firsts[file]), int(self.firsts[file + 1]))

    def files_of(self, numbers: Array | Sequence[int]) -> Array:
        return np.searchsorted(self.firsts, numbers, "right") - 1

    def files_holding(self, numbers: Array | Sequence[int]) -> list[int]:
        return arrays.distinct(self.files_of(numbers)).tolist()

    def documents_of(self, numbers: Array | Sequence[int]) -> Array:
        return np.searchsorted(self.document_starts, numbers, "right") - 1

    def file_of(self, number: int) -> File:
        return self.files[int(self.files_of([number])[0])]

    def document(self, number: int) -> Document:
        document = load_document(self.documents[number])
        return document if document.name else document._replace(name=self._default_name(number))

    def document_names(self, numbers: Array) -> list[str]:
        distinct = arrays.distinct(numbers.copy())
        records = zip(distinct.tolist(), json.loads(f"[{','.join(self.documents.take(distinct))}]"), strict=True)
        names = {number: name or self._default_name(number) for number, (_, name, _) in records}
        return [names[number] for number in numbers.tolist()]

    def _default_name(self, document: int) -> str:
        return self.file_of(self.document_starts[document]).name

    def contexts(self, numbers: Sequence[int]) -> list[Context]:
        own = self._first_contexts[self.files_of(numbers)] + self._places_of(numbers)["context"]
        return list(map(load_context, self._contexts.take(own)))

    def is_ordered_as(self, other: "Catalog") -> bool:
        """Whether it is sure to have the same sentences and documents. A save changes neither."""
        return self.document_starts is other.document_starts

    def locations(self, numbers: Sequence[int]) -> list[tuple[str, int]]:
        """The file and the line of each sentence."""
        starts, files = self._places_of(numbers)["start"].tolist(), self.files_of(numbers).tolist()
        lines: dict[tuple[int, int], int] = {}
        for number, own in groupby(sorted(zip(files, starts, strict=True)), lambda place: place[0]):
            file, done, line = self.files[number], 0, 1
            try:
                data = source.contents(file.path, file.encoding)
            except (OSError, Malformed):
                raise ChangedOutside(file.name) from None
            for _, start in own:
                line += line_at(data, start, done) - 1
                lines[number, start], done = line, start
        return [(self.files[file].name, lines[file, start]) for file, start in zip(files, starts, strict=True)]

    def gap(self, number: int) -> bytes:
        """The bytes before a sentence."""
        file = int(self.files_of([number])[0])
        own = self.sentences_of(file)
        start, end = gap_before(self.places[own], number - own.start, 0)
        with suppress(OSError, Malformed):
            if self.files[file].is_unchanged():
                return _read(self.files[file], [(start, end - start)])[0]
        raise ChangedOutside(self.files[file].name)

    def blocks(self, file: File, numbers: Sequence[int]) -> list[bytes]:
        """The bytes that sentences of one file have on the disk."""
        wanted = self._places_of(numbers)["checksum"].tolist()
        catalog, own = self.disk or self, self.origins_of(np.asarray(numbers, np.int64))
        while own.min(initial=0) >= 0:
            with suppress(OSError, Malformed):
                blocks = _read(file, catalog.places[own].tolist())
                if list(map(zlib.crc32, blocks)) == wanted:
                    return blocks
            if not catalog.successor:
                break
            catalog, renumber = catalog.successor
            own = renumber(own)
        self.doubted.add(file.path)
        raise ChangedOutside(file.name)


def load_document(text: str) -> Document:
    identifier, name, meta = json.loads(text)
    return Document(identifier, name, tuple(map(tuple, meta)))


def gap_before(places: Array, number: int, size: int) -> tuple[int, int]:
    """The bytes between a sentence and the one before it, in a file of this size. The last gap is after them all."""
    start = int(places["start"][number - 1] + places["size"][number - 1]) if number else 0
    return start, int(places["start"][number]) if number < len(places) else size


load_context = lru_cache(maxsize=256)(Context.load)


def _read(file: File, places: Sequence[tuple[int, ...]]) -> list[bytes]:
    if file.encoding:
        data = _transcoded(file.path, file.encoding, signature(file.path))
        return [data[start : start + size] for start, size, *_ in places]
    blocks = []
    # Not mapped: reading a map of a file that has shrunk kills the process.
    with open(file.path, "rb", buffering=0) as stream:
        for start, size, *_ in places:
            stream.seek(start)
            blocks.append(stream.read(size))
    return blocks


@lru_cache(maxsize=2)
def _transcoded(path: str, wide: str, state: Signature) -> Data:
    """`state` is only part of the cache's key."""
    return source.contents(path, wide)
