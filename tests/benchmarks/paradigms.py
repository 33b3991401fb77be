"""Unsupervised segmentation beside Morfessor Baseline: the same words, the same scorers, and processor time."""

import json
import os
import random
import string
import subprocess
import sys
import time
from collections import Counter

from corpusgui.assist import paradigm_words
from corpusgui.assist.paradigm_decisions import name_of
from corpusgui.assist.paradigms import METHODS, learn_paradigms
from tests.benchmarks.common import Bench, report
from tests.benchmarks.paradigm_scores import PARTS, STEMS, boundary_f1, english, hindi, lines, morfessor_pieces, pair_f1

TREEBANKS = ("Czech-gold-and-parsed/cs_pud-gold.conllu", "Hindi-PUD/hi_pud-ud-test.conllu")


def segmented(bench, words, method):
    """Through the command, whose start-up is included. Returns the pieces, seconds and peak megabytes."""
    path = bench.work / "words.txt"
    path.write_text("\n".join(words), encoding="utf-8")
    command = [sys.executable, "-m", "corpusgui", "segment", path, "--method", method]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        pieces = {word: own.split() for word, own in (line.split("\t") for line in process.stdout)}
        _, status, usage = os.wait4(process.pid, 0)
    assert not status
    assert all("".join(pieces[word]) == word for word in words)
    return pieces, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def peer(bench, name, words):
    """Morfessor takes minutes, so its result is kept in the work folder."""
    path = bench.work / f"morfessor-{name.replace(' ', '-')}-{len(words)}.json"
    if not path.exists():
        start = time.process_time()
        path.write_text(json.dumps([morfessor_pieces(words), time.process_time() - start]))
    return json.loads(path.read_text())


def compare(bench, name, words, scores):
    print(f"\n{name}: {len(words):,} words")
    results = {method: segmented(bench, words, method) for method in METHODS}
    theirs, their_time = peer(bench, name, words)
    for method, (_, seconds, megabytes) in results.items():
        report(method, seconds, their_time, f"{megabytes:.0f} MB")
    for method, (pieces, *_) in (results | {"Morfessor": [theirs]}).items():
        for measure, score in scores.items():
            figures = ["{} {:.1f} (P {:.0f}, R {:.0f})".format(part, *score(pieces, part)) for part in PARTS]
            print(f"  {method:10}{measure:15}", *figures, sep="  ", flush=True)


def pair_scores(lemmas):
    return {name: lambda pieces, part, stem=stem: pair_f1(pieces, lemmas, part, stem) for name, stem in STEMS.items()}


def konkani(path):
    counts = paradigm_words.read(path)
    for method in METHODS:
        learned = learn_paradigms(counts, method=method)
        pieces = Counter(min(len(own), 3) for _, own in learned.segments())
        print(f"\nKonkani, {method}: {learned}, {len(learned.association.suffixes) - 1} suffixes")
        print("  words in 1, 2 and more pieces:", *(pieces[size] for size in (1, 2, 3)))
        for suffixes, stems in learned.paradigms[:5]:
            print(f"  {len(stems):5}  {name_of(suffixes)}  ({', '.join(stems[:3])})")


def million(bench, words):
    """The English list under as many substitution ciphers as it takes."""
    made, letters, chance = set(), string.ascii_lowercase, random.Random(bench.options.seed)
    while len(made) < 1_000_000:
        cipher = str.maketrans(letters, "".join(chance.sample(letters, len(letters))))
        made.update(word.translate(cipher) for word in words)
    print(f"\n{len(made):,} words")
    for method in METHODS:
        _, seconds, megabytes = segmented(bench, sorted(made), method)
        report(method, seconds, note=f"{megabytes:.0f} MB")


def main():
    bench = Bench(__doc__)
    folder = bench.options.shared / "corpora/morphology"
    words, gold = english(folder / "English")
    compare(bench, "English", words, {"boundaries": lambda pieces, part: boundary_f1(pieces, gold, part)})
    forms, lemmas = hindi(folder / "Hindi")
    compare(bench, "Hindi", sorted({*forms, *lines(folder / "Hindi/aspell-hi.txt")}), pair_scores(lemmas))
    compare(bench, "Hindi forms alone", forms, pair_scores(lemmas))
    for name in TREEBANKS:
        rows = [line.split("\t") for line in lines(folder.parent / "conllu" / name) if line[:1].isdigit()]
        lemmas = {(row[1].lower(), row[2].lower()) for row in rows if row[2] != "_" and row[1][0].isalpha()}
        lemmas = sorted(own for own in lemmas if " " not in own[0])
        compare(bench, name.partition("-")[0] + " PUD", sorted({form for form, _ in lemmas}), pair_scores(lemmas))
    konkani(folder / "Konkani/kok.txt")
    million(bench, words)


if __name__ == "__main__":
    main()
