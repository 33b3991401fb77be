"""The output of MeCab and of ChaSen: a word a line, and EOS after each sentence."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from corpusgui.base.language import tr
from corpusgui.formats import mecab, rows
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.columns import Layout, layout_of
from corpusgui.formats.lines import unexpected
from corpusgui.formats.rows import Ended, Row
from corpusgui.model.features import ABSENT
from corpusgui.model.sentence import Sentence

_CHUNK_TAG = re.compile("[OBI]$|[BIES]-")
_CHASEN = ("word", "reading", "lemma", "xpos", "ctype", "cform")
_UNIDIC = ("word", "pron", "reading", "lemma", "xpos", "ctype", "cform", "atype")
"""What MeCab writes with UniDic, unless it is asked for all the features."""


class _Morphemes(Ended):
    """The frame is a Layout."""

    trailing = " "

    @abstractmethod
    def layout(self, lines: Sequence[str]) -> Layout:
        """From the first words of a file."""

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        context = Context(self.layout(_word_lines(data[: 1 << 16].removeprefix(b"\xef\xbb\xbf"))).dump())
        return ((start, end, context, None) for start, end in rows.ended_blocks(data, rows.NOTHING))


class Mecab(_Morphemes):
    name = "mecab"
    title = "MeCab"
    extensions = (".mecab",)

    def recognises(self, head: bytes) -> bool:
        cells = _usual_cells(head, lambda row: len(row) in (2, 3) and row[1].count(",") >= 5)
        return bool(cells) and (b"\nEOS" in head or not cells[1].isascii())

    def layout(self, lines: Sequence[str]) -> Layout:
        """The names are those of the dictionary's features, for new words."""
        cells = [line.split("\t") for line in lines if "\t" in line]
        return Layout(mecab.layout_for({name for row in cells[:50] for name in mecab.read(row[1], row[0])}))

    def sentence(self, text: str, frame: str) -> Sentence:
        lines, numbers = _lines(text)
        try:
            return Sentence(mecab.columns(lines))
        except ValueError:
            line, number = next(pair for pair in zip(lines, numbers, strict=False) if pair[0].count("\t") not in (1, 2))
            raise unexpected(line, number, tr("expected a word, a tab and its features, or EOS")) from None

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        """A row has each name and then its value, since the lines of one file differ in their features."""
        names = sorted(sentence.columns)
        pairs = (zip(names, own, strict=True) for own in zip(*map(sentence.stored, names), strict=True))
        return [*(tuple(chain(*(p for p in own if p[1] != ABSENT or p[0] == "word"))) for own in pairs), ()]

    def spelled(self, row: Row, frame: str) -> str:
        if not (values := _values(row)):
            return "EOS"
        return "\t".join([values["word"], mecab.write(values, layout_of(frame).names), *_entity(values)])

    def respelled(self, line: str, old: Row, new: Row, frame: str) -> str:
        if not (old and new):
            return self.spelled(new, frame)
        (word, field, *_), was, now = line.split("\t"), _values(old), _values(new)
        changed = {
            name: now.get(name, ABSENT) for name in {**was, **now} if was.get(name) != now.get(name) and name != "ne"
        }
        return "\t".join([now["word"], mecab.update(field, word, changed), *_entity(now)])

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        for sentence in _exported(documents, dropped):
            frame = Layout(mecab.layout_for(sentence.columns)).dump()
            plain = replace(sentence, columns={name: own for name, own in sentence.columns.items() if name != "ne"})
            yield rows.checked(self, self.spelled_out(plain, frame), frame, sentence, dropped)


class Chasen(_Morphemes):
    name = "chasen"
    title = "ChaSen"
    extensions = (".chasen",)

    def recognises(self, head: bytes) -> bool:
        cells = _usual_cells(head, lambda row: 4 <= len(row) <= 8 and not _CHUNK_TAG.match(row[-1]))
        return bool(cells) and (b"\nEOS" in head or bool(re.match(".{1,3}[詞号](?:-|$)", cells[3])))

    def layout(self, lines: Sequence[str]) -> Layout:
        width = max((line.count("\t") + 1 for line in lines), default=0)
        return Layout(_UNIDIC[:width] if width > len(_CHASEN) else _CHASEN)

    def sentence(self, text: str, frame: str) -> Sentence:
        names, (lines, numbers) = layout_of(frame).names, _lines(text)
        return Sentence(dict(zip(names, rows.grid(lines, len(names), numbers, names.index("xpos") + 1), strict=True)))

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        others = (rows.cells_of(sentence, name, "") for name in layout_of(frame).names[1:])
        return [*zip(sentence.words, *others, strict=True), ("EOS",)]

    def spelled(self, row: Row, frame: str) -> str:
        """A word with nothing but tabs after it could be taken for EOS, or for a blank line."""
        return "\t".join(row if len(row) == 1 or any(row[1:]) else (*row[:3], ABSENT, *row[4:]))

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        frame = Layout(_CHASEN).dump()
        for sentence in _exported(documents, dropped):
            yield rows.checked(self, self.spelled_out(sentence, frame), frame, sentence, dropped)


def _word_lines(head: bytes) -> list[str]:
    return [line for line in rows.sample_lines(head) if line.strip(" \t") not in ("", "EOS")]


def _usual_cells(head: bytes, fits: Callable[[list[str]], bool]) -> list[str]:
    """Those of the first word, if it and most others fit. A faulty line is for the parser to report."""
    cells = [line.split("\t") for line in _word_lines(head)]
    return cells[0] if cells and fits(cells[0]) and 2 * sum(map(fits, cells)) >= len(cells) else []


def _lines(text: str) -> tuple[Sequence[str], Sequence[int]]:
    """The lines of the words, and their numbers."""
    lines = rows.split_lines(text)[:-1]
    if all(map(str.strip, lines)):
        return lines, range(1, len(lines) + 1)
    numbers = [number for number, line in enumerate(lines, 1) if line.strip(" \t")]
    return [lines[number - 1] for number in numbers], numbers


def _values(row: Row) -> dict[str, str]:
    return dict(zip(row[::2], row[1::2], strict=True))


def _entity(values: dict[str, str]) -> list[str]:
    return [values["ne"]] if "ne" in values else []


def _exported(documents: Documents, dropped: set[str]) -> Iterator[Sentence]:
    rows.note_documents(documents, dropped)
    return map(rows.with_main_tag, rows.exportable(chain.from_iterable(own for _, own in documents), dropped))
