"""What the index holds of KNP sentences, taken from their text a layer at a time and without making sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import eq, itemgetter, methodcaller

import numpy as np

from corpusgui.formats import juman, knp_tags, line_table
from corpusgui.formats.knp_tags import BASIC, CHUNK_LINE, RELATION
from corpusgui.formats.line_table import Words
from corpusgui.model import units
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.layers import Span
from corpusgui.model.picked import Array, Picked, interned
from corpusgui.model.table import Chunks, Columns, Table, first_layer, notes, transposed
from corpusgui.model.units import OUTSIDE, Arcs, Units

_HEADER = re.compile(r"# S-ID:([^ ]+)(.*)|")
_RELATION = re.compile(RELATION.pattern.encode())
_STEP = RELATION.groups + 1
_LINK = "<rel/>"
"""Stands where a <rel> was."""


def table(blocks: Sequence[bytes]) -> Table | None:
    """None unless every sentence has both layers of chunks, no alternatives, and no comment but that with its id."""
    blocks = [block.rstrip() for block in blocks]
    if not all(map(bytes.endswith, blocks, repeat(b"\nEOS"))):
        return None
    cells = _RELATION.split(b"\n".join(blocks))  # Without their links, most lines of chunks recur.
    lines = line_table.decoded(_LINK.encode().join(cells[::_STEP]).split(b"\n"))
    del cells[::_STEP]
    if not lines or len(line_table.decoded(b" ".join(filter(None, cells)).split(b"\n")) or ()) != 1:
        return None
    lines = lines.map(methodcaller("rstrip", " "))
    edges = np.append([0], np.flatnonzero(lines.equals("EOS")) + 1)
    if len(edges) != len(blocks) + 1:
        return None
    names, comments = zip(*[found.groups("") for found in map(_HEADER.match, lines[edges[:-1]]) if found], strict=True)
    matches = list(map(CHUNK_LINE.fullmatch, lines.choices.tolist()))
    is_opening = np.fromiter(map(bool, matches), bool)
    is_word = ~is_opening[lines.codes]
    openings = np.flatnonzero(~is_word)
    is_word[edges[1:] - 1] = is_word[edges[:-1][list(map(bool, names))]] = False
    distinct, words = lines[is_word].compact(), Words.of(is_word, edges)
    rows = list(map(juman.values, distinct.choices.tolist()))
    if not (words and all(rows)):
        return None
    found, codes = list(filter(None, matches)), (is_opening.cumsum() - 1)[lines.codes[openings]]
    signs, heads, relations = (Picked.of(list(map(itemgetter(n), found)))[codes] for n in (1, 3, 4))
    is_basic, numbers = signs.equals("+"), heads.numbers()
    counts = words.counts(openings[is_basic])
    if not (counts.all() and words.counts(openings[~is_basic]).all()):
        return None
    outer, inner = (
        words.chunks(openings[own], Picked.full(own.sum(), ""), numbers[own], relations[own])
        for own in (~is_basic, is_basic)
    )
    tags = Picked(list(map(itemgetter(5), found)), codes[is_basic])
    if not (arcs := _links(cells, tags, names, counts)):
        return None
    columns: Columns = {name: Picked(own, distinct.codes) for name, own in juman.columns(rows).items()}  # type: ignore[arg-type]
    forms, sizes, size = list(columns["word"]), words.sizes(), len(distinct)
    entities = _entities(forms, tags, inner, np.repeat(words.firsts()[:-1], counts))
    columns["pos"], columns["tags"] = columns["xpos"], knp_tags.unmarked(columns["tags"], entities)
    columns |= outer.columns(BUNSETSU, size, outer.relations) | inner.columns(BASIC, size, inner.relations)
    columns |= first_layer(columns, BUNSETSU) | outer.token_arcs(sizes, outer.ends - 1, {})
    starts, ends, labels = transposed([(span.start, span.end, span.label) for span in entities])
    spans = Units(
        np.append(inner.starts, starts), np.append(inner.ends, ends), Picked.of(inner.labels) + Picked.of(labels)
    )
    columns[units.HIDDEN + units.SPAN] = units.column(size, spans, arcs)
    own_notes = [
        text + f"# sent_id = {name}\n" * bool(name) + _notes(comment)
        for text, name, comment in zip(words.text_notes(forms), names, comments, strict=True)
    ]
    return Table(sizes, list(names), own_notes, columns)


def _links(cells: Sequence[bytes], tags: Picked, names: Sequence[str], counts: Array) -> Arcs | None:
    """From the tags of the basic phrases, of which each sentence has so many. None if a <rel> stands elsewhere."""
    labels, sids, places = (cells[n :: RELATION.groups] for n in (0, 3, 4))
    sources = np.repeat(np.arange(len(tags)), tags.numbers(methodcaller("count", _LINK)))
    if len(sources) != len(labels):
        return None
    sentences = np.repeat(np.arange(len(counts)), counts)[sources]
    (relations, codes), (digits, which) = interned(labels), interned(places)
    numbers = np.array([int(own or OUTSIDE) for own in digits], int)[which]
    homes = np.array(list(map(str.encode, names)), object)[sentences].tolist()
    is_inside = np.fromiter(map(eq, sids, homes), bool) & (numbers < counts[sentences])
    targets = np.where(is_inside, (counts.cumsum() - counts)[sentences] + numbers, OUTSIDE)
    return Arcs(sources, targets, Picked(list(map(bytes.decode, relations)), codes))


def _entities(words: Sequence[str], tags: Picked, phrases: Chunks, limits: Array) -> list[Span]:
    """`limits` has the first word of each phrase's sentence."""
    holders = np.flatnonzero(tags.numbers(lambda own: "<NE:" in own))
    places = (own[holders].tolist() for own in (phrases.starts, phrases.ends, limits))
    return [
        Span("", label, place[0], place[1])
        for own, start, end, limit in zip(tags[holders], *places, strict=True)
        for label, text in knp_tags.ENTITY.findall(own)
        if (place := knp_tags.locate(words, start, end, text, limit))
    ]


def _notes(comment: str) -> str:
    return "".join(map(_note, juman.comment_items(comment)))


@lru_cache(maxsize=1 << 12)
def _note(item: str) -> str:
    return notes(juman.read_comment(f" {item}"))
