"""What every learner sees of a token: templates over its neighbours' attributes, the same for any language."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array

REACH = 3
"""No template looks further from its token."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Text(NamedTuple):
    """Some sentences, with their tokens numbered straight through."""

    lengths: Array
    columns: Mapping[str, Sequence[str]]


class Slot(NamedTuple):
    attribute: str
    form: str
    offset: int

    def __str__(self) -> str:
        return f"{self.attribute}{'.' * bool(self.form)}{self.form}[{self.offset}]"


Template = tuple[Slot, ...]


def shape(word: str) -> str:
    """The runs of kinds of character, as in Aa-0. Scripts without case are told apart by their names."""
    return "".join(kind for kind, _ in groupby(map(_kind, word[:40])))


def _kind(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a" if character.islower() else unicodedata.name(character, "?")[:2]
    return "0" if character.isdigit() else "" if unicodedata.category(character)[0] == "M" else character


def _end(start: int | None, stop: int | None) -> Callable[[str], str]:
    return lambda word: word.lower()[start:stop]


FORMS: Mapping[str, Callable[[str], str]] = {
    "": str,
    "lower": str.lower,
    "shape": shape,
    **{f"prefix{size}": _end(None, size) for size in (1, 2, 3)},
    **{f"suffix{size}": _end(-size, None) for size in (1, 2, 3, 4)},
}
_WORD: Mapping[str, Sequence[tuple[int, ...]]] = {
    "": [(0,)],
    "lower": [(-2,), (-1,), (0,), (1,), (2,), (-1, 0), (0, 1), (-2, -1), (1, 2)],
    "shape": [(-1,), (0,), (1,), (-1, 0, 1)],
    **{form: [(0,)] for form in FORMS if "fix" in form},
    "suffix2": [(-1,), (0,), (1,)],
    "suffix3": [(-1,), (0,), (1,)],
}
_TAG = [(-2,), (-1,), (0,), (1,), (2,), (-2, -1), (-1, 0), (0, 1), (1, 2), (-1, 1)]
_TAG += [(-2, -1, 0), (-1, 0, 1), (0, 1, 2), (1, 2, 3), (-3, -2, -1)]
_WORD_AND_TAG = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (0, -1, 1), (-1, 0, 1), (1, -1, 0)]
"""The offset of a word, and then those of tags."""


def templates(inputs: Sequence[str]) -> list[Template]:
    """For the word and these other attributes. The first is empty, and so holds for every token."""
    found: list[Template] = [()]
    found += [tuple(Slot("word", form, at) for at in own) for form, offsets in _WORD.items() for own in offsets]
    for name in inputs:
        found += [tuple(Slot(name, "", at) for at in own) for own in _TAG]
        found += [(Slot("word", "lower", word), *(Slot(name, "", at) for at in own)) for word, *own in _WORD_AND_TAG]
    return found


def sources(templates: Sequence[Template]) -> list[tuple[str, str]]:
    return list(dict.fromkeys((slot.attribute, slot.form) for template in templates for slot in template))


def coded(values: Sequence[str]) -> tuple[list[str], Array]:
    """The distinct values, and each value's place among them."""
    codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
    return list(codes), np.fromiter(map(codes.__getitem__, values), np.int32, len(values))


def keys(text: Text, templates: Sequence[Template]) -> Iterator[Array]:
    """For each template, a 64-bit hash of what it sees at each token. Model files depend on these numbers."""
    gaps = REACH * (1 + np.repeat(np.arange(len(text.lengths)), text.lengths))
    places, hashes = np.arange(len(gaps)) + gaps, {}
    columns = {name: coded(values) for name, values in text.columns.items()}
    for name, form in sources(templates):
        values, codes = columns[name]
        forms, form_codes = coded(list(map(FORMS[form], values)))
        digests = b"".join(hashlib.blake2b(own.encode(errors="replace"), digest_size=8).digest() for own in forms)
        hashes[name, form] = np.zeros(len(gaps) + REACH * (len(text.lengths) + 1), np.uint64)
        hashes[name, form][places] = np.frombuffer(digests, "<u8")[form_codes][codes]
    for template in templates:
        key = np.zeros(len(places), np.uint64)
        for name, form, offset in template:
            key = (key + hashes[name, form].take(places + offset) + np.uint64(1)) * _MIXER
            key ^= key >> np.uint64(29)
        yield key


def numbered(text: Text, templates: Sequence[Template]) -> tuple[list[Array], Array]:
    """Each template's sorted keys, and for each token and template the number of its feature among all of those."""
    known, numbers = [], np.empty((int(text.lengths.sum()), len(templates)), np.int32)
    for place, key in enumerate(keys(text, templates)):
        distinct, numbers[:, place] = np.unique(key, return_inverse=True)
        known.append(distinct)
    numbers += arrays.offsets(np.array([len(own) for own in known]))[:-1].astype(np.int32)
    return known, numbers


def looked_up(text: Text, templates: Sequence[Template], known: Sequence[Array]) -> Array:
    """The numbers that `numbered` gave to the features of another text. That of a new one is one past the last."""
    numbers, first = np.full((len(templates), int(text.lengths.sum())), sum(map(len, known)), np.int32), 0
    for row, key, own in zip(numbers, keys(text, templates), known, strict=True):
        if len(own):
            places = np.searchsorted(own, key)
            np.copyto(row, places + first, where=own.take(places, mode="clip") == key)
        first += len(own)
    return numbers.T


def bucketed(text: Text, templates: Sequence[Template], bits: int) -> Array:
    """For each token and template a number of so many bits, which a few other features share."""
    mixed = (
        (key + np.uint64(place)) * _MIXER >> np.uint64(64 - bits) for place, key in enumerate(keys(text, templates))
    )
    return np.stack([own.astype(np.int32) for own in mixed], axis=1)


def matrix(numbers: Array, width: int) -> Any:
    """Sparse, with a row for each token and a 1 for each of its features."""
    from scipy.sparse import csr_matrix

    edges = np.arange(len(numbers) + 1) * numbers.shape[1]
    return csr_matrix((np.ones(numbers.size, np.float32), numbers.ravel(), edges), (len(numbers), width))
