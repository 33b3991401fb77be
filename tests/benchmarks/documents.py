"""Ranking 10,000 documents: building the index, queries with their first page of snippets, and following an edit."""

import subprocess
import sys
from statistics import median

import corpusgui
from corpusgui import edits
from corpusgui.base.progress import Progress
from corpusgui.corpus.ranking import Ranker
from tests.benchmarks.common import Bench, report, timed

DOCUMENTS = 10_000
PAGE = 32
FIRST = f"""
import corpusgui, sys, time
with corpusgui.open(sys.argv[1]) as corpus:
    start = time.perf_counter()
    list(corpus.search_documents("cat")[:{PAGE}])
    print(time.perf_counter() - start)
"""
QUERIES = (
    "president",
    "the",
    "the of and to",
    '"of the"',
    '"one of the most"',
    "don't",
    "(good OR great) service NOT food",
    "NOT the",
    "govern*",
    "a*",
    "goverment~",
    "the~2",
    "lemma:be",
    "genre:news price",
    "name:doc-1*",
)


def in_documents(source):
    """The same sentences, shared out evenly."""
    path = source.with_name(f"documents-{source.name}")
    if not path.exists():
        with source.open("rb") as lines:
            sentences = sum(line == b"\n" for line in lines)
        with source.open("rb") as lines, path.with_suffix(".part").open("wb") as out:
            done, document = 0, -1
            for line in lines:
                if done * DOCUMENTS // sentences > document:
                    document += 1
                    genre = ("news", "blog", "mail")[document % 3]
                    out.write(f"# newdoc id = doc-{document}\n# meta::genre = {genre}\n".encode())
                if not line.startswith(b"# newdoc"):
                    out.write(line)
                done += line == b"\n"
        path.with_suffix(".part").rename(path)
    return path


def main():
    bench = Bench(__doc__)
    path = in_documents(bench.corpus())
    bench.clear_cache()
    with corpusgui.open(path) as corpus:
        ranker = Ranker(corpus.path)

        def first_page(query):
            ranking = ranker.search(corpus.view, query, Progress())
            return len(ranking), list(ranking[:PAGE])

        size = f"{corpus.view.catalog.document_count:,} documents, {corpus.view.index.tokens:,} tokens"
        report("building the index", timed(first_page, "cat")[0], note=size)
        fresh = [subprocess.check_output([sys.executable, "-c", FIRST, path]) for _ in range(3)]
        report("the first query in a new process", median(map(float, fresh)))
        for query in QUERIES:
            runs = [timed(first_page, query) for _ in range(3)]
            report(query, median(seconds for seconds, _ in runs), note=f"{runs[0][1][0]:,} documents")
        corpus.edit(len(corpus) // 2, edits.set_attribute, 0, "pos", "SYM")
        report("a query after editing a tag", timed(first_page, "cat")[0])
        corpus.edit(len(corpus) // 2, edits.set_attribute, 0, "lemma", "zyzzyva")
        seconds, (found, _) = timed(first_page, "zyzzyva")
        assert found == 1
        report("a query after editing a lemma", seconds)
        corpus.discard()
        ranker.close()


if __name__ == "__main__":
    main()
