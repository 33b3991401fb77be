"""Columns with chunk tags, as in CoNLL-2000 and as CRF++ and YamCha read them.

The tags stay a column, so that they can be searched and corrected as they are written. They are also a chunk layer.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.formats import rows
from corpusgui.formats.alignment import token_origins
from corpusgui.formats.base import Context, Data, Documents, Entry, Padding, Warn, line_at
from corpusgui.formats.columns import Layout, Paragraphs, layout_of, named, paragraphs
from corpusgui.formats.settings import Configurable, advice, unnamed_column
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import Chunk, ChunkLayer, Document
from corpusgui.model.sentence import Sentence

LAYERS = ("chunk", "ne", "ner")
"""The names of the columns that hold chunk tags."""

_TAG = re.compile(r"[O_]|([BIESLU])(?:-(.+))?")
_GAP = re.compile(rb"\n(?:(?:EOS|-DOCSTART-.*+)?[ \t\r]*+(?:\n|\Z))+")
_DOCUMENT = "-DOCSTART-"
_SCHEMES = {"IOB2": "BIIB", "IOB1": "IIII", "IOE2": "IIEE", "IOE1": "IIII", "IOBES": "BIES", "BILOU": "BILU"}
"""The letters of a chunk's first, inner and last word, and of its only one."""


class Iob(Paragraphs, Configurable):
    name = "iob"
    title = tr("IOB columns")
    extensions = (".iob", ".bio")
    assigned = frozenset({"id", *LAYERS})
    restated = frozenset(LAYERS)

    def recognises(self, head: bytes) -> bool:
        """With named columns, any file of that many columns and short paragraphs is taken, tags or no tags."""
        cells = _sample(head)
        regular = [row for row in cells if len(row) == len(cells[0])]
        if not cells or len(cells[0]) < 2 or len(regular) < 0.9 * len(cells) - 1:
            return False
        if cells[0][0].startswith("<") and not any(map(_TAG.fullmatch, cells[0][1:])):  # Markup, and not a word.
            return False
        if len(self.reading.columns) == len(cells[0]) and re.search(rb"\S[ \t\r]*\n[ \t\r]*\n", head):
            return True
        return bool(_tagged(regular))

    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        context = None
        for start, end, before in paragraphs(data, _GAP):
            context = context or Context(self._layout(data[start : start + (1 << 16)], line_at(data, start)).dump())
            yield start, end, context, Document() if _DOCUMENT.encode() in before else None

    def sentence(self, text: str, frame: str) -> Sentence:
        columns = super().sentence(text, frame).columns
        return Sentence(columns, (), _layers(columns))

    def padding(self, before: bytes, after: bytes) -> Padding:
        return Padding(trail=rows.NOTHING.match(after)[0])  # type: ignore[index]

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        if any(word.startswith(_DOCUMENT) for word in after.words):
            raise NotStorable(tr("{} take {} for the start of a document.", self.title, _DOCUMENT))
        return super().rewrite(block, context, before, after)

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        """Chunks follow an edit of their tags. Tags follow anything else, once the scheme is known: see `patch`."""
        after = super().settle(before, after)
        is_tagged = not any(ABSENT in after.columns.get(name, ()) for name in LAYERS)
        if is_tagged and before.chunks == after.chunks and before.words == after.words:
            return replace(
                after, chunks=_layers(after.columns) or tuple(c for c in after.chunks if c.name not in LAYERS)
            )
        return replace(after, columns={name: own for name, own in after.columns.items() if name not in LAYERS})

    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        names, _, scheme = layout_of(frame)
        columns, origins = dict(after.columns), token_origins(before, after)
        for name in set(names).intersection(LAYERS).difference(columns):
            old, new = (_tags(sentence, name, scheme) for sentence in (before, after))
            kept = tuple(
                tag if at is None or old[at] != tag else before.columns[name][at]
                for at, tag in zip(origins, new, strict=True)
            )
            columns[name] = kept if _chunks(kept) == _chunks(new) else new
        return super().patch(block, frame, before, replace(after, columns=columns))

    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        """The word, its tag and the first layer of chunks."""
        rows.note_documents(documents, dropped)
        frame = Layout(("word", "xpos", "chunk"), " ").dump()
        for sentence in rows.exportable(chain.from_iterable(own for _, own in documents), dropped, "_"):
            sentence = rows.with_main_tag(sentence)
            if sentence.chunks and not sentence.layer("chunk"):
                chunks = tuple(
                    chunk._replace(label=re.sub(r"\s", "_", chunk.label)) for chunk in sentence.chunks[0].chunks
                )
                sentence = replace(sentence, chunks=(ChunkLayer("chunk", chunks), *sentence.chunks[1:]))
            tagged = replace(sentence, columns={**sentence.columns, "chunk": _tags(sentence, "chunk", "IOB2")})
            text = self.spelled_out(tagged, frame).replace(_DOCUMENT, _DOCUMENT[1:])
            text = rows.checked(self, text, frame, tagged, dropped)
            yield text and text + "\n"

    def _layout(self, head: bytes, line: int) -> Layout:
        cells = _sample(head) or [[""]]
        width = len(cells[0])
        cells = [row for row in cells if len(row) == width]
        names = list(self.reading.columns)
        if not names:
            names = ["word", *map(unnamed_column, range(1, width))]
            for name, place in zip(LAYERS, tagged := _tagged(cells), strict=False):
                names[place] = name
            if width > 2 and 1 not in tagged:
                names[1] = "xpos"
        tags = [[row[place] for row in cells] for place, name in enumerate(names[:width]) if name in LAYERS]
        separator = "\t" if b"\t" in head.partition(b"\n")[0].strip() else " "
        return Layout(named(names, width, line), separator, _scheme(tags[0]) if tags else "")


def _sample(head: bytes) -> list[list[str]]:
    lines = (line.strip(" \t") for line in rows.sample_lines(head, 2000))
    words = [line for line in lines if line not in ("", "EOS") and not line.startswith(_DOCUMENT)]
    return [line.split("\t") if "\t" in words[0] else re.split("[ \t]+", line) for line in words]


def _tagged(cells: Sequence[Sequence[str]]) -> list[int]:
    """The columns that hold chunk tags. All but a few must be such, so that a slip gets its own message."""
    found = []
    for place, column in enumerate(zip(*cells, strict=True)):
        tags = [tag for tag in column if tag != ABSENT and _TAG.fullmatch(tag)]
        is_telling = any(tag[0] in "BI" for tag in tags) or (place > 1 and set(column) == {"O"})
        if place and is_telling and len(tags) >= len(column) - len(column) // 20 - (len(column) > 5):
            found.append(place)
    return found


def _scheme(tags: Sequence[str]) -> str:
    letters = {tag[:1] for tag in tags}
    if letters & set("LU"):
        return "BILOU"
    if "S" in letters or {"B", "E"} <= letters:
        return "IOBES"
    chunks = _chunks([tag if _TAG.fullmatch(tag) else "O" for tag in tags])
    if "E" in letters:
        return "IOE2" if 2 * sum(tags[chunk.end - 1][0] == "E" for chunk in chunks) > len(chunks) else "IOE1"
    return "IOB2" if 2 * sum(tags[chunk.start][0] == "B" for chunk in chunks) >= len(chunks) else "IOB1"


def _layers(columns: Mapping[str, Sequence[str]]) -> tuple[ChunkLayer, ...]:
    return tuple([ChunkLayer(name, own) for name in LAYERS if name in columns and (own := _chunks(columns[name]))])


def _chunks(tags: Sequence[str]) -> tuple[Chunk, ...]:
    """As conlleval reads them, whatever the scheme."""
    chunks, start, current = [], 0, None
    for token, meaning in enumerate(map(_meaning, tags)):
        if meaning is None:
            cause = tr("{} is not a chunk tag such as B-NP, I-NP or O. If this column is something else, {}")
            raise Malformed(cause.format(quoted(tags[token]), advice("columns")), token + 1)
        label, begins, ends = meaning
        if begins or label != current:
            if current is not None:
                chunks.append(_chunk(start, token, current))
            start, current = token, label
        if ends:
            chunks.append(_chunk(start, token + 1, label))
            current = None
    if current is not None:
        chunks.append(_chunk(start, len(tags), current))
    return tuple(chunks)


_chunk = lru_cache(maxsize=1 << 14)(Chunk)


@lru_cache(maxsize=1 << 12)
def _meaning(tag: str) -> tuple[str | None, bool, bool] | None:
    """The label, and whether a chunk must begin or end here."""
    if not (found := _TAG.fullmatch(tag)):
        return None
    return (found[2] or "", found[1] in "BSU", found[1] in "ESLU") if found[1] else (None, False, False)


def _tags(sentence: Sentence, name: str, scheme: str) -> tuple[str, ...]:
    tags = ["O"] * len(sentence)
    first, inner, last, only = tuple(_SCHEMES[scheme])
    chunks = [chunk for chunk in layer.chunks if chunk.start < chunk.end] if (layer := sentence.layer(name)) else []
    starts, ends = ({(chunk[side], chunk.label) for chunk in chunks} for side in (0, 1))
    for start, end, label, *_ in chunks:
        letters = [only] if end - start == 1 else [first, *inner * (end - start - 2), last]
        if scheme == "IOB1" and (start, label) in ends:
            letters[0] = "B"
        if scheme == "IOE1" and (end, label) in starts:
            letters[-1] = "E"
        tags[start:end] = [f"{letter}-{label}" if label else letter for letter in letters]
    return tuple(tags)
