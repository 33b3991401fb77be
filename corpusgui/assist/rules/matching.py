"""Finding where patterns occur, and which rule holds there, for a whole text at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

import numpy as np

from corpusgui.assist.rules.grammar import ANY, GAP, LINKS, MAX_LENGTH, RUN, WEAK_JOIN, Element, Pattern, Rule
from corpusgui.assist.rules.items import BREAK_ID, EDGE_ID, Items
from corpusgui.index import arrays
from corpusgui.index.arrays import Array

Matches = tuple[Array, Array, Array]
"""Starts, ends, and the numbers of the patterns or rules."""
_ALL = 2**64 - 1


class Lists:
    """Lists of numbers, held as arrays."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        self.sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        self._firsts, self._members = arrays.offsets(self.sizes), np.fromiter(chain.from_iterable(lists), np.int64)

    def spread(self, keys: Array) -> tuple[Array, Array]:
        """A row for each member of each key's list: the key's place, and the member."""
        sizes = self.sizes.take(keys)
        return np.repeat(np.arange(len(keys)), sizes), self._members.take(arrays.ranges(self._firsts.take(keys), sizes))


class Patterns:
    """Patterns in a trie, which becomes a deterministic automaton as far as the text leads into it."""

    def __init__(self, patterns: Iterable[Pattern], number: Callable[[str], int]) -> None:
        self._runs: dict[int, list[int]] = defaultdict(list)
        self._steps: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._skips: dict[int, list[int]] = defaultdict(list)
        self._ends: dict[int, list[int]] = defaultdict(list)
        nodes: dict[tuple[int, Element], int] = {}
        for index, pattern in enumerate(patterns):
            if pattern[0].repeat == RUN:
                self._runs[number(pattern[1].symbol)].append(index)
                continue
            node = 0
            for element in pattern:
                if (node, element) not in nodes:
                    new = nodes[node, element] = len(nodes) + 1
                    symbol = -1 if element.repeat in (ANY, GAP) else number(element.symbol)
                    self._steps[node, symbol].append(new)
                    if element.repeat in ("+", "*", GAP):
                        self._steps[new, symbol].append(new)
                    if element.repeat in ("?", "*", GAP):
                        self._skips[node].append(new)
                node = nodes[node, element]
            self._ends[node].append(index)
        self._symbols = [0, EDGE_ID, *sorted({symbol for _, symbol in self._steps} - {-1, 0, EDGE_ID})]
        self._states: dict[frozenset[int], int] = {}
        self._members: list[frozenset[int]] = []
        self._accepted: list[list[int]] = []
        self._table = np.full((2, len(self._symbols)), -1, np.int32)
        self._state([])
        self._start = self._state([0])

    def find(self, items: Items, flat: bool, among: Array | bool = True) -> Matches:
        """With `flat`, no match holds a constituent. `among` tells at which items one may start."""
        tags = np.where(items.built, EDGE_ID, items.tag) if flat else items.tag
        columns = np.zeros(max(int(tags.max()), *self._symbols) + 1, np.int64)
        columns[self._symbols] = np.arange(len(self._symbols))
        text, starts = columns[tags], np.flatnonzero((tags != EDGE_ID) & among)
        states, found = np.full(len(starts), self._start), []
        for length in range(MAX_LENGTH):
            states = self._next(states, text[starts + length])
            starts, states = starts[states > 0], states[states > 0]
            found.append((starts, starts + length + 1, states))
            if not len(starts):
                break
        starts, ends, states = map(np.concatenate, zip(*found, strict=True))
        rows, patterns = Lists(self._accepted).spread(states)
        starts, ends = starts[rows], ends[rows]
        if not self._runs:
            return starts, ends, patterns
        apart = (items.link < BREAK_ID + LINKS.index(WEAK_JOIN)) | (tags == EDGE_ID) | np.roll(tags == EDGE_ID, 1)
        edges = np.flatnonzero(apart)
        rows, runs = Lists([self._runs.get(tag, ()) for tag in range(int(tags.max()) + 1)]).spread(tags[edges[1:] - 1])
        return np.append(starts, edges[rows]), np.append(ends, edges[rows + 1]), np.append(patterns, runs)

    def _next(self, states: Array, columns: Array) -> Array:
        after: Array = self._table[states, columns]
        width, new = len(self._symbols), after < 0
        for key in np.unique(states[new].astype(np.int64) * width + columns[new]).tolist():
            state, symbol = key // width, self._symbols[key % width]
            nodes = () if symbol == EDGE_ID else self._members[state]
            target = self._state(
                [n for node in nodes for own in (symbol, -1) for n in self._steps.get((node, own), ())]
            )
            self._table[state, key % width] = target
        after[new] = self._table[states[new], columns[new]]
        return after

    def _state(self, nodes: list[int]) -> int:
        for node in nodes:
            nodes += self._skips.get(node, ())
        members = frozenset(nodes)
        if members not in self._states:
            self._states[members] = len(self._members)
            self._members.append(members)
            self._accepted.append([index for node in members for index in self._ends.get(node, ())])
            if len(self._members) > len(self._table):
                self._table = np.concatenate([self._table, np.full_like(self._table, -1)])
        return self._states[members]


class Matcher:
    """The rules of a pattern are the bits of a word. Each feature's value clears the bits of those that it fails."""

    def __init__(self, rules: Sequence[Rule], number: Callable[[str], int]) -> None:
        grouped: dict[Pattern, list[int]] = defaultdict(list)
        for index, rule in enumerate(rules):
            grouped[rule.pattern].append(index)
        self._patterns, self._number = Patterns(grouped, number), number
        blocks = [own[n : n + 64] for own in grouped.values() for n in range(0, len(own), 64)]
        places = count()
        self._blocks = Lists([[next(places) for _ in own[::64]] for own in grouped.values()])
        self._rules = np.array([index for block in blocks for index in block], np.int64)
        self._firsts = arrays.offsets(np.array([len(block) for block in blocks], np.int64))
        self._full = np.array([2 ** len(block) - 1 for block in blocks], np.uint64)
        tests: dict[str, dict[int, list[tuple[int, set[int], bool]]]] = defaultdict(lambda: defaultdict(list))
        for place, block in enumerate(blocks):
            for bit, index in enumerate(block):
                for feature, values, wanted in rules[index].conditions:
                    tests[feature][place].append((1 << bit, set(map(number, values)), wanted))
        by_use = sorted(tests.items(), key=lambda test: -sum(map(len, test[1].values())))
        self._tables = {feature: _table(own, len(blocks)) for feature, own in by_use}

    def find(self, items: Items, flat: bool, among: Array | bool = True) -> Matches:
        """Every match with a rule that holds there: by start, then the longest, then the earliest rule."""
        starts, ends, patterns = self._patterns.find(items, flat, among)
        rows, blocks = self._blocks.spread(patterns)
        starts, ends, bits = starts[rows], ends[rows], self._full[blocks]
        for feature, (lines, columns, table) in self._tables.items():
            if 4 * np.count_nonzero(bits) < 3 * len(bits):
                starts, ends, blocks, bits = _held(starts, ends, blocks, bits)
            asked = np.flatnonzero((lines > 0).take(blocks))
            values = items.feature(feature, starts.take(asked), ends.take(asked), self._number)
            bits[asked] &= table.take(lines.take(blocks.take(asked)) + columns.take(values, mode="clip"))
        starts, ends, blocks, bits = _held(starts, ends, blocks, bits)
        rules = self._rules[self._firsts[blocks] + np.bitwise_count(~bits & (bits - np.uint64(1)))]
        order = np.lexsort((rules, -ends, starts))
        return starts[order], ends[order], rules[order]


def _held(*columns: Array) -> list[Array]:
    """The rows that have some bit left in the last column."""
    rows = np.flatnonzero(columns[-1] != 0)
    return [column.take(rows) for column in columns]


def _table(tests: dict[int, list[tuple[int, set[int], bool]]], blocks: int) -> tuple[Array, Array, Array]:
    """For one feature: where each block's line starts, each value's column, and the bits that survive there."""
    named = sorted({value for own in tests.values() for _, values, _ in own for value in values})
    lines, columns = np.zeros(blocks, np.intp), np.zeros(named[-1] + 2, np.intp)
    lines[list(tests)], columns[named] = np.arange(1, len(tests) + 1), np.arange(1, len(named) + 1)
    table = np.empty((len(tests) + 1, len(named) + 1), np.uint64)
    for line, own in enumerate(tests.values(), 1):
        for row, value in [(slice(None), -1), *((columns[v], v) for v in set().union(*(test[1] for test in own)))]:
            mask = _ALL
            for bit, values, wanted in own:
                if (value in values) != wanted:
                    mask &= ~bit
            table[line, row] = mask
    return lines * table.shape[1], columns, table.ravel()
