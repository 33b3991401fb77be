"""The readers against other people's corpora, and against the counts that are published with them."""

import conllu
import pytest
from lxml import etree

import corpusgui
from corpusgui.base.errors import Malformed
from corpusgui.formats.base import Format
from corpusgui.index.lexicon import Strings
from corpusgui.index.notes import Notes
from corpusgui.model import edits
from tests.formats.support import (
    changed_lines,
    documents,
    edited,
    format_of,
    pieces,
    problems,
    schema,
    sentences,
    written,
)

GSD = "japanese/GSD-CaboCha/ud_gsd_dev.cabocha"
PARLAMINT = "xml/TEI-ParlaMint/ParlaMint-ES-CT_2016-01-07-0501.ana.xml"


def test_english_ewt_through_native_is_its_files_concatenated(corpora, tmp_path):
    folder = corpora / "conllu/English-EWT"
    with corpusgui.open(folder) as corpus:
        assert corpus.export(tmp_path / "ewt.xml") == []
    with corpusgui.open(tmp_path / "ewt.xml") as corpus:
        assert corpus.export(tmp_path / "ewt.conllu") == []
    same = (tmp_path / "ewt.conllu").read_bytes() == b"".join(p.read_bytes() for p in sorted(folder.rglob("*.conllu")))
    assert same


def test_gsd_cabocha_through_native_is_the_same_bytes(corpora):
    original = (corpora / GSD).read_bytes()
    native, _ = written("xml", documents(original))
    schema().assertValid(etree.fromstring(native))
    same = written("cabocha", documents(native)) == (original, set())
    assert same


@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("japanese/analyser-output/unidic-ne.parsed", "cabocha"),
        ("japanese/analyser-output/ipadic.cabocha", "cabocha"),
        (PARLAMINT, "tei"),
    ],
)
def test_an_export_to_the_same_format_loses_nothing(name, to, corpora):
    original = documents((corpora / name).read_bytes())
    data, dropped = written(to, original)
    assert (documents(data), dropped) == (original, set())


@pytest.mark.parametrize("name", [GSD, PARLAMINT])
def test_the_conllu_package_reads_exports(name, corpora):
    original = documents((corpora / name).read_bytes())[:50]
    parsed = conllu.parse(written("conllu", original)[0].decode())
    counts = [sum(isinstance(token["id"], int) for token in tokens) for tokens in parsed]
    assert counts == [len(sentence) for _, own in original for sentence in own]


@pytest.mark.parametrize("name", [GSD, PARLAMINT, "conllu/Japanese-GSD/ja_gsd-ud-dev.conllu"])
@pytest.mark.parametrize("attribute", ["pos", "lemma", "deprel"])
def test_one_label_is_one_line(name, attribute, corpora):
    original = (corpora / name).read_bytes()
    [line] = changed_lines(original, edited(original, edits.set_attribute, 0, attribute, "Zed", number=3)[0])
    assert "Zed" in line


def test_a_picture_of_a_tree_is_no_lattice(corpora, tmp_path):
    data = (corpora / "japanese/analyser-output/tree-drawing.cabocha").read_bytes()
    [problem], _ = problems(tmp_path, "tree.cabocha", data)
    assert "not a CaboCha lattice" in problem.cause


def test_the_validators_cases(corpora):
    paths = sorted((corpora / "conllu/validator-cases").rglob("*.conllu"))
    assert paths
    for path in paths:
        data = path.read_bytes()
        if not format_of(data):
            assert path.parent.name != "valid" or not data.strip(), path
            continue
        try:
            sentences(data)
        except Malformed:
            assert path.parent.name != "valid", path
        else:
            format, blocks, contexts, _ = pieces(data)
            if blocks:
                fast, general = format.table(blocks, contexts), Format.table(format, blocks, contexts)
                assert fast._replace(notes=()) == general._replace(notes=()), path
                texts = [Notes(Strings.of(table.notes)).values("text") for table in (fast, general)]
                assert texts[0] == texts[1], path
