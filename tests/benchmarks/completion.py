"""Completing a value by prefix in a lexicon of a million entries, against a scan of a Python dictionary."""

import heapq
import random
import string

import corpusgui
from corpusgui.corpus.corpus import change_of
from corpusgui.model import edits
from corpusgui.query.completion import complete
from tests.benchmarks.common import Bench, corpusgui_command, report, timed

ENTRIES, LIMIT = 1_000_000, 60
PREFIXES = ("", "s", "S", "st", "str", "猫", "no such word")


def frequencies(seed):
    """Zipf's law, over words in three scripts and two letter cases."""
    draw, words = random.Random(seed), {}
    alphabets = (string.ascii_lowercase,) * 4 + ("абвгдежзик", "猫犬魚鳥あいうえおかきくけこ")
    while len(words) < ENTRIES:
        word = "".join(draw.choices(draw.choice(alphabets), k=draw.randint(2, 10)))
        words.setdefault(word.title() if draw.random() < 0.2 else word, 1 + 50_000 // (len(words) + 1))
    return words


def write(path, words, seed):
    tokens = [word for word, frequency in words.items() for _ in range(frequency)]
    random.Random(seed).shuffle(tokens)
    with path.open("w", encoding="utf-8") as out:
        for start in range(0, len(tokens), 20):
            out.writelines(f"{i}\t{word}" + "\t_" * 8 + "\n" for i, word in enumerate(tokens[start : start + 20], 1))
            out.write("\n")


def scan(words, prefix):
    return heapq.nlargest(LIMIT, (n for word, n in words.items() if word.lower().startswith(prefix.lower())))


def main():
    bench = Bench(__doc__)
    words, path = frequencies(bench.options.seed), bench.work / f"lexicon-{bench.options.seed}.conllu"
    if not path.exists():
        write(path.with_suffix(".part"), words, bench.options.seed)
        path.with_suffix(".part").rename(path)
    corpusgui_command("index", path)
    for prefix in PREFIXES:
        with corpusgui.open(path) as corpus:
            own, values = timed(complete, corpus.view.index, "word", prefix, LIMIT)
        peer, expected = timed(scan, words, prefix)
        assert [value.frequency for value in values] == expected, prefix
        report(f"“{prefix}”, the first call after opening", own, peer, f"{len(values)} values")
    with corpusgui.open(path) as corpus:
        for number in range(0, 5_000, 100):
            before = corpus.sentence(number)
            corpus.apply(change_of(number, before, edits.set_attribute(before, 0, "word", "strange")))
        for prefix in PREFIXES:
            report(f"“{prefix}”, after 50 edits", timed(complete, corpus.view.index, "word", prefix, LIMIT)[0])


if __name__ == "__main__":
    main()
