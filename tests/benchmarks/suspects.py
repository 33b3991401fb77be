"""How many of the top 100 suspects are errors, on real and on planted errors, and how long the search takes."""

import os
import random
import shutil
from collections import defaultdict
from contextlib import suppress
from functools import partial

import numpy as np

import corpusgui
from corpusgui import Refused, edits
from corpusgui.assist.suggestions import column_of
from corpusgui.assist.suspects import chunk_edits, suspects
from tests.benchmarks.common import Bench, corpusgui_command

DEV = 2002
"""The sentences of English-EWT-2018 that were its development set. The others were its test set."""
RATE = 0.01
TAGS = ("upos", "xpos", "feats")
PLANTED = {
    "conllu/Japanese-GSD": ("upos", "xpos", "lemma", "deprel", "head"),
    "japanese/Wikipedia-KNP": ("xpos", "bunsetsu", "head"),
    "conllu/Korean-Kaist": ("upos", "deprel", "head"),
    "conllu/Hebrew-HTB": ("upos", "feats", "deprel", "head"),
    "conllu/Hindi-PUD": ("upos", "lemma", "feats", "deprel", "head"),
    "xml/Perseus-Latin": ("xpos", "deprel", "head"),
    "brackets/CoNLL2000": ("chunk",),
}


def real(corpora, attributes=("upos", "deprel", "head", "xpos", "lemma", "feats")):
    """A suspect is right if the maintainers have changed the value since. One whose words changed counts as wrong."""
    with corpusgui.open(corpora / "conllu/English-EWT") as today:
        later = {sentence.id: sentence for sentence in today.sentences()}
    with corpusgui.open(corpora / "conllu/English-EWT-2018") as corpus:
        old = list(corpus.sentences())
        for attribute in attributes:
            since = [
                later[own.id].column(attribute) if own.id in later and later[own.id].words == own.words else None
                for own in old
            ]
            found = suspects(corpus, attribute, 1000)
            judged = [(s, since[s.number][s.token] if since[s.number] else s.current) for s in found]
            halves = [[pair for pair in judged if (pair[0].number < DEV) == is_dev] for is_dev in (True, False)]
            among = [[pair for pair in judged[:100] if pair in half] for half in halves]
            same = sum(s.proposed == now for s, now in judged[:100])
            ruled_out = [pair for pair in judged[:100] if pair[0].reason.startswith("Universal Dependencies")]
            print(
                f"{attribute}: {changed(judged[:100])} changed, {same} to the value proposed;"
                f" against the guidelines, {changed(ruled_out)};"
                f" of those, dev {changed(among[0])}, test {changed(among[1])};"
                f" each half's own top 50, dev {changed(halves[0][:50])}, test {changed(halves[1][:50])}"
            )


def revised(old, new):
    """As `real`, for any treebank. Sentences are matched by their words, since many have had their ids changed."""
    with corpusgui.open(new) as today:
        later = {tuple(sentence.words): sentence.column("upos") for sentence in today.sentences()}
    with corpusgui.open(old) as corpus:
        found = [(s, later.get(tuple(corpus.sentence(s.number).words))) for s in suspects(corpus, "upos", 100)]
    print(f"upos: {changed([(s, tags[s.token] if tags else s.current) for s, tags in found])} changed")


def changed(judged):
    return f"{sum(s.current != now for s, now in judged)} of {len(judged)}"


def planted(corpora, work, seed):
    """The errors are unsaved edits to a copy. A suspect that was not planted counts as wrong, though it may be real."""
    for name, attributes in PLANTED.items():
        copy = shutil.copytree(
            corpora / name, work / "planted" / name, copy_function=shutil.copyfile, dirs_exist_ok=True
        )
        for folder, _, _ in os.walk(copy):
            os.chmod(folder, 0o755)
        with corpusgui.open(copy) as corpus:
            sentences = list(corpus.sentences())
            for attribute in attributes:
                true = column_of(corpus.view.index, attribute, np.arange(len(corpus)))
                errors = plant(sentences, attribute, true, random.Random(seed))
                jobs = {number: partial(_becomes, after) for number, (after, _) in errors.items()}
                corpus.revise("Plant", jobs, skip_refused=True)
                now = column_of(corpus.view.index, attribute, np.arange(len(corpus)))
                truth = {(n, at): true[n][at] for n, (_, at) in errors.items() if now[n][at] != true[n][at]}
                found = suspects(corpus, attribute, 100)
                right = [own for own in found if (own.number, own.token) in truth]
                same = sum(truth[own.number, own.token] == own.proposed for own in right)
                print(f"{name} {attribute}: {len(right)} of {len(found)}, {same} put right; {len(truth)} planted")
                corpus.discard()


def _becomes(after, sentence):
    return after, None


def plant(sentences, attribute, true, chance):
    """Some sentences, each with a token that is treated as a like one is elsewhere, and that token."""
    tokens = [(number, token) for number, sentence in enumerate(sentences) for token in range(len(sentence))]
    alike = defaultdict(list)
    for number, token in tokens:
        word = sentences[number].words[token]
        alike[word].append((number, token))
        alike["ending", word[-2:]].append((number, token))
    errors = {}
    for number, token in chance.choices(tokens, k=len(tokens)):
        if len(errors) >= min(RATE * len(tokens), len(sentences) / 3):
            break
        sentence, word = sentences[number], sentences[number].words[token]
        is_same_word = attribute == "lemma" or chance.random() < 0.8
        other, at = chance.choice(alike[word if is_same_word else ("ending", word[-2:])])
        if number in errors or (attribute != "head" and true[other][at] == true[number][token]):
            continue
        with suppress(Refused):
            if attribute == "head":
                after = misattached(sentence, token, true[number], chance)
            elif sentence.layer(attribute):
                after = chunk_edits.retag(attribute, token, true[other][at], sentence)
            else:  # Half the time the mistake is carried into the other tags, as a tagger's would be.
                names = TAGS if attribute in TAGS and chance.random() < 0.5 else [attribute]
                values = {name: sentences[other].column(name)[at] for name in names if sentence.has(name)}
                after = edits.set_attributes(sentence, token, values or {attribute: true[other][at]})
            if after != sentence:
                errors[number] = after, token
    return errors


def misattached(sentence, token, heads, chance):
    """To its head's head, or to a sister with the same tag as its head."""
    tags = sentence.column("pos")
    ends = {str(number): number - 1 for number in range(1, len(heads) + 1)}
    if (head := ends.get(heads[token])) is None:
        return sentence
    rivals = [n for n, own in enumerate(heads) if own == heads[token] and n != token and tags[n] == tags[head]]
    rivals += [ends[heads[head]]] if heads[head] in ends else []
    return chunk_edits.attach(token, chance.choice(rivals), sentence) if rivals else sentence


def timings(bench):
    for path in bench.options.shared / "corpora/conllu/English-EWT", bench.corpus():
        corpusgui_command("index", path)
        for options in ["--attribute", "upos"], []:
            seconds, peak = corpusgui_command("suspects", path, *options)
            print(f"{path.name} {' '.join(options) or 'all attributes'}: {seconds:.0f} s, {peak:,.0f} MB", flush=True)


def main():
    bench = Bench(__doc__, lambda parser: parser.add_argument("--revised", nargs=2, metavar=("OLD", "NEW")))
    if bench.options.revised:
        revised(*bench.options.revised)
        return
    real(bench.options.shared / "corpora")
    planted(bench.options.shared / "corpora", bench.work, bench.options.seed)
    timings(bench)


if __name__ == "__main__":
    main()
