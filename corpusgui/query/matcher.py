"""Finding the matches of a query in one segment.

The search starts at the rarest token of the query, and walks the automaton backwards from there to
find where matches may start. It then runs forwards from those starts. All partial matches advance
together, a token at a time, as arrays.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.progress import Progress
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.segment import Segment
from corpusgui.query.automaton import Automaton
from corpusgui.query.conditions import Compiler, Labels
from corpusgui.query.syntax import TARGET, Query

_BATCH = 1 << 17
_LABELLED_BATCH = 1 << 12
MAX_PARTIAL_MATCHES = 4_000_000


class Matches(NamedTuple):
    starts: Array
    sizes: Array
    targets: Array
    """The `@` token, counted from the start of the match; -1 if there is none."""

    def take(self, chosen: Array | slice) -> "Matches":
        starts = self.starts[chosen]
        sizes, targets = (constant(a[0], len(starts)) if is_constant(a) else a[chosen] for a in self[1:])
        return Matches(starts, sizes, targets)

    @staticmethod
    def joined(parts: Sequence["Matches"]) -> "Matches":
        if len(parts) == 1:
            return parts[0]
        nothing = np.empty(0, np.int32)
        return Matches(*(np.concatenate([nothing, *(part[i] for part in parts)], dtype=np.int32) for i in range(3)))


def constant(value: int, size: int) -> Array:
    """An array of one value that takes no memory."""
    return np.broadcast_to(np.int32(value), size)


def is_constant(array: Array) -> bool:
    return array.strides == (0,) and len(array) > 0


def match(
    query: Query, automaton: Automaton, names: Mapping[str, str], segment: Segment, progress: Progress
) -> Matches:
    """The matches in order of their start, masked sentences included."""
    return _Search(query, automaton, Compiler(segment, names, progress), segment, progress).matches()


class _Search:
    def __init__(
        self, query: Query, automaton: Automaton, compiler: Compiler, segment: Segment, progress: Progress
    ) -> None:
        self._query = query
        self._automaton = automaton
        self._segment = segment
        self._progress = progress
        compiled = {token: compiler.compile(token.condition) for token in set(automaton.tokens)}
        self._tests = [compiled[token] for token in automaton.tokens]
        self._constraint = query.constraint and compiler.compile(query.constraint)
        # A partial match is a column: its start, then a position for each label that matters, the target last.
        used = {label for token in automaton.tokens for label in token.labels} & {TARGET, *query.referenced}
        self._rows = {label: row for row, label in enumerate(sorted(used, key=lambda name: name == TARGET), 1)}

    def matches(self) -> Matches:
        if self._automaton.is_fixed and not self._query.referenced:
            return self._fixed()
        starts = self._possible_starts()
        size = _LABELLED_BATCH if self._query.referenced else _BATCH
        found = Matches.joined([self._run(batch) for batch in self._batches(starts, size)])
        return found.take(_kept(found, self._query.strategy))

    def _fixed(self) -> Matches:
        """Every token is at a known distance from the rarest, so each needs one look."""
        automaton, size = self._automaton, len(self._tests)
        order = sorted(range(size), key=lambda state: self._tests[state].count)
        at_start, at_end = automaton.initial[0], automaton.final[size - 1]
        if (at_start or at_end) and self._segment.sentences < self._tests[order[0]].count:
            starts = self._segment.starts[:-1] if at_start else self._segment.starts[1:] - 1 - size
        else:
            rarest = order.pop(0)
            starts = self._tests[rarest].positions()
            starts = starts - rarest if rarest else starts
        for state in order:
            self._progress.check()
            starts = starts.compress(self._tests[state].holds(np.add(starts, state, dtype=np.intp)))
        if at_start:
            starts = starts.compress(self._is_gap(starts - 1))
        if at_end:
            starts = starts.compress(self._is_gap(starts + size))
        target = max((s for s, token in enumerate(automaton.tokens) if TARGET in token.labels), default=-1)
        return Matches(starts, constant(size, len(starts)), constant(target, len(starts)))

    def _possible_starts(self) -> Array:
        """All the starts of matches; with labels, perhaps more."""
        automaton = self._automaton
        counts = [test.count for test in self._tests]
        anchors = automaton.rarest(counts)
        cost = sum(counts[state] for state in anchors)
        if all(automaton.initial.values()) and self._segment.sentences < cost:
            return self._segment.starts[:-1]
        if sum(counts[state] for state in automaton.initial) <= cost:
            return _union([self._tests[state].positions() for state in automaton.initial])
        if all(automaton.final.values()) and self._segment.sentences < cost:
            ends = self._segment.starts[1:] - 2
            seeds = {state: ends.compress(self._tests[state].holds(ends)) for state in automaton.final}
        else:
            seeds = {state: self._tests[state].positions() for state in anchors}
        return _union([self._walk_back(s, batch) for s, seed in seeds.items() for batch in self._batches(seed, _BATCH)])

    def _walk_back(self, anchor: int, positions: Array) -> Array:
        automaton = self._automaton
        active = {anchor: positions}
        starts = []
        while active:
            self._progress.check()
            arriving = defaultdict(list)
            for state, at in active.items():
                if state in automaton.initial:
                    starts.append(at)
                for earlier in automaton.precede[state]:
                    arriving[earlier].append(at)
            active = {}
            for state, sources in arriving.items():
                before = _union([at.compress(self._tests[state].holds(at)) for at in (s - 1 for s in sources)])
                if len(before):
                    active[state] = before
        return _union(starts)

    def _run(self, starts: Array) -> Matches:
        """For each of these starts its shortest match, or its longest."""
        automaton = self._automaton
        fresh = np.zeros((1 + len(self._rows), len(starts)), np.intp)
        fresh[0] = starts
        arriving = {
            state: [fresh.compress(self._is_gap(starts - 1), axis=1) if at_start else fresh]
            for state, at_start in automaton.initial.items()
        }
        sizes, targets = np.zeros((2, len(starts)), np.int32)
        size = 0
        while arriving:
            self._progress.check()
            active = {s: found for s, sources in arriving.items() if (found := self._enter(s, sources, size)).size}
            size += 1
            if sum(partial.shape[1] for partial in active.values()) > MAX_PARTIAL_MATCHES and self._query.referenced:
                cause = "The labels of this query can be placed in too many ways. Limit the gaps between them."
                raise QueryError(cause, 0, len(self._query.text))
            complete = [self._complete(s, partial, size) for s, partial in active.items() if s in automaton.final]
            for found in complete:
                places = np.searchsorted(starts, found[0])
                targets[places[sizes[places] != size]] = 0
                sizes[places] = size
                if TARGET in self._rows:
                    np.maximum.at(targets, places, found[-1])
            finished = self._query.strategy != "longest" and [found[0] for found in complete if found.size]
            arriving = defaultdict(list)
            for state, partial in active.items():
                if finished and automaton.follow[state]:
                    partial = partial.compress(sizes[np.searchsorted(starts, partial[0])] == 0, axis=1)
                for successor in automaton.follow[state]:
                    arriving[successor].append(partial)
        targets = np.where(targets > 0, targets - starts, -1).astype(np.int32)
        return Matches(starts.astype(np.int32), sizes, targets).take(np.flatnonzero(sizes))

    def _enter(self, state: int, sources: Sequence[Array], offset: int) -> Array:
        """The partial matches that take the token at `offset` in this state, each once."""
        test = self._tests[state]
        passed = [p.compress(test.holds(p[0] + offset, self._labels(p)), axis=1) for p in sources]
        partial = passed[0] if len(passed) == 1 else np.concatenate(passed, axis=1)
        marked = [self._rows[label] for label in self._automaton.tokens[state].labels if label in self._rows]
        if marked:
            partial[marked] = partial[0] + offset
        if sum(p.size > 0 for p in passed) <= 1 and not (marked and self._query.referenced):
            return partial
        if not self._rows:
            return arrays.distinct(partial[0])[np.newaxis]
        # Of those that differ in the target alone, the one with the latest target stays.
        partial = partial[:, np.lexsort(partial[::-1])]
        identity = partial[:-1] if TARGET in self._rows and TARGET not in self._query.referenced else partial
        return partial.compress(
            np.append((identity[:, 1:] != identity[:, :-1]).any(axis=0), True)[: partial.shape[1]], axis=1
        )

    def _complete(self, state: int, partial: Array, size: int) -> Array:
        if self._automaton.final[state]:
            partial = partial.compress(self._is_gap(partial[0] + size), axis=1)
        if self._constraint:
            ends = partial[0] + size - 1
            labels = {**(self._labels(partial) or {}), "match": partial[0], "matchend": ends}
            partial = partial.compress(self._constraint.holds(ends, labels), axis=1)
        return partial

    def _labels(self, partial: Array) -> Labels:
        if not self._query.referenced:
            return None
        unset = dict.fromkeys(self._query.referenced, constant(0, partial.shape[1]))
        return unset | {label: partial[row] for label, row in self._rows.items()}

    def _is_gap(self, positions: Array) -> Array:
        return self._segment.inside.take(positions, mode="clip") == 0

    def _batches(self, positions: Array, size: int) -> Iterator[Array]:
        for start in range(0, len(positions), size):
            self._progress.report("Searching", start, len(positions))
            yield positions[start : start + size].astype(np.intp)


def _union(parts: Sequence[Array]) -> Array:
    """The union of sorted arrays of distinct positions."""
    filled = [part for part in parts if len(part)]
    if len(filled) == 1:
        return filled[0]
    return arrays.distinct(np.concatenate([np.empty(0, np.int32), *filled], dtype=np.int32))


def _kept(matches: Matches, strategy: str) -> Array | slice:
    """Which of the matches, one for each start, CQP's strategies keep."""
    ends = matches.starts + matches.sizes
    keep = np.ones(len(ends), bool)
    if strategy == "traditional":
        return slice(None)
    if strategy == "longest":  # None that lies inside another.
        keep[1:] = ends[1:] > np.maximum.accumulate(ends)[:-1]
    elif strategy == "shortest":  # None that holds another.
        keep[:-1] = ends[:-1] < np.minimum.accumulate(ends[::-1])[::-1][1:]
    else:  # Of those with the same end, the earliest.
        order = arrays.stable_order(ends)
        keep[order[1:]] = np.diff(ends[order]) > 0
    return np.flatnonzero(keep)
