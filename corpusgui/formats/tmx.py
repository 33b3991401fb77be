"""Translation memories. Each variant is a sentence that knows its language and its unit."""

import re
from collections.abc import Iterator, Sequence

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import segmenting, xmlscan
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.xmlpatch import Patcher, XmlFormat
from corpusgui.formats.xmlscan import Element
from corpusgui.model.sentence import Sentence

LANGUAGE, UNIT = "lang", "tu"
_CODES = ("bpt", "ept", "it", "ph", "ut")
"""These hold the markup of the translated document."""
_EMPTY = re.compile(rb"<seg\s*/>|<seg>\s*</seg>")


class Tmx(XmlFormat):
    name = "tmx"
    title = "TMX"
    extensions = ()
    most_bytes = 1 << 20

    def recognises(self, head: bytes) -> bool:
        return xmlscan.root_name(head) == "tmx"

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        unit, last = 0, None
        for places, parent, frame in xmlscan.runs(data, "tuv", "seg", []):
            unit, last = unit + (parent is not last), parent
            context = Context(frame, ((UNIT, str(unit)),))
            for start, end in places:
                block = data[start:end]
                if not _EMPTY.search(block) and (not re.search(rb"<seg>\s*<", block) or self.parse([block], frame)[0]):
                    yield start, end, context, None

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        found = []
        for variant in xmlscan.parse(blocks, frame, "tuv"):
            language = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang") or ""
            text = " ".join("".join(map(_text, variant.iterfind("{*}seg"))).split())
            words = tuple(segmenting.words_of(text))
            found.append(Sentence({"word": words}, ((LANGUAGE, language.lower()), ("text", text))))
        return found

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        patcher = Patcher(block, frame)
        segment = patcher.root.find("{*}seg")
        if segment is None or len(segment):
            raise NotStorable(tr("The words of a TMX segment with inline markup cannot be changed here."))
        patcher.set_text(segment, segmenting.reworded(segment.text or "", before.words, after.words))
        return patcher.result()

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        raise NotStorable(tr("TMX needs both sides of a parallel corpus."))


def _text(element: Element) -> str:
    is_text = isinstance(element.tag, str) and xmlscan.local_name(element.tag) not in _CODES
    return (element.text or "") + "".join(_text(own) + (own.tail or "") for own in element) if is_text else ""
