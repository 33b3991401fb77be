"""What must follow an edit for a sentence to be KNP: its layers nest, and its links join basic phrases."""

import re
from collections.abc import Sequence
from dataclasses import replace

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import knp_tags
from corpusgui.formats.alignment import sentence_groups
from corpusgui.formats.knp_tags import BASIC
from corpusgui.model import edits, trees
from corpusgui.model.chunk_marks import BUNSETSU
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Link, Span
from corpusgui.model.sentence import Sentence

_NO_TARGET = "なし"
_FUNCTIONAL = ("助詞", "助動詞", "判定詞", "特殊", "補助記号", "記号", "接尾辞-動詞性", "接尾辞-形容詞性述語")


def sources(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Sentence]:
    """For each sentence of a run, the one that it comes from, or else a neighbour."""
    return [
        before[old[0] if old else max(old.start - 1, 0)] for old, new in sentence_groups(before, after) for _ in new
    ]


def nested(before: Sentence, after: Sentence) -> Sentence:
    """Every word is in a chunk with a head, and a bunsetsu starts a basic phrase. The unedited layer yields."""
    if after == before or not len(after):
        return after
    for name in BUNSETSU, BASIC:
        if before.layer(name) and not after.layer(name) and after.words != before.words:
            after = replace(after, chunks=(*after.chunks, ChunkLayer(name, (Chunk(0, len(after)),))))
    after = _filled(after)
    if not all(re.fullmatch("[A-Z]+", chunk.relation) for name in (BUNSETSU, BASIC) for chunk in _chunks(after, name)):
        raise NotStorable(tr("In KNP a relation is a capital letter: D, P, I or A."))
    if not (after.layer(BUNSETSU) and after.layer(BASIC)):
        return after
    is_aligned = len(before) == len(after)
    for start in sorted(set(_starts(after, BUNSETSU)) - set(_starts(after, BASIC)) - {len(after)}):
        outer_edited = not is_aligned or start not in _starts(before, BUNSETSU)
        edited, other = (BUNSETSU, BASIC) if outer_edited else (BASIC, BUNSETSU)
        was, now, own = set(_starts(before, edited)), set(_starts(after, edited)), _starts(after, other)
        if is_aligned and len(was - now) == len(now - was) == 1 and _is_movable(own, *(was - now), *(now - was)):
            after = edits.move_chunk_boundary(after, other, own.index(*(was - now)), *(now - was))
        elif outer_edited:
            after = edits.split_chunk(after, BASIC, start)
        else:
            after = edits.join_chunks(after, BUNSETSU, own.index(start) - 1)
    return _filled(after)


def anchored(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Sentence]:
    """With an anchor for each basic phrase, and each link between anchors and naming its target's word."""
    old_texts = {span.id: _text(sentence, span) for sentence in before for span in sentence.spans}
    known = {(_word(link), old_texts.get(link.target)) for sentence in before for link in sentence.links}
    homes = [_homes(sentence) for sentence in after]
    shared = {
        span.id: own[span.id]
        for sentence, own in zip(after, homes, strict=True)
        for span in sentence.spans
        if span.shared and span.id in own
    }
    result = []
    for sentence, own in zip(after, homes, strict=True):
        links = []
        for link in sentence.links:
            word, target = _word(link), link.target
            if home := own.get(target) or shared.get(target):
                target, text = home[1].id, _text(*home)
                word = word if (word and word in text) or (word, text) in known else _content(*home)
            attributes = (*(pair for pair in link.attributes if pair[0] != "target"), ("target", word or _NO_TARGET))
            links.append(
                Link(link.label, own[link.source][1].id if link.source in own else link.source, target, attributes)
            )
        entities = [
            span._replace(id=f"ne{n}", shared=False) for n, span in enumerate(s for s in sentence.spans if s.label)
        ]
        result.append(
            replace(sentence, spans=(*knp_tags.anchors(sentence), *entities), links=tuple(links))
            if own or not sentence.spans
            else sentence
        )
    return result


def converted(sentence: Sentence, dropped: set[str]) -> Sentence:
    """For an export. Without bunsetsu, each word becomes one, with its own dependency."""
    outer = sentence.layer(BUNSETSU) or sentence.arc_layer()
    if not outer or sum(chunk.end - chunk.start for chunk in outer.chunks) != len(sentence):
        outer = ChunkLayer("", tuple(Chunk(token, token + 1) for token in range(len(sentence))))
    inner = sentence.layer(BASIC) if outer.name and sentence.layer(BASIC) else outer
    assert inner
    layers = [_in_knp_terms(sentence, own, name, dropped) for own, name in ((outer, BUNSETSU), (inner, BASIC))]
    others = [layer for layer in sentence.chunks if layer not in (outer, inner)]
    dropped.update(tr("the chunk layer {}", layer.name) for layer in others)
    columns = {n: c for n, c in sentence.columns.items() if outer.name or n not in ("head", "deprel")}
    sentence = replace(sentence, columns=columns, chunks=tuple(layers))
    phrases = knp_tags.anchors(sentence)
    if [span for span in sentence.spans if not span.label] == phrases:
        return sentence
    own = {"", *(span.id for span in sentence.spans)}
    links = tuple(link for link in sentence.links if link.target in own and link.source in own)
    if links != sentence.links:
        dropped.add(tr("links between sentences"))
    if links or not all(span.label for span in sentence.spans):
        dropped.add(tr("the extents of linked spans (basic phrases take their place)"))
    return anchored([], [replace(sentence, links=links)])[0]


def _in_knp_terms(sentence: Sentence, layer: ChunkLayer, name: str, dropped: set[str]) -> ChunkLayer:
    chunks = []
    for chunk, (head, relation) in zip(layer.chunks, trees.chunk_arcs(sentence, layer), strict=True):
        if relation not in ("", "D", "P", "I", "A"):
            dropped.add(tr("relations other than D, P, I and A"))
            relation = "D"
        chunks.append(chunk._replace(head=ROOT if head is None else head, relation=relation or "D"))
    return ChunkLayer(name, tuple(chunks))


def _filled(sentence: Sentence) -> Sentence:
    """A chunk runs on to the next, as it does in the file."""
    layers = []
    for name, chunks in sentence.chunks:
        if name in (BUNSETSU, BASIC) and chunks:
            starts = [0, *(chunk.start for chunk in chunks[1:])]
            chunks = tuple(
                chunk._replace(
                    start=start,
                    end=end,
                    head=ROOT if chunk.head is None else chunk.head,
                    relation=chunk.relation or "D",
                )
                for chunk, start, end in zip(chunks, starts, [*starts[1:], len(sentence)], strict=True)
            )
        layers.append(ChunkLayer(name, chunks))
    return replace(sentence, chunks=tuple(layers))


def _chunks(sentence: Sentence, name: str) -> Sequence[Chunk]:
    return layer.chunks if (layer := sentence.layer(name)) else ()


def _starts(sentence: Sentence, name: str) -> list[int]:
    return [chunk.start for chunk in _chunks(sentence, name)]


def _is_movable(starts: Sequence[int], old: int, new: int) -> bool:
    return [start for start in starts if min(old, new) <= start <= max(old, new)] == [old]


def _homes(sentence: Sentence) -> dict[str, tuple[Sentence, Span]]:
    """The anchor that each span's links now belong to: the last that holds one of its content words."""
    phrases = knp_tags.anchors(sentence)
    holders = {token: anchor for anchor in phrases for token in range(anchor.start, anchor.end)}
    same = set(phrases)
    found = {}
    for span in sentence.spans:
        last = (_content_tokens(sentence, span) or [span.end - 1])[-1]
        if anchor := span if span in same else holders.get(last):
            found[span.id] = sentence, anchor
    return found


def _content_tokens(sentence: Sentence, span: Span) -> list[int]:
    tags = sentence.stored("xpos")
    return [token for token in range(span.start, span.end) if not tags[token].startswith(_FUNCTIONAL)]


def _content(sentence: Sentence, span: Span) -> str:
    tokens = _content_tokens(sentence, span)
    return "".join(sentence.words[tokens[0] : tokens[-1] + 1]) if tokens else _text(sentence, span)


def _text(sentence: Sentence, span: Span) -> str:
    return "".join(sentence.words[span.start : span.end])


def _word(link: Link) -> str:
    return dict(link.attributes).get("target", "")
