"""KNP's <rel> and <NE> tags as links and spans.

A <rel> joins two basic phrases, perhaps in different sentences. So each basic phrase is also a span, its *anchor*,
which has no label and is called after its sentence and its number.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer, Link, Span
from corpusgui.model.sentence import Sentence

BASIC = "basic"
CHUNK_LINE = re.compile(r"([*+])( (-1|[0-9]{1,9})([A-Z]+))( <.*|)")
RELATION = re.compile(
    r'<rel type="([^"]*+)"(?: mode="([^"]*+)"|) target="([^"]*+|.*?)"(?: sid="([^"]*+)" id="(0|[1-9][0-9]{0,8}+)"|)/>'
)
ENTITY = re.compile(r"<NE:([^:<>\n]+):([^<>\n]+)>")

_TAG = re.compile(r'<(?:memo|rel) .*?"/>|<[^<>]*>|[^<]+|<')
_ANCHOR = re.compile(r"(.*):(0|[1-9][0-9]{0,8})")


def anchor_id(sentence_id: str, number: int) -> str:
    return f"{sentence_id}:{number}"


def anchors(sentence: Sentence) -> list[Span]:
    name, chunks = sentence.id, basic_phrases(sentence)
    return [Span(anchor_id(name, n), "", c.start, c.end, (0, 0), bool(name)) for n, c in enumerate(chunks)]


def basic_phrases(sentence: Sentence) -> Sequence[Chunk]:
    return layer.chunks if (layer := sentence.layer(BASIC)) else ()


def read(sentence: Sentence) -> Sentence:
    """Take the tags that are links and spans out of the chunks' and the words' `tags`."""
    entities: list[Span] = []
    spans, links, chunks = anchors(sentence), [], []
    for anchor, chunk in zip(spans, basic_phrases(sentence), strict=True):
        others = []
        for tag in _TAG.findall(chunk.attributes[0][1]) if chunk.attributes else ():
            if found := RELATION.fullmatch(tag):
                label, mode, word, sid, number = found.groups()
                attributes = (("mode", mode),) * (mode is not None) + (("target", word),)
                links.append(Link(label, anchor.id, f"{sid}:{number}" if number else "", attributes))
            elif (found := ENTITY.fullmatch(tag)) and (
                place := locate(sentence.words, chunk.start, chunk.end, found[2])
            ):
                entities.append(Span(f"ne{len(entities)}", found[1], *place))
            else:
                others.append(tag)
        chunks.append(_tagged(chunk, "".join(others).strip(" ")))
    columns = {**sentence.columns, "tags": unmarked(sentence.stored("tags"), entities)}
    return replace(_with_basic(sentence, chunks), columns=columns, spans=(*spans, *entities), links=tuple(links))


def written(sentence: Sentence) -> Sentence:
    """The inverse of `read`."""
    chunks, entities = basic_phrases(sentence), [span for span in sentence.spans if span.label]
    numbers = {span.id: number for number, span in enumerate(anchors(sentence))}
    tags = [dict(chunk.attributes).get("tags", "") for chunk in chunks]
    for label, source, target, attributes in reversed(sentence.links):
        if source in numbers:
            own, place = dict(attributes), _ANCHOR.fullmatch(target)
            mode = f' mode="{own["mode"]}"' if "mode" in own else ""
            where = f' sid="{place[1]}" id="{place[2]}"' if place else ""
            tags[numbers[source]] = (
                f'<rel type="{label}"{mode} target="{own.get("target", "")}"{where}/>' + tags[numbers[source]]
            )
    starts = [chunk.start for chunk in chunks]
    for span in entities if chunks else ():
        tags[bisect_right(starts, span.end - 1) - 1] += f"<NE:{span.label}:{_text(sentence.words, span)}>"
    marked = list(sentence.stored("tags"))
    for token, mark in _marks([span for span in entities if span.start < span.end]):
        marked[token] = mark if marked[token] == ABSENT else marked[token] + mark
    sentence = _with_basic(sentence, list(map(_tagged, chunks, tags)))
    return replace(sentence, columns={**sentence.columns, "tags": tuple(marked)})


def merged(cell: str, old: str, new: str) -> str:
    """The tags of a line, which we would write as `old`, made to say `new`. Those that stay keep their order."""
    if old == new:
        return cell
    tags, was, now = (_TAG.findall(text[1:]) for text in (cell, old, new))
    added, result = [tag for tag in now if tag not in was], []
    for tag in tags:
        if tag in now or tag not in was:
            result.append(tag)
        elif heir := next((other for other in added if other[:4] == tag[:4]), None):
            result.append(added.pop(added.index(heir)))
    for tag in added:
        result.insert(sum(own.startswith("<rel ") for own in result) if tag.startswith("<rel ") else len(result), tag)
    return " " * bool(result) + "".join(result) if _said(result) == _said(now) else new


def locate(
    words: Sequence[str], start: int, end: int, text: str, limit: int = 0
) -> tuple[int, int, tuple[int, int]] | None:
    """The tokens and trim of a name that ends in this phrase. None is before `limit`. Whole words first."""
    for last in range(end, start, -1):
        first, size = last, 0
        while size < len(text) and first > limit:
            first -= 1
            size += len(words[first])
        if "".join(words[first:last]) == text:
            return first, last, (0, 0)
    offset = max(start - len(text), limit)
    edges = list(accumulate(map(len, words[offset:end]), initial=0))
    whole = "".join(words[offset:end])
    at = whole.rfind(text)
    if at < 0 or at + len(text) <= edges[start - offset]:
        return None
    first, last = bisect_right(edges, at) - 1, bisect_left(edges, at + len(text))
    return (
        offset + first,
        offset + last,
        (_units(whole[edges[first] : at]), _units(whole[at + len(text) : edges[last]])),
    )


def unmarked(tags: Sequence[str], entities: Sequence[Span]) -> tuple[str, ...]:
    """The words' tags without those that restate these names."""
    result = list(tags)
    for token, mark in _marks(entities):
        result[token] = result[token].replace(mark, "", 1) or ABSENT
    return tuple(result)


def _said(tags: Sequence[str]) -> tuple[list[str], list[str]]:
    """The order of the tags counts, but for those that are links and spans."""
    return sorted(tags), [tag for tag in tags if not tag.startswith(("<rel ", "<NE:"))]


def _marks(entities: Sequence[Span]) -> Iterator[tuple[int, str]]:
    for span in entities:
        roles = ["head", *["middle"] * (span.end - span.start - 2), "tail"] if span.end - span.start > 1 else ["single"]
        for token, role in enumerate(roles, span.start):
            yield token, f"<NE:{span.label}:{role}>"


def _text(words: Sequence[str], span: Span) -> str:
    units = "".join(words[span.start : span.end]).encode("utf-16-le")
    return units[2 * span.trim[0] : len(units) - 2 * span.trim[1]].decode("utf-16-le", "ignore")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _tagged(chunk: Chunk, tags: str) -> Chunk:
    return chunk._replace(attributes=(("tags", tags),) if tags else ())


def _with_basic(sentence: Sentence, chunks: Sequence[Chunk]) -> Sentence:
    layers = (ChunkLayer(BASIC, tuple(chunks)) if layer.name == BASIC else layer for layer in sentence.chunks)
    return replace(sentence, chunks=tuple(layers))
