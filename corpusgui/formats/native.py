"""The native XML, which holds the whole model. resources/corpusgui.xsd is its schema."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from corpusgui.base.errors import Malformed
from corpusgui.base.wording import quoted
from corpusgui.formats import xmlscan
from corpusgui.formats.base import Context, Data, Documents, Entry, Format, Warn, changed_rows
from corpusgui.formats.xmlpatch import FORBIDDEN, Patcher, tag
from corpusgui.formats.xmlscan import XML, Element
from corpusgui.formats.xmltokens import attribute_columns
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import (
    Chunk,
    ChunkLayer,
    Document,
    EmptyNode,
    Group,
    Link,
    Meta,
    Multiword,
    Pairs,
    Phrase,
    Span,
)
from corpusgui.model.sentence import Sentence

VERSION = 1

_OWN_NAMES = {
    "token": ("n",),
    "multiword": ("from", "to", "word"),
    "empty": ("n",),
    "chunk": ("layer", "n", "from", "to", "label", "content", "function", "head", "deprel"),
    "phrase": ("n", "label", "parent", "tokens"),
    "span": ("id", "label", "from", "to", "trim", "scope"),
    "link": ("label", "from", "to"),
    "group": ("label", "members"),
}
"""For each element, the attributes that the format defines. Any other is the user's."""

_ESCAPE = re.compile(r"_x([0-9A-F]{4}|[0-9A-F]{6})_")
_NEEDS_ESCAPE = re.compile(f"{FORBIDDEN.pattern}|_(?=x[0-9A-F]{{4}})")
_NOT_IN_NAME = re.compile(
    "^[^A-Za-z_\u3041-\u3094\u30a1-\u30fa\u4e00-\u9fa5]|^[Xx](?=[Mm][Ll])|_(?=x[0-9A-F]{4})|[^A-Za-z0-9_.\u3041-\u3094\u30a1-\u30fa\u30fc\u4e00-\u9fa5-]"
)
_NUMBERS = tuple(map(str, range(1, 1000)))
_HEADS = frozenset((ABSENT, "0", *_NUMBERS))


class Native(Format):
    name = "xml"
    title = "corpusgui XML"
    extensions = (".xml",)

    def recognises(self, head: bytes) -> bool:
        return xmlscan.root_name(head) == "corpusgui"

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        strays: list[int] = []
        current = None
        for places, parent, frame in xmlscan.runs(data, "sentence", "token", strays):
            document = None
            if parent is not current:
                _check_version(parent.getroottree().getroot())
                current, identifier = parent, _plain(parent.get("id", ""))
                meta = tuple(map(_meta_entry, parent.iterchildren("meta")))
                document = Document(identifier, _plain(parent.get("name", "")) or identifier, meta)
            context = Context(frame)
            for start, end in places:
                yield start, end, context, document
                document = None
        if strays:
            warn(strays[0], "tokens outside a sentence and sentences without tokens are left out")

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        elements = xmlscan.parse(blocks, frame)
        return [_sentence(element, b"_x" in block) for element, block in zip(elements, blocks, strict=True)]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        patcher = Patcher(block, frame)
        if before.id != after.id:
            patcher.set(patcher.root, "id", _safe(after.id) or None)
        old_rows, new_rows = _rows(before), _rows(after)
        for kind, rows in old_rows.items():
            if rows == new_rows[kind]:
                continue
            elements = list(patcher.root.iterchildren(kind))
            if kind == "chunk":
                order = [layer.name for layer in before.chunks]
                elements.sort(key=lambda element: order.index(_plain(element.get("layer", "chunks"))))
            if len(elements) != len(rows):
                continue
            for place, old, new in changed_rows(rows, new_rows[kind]):
                if new is None:
                    patcher.remove(elements[place])
                elif old is None:
                    neighbours = elements or list(patcher.root.iterchildren("*"))[-1:]
                    patcher.insert(neighbours[max(place - 1, 0)], tag(kind, new), bool(elements) and not place)
                else:
                    was, now = dict(old), dict(new)
                    for name in was | now:
                        if was.get(name) != now.get(name):
                            patcher.set(elements[place], name, now.get(name))
        return patcher.result()

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        yield f'<?xml version="1.0" encoding="UTF-8"?>\n<corpusgui version="{VERSION}">\n'
        for document, sentences in documents:
            name = "" if document.name == document.id else document.name
            yield f"  {tag('document', _given(id=document.id, name=name), '>')}\n"
            yield "".join(f"    {tag('meta', row)}\n" for row in _meta_rows(document.meta))
            for sentence in sentences:
                lines = [f"      {tag(kind, row)}\n" for kind, rows in _rows(sentence).items() for row in rows]
                yield f"    {tag('sentence', _given(id=sentence.id), '>')}\n{''.join(lines)}    </sentence>\n"
            yield "  </document>\n"
        yield "</corpusgui>\n"


def _check_version(root: Element) -> None:
    version = root.get("version", "")
    if version != str(VERSION):
        cause = f"this is version {quoted(version)} of the format, and this corpusgui reads version {VERSION}"
        raise Malformed(cause, root.sourceline or 1)


def _safe(text: str, pattern: re.Pattern[str] = _NEEDS_ESCAPE) -> str:
    """Write what XML does not allow as _xHHHH_, as ISO 9075 does."""
    return pattern.sub(lambda found: f"_x{ord(found[0]):0{4 if found[0] <= chr(0xFFFF) else 6}X}_", text)


def _plain(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(min(int(found[1], 16), 0x10FFFF)), text) if "_x" in text else text


@lru_cache(maxsize=4096)
def _attribute_name(kind: str, name: str) -> str:
    if name in _OWN_NAMES[kind]:
        return f"_x{ord(name[0]):04X}_{name[1:]}"
    return name if name in ("xml:lang", "xml:id") else _safe(name, _NOT_IN_NAME)


def _model_name(name: str) -> str:
    return _plain(name).replace(XML, "xml:")


# Reading


def _sentence(element: Element, escaped: bool) -> Sentence:
    tokens = list(element.iterchildren("token"))
    columns = attribute_columns(tokens)
    numbers = columns.pop("n", ())
    if (
        numbers != _NUMBERS[: len(tokens)]
        or not _HEADS.issuperset(columns.get("head", ()))
        or ABSENT in columns.get("word", ABSENT)
    ):
        _check_tokens(tokens)
    if escaped or any(name[0] == "{" for name in columns):
        columns = {_model_name(name): tuple(map(_plain, column)) for name, column in columns.items()}
    columns.setdefault("word", ())
    meta = tuple(map(_meta_entry, element.iterchildren("meta")))
    if identifier := _plain(element.get("id", "")):
        at = meta.index(("sent_id", None)) if ("sent_id", None) in meta else -1
        meta = (*meta[: max(at, 0)], ("sent_id", identifier), *meta[at + 1 :])
    if len(tokens) + len(meta) - bool(identifier) == len(element):
        return Sentence(columns, meta)
    return _with_layers(element, columns, meta)


def _check_tokens(tokens: Sequence[Element]) -> None:
    for number, token in enumerate(tokens, 1):
        if token.get("n") != str(number):
            raise Malformed(f'expected n="{number}" on this token', xmlscan.line_of(token))
        if token.get("word") is None:
            raise Malformed("this token has no word", xmlscan.line_of(token))
        if token.get("head") != ABSENT:
            _Fields(token).number("head")


def _meta_entry(element: Element) -> tuple[str, str | None]:
    value = element.get("value")
    return _plain(element.get("name", "")), value and _plain(value)


class _Fields:
    """The attributes of a layer's element, checked as they are taken."""

    def __init__(self, element: Element, size: int = 0) -> None:
        self._element = element
        self._size = size

    def text(self, name: str) -> str:
        return _plain(self._element.get(name, ""))

    def numbers(self, name: str, pattern: str = r"[0-9]{1,9}") -> list[int]:
        words = self._element.get(name, "").replace(".", " ").split()
        if not all(re.fullmatch(pattern, word) for word in words):
            raise self.error(f"{name}={quoted(self.text(name))} is not a number")
        return list(map(int, words))

    def number(self, name: str, first: int = 1) -> int | None:
        """An optional number, moved from counting from `first` to counting from 0."""
        value = self._element.get(name)
        if value is not None and not (value.isascii() and value.isdecimal() and len(value) < 10):
            raise self.error(f"{name}={quoted(value)} is not a number")
        return None if value is None else int(value) - first

    def range(self, after: int = 0) -> tuple[int, int]:
        start, end = self.number("from"), self.number("to", 0)
        if start is None or end is None or not after <= start <= end <= self._size:
            raise self.error(f"from and to must be tokens between {after + 1} and {self._size}, in order")
        return start, end

    def others(self) -> Pairs:
        own = _OWN_NAMES[str(self._element.tag)]
        return tuple([(_model_name(n), _plain(v)) for n, v in self._element.items() if n not in own])

    def error(self, cause: str) -> Malformed:
        return Malformed(cause, xmlscan.line_of(self._element))


def _with_layers(element: Element, columns: dict[str, tuple[str, ...]], meta: Meta) -> Sentence:
    size = len(columns["word"])
    layers: dict[str, list[Chunk]] = {}
    multiwords: list[Multiword] = []
    empty_nodes, phrases, spans, links, groups = [], [], [], [], []
    for child in element.iterchildren("chunk", "multiword", "empty", "phrase", "span", "link", "group"):
        kind, fields = child.tag, _Fields(child, size)
        label, others = fields.text("label"), fields.others()
        if kind == "chunk":
            chunks = layers.setdefault(fields.text("layer") or "chunks", [])
            start, end = fields.range(chunks[-1].end if chunks else 0)
            heads = (
                fields.number("content", start + 1),
                fields.number("function", start + 1),
                fields.number("head"),
            )
            chunks.append(Chunk(start, end, label, *heads, fields.text("deprel"), others))
        elif kind == "multiword":
            start, end = fields.range(multiwords[-1].end if multiwords else 0)
            if start == end:
                raise fields.error("a multiword needs tokens")
            multiwords.append(Multiword(start, end, fields.text("word"), others))
        elif kind == "empty":
            place = fields.numbers("n")
            if len(place) != 2 or place[0] > size:
                raise fields.error('an empty node is numbered after a token, as in n="5.1"')
            empty_nodes.append(EmptyNode(place[0], place[1], others))
        elif kind == "phrase":
            tokens = tuple(number - 1 for number in fields.numbers("tokens"))
            if not all(0 <= token < size for token in tokens):
                raise fields.error(f"tokens must be between 1 and {size}")
            phrases.append(Phrase(label, fields.number("parent"), tokens, others))
        elif kind == "span":
            first, last, *_ = *fields.numbers("trim", r"-?[0-9]{1,9}"), 0, 0
            shared = fields.text("scope") == "document"
            spans.append(Span(fields.text("id"), label, *fields.range(), (first, last), shared, others))
        elif kind == "link":
            links.append(Link(label, fields.text("from"), fields.text("to"), others))
        else:
            groups.append(Group(label, tuple(fields.text("members").split()), others))
    chunk_layers = tuple(ChunkLayer(name, tuple(chunks)) for name, chunks in layers.items())
    rest = tuple(phrases), tuple(spans), tuple(links), tuple(groups)
    return Sentence(columns, meta, chunk_layers, tuple(multiwords), tuple(empty_nodes), *rest)


# Writing


def _given(**values: object) -> Pairs:
    return tuple((n.rstrip("_"), _safe(str(value))) for n, value in values.items() if value not in (None, ""))


def _row(kind: str, others: Pairs, **own: object) -> Pairs:
    return _given(**own) + tuple((_attribute_name(kind, name), _safe(value)) for name, value in others)


def _meta_rows(meta: Meta) -> list[Pairs]:
    return [(("name", _safe(n)),) + (() if value is None else (("value", _safe(value)),)) for n, value in meta]


def _plus(number: int | None, first: int = 1) -> int | None:
    return None if number is None else number + first


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def _token_rows(sentence: Sentence) -> list[Pairs]:
    columns = {"word": sentence.words} | {n: c for n, c in sentence.columns.items() if sentence.has(n)}
    names = [_attribute_name("token", name) for name in columns]
    values = [tuple(map(_safe, c)) if _NEEDS_ESCAPE.search("".join(c)) else c for c in columns.values()]
    return [
        (
            ("n", str(n)),
            ("word", row[0]),
            *[pair for pair in zip(names[1:], row[1:], strict=True) if pair[1] != ABSENT],
        )
        for n, row in enumerate(zip(*values, strict=True), 1)
    ]


def _chunk_row(layer: str, number: int, chunk: Chunk) -> Pairs:
    first = chunk.start + 1
    heads = {"content": _plus(chunk.content, first), "function": _plus(chunk.function, first)}
    place = {"layer": layer, "n": number, "from_": first, "to": chunk.end, "label": chunk.label}
    return _row("chunk", chunk.attributes, **place, **heads, head=_plus(chunk.head), deprel=chunk.relation)


def _span_row(span: Span) -> Pairs:
    place = {"from_": span.start + 1, "to": span.end, "trim": _spaced(span.trim) if any(span.trim) else ""}
    return _row("span", span.attributes, id=span.id, label=span.label, **place, scope="document" * span.shared)


def _rows(sentence: Sentence) -> dict[str, list[Pairs]]:
    """The attributes of each element that the sentence is written with, by element name."""
    meta = sentence.meta
    if sentence.id:  # It is an attribute of the sentence; an empty entry keeps its place if that is not first.
        at = meta.index(("sent_id", sentence.id))
        meta = (*meta[:at], *[("sent_id", None)] * bool(at), *meta[at + 1 :])
    return {
        "meta": _meta_rows(meta),
        "token": _token_rows(sentence),
        "multiword": [
            _row("multiword", m.attributes, from_=m.start + 1, to=m.end, word=m.word) for m in sentence.multiwords
        ],
        "empty": [_row("empty", e.attributes, n=f"{e.after}.{e.number}") for e in sentence.empty_nodes],
        "chunk": [_chunk_row(name, *numbered) for name, cs in sentence.chunks for numbered in enumerate(cs, 1)],
        "phrase": [
            _row(
                "phrase",
                p.attributes,
                n=n,
                label=p.label,
                parent=_plus(p.parent),
                tokens=_spaced(map(_plus, p.tokens)),
            )
            for n, p in enumerate(sentence.phrases, 1)
        ],
        "span": list(map(_span_row, sentence.spans)),
        "link": [_row("link", k.attributes, label=k.label, from_=k.source, to=k.target) for k in sentence.links],
        "group": [_row("group", g.attributes, label=g.label, members=_spaced(g.members)) for g in sentence.groups],
    }
