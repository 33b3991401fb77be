"""Similar words, by Lin's measure over the dependency contexts that they share."""

from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.query.matches import Found
from corpusgui.stats import grouping
from corpusgui.stats.graph import Graph
from corpusgui.stats.grouping import among, token_types
from corpusgui.stats.sketches import Contexts, Word, lemma_attribute, occurrences, relation_names, top_few, why_empty
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

_CONTEXTS_NAMED = 5
_ALONE = tr("No other word shares a context with it.")
OTHER = marked("other")


class _Matrix(NamedTuple):
    """The pairs of a word and a context whose mutual information is positive, by context."""

    keys: Array
    """Each context, sorted: its relation above 32 bits of its partner."""
    totals: Array
    """How often each context occurs."""
    firsts: Array
    words: Array
    counts: Array
    weights: Array
    sums: Array
    """For each word, all its weights."""


class _Space:
    def __init__(self, corpus: Readable, within: Scope, progress: Progress | None) -> None:
        self.part = part = Part.of(corpus, within)
        self.graph, self.name = Graph.of(part.stream), lemma_attribute(part)
        self.types, self.partners = token_types(part.stream, [self.name, "pos"]), part.stream.column(self.name)
        # That of the whole corpus is kept, and that of the last part.
        kept: dict[bytes | None, _Matrix] = part.stream.once((_Matrix, part.mask is None), dict)
        key = None if part.mask is None else part.mask.tobytes()
        if (matrix := kept.get(key)) is None:
            matrix = self._build(progress or Progress())
            kept.clear()
            kept[key] = matrix
        self.matrix: _Matrix = matrix

    def keys(self, contexts: Contexts) -> Array:
        return contexts.relations.astype(np.int64) << 32 | self.partners.ids.take(contexts.partners)

    def profile(self, contexts: Contexts) -> tuple[Array, Array, Array]:
        """The numbers of the contexts that tell something of these tokens, and the count and the weight of each."""
        keys, counts = np.unique(self.keys(contexts), return_counts=True)
        numbers = np.searchsorted(self.matrix.keys, keys)
        weights = _information(counts, counts.sum(), self.matrix.totals[numbers], self.matrix.totals.sum())
        return numbers[weights > 0], counts[weights > 0], weights[weights > 0]

    def found(self, contexts: Contexts, numbers: Array) -> Found:
        return contexts.found(self.part, np.flatnonzero(np.isin(self.keys(contexts), self.matrix.keys[numbers])))

    def tokens(self, word: Word, pos: str) -> Array:
        """A lemma without a tag is taken with its commonest."""
        positions = occurrences(self.part, word, pos)
        if isinstance(word, str) and not pos and len(positions):
            ids = self.types.ids.take(positions)
            return positions[ids == np.bincount(ids, self.graph.is_content(positions) + 1e-9).argmax()]
        return positions

    def _build(self, progress: Progress) -> _Matrix:
        progress.report(tr("Collecting the contexts"), 0, 4)
        lower = self.part.tokens()
        upper, labels = self.graph.heads(lower), self.graph.labels.ids.take(lower)
        kept = (upper > 0) & self.graph.is_lexical.take(labels)
        ends, labels = [self.types.ids.take(own[kept]) for own in (upper, lower)], labels[kept]
        progress.report(tr("Collecting the contexts"), 1, 4)
        ranks, samples = grouping.ranked([labels, *ends])
        heads, dependents, relations = (own.take(samples).astype(np.int64) for own in (*ends, labels))
        lemmas = self.types.values[self.name].ids
        keys = np.concatenate([2 * relations << 32 | lemmas[dependents], 2 * relations + 1 << 32 | lemmas[heads]])
        words, counts = np.concatenate([heads, dependents]), np.tile(np.bincount(ranks), 2)
        progress.report(tr("Collecting the contexts"), 2, 4)
        contexts, samples = grouping.ranked([keys >> 32, keys & 0xFFFFFFFF])
        keys, totals = keys.take(samples), np.bincount(contexts, counts)
        progress.report(tr("Collecting the contexts"), 3, 4)
        ranks, samples = grouping.ranked([contexts, words])
        contexts, words, counts = contexts.take(samples), words.take(samples), np.bincount(ranks, counts)
        weights = _information(counts, np.bincount(words, counts)[words], totals[contexts], totals.sum())
        contexts, words, counts, weights = (own[weights > 0] for own in (contexts, words, counts, weights))
        firsts = arrays.offsets(np.bincount(contexts, minlength=len(keys)))
        sums = np.bincount(words, weights, self.types.size)
        return _Matrix(keys, totals, firsts, words.astype(np.int32), counts.astype(np.int32), weights, sums)


def similar(
    corpus: Readable,
    word: Word,
    *,
    pos: str = "",
    best: int = 100,
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """The `best` most similar words. Each one's count is that of its arcs in the contexts that the two share."""
    if best < 1:
        raise CorpusError(tr("The number of similar words is at least 1."))
    space = _Space(corpus, within, progress)
    part, types, matrix, positions = space.part, space.types, space.matrix, space.tokens(word, pos)
    numbers, _, weights = space.profile(Contexts.of(space.graph, positions))
    sizes = matrix.firsts[numbers + 1] - matrix.firsts[numbers]
    cells = arrays.ranges(matrix.firsts[numbers], sizes)
    words, shared = matrix.words.take(cells), matrix.weights.take(cells) + np.repeat(weights, sizes)
    scores = np.bincount(words, shared, types.size) / np.maximum(matrix.sums + weights.sum(), 1e-9)
    scores[types.ids.take(positions)] = 0
    rows = np.flatnonzero(scores)
    rows = rows[top_few(np.zeros(len(rows), np.uint8), scores[rows], 1, best)[0]]
    own = among(words, rows, types.size)
    places = np.zeros(types.size, np.min_scalar_type(len(rows)))
    places[rows] = np.arange(len(rows))
    owners, contexts = places.take(words.take(own)), np.repeat(numbers, sizes).take(own)
    counts = matrix.counts.take(cells.take(own))
    # A context seen once has a high weight by chance, so those that are named are also the commoner ones.
    named = top_few(owners, shared.take(own) * np.log1p(counts), len(rows), _CONTEXTS_NAMED)
    texts = iter(_described(space, contexts[np.concatenate([np.empty(0, np.intp), *named])]))
    lists = [[next(texts) for _ in few] for few in named]

    def find(chosen: Array, column: str) -> Found:
        tokens = among(types.ids, rows[chosen], types.size)
        arcs = Contexts.of(space.graph, tokens[part.holds(tokens)])
        pairs = np.searchsorted(matrix.keys, space.keys(arcs)) << 32 | types.ids.take(arcs.words)
        return arcs.found(part, np.flatnonzero(np.isin(pairs, contexts.astype(np.int64) << 32 | rows[owners])))

    columns: grouping.Columns = {
        marked("similarity"): scores[rows],
        marked("shared"): np.bincount(owners, minlength=len(rows)),
        COUNT: np.bincount(owners, counts, len(rows)).astype(np.int64),
        "contexts": [", ".join(few) for few in lists],
    }
    note = why_empty(part, word, pos, positions) if not len(numbers) else "" if len(rows) else _ALONE
    return Table.of(
        types.columns(rows, columns), marked("Similar words"), part.origin, find, note=note, lists={"contexts": lists}
    )


def shared_contexts(
    corpus: Readable,
    word: Word,
    other: Word,
    *,
    pos: str = "",
    other_pos: str = "",
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """The contexts that make two words similar, with the count of each word in them."""
    space = _Space(corpus, within, progress)
    arcs = [Contexts.of(space.graph, space.tokens(*own)) for own in ((word, pos), (other, other_pos))]
    one, two = map(space.profile, arcs)
    numbers, here, there = np.intersect1d(one[0], two[0], return_indices=True)
    keys = space.matrix.keys[numbers]
    columns: grouping.Columns = {
        marked("relation"): relation_names(space.graph, keys >> 32),
        space.name: space.partners._replace(ids=keys & 0xFFFFFFFF),
        COUNT: one[1][here],
        OTHER: two[1][there],
        marked("weight"): one[2][here] + two[2][there],
    }

    def find(rows: Array, column: str) -> Found:
        return space.found(arcs[column == OTHER], numbers[rows])

    return Table.of(columns, marked("Shared contexts"), space.part.origin, find, (COUNT, OTHER)).sorted("-weight")


def _information(counts: Array, of_word: Array, of_context: Array, total: float) -> Array:
    return np.log2(counts * total / (of_word * of_context))


def _described(space: _Space, numbers: Array) -> list[str]:
    keys = space.matrix.keys[numbers]
    lexicon, ids = relation_names(space.graph, keys >> 32)
    return list(map("{} {}".format, lexicon.values.take(ids), space.partners.lexicon.values.take(keys & 0xFFFFFFFF)))
