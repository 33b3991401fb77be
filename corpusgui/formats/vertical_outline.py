"""Finding the sentences of a vertical file, and what each inherits from the tags around it."""

import re
from collections.abc import Iterator

from corpusgui.base.errors import Malformed
from corpusgui.base.language import tr
from corpusgui.formats import rows
from corpusgui.formats import vertical_tags as tags
from corpusgui.formats.base import Context, Data, Entry, Warn, line_at
from corpusgui.formats.source import decode
from corpusgui.model.layers import Document, Pairs

_TAG = tags.TAG.encode() + rb"[ \t\r]*+(?:\n|\Z)"
_TAG_LINE = re.compile(rb"<(?:(?<![^\n]<)|(?<=\A\xef\xbb\xbf<))" + _TAG[1:])
_WORDLESS = re.compile(
    rb"(?>[ \t\r]*+\n|<(?:/?%b(?: [^\t\n]*|/)?|[!?][^\t\n]*)>[ \t\r]*+(?:\n|\Z))*+" % tags.NAME.encode()
)
_RUN = re.compile(rb"(?>[ \t\r]*+[^ \t\r\n].*+\n?)++")
_SENTENCES, _DOCUMENTS = ({name.encode() for name in names} for names in (tags.SENTENCES, tags.DOCUMENTS))


class _Surroundings:
    def __init__(self, data: Data, frame: str) -> None:
        self.is_in_document = False
        self._data = data
        self._open: dict[bytes, Pairs] = {}
        self._context = Context(frame)
        self._document: Document | None = None

    def note(self, tag: re.Match[bytes]) -> None:
        closes, name, attributes, _ = tag.groups()
        if name in _DOCUMENTS:
            self.is_in_document = not closes
            self._document = self._document if closes else tags.document(self._decoded(tag))
            return
        if attributes and not closes:
            self._open[name] = tuple(
                (f"{name.decode()}_{key}", own) for key, own in tags.attributes(self._decoded(tag))
            )
        elif self._open.pop(name, None) is None:
            return
        self._context = self._context._replace(meta=tuple(pair for own in self._open.values() for pair in own))

    def entry(self, start: int, end: int) -> Iterator[Entry]:
        """One, if these lines hold a word."""
        if _WORDLESS.match(self._data, start, end).end() < end:  # type: ignore[union-attr]
            document, self._document = self._document, None
            yield start, end, self._context, document

    def loose(self, start: int, end: int) -> Iterator[Entry]:
        """Words outside <s> are sentences too, from one tag or blank line to the next."""
        for run in _RUN.finditer(self._data, start, end) if start < end else ():
            yield from self.entry(*run.span())

    def _decoded(self, tag: re.Match[bytes]) -> str:
        try:
            return decode(tag[3])
        except Malformed as error:
            raise Malformed(error.cause, line_at(self._data, tag.start())) from None


def entries(data: Data, frame: str, warn: Warn) -> Iterator[Entry]:
    around, done = _Surroundings(data, frame), rows.first_byte(data)
    opened = None
    closed: list[re.Match[bytes]] = []
    for tag in _TAG_LINE.finditer(data):
        closes, name, _, empty = tag.groups()
        is_sentence = name in _SENTENCES and not empty
        if opened is None:
            if not tag[0].startswith(tags.GLUE.encode()):
                yield from around.loose(done, tag.start())
                done = tag.end()
            if is_sentence:
                opened = None if closes else tag.start()
            elif name and not empty:
                around.note(tag)
        elif is_sentence and closes:
            yield from around.entry(opened, tag.end())
            while closed:
                around.note(closed.pop())
            opened, done = None, tag.end()
        elif is_sentence:
            raise Malformed(tr("a sentence starts inside another; is a </s> missing?"), line_at(data, tag.start()))
        elif closes:
            closed.append(tag)
    if opened is not None:
        raise Malformed(tr("the last sentence has no </s>; is the file cut off?"), line_at(data, len(data) - 1))
    yield from around.loose(done, len(data))
    if around.is_in_document:
        warn(len(data) - 1, tr("the last document has no end tag; is the file cut off?"))


def last_document_tag(gap: bytes) -> tuple[int, int]:
    found = [tag.span() for tag in _TAG_LINE.finditer(gap) if tag[2] in _DOCUMENTS and not tag[1]]
    return found[-1] if found else (0, 0)
