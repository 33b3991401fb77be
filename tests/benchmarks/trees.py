"""Tree queries: at a tenth of the tokens against graphANNIS, if it is installed, and at the full size alone."""

import importlib.util
import shutil
import sys
from statistics import geometric_mean

import corpusgui
from tests.benchmarks.common import Bench, report, run, timed

# The queries of tree-queries.tsv, in its order, as AQL. Order is tested by negation, which graphANNIS runs as a
# filter: that is many times faster than its join on precedence.
AQL = [
    'upos="VERB" ->dep[deprel="obj"] upos="NOUN"',
    'upos="VERB" & tok & tok & #1 ->dep[deprel="nsubj"] #2 & #1 ->dep[deprel="obj"] #3',
    'lemma="give" ->dep[deprel="iobj"] tok',
    'tok & tok & #1 ->dep[deprel="nsubj"] #2 & #2 !.1,1000 #1',
    'upos="VERB" & tok & tok? & #1 ->dep[deprel="obj"] #2 & #1 !->dep[deprel="nsubj"] #3',
    'upos="NOUN" & tok & tok & #1 ->dep[deprel="amod"] #2 & #1 ->dep[deprel="amod"] #3 & #2 !_ident_ #3',
    'tok & tok & lemma="with" & tok & #1 ->dep[deprel="obl"] #2 & #2 ->dep[deprel="case"] #3'
    ' & #2 ->dep[deprel="det"] #4',
    'tok & upos="ADJ" & #1 ->dep #2 & #2 . #1',
]


def load_graphannis(path, folder):
    from graphannis.cs import CorpusStorageManager
    from graphannis.graph import GraphUpdate

    shutil.rmtree(folder, ignore_errors=True)
    storage = CorpusStorageManager(db_dir=str(folder))
    with GraphUpdate() as update:
        for number, block in enumerate(path.read_text(encoding="utf-8").split("\n\n")):
            rows = [line.split("\t") for line in block.split("\n") if line[:1].isdigit()]
            for row in rows:
                update.add_node(name := f"bench/s{number}#{row[0]}")
                for space, key, value in ("annis", "tok", row[1]), ("", "lemma", row[2]), ("", "upos", row[3]):
                    update.add_node_label(name, space, key, value)
            for row in rows:
                name, head, before = (f"bench/s{number}#{n}" for n in (row[0], row[6], int(row[0]) - 1))
                if row[0] != "1":
                    update.add_edge(before, name, "annis", "Ordering", "")
                if row[6] != "0":
                    update.add_edge(head, name, "", "Pointing", "dep")
                    update.add_edge_label(head, name, "", "Pointing", "dep", "", "deprel", row[7])
        storage.apply_update("bench", update)
    storage.count("bench", 'tok ->dep lemma="whale"')  # Loads its components, so that no timed query has to.
    return storage


def main():
    bench = Bench(__doc__)
    queries, small = bench.queries("tree-queries.tsv"), bench.corpus(bench.options.tokens // 10)
    peer = load_graphannis(small, bench.work / "annis") if importlib.util.find_spec("graphannis") else None
    for path in small, bench.corpus():
        corpusgui.open(path).close()
    times = []
    with corpusgui.open(small) as corpus:
        for query, aql in zip(queries, AQL, strict=True):
            own, hits = timed(corpus.search, query)
            other, count = timed(peer.count, "bench", aql) if peer else (None, len(hits))
            assert count == len(hits), (query, count, len(hits))
            times.append((own, other))
            report(query, own, other, f"{len(hits):,} hits")
    owns, others = zip(*times, strict=True)
    report("geometric mean", geometric_mean(owns), peer and geometric_mean(others))
    with corpusgui.open(bench.corpus()) as corpus:
        for query in queries:
            own, hits = timed(corpus.search, query)
            report(query, own, note=f"{len(hits):,} hits")
    script = "import corpusgui, sys, time; h = [*map(corpusgui.open(sys.argv[1]).search, sys.argv[2:])]; time.sleep(1)"
    print(f"all of them in one process: {run(sys.executable, '-c', script, bench.corpus(), *queries)[1]:.0f} MB")


if __name__ == "__main__":
    main()
