"""A corpus's full-text shards in the user's cache folder, kept in step with a view.

A shard knows a document by a key that depends only on its content. So a document that has only moved,
or whose edit was undone, is found where it already is, and processes with different views can share
the shards.
"""

import hashlib
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, suppress
from itertools import pairwise
from pathlib import Path

import numpy as np

import corpusgui
from corpusgui.base import workspace
from corpusgui.base.errors import CorpusError, reason
from corpusgui.base.files import locked
from corpusgui.base.language import tr
from corpusgui.corpus import workers
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.ranking_keys import Keys, Report
from corpusgui.corpus.view import View
from corpusgui.index import arrays, fulltext
from corpusgui.index.arrays import Array
from corpusgui.index.fulltext import Damaged, Shard
from corpusgui.index.fulltext_fields import Tokens, metadata_terms
from corpusgui.index.layout import by_segment
from corpusgui.model.features import ABSENT

WORD, LEMMA, NAME, FILE = "word", "lemma", "name", "file"
METADATA = ""
"""The field that holds a document's name and all its metadata together. No query can name it."""
PARALLEL_FROM = 30_000
SHARD_TOKENS = 600_000
_DOCUMENT_COST = 30
"""A document's metadata is about as much work to index as so many tokens."""
_MOST_SMALL_SHARDS = 6
_VERSION = f"1-{corpusgui.__version__}"
"""The suffix of a shard's name. Any release may fold or hash differently, so each builds its own shards."""
_STEP = tr("Indexing the documents")


class Shelf:
    """Where the documents of one view are. A slot counts through the documents of all the shards."""

    def __init__(self, shards: Sequence[Shard], keys: Array) -> None:
        self.shards = shards
        self.firsts = arrays.offsets(np.array([len(shard.keys) for shard in shards], np.int64))
        known, slots = np.unique(np.concatenate([keys[:0], *(shard.keys for shard in shards)]), return_index=True)
        places = np.searchsorted(known, keys)
        self.slots = np.where(np.append(known, np.uint64(0))[places] == keys, np.append(slots, [-1])[places], -1)
        """For each document; -1 if no shard has it."""
        self.homes = np.searchsorted(self.firsts, self.slots, "right") - 1
        self.is_complete = bool((self.slots >= 0).all())

    def gathered(self, parts: Iterable[Array | None]) -> Array:
        """From a number for each document of each shard, where None is all zeros, to one for each of the view."""
        result = np.zeros(self.firsts[-1], np.int64)
        for first, part in zip(self.firsts.tolist(), parts, strict=False):
            if part is not None:
                result[first : first + len(part)] = part
        return result[self.slots]

    def lengths(self, name: str) -> Array:
        return self.gathered(s.fields[name].lengths if name in s.fields else None for s in self.shards)

    def has(self, name: str) -> bool:
        rows = (np.diff(s.fields[name].first_rows) if name in s.fields else None for s in self.shards)
        return name in (WORD, LEMMA, NAME, FILE) or bool(self.gathered(rows).any())

    def names(self) -> list[str]:
        names = {WORD, LEMMA, NAME, FILE, *(name for shard in self.shards for name in shard.fields)}
        return sorted(filter(self.has, names - {METADATA}))


class Store:
    """Not thread-safe: `Ranker` takes a lock around it."""

    def __init__(self, root: Path) -> None:
        self._name = hashlib.sha256(os.fsencode(root)).hexdigest()[:24] + "-documents"
        self._shards: dict[Path, Shard] = {}
        self._latest: tuple[View, Shelf] | None = None
        self._keys = Keys(_VERSION)

    def close(self) -> None:
        for shard in self._shards.values():
            shard.close()
        self._shards, self._latest = {}, None

    def discard_all(self) -> None:
        """Damage that the signatures did not show may be in any shard."""
        for folder in list(self._shards):
            self._discard(folder)

    def warm(self, view: View, report: Report) -> None:
        folder = workspace.cache_folder() / self._name
        if not self._shards:
            self._open_sealed(folder)
        if self._shards:
            self._keys.of(view, folder, report)

    def up_to_date(self, view: View, report: Report) -> Shelf:
        for shard in list(self._shards.values()):
            if shard.is_damaged():
                self._discard(shard.folder)
        if self._latest and self._latest[0] is view:
            return self._latest[1]
        self._latest = None
        folder = workspace.cache_folder() / self._name
        keys = self._keys.of(view, folder, report)
        if not self._shards:
            self._open_sealed(folder)
        shelf = self._shelf(keys)
        if not shelf.is_complete:
            try:
                with _locked(folder, report):
                    shelf = self._update(folder, view, keys, report)
            except OSError as error:
                raise CorpusError(tr("Cannot write the index in {}: {}.", folder, reason(error))) from None
        self._latest = view, shelf
        return shelf

    def _discard(self, folder: Path) -> None:
        self._latest = None
        if folder in self._shards:
            self._shards.pop(folder).close()
        shutil.rmtree(folder, ignore_errors=True)

    def _shelf(self, keys: Array) -> Shelf:
        """The largest shard that has a document is its home, so that the small ones fall out of use."""
        return Shelf(sorted(self._shards.values(), key=lambda shard: (-len(shard.keys), shard.folder)), keys)

    def _open_sealed(self, folder: Path) -> None:
        for path in set(folder.glob(f"*-{_VERSION}")) - set(self._shards):
            with suppress(Damaged):
                self._shards[path] = Shard(path)

    def _update(self, folder: Path, view: View, keys: Array, report: Report) -> Shelf:
        self._open_sealed(folder)
        for path in folder.iterdir():
            if path.is_dir() and path not in self._shards:  # Nobody is still building it, since that takes the lock.
                self._discard(path)
        shelf = self._shelf(keys)
        if shelf.is_complete:
            return shelf
        sizes = view.index.places(np.arange(view.index.sentences))[2]
        costs = np.diff(arrays.offsets(sizes)[view.catalog.document_starts]) + _DOCUMENT_COST
        retired = _retired(shelf, costs)
        wanted = np.flatnonzero((shelf.slots < 0) | np.isin(shelf.homes, retired))
        wanted = np.sort(wanted[np.unique(keys[wanted], return_index=True)[1]])
        for path in _build(folder, view, wanted, keys, costs[wanted], report):
            self._shards[path] = Shard(path)
        for number in retired:
            self._discard(shelf.shards[number].folder)
        return self._shelf(keys)


def field_name(name: str) -> str:
    """A name in the form that a query can hold."""
    name = re.sub(r'[\s:()"“]', "_", name.casefold())
    return name if re.match(r"[^\W\d]", name) else f"_{name}"


def _retired(shelf: Shelf, costs: Array) -> list[int]:
    """The shards that are mostly out of date, and the small ones once there are enough to slow a search."""
    found, count = shelf.homes >= 0, len(shelf.shards)
    live = np.bincount(shelf.homes[found], minlength=count)
    work = np.bincount(shelf.homes[found], costs[found], count)
    stale = [n for n, shard in enumerate(shelf.shards) if 4 * live[n] < len(shard.keys)]
    small = [n for n in np.argsort(work).tolist() if n not in stale and 4 * work[n] < SHARD_TOKENS]
    if len(small) < _MOST_SMALL_SHARDS:
        return stale
    while len(small) > 2 and work[small[-1]] > work[small[:-1]].sum():
        small.pop()
    return stale + small


def _build(folder: Path, view: View, documents: Array, keys: Array, costs: Array, report: Report) -> list[Path]:
    done = arrays.offsets(costs)
    total = int(done[-1])
    shares = np.linspace(0, total, -(-total // SHARD_TOKENS) + 1)
    edges = np.unique(np.searchsorted(done, shares)).tolist()
    jobs: dict[Future[None], int] = {}
    paths: list[Path] = []

    def tell() -> None:
        report(_STEP, sum(cost for job, cost in jobs.items() if job.done()), total if len(edges) > 3 else 0)

    tell()
    try:
        with workers.executor(total >= PARALLEL_FROM) as pool:
            for start, end in pairwise(edges):
                own = documents[start:end]
                fields = {**_text(view, own), **_metadata(view.catalog, own)}
                paths.append(folder / f"{os.urandom(8).hex()}-{_VERSION}")
                jobs[pool.submit(fulltext.build, paths[-1], keys[own], fields)] = int(done[end] - done[start])
                tell()
            for job in jobs:
                while not wait([job], timeout=0.05).done:
                    tell()
                job.result()
    except BaseException:
        for path in paths:
            if not (path / "seal").exists():  # The finished ones spare the next attempt that work.
                shutil.rmtree(path, ignore_errors=True)
        raise
    return paths


def _text(view: View, documents: Array) -> dict[str, Tokens]:
    starts = view.catalog.document_starts
    rows = starts[documents + 1] - starts[documents]
    segments, firsts, sizes = view.index.places(arrays.ranges(starts[documents], rows))
    places = arrays.offsets(sizes)[:-1]
    fields = {}
    for name in WORD, LEMMA:
        values: list[str] = []
        ids = np.empty(sizes.sum(), np.int32)
        for segment, own in by_segment(segments):
            column = view.index.segments[segment].column(name)
            found = column.at(arrays.ranges(firsts[own], sizes[own]))
            used = column.table(found)
            ids[arrays.ranges(places[own], sizes[own])] = (np.cumsum(used) - 1 + len(values))[found]
            values += column.lexicon.values.take(np.flatnonzero(used))
        if name == LEMMA:
            values = ["" if value == ABSENT else value for value in values]
        fields[name] = Tokens(values, ids, sizes, rows)
    return fields


def _metadata(catalog: Catalog, documents: Array) -> dict[str, Tokens]:
    rows: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    files = catalog.files_of(catalog.document_starts[documents]).tolist()
    for place, (number, file) in enumerate(zip(documents.tolist(), files, strict=True)):
        document = catalog.document(number)
        rows[FILE].append((place, metadata_terms(catalog.files[file].name)))
        for key, value in (NAME, document.name), *document.meta:
            name, terms = field_name(key), metadata_terms(value or "")
            rows[f"meta.{name}" if name in (WORD, LEMMA) else name].append((place, terms))
            rows[METADATA].append((place, terms))
    fields = {}
    for name, own in rows.items():
        values = [term for _, terms in own for term in terms]
        sizes = np.array([len(terms) for _, terms in own])
        counts = np.bincount([place for place, _ in own], minlength=len(documents))
        fields[name] = Tokens(values, np.arange(len(values), dtype=np.int32), sizes, counts)
    return fields


def _locked(folder: Path, report: Report) -> AbstractContextManager[None]:
    folder.mkdir(exist_ok=True)
    return locked(folder / "lock", lambda step: report(step, 0, 0))
