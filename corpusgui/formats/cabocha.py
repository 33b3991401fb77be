"""CaboCha lattices, with ChaKi's extended lines and NINJAL's long-unit words."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.formats import cabocha_export, cabocha_patch, cabocha_table, chaki, chaki_patch
from corpusgui.formats.alignment import Cells
from corpusgui.formats.base import Context, Data, Documents, Entry, Piece, Warn, line_at
from corpusgui.formats.cabocha_lattice import Lattice, sentence_of
from corpusgui.formats.lines import LineFormat, Lines, check_line_ends
from corpusgui.formats.rows import EOS_LINE
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table

_START = re.compile(
    rb"(?>(?:EOS)?[ \t\r]*+\n|#(?!! DOC)(?:! .*+|[^\t\n]*+)\n)*+"
    rb"(?:#!(?: |\xc2\xa0|\xe3\x80\x80)DOC|\* +\d+ +-?\d.*+\n(?:(?:#!|\*) .*+\n)*?[^\t\n]*+\t)"
)
_TOKEN_LINE = re.compile(rb"^(?!#! |\xef\xbb\xbf#! )[^\t\n]*+\t[^\n]*?\S", re.MULTILINE)
_TO_TOKEN = re.compile(rb"(?>(?!%b).*+\n)*+%b" % ((_TOKEN_LINE.pattern,) * 2), re.MULTILINE)
_CLOSING_MARKS = re.compile(rb"(?>\s*+#! (?:SEGMENT|LINK|GROUP)[ \t].*+\n?(?>#! ATTR.*+\n?)*+)++(?=\s*+(?:\Z|#! DOC))")
_DOCUMENT_WIDE = re.compile(rb"#! (?:SEGMENT|LINK|GROUP)[ \t]")


class Cabocha(LineFormat):
    name = "cabocha"
    title = "CaboCha"
    extensions = (".cabocha",)
    batch = 1000
    # NINJAL's sentence id is part of the document's header, and stays with that.
    assigned = frozenset({"sent_id"})

    def recognises(self, head: bytes) -> bool:
        return bool(_START.match(head))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        check_line_ends(data[:4096])
        if not _DOCUMENT_WIDE.search(data):
            yield from _entries(data)
            return
        document: list[Entry] = []
        for entry in _entries(data):
            if entry[3] and document:
                yield from _with_shared_marks(data, document, data.find(b"#! DOC", entry[0]))
                document = []
            document.append(entry)
        yield from _with_shared_marks(data, document, len(data))

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        shared = [
            (chaki.Mark(kind, False, label, numbers, tuple(map(tuple, attributes)), 1), ids)
            for kind, label, numbers, attributes, ids in json.loads(frame or "[]")
        ]
        return [sentence_of(Lattice.of(block), shared) for block in blocks]

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        is_plain = not (any(context.frame for context in contexts) or self.too_large(blocks))
        if is_plain and (table := cabocha_table.table(blocks)):
            return table
        return super().table(blocks, contexts)

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        return cabocha_patch.patch_cells(block, cells)

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        return cabocha_patch.settled(before, after)

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        return cabocha_patch.patch(block, before, after)

    def entangles(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
        if any(piece.context.frame for piece in pieces):
            return list(map(chaki_patch.footprint, before)) != list(map(chaki_patch.footprint, after))
        return any(chaki_patch.scopes(sentence)[1] != ((), (), ()) for sentence in after if sentence.spans)

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        if self.entangles([Piece(block, context)], [before], [after]):
            raise NotStorable(tr("ChaKi counts segments from the start of the document, so all of that must follow."))
        return super().rewrite(block, context, before, after)

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        return super().rewrite_run(pieces, before, chaki_patch.rehomed(after))

    def patch_run(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Piece]:
        if not self.entangles(pieces, before, after):
            return super().patch_run(pieces, before, after)
        old = b"".join(piece.block for piece in pieces)
        if _pieces(old) != list(pieces):
            raise NotStorable(tr("Some SEGMENT, LINK or GROUP lines of this document stand apart from its sentences."))
        bare = [piece._replace(context=Context()) for piece in pieces]
        patched = super().patch_run(bare, *([chaki_patch.local(one) for one in run] for run in (before, after)))
        return _pieces(chaki_patch.with_shared_marks(old, b"".join(piece.block for piece in patched), after))

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        return chaki_patch.without_shared_marks(block), self.without_header(block)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return cabocha_patch.merge(first, second)

    def blank(self, like: bytes, frame: str) -> bytes:
        return chaki_patch.without_shared_marks(self.without_header(like))

    def without_header(self, block: bytes) -> bytes:
        lines = Lines(super().without_header(block))
        lines.remove(*cabocha_patch.header_places(Lattice.of(block)))
        return lines.result()

    def bequeath(self, block: bytes, heir: bytes, same_document: bool) -> bytes:
        old, lines = Lines(block), Lines(heir)
        header = [old[place] for place in cabocha_patch.header_places(Lattice.of(block))]
        lines.insert(0, header if same_document else [line for line in header if line.startswith("#! DOCID")])
        return super().bequeath(block, lines.result(), same_document)

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        block = chaki_patch.with_header(first.block, after.meta)
        self._verify_header(after, chaki.read_document(Lines(block), {}))
        return markup, block

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return cabocha_export.write(documents, dropped)


def _entries(data: Data) -> Iterator[Entry]:
    """Empty sentences are not sentences: their lines go with the next one that has a token."""
    start = searched = 0
    names: dict[str, str] = {}
    for eos in EOS_LINE.finditer(data):
        end = min(eos.end() + 1, len(data))
        if _TO_TOKEN.match(data, searched, end):
            if closing := _CLOSING_MARKS.match(data, end):  # They belong to the document that ends here.
                end = closing.end()
            document = None
            if data.find(b"#! DOC", start, end) >= 0:
                last = data.find(b"\n", data.rfind(b"#", start, end), end)
                lines = (
                    data[start : last if last > 0 else end].decode(errors="replace").removeprefix("\ufeff").split("\n")
                )
                document = chaki.read_document(lines, names)
            yield start, end, Context(), document
            start = end
        searched = end
    _check_rest(data, start)


def _pieces(document: bytes) -> list[Piece]:
    entries = _with_shared_marks(document, list(_entries(document)), len(document))
    return [Piece(document[start:end], context) for start, end, context, _ in entries]


def _check_rest(data: Data, start: int) -> None:
    """After the last sentence there may be only empty ones and comments."""
    try:
        rest = Lattice.of(data[start:])
    except Malformed as error:
        if not start and not _TO_TOKEN.match(data) and not _START.match(data[:4096]):
            raise Malformed(tr("this is not a CaboCha lattice, the form that “cabocha -f1” writes")) from None
        line = error.line + line_at(data, start) - 1
        is_cut_off = line == line_at(data, len(data))
        is_asking = error.cause.endswith(("?", "？"))
        cause = tr("{}; is the file cut off?", error.cause) if is_cut_off and not is_asking else error.cause
        raise Malformed(cause, line) from None
    if rest.rows or rest.chunks:
        raise Malformed(tr("the last sentence has no EOS; is the file cut off?"), line_at(data, len(data) - 1))


def _with_shared_marks(data: Data, entries: Sequence[Entry], end: int) -> Iterator[Entry]:
    """Hand each mark that counts through the document to the sentence in which it starts."""
    if not entries:
        return
    start = max(entries[0][0], data.find(b"#! DOC", *entries[0][:2]))
    try:
        lattice = Lattice.of(data[start:end], numbered=False)
        marks = chaki.resolve(lattice.marks, local=False)
        edges = chaki.offsets(row[0] for row in lattice.rows)
        for mark, _ in marks:
            if mark.kind == "SEGMENT" and not 0 <= mark.numbers[0] <= mark.numbers[1] <= edges[-1]:
                raise Malformed(tr("this segment lies outside its document"), mark.line)
    except Malformed as error:
        raise Malformed(error.cause, error.line + line_at(data, start) - 1) from None
    sizes = (len(_TOKEN_LINE.findall(data[first:last])) for first, last, _, _ in entries[:-1])
    firsts = [edges[min(token, len(edges) - 1)] for token in accumulate(sizes, initial=0)]
    homes = {ids[0]: bisect_right(firsts, m.numbers[0]) - 1 for m, ids in marks if m.kind == "SEGMENT"}
    frames: list[list[object]] = [[] for _ in entries]
    for mark, ids in marks:
        home = homes[ids[0]]
        numbers = [number - firsts[home] for number in mark.numbers] if mark.kind == "SEGMENT" else []
        frames[home].append((mark.kind, mark.label, numbers, mark.attributes, ids))
    for (first, last, _, document), frame in zip(entries, frames, strict=True):
        yield first, last, Context(json.dumps(frame) if marks else ""), document
