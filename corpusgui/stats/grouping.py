"""Giving equal values, combinations and sequences equal numbers, which is all that counting needs."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.lexicon import Lexicon, Strings
from corpusgui.model.features import ABSENT
from corpusgui.stats.stream import Coded, Part, Stream

By = str | Sequence[str]
"""Names of attributes: a list, or one string with commas."""
Columns = Mapping[str, Sequence[str] | Coded | Array]
_BLOCK, _LONGEST_PHRASE = 1 << 18, 6


class Types(NamedTuple):
    """Items that have a number for their combination of values. The numbers sort as the values do."""

    ids: Array
    """For each item."""
    values: Mapping[str, Coded]
    """For each number. Some numbers may be unused."""
    size: int

    @staticmethod
    def of(columns: Mapping[str, Coded]) -> "Types":
        if len(columns) == 1:
            [(name, (lexicon, ids))] = columns.items()
            return Types(ids, {name: Coded(lexicon, np.arange(len(lexicon)))}, len(lexicon))
        ids, samples = ranked([own.ids for own in columns.values()])
        values = {name: Coded(own.lexicon, own.ids.take(samples)) for name, own in columns.items()}
        return Types(ids, values, len(samples))

    @staticmethod
    def numbered(ids: Array, size: int) -> "Types":
        return Types(ids, {}, size)

    def columns(self, numbers: Array, after: Columns, before: Columns | None = None) -> Columns:
        """The values of these numbers between other columns. An attribute gives way if it has the name of one."""
        others = {**(before or {}), **after}
        own = {name + "_" * (name in others): Coded(c.lexicon, c.ids.take(numbers)) for name, c in self.values.items()}
        return {**(before or {}), **own, **after}


class _Phrases(Lexicon):
    """Only a filter needs the folded copy."""

    def __init__(self, lexicon: Lexicon, words: Array, ends: Array) -> None:
        self.values, self._fold = lexicon.values.phrases(words, ends), partial(lexicon.folded.phrases, words, ends)

    @cached_property
    def folded(self) -> Strings:  # type: ignore[override]
        return self._fold()


def names_of(by: By) -> list[str]:
    names = list(dict.fromkeys(filter(None, map(str.strip, by.split(",") if isinstance(by, str) else by))))
    if not names:
        raise CorpusError(tr("Name an attribute to count by, such as lemma."))
    return names


def token_types(stream: Stream, by: By) -> Types:
    """Every position is an item. The gaps have the number 0."""

    def column(name: str) -> Coded:
        lexicon, ids = stream.column(name)
        if stream.is_metadata(name):
            ids = stream.spread(ids) * (stream.column("word").ids != 0)
        return Coded(lexicon, ids)

    names = tuple(names_of(by))
    return stream.once(("types", names), lambda: Types.of({name: column(name) for name in names}))


def token_counts(part: Part, by: By) -> Array:
    """How often each of the `token_types` occurs in the part."""
    types, stream = token_types(part.stream, by), part.stream

    def count(ids: Array) -> Array:
        counts = tallied(ids, types.size)
        counts[0] = 0
        return counts

    if part.mask is not None:
        return count(types.ids[stream.spread(part.mask)])
    return stream.once(("counts", tuple(types.values)), lambda: count(types.ids))


def tallied(ids: Array, size: int) -> Array:
    """`np.bincount`, without its wide copy of all the ids."""
    counts, step = np.zeros(size, np.int64), max(_BLOCK, 2 * size)
    for start in range(0, len(ids), step):
        counts += np.bincount(ids[start : start + step], minlength=size)
    return counts


def ranked(columns: Sequence[Array]) -> tuple[Array, Array]:
    """For each row of some columns of ids its rank among the distinct rows, and for each rank some row."""
    keys, size = columns[0].astype(np.int64), int(columns[0].max(initial=0)) + 1
    for column in columns[1:]:
        width = int(column.max(initial=0)) + 1
        if size * width * max(len(keys), 1) >= 1 << 62:
            ranks, samples = _dense(keys, size)
            keys, size = ranks.astype(np.int64), len(samples)
        keys *= width
        keys += column
        size *= width
    return _dense(keys, size)


def _dense(keys: Array, size: int) -> tuple[Array, Array]:
    rows, bits = np.arange(len(keys), dtype=np.int32), len(keys).bit_length()
    if size <= 4 * len(keys):
        table = np.full(size, -1, np.int32)
        table[keys] = rows
        samples = table[used := np.flatnonzero(table >= 0)]
        table[used] = np.arange(len(used))
        return table.take(keys), samples
    if size << bits < 1 << 63:  # Sorting keys and rows packed together is several times faster.
        packed = np.sort(keys << bits | rows)
        keys, order = packed >> bits, packed & (1 << bits) - 1
    else:
        keys = keys.take(order := np.argsort(keys))
    is_new = arrays.changes(keys)
    rows[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return rows, order[is_new]


def coded(values: Sequence[str], choices: Array) -> Coded:
    """The items that are these choices among the values."""
    if not len(values):
        return Coded(Lexicon.of([]), choices)
    column = Column.coded(values, np.arange(len(values)))
    return Coded(column.lexicon, column.whole().take(choices))


def runs(column: Coded, starts: Array, sizes: Array, join: Callable[[list[str]], str] = " ".join) -> Coded:
    """Each run of a column's items as one value. An empty run is absent."""
    numbers = column.ids.take(starts, mode="clip").astype(np.int64) * (sizes > 0)
    free, longer, offset = len(column.lexicon), np.flatnonzero(sizes > 1), 1
    while len(longer):
        ranks, samples = ranked([numbers[longer], column.ids.take(starts[longer] + offset)])
        numbers[longer] = free + ranks
        free, offset = free + len(samples), offset + 1
        longer = longer[sizes[longer] > offset]
    ranks, samples = ranked([numbers])
    flat = column.lexicon.values.take(column.ids.take(arrays.ranges(starts[samples], sizes[samples])))
    edges = arrays.offsets(sizes[samples]).tolist()
    return coded([join(flat[a:b]) or ABSENT for a, b in pairwise(edges)], ranks)


def values_of(stream: Stream, name: str, starts: Array, sizes: Array) -> Coded:
    """An attribute of some runs of tokens."""
    if stream.is_metadata(name) or (sizes == 1).all():
        return stream.at(name, starts)
    lexicon, ids = column = stream.column(name)
    # Phrases sort as their words' ids do unless a word has a space or a control character.
    is_plain = stream.once(("plain", name), lambda: not re.search("[\x01- ]", lexicon.values.text()))
    if not (is_plain and sizes.min() > 0 and sizes.max() <= _LONGEST_PHRASE):
        return runs(column, starts, sizes)
    ranks, samples = ranked([ids.take(starts + n, mode="clip") * (n < sizes) for n in range(sizes.max())])
    words, ends = ids.take(arrays.ranges(starts[samples], sizes[samples])), np.cumsum(sizes[samples])
    return Coded(_Phrases(lexicon, words, ends), ranks + 1)


def among(ids: Array, wanted: Array, size: int) -> Array:
    """The items whose id, which is below `size`, is one of those wanted."""
    table = np.zeros(size, bool)
    table[wanted] = True
    return np.flatnonzero(arrays.looked_up(table, ids))


def largest_first(counts: Array) -> Array:
    """The numbers whose count is not 0. Ties keep their order."""
    used = np.flatnonzero(counts > 0)
    own = counts.take(used)
    most = own.max(initial=0)
    return used.take(arrays.stable_order((most - own).astype(np.min_scalar_type(most))))
