"""A word's partners by relation, and the words that have similar partners."""

from collections.abc import Sequence
from typing import NamedTuple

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
from corpusgui.query.matches import Found
from corpusgui.stats import grouping, measures
from corpusgui.stats.graph import Graph
from corpusgui.stats.grouping import By, Types, token_counts, token_types
from corpusgui.stats.items import Items
from corpusgui.stats.stream import Coded, Part
from corpusgui.stats.table import Table

Word = str | Hits
"""A lemma, or hits that stand for their `@` token or else their main word."""


class Contexts(NamedTuple):
    """The arcs at some tokens."""

    words: Array
    partners: Array
    relations: Array
    """Twice the arc's label, and 1 more where the word is the dependent."""

    @staticmethod
    def of(graph: Graph, words: Array) -> "Contexts":
        owners, dependents = graph.dependents(words)
        heads = graph.heads(words)
        lower = words[heads > 0]
        labels = graph.labels.ids.take(np.concatenate([dependents, lower])).astype(np.int32)
        kept = graph.is_lexical.take(labels)
        labels *= 2
        labels[len(dependents) :] += 1
        ends = np.concatenate([words.take(owners), lower]), np.concatenate([dependents, heads[heads > 0]])
        return Contexts(*(own[kept] for own in (*ends, labels)))

    def found(self, part: Part, chosen: Array) -> Found:
        words = self.words[chosen]
        return part.stream.found(words, word=(words, 1), partner=(self.partners[chosen], 1))


def relation_names(graph: Graph, relations: Array) -> Coded:
    """Such as "obj" where the partner is the word's object, and "obj of" where the word is the partner's."""
    ranks, samples = grouping.ranked([relations])
    labels = graph.labels.lexicon.values.take(relations[samples] // 2)
    return grouping.coded([own + " of" * bool(n % 2) for own, n in zip(labels, relations[samples], strict=True)], ranks)


def lemma_attribute(part: Part) -> str:
    """A corpus without lemmas has its words instead."""
    return "lemma" if len(part.stream.column("lemma").lexicon) > 2 else "word"


def occurrences(part: Part, word: Word | None, pos: str = "") -> Array:
    """The distinct positions of a word, or of all, in the part. `pos` is a tag, or its first levels."""
    stream = part.stream
    if word is None:
        positions = part.tokens()
    elif isinstance(word, Hits):
        found, starts = part.matches(word)
        _, sizes, targets, _ = found.matches
        mains = Graph.of(stream).main_words(starts, starts + sizes)
        positions = np.unique(np.where(targets < 0, mains, starts + targets))
    else:
        positions = stream.having(lemma_attribute(part), word)
        positions = positions[part.holds(positions)]
    if pos:
        lexicon, ids = stream.at("pos", positions)
        positions = positions[np.array([f"{tag}-".startswith(f"{pos}-") for tag in lexicon.values.all()])[ids]]
    return positions


def why_empty(part: Part, word: Word | None, pos: str, positions: Array) -> str:
    if isinstance(word, str) and not len(positions):
        said = tr("The {} {} does not occur here as {}.") if pos else tr("The {} {} does not occur here.")
        return said.format(lemma_attribute(part), quoted(word), pos)
    return tr("There are no dependencies to count.")


def sketch(
    corpus: Readable,
    word: Word,
    by: By = (),
    *,
    pos: str = "",
    relations: Sequence[str] = (),
    best: int | None = None,
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """The commonest relation first, and within each the partners by logDice: all, or the `best` few."""
    (progress or Progress()).report(tr("Counting"))
    if best is not None and best < 1:
        raise CorpusError(tr("The number of partners for each relation is at least 1."))
    part = Part.of(corpus, within)
    by, graph, positions = by or lemma_attribute(part), Graph.of(part.stream), occurrences(part, word, pos)
    contexts, types = Contexts.of(graph, positions), token_types(part.stream, by)
    if relations:
        contexts = Contexts(*(own[graph.labelled(relations)[contexts.relations // 2]] for own in contexts))
    partners = types.ids.take(contexts.partners)
    ranks, samples = grouping.ranked([contexts.relations, partners])
    counts, kinds = np.bincount(ranks), contexts.relations[samples]
    totals = np.bincount(kinds, counts)[kinds]
    scores = measures.log_dice(counts, totals, token_counts(part, by)[partners[samples]])
    rows = np.lexsort([-scores, kinds, -totals])
    if best is not None:
        places = np.arange(len(rows))
        rows = rows[places - np.maximum.accumulate(places * arrays.changes(kinds[rows])) < best]
    numbers = {COUNT: counts[rows], "log_dice": scores[rows], marked("in_relation"): totals[rows].astype(np.int64)}
    columns = types.columns(partners[samples[rows]], numbers, {marked("relation"): relation_names(graph, kinds[rows])})
    items = Items(contexts.words, Types.numbered(ranks, len(samples)), lambda chosen: contexts.found(part, chosen))
    note = "" if len(rows) else why_empty(part, word, pos, positions)
    return Table.of(columns, marked("Word sketch"), part.origin, items.finder(rows), note=note)


def top_few(groups: Array, scores: Array, size: int, few: int) -> list[Array]:
    """For each of `size` groups, its items with the highest scores, in order."""
    order, edges = arrays.stable_order(groups), arrays.offsets(np.bincount(groups, minlength=size)).tolist()
    result = []
    for group in range(size):
        own = order[edges[group] : edges[group + 1]]
        if len(own) > few:
            own = own[scores[own] >= np.partition(scores[own], -few)[-few]]
        result.append(own[np.argsort(-scores[own], kind="stable")[:few]])
    return result
