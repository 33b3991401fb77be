"""Counting combinations of attribute values, and finding the tokens behind a count."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from math import prod

import numpy as np

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.index.layout import by_segment
from corpusgui.index.lexicon import Lexicon, fold
from corpusgui.query import patterns
from corpusgui.query.matches import Found, Matches, constant, in_corpus_order
from corpusgui.query.syntax import Pattern

COUNT = marked("count")
_BLOCK = 100_000
"""Sentences that are counted at a time, which bounds the memory."""

Row = tuple[str | float, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Frequencies:
    """A table with a row for each combination of values, and columns of numbers such as its count."""

    lexicons: Mapping[str, Lexicon]
    columns: Mapping[str, Array]
    """Ids, which sort as their values do, under the names in `lexicons`. Numbers under any other."""

    def __len__(self) -> int:
        return len(self.columns[COUNT])

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, len(self), 1000):
            page = self.take(slice(start, start + 1000))
            yield from zip(*map(page.column, self.header), strict=True)

    def __repr__(self) -> str:
        return f"<{len(self):,} rows of {', '.join(self.header)}>"

    @property
    def header(self) -> list[str]:
        return list(self.columns)

    @property
    def total(self) -> int:
        return int(self.columns[COUNT].sum())

    def rows(self, with_lists: bool = False, progress: Progress | None = None) -> Iterator[Row]:
        for number, row in enumerate(self):
            if progress and not number % 1000:
                progress.report(tr("Exporting"), number, len(self))
            yield row

    def best(self, size: int, by: str = "") -> "Frequencies":
        """The first rows for each value of a column, one value after another; or else of the whole table."""
        values = self.columns[self._name(by)] if by else np.zeros(len(self), np.intp)
        order = np.argsort(values, kind="stable")
        return self.take(order[np.arange(len(order)) - np.searchsorted(values[order], values[order]) < size])

    def column(self, name: str) -> list[str] | list[float]:
        return self.strings(name) if name in self.lexicons else self.columns[name].tolist()

    def strings(self, name: str) -> list[str]:
        return self.lexicons[name].values.take(self.columns[name])

    def values(self, row: int) -> dict[str, str]:
        return {name: lexicon.values[self.columns[name][row]] for name, lexicon in self.lexicons.items()}

    def take(self, rows: Sequence[int] | Array | slice) -> "Frequencies":
        chosen = rows if isinstance(rows, slice) else np.asarray(rows, np.intp)
        return replace(self, columns={name: column[chosen] for name, column in self.columns.items()})

    def sorted(self, *keys: str) -> "Frequencies":
        """By columns, each with a minus for descending. Ties keep their order."""
        signed = [self.columns[self._name(key.removeprefix("-"))] * (-1.0 if key[:1] == "-" else 1.0) for key in keys]
        return self.take(np.lexsort(signed[::-1])) if keys else self

    def filtered(self, text: str, progress: Progress | None = None) -> "Frequencies":
        """The rows that pass every word of `text`: a part of any value, NAME=REGEX, NAME!=REGEX, or as count>=5."""
        if not text.strip():
            return self
        keep = np.ones(len(self), bool)
        for term in text.split():
            if (passing := self._compared(term)) is not None:
                keep &= passing
                continue
            name, _, source = term.partition("=")
            name, is_negated = name.removesuffix("!"), name.endswith("!")
            if name == "pos" and name not in self.lexicons:
                name = "upos" if "upos" in self.lexicons else "xpos"
            if name in self.lexicons and source:
                pattern = Pattern(source, False, False, 0, 0)
                try:
                    ids = {name: patterns.matching(pattern, self.lexicons[name], progress or Progress())}
                except QueryError as error:  # There is no query to point into.
                    raise CorpusError(str(error)) from None
            else:
                is_negated = False
                ids = {name: lexicon.folded.containing(fold(term)) for name, lexicon in self.lexicons.items()}
            keep &= np.logical_or.reduce([np.isin(self.columns[name], own) for name, own in ids.items()]) != is_negated
        return self.take(np.flatnonzero(keep))

    def _compared(self, term: str) -> Array | None:
        name, sign, limit = term.partition(">") if ">" in term else term.partition("<")
        if not sign or name not in self.columns or name in self.lexicons:
            return None
        try:
            values, number = self.columns[name], float(limit.removeprefix("="))
        except ValueError:
            raise CorpusError(tr("Compare {} with a number, as in {}>=5.", name, name)) from None
        return np.asarray(
            (values > number if sign == ">" else values < number) | (limit.startswith("=") & (values == number))
        )

    def _name(self, name: str) -> str:
        if name.lower() not in (known := {own.lower(): own for own in self.columns}):
            raise CorpusError(tr("There is no column {}. The columns are {}.", quoted(name), ", ".join(self.header)))
        return name if name in self.columns else known[name.lower()]


def count(
    index: Index, names: Sequence[str], tokens: Found | Array | None = None, progress: Progress | None = None
) -> Frequencies:
    """The commonest first. `tokens` limits them to the starts of some matches, or by a bool for each sentence."""
    parts: list[tuple[int, list[Array], Array]] = []
    done = 0
    for segment, positions in _blocks(index, tokens):
        (progress or Progress()).report(tr("Counting"), done, index.tokens)
        parts.append((segment, *tally([index.segments[segment].column(name).at(positions) for name in names])))
        done += len(positions)
    if not parts:
        return Frequencies(dict.fromkeys(names, Lexicon.of([])), dict.fromkeys([*names, COUNT], np.empty(0, np.intp)))
    united = [_united(index, name, [(segment, ids[at]) for segment, ids, _ in parts]) for at, name in enumerate(names)]
    columns, counts = tally([ids for _, ids in united], np.concatenate([own for *_, own in parts]))
    lexicons = {name: lexicon for name, (lexicon, _) in zip(names, united, strict=True)}
    return Frequencies(lexicons, dict(zip([*names, COUNT], [*columns, counts], strict=True))).sorted(f"-{COUNT}")


def tally(columns: Sequence[Array], weights: Array | None = None) -> tuple[list[Array], Array]:
    """The distinct rows of some columns of ids, in order, and how often each occurs or what it weighs."""
    sizes = [int(column.max(initial=0)) + 1 for column in columns]
    packed = max(width for width in range(1, len(sizes) + 1) if prod(sizes[:width]) < 1 << 62)
    keys = np.ravel_multi_index(tuple(columns[:packed]), sizes[:packed])
    if packed == len(columns) and weights is None:  # A plain sort, which is many times faster than ranking.
        distinct, counts = np.unique(keys, return_counts=True)
        return list(np.unravel_index(distinct, sizes)), counts
    distinct, ranks = np.unique(keys, return_inverse=True)
    if packed == len(columns):
        return list(np.unravel_index(distinct, sizes)), np.bincount(ranks, weights).astype(np.int64)
    (firsts, *others), counts = tally([ranks, *columns[packed:]], weights)
    return [*np.unravel_index(distinct[firsts], sizes[:packed]), *others], counts


def occurrences(index: Index, *rows: Mapping[str, str]) -> Found:
    """The tokens that have exactly the values of any of these rows, in corpus order."""
    found = []
    for segment in index.segments:
        places = [np.empty(0, np.int32)]
        for values in rows:
            columns = [(segment.column(name), value) for name, value in values.items()]
            tests = [(column, np.array([column.lexicon.find(value) or 0])) for column, value in columns]
            if all(ids[0] for _, ids in tests):
                (rarest, ids), *others = sorted(tests, key=lambda test: test[0].count(test[1]))
                positions = rarest.positions(ids)
                for column, ids in others:
                    positions = positions[column.at(positions) == ids[0]]
                places.append(positions)
        starts = places[-1] if len(places) <= 2 else np.unique(np.concatenate(places))
        found.append(Matches.plain(starts, constant(1, len(starts))))
    return in_corpus_order(index, found)


def _blocks(index: Index, tokens: Found | Array | None) -> Iterator[tuple[int, Array]]:
    if isinstance(tokens, Found):
        yield from ((segment, tokens.matches.starts[own]) for segment, own in by_segment(tokens.segments))
        return
    segments, rows = index.layout.locate(np.arange(index.sentences) if tokens is None else np.flatnonzero(tokens))
    for segment, own in by_segment(segments):
        for block in np.array_split(rows[own], len(rows[own]) // _BLOCK + 1):
            yield segment, index.segments[segment].positions(block)


def _united(index: Index, name: str, parts: Sequence[tuple[int, Array]]) -> tuple[Lexicon, Array]:
    """One lexicon for ids of several segments, and those ids in it."""
    lexicons = {segment: index.segments[segment].column(name).lexicon for segment, _ in parts}
    if len(lexicons) == 1:
        return lexicons[parts[0][0]], np.concatenate([ids for _, ids in parts])
    used = {n: np.unique(np.concatenate([ids for segment, ids in parts if segment == n])) for n in lexicons}
    values = {segment: lexicon.values.take(used[segment]) for segment, lexicon in lexicons.items()}
    merged = list(dict.fromkeys(sorted(chain(*values.values()))))
    ranks = dict(zip(merged, range(1, len(merged) + 1), strict=True))
    tables = {segment: np.zeros(len(lexicon), np.intp) for segment, lexicon in lexicons.items()}
    for segment, table in tables.items():
        table[used[segment]] = [ranks[value] for value in values[segment]]
    return Lexicon.of(merged), np.concatenate([tables[segment][ids] for segment, ids in parts])
