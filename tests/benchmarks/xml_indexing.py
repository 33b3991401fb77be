"""Indexing each XML format, against an lxml iterparse that only clears. Each file has a tenth of the tokens.

Native XML and TEI are exported from the generated corpus. The others repeat the sentences of a real file, but BCCWJ,
of which there is none, and CaboCha XML, which are made from the Japanese GSD's tokens and chunks.
"""

import os
import re
from itertools import cycle
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

import corpusgui
from corpusgui.formats import mecab, registry
from tests.benchmarks.common import Bench, corpusgui_command, report, timed

SENTENCE_ID = re.compile(rb'\A(<[^>]*? (?:n|id|xml:id)="[a-z]?)[^"]*"')
REAL = {
    "perseus": ("Perseus-Latin/phi0972.phi001.perseus-lat1.xml", "sentence"),
    "proiel": ("PROIEL/pal-agr.xml", "sentence"),
    "tiger": ("PCC-TIGER/syntax/*.xml", "s"),
    "alpino": ("Alpino-samples/*.xml", "alpino_ds"),
    "corenlp": ("CoreNLP-XML/nlp.txt.xml", "sentence"),
    "folia": ("FoLiA/frog-deep.1.3.2.folia.xml", "{*}s"),
    "bnc": ("BNC-XML-sample/FX8.xml", "s"),
}


def only_parse(path, sentence):
    """The FoLiA file repeats its ids."""
    for _, element in etree.iterparse(path, tag=sentence, collect_ids=path.stem != "folia"):
        element.clear()


def grown(path, start, blocks, end, tokens):
    """`blocks` are bytes with their numbers of tokens. Each copy gets an id of its own."""
    with path.open("wb") as file:
        file.write(start)
        for number, (block, size) in enumerate(cycle(blocks)):
            file.write(SENTENCE_ID.sub(rb'\g<1>%d"' % number, block, 1) + b"\n")
            if (tokens := tokens - size) <= 0:
                break
        file.write(end)


def repeated(path, files, tokens):
    blocks = []
    for source in files:
        data = source.read_bytes()
        format = registry.by_content(data)
        entries = list(format.outline(data, lambda at, cause: None))
        blocks += [(data[a:b], len(format.read([data[a:b]], [context])[0])) for a, b, context, _ in entries]
    around = (b"<alpino>", b"</alpino>") if format.name == "alpino" else (data[: entries[0][0]], data[entries[-1][1] :])
    grown(path, around[0], blocks, around[1], tokens)


def cabocha_xml(s):
    for n, chunk in enumerate(s.chunks[0].chunks):
        mains = f'head="{chunk.start + (chunk.content or 0)}" func="{chunk.start + (chunk.function or 0)}"'
        yield f' <chunk id="{n}" link="{chunk.head}" rel="D" score="0.000000" {mains}>'
        for t in range(chunk.start, chunk.end):
            feature = mecab.write({name: column[t] for name, column in s.columns.items()}, mecab.IPADIC)
            yield f'  <tok id="{t}" feature={quoteattr(feature)} ne="O">{escape(s.words[t])}</tok>'
        yield " </chunk>"


def bccwj(s):
    starts = {chunk.start for chunk in s.chunks[0].chunks}
    for t, word in enumerate(s.words):
        names = {"lemma": "lemma", "lForm": "reading", "pos": "xpos", "cType": "ctype", "cForm": "cform"}
        values = [f"{key}={quoteattr(s.stored(name)[t])}" for key, name in names.items() if s.stored(name)[t] != "_"]
        start = ' B="B"' * (t in starts)
        yield f'<LUW{start} SL="v" {" ".join("l_" + value for value in values)}>'
        yield f'<SUW orderID="{t}0" {" ".join(values)} pron={quoteattr(s.stored("pron")[t])}>{escape(word)}</SUW></LUW>'


def files(bench, wanted):
    tokens, corpora = bench.options.tokens // 10, bench.options.shared / "corpora"
    for name, extension, sentence in ("xml", ".xml", "sentence"), ("tei", ".tei", "{*}s"):
        if wanted(name):
            path = bench.corpus(tokens).with_suffix(extension)
            with corpusgui.open(bench.corpus(tokens)) as corpus:
                report(f"export to {extension}", timed(corpus.export, path)[0])
            yield name, path, sentence
    for name, (pattern, sentence) in REAL.items():
        if wanted(name):
            repeated(bench.work / f"{name}.xml", sorted((corpora / "xml").glob(pattern)), tokens)
            yield name, bench.work / f"{name}.xml", sentence
    for name, root, lines in ("cabocha-xml", b"sentences", cabocha_xml), ("bccwj", b"mergedSample", bccwj):
        if wanted(name):
            with corpusgui.open(corpora / "japanese/GSD-CaboCha") as corpus:
                sentences = list(map(corpus.sentence, range(len(corpus))))
            blocks = [("\n".join(["<sentence>", *lines(s), "</sentence>"]).encode(), len(s)) for s in sentences]
            grown(bench.work / f"{name}.xml", b"<%b>\n" % root, blocks, b"</%b>" % root, tokens)
            yield name, bench.work / f"{name}.xml", "sentence"


def main():
    bench = Bench(__doc__)
    only = os.environ.get("FORMATS", "").split()
    for name, path, sentence in files(bench, lambda name: not only or name in only):
        bench.clear_cache()
        seconds, memory = corpusgui_command("index", path)
        peer = timed(only_parse, path, sentence)[0]
        report(f"indexing {name}", seconds, peer, f"{seconds / peer:.1f} times the peer's time, {memory:.0f} MB")


if __name__ == "__main__":
    main()
