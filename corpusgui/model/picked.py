"""A column that picks its strings from a short list, so that work on it is done once for each of those."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, TypeVar, overload

import numpy as np

Array = np.ndarray[Any, Any]
T = TypeVar("T", bound=Hashable)


class Picked(Sequence[str]):
    """The choices may repeat, and some may be unused."""

    def __init__(self, choices: Sequence[str] | Array, codes: Array) -> None:
        self.choices = choices if isinstance(choices, np.ndarray) else np.fromiter(choices, object, len(choices))
        self.codes = codes

    @staticmethod
    def of(values: Sequence[str]) -> "Picked":
        return values if isinstance(values, Picked) else Picked(*interned(values))

    @staticmethod
    def full(size: int, value: str) -> "Picked":
        return Picked([value], np.zeros(size, np.intp))

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return iter(self.choices.take(self.codes).tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    @overload
    def __getitem__(self, at: int) -> str: ...

    @overload
    def __getitem__(self, at: slice | Array) -> "Picked": ...

    def __getitem__(self, at: int | slice | Array) -> "str | Picked":
        codes = self.codes[at]
        return Picked(self.choices, codes) if codes.ndim else self.choices.item(codes)

    def __add__(self, other: "Picked") -> "Picked":
        codes = np.concatenate([self.codes, other.codes + len(self.choices)])
        return Picked(np.concatenate([self.choices, other.choices]), codes)

    def compact(self) -> "Picked":
        """Without the unused choices."""
        used = np.zeros(len(self.choices), bool)
        used[self.codes] = True
        return self if used.all() else Picked(self.choices[used], (used.cumsum() - 1).take(self.codes))

    def map(self, function: Callable[[str], str]) -> "Picked":
        return Picked(list(map(function, self.choices.tolist())), self.codes)

    def numbers(self, function: Callable[[str], int] = int) -> Array:
        return np.fromiter(map(function, self.choices.tolist()), np.intp, len(self.choices)).take(self.codes)

    def equals(self, value: str) -> Array:
        return (self.choices == value).take(self.codes)

    def placed(self, places: Array, values: "Picked") -> "Picked":
        """With other values at these places."""
        codes = self.codes.copy()
        codes[places] = values.codes + len(self.choices)
        return Picked(np.concatenate([self.choices, values.choices]), codes)


def interned(values: Iterable[T]) -> tuple[list[T], Array]:
    """The distinct values, and the place of each value among them."""
    numbers: dict[T, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(numbers.__getitem__, values), np.intp)
    return list(numbers), codes


def combined(function: Callable[..., str], *columns: Array | Picked) -> Picked:
    """The function of each row of these numbers and strings. It is called once for rows that are the same."""
    keys, limit = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        codes = column.codes if isinstance(column, Picked) else column - np.int64(column.min(initial=0))
        width = int(codes.max(initial=0)) + 1
        if limit * width >= 1 << 63:
            keys, limit = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, limit = keys * width + codes, limit * width
    distinct, codes = np.unique(keys, return_inverse=True)
    rows = np.empty(len(distinct), np.intp)
    rows[codes] = np.arange(len(codes))
    arguments = (column[rows] if isinstance(column, Picked) else column[rows].tolist() for column in columns)
    return Picked(list(map(function, *arguments)), codes)
