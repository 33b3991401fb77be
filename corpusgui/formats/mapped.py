"""Any XML that a mapping describes: the presets, and the user's own."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

from corpusgui.base.errors import CorpusError, Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import mapped_runs, mapped_table, mapped_writing, xmlpaths, xmlscan
from corpusgui.formats import mapping as mappings
from corpusgui.formats.alignment import Cells
from corpusgui.formats.base import Context, Data, Documents, Entry, Piece, Warn
from corpusgui.formats.mapped_editor import Writer
from corpusgui.formats.mapped_nodes import attribute_for
from corpusgui.formats.mapped_reading import Batch
from corpusgui.formats.mapping import XmlMapping
from corpusgui.formats.settings import Configurable, Reading
from corpusgui.formats.xmlpatch import XmlFormat, last_opening
from corpusgui.formats.xmlpaths import Path
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import SYNONYMS, Sentence
from corpusgui.model.table import Table

ALONE = "alone"
"""The sentence is the root of its file."""
CITED = "cited"
"""Markup outside the sentence counts its tokens."""
RESTATED = "restated"
"""An element around the sentence repeats its text."""


class Frame(NamedTuple):
    settings: str
    """The mapping, as JSON."""
    limit: str
    xml: str

    @staticmethod
    def of(frame: str) -> "Frame":
        return Frame(*frame.split("\n", 2))

    @property
    def mapping(self) -> XmlMapping:
        return mappings.loaded(self.settings)

    def dump(self) -> str:
        return "\n".join(self)


class Mapped(Configurable, XmlFormat):
    """With a name, the preset of that name. Without, the mapping in the settings."""

    extensions: tuple[str, ...] = ()
    local_ids = True
    restated = frozenset({"deprel"})

    def __init__(self, preset: str = "") -> None:
        self.name = preset or "mapped"
        self.title = mappings.presets()[preset]["title"] if preset else tr("Mapped XML")
        self._preset = json.dumps({"preset": preset}) if preset else ""

    @property
    def settings(self) -> str:
        return self._preset or self.reading.mapping

    @property
    def mapping(self) -> XmlMapping:
        if not self.settings:
            raise Malformed(tr("there is no [mapping] in corpusgui.toml; corpusgui map proposes one"))
        try:
            return mappings.loaded(self.settings)
        except CorpusError as error:
            raise Malformed(str(error).removesuffix(".")) from None

    def recognises(self, head: bytes) -> bool:
        if not self.settings or not (root := xmlscan.root_name(head)):
            return False
        mapping = self.mapping
        if (mapping.sign and not any(_occurs(path, head) for path in mapping.sign)) or (
            mapping.root and root not in mapping.root
        ):
            return False
        return bool(mapping.root) or (
            xmlscan.has_tag(head, mapping.sentence) and xmlscan.has_tag(head, mapping.token_names)
        )

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        mapping = self.mapping
        strays: list[int] = []
        current, cited = None, _cited(mapping, data)
        sentence, token = map(xmlscan.any_of, (mapping.sentence, mapping.token_names))
        tops = (*mapping.sentence, *(mapping.document if mapping.rootless else ()))
        for places, parent, xml in xmlscan.runs(data, sentence, token, strays, tops, self.reading.encoding):
            around = [parent, *parent.iterancestors()]
            names = [local_name(element.tag) for element in around]
            if not set(names).isdisjoint(mapping.ignore):
                continue
            holder = next((e for e, name in zip(around, names, strict=True) if name in mapping.document), around[-1])
            document: Document | None = None if holder is current else _document(mapping, holder)
            limit = ALONE if names == [xmlscan.WRAPPER] and not mapping.rootless else ""
            if mapping.text_above and any(xmlpaths.get(mapping.text_above, element) for element in around):
                limit = RESTATED
            frame = Frame(self.settings, limit, xml)
            current, context = holder, Context(frame.dump(), _inherited(mapping, around))
            pinned = context._replace(frame=frame._replace(limit=CITED).dump()) if cited else context
            for start, end in places:
                is_cited = cited and not cited.isdisjoint(xmlscan.attribute_values(data, start))
                yield start, end, pinned if is_cited else context, document
                document = None
        if strays:
            warn(strays[0], tr("words outside a <{}>, and sentences without words, are left out", mapping.sentence[0]))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        own = Frame.of(frame)
        return [parts.sentence() for parts in Batch(own.mapping, xmlscan.parse(blocks, own.xml))]

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        frames = {Frame.of(frame)._replace(limit="") for frame in {context.frame for context in contexts}}
        own = frames.pop()
        with suppress(Malformed):  # The plain way tells where the fault is.
            if not frames and not self.too_large(blocks):
                inherited = [context.meta for context in contexts]
                return self._with_aliases(mapped_table.table(own.mapping, blocks, own.xml, inherited))
        return super().table(blocks, contexts)

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        return self._with_aliases(super().tabulate(sentences))

    def unread(self, pieces: Sequence[Piece]) -> set[str]:
        """What these sentences hold that the model does not, and an export therefore lacks."""
        markup, known = b"".join(piece.block for piece in pieces), Frame.of(pieces[0].context.frame).mapping.unread
        return {what for what, where in known.items() if any(_occurs(path, markup) for path in where)}

    def text_of(self, piece: Piece) -> str:
        return super().text_of(Piece(piece.block, Context(Frame.of(piece.context.frame).xml)))

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        _check_limits([context], [before], [after])
        return super(Mapped, self.bound(context)).rewrite(block, context, before, after)

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        _check_limits([piece.context for piece in pieces], before, after)
        results = super(Mapped, self.bound(pieces[0].context)).rewrite_run(pieces, before, after)
        cited = {
            old.id for piece, old in zip(pieces, before, strict=True) if Frame.of(piece.context.frame).limit == CITED
        }
        return [(_marked(piece, new.id in cited), new) for piece, new in results] if cited else results

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        return mapped_writing.settle(self.mapping, before, after)

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        own = Frame.of(frame)
        return mapped_writing.patch_cells(own.mapping, block, own.xml, after, cells)

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        own = Frame.of(frame)
        return mapped_writing.patch(own.mapping, block, own.xml, before, after)

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        own = Frame.of(frame)
        first, second = (mapped_runs.half(own.mapping, block, own.xml, token, side) for side in (0, 1))
        return first, second

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        own = Frame.of(frame)
        return mapped_runs.merged(own.mapping, first, second, own.xml)

    def blank(self, like: bytes, frame: str) -> bytes:
        own = Frame.of(frame)
        return mapped_runs.blank(own.mapping, like, own.xml)

    def header_range(self, gap: bytes) -> tuple[int, int]:
        """From the document's tag to its last metadata, and so never over a place where a sentence could come back."""
        names = self.mapping.document if self.settings else ()
        if not names or (start := last_opening(gap, xmlscan.any_of(names))) is None:
            return 0, 0
        holders = {path.steps[0].name for where in self.mapping.metadata.values() for path in where if path.steps}
        ends = (re.compile(rb"</(?:[\w.-]+:)?%b\s*>" % re.escape(name).encode()).search(gap, start) for name in holders)
        return start, max([xmlscan.tag_end(gap, start), *(found.end() for found in ends if found)])

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        if not markup:
            return super().patch_header(markup, first, before, after)
        frame, closing = Frame.of(first.context.frame), xmlscan.closings(markup)
        mapping = frame.mapping
        try:
            writer = Writer(markup + closing, frame.xml)
        except Malformed as error:
            raise self._unreadable(error) from None
        old, new = dict(before.meta), dict(after.meta)
        for name in (name for name in old | new if old.get(name) != new.get(name)):
            where = mapping.metadata.get(name, ())
            is_there = xmlpaths.get(where, writer.root) is not None
            writer.put(writer.root, where if is_there else attribute_for(name, [writer.root]), new.get(name))
        patched = writer.patcher.result()
        self._verify_header(after, _document(mapping, xmlscan.parse([patched], frame.xml)[0]))
        return patched.removesuffix(closing), first.block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        raise CorpusError(tr("{} is read and saved in place, but cannot be exported to.", self.title))

    def _with_aliases(self, table: Table) -> Table:
        """A preset's own names, such as Perseus's postag, can be searched for too."""
        aliases = self.mapping.aliases if self._preset else {}
        twins = {
            alias: table.columns[name]
            for alias, name in aliases.items()
            if name in table.columns and alias not in SYNONYMS
        }
        return table._replace(columns={**table.columns, **twins, **table.columns})

    def bound(self, context: Context) -> Self:
        """This format with the mapping that a sentence was read by."""
        bound = self.given(Reading(mapping=Frame.of(context.frame).settings))
        bound.assigned = bound.mapping.assigned
        return bound


def _occurs(path: Path, markup: bytes) -> bool:
    """Whether the attribute that a path ends in, or else its element, is anywhere in these bytes."""
    if path.attribute:
        return bool(re.search(rb"\s%b\s*=" % re.escape(path.attribute.encode()), markup))
    return bool(path.steps) and xmlscan.has_tag(markup, [path.steps[-1].name])


def _check_limits(contexts: Sequence[Context], before: Sequence[Sentence], after: Sequence[Sentence]) -> None:
    """Only a sentence's own bytes are rewritten, so an edit that markup elsewhere would have to follow is refused."""
    for context, old in zip(contexts, before, strict=True):
        limit = Frame.of(context.frame).limit
        if limit == CITED and not any((new.id, len(new)) == (old.id, len(old)) for new in after):
            raise NotStorable(
                tr("Markup elsewhere in the file, such as coreference, counts the tokens of this sentence.")
            )
        if limit == ALONE and len(before) != len(after):
            raise NotStorable(tr("This sentence is the root element of its file, which can have only one."))
        if limit == RESTATED and _letters(before) != _letters(after):
            raise NotStorable(tr("The paragraph around this sentence repeats its text, which would then disagree."))


def _letters(sentences: Sequence[Sentence]) -> str:
    return "".join(word for sentence in sentences for word in sentence.words).replace(" ", "")


def _marked(piece: Piece, is_cited: bool) -> Piece:
    frame = Frame.of(piece.context.frame)._replace(limit=CITED if is_cited else "")
    return piece._replace(context=piece.context._replace(frame=frame.dump()))


def _cited(mapping: XmlMapping, data: Data) -> set[bytes]:
    if not mapping.cited_by:
        return set()
    return set(re.findall(rb"<(?:%b)>\s*+([^<\s]++)\s*+</" % xmlscan.any_of(mapping.cited_by).encode(), data))


def _document(mapping: XmlMapping, element: Element) -> Document:
    found = ((name, xmlpaths.get(where, element)) for name, where in mapping.metadata.items())
    meta = {name: " ".join(value.split()) for name, value in found if value}
    if local_name(element.tag) not in mapping.document:
        return Document(meta=tuple(meta.items()))
    mapped = xmlpaths.own_attributes(mapping.document_id, *mapping.metadata.values())
    meta |= {local_name(n): value for n, value in element.items() if n not in mapped and "XMLSchema" not in n}
    identifier = xmlpaths.get(mapping.document_id, element) or ""
    return Document(identifier, identifier, tuple(meta.items()))


def _inherited(mapping: XmlMapping, around: Sequence[Element]) -> Meta:
    found = (
        (name, next((path.rest.get(e) for e in around for path in where if path.steps[0].fits(e)), None))
        for name, where in mapping.inherited.items()
    )
    return tuple((name, value.removeprefix("#")) for name, value in found if value)
