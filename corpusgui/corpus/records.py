"""What the journal holds.

A row stands for a sentence, a document's header, or a sentence's mark, such as its note. It has two versions:
`base`, as in the file, and `current`. It is unsaved while they differ. A sentence that is not there has the version
GONE, so adding and removing one are steps like any other.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from corpusgui.formats.base import Context, Padding, Piece
from corpusgui.model.layers import Document

State = Literal["done", "undone", "dropped"]
SENTENCE, HEADER, NOTE, CHECKED, LINKS = "sentence", "header", "note", "checked", "alignment"
MARKS = (NOTE, CHECKED, LINKS)
GONE = Piece(b"", Context())
PREVIOUS, NEXT = 0, -1
ADJACENT = -1


class Tracked(NamedTuple):
    id: int
    path: str
    digest: str
    editor: str | None
    name: str = ""
    """What the open corpus calls it."""


class Spot(NamedTuple):
    """Where a header, or a sentence that the file lacks, lies in the gap before the sentence with its row's number."""

    offset: int = ADJACENT
    """Bytes into the gap, or ADJACENT for straight after whatever comes before."""
    gap: int = 0
    """The checksum of the gap that `offset` counts in."""
    rank: int = 0
    """Its order among the rows of that gap."""
    home: int = PREVIOUS
    """Its document: that of the PREVIOUS or the NEXT sentence, or a number for one that the file no longer has."""
    document: str = ""
    """In the last case, that document."""
    padding: Padding | None = None
    """What went with the sentence when it was last written or removed."""

    def dump(self) -> str:
        return json.dumps([*self[:-1], self.padding and [side.decode("latin-1") for side in self.padding]])

    @staticmethod
    def load(text: str) -> "Spot":
        *own, padding = json.loads(text)
        return Spot._make([*own, padding and Padding(*(side.encode("latin-1") for side in padding))])


class Row(NamedTuple):
    key: int
    file: int
    number: int | None
    """Within the file as it is on the disk. None for a mark, and for what can no longer be found."""
    name: str
    format: str
    base: Piece
    current: Piece
    base_version: int = 0
    current_version: int = 0
    conflict: bool = False
    kind: str = SENTENCE
    spot: Spot | None = None
    owner: int | None = None
    """The key of the sentence that a mark is on."""

    @property
    def is_unsaved(self) -> bool:
        return self.base_version != self.current_version

    @property
    def in_gap(self) -> bool:
        return self.kind == HEADER or (self.kind == SENTENCE and not self.base.block)

    @property
    def rearranges(self) -> bool:
        """Whether the corpus has other sentences or documents than the file, on account of this row."""
        return self.kind == HEADER or (self.kind == SENTENCE and not (self.base.block and self.current.block))

    @property
    def order(self) -> tuple[int, float]:
        """Within its file."""
        return self.number or 0, self.spot.rank if self.spot and self.in_gap else float("inf")


class Move(NamedTuple):
    """A step of a change."""

    row: Row
    target: Piece
    tie: int | None = None
    """Steps of a change that share it make sense only together, as the halves of a split sentence do."""
    version: int | None = None
    """Of `target`, if the journal has it already."""


class Entry(NamedTuple):
    """A change in the history."""

    id: int
    name: str
    author: str
    time: datetime
    sentences: int
    state: State
    saved: bool
    files: tuple[str, ...] = ()


Place = tuple[int, int | None, str | None]
"""A key, its number, and its spot as text if that changes."""


class Written(NamedTuple):
    """A file as a save leaves it."""

    digest: str
    checksums: bytes
    places: Sequence[Place]


class Bookmark(NamedTuple):
    number: int
    edited: Piece


def header_piece(markup: bytes, document: Document) -> Piece:
    return Piece(markup, Context(json.dumps(document)))


def mark_piece(text: str) -> Piece:
    return Piece(text.encode(), GONE.context)
