"""Finding, on whole arrays, the few sentences of a segment that are worth reading.

A screen may let a sound sentence through, but never misses one in which `model.validity` finds its kind of flaw.
"""

from collections.abc import Callable, Iterator

import numpy as np

from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.column import Column
from corpusgui.index.lexicon import EDGE
from corpusgui.index.segment import Segment
from corpusgui.index.units import NO_NODE
from corpusgui.model import enhanced, units, validity
from corpusgui.model.features import ABSENT
from corpusgui.model.table import relation_attribute

Suspects = dict[str, Array]
"""For a kind of flaw, a bool for each row. "" is for those that are not told apart here."""
_SENTENCES = 4000
"""At a time. Joining their words holds up every other thread."""


def built_in(segment: Segment, progress: Progress) -> Suspects:
    def screen() -> Suspects:
        found = {kind: np.zeros(segment.sentences, bool) for kind in ("", "roots", "unattached", "spacing")}
        for own in _tokens(segment), _chunks(segment), _enhanced(segment), _texts(segment, progress):
            for kind, rows in own:
                found[kind][rows] = True
                progress.check()
        return found

    return segment.once("suspects", screen)


def crossing(segment: Segment) -> Array:
    """The rows in which an arc starts under another and ends beyond it."""

    def rows(places: Array, heads: Array) -> Array:
        attached = np.flatnonzero(heads != NO_NODE)
        left, right = np.minimum(attached, heads[attached]), np.maximum(attached, heads[attached])
        reach = np.zeros(len(heads), right.dtype)
        np.maximum.at(reach, left, right)
        wide = right - left > 1
        left, right = left[wide], right[wide]
        furthest = np.maximum.reduceat(reach, np.column_stack([left + 1, right]).ravel())[::2]
        return segment.rows_at(places[left[furthest > right]])

    def screen() -> Array:
        positions = np.arange(len(segment.inside), dtype=np.int32)
        trees = [(positions, segment.arcs.sources(positions)), *(tree[1:3] for tree in _chunk_trees(segment))]
        return np.concatenate([rows(*tree) for tree in trees])

    return segment.once("crossing", screen)


def outside(segment: Segment, name: str, allowed: frozenset[str]) -> Array:
    """The rows that have a label outside a tag set."""

    def wrong(column: Column) -> Array:
        return _where(column, lambda value: bool(validity.strangers(name, value, allowed)))

    if units.HIDDEN + name in segment.columns:
        own = segment.units(name)
        return segment.rows_at(own.starts[wrong(own.labels)])
    if name in ("link", "group") and units.HIDDEN + units.SPAN in segment.columns:
        spans = segment.units(units.SPAN)
        if name == "group":  # The index has only their members.
            return segment.rows_at(spans.starts)
        links = wrong(spans.arcs.labels)
        return segment.rows_at(spans.starts[np.maximum(spans.arcs.sources(links), spans.arcs.targets(links))])
    return segment.rows_at(wrong(segment.column(name)))


def _where(column: Column, is_wanted: Callable[[str], bool]) -> Array:
    return column.positions(np.flatnonzero(list(map(is_wanted, column.lexicon.values.all()[1:]))) + 1)


def _tokens(segment: Segment) -> Iterator[tuple[str, Array]]:
    column, positions = segment.column("head"), np.arange(len(segment.inside), dtype=np.int32)
    heads = segment.arcs.sources(positions)
    tops = np.flatnonzero((heads == NO_NODE) & segment.inside.view(bool))
    values = column.lexicon.values.all()
    numbers = np.array([int(value) if value.isdecimal() else -1 for value in values])[column.at(tops)]
    rows = segment.rows_at(tops)
    yield "", rows[numbers > 0]
    yield "", segment.rows_at(_in_cycles(heads))
    yield "roots", _repeated(rows[numbers == 0])
    loose = np.bincount(rows[numbers < 0], minlength=segment.sentences)
    partly = (loose > 0) & (loose < np.diff(segment.starts) - 1)
    yield "unattached", partly & ~_restating(segment) if partly.any() else partly


def _restating(segment: Segment) -> Array:
    """For each row, whether its tokens' arcs only stand for those of chunks: one in each, with the chunk's relation."""
    found, deprel = np.zeros(segment.sentences, bool), segment.column("deprel")
    attached = _where(segment.column("head"), ABSENT.__ne__)
    for name, places, _, has_arc in _chunk_trees(segment):
        relations = segment.column(relation_attribute(name))
        ids = np.array([deprel.lexicon.find(value) or 0 for value in relations.lexicon.values.all()])
        owners = np.searchsorted(places, attached, "right") - 1
        is_odd = np.bincount(owners.clip(0), minlength=len(places)) != has_arc
        agrees = (ids[relations.at(places[owners])] == deprel.at(attached)) & has_arc[owners]
        own = np.zeros(segment.sentences, bool)
        own[segment.rows_at(places[has_arc])] = True
        own[segment.rows_at(np.concatenate([places[is_odd], attached[~agrees]]))] = False
        found |= own
    return found


def _chunk_trees(segment: Segment) -> Iterator[tuple[str, Array, Array, Array]]:
    """Each layer that has arcs of its own: its name, its chunks' places and heads, and those that have an arc."""
    for name in segment.columns:
        if relation_attribute(name) in segment.columns and len(chunks := segment.units(name)):
            heads = np.full(len(chunks), NO_NODE, np.int32)
            nodes, arcs = chunks.arcs.into(np.arange(len(chunks)))
            heads[nodes] = chunks.arcs.sources(arcs)
            yield name, chunks.starts, heads, np.bincount(np.asarray(nodes), minlength=len(chunks)) > 0


def _chunks(segment: Segment) -> Iterator[tuple[str, Array]]:
    for name, places, heads, has_arc in _chunk_trees(segment):
        rows = segment.rows_at(places)
        yield "", segment.rows_at(_where(segment.column(units.DANGLERS + name), ABSENT.__ne__))
        yield "", rows[_in_cycles(heads)]
        yield "roots", _repeated(rows[has_arc & (heads == NO_NODE)])
        yield "unattached", np.intersect1d(rows[~has_arc], rows[has_arc])


def _repeated(rows: Array) -> Array:
    return rows[1:][rows[1:] == rows[:-1]]


def _in_cycles(heads: Array) -> Array:
    """The nodes that never reach a top. Each round doubles the step, and one without arrivals is the last."""
    above, nodes = heads.copy(), np.flatnonzero(heads != NO_NODE).astype(np.int32)
    while True:
        above[nodes] = higher = above.take(above.take(nodes))
        if (climbing := higher != NO_NODE).all():
            return nodes
        nodes = nodes[climbing]


def _enhanced(segment: Segment) -> Iterator[tuple[str, Array]]:
    """The index does not have the arcs of empty nodes, so the sentences with any are read."""
    yield "", segment.rows_at(_where(segment.column(units.EMPTY), ABSENT.__ne__))
    yield "", np.diff(segment.starts) == 1
    column = segment.column("deps")
    own = [[head for head, _ in enhanced.entries(value)] for value in ["_", *column.lexicon.values.all()[1:]]]
    # A head that is not a plain number counts as too high.
    heads = [[int(head) if len(head) < 6 and head == _plain(head) else 1 << 20 for head in some] for some in own]
    counts, flat = np.array(list(map(len, heads))), np.array([head for some in heads for head in some], np.int32)
    firsts = arrays.offsets(counts)
    for start in range(0, segment.sentences if len(flat) else 0, 10 * _SENTENCES):
        rows = np.arange(start, min(start + 10 * _SENTENCES, segment.sentences))
        positions = segment.positions(rows)
        ids = column.at(positions)
        rows, positions = (np.repeat(one, counts[ids]) for one in (np.repeat(rows, segment.sizes(rows)), positions))
        targets = segment.starts[rows] - 1 + flat[arrays.ranges(firsts[ids], counts[ids])]
        yield "", rows[(targets == positions) | (targets >= segment.starts[rows + 1] - 1)]


def _plain(head: str) -> str | None:
    return str(int(head)) if head.isdecimal() else None


def _texts(segment: Segment, progress: Progress) -> Iterator[tuple[str, Array]]:
    """Spell each sentence from its words, and compare that with its text."""
    words, misc, written = map(segment.column, ("word", "misc", units.WRITTEN))
    plain = [EDGE, *words.lexicon.values.all()[1:]]
    multiwords = [value.partition(" ") for value in written.lexicon.values.all()]
    sizes = np.array([int(size) if space else 0 for size, space, _ in multiwords])
    spellings = [*plain, *(word for _, _, word in multiwords), ""]
    table = np.array([spellings, [EDGE, *(f"{word} " for word in spellings[1:-1]), ""]], object)
    is_spaced = np.array([not validity.is_joined(value) for value in misc.lexicon.values.all()], np.intp)
    texts = segment.notes.values("text")
    for first in range(0, segment.sentences, _SENTENCES):
        progress.report(tr("Checking"), first, segment.sentences)
        last = min(first + _SENTENCES, segment.sentences)
        positions = np.arange(segment.starts[first], segment.starts[last])
        ids, spaces, own = words.at(positions).astype(np.intp), is_spaced[misc.at(positions)], written.at(positions)
        starts = np.flatnonzero(sizes[own])
        ids[starts], spaces[starts] = len(plain) + own[starts].astype(np.intp), 1
        ids[arrays.ranges(starts + 1, sizes[own[starts]] - 1)] = len(spellings) - 1
        spelled = "".join(table[spaces, ids].tolist()).replace(f" {EDGE}", EDGE).split(EDGE)
        differing = [row for row, own_text in enumerate(spelled[:-1], first) if own_text != texts[row]]
        yield "spacing", np.array(differing, int)
        wrong = [row for row in differing if validity.squeezed(spelled[row - first]) != validity.squeezed(texts[row])]
        comments = segment.notes.comments.text(first, last).split(EDGE)[1:-1]
        yield "", np.array(wrong + [row for row, own in enumerate(comments, first) if own.count("sent_id") > 1], int)
