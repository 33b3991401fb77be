"""The one place where tokens come and go, and everything that counts tokens is renumbered."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpusgui.model import enhanced, features, text
from corpusgui.model.edits import chunk_layers, phrases, spans
from corpusgui.model.edits.guards import check_size
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer, EmptyNode, Pairs, Span
from corpusgui.model.sentence import Sentence

Row = Mapping[str, str]
Placed = Sequence[tuple[str, EmptyNode]]
"""Empty nodes in their new places, each with the id that it had."""

ENTITY_COLUMNS = ("ne", "ner")
_POINTERS = ("CopyOf", "CheckAttachment", "CxnElt")
"""The features of MISC whose values begin with the id of a node."""
_NODE_ID = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})?")


class Splice(NamedTuple):
    """`rows` take the place of the tokens from `start` to `end`. Ids in them count as before the splice."""

    start: int
    end: int
    rows: Sequence[Row] = ()
    heir: int = 0
    """The row that stands for the old tokens, for whatever pointed at one of them."""

    @property
    def growth(self) -> int:
        return len(self.rows) - (self.end - self.start)

    def token(self, old: int) -> int | None:
        if old < self.start or old >= self.end:
            return old if old < self.start else old + self.growth
        return self.start + self.heir if self.rows else None

    def edge(self, old: int) -> int:
        """Where something that ended here ends."""
        return old if old <= self.start else max(old, self.end) + self.growth

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """A range that had some of the old tokens has all the new ones."""
        first = min(start, self.start) if start < self.end else start + self.growth
        return first, max(first, self.edge(end))


def spliced(sentence: Sentence, splice: Splice, empty_nodes: Placed | None = None) -> Sentence:
    """Apply a splice to every layer. No basic arc may lead to a token that goes, and no two chunks share the old ones.

    Spacing, and the attributes that restate chunks, are the caller's to settle.
    """
    start, end, rows, _ = splice
    check_size(len(sentence) + splice.growth)
    columns = {
        name: (*column[:start], *(row.get(name, ABSENT) for row in rows), *column[end:])
        for name, column in sentence.columns.items()
    }
    for name in columns.keys() & ENTITY_COLUMNS:
        columns[name] = _with_entity_reopened(sentence.columns[name], columns[name], splice)
    after = replace(sentence, columns=columns)
    moved = [_span(sentence, splice, span) for span in sentence.spans]
    places = [(own, *splice.extent(own.start, own.end)) for own in sentence.multiwords]
    after = replace(
        after,
        chunks=tuple(new for layer in sentence.chunks if (new := _layer(after, splice, layer)).chunks),
        multiwords=tuple(own._replace(start=first, end=last) for own, first, last in places if first < last),
        phrases=phrases.pruned(sentence.phrases, [p._replace(tokens=_own(splice, p.tokens)) for p in sentence.phrases]),
        spans=tuple(span for span in moved if span),
    )
    after = spans.repointed(after, {old.id: None for old, new in zip(sentence.spans, moved, strict=True) if not new})
    if empty_nodes is None:
        empty_nodes = [(node.id, node._replace(after=splice.edge(node.after))) for node in sentence.empty_nodes]
    return renumbered(after, empty_nodes, splice.token)


def renumbered(sentence: Sentence, empty_nodes: Placed, token: Callable[[int], int | None] = int) -> Sentence:
    """Number the empty nodes, and make every id of a node follow. What pointed at a node that is gone is removed."""
    names: dict[str, str] = {"0": "0"}
    nodes: list[EmptyNode] = []
    for old, node in sorted(empty_nodes, key=lambda placed: placed[1].after):
        nodes.append(node._replace(number=nodes[-1].number + 1 if nodes and nodes[-1].after == node.after else 1))
        names[old] = nodes[-1].id

    def new_id(old: str) -> str | None:
        if old in names or not _NODE_ID.fullmatch(old):
            return names.get(old, old) if old else old
        new = None if "." in old else token(int(old) - 1)
        return None if new is None else str(new + 1)

    def attributes(pairs: Pairs, own: str) -> Pairs:
        new = (
            (name, repointed_value(name, value, own, new_id) if name in POINTING else value) for name, value in pairs
        )
        return tuple(pair for pair, old in zip(new, pairs, strict=True) if pair[1] != ABSENT or pair == old)

    columns = dict(sentence.columns)
    for name in columns.keys() & POINTING:
        columns[name] = tuple(
            [repointed_value(name, value, str(n), new_id) for n, value in enumerate(columns[name], 1)]
        )
    multiwords = (own._replace(attributes=_whole_link(attributes(own.attributes, ""))) for own in sentence.multiwords)
    empty = (node._replace(attributes=attributes(node.attributes, node.id)) for node in nodes)
    return replace(sentence, columns=columns, multiwords=tuple(multiwords), empty_nodes=tuple(empty))


def row_of(sentence: Sentence, token: int) -> dict[str, str]:
    return {name: column[token] for name, column in sentence.columns.items()}


POINTING = frozenset({"head", "link_head", "deps", "misc"})


def repointed_value(name: str, value: str, own: str, new_id: Callable[[str], str | None]) -> str:
    if value == ABSENT:
        return value
    if name == "deps":
        old = enhanced.entries(value)
        new = [(head, relation) for was, relation in old if (head := new_id(was)) is not None and head != own]
        return value if new == old else enhanced.written(new)
    if name != "misc":
        return new_id(value) or ABSENT
    for feature in _POINTERS:
        if (listed := features.get(value, feature)) != ABSENT:
            parts = (part.partition(":") for part in listed.split(","))
            kept = (node + colon + rest for was, colon, rest in parts if (node := new_id(was)) is not None)
            value = features.put(value, feature, ",".join(kept) or ABSENT)
    return value


def _whole_link(pairs: Pairs) -> Pairs:
    return pairs if "link_head" in dict(pairs) else tuple(pair for pair in pairs if pair[0] != "link_deprel")


def _own(splice: Splice, tokens: Iterable[int]) -> tuple[int, ...]:
    """A phrase's tokens. The new ones all go to the phrase of the first of the old."""
    found: list[int] = []
    for token in tokens:
        if not splice.start <= token < splice.end:
            found.append(token + splice.growth * (token >= splice.end))
        elif token == splice.start:
            found += range(token, token + len(splice.rows))
    return tuple(found)


def _layer(after: Sentence, splice: Splice, layer: ChunkLayer) -> ChunkLayer:
    chunks: list[Chunk] = []
    gone = set()
    for number, chunk in enumerate(layer.chunks):
        start, end = splice.extent(chunk.start, chunk.end)
        if start == end and (chunk.start < chunk.end or splice.start < chunk.start < splice.end):
            gone.add(number)
        if start == end or chunk.end <= splice.start or chunk.start >= splice.end:
            chunks.append(chunk._replace(start=start, end=end))
            continue
        heads = (None if own is None else splice.token(chunk.start + own) for own in (chunk.content, chunk.function))
        kept = [token if token is not None and start <= token < end else None for token in heads]
        chunks.append(chunk_layers.placed(after, chunk, start, end, kept))
    return chunk_layers.dropped(layer._replace(chunks=tuple(chunks)), gone)


def _span(sentence: Sentence, splice: Splice, span: Span) -> Span | None:
    """A span keeps its characters where tokens are split. Where they are joined, it does in an unspaced script."""
    start, end = splice.extent(span.start, span.end)
    if start == end and (span.start < span.end or splice.start < span.start < splice.end):
        return None
    first, last = span.trim
    sizes = [text.units(row.get("word", "")) for row in splice.rows]
    if splice.start <= span.start < min(splice.end, span.end):
        steps, first = _inwards(sentence, sentence.words[splice.start : span.start], first, sizes)
        start += steps
    if max(splice.start, span.start) < span.end <= splice.end and last >= 0:
        steps, last = _inwards(sentence, sentence.words[span.end : splice.end], last, sizes[::-1])
        end -= steps
    return span._replace(start=start, end=max(start, end), trim=(first, last))


def _inwards(sentence: Sentence, outside: Sequence[str], trim: int, sizes: Sequence[int]) -> tuple[int, int]:
    """How many of the new tokens, and how many units of the next, lie outside a span's edge."""
    if not sizes or not (trim or text.is_unspaced(sentence.words)):
        return 0, 0
    steps, left = 0, trim + sum(map(text.units, outside))
    while steps < len(sizes) - 1 and left >= sizes[steps]:
        steps, left = steps + 1, left - sizes[steps]
    return steps, min(left, sizes[steps])


def _with_entity_reopened(old: Sequence[str], new: tuple[str, ...], splice: Splice) -> tuple[str, ...]:
    """An IOB entity that has lost its first token starts at the next."""
    at = splice.start + len(splice.rows)
    if at == len(new) or not new[at].startswith("I-"):
        return new
    opening = "B" + new[at][1:]
    continued = new[at - 1][1:] == opening[1:] if splice.rows else False
    if opening in old[splice.start : splice.end] and not continued:
        return (*new[:at], opening, *new[at + 1 :])
    return new
