"""Frequent sequences and subtrees, as a table whose rows open their sentences and become queries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index.arrays import Array
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.query.tree_parser import MAX_NODES
from corpusgui.stats import mining_closed, mining_items
from corpusgui.stats.mining_harvest import MAX_ITEMS, MAX_PATTERNS, NO_PATTERN, Harvest, Mined, explore
from corpusgui.stats.mining_items import Item, Source
from corpusgui.stats.mining_prefixes import Projections
from corpusgui.stats.mining_spaces import Occurrences, Space, traced
from corpusgui.stats.stream import Part, Stream
from corpusgui.stats.table import Table

PATTERN, SUPPORT, HERE, THERE = marked("pattern"), marked("support"), marked("support_in"), marked("support_against")
SHAPE = (marked("heads"), marked("relations"))
"""The columns that restate a tree's text for programs."""
_LOW_BITS = 32
"""Those of a sentence's weight say whether it is in the second part, and the others are random."""


@dataclass
class _Shapes:
    """The patterns that are listed, by their first row numbers."""

    stream: Stream
    space: Space
    items: Sequence[Item]
    mined: Mined
    by: Sequence[str]
    gap: int | None
    are_trees: bool
    against: Array | None
    rows: Array
    """Theirs in `mined`."""

    @cached_property
    def _links(self) -> tuple[list[int], list[int], list[int]]:
        return self.mined.parents.tolist(), self.mined.items.tolist(), self.mined.depths.tolist()

    def path(self, row: int) -> list[tuple[int, int]]:
        """The numbered items and the depths of a row of `mined`."""
        (parents, items, depths), path = self._links, []
        while row != NO_PATTERN:
            path.append((items[row], depths[row]))
            row = parents[row]
        return path[::-1]

    def steps(self, row: int) -> mining_closed.Steps:
        return tuple([(self.items[item], depth) for item, depth in self.path(row)])

    def nodes(self, number: int) -> list[Item]:
        return [self.items[item] for item, _ in self.path(self.rows.item(number))]

    def heads(self, number: int) -> list[int]:
        return mining_items.heads_of([depth for _, depth in self.path(self.rows.item(number))])

    def relations(self, number: int) -> list[str | None]:
        return [item.relation or None for item in self.nodes(number)]

    def texts(self) -> list[str]:
        """Each is its parent's, and a little more. A tree's last brackets stay open until the end."""
        labels, (parents, items, depths) = list(map(str, self.items)), self._links
        between, texts = " " if self.are_trees or self.gap == 0 else " … ", list[str]()
        for parent, item, depth in zip(parents, items, depths, strict=True):
            if parent == NO_PATTERN:
                texts.append(labels[item])
            else:
                joint = between if (up := depths[parent] - depth) == 0 else "(" if up < 0 else ")" * up + between
                texts.append(f"{texts[parent]}{joint}{labels[item]}")
        return [texts[row] + ")" * depths[row] for row in self.rows.tolist()]

    def query(self, number: int) -> str:
        if self.are_trees:
            return mining_items.tree_query(self.nodes(number), self.heads(number), self.by)
        return mining_items.sequence_query(self.nodes(number), self.by, self.gap)

    def find(self, numbers: Array, column: str) -> Found:
        """One hit in each sentence. The hits of a single pattern have its items as their nodes."""
        space, is_run = self.space, self.gap == 0 and not self.are_trees
        starts, sizes = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        for number in numbers.tolist():
            nodes = traced(space, self.path(self.rows.item(number)))
            if self.against is not None and column != SUPPORT:
                nodes = nodes[:, self.against[space.sentences[nodes[0]]] == (column == THERE)]
            places = [(space.starts[own], space.sizes[own]) for own in nodes]
            if len(numbers) == 1 and not is_run and len(nodes) <= MAX_NODES:
                named = {mining_items.node_name(n): own for n, own in enumerate(places, 1)}
                return self.stream.found(places[0][0], places[0][1], **named)
            starts.append(places[0][0])
            sizes.append(places[0][1] * (len(nodes) if is_run else 1))
        return self.stream.found(np.concatenate(starts), np.concatenate(sizes))


class _Lazy(Sequence[Any]):
    def __init__(self, size: int, make: Callable[[int], Any]) -> None:
        self._size, self._make = size, make

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, number: Any) -> Any:
        return self._make(number)


@dataclass(frozen=True, eq=False, repr=False)
class Patterns(Table):
    queries: Sequence[str] = field(default=(), kw_only=True)
    complete: bool = field(default=True, kw_only=True)
    """False if there were too many to list. The note then says which are there."""

    def query(self, row: int) -> str:
        """CQL or a tree pattern. Within the same part of the corpus, it finds the same sentences."""
        return self.queries[self.first_numbers[row]]

    def describe(self, row: int) -> str:
        return self.values(row)[PATTERN]

    def hits(self, *rows: int, column: str = "") -> Hits:
        hits = super().hits(*rows, column=column)
        return Hits(self.query(rows[0]), self.origin, hits.found) if len(rows) == 1 else hits


def patterns(
    corpus: Readable,
    by: str | Sequence[str] = "lemma",
    min_support: int = 2,
    max_length: int | None = None,
    *,
    min_length: int = 1,
    max_gap: int | None = None,
    closed: bool = False,
    trees: bool | str = False,
    relations: bool = False,
    within: Scope = (),
    against: Scope | None = None,
    queries: bool = False,
    max_patterns: int = MAX_PATTERNS,
    progress: Progress | None = None,
) -> Patterns:
    """The sequences, or with `trees` the ordered subtrees, that occur in at least `min_support` sentences.

    `trees` is "dependency", "phrase", or True for whichever the corpus has. With `against`, the patterns of both parts
    are ranked by how well they tell the two apart; () is the rest of the corpus. `queries` adds those as a column.
    """
    progress, part = progress or Progress(), Part.of(corpus, within)
    names = [name.strip() for name in (by.split(",") if isinstance(by, str) else by) if name.strip()]
    kind = mining_items.tree_kind(part, trees) if trees else ""
    _check(names, min_support, min_length, max_length, max_gap, max_patterns, kind, relations)
    whole, second, notes = (part, None, []) if against is None else _joined(part, Part.of(corpus, against))
    progress.report(tr("Mining"))
    source = Source(whole, names, min_support)
    space: Space
    if kind:
        space = source.phrase_trees() if kind == "phrase" else source.dependency_trees(relations)
    else:
        space = source.chains(max_gap)
    weights = None
    if closed or second is not None:
        weights = np.random.default_rng(0).integers(1 << _LOW_BITS, size=part.stream.index.sentences, dtype=np.uint64)
        weights = (weights << np.uint64(_LOW_BITS)) | (np.uint64(0) if second is None else second)
    is_capped = bool(kind) and (max_length is None or max_length > MAX_NODES)
    harvest = Harvest(min_support, MAX_NODES if is_capped else max_length, max_patterns, weights)
    is_free = not kind and max_gap is None
    explore(
        Projections.of(space.items, space.sentences, closed) if is_free else Occurrences.of(space), harvest, progress
    )

    mined = harvest.result()
    shapes = _Shapes(part.stream, space, source.items, mined, names, max_gap, bool(kind), second, mined.ids)
    is_listed = mined.lengths >= min_length
    if closed:  # Of a pattern at the edge of an incomplete list, it is not known whether it is closed.
        is_listed &= mining_closed.closed(mined, shapes.steps, bool(kind), progress)
        is_listed &= mined.supports >= harvest.complete_from
    shapes.rows = np.flatnonzero(is_listed)
    if is_capped := is_capped and MAX_NODES in mined.lengths:
        notes.insert(0, tr("The list may be incomplete: a subtree has at most {} nodes.", MAX_NODES))
    if harvest.is_cut:
        notes.insert(
            0,
            tr(
                "The list is incomplete: it is whole only from a support of {:,} up. The limit is {:,} "
                "patterns with {:,} items in all. Raise the support, or limit the length.",
                harvest.complete_from,
                max_patterns,
                MAX_ITEMS,
            ),
        )
    progress.report(tr("Listing the patterns"))
    return _table(shapes, part, relations, queries, " ".join(notes), not (harvest.is_cut or is_capped))


def _check(
    names: Sequence[str],
    min_support: int,
    min_length: int,
    max_length: int | None,
    max_gap: int | None,
    max_patterns: int,
    kind: str,
    relations: bool,
) -> None:
    mistakes = {
        tr("Name an attribute to mine, such as lemma."): not names,
        tr("The least support is a number of sentences, from 1."): min_support < 1,
        tr("The least length is a number of items, from 1."): min_length < 1,
        tr("The greatest length must be at least {}.", min_length): max_length is not None and max_length < min_length,
        tr("The greatest gap is a number of tokens, from 0."): max_gap is not None and max_gap < 0,
        tr("Only sequences have gaps."): max_gap is not None and kind,
        tr("Only dependency trees have relations."): relations and kind != "dependency",
        tr("The limit on patterns is a number from 1 to {:,}.", MAX_PATTERNS): not 1 <= max_patterns <= MAX_PATTERNS,
    }
    for message, is_made in mistakes.items():
        if is_made:
            raise CorpusError(message)


def _joined(part: Part, other: Part) -> tuple[Part, Array, list[str]]:
    """Both parts as one, and which sentences count for the second. One that is in both counts for the first."""
    if other.stream is not part.stream:
        raise CorpusError(tr("The corpus was edited just now. Try again."))
    if part.mask is None:
        raise CorpusError(tr("To compare, mine a subcorpus or hits, and not the whole corpus."))
    second = ~part.mask if other.mask is None else other.mask & ~part.mask
    if not part.mask.any() or not second.any():
        raise CorpusError(tr("Each of the two parts needs sentences of its own."))
    sizes = tr("{:,} sentences against {:,}", np.count_nonzero(part.mask), np.count_nonzero(second))
    shared = 0 if other.mask is None else np.count_nonzero(other.mask & part.mask)
    note = tr("{}, leaving the {:,} in both to the first.", sizes, shared) if shared else tr("{}.", sizes)
    return part._replace(mask=part.mask | second), second, [note]


def _table(shapes: _Shapes, part: Part, relations: bool, queries: bool, note: str, complete: bool) -> Patterns:
    mined, size = shapes.mined.take(shapes.rows), len(shapes.rows)
    columns: dict[str, Any] = {PATTERN: shapes.texts(), SUPPORT: mined.supports, marked("length"): mined.lengths}
    labels = [item.label for item in shapes.items]
    lists = {PATTERN: _Lazy(size, lambda number: [labels[item] for item, _ in shapes.path(shapes.rows.item(number))])}
    counted, order = [SUPPORT], [f"-{SUPPORT}", "length", PATTERN]
    if shapes.against is not None:
        there = (mined.weights % np.uint64(1 << _LOW_BITS)).astype(np.int64)
        columns |= _contrast(mined.supports - there, there, len(part.sentences), int(shapes.against.sum()))
        counted, order = [SUPPORT, HERE, THERE], ["-log_likelihood", *order]
    makers: list[Callable[[int], Sequence[object]]] = [shapes.heads, shapes.relations]
    for name, make in zip(SHAPE[: shapes.are_trees + relations], makers, strict=False):
        lists[name] = _Lazy(size, make)
        columns[name] = [" ".join([str("_" if own is None else own) for own in make(number)]) for number in range(size)]
    lazy = _Lazy(size, shapes.query)
    if queries:
        columns[marked("query")] = list(map(shapes.query, range(size)))
    fields = marked("Pattern"), part.origin, shapes.find, counted, note, lists
    return Patterns.of(columns, *fields, queries=lazy, complete=complete).sorted(*order)


def _contrast(here: Array, there: Array, first: int, second: int) -> dict[str, Array]:
    """G² on the sentences of each part with and without the pattern. A count of 0 is a half in the log ratio."""
    share = (here + there) / (first + second)
    cells = (here, first * share), (there, second * share)
    cells += (first - here, first * (1 - share)), (second - there, second * (1 - share))  # type: ignore[assignment]
    terms = (seen * np.log(np.divide(seen, due, out=np.ones(len(seen)), where=seen > 0)) for seen, due in cells)
    return {
        HERE: here,
        THERE: there,
        marked("percent_in"): 100 * here / first,
        marked("percent_against"): 100 * there / second,
        "log_likelihood": np.maximum(2 * sum(terms), 0),
        "log_ratio": np.log2(np.maximum(here, 0.5) / first / (np.maximum(there, 0.5) / second)),
    }
