"""Random edits of every kind are stored so that the file reads as they meant, or refused for a known reason."""

import itertools
import re
from collections import Counter
from random import Random

import pytest
from lxml import etree

from corpusgui import edits
from corpusgui.base.errors import NotStorable, Refused
from corpusgui.formats.base import Piece
from corpusgui.formats.readback import span_renames
from tests.formats.samples import ALL
from tests.formats.support import format_of, schema
from tests.formats.test_saving import VARIANTS
from tests.random_edits import ARGUMENTS, WORDS, random_edit

_LAYERS = "only the chunk layers|label of a bunsetsu|head of a long-unit word"
NO_PLACE = {
    "xml": "nothing at all",
    "conllu": f"spans|phrases|{_LAYERS}",
    "tei": "chunks|phrases|links|groups|empty nodes|enhanced dependencies|cannot cross|different utterances|has none",
    "cabocha": f"multiwords|empty nodes|phrases|metadata|every word in|no gaps|third column|enhanced|{_LAYERS}",
}
"""The only reasons for which each format may refuse."""


class File:
    """The bytes of a file, edited a run of sentences at a time."""

    def __init__(self, data):
        self.format = format_of(data)
        self.load(data)

    def load(self, data):
        self.data, self.entries = data, list(self.format.outline(data, lambda at, cause: None))
        self.pieces = [Piece(data[start:end], context) for start, end, context, _ in self.entries]
        self.sentences = self.format.read(*zip(*self.pieces, strict=True))
        self.documents = [(n == 0, entry[3]) for n, entry in enumerate(self.entries) if entry[3]]

    def document_of(self, number):
        starts = [0, *(n for n, entry in enumerate(self.entries) if entry[3]), len(self.entries)]
        return max(n for n in starts if n <= number), min(n for n in starts if n > number)

    def change(self, start, end, after):
        format, data, old = self.format, self.data, self.sentences
        if format.entangles(self.pieces[start:end], old[start:end], after):
            first, last = self.document_of(start)
            kept = {span.id for sentence in after for span in sentence.spans}
            gone = {
                span.id: None for one in old[start:end] for span in one.spans if span.shared and span.id not in kept
            }
            after = [edits.rename_spans(one, gone) for one in (*old[first:start], *after, *old[end:last])]
            start, end = first, last
        pieces, results = zip(*format.rewrite_run(self.pieces[start:end], old[start:end], after), strict=True)
        first, last = self.entries[end - 1][:2]
        own = format.padding(data[self.entries[end - 2][1] if end > 1 else 0 : first], data[last:])
        padding = format.padding_after(pieces[0].block, own)
        between = own.trail + padding.lead if end - start == 1 else data[self.entries[end - 2][1] : first]
        documents = self.documents
        left = between if len(pieces) < end - start and between.strip() else b""
        self.load(data[: self.entries[start][0]] + between.join(piece.block for piece in pieces) + left + data[last:])
        assert self.sentences == [*old[:start], *results, *old[end:]]
        assert self.pieces[start : start + len(pieces)] == list(pieces)
        assert self.documents == documents
        for meant, result in zip(after, results, strict=True):
            assert (result.words, result.heads) == (meant.words, meant.heads)
            assert {span_renames(meant, result).get(s.id, s.id): s[2:5] for s in meant.spans} == {
                span.id: span[2:5] for span in result.spans
            }


def random_run(random, file, names, kinds=tuple(ARGUMENTS)):
    """The kind of a change, the range of sentences that it replaces, and the new ones."""
    number = random.randrange(len(file.sentences))
    sentence, kind = file.sentences[number], random.choice(["split", "join", "before", "after", *[""] * 16])

    def named(new):
        return edits.with_id(new, f"{sentence.id}-{next(names)}") if sentence.id else new

    try:
        if kind == "split":
            first, second = edits.split_sentence(sentence, random.randrange(len(sentence)))
            return "split_sentence", number, number + 1, [first, named(second)]
        if kind == "join" and number + 1 < file.document_of(number)[1]:
            return "join_sentences", number, number + 2, [edits.join_sentences(sentence, file.sentences[number + 1])]
        if kind in ("before", "after"):
            new = named(edits.new_sentence(random.sample(WORDS, 2), sentence))
            return "insert_sentence", number, number + 1, [new, sentence] if kind == "before" else [sentence, new]
    except Refused:
        pass
    kind, _, _, after = random_edit(random, sentence, kinds)
    return kind, number, number + 1, [after]


def exercise(data, seed, steps, counts=None):
    file, random, names = File(data), Random(seed), itertools.count()
    counts = Counter() if counts is None else counts
    for _ in range(steps):
        kind, *run = random_run(random, file, names)
        try:
            file.change(*run)
            counts[kind, ""] += 1
        except NotStorable as refusal:
            counts[kind, str(refusal)] += 1
    return file, counts


def check(original, seed, steps):
    file, counts = exercise(original, seed, steps)
    data, name = file.data, file.format.name
    for kind, reason in counts:
        assert not reason or re.search(NO_PLACE[name], reason), kind
    assert data.startswith(b"\xef\xbb\xbf") == original.startswith(b"\xef\xbb\xbf") == data.count(b"\xef\xbb\xbf")
    assert data.count(b"\r") == (data.count(b"\n") if b"\r" in original else 0)
    assert data.endswith(b"\n") == original.endswith(b"\n")
    for kept in b"<!--", b"<note>", b"# a free remark", b"#! DOCID":
        assert data.count(kept) == original.count(kept)
    if name in ("tei", "xml"):
        root = etree.fromstring(data)  # It refuses an xml:id that repeats.
        ids = set(root.xpath("//@xml:id"))
        assert ids >= {end[1:] for target in root.xpath("//*[local-name()='link']/@target") for end in target.split()}
        assert name == "tei" or schema().validate(root)


@pytest.mark.parametrize("variant", ["plain", "all"])
@pytest.mark.parametrize("name", ALL)
def test_edits_of_every_kind_are_stored_as_meant(name, variant):
    for seed in range(4):
        check(VARIANTS[variant](ALL[name]), f"{variant}{seed}", 30)


def excerpt(path, size=4):
    """The file with only its first sentences."""
    file = File(path.read_bytes())
    if file.format.name != "tei":
        return file.data[: file.entries[size][0]]
    kept = [(0, file.entries[size][0])]
    kept += [(first[1], second[0]) for first, second in itertools.pairwise(file.entries[size:])]
    return b"".join(file.data[start:end] for start, end in kept) + file.data[file.entries[-1][1] :]


REAL = [
    "conllu/Japanese-GSD/*dev*.conllu",
    "conllu/Hebrew-HTB/*.conllu",
    "japanese/GSD-CaboCha/*.cabocha",
    "japanese/analyser-output/unidic-ne.parsed",
    "xml/TEI-ParlaMint/*CT_2016*.xml",
]


@pytest.mark.parametrize("pattern", REAL)
def test_edits_of_every_kind_in_real_files(pattern, corpora):
    check(excerpt(min(corpora.glob(pattern))), pattern, 100)
