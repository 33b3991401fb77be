"""One version of a file as a row of cells, which are its sentences and the lines and tags between them."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusgui.base.errors import CorpusError, Malformed, unreadable
from corpusgui.base.language import tr
from corpusgui.formats import registry, source
from corpusgui.formats.base import Context, Format, Piece, line_at
from corpusgui.formats.lines import line_end
from corpusgui.formats.settings import Reading
from corpusgui.model import sequences
from corpusgui.model.alignment import Pair
from corpusgui.model.pairing import Wording, paired
from corpusgui.model.sentence import Sentence
from corpusgui.model.sequences import part

PARTS = re.compile(rb"\s*<[^<>]*>|[^\n][^<\n]*\n?|\n")
"""Tags and lines. No encoding that is read has these bytes inside a character."""


class Cell(NamedTuple):
    block: bytes
    lead: bytes = b""
    trail: bytes = b""
    context: Context | None = None
    """None between sentences. What a sentence inherits is left out, since that is merged where it is written."""
    starts_document: bool = False

    @property
    def content(self) -> bytes:
        return self.lead + self.block + self.trail

    @property
    def piece(self) -> Piece:
        return Piece(self.block, self.context or Context())


class Stored(NamedTuple):
    """A file with its edges set apart, so that its first and last sentences are like all others."""

    name: str
    format: Format | None
    wide: str | None
    mark: bytes
    body: bytes
    ending: bytes

    @staticmethod
    def read(path: Path, reading: Reading, name: str, file_name: str) -> "Stored":
        try:
            head, wide, encoding = source.head(path, reading.encoding)
            format = registry.by_content(head, reading._replace(encoding=encoding), file_name) if head.strip() else None
            data = bytes(source.contents(path, wide))
        except OSError as error:
            raise unreadable(path, error) from None
        except Malformed as error:
            raise CorpusError(f"{name}, {error}.") from None
        mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
        body = data[len(mark) :].rstrip(b"\r\n")
        return Stored(name, format, wide, mark, body and body + line_end(data) * 2, data[len(mark) + len(body) :])

    @property
    def data(self) -> bytes:
        """As the formats see it."""
        return self.mark + self.body.rstrip(b"\r\n") + self.ending


class Edition:
    def __init__(self, stored: Stored, format: Format) -> None:
        self._stored, self.format, self._read = stored, format, dict[Piece, Sentence]()
        self.cells: list[Cell] = []
        data, done = stored.body, 0
        try:
            entries = list(format.outline(data, lambda at, cause: None)) if data else []
        except Malformed as error:
            raise CorpusError(f"{stored.name}, {error}.") from None
        limits = [*(entry[0] for entry in entries[1:]), len(data)]
        for (start, end, context, document), limit in zip(entries, limits, strict=False):
            lead, trail = format.padding(data[done:start], data[end:limit])
            header = _header(format, data[start:end], context.frame) if document and not lead else b""
            start += len(header)
            self.cells += map(Cell, PARTS.findall(data[done : start - len(lead)]))
            self.cells.append(Cell(data[start:end], lead, trail, Context(context.frame), bool(document)))
            done = end + len(trail)
        self.cells += map(
            Cell, PARTS.findall(data[done:].rstrip(b"\r\n") + line_end(data) if data[done:].strip() else b"")
        )

    def sentences(self, cells: Sequence[Cell]) -> list[Sentence]:
        own = [cell for cell in cells if cell.context]
        if new := [cell for cell in own if cell.piece not in self._read]:
            pieces = [cell.piece for cell in new]
            try:
                self._read.update(zip(pieces, self.format.read(*zip(*pieces, strict=True)), strict=True))
            except Malformed as error:
                data = self._stored.body
                line = line_at(data, data.find(new[error.block].block)) + error.line - 1
                raise CorpusError(tr("{}, line {}: {}.", self._stored.name, line, error.cause)) from None
        return [self._read[cell.piece] for cell in own]

    def changes(self, other: "Edition") -> Iterator[Pair]:
        """From these cells to the other's. A sentence that was edited, split or joined is a change of its own."""
        a = b = 0
        ends = (range(len(own.cells), len(own.cells)) for own in (self, other))
        for pair in (*self._counterparts(other), Pair(*ends)):
            left, right = self.cells[a : pair.left.start], other.cells[b : pair.right.start]
            if left or right:
                yield from (sequences.shifted(own, a, b) for own in _added_and_removed(left, right))
            if contents(part(self.cells, pair.left)) != contents(part(other.cells, pair.right)):
                yield pair
            a, b = pair.left.stop, pair.right.stop

    def _counterparts(self, other: "Edition") -> list[Pair]:
        """Only the sentences that differ or repeat are parsed."""
        own, theirs = ([n for n, cell in enumerate(side.cells) if cell.context] for side in (self, other))
        same = sequences.anchors([self.cells[n].block for n in own], [other.cells[n].block for n in theirs])
        found = [([own[i]], [theirs[j]]) for i, j in same]
        for a, b in sequences.between(same, len(own), len(theirs)):
            left, right = part(own, a), part(theirs, b)
            pairs = paired(self._wordings(left), other._wordings(right))
            found += ((list(part(left, x)), list(part(right, y))) for x, y in pairs if x and y)
        return [Pair(range(x[0], x[-1] + 1), range(y[0], y[-1] + 1)) for x, y in sorted(found)]

    def _wordings(self, places: Sequence[int]) -> list[Wording]:
        return list(map(Wording.of, self.sentences([self.cells[place] for place in places])))


def contents(cells: Sequence[Cell]) -> bytes:
    return b"".join(cell.content for cell in cells)


def _header(format: Format, block: bytes, frame: str) -> bytes:
    """A first sentence's lines up to the last of its document's, unless its id is among them.

    Merged apart, they stay first whichever sentences come and go.
    """
    lines, own = block.splitlines(keepends=True), format.without_header(block).splitlines(keepends=True)
    while own and own[-1] == lines[-1]:
        del own[-1], lines[-1]
    header = b"".join(lines)
    with suppress(Malformed):
        if not own or len({sentence.id for sentence in format.parse([block, block[len(header) :]], frame)}) == 1:
            return header
    return b""


def _added_and_removed(left: Sequence[Cell], right: Sequence[Cell]) -> Iterator[Pair]:
    """Sentences that go with the markup around them go as one, so that nothing can be added among them."""
    keys = ([object() if cell.context else cell.block for cell in side] for side in (left, right))
    for old, new in sequences.changes(*keys):
        if all(cell.context for cell in (*part(left, old), *part(right, new))):
            yield from (Pair(range(n, n + 1), new[:0]) for n in old)
            yield from [Pair(range(old.stop, old.stop), new)] * bool(new)
        else:
            yield Pair(old, new)
