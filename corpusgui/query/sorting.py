"""Sorting and grouping hits by their context or by any attribute."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.layout import by_segment
from corpusgui.query.attributes import Attributes
from corpusgui.query.matches import Found, Matches, constant

_PLACE = re.compile(r"([LRK])([0-9]{1,3})|key|target", re.IGNORECASE)


class Key(NamedTuple):
    """An attribute of some tokens of each hit. Where there are none, as beyond the sentence, their size is 0."""

    tokens: Found
    attribute: str

    def values(self, attributes: Attributes, rows: Array) -> list[list[str]]:
        _, segments, (starts, sizes, *_), *_ = self.tokens.take(rows)
        flat = iter(attributes.values(self.attribute, np.repeat(segments, sizes), arrays.ranges(starts, sizes)))
        return [[next(flat) for _ in range(size)] for size in sizes.tolist()]


def key_of(text: str, found: Found, attributes: Attributes) -> Key:
    """From such as R1, L2.pos, key.lemma, lemma, s_speaker or, for a tree pattern, V.lemma."""
    place, _, name = re.sub("^([^.:]*):", r"\1.", text).partition(".")
    parts = _PLACE.fullmatch(place)
    if not parts and place not in found.nodes:
        place, name = "key", text
    attribute = attributes.resolve_short(name or "word")
    if attribute is None or (parts and parts[2] and not int(parts[2])):
        cause = attributes.unknown(name) if attribute is None else tr("Distances count from 1.")
        raise CorpusError(tr("Cannot use {}; keys look like R1, L2.pos or lemma. {}", quoted(text), cause))
    starts, sizes, targets, _ = found.matches
    if attributes.is_metadata(attribute):
        sizes = constant(1, found.size)
    elif place in found.nodes:
        return Key(found.node(place), attribute)
    elif parts and parts[1]:
        starts, sizes = _at_distance(found, parts[1].upper(), int(parts[2]))
    elif place.lower() == "target":
        starts, sizes = starts + np.maximum(targets, 0), constant(1, found.size)
    return Key(Found(found.index, found.segments, Matches.plain(starts, sizes)), attribute)


def order(found: Found, keys: Sequence[str], attributes: Attributes, progress: Progress) -> Array:
    """The permutation that sorts the hits. Ties keep their order."""
    result = None
    for text in reversed([key.strip() for key in keys]):
        name = text.removeprefix("-")
        by_corpus = name.lower() == "corpus"
        for ranks in found.sentences()[::-1] if by_corpus else _ranks(key_of(name, found, attributes), attributes):
            progress.check()
            ranks = ranks.max(initial=0) - ranks if name != text else ranks
            result = (
                arrays.stable_order(ranks) if result is None else result.take(arrays.stable_order(ranks.take(result)))
            )
    return np.arange(found.size) if result is None else result


def groups(key: Key, attributes: Attributes, progress: Progress) -> Array:
    """For each hit a number that is the same for hits with the same values, and sorts as those do."""
    numbers = np.zeros(key.tokens.size, np.int64)
    for ranks in _ranks(key, attributes):
        progress.check()
        numbers = np.unique((ranks.astype(np.int64) << 32) + numbers, return_inverse=True)[1]
    return numbers


def _at_distance(found: Found, side: str, distance: int) -> tuple[Array, Array]:
    starts, sizes, _, _ = found.matches
    if side == "K":
        return starts + (distance - 1), (sizes >= distance).view(np.uint8)
    step = -1 if side == "L" else 1
    positions = np.add(starts, -distance if side == "L" else sizes + (distance - 1), dtype=np.intp)
    inside = np.ones(found.size, np.uint8)
    for number, own in by_segment(found.segments):
        for back in range(distance):
            inside[own] &= found.index.segments[number].inside.take(positions[own] - step * back, mode="clip")
    return positions, inside


def _ranks(key: Key, attributes: Attributes) -> Iterator[Array]:
    """For each token of the key, from the last, a number for each hit that sorts as its value does; 0 for none."""
    starts, sizes, _, _ = key.tokens.matches
    segments = list(by_segment(key.tokens.segments))
    columns = [attributes.column(number, key.attribute) for number, _ in segments]
    for offset in reversed(range(int(sizes.max(initial=0)))):
        ranks = np.zeros(key.tokens.size, np.uint32)
        for column, (_, own) in zip(columns, segments, strict=True):
            ranks[own] = column.at(starts[own] + offset if offset else starts[own])
        ranks *= offset < sizes
        if len(segments) > 1:
            _unify(ranks, columns, [own for _, own in segments])
        yield ranks


def _unify(ids: Array, columns: Sequence[Column], shares: Sequence[Array | slice]) -> None:
    """Turn the ids of several segments into ranks in one common order."""
    used = [np.flatnonzero(column.table(ids[own])) for column, own in zip(columns, shares, strict=True)]
    values = [column.lexicon.values.take(own) for column, own in zip(columns, used, strict=True)]
    # Each list is in order already, so this sort only merges them.
    merged = dict.fromkeys(sorted(value for own in values for value in own))
    ranks = dict(zip(merged, range(len(merged)), strict=True))
    for column, numbers, own_values, own in zip(columns, used, values, shares, strict=True):
        table = np.zeros(len(column.lexicon), np.uint32)
        table[numbers] = [ranks[value] for value in own_values]
        ids[own] = table.take(ids[own])
