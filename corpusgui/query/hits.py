"""The result of a search, and its rows in context."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Protocol, overload

import numpy as np

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.query import sorting, tables
from corpusgui.query.attributes import Attributes
from corpusgui.query.matches import Found, Pending

MAX_CONTEXT = 200
"""Words on either side of a hit. The context never leaves the sentence."""
_BATCH = 1000


class Origin(Protocol):
    """The corpus that hits come from, for as long as its sentences keep their numbers."""

    @property
    def index(self) -> Index: ...

    @property
    def attributes(self) -> Attributes: ...

    def sources(self, numbers: Array) -> tuple[list[str], list[str], list[str]]:
        """For each sentence, the names of its file, its document and itself."""

    def document_around(self, number: int) -> tuple[int, int]:
        """The first sentence of a sentence's document, and the first after it."""

    def check_output(self, path: Path) -> None:
        """Refuse a path that belongs to the corpus."""


class Hit(NamedTuple):
    file: str
    document: str
    sentence: str
    """The sentence's id or, if it has none, its number in the document."""
    token: int
    """The first token, counted from 1 as in CoNLL-U."""
    left: str
    key: str
    right: str
    number: int
    """The sentence's place in the corpus, for `Corpus.sentence`."""
    start: int
    end: int
    target: int
    """The `@` token, or else the first. It counts from 0, as `start` and `end` do."""
    nodes: dict[str, range]
    """The tokens of each node of a tree pattern."""

    @property
    def marked(self) -> set[int]:
        return set(range(self.start, self.end)).union(*self.nodes.values())


class Excerpt(NamedTuple):
    """One attribute's values around a hit."""

    left: list[str]
    key: list[str]
    right: list[str]


class Group(NamedTuple):
    value: str
    hits: "Hits"


class Hits(Sequence[Hit]):
    """A work list: it keeps its rows and their order through edits, and each row shows its current words."""

    def __init__(self, query: str, origin: Origin, found: Found | Pending) -> None:
        self.query = query
        self.origin = origin
        self._result = found

    @property
    def found(self) -> Found:
        """The matches in the index that was searched."""
        result = self._result
        return result if isinstance(result, Found) else result.whole()

    def check_origin(self, origin: Origin) -> None:
        if self.origin is not origin:
            raise Refused(tr("These hits are from another corpus, or from before its files changed. Search again."))

    def __len__(self) -> int:
        return self._result.size

    def __repr__(self) -> str:
        return f"<{len(self):,} hits of {self.query!r}>"

    @overload
    def __getitem__(self, place: int) -> Hit: ...
    @overload
    def __getitem__(self, place: slice) -> "Hits": ...
    def __getitem__(self, place: int | slice) -> "Hit | Hits":
        if isinstance(place, slice):
            return self.take(place)
        place = range(len(self))[place]
        return self[place : place + 1]._rows()[0]

    def __iter__(self) -> Iterator[Hit]:
        for start in range(0, len(self), _BATCH):
            yield from (self if len(self) <= _BATCH else self[start : start + _BATCH])._rows()

    @property
    def nodes(self) -> tuple[str, ...]:
        """The names of a tree pattern's nodes."""
        return self._result.nodes

    # Choosing and ordering

    def take(self, rows: Sequence[int] | Array | slice) -> "Hits":
        """These rows, in this order."""
        result = self._result
        if not isinstance(result, Found) and isinstance(rows, slice) and rows.step is None:
            return Hits(self.query, self.origin, result.run(*rows.indices(result.size)[:2]))
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.intp)
        return Hits(self.query, self.origin, self.found.take(chosen))

    def without(self, rows: Sequence[int] | Array) -> "Hits":
        return self.take(np.delete(np.arange(len(self)), rows))

    def sample(self, size: int, seed: int = 1) -> "Hits":
        """Some rows at random, in their order. The same hits and seed always give the same rows."""
        if size < 0 or not 0 <= seed < 2**32:
            raise CorpusError(tr("The size of a sample and its seed are whole numbers from 0 to 4,294,967,295."))
        # NumPy keeps the numbers of this generator the same in every version.
        draws = np.random.RandomState(seed).random_sample(len(self))
        return self[:] if size >= len(self) else self.take(np.sort(np.argpartition(draws, size)[:size]))

    def within(self, sentences: Array) -> "Hits":
        """The hits in the sentences for which `sentences`, a bool for each in the corpus, is true."""
        return self.take(np.flatnonzero(sentences.take(self._current()[1].sentences()[0])))

    def moved_to(self, origin: Origin, numbers: Array) -> "Hits":
        """The same hits after files have changed, given the new number of each one's sentence."""
        return Hits(self.query, origin, self._current()[1].moved_to(origin.index, numbers))

    def sentence_mask(self) -> Array:
        found = self._current()[1]
        mask = np.zeros(found.index.sentences, bool)
        mask[found.sentences()[0][slice(None) if found.gone is None else ~found.gone]] = True
        return mask

    def order(self, *keys: str, progress: Progress | None = None) -> Array:
        """The rows in the order that `sort` would give them."""
        attributes, found = self._current()
        return sorting.order(found, keys, attributes, progress or Progress())

    def sort(self, *keys: str, progress: Progress | None = None) -> "Hits":
        """Sort in place, and return the hits. Keys look like R1, L2.pos, key, lemma or -R1."""
        self._result = self.found.take(self.order(*keys, progress=progress))
        return self

    def groups(self, key: str, progress: Progress | None = None) -> "Groups":
        """The hits by their value for a key such as lemma, R1.pos or s_speaker; the largest group first."""
        attributes, found = self._current()
        return Groups(
            self, key, sorting.groups(sorting.key_of(key, found, attributes), attributes, progress or Progress())
        )

    # Values

    def values(self, key: str) -> list[str]:
        """For each hit, its value for a key."""
        attributes, found = self._current()
        own = sorting.key_of(key, found, attributes)
        values = own.values(attributes, np.arange(len(self)))
        return [join_words(words, own.attribute == "word" and is_unspaced(words)) for words in values]

    def targets(self) -> tuple[Array, Array]:
        """For each hit, the number of its sentence and of its `@` token, or else its first."""
        found = self._current()[1]
        numbers, tokens = found.sentences()
        return numbers, tokens + np.maximum(found.matches.targets, 0)

    def extents(self, place: str) -> tuple[Array, Array]:
        """For each hit, the first token of a node, or of such as key, target or R1, and the one after its last."""
        attributes, found = self._current()
        starts, sizes, _, _ = sorting.key_of(f"{place}.word", found, attributes).tokens.matches
        starts = starts - found.matches.starts + found.sentences()[1]
        return starts, starts + sizes

    def gone(self) -> Array:
        """For each hit, whether its words have been deleted since the search."""
        gone = self._current()[1].gone
        return np.zeros(len(self), bool) if gone is None else gone

    def context(self, row: int, sentences: int = 1) -> tuple[list[str], list[str]]:
        """The texts of the sentences before and after a hit's own, as far as its document goes."""
        attributes, number = self.origin.attributes, self[row].number
        first, end = self.origin.document_around(number)
        sides = (
            np.arange(max(number - sentences, first), number),
            np.arange(number + 1, min(number + 1 + sentences, end)),
        )
        return attributes.index.texts(sides[0]), attributes.index.texts(sides[1])

    def excerpts(self, attribute: str = "word", context: int = MAX_CONTEXT) -> list[Excerpt]:
        attributes, found = self._current()
        name = found.index.attribute(attribute)
        if name is None:
            raise CorpusError(attributes.unknown(attribute))
        return _excerpts(found, *found.sentences(), name, context)

    def edited(self) -> Array:
        """For each hit, whether its sentence may have been edited since the search."""
        then, now = self.found, self._current()[1]
        places = zip(then.segments.tolist(), now.segments.tolist(), strict=True)
        return np.array([then.index.segments[a] is not now.index.segments[b] for a, b in places], bool)

    def values_when_found(self, row: int) -> dict[str, list[str]]:
        """The indexed columns of a hit's sentence, as they were at the search."""
        found = self[row : row + 1].found
        return found.index.columns_of(int(found.sentences()[0][0]))

    # Tables

    def export(
        self, path: str | Path, format: str | None = None, progress: Progress | None = None, show: Sequence[str] = ()
    ) -> None:
        """Write every row as a table: tsv, csv, json, html or xml, by default as the extension says."""
        self.origin.check_output(Path(path))
        tables.save(Path(path), format, *self.table(progress, show), title=self.query)

    def table(self, progress: Progress | None = None, show: Sequence[str] = ()) -> tuple[Sequence[str], tables.Rows]:
        """The column names and the rows of an export. Each node has a column, and so has each key in `show`."""
        fields = Hit._fields[: Hit._fields.index("right") + 1]
        keys = [key for key in dict.fromkeys([*(f"{node}.word" for node in self.nodes), *show]) if key not in fields]
        for key in keys:
            self[:0].values(key)  # A wrong key is reported before anything is written.

        def rows() -> Iterator[Sequence[str | int]]:
            for start in range(0, len(self), _BATCH):
                (progress or Progress()).report(tr("Exporting"), start, len(self))
                batch = self[start : start + _BATCH]
                for hit, *values in zip(batch._rows(), *map(batch.values, keys), strict=True):
                    yield *hit[: len(fields)], *values

        return (*fields, *keys), rows()

    def _current(self) -> tuple[Attributes, Found]:
        attributes = self.origin.attributes
        return attributes, self.found.moved_to(attributes.index)

    def _rows(self) -> list[Hit]:
        found = self.found.moved_to(self.origin.index)
        numbers, starts = found.sentences()
        ends, targets = starts + found.matches.sizes, starts + np.maximum(found.matches.targets, 0)
        marks = [] if found.matches.marks is None else found.matches.marks.tolist()
        if found.is_text:
            now = found.index.texts(numbers)
            texts = [(text[:a], text[a:b], text[b:]) for text, (a, b) in zip(now, marks, strict=True)]
            then = [] if found is self.found else self.found.index.texts(numbers)
            # Where the text has been edited the characters have moved, so the row shows the hit's tokens.
            for row in (row for row, text in enumerate(then) if text != now[row]):
                own = found.take(slice(row, row + 1))
                texts[row] = _joined(_excerpts(own, *own.sentences(), "word", MAX_CONTEXT)[0])
        else:
            texts = list(map(_joined, _excerpts(found, numbers, starts, "word", MAX_CONTEXT)))
        nodes: list[dict[str, range]] = [{} for _ in texts]
        for place, name in enumerate(found.nodes):
            for own_nodes, start, mark in zip(nodes, starts.tolist(), marks, strict=True):
                own_nodes[name] = range(start + mark[2 * place], start + mark[2 * place + 1])
        places = (column.tolist() for column in (numbers, starts, ends, targets))
        columns = *self.origin.sources(numbers), (starts + 1).tolist(), *zip(*texts, strict=True), *places, nodes
        return list(map(tuple.__new__, repeat(Hit), zip(*columns, strict=True)))


class Groups(Sequence[Group]):
    def __init__(self, hits: Hits, key: str, numbers: Array) -> None:
        self.key = key
        self._hits = hits
        self._rows = arrays.stable_order(numbers)
        sizes = np.bincount(numbers)
        largest = np.argsort(-sizes, kind="stable")
        self._starts, self.sizes = arrays.offsets(sizes)[largest], sizes[largest]

    def __len__(self) -> int:
        return len(self.sizes)

    @overload
    def __getitem__(self, place: int) -> Group: ...
    @overload
    def __getitem__(self, place: slice) -> list[Group]: ...
    def __getitem__(self, place: int | slice) -> Group | list[Group]:
        if isinstance(place, slice):
            return [self[number] for number in range(len(self))[place]]
        hits = self._hits.take(self._rows[self._starts[place] :][: self.sizes[place]])
        return Group(hits[:1].values(self.key)[0], hits)

    def counts(self, places: slice = slice(None)) -> list[tuple[str, int]]:
        """Each group's value and size."""
        values = self._hits.take(self._rows[self._starts[places]]).values(self.key)
        return list(zip(values, self.sizes[places].tolist(), strict=True))


def _joined(excerpt: Excerpt) -> tuple[str, str, str]:
    left, key, right = excerpt
    unspaced = is_unspaced(left + key + right)
    return join_words(left, unspaced), join_words(key, unspaced), join_words(right, unspaced)


def _excerpts(found: Found, numbers: Array, tokens: Array, attribute: str, context: int) -> list[Excerpt]:
    starts, sizes, _, _ = found.matches
    before = np.minimum(tokens, context)
    lengths = before + sizes + np.minimum(found.index.places(numbers)[2] - tokens - sizes, context)
    values = found.index.values(attribute, np.repeat(found.segments, lengths), arrays.ranges(starts - before, lengths))
    firsts = arrays.offsets(lengths)
    keys = firsts[:-1] + before
    edges = zip(firsts[:-1].tolist(), keys.tolist(), (keys + sizes).tolist(), firsts[1:].tolist(), strict=True)
    return [Excerpt(values[a:b], values[b:c], values[c:d]) for a, b, c, d in edges]
