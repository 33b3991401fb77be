"""Any XML that a mapping describes: the presets, and the user's own."""

import json
import re
from collections.abc import Iterator, Sequence

from corpusgui.base.errors import CorpusError, Malformed
from corpusgui.formats import mapping as mappings
from corpusgui.formats import xmlpaths, xmlscan
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.mapped_reading import Batch
from corpusgui.formats.mapping import XmlMapping
from corpusgui.formats.settings import Configurable
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import Sentence


class Mapped(Configurable):
    """With a name, the preset of that name. Without, the mapping in the settings."""

    extensions: tuple[str, ...] = ()

    def __init__(self, preset: str = "") -> None:
        self.name = preset or "mapped"
        self.title = mappings.presets()[preset]["title"] if preset else "Mapped XML"
        self._preset = json.dumps({"preset": preset}) if preset else ""

    @property
    def _settings(self) -> str:
        return self._preset or self.reading.mapping

    def recognises(self, head: bytes) -> bool:
        if not self._settings or not (root := xmlscan.root_name(head)):
            return False
        mapping = _configured(self._settings)
        if mapping.sign and not xmlscan.has_tag(head, mapping.sign):
            return False
        if mapping.root:
            return root in mapping.root
        return xmlscan.has_tag(head, mapping.sentence) and xmlscan.has_tag(head, mapping.token_names)

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        mapping = _configured(self._settings)
        strays: list[int] = []
        sentence, token = ("|".join(map(re.escape, names)) for names in (mapping.sentence, mapping.token_names))
        current = None
        tops = (*mapping.sentence, *mapping.document)
        for places, parent, frame in xmlscan.runs(data, sentence, token, strays, tops, self.reading.encoding):
            around = [parent, *parent.iterancestors()]
            names = [local_name(element.tag) for element in around]
            if not set(names).isdisjoint(mapping.ignore):
                continue
            holder = next((e for e, name in zip(around, names, strict=True) if name in mapping.document), around[-1])
            document = None if holder is current else _document(mapping, holder)
            current, context = holder, Context(f"{self._settings}\n{frame}", _inherited(mapping, around))
            for start, end in places:
                yield start, end, context, document
                document = None
        if strays:
            warn(strays[0], f"words outside a <{mapping.sentence[0]}>, and sentences without words, are left out")

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return [parts.sentence() for parts in _batch(blocks, frame)]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        return block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        raise CorpusError(f"{self.title} is read and saved in place, but cannot be exported to.")


def _configured(settings: str) -> XmlMapping:
    if not settings:
        raise Malformed("there is no [mapping] in corpusgui.toml; corpusgui map proposes one")
    try:
        return mappings.loaded(settings)
    except CorpusError as error:
        raise Malformed(str(error).removesuffix(".")) from None


def _batch(blocks: Sequence[bytes], frame: str) -> Batch:
    settings, _, own = frame.partition("\n")
    return Batch(mappings.loaded(settings), xmlscan.parse(blocks, own))


def _document(mapping: XmlMapping, element: Element) -> Document:
    found = ((name, xmlpaths.get(where, element)) for name, where in mapping.metadata.items())
    meta = {name: " ".join(value.split()) for name, value in found if value}
    if local_name(element.tag) not in mapping.document:
        return Document(meta=tuple(meta.items()))
    mapped = xmlpaths.own_attributes(mapping.document_id, *mapping.metadata.values())
    meta |= {
        local_name(name): value
        for name, value in element.items()
        if name not in mapped and "schema" not in name.lower()
    }
    identifier = xmlpaths.get(mapping.document_id, element) or ""
    return Document(identifier, identifier, tuple(meta.items()))


def _inherited(mapping: XmlMapping, around: Sequence[Element]) -> Meta:
    found = (
        (name, next((path.rest.get(e) for e in around for path in where if path.steps[0].fits(e)), None))
        for name, where in mapping.inherited.items()
    )
    return tuple((name, value.removeprefix("#")) for name, value in found if value)
