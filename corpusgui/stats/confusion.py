"""Two labellings of the same places, counted against each other. Every count opens its hits."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from corpusgui.base.language import marked
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.query.matches import Found
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

MOST_COLUMNS = 60
_REST = "others"


class Confusion:
    """Each place is a sentence's number, its first token from 0 and a number of tokens, as `part` counts them."""

    def __init__(
        self,
        part: Part,
        places: tuple[Array, Array, Array | int],
        first: Sequence[str],
        second: Sequence[str],
        names: tuple[str, str] = ("annotated", "predicted"),
    ) -> None:
        self.part, self.names = part, names
        self._starts = part.stream.starts[places[0]] + places[1]
        self._sizes = np.broadcast_to(places[2], len(self._starts))
        self.labels = [label for label, _ in (Counter(first) + Counter(second)).most_common()]
        codes = {label: code for code, label in enumerate(self.labels)}
        self._first, self._second = (np.array([codes[label] for label in own], np.int64) for own in (first, second))

    def pairs(self, agreeing: bool = False) -> Table:
        """A row for each pair of labels that differ, the most frequent first."""
        keys = self._first * len(self.labels) + self._second
        cells, counts = np.unique(keys if agreeing else keys[self._first != self._second], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        cells, counts = cells[order], counts[order]
        sides = dict(zip(self.names, map(self._named, np.divmod(cells, max(len(self.labels), 1))), strict=True))
        return Table.of(
            {**sides, COUNT: counts},
            marked("Confusions"),
            self.part.origin,
            lambda rows, _: self._found(np.isin(keys, cells[rows])),
        )

    def matrix(self) -> Table:
        """A row for each first label, and a column such as →NP for each second one. The rarest share a column."""
        codes, seconds = np.unique(self._first), np.unique(self._second)
        headers = {f"→{self.labels[code]}": self._second == code for code in seconds[:MOST_COLUMNS].tolist()}
        if len(seconds) > MOST_COLUMNS:
            headers[_REST] = self._second >= seconds[MOST_COLUMNS]
        masks = {COUNT: np.ones(len(self._first), bool), **headers}
        counts = {name: self._counts(self._first[mask])[codes] for name, mask in masks.items()}
        return Table.of(
            {self.names[0]: self._named(codes), **counts},
            marked("Confusion table"),
            self.part.origin,
            lambda rows, column: self._found(masks[column] & np.isin(self._first, codes[rows])),
            list(masks),
        )

    def scores(self, without: str | None = None) -> Table:
        """Precision, recall and F1 in per cent for each label, with the first labelling as the truth."""
        codes = np.array([code for code, label in enumerate(self.labels) if label != without], np.int64)
        is_same = self._first == self._second
        sides = {
            self.names[0]: self._first,
            self.names[1]: self._second,
            marked("missed"): np.where(is_same, -1, self._first),
            marked("wrong"): np.where(is_same, -1, self._second),
        }
        counts = {name: self._counts(own[own >= 0])[codes] for name, own in sides.items()}
        first, second, missed, _ = counts.values()
        shares = zip(("precision", "recall", "f1"), np.round(_shares(first - missed, first, second), 2), strict=True)
        return Table.of(
            {marked("label"): self._named(codes), **dict(shares), **counts},
            marked("Scores"),
            self.part.origin,
            lambda rows, column: self._found(np.isin(sides[column], codes[rows])),
            list(sides),
        )

    def overall(self, without: str | None = None) -> tuple[float, float, float]:
        """Precision, recall and F1 in per cent over all labels. With none left out, each is the accuracy."""
        code = self.labels.index(without) if without in self.labels else -1
        first, second = self._first != code, self._second != code
        precision, recall, f1 = _shares((first & (self._first == self._second)).sum(), first.sum(), second.sum())
        return float(precision), float(recall), float(f1)

    def _counts(self, codes: Array) -> Array:
        return np.bincount(codes, minlength=len(self.labels))

    def _named(self, codes: Array) -> list[str]:
        return [self.labels[code] for code in codes.tolist()]

    def _found(self, mask: Array) -> Found:
        return self.part.stream.found(self._starts[mask], self._sizes[mask])


def _shares(same: Array, first: Array, second: Array) -> list[Array]:
    return [100 * same / np.maximum(whole, 0.5) for whole in (second, first, (first + second) / 2)]
