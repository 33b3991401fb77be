"""Word lists, collocations, sketches and similar words, against CQP's `group` if `cqp` is on PATH."""

import os
import shutil

import corpusgui
from corpusgui import edits, stats
from tests.benchmarks.common import Bench, report, timed
from tests.benchmarks.sequences import SORTED, Cqp


def measure(path, name, work, prepare=lambda corpus: None):
    """The first call in a corpus that has just been opened, and the best of three more."""
    with corpusgui.open(path) as corpus:
        given = prepare(corpus)
        first, table = timed(work, corpus, given)
        again = min(timed(work, corpus, given)[0] for _ in range(3))
        report(name, first, note=f"then {again * 1000:.0f} ms; {len(table):,} rows")
        if len(table):
            report("  opening its first row", timed(table.hits, 0)[0])
        if corpus.unsaved:
            corpus.discard()


def edited(corpus):
    corpus.edit(1000, edits.set_attributes, 0, {"word": "Unheard-of", "lemma": "unheard-of"})


def main(bench=None, cqp=None):
    bench = bench or Bench(__doc__)
    path = bench.corpus()
    cqp = cqp or (Cqp(path, bench.work / "cwb") if shutil.which("cqp") else None)
    with corpusgui.open(path) as corpus:
        hits, times = corpus.search(SORTED), []
        if cqp:
            lines = cqp.ask(f"A = {SORTED} within s; set PrettyPrint off; group A matchend lemma;")
            counts = stats.frequencies(corpus, "K2.lemma", hits).column("count")
            assert sorted(int(line.split()[-1]) for line in lines) == sorted(counts)
        for _ in range(9):
            peer = timed(cqp.ask, f'group A matchend lemma > "{os.devnull}";')[0] if cqp else 0
            plain, table = timed(stats.frequencies, corpus, "K2.lemma", hits, dispersion=False)
            times.append((peer, plain, timed(stats.frequencies, corpus, "K2.lemma", hits)[0]))
        peer, plain, full = (sorted(own)[len(own) // 2] for own in zip(*times, strict=True))
        report(f"a frequency list of {len(hits):,} hits", plain, peer, f"{len(table):,} rows")
        report("  with document frequency and dispersion", full, peer)
        whole = timed(stats.frequencies, corpus, "lemma", hits)[0]
        both = f'group A matchend lemma by match lemma > "{os.devnull}";'
        report("  by both lemmas, with those", whole, cqp and timed(cqp.ask, both)[0])
    measure(path, "the whole word list", lambda corpus, _: stats.frequencies(corpus, "word"))
    measure(path, "the list of lemma and pos", lambda corpus, _: stats.frequencies(corpus, "lemma,pos"))
    measure(path, "the whole word list after an edit", lambda corpus, _: stats.frequencies(corpus, "word"), edited)
    measure(path, "all trigrams", lambda corpus, _: stats.frequencies(corpus, "word", n=3))
    measure(path, 'collocations of "the"', lambda corpus, _: stats.collocations(corpus, '"the"', "lemma"))
    for word in "have", "time":
        measure(path, f"the sketch of {word}", lambda corpus, _, word=word: stats.sketch(corpus, word))
        measure(path, f"words similar to {word}", lambda corpus, _, word=word: stats.similar(corpus, word))
    measure(path, "the frames of have", lambda corpus, _: stats.frames(corpus, "have"))


if __name__ == "__main__":
    main()
