"""Word lists and n-grams: of one part of the corpus, of several side by side, and as keywords."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import quoted
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.query.hits import Hits
from corpusgui.stats import measures
from corpusgui.stats.grouping import By, largest_first, tallied, token_counts, token_types
from corpusgui.stats.items import Items, items_of
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

MAX_PARTS, MAX_CELLS = 500, 40_000_000
REFERENCE = marked("reference")


def frequencies(
    corpus: Readable,
    by: By = "word",
    hits: Hits | None = None,
    *,
    n: int = 1,
    within: Scope = (),
    dispersion: bool = True,
    progress: Progress | None = None,
) -> Table:
    """The tokens, the n-grams or some hits by their values, the commonest first.

    For hits, `by` also takes keys such as R1.pos or V.lemma. A plain attribute is that of the `@` token, if the
    query has one, and else of the whole hit.
    """
    (progress or Progress()).report(tr("Counting"))
    part = Part.of(corpus, within)
    if hits is None and n == 1 and part.mask is None:  # The column serves as it is, since its gaps count 0.
        items = Items(np.empty(0), token_types(part.stream, by), part.stream.found)
        counts, edges = token_counts(part, by), part.stream.document_starts
    else:
        part, items = _counting(corpus, part, by, hits, n, progress)
        counts = tallied(items.types.ids, items.types.size)
        edges = np.searchsorted(items.positions, part.stream.document_starts.astype(items.positions.dtype))
    rows = largest_first(counts)
    numbers = {COUNT: counts[rows], marked("per_million"): measures.per_million(counts[rows], part.size)}
    if dispersion:
        (progress or Progress()).report(tr("Measuring the dispersion"))
        documents, spread = measures.dispersion(items.types.ids, edges, part.document_sizes / max(part.size, 1), counts)
        numbers |= {marked("documents"): documents[rows], marked("dispersion"): spread[rows]}
    return Table.of(items.types.columns(rows, numbers), marked("Word list"), part.origin, items.finder(rows))


def side_by_side(
    corpus: Readable,
    by: By,
    parts: str | Sequence[str] | Mapping[str, Scope],
    hits: Hits | None = None,
    *,
    n: int = 1,
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """A count and a rate for each part. `parts` are subcorpora, or the name of metadata for each of its values."""
    part, items = _counting(corpus, Part.of(corpus, within), by, hits, n, progress)
    masks = _by_value(part, parts) if isinstance(parts, str) else _named(corpus, part, parts)
    edges, anywhere = _edges(part, items), reduce(np.logical_or, masks.values(), np.zeros(len(part.lengths), bool))
    tests = {f"{COUNT} {name}": _test(edges, mask) for name, mask in masks.items()} | {COUNT: _test(edges, anywhere)}
    counts = _counts(items, edges, anywhere)
    rows = largest_first(counts)
    if len(rows) * len(masks) > MAX_CELLS:
        raise CorpusError(tr("{:,} rows for {:,} parts are more than {:,} counts.", len(rows), len(masks), MAX_CELLS))
    numbers = {COUNT: counts[rows]}
    for done, (name, mask) in enumerate(masks.items()):
        (progress or Progress()).report(tr("Counting"), done, len(masks))
        own = numbers[f"{COUNT} {name}"] = _counts(items, edges, mask)[rows]
        numbers[f"per_million {name}"] = measures.per_million(own, part.lengths[mask].sum())
    columns, counted = items.types.columns(rows, numbers), [name for name in numbers if name in tests]
    return Table.of(columns, marked("Side by side"), part.origin, items.finder(rows, tests), counted)


def keywords(
    corpus: Readable,
    by: By,
    focus: Scope,
    reference: Scope | None = None,
    *,
    n: int = 1,
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """What is most typical of `focus` comes first, and of `reference` last. That is by default all the rest."""
    part, items = _counting(corpus, Part.of(corpus, within), by, None, n, progress)
    one = _mask(corpus, part, focus)
    other = _mask(corpus, part, ()) & ~one if reference is None else _mask(corpus, part, reference)
    sizes = [int(part.lengths[mask].sum()) for mask in (one, other)]
    if not all(sizes):
        raise CorpusError(tr("Keywords compare two parts of the corpus. Choose a subcorpus or some hits."))
    edges = _edges(part, items)
    tests = {COUNT: _test(edges, one), REFERENCE: _test(edges, other)}
    counts, others = _counts(items, edges, one), _counts(items, edges, other)
    rows = largest_first(counts + others)
    counts, others = counts[rows], others[rows]
    numbers = {
        COUNT: counts,
        marked("per_million"): measures.per_million(counts, sizes[0]),
        REFERENCE: others,
        marked("reference_per_million"): measures.per_million(others, sizes[1]),
        **measures.keyness(counts, others, *sizes),
    }
    table = Table.of(
        items.types.columns(rows, numbers), marked("Keywords"), part.origin, items.finder(rows, tests), [*tests]
    )
    return table.sorted("-log_likelihood")


def _counting(
    corpus: Readable, part: Part, by: By, hits: Hits | None, n: int, progress: Progress | None
) -> tuple[Part, Items]:
    """The n-grams of hits are those of their sentences."""
    (progress or Progress()).report(tr("Counting"))
    if hits is not None and n != 1:
        part, hits = part._replace(mask=_mask(corpus, part, hits)), None
    return part, items_of(part, by, hits, n)


def _mask(corpus: Readable, part: Part, scope: Scope) -> Array:
    other, mask = Part.of(corpus, scope), np.ones(part.stream.index.sentences, bool)
    if other.stream.index.sentences != len(mask):
        raise CorpusError(tr("Sentences were added or removed while they were counted. Count again."))
    return np.logical_and.reduce([mask, *(own.mask for own in (part, other) if own.mask is not None)])


def _named(corpus: Readable, part: Part, parts: Sequence[str] | Mapping[str, Scope]) -> dict[str, Array]:
    scopes = parts if isinstance(parts, Mapping) else {name: name for name in parts}
    return {name: _mask(corpus, part, scope) for name, scope in scopes.items()}


def _by_value(part: Part, name: str) -> dict[str, Array]:
    lexicon, ids = part.stream.column(part.stream.metadata(name))
    ids = ids if part.mask is None else ids * part.mask
    used = np.setdiff1d(ids, [0])
    if len(used) > MAX_PARTS:
        raise CorpusError(
            tr("{} has {:,} values, and up to {} can stand side by side.", quoted(name), len(used), MAX_PARTS)
        )
    return {lexicon.values[number]: ids == number for number in used.tolist()}


def _edges(part: Part, items: Items) -> Array:
    """For each sentence, the first of its items."""
    return np.searchsorted(items.positions, part.stream.starts.astype(items.positions.dtype))


def _test(edges: Array, mask: Array) -> Callable[[Array], Array]:
    return lambda chosen: mask.take(np.searchsorted(edges, chosen, "right") - 1)


def _counts(items: Items, edges: Array, mask: Array) -> Array:
    own = np.flatnonzero(mask)
    return tallied(items.types.ids.take(arrays.ranges(edges[own], edges[own + 1] - edges[own])), items.types.size)
