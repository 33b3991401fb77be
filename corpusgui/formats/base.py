"""What every format provides, and the reading and rewriting that is the same for all of them."""

import json
import mmap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.base.language import tr
from corpusgui.base.wording import listed
from corpusgui.formats import readback
from corpusgui.formats.alignment import Cells, changed_cells, sentence_groups
from corpusgui.model.layers import Document, Meta
from corpusgui.model.sentence import LAYERS, MAX_TOKENS, Sentence
from corpusgui.model.table import Table, table_of

_PIECE_BYTES = 1 << 22
MAX_PARTS = 10 * MAX_TOKENS
"""Lines, elements or brackets in a sentence. They are counted before parsing, which takes a kilobyte for each."""
GIT_CONFLICT = tr("this is the marker of an unsettled git conflict")
CONTROL_CHARACTERS = tr("control characters")

Data = bytes | mmap.mmap
Warn = Callable[[int, str], None]
"""Takes a byte offset, and what was left out there."""
Documents = Sequence[tuple[Document, Iterable[Sentence]]]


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
    batch = 200
    """Sentences indexed at a time: few enough to stay in the processor's cache, or more if they share work."""
    most_bytes = 16 << 20
    """In a sentence."""
    local_ids = False
    """Whether a sentence's id need be unique only in its file."""
    counts_sentences = True
    """Whether an id of digits counts within its file, so that a new sentence needs a number too."""
    restated: frozenset[str] = frozenset()
    """Columns and layers that restate one another in this format, so that one follows an edit of another."""
    unspaced: frozenset[str] = frozenset()
    """The columns whose values cannot hold a space."""
    assigned: frozenset[str] = frozenset()
    """Columns, attributes and metadata whose values the format chooses when things are added, such as ids or scores.

    They need read back as given only where they are what was edited.
    """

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
        """Put what differs into the sentence's bytes, as far as the format can, and leave the rest alone.

        Neither sentence has the metadata that it inherits.
        """

    @abstractmethod
    def write(self, documents: Documents, dropped: set[str]) -> Iterator[str]:
        """The text of a new file. Whatever it has no place for is named in `dropped`."""

    def adopted(self, sentence: Sentence, ids: set[str], dropped: set[str]) -> Sentence:
        """A sentence from another format, with what this one's users expect. `ids` lasts through the export."""
        return sentence

    def tabulate(self, sentences: Sequence[Sentence]) -> Table:
        """What the index holds of these sentences. A format may add names of its own for searching."""
        return table_of(sentences)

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
        return list(map(_inheriting, sentences, contexts))

    def too_large(self, blocks: Sequence[bytes]) -> str:
        """Why one of these must not be parsed, if so."""
        longest = max(map(len, blocks))
        if longest > self.most_bytes:
            return tr("this sentence is longer than the limit of {} MB", self.most_bytes >> 20)
        if longest > MAX_PARTS and max(map(self.parts, blocks)) > MAX_PARTS:
            return tr("this sentence is longer than the limit of {:,} lines, elements or brackets", MAX_PARTS)
        return ""

    def parts(self, block: bytes) -> int:
        return block.count(b"\n")

    def bound(self, context: Context) -> "Format":
        """This format with the settings that a sentence was read by."""
        return self

    def unread(self, pieces: Sequence[Piece]) -> set[str]:
        """What these sentences hold that the model does not, and an export therefore lacks."""
        return set()

    def text_of(self, piece: Piece) -> str:
        """A sentence's bytes as text, to be shown."""
        return piece.block.decode(errors="replace")

    def patch_cells(self, block: bytes, frame: str, after: Sentence, cells: Cells) -> bytes | None:
        """A quick `patch` for the inner loop of a batch. The sentence is not parsed again.

        So it must give None unless each value is sure to read as written, and nothing else depends on it.
        """
        return None

    def settle(self, before: Sentence, after: Sentence) -> Sentence:
        """`after` with what this format must add or restate. It is what gets patched in, and what must read back.

        For a new sentence, `before` is a neighbour.
        """
        return after

    def rewrite(self, block: bytes, context: Context, before: Sentence, after: Sentence) -> tuple[bytes, Sentence]:
        """The edited bytes and how they read. Refused unless they read as the edit intends, up to the ids of spans."""
        if cells := changed_cells(before, after):
            patched = self.patch_cells(block, context.frame, after, cells)
            if patched and len(patched) <= self.most_bytes:
                return patched, after
        for entry in context.meta:
            if entry in before.meta and entry not in after.meta:
                raise NotStorable(
                    tr("{} keeps “{}” outside the sentence, where others share it.", self.title, entry[0])
                )
        before, after = _own(before, context.meta), _own(after, context.meta)
        if spaced := [name for _, name, value in cells if " " in value and name in self.unspaced]:
            raise NotStorable(tr("In {}, {} cannot hold a space.", self.title, describe(spaced[0])))
        try:
            intended = self.settle(before, after)
            patched = self.patch(block, context.frame, before, intended)
            [result] = self._parse_within_limits([patched], context.frame)
        except Malformed as error:
            raise self._unreadable(error) from None
        self._verify(before, after, intended, result, {})
        return patched, _inheriting(result, context)

    def rewrite_run(
        self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]
    ) -> list[tuple[Piece, Sentence]]:
        """`rewrite` for neighbours in one document that become one or more others: a piece for each of `after`.

        The new pieces take the places of the old from the first on. Further ones go straight after those, and old
        ones that are left over are removed. Each must be what `outline` will find in the saved file.
        """
        if not after:
            return []
        if len(before) == len(after) and not self.entangles(pieces, before, after):
            done = [self.rewrite(*piece, old, new) for piece, old, new in zip(pieces, before, after, strict=True)]
            return [(piece._replace(block=block), new) for piece, (block, new) in zip(pieces, done, strict=True)]
        inherited = tuple(dict.fromkeys(entry for piece in pieces for entry in piece.context.meta))
        before, after = ([_own(sentence, inherited) for sentence in run] for run in (before, after))
        groups = [(old, number) for old, new in sentence_groups(before, after) for number in new]
        sources = [before[old[0] if old else max(old.start - 1, 0)] for old, _ in groups]
        try:
            intended = list(map(self.settle, sources, after))
            patched = self.patch_run(pieces, before, intended)
            results = [self._parse_within_limits([block], context.frame)[0] for block, context in patched]
        except Malformed as error:
            raise self._unreadable(error) from None
        renames = readback.shared_renames(intended, results)
        for old, number in groups:
            source = sources[number] if len(old) == 1 and len(before) == len(after) else None
            self._verify(source, after[number], intended[number], results[number], renames)
        return [(piece, _inheriting(new, piece.context)) for piece, new in zip(patched, results, strict=True)]

    def patch_run(self, pieces: Sequence[Piece], before: Sequence[Sentence], after: Sequence[Sentence]) -> list[Piece]:
        """`patch` for a run. The bytes are divided roughly by `cut`, `merge` and `blank`, and then each is patched."""
        contexts = [pieces[min(number, len(pieces) - 1)].context for number in range(len(after))]
        groups = sentence_groups(before, after)
        blocks: list[bytes] = []
        for old, new in groups:
            like = pieces[old[0] if old else max(old.start - 1, 0)]
            rough = self._divided([pieces[i].block for i in old], like, [len(after[i]) for i in new]) if new else []
            for number, block in zip(new, rough, strict=True):
                frame = like.context.frame
                [now] = [before[old[0]]] if len(old) == len(new) == 1 else self.parse([block], frame)
                blocks.append(block if now == after[number] else self.patch(block, frame, now, after[number]))
        old, new = groups[0]
        if not old:
            blocks[len(new)] = self.without_header(blocks[len(new)])
        if not (old and new):
            blocks[0] = self.bequeath(pieces[0].block, blocks[0], True)
        return list(map(Piece, blocks, contexts))

    def cut(self, block: bytes, frame: str, token: int) -> tuple[bytes, bytes]:
        """Readable bytes from which to patch the two halves of a sentence. What the model lacks goes to just one."""
        return block, self.without_header(block)

    def merge(self, first: bytes, second: bytes, frame: str) -> bytes:
        """Readable bytes from which to patch two sentences joined. They keep what the model lacks of both."""
        raise NotStorable(tr("{} has no way to join sentences.", self.title))

    def blank(self, like: bytes, frame: str) -> bytes:
        """Readable bytes from which to patch a new sentence, in the style of a neighbour."""
        return self.without_header(like)

    def without_header(self, block: bytes) -> bytes:
        """A sentence's bytes without what `bequeath` passes on."""
        return block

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
        raise NotStorable(tr("{} has no place for this change to a document's metadata.", self.title))

    def _divided(self, blocks: Sequence[bytes], like: Piece, sizes: Sequence[int]) -> list[bytes]:
        """Rough bytes for sentences of these sizes, which the tokens of `blocks` fill from the first on."""
        frame, parts = like.context.frame, []
        if blocks:
            rest = blocks[0]
            for block in blocks[1:]:
                rest = self.merge(rest, block, frame)
            for size in sizes[:-1]:
                if size >= len(self.parse([rest], frame)[0]):
                    break
                first, rest = self.cut(rest, frame, size)
                parts.append(first)
            parts.append(rest)
        return parts + [self.blank(like.block, frame) for _ in sizes[len(parts) :]]

    def _verify(
        self, before: Sentence | None, after: Sentence, intended: Sentence, result: Sentence, renames: Mapping[str, str]
    ) -> None:
        if not renames and intended == result:
            return
        edited = set() if before is None else before.differences(after)
        ignored = {name for name in self.assigned if before is None or not readback.is_edited(before, after, name)}
        lost = readback.lost(intended, result, ignored, renames)
        if lost := lost if before is None else lost - (self.restated - edited):
            what = listed(sorted({_ARCS.get(part) or describe(part) for part in lost & edited or lost}))
            raise NotStorable(tr("{} has no place for this change to {}.", self.title, what))

    def _verify_header(self, intended: Document, result: Document | None) -> None:
        found = (result or Document()).meta
        if sorted(intended.meta, key=itemgetter(0)) != sorted(found, key=itemgetter(0)):
            raise NotStorable(tr("{} has no place for this change to a document's metadata.", self.title))

    def _unreadable(self, error: Malformed) -> NotStorable:
        return NotStorable(tr("{} cannot store this: {}.", self.title, error.cause))

    def _parse_within_limits(self, blocks: Sequence[bytes], frame: str) -> list[Sentence]:
        if cause := self.too_large(blocks):
            raise Malformed(cause)
        sentences = self.parse(blocks, frame)
        sizes = list(map(len, sentences))
        if max(sizes) > MAX_TOKENS:
            raise Malformed(tr("this sentence is longer than the limit of {:,} tokens", MAX_TOKENS))
        if not min(sizes) and not all(len(sentence) or sentence.empty_nodes for sentence in sentences):
            raise Malformed(tr("this sentence has no tokens"))
        return sentences


_ARCS = {"head": tr("dependencies"), "deprel": tr("dependencies"), "deps": tr("enhanced dependencies")}

_LAYER_NAMES = {
    "meta": tr("sentence metadata"),
    "chunks": tr("chunks"),
    "multiwords": tr("multiwords"),
    "empty_nodes": tr("empty nodes"),
    "spans": tr("spans"),
    "links": tr("links"),
    "groups": tr("groups"),
    "phrases": tr("phrases"),
}


def describe(part: str) -> str:
    """A column or a layer, in a message."""
    if part in LAYERS:
        return _LAYER_NAMES[part]
    return tr("the attribute {}", part)


def left_over(sentence: Sentence, kept: Iterable[str]) -> set[str]:
    """Descriptions of the columns and layers that a sentence has, apart from those `kept`."""
    present = {name for name in sentence.columns if sentence.has(name)}
    present.update(name for name in LAYERS if getattr(sentence, name))
    return set(map(describe, present.difference(kept)))


def with_tokens(sentences: Iterable[Sentence], dropped: set[str]) -> Iterator[Sentence]:
    """For a format that has no place for a sentence of empty nodes alone."""
    for sentence in sentences:
        if len(sentence):
            yield sentence
        else:
            dropped.add(tr("sentences without tokens"))


def _own(sentence: Sentence, inherited: Meta) -> Sentence:
    """The sentence without the metadata that comes from around it."""
    meta = list(sentence.meta)
    for entry in inherited:
        if entry in meta:
            meta.remove(entry)
    return replace(sentence, meta=tuple(meta)) if inherited else sentence


def _inheriting(sentence: Sentence, context: Context) -> Sentence:
    return replace(sentence, meta=sentence.meta + context.meta) if context.meta else sentence


def release(data: Data) -> None:
    """The pages of a mapped file that have been read count as the process's memory until they are let go."""
    if isinstance(data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        data.madvise(mmap.MADV_DONTNEED)


def pieces(data: Data, start: int = 0, end: int | None = None) -> Iterator[bytes]:
    """For going through a file of any size in bounded memory."""
    end = len(data) if end is None else end
    for at in range(start, end, _PIECE_BYTES):
        yield data[at : min(at + _PIECE_BYTES, end)]
        if at > start:
            release(data)


def line_at(data: Data, offset: int, start: int = 0) -> int:
    """Counted from 1 at `start`."""
    return 1 + sum(piece.count(b"\n") for piece in pieces(data, start, offset))
