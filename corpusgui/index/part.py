"""Sentences as interned columns: the stage between parsing and a searchable segment."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Strings
from corpusgui.model.features import ABSENT
from corpusgui.model.picked import Picked
from corpusgui.model.table import Table


class Coded(NamedTuple):
    values: Strings
    ids: Array


class Part(NamedTuple):
    sizes: Array
    """Tokens in each sentence."""
    names: Strings
    """The id of each sentence."""
    notes: Strings
    columns: Mapping[str, Coded]
    """Attributes that are the same throughout share one `ids` array."""

    def write(self, path: Path) -> None:
        stored = {"sizes": self.sizes, **self.names.dump("names"), **self.notes.dump("notes")}
        for name, (values, ids) in self.columns.items():
            stored |= {f"ids {name}": ids, **values.dump(f"of {name}")}
        with path.open("wb") as file:
            arrays.write(file, list(self.columns), stored)

    @staticmethod
    def read(path: Path) -> "Part":
        names, stored = arrays.read(path)
        columns = {name: Coded(Strings.load(stored, f"of {name}"), stored[f"ids {name}"]) for name in names}
        return Part(stored["sizes"], Strings.load(stored, "names"), Strings.load(stored, "notes"), columns)


class PartBuilder:
    """Takes sentences batch by batch, so that only their ids stay in memory."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._names: list[str] = []
        self._notes: list[str] = []
        self._tokens = 0
        self._tables: dict[str, defaultdict[str, int]] = {}
        self._pieces: dict[str, list[tuple[int, Array]]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, table: Table) -> None:
        coded: dict[int, tuple[defaultdict[str, int], Array]] = {}
        for name, values in table.columns.items():
            twin = coded.get(id(values))
            if name not in self._tables:
                self._tables[name] = twin[0] if twin else defaultdict(count(1).__next__, {ABSENT: 0})
            ids = self._tables[name]
            if not twin or twin[0] is not ids:
                twin = coded[id(values)] = ids, _code(values, ids)
            self._pieces[name].append((self._tokens, twin[1]))
        self._sizes += table.sizes
        self._names += table.names
        self._notes += table.notes
        self._tokens += sum(table.sizes)

    def finish(self) -> Part:
        columns: dict[str, Coded] = {}
        for name, table in self._tables.items():
            ids = np.zeros(self._tokens, np.min_scalar_type(len(table)))
            for start, piece in self._pieces[name]:
                ids[start : start + len(piece)] = piece
            twins = (
                coded
                for other, coded in columns.items()
                if self._tables[other] is table and np.array_equal(coded.ids, ids)
            )
            columns[name] = next(twins, None) or Coded(Strings.of(list(table)), ids)
        return Part(np.array(self._sizes, np.int32), Strings.of(self._names), Strings.of(self._notes), columns)


def _code(values: Sequence[str], ids: Mapping[str, int]) -> Array:
    if isinstance(values, Picked):
        used = values.compact()
        return _code(used.choices.tolist(), ids).take(used.codes)
    if not values or (values[0] == values[-1] == ABSENT and values.count(ABSENT) == len(values)):
        return np.zeros(len(values), np.uint32)
    return np.fromiter(map(ids.__getitem__, values), np.uint32, len(values))
