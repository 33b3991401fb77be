"""A segment's running text with its suffix array, built on first use and kept in files beside the segment.

The text is cut into blocks of whole sentences. They are built side by side, and none takes long.
"""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from ctypes import c_int32, c_void_p
from itertools import pairwise
from pathlib import Path

import numpy as np

from corpusgui.base import files
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.rawtext_alignment import BREAK, aligned
from corpusgui.index.segment import Segment

BLOCK_POSITIONS = 3_000_000
_BATCH_POSITIONS = 40_000
"""Bounds how long one call on strings holds up the other threads."""
_VERSION = 3
_EXTENSION = ".suffixes"
_MOST_BRANCHES = 48
_ENDED, _BEGUN, _BROKEN = "ended", "begun", "broken"
"""Kinds of mark, whose counts give a run's first piece, its last piece and its sentence."""

Range = tuple[int, int]


class Block:
    """Sentences with BREAK before and after each. Places count its characters.

    A piece is a run of characters that stands for a token, for the tokens of a multiword, or for a gap.
    """

    def __init__(self, stored: Mapping[str, Array], first_row: int) -> None:
        self.stored = stored
        self.first_row = first_row
        self.alphabet = string_of(stored["alphabet"])
        self.codes = stored["codes"]
        """Each character's number in the alphabet. Big-endian, so that the bytes sort as the numbers do."""
        self.lines = stored["lines"]
        """The place where each sentence starts, and then the end."""
        self._suffixes = stored["suffixes"]
        self._bounds: list[int] = stored["bounds"].tolist()
        self._origin = int(stored["origin"][0])

    def ranges(self, choices: Sequence[Sequence[int]]) -> tuple[list[Range], int]:
        """The suffixes that start with one code from each of the first few choices, and how many those are."""
        found = [(self._bounds[code], self._bounds[code + 1]) for code in choices[0]]
        data, suffixes, width = self.codes.view(np.uint8).data, self._suffixes.data, self.codes.itemsize
        depth = 1
        while found and depth < len(choices) and len(found) * len(choices[depth]) <= _MOST_BRANCHES:
            end = depth + 1
            while end < len(choices) and len(choices[end]) == 1:
                end += 1
            tail = b"".join([own[0].to_bytes(width) for own in choices[depth + 1 : end]])

            def key(place: int, start: int = depth, end: int = end) -> bytes:
                return data[(place + start) * width : (place + end) * width].tobytes()

            narrower = []
            for low, high in found:
                for code in choices[depth]:
                    wanted = code.to_bytes(width) + tail
                    low = bisect_left(suffixes, wanted, low, high, key=key)
                    if low < high and key(suffixes[low]) == wanted:
                        narrower.append((low, low := bisect_right(suffixes, wanted, low, high, key=key)))
            found, depth = narrower, end
        return found, depth

    def find(self, text: str) -> Array:
        """Where a text starts, in order."""
        codes = [(self.alphabet.find(character),) for character in text]
        return self.places([] if (-1,) in codes or BREAK in text else self.ranges(codes)[0])

    def places(self, ranges: Sequence[Range]) -> Array:
        """Where these suffixes start, in order."""
        found = np.concatenate([self._suffixes[low:high] for low, high in ranges or [(0, 0)]])
        found.sort()
        return found

    def rows(self, places: Array) -> Array:
        """The number of the sentence at each place."""
        return self._count(places, _BROKEN)[0]

    def tokens(self, begins: Array, ends: Array) -> tuple[Array, Array, Array]:
        """For runs of characters: the first token's position, the number of tokens, and the sentence's number."""
        first, rows = self._count(begins, _ENDED, _BROKEN)
        [last] = self._count(ends, _BEGUN)
        if (first > last).any():
            between = np.flatnonzero(first > last)
            first[between] = last[between] = self._nearest(begins[between], first[between], rows[between])
        if "firsts" in self.stored:
            first, last = self.stored["firsts"].take(first), self.stored["lasts"].take(last)
        last -= first
        last += 1
        first += self._origin
        return first, last, rows

    def _nearest(self, begins: Array, following: Array, rows: Array) -> Array:
        """For characters between two pieces, the piece before if they touch it, or else the next. Never a gap."""
        first, gap = (self._count(places, _ENDED)[0] for places in (self.lines[rows], self.lines[rows + 1] - 1))
        touches = self._count(begins - 1, _ENDED)[0] < following
        return np.clip(following - touches, first, gap - 1)

    def _count(self, places: Array, *kinds: str) -> list[Array]:
        """How many marks of each kind there are up to each place, inclusive."""
        words, shifts = (places >> 5).astype(np.intp), (~places & 31).view(np.uint32)
        entries = (self.stored[kind].take(words) for kind in kinds)
        return [(own >> 32).astype(np.int32) + np.bitwise_count(own.astype(np.uint32) << shifts) for own in entries]


def string_of(points: Array) -> str:
    return str(points.astype("<u4", copy=False).data, "utf-32-le", "surrogatepass")


def owner(name: str) -> str:
    """The name of the segment's file that a file was derived from. Any other file is its own."""
    return name.rsplit(".", 2)[0] if name.endswith(_EXTENSION) else name


def blocks(segment: Segment, progress: Progress) -> list[Block]:
    shelves = segment.once("text", lambda: _shelves(segment))
    missing = [shelf for shelf in shelves if not shelf.load()]
    if missing and len(segment.inside) < _BATCH_POSITIONS:
        for shelf in missing:
            shelf.build(segment, lambda _: progress.check())
    elif missing:
        _build_aside(segment, missing, progress)
    return [shelf.block for shelf in shelves]


class _Shelf:
    """Where one block is kept. Its file is given the segment's modification time, so any later write shows."""

    block: Block

    def __init__(self, rows: Range, path: Path | None) -> None:
        self.rows = rows
        self._path = path
        self._ready = False
        self._mapped: files.Signature | None = None

    def load(self) -> bool:
        if self._mapped and self._path:
            with suppress(OSError):  # A file that was deleted is still whole in memory.
                self._ready = files.signature(self._path) == self._mapped
        if not self._ready and self._path:
            with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
                signature = files.signature(self._path)
                if signature[1] == self._stamp(self._path):
                    header, stored = arrays.read(self._path)
                    if header == [_VERSION, *self.rows]:
                        self.block, self._mapped, self._ready = Block(stored, self.rows[0]), signature, True
        return self._ready

    def build(self, segment: Segment, advance: Callable[[int], None]) -> None:
        block = _block(segment, *self.rows, advance)
        self._ready, self._mapped = False, None
        if self._path:
            with suppress(OSError):  # Without a file, the block serves from memory.
                stamp = self._stamp(self._path)
                with files.replacing(self._path) as file:
                    arrays.write(file, [_VERSION, *self.rows], block.stored)
                os.utime(self._path, ns=(stamp, stamp))
        if not self.load():
            self.block, self._ready = block, True

    @staticmethod
    def _stamp(path: Path) -> int:
        return path.with_name(owner(path.name)).stat().st_mtime_ns


def _shelves(segment: Segment) -> list[_Shelf]:
    path = segment.path
    return [
        _Shelf(rows, path and path.with_name(f"{path.name}.{number}{_EXTENSION}"))
        for number, rows in enumerate(_cut(segment, 0, segment.sentences, BLOCK_POSITIONS))
    ]


def _cut(segment: Segment, first: int, last: int, most: int) -> list[Range]:
    """Runs of sentences of about equal length."""
    start, end = segment.starts[[first, last]].tolist()
    edges = np.linspace(start, end, -((start - end) // most) + 1).astype(np.int32)
    return list(pairwise(sorted(set(np.searchsorted(segment.starts, edges).tolist()))))


def _build_aside(segment: Segment, shelves: Sequence[_Shelf], progress: Progress) -> None:
    """Sorting cannot be interrupted, so it runs on threads that a cancelled search does not wait for."""
    own, total = Progress(), sum(2 * (last - first) for first, last in (shelf.rows for shelf in shelves))
    done: list[int] = []

    def advance(sentences: int) -> None:
        done.append(sentences)
        own.check()

    threads = ThreadPoolExecutor(2)
    try:
        progress.report(tr("Indexing the text"), 0, total)
        for future in [threads.submit(shelf.build, segment, advance) for shelf in shelves]:
            while wait([future], 0.05).not_done:
                progress.report(tr("Indexing the text"), sum(done), total)
            future.result()
    finally:
        own.cancel()
        threads.shutdown(wait=False, cancel_futures=True)


def _block(segment: Segment, first: int, last: int, advance: Callable[[int], None]) -> Block:
    """Each sentence is reported twice: when it is aligned and when it is sorted."""
    batches = [(np.array([ord(BREAK)], np.uint32), np.zeros(1, np.int32), np.ones(1, np.int32))]
    size = 1
    for start, end in _cut(segment, first, last, _BATCH_POSITIONS):
        points, begins, ends = aligned(segment, start, end)
        batches.append((points, (begins + size).astype(np.int32), (ends + size).astype(np.int32)))
        size += len(points)
        advance(end - start)
    texts, all_begins, all_ends = zip(*batches, strict=True)
    stored = _coded(texts)
    gaps = segment.starts[first : last + 1] - segment.starts[first]
    stored |= _pieces(np.concatenate(all_begins), np.concatenate(all_ends), gaps)
    del batches, texts
    stored |= {"suffixes": _sorted(stored["codes"]), "origin": segment.starts[first : first + 1] - 1}
    advance(last - first)
    return Block(stored, first)


def _sorted(codes: Array) -> Array:
    # The package's own wrapper clears its result while it holds up every other thread, for over 100 ms.
    from pydivsufsort.dll import libdivsufsort

    suffixes, width = np.empty(codes.nbytes, np.int32), codes.itemsize
    if libdivsufsort.divsufsort(c_void_p(codes.ctypes.data), c_void_p(suffixes.ctypes.data), c_int32(codes.nbytes)):
        raise MemoryError
    return suffixes if width == 1 else suffixes[suffixes & (width - 1) == 0] // width


def _coded(texts: Sequence[Array]) -> dict[str, Array]:
    counts = np.zeros(max(int(points.max()) for points in texts) + 1, np.int64)
    for points in texts:
        counts += np.bincount(points, minlength=len(counts))
    alphabet = np.flatnonzero(counts).astype(np.uint32)
    table = np.zeros(len(counts), np.min_scalar_type(len(alphabet) - 1))
    table[alphabet] = np.arange(len(alphabet))
    codes = np.concatenate([table.take(points) for points in texts]).astype(table.dtype.newbyteorder(">"), copy=False)
    return {"alphabet": alphabet, "codes": codes, "bounds": arrays.offsets(counts[alphabet])}


def _pieces(begins: Array, ends: Array, gaps: Array) -> dict[str, Array]:
    """From each position's characters. Where every position is a piece of its own, no table joins the two."""
    lines = ends[gaps]
    has_text = ends > begins
    # Any match needs a token, so a sentence whose text shows none of them is one piece.
    for row in np.flatnonzero((np.add.reduceat(has_text, gaps, dtype=np.int32)[:-1] == 1) & (np.diff(lines) > 1)):
        own = slice(gaps[row] + 1, gaps[row + 1])
        begins[own], ends[own], has_text[own] = lines[row], lines[row + 1] - 1, True
    positions = np.flatnonzero(has_text).astype(np.int32)
    opens = np.diff(begins[positions], prepend=-1) > 0
    firsts, lasts = positions[opens], positions[np.append(opens[1:], True)]
    stored = {"lines": lines}
    for kind, places in (_ENDED, ends[firsts]), (_BEGUN, begins[firsts[1:]] + 1), (_BROKEN, lines[1:]):
        bits = np.zeros((lines[-1] // 32 + 1) * 32, bool)
        bits[places] = True
        words = np.packbits(bits, bitorder="little").view("<u4")
        # An entry for every 32 characters: the number of marks before them, and then a bit for each.
        stored[kind] = arrays.offsets(np.bitwise_count(words))[:-1] << 32 | words
    if len(firsts) < len(begins):
        stored |= {"firsts": firsts, "lasts": lasts}
    return stored
