"""The result of a search, and its rows in context."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, overload

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.progress import Progress
from corpusgui.base.wording import unknown_attribute
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.text import is_unspaced, join_words
from corpusgui.query import sorting, tables
from corpusgui.query.search import Found

MAX_CONTEXT = 200
"""Words on either side of a hit. The context never leaves the sentence."""
_BATCH = 1000


class Origin(Protocol):
    """The corpus that hits come from, for as long as its sentences keep their numbers."""

    @property
    def index(self) -> Index: ...

    def sources(self, numbers: Array) -> tuple[list[str], list[str], list[str]]:
        """For each sentence, the names of its file, its document and itself."""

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


class Excerpt(NamedTuple):
    """One attribute's values around a hit."""

    left: list[str]
    key: list[str]
    right: list[str]


class Hits(Sequence[Hit]):
    """A work list: it keeps its rows and their order through edits, and each row shows its current words."""

    def __init__(self, query: str, origin: Origin, found: Found) -> None:
        self.query = query
        self.origin = origin
        self._found = found

    def __len__(self) -> int:
        return self._found.size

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
            yield from self[start : start + _BATCH]._rows()

    def take(self, rows: Sequence[int] | Array | slice) -> "Hits":
        """These rows, in this order."""
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.intp)
        return Hits(self.query, self.origin, self._found.take(chosen))

    def order(self, *keys: str, progress: Progress | None = None) -> Array:
        """The rows in the order that `sort` would give them."""
        return sorting.order(self._current(), keys, progress or Progress())

    def sort(self, *keys: str, progress: Progress | None = None) -> "Hits":
        """Sort in place, and return the hits. Keys look like R1, L2.pos, key, lemma or -R1."""
        self._found = self._found.take(self.order(*keys, progress=progress))
        return self

    def targets(self) -> tuple[Array, Array]:
        """For each hit, the number of its sentence and of its `@` token, or else its first."""
        found = self._current()
        numbers, tokens = found.sentences()
        return numbers, tokens + np.maximum(found.matches.targets, 0)

    def excerpts(self, attribute: str = "word", context: int = MAX_CONTEXT) -> list[Excerpt]:
        found = self._current()
        name = found.index.attribute(attribute)
        if name is None:
            raise CorpusError(unknown_attribute(attribute, found.index.attributes))
        return _excerpts(found, *found.sentences(), name, context)

    def edited(self) -> Array:
        """For each hit, whether its sentence may have been edited since the search."""
        then, now = self._found, self._current()
        places = zip(then.segments.tolist(), now.segments.tolist(), strict=True)
        return np.array([then.index.segments[a] is not now.index.segments[b] for a, b in places], bool)

    def values_when_found(self, row: int) -> dict[str, list[str]]:
        """The searchable columns of a hit's sentence, as they were at the search."""
        found = self._found.take(slice(row, row + 1))
        return found.index.columns_of(int(found.sentences()[0][0]))

    def export(self, path: str | Path, format: str | None = None, progress: Progress | None = None) -> None:
        """Write every row as a table: tsv, csv, json, html or xml, by default as the extension says."""
        self.origin.check_output(Path(path))
        tables.save(Path(path), format, *self.table(progress), title=self.query)

    def table(self, progress: Progress | None = None) -> tuple[Sequence[str], Iterator[Sequence[str | int]]]:
        """The column names and the rows that an export has."""
        width = Hit._fields.index("right") + 1

        def rows() -> Iterator[Sequence[str | int]]:
            for done, hit in enumerate(self):
                if progress and not done % _BATCH:
                    progress.report("Exporting", done, len(self))
                yield hit[:width]

        return Hit._fields[:width], rows()

    def _current(self) -> Found:
        return self._found.moved_to(self.origin.index)

    def _rows(self) -> list[Hit]:
        found = self._current()
        numbers, starts = found.sentences()
        targets = starts + np.maximum(found.matches.targets, 0)
        excerpts = _excerpts(found, numbers, starts, "word", MAX_CONTEXT)
        places = zip(numbers.tolist(), starts.tolist(), targets.tolist(), excerpts, strict=True)
        rows = []
        for *names, (number, start, target, (left, key, right)) in zip(
            *self.origin.sources(numbers), places, strict=True
        ):
            unspaced = is_unspaced(left + key + right)
            texts = join_words(left, unspaced), join_words(key, unspaced), join_words(right, unspaced)
            rows.append(Hit._make((*names, start + 1, *texts, number, start, start + len(key), target)))
        return rows


def _excerpts(found: Found, numbers: Array, tokens: Array, attribute: str, context: int) -> list[Excerpt]:
    starts, sizes, _ = found.matches
    before = np.minimum(tokens, context)
    lengths = before + sizes + np.minimum(found.index.places(numbers)[2] - tokens - sizes, context)
    values = found.index.values(attribute, np.repeat(found.segments, lengths), arrays.ranges(starts - before, lengths))
    firsts = arrays.offsets(lengths)
    keys = firsts[:-1] + before
    edges = zip(firsts[:-1].tolist(), keys.tolist(), (keys + sizes).tolist(), firsts[1:].tolist(), strict=True)
    return [Excerpt(values[a:b], values[b:c], values[c:d]) for a, b, c, d in edges]
