"""Deterministic parsing: each level rewrites the string from left to right, taking the longest match."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, pairwise, repeat
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules.grammar import CHUNKS, COUNT, Grammar, Level, Rule
from corpusgui.assist.rules.items import BREAK_ID, EDGE_ID, FIXED, Items
from corpusgui.assist.rules.matching import Lists, Matcher, Matches
from corpusgui.assist.rules.treebank import Text, text_of
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.view import batches
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence

MAX_PASSES, MAX_UNARY = 40, 3
BATCH_TOKENS = 100_000
Built = tuple[Array, Array, Array, Array, Array]
"""Constituents at their places in the text, with an array for each field."""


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
        parts = [(rule, bracket) for rule in self.rules for bracket in reversed(rule.structure)]
        numbers = count()
        self._parts = Lists([[next(numbers) for _ in rule.structure] for rule in self.rules])
        # A bracket that ends with its pattern ends with the match, however many items that has.
        self._shapes = np.array([(start, len(rule.pattern) - end) for rule, (start, end, _) in parts])
        self._part_names = _objects(bracket[2] for _, bracket in parts), _objects(rule for rule, _ in parts)
        for rule in level.rules:
            for condition in rule.conditions:
                if condition.feature.startswith(COUNT):
                    number(condition.feature.removeprefix(COUNT))

    def linked(self, items: Items, marked: list[Built] | None = None, among: Array | bool = True) -> Items:
        if not self.links:
            return items
        starts, _, rules = self._linker.find(items, self.flat, among)
        first = np.flatnonzero(np.diff(starts, prepend=-1))
        starts, rules, link = starts[first], rules[first], np.where(among, BREAK_ID, items.link)
        link[starts + 1] = self._marks[rules]
        if marked is not None:
            start, cut, end = (items.edges[starts + n] for n in range(3))
            labels = _objects(rule.link for rule in self.links)
            marked.append((start, end, labels[rules], _objects(self.links)[rules], cut - start))
        return items._replace(link=link)

    def run(self, items: Items, built: list[Built], marked: list[Built] | None = None) -> Items:
        """Adds the new constituents to `built`, each after those inside it, and the first pass's links to `marked`."""
        unary, among = np.zeros(items.edges[-1], np.int8), np.ones(len(items.tag), bool)
        for turn in range(self.passes):
            items = self.linked(items, None if turn else marked, among)
            starts, ends, rules = self._builder.find(items, self.flat, among)
            # A rule over one item could feed itself for ever.
            again = (items.tag[starts] == self._labels[rules]) | (unary[items.edges[starts]] >= MAX_UNARY)
            usable = ~((ends - starts == 1) & items.built[starts] & again)
            (starts, ends, rules), outer = self._longest((starts[usable], ends[usable], rules[usable]))
            if not len(starts):
                break
            built.append(self._constituents(items.edges, (starts[::-1], ends[::-1], rules[::-1])))
            starts, ends, places = starts[outer], ends[outer], items.edges[starts[outer]]
            unary[places] = (unary[places] + 1) * (ends - starts == 1)
            changed = np.cumsum(items.tag == EDGE_ID)[starts]
            items = items.reduced(starts, ends, self._labels[rules[outer]])
            among = np.isin(np.cumsum(items.tag == EDGE_ID), changed)  # Any other sentence is finished.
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

    def _constituents(self, edges: Array, matches: Matches) -> Built:
        rows, parts = self._parts.spread(matches[2])
        shapes, (labels, rules) = self._shapes[parts], self._part_names
        starts, ends = edges[matches[0][rows] + shapes[:, 0]], edges[matches[1][rows] - shapes[:, 1]]
        return starts, ends, labels[parts], rules[parts], np.zeros_like(starts)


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
            items = Items.of(text, lambda values: map(self._ids.get, values, repeat(0)))
            for stage in self._stages:
                if progress:
                    progress.report(tr("Parsing"), len(parsed), len(sentences))
                items = stage.run(items, built, marked if links else None)
            parsed += _by_sentence(marked if links else built, text)
        return parsed


def _by_sentence(found: Sequence[Built], text: Text) -> list[list[Constituent]]:
    if not found:
        return [[] for _ in text.starts]
    starts, ends, *rest = (np.concatenate(column)[::-1] for column in zip(*found, strict=True))
    order, owners = np.lexsort((-ends, starts)), text.sentence_of(starts)
    columns = starts - text.starts[owners], ends - text.starts[owners], *rest
    rows = list(map(Constituent._make, zip(*(column[order].tolist() for column in columns), strict=True)))
    cuts = np.searchsorted(owners[order], np.arange(len(text.starts) + 1)).tolist()
    return [rows[start:end] for start, end in pairwise(cuts)]


def _objects(values: Iterable[object]) -> Array:
    return np.fromiter(values, object)
