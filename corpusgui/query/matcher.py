"""Finding the matches of a query in one segment.

The search starts at the rarest token of the query, and walks the automaton backwards from there to
find where matches may start. It then runs forwards from those starts. All partial matches advance
together, a token at a time, as arrays.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.query.automaton import Automaton, Way
from corpusgui.query.conditions import Compiler, Labels
from corpusgui.query.matches import Matches, check_size, constant
from corpusgui.query.parser import BUILT_IN_LABELS
from corpusgui.query.regions import Regions
from corpusgui.query.syntax import TARGET, Edge, Query, Restriction

_BATCH = 1 << 17
_LABELLED_BATCH = 1 << 13
MAX_PARTIAL_MATCHES = 4_000_000


def match(query: Query, compiler: Compiler) -> Matches:
    """The matches in order of their start, masked sentences included."""
    return _Search(query, compiler).matches()


def regions_of(query: Query, compiler: Compiler) -> Regions:
    starts, sizes, _, _ = match(query, compiler)
    return Regions(starts, starts + sizes)


def _test_of(restriction: Restriction, compiler: Compiler) -> Callable[[Array, Array], Array]:
    if isinstance(operand := restriction.operand, int):
        return lambda starts, ends: ends - starts <= operand
    regions = regions_of(operand, compiler)
    return regions.around if restriction.within else regions.inside


class _Search:
    def __init__(self, query: Query, compiler: Compiler) -> None:
        self._query = query
        self._automaton = automaton = Automaton(query)
        self._segment = compiler.segment
        self._progress = compiler.progress
        self._regions = cache(lambda region: Regions.of(region, compiler))
        self._restrictions = [(own, _test_of(own, compiler)) for own in query.restrictions]
        compiled = {token: compiler.compile(token.condition) for token in set(automaton.tokens)}
        self._tests = [compiled[token] for token in automaton.tokens]
        self._constraint = query.constraint and compiler.compile(query.constraint)
        # A partial match is a column: its start, then a position for each label that matters, the target last.
        used = query.referenced.difference(BUILT_IN_LABELS[:2])
        used |= {TARGET for token in automaton.tokens if TARGET in token.labels}
        self._rows = {label: row for row, label in enumerate(sorted(used, key=lambda name: (name == TARGET, name)), 1)}

    def matches(self) -> Matches:
        query = self._query
        if query.whole:
            regions = self._regions(query.whole)
            found = self._restricted(Matches.plain(regions.starts, regions.ends - regions.starts), early=True)
        elif self._automaton.is_fixed and not query.referenced:
            found = self._restricted(self._fixed(), early=True)
        else:
            batches, total = [], 0
            for starts in self._batches(self._possible_starts(), _LABELLED_BATCH if query.referenced else _BATCH):
                batches.append(self._run(starts))
                total += len(batches[-1].starts)
                check_size(total, 3, query.text)
            found = Matches.joined(batches)
            found = found.take(_kept(found, query.strategy))
        return self._restricted(found, early=False)

    def _restricted(self, found: Matches, early: bool) -> Matches:
        if not self._restrictions:
            return found
        return found.take(np.flatnonzero(self._allowed(found.starts, found.starts + found.sizes, early)))

    def _allowed(self, starts: Array, ends: Array, early: bool) -> Array:
        """`within` decides early what counts as a match at all. The other restrictions choose among the hits."""
        allowed = np.ones(len(starts), bool)
        for own, test in self._restrictions:
            if early == (own.within and not own.negated):
                allowed &= test(starts, ends) != own.negated
        return allowed

    def _fixed(self) -> Matches:
        """Every token is at a known distance from the rarest, so each needs one look."""
        automaton, size = self._automaton, len(self._tests)
        order = sorted(range(size), key=lambda state: self._tests[state].count)
        at_start, at_end = automaton.at_start, automaton.at_end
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
        if automaton.at_start and (self._segment.sentences < cost or not anchors):
            return self._segment.starts[:-1]
        if not anchors or sum(counts[state] for state in automaton.initial) <= cost:
            return self._gathered(self._tests[state].positions() for state in automaton.initial)
        if automaton.at_end and self._segment.sentences < cost:
            ends = self._segment.starts[1:] - 2
            seeds = ((state, ends.compress(self._tests[state].holds(ends))) for state in automaton.final)
        else:
            seeds = ((state, self._tests[state].positions()) for state in anchors)
        return self._gathered(self._walk_back(s, batch) for s, seed in seeds for batch in self._batches(seed, _BATCH))

    def _gathered(self, parts: Iterable[Array]) -> Array:
        """Their union, in memory that does not grow with their number."""
        held: list[Array] = []
        for part in parts:
            self._progress.check()
            held.append(part)
            if sum(map(len, held)) > 2 * len(self._segment.inside):
                held = [_union(held)]
        return _union(held)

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
        """For each of these starts its shortest match, its longest, or all."""
        automaton, strategy = self._automaton, self._query.strategy
        fresh = np.zeros((1 + len(self._rows), len(starts)), np.intp)
        fresh[0] = starts
        arriving = {state: self._cross(ways, fresh, 0) for state, ways in automaton.initial.items()}
        sizes, targets = np.zeros((2, len(starts)), np.int32)
        every: list[Matches] = []
        size = 0

        def chosen(places: Array) -> Matches:
            own = starts[places].astype(np.int32)
            return Matches(own, sizes[places], np.where(targets[places] > 0, targets[places] - own, -1))

        while arriving:
            self._progress.check()
            active = {s: found for s, sources in arriving.items() if (found := self._enter(s, sources, size)).size}
            size += 1
            if sum(partial.shape[1] for partial in active.values()) > MAX_PARTIAL_MATCHES and self._query.referenced:
                cause = tr("The labels of this query can be placed in too many ways. Limit the gaps between them.")
                raise QueryError(cause, 0, len(self._query.text))
            complete = [found for state, partial in active.items() for found in self._complete(state, partial, size)]
            for found in complete:
                places = np.searchsorted(starts, found[0])
                targets[places[sizes[places] != size]] = 0
                sizes[places] = size
                if TARGET in self._rows:
                    np.maximum.at(targets, places, found[-1])
            if complete and strategy == "all":
                every.append(chosen(np.flatnonzero(sizes == size)))
                check_size(sum(len(own.starts) for own in every), 3, self._query.text)
            arriving = defaultdict(list)
            for state, partial in active.items():
                if complete and automaton.follow[state] and strategy not in ("longest", "all"):
                    partial = partial.compress(sizes[np.searchsorted(starts, partial[0])] == 0, axis=1)
                for successor, ways in automaton.follow[state].items():
                    arriving[successor] += self._cross(ways, partial, size)
        if strategy == "all":
            matches = Matches.joined(every)
            return matches.take(arrays.stable_order(matches.starts))
        return chosen(np.flatnonzero(sizes))

    def _cross(self, ways: Iterable[Way], partial: Array, offset: int) -> list[Array]:
        """For each way, the partial matches that have its edges before their token at `offset`."""
        crossed = []
        for way in ways:
            passing = partial
            for edge in way:
                passing = passing.compress(self._is_at(edge, passing, passing[0] + offset), axis=1)
                if edge.pair:
                    passing[self._rows[edge.pair]] = (passing[0] + offset) * edge.at_start
            crossed.append(passing)
        return crossed

    def _is_at(self, edge: Edge, partial: Array, positions: Array) -> Array:
        if edge.region is None:
            return self._is_gap(positions - edge.at_start)
        regions: Regions = self._regions(edge.region)
        if edge.at_start:
            return regions.start_at(positions)
        return regions.are(partial[self._rows[edge.pair]], positions) if edge.pair else regions.end_at(positions)

    def _enter(self, state: int, sources: Sequence[Array], offset: int) -> Array:
        """The partial matches that take the token at `offset` in this state, each once."""
        test = self._tests[state]
        passed = [p.compress(test.holds(p[0] + offset, self._labels(p)), axis=1) for p in sources]
        partial = passed[0] if len(passed) == 1 else np.concatenate(passed, axis=1)
        marked = [self._rows[label] for label in self._automaton.tokens[state].labels if label in self._rows]
        if marked:
            partial[marked] = partial[0] + offset
        if sum(p.size > 0 for p in passed) <= 1 and not self._query.referenced:
            return partial
        if not self._rows:
            return arrays.distinct(partial[0])[np.newaxis]
        # Of those that differ in the target alone, the one with the latest target stays.
        partial = partial[:, np.lexsort(partial[::-1])]
        identity = partial[:-1] if TARGET in self._rows and TARGET not in self._query.referenced else partial
        return partial.compress(
            np.append((identity[:, 1:] != identity[:, :-1]).any(axis=0), True)[: partial.shape[1]], axis=1
        )

    def _complete(self, state: int, partial: Array, size: int) -> Iterator[Array]:
        for found in self._cross(self._automaton.final.get(state, ()), partial, size):
            if self._constraint:
                ends = found[0] + size - 1
                labels = {**(self._labels(found) or {}), "match": found[0], "matchend": ends}
                found = found.compress(self._constraint.holds(ends, labels), axis=1)
            if self._restrictions:
                found = found.compress(self._allowed(found[0], found[0] + size, early=True), axis=1)
            if found.size:
                yield found

    def _labels(self, partial: Array) -> Labels:
        if not self._query.referenced:
            return None
        return {label: partial[row] for label, row in self._rows.items()}

    def _is_gap(self, positions: Array) -> Array:
        return self._segment.inside.take(positions, mode="clip") == 0

    def _batches(self, positions: Array, size: int) -> Iterator[Array]:
        size = max(size // (1 + len(self._tests) // 16), 1)  # Every state may hold a whole batch.
        for start in range(0, len(positions), size):
            self._progress.report(tr("Searching"), start, len(positions))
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
    if strategy in ("traditional", "all"):
        return slice(None)
    if strategy == "longest":  # None that lies inside another.
        keep[1:] = ends[1:] > np.maximum.accumulate(ends)[:-1]
    elif strategy == "shortest":  # None that holds another.
        keep[:-1] = ends[:-1] < np.minimum.accumulate(ends[::-1])[::-1][1:]
    else:  # Of those with the same end, the earliest.
        order = arrays.stable_order(ends)
        keep[order[1:]] = np.diff(ends[order]) > 0
    return np.flatnonzero(keep)
