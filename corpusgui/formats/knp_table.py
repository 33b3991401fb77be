"""What the index holds of KNP sentences, taken from their text a layer at a time and without making sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress, pairwise, repeat
from operator import contains, is_not

import numpy as np

from corpusgui.formats import juman, knp_tags
from corpusgui.formats.knp_tags import BASIC
from corpusgui.model import table, units
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.layers import Span
from corpusgui.model.table import Chunks, Table
from corpusgui.model.units import OUTSIDE, Arcs, Array, Units

_START = re.compile(r"(?:# S-ID:([^ \n]+)((?: .*)?)\n)?(?=\* )")
_ARC = " (-1|[0-9]{1,9})([A-Z]++)"
_PHRASE = re.compile(rf"\n(?=[*+])(?:\*{_ARC}(?: <.*+| *+)\n)?\+{_ARC}( <.*+| *+)(?=\n)")
_RELATION = re.compile(
    r'\n|<rel type="([^"\n]*+)"(?: mode="[^"\n]*+")? target="(?:[^"\n]*+"|.*?")(?:\0([0-9]{1,9})")?/>'
)


def table_of(texts: Sequence[str]) -> Table | None:
    """None unless every sentence has the usual lines in the usual order."""
    names, comments, bodies = [], [], []
    for text in texts:
        if not (start := _START.match(text)) or not text.endswith("\nEOS\n"):
            return None
        name, comment = start.groups("")
        names.append(name)
        comments.append(comment)
        # A NUL, which text cannot hold, marks the targets within the sentence, and its end.
        bodies.append(text[start.end() : -5].replace(f' sid="{name}" id="', "\0") + "\0")
    parts = _PHRASE.split("\n".join(["", *bodies]))
    outer_heads, outer_relations, heads, relations, tags, contents = (parts[n::6] for n in range(1, 7))
    lines = "".join(contents).replace("\0", "")[1:].split("\n")
    rows = list(map(juman.values, lines))
    lasts = np.flatnonzero(np.fromiter(map(str.endswith, contents, repeat("\0")), bool))
    if parts[0] or not all(rows) or len(lasts) != len(texts) or not all(contents):
        return None
    edges = np.append(0, np.fromiter(map(str.count, contents, repeat("\n")), int).cumsum())
    firsts, size = np.append(0, lasts + 1), len(rows)
    opens = np.flatnonzero(np.fromiter(map(bool, outer_heads), bool))
    outer_edges = np.append(edges[opens], size)
    inner = _chunks(edges, heads, relations, np.diff(firsts))
    counts = np.diff(np.searchsorted(opens, firsts))
    outer = _chunks(outer_edges, list(filter(None, outer_heads)), list(filter(None, outer_relations)), counts)
    columns: table.Columns = {**juman.columns(rows)}  # type: ignore[arg-type]
    words, sizes = columns["word"], np.diff(edges[firsts]).tolist()
    entities, arcs = _entities(words, tags, edges, firsts), _links(tags, firsts)
    columns["pos"], columns["tags"] = columns["xpos"], knp_tags.unmarked(columns["tags"], entities)
    columns |= outer.columns(BUNSETSU, size, outer.relations) | inner.columns(BASIC, size, inner.relations)
    columns |= table.first_layer(columns, BUNSETSU) | outer.token_arcs(sizes, outer.ends - 1, {})
    starts, ends, labels = table.transposed([(span.start, span.end, span.label) for span in entities])
    spans = Units(np.append(inner.starts, starts), np.append(inner.ends, ends), [*inner.labels, *labels])
    columns[units.HIDDEN + units.SPAN] = units.column(size, spans, arcs)
    notes = [
        f"# text = {table.plain_text(words[first:last])}\n" + f"# sent_id = {name}\n" * bool(name) + _notes(comment)
        for (first, last), name, comment in zip(pairwise(accumulate(sizes, initial=0)), names, comments, strict=True)
    ]
    return Table(sizes, names, notes, columns)


def _chunks(edges: Array, heads: Sequence[str], relations: Sequence[str], counts: Array) -> Chunks:
    return Chunks.of(edges[:-1], edges[1:], [""] * len(heads), _numbers(heads), relations, counts)


def _links(tags: Sequence[str], firsts: Array) -> Arcs:
    parts = _RELATION.split("\n".join(tags))
    is_link = np.fromiter(map(is_not, parts[1::3], repeat(None)), bool)
    sources = np.cumsum(~is_link)[is_link]
    chosen = is_link.tolist()
    labels, numbers = (list(compress(parts[n::3], chosen)) for n in (1, 2))
    sentences = np.searchsorted(firsts, sources, "right") - 1
    places = _numbers(numbers)
    targets = firsts[sentences] + places
    return Arcs(sources, np.where((places >= 0) & (targets < firsts[sentences + 1]), targets, OUTSIDE), labels)


def _entities(words: Sequence[str], tags: Sequence[str], edges: Array, firsts: Array) -> list[Span]:
    holders = np.flatnonzero(np.fromiter(map(contains, tags, repeat("<NE:")), bool))
    limits = edges[firsts[np.searchsorted(firsts, holders, "right") - 1]]
    phrases = zip(holders.tolist(), limits.tolist(), edges[holders].tolist(), edges[holders + 1].tolist(), strict=True)
    return [
        Span("", label, place[0], place[1])
        for number, limit, start, end in phrases
        for label, text in knp_tags.ENTITY.findall(tags[number])
        if (place := knp_tags.locate(words, start, end, text, limit))
    ]


def _numbers(cells: Sequence[str | None]) -> Array:
    return np.fromiter(map(_number, cells), int, len(cells))


@lru_cache(maxsize=1 << 12)
def _number(cell: str | None) -> int:
    return OUTSIDE if cell is None else int(cell)


def _notes(comment: str) -> str:
    return "".join(map(_note, juman.comment_items(comment)))


@lru_cache(maxsize=1 << 12)
def _note(item: str) -> str:
    return table.notes(juman.read_comment(f" {item}"))
