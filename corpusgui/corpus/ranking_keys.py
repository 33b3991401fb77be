"""A key for each document: a hash of its words, lemmas and metadata."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from corpusgui.base import files
from corpusgui.base.language import tr
from corpusgui.corpus.catalog import Catalog
from corpusgui.corpus.view import View
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Strings
from corpusgui.index.segment import Segment

_HASHED_AT_ONCE = 20_000
_ODD = np.uint64(0x9E3779B97F4A7C15)
_EXTENSION = ".hashes"

Report = Callable[[str, float, float], None]


class Keys:
    """Hashing reads every token, so what comes from segments on disk is kept in files for the next process."""

    def __init__(self, version: str) -> None:
        self._version = version
        self._of_sentences: WeakKeyDictionary[Segment, Array] = WeakKeyDictionary()
        self._of_headers: WeakKeyDictionary[Catalog, Array] = WeakKeyDictionary()

    def of(self, view: View, folder: Path, report: Report) -> Array:
        catalog, index = view.catalog, view.index
        if not catalog.document_count:
            return np.empty(0, np.uint64)
        paths = [self._path(folder, segment) for segment in index.segments]
        if not all(paths):
            return self._worked_out(view, paths, report)
        described = repr([paths, [file.name for file in catalog.files]]).encode()
        columns = *index.layout, catalog.document_starts, catalog.first_documents, catalog.stored["text documents"]
        path = _named(folder, described, *(column.tobytes() for column in columns))
        keys = _kept(path, partial(self._worked_out, view, paths, report))
        for old in set(folder.glob(f"*{_EXTENSION}")) - {path, *paths}:
            with suppress(OSError):
                old.unlink()
        return keys

    def _path(self, folder: Path, segment: Segment) -> Path | None:
        with suppress(OSError):
            if segment.path:
                return _named(folder, repr([self._version, segment.file, files.signature(segment.path)]).encode())
        return None

    def _worked_out(self, view: View, paths: list[Path | None], report: Report) -> Array:
        catalog, index = view.catalog, view.index
        for segment, path in zip(index.segments, paths, strict=True):
            if segment not in self._of_sentences:
                make = partial(_sentence_hashes, segment, report)
                self._of_sentences[segment] = _kept(path, make) if path else make()
        if catalog not in self._of_headers:
            names = _hashes(file.name for file in catalog.files).repeat(np.diff(catalog.first_documents))
            self._of_headers[catalog] = _hashes(Strings.load(catalog.stored, "documents").all()) * _ODD + names
        hashes = [self._of_sentences[segment] for segment in index.segments]
        firsts = arrays.offsets(np.array(list(map(len, hashes))))[index.layout.segments] + index.layout.rows
        sentences = np.concatenate(hashes)[arrays.ranges(firsts, index.layout.sizes)]
        # No key is 0, which `Shelf` uses for a place past the last.
        return (_combined(sentences, catalog.document_starts) + self._of_headers[catalog]) | np.uint64(1)


def _named(folder: Path, *sources: bytes) -> Path:
    return folder / (hashlib.sha256(b"\0".join(sources)).hexdigest()[:24] + _EXTENSION)


def _kept(path: Path, make: Callable[[], Array]) -> Array:
    """The file ends with a checksum. One that is missing or damaged, or cannot be written, only costs time."""
    with suppress(OSError):
        data = path.read_bytes()
        if len(data) > 4 and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
            return np.frombuffer(data[:-4], np.uint64)
    hashes = make()
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        with files.replacing(path) as file:
            file.write(hashes.tobytes() + zlib.crc32(hashes.data).to_bytes(4))
    return hashes


def _sentence_hashes(segment: Segment, report: Report) -> Array:
    words, lemmas = segment.column("word"), segment.column("lemma")
    of_word, of_lemma = _hashes(words.lexicon.values.all()) * _ODD, _hashes(lemmas.lexicon.values.all())
    parts = [np.empty(0, np.uint64)]
    for row in range(0, segment.sentences, _HASHED_AT_ONCE):
        report(tr("Looking for changed documents"), row, segment.sentences)
        starts = segment.starts[row : row + _HASHED_AT_ONCE + 1]
        positions = np.arange(starts[0], starts[-1])
        parts.append(_combined(of_word[words.at(positions)] + of_lemma[lemmas.at(positions)], starts - starts[0]))
    return np.concatenate(parts)


def _hashes(texts: Iterable[str]) -> Array:
    digests = (hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), np.uint64)


def _combined(hashes: Array, edges: Array) -> Array:
    """One hash for each run, which depends on the order within the run but not on where the run is."""
    mixed = hashes + arrays.ranges(np.zeros(len(edges) - 1, np.int64), np.diff(edges)).view(np.uint64) * _ODD
    for _ in range(2):
        mixed ^= mixed >> np.uint64(31)
        mixed *= _ODD
    mixed ^= mixed >> np.uint64(29)
    sums = np.zeros(len(mixed) + 1, np.uint64)
    np.cumsum(mixed, out=sums[1:])
    return np.diff(sums[edges])
