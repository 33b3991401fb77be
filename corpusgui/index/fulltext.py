"""The Whoosh adapter: shards, each an immutable full-text index of some documents.

Whoosh keeps how often each term is in each document, and supplies BM25. Its matchers step through
documents one by one in Python, so whole posting lists are read here and scored as arrays. It pickles
the positions of every posting apart, so word order is kept in columns beside its files.
"""

import json
import math
import threading
import warnings
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from corpusgui.base import files
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.fulltext_fields import Field, Pattern, Tokens

_B, _K1 = 0.75, 1.2
_IMPORTING = threading.Lock()


class Damaged(Exception):
    """A shard is not as it was written."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.folder = folder


def build(folder: Path, keys: Array, fields: Mapping[str, Tokens]) -> None:
    """Write a shard into a new folder. `keys` identify its documents. Until the seal is there, it does not open."""
    whoosh = _whoosh()
    folder.mkdir()
    stored = {"keys": keys}
    names = [_whoosh_name(number) for number in range(len(fields))]
    for name, tokens in zip(names, fields.values(), strict=True):
        stored |= Field.build(tokens, name)
    with files.durable(folder / "columns", like=folder / "columns") as file:
        arrays.write(file, list(fields), stored)
    schema = whoosh.fields.Schema(**{name: whoosh.fields.ID() for name in names})
    # With room for every document in one block, a posting list is read in one go.
    codec = whoosh.codec.whoosh3.W3Codec(blocklimit=len(keys) + 1, compression=0)
    writer = _storage(folder).create_index(schema).writer(codec=codec, compound=False, _lk=False)
    try:
        for _ in range(len(keys)):
            writer.add_document()
        # The tokens are the corpus's own and already counted, so no analyser sees them.
        writer.fieldwriter.add_postings(schema, None, (p for n in names for p in _postings(Field(stored, n), n)))
        writer.commit(merge=False)
    except BaseException:
        with suppress(Exception):
            writer.cancel()
        raise
    signatures = {path.name: files.signature(path) for path in folder.iterdir()}
    with files.replacing(folder / "seal") as file:
        file.write(json.dumps(signatures).encode())


class Shard:
    """Not thread-safe, except for `fields`, which also outlives `close`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        whoosh = _whoosh()
        try:
            # Whoosh unpickles its files. A signature holds the inode and the change time, so no copy passes.
            self._signatures = json.loads((folder / "seal").read_bytes())
            found = {path.name: list(files.signature(path)) for path in folder.iterdir() if path.name != "seal"}
            if found != self._signatures:
                raise Damaged(folder)
            names, stored = arrays.read(folder / "columns")
            self.keys = stored["keys"]
            self._names = {name: _whoosh_name(number) for number, name in enumerate(names)}
            self.fields = {name: Field(stored, own) for name, own in self._names.items()}
            self._reader = whoosh.index.FileIndex(_storage(folder)).reader()
        except Exception as error:  # Unpickling damaged bytes can raise anything.
            raise Damaged(folder) from error
        self.close = weakref.finalize(self, self._reader.close)

    def is_damaged(self) -> bool:
        """Whether a file was written to. One that was deleted is still open."""
        for name, signature in self._signatures.items():
            with suppress(OSError):
                if list(files.signature(f"{self.folder}/{name}")) != signature:
                    return True
        return False

    def counts(self, name: str, pattern: Pattern, most_terms: int) -> Array:
        """The matches in each document. Whoosh reads one term at a time, so the column counts a wider choice."""
        field = self.fields[name]
        counts = np.zeros(len(self.keys), np.int64)
        if len(pattern.whole) > most_terms:
            counts += field.counted(field.positions(pattern.whole))
        else:
            try:
                for number in pattern.whole.tolist():
                    documents, frequencies = self._posting_list(self._names[name], field.terms[number])
                    counts[documents] += frequencies
            except Exception as error:
                raise Damaged(self.folder) from error
        if pattern.steps:
            counts += field.counted(np.sort(field.phrases(pattern)[0], kind="stable"))
        return counts

    def _posting_list(self, name: str, term: str) -> tuple[Array, Array]:
        matcher = self._reader.postings(name, _encoded(term))
        # Whoosh 2.7.4 has no public call for a whole block. Weights that are all equal are stored once, or not at all.
        matcher._read_data()
        gaps, weights, _ = matcher._data
        return np.cumsum(gaps), np.array(1 if weights is None else weights, np.int64)


def bm25(counts: Array, lengths: Array) -> Array:
    """Each document's score for a term, from its count there and the length of the field, over the whole corpus."""
    scores = np.zeros(len(counts))
    if len(holders := np.flatnonzero(counts)):
        rarity = math.log(len(counts) / (len(holders) + 1)) + 1
        average = lengths.sum() / np.count_nonzero(lengths)
        scores[holders] = _whoosh().scoring.bm25(rarity, counts[holders], lengths[holders], average, _B, _K1)
    return scores


def _postings(field: Field, name: str) -> Iterator[tuple[str, bytes, int, float, bytes]]:
    terms = list(map(_encoded, field.terms.all()))
    ids, documents, frequencies = field.frequencies()
    for term, document, frequency in zip(ids.tolist(), documents.tolist(), frequencies.tolist(), strict=True):
        yield name, terms[term], document, float(frequency), b""


def _encoded(term: str) -> bytes:
    return term.encode(errors="surrogatepass")


def _whoosh_name(number: int) -> str:
    """Whoosh restricts the names of fields, and takes postings in the order of those names."""
    return f"f{number:06}"


def _storage(folder: Path) -> Any:
    return _whoosh().filedb.filestore.FileStorage(str(folder), supports_mmap=False)


@cache
def _whoosh() -> Any:
    """Compiling Whoosh raises warnings, so this also imports the modules that it would import later by itself."""
    with _IMPORTING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import whoosh.codec.whoosh3
        import whoosh.fields
        import whoosh.filedb.filestore
        import whoosh.index
        import whoosh.reading
        import whoosh.scoring
        import whoosh.writing

    return whoosh
