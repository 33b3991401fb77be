"""The output of JUMAN and Juman++. KNP's has the same lines for words and comments."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from corpusgui.base.language import tr
from corpusgui.formats import juman_tags, rows
from corpusgui.formats.alignment import Cells
from corpusgui.formats.base import Context, Data, Documents, Entry, Warn
from corpusgui.formats.lines import Lines, unexpected
from corpusgui.formats.rows import Ended, Row
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import Sentence

COLUMNS = ("word", "reading", "lemma", "xpos", "ctype", "cform", "info", "tags", "numbering")
"""`numbering` has the tags whose numbers are not those that we know, each with its number."""
ALTERNATIVES = "alternatives"
"""The column that holds the @ lines after a word, joined by ` @ `."""
NO_CONTEXT = Context()

_PLAIN_COLUMNS = COLUMNS[1:7]
"""Those that nothing else restates."""
_NUMBERED = re.compile(" [^ ]+ [0-9]+ [^ ]+ [0-9]+")
_TAIL = rf'({_NUMBERED.pattern})({_NUMBERED.pattern})( NIL| "[^"]*"| ".*?"(?= <|$)|)( .*|)'
_NUMBERS = re.compile(_NUMBERED.pattern * 2)
_PLAIN = re.compile(rf"([^ ]+)( [^ ]+)( [^ ]+){_TAIL}")
_ESCAPED = re.compile(rf"((?>\\ |[^ ])++| )( (?:(?>\\ |[^ ])++| ))( (?:(?>\\ |[^ ])++| )){_TAIL}")
_REPEATED = re.compile(rf"(.{{1,200}}?)( \1)( \1){_TAIL}")
_COMMENT = rb"# S-ID:.*+|(?:#|;;)(?!.*%b).*+" % _NUMBERS.pattern.replace("[^ ]", "[^ \n]").encode()
_WORDLESS = re.compile(rb"(?>(?:%b|EOS[ \t\r]*+|[ \t\r]*+)(?:\n|\Z))*+" % _COMMENT)
_SENTENCE_ID = re.compile(rb"# S-ID:([!-~]+)")
_DOCUMENT_ID = re.compile(rb"(.+?)(?>-[0-9]{1,4}[a-z]{0,2})++")
_NAMES = {"S-ID": "sent_id"}


class Juman(Ended):
    name = "juman"
    title = "JUMAN"
    extensions: tuple[str, ...] = (".juman", ".jmn", ".jumanpp")
    restated = frozenset({"numbering"})
    unspaced = frozenset({"xpos", "ctype", "cform"})
    separator = ""
    trailing = " "

    def recognises(self, head: bytes) -> bool:
        return bool(values(next(first_lines(head), "")))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        """Sentences whose ids have the same start, as wiki0001-01 and wiki0001-02 do, are a document."""
        current = None
        for start, end in rows.ended_blocks(data, _WORDLESS):
            document = None
            found = _SENTENCE_ID.match(data, start)
            if found and not (current and found[1].startswith(current + b"-")) and (name := document_id(found[1])):
                current, document = name, Document(name.decode(), name.decode())
            yield start, end, NO_CONTEXT, document

    def sentence(self, text: str, frame: str) -> Sentence:
        reader = Reader()
        for number, line in enumerate(text.split("\n"), 1):
            reader.add(line.rstrip(" "), number)
        return Sentence(reader.columns(), tuple(reader.meta))

    def rows(self, sentence: Sentence, frame: str) -> list[Row]:
        return [*(row for own in word_rows(sentence) for row in own), ("EOS",)]

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        lines = Lines(block, self.trailing)
        places = [at for at, line in enumerate(lines) if values(line)]
        for token, name, value in cells:
            old = values(lines[places[token]])
            if not old or name not in _PLAIN_COLUMNS or not value.isprintable():
                return None
            new = tuple(value if own == name else was for own, was in zip(COLUMNS, old, strict=True))
            lines[places[token]] = line = self.respelled(lines[places[token]], _row(*old), _row(*new), frame)
            if values(line) != new:
                return None
        return lines.result()

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        """The comments are one line to us, and may be several in the file."""
        lines = Lines(block, self.trailing)
        places = self.places(lines)
        comments = [at for at in places if is_comment(lines[at])]
        if before.meta != after.meta:
            lines.remove(*comments)
            lines.insert(0, _comment_lines(after.meta))
        old, new = self.rows(before, frame), self.rows(after, frame)
        self.update(lines, [at for at in places if at not in comments], old, new, frame)
        return lines.result()

    def spelled_out(self, sentence: Sentence, frame: str) -> str:
        return "\n".join([*_comment_lines(sentence.meta), super().spelled_out(sentence, frame)])

    def respelled(self, line: str, old: Row, new: Row, frame: str) -> str:
        return "".join(rows.merged(cells(line) or (), old, new))

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        number = 0
        for document, sentences in documents:
            for place, sentence in enumerate(rows.exportable(sentences, dropped)):
                number += 1
                sentence = self.converted(rows.with_main_tag(sentence), number, dropped)
                if not place and (
                    document.meta or document_id(sentence.id.encode()).decode() != document.id or not document.id
                ):
                    rows.note_documents(documents, dropped)
                yield rows.checked(self, self.spelled_out(sentence, ""), "", sentence, dropped)

    def converted(self, sentence: Sentence, number: int, dropped: set[str]) -> Sentence:
        """With what the format can hold in its terms. `number` counts the sentences of the export."""
        kept = tuple(entry for entry in sentence.meta if read_comment(_comment([entry])) == [entry])
        if kept != sentence.meta:
            dropped.add(tr("sentence metadata"))
        return replace(sentence, meta=kept)


class Reader:
    """Gathers the words and the comments of a sentence."""

    def __init__(self) -> None:
        self.words: list[Row] = []
        self.meta: list[tuple[str, str | None]] = []
        self._alternatives: dict[int, list[str]] = {}

    def add(self, line: str, number: int) -> None:
        if word := values(line):
            self.words.append(word)
        elif is_comment(line):
            self.meta += read_comment(line)
        elif line.startswith("@ ") and self.words and " @ " not in line[1:]:
            self._alternatives.setdefault(len(self.words) - 1, []).append(line[2:])
        elif line.strip("\t") not in ("", "EOS"):
            raise unexpected(line, number, tr("expected a word with its reading, its lemma and four numbered tags"))

    def columns(self) -> dict[str, tuple[str, ...]]:
        found = columns(self.words)
        if self._alternatives:
            found[ALTERNATIVES] = tuple(
                " @ ".join(self._alternatives.get(i, ())) or ABSENT for i in range(len(self.words))
            )
        return found


def columns(words: Sequence[Row]) -> dict[str, tuple[str, ...]]:
    found = dict(zip(COLUMNS, zip(*words, strict=True) if words else [()] * len(COLUMNS), strict=True))
    if found["numbering"].count(ABSENT) == len(words):
        del found["numbering"]
    return found


def cells(line: str) -> Row | None:
    """A word's line in seven cells, each with the space before it."""
    found = _PLAIN.fullmatch(line) or _ESCAPED.fullmatch(line) or _REPEATED.fullmatch(line)
    return found.groups() if found else None


@lru_cache(maxsize=1 << 16)
def values(line: str) -> Row | None:
    """What a word's line says, in the order of COLUMNS."""
    *own, tail = (line := line.rstrip(" ")).split(" ", 3)
    if len(own) == 3 and all(own) and (rest := _tail_values(f" {tail}")):
        word, reading, lemma = own
    elif (found := cells(line)) and (rest := _tail_values("".join(found[3:]))):
        word, reading, lemma = found[0], found[1][1:], found[2][1:]
    else:
        return None
    if "\\" in line:
        word, reading, lemma = (cell.replace("\\␣", " ").replace("\\ ", " ") for cell in (word, reading, lemma))
    if reading == "*" != word or lemma == "*" != word:
        reading, lemma = rows.values_of((reading, lemma), "*")
    return word, reading, lemma, *rest


@lru_cache(maxsize=1 << 12)
def _tail_values(tail: str) -> Row | None:
    """What follows the lemma. Many words share it."""
    if not (own := re.fullmatch(_TAIL, tail)):
        return None
    tag, kind, form, odd = _tags(own[1], own[2])
    return tag, kind, form, ABSENT if own[3] == " NIL" else own[3][2:-1] or ABSENT, own[4][1:] or ABSENT, odd


@lru_cache(maxsize=1 << 12)
def _tags(*cells: str) -> Row:
    """The tag, the conjugation's type and form, and the cells whose numbers are unusual."""
    main, detail, kind, form = names = "".join(cells).split(" ")[1::2]
    odd = "".join(cell for cell, usual in zip(cells, _numbered(*names), strict=True) if cell != usual)
    return *rows.values_of((main if detail == "*" else f"{main}-{detail}", kind, form), "*"), odd[1:] or ABSENT


def word_rows(sentence: Sentence) -> Iterator[list[Row]]:
    """For each word, its own row and those of its alternatives."""
    words = map(_row, *map(sentence.stored, COLUMNS))
    for row, more in zip(words, sentence.stored(ALTERNATIVES), strict=True):
        yield [row] if more == ABSENT else [row, *((f"@ {other}",) for other in more.split(" @ "))]


@lru_cache(maxsize=1 << 14)
def _row(word: str, reading: str, lemma: str, tag: str, kind: str, form: str, info: str, marks: str, odd: str) -> Row:
    reading, lemma, tag, kind, form = ("*" if own == ABSENT else own for own in (reading, lemma, tag, kind, form))
    main, _, detail = tag.partition("-")
    main, detail = (main, detail) if main and detail else (tag, "*")
    word, reading, lemma, *names = (
        cell.replace(" ", "\\␣") for cell in (word, reading, lemma, main, detail, kind, form)
    )
    own = {tuple(cell.split(" ")[1::2]): cell for cell in _NUMBERED.findall(f" {odd}")}
    numbered = (own.get(tuple(cell.split(" ")[1::2]), cell) for cell in _numbered(*names))
    rest = " NIL" if info == ABSENT else f' "{info}"', "" if marks == ABSENT else f" {marks}"
    return word, f" {reading}", f" {lemma}", *numbered, *rest


@lru_cache(maxsize=1 << 12)
def _numbered(main: str, detail: str, kind: str, form: str) -> tuple[str, str]:
    return f" {juman_tags.part_of_speech(main, detail)}", f" {juman_tags.conjugation(kind, form)}"


def first_lines(head: bytes) -> Iterator[str]:
    """Those that say something of the format."""
    lines = (line.rstrip().decode(errors="replace") for line in io.BytesIO(head))
    return (line for line in lines if line not in ("", "EOS") and not is_comment(line))


def is_comment(line: str) -> bool:
    return line.startswith(("#", ";;")) and not _NUMBERS.search(line)


def comment_items(text: str) -> Iterator[str]:
    """A memo runs to the end of the line."""
    items, memo, rest = text.rstrip(" ").partition(" MEMO:")
    return filter(None, (*items.split(" "), memo[1:] + rest))


def read_comment(line: str) -> list[tuple[str, str | None]]:
    """Items such as `S-ID:1 DATE:2020/01/01` are metadata."""
    items = (item.partition(":") for item in comment_items(line.removeprefix("#")))
    return [
        (_NAMES.get(name, name), value) if name and colon else (name + colon + value, None)
        for name, colon, value in items
    ]


def _comment_lines(meta: Meta) -> list[str]:
    ordered = sorted(meta, key=lambda entry: (entry[0] != "sent_id", entry[0] == "MEMO"))
    return [_comment(ordered)] if meta else []


def document_id(sentence_id: bytes) -> bytes:
    found = _DOCUMENT_ID.fullmatch(sentence_id)
    return found[1] if found else b""


def _comment(meta: Sequence[tuple[str, str | None]]) -> str:
    items = (name if value is None else f"{'S-ID' if name == 'sent_id' else name}:{value}" for name, value in meta)
    return re.sub("[\0\n\r]", " ", " ".join(["#", *items])).rstrip(" ")
