"""CaboCha lattices, with ChaKi's extended lines and NINJAL's long-unit words."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.formats import cabocha_export, chaki, mecab
from corpusgui.formats.alignment import changed_rows, changed_tokens
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn, line_at
from corpusgui.formats.bunsetsu import BUNSETSU, LONG_UNITS
from corpusgui.formats.lines import LineFormat, check_line_ends, text_of_block, unexpected, with_content
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence

_START = re.compile(
    rb"(?:(?:EOS)?[ \t\r]*+\n|#(?!! DOC)(?:! .*+|[^\t\n]*+)\n)*+"
    rb"(?:#! DOC|\* +\d+ +-?\d.*+\n(?:(?:#!|\*) .*+\n)*?[^\t\n]*+\t)"
)
_EOS = re.compile(rb"\nEOS[ \t\r]*+(?=\n|\Z)")
_TOKEN_LINE = re.compile(rb"^(?!#! |\xef\xbb\xbf#! )[^\t\n]*\t[^\n]*\S", re.MULTILINE)
_DOCUMENT_WIDE = re.compile(rb"#! (?:SEGMENT|LINK|GROUP)[ \t]")
# Some analysers write a negative function head.
_CHUNK = re.compile(
    r"\* +([0-9]{1,9}) +(-1|[0-9]{1,9})((?:[^\s\d]\S*)?)(?: +(-?[0-9]{1,9})/(-?[0-9]{1,9}))?(?: +(\S.*))?"
)


class Cabocha(LineFormat):
    name = "cabocha"
    title = "CaboCha"
    extensions = (".cabocha",)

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
        return [_sentence(_Lattice.read(text_of_block(block)), shared) for block in blocks]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        if len(before) != len(after):
            return block
        edges = chaki.offsets(after.words)
        if frame and edges[-1] != chaki.offsets(before.words)[-1]:
            raise NotStorable("This document has segments counted from its start, so its text cannot change length.")
        lattice = _Lattice.read(text_of_block(block))
        lines = block.decode().split("\n")
        rows = [list(row) for row in lattice.rows]
        _patch_tokens(rows, before, after)
        _patch_long_units(rows, before, after)
        for token, _, _ in changed_rows(list(map(tuple, lattice.rows)), list(map(tuple, rows))):
            at = lattice.token_lines[token] - 1
            lines[at] = with_content(lines[at], "\t".join(rows[token]))
        for number, chunk in _changed_chunks(before, after, BUNSETSU):
            at = lattice.chunk_lines[number] - 1
            start, end = re.search(r"\* +\d+ +(\S+)", lines[at]).span(1)  # type: ignore[union-attr]
            lines[at] = f"{lines[at][:start]}{chunk.head}{chunk.relation}{lines[at][end:]}"
        segments = [mark for mark in lattice.marks if mark.local and mark.kind == "SEGMENT"]
        for mark, span in zip(segments, after.spans, strict=False):
            if list(extent := chaki.extent(span, edges)) != mark.numbers:
                lines[mark.line - 1] = chaki.moved_segment(lines[mark.line - 1], *extent)
        return "\n".join(lines).encode()

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        return cabocha_export.write(documents, dropped)


@dataclass
class _Lattice:
    """The lines of a sentence, sorted by kind. Line numbers count from 1."""

    rows: list[list[str]] = field(default_factory=list)
    token_lines: list[int] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)
    chunk_lines: list[int] = field(default_factory=list)
    marks: list[chaki.Mark] = field(default_factory=list)
    meta: list[tuple[str, str | None]] = field(default_factory=list)

    @staticmethod
    def read(text: str, numbered: bool = True) -> "_Lattice":
        self = _Lattice()
        previous = ""  # The last line that was not an ATTR line: the one that an ATTR belongs to.
        for number, line in enumerate(text.split("\n"), 1):
            # A token can be *, # or EOS, so the TAB decides first.
            if "\t" in line and not line.startswith("#! ") and line.partition("\t")[2].strip(" \t"):
                self.rows.append(line.split("\t"))
                self.token_lines.append(number)
                line = ""
            elif line.startswith("* "):
                self._add_chunk(line, number, numbered)
            elif line.startswith("#"):
                if self._add_attribute(line, previous):
                    continue
                self._add_extension(line, number)
            elif line.strip(" \t") not in ("", "EOS", "EOT"):
                raise unexpected(line, number, "expected a chunk line, a word with a tab after it, or EOS")
            previous = line
        return self

    def _add_chunk(self, line: str, number: int, numbered: bool) -> None:
        found = _CHUNK.fullmatch(line.rstrip())
        if not found:
            raise Malformed("expected a chunk line such as “* 0 1D 0/1 0.5”", number)
        if numbered and int(found[1]) != len(self.chunks):
            raise Malformed(f"expected chunk {len(self.chunks)}, found {found[1]}; is an EOS missing?", number)
        content, function = (None, None) if found[4] is None else (int(found[4]), int(found[5]))
        score = (("score", found[6]),) if found[6] else ()
        self.chunks.append(Chunk(len(self.rows), 0, "", content, function, int(found[2]), found[3], score))
        self.chunk_lines.append(number)

    def _add_attribute(self, line: str, previous: str) -> bool:
        pair = chaki.read_attribute(line)
        if pair and previous.startswith("* "):
            self.chunks[-1] = self.chunks[-1]._replace(attributes=self.chunks[-1].attributes + pair)
        elif pair and chaki.is_mark(previous):
            self.marks[-1] = self.marks[-1]._replace(attributes=self.marks[-1].attributes + pair)
        elif not (pair and chaki.is_document_line(previous)):
            return False
        return True

    def _add_extension(self, line: str, number: int) -> None:
        if chaki.is_mark(line):
            self.marks.append(chaki.read_mark(line, number))
        elif not chaki.is_document_line(line):
            self.meta.append((line[1:].strip(), None))
        elif identifier := chaki.sentence_id(line):
            self.meta.append(("sent_id", identifier))


def _entries(data: Data) -> Iterator[Entry]:
    """Empty sentences are not sentences: their lines go with the next one that has a token."""
    start = searched = 0
    names: dict[str, str] = {}
    for eos in _EOS.finditer(data):
        end = min(eos.end() + 1, len(data))
        if _TOKEN_LINE.search(data, searched, end):
            document = None
            if data.find(b"#! DOC", start, end) >= 0:
                lines = data[start:end].decode(errors="replace").removeprefix("\ufeff").split("\n")
                document = chaki.read_document(lines, names)
            yield start, end, Context(), document
            start = end
        searched = end
    _check_rest(data, start)


def _check_rest(data: Data, start: int) -> None:
    """After the last sentence there may be only empty ones and comments."""
    try:
        rest = _Lattice.read(text_of_block(data[start:]))
    except Malformed as error:
        if not start and not _TOKEN_LINE.search(data) and not _START.match(data[:4096]):
            raise Malformed("this is not a CaboCha lattice, the form that “cabocha -f1” writes") from None
        raise Malformed(error.cause, error.line + line_at(data, start) - 1) from None
    if rest.rows or rest.chunks:
        raise Malformed("the last sentence has no EOS; is the file cut off?", line_at(data, len(data) - 1))


def _with_shared_marks(data: Data, entries: Sequence[Entry], end: int) -> Iterator[Entry]:
    """Hand each mark that counts through the document to the sentence in which it starts."""
    if not entries:
        return
    start = max(entries[0][0], data.find(b"#! DOC", *entries[0][:2]))
    try:
        lattice = _Lattice.read(text_of_block(data[start:end]), numbered=False)
        marks = chaki.resolve(lattice.marks, local=False)
        edges = chaki.offsets(row[0] for row in lattice.rows)
        for mark, _ in marks:
            if mark.kind == "SEGMENT" and not 0 <= mark.numbers[0] <= mark.numbers[1] <= edges[-1]:
                raise Malformed("this segment lies outside its document", mark.line)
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


def _sentence(lattice: _Lattice, shared: list[tuple[chaki.Mark, list[str]]]) -> Sentence:
    rows = lattice.rows
    words = tuple([row[0] for row in rows])
    values = [mecab.read(row[1], row[0]) for row in rows]
    layouts = dict.fromkeys(map(tuple, values))
    if len(layouts) > 1:
        blank = {name: ABSENT for layout in layouts for name in layout}
        values = [blank | own for own in values]  # type: ignore[operator]
    columns = {
        "word": words,
        **dict(zip(values[0] if values else (), zip(*[own.values() for own in values], strict=True), strict=True)),
    }
    for name, width in ("ne", 3), ("boundary", 5):
        if any(len(row) == width for row in rows):
            columns[name] = tuple(row[-1] if len(row) == width and row[-1] else ABSENT for row in rows)
    ends = [*(chunk.start for chunk in lattice.chunks[1:]), len(rows)]
    chunks = tuple(Chunk(chunk.start, end, *chunk[2:]) for chunk, end in zip(lattice.chunks, ends, strict=False))
    layers = (ChunkLayer(BUNSETSU, chunks), ChunkLayer(LONG_UNITS, _long_units(rows)))
    marks = chaki.resolve(lattice.marks, local=True) + shared
    spans, links, groups = chaki.layers(marks, words) if marks else ((), (), ())
    present = tuple(layer for layer in layers if layer.chunks)
    return Sentence(columns, tuple(lattice.meta), present, spans=spans, links=links, groups=groups)


def _long_units(rows: Sequence[Sequence[str]]) -> tuple[Chunk, ...]:
    starts = [i for i, row in enumerate(rows) if len(row) >= 4 and row[2]]
    units = []
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        values = mecab.read(rows[start][3], rows[start][2], mecab.LONG_UNIT)
        attributes = tuple(pair for pair in values.items() if pair[0] != "xpos" and pair[1] != ABSENT)
        units.append(Chunk(start, end, "" if values["xpos"] == ABSENT else values["xpos"], attributes=attributes))
    return tuple(units)


def _patch_tokens(rows: list[list[str]], before: Sentence, after: Sentence) -> None:
    changes: dict[int, dict[str, str]] = {}
    for name, tokens in changed_tokens(before, after).items():
        for token in tokens:
            changes.setdefault(token, {})[name] = after.stored(name)[token]
    for token, values in changes.items():
        row = rows[token]
        if "ne" in values and len(row) <= 3:
            row[2:] = [] if (entity := values.pop("ne")) == ABSENT else [entity]
        if "boundary" in values and len(row) == 5:
            row[4] = "" if (boundary := values.pop("boundary")) == ABSENT else boundary
        row[1] = mecab.update(row[1], row[0], values, absent="" if len(row) == 5 else "*")
        row[0] = values.get("word", row[0])


def _patch_long_units(rows: list[list[str]], before: Sentence, after: Sentence) -> None:
    for _, unit in _changed_chunks(before, after, LONG_UNITS):
        if len(row := rows[unit.start]) >= 4:
            row[3] = mecab.update(row[3], row[2], {"xpos": unit.label or ABSENT}, mecab.LONG_UNIT, "")
    layer = before.layer(LONG_UNITS)
    for start, end, *_ in layer.chunks if layer and before.words != after.words else ():
        if rows[start][2] == "".join(before.words[start:end]):
            word = "".join(after.words[start:end])
            rows[start][2:4] = word, mecab.update(rows[start][3], rows[start][2], {"word": word}, mecab.LONG_UNIT)


def _changed_chunks(before: Sentence, after: Sentence, name: str) -> Iterator[tuple[int, Chunk]]:
    old, new = before.layer(name), after.layer(name)
    if old and new:
        for number, (was, now) in enumerate(zip(old.chunks, new.chunks, strict=False)):
            if was != now:
                yield number, now._replace(head=ROOT) if now.head is None else now
