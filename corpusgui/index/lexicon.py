"""Tables of strings that are used straight from a mapped file."""

import unicodedata
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import regex

from corpusgui.index.arrays import Array, offsets, ranges

EDGE = "\0"
"""Stands before and after every entry. No format lets a value hold it."""

_MARKS = regex.compile(r"\p{M}+")


class Strings:
    def __init__(self, data: Array, edges: Array) -> None:
        self._data = data
        self._edges = edges

    @staticmethod
    def of(values: Sequence[str], encoding: str = "utf-8") -> "Strings":
        return Strings.of_text(EDGE.join(["", *values, ""]), encoding)

    @staticmethod
    def of_text(text: str, encoding: str = "utf-8") -> "Strings":
        data = np.frombuffer(text.encode(encoding, "surrogatepass"), np.uint8)
        return Strings(data, np.flatnonzero(data == 0))

    @staticmethod
    def joined(parts: Sequence["Strings"]) -> "Strings":
        data = np.concatenate([np.zeros(1, np.uint8), *(part._data[1:] for part in parts)])
        return Strings(data, offsets(np.concatenate([np.diff(part._edges) for part in parts])))

    @staticmethod
    def load(arrays: Mapping[str, Array], name: str) -> "Strings":
        return Strings(arrays[f"text {name}"], arrays[f"edges {name}"])

    def dump(self, name: str) -> dict[str, Array]:
        return {f"text {name}": self._data, f"edges {name}": self._edges}

    def __len__(self) -> int:
        return len(self._edges) - 1

    def __getitem__(self, number: int) -> str:
        return str(self._data[self._edges[number] + 1 : self._edges[number + 1]].data, "utf-8", "surrogatepass")

    def text(self, start: int = 0, end: int | None = None) -> str:
        """Some consecutive entries, with an EDGE before and after each."""
        first, last = self._edges[start], self._edges[len(self) if end is None else min(end, len(self))]
        return str(self._data[first : last + 1].data, "utf-8", "surrogatepass")

    def all(self) -> list[str]:
        return self.text().split(EDGE)[1:-1]

    def raw(self) -> list[str]:
        """All the entries with a character for each byte. They sort as the entries do, and faster."""
        return str(self._data.data, "latin-1").split(EDGE)[1:-1]

    def take(self, numbers: Array) -> list[str]:
        if "_decoded" in vars(self) or len(numbers) > max(len(self) // 4, 16):
            return self._decoded.take(numbers).tolist()
        data, starts, ends = self._data.data, self._edges[numbers] + 1, self._edges[1:][numbers]
        places = zip(starts.tolist(), ends.tolist(), strict=True)
        return [str(data[start:end], "utf-8", "surrogatepass") for start, end in places]

    def phrases(self, numbers: Array, ends: Array) -> "Strings":
        """An empty entry, and then the runs of these entries that stop at `ends`, each with spaces between."""
        starts = self._edges.take(numbers) + 1
        sizes = self._edges[1:].take(numbers) + 1 - starts
        data, edges = (
            np.concatenate([np.zeros(2, np.uint8), self._data.take(ranges(starts, sizes))]),
            offsets(sizes) + 1,
        )
        data[edges[1:]] = ord(" ")
        data[edges[ends]] = 0
        return Strings(data, np.concatenate([[0, 1], edges[ends]]))

    def containing(self, text: str) -> Array:
        """The entries that hold `text`, which may begin or end with EDGE to tie it to that end."""
        needle, data = text.encode(errors="surrogatepass"), self._data
        room = len(data) - len(needle) + 1
        if room <= 0:
            return np.empty(0, np.intp)
        middle = len(needle) // 2
        found = np.flatnonzero((data[:room] == needle[0]) & (data[middle : middle + room] == needle[middle]))
        for offset in reversed(range(1, len(needle))):
            if len(found):
                found = found[data[found + offset] == needle[offset]]
        entries = np.searchsorted(self._edges, found, "right") - 1
        return entries[(np.diff(entries, prepend=-1) > 0) & (entries < len(self))]

    @cached_property
    def _decoded(self) -> Array:
        return np.array(self.all(), object)


class Lexicon:
    """The values of an attribute in code point order, so that ids sort as the values do.

    Id 0 is no value: it marks the gaps between sentences. A folded copy of the values narrows down
    any search to a few candidates.
    """

    def __init__(self, values: Strings, folded: Strings) -> None:
        self.values = values
        self.folded = folded

    @staticmethod
    def of(sorted_values: Sequence[str]) -> "Lexicon":
        return Lexicon._folding(Strings.of(["", *sorted_values]))

    @staticmethod
    def of_raw(sorted_values: Sequence[str]) -> "Lexicon":
        return Lexicon._folding(Strings.of(["", *sorted_values], "latin-1"))

    @staticmethod
    def _folding(values: Strings) -> "Lexicon":
        folded = fold(text := values.text())
        return Lexicon(values, values if folded == text else Strings.of_text(folded))

    def __len__(self) -> int:
        return len(self.values)

    def find(self, value: str) -> int | None:
        number = bisect_left(self.values, value, 1)
        return number if number < len(self) and self.values[number] == value else None


def without_marks(text: str) -> str:
    """Composed again, so that a Korean syllable stays one character."""
    return unicodedata.normalize("NFC", _decomposed(text))


def fold(text: str) -> str:
    """Character by character, equal for all that ignoring case or diacritics can make equal."""
    folded = (bare := _decomposed(text)).casefold()
    return (bare if folded == bare else _decomposed(folded)).replace("ı", "i")


def _decomposed(text: str) -> str:
    return text if text.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", text))
