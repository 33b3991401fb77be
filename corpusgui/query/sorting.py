"""Sorting hits by their context or by any attribute."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted, unknown_attribute
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.query.search import Found

_KEY = re.compile(r"(-?)(?:([LRK])([0-9]{1,3})|(key|target))(?:[.:](.+))?", re.IGNORECASE)
_LONGEST_KEY = 10


class _Key(NamedTuple):
    side: str
    """L, R or K for a token before, after or within the hit; T for its target; P for its place in the corpus."""
    distance: int
    attribute: str
    descending: bool


def order(found: Found, keys: Sequence[str], progress: Progress) -> Array:
    """The permutation that sorts the hits. Ties keep their order."""
    result = None
    for key in reversed([part for text in keys for part in _parse(text.strip(), found)]):
        progress.check()
        ranks = _ranks(found, key)
        if key.descending:
            ranks = ranks.max(initial=0) - ranks
        result = arrays.stable_order(ranks) if result is None else result.take(arrays.stable_order(ranks.take(result)))
    return np.arange(found.size) if result is None else result


def _parse(text: str, found: Found) -> list[_Key]:
    if text.removeprefix("-").lower() == "corpus":
        return [_Key("P", 0, "", text[0] == "-"), _Key("P", 1, "", text[0] == "-")]
    parts = _KEY.fullmatch(text)
    name = (parts[5] or "word") if parts else text.removeprefix("-")
    attribute, descending = found.index.attribute(name), text.startswith("-")
    if attribute is None or (parts and parts[3] and not int(parts[3])):
        cause = unknown_attribute(name, found.index.attributes) if attribute is None else "Distances count from 1."
        raise CorpusError(f"Cannot sort by {quoted(text)}; keys look like R1, L2.pos or lemma. {cause}")
    if parts and parts[2]:
        return [_Key(parts[2].upper(), int(parts[3]), attribute, descending)]
    if parts and parts[4].lower() == "target":
        return [_Key("T", 1, attribute, descending)]
    longest = min(int(found.matches.sizes.max(initial=1)), _LONGEST_KEY)
    return [_Key("K", distance, attribute, descending) for distance in range(1, longest + 1)]


def _ranks(found: Found, key: _Key) -> Array:
    """A number for each hit that sorts as its value does. Beyond the sentence or the hit it is 0."""
    if key.side == "P":
        return found.sentences()[key.distance]
    starts, sizes, targets = found.matches
    offsets = {"L": -key.distance, "K": key.distance - 1}.get(key.side)
    beyond = sizes + (key.distance - 1) if key.side == "R" else np.maximum(targets, 0)
    positions = np.add(starts, beyond if offsets is None else offsets, dtype=np.intp)
    groups = list(by_segment(found.segments))
    ranks = np.zeros(found.size, np.uint32)
    for number, own in groups:
        segment, at = found.index.segments[number], positions[own]
        ids = segment.column(key.attribute).at(at)
        for back in range(1, key.distance if key.side in "LR" else 0):
            ids *= segment.inside.take(at + back if key.side == "L" else at - back, mode="clip")
        ranks[own] = ids
    if key.side == "K":
        ranks *= key.distance <= sizes
    if len(groups) > 1:
        _unify(ranks, groups, found.index, key.attribute)
    return ranks


def _unify(ids: Array, groups: Sequence[tuple[int, Array | slice]], index: Index, attribute: str) -> None:
    """Turn the ids of several segments into ranks in one common order."""
    columns = [index.segments[number].column(attribute) for number, _ in groups]
    used = [np.flatnonzero(column.table(ids[own])) for column, (_, own) in zip(columns, groups, strict=True)]
    values = [column.lexicon.values.take(own) for column, own in zip(columns, used, strict=True)]
    # Each list is in order already, so this sort only merges them.
    merged = dict.fromkeys(sorted(value for own in values for value in own))
    ranks = dict(zip(merged, range(len(merged)), strict=True))
    for column, numbers, own_values, (_, own) in zip(columns, used, values, groups, strict=True):
        table = np.zeros(len(column.lexicon), np.uint32)
        table[numbers] = [ranks[value] for value in own_values]
        ids[own] = table.take(ids[own])
