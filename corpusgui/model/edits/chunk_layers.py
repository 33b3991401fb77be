"""What chunk edits and token edits both do to a layer: cut, merge and drop chunks, with their arcs and heads."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from corpusgui.model import chunk_marks, text, trees
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS
from corpusgui.model.edits.guards import swapped
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence

_FUNCTION_TAG = re.compile("助詞|助動詞|判定詞|(?:ADP|AUX|PART|SCONJ)$")
_WITHIN_BUNSETSU = (LONG_UNITS, "basic")
SPELLED = ("lemma", "reading", "pron")
"""Attributes that spell a word, so that those of its parts make that of the whole."""


def chunk_at(layer: ChunkLayer, token: int) -> int | None:
    return next((number for number, chunk in enumerate(layer.chunks) if chunk.start <= token < chunk.end), None)


def with_layer(sentence: Sentence, layer: ChunkLayer) -> Sentence:
    """Replace the layer of this name, or add it. A layer without chunks goes."""
    names = [other.name for other in sentence.chunks]
    own = (layer,) if layer.chunks else ()
    if layer.name in names:
        layers = swapped(sentence.chunks, names.index(layer.name), *own)
    else:
        layers = own + sentence.chunks if layer.name == BUNSETSU else sentence.chunks + own
    layers = tuple(other if other is layer else _nested(sentence, layer, other) for other in layers)
    return restated(sentence, replace(sentence, chunks=layers))


def restated(before: Sentence, after: Sentence) -> Sentence:
    """Bring up to date the token attributes in which `before` restates its chunks."""
    columns, layers = dict(after.columns), after.chunks
    if before.chunks and chunk_marks.is_marked(before.stored("misc")):
        layers = tuple(map(_with_one_role_a_token, layers))
        columns["misc"] = tuple(chunk_marks.into_misc(after.stored("misc"), layers))
    if before.has("boundary") and before.columns["boundary"] == _boundaries(before):
        columns["boundary"] = _boundaries(after)
    return replace(after, columns=columns, chunks=layers)


def is_head_final(layer: ChunkLayer) -> bool:
    """Whether its arcs mostly point forwards, as between bunsetsu."""
    heads = [(n, chunk.head) for n, chunk in enumerate(layer.chunks) if chunk.head not in (None, ROOT)]
    return layer.has_arcs and 2 * sum(1 for n, head in heads if head is not None and head > n) >= len(heads)


def plain_relation(layer: ChunkLayer) -> str:
    """The relation of an arc that nobody has labelled yet."""
    relations = {chunk.relation for chunk in layer.chunks} - {""}
    return "" if not relations else "D" if all(len(r) <= 2 and r.isupper() for r in relations) else "dep"


def resized(sentence: Sentence, chunk: Chunk, start: int, end: int) -> Chunk:
    """The chunk over other tokens. Its content and function heads stay on their tokens, if it still has those."""
    kept = [None if own is None else chunk.start + own for own in (chunk.content, chunk.function)]
    return placed(sentence, chunk, start, end, [t if t is not None and start <= t < end else None for t in kept])


def placed(sentence: Sentence, chunk: Chunk, start: int, end: int, heads: Sequence[int | None]) -> Chunk:
    """The chunk over these tokens, with these content and function heads. One that it has lost is chosen anew."""
    content, function = (
        None if old is None else (_likely_head(sentence, start, end, is_function) if token is None else token) - start
        for old, token, is_function in zip((chunk.content, chunk.function), heads, (False, True), strict=True)
    )
    return chunk._replace(start=start, end=end, content=content, function=function)


def cut(sentence: Sentence, layer: ChunkLayer, token: int) -> ChunkLayer:
    """The layer with a boundary before this token. One part keeps the arcs, and the other depends on it."""
    number = chunk_at(layer, token)
    if number is None or layer.chunks[number].start == token:
        return layer
    old = layer.chunks[number]
    second_is_main = is_head_final(layer) or old.start + (old.content or 0) >= token
    main, other = (number + 1, number) if second_is_main else (number, number + 1)
    chunks = list(_with_heads(layer.chunks, [main if n == number else n + (n > number) for n in _all(layer)], 1))
    whole = chunks[number]._replace(attributes=tuple(pair for pair in old.attributes if pair[0] not in SPELLED))
    chunks[number : number + 1] = resized(sentence, whole, old.start, token), resized(sentence, whole, token, old.end)
    head, relation = (main, plain_relation(layer)) if layer.has_arcs else (None, old.relation)
    chunks[other] = chunks[other]._replace(head=head, relation=relation, attributes=())
    return layer._replace(chunks=tuple(chunks))


def merged(sentence: Sentence, layer: ChunkLayer, start: int, end: int) -> ChunkLayer:
    """The layer with one chunk for all that have some of these tokens. It keeps the arc of the highest."""
    touched = [n for n, chunk in enumerate(layer.chunks) if chunk.start < end and start < chunk.end]
    if len(touched) < 2:
        return layer
    first, last = touched[0], touched[-1]
    parts = layer.chunks[first : last + 1]
    heads = [arc.head for arc in trees.chunk_arcs(sentence, layer)]
    main = trees.highest(heads, range(last, first - 1, -1))
    numbers = [n if n < first else max(n - last + first, first) for n in _all(layer)]
    chunks = _with_heads(layer.chunks, numbers, first - last)
    chunk = resized(sentence, chunks[main], parts[0].start, parts[-1].end)
    if parts[-1].function is not None and chunk.content is not None:
        chunk = chunk._replace(function=parts[-1].start + parts[-1].function - chunk.start)
    if chunk.head == first:
        chunk = chunk._replace(head=numbers[heads.index(ROOT)] if ROOT in heads else ROOT)
    values = [dict(part.attributes) for part in parts]
    pairs = tuple((n, "".join(own.get(n, "") for own in values) if n in SPELLED else v) for n, v in chunk.attributes)
    return layer._replace(chunks=(*chunks[:first], chunk._replace(attributes=pairs), *chunks[last + 1 :]))


def dropped(layer: ChunkLayer, gone: Collection[int]) -> ChunkLayer:
    """The layer without these chunks. What depended on them climbs, and the last that finds no head is the root."""
    if not gone:
        return layer
    old = [chunk.head for chunk in layer.chunks]
    heads = trees.without(old, gone, max if is_head_final(layer) else min)
    at_root = layer.chunks[old.index(ROOT)].relation if ROOT in old else plain_relation(layer)
    numbers, chunks = [], list[Chunk]()
    for number, (chunk, head) in enumerate(zip(layer.chunks, heads, strict=True)):
        numbers.append(len(chunks))
        if number not in gone:
            chunks.append(chunk._replace(head=head, relation=at_root if head == ROOT != chunk.head else chunk.relation))
    return layer._replace(chunks=_with_heads(chunks, numbers, -len(gone)))


def added(layer: ChunkLayer, chunk: Chunk) -> ChunkLayer:
    """The layer with a chunk where it had none. In a tree, the chunk depends on a neighbour."""
    place = sum(other.end <= chunk.start for other in layer.chunks)
    chunks = _with_heads(layer.chunks, [n + (n >= place) for n in _all(layer)], 1)
    if layer.has_arcs:
        chunk = chunk._replace(head=place + 1 if place < len(chunks) else place - 1, relation=plain_relation(layer))
    return layer._replace(chunks=(*chunks[:place], chunk, *chunks[place:]))


def chained(first: ChunkLayer, second: ChunkLayer) -> ChunkLayer:
    """One layer with one tree, from those of two sentences whose tokens are already numbered as one."""
    size = len(first.chunks)
    chunks = [*_with_heads(first.chunks, _all(first), len(second.chunks)), *_with_heads(second.chunks, (), size)]
    left = [n for n, chunk in enumerate(chunks[:size]) if chunk.head == ROOT]
    right = [n for n, chunk in enumerate(chunks) if n >= size and chunk.head == ROOT]
    layer = first._replace(chunks=tuple(chunks))
    if left and right:
        root, others = (right[-1], left) if is_head_final(layer) else (left[0], right)
        for number in others:
            chunks[number] = chunks[number]._replace(head=root, relation=plain_relation(layer))
    return layer._replace(chunks=tuple(chunks))


def _nested(sentence: Sentence, edited: ChunkLayer, other: ChunkLayer) -> ChunkLayer:
    """Long-unit words and basic phrases lie within bunsetsu, so each layer follows an edit of the other's edges."""
    old = sentence.layer(edited.name)
    if old is None:
        return other
    was, now, own = ({chunk.start for chunk in layer.chunks} for layer in (old, edited, other))
    if edited.name == BUNSETSU and other.name in _WITHIN_BUNSETSU:
        for token in sorted(now - was):
            other = cut(sentence, other, token)
    elif other.name == BUNSETSU and edited.name in _WITHIN_BUNSETSU:
        for token in sorted((was - now) & own):
            number = chunk_at(other, token)
            if not number or chunk_at(edited, token) is None:
                continue
            first, second = other.chunks[number - 1 : number + 1]
            moved = [start for start in now - was if first.start < start < second.end]
            if len(was) == len(now) and len(moved) == 1:
                pair = resized(sentence, first, first.start, moved[0]), resized(sentence, second, moved[0], second.end)
                other = other._replace(chunks=(*other.chunks[: number - 1], *pair, *other.chunks[number + 1 :]))
            else:
                other = merged(sentence, other, token - 1, token + 1)
    return other


def _all(layer: ChunkLayer) -> range:
    return range(len(layer.chunks))


def _with_heads(chunks: Sequence[Chunk], numbers: Sequence[int], growth: int) -> tuple[Chunk, ...]:
    """Renumber the heads. One past `numbers` moves by `growth`, so that a head that dangled still does."""
    return tuple(
        chunk
        if chunk.head is None or chunk.head < 0
        else chunk._replace(head=numbers[chunk.head] if chunk.head < len(numbers) else chunk.head + growth)
        for chunk in chunks
    )


def _likely_head(sentence: Sentence, start: int, end: int, function: bool) -> int:
    """The last word, and for a content head the last that is no particle or auxiliary."""
    tags = sentence.column("pos")
    words = [token for token in range(start, end) if not text.is_punctuation(sentence.words[token])] or [start]
    return words[-1] if function else ([t for t in words if not _FUNCTION_TAG.match(tags[t])] or words[:1])[-1]


def _with_one_role_a_token(layer: ChunkLayer) -> ChunkLayer:
    if layer.name != BUNSETSU or layer.has_arcs:
        return layer
    return layer._replace(chunks=tuple(c._replace(function=None) if c.function == c.content else c for c in layer[1]))


def _boundaries(sentence: Sentence) -> tuple[str, ...]:
    """NINJAL's fifth column."""
    layer = sentence.layer(BUNSETSU)
    starts = {chunk.start for chunk in layer.chunks} if layer else ()
    return tuple("B" if token in starts else ABSENT for token in range(len(sentence)))
