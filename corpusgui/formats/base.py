"""What every format provides, and the reading and rewriting that is the same for all of them."""

import difflib
import json
import mmap
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import LAYERS, MAX_TOKENS, Sentence
from corpusgui.model.table import Table, notes_of, searchable, tabulate

MAX_SENTENCE_BYTES = 16 << 20
GIT_CONFLICT = "this is the marker of an unsettled git conflict"
CONTROL_CHARACTERS = "control characters"

Data = bytes | mmap.mmap
Warn = Callable[[int, str], None]
"""Takes a byte offset, and what was left out there."""
Documents = Sequence[tuple[Document, Iterable[Sentence]]]
Row = TypeVar("Row", bound=Hashable)


class Context(NamedTuple):
    """What a sentence needs from the rest of its file in order to be read alone."""

    frame: str = ""
    """The format's own business, such as the XML namespaces in force."""
    meta: Meta = ()
    """Metadata that the sentence inherits, such as its speaker."""

    def dump(self) -> str:
        return json.dumps(self)

    @staticmethod
    def load(text: str) -> "Context":
        frame, meta = json.loads(text)
        return Context(frame, tuple(map(tuple, meta)))


class Piece(NamedTuple):
    """All that it takes to read one sentence."""

    block: bytes
    context: Context


class Padding(NamedTuple):
    """The white space that comes and goes with a sentence."""

    lead: bytes = b""
    trail: bytes = b""


Entry = tuple[int, int, Context, Document | None]
"""A sentence's first byte, its end, its context, and the document that starts with it."""


class Format(ABC):
    name: str
    title: str
    extensions: tuple[str, ...]
    restated: frozenset[str] = frozenset()
    """Columns and layers that restate one another in this format, so that one follows an edit of another."""

    @abstractmethod
    def recognises(self, head: bytes) -> bool:
        """Whether a file that starts with these bytes is meant to be in this format."""

    @abstractmethod
    def outline(self, data: Data, warn: Warn) -> Iterator[Entry]:
        """Find the sentences of a file without parsing them."""

    @abstractmethod
    def parse(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        """Read the bytes of sentences that share a frame."""

    @abstractmethod
    def patch(self, block: bytes, frame: str, before: Sentence, after: Sentence) -> bytes:
        """Put what differs into the sentence's bytes, as far as the format can, and leave the rest alone."""

    @abstractmethod
    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        """The text of a new file. Whatever it has no place for is named in `dropped`."""

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        """What the index holds of these sentences. A format may add names of its own for searching."""
        return tabulate(
            [sentence.id for sentence in sentences], list(map(notes_of, sentences)), list(map(searchable, sentences))
        )

    def table(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> Table:
        """The same straight from the bytes. A format may get there without making sentences."""
        return self.tabulate(self.read(blocks, contexts))

    def read(self, blocks: Sequence[bytes], contexts: Sequence[Context]) -> list[Sentence]:
        sentences: list[Sentence] = []
        for frame, run in groupby(context.frame for context in contexts):
            batch = blocks[len(sentences) : len(sentences) + len(list(run))]
            try:
                sentences += self._parse_within_limits(batch, frame)
            except Malformed as together:
                for number, block in enumerate(batch, len(sentences)):  # One at a time, to tell which it is.
                    try:
                        self._parse_within_limits([block], frame)
                    except Malformed as error:
                        raise Malformed(error.cause, error.line, number) from None
                # An entity bomb can be spread so that no single sentence passes the limit.
                raise Malformed(together.cause, 1, len(sentences)) from None
        return [replace(s, meta=s.meta + c.meta) if c.meta else s for s, c in zip(sentences, contexts, strict=True)]

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        """The edited bytes and how they read. Refused unless they read as the edit intends."""
        edited = before.differences(after)
        try:
            patched = self.patch(block, context.frame, before, after)
            [result] = self.read([patched], [context])
        except Malformed as error:
            raise NotStorable(f"{self.title} cannot store this: {error.cause}.") from None
        if lost := after.differences(result) - (self.restated - edited):
            what = " and ".join(sorted(map(describe, lost & edited or lost)))
            raise NotStorable(f"{self.title} has no place for this change to {what}.")
        return patched, result

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        """`rewrite` for neighbours in one document that become one or more others: a piece for each of `after`.

        The new pieces take the places of the old from the first on. Further ones go straight after those, and old
        ones that are left over are removed. Each must be what `outline` will find in the saved file.
        """
        if len(before) != len(after):
            raise NotStorable(f"{self.title} has no place for another number of sentences.")
        results = [self.rewrite(*piece, old, new) for piece, old, new in zip(pieces, before, after, strict=True)]
        return [(piece._replace(block=block), new) for piece, (block, new) in zip(pieces, results, strict=True)]

    def entangles(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> bool:
        """Whether this edit reaches into other sentences' pieces, so that `rewrite_run` needs the whole document."""
        return False

    def padding(self, before: bytes, after: bytes) -> Padding:
        """What is removed with a sentence, given some bytes of the gaps on either side. Always on the same side."""
        return Padding()

    def padding_after(self, block: bytes, own: Padding) -> Padding:
        """The padding of a new sentence that goes straight after this one and its trail."""
        return own

    def bequeath(self, block: bytes, heir: bytes, same_document: bool) -> bytes:
        """The next sentence's bytes, with what they must take over from one that is removed, such as a header."""
        return heir

    def header_range(self, gap: bytes) -> tuple[int, int]:
        """The part of the bytes before a document's first sentence that `patch_header` gets."""
        return 0, 0

    def patch_header(self, markup: bytes, first: Piece, before: Document, after: Document) -> tuple[bytes, bytes]:
        """The new markup and the new first sentence. Refused unless they read as `after`."""
        raise NotStorable(f"{self.title} has no place for this change to a document's metadata.")

    def _parse_within_limits(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        if max(map(len, blocks)) > MAX_SENTENCE_BYTES:
            raise Malformed(f"this sentence is longer than the limit of {MAX_SENTENCE_BYTES >> 20} MB")
        sentences = self.parse(blocks, frame)
        sizes = list(map(len, sentences))
        if max(sizes) > MAX_TOKENS:
            raise Malformed(f"this sentence is longer than the limit of {MAX_TOKENS:,} tokens")
        if not min(sizes):
            raise Malformed("this sentence has no tokens")
        return sentences


def describe(part: str) -> str:
    """A column or a layer, in a message."""
    if part in LAYERS:
        return "sentence metadata" if part == "meta" else part.replace("_", " ")
    return f"the attribute {part}"


def left_over(sentence: Sentence, kept: Iterable[str]) -> set[str]:
    """Descriptions of the columns and layers that a sentence has, apart from those `kept`."""
    present = {name for name in sentence.columns if sentence.has(name)}
    present.update(name for name in LAYERS if getattr(sentence, name))
    return set(map(describe, present.difference(kept)))


def changed_tokens(before: Sentence, after: Sentence) -> dict[str, set[int]]:
    """For each column that differs between two sentences of one length, the tokens in which it does."""
    return {
        name: {token for token, _, _ in changed_rows(before.stored(name), after.stored(name))}
        for name in sorted(before.differences(after) & {*before.columns, *after.columns})
    }


def changed_rows(before: Sequence[Row], after: Sequence[Row]) -> Iterator[tuple[int, Row | None, Row | None]]:
    """The edits that turn one list into the other, as (place in `before`, old row, new row)."""
    if len(before) == len(after):
        yield from ((i, old, new) for i, (old, new) in enumerate(zip(before, after, strict=True)) if old != new)
        return
    for kind, start, end, first, last in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            for i in range(max(end - start, last - first)):
                old = before[start + i] if start + i < end else None
                yield min(start + i, end), old, after[first + i] if first + i < last else None


def line_at(data: Data, offset: int) -> int:
    step = 1 << 24
    return 1 + sum(data[at : min(at + step, offset)].count(b"\n") for at in range(0, offset, step))
