"""Deterministic parsing: each level rewrites the string from left to right, taking the longest match."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules.grammar import CHUNKS, COUNT, Grammar, Level, Rule
from corpusgui.assist.rules.items import BREAK_ID, FIXED, Items
from corpusgui.assist.rules.matching import Matcher, Matches, spread
from corpusgui.assist.rules.treebank import text_of
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.view import batches
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence

MAX_PASSES, MAX_UNARY = 40, 3
BATCH_TOKENS = 100_000
Built = tuple[int, int, str, Rule, int]
"""A plain Constituent, at its place in the text."""


class Constituent(NamedTuple):
    start: int
    end: int
    label: str
    rule: Rule
    cut: int = 0
    """For a link, the length of the first of its two items."""


def vocabulary() -> dict[str, int]:
    """Numbers for values, given out as they are asked for."""
    return defaultdict(count(len(FIXED)).__next__, {value: number for number, value in enumerate(FIXED)})


class Stage:
    """A level, ready to run."""

    def __init__(self, level: Level, number: Callable[[str], int], flat: bool) -> None:
        self.passes, self.flat = MAX_PASSES if level.repeat else 1, flat
        self.links = [rule for rule in level.rules if rule.on and rule.link]
        self.rules = [rule for rule in level.rules if rule.on and not rule.link]
        self._linker, self._builder = Matcher(self.links, number), Matcher(self.rules, number)
        self._marks = np.array([number(rule.link) for rule in self.links], np.int32)
        self._labels = np.array([number(rule.structure[0][2]) for rule in self.rules], np.int32)
        self._hollow = np.array(
            [r.underspecified and not flat and r.structure[0][:2] == r.structure[-1][:2] for r in self.rules], bool
        )
        for rule in level.rules:
            for condition in rule.conditions:
                if condition.feature.startswith(COUNT):
                    number(condition.feature.removeprefix(COUNT))

    def linked(self, items: Items, marked: list[Built] | None = None) -> Items:
        if not self.links:
            return items
        starts, _, rules = self._linker.find(items, self.flat)
        first = np.flatnonzero(np.diff(starts, prepend=-1))
        starts, rules, link = starts[first], rules[first], np.full_like(items.link, BREAK_ID)
        link[starts + 1] = self._marks[rules]
        if marked is not None:
            rows = zip(*(items.edges[starts + n].tolist() for n in range(3)), rules.tolist(), strict=True)
            marked += [(start, end, self.links[n].link, self.links[n], cut - start) for start, cut, end, n in rows]
        return items._replace(link=link)

    def run(self, items: Items, built: list[Built], marked: list[Built] | None = None) -> Items:
        """Adds the new constituents to `built`, each after those inside it, and the first pass's links to `marked`."""
        unary = np.zeros(items.edges[-1], np.int8)
        for turn in range(self.passes):
            items = self.linked(items, None if turn else marked)
            starts, ends, rules = self._builder.find(items, self.flat)
            # A rule over one item could feed itself for ever.
            again = (items.tag[starts] == self._labels[rules]) | (unary[items.edges[starts]] >= MAX_UNARY)
            usable = ~((ends - starts == 1) & items.built[starts] & again)
            (starts, ends, rules), outer = self._longest((starts[usable], ends[usable], rules[usable]))
            if not len(starts):
                break
            built += self._constituents(items.edges, (starts[::-1], ends[::-1], rules[::-1]))
            starts, ends, places = starts[outer], ends[outer], items.edges[starts[outer]]
            unary[places] = (unary[places] + 1) * (ends - starts == 1)
            items = items.reduced(starts, ends, self._labels[rules[outer]])
        return items

    def _longest(self, matches: Matches) -> tuple[Matches, Array]:
        """The matches to take, and which of those are outermost. Only an underspecified one has others inside it."""
        starts, ends, rules = matches
        first = np.flatnonzero(np.diff(starts, prepend=-1) | np.diff(ends, prepend=-1))
        columns = first, starts[first], ends[first], self._hollow[rules[first]]
        rows = zip(*(own.tolist() for own in columns), strict=True)
        taken, outer, around, free = [], [], list[int](), 0
        for row, start, end, hollow in rows:
            if start < free:
                continue
            while around and around[-1] <= start:
                around.pop()
            if around and end > around[-1]:
                continue
            taken.append(row)
            outer.append(not around)
            if hollow:
                around.append(end)
            else:
                free = end
        return (starts[taken], ends[taken], rules[taken]), np.array(outer, bool)

    def _constituents(self, edges: Array, matches: Matches) -> list[Built]:
        parts = [(rule, bracket) for rule in self.rules for bracket in reversed(rule.structure)]
        numbers = count()
        rows, own = spread([[next(numbers) for _ in rule.structure] for rule in self.rules], matches[2])
        # A bracket that ends with its pattern ends with the match, however many items that has.
        shapes = np.array([(start, len(rule.pattern) - end) for rule, (start, end, _) in parts])[own]
        starts, ends = edges[matches[0][rows] + shapes[:, 0]], edges[matches[1][rows] - shapes[:, 1]]
        labels, rules = [bracket[2] for _, bracket in parts], [rule for rule, _ in parts]
        rest = zip(starts.tolist(), ends.tolist(), own.tolist(), strict=True)
        return [(start, end, labels[n], rules[n], 0) for start, end, n in rest]


class Parser:
    """Reads only the words and the tags that the grammar names. One thread at a time may use it."""

    def __init__(self, grammar: Grammar) -> None:
        self.layer, self._ids = grammar.layer, vocabulary()
        self._stages = [Stage(level, self._ids.__getitem__, self.layer.kind == CHUNKS) for level in grammar.levels]

    def parse(
        self, sentences: Sequence[Sentence], progress: Progress | None = None, *, links: bool = False
    ) -> list[list[Constituent]]:
        """Each sentence's constituents, outermost first. With `links`, the links instead."""
        parsed: list[list[Constituent]] = []
        for batch in batches(sentences, BATCH_TOKENS, len):
            text, built, marked = text_of(batch, self.layer), list[Built](), list[Built]()
            items = Items.of(text, lambda value: self._ids.get(value, 0))
            for stage in self._stages:
                if progress:
                    progress.report(tr("Parsing"), len(parsed), len(sentences))
                items = stage.run(items, built, marked if links else None)
            found = (marked if links else built)[::-1]
            starts, ends = (np.array([own[n] for own in found], np.int64) for n in (0, 1))
            order = np.lexsort((-ends, starts))
            owners = text.sentence_of(starts[order])
            starts, ends = ((own[order] - text.starts[owners]).tolist() for own in (starts, ends))
            rows = [Constituent(s, e, *found[n][2:]) for s, e, n in zip(starts, ends, order.tolist(), strict=True)]
            cuts = np.searchsorted(owners, np.arange(len(batch) + 1)).tolist()
            parsed += [rows[cuts[n] : cuts[n + 1]] for n in range(len(batch))]
        return parsed
