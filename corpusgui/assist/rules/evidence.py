"""What the treebank says about the substrings of a partly parsed text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules.grammar import GAP, MAX_LENGTH, RUN, Bracket, Element, Pattern, Rule
from corpusgui.assist.rules.items import Items
from corpusgui.index.arrays import Array

MAX_SUBSTRING, MAX_INNER, MIN_COUNT = 8, 3, 3
Outcome = tuple[tuple[str, ...], tuple[Bracket, ...] | None]
"""The labels over a whole substring, lowest first, and the brackets inside it, or None if those are too many."""


class Target(NamedTuple):
    """A rule without conditions, and the outcomes for which it is right."""

    rule: Rule
    outcomes: set[int]


class Evidence:
    """The constituents that are yet to be built and still can be, each with the structure of its substring."""

    def __init__(self, items: Items, gold: Sequence[Bracket], names: Sequence[str], flat: bool) -> None:
        self.size, self.tags = len(items.tag) + 1, [names[tag] for tag in items.tag.tolist()]
        places = np.full(items.edges[-1] + 1, -1)
        places[items.edges] = np.arange(self.size)
        item, built = places.tolist(), items.built.tolist()
        self.chains: dict[tuple[int, int], tuple[str, ...]] = {}
        for first, last, label in gold:
            start, end = item[first], item[last]
            if start >= 0 and end >= 0 and not (flat and any(built[start:end])):
                self.chains[start, end] = (label, *self.chains.get((start, end), ()))
        for (start, end), chain in list(self.chains.items()):
            if end - start == 1 and built[start]:
                self.chains[start, end] = (
                    chain[chain.index(self.tags[start]) + 1 :] if self.tags[start] in chain else ()
                )
                if not self.chains[start, end]:
                    del self.chains[start, end]
        self.spans = spans = list(self.chains)
        self.outcomes: dict[Outcome, int] = {}
        self.numbers = []
        for place, (start, end) in enumerate(spans):
            inside = [own for own in spans[place + 1 : place + MAX_INNER + 2] if own[0] < end]
            inner = tuple((s - start, e - start, label) for s, e in inside for label in reversed(self.chains[s, e]))
            outcome = self.chains[start, end], inner if len(inner) <= MAX_INNER else None
            self.numbers.append(self.outcomes.setdefault(outcome, len(self.outcomes)))

    def outcome_of(self, starts: Array, ends: Array) -> Array:
        """-1 is negative evidence: the substring got no structure there."""
        keys = np.array([start * self.size + end for start, end in self.spans], np.int64)
        order, wanted = np.argsort(keys), starts * self.size + ends
        at = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
        return np.where(keys[at] == wanted, np.array(self.numbers)[at], -1)

    def sisters(self) -> Array:
        """For each item, whether it and the one before it are daughters of one constituent."""
        parent = np.full(self.size - 1, -1)
        for number, (start, end) in enumerate(self.spans):
            parent[start:end] = number
        joined: Array = (parent >= 0) & (parent == np.roll(parent, 1))
        return joined

    def targets(self, runs: bool, merged: bool) -> list[Target]:
        """The structures that substrings got often enough, the most specific first.

        With `merged`, the several structures of one substring also give one that has only what they share, and so
        do all the substrings with the same two ends.
        """
        outcomes, tags = list(self.outcomes), self.tags
        seen: dict[tuple[str, tuple[str, ...]], Counter[int]] = defaultdict(Counter)
        for (start, end), number in zip(self.spans, self.numbers, strict=True):
            if end - start <= MAX_SUBSTRING:
                seen["", tuple(tags[start:end])][number] += 1
            if runs and outcomes[number][1] == ():
                seen[RUN, (tags[end - 1],)][number] += 1
            if merged and 2 < end - start <= MAX_LENGTH:
                seen[GAP, (tags[start], tags[end - 1])][number] += 1
        targets, under = [], defaultdict[tuple[str, ...], set[int]](set)
        for number, (chain, _) in enumerate(outcomes):
            under[chain[:1]].add(number)
            under[chain[:2]].add(number)
        for (kind, symbols), counts in seen.items():
            if counts.total() < MIN_COUNT:
                continue
            pattern = tuple(map(Element, symbols))
            if kind:
                pattern = (*pattern[:-1], Element("", kind), pattern[-1])
            for chain in dict.fromkeys(outcomes[n][0][:size] for n in counts for size in (1, 2)):
                inners: dict[tuple[Bracket, ...] | None, set[int]] = defaultdict(set)
                for number in counts:
                    if outcomes[number][0][: len(chain)] == chain:
                        inners[None if kind == GAP else outcomes[number][1]].add(number)
                found = [(inner, own, False) for inner, own in inners.items() if inner is not None]
                if kind == GAP:
                    if sum(counts[n] for n in inners[None]) >= MIN_COUNT:
                        targets.append(Target(_rule(pattern, chain, (), True), under[chain]))
                elif merged and (len(inners) > 1 or None in inners):
                    common = tuple(b for b in next(iter(inners)) or () if all(b in (own or ()) for own in inners))
                    found.append((common, set().union(*inners.values()), True))
                for inner, own, loose in found:
                    if sum(counts[n] for n in own) >= MIN_COUNT:
                        targets.append(Target(_rule(pattern, chain, inner, loose), own))
        return sorted(targets, key=lambda target: _generality(target.rule))


def _generality(rule: Rule) -> tuple[bool, int, bool]:
    return rule.underspecified, -len(rule.structure), any(element.repeat for element in rule.pattern)


def _rule(pattern: Pattern, chain: Sequence[str], inner: Sequence[Bracket], underspecified: bool) -> Rule:
    structure = (*((0, len(pattern), label) for label in reversed(chain)), *inner)
    return Rule("", pattern, structure, underspecified=underspecified)
