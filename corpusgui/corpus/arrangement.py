"""The order of sentences and documents once the unsaved additions and removals are counted."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

import numpy as np

from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.records import HEADER, NEXT, PREVIOUS, Row
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Strings
from corpusgui.index.runs import Runs

Home = tuple[int, str]
"""A document: its number on the disk, or else a negative number and what the journal has kept of it."""


class Arrangement:
    def __init__(self, disk: Catalog, files: Mapping[int, int], rows: Iterable[Row] = ()) -> None:
        """`files` gives the number in the catalog for the journal's id of a file."""
        self.disk, self.files = disk, files
        self._firsts = disk.firsts.tolist()
        own = sorted((row for row in rows if row.rearranges), key=lambda row: (files[row.file], row.order, row.key))
        self.headers = {self.home_of(row)[0]: row for row in own if row.kind == HEADER}
        self._added = [row for row in own if row.kind != HEADER and row.in_gap]
        self._removed = np.array([self.origin(row) for row in own if not row.in_gap], np.int64)
        self._gaps = np.array(list(map(self.origin, self._added)), np.int64)
        self._places = self._gaps - np.searchsorted(self._removed, self._gaps)
        self._numbers = {
            row.key: at + n for n, (row, at) in enumerate(zip(self._added, self._places.tolist(), strict=True))
        }
        self.homes = np.arange(disk.document_count)
        """For each document of the catalog, the number of its Home."""
        self.catalog = self._catalog(own) if own else disk

    def with_files(self, files: Mapping[int, int]) -> "Arrangement":
        """The same, now that the journal knows more files."""
        result = copy(self)
        result.files = files
        return result

    def origin(self, row: Row) -> int:
        """The sentence's number on the disk or, for a row in a gap, that of the sentence after it."""
        assert row.number is not None
        return self._firsts[self.files[row.file]] + row.number

    def numbers_of(self, rows: Sequence[Row]) -> Array:
        """Of sentences; -1 for one that is not there."""
        numbers = self.from_disk(np.fromiter(map(self.origin, rows), np.int64, len(rows)))
        for place, row in enumerate(rows):
            if not row.base.block:
                numbers[place] = self._numbers.get(row.key, -1)
        return numbers

    def from_disk(self, origins: Array) -> Array:
        is_gone = np.searchsorted(self._removed, origins, "right") > np.searchsorted(self._removed, origins)
        return np.where(is_gone, -1, self._shifted(origins))

    def _shifted(self, origins: Array) -> Array:
        return origins - np.searchsorted(self._removed, origins) + np.searchsorted(self._gaps, origins, "right")

    def home_of(self, row: Row) -> Home:
        if row.in_gap and row.spot and row.spot.home not in (PREVIOUS, NEXT):
            return -row.spot.home, row.spot.document
        before = bool(row.in_gap and row.spot and row.spot.home == PREVIOUS)
        return int(self.disk.documents_of([self.origin(row) - before])[0]), ""

    def header_of(self, home: Home) -> str:
        """The document as it now is."""
        row = self.headers.get(home[0])
        return row.current.context.frame if row else home[1] or self.disk.documents[home[0]]

    def _catalog(self, rows: Sequence[Row]) -> Catalog:
        disk, numbers = self.disk, self._places + np.arange(len(self._added))
        keys = np.array([row.key for row in self._added], np.int64)
        origins = Runs.counting(disk.sentences).spliced(self._removed, numbers, -keys)
        total = disk.sentences - len(self._removed) + len(numbers)
        places = {}
        for row in self._added:
            last = self._firsts[self.files[row.file] + 1] - 1
            start = int(disk.places["start"][min(self.origin(row), last)])
            places[row.key] = start, 0, zlib.crc32(row.current.block), zlib.crc32(row.name.encode()), 0
        # A document can start only where one did, or at or after a sentence that was added.
        edges = arrays.distinct(np.concatenate([self._shifted(disk.document_starts), numbers, numbers + 1]))
        edges = edges[edges < total]
        homes, owners = list(map(self.home_of, self._added)), disk.documents_of(origins.at(edges))
        owners[np.searchsorted(edges, numbers)] = [number for number, _ in homes]
        changes = np.flatnonzero(np.diff(owners, prepend=owners[:1] + 1))
        starts, self.homes, documents = edges[changes], owners[changes], disk.documents
        if self.headers or not np.array_equal(self.homes, np.arange(len(documents))):
            texts = dict(enumerate(documents.all())) | {home[0]: home[1] for home in homes if home[1]}
            texts |= {number: row.current.context.frame for number, row in self.headers.items()}
            documents = Strings.of([texts[number] for number in self.homes.tolist()])
        sizes = np.diff(disk.firsts)
        for row in rows:
            sizes[self.files[row.file]] += 0 if row.kind == HEADER else 1 if row.in_gap else -1
        counts = np.diff(np.searchsorted(starts, np.concatenate([[0], np.cumsum(sizes)])))
        files = list(disk.files)
        for number in {self.files[row.file] for row in rows}:
            files[number] = files[number]._replace(sentences=int(sizes[number]), documents=int(counts[number]))
        stored = {**disk.stored, **documents.dump("documents")}
        stored["document starts"] = np.append(starts, [total])
        return Catalog(files, stored, disk, origins, places)
