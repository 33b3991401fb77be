import pytest

from corpusgui.base.errors import Malformed, NotStorable
from corpusgui.formats import cabocha_table, mecab
from corpusgui.model import edits
from corpusgui.model.layers import Chunk, Document, Group, Link, Span
from corpusgui.model.sentence import Sentence
from tests.formats.samples import CABOCHA, CHAKI, DOCUMENT_WIDE, LONG_UNITS
from tests.formats.support import changed_lines, documents, edited, pieces, sentences, written


def test_reads_chunks_and_features():
    first, _ = sentences(CABOCHA)
    assert first.layer("bunsetsu").chunks[1] == Chunk(2, 4, "", 0, 1, 2, "D", (("score", "0.25"),))
    assert first.column("pos")[:2] == ("名詞-一般", "助詞-格助詞-一般")
    assert first.column("reading")[4] == "ナク"
    assert first.column("deprel") == ["D", "_", "D", "_", "D"]


@pytest.mark.parametrize("word", ["*", "#", "EOS", "\u3000", " ", "* 1", "#!"])
def test_the_tab_decides_what_is_a_word(word):
    data = CABOCHA.replace("\n庭\t".encode(), f"\n{word}\t".encode())
    assert sentences(data)[0].words == ("鳥", "が", word, "で", "鳴く")


def test_empty_sentences_are_not_counted():
    assert sentences(b"EOS\n\nEOS\n" + CABOCHA.replace(b"EOS\n", b"EOS\nEOS\n")) == sentences(CABOCHA)


def test_chaki_lines():
    [(document, [sentence])] = documents(CHAKI)
    assert document == Document("1", "garden", (("author", "A & B"),))
    name = Span("s0", "Name", 0, 1, attributes=(("comment", "who"), ("sure", "yes")))
    assert sentence.spans == (name, Span("s1", "Verb", 2, 3))
    assert (sentence.links, sentence.groups) == ((Link("agent", "s1", "s0"),), (Group("pair", ("s0", "s1")),))
    assert ("note", 'a "b"') in sentence.chunks[0].chunks[1].attributes


@pytest.mark.parametrize("line", ["#!\xa0DOCATTR\t<ID>1</ID>", "#!\u3000DOC 2", "#! DOC\xa02", "#! SEGMENT_S\xa0A 0 1"])
def test_an_odd_space_in_a_chaki_line_is_named_and_makes_no_word(line):
    data = CABOCHA.replace("\n庭\t".encode(), f"\n{line}\n庭\t".encode())
    assert cabocha_table.table([data.partition(b"EOS\n")[0]]) is None
    with pytest.raises(Malformed, match="no-break or wide space") as raised:
        sentences(data)
    assert data.decode().split("\n")[raised.value.line - 1] == line


def test_segments_move_with_a_longer_word():
    data, _ = edited(CHAKI, edits.set_attribute, 1, "word", "だけ")
    assert changed_lines(CHAKI, data)[1:] == ['#! SEGMENT_S Verb 5 7 ""']


def test_marks_that_count_through_the_document():
    first, second = sentences(DOCUMENT_WIDE)
    assert first.spans == (Span("d0", "Thing", 0, 1, shared=True),)
    assert second.links == (Link("same", "d1", "d0"),)
    with pytest.raises(NotStorable, match="all of that must follow"):
        edited(DOCUMENT_WIDE, edits.set_attribute, 0, "word", "小鳥")


def test_a_link_from_a_local_span_to_another_sentence_is_exported():
    first = Sentence({"word": ("a",)}, spans=(Span("x", "A", 0, 1, shared=True),))
    second = Sentence({"word": ("b",)}, spans=(Span("y", "B", 0, 1),), links=(Link("same", "y", "x"),))
    data, dropped = written("cabocha", [(Document(), [first, second])])
    assert (sentences(data)[1].links, dropped) == ((Link("same", "d1", "d0"),), set())


def test_long_units_and_cells_without_quotes():
    [sentence] = sentences(LONG_UNITS)
    assert sentence.id == "n1"
    assert [chunk[:3] for chunk in sentence.layer("luw").chunks][:2] == [
        (0, 2, "名詞-普通名詞"),
        (2, 3, "補助記号-読点"),
    ]
    assert sentence.column("orth") == sentence.words == ("山", "道", ",", "*")
    assert sentence.column("lemma_id") == ("1", "2", "3", "4")


def test_an_edit_leaves_bare_commas_alone_while_they_restate_the_word():
    assert edited(LONG_UNITS, edits.set_attribute, 2, "lid", "55")[0] == LONG_UNITS.replace(b"33", b"55")


@pytest.mark.parametrize("token", range(4))
def test_a_word_edit_changes_no_other_value(token):
    _, after = edited(LONG_UNITS, edits.set_attribute, token, "word", "谷")
    assert after.differences(sentences(LONG_UNITS)[0]) == {"word"}


def test_a_long_unit_label_changes_one_line():
    [line] = changed_lines(LONG_UNITS, edited(LONG_UNITS, edits.set_chunk_label, "luw", 0, "名詞-固有名詞")[0])
    assert "\t山道\t名詞,固有名詞,*,*," in line


@pytest.mark.parametrize("original", [CABOCHA, CHAKI, DOCUMENT_WIDE, LONG_UNITS, CABOCHA.replace(b"0/1", b"0/-17")])
def test_native_and_back_gives_the_same_bytes(original):
    assert written("cabocha", documents(written("xml", documents(original))[0])) == (original, set())


def test_a_negative_function_head_is_not_taken_for_the_score():
    chunk = sentences(CABOCHA.replace(b"0/1", b"0/-17"))[0].chunks[0].chunks[0]
    assert (chunk.function, chunk.attributes) == (-17, (("score", "1.5"),))


@pytest.mark.parametrize("relation", ["P", "DX", "並列", ""])
def test_the_file_is_still_recognised_after_its_first_relation_changes(relation):
    data, after = edited(CABOCHA, edits.set_chunk_relation, "bunsetsu", 0, relation)
    assert changed_lines(CABOCHA, data) == [f"* 0 2{relation} 0/1 1.5"]
    assert sentences(data)[0] == after


@pytest.mark.parametrize(
    "edit",
    [
        (edits.set_attribute, 0, "upos", "NOUN"),
        (edits.set_chunk_label, "bunsetsu", 0, "NP"),
        (edits.set_chunk_relation, "bunsetsu", 0, "1D"),
        (edits.set_chunk_relation, "bunsetsu", 0, "a b"),
    ],
)
def test_what_has_no_cell_is_refused(edit):
    with pytest.raises(NotStorable, match="CaboCha"):
        edited(CABOCHA, *edit)


@pytest.mark.parametrize("value", ["a,b", '"', "*", "-LRB-", "-", "a-*-b", "a-*", "a-b-c-d-e", ","])
@pytest.mark.parametrize("name", ["xpos", "lemma"])
def test_any_value_fits_in_a_cell(name, value):
    assert edited(CABOCHA, edits.set_attribute, 0, name, value)[1].column(name)[0] == value


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("名詞,一般,*,*,*,*,*", {"xpos": "名詞-一般", "lemma": "_"}),
        ("名詞,普通名詞,*,*,鳥,とり,代表表記:鳥", {"lemma": "鳥", "reading": "とり", "info": "代表表記:鳥"}),
        ("名詞,普通名詞,一般,*,*,*,トリ,鳥,鳥,トリ,鳥,トリ,和,*,*,*,*", {"lemma": "鳥", "goshu": "和"}),
        ("名詞,一般,*,*,*,*,鳥,トリ,トリ,own", {"feature10": "own"}),
    ],
)
def test_the_dictionary_is_told_by_the_number_of_cells(field, expected):
    assert expected.items() <= mecab.read(field, "鳥").items()


def test_an_unknown_word_gains_the_cells_that_an_edit_needs():
    assert mecab.update("名詞,一般,*,*,*,*,*", "鳥", {"reading": "トリ"}) == "名詞,一般,*,*,*,*,*,トリ,*"


def assert_same_table(data):
    format, blocks, contexts, _ = pieces(data)
    quick, slow = cabocha_table.table(blocks), format.tabulate(format.read(blocks, contexts))
    assert [list(part) for part in quick[:3]] == [list(part) for part in slow[:3]]
    assert {n: list(c) for n, c in quick.columns.items()} == {n: list(c) for n, c in slow.columns.items()}


def test_many_sentences_at_once_are_indexed_as_one_by_one():
    odd = "EOS\n\n前\t名詞,一般,*,*,*,*,*\tO\n* 0 9DX\n* 1 -1D 7/-1 0\n#\t記号,*,*,*,*,*,*\tB-X\nEOS\n".encode()
    assert_same_table((CABOCHA + LONG_UNITS + odd + CABOCHA).replace(b"\n", b"\r\n").rstrip())


@pytest.mark.parametrize("name", ["GSD-CaboCha/*.cabocha", "analyser-output/ipadic.*", "analyser-output/unidic-ne.*"])
def test_real_sentences_are_indexed_as_one_by_one(name, corpora):
    assert_same_table(min((corpora / "japanese").glob(name)).read_bytes())
