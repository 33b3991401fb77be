"""What both XML formats must cope with."""

import codecs
import os
import threading

import pytest

import corpusgui
from corpusgui.base.errors import NotStorable
from corpusgui.model import edits
from tests.formats.samples import NATIVE, TEI
from tests.formats.support import edited, pieces, problems, sentences

SENTENCE = "<sentence id='e'><token n='1' word='made'/></sentence>"
both = pytest.mark.parametrize("original", [NATIVE, TEI], ids=["native", "tei"])


def with_doctype(data, rest):
    return data.replace(b"?>\n", f"?>\n<!DOCTYPE x {rest}>\n".encode(), 1)


def with_sentence(doctype, markup):
    return with_doctype(NATIVE, doctype).replace(b"  </document>", markup.encode() + b"</document>")


@pytest.fixture
def tripwire(tmp_path_factory):
    """The address of a named pipe, and a function that tells whether anything has opened it."""
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    path = tmp_path_factory.mktemp("outside") / "pipe"
    os.mkfifo(path)
    opened, done = threading.Event(), threading.Event()

    def watch():
        while not done.wait(0.005):
            try:
                descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
            except OSError:  # Nobody is reading.
                continue
            opened.set()
            os.close(descriptor)

    thread = threading.Thread(target=watch)
    thread.start()
    yield path, opened.is_set
    done.set()
    thread.join()


def test_the_tripwire_notices_a_reader(tripwire):
    path, was_opened = tripwire
    path.read_bytes()
    assert was_opened()


@both
@pytest.mark.parametrize(
    "doctype", ['SYSTEM "{}"', 'PUBLIC "-//x//y" "{}"', '[<!ENTITY % p SYSTEM "{}"> %p;]', '[<!ENTITY e SYSTEM "{}">]']
)
def test_a_dtd_is_never_opened(original, doctype, tripwire, tmp_path):
    path, was_opened = tripwire
    found, opened = problems(tmp_path, "a.xml", with_doctype(original, doctype.format(path.as_uri())))
    assert not was_opened()
    assert (found, opened) == ([], 2) or ("%p;" in doctype and "never loaded" in found[0].cause)


@pytest.mark.parametrize("doctype", ['SYSTEM "{}"', '[<!ENTITY e SYSTEM "{}">]'])
@pytest.mark.parametrize("place", [b"Rita</w>", b"A meeting", b"anar"])
def test_an_external_entity_is_reported_and_never_opened(doctype, place, tripwire, tmp_path):
    path, was_opened = tripwire
    data = with_doctype(TEI, doctype.format(path.as_uri())).replace(place, b"&e;" + place)
    [problem], opened = problems(tmp_path, "a.xml", data)
    assert (opened, was_opened()) == (0, False)
    assert problem.line == data[: data.index(b"&e;")].count(b"\n") + 1
    assert "external entit" in problem.cause


def test_xinclude_is_not_followed_inside_a_sentence(tripwire):
    path, was_opened = tripwire
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" parse="text" href="{path.as_uri()}"/>'
    assert sentences(TEI.replace(b"Rita</w>", b"Rita" + include.encode() + b"</w>"))[0].words[0] == "Rita"
    assert not was_opened()


@pytest.mark.parametrize("place", [b"Rita</w>", b"A meeting", b"anar"])
def test_an_entity_bomb_is_refused(place, tmp_path):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    [problem], opened = problems(tmp_path, "a.xml", with_doctype(TEI, f"[{entities}]").replace(place, b"&e9;" + place))
    assert opened == 0
    assert "expand without bound" in problem.cause


def test_a_bomb_spread_over_sentences_is_refused(tmp_path):
    entities = f'[<!ENTITY a "{"x" * 1000}"><!ENTITY b "{"&a;" * 300}">]'
    [problem], _ = problems(tmp_path, "a.xml", with_sentence(entities, SENTENCE.replace("made", "&b;") * 50))
    assert "expand without bound" in problem.cause


def test_internal_entities_are_read_and_stay_in_the_file():
    original = with_doctype(NATIVE, '[<!-- it\'s ] --><!ENTITY f "frog">]').replace(b'"frog" ', b'"&f;" ')
    data, after = edited(original, edits.set_attribute, 1, "upos", "X")
    assert (after.column("lemma")[1], data) == ("frog", original.replace(b"NOUN", b"X"))


@pytest.mark.parametrize(
    ("doctype", "markup"),
    [
        (f'[<!ENTITY s "{SENTENCE}">]', "&s;"),
        (f'[<!ENTITY t "&s;"><!ENTITY s "{SENTENCE}">]', "&t;"),
        ("[<!ENTITY w \"<token n='1' word='made'/>\">]", "<sentence>&w;</sentence>"),
    ],
)
def test_a_sentence_from_an_entity_is_read_only(doctype, markup):
    data, warnings = with_sentence(doctype, markup), []
    pieces(data, warnings)
    assert (sentences(data)[2].words, warnings) == (("made",), [])
    with pytest.raises(NotStorable, match="read-only"):
        edited(data, edits.set_attribute, 0, "lemma", "make", number=2)


@pytest.mark.parametrize("value", [SENTENCE * 2, f"<document>{SENTENCE}</document>"])
def test_an_entity_with_more_than_a_sentence_is_reported(value, tmp_path):
    [problem], _ = problems(tmp_path, "a.xml", with_sentence(f'[<!ENTITY s "{value}">]', "&s;"))
    assert "one whole sentence" in problem.cause


@pytest.mark.parametrize("hidden", ["<!-- {} -->", "<![CDATA[{}]]>", "<?keep {}?>"])
@pytest.mark.parametrize("place", [b'<sentence id="p2"', b'<token n="2"'])
def test_tags_that_are_not_tags(hidden, place):
    data, warnings = NATIVE.replace(place, hidden.format(SENTENCE).encode() + place), []
    pieces(data, warnings)
    assert (sentences(data), warnings) == (sentences(NATIVE), [])
    assert edited(data, edits.set_attribute, 1, "upos", "X")[0] == data.replace(b"NOUN", b"X")


def test_a_word_in_cdata():
    original = TEI.replace(b">va<", b"><![CDATA[</s>]]><")
    assert sentences(original)[0].words[1] == "</s>"
    assert edited(original, edits.set_attribute, 1, "word", "va")[0] == TEI


@pytest.mark.parametrize("markup", ["<sentence><!-- <token/> --></sentence>", "<token n='1' word='lost'/>"])
def test_what_is_left_out_is_reported(markup, tmp_path):
    [problem], opened = problems(tmp_path, "a.xml", NATIVE.replace(b"  </document>", f"{markup}</document>".encode()))
    assert (opened, problem.line) == (2, 19)
    assert "left out" in problem.cause


def test_tei_without_sentences_is_reported(tmp_path):
    [problem], opened = problems(tmp_path, "a.xml", b"<TEI>\n<p><w>one</w></p></TEI>")
    assert (opened, problem.line) == (0, 2)


@pytest.mark.parametrize("root", ["<html/>", "<本/>"])
def test_other_xml_is_passed_over(root, tmp_path):
    assert problems(tmp_path, "a.xml", root.encode()) == ([], 0)


@both
@pytest.mark.parametrize(
    ("declared", "codec", "mark"),
    [
        ("Shift_JIS", "shift_jis", b""),
        ("EUC-JP", "euc_jp", b""),
        ("UTF-16", "utf-16-le", codecs.BOM_UTF16_LE),
        ("UTF-16", "utf-16-be", codecs.BOM_UTF16_BE),
    ],
)
def test_other_encodings_are_read_and_kept(original, declared, codec, mark, tmp_path):
    text = original.decode().replace("UTF-8", declared).replace("'old'", "'表ソ'").replace("'Rita'", "'表ソ'")
    path = tmp_path / "a.xml"
    path.write_bytes(mark + text.encode(codec))
    with corpusgui.open(path) as corpus:
        assert corpus.sentence(0).column("lemma")[0] == "表ソ"
        assert corpus.edit(0, edits.set_attribute, 0, "lemma", "能𠮷").column("lemma")[0] == "能𠮷"
        corpus.save()
    assert path.read_bytes() == mark + text.replace("表ソ", "能𠮷").encode(codec, "xmlcharrefreplace")
