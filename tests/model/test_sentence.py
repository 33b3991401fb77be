import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.model import features, text, trees
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Multiword
from corpusgui.model.sentence import Sentence
from corpusgui.model.table import searchable, tabulate


def test_a_missing_column_equals_an_absent_one():
    plain, padded = Sentence({"word": ("a",)}), Sentence({"word": ("a",), "lemma": ("_",)})
    assert len({plain, padded}) == 1


def test_a_feature_is_not_found_inside_another():
    assert features.get("NumType=Card|PossNumber=Sing", "Number") == "_"
    assert features.put("", "A", "b") == "A=b"


@pytest.mark.parametrize(
    ("columns", "multiwords", "expected"),
    [
        ({"word": ("Go", "!"), "misc": ("SpaceAfter=No", "_")}, (), "Go!"),
        ({"word": ("a", "lot"), "misc": ("CorrectSpaceAfter=No", "_")}, (), "a lot"),
        ({"word": ("Go", "!"), "join": ("_", "left")}, (), "Go!"),
        ({"word": ("New", "York", "へ", "行く")}, (), "New Yorkへ行く"),
        ({"word": ("새가", "운다")}, (), "새가 운다"),
        ({"word": ("de", "el", "!")}, (Multiword(0, 2, "del", (("misc", "SpaceAfter=No"),)),), "del!"),
    ],
)
def test_running_text(columns, multiwords, expected):
    assert text.text_of(Sentence(columns, multiwords=multiwords)) == expected


def test_spaces_come_from_the_text_where_nothing_else_tells():
    sentence = Sentence({"word": ("Go", "on", "!")}, (("text", "Go on!"),))
    assert text.spaces_after(sentence) == [True, False, True]


@given(st.lists(st.none() | st.integers(ROOT, 7), max_size=7))
def test_faults_agree_with_walking_up_from_each_node(heads):
    expected = {}
    for first, head in enumerate(heads):
        if head is not None and head >= len(heads):
            expected[first] = "head is missing"
        for _ in heads:
            if head == first:
                expected[first] = "in a cycle"
            head = heads[head] if head in range(len(heads)) else None
    assert trees.faults(heads) == expected


def test_punctuation_does_not_decide_a_chunks_head():
    columns = {"word": ("a", ",", "b", "c"), "head": ("3", "4", "4", "0"), "deprel": ("obj", "punct", "acl", "root")}
    layer = ChunkLayer("base", (Chunk(0, 2), Chunk(2, 3), Chunk(3, 4)))
    assert trees.chunk_arcs(Sentence(columns), layer) == [(1, "obj"), (2, "acl"), (ROOT, "root")]


def test_token_arcs_from_chunks_pass_over_empty_chunks():
    chunks = Chunk(0, 2, content=0, head=2, relation="D"), Chunk(2, 2, head=0), Chunk(2, 3, head=ROOT, relation="D")
    arcs = trees.token_arcs_from_chunks(Sentence({"word": tuple("abc")}), ChunkLayer("c", chunks))
    assert arcs == [(2, "D"), (0, "dep"), (ROOT, "D")]


def test_chunks_are_searched_as_iob_tags():
    layer = ChunkLayer("base", (Chunk(0, 2, "NP", head=ROOT, relation="D"),))
    columns = searchable(Sentence({"word": tuple("abc")}, chunks=(layer,)))
    assert columns["chunk"] == columns["base"] == ["B-NP", "I-NP", "_"]
    assert (columns["base_rel"], columns["deprel"]) == (["D", "_", "_"], ["_", "D", "_"])


def test_a_table_fills_in_missing_columns():
    sentences = Sentence({"word": ("a",), "upos": ("X",)}), Sentence({"word": ("b", "c"), "xpos": ("Y", "Z")})
    table = tabulate(["1", "2"], ["", ""], list(map(searchable, sentences)))
    assert (table.sizes, table.columns["upos"], table.columns["pos"]) == ([1, 2], ["X", "_", "_"], ["X", "Y", "Z"])
