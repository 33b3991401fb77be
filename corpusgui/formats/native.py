"""The native XML, which holds the whole model. resources/corpusgui.xsd is its schema."""

import re
from collections.abc import Iterator, Sequence

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import native_export, native_patch, xmlscan
from corpusgui.formats.alignment import Cells
from corpusgui.formats.base import Context, Data, Documents, Entry, Piece, Warn
from corpusgui.formats.native_names import OWN_NAMES, VERSION, model_name, plain
from corpusgui.formats.xmlpatch import XmlFormat, header_patcher, last_opening
from corpusgui.formats.xmlscan import Element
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

_HEADER_PART = re.compile(
    b"<(?:%b|((?:document|corpusgui|/?meta)(?![\\w.:-]))%b/?>)" % (xmlscan.NOT_ELEMENTS, xmlscan.ATTRIBUTES), re.DOTALL
)
_NUMBERS = tuple(map(str, range(1, 1000)))
_HEADS = frozenset((ABSENT, "0", *_NUMBERS))


class Native(XmlFormat):
    name = "xml"
    title = tr("corpusgui XML")
    extensions = (".xml",)

    def recognises(self, head: bytes) -> bool:
        return xmlscan.root_name(head) == "corpusgui"

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        strays: list[int] = []
        current = None
        for places, parent, frame in xmlscan.runs(data, "sentence", "token|empty", strays):
            document = None
            if parent is not current:
                _check_version(parent.getroottree().getroot())
                current, document = parent, _document(parent)
            context = Context(frame)
            for start, end in places:
                yield start, end, context, document
                document = None
        if strays:
            warn(strays[0], tr("tokens outside a sentence and sentences without tokens are left out"))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        elements = xmlscan.parse(blocks, frame, "sentence")
        return [_sentence(element, b"_x" in block) for element, block in zip(elements, blocks, strict=True)]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        return native_patch.patch(block, frame, before, after)

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        if any(name == "head" and value not in _HEADS for _, name, value in cells):
            return None
        return native_patch.patch_cells(block, frame, len(after), cells)

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        return native_patch.cut(block, frame, token)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return native_patch.merge(first, second, frame)

    def blank(self, like: bytes, frame: str) -> bytes:
        return native_patch.blank(like, frame)

    def header_range(self, gap: bytes) -> tuple[int, int]:
        start = last_opening(gap, "document|corpusgui")
        if start is None:
            return 0, 0
        # It must not reach the place of a deleted sentence, which may come back.
        return start, max(found.end() for found in _HEADER_PART.finditer(gap, start) if found[1] is not None)

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        if not markup:
            return super().patch_header(markup, first, before, after)
        patcher, closing = header_patcher(markup, first.context.frame)
        native_patch.patch_document(patcher, _document(patcher.root), after)
        patched = patcher.result()
        self._verify_header(after, _document(xmlscan.parse([patched], first.context.frame)[0]))
        return patched.removesuffix(closing), first.block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return native_export.write(documents)


def _document(element: Element) -> Document:
    identifier = plain(element.get("id", ""))
    meta = tuple(map(_meta_entry, element.iterchildren("meta"))) + _extras(element, "name", "version")
    return Document(identifier, plain(element.get("name", "")) or identifier, meta)


def _check_version(root: Element) -> None:
    if root.tag != "corpusgui":
        raise Malformed(tr("the elements of this format are in no namespace; remove xmlns"), root.sourceline or 1)
    version = root.get("version", "")
    if version != str(VERSION):
        cause = tr("this is version {} of the format, and this corpusgui reads version {}", quoted(version), VERSION)
        raise Malformed(cause, root.sourceline or 1)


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
        if any(model_name(name) in {"word", "head"} - {name} for name in columns):
            raise Malformed(tr("the names word and head are written without escapes"))
        columns = {model_name(name): tuple(map(plain, column)) for name, column in columns.items()}
    columns.setdefault("word", ())
    meta = tuple(map(_meta_entry, element.iterchildren("meta")))
    layered = len(tokens) + len(meta) < len(element)
    if identifier := plain(element.get("id", "")):
        at = meta.index(("sent_id", None)) if ("sent_id", None) in meta else -1
        meta = (*meta[: max(at, 0)], ("sent_id", identifier), *meta[at + 1 :])
    if len(element.attrib) > bool(identifier):
        meta += _extras(element)
    return _with_layers(element, columns, meta) if layered else Sentence(columns, meta)


def _extras(element: Element, *own: str) -> Pairs:
    """Attributes that a user has put on a sentence or a document."""
    return tuple((model_name(n), plain(value)) for n, value in element.items() if n != "id" and n not in own)


def _check_tokens(tokens: Sequence[Element]) -> None:
    for number, token in enumerate(tokens, 1):
        if token.get("n") != str(number):
            raise Malformed(tr('expected n="{}" on this token', number), xmlscan.line_of(token))
        if token.get("word") is None:
            raise Malformed(tr("this token has no word"), xmlscan.line_of(token))
        if token.get("head") != ABSENT:
            _Fields(token).number("head")


def _meta_entry(element: Element) -> tuple[str, str | None]:
    value = element.get("value")
    return plain(element.get("name", "")), value and plain(value)


class _Fields:
    """The attributes of a layer's element, checked as they are taken."""

    def __init__(self, element: Element, size: int = 0) -> None:
        self._element = element
        self._size = size

    def text(self, name: str) -> str:
        return plain(self._element.get(name, ""))

    def numbers(self, name: str, pattern: str = r"[0-9]{1,9}") -> list[int]:
        words = self._element.get(name, "").replace(".", " ").split()
        if not all(re.fullmatch(pattern, word) for word in words):
            raise self.error(tr("{}={} is not a number", name, quoted(self.text(name))))
        return list(map(int, words))

    def number(self, name: str, first: int = 1, signed: bool = False) -> int | None:
        """An optional number, moved from counting from `first` to counting from 0."""
        value = self._element.get(name)
        if value is None:
            return None
        digits = value.removeprefix("-") if signed else value
        if not (digits.isascii() and digits.isdecimal() and len(digits) <= 10):
            raise self.error(tr("{}={} is not a number", name, quoted(value)))
        return int(value) - first

    def check_place(self, earlier: int) -> None:
        """Others point at an element by its place, so an `n` that says otherwise would mislead."""
        if self.number("n") not in (None, earlier):
            raise self.error(tr('expected n="{}" on this {!s}', earlier + 1, self._element.tag))

    def range(self, after: int = 0) -> tuple[int, int]:
        start, end = self.number("from"), self.number("to", 0)
        if start is None or end is None or not after <= start <= end <= self._size:
            raise self.error(tr("from and to must be tokens between {} and {}, in order", after + 1, self._size))
        return start, end

    def others(self) -> Pairs:
        own = OWN_NAMES[str(self._element.tag)]
        return tuple([(model_name(n), plain(v)) for n, v in self._element.items() if n not in own])

    def error(self, cause: str) -> Malformed:
        return Malformed(cause, xmlscan.line_of(self._element))


def _with_layers(element: Element, columns: dict[str, tuple[str, ...]], meta: Meta) -> Sentence:
    size = len(columns["word"])
    layers: dict[str, list[Chunk]] = {}
    multiwords: list[Multiword] = []
    phrases: list[Phrase] = []
    empty_nodes, spans, links, groups = [], [], [], []
    for child in element.iterchildren("chunk", "multiword", "empty", "phrase", "span", "link", "group"):
        kind, fields = child.tag, _Fields(child, size)
        label, others = fields.text("label"), fields.others()
        if kind == "chunk":
            chunks = layers.setdefault(fields.text("layer") or "chunks", [])
            start, end = fields.range(chunks[-1].end if chunks else 0)
            fields.check_place(len(chunks))
            content, function = (fields.number(name, start + 1, signed=True) for name in ("content", "function"))
            head = fields.number("head")
            chunks.append(Chunk(start, end, label, content, function, head, fields.text("deprel"), others))
        elif kind == "multiword":
            start, end = fields.range(multiwords[-1].end if multiwords else 0)
            if start == end:
                raise fields.error(tr("a multiword needs tokens"))
            multiwords.append(Multiword(start, end, fields.text("word"), others))
        elif kind == "empty":
            place = fields.numbers("n")
            if len(place) != 2 or place[0] > size:
                raise fields.error(tr('an empty node is numbered after a token, as in n="5.1"'))
            empty_nodes.append(EmptyNode(place[0], place[1], others))
        elif kind == "phrase":
            tokens = tuple(number - 1 for number in fields.numbers("tokens"))
            if not all(0 <= token < size for token in tokens):
                raise fields.error(tr("tokens must be between 1 and {}", size))
            fields.check_place(len(phrases))
            phrases.append(Phrase(label, fields.number("parent"), tokens, others))
        elif kind == "span":
            first, last, *_ = *fields.numbers("trim", r"-?[0-9]{1,9}"), 0, 0
            shared = fields.text("scope") == "document"
            spans.append(Span(fields.text("id"), label, *fields.range(), (first, last), shared, others))
        elif kind == "link":
            links.append(Link(label, fields.text("from"), fields.text("to"), others))
        else:
            groups.append(Group(label, tuple(map(plain, child.get("members", "").split())), others))
    chunk_layers = tuple(ChunkLayer(name, tuple(chunks)) for name, chunks in layers.items())
    rest = tuple(phrases), tuple(spans), tuple(links), tuple(groups)
    return Sentence(columns, meta, chunk_layers, tuple(multiwords), tuple(empty_nodes), *rest)
