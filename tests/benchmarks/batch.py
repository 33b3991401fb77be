"""A batch of 50,000 corrections: applying and undoing it, the searches after it, and the lexicon.

With MEMORY=1 it measures the memory instead.
"""

import os
import threading
from contextlib import suppress
from statistics import geometric_mean

import psutil

import corpusgui
from corpusgui.corpus.lexicon import candidates
from tests.benchmarks.common import Bench, corpusgui_command, report, timed

SIZE = 50_000


def peak_memory(work):
    """Of this process and its workers together, with the pages of the mapped index. Watching slows the work."""
    process, done, peak = psutil.Process(), threading.Event(), [0]

    def watch():
        while not done.wait(0.05):
            with suppress(psutil.Error):
                peak.append(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))

    (watcher := threading.Thread(target=watch)).start()
    try:
        work()
    finally:
        done.set()
        watcher.join()
    return max(*peak, process.memory_info().rss) / 1e6


def search_times(corpus, queries):
    return [min(timed(corpus.search, query)[0] for _ in range(3)) for query in queries]


def main():
    bench = Bench(__doc__)
    path = bench.corpus()
    corpusgui_command("index", path)
    if os.environ.get("MEMORY"):
        with corpusgui.open(path) as corpus:
            hits = corpus.search('[upos="NOUN"]').sample(SIZE, bench.options.seed)
            peak = peak_memory(lambda: (corpus.replace(hits, {"upos": "PROPN"}), corpus.undo()))
        print(f"applying and undoing: {peak:.0f} MB")
        return
    queries = bench.queries("sequence-queries.tsv")
    with corpusgui.open(path) as corpus:
        hits = corpus.search('[upos="NOUN"]').sample(SIZE, bench.options.seed)
        before = search_times(corpus, queries)
        name = f"applying {len(hits):,} corrections in {hits.sentence_mask().sum():,} sentences"
        seconds, changed = timed(corpus.replace, hits, {"upos": "PROPN"})
        report(name, seconds)
        assert len(changed) == len(hits)
        after = search_times(corpus, queries)
        for query, old, new in zip(queries, before, after, strict=True):
            report(query, new, note=f"{new / old:.2f}x its time before the batch")
        mean = geometric_mean(after)
        report("geometric mean", mean, note=f"{mean / geometric_mean(before):.2f}x its time before the batch")
        seconds, entries = timed(corpus.lexicon.entries)
        report("counting the lexicon after the batch", seconds)
        report(f"sorting {len(entries):,} entries", timed(entries.sorted, "lemma")[0])
        report("filtering them", timed(entries.filtered, "ing")[0])
        report("opening the commonest", timed(corpus.lexicon.occurrences, entries.values(0))[0])
        report("its word's candidates", timed(candidates, corpus, entries.values(0)["word"])[0])
        report("undoing the batch", timed(corpus.undo)[0])
        assert not corpus.unsaved


if __name__ == "__main__":
    main()
