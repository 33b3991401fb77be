"""Sentences as interned columns: the stage between parsing and a searchable segment."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.lexicon import Strings
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

Columns = Mapping[str, Sequence[str]]


class Coded(NamedTuple):
    values: Strings
    ids: Array


class Part(NamedTuple):
    sizes: Array
    """Tokens in each sentence."""
    names: Strings
    """The id of each sentence."""
    columns: Mapping[str, Coded]
    """Attributes that are the same throughout share one `ids` array."""

    def write(self, path: Path) -> None:
        stored = {"sizes": self.sizes, **self.names.dump("")}
        for name, (values, ids) in self.columns.items():
            stored |= {f"ids {name}": ids, **values.dump(f"of {name}")}
        with path.open("wb") as file:
            arrays.write(file, list(self.columns), stored)

    @staticmethod
    def read(path: Path) -> "Part":
        names, stored = arrays.read(path)
        columns = {name: Coded(Strings.load(stored, f"of {name}"), stored[f"ids {name}"]) for name in names}
        return Part(stored["sizes"], Strings.load(stored, ""), columns)


def searchable(sentence: Sentence) -> dict[str, Sequence[str]]:
    """The columns that a sentence is indexed with: its own, `pos`, and its chunk layers as IOB tags."""
    columns: dict[str, Sequence[str]] = dict(sentence.columns)
    columns.pop("id", None)  # Every value would be new, and nobody searches for one.
    columns["pos"] = sentence.stored(sentence.resolve("pos"))
    for layer in sentence.chunks:
        tags, relations = [ABSENT] * len(sentence), [ABSENT] * len(sentence)
        for chunk in layer.chunks:
            if chunk.start < chunk.end:
                label = chunk.label and f"-{chunk.label}"
                tags[chunk.start : chunk.end] = ["B" + label] + ["I" + label] * (chunk.end - chunk.start - 1)
                relations[chunk.start] = chunk.relation or ABSENT
        columns.setdefault(layer.name, tags)
        if layer is sentence.chunks[0]:
            columns["chunk"] = tags
        if layer.has_arcs:
            columns[relation_attribute(layer.name)] = relations
    if sentence.arc_layer():
        columns["deprel"] = sentence.column("deprel")
    return columns


def relation_attribute(layer: str) -> str:
    return f"{layer}_rel"


class PartBuilder:
    """Takes sentences batch by batch, so that only their ids stay in memory."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._names: list[str] = []
        self._tokens = 0
        self._tables: dict[str, defaultdict[str, int]] = {}
        self._pieces: dict[str, list[tuple[int, Array]]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._sizes)

    def add(self, sentences: Sequence[Sentence], spellings: Callable[[Sentence], Columns]) -> None:
        batch = [{**searchable(sentence), **spellings(sentence)} for sentence in sentences]
        sizes = [len(columns["word"]) for columns in batch]
        tokens = sum(sizes)
        for name in dict.fromkeys(chain.from_iterable(batch)):
            table = self._tables.setdefault(name, defaultdict(count(1).__next__, {ABSENT: 0}))
            values = chain.from_iterable(
                [c.get(name) or (ABSENT,) * n for c, n in zip(batch, sizes, strict=True)]
            )
            self._pieces[name].append(
                (self._tokens, np.fromiter(map(table.__getitem__, values), np.uint32, tokens))
            )
        self._sizes += sizes
        self._names += [sentence.id for sentence in sentences]
        self._tokens += tokens

    def finish(self) -> Part:
        columns: dict[str, Coded] = {}
        for name, table in self._tables.items():
            ids = np.zeros(self._tokens, np.min_scalar_type(len(table)))
            for start, piece in self._pieces[name]:
                ids[start : start + len(piece)] = piece
            twins = (
                coded
                for other, coded in columns.items()
                if self._tables[other] == table and np.array_equal(coded.ids, ids)
            )
            columns[name] = next(twins, None) or Coded(Strings.of(list(table)), ids)
        return Part(np.array(self._sizes, np.int32), Strings.of(self._names), columns)
