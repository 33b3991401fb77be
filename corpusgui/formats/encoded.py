"""A format of lines in an encoding other than UTF-8, such as Shift_JIS.

The blocks are the file's own bytes, and the format inside sees them as UTF-8. Decoding loses something: cp932 has
two spellings for some 400 characters. So what an edit leaves alone is taken from the old bytes, and not encoded again.
"""

import codecs
import io
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import base
from corpusgui.formats.base import Context, Data, Documents, Entry, Format, Padding, Piece, Warn
from corpusgui.formats.source import decode
from corpusgui.model.layers import Document
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table


class Encoded(Format):
    def __init__(self, inner: Format, encoding: str) -> None:
        self.name = f"{inner.name} ({encoding})"
        self.title, self.extensions, self.restated = inner.title, inner.extensions, inner.restated
        self.batch, self.counts_sentences = inner.batch, inner.counts_sentences
        self.inner = inner
        self.encoding = encoding

    def recognises(self, head: bytes) -> bool:
        return self.inner.recognises(self._loosely(head))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        text = self._seen_in_pieces(data)
        sentences, warnings = _Cursor(text, data, self.encoding), _Cursor(text, data, self.encoding)
        for start, end, context, document in self.inner.outline(text, lambda at, cause: warn(warnings.to(at), cause)):
            yield sentences.to(start), sentences.to(end), context, document

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return self.inner.parse(self._all_seen(blocks), frame)

    def read(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> list[Sentence]:
        return self.inner.read(self._all_seen(blocks), contexts)

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        return self.inner.tabulate(sentences)

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        return self.inner.table(self._all_seen(blocks), contexts)

    def text_of(self, piece: Piece) -> str:
        return self.inner.text_of(self._pieces([piece])[0])

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return self.inner.write(documents, dropped)

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        return self._stored(self.inner.patch(self._seen(block), frame, before, after), block)

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        patched, result = self.inner.rewrite(self._seen(block), context, before, after)
        return self._stored(patched, block), result

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        results = self.inner.rewrite_run(self._pieces(pieces), before, after)
        olds = [piece.block for piece in pieces]
        if len(olds) != len(results):
            olds = [b"".join(olds)] * len(results)
        return [
            (piece._replace(block=self._stored(piece.block, old)), sentence)
            for (piece, sentence), old in zip(results, olds, strict=True)
        ]

    def entangles(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
        return self.inner.entangles(self._pieces(pieces), before, after)

    def padding(self, before: bytes, after: bytes) -> Padding:
        return self.inner.padding(before, after)

    def padding_after(self, block: bytes, own: Padding) -> Padding:
        return self.inner.padding_after(self._seen(block), own)

    def bequeath(self, block: bytes, heir: bytes, same_document: bool) -> bytes:
        return self._stored(self.inner.bequeath(self._seen(block), self._seen(heir), same_document), block + heir)

    def header_range(self, gap: bytes) -> tuple[int, int]:
        text = self._seen(gap)
        start, end = map(_Cursor(text, gap, self.encoding).to, self.inner.header_range(text))
        return start, end

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        new_markup, block = self.inner.patch_header(self._seen(markup), self._pieces([first])[0], before, after)
        return self._stored(new_markup, markup), self._stored(block, first.block)

    def _loosely(self, data: bytes) -> bytes:
        return data.decode(self.encoding, "replace").encode()

    def _seen(self, data: bytes) -> bytes:
        return decode(data, self.encoding).encode()

    def _seen_in_pieces(self, data: Data) -> bytes:
        """A whole file at once would take four times its size in memory."""
        result = io.BytesIO()
        try:
            result.writelines(map(str.encode, codecs.iterdecode(base.pieces(data), self.encoding)))
        except UnicodeDecodeError:
            return self._seen(data[:])  # This fails too, and names the line.
        return result.getvalue()

    def _all_seen(self, blocks: Sequence[bytes]) -> list[bytes]:
        seen: list[bytes] = []
        for block in blocks:
            try:
                seen.append(self._seen(block))
            except Malformed as error:
                raise Malformed(error.cause, error.line, len(seen)) from None
        return seen

    def _pieces(self, pieces: Sequence[Piece]) -> list[Piece]:
        return [piece._replace(block=self._seen(piece.block)) for piece in pieces]

    def _stored(self, new: bytes, old: bytes) -> bytes:
        """The new UTF-8 in the file's encoding, spelled as in the old bytes."""
        text, known = new.decode(), decode(old, self.encoding)
        for character in sorted(set(text).difference(known)):
            self._check(character)
        if known.encode(self.encoding, "replace") == old:
            return text.encode(self.encoding)
        raw, wanted, lines = old.split(b"\n"), text.split("\n"), []
        anywhere = self._spellings(old)
        for kind, start, end, first, last in SequenceMatcher(None, known.split("\n"), wanted).get_opcodes():
            if kind == "equal":
                lines += raw[start:end]
                continue
            own = anywhere | self._spellings(b"".join(raw[start:end]))
            lines += (b"".join(own.get(c) or c.encode(self.encoding) for c in line) for line in wanted[first:last])
        return b"\n".join(lines)

    def _spellings(self, data: bytes) -> dict[str, bytes]:
        decoder, found, start = codecs.getincrementaldecoder(self.encoding)(), {}, 0
        for end in range(1, len(data) + 1):
            if character := decoder.decode(data[end - 1 : end]):
                found[character], start = data[start:end], end
        return found

    def _check(self, character: str) -> None:
        """Encoding quietly turns some characters into others that look alike."""
        if character.encode(self.encoding, "replace").decode(self.encoding) != character:
            named = f"{quoted(character)} (U+{ord(character):04X})"
            raise NotStorable(tr("This file is in {}, which has no character {}.", self.encoding, named))


class _Cursor:
    """Turns offsets in the UTF-8 into offsets in the file. It is quick while they rise."""

    def __init__(self, text: bytes, data: Data, encoding: str) -> None:
        self._text, self._data, self._encoding = text, data, encoding
        self._seen = self._stored = 0

    def to(self, offset: int) -> int:
        if offset < self._seen:
            self._seen = self._stored = 0
        passed = self._text[self._seen : offset].decode(errors="ignore")
        end = self._stored + len(passed.encode(self._encoding, "replace"))
        # EUC-JP also has a longer spelling of the tilde.
        while (short := len(passed) - len(self._data[self._stored : end].decode(self._encoding, "ignore"))) > 0:
            end += short
        self._seen, self._stored = self._seen + len(passed.encode()), end
        return end
