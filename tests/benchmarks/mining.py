"""Sequences against the prefixspan package, subtrees against brute force, and the memory of an explosion."""

import os
from collections import Counter

from prefixspan import PrefixSpan

import corpusgui
from corpusgui.stats.mining import patterns
from tests.benchmarks.common import Bench, corpusgui_command, report
from tests.stats import mining_oracles

JSON = "--format", "json"
SEQUENCES = [("lemma", 100, None), ("lemma", 20, 4), ("word", 50, 3), ("pos", 2000, None)]


def used(work, *arguments, **keywords):
    """CPU time, with that of child processes."""
    start = sum(os.times()[:4])
    result = work(*arguments, **keywords)
    return sum(os.times()[:4]) - start, result


def main():
    bench = Bench(__doc__)
    path = bench.options.shared / "corpora" / bench.options.treebank
    with corpusgui.open(path) as corpus:
        sentences = [corpus.sentence(number) for number in range(len(corpus))]
        for by, support, length in SEQUENCES:
            miner = PrefixSpan([list(sentence.column(by)) for sentence in sentences])
            miner.maxlen = length or miner.maxlen
            peer, expected = used(miner.frequent, support)
            own, table = used(patterns, corpus, by, support, length)
            assert sorted((row["support"], row["pattern"]) for row in table.records()) == sorted(expected)
            report(f"sequences of {by}, support {support}, length {length}", own, peer, f"{len(table):,} equal")
            options = "--by", by, "--min-support", support, *(["--max-length", length] if length else [])
            report("    the whole command", used(corpusgui_command, "patterns", path, *options, *JSON)[0], peer)
        for by in "lemma", "pos":
            own, table = used(patterns, corpus, by, 20, 5, trees=True)
            report(f"subtrees of {by}, support 20, 5 nodes", own, note=f"{len(table):,}")
            sample = corpus.search("<s> []").sample(1000, bench.options.seed)
            trees = [mining_oracles.dependency_tree(sentences[hit.number], by) for hit in sample]
            counts = Counter(tree for own in trees for tree in mining_oracles.subtrees(own, 5))
            found = mining_oracles.listed(patterns(corpus, by, 2, 5, trees=True, within=sample))
            assert found == {tree: count for tree, count in counts.items() if count >= 2}
            print(f"    {len(found):,} equal to brute force on {len(sample):,} sentences, at support 2")
    for options in "--by lemma", "--by pos", "--by lemma --closed", "--by pos --trees":
        seconds, (_, peak) = used(corpusgui_command, "patterns", path, "--min-support", 1, *options.split(), *JSON)
        report(f"support 1, {options}", seconds, note=f"{peak:.0f} MB")


if __name__ == "__main__":
    main()
