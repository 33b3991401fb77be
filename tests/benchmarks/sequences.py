"""Indexing, CQL queries and sorting, against Corpus Workbench if `cqp` is on PATH."""

import shutil
import subprocess
from statistics import geometric_mean

import corpusgui
from tests.benchmarks.common import Bench, corpusgui_command, report, run, timed

ATTRIBUTES = ("lemma", "upos", "xpos", "feats", "head", "deprel")
SORTED = '[upos="ADJ"] [upos="NOUN"]'


class Cqp:
    def __init__(self, corpus, folder):
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "data").mkdir(parents=True)
        with corpus.open(encoding="utf-8") as lines, (folder / "corpus.vrt").open("w", encoding="utf-8") as out:
            for line in lines:
                if line[0].isdigit():
                    cells = "\t".join(line.split("\t")[1:8])
                    out.write(cells.replace("&", "&amp;").replace("<", "&lt;") + "\n")
                elif line.startswith("# sent_id") or line == "\n":
                    out.write("</s>\n" if line == "\n" else "<s>\n")
        columns = [word for name in ATTRIBUTES for word in ("-P", name)]
        places = "-d", folder / "data", "-f", folder / "corpus.vrt", "-R", folder / "bench"
        self.indexing = run("cwb-encode", "-q", "-x", "-c", "utf8", *places, *columns, "-S", "s")[0]
        self.indexing += run("cwb-makeall", "-r", folder, "BENCH")[0]
        self._process = subprocess.Popen(["cqp", "-c", "-r", folder], stdin=-1, stdout=-1, text=True)
        self._process.stdout.readline()
        self.ask("set AutoShow off; BENCH;")

    def ask(self, commands):
        print(commands, ".EOL.;", file=self._process.stdin, flush=True)
        return list(iter(self._process.stdout.readline, "-::-EOL-::-\n"))


def main():
    bench = Bench(__doc__)
    path = bench.corpus()
    cqp = Cqp(path, bench.work / "cwb") if shutil.which("cqp") else None
    bench.clear_cache()
    seconds, memory = corpusgui_command("index", path)
    report("indexing", seconds, cqp and cqp.indexing, f"{memory:.0f} MB")
    with corpusgui.open(path) as corpus:
        times = []
        for query in bench.queries("sequence-queries.tsv"):
            own, hits = timed(corpus.search, query)
            peer, answer = timed(cqp.ask, f"A = {query} within s; size A;") if cqp else (None, [len(hits)])
            assert int(answer[0]) == len(hits), query
            times.append((own, peer))
            report(query, own, peer, f"{len(hits):,} hits")
        owns, peers = zip(*times, strict=True)
        report("geometric mean", geometric_mean(owns), cqp and geometric_mean(peers))
        hits = corpus.search(SORTED)
        peer = (
            cqp
            and cqp.ask(f"A = {SORTED} within s;") is not None
            and timed(cqp.ask, "sort A by word on matchend[1] .. matchend[3];")[0]
        )
        report(
            f"sorting {len(hits):,} hits by three words of right context", timed(hits.sort, "R1", "R2", "R3")[0], peer
        )
    report("search --count, the whole process", corpusgui_command("search", path, SORTED, "--count")[0])


if __name__ == "__main__":
    main()
