"""One field of some documents as a column of terms, and the places where a query's term or phrase stands in it."""

import unicodedata
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import regex

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.lexicon import Lexicon, Strings

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}ーｰ]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
_METADATA_TERM = regex.compile(rf"(?V1){_UNSPACED}|{_LETTER}+")
# Where a tokeniser may have cut: anywhere but inside a word of a spaced script, and before the n't of don't.
_CUT = regex.compile(rf"(?V1)(?<!{_LETTER})|(?!{_LETTER})|(?=n['’]t\b)")
_SCANNED = 50_000
"""In a document longer than this, posting lists find a term sooner than reading the document does."""


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.casefold().split()))


def metadata_terms(value: str) -> list[str]:
    """Metadata comes untokenised. Its terms are its words, and the single characters of unspaced scripts."""
    value = folded(value)
    return _METADATA_TERM.findall(value) or value.split()


class Tokens(NamedTuple):
    """What a field is built from. A row is a sentence or one value of metadata."""

    values: Sequence[str]
    ids: Array
    """For each token, its place in `values`."""
    sizes: Array
    """Tokens in each row."""
    rows: Array
    """Rows in each document."""


class Step(NamedTuple):
    """Any of these terms takes a match from one character of the query to a later one."""

    start: int
    end: int
    ids: Array


class Pattern(NamedTuple):
    whole: Array
    """The terms that are a match by themselves."""
    steps: Sequence[Step] = ()
    """The ways to spell the query with several tokens, ordered by `start`."""
    length: int = 0


class Field:
    """As in a segment, a gap with id 0 stands around every row, so no phrase runs from one into the next."""

    def __init__(self, stored: Mapping[str, Array], name: str) -> None:
        self.column = Column.load(stored, name)
        self.terms = self.column.lexicon.values
        self.row_starts = stored[f"rows {name}"]
        """The position of each row's first token, and then that of the end."""
        self.first_rows = stored[f"documents {name}"]
        self.starts = self.row_starts[self.first_rows]
        self.lengths = np.diff(self.starts) - np.diff(self.first_rows)
        self._letters, self._widths = stored[f"letters {name}"], stored[f"widths {name}"]

    @staticmethod
    def build(tokens: Tokens, name: str) -> dict[str, Array]:
        values = list(map(folded, tokens.values))
        terms = sorted({"", *values})
        numbers = {term: number for number, term in enumerate(terms)}
        row_starts = (arrays.offsets(tokens.sizes + 1) + 1).astype(np.int32)
        inside = np.ones(row_starts[-1], bool)
        inside[row_starts - 1] = False
        ids = np.zeros(len(inside), np.min_scalar_type(len(terms)))
        ids[inside] = np.array([numbers[value] for value in values], ids.dtype)[tokens.ids]
        strings = Strings.of(terms)
        return {
            **Column.of(Lexicon(strings, strings), ids).dump(name),
            f"rows {name}": row_starts,
            f"documents {name}": arrays.offsets(tokens.rows),
            f"letters {name}": np.array(list(map(_letters, terms)), np.uint64),
            f"widths {name}": np.array(list(map(len, terms)), np.int32),
        }

    def frequencies(self) -> tuple[Array, Array, Array]:
        """Each term with each document that holds it, in that order, and how often it does."""
        count = len(self.lengths)
        ids = self.column.at(np.arange(1, self.starts[-1])).astype(np.int64)
        pairs = ids * count + np.repeat(np.arange(count), np.diff(self.starts))
        pairs, frequencies = np.unique(pairs[ids > 0], return_counts=True)
        return pairs // count, pairs % count, frequencies

    def pattern(self, text: str, prefix: bool) -> Pattern:
        """Every way to spell folded text with this field's terms. A token may itself hold spaces."""
        cuts = sorted({match.start() for match in _CUT.finditer(text)} | {len(text)})
        ends = [cut for cut in cuts if cut and text[cut - 1] != " "]
        steps, reached = [], {0}
        for start in cuts:
            if start not in reached:
                continue
            for end in ends[bisect_left(ends, start + 1) :]:
                piece = text[start:end]
                first = bisect_left(self.terms, piece, 1)
                if first == len(self.terms) or not self.terms[first].startswith(piece):
                    break
                if prefix and end == len(text):
                    last = bisect_left(self.terms, piece + "\U0010ffff", first)
                    steps.append(Step(start, end, np.arange(first, last)))
                elif self.terms[first] == piece:
                    following = end + text.startswith(" ", end)
                    steps.append(Step(start, following, np.array([first])))
                    reached.add(following)
        whole = next((step.ids for step in steps if step[:2] == (0, len(text))), np.empty(0, np.intp))
        useful, leading = [], {len(text)}
        for step in reversed(steps):
            if step.end in leading and step[:2] != (0, len(text)):
                useful.append(step)
                leading.add(step.start)
        return Pattern(whole, useful[::-1], len(text))

    def candidates(self, text: str, edits: int) -> Array:
        """The terms whose length and letters do not rule out that they are within some edits of the text."""
        own = np.uint64(_letters(text))
        ids = np.flatnonzero(np.bitwise_count(self._letters ^ own) <= 2 * edits)
        widths = self._widths[ids]
        # Each character of the longer word that the other lacks takes an edit.
        most_shared = np.minimum(widths, len(text) - np.bitwise_count(own & ~self._letters[ids]).astype(np.int32))
        return ids[(np.maximum(widths, len(text)) - most_shared <= edits) & (ids > 0)]

    def positions(self, ids: Array, document: int | None = None) -> Array:
        if document is None:
            return self.column.positions(ids)
        start, end = self.starts[document : document + 2].tolist()
        if end - start > _SCANNED:
            found = self.column.positions(ids)
            return found[slice(*np.searchsorted(found, np.array([start, end], found.dtype)))]
        positions = np.arange(start, end)
        return positions[self._holds(positions, ids)]

    def phrases(self, pattern: Pattern, document: int | None = None) -> tuple[Array, Array]:
        """Where each match of several tokens starts and ends."""
        partial: dict[int, list[tuple[Array, Array]]] = {}
        for step in pattern.steps:
            if step.start:
                starts, ends = _joined(partial.get(step.start, []))
                going_on = self._holds(ends, step.ids)
                starts, ends = starts[going_on], ends[going_on]
            else:
                starts = ends = self.positions(step.ids, document)
            partial.setdefault(step.end, []).append((starts, ends + 1))
        return _joined(partial.get(pattern.length, []))

    def counted(self, positions: Array) -> Array:
        """How many of these sorted positions each document has."""
        return np.diff(np.searchsorted(positions, self.starts))

    def _holds(self, positions: Array, ids: Array) -> Array:
        found = self.column.at(positions)
        return found == int(ids[0]) if len(ids) == 1 else self.column.table(ids)[found]


def within_edits(text: str, terms: Sequence[str], edits: int) -> Array:
    """For each term, whether so many insertions, deletions, replacements or swaps of neighbours give the text."""
    if not terms:
        return np.zeros(0, bool)
    widths = np.array(list(map(len, terms)))
    width = int(widths.max())
    letters = np.array(terms, f"U{width}").view(np.uint32).reshape(-1, width).T
    steps = np.arange(width + 1, dtype=np.int32)[:, None]
    before = last = np.repeat(steps, len(terms), axis=1)
    for place, character in enumerate(text):
        same = letters == ord(character)
        row = last + 1
        np.minimum(row[1:], last[:-1] + ~same, out=row[1:])
        if place:
            swapped = same[:-1] & (letters[1:] == ord(text[place - 1]))
            np.minimum(row[2:], before[:-2] + 1, out=row[2:], where=swapped)
        before, last = last, np.minimum.accumulate(row - steps) + steps
    return last[widths, np.arange(len(terms))] <= edits


def _letters(term: str) -> int:
    """A bit for each character. One edit sets at most one bit and clears at most one."""
    return sum({1 << ord(character) % 64 for character in term})


def _joined(parts: Sequence[tuple[Array, Array]]) -> tuple[Array, Array]:
    if len(parts) == 1:
        return parts[0]
    nothing = np.empty(0, np.int32)
    return np.concatenate([nothing, *(p[0] for p in parts)]), np.concatenate([nothing, *(p[1] for p in parts)])
