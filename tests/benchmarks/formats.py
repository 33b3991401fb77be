"""Indexing real corpora in each text format, against as many tokens of English-EWT in CoNLL-U, and against rhoknp.

Each corpus is joined into one file, and indexed in a fresh process on one core, so that no cache of ours is warm.
"""

import subprocess
import sys

import rhoknp

import corpusgui
from tests.benchmarks.common import Bench, corpusgui_command, report, timed

CORPORA = {
    "knp": "japanese/Wikipedia-KNP/knp/*/*.knp",
    "cabocha": "japanese/analyser-output/ipadic.cabocha",
    "cabocha with long units": "japanese/GSD-CaboCha/*.cabocha",
    "mecab": "japanese/analyser-output/neko.mecab",
    "conllx": "xml/PROIEL/*.conll",
    "iob": "brackets/CoNLL2000/t*.txt",
    "vertical": "xml/GUM-vertical/*.xml",
    "brackets": "brackets/GUM/*.ptb",
    "keyaki": "brackets/Keyaki/*.psd",
}
CONVERTED = {"juman": "knp", "chasen": "mecab"}
INDEX = """
import gc, sys, time, corpusgui
from corpusgui.corpus import corpus, indexing
indexing.PARALLEL_FROM = 1 << 62
gc.freeze(); gc.set_threshold(200_000)  # As in the workers.
corpusgui.open(sys.argv[2]).close()
start = time.process_time()
with corpusgui.open(sys.argv[1]) as opened:
    print(time.process_time() - start, opened.info()["tokens"])
"""


def indexed(bench, path):
    """The least processor time of three runs, and the tokens."""
    warming = bench.work / "one.conllu"
    warming.write_text("1\tone\t_\t_\t_\t_\t_\t_\t_\t_\n")
    results = []
    for _ in range(3):
        bench.clear_cache()
        seconds, tokens = subprocess.check_output([sys.executable, "-c", INDEX, path, warming]).split()
        results.append((float(seconds), int(tokens)))
    return min(results)


def joined(corpora, pattern, path):
    path.write_bytes(b"".join(own.read_bytes().rstrip() + b"\n\n" for own in sorted(corpora.glob(pattern))))
    return path


def main():
    bench = Bench(__doc__)
    corpora = bench.options.shared / "corpora"
    english = joined(corpora, "conllu/English-EWT/**/*.conllu", bench.work / "ewt.conllu").read_bytes()
    paths = {name: joined(corpora, pattern, bench.work / f"real-{name}") for name, pattern in CORPORA.items()}
    for name, source in CONVERTED.items():
        paths[name] = bench.work / f"real-{name}"
        with corpusgui.open(paths[source]) as corpus:
            corpus.export(paths[name], name)
    for name, path in paths.items():
        seconds, tokens = indexed(bench, path)
        peer = bench.work / "peer.conllu"
        peer.write_bytes(english[: english.rindex(b"\n\n", 0, len(english) * tokens // 254_818) + 2])
        peer_seconds, peer_tokens = indexed(bench, peer)
        ratio = seconds / tokens / (peer_seconds / peer_tokens)
        report(name, seconds, note=f"{seconds / tokens * 1e6:.1f} µs a token, {ratio:.2f} times CoNLL-U's")
    texts = [path.read_text(encoding="utf-8") for path in sorted(corpora.glob(CORPORA["knp"]))]
    peer_seconds = timed(lambda: [read_by_rhoknp(text) for text in texts])[0]
    bench.clear_cache()
    report(
        "corpusgui index Wikipedia-KNP", corpusgui_command("index", corpora / "japanese/Wikipedia-KNP")[0], peer_seconds
    )


def read_by_rhoknp(text):
    try:
        return len(rhoknp.Document.from_knp(text).morphemes)
    except (ValueError, IndexError, RecursionError):  # It refuses the broken trees.
        return 0


if __name__ == "__main__":
    main()
