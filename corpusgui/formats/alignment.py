"""Telling which old row, token or sentence each new one comes from, so that it can keep those bytes."""

import difflib
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count
from operator import attrgetter, ne

from corpusgui.model.layers import Meta
from corpusgui.model.sentence import LAYERS, Sentence

Entry = tuple[str, str | None]
Origins = Sequence[int | None]
"""For each new item, the old one that it comes from, or None. The numbers rise."""

Cells = Sequence[tuple[int, str, str]]
"""Tokens, each with the name of a column and its new value."""

_layers = attrgetter(*LAYERS)
_RENUMBERED = ("head", "deprel", "deps")
_MOST_COMPARISONS = 1 << 20


def origins(before: Sequence[Hashable], after: Sequence[Hashable]) -> list[int | None]:
    """Equal rows are paired, and the others by their place among the unequal."""
    if len(before) == len(after):
        return list(range(len(after)))
    first, last = _common_ends(before, after)
    old, new = before[first : len(before) - last], after[first : len(after) - last]
    stretches = [(0, len(old), 0, len(new))]
    if len(old) * len(new) <= _MOST_COMPARISONS:  # The matcher's time grows with the product.
        stretches = [opcode[1:] for opcode in difflib.SequenceMatcher(None, old, new, False).get_opcodes()]
    middle = [first + a + i if a + i < b else None for a, b, c, d in stretches for i in range(d - c)]
    return [*range(first), *middle, *range(len(before) - last, len(before))]


def token_origins(before: Sentence, after: Sentence) -> list[int | None]:
    """The first part of a split token comes from that token, and a joined token from the first of its parts."""
    if len(before) == len(after):
        return list(range(len(after)))
    names = [name for name in before.columns if name not in _RENUMBERED]
    # Whole rows tell a word from its twin next to it.
    first, last = _common_ends(*(list(zip(*map(one.stored, names), strict=True)) for one in (before, after)))
    middle = origins(before.words[first : len(before) - last], after.words[first : len(after) - last])
    return [
        *range(first),
        *(at if at is None else first + at for at in middle),
        *range(len(before) - last, len(before)),
    ]


def removed(found: Origins, size: int) -> list[int]:
    """Those of `size` old items that no new one comes from."""
    return sorted(set(range(size)).difference(found))


def changed_values(before: Sentence, after: Sentence, found: Origins) -> Iterator[tuple[int, dict[str, str]]]:
    """Each token of `after` that is new or differs from its origin, with the values that do."""
    names = [n for n in {**before.columns, **after.columns} if len(before) != len(after) or _differs(before, after, n)]
    columns = [(name, before.stored(name), after.stored(name)) for name in names]
    for token, origin in enumerate(found):
        if values := {name: new[token] for name, old, new in columns if origin is None or old[origin] != new[token]}:
            yield token, values


def changed_cells(before: Sentence, after: Sentence) -> Cells:
    """The values that differ, if nothing else does."""
    old = before.columns
    if _layers(before) != _layers(after) or after.columns.keys() != old.keys() or len(before) != len(after):
        return ()
    return [
        (token, name, column[token])
        for name, column in after.columns.items()
        if column is not old[name]
        for token in compress(count(), map(ne, column, old[name]))
    ]


def changed_entries(before: Meta, after: Meta) -> tuple[dict[int, Entry | None], list[Entry]]:
    """For metadata in any order: what each old entry that does not stay becomes, by its place, and the new entries."""
    added, changed = list(after), dict[int, Entry | None]()
    for place, entry in enumerate(before):
        if entry in added:
            added.remove(entry)
        else:
            changed[place] = None
    for place in changed:
        if same := next((entry for entry in added if entry[0] == before[place][0]), None):
            changed[place] = same
            added.remove(same)
    return changed, added


def sentence_groups(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[tuple[range, range]]:
    """Which old sentences become which new ones. One side is empty where sentences were inserted or deleted."""
    first, last = len(before), 0
    if len(before) != len(after):
        first, last = _common_ends(*([(one.id, one.words) for one in run] for run in (before, after)))
    old, new = len(before) - last, len(after) - last
    return [
        *((range(i, i + 1), range(i, i + 1)) for i in range(first)),
        *[(range(first, old), range(first, new))] * (old != new),
        *((range(old + i, old + i + 1), range(new + i, new + i + 1)) for i in range(last)),
    ]


def _differs(before: Sentence, after: Sentence, name: str) -> bool:
    old, new = before.stored(name), after.stored(name)
    return old is not new and old != new


def _common_ends(before: Sequence[object], after: Sequence[object]) -> tuple[int, int]:
    """How many items are the same at the start, and how many others at the end."""
    size = min(len(before), len(after))
    first = next((i for i in range(size) if before[i] != after[i]), size)
    return first, next((i for i in range(size - first) if before[~i] != after[~i]), size - first)
