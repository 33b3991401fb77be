"""The result of every counting and mining tool: rows that open the occurrences that they counted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TextIO, cast

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index.arrays import Array
from corpusgui.model.features import ABSENT
from corpusgui.query import tables
from corpusgui.query.frequencies import COUNT, Frequencies
from corpusgui.query.hits import Hits, Origin
from corpusgui.query.matches import Found
from corpusgui.stats import grouping
from corpusgui.stats.stream import Coded

if TYPE_CHECKING:
    import pandas

Find = Callable[[Array, str], Found]
"""The occurrences of some rows, by the numbers that they had when the table was made, and of one column."""
_PAGE = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Table(Frequencies):
    """It is of one moment. Its hits are those of that moment, and follow later edits as all hits do."""

    title: str
    origin: Origin
    find: Find
    counted: Sequence[str] = (COUNT,)
    """The columns whose numbers can be opened as that many hits. The first stands for the row."""
    note: str = ""
    """What the reader must know, such as that the list is incomplete."""
    lists: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """For a text column, what JSON and a data frame hold in its place, for each row as first made."""
    numbers: Array | None = None
    """The numbers that the rows had at first; None while they still have them."""

    @classmethod
    def of(cls, columns: grouping.Columns, *arguments: Any, **keywords: Any) -> Self:
        """From columns of text and arrays of numbers, and then the fields from `title` on."""
        lexicons, coded = {}, {}
        for name, values in columns.items():
            if isinstance(values, np.ndarray):
                coded[name] = values
            else:
                own = values if isinstance(values, Coded) else grouping.coded(values, np.arange(len(values)))
                lexicons[name], coded[name] = own
        return cls(lexicons, coded, *arguments, **keywords)

    def __len__(self) -> int:
        return len(self.columns[self.counted[0]])

    def __getitem__(self, row: int) -> dict[str, Any]:
        return self.take([range(len(self))[row]]).records()[0]

    @property
    def total(self) -> int:
        return int(self.columns[self.counted[0]].sum())

    @property
    def first_numbers(self) -> Array:
        return np.arange(len(self)) if self.numbers is None else self.numbers

    def take(self, rows: Sequence[int] | Array | slice) -> Self:
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.intp)
        columns = {name: column[chosen] for name, column in self.columns.items()}
        return replace(self, columns=columns, numbers=self.first_numbers[chosen])

    def sorted(self, *keys: str) -> Self:
        return cast(Self, super().sorted(*keys))

    def filtered(self, text: str, progress: Progress | None = None) -> Self:
        return cast(Self, super().filtered(text, progress))

    def best(self, size: int, by: str = "") -> Self:
        return cast(Self, super().best(size, by))

    def hits(self, *rows: int, column: str = "") -> Hits:
        """What these rows counted: as many hits as their counts say, or as one of the `counted` columns does."""
        if column and column not in self.counted:
            raise CorpusError(tr("The columns that count hits are {}.", ", ".join(self.counted)))
        chosen = self.take(rows)
        what = chosen.describe(0) if len(rows) == 1 else f"{len(rows):,} rows"
        found = self.find(np.unique(chosen.first_numbers), column or self.counted[0])
        return Hits(f"{self.title}: {what}", self.origin, found)

    def describe(self, row: int) -> str:
        """The values that tell the row from the others, which stand before its numbers."""
        names = list(takewhile(self.lexicons.__contains__, self.header))
        if not names:
            return f"{self.header[0]} {self.columns[self.header[0]][row]}"
        return " · ".join(value for value in map(self.values(row).__getitem__, names) if value != ABSENT) or ABSENT

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows(True)]

    def frame(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError:
            raise CorpusError(tr("A data frame needs pandas: pip install pandas")) from None
        plain = self.lexicons.keys() | self.lists.keys()
        return pandas.DataFrame({n: self._cells(n, True) if n in plain else own for n, own in self.columns.items()})

    def write(self, out: TextIO, format: str, progress: Progress | None = None) -> None:
        tables.write(out, format, self.header, self.rows(format == "json", progress), self.title)

    def export(self, path: str | PathLike[str], format: str | None = None, progress: Progress | None = None) -> None:
        """Write every row as tsv, csv, xlsx, json, html, xml or tex, by default as the extension says."""
        format = tables.format_of(Path(path), format)
        self.origin.check_output(Path(path))
        tables.save(Path(path), format, self.header, self.rows(format == "json", progress), self.title)

    def _cells(self, name: str, with_lists: bool) -> Sequence[Any]:
        if with_lists and name in self.lists:
            return [self.lists[name][number] for number in self.first_numbers.tolist()]
        return self.column(name)

    def rows(self, with_lists: bool = False, progress: Progress | None = None) -> Iterator[tuple[Any, ...]]:
        whole = replace(self, numbers=self.first_numbers)
        for start in range(0, len(self), _PAGE):
            (progress or Progress()).report(tr("Exporting"), start, len(self))
            page = whole.take(slice(start, start + _PAGE))
            yield from zip(*(page._cells(name, with_lists) for name in self.header), strict=True)
