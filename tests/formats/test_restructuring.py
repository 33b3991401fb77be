"""The very lines that structural edits change."""

import difflib
import re

import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import NotStorable
from tests.formats.samples import BUNSETSU, CABOCHA, CHAKI, CONLLU, DOCUMENT_WIDE, LONG_UNITS, NATIVE, TEI
from tests.formats.support import documents, sentences


@pytest.fixture
def saved(tmp_path):
    """The bytes of a file after one call on its corpus."""

    def save(data, method, *arguments, **options):
        path = tmp_path / "a.txt"
        path.write_bytes(data)
        with corpusgui.open(path) as corpus:
            getattr(corpus, method)(*arguments, **options)
            corpus.save()
        return path.read_bytes()

    return save


def diff(old, new):
    """The lines removed and added, with single spaces, and with ID for an id that was made up."""
    lines = difflib.unified_diff(old.decode().split("\n"), new.decode().split("\n"), n=0)
    changed = [line[0] + " ".join(line[1:].split()) for line in list(lines)[2:] if line[0] != "@"]
    return [re.sub(r"\b[0-9a-f]{8}\b", "ID", line) for line in changed]


def test_conllu_keeps_the_spelling_of_comments_through_a_join(saved):
    data = saved(CONLLU.replace(b"# a free remark", b"#a  free remark"), "join_sentences", 0)
    assert data.startswith(b"# newdoc id = kitchen\n# meta::genre = note\n# sent_id = k1\n")
    assert b"jars. Moths too\n#a  free remark\n1\tBees" in data


def test_the_header_stays_at_the_start_of_its_document(saved):
    declared = b"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
    header = declared + b"# newdoc id = kitchen\n# meta::genre = note\n"
    inserted = saved(declared + CONLLU, "insert_sentence", 0, "Hello", before=True)
    assert inserted.startswith(header + b"# sent_id = k1b\n")
    assert inserted.endswith(b"\n\n" + CONLLU[CONLLU.index(b"# sent_id") :])
    assert saved(declared + CONLLU, "delete_sentence", 0) == header + CONLLU[CONLLU.index(b"# sent_id = k2") :]


def test_the_next_document_inherits_only_what_the_file_needs(saved):
    names = b"\xef\xbb\xbf#! DOCID\t0\tfirst\n#! DOCID\t1\tsecond\n"
    data = saved(
        names + b"#! DOC\t0\n" + CABOCHA.split(b"EOS\n")[1] + b"EOS\n#! DOC\t1\n" + CABOCHA, "delete_sentence", 0
    )
    assert data == names + b"#! DOC\t1\n" + CABOCHA


def test_bunsetsu_in_misc_follow_a_join(saved):
    [layer] = sentences(saved(BUNSETSU, "edit", 0, edits.join_chunks, "bunsetsu", 0))[0].chunks
    assert [chunk[:2] for chunk in layer.chunks] == [(0, 3)]


@pytest.mark.parametrize(
    ("data", "name", "value", "lines"),
    [
        (CONLLU, "genre", "poem", ["-# meta::genre = note", "+# meta::genre = poem"]),
        (CONLLU, "year", "1990", ["+# meta::year = 1990"]),
        (NATIVE, "genre", None, ['-<meta name="genre" value="note"/>']),
        (NATIVE, "year", "<1>", ['+<meta name="year" value="&lt;1&gt;"/>']),
        (CHAKI, "author", None, ["-#! DOCATTR <author>A &amp; B</author>"]),
        (DOCUMENT_WIDE, "year", "1990", ["+#! DOCATTR <year>1990</year>"]),
    ],
)
def test_document_metadata(data, name, value, lines, saved):
    assert diff(data, saved(data, "set_document_metadata", 0, name, value)) == lines


def test_tei_document_metadata(saved):
    data = TEI
    for name, value in ("title", "A & B"), ("lang", "ca"), ("genre", "debate"):
        data = saved(data, "set_document_metadata", 0, name, value)
    assert documents(data)[0][0].meta == (("title", "A & B"), ("genre", "debate"), ("lang", "ca"))
    assert b'</titleStmt><notesStmt><note type="genre">debate</note></notesStmt></fileDesc>' in data
    assert data.partition(b"<text>")[2] == TEI.partition(b"<text>")[2]


def test_a_second_header_edit_leaves_the_other_entries_where_they_are(tmp_path):
    (path := tmp_path / "a.tei").write_bytes(TEI.replace(b'xml:id="hall"', b'xml:lang="ca" xml:id="hall"'))
    with corpusgui.open(path) as corpus:
        corpus.set_document_metadata(0, "genre", "debate")
        corpus.set_document_metadata(0, "title", "A sitting")
        corpus.save()
    assert b'xml:lang="ca" xml:id="hall"' in path.read_bytes()


def test_a_new_chunk_renumbers_those_after_it(saved):
    assert diff(CABOCHA, saved(CABOCHA, "edit", 0, edits.split_chunk, "bunsetsu", 3)) == [
        *("-* 0 2D 0/1 1.5", "+* 0 3D 0/1 1.5"),
        *("-* 1 2D 0/1 0.25", "+* 1 2D 0/0 0.000000", "+* 2 3D 0/0 0.25"),
        *("-* 2 -1D 0/0 0.000000", "+* 3 -1D 0/0 0.000000"),
    ]


def test_long_units_are_spelled_by_their_words(saved):
    data = saved(LONG_UNITS, "edit", 0, edits.split_chunk, "luw", 1)
    assert [line.split("\t")[2] for line in data.decode().split("\n")[3:5]] == ["山", "道"]


def test_removing_a_segment_renumbers_what_points_at_the_others(saved):
    data = saved(saved(CHAKI, "edit", 0, edits.link_tokens, (2, 3), None, "ni"), "edit", 0, edits.remove_span, 0)
    assert data.endswith(
        b'#! SEGMENT_S Verb 4 6 ""\n#! GROUP_S pair 0 ""\n#! LINK_S ni 0 0 ""\n#! ATTR "target" "omitted"\nEOS\n'
    )
    assert [link[:3] for link in sentences(data)[0].links] == [("ni", "s0", "")]


@pytest.mark.parametrize("after_eos", [False, True])
def test_segments_through_the_document_follow_a_longer_word(after_eos, saved):
    data = re.sub(rb"(?s)(#! SEGMENT.*)(EOS\n)", rb"\2\1", DOCUMENT_WIDE) if after_eos else DOCUMENT_WIDE
    assert diff(data, saved(data, "edit", 0, edits.set_attribute, 0, "word", "小鳥"))[-2:] == [
        '+#! SEGMENT Thing 0 2 ""',
        '+#! SEGMENT Pronoun 2 4 ""',
    ]


def test_a_link_across_sentences_counts_through_the_document(saved):
    data = saved(CABOCHA, "link", (1, range(1)), (0, range(2, 4)), "at")
    assert diff(CABOCHA, data) == ['+#! SEGMENT _ 2 4 ""', '+#! SEGMENT _ 6 7 ""', '+#! LINK at 1 0 ""']


def test_a_tei_span_adds_two_lines_and_its_removal_takes_them(saved):
    data = saved(TEI, "edit", 0, edits.add_span, 2, 5, "LOC")
    assert diff(TEI, data) == ['+<name type="LOC">', "+</name>"]
    assert saved(data, "edit", 0, edits.remove_span, 1) == TEI
    with pytest.raises(NotStorable, match="cannot cross"):
        saved(data, "edit", 0, edits.add_span, 1, 4, "ORG")


def test_a_new_tei_word_gets_an_id_and_a_link_and_no_other_changes(saved):
    assert diff(TEI, saved(TEI, "edit", 0, edits.insert_token, 1, "ja")) == [
        '+<w xml:id="a.ID" lemma="ja" msd="UPosTag=X">ja</w>',
        '+<link ana="ud-syn:dep" target="#a.1 #a.ID"/>',
    ]


def test_other_pointers_follow_joined_and_deleted_tei_words(saved):
    more = b'<linkGrp type="SRL"><link target="#b.1 #b.2"/></linkGrp><note target="#b.2"/>'
    data = TEI.replace(b"poc</w>", b"poc</w>" + more)
    assert more.replace(b"b.2", b"b.1") in saved(data, "edit", 1, edits.join_tokens, 0, 2)
    assert b"Molt</w><note/>" in saved(data, "edit", 1, edits.delete_token, 1)


def test_a_tei_sentence_is_split_where_its_markup_is(saved):
    first, second, _ = re.findall(rb"(?s)<s .*?</s>", saved(TEI, "split_sentence", 0, 2))
    assert (first.count(b"<note>"), first.count(b"<link "), second.count(b"<link ")) == (1, 2, 3)
    assert b'<link ana="ud-syn:root" target="#ab #a.5"/>' in second


def test_the_speaker_is_not_one_sentence_s_to_change(saved):
    with pytest.raises(NotStorable, match="others share it"):
        saved(TEI, "edit", 0, edits.set_metadata, "speaker", "Eva")


def test_a_tag_in_type_is_saved_there(saved):
    data = b'<TEI><text><s n="1"><w type="AT">The</w> <w type="NN">end</w></s></text></TEI>'
    assert saved(data, "edit", 0, edits.set_attribute, 1, "pos", "VB") == data.replace(b"NN", b"VB")
    assert b'"AT">The</w> <w>very</w> <w type' in saved(data, "edit", 0, edits.insert_token, 1, "very")
    assert b'</s><s n="2"><w type="NN">end</w></s>' in saved(data, "split_sentence", 0, 1)


def test_native_tokens_keep_their_quoting_when_they_are_renumbered(saved):
    data = saved(NATIVE, "edit", 0, edits.insert_token, 0, "Two")
    assert b"""<token n="2" word="Old" lemma='old' upos="ADJ" head="3" deprel="amod"/>""" in data
    assert b'<token n="3" word="frogs"   lemma="frog" upos="NOUN" head="4" deprel="nsubj" />' in data
    assert b"<!-- checked twice -->" in data
