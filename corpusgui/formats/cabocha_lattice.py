"""The lines of one sentence in a CaboCha file, and the sentence that they make."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats import chaki, mecab
from corpusgui.formats.lines import text_of_block, unexpected
from corpusgui.model.chunk_marks import BUNSETSU, LONG_UNITS
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence

# Some analysers write a negative function head.
CHUNK = re.compile(
    r"\* +([0-9]{1,9}) +(-1|[0-9]{1,9})((?:[^\s\d]\S*)?)(?: +(-?[0-9]{1,9})/(-?[0-9]{1,9}))?(?: +(\S.*))?"
)
TOKEN = re.compile(r"(?!#! )[^\t]*+\t[ \t]*+.")
LAST_CELLS = {3: "ne", 5: "boundary"}
"""What the last cell of a word's line is, by the number of cells."""


def is_token(line: str) -> bool:
    """A token can be *, # or EOS, so the TAB decides."""
    return bool(TOKEN.match(line))


@dataclass
class Lattice:
    """The lines of a sentence, sorted by kind. Line numbers count from 1."""

    rows: list[list[str]] = field(default_factory=list)
    token_lines: list[int] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)
    chunk_lines: list[int] = field(default_factory=list)
    """Each chunk's own line."""
    marks: list[chaki.Mark] = field(default_factory=list)
    attribute_lines: dict[int, list[int]] = field(default_factory=dict)
    """The ATTR lines of each chunk's, mark's or document's line that has some."""
    document_lines: list[int] = field(default_factory=list)
    comment_lines: list[int] = field(default_factory=list)
    end_lines: list[int] = field(default_factory=list)
    """The EOS lines, of empty sentences too."""
    meta: list[tuple[str, str | None]] = field(default_factory=list)

    @staticmethod
    def read(text: str, numbered: bool = True) -> "Lattice":
        self = Lattice()
        previous, owner = "", 0  # The last line that was not an ATTR line: the one that an ATTR belongs to.
        for number, line in enumerate(text.split("\n"), 1):
            if line[:2] == "#!" and chaki.MISSPACED.match(line):
                raise Malformed(tr("this “#!” line has a no-break or wide space; make it a plain space"), number)
            if is_token(line):
                self.rows.append(line.split("\t"))
                self.token_lines.append(number)
                line = ""
            elif line.startswith("* "):
                self._add_chunk(line, number, numbered)
            elif line.startswith("#"):
                if self._add_attribute(line, previous):
                    self.attribute_lines.setdefault(owner, []).append(number)
                    continue
                self._add_extension(line, number)
            elif line.strip(" \t") in ("EOS", "EOT"):
                self.end_lines.append(number)
            elif line.strip(" \t"):
                raise unexpected(line, number, tr("expected a chunk line, a word with a tab after it, or EOS"))
            previous, owner = line, number
        return self

    @staticmethod
    def of(block: bytes, numbered: bool = True) -> "Lattice":
        return Lattice.read(text_of_block(block), numbered)

    def places(self, numbers: Iterable[int]) -> list[int]:
        """These lines and their ATTR lines, in order and counted from 0."""
        return sorted(n - 1 for number in numbers for n in (number, *self.attribute_lines.get(number, ())))

    def _add_chunk(self, line: str, number: int, numbered: bool) -> None:
        found = CHUNK.fullmatch(line.rstrip())
        if not found:
            raise Malformed(tr("expected a chunk line such as “* 0 1D 0/1 0.5”"), number)
        if numbered and int(found[1]) != len(self.chunks):
            raise Malformed(tr("expected chunk {}, found {}; is an EOS missing?", len(self.chunks), found[1]), number)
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
            self.comment_lines.append(number)
        else:
            self.document_lines.append(number)
            if identifier := chaki.sentence_id(line):
                self.meta.append(("sent_id", identifier))


def sentence_of(lattice: Lattice, shared: list[tuple[chaki.Mark, list[str]]]) -> Sentence:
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
    for width, name in LAST_CELLS.items():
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
