"""An immutable, searchable run of sentences.

Positions count tokens, with one gap before and after every sentence. A gap has id 0 in every column
and matches nothing, so no search needs to test for the end of a sentence.
"""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column, Feature
from corpusgui.index.lexicon import Lexicon, Strings
from corpusgui.index.notes import Notes
from corpusgui.index.part import Coded, Part
from corpusgui.index.units import TokenArcs, Units
from corpusgui.model.features import ABSENT, BUNDLES
from corpusgui.model.picked import interned
from corpusgui.model.units import HIDDEN

_FEATURE_NAME = re.compile(r"[\0|]([^\0|=]+)=")
_THREADS_FROM = 200_000
T = TypeVar("T")


@dataclass(eq=False)
class Segment:
    starts: Array
    """The position of each sentence's first token, and then that of the end."""
    inside: Array
    """1 at a token and 0 at a gap."""
    names: Strings
    notes: Notes
    columns: Mapping[str, Column]
    features: Mapping[str, Sequence[str]]
    """For each single feature, the bundles that hold it. Where a token has it in both, the first counts."""
    arcs: TokenArcs
    path: Path | None = None
    """None while it is only in memory."""
    derived: dict[Hashable, Any] = field(default_factory=dict)
    """What is worked out from the segment on first use."""

    @property
    def file(self) -> str:
        return self.path.name if self.path else ""

    @property
    def sentences(self) -> int:
        return len(self.starts) - 1

    @property
    def tokens(self) -> int:
        return len(self.inside) - len(self.starts)

    def column(self, name: str) -> Column:
        """Any attribute. One that this segment lacks is absent throughout."""
        if name in self.columns:
            return self.columns[name]
        if name in self.features:
            return self.once(("feature", name), lambda: self._feature(name))
        return self.blank

    def _feature(self, name: str) -> Column:
        first, *others = (Feature(self.columns[bundle], name) for bundle in self.features[name])
        return first.or_else(others[0], len(self.inside)) if others else first

    def units(self, kind: str) -> Units:
        return self.once(("units", kind), lambda: Units(self.column(HIDDEN + kind)))

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self.derived:
            self.derived[key] = make()
        return self.derived[key]

    @cached_property
    def blank(self) -> Column:
        bounds = np.array([0, len(self.starts), len(self.inside)])
        return Column(Lexicon.of([ABSENT]), self.inside, bounds, None)

    def rows_at(self, positions: Array) -> Array:
        return np.searchsorted(self.starts, positions.astype(self.starts.dtype, copy=False), "right") - 1

    def sizes(self, rows: Array) -> Array:
        return self.starts[rows + 1] - self.starts[rows] - 1

    def positions(self, rows: Array) -> Array:
        return arrays.ranges(self.starts[rows], self.sizes(rows))

    def select(self, rows: Array) -> Part:
        """Some of the sentences, ready to be merged into another segment."""
        positions = self.positions(rows)
        coded: dict[int, Coded] = {}
        for column in self.columns.values():
            if id(column) not in coded:
                ids = column.at(positions)
                used = column.table(ids)
                values = Strings.of(column.lexicon.values.take(np.flatnonzero(used)))
                coded[id(column)] = Coded(values, (np.cumsum(used, dtype=np.int32) - 1)[ids])
        columns = {name: coded[id(column)] for name, column in self.columns.items()}
        return Part(
            self.sizes(rows), Strings.of(self.names.take(rows)), Strings.of(self.notes.comments.take(rows)), columns
        )

    def write(self, file: BinaryIO) -> None:
        stored = {"starts": self.starts, "inside": self.inside, **self.arcs.stored}
        stored |= self.names.dump("names") | self.notes.comments.dump("notes")
        for name, column in self.columns.items():
            stored |= column.dump(name)
        arrays.write(file, [list(self.columns), self.features], stored)

    @staticmethod
    def read(path: Path) -> "Segment":
        (names, features), stored = arrays.read(path)
        shared: dict[int, Column] = {}
        columns = {n: shared.setdefault(id(stored[f"bounds {n}"]), Column.load(stored, n)) for n in names}
        ids, notes = Strings.load(stored, "names"), Notes(Strings.load(stored, "notes"))
        arcs = TokenArcs(*(stored[name] for name in TokenArcs.NAMES))
        return Segment(stored["starts"], stored["inside"], ids, notes, columns, features, arcs, path)


def merge(parts: Sequence[Part]) -> Segment:
    """Build one segment from the sentences of these parts, in their order."""
    starts = (arrays.offsets(np.concatenate([part.sizes for part in parts]) + 1) + 1).astype(np.int32)
    inside = np.ones(starts[-1], np.uint8)
    inside[starts - 1] = 0
    sources = {
        name: tuple(id(part.columns[name].ids) if name in part.columns else 0 for part in parts)
        for name in chain(*(part.columns for part in parts))
    }
    unique = {source: name for name, source in sources.items()}
    with ThreadPoolExecutor(2) as threads:
        each = map if len(inside) < _THREADS_FROM else threads.map
        # The arcs take longest, so their column goes first and they are built beside the other columns.
        heads = _column(parts, "head", inside)
        arcs = threads.submit(TokenArcs.of, heads, starts, inside)
        built = each(lambda name: heads if name == "head" else _column(parts, name, inside), unique.values())
        by_source = dict(zip(unique, built, strict=True))
    columns = {name: by_source[source] for name, source in sources.items()}
    features: dict[str, list[str]] = {}
    for bundle in filter(columns.__contains__, BUNDLES):
        for name in sorted(set(_FEATURE_NAME.findall(columns[bundle].lexicon.values.text()))):
            features.setdefault(name, []).append(bundle)
    names, notes = Strings.joined([part.names for part in parts]), Strings.joined([part.notes for part in parts])
    return Segment(starts, inside, names, Notes(notes), columns, features, arcs.result())


def _column(parts: Sequence[Part], name: str, inside: Array) -> Column:
    own = [part.columns[name].values.raw() if name in part.columns else [ABSENT] for part in parts]
    values, codes = interned(chain.from_iterable(own)) if len(own) > 1 else (own[0], np.arange(len(own[0])))
    if len(values) == 1:
        return Column.of(Lexicon.of_raw(values), inside)
    order = sorted(range(len(values)), key=values.__getitem__)
    numbers = np.empty(len(values), np.min_scalar_type(len(values)))
    numbers[np.fromiter(order, np.intp, len(order))] = np.arange(1, len(values) + 1)
    ids = np.zeros(len(inside), numbers.dtype)
    start = first = 0
    for part, size in zip(parts, map(len, own), strict=True):
        end = start + int(part.sizes.sum()) + len(part.sizes)
        table, tokens = numbers.take(codes[first : first + size]), inside[start:end].view(bool)
        ids[start:end][tokens] = table.take(part.columns[name].ids) if name in part.columns else table[0]
        start, first = end, first + size
    return Column.of(Lexicon.of_raw(list(map(values.__getitem__, order))), ids)
