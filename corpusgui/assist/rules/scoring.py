"""A grammar against a treebank: the score, and where each rule is right and wrong."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules import treebank
from corpusgui.assist.rules.grammar import JOIN, WEAK_JOIN, Bracket, Grammar
from corpusgui.assist.rules.parser import Constituent, Parser
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.view import View, batches
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence
from corpusgui.query.hits import Hits
from corpusgui.query.matches import Found, Matches

_BATCH = 4000


class Parsed(NamedTuple):
    number: int
    sentence: Sentence
    constituents: list[Constituent]


def numbers_of(corpus: Readable, within: Scope) -> Array:
    mask = corpus.sentence_mask(within)
    return np.arange(len(corpus)) if mask is None else np.flatnonzero(mask)


def parsed(grammar: Grammar, view: View, numbers: Array, progress: Progress, links: bool = False) -> Iterator[Parsed]:
    parser, done, fits = Parser(grammar), 0, False
    layer, named = grammar.layer, {element.symbol for rule in grammar.rules for element in rule.pattern} - {""}
    for batch in batches(numbers.tolist(), _BATCH):
        progress.report(tr("Parsing"), done, len(numbers))
        sentences = list(view.sentences(batch))
        fits = fits or any(not named.isdisjoint(own.stored(own.resolve(layer.tags))) for own in sentences)
        yield from map(Parsed, batch, sentences, parser.parse(sentences, links=links))
        done += len(batch)
    if done and named and not fits:
        raise CorpusError(
            tr("The rules read the attribute {}, and this corpus has none of the tags they name.", layer.tags)
        )


def verdicts(constituents: Sequence[Constituent], gold: Sequence[Bracket]) -> list[bool]:
    """Whether the treebank has each, by span and label. One of its brackets bears out only one of them."""
    left, right = Counter(gold), []
    for start, end, label, rule, cut in constituents:
        if rule.link:
            holders = [(s, e) for s, e, _ in gold if s < start + cut < e]
            parted = any((e == start + cut and s < start) or (s == start + cut and e > end) for s, e, _ in gold)
            right.append((bool(holders) and not parted) == (label in (JOIN, WEAK_JOIN)))
        else:
            left[start, end, label] -= 1
            right.append(left[start, end, label] >= 0)
    return right


class Score:
    """Labelled brackets, in per cent, over the sentences that have the grammar's layer.

    An underspecified constituent counts as the brackets that it has; those that it leaves open count as missed.
    """

    def __init__(self, grammar: Grammar, corpus: Readable, within: Scope, progress: Progress) -> None:
        self.grammar, self._origin = grammar, corpus.numbering
        self._view, self._numbers = self._origin.view, numbers_of(corpus, within)
        self.sentences = self.tokens = self.covered = self.gold = self.built = self.right = 0
        self._uses: dict[tuple[str, bool], array[int]] = defaultdict(lambda: array("i"))
        for number, sentence, constituents in parsed(grammar, self._view, self._numbers, progress):
            if treebank.has(sentence, grammar.layer):
                self._count(number, sentence, constituents)
        if not self.gold:
            raise CorpusError(tr("This corpus has no {} to score against.", grammar.layer.title))

    def _count(self, number: int, sentence: Sentence, constituents: list[Constituent]) -> None:
        gold, reached = treebank.brackets(sentence, self.grammar.layer), 0
        self.sentences, self.tokens, self.gold = self.sentences + 1, self.tokens + len(sentence), self.gold + len(gold)
        self.built += len(constituents)
        for (start, end, _, rule, _), right in zip(constituents, verdicts(constituents, gold), strict=True):
            self._uses[rule.name, right].extend((number, start, end))
            self.right += right
            if start >= reached:
                self.covered, reached = self.covered + end - start, end

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.built, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / self.gold

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.built + self.gold)

    @property
    def coverage(self) -> float:
        """The share of tokens that are in some constituent."""
        return 100 * self.covered / self.tokens

    def figures(self) -> dict[str, float]:
        shares = {name: round(getattr(self, name), 2) for name in ("precision", "recall", "f1", "coverage")}
        counts = {name: getattr(self, name) for name in ("sentences", "tokens", "gold", "built", "right")}
        return {**shares, **counts, "rules": sum(rule.on for rule in self.grammar.rules)}

    def count(self, name: str, right: bool) -> int:
        """How many of the brackets that a rule built are right, or wrong."""
        return len(self._uses.get((name, right), ())) // 3

    def examples(self, name: str, progress: Progress | None = None) -> Hits:
        return self._hits(name, True, progress or Progress())

    def exceptions(self, name: str, progress: Progress | None = None) -> Hits:
        """Where the rule applies, and the treebank has something else."""
        return self._hits(name, False, progress or Progress())

    def _hits(self, name: str, right: bool, progress: Progress) -> Hits:
        uses = self._uses.get((name, right), array("i"))
        if self.grammar.rule(name).link:  # There is a link for every token, so those are not kept.
            for number, sentence, links in parsed(self.grammar, self._view, self._numbers, progress, links=True):
                if (own := [link for link in links if link.rule.name == name]) and treebank.has(
                    sentence, self.grammar.layer
                ):
                    judged = zip(own, verdicts(own, treebank.brackets(sentence, self.grammar.layer)), strict=True)
                    uses.extend(n for link, verdict in judged if verdict == right for n in (number, *link[:2]))
        numbers, starts, ends = np.array(uses, np.int32).reshape(-1, 3).T
        segments, firsts, _ = self._view.index.places(numbers.astype(np.int64))
        found = Found(self._view.index, segments, Matches.plain(firsts + starts, ends - starts))
        return Hits(f"{'Examples of' if right else 'Exceptions to'} rule {name}", self._origin, found)  # untranslated


def score(grammar: Grammar, corpus: Readable, *, within: Scope = (), progress: Progress | None = None) -> Score:
    return Score(grammar, corpus, within, progress or Progress())
