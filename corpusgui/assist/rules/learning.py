"""From a treebank to a grammar. Each level is learned on the strings that the levels before it leave."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count as counter
from typing import NamedTuple

import numpy as np

from corpusgui.assist.rules import treebank
from corpusgui.assist.rules.evidence import Evidence
from corpusgui.assist.rules.grammar import (
    ANY,
    CHUNKS,
    COUNT,
    DEPENDENCIES,
    INSIDE,
    LENGTH,
    LINKS,
    PHRASES,
    Element,
    Grammar,
    Layer,
    Level,
    Rule,
)
from corpusgui.assist.rules.items import BREAK_ID, EDGE_ID, Items
from corpusgui.assist.rules.matching import Patterns
from corpusgui.assist.rules.parser import Built, Stage, vocabulary
from corpusgui.assist.rules.scoring import numbers_of
from corpusgui.assist.rules.verifying import Verified
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import count
from corpusgui.corpus.readable import Readable, Scope
from corpusgui.corpus.view import batches
from corpusgui.index.arrays import Array
from corpusgui.model.sentence import Sentence

MIN_SENTENCES, MAX_TOKENS = 20, 300_000
MIN_PAIR = 20
"""Rarer pairs of tags share one tree of link rules."""
FOLDS, STRETCHES = 3, 8
"""A fold is a few long stretches of the corpus, so that the words of one document do not vouch for each other."""
PRIOR = 0.1
"""Most substrings get no structure, so a rule with little support starts under suspicion."""
LINK_LIMITS = (0.08, 0.5, 0.92)
PRECISION = {CHUNKS: 45.0, PHRASES: 78.0, DEPENDENCIES: 60.0}
"""A wrong chunk costs no more than a missing one, but a wrong phrase spoils those that are built on it. A whole
subtree is seldom certain, so a stricter limit would leave few rules for dependencies."""
MERGED_ERRORS = 0.75
"""An underspecified rule may make only this share of the errors of another, since it comes on top of those."""
_TAGS = [f"{slot}.tag" for slot in ("R1", "L1", "first", "last", "R2", "L2", "second", "penult", "R3")]
_PARTS = ["first.firsttag", "last.lasttag", "R1.firsttag", "L1.lasttag", "first.lasttag", "last.firsttag"]
_DETAILS = ["first.detail", "last.detail", "L1.detail", "R1.detail"]
_WORDS = ["first.firstword", "last.word", "R1.firstword", "L1.word", "R2.firstword", "L2.word"]


class Options(NamedTuple):
    """The least precision of a rule, in per cent, and the parts of the method."""

    precision: float | None = None
    negative: bool = True
    lexical: bool = True
    validation: bool = True
    underspecification: bool = True
    links: bool = True


def learn(
    corpus: Readable,
    layer: str | None = None,
    options: Options = Options(),  # noqa: B008
    *,
    within: Scope = (),
    progress: Progress | None = None,
) -> Grammar:
    """`layer` is chunks, phrases or dependencies. Of a large corpus, an even sample of the annotated part is used."""
    progress, view, numbers = progress or Progress(), corpus.view, numbers_of(corpus, within)
    if options.precision is not None and not 1 <= options.precision <= 100:
        raise CorpusError(tr("The precision is in per cent, from 1 to 100."))
    stride = -(-int(view.index.places(numbers)[2].sum()) // MAX_TOKENS) or 1
    order, kept, tokens = np.argsort(np.arange(len(numbers)) % stride, kind="stable"), dict[int, Sentence](), 0
    seen = set[str]()
    for done, batch in enumerate(batches(numbers[order].tolist(), 1000)):
        progress.report(tr("Reading the sentences"), done * 1000, len(numbers) / stride)
        for number, sentence in zip(batch, view.sentences(batch), strict=True):
            seen.update(kinds := treebank.kinds_of(sentence))
            if (layer in kinds if layer else kinds) and tokens < MAX_TOKENS:
                kept[number], tokens = sentence, tokens + len(sentence)
        if tokens >= MAX_TOKENS:
            break
    sentences = [kept[number] for number in sorted(kept)]
    chosen = treebank.layer_of(sentences, layer, seen)
    return learn_from([own for own in sentences if treebank.has(own, chosen)], chosen, options, progress)


def learn_from(sentences: Sequence[Sentence], layer: Layer, options: Options, progress: Progress) -> Grammar:
    too_small = tr(
        "This corpus is too small to learn from: it has the {} in {}", layer.title, count(len(sentences), "sentence")
    )
    if len(sentences) < MIN_SENTENCES:
        raise CorpusError(tr("{}, and at least {} are needed.", too_small, MIN_SENTENCES))
    learner = Learner(sentences, layer, options, progress)
    plan = (
        [(True, False, False)]
        if layer.kind == CHUNKS
        else [(True, False, False), (True, True, False), (False, True, True)]
    )
    levels, names = [], defaultdict[str, "counter[int]"](lambda: counter(1))
    for done, (links, repeat, loose) in enumerate(plan):
        progress.report(tr("Learning rules"), done, len(plan) * (len(plan) > 1))
        if (level := learner.level(links, repeat, loose)).rules:
            named = (
                rule._replace(name=f"{'k' if rule.link else 'r'}{next(names[rule.link and 'k'])}")
                for rule in level.rules
            )
            levels.append(level._replace(rules=tuple(named)))
    if not levels:
        raise CorpusError(tr("{}, and no rule is precise enough there.", too_small))
    source = f"Learned from {len(sentences):,} sentences with {sum(map(len, sentences)):,} tokens."  # untranslated
    return Grammar(layer, tuple(levels), source)


class Learner:
    def __init__(self, sentences: Sequence[Sentence], layer: Layer, options: Options, progress: Progress) -> None:
        self.layer, self.progress, self.flat = layer, progress, layer.kind == CHUNKS
        # A link rule is negative evidence pooled over all the substrings that hold its pair.
        self.options = options._replace(links=options.links and options.negative)
        self.text = treebank.text_of(sentences, layer)
        self.gold = treebank.gold_of(sentences, layer, self.text)
        ids = vocabulary()
        self.number = ids.__getitem__
        # Tags get the low numbers, which keeps the tables of counts small.
        for value in (*(label for _, _, label in self.gold), *self.text.columns["tag"][0]):
            self.number(value)
        self.items = Items.of(self.text, lambda values: map(self.number, values))
        self.names = list(ids)

    def level(self, links: bool, repeat: bool, loose: bool) -> Level:
        """Learn the next level, and parse the training text with it. A `loose` one may underspecify."""
        evidence = Evidence(self.items, self.gold, self.names, self.flat)
        if not evidence.spans:
            return Level(())
        items, linking = self._links(evidence) if links and self.options.links else (self.items, [])
        building = self._builders(items, evidence, loose)
        built: list[Built] = []
        self.items = Stage(Level((*linking, *building), repeat), self.number, self.flat).run(self.items, built)
        # A rule that always loses to a longer or an earlier one only makes the grammar harder to read.
        used = {id(rule) for own in built for rule in own[3]}
        return Level((*linking, *(rule for rule in building if id(rule) in used)) if used else (), repeat)

    def _features(self) -> list[str]:
        deep = self.layer.morphemes or self.items.built.any()
        words = [*_WORDS, "last.ending", "first.ending", *(["first.word", "last.firstword"] if deep else [])]
        if not deep:
            words = [name.replace("firstword", "word") for name in words]
        details = _DETAILS if self.layer.detail else []
        return [*_TAGS, *(_PARTS if deep else []), *details, *(words if self.options.lexical else [])]

    def _links(self, evidence: Evidence) -> tuple[Items, list[Rule]]:
        """Link rules, and the items as linked by trees that had not seen them."""
        items, size = self.items, len(self.names)
        starts = np.flatnonzero((items.tag[:-1] != EDGE_ID) & (items.tag[1:] != EDGE_ID))
        if not len(starts):
            return items, []
        pairs = items.tag[starts].astype(np.int64) * size + items.tag[starts + 1]
        _, groups, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        pairs, groups = np.unique(np.where(counts[groups] >= MIN_PAIR, pairs, size * size), return_inverse=True)
        patterns = [
            tuple(Element(self.names[n]) if pair < size * size else Element("", ANY) for n in divmod(pair, size))
            for pair in pairs.tolist()
        ]
        features = [name for name in self._features() if not name.startswith(("second", "penult"))]
        trees = self._verified(items, features, starts, starts + 2, groups, evidence.sisters()[starts + 1], 0.5)
        link = np.full_like(items.link, BREAK_ID)
        link[starts + 1] = BREAK_ID + np.digitize(trees.unseen, LINK_LIMITS)
        rules = []
        for group, grade, conditions, support, share in trees.branches(LINK_LIMITS, self.names):
            precision = round(100 * max(share, 1 - share), 1)
            rules.append(Rule("", patterns[group], (), LINKS[grade], conditions, False, support, precision))
        return items._replace(link=link), rules

    def _builders(self, items: Items, evidence: Evidence, loose: bool) -> list[Rule]:
        options = self.options
        targets = evidence.targets(options.links, loose and options.underspecification)
        starts, ends, groups = Patterns([own.rule.pattern for own in targets], self.number).find(items, self.flat)
        outcomes, width = evidence.outcome_of(starts, ends), len(evidence.outcomes) + 1
        if not options.negative:
            starts, ends, groups, outcomes = (own[outcomes >= 0] for own in (starts, ends, groups, outcomes))
        if not len(starts):
            return []
        right = [group * width + outcome for group, target in enumerate(targets) for outcome in target.outcomes]
        features = [*(["R1.link", "first.link", INSIDE] if options.links else []), *self._features(), LENGTH]
        if loose:
            common = Counter(items.tag[items.tag != EDGE_ID].tolist()).most_common(10)
            features += [COUNT + self.names[tag] for tag, _ in common]
        trees = self._verified(items, features, starts, ends, groups, np.isin(groups * width + outcomes, right), PRIOR)
        least = options.precision or PRECISION[self.layer.kind]
        return [
            targets[group].rule._replace(conditions=conditions, support=support, precision=round(100 * share, 1))
            for merged, limit in ((False, least), (True, 100 - (100 - least) * MERGED_ERRORS))
            for group, grade, conditions, support, share in trees.branches([limit / 100], self.names)
            if grade and targets[group].rule.underspecified == merged
        ]

    def _verified(
        self, items: Items, features: list[str], starts: Array, ends: Array, groups: Array, truth: Array, prior: float
    ) -> Verified:
        columns = {}
        for name in features:
            values = items.feature(name, starts, ends, self.number)
            columns[name] = values.astype(np.min_scalar_type(values.max()))
        folds = self.text.sentence_of(items.edges[starts]) * FOLDS * STRETCHES // len(self.text.starts) % FOLDS
        return Verified(columns, truth, groups, folds if self.options.validation else None, prior, self.progress)
