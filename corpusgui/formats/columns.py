"""Files of columns that do not name them: the names, and the files that have a blank line after each sentence."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.base.wording import count, quoted
from corpusgui.formats import rows
from corpusgui.formats.base import Data
from corpusgui.formats.lines import ParagraphFormat
from corpusgui.formats.rows import Row, Rows
from corpusgui.formats.settings import advice, unnamed_column
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import Table

_HEADS = re.compile(r"(?>(?:_|[0-9]{1,9})\n)*+")
_SPACES = re.compile("([ \t]+)")


class Layout(NamedTuple):
    names: tuple[str, ...]
    separator: str = "\t"
    scheme: str = ""
    """How chunks are tagged."""

    def dump(self) -> str:
        return json.dumps(self)


@lru_cache(maxsize=64)
def layout_of(frame: str) -> Layout:
    names, *rest = json.loads(frame)
    return Layout(tuple(names), *rest)


def named(given: Sequence[str], width: int, line: int = 1) -> tuple[str, ...]:
    """The columns of a sentence for the names that were given. The main tag is `xpos` in every format."""
    if len(given) > width:
        raise Malformed(
            tr("it has {}, but there are {} names; {}", count(width, "column"), len(given), advice("columns")), line
        )
    names = [*given, *map(unnamed_column, range(len(given), width))]
    for common, own in ("pos", "xpos"), ("pos", "upos"), ("tag", "xpos"):
        if common in names and own not in names:
            names[names.index(common)] = own
    return tuple(names)


class Columns(Rows):
    """The frame is a Layout."""

    assigned = frozenset({"id"})

    def columns(
        self, lines: Sequence[str], numbers: Sequence[int], frame: str, least: int = 0
    ) -> dict[str, tuple[str, ...]]:
        names = layout_of(frame).names
        columns = dict(zip(names, rows.grid(lines, len(names), numbers, least or len(names)), strict=True))
        heads = columns.get("head", ())
        if heads and not _HEADS.fullmatch("\n".join(heads) + "\n"):
            at = next(at for at, head in enumerate(heads) if not _HEADS.fullmatch(head + "\n"))
            raise Malformed(tr("the head {} is not a number", quoted(heads[at])), numbers[at])
        return columns

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        return list(zip(*map(sentence.stored, layout_of(frame).names), strict=True))

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        if before.columns.get("id") != ordinals(len(before)) or after.words == before.words:
            return after
        return replace(after, columns={**after.columns, "id": ordinals(len(after))})

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        table = super().tabulate(sentences)
        names: Mapping[str, Sequence[str]] = {"tag": table.columns["xpos"]} if "xpos" in table.columns else {}
        return table._replace(columns={**table.columns, **names, **table.columns})


class Paragraphs(Columns, ParagraphFormat):
    """Tabs stand between the columns, or else any white space."""

    trailing = " \t"

    def sentence(self, text: str, frame: str) -> Sentence:
        text = text.rstrip("\n")
        if layout_of(frame).separator == " ":
            text = text.replace(" ", "\t")
            if "\t\t" in text or "\n\t" in text or text[:1] == "\t":
                text = re.sub("(?m)^\t+|\t+(?=\t)", "", text)
        lines = text.split("\n")
        if "\t\n" in text or " \n" in text or text[-1:] in " \t":
            lines = [line.rstrip(" \t") for line in lines]
        return Sentence(self.columns(lines, range(1, len(lines) + 1), frame))

    def spelled(self, row: Row, frame: str) -> str:
        return layout_of(frame).separator.join(row)

    def respelled(self, line: str, old: Row, new: Row, frame: str) -> str:
        if layout_of(frame).separator == "\t":
            return super().respelled(line, old, new, frame)
        parts = _SPACES.split(line)
        cells = slice(2 * (not parts[0]), None, 2)
        parts[cells] = new
        return "".join(parts)


def paragraphs(data: Data, gap: re.Pattern[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """Each run of lines, and what stands before it. `gap` matches a line end and the lines that part two runs."""
    start = rows.first_byte(data)
    leading = gap.match(b"\n" + data[start : start + (1 << 16)])
    before = leading[0] if leading else b""
    start += max(len(before) - 1, 0)
    for found in gap.finditer(data, max(start - 1, 0)):
        if found.start() >= start:
            yield start, found.start() + 1, before
        start, before = found.end(), found[0]
    if start < len(data):
        yield start, len(data), before


@lru_cache(maxsize=256)
def ordinals(size: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, size + 1)))
