import re

import pytest

from corpusgui.base.errors import NotStorable
from corpusgui.formats.base import Piece
from corpusgui.formats.tei import included_files
from corpusgui.model import edits, text
from corpusgui.model.layers import ROOT, Span
from tests.formats.samples import CONLLU, TEI
from tests.formats.support import changed_lines, documents, edited, pieces, sentences, written

PREFIXED = re.sub(rb"<(/?)(?=\w)", rb"<\1t:", TEI).replace(b"xmlns=", b"xmlns:t=")
TO_CONTRACTION = TEI.replace(b"#a.5 #a.3", b"#a.5 #a.3-4").replace(b"#a.2 #a.1", b"#a.3-4 #a.1")


def test_reads_tokens_links_and_the_speaker():
    [(document, [first, second])] = documents(TEI)
    assert (document.id, document.meta) == ("hall", (("title", "A meeting"),))
    assert first.words == ("Rita", "va", "a", "el", "port", ".")
    assert first.heads == [1, ROOT, 4, 4, 1, None]
    assert (first.column("deprel")[4], first.column("pos")[0], first.column("Number")[0]) == (
        "obl:arg",
        "PROPN",
        "Sing",
    )
    assert first.spans == (Span("s0", "PER", 0, 1),)
    assert (first.metadata("speaker"), first.metadata("role")) == ("Ana", "chair")
    assert text.text_of(first) == "Rita va al port."
    assert second.column("pos") == ("RG", "RG")


def test_a_choice_counts_once():
    choice = b"<choice><sic><w>pok</w></sic><corr><w>poc</w></corr></choice>"
    assert sentences(re.sub(rb'<w xml:id="b.2".*', choice, TEI))[1].words == ("Molt", "poc")


def test_a_link_to_a_contraction_shows_as_its_first_word_and_is_exported():
    sentence = sentences(TO_CONTRACTION)[0]
    assert (sentence.heads[0], sentence.heads[2]) == (2, None)
    data, dropped = written("tei", documents(TO_CONTRACTION))
    assert (sentences(data)[0], dropped) == (sentence, set())
    assert b"#a.3-4 #a.1" in edited(TO_CONTRACTION, edits.set_attribute, 0, "deprel", "obj")[0]


def test_a_word_inside_a_contraction_changes_its_norm():
    assert edited(TEI, edits.set_attribute, 3, "word", "lo")[0] == TEI.replace(b'norm="el"', b'norm="lo"')


def test_a_contraction_that_its_words_spell_follows_them():
    original = TEI.replace(b">al\n", b">\n").replace(b' norm="a"/>', b">a</w>").replace(b' norm="el"/>', b">l</w>")
    data, after = edited(original, edits.set_attribute, 3, "word", "ls")
    assert (data, after.multiwords[0].word) == (original.replace(b">l<", b">ls<"), "als")


def test_the_text_attribute_follows_a_word():
    original = TEI.replace(b'"b">', b'"b" text="Molt poc">')
    data, _ = edited(original, edits.set_attribute, 0, "word", "Ben", number=1)
    assert data == original.replace(b"Molt", b"Ben")


def test_a_head_changes_its_link():
    assert edited(TEI, edits.set_head, 0, 4)[0] == TEI.replace(b"#a.2 #a.1", b"#a.5 #a.1")


def test_a_head_adds_and_removes_a_link():
    data, _ = edited(TEI, edits.set_head, 5, 1)
    assert data == TEI.replace(b'#a.5"/>\n', b'#a.5"/>\n          <link ana="ud-syn:dep" target="#a.2 #a.6"/>\n')
    assert edited(data, edits.set_head, 5, None)[0] == TEI


@pytest.mark.parametrize("original", [TEI, PREFIXED, TEI.replace(b"\n", b"\r\n"), re.sub(rb"\n *", b"", TEI)])
def test_a_head_adds_a_link_group(original):
    data, _ = edited(original, edits.set_head, 1, ROOT, number=1)
    data, _ = edited(data, edits.set_head, 0, 1, number=1)
    assert sentences(data)[1].heads == [1, ROOT]
    assert data.count(b"linkGrp") == 4
    assert data.count(b"\r") in (0, data.count(b"\n"))


def test_a_link_gives_its_words_ids_but_needs_that_of_the_sentence():
    _, after = edited(TEI.replace(b' xml:id="b.1"', b""), edits.set_head, 0, 1, number=1)
    assert (after.heads, after.columns["id"][0][:2]) == ([1, None], "b.")
    with pytest.raises(NotStorable, match="xml:id"):
        edited(TEI.replace(b' xml:id="b"', b""), edits.set_head, 0, ROOT, number=1)


def test_a_relation_needs_a_head():
    with pytest.raises(NotStorable, match="head first"):
        edited(TEI, edits.set_attribute, 5, "deprel", "punct")


@pytest.mark.parametrize("ana", ["ud-syn:obl_arg", "ud-syn:obl:arg", "#obl_arg", "list.xml#obl_arg", "obl_arg"])
def test_a_relation_keeps_its_prefix(ana):
    original = TEI.replace(b"ud-syn:obl_arg", ana.encode())
    assert sentences(original)[0].column("deprel")[4] == "obl:arg"
    [line] = changed_lines(original, edited(original, edits.set_attribute, 4, "deprel", "obj")[0])
    assert f'ana="{ana[:-7]}obj"' in line


def test_a_prefix_changes_nothing():
    assert documents(PREFIXED) == documents(TEI)


def test_upos_as_an_attribute_of_its_own_is_indexed():
    format, blocks, contexts, _ = pieces(TEI.replace(b' pos="RG"', b' upos="ADV"'))
    assert format.table(blocks[1:], contexts[1:]).columns["pos"] == ["ADV", "ADV"]


def test_an_export_reads_back_the_same():
    data, dropped = written("tei", documents(TEI))
    assert (documents(data), dropped) == (documents(TEI), set())


def test_space_after_becomes_join():
    assert text.text_of(sentences(written("tei", documents(CONLLU))[0])[0]) == "Bees can't sleep in jars."


def test_included_files():
    root = b'<xi:include href="a.xml"/><!-- <xi:include href="b.xml"/> --><p>we include href="c.xml"</p>'
    assert included_files(root) == ["a.xml"]


def test_markup_that_the_model_lacks_is_named():
    format, blocks, contexts, _ = pieces(TEI.replace(b"poc</w>", b'poc</w><!-- <gap/> --><linkGrp type="SRL"/>'))
    assert format.unread(list(map(Piece, blocks, contexts))) == {
        f"the <{name}> elements inside sentences" for name in ("note", "linkGrp")
    }
