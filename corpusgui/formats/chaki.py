"""ChaKi's extended lines in a CaboCha file: documents, segments, links and groups."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, Group, Link, Meta, Pairs, Span
from corpusgui.model.sentence import Sentence

_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_MARK = re.compile(r'#! (SEGMENT|LINK|GROUP)(_S)?\s+([^\s"]+)((?:\s++-?[0-9]{1,9})+)\s*+(?:"(.*)")?\s*+')
_ATTRIBUTE = re.compile(rf'#! ATTR\s+(?:{_QUOTED}|(\S+))\s+"(.*)"\s*')
_DOCUMENT_LINE = re.compile(r"#! (DOC|DOCID|DOCATTR)(?:[ \t]++(.*+))?\s*+")
LEAF = re.compile(r"<([^\s<>/]+)>([^<]*)</\1>")
_RESTATED_COMMENT = re.compile(r"^#[^=]*=\s*")
OMITTED = ("target", "omitted")
"""The ATTR of a link from a segment to itself that stands for a link to something omitted."""
_SENTENCE_ID = re.compile(r"<sent_id>[^<]*</sent_id>")
_MARK_START = re.compile(r"#! (SEGMENT|LINK|GROUP)(_S)?\s")
MISSPACED = re.compile(
    r"#!(?:[^\S \t](?:DOC|SEGMENT|LINK|GROUP|ATTR)| (?:DOC|SEGMENT|LINK|GROUP|ATTR)[A-Z_]*+[^\S \t]\S)"
)
"""One of these lines with a no-break or a wide space, which would pass for a word or a comment."""


class Mark(NamedTuple):
    """A SEGMENT, LINK or GROUP line with the ATTR lines after it."""

    kind: str
    local: bool
    """Whether its numbers count within the sentence (`_S`), and not through the document."""
    label: str
    numbers: Sequence[int]
    attributes: Pairs
    line: int


def is_document_line(line: str) -> bool:
    return bool(_DOCUMENT_LINE.fullmatch(line))


def is_mark(line: str) -> bool:
    return bool(_MARK_START.match(line))


def is_unknown(line: str) -> bool:
    """Whether this is an extended line that we carry along without understanding it."""
    return line.startswith("#! ") and not (is_mark(line) or is_document_line(line) or read_attribute(line))


def read_mark(line: str, number: int) -> Mark:
    found = _MARK.fullmatch(line)
    if not found or (found[1] != "GROUP" and len(found[4].split()) != 2):
        raise Malformed(tr('expected {}, a tag, its numbers and a "comment"', line.split()[1]), number)
    comment = (("comment", _unescape(found[5])),) if found[5] else ()
    label = "" if found[3] == ABSENT else found[3]
    return Mark(found[1], bool(found[2]), label, list(map(int, found[4].split())), comment, number)


def read_attribute(line: str) -> Pairs:
    """The pair on an ATTR line; nothing for any other line."""
    found = _ATTRIBUTE.fullmatch(line)
    return ((_unescape(found[1] or found[2] or ""), _unescape(found[3])),) if found else ()


def read_document(lines: Iterable[str], names: dict[str, str]) -> Document | None:
    """The last document that these lines open. `names` collects the DOCID lines, which may come far ahead."""
    identifier = declared = None
    meta: list[tuple[str, str | None]] = []
    in_header = False
    for line in lines:
        if not line.startswith("#!"):
            in_header = False
            continue
        if found := _DOCUMENT_LINE.fullmatch(line):
            keyword, rest = found[1], (found[2] or "").rstrip()
            if keyword == "DOCATTR":
                meta += _leaves(rest)
            elif keyword == "DOC":
                identifier, meta = rest, []
            else:
                declared, *name = rest.split(None, 1) or [""]
                names[declared] = "".join(name)
        elif in_header and (pair := read_attribute(line)):
            meta += pair
            continue
        in_header = bool(found)
    identifier = declared if identifier is None else identifier
    if identifier is None:
        return Document(meta=tuple(meta)) if meta else None
    return Document(identifier, names.get(identifier) or _restated(meta, "newdoc_id") or identifier, tuple(meta))


def sentence_id(line: str) -> str:
    """NINJAL's treebanks make a document of each sentence, and give its UD id among the attributes."""
    found = _SENTENCE_ID.findall(line)
    return _restated(_leaves(found[-1]), "sent_id") if found else ""


def document_lines(document: Document, number: int) -> list[str]:
    named = document.name not in ("", str(number), _restated(document.meta, "newdoc_id"))
    lines = [f"#! DOCID\t{number}\t{' '.join(document.name.split())}"] if named else []
    lines.append(f"#! DOC\t{number}")
    if document.meta:
        lines.append("#! DOCATTR\t" + "".join(map(leaf, document.meta)))
    return lines


def leaf(entry: tuple[str, str | None]) -> str:
    """One element of a DOCATTR line."""
    name, value = re.sub(r"[^\w.-]", "_", entry[0]), html.escape(entry[1] or "", False)
    return f"<{name}>{value}</{name}>".replace("\n", "&#10;").replace("\r", "&#13;")


def offsets(words: Iterable[str]) -> list[int]:
    """Where each word starts, and the last ends, in UTF-16 units."""
    return list(accumulate((len(word.encode("utf-16-le")) // 2 for word in words), initial=0))


def resolve(marks: Sequence[Mark], local: bool) -> list[tuple[Mark, list[str]]]:
    """The marks of one scope, each with the ids of its own segment or of those that it points at."""
    marks = [mark for mark in marks if mark.local == local]
    ids = [f"{'s' if local else 'd'}{n}" for n in range(sum(mark.kind == "SEGMENT" for mark in marks))]
    own = iter(ids)
    for mark in marks:
        if mark.kind != "SEGMENT" and not all(0 <= number < len(ids) for number in mark.numbers):
            raise Malformed(tr("this {} points at a segment that is not there", mark.kind), mark.line)
    return [(m, [next(own)] if m.kind == "SEGMENT" else [ids[n] for n in m.numbers]) for m in marks]


def layers(
    marks: Iterable[tuple[Mark, list[str]]], words: Sequence[str]
) -> tuple[tuple[Span, ...], tuple[Link, ...], tuple[Group, ...]]:
    spans, links, groups = [], [], []
    edges = offsets(words)
    for mark, ids in marks:
        if mark.kind == "LINK" and ids[0] == ids[1] and mark.attributes[-1:] == (OMITTED,):
            links.append(Link(mark.label, ids[0], "", mark.attributes[:-1]))
        elif mark.kind == "LINK":
            links.append(Link(mark.label, ids[0], ids[1], mark.attributes))
        elif mark.kind == "GROUP":
            groups.append(Group(mark.label, tuple(ids), mark.attributes))
        else:
            first, last = mark.numbers
            if not 0 <= first <= min(last, edges[-1]) or (mark.local and last > edges[-1]):
                raise Malformed(tr("this segment lies outside its sentence"), mark.line)
            start = bisect_right(edges, first) - 1
            end = min(bisect_left(edges, last, start), len(words))
            trim = first - edges[start], edges[end] - last
            spans.append(Span(ids[0], mark.label, start, end, trim, not mark.local, mark.attributes))
    return tuple(spans), tuple(links), tuple(groups)


def extent(span: Span, edges: Sequence[int]) -> tuple[int, int]:
    return edges[span.start] + span.trim[0], edges[span.end] - span.trim[1]


def mark_lines(keyword: str, label: str, numbers: Iterable[object], attributes: Pairs) -> list[str]:
    comment, others = take(attributes, "comment")
    line = f'#! {keyword} {label or ABSENT} {" ".join(map(str, numbers))} "{_escape(comment)}"'
    return [line, *attribute_lines(others)]


def attributes_of(item: Span | Link | Group) -> Pairs:
    return (*item.attributes, OMITTED) if isinstance(item, Link) and not item.target else item.attributes


def attribute_lines(attributes: Pairs) -> list[str]:
    return [f'#! ATTR "{_escape(name)}" "{_escape(value)}"' for name, value in attributes]


class MarkWriter:
    """Writes the spans, links and groups of one document."""

    def __init__(self, dropped: set[str]) -> None:
        self._dropped = dropped
        self._offset = 0
        self._sentences = 0
        self._segments: list[tuple[Span, int, int]] = []
        self._numbers: dict[tuple[int, str], int] = {}
        """The place in `_segments` of each span, by its sentence (0 if it is shared) and its id."""
        self._waiting: list[tuple[int, Link | Group]] = []

    def sentence_lines(self, sentence: Sentence) -> list[str]:
        self._sentences += 1
        edges = offsets(sentence.words)
        pointers: list[Link | Group] = [*sentence.links, *sentence.groups]
        # A line counts segments of one scope, so a span joined to another sentence counts through the document.
        own = {span.id for span in sentence.spans if not span.shared}
        outgoing = {i for ids in map(ends, pointers) if not own.issuperset(ids) for i in ids}
        if any(outgoing.intersection(ids) and own.issuperset(ids) for ids in map(ends, pointers)):
            outgoing = own
        lines: list[str] = []
        local: list[str] = []
        for span in sentence.spans:
            first, last = extent(span, edges)
            if span.shared or span.id in outgoing:
                self._numbers[0 if span.shared else self._sentences, span.id] = len(self._segments)
                self._segments.append((span, self._offset + first, self._offset + last))
            else:
                local.append(span.id)
                lines += self._segment("SEGMENT_S", span, first, last, edges[-1])
        self._offset += edges[-1]
        numbers = {name: number for number, name in enumerate(local)}
        for pointer in pointers:
            written = self._pointer(pointer, [numbers.get(name) for name in ends(pointer)], "_S")
            lines += written
            if not written:
                self._waiting.append((self._sentences, pointer))
        return lines

    def closing_lines(self) -> list[str]:
        """What counts through the document, and so can be written only when all of it has been seen."""
        lines = [line for segment in self._segments for line in self._segment("SEGMENT", *segment, self._offset)]
        for home, pointer in self._waiting:
            numbers = [self._numbers.get((home, name), self._numbers.get((0, name))) for name in ends(pointer)]
            written = self._pointer(pointer, numbers, "")
            lines += written
            if not written:
                self._dropped.add(tr("links and groups that point at something not exported"))
        return lines

    def _segment(self, keyword: str, span: Span, first: int, last: int, size: int) -> list[str]:
        start = min(max(first, 0), size)
        end = min(max(last, start), size)
        if (start, end) != (first, last):
            self._dropped.add(tr("the parts of spans that lie outside the exported text"))
        return self._mark(keyword, span, (start, end))

    def _pointer(self, pointer: Link | Group, numbers: Sequence[int | None], suffix: str) -> list[str]:
        kind = "LINK" if isinstance(pointer, Link) else "GROUP"
        return self._mark(kind + suffix, pointer, numbers) if numbers and None not in numbers else []

    def _mark(self, keyword: str, item: Span | Link | Group, numbers: Iterable[object]) -> list[str]:
        label, replaced = re.subn(r'[\s\0"]', "_", item.label)
        if replaced:
            self._dropped.add(tr("spaces and quotation marks in labels"))
        return mark_lines(keyword, label, numbers, attributes_of(item))


def take(attributes: Pairs, name: str) -> tuple[str, Pairs]:
    """The first value of this name, and all the other pairs."""
    at = next((i for i, pair in enumerate(attributes) if pair[0] == name), None)
    return ("", attributes) if at is None else (attributes[at][1], attributes[:at] + attributes[at + 1 :])


def ends(pointer: Link | Group) -> Sequence[str]:
    return (pointer.source, pointer.target or pointer.source) if isinstance(pointer, Link) else pointer.members


def _leaves(fragment: str) -> Meta:
    # Not an XML parser: real files have bare ampersands here.
    return tuple([(name, html.unescape(value) if "&" in value else value) for name, value in LEAF.findall(fragment)])


def _restated(meta: Iterable[tuple[str, str | None]], name: str) -> str:
    return _RESTATED_COMMENT.sub("", dict(meta).get(name) or "")


def _escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")


def _unescape(text: str) -> str:
    return re.sub(r'\\([\\"nr])', lambda found: {"n": "\n", "r": "\r"}.get(found[1], found[1]), text)
