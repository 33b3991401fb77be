"""TEI as ParlaMint uses it: tokens in `s`, stand-off dependencies in `linkGrp`, the speaker on `u`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import tei_export, tei_header, tei_patch, tei_runs, xmlscan
from corpusgui.formats.alignment import Cells
from corpusgui.formats.base import Context, Data, Documents, Entry, Piece, Warn
from corpusgui.formats.tei_export import morphology
from corpusgui.formats.tei_parts import NOT_TEXT, Parts
from corpusgui.formats.xmlpatch import XmlFormat, header_patcher
from corpusgui.formats.xmlscan import Element, local_name
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table

_UNREAD = re.compile(
    rb"<!--.*?-->|<(?:[\w.-]++:)?(note|desc|del|fs|choice|spanGrp|gap|vocal|kinesic|incident|pause"
    rb"""|linkGrp(?=[^>]*\stype=["'](?!(?i:UD-SYN))))[\s/>]""",
    re.DOTALL,
)


class Tei(XmlFormat):
    name = "tei"
    title = "TEI"
    extensions = (".tei", ".tei.xml")
    # A relation goes with its link, and a contraction without text of its own is spelled by its words.
    restated = frozenset({"deprel", "multiwords"})

    def recognises(self, head: bytes) -> bool:
        return xmlscan.root_name(head) in ("TEI", "teiCorpus", "TEI.2")

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        strays: list[int] = []
        current = None
        for places, parent, frame in xmlscan.runs(data, "s", "w|pc|c", strays):
            around = {local_name(e.tag): e for e in (*reversed(list(parent.iterancestors())), parent)}
            if NOT_TEXT.intersection(around):
                continue
            text = around.get("TEI", around.get("TEI.2", parent.getroottree().getroot()))
            document: Document | None = None if text is current else tei_header.document(text)
            current, context = text, Context(frame, _speech(around.get("u")))
            for start, end in places:
                yield start, end, context, document
                document = None
        if strays:
            warn(strays[0], tr("words outside an <s>, and <s> without <w>, are left out"))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return [Parts.of(element).sentence() for element in xmlscan.parse(blocks, frame, "s")]

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        table = super().tabulate(list(map(_with_type, sentences)))
        if not table.columns.keys() >= {"upos", "feats"}:
            return table
        msd = list(map(morphology, table.columns["upos"], table.columns["feats"]))
        return table._replace(columns={**table.columns, "msd": msd})

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        return tei_patch.settled(before, after)

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        return tei_patch.patch(block, frame, before, after)

    def unread(self, pieces: Sequence[Piece]) -> set[str]:
        found = (match for piece in pieces for match in _UNREAD.finditer(piece.block))
        return {tr("the <{}> elements inside sentences", match[1].decode()) for match in found if match[1]}

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        return tei_patch.patch_cells(block, frame, after, cells)

    def patch_run(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Piece]:
        if len({piece.context.meta for piece in pieces}) > 1:
            raise NotStorable(tr("These sentences are in different utterances, which TEI keeps apart."))
        return super().patch_run(pieces, before, after)

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        return tei_runs.half(block, frame, token, False), tei_runs.half(block, frame, token, True)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return tei_runs.merge(first, second, frame)

    def blank(self, like: bytes, frame: str) -> bytes:
        return tei_runs.blank(like, frame)

    def header_range(self, gap: bytes) -> tuple[int, int]:
        return tei_header.place(gap)

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        if not markup:
            return super().patch_header(markup, first, before, after)
        patcher, closing = header_patcher(markup, first.context.frame)
        tei_header.patch(patcher, after.meta)
        patched = patcher.result()
        self._verify_header(after, tei_header.document(xmlscan.parse([patched], first.context.frame)[0]))
        return patched.removesuffix(closing), first.block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return tei_export.write(documents, dropped)


def included_files(data: Data) -> list[str]:
    """What a corpus root names with XInclude."""
    found = re.findall(rb"""<!--.*?(?:-->|\Z)|<(?:[\w.-]++:)?include\s[^<>]*?href=["']([^"'\0]+)""", data, re.DOTALL)
    return [href.decode(errors="replace") for href in found if href]


def _with_type(sentence: Sentence) -> Sentence:
    """Where `type` may be what holds the tag, the tag can be searched by that name too."""
    columns = sentence.columns
    if "xpos" not in columns or any(map(sentence.has, ("type", "upos", "feats"))):
        return sentence
    return replace(sentence, columns={**columns, "type": columns["xpos"]})


def _speech(utterance: Element | None) -> Meta:
    if utterance is None:
        return ()
    found = ((name, utterance.get(attribute)) for name, attribute in tei_export.SPEECH.items())
    return tuple((name, " ".join(word.removeprefix("#") for word in v.split())) for name, v in found if v)
