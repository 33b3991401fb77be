"""Ranked documents, and the snippets that show why each was found."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple, overload

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.view import Numbering, View
from corpusgui.index.arrays import Array
from corpusgui.index.fulltext_fields import Field, Pattern
from corpusgui.model.text import is_unspaced, needs_space
from corpusgui.query import tables

_BATCH = 200
_WORDS_BEFORE, _WORDS_SHOWN = 8, 40


class Ranked(NamedTuple):
    document: str
    file: str
    score: float
    snippet: str
    """The sentence that matches best, or a part of it. The first, if only metadata matched."""
    highlights: tuple[tuple[int, int], ...]
    """Ranges of characters in the snippet, in order and apart."""
    number: int
    """The document's place in the corpus."""
    sentence: int
    """The place of the snippet's sentence in the corpus, for `Corpus.sentence`."""
    tokens: tuple[int, ...]
    """The tokens of that sentence that matched, counted from 0."""


class Clue(NamedTuple):
    """One term of the query, as far as it is in the text."""

    weight: float
    patterns: Mapping[int, Sequence[tuple[Field, Pattern]]]
    """By shard."""


class Evidence(NamedTuple):
    clues: Sequence[Clue]
    shards: Array
    places: Array
    """For each document of the corpus, its place in its shard."""
    allowed: Array | None

    def best(self, document: int, first: int, end: int) -> tuple[int, list[int]]:
        """Of a document's sentences, the one with the weightiest terms, and its matching tokens."""
        place, merits, matches = int(self.places[document]), np.zeros(end - first), []
        for clue in self.clues:
            held = np.zeros(end - first, bool)
            for field, pattern in clue.patterns.get(int(self.shards[document]), ()):
                row = field.first_rows[place]
                row_starts = field.row_starts[row : row + end - first]
                for starts, ends in _spans(field, pattern, place):
                    rows = np.searchsorted(row_starts, starts, "right") - 1
                    held[rows] = True
                    matches.append((row_starts, rows, starts, ends))
            merits += held * clue.weight
        if self.allowed is not None:
            merits[~self.allowed[first:end]] = -1
        best = int(merits.argmax())
        tokens: set[int] = set()
        for row_starts, rows, starts, ends in matches:
            own = rows == best
            for start, stop in zip(starts[own].tolist(), ends[own].tolist(), strict=True):
                tokens.update(range(start - row_starts[best], stop - row_starts[best]))
        return first + best, sorted(tokens)


class Ranking(Sequence[Ranked]):
    """Best first, and in corpus order where scores are equal. A row's snippet is made when the row is asked for."""

    def __init__(self, query: str, view: View, numbers: Array, scores: Array, total: int, evidence: Evidence) -> None:
        self.query = query
        self.view = view
        self.numbers = numbers
        """The documents' places in the corpus."""
        self.scores = scores
        self.total = total
        """How many documents matched, which is more than there are rows if a limit was asked for."""
        self._evidence = evidence

    def __len__(self) -> int:
        return len(self.numbers)

    def __repr__(self) -> str:
        return f"<{len(self):,} documents for {self.query!r}>"

    @overload
    def __getitem__(self, place: int) -> Ranked: ...
    @overload
    def __getitem__(self, place: slice) -> "Ranking": ...
    def __getitem__(self, place: int | slice) -> "Ranked | Ranking":
        if isinstance(place, slice):
            return Ranking(self.query, self.view, self.numbers[place], self.scores[place], self.total, self._evidence)
        place = range(len(self))[place]
        return self[place : place + 1]._rows()[0]

    def __iter__(self) -> Iterator[Ranked]:
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]._rows()

    def fits(self, view: View) -> bool:
        """Whether a view divides its sentences into documents as the searched one did."""
        return np.array_equal(view.catalog.document_starts, self.view.catalog.document_starts)

    def seen_in(self, view: View) -> "Ranking":
        """The same rows, with the words that they have in a later view of the same numbering."""
        result = copy(self)
        result.view = view
        return result

    def export(self, path: str | Path, format: str | None = None, progress: Progress | None = None) -> None:
        """Write every row as a table: tsv, csv, json, html or xml, by default as the extension says."""
        Numbering(self.view).check_output(Path(path))
        tables.save(Path(path), format, *self.table(progress), title=self.query)

    def table(self, progress: Progress | None = None) -> tuple[Sequence[str], Iterator[Sequence[str | float]]]:
        """The column names and the rows that an export has."""

        def rows() -> Iterator[Sequence[str | float]]:
            for done, row in enumerate(self):
                if progress and not done % _BATCH:
                    progress.report(tr("Exporting"), done, len(self))
                yield row.document, row.file, round(row.score, 4), row.snippet

        return ("document", "file", "score", "snippet"), rows()

    def _rows(self) -> list[Ranked]:
        catalog, index, _ = self.view
        firsts, ends = catalog.document_starts[self.numbers], catalog.document_starts[self.numbers + 1]
        found = list(map(self._evidence.best, self.numbers.tolist(), firsts.tolist(), ends.tolist()))
        words = index.runs("word", *index.places(np.array([sentence for sentence, _ in found])))
        files = catalog.files_of(firsts).tolist()
        rows = []
        for row, (number, (sentence, tokens)) in enumerate(zip(self.numbers.tolist(), found, strict=True)):
            own = words[row]
            marked = tuple(token for token in tokens if token < len(own))
            names = catalog.document(number).name, catalog.files[files[row]].name
            rows.append(Ranked(*names, float(self.scores[row]), *_snippet(own, marked), number, sentence, marked))
        return rows


def _spans(field: Field, pattern: Pattern, document: int) -> Iterator[tuple[Array, Array]]:
    if len(pattern.whole):
        positions = field.positions(pattern.whole, document)
        yield positions, positions + 1
    if pattern.steps:
        yield field.phrases(pattern, document)


def _snippet(words: Sequence[str], marked: Sequence[int]) -> tuple[str, tuple[tuple[int, int], ...]]:
    first = max(min(marked[0] - _WORDS_BEFORE, len(words) - _WORDS_SHOWN), 0) if marked else 0
    end, unspaced, wanted = min(first + _WORDS_SHOWN, len(words)), is_unspaced(words), set(marked)
    text = "…" * bool(first)
    highlights: list[tuple[int, int]] = []
    for token in range(first, end):
        if token > first and (not unspaced or needs_space(words[token - 1], words[token])):
            text += " "
        if token in wanted:
            start = highlights.pop()[0] if highlights and token - 1 in wanted else len(text)
            highlights.append((start, len(text) + len(words[token])))
        text += words[token]
    return text + "…" * (end < len(words)), tuple(highlights)
