from pathlib import Path

import pytest
from hypothesis import given, settings
from lxml import etree

import corpusgui
from corpusgui.model import edits
from corpusgui.model.layers import Chunk, Document, Phrase, Span
from tests.formats import strategies
from tests.formats.samples import ALL, NATIVE
from tests.formats.support import changed_lines, documents, edited, schema, sentences, written


def test_reads_every_layer():
    [(document, [first, second])] = documents(NATIVE)
    assert document == Document("pond", "pond", (("genre", "note"),))
    assert first.meta == (("sent_id", "p1"), ("text", "Old frogs sing"))
    assert first.heads == [1, 2, -1]
    assert first.layer("base").chunks == (Chunk(0, 2, "NP"), Chunk(2, 3, "VP"))
    assert first.phrases == (Phrase("S", None, (0, 1, 2)),)
    assert first.spans == (Span("x", "animal", 1, 2),)
    assert second.heads == [None]


@settings(max_examples=60)
@given(strategies.documents)
def test_any_sentence_survives_and_is_valid(original):
    data, dropped = written("xml", original)
    assert (documents(data), dropped) == (original, set())
    schema().assertValid(etree.fromstring(data, etree.XMLParser(collect_ids=False)))


@settings(max_examples=30)
@given(strategies.sentences(), strategies.sentences())
def test_any_sentence_can_be_patched_into_any_other(before, after):
    data, _ = written("xml", [(Document(), [before])])
    patched, _ = edited(data, lambda _: after)
    assert sentences(patched) == [after]


def test_the_sample_is_valid(sample):
    paths = list(sample.glob("*.xml"))
    assert paths
    for path in paths:
        schema().assertValid(etree.parse(path))


@pytest.mark.parametrize("name", ALL)
def test_exports_are_valid_and_complete(name, tmp_path):
    (tmp_path / name).write_bytes(ALL[name])
    with corpusgui.open(tmp_path / name) as corpus:
        assert corpus.export(tmp_path / "out.xml") == ["the <note> elements inside sentences"] * (name == "a.tei")
    schema().assertValid(etree.parse(tmp_path / "out.xml"))
    assert sentences((tmp_path / "out.xml").read_bytes()) == sentences(ALL[name])


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'version="1">', b'version="2">'), (b' word="Old"', b""), (b'head="2"', b'head="x"'), (b"<phrase", b"<frase")],
)
def test_the_schema_finds_mistakes(old, new):
    assert schema().validate(etree.fromstring(NATIVE))
    assert not schema().validate(etree.fromstring(NATIVE.replace(old, new)))


def test_an_edit_keeps_the_quotes_and_the_spacing():
    data, _ = edited(NATIVE, edits.set_attribute, 0, "lemma", "o'<ld")
    assert data == NATIVE.replace(b"'old'", b"'o&apos;&lt;ld'")
    data, _ = edited(NATIVE, edits.set_attribute, 1, "lemma", "")
    assert data == NATIVE.replace(b'   lemma="frog"', b"")
    data, _ = edited(NATIVE, edits.set_attribute, 1, "Number", "Plur")
    assert data == NATIVE.replace(b'"nsubj" />', b'"nsubj" feats="Number=Plur" />')


def test_a_name_keeps_the_spelling_of_the_file():
    original = NATIVE.replace(b"lemma='old'", 'género="m"'.encode())
    data, after = edited(original, edits.set_attribute, 2, "género", "f")
    assert after.column("género") == ("m", "_", "f")
    assert 'género="f"' in changed_lines(original, data)[0]


def test_attributes_of_a_sentence_or_document_are_metadata():
    original = NATIVE.replace(b'id="p1"', b'id="p1" by="Kim"').replace(b'id="pond"', b'id="pond" year="2001"')
    [(document, [first, _])] = documents(original)
    assert (first.metadata("by"), dict(document.meta)["year"]) == ("Kim", "2001")
    data, _ = edited(original, edits.set_attribute, 0, "word", "Big")
    assert data == original.replace(b"Old", b"Big")


def test_an_escape_that_is_no_character_stays_as_written():
    assert sentences(NATIVE.replace(b'"p1"', b'"_xD800__x110000_"'))[0].id == "_xD800__x110000_"


def test_the_example_in_the_manual_is_what_we_would_write():
    manual = (Path(__file__).parents[2] / "docs/format-reference.md").read_text(encoding="utf-8")
    example = manual.split("```xml\n")[1].split("```")[0].encode()
    assert written("xml", documents(example))[0] == example
