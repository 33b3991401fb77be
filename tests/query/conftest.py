import numpy as np
import pytest

import corpusgui
from corpusgui.formats.conllu import Conllu
from corpusgui.index.index import Index
from corpusgui.index.layout import Layout
from corpusgui.index.part import PartBuilder
from corpusgui.index.segment import merge


@pytest.fixture(scope="session")
def index_of():
    """Builds an index in memory, in one segment or in two."""

    def build(text, split=False):
        data, format = text.encode(), Conllu()
        entries = list(format.outline(data, print))
        groups = [entries[::2], entries[1::2]] if split and len(entries) > 1 else [entries]
        segments = []
        for group in groups:
            builder = PartBuilder()
            builder.add(format.table([data[start:end] for start, end, *_ in group], [entry[2] for entry in group]))
            segments.append(merge([builder.finish()]))
        numbers = np.arange(len(entries))
        return Index(segments, Layout.of(np.ones(len(entries)), numbers % len(groups), numbers // len(groups)))

    return build


@pytest.fixture
def corpus(sample):
    with corpusgui.open(sample) as opened:
        yield opened


@pytest.fixture
def corpus_of(tmp_path):
    """Opens a corpus of sentences given as "word/TAG word/TAG"."""
    opened = []

    def build(*sentences):
        blocks = []
        for sentence in sentences:
            pairs = [(token.rpartition("/")[0] or token, token.rpartition("/")[2]) for token in sentence.split(" ")]
            rows = (f"{i}\t{word}\t{word.lower()}\t{tag}" + "\t_" * 6 for i, (word, tag) in enumerate(pairs, 1))
            blocks.append("\n".join(rows) + "\n\n")
        path = tmp_path / f"corpus{len(opened)}.conllu"
        path.write_text("".join(blocks), encoding="utf-8")
        opened.append(corpusgui.open(path))
        return opened[-1]

    yield build
    for corpus in opened:
        corpus.close()
