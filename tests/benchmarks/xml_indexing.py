"""Indexing a tenth of the tokens as native XML and as TEI, against an lxml iterparse that only clears."""

from lxml import etree

import corpusgui
from tests.benchmarks.common import Bench, corpusgui_command, report, timed


def only_parse(path, sentence):
    for _, element in etree.iterparse(path, tag=sentence):
        element.clear()


def main():
    bench = Bench(__doc__)
    source = bench.corpus(bench.options.tokens // 10)
    for extension, sentence in (".xml", "sentence"), (".tei", "{*}s"):
        path = source.with_suffix(extension)
        with corpusgui.open(source) as corpus:
            report(f"export to {extension}", timed(corpus.export, path)[0])
        bench.clear_cache()
        seconds, memory = corpusgui_command("index", path)
        report(f"indexing {extension}", seconds, timed(only_parse, path, sentence)[0], f"{memory:.0f} MB")


if __name__ == "__main__":
    main()
