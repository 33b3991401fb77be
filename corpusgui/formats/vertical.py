"""Vertical files, as CWB and Sketch Engine read them: a token a line, and tags on lines of their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats import rows, vertical_outline
from corpusgui.formats import vertical_tags as tags
from corpusgui.formats.base import GIT_CONFLICT, Data, Documents, Entry, Padding, Piece, Warn
from corpusgui.formats.columns import Columns, Layout, named
from corpusgui.formats.lines import Lines, line_end
from corpusgui.formats.rows import Row
from corpusgui.formats.settings import Configurable
from corpusgui.formats.source import decode
from corpusgui.formats.vertical_tags import DOCUMENTS, GLUE, SENTENCES
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, Meta, Span
from corpusgui.model.sentence import Sentence

_TAG = re.compile(tags.TAG + "[ \t]*", re.ASCII)
_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: ([\w/ ]+?) *-->")
_SAMPLE = 5000


class _Parts(NamedTuple):
    """The lines of a sentence by kind, numbered from 0."""

    words: list[int]
    markup: list[int]
    """The tags of spans, and glue."""
    others: list[int]
    """Comments, and tags that have no partner or no word within the sentence."""
    spans: list[Span]
    glued: list[int]
    """The tokens that no space follows."""


class Vertical(Columns, Configurable):
    name = "vertical"
    title = "Vertical"
    extensions = (".vrt", ".vert")

    def recognises(self, head: bytes) -> bool:
        lines = [line for line in rows.sample_lines(head) if line.strip()]
        names = {found[2] for line in lines if (found := _TAG.fullmatch(line))}
        words = [line for line in lines if not _TAG.fullmatch(line)]
        if not words or not _TAG.fullmatch(lines[0]) or any(re.match(r"[ \t]+<|<\w.*</\w", word) for word in words):
            return False
        if 2 * sum("\t" in word for word in words) >= len(words):
            return True
        return not names.isdisjoint(SENTENCES) and 10 * sum(" " in word for word in words) <= len(words)

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        return vertical_outline.entries(data, self._layout(data[rows.first_byte(data) : 1 << 16]).dump(), warn)

    def sentence(self, text: str, frame: str) -> Sentence:
        lines = rows.split_lines(text)
        opening = _opening(lines[0])
        meta = tags.as_metadata(tags.attributes(opening[3])) if opening and opening[3] else ()
        if opening and text.count("\n<") == 1 and all(map(str.strip, lines)) and "\n=======" not in text:
            return Sentence(self.columns(lines[1:-1], range(2, len(lines)), frame, 1), meta)
        parts = _parts(lines)
        columns = self.columns([lines[at] for at in parts.words], [at + 1 for at in parts.words], frame, 1)
        if glued := set(parts.glued):
            columns["join"] = tuple("right" if token in glued else ABSENT for token in range(len(parts.words)))
        return Sentence(columns, meta, spans=tuple(parts.spans))

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        lines = Lines(block, " ")
        parts, is_framed = _parts(lines), bool(_opening(lines[0]))
        if is_framed and before.meta != after.meta:
            lines[0] = tags.updated(lines[0], tags.from_metadata(after.meta))
        old, new = self.rows(before, frame), self.rows(after, frame)
        if before.spans == after.spans and before.stored("join") == after.stored("join"):
            self.update(lines, parts.words, old, new, frame)
            return lines.result()
        known = {**{at: (_plain(lines[at]),) for at in parts.markup}, **dict(zip(parts.words, old, strict=True))}
        places = sorted(known)
        self.update(
            lines,
            places,
            [known[at] for at in places],
            _marked(after if is_framed else replace(after, spans=()), new),
            frame,
        )
        return lines.result()

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        halves = Lines(block), Lines(block)
        parts = _parts(halves[0])
        last, following = parts.words[token - 1 : token + 1]
        earlier = {at for at in parts.others if at < last or (at < following and halves[0][at].startswith("</"))}
        halves[0].remove(*set(parts.others) - earlier)
        halves[1].remove(*earlier)
        return halves[0].result(), halves[1].result()

    def blank(self, like: bytes, frame: str) -> bytes:
        lines = Lines(like)
        parts = _parts(lines)
        lines.remove(*parts.words[1:], *parts.markup, *parts.others)
        return lines.result()

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        one, other = Lines(first), Lines(second)
        if bool(_opening(one[0])) != bool(_opening(other[0])):
            raise Malformed(tr("only one of these sentences is within <s>"))
        if _opening(one[0]):
            one.remove(len(one) - 1)
            other.remove(0)
        return one.result() + other.result()

    def padding_after(self, block: bytes, own: Padding) -> Padding:
        """Only a blank line parts sentences that have no <s>."""
        is_framed = bool(_opening(Lines(block)[0]))
        return Padding(lead=line_end(block) * ((not is_framed) + (not block.endswith(b"\n"))))

    def header_range(self, gap: bytes) -> tuple[int, int]:
        return vertical_outline.last_document_tag(gap)

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        if not markup:
            return super().patch_header(markup, first, before, after)
        patched = tags.updated(decode(markup), _header(after)).encode()
        found = _TAG.fullmatch(patched.decode().rstrip())
        self._verify_header(after, found and tags.document(found[3]))
        return patched, first.block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        """The columns are those of the first sentences, and a comment names them."""
        parts, sample = [], list[Sentence]()
        for document, own in documents:
            sentences = map(rows.with_token_arcs, rows.exportable(own, dropped))
            first = list(islice(sentences, _SAMPLE - len(sample)))
            sample += first
            parts.append((document, chain(first, sentences)))
        names = _exported_names(sample)
        frame = Layout(names).dump()
        yield f"<!-- #vrt positional-attributes: {' '.join(names)} -->\n"
        for document, part in parts:
            header = _fit(_header(document._replace(id=document.id or document.name)))
            if len(header) < len(document.meta) + bool(document.id or document.name):
                dropped.add(tr("document metadata"))
            yield tags.opening("text", header) + "\n"
            for sentence in part:
                spans = tuple(span for span in sentence.spans if _is_label(span.label))
                words = _marked(replace(sentence, spans=spans), self.rows(sentence, frame))
                lines = tags.opening("s", _fit(tags.from_metadata(sentence.meta))), *map("\t".join, words), "</s>\n"
                yield rows.checked(self, "\n".join(lines), frame, sentence, dropped)
            yield "</text>\n"

    def _layout(self, head: bytes) -> Layout:
        lines = rows.sample_lines(head)
        width = max((line.count("\t") + 1 for line in lines if line.strip() and not _TAG.fullmatch(line)), default=1)
        declared = next((found[1] for line in lines[:5] if (found := _DECLARATION.match(line))), "")
        names = declared.replace("/", "").split()
        is_fit = "word" in names and len(set(names)) == len(names) <= width
        return Layout(named(self.reading.columns or (names if is_fit else ["word"]), width))


def _opening(line: str) -> re.Match[str] | None:
    found = _TAG.fullmatch(line)
    return found if found and found[2] in SENTENCES and not found[1] else None


def _parts(lines: Sequence[str]) -> _Parts:
    parts = _Parts([], [], [], [], [])
    opened: dict[str, list[tuple[int, int, str]]] = {}
    spans: dict[int, Span] = {}
    is_framed = bool(_opening(lines[0]))
    for at in range(is_framed, len(lines) - is_framed):
        line, token = lines[at], len(parts.words)
        if not (tag := line[:1] == "<" and _TAG.fullmatch(line)):
            if line.startswith(("<<<<<<< ", ">>>>>>> ")):
                raise Malformed(GIT_CONFLICT, at + 1)
            if line.strip(" \t"):
                parts.words.append(at)
        elif line.rstrip() == GLUE and token and token - 1 not in parts.glued[-1:]:
            parts.glued.append(token - 1)
            parts.markup.append(at)
        elif tag[2] and not (tag[1] or tag[4]):
            opened.setdefault(tag[2], []).append((at, token, tag[3]))
        elif tag[1] and opened.get(tag[2]):
            first, start, attributes = opened[tag[2]].pop()
            (parts.markup if start < token else parts.others).extend((first, at))
            if start < token:
                spans[first] = Span("", tag[2], start, token, attributes=tags.attributes(attributes))
        else:
            parts.others.append(at)
    parts.others.extend(at for own in opened.values() for at, _, _ in own)
    parts.spans.extend(spans[first]._replace(id=str(number)) for number, first in enumerate(sorted(spans), 1))
    return parts


def _marked(sentence: Sentence, words: Sequence[Row]) -> list[Row]:
    """The words with the tags of spans, and glue, among them."""
    before: list[list[Row]] = [[] for _ in range(len(words) + 1)]
    spans = sorted(sentence.spans, key=lambda span: (span.start, -span.end))
    for span in reversed(spans):
        before[span.end].append((f"</{span.label}>",))
    for token, join in enumerate(sentence.stored("join"), 1):
        before[token] += [(GLUE,)] * (join == "right")
    for span in spans:
        before[span.start].append((tags.opening(span.label, span.attributes),))
    return [*(row for own, word in zip(before, words, strict=False) for row in (*own, word)), *before[-1]]


def _plain(line: str) -> str:
    """A tag as we would write it."""
    tag = _TAG.fullmatch(line)
    assert tag
    return GLUE if tag[4] else f"</{tag[2]}>" if tag[1] else tags.opening(tag[2], tags.attributes(tag[3]))


def _header(document: Document) -> Meta:
    return (("id", document.id),) * bool(document.id) + document.meta


def _fit(meta: Meta) -> Meta:
    pairs = {re.sub(r"[\s=\0]", "_", name): value for name, value in meta if name and value is not None}
    return tuple((name, value.replace("\0", " ")) for name, value in pairs.items())


def _is_label(label: str) -> bool:
    return bool(re.fullmatch(tags.NAME, label, re.ASCII)) and label not in (*SENTENCES, *DOCUMENTS)


def _exported_names(sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """There are two at least, since a word such as <b> would be a tag if it stood alone."""
    held = dict.fromkeys(name for sentence in sentences for name in sentence.columns if sentence.has(name))
    first = [name for name in ("upos", "xpos", "lemma") if name in held] or ["xpos"] * (len(held) < 2)
    return tuple(
        dict.fromkeys(["word", *first, *(n for n in held if n.isidentifier() and n not in ("join", "tag", "pos"))])
    )
