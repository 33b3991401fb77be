"""What the line-based formats share."""

import codecs
import re
from collections.abc import Iterable, Sequence

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats.alignment import Origins, origins, removed
from corpusgui.formats.base import CONTROL_CHARACTERS, GIT_CONFLICT, Format, Padding, Piece
from corpusgui.formats.source import decode
from corpusgui.model.sentence import Sentence

_RETURNS = re.compile(r"(?<!\r)\r++(?=\n|\Z)")
_LONE_RETURN = re.compile(rb"\r[^\r\n]")
_BLANK_LINES = re.compile(rb"(?>[ \t\r]*+\n)*+")
_NOT_IN_CELL = re.compile("[\0\t\n\r]")
_NOT_IN_LINE = re.compile("[\0\n\r]")


def text_of_block(block: bytes) -> str:
    """A sentence's text with plain line ends, and without the mark that a concatenated file may start with."""
    text = decode(block)
    if "\0" in text:
        raise Malformed(tr("a NUL byte is not text"), text.count("\n", 0, text.index("\0")) + 1)
    if "\r" in text:
        text = text.replace("\r\n", "\n")
        text = _RETURNS.sub("", text) if "\r" in text else text
    return text.removeprefix("\ufeff")


def check_line_ends(head: bytes) -> None:
    if b"\n" not in head.rstrip() and _LONE_RETURN.search(head):
        raise Malformed(tr("its lines end in CR alone; convert them to LF or CRLF"))


def unexpected(line: str, number: int, cause: str) -> Malformed:
    return Malformed(GIT_CONFLICT if line.startswith(("<<<<<<<", "=======", ">>>>>>>")) else cause, number)


def flattened(text: str, dropped: set[str], tabs: bool = False) -> str:
    """Text that is fit for one cell or, with `tabs`, for one line."""
    text, replaced = (_NOT_IN_LINE if tabs else _NOT_IN_CELL).subn(" ", text)
    if replaced:
        dropped.add(CONTROL_CHARACTERS)
    return text


def line_end(block: bytes) -> bytes:
    first = block.partition(b"\n")[0]
    return first[len(first.rstrip(b"\r")) :] + b"\n"


class Lines(Sequence[str]):
    """The lines of a block, to be edited. They keep their first numbers, from 0, whatever is added or removed.

    A line is seen without its end, any of `padding` before that, and a byte order mark. All of those stay.
    """

    def __init__(self, block: bytes, padding: str = "") -> None:
        text = block.decode()
        self._mark = "\ufeff" * text.startswith("\ufeff")
        self._return = line_end(block).decode()[:-1]
        self._raw = text.removeprefix("\ufeff").split("\n")
        self._is_ended = not self._raw[-1]
        if self._is_ended:
            self._raw.pop()
        else:
            self._raw[-1] = self._raw[-1].rstrip("\r") + self._return
        self._contents = [line.rstrip(padding + "\r") for line in self._raw]
        self._removed: set[int] = set()
        self._added: dict[int, list[str]] = {}

    def __len__(self) -> int:
        return len(self._raw)

    def __getitem__(self, number: int) -> str:  # type: ignore[override]
        return self._contents[number]

    def __setitem__(self, number: int, content: str) -> None:
        self._raw[number] = content + self._raw[number][len(self._contents[number]) :]
        self._contents[number] = content

    def remove(self, *numbers: int) -> None:
        self._removed.update(numbers)

    def insert(self, number: int, contents: Iterable[str]) -> None:
        """Add lines before this one, and after those that were added there earlier."""
        self._added.setdefault(number, []).extend(content + self._return for content in contents)

    def arrange(self, places: Sequence[int], found: Origins, contents: Sequence[str | None], otherwise: int) -> None:
        """Turn the lines at `places` into `contents`, which come from them as `found` says. None leaves one as it is.

        A new line goes after the one before it, else before the first of `places`, else before line `otherwise`.
        """
        self.remove(*(places[gone] for gone in removed(found, len(places))))
        at = places[0] if places else otherwise
        for origin, content in zip(found, contents, strict=True):
            if origin is None:
                self.insert(at, [content or ""])
                continue
            at = places[origin] + 1
            if content is not None:
                self[at - 1] = content

    def update(self, places: Sequence[int], before: Sequence[str], after: Sequence[str], otherwise: int) -> None:
        """Make the lines at `places`, which we would write as `before`, say `after`. The others keep their spelling."""
        spelled = dict(zip(before, map(self.__getitem__, places), strict=True))
        found = origins(before, after)
        pairs = zip(found, after, strict=True)
        contents = [None if at is not None and before[at] == new else spelled.get(new, new) for at, new in pairs]
        self.arrange(places, found, contents, otherwise)

    def result(self) -> bytes:
        lines: list[str] = []
        for number, line in enumerate(self._raw):
            lines += self._added.get(number, ())
            if number not in self._removed:
                lines.append(line)
        text = "\n".join([*lines, *self._added.get(len(self), ())])
        return (self._mark + (text + "\n" * bool(text) if self._is_ended else text.rstrip("\r"))).encode()


class LineFormat(Format):
    """A format whose sentences are whole lines. Only the last of a file can lack its line end."""

    def patch_run(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Piece]:
        last = pieces[-1].block
        if last.endswith(b"\n"):
            return super().patch_run(pieces, before, after)
        ended = pieces[-1]._replace(block=last.rstrip(b"\r") + line_end(last))
        *others, final = super().patch_run([*pieces[:-1], ended], before, after)
        return [*others, final._replace(block=final.block.rstrip(b"\r\n"))]

    def without_header(self, block: bytes) -> bytes:
        return block.removeprefix(codecs.BOM_UTF8)

    def bequeath(self, block: bytes, heir: bytes, same_document: bool) -> bytes:
        is_marked = block.startswith(codecs.BOM_UTF8)
        return codecs.BOM_UTF8 + heir.removeprefix(codecs.BOM_UTF8) if is_marked else heir


class ParagraphFormat(LineFormat):
    """A format with a blank line after each sentence, outside the sentence's own bytes."""

    def padding(self, before: bytes, after: bytes) -> Padding:
        return Padding(trail=_BLANK_LINES.match(after)[0])  # type: ignore[index]

    def padding_after(self, block: bytes, own: Padding) -> Padding:
        if own.trail:
            return Padding(trail=own.trail)
        return Padding(lead=line_end(block) * (1 if block.endswith(b"\n") else 2))
