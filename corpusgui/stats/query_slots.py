"""The words that fill each slot of a query."""

from contextlib import suppress

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.language import marked
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.index.arrays import Array
from corpusgui.query import parser
from corpusgui.query.frequencies import COUNT
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found
from corpusgui.query.syntax import Chain, Choice, Edge, Node, Repeat, Token
from corpusgui.stats import grouping
from corpusgui.stats.grouping import By, Types, names_of, values_of
from corpusgui.stats.items import Items, ordered_matches
from corpusgui.stats.stream import Part
from corpusgui.stats.table import Table

Slots = dict[str, tuple[Array, Array]]
"""For each slot and hit: where it starts, counted from the hit's start, and its size."""
_MOST_PLACES = 20


def slots(
    corpus: Readable, hits: Hits | str, by: By = "word", *, within: Scope = (), progress: Progress | None = None
) -> Table:
    """The slots are a tree pattern's nodes, or the parts of a sequence query, from 1. `hits` may be a query."""
    hits = corpus.search(hits, progress) if isinstance(hits, str) else hits
    part = Part.of(corpus, within)
    found, positions = ordered_matches(part, hits)
    places = _of_nodes(found) if found.nodes else _of_sequence(hits.query, found)
    offsets, sizes = map(np.concatenate, zip(*places.values(), strict=True))
    starts, numbers = np.tile(positions, len(places)) + offsets, np.repeat(np.arange(len(places)), found.size)
    values = {name: values_of(part.stream, name, starts, sizes) for name in names_of(by)}
    types = Types.of({marked("slot"): grouping.coded(list(places), numbers), **values})
    counts, order = np.bincount(types.ids), np.zeros(types.size, np.intp)
    order[types.ids] = numbers
    rows = np.lexsort([-counts, order])
    items = Items(starts, types, lambda chosen: found.take(np.sort(chosen % max(found.size, 1))))
    columns = types.columns(rows, {COUNT: counts[rows], marked("percent"): 100 * counts[rows] / max(found.size, 1)})
    return Table.of(columns, marked("Slots"), part.origin, items.finder(rows))


def _of_nodes(found: Found) -> Slots:
    nodes = {name: found.node(name).matches for name in found.nodes}
    return {name: (own.starts - found.matches.starts, own.sizes) for name, own in nodes.items()}


def _of_sequence(query: str, found: Found) -> Slots:
    """Parts of no fixed length share one slot with all that is between them: a match does not say where they meet."""
    sizes, widths = found.matches.sizes, list[int | None]()
    with suppress(QueryError):  # The hits of a text search or of a table have no parts, and go token by token.
        root = parser.parse(query).root
        parts = root.parts if isinstance(root, Chain) else (root,)
        widths = [] if found.is_text else [width for width in map(_width, parts) if width != 0]
    if not widths:
        longest = int(sizes.max(initial=1))
        widths = [1] * longest if longest <= _MOST_PLACES else [*[1] * _MOST_PLACES, None]
    loose = [place for place, width in enumerate(widths) if width is None]
    groups = [(str(place + 1), width) for place, width in enumerate(widths)]
    if loose:
        groups[loose[0] : loose[-1] + 1] = [("–".join(dict.fromkeys([str(loose[0] + 1), str(loose[-1] + 1)])), None)]
    rest, start, result = np.maximum(sizes - sum(width or 0 for _, width in groups), 0), 0 * sizes, {}
    for name, width in groups:
        end = np.minimum(start + (rest if width is None else width), sizes)
        result[name], start = (np.minimum(start, sizes - 1), end - start), end
    return result


def _width(node: Node) -> int | None:
    """The number of tokens, if that is always the same."""
    match node:
        case Token() | Edge():
            return int(isinstance(node, Token))
        case Chain(parts):
            widths = list(map(_width, parts))
            return None if None in widths else sum(filter(None, widths))
        case Choice(options):
            distinct = set(map(_width, options))
            return distinct.pop() if len(distinct) == 1 else None
        case Repeat(body, least, most):
            width = _width(body)
            return width * least if width is not None and least == most else None
