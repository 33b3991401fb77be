"""Matching a chain of steps in one block: from the suffix array, and then on whole arrays.

That finds every match of a chain that never needs to give a character back. For any other chain it
finds the sentences that are worth a scan.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np
import regex

from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.rawtext_alignment import BREAK
from corpusgui.index.suffixes import Block, Range
from corpusgui.query import rawtext_folding as folding
from corpusgui.query.rawtext_pattern import UNBOUNDED, Chain, Kind, Step, TextPattern

_NARROW = 4
"""A step with no more codes than this is as good as a literal to start from."""
_MOST_WAYS = 16
_MOST_ANCHORS = 8
_RARER = 8
"""An anchor that is this much more frequent than the rarest costs more than it saves."""
_DEEPEST = 64
_LONG_RUN = 200
_BATCH = 32_768
"""Places that are followed together, within the processor's cache."""
_DENSE = 4
"""Reading a block beats sorting its suffixes once a match may start at one character in this many."""
_VOICED = "".join(folding.COMPOSED.values())

Codes = tuple[int, ...]


class TooLong(Exception):
    """A back-reference has met so long a repetition that comparing it at every place would be quadratic."""


class Alphabet(NamedTuple):
    """A block's characters as a pattern sees them."""

    folded: str
    has_marks: bool
    """Whether two of its characters may fold into one."""
    expansions: frozenset[str]
    """What its characters fold into, where that is several."""


@lru_cache(maxsize=128)
def alphabet_of(characters: str, fold_case: bool, fold_width: bool, fold_kana: bool) -> Alphabet:
    folded = characters.translate(folding.table(fold_width, fold_kana))
    expansions = frozenset(own for own in map(str.casefold, folded if fold_case else "") if len(own) > 1)
    return Alphabet(folded, fold_width and any(mark in folded for mark in folding.MARKS), expansions)


class Anchor(NamedTuple):
    """Suffixes at which a part of a chain may start."""

    size: int
    ranges: list[Range]
    depth: int


class Plan:
    def __init__(self, chain: Chain, pattern: TextPattern, block: Block) -> None:
        self._block = block
        self._alphabet = alphabet = alphabet_of(block.alphabet, *pattern.options[1:])
        self._steps = _of_one_length(chain, pattern, alphabet)
        self._codes = [_codes(step.kind, step.source, pattern.flags, alphabet.folded) for step in self._steps]
        self.start = self._anchor(0)
        self.anchors = sorted(filter(None, [self.start, *map(self._anchor, self._restarts())]))
        """The rarest first. Every match holds a suffix of each."""
        self._forks = {
            number: step.most - step.least + 1
            for number, (step, following) in enumerate(pairwise(self._steps))
            if step.least != step.most and not self._is_greedy(number, following)
        }
        """The repeats that may have to give characters back, and how many lengths each has."""
        self.ways = prod(self._forks.values())
        self._brackets = sorted({number for step in self._steps for number in step.group})

    def is_direct(self) -> bool:
        """Whether `spans` finds just what the regex library would."""
        steps = self._steps
        if not self.start or any(step.kind in (Kind.LOOK, Kind.OPAQUE) for step in steps):
            return False
        if self._alphabet.has_marks and any(self._alphabet.folded[c] >= "\u3041" for own in self._codes for c in own):
            return False
        return self.ways <= _MOST_WAYS and not any(steps[number].kind is Kind.SAME for number in self._forks)

    def sentences(self) -> Array:
        """Those that may hold a match."""
        useful = [anchor for anchor in self.anchors if anchor.size <= self.anchors[0].size * _RARER]
        rows = (arrays.distinct(self._block.rows(self._block.places(anchor.ranges))) for anchor in useful)
        return reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), rows)

    def spans(self, alone: bool, progress: Progress) -> tuple[Array, Array]:
        """The match at each place where there is one. Unless other chains compete, some that overlap are left out."""
        first, last = self._steps[0], self._steps[-1]
        found = []
        for begins, known in self._starts():
            if alone and first.most == last.most == UNBOUNDED and set(self._codes[0]) <= set(self._codes[-1]):
                # No match ends within a run of the first step's characters, so none starts there.
                begins = begins[~self._holds(self._table(self._codes[0]), begins - 1)]
            found.append(self._follow(0, begins, [begins], known, progress))
        begins, ends = (np.concatenate(own, dtype=np.int32) for own in zip(*found, strict=True))
        return begins, ends

    def _starts(self) -> Iterator[tuple[Array, int]]:
        """Batches of places, in order, with the number of characters that are known to match there."""
        assert self.start
        codes = self._block.codes
        if self.start.size * _DENSE > len(codes):
            table = self._table(next(own for own in self._codes if own))
            for at in range(0, len(codes), _BATCH):
                yield np.flatnonzero(table.take(codes[at : at + _BATCH])) + at, 1
        else:
            places, rarest = self._block.places(self.start.ranges), self.anchors[0]
            reach = sum(step.most for step in self._steps)
            if 2 * rarest.size < len(places) and reach < _LONG_RUN and not self._brackets:
                later = self._block.places(rarest.ranges)
                firsts, lasts = places.searchsorted(later - reach), places.searchsorted(later, "right")
                firsts[1:] = np.maximum(firsts[1:], lasts[:-1])
                places = places.take(arrays.ranges(firsts, lasts - firsts))
            for at in range(0, len(places) or 1, _BATCH):
                yield places[at : at + _BATCH].astype(np.intp), self.start.depth

    def _follow(
        self, first: int, ends: Array, held: list[Array], known: int, progress: Progress
    ) -> tuple[Array, Array]:
        """Take the steps from `first` on. The next `known` characters are known to match.

        `held` has the place of each match's beginning, and of each bracket that it has passed.
        """
        for number in range(first, len(self._steps)):
            step, table = self._steps[number], self._table(self._codes[number])
            if number in self._brackets:
                held = [*held, ends]
            for _ in range(step.least):
                progress.check()
                if not len(ends):
                    return ends, ends
                if step.kind is Kind.EDGE:
                    ends, *held = _only(self._is_edge(step.source, ends), ends, *held)
                elif step.kind is Kind.SAME:
                    kept, ends = self._again(*self._group(step, held), ends)
                    held = [own.take(kept) for own in held]
                else:
                    if known <= 0:
                        ends, *held = _only(self._holds(table, ends), ends, *held)
                    known, ends = known - 1, ends + 1
            if number in self._forks:
                return self._fork(number, ends, held, progress)
            if step.most > step.least and step.kind is Kind.SAME:
                ends = self._repeats(*self._group(step, held), ends, step.most - step.least)
            elif step.most > step.least:
                ends = self._run(ends.copy(), table, step.most - step.least, progress)
        return held[0], ends

    def _group(self, step: Step, held: list[Array]) -> tuple[Array, Array]:
        opening, closing = (held[self._brackets.index(number) + 1] for number in step.group)
        return opening, closing - opening

    def _again(self, starts: Array, sizes: Array, places: Array) -> tuple[Array, Array]:
        """Which of these runs stand again at these places, and where they end there."""
        codes = self._block.codes.view(f"u{self._block.codes.itemsize}")
        same = (codes.take(starts) == codes.take(places)) | (sizes == 0)
        going = np.flatnonzero(same & (sizes > 1))
        for offset in range(1, _LONG_RUN):
            if not len(going):
                kept = np.flatnonzero(same)
                return kept, places.take(kept) + sizes.take(kept)
            same[going] = equal = codes.take(starts.take(going) + offset) == codes.take(places.take(going) + offset)
            going = going[equal & (sizes.take(going) > offset + 1)]
        raise TooLong

    def _repeats(self, starts: Array, sizes: Array, ends: Array, most: int) -> Array:
        """Move each end past as many copies of its run as it may."""
        moving, ends = np.flatnonzero(sizes), ends.copy()
        for taken in range(most):
            if not len(moving):
                break
            if taken == _LONG_RUN:
                raise TooLong
            kept, further = self._again(starts.take(moving), sizes.take(moving), ends.take(moving))
            moving = moving.take(kept)
            ends[moving] = further
        return ends

    def _fork(self, number: int, ends: Array, held: list[Array], progress: Progress) -> tuple[Array, Array]:
        """Try the rest after each length of a repeat. At each place the longest that works wins."""
        found, table = [self._follow(number + 1, ends, held, 0, progress)], self._table(self._codes[number])
        for _ in range(self._forks[number] - 1):
            ends, *held = _only(self._holds(table, ends), ends + 1, *held)
            found.append(self._follow(number + 1, ends, held, 0, progress))
        begins, ends = _merged(found[::-1])
        winners = np.diff(begins, prepend=-1) > 0
        return begins[winners], ends[winners]

    def _restarts(self) -> list[int]:
        """The steps that follow one which a look-up does not get past."""
        return [
            number
            for number, (before, codes) in enumerate(zip(self._steps[:-1], self._codes, strict=False), 1)
            if before.kind in (Kind.OPAQUE, Kind.SAME) or before.least != before.most or len(codes) > _NARROW
        ][:_MOST_ANCHORS]

    def _anchor(self, first: int) -> Anchor | None:
        choices: list[Codes] = []
        for step, codes in zip(self._steps[first:], self._codes[first:], strict=True):
            if step.kind in (Kind.LITERAL, Kind.SET):
                choices += [codes] * min(step.least, _DEEPEST)
            if step.kind in (Kind.OPAQUE, Kind.SAME) or step.least != step.most or step.least > _DEEPEST:
                break
        if not choices:
            return None
        ranges, depth = self._block.ranges(choices)
        return Anchor(sum(high - low for low, high in ranges), ranges, depth)

    def _is_greedy(self, number: int, following: Step) -> bool:
        """Whether giving back a character of this repeat could never let the following step match."""
        codes = set(self._codes[number])
        if Kind.SAME in (self._steps[number].kind, following.kind):
            return False
        if following.kind is Kind.EDGE:
            at_word_end = following.source == r"\b" and self._steps[number].least > 0 and codes <= set(self._words())
            return at_word_end or following.source == "$"
        return following.least > 0 and codes.isdisjoint(self._codes[number + 1])

    def _run(self, ends: Array, table: Array, most: int, progress: Progress) -> Array:
        """Move each end past as many of these characters as it may."""
        moving, places = np.arange(len(ends)), ends.copy()
        for taken in range(most):
            progress.check()
            if taken == _LONG_RUN:
                last = self._block.lines[self._block.lines.searchsorted(places.max(), "right")]
                stops = np.flatnonzero(~table.take(self._block.codes[places.min() : last])) + places.min()
                ends[moving] += np.minimum(stops[np.searchsorted(stops, places)] - places, most - taken)
                break
            kept = np.flatnonzero(self._holds(table, places))
            if not len(kept):
                break
            moving, places = moving.take(kept), places.take(kept) + 1
            ends[moving] = places
        return ends

    def _is_edge(self, edge: str, places: Array) -> Array:
        if edge in ("^", "$"):
            return self._block.codes.take(places - (edge == "^")) == self._block.alphabet.index(BREAK)
        words = self._table(self._words())
        return (self._holds(words, places - 1) != self._holds(words, places)) == (edge == r"\b")

    def _words(self) -> Codes:
        return _codes(Kind.SET, r"\w", 0, self._alphabet.folded)

    def _holds(self, table: Array, places: Array) -> Array:
        return table.take(self._block.codes.take(places))

    def _table(self, codes: Codes) -> Array:
        return _table(codes, len(self._block.alphabet))


def leftmost(found: Sequence[tuple[Array, Array]], progress: Progress) -> tuple[Array, Array]:
    """The matches that a scan would take: at one place the first chain's, and none that overlaps an earlier one."""
    begins, ends = _merged(found)
    if not (begins[1:] < ends[:-1]).any():
        return begins, ends
    taken = np.concatenate([[True], begins[1:] >= np.maximum.accumulate(ends)[:-1], [True]])
    latest = np.flatnonzero(taken[:-1] & ~taken[1:])
    while len(latest):
        progress.check()
        latest = np.searchsorted(begins, ends[latest])
        latest = latest[~taken[latest]]
        taken[latest] = True
    return begins[taken[:-1]], ends[taken[:-1]]


def _only(wanted: Array, *columns: Array) -> list[Array]:
    kept = np.flatnonzero(wanted)
    return [column.take(kept) for column in columns]


def _merged(found: Sequence[tuple[Array, Array]]) -> tuple[Array, Array]:
    """By place, and at one place in the order given."""
    if len(found) == 1:
        return found[0]
    begins, ends = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(begins, kind="stable")
    return begins.take(order), ends.take(order)


def _of_one_length(chain: Chain, pattern: TextPattern, alphabet: Alphabet) -> Chain:
    """Make opaque each step that folding may let match more or less than one character."""
    doubtful: set[int] = set()
    if pattern.options.fold_case:
        doubtful |= {n for n, step in enumerate(chain) if not step.source.isascii() and _expands(step)}
        literals = [n for n, step in enumerate(chain) if step.kind is Kind.LITERAL and n not in doubtful]
        spelled = "".join(chain[n].source.casefold() for n in literals)
        for expansion in alphabet.expansions:
            # A letter next to an expanding one may take part in the text's expansion: "sß" matches "ßs".
            doubtful |= {n for n in literals if doubtful and chain[n].source.casefold() in expansion}
            for at, n in enumerate(literals):
                repeated = chain[n].most > 1 and chain[n].source.casefold() in expansion
                if repeated or spelled.startswith(expansion, at):
                    doubtful.update(literals[at : at + len(expansion)])
    if alphabet.has_marks:
        doubtful |= {n for n, step in enumerate(chain) if _codes(step.kind, step.source, pattern.flags, _VOICED)}
    return tuple(Step(Kind.OPAQUE) if n in doubtful else step for n, step in enumerate(chain)) if doubtful else chain


def _expands(step: Step) -> bool:
    return len(step.source.casefold()) > len(step.source)


@lru_cache(maxsize=4096)
def _codes(kind: Kind, source: str, flags: int, alphabet: str) -> Codes:
    """The characters of an alphabet that one step matches."""
    if kind not in (Kind.LITERAL, Kind.SET):
        return ()
    if kind is Kind.LITERAL and not flags & regex.IGNORECASE and alphabet.count(source) < 2:
        return (alphabet.index(source),) if source in alphabet else ()
    matches = regex.finditer(
        regex.escape(source) if kind is Kind.LITERAL else source, alphabet, flags & ~regex.FULLCASE
    )
    return tuple(match.start() for match in matches)


@lru_cache(maxsize=64)
def _table(codes: Codes, size: int) -> Array:
    table = np.zeros(size, bool)
    table[list(codes)] = True
    return table
