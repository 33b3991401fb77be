"""The words that go with some hits: in a window within the sentence, or along dependency arcs."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import marked, tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.frequencies import COUNT
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.stats import measures
from corpusgui.stats.graph import Graph
from corpusgui.stats.grouping import By, among, largest_first, ranked, token_counts, token_types
from corpusgui.stats.items import ordered_matches
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

PLACES_SHOWN = 10
"""On either side, the positions that have a column of their own."""
Pairs = Iterator[tuple[Sequence[str], Array, Array]]
"""Batches of pairs: the columns that count them, the rows of their hits, and the positions of their tokens."""


def collocations(
    corpus: Readable,
    hits: Hits | str,
    by: By = "word",
    window: tuple[int, int] = (3, 3),
    *,
    arcs: bool = False,
    relations: Sequence[str] = (),
    within: Scope = (),
    progress: Progress | None = None,
) -> Table:
    """The pairs of a hit and a token, by the token's values, the highest logDice first. `hits` may be a query.

    With `arcs`, the tokens are the hit's heads and dependents, by any or by some `relations`. With metadata
    in `by`, such as lemma,s_speaker, the measures are those within each of its values.
    """
    progress = progress or Progress()
    if len(window) != 2 or min(window) < 0:
        raise CorpusError(tr("A window is two numbers from 0: the tokens on the left, and those on the right."))
    hits = corpus.search(hits, progress) if isinstance(hits, str) else hits
    part = Part.of(corpus, within)
    stream, types, (found, starts) = part.stream, token_types(part.stream, by), ordered_matches(part, hits)
    sizes = found.matches.sizes
    if arcs or relations:
        graph, places = Graph.of(stream), ["as_head", "as_dependent"]
        pairs = partial(_along_arcs, graph, graph.labelled(relations), starts, sizes)
    else:
        left, right = (range(1, min(side, PLACES_SHOWN) + 1) for side in window)
        places = [marked("left"), marked("right"), *(f"L{n}" for n in reversed(left)), *(f"R{n}" for n in right)]
        pairs = partial(_in_window, types.ids, window, starts, sizes)
    tallies = {name: np.zeros(types.size, np.int64) for name in places}
    for columns, _, tokens in pairs():
        progress.report(tr("Counting"))
        ids = types.ids.take(tokens).astype(np.intp)
        for name in columns:
            np.add.at(tallies[name], ids, 1)
    counts = tallies[places[0]] + tallies[places[1]]
    rows, frequencies = largest_first(counts), token_counts(part, by)
    metadata = [own.ids for name, own in types.values.items() if stream.is_metadata(name)]
    strata, samples = ranked(metadata) if metadata else (np.zeros(types.size, np.intp), np.zeros(1))
    of_hits = np.bincount(strata.take(types.ids.take(starts)), minlength=len(samples))
    of_pairs, of_tokens = (np.bincount(strata, own, len(samples)) for own in (counts, frequencies))
    totals = (own[strata[rows]] for own in (of_pairs, of_hits, of_tokens))

    def find(chosen: Array, column: str) -> Found:
        owners, partners = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for columns, own, tokens in pairs():
            if column == COUNT or column in columns:
                kept = among(types.ids.take(tokens), rows[chosen], types.size)
                owners.append(own[kept])
                partners.append(tokens[kept])
        return _paired(found, starts, np.concatenate(owners), np.concatenate(partners))

    numbers = {
        COUNT: counts[rows],
        marked("frequency"): frequencies[rows],
        **measures.association(counts[rows], frequencies[rows], *totals),
        **{name: own[rows] for name, own in tallies.items()},
    }
    return Table.of(types.columns(rows, numbers), marked("Collocations"), part.origin, find, [COUNT, *places]).sorted(
        "-log_dice"
    )


def _in_window(ids: Array, window: tuple[int, int], starts: Array, sizes: Array) -> Pairs:
    for side, step, reach, edges in ("left", -1, window[0], starts), ("right", 1, window[1], starts + sizes - 1):
        owners, tokens = np.arange(len(starts)), edges.astype(np.intp)
        for distance in range(1, reach + 1):
            tokens = tokens + step
            inside = ids.take(tokens) != 0
            owners, tokens = owners[inside], tokens[inside]
            if not len(tokens):
                break
            yield [side, f"{side[0].upper()}{distance}"][: 1 + (distance <= PLACES_SHOWN)], owners, tokens


def _along_arcs(graph: Graph, allowed: Array, starts: Array, sizes: Array) -> Pairs:
    """A token that is the head of several of a hit's tokens makes one pair, as does one that is both in a cycle."""
    owners, tokens = np.repeat(np.arange(len(starts)), sizes), arrays.ranges(starts, sizes)
    places, dependents = graph.dependents(tokens)
    seen = np.empty(0, np.int64)
    for name, own, lower, partners in (
        ("as_head", owners, tokens, graph.heads(tokens)),
        ("as_dependent", owners[places], dependents, dependents),
    ):
        is_outside = (partners < starts[own]) | (partners >= (starts + sizes)[own])
        kept = is_outside & (partners > 0) & allowed[graph.labels.ids[lower]]
        keys = arrays.distinct(own[kept] << 32 | partners[kept])
        seen = keys = keys[~np.isin(keys, seen, assume_unique=True)]
        yield [name], keys >> 32, keys & 0xFFFFFFFF


def _paired(found: Found, starts: Array, owners: Array, partners: Array) -> Found:
    order = np.lexsort([partners, owners])
    found, offsets = found.take(owners[order]), (partners - starts[owners])[order]
    marks = np.stack([0 * offsets, found.matches.sizes, offsets, offsets + 1], axis=1).astype(np.int32)
    return found._replace(matches=found.matches._replace(marks=marks), nodes=("hit", "collocate"))
