"""The numbers behind the charts: where hits fall, and what the corpus is made of."""

from dataclasses import dataclass, field, replace

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.records import CHECKED
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.stats import grouping, measures
from corpusgui.stats.grouping import Columns, Types
from corpusgui.stats.items import Items, ordered_matches
from corpusgui.stats.stream import Coded, Part
from corpusgui.stats.table import Table
from corpusgui.stats.word_lists import frequencies

ASPECTS = ("tags", "relations", "lengths", "documents", "checked")


@dataclass(frozen=True, eq=False, repr=False)
class Spread(Table):
    shares: Array = field(default_factory=lambda: np.empty(0))
    edges: Array = field(default_factory=lambda: np.empty((0, 2), np.intp))

    def places(self, row: int) -> Array:
        """For each hit of a row, the share of its document that lies before it."""
        start, end = self.edges[row if self.numbers is None else self.numbers[row]]
        return self.shares[start:end]


def spread(corpus: Readable, hits: Hits | str, *, within: Scope = (), progress: Progress | None = None) -> Spread:
    """A row for each document, that has a hit, in corpus order."""
    part, found, positions = _hits(corpus, hits, within, progress)
    stream, sizes = part.stream, part.document_sizes
    counts = np.diff(edges := np.searchsorted(positions, stream.document_starts))
    rows, owners = np.flatnonzero(counts), np.repeat(np.arange(len(sizes)), counts)
    items = Items(positions, Types.numbered(owners, len(sizes)), found.take)
    columns: Columns = {
        marked("document"): stream.view.catalog.document_names(rows),
        **_rates(counts[rows], sizes[rows]),
    }
    note = tr("{} in {:,} of {}.", count(found.size, "hit"), len(rows), count(_used(sizes), "document"))
    table = Spread.of(columns, marked("Hits by document"), part.origin, items.finder(rows), note=note)
    shares = (_tokens_before(part, positions) - arrays.offsets(sizes)[owners]) / sizes[owners]
    return replace(table, shares=shares, edges=np.stack([edges[rows], edges[rows + 1]], axis=1))


def along(corpus: Readable, hits: Hits | str, *, within: Scope = (), progress: Progress | None = None) -> Table:
    """A row for each hundredth of the tokens, from the start of the corpus to its end."""
    part, found, positions = _hits(corpus, hits, within, progress)
    ids, rows = 100 * _tokens_before(part, positions) // max(part.size, 1), np.arange(100)
    columns = {marked("hundredth"): rows + 1, COUNT: np.bincount(ids, minlength=100)}
    find = Items(positions, Types.numbered(ids, 100), found.take).finder(rows)
    return Table.of(
        columns,
        marked("Hits in each hundredth of the text"),
        part.origin,
        find,
        note=tr("{}.", count(found.size, "hit")),
    )


def distribution(
    corpus: Readable, hits: Hits | str, by: str, *, within: Scope = (), progress: Progress | None = None
) -> Table:
    """A row for each value of some metadata, in the order of the values. The rate is of that value's tokens."""
    part, found, positions = _hits(corpus, hits, within, progress)
    name = part.stream.metadata(by)
    lexicon, ids = part.stream.column(name)
    sizes, types = np.bincount(ids, part.lengths, len(lexicon)), Types.of({by: part.stream.at(name, positions)})
    rows = np.flatnonzero(sizes)
    counts = np.bincount(types.ids, minlength=len(lexicon))
    columns: Columns = {name: Coded(lexicon, rows), **_rates(counts[rows], sizes[rows].astype(np.int64))}
    find = Items(positions, types, found.take).finder(rows)
    return Table.of(columns, marked("Hits by metadata"), part.origin, find, note=tr("{}.", count(found.size, "hit")))


def overview(corpus: Readable, of: str = "tags", *, within: Scope = (), progress: Progress | None = None) -> Table:
    """Tags and relations count tokens, and the other ASPECTS count sentences. The note has the sizes."""
    if of not in ASPECTS:
        raise CorpusError(tr("An overview is of {}.", ", ".join(ASPECTS)))
    part = Part.of(corpus, within)
    stream, checked = part.stream, np.zeros(part.stream.index.sentences, bool)
    checked[stream.index.marked(CHECKED)[0]] = True
    sentences = np.flatnonzero(part.lengths)
    lengths, done = stream.lengths[sentences], np.count_nonzero(checked[sentences])
    note = tr(
        "{}, {}, {}, {}; {:.1%} checked.",
        count(_used(part.document_sizes), "document"),
        count(len(sentences), "sentence"),
        count(part.size, "token"),
        count(_used(grouping.token_counts(part, "word")), "word form"),
        done / max(len(sentences), 1),
    )
    if of in ("tags", "relations"):
        table = frequencies(corpus, "pos" if of == "tags" else "deprel", within=within, progress=progress)
        return replace(table, title=marked("Tags") if of == "tags" else marked("Relations"), note=note)
    first: dict[str, Array | list[str]]
    if of == "lengths":
        ids, rows = lengths, np.unique(lengths)
        first = {marked("length"): rows}
    elif of == "documents":
        ids, rows = stream.view.catalog.documents_of(sentences), np.flatnonzero(part.document_sizes)
        first = {marked("document"): stream.view.catalog.document_names(rows)}
    else:
        ids, rows, first = checked[sentences].astype(np.intp), np.array([1, 0]), {marked("checked"): ["yes", "no"]}
    size = int(rows.max(initial=0)) + 1
    counts, tokens = np.bincount(ids, minlength=size)[rows], np.bincount(ids, lengths, size)[rows].astype(np.int64)
    starts = stream.starts[sentences]
    items = Items(starts, Types.numbered(ids, size), lambda chosen: stream.found(starts[chosen], lengths[chosen]))
    columns = {
        **first,
        COUNT: counts,
        marked("percent"): 100 * counts / max(len(sentences), 1),
        marked("tokens"): tokens,
    }
    title = {"lengths": marked("Sentences by length"), "documents": marked("Sentences by document")}.get(
        of, marked("Sentences checked")
    )
    return Table.of(columns, title, part.origin, items.finder(rows), note=note)


def _hits(corpus: Readable, hits: Hits | str, within: Scope, progress: Progress | None) -> tuple[Part, Found, Array]:
    hits = corpus.search(hits, progress) if isinstance(hits, str) else hits
    part = Part.of(corpus, within)
    return part, *ordered_matches(part, hits)


def _tokens_before(part: Part, positions: Array) -> Array:
    sentences = part.stream.sentence_at[positions]
    return arrays.offsets(part.lengths)[sentences] + positions - part.stream.starts[sentences]


def _used(sizes: Array) -> int:
    return int(np.count_nonzero(sizes))


def _rates(counts: Array, sizes: Array) -> dict[str, Array]:
    return {COUNT: counts, marked("tokens"): sizes, marked("per_million"): measures.per_million(counts, sizes)}
