"""Matching a chain of steps in one block: from the suffix array, and then on whole arrays.

That finds every match of a chain that never needs to give a character back. For any other chain it
finds the sentences that are worth a scan.
"""

from collections.abc import Sequence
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
_VOICED = "".join(folding.COMPOSED.values())

Codes = tuple[int, ...]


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
        self._flags = pattern.flags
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

    def is_direct(self) -> bool:
        """Whether `spans` finds just what the regex library would."""
        steps = self._steps
        if not self.start or any(step.kind in (Kind.LOOK, Kind.OPAQUE) for step in steps):
            return False
        if self._alphabet.has_marks and any(self._alphabet.folded[c] >= "\u3041" for own in self._codes for c in own):
            return False
        return self.ways <= _MOST_WAYS

    def sentences(self) -> Array:
        """Those that may hold a match."""
        useful = [anchor for anchor in self.anchors if anchor.size <= self.anchors[0].size * _RARER]
        rows = (arrays.distinct(self._block.rows(self._block.places(anchor.ranges))) for anchor in useful)
        return reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), rows)

    def spans(self, alone: bool, progress: Progress) -> tuple[Array, Array]:
        """The match at each place where there is one. Unless other chains compete, some that overlap are left out."""
        assert self.start
        begins, known = self._block.places(self.start.ranges), self.start.depth
        first, last = self._steps[0], self._steps[-1]
        if alone and first.most == last.most == UNBOUNDED and set(self._codes[0]) <= set(self._codes[-1]):
            # No match ends within a run of the first step's characters, so none starts there.
            begins = begins[~self._holds(self._table(self._codes[0]), begins - 1)]
        return self._follow(0, begins, begins, known, progress)

    def _follow(self, first: int, begins: Array, ends: Array, known: int, progress: Progress) -> tuple[Array, Array]:
        """Take the steps from `first` on. The next `known` characters are known to match."""
        ahead = 0
        for number in range(first, len(self._steps)):
            step, codes = self._steps[number], self._codes[number]
            if step.kind is Kind.EDGE:
                kept = np.flatnonzero(self._is_edge(step.source, ends + ahead))
                begins, ends = begins.take(kept), ends.take(kept)
                continue
            for _ in range(step.least):
                if known <= 0:
                    if not len(begins):
                        return begins, begins
                    progress.check()
                    kept = np.flatnonzero(self._holds(self._table(codes), ends + ahead))
                    begins, ends = begins.take(kept), ends.take(kept)
                known, ahead = known - 1, ahead + 1
            if number in self._forks:
                return self._fork(number, begins, ends + ahead, progress)
            if step.most > step.least:
                ends, ahead = self._run(ends + ahead, self._table(codes), step.most - step.least, progress), 0
        return begins, ends + ahead

    def _fork(self, number: int, begins: Array, ends: Array, progress: Progress) -> tuple[Array, Array]:
        """Try the rest after each length of a repeat. At each place the longest that works wins."""
        found, table = [self._follow(number + 1, begins, ends, 0, progress)], self._table(self._codes[number])
        for _ in range(self._forks[number] - 1):
            kept = np.flatnonzero(self._holds(table, ends))
            begins, ends = begins.take(kept), ends.take(kept) + 1
            found.append(self._follow(number + 1, begins, ends, 0, progress))
        begins, ends = _merged(found[::-1])
        winners = np.diff(begins, prepend=-1) > 0
        return begins[winners], ends[winners]

    def _restarts(self) -> list[int]:
        """The steps that follow one which a look-up does not get past."""
        return [
            number
            for number, (before, codes) in enumerate(zip(self._steps[:-1], self._codes, strict=False), 1)
            if before.kind is Kind.OPAQUE or before.least != before.most or len(codes) > _NARROW
        ][:_MOST_ANCHORS]

    def _anchor(self, first: int) -> Anchor | None:
        choices: list[Codes] = []
        for step, codes in zip(self._steps[first:], self._codes[first:], strict=True):
            if step.kind in (Kind.LITERAL, Kind.SET):
                choices += [codes] * min(step.least, _DEEPEST)
            if step.kind is Kind.OPAQUE or step.least != step.most or step.least > _DEEPEST:
                break
        if not choices:
            return None
        ranges, depth = self._block.ranges(choices)
        return Anchor(sum(high - low for low, high in ranges), ranges, depth)

    def _is_greedy(self, number: int, following: Step) -> bool:
        """Whether giving back a character of this repeat could never let the following step match."""
        codes = set(self._codes[number])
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
                stops = np.flatnonzero(~table.take(self._block.codes))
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
