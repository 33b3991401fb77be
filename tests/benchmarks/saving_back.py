"""The CPU time to put one label into a sentence's bytes, and to index a token, in each of the four main formats."""

import time
from functools import partial

from corpusgui import edits
from corpusgui.formats.registry import FORMATS
from corpusgui.index.part import PartBuilder
from corpusgui.model.layers import Document
from tests.benchmarks.common import Bench


def cpu(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def pieces(format, data):
    entries = list(format.outline(data, lambda at, cause: None))
    return [data[start:end] for start, end, _, _ in entries], [context for _, _, context, _ in entries]


def index(format, data):
    blocks, contexts = pieces(format, data)
    builder = PartBuilder()
    for at in range(0, len(blocks), 500):
        builder.add(format.table(blocks[at : at + 500], contexts[at : at + 500]))
    return int(builder.finish().sizes.sum())


def rewrite(format, jobs):
    for job in jobs:
        format.rewrite(*job)


def main():
    corpora = Bench(__doc__).options.shared / "corpora"

    def read(pattern, most=None):
        return b"".join(path.read_bytes() for path in sorted(corpora.glob(pattern))[:most])

    english = read("conllu/English-EWT/**/*.conllu", 300)
    native = FORMATS["xml"].write([(Document(), FORMATS["conllu"].read(*pieces(FORMATS["conllu"], english)))], set())
    ninjal, ipadic = read("japanese/GSD-CaboCha/*.cabocha"), read("japanese/analyser-output/ipadic.cabocha")
    cases = [
        ("conllu", "EWT", english),
        ("conllu", "Japanese GSD", read("conllu/Japanese-GSD/*.conllu")),
        ("xml", "EWT", "".join(native).encode()),
        ("tei", "ParlaMint", read("xml/TEI-ParlaMint/*CT_2019*.xml")),
        ("cabocha", "IPADIC", ipadic),
        ("cabocha", "UniDic with long units", ninjal),
        ("cabocha", "the same, its lines seen before", ninjal),
    ]
    unit = None
    for name, source, data in cases:
        format = FORMATS[name]
        indexing, tokens = cpu(partial(index, format, data))
        unit = unit or indexing / tokens
        blocks, contexts = (part[:1000] for part in pieces(format, data))
        sentences = format.read(blocks, contexts)
        edited = [edits.set_attribute(sentence, len(sentence) // 2, "pos", "X") for sentence in sentences]
        seconds, _ = cpu(partial(rewrite, format, list(zip(blocks, contexts, sentences, edited, strict=True))))
        print(
            f"{seconds / len(blocks) * 1e6:7.1f} µs a label {indexing / tokens * 1e6:6.1f} µs a token indexed",
            f"{indexing / tokens / unit:4.1f}x CoNLL-U's  {format.title}, {source}",
        )


if __name__ == "__main__":
    main()
