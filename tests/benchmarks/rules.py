"""Partial-parsing rules on held-out data: accuracy, what each part adds, and speed. Times are processor time."""

import resource
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import corpusgui
from corpusgui import rules
from corpusgui.assist.rules import treebank
from corpusgui.assist.rules.evidence import MAX_SUBSTRING, Evidence
from corpusgui.assist.rules.grammar import Element, Grammar, Level, Rule
from corpusgui.assist.rules.learning import Learner, learn_from
from corpusgui.assist.rules.matching import Patterns
from corpusgui.assist.rules.notation import grammar_text
from corpusgui.assist.rules.parser import Stage
from corpusgui.assist.rules.scoring import verdicts
from corpusgui.base.progress import Progress
from tests.benchmarks.common import Bench

PARTS = ("negative", "lexical", "validation", "underspecification", "links")


def by_name(path, train, test):
    parts = [], []
    with corpusgui.open(path) as corpus:
        for file, run in corpus.view.by_file(range(len(corpus))):
            for part, names in zip(parts, (train, test), strict=True):
                part += corpus.sentences(run) if Path(file.name).stem in names else ()
    return parts


def gum(root):
    sections = (root / "brackets/GUM/splits.md").read_text().split("## ")[1:]
    names = {section.split()[0]: set(section.split()) for section in sections}
    return by_name(root / "brackets/GUM", names["train"], names["test"])


def knp(root):
    folder = root / "japanese/Wikipedia-KNP"
    return by_name(folder, *(set((folder / f"id/{part}.id").read_text().split()) for part in ("train", "test")))


def keyaki(root):
    """It has no split of its own: every tenth run of 50 sentences is held out."""
    with corpusgui.open(root / "brackets/Keyaki") as corpus:
        return [list(corpus.sentences(n for n in range(len(corpus)) if (n // 50 % 10 == 9) == held)) for held in (0, 1)]


DATA = {
    "conll": ("chunks", lambda root: by_name(root / "brackets/CoNLL2000", ["train"], ["test"])),
    "knp": ("chunks", knp),
    "gum": ("phrases", gum),
    "keyaki": ("phrases", keyaki),
    "kaist": ("dependencies", lambda r: by_name(r / "conllu/Korean-Kaist", ["ko_kaist-ud-dev"], ["ko_kaist-ud-test"])),
}


def most_frequent(sentences, layer, or_none):
    """The baseline, level by level: each substring gets its commonest structure. With `or_none`, that may be none."""
    learner, levels = Learner(sentences, layer, rules.Options(), Progress()), []
    for _ in range(1 if learner.flat else 3):
        evidence, seen = Evidence(learner.items, learner.gold, learner.names, learner.flat), defaultdict(Counter)
        outcomes = list(evidence.outcomes)
        for (start, end), number in zip(evidence.spans, evidence.numbers, strict=True):
            if end - start <= MAX_SUBSTRING and outcomes[number][1] is not None:
                seen[tuple(map(Element, evidence.tags[start:end]))][outcomes[number]] += 1
        starts, ends, patterns = Patterns(seen, learner.number).find(learner.items, learner.flat)
        bare, found = Counter(patterns[evidence.outcome_of(starts, ends) < 0].tolist()), []
        for number, (pattern, counts) in enumerate(seen.items()):
            [((chain, inner), times)] = counts.most_common(1)
            if not or_none or times > bare[number]:
                found.append(Rule("", pattern, (*((0, len(pattern), label) for label in chain[::-1]), *inner)))
        levels.append(Level(tuple(found)))
        learner.items = Stage(levels[-1], learner.number, learner.flat).run(learner.items, [])
    return Grammar(layer, tuple(levels))


def clocked(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def measure(title, test, make, *arguments):
    learning, grammar = clocked(make, *arguments)
    compiling, parser = clocked(rules.Parser, grammar)
    parsing, parses = clocked(parser.parse, test)
    again = clocked(parser.parse, test)[0]
    golds, tokens = [treebank.brackets(sentence, grammar.layer) for sentence in test], sum(map(len, test))
    right = sum(sum(verdicts(*pair)) for pair in zip(parses, golds, strict=True))
    built, gold = sum(map(len, parses)), sum(map(len, golds))
    covered = sum(len({t for own in parse for t in range(own.start, own.end)}) for parse in parses)
    print(
        f"{title:36} P {right / built:6.2%} R {right / gold:6.2%} F1 {2 * right / (built + gold):6.2%}"
        f" coverage {covered / tokens:6.2%} {len(grammar.rules):6} rules,"
        f" {sum(bool(rule.link) for rule in grammar.rules)} of links;"
        f" learn {learning:.1f} s, compile {compiling:.2f} s, {tokens / parsing:,.0f} tokens/s,"
        f" {tokens / again:,.0f} again,"
        f" peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
        flush=True,
    )
    return grammar


if __name__ == "__main__":
    # After the folder: names of data, names of parts to leave out in turn, `baseline`, and other least precisions.
    words = [word for word in sys.argv[2:] if word in (*DATA, *PARTS, "baseline") or word.endswith("%")]
    sys.argv = [word for word in sys.argv if word not in words]
    bench = Bench(__doc__)
    for name in [word for word in words if word in DATA] or DATA:
        kind, read = DATA[name]
        train, test = read(bench.options.shared / "corpora")
        layer = treebank.layer_of(train, kind, [kind])
        train = [sentence for sentence in train if treebank.has(sentence, layer)]
        grammar = measure(name, test, learn_from, train, layer, rules.Options(), Progress())
        (bench.work / f"{name}.rules").write_text(grammar_text(grammar), encoding="utf-8")
        variants = {f"without {part}": {part: False} for part in PARTS if part in words}
        variants |= {f"precision {word}": {"precision": float(word[:-1])} for word in words if word.endswith("%")}
        for title, options in variants.items():
            measure(f"{name} {title}", test, learn_from, train, layer, rules.Options(**options), Progress())
        for or_none in (False, True) if "baseline" in words else ():
            measure(f"{name} most frequent{' or none' * or_none}", test, most_frequent, train, layer, or_none)
