from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusgui.base.errors import Refused
from corpusgui.model import edits, enhanced, trees
from corpusgui.model.change import Difference, compare
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Span
from corpusgui.model.sentence import Sentence

FROGS = Sentence(
    {
        "word": ("frogs", "see", "frogs"),
        "upos": ("NOUN", "VERB", "NOUN"),
        "feats": ("Number=Plur", "_", "Case=Acc|Number=Plur"),
        "misc": ("_", "Gloss=look", "_"),
        "head": ("2", "0", "2"),
        "deprel": ("nsubj", "root", "obj"),
        "deps": ("2:nsubj", "0:root", "2:obj"),
    },
    (("text", "frogs see frogs"),),
    (ChunkLayer("base", (Chunk(0, 1), Chunk(1, 2), Chunk(2, 3))),),
)
BIRD = Sentence(
    {"word": ("鳥", "が", "鳴く", "。"), "xpos": ("名詞", "助詞", "動詞", "記号")},
    chunks=(ChunkLayer("bunsetsu", (Chunk(0, 2, "", 0, 1, 1, "D"), Chunk(2, 3, "", 0, 0, ROOT, "D"))),),
)


@pytest.mark.parametrize(
    ("token", "name", "value", "column", "expected"),
    [
        (0, "pos", "X", "upos", "X"),
        (0, "base", "frog", "lemma", "frog"),
        (0, "upos", "", "upos", "_"),
        (0, "Case", "Nom", "feats", "Case=Nom|Number=Plur"),
        (0, "Number", "_", "feats", "_"),
        (2, "Gender", "Fem", "feats", "Case=Acc|Gender=Fem|Number=Plur"),
        (0, "Gloss", "toad", "misc", "Gloss=toad"),
        (0, "misc.Note", "a=b", "misc", "Note=a=b"),
    ],
)
def test_a_name_finds_its_column(token, name, value, column, expected):
    after = edits.set_attribute(FROGS, token, name, value)
    assert (after.stored(column)[token], after.differences(FROGS)) == (expected, {column})


def test_pos_is_the_main_tag_where_there_is_no_upos():
    assert edits.set_attribute(BIRD, 0, "pos", "代名詞").differences(BIRD) == {"xpos"}


def test_a_column_of_the_corpus_wins_over_a_synonym():
    sentence = Sentence({"word": ("a",), "base": ("b",)})
    assert edits.set_attribute(sentence, 0, "base", "c").columns == {"word": ("a",), "base": ("c",)}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((3, "lemma", "x"), "no token 4"),
        ((-1, "lemma", "x"), "no token 0"),
        ((0, "lemma", "a\tb"), "control character"),
        ((0, "", "x"), "needs a name"),
        ((0, "word", ""), "cannot be empty"),
        ((0, "Case", "a|b"), "without a bar"),
        ((0, "head", "two"), "number of a token"),
        ((0, "head", "9" * 5000), "number of a token"),
        ((0, "head", "9"), "no head 9"),
        ((0, "head", "1"), "cannot depend on itself"),
        ((1, "head", "3"), "“frogs” already depends on “see”"),
    ],
)
def test_refusals_give_the_reason(arguments, reason):
    with pytest.raises(Refused, match=reason):
        edits.set_attribute(FROGS, *arguments)


def test_the_text_follows_the_right_one_of_two_equal_words():
    assert edits.set_attribute(FROGS, 2, "word", "flies").metadata("text") == "frogs see flies"


def test_a_text_that_disagrees_is_left_alone():
    sentence = replace(FROGS, meta=(("text", "toads see frogs"),))
    assert edits.set_attribute(sentence, 2, "word", "flies").meta == sentence.meta


@pytest.mark.parametrize("word", ["frog", "frog𠮷"])
def test_a_word_that_a_span_cuts_keeps_its_length(word):
    with pytest.raises(Refused, match="length must stay"):
        edits.set_attribute(replace(FROGS, spans=(Span("s", "", 0, 1, (0, 1)),)), 0, "word", word)


def test_the_relation_follows_to_and_from_the_root():
    rooted = edits.set_head(FROGS, 0, ROOT)
    assert (rooted.stored("deprel")[0], rooted.stored("deps")[0]) == ("root", "0:root")
    assert edits.set_head(rooted, 1, 0).stored("deps")[1] == "1:dep"


def test_deps_come_back_with_the_head():
    detached = edits.set_head(FROGS, 0, None)
    assert detached.stored("deps")[0] == "_"
    assert edits.set_head(detached, 0, 1) == FROGS


def test_deps_are_not_made_up():
    assert not edits.set_head(Sentence({"word": ("a", "b")}), 0, 1).has("deps")


@pytest.mark.parametrize(
    ("deps", "old", "new", "expected"),
    [
        ("2:obj|9:nsubj", ("2", "obj"), ("10", "obj"), "9:nsubj|10:obj"),
        ("2:obl:in", ("2", "obl"), ("2", "nmod"), "2:nmod:in"),
        ("2:obl:in", ("2", "obl"), ("2", "obj"), "2:obj"),
        ("2:conj:and", ("2", "conj"), ("2", "obl"), "2:obl"),
        ("2:conj:and", ("2", "conj"), ("3", "conj"), "3:conj:and"),
        ("2:obj|3:obj", ("2", "obj"), ("3", "obj"), "3:obj"),
        ("2.1:obj", ("2", "obj"), ("3", "obj"), "2.1:obj"),
        ("2:obj|odd", ("2", "obj"), ("3", "obj"), "3:obj|odd"),
    ],
)
def test_only_the_matching_entry_of_deps_changes(deps, old, new, expected):
    assert enhanced.follow(deps, old, new) == expected


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(ROOT, 4)), max_size=12))
def test_no_series_of_heads_makes_a_cycle(moves):
    sentence = Sentence({"word": tuple("abcde")})
    for token, head in moves:
        wanted = [head if i == token else old for i, old in enumerate(sentence.heads)]
        if trees.faults(wanted):
            with pytest.raises(Refused, match="cycle"):
                edits.set_head(sentence, token, head)
        else:
            sentence = edits.set_head(sentence, token, head)
            assert sentence.heads == wanted


def test_derived_chunk_arcs_are_edited_on_the_tokens():
    after = edits.set_chunk_relation(edits.set_chunk_head(FROGS, "base", 2, 0), "base", 2, "conj")
    assert (after.stored("deps")[2], after.chunks) == ("1:conj", FROGS.chunks)


def test_arcs_between_chunks_are_edited_on_the_chunks():
    after = edits.set_attribute(BIRD, 1, "deprel", "P")
    assert compare(BIRD, after) == [Difference(0, "relation", "D", "P")]
    assert edits.set_chunk_head(BIRD, "bunsetsu", 0, ROOT).chunks[0].chunks[0].head == ROOT


@pytest.mark.parametrize(
    ("edit", "arguments", "reason"),
    [
        (edits.set_head, (0, 1), "between chunks"),
        (edits.set_attribute, (3, "deprel", "D"), "this token is in none"),
        (edits.set_chunk_head, ("bunsetsu", 1, 0), "“鳥が” already depends on “鳴く”"),
        (edits.set_chunk_label, ("luw", 0, "x"), "no chunk layer"),
        (edits.set_chunk_label, ("bunsetsu", 2, "x"), "no chunk 3"),
    ],
)
def test_chunk_refusals(edit, arguments, reason):
    with pytest.raises(Refused, match=reason):
        edit(BIRD, *arguments)


def test_an_empty_chunk_does_not_borrow_a_token():
    sentence = replace(FROGS, chunks=(ChunkLayer("base", (Chunk(0, 0), Chunk(0, 3))),))
    assert trees.chunk_arcs(sentence, sentence.chunks[0]) == [(None, ""), (ROOT, "root")]
    with pytest.raises(Refused, match="no token"):
        edits.set_chunk_relation(sentence, "base", 0, "obj")


def test_a_change_is_named_by_what_the_user_set():
    assert str(compare(FROGS, edits.set_head(FROGS, 2, 0))[0]) == "head 2 → 1"
    assert compare(FROGS, edits.set_attribute(FROGS, 2, "Case", "")) == [Difference(2, "Case", "Acc", "_")]
