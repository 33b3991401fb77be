from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpusgui
from corpusgui.base.errors import Malformed
from corpusgui.model import edits, trees
from tests.formats.samples import ALL, CABOCHA, CHAKI, CONLLU, DOCUMENT_WIDE, NATIVE, TEI
from tests.formats.support import documents, format_of, pieces, problems, sentences, written

CONFLICT = b"<<<<<<< HEAD\n"
MALFORMED = [
    ("a.conllu", CONLLU.replace(b"\tjar\t", b"\t"), 11, "expected 10 columns separated by tabs, found 9"),
    ("a.conllu", CONLLU.replace(b"\tjar\t", b"\t\t"), 11, "column 3 is empty"),
    ("a.conllu", CONLLU.replace(b"\n5\t", b"\n9\t"), 10, "expected word 5"),
    ("a.conllu", CONLLU.replace(b"\t6\tcase", b"\tx\tcase"), 10, "is not a number"),
    ("a.conllu", CONLLU.replace(b"2-3", b"2-9"), 6, "runs past the last word"),
    ("a.conllu", CONLLU.replace(b"\n\n", b"\n", 1), 13, "is a blank line missing"),
    ("a.conllu", CONLLU.replace(b"\tmoth", b"\tm\xf6th"), 17, "not UTF-8"),
    ("a.conllu", CONLLU.replace(b"\tmoth", b"\tm\0th"), 17, "NUL"),
    ("a.conllu", CONLLU.replace(b"5\tin", CONFLICT + b"5\tin"), 10, "git conflict"),
    ("a.conllu", CONLLU.replace(b"\n", b"\r"), 1, "CR alone"),
    ("a.conllu", b"Just some words.\n", 1, "expected 10 columns"),
    ("a.cabocha", CHAKI.replace(b"\n", b"\r"), 1, "CR alone"),
    ("a.cabocha", CABOCHA.replace(b"* 1 2D", b"* 1 D"), 4, "expected a chunk line"),
    ("a.cabocha", CABOCHA.replace(b"EOS\n", b"", 1), 9, "is an EOS missing"),
    ("a.cabocha", CABOCHA.removesuffix(b"EOS\n"), 11, "no EOS"),
    ("a.cabocha", CABOCHA + b"stray\nEOS\n", 13, "expected a chunk line, a word"),
    ("a.cabocha", CABOCHA.decode().encode("euc_jp"), 2, "not UTF-8"),
    ("a.cabocha", "鳥が---D\n  庭で-D\n    鳴く\nEOS\n".encode(), 1, "not a CaboCha lattice"),
    ("a.cabocha", CHAKI.replace(b"4 6", b"4 60"), 12, "outside its sentence"),
    ("a.cabocha", CHAKI.replace(b"agent 1", b"agent 7"), 13, "segment that is not there"),
    ("a.cabocha", DOCUMENT_WIDE.replace(b"1 3", b"1 30"), 8, "outside its document"),
    ("a.xml", NATIVE.replace(b'n="3"', b'n="4"'), 10, 'expected n="3"'),
    ("a.xml", NATIVE.replace(b' word="sing"', b""), 10, "no word"),
    ("a.xml", NATIVE.replace(b'head="0"', b'head="-1"'), 10, "not a number"),
    ("a.xml", NATIVE.replace(b'head="0"', b'_x0068_ead="x"'), 5, "without escapes"),
    ("a.xml", NATIVE.replace(b'from="3" to="3"', b'from="3" to="9"'), 12, "from and to"),
    ("a.xml", NATIVE.replace(b'n="2" from', b'n="5" from'), 12, 'expected n="2" on this chunk'),
    ("a.xml", NATIVE.replace(b'version="1">', b'version="2">'), 2, "version “2”"),
    ("a.xml", NATIVE.replace(b"<corpusgui", b'<corpusgui xmlns="urn:x"'), 2, "no namespace"),
    ("a.xml", NATIVE.replace(b"Splash", b"R&B"), 17, "not well-formed"),
    ("a.xml", NATIVE.replace(b"  </document>\n", b""), 19, "mismatch"),
    ("a.xml", NATIVE.replace(b"UTF-8", b"Klingon"), 1, "encoding Klingon"),
    ("a.xml", NATIVE.replace(b"      <phrase", CONFLICT + b"<phrase"), 13, "git conflict"),
    ("a.xml", CONFLICT + NATIVE, 1, "git conflict"),
    ("a.xml", b"\nSaved from mail\n" + NATIVE, 2, "Start tag expected"),
    ("a.xml", NATIVE.replace(b'"UTF-8"?>', b'"UTF-8">'), 1, "not well-formed"),
    ("a.xml", TEI.replace(b">va</w>", b">va"), 25, "mismatch"),
    ("a.xml", TEI.replace(b"Molt", b"M\xf6lt"), 27, "not well-formed"),
    ("a.xml", TEI.replace(b">va<", b">" + b"<hi>" * 300 + b"</hi>" * 300 + b"<"), 10, "nested deeper"),
]


@pytest.mark.parametrize(("name", "data", "line", "cause"), MALFORMED, ids=[case[3] for case in MALFORMED])
def test_a_malformed_file_is_named_with_line_and_cause(name, data, line, cause, tmp_path):
    [problem], opened = problems(tmp_path, name, data)
    assert cause in problem.cause
    assert (problem.file, problem.line, opened) == (name, line, 0)


@pytest.mark.parametrize("name", ALL)
def test_the_format_is_told_by_content(name, tmp_path):
    assert problems(tmp_path, "data.txt", ALL[name]) == ([], len(sentences(ALL[name])))


@pytest.mark.parametrize("data", [b"", b"# Title\n\n* 1 2 things\n* more\n", b"\x89PNG\r\n\x1a\n\0", b"a\tb\nEOS\n"])
def test_other_files_are_passed_over(data, tmp_path):
    assert problems(tmp_path, "README.md", data) == ([], 0)


def check_reads_or_is_malformed(data):
    """Whatever is read can be indexed and exported; whatever is not has a line within the file."""
    if format_of(data) is None:
        return
    try:
        found = documents(data)
    except Malformed as error:
        assert error.cause
        assert 1 <= error.line <= data.count(b"\n") + data.count(b"\r") + 1
        return
    if found:
        format, blocks, contexts, _ = pieces(data)
        assert sum(format.table(blocks, contexts).sizes) == sum(map(len, sentences(data)))
        assert sentences(written("xml", found)[0]) == sentences(data)


@pytest.mark.parametrize("name", ALL)
def test_a_file_cut_anywhere(name):
    for end in range(0, len(ALL[name]), 3):
        check_reads_or_is_malformed(ALL[name][:end])


JUNK = [b"", b"\n", b"\n\n", b"\t", b" ", b"\r", b"\0", b"\xff", b"-1", b"0", b"99", b"EOS\n", b"<!--", b"_x0000_"]
JUNK += [bytes([byte]) for byte in b'<>/&"#*,._']


@pytest.mark.parametrize("name", ALL)
@settings(max_examples=80)
@given(st.integers())
def test_a_damaged_file(name, seed):
    data, random = ALL[name], Random(seed)
    for _ in range(random.randint(1, 2)):
        at = random.randrange(len(data))
        junk = random.choice([*JUNK, random.choice(data.split(b"\n")) + b"\n"])
        data = data[:at] + junk + data[at + random.choice([0, 1, 1, 5]) :]
    check_reads_or_is_malformed(data)


@pytest.mark.parametrize(
    ("name", "data", "faults"),
    [
        ("a.conllu", CONLLU.replace(b"\t0\troot", b"\t1\troot", 1), {0: "in a cycle", 3: "in a cycle"}),
        ("a.conllu", CONLLU.replace(b"\t4\tnsubj", b"\t40\tnsubj"), {0: "head is missing"}),
        ("a.cabocha", CABOCHA.replace(b"* 0 2D", b"* 0 0D"), {0: "in a cycle"}),
        ("a.cabocha", CABOCHA.replace(b"* 0 2D", b"* 0 9D"), {0: "head is missing"}),
        ("a.tei", TEI.replace(b"#a.2 #a.1", b"#gone #a.1"), {0: "head is missing"}),
        ("a.xml", NATIVE.replace(b'head="2"', b'head="1"'), {0: "in a cycle"}),
    ],
    ids=range(6),
)
def test_a_broken_tree_opens_exports_and_can_be_mended(name, data, faults, tmp_path):
    def found(sentence):
        layer = sentence.arc_layer()
        return trees.faults([chunk.head for chunk in layer.chunks] if layer else sentence.heads)

    (tmp_path / name).write_bytes(data)
    with corpusgui.open(tmp_path / name) as corpus:
        assert (found(corpus.sentence(0)), corpus.problems) == (faults, [])
        for to in "xml", "tei", "cabocha", "conllu":
            assert len(sentences(written(to, documents(data))[0])) == 2
        edit = (edits.set_chunk_head, "bunsetsu") if name == "a.cabocha" else (edits.set_head,)
        assert found(corpus.edit(0, *edit, 0, corpusgui.ROOT)) == {}
