"""Formats in which a sentence is a list of rows, a row a line. They are patched and exported in one way."""

import codecs
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats import readback
from corpusgui.formats.alignment import origins
from corpusgui.formats.base import Data, Documents, Format, describe, line_at, with_tokens
from corpusgui.formats.lines import LineFormat, Lines, check_line_ends, flattened, text_of_block, unexpected
from corpusgui.model import trees
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import LAYERS, Sentence

Row = tuple[str, ...]
"""The cells of a line, as they are written."""

EOS_LINE = re.compile(rb"\nEOS[ \t\r]*+(?=\n|\Z)")
NOTHING = re.compile(rb"(?>(?:EOS)?[ \t\r]*+(?:\n|\Z))*+")
_CONTROL = re.compile("[\0\t\n\r]")


class Rows(LineFormat):
    separator = "\t"
    trailing = ""
    """The characters at the end of a line that say nothing."""

    @abstractmethod
    def sentence(self, text: str, frame: str) -> Sentence:
        """Read the text of one sentence."""

    @abstractmethod
    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        """A row for each of the lines that `places` finds."""

    def places(self, lines: Lines) -> list[int]:
        return [number for number, line in enumerate(lines) if line.strip(" \t")]

    def spelled(self, row: Row, frame: str) -> str:
        return self.separator.join(row)

    def respelled(self, line: str, old: Row, new: Row, frame: str) -> str:
        """A line that we would write as `old`, made to say `new`. The cells that are the same keep their spelling."""
        return self.spelled(merged(line.split(self.separator), old, new), frame)

    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        return [self.sentence(text_of_block(block), frame) for block in blocks]

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        lines = Lines(block, self.trailing)
        self.update(lines, self.places(lines), self.rows(before, frame), self.rows(after, frame), frame)
        return lines.result()

    def update(self, lines: Lines, places: Sequence[int], old: Sequence[Row], new: Sequence[Row], frame: str) -> None:
        known = dict(zip(old, map(lines.__getitem__, places), strict=True))

        def content(origin: int | None, row: Row) -> str | None:
            if origin is None:
                return known.get(row) or self.spelled(row, frame)
            if old[origin] == row:
                return None
            return known.get(row) or self.respelled(lines[places[origin]], old[origin], row, frame)

        found = origins(old, new)
        lines.arrange(places, found, list(map(content, found, new)), len(lines))

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return first + second

    def spelled_out(self, sentence: Sentence, frame: str) -> str:
        return "".join([self.spelled(row, frame) + "\n" for row in self.rows(sentence, frame)])


class Ended(Rows):
    """The output of a Japanese analyser: a line that says EOS ends each sentence."""

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        return first[: first.rindex(b"EOS")] + second


def merged(cells: Sequence[str], old: Row, new: Row) -> Row:
    if not len(cells) == len(old) == len(new):
        return new
    return tuple(cell if was == now else now for cell, was, now in zip(cells, old, new, strict=True))


def first_byte(data: Data) -> int:
    check_line_ends(data[:4096])
    return len(codecs.BOM_UTF8) * (data[:3] == codecs.BOM_UTF8)


def ended_blocks(data: Data, wordless: re.Pattern[bytes]) -> Iterator[tuple[int, int]]:
    """The sentences that end in EOS. `wordless` matches the lines that may be all there is to an empty one."""
    start = first_byte(data)
    for eos in EOS_LINE.finditer(data):
        end = min(eos.end() + 1, len(data))
        if wordless.match(data, start).end() <= eos.start():  # type: ignore[union-attr]
            yield NOTHING.match(data, start).end(), end  # type: ignore[union-attr]
        start = end
    start = wordless.match(data, start).end()  # type: ignore[union-attr]
    if rest := data[start : start + 80].strip():
        line = line_at(data, len(data) - 1)
        raise unexpected(rest.decode(errors="replace"), line, tr("the last sentence has no EOS; is the file cut off?"))


def sample_lines(head: bytes, limit: int = 400) -> list[str]:
    """The first whole lines of a file, for recognising it."""
    lines = head.decode(errors="replace").split("\n", limit)
    return [line.rstrip("\r") for line in (lines[:-1] if len(lines) > limit or len(head) > 60_000 else lines)]


def split_lines(text: str) -> list[str]:
    """Without the spaces that an editor may leave at their ends."""
    lines = text.rstrip("\n ").split("\n")
    return [line.rstrip(" ") for line in lines] if " \n" in text else lines


def cells_of(sentence: Sentence, name: str, absent: str) -> Sequence[str]:
    return [absent if value == ABSENT else value for value in sentence.stored(name)]


def values_of(cells: Iterable[str], absent: str = "") -> tuple[str, ...]:
    return tuple([ABSENT if cell == absent else cell for cell in cells])


def exportable(sentences: Iterable[Sentence], dropped: set[str], spaces: str = " ") -> Iterator[Sentence]:
    """Sentences whose values are fit for cells. Where `spaces` is given, it takes the place of each space."""
    for sentence in with_tokens(sentences, dropped):
        columns = dict(sentence.columns)
        for name, column in columns.items():
            whole = "".join(column)
            if _CONTROL.search(whole) or not all(column) or (spaces != " " and " " in whole):
                flat = [flattened(value, dropped) or ABSENT for value in column]
                columns[name] = tuple(value.replace(" ", spaces) for value in flat)
                if list(columns[name]) != flat:
                    dropped.add(tr("spaces in values (written {})", spaces))
        yield replace(sentence, columns=columns)


def with_main_tag(sentence: Sentence) -> Sentence:
    """For a format with one tag, which reads back as `xpos`."""
    if sentence.has("xpos") or not sentence.has("upos"):
        return sentence
    columns = dict(sentence.columns)
    columns["xpos"] = columns.pop("upos")
    return replace(sentence, columns=columns)


def with_token_arcs(sentence: Sentence) -> Sentence:
    """Where only chunks have heads, their main tokens take them over."""
    if not (layer := sentence.arc_layer()):
        return sentence
    arcs = trees.token_arcs_from_chunks(sentence, layer)
    heads = tuple(ABSENT if head is None else str(head + 1) for head, _ in arcs)
    relations = tuple(relation or ABSENT for _, relation in arcs)
    return replace(sentence, columns={**sentence.columns, "head": heads, "deprel": relations})


def checked(format: Format, text: str, frame: str, sentence: Sentence, dropped: set[str]) -> str:
    """The text of an exported sentence. It is read back, and whatever does not come back is named in `dropped`."""
    try:
        [result] = format.parse([text.encode()], frame)
        if len(result) != len(sentence):
            raise Malformed(tr("some words would be read as markup"))
    except Malformed as error:
        dropped.add(tr("whole sentences ({})", error.cause))
        return ""
    shown = {layer.name for layer in result.chunks}
    dropped.update(tr("the chunk layer {}", layer.name) for layer in sentence.chunks if layer.name not in shown)
    sentence = replace(sentence, chunks=tuple(layer for layer in sentence.chunks if layer.name in shown))
    for name in readback.lost(sentence, result, (), {}) if sentence != result else ():
        if getattr(sentence, name) if name in LAYERS else sentence.has(name):
            dropped.add(tr("details of chunks") if name == "chunks" else describe(name))
    return text


def note_documents(documents: Documents, dropped: set[str]) -> None:
    """For a format that has no documents."""
    if len(documents) > 1:
        dropped.add(tr("the boundaries between documents"))
    if any(document.meta or document.id for document, _ in documents):
        dropped.add(tr("document ids and metadata"))


def grid(lines: Sequence[str], width: int, numbers: Sequence[int], least: int) -> list[tuple[str, ...]]:
    """The columns of lines with tabs between their cells. `numbers` are those of the lines, for a message.

    A line may stop after `least` cells. An empty cell is an absent value.
    """
    cells = [line.split("\t") for line in lines]
    if set(map(len, cells)) != {width}:
        for row, line, number in zip(cells, lines, numbers, strict=False):
            if not least <= len(row) <= width:
                hint = tr("; is the line cut off?") * (len(row) < width)
                raise unexpected(line, number, tr("expected {} columns, found {}{}", width, len(row), hint))
            row += [""] * (width - len(row))
    return [column if all(column) else values_of(column) for column in zip(*cells, strict=True)] or [()] * width
