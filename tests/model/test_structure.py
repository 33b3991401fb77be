"""What follows an edit of tokens, chunks, spans, phrases or sentences. The text is made up, and model-labelled."""

import re
import shutil
from dataclasses import replace

import pytest

from corpusgui import Refused, edits
from corpusgui.model import text
from corpusgui.model.layers import ROOT, Chunk, ChunkLayer, Phrase
from corpusgui.model.sentence import Sentence
from tests.corpus.support import REPOSITORY
from tests.model.support import parsed

JAR = parsed(
    """
    1 Bees bee NOUN _ _ 4 nsubj 4:nsubj _
    2-3 can't _ _ _ _ _ _ _ _
    2 ca can AUX _ _ 4 aux 4:aux _
    3 n't not PART _ _ 4 advmod 4:advmod _
    4 sleep sleep VERB _ _ 0 root 0:root _
    5 injars injar NOUN _ _ 4 obl 4:obl SpaceAfter=No|Translit=injars
    6 . . PUNCT _ _ 4 punct 4:punct _
    """,
    sent_id="jar",
    text="Bees can't sleep injars.",
)
BIRD = Sentence(
    {"word": ("山", "鳥", "が", "朝", "鳴く")},
    chunks=(
        ChunkLayer("bunsetsu", (Chunk(0, 3, head=2, relation="D"), Chunk(3, 4, head=2), Chunk(4, 5, head=ROOT))),
        ChunkLayer("luw", (Chunk(0, 2), Chunk(2, 3), Chunk(3, 4), Chunk(4, 5))),
    ),
)


def starts(sentence):
    return [[chunk.start for chunk in layer.chunks] for layer in sentence.chunks]


@pytest.mark.parametrize(
    ("edit", "arguments", "place"),
    [
        (edits.split_token, (0, 3), (2, 4)),
        (edits.split_token, (1, 1), (1, 4)),
        (edits.insert_token, (0, "Wild"), (2, 4)),
        (edits.insert_token, (3, "ever"), (1, 3)),
        (edits.delete_token, (0,), (0, 2)),
        (edits.join_tokens, (3, 5), (1, 3)),
    ],
)
def test_a_multiword_range_is_not_corrupted(edit, arguments, place):
    [multiword] = edit(JAR, *arguments).multiwords
    assert multiword[:3] == (*place, "can't")


def test_a_multiword_is_not_cut_by_a_join_or_a_sentence_boundary():
    three = edits.split_token(JAR, 1, 1)
    with pytest.raises(Refused, match="Dissolve it first"):
        edits.join_tokens(three, 0, 2)
    with pytest.raises(Refused, match="inside the multiword"):
        edits.split_sentence(JAR, 2)


def test_with_a_multiword_the_right_arc_changes():
    after = edits.attach(JAR, 2, 1)
    assert after.heads == [3, 3, 1, ROOT, 3, 3]
    assert after.columns["deps"][1:3] == ("4:aux", "2:advmod")


def test_the_text_is_not_left_behind():
    assert edits.insert_token(JAR, 4, "well").metadata("text") == "Bees can't sleep well injars."
    assert edits.delete_token(JAR, 4).metadata("text") == "Bees can't sleep."
    assert edits.join_tokens(JAR, 3, 5).metadata("text") == "Bees can't sleepinjars."
    first, second = edits.split_sentence(JAR, 4)
    assert (first.metadata("text"), second.metadata("text")) == ("Bees can't sleep", "injars.")
    assert edits.join_sentences(first, second).metadata("text") == JAR.metadata("text")


def test_a_split_keeps_the_text_and_drops_a_transliteration_of_the_whole():
    after = edits.split_token(JAR, 4, 2)
    assert (after.words[4:6], after.metadata("text")) == (("in", "jars"), JAR.metadata("text"))
    assert after.columns["misc"][4:6] == ("SpaceAfter=No", "SpaceAfter=No")


def test_the_text_follows_the_last_space_mark_that_goes():
    marked = edits.set_multiword(JAR, 0, "SpaceAfter", "No")
    assert edits.set_attribute(marked, 4, "SpaceAfter", "").metadata("text") == "Bees can'tsleep injars ."


def test_joined_korean_words_list_all_their_morphemes():
    joined = edits.join_tokens(parsed("1 새가 새+가 NOUN ncn+jcs _ 2 nsubj _ _\n2 또 또 ADV mag _ 0 root _ _"), 0, 2)
    assert (joined.columns["lemma"], joined.columns["xpos"]) == (("새+가+또",), ("ncn+jcs+mag",))


def test_no_second_root_is_left_behind():
    first, second = edits.split_sentence(JAR, 4)
    assert (first.heads, second.heads) == ([3, 3, 3, ROOT], [ROOT, 0])
    joined = edits.join_sentences(first, second)
    assert (joined.heads, joined.columns["deprel"][4]) == ([3, 3, 3, ROOT, 3, 4], "parataxis")
    assert edits.delete_token(JAR, 3).heads.count(ROOT) == edits.attach(JAR, 0, ROOT).heads.count(ROOT) == 1


def test_a_head_dropped_on_its_dependent_changes_places_with_it():
    after = edits.attach(JAR, 3, 0)
    assert (after.heads[0], after.heads[3]) == (ROOT, 0)
    assert (after.columns["deprel"][0], after.columns["deprel"][3]) == ("root", "nsubj")


def test_a_cycle_makes_no_edit_hang():
    cyclic = replace(JAR, columns={**JAR.columns, "head": ("2", "3", "1", "5", "4", "6")})
    for token in range(1, 5):
        assert len(edits.delete_token(cyclic, token)) == len(edits.join_tokens(cyclic, 3, 5)) == 5
    assert list(map(len, edits.split_sentence(cyclic, 4))) == [4, 2]


def test_offsets_hold_after_an_emoji():
    sentence = edits.add_span(Sentence({"word": ("😀猫", "が")}), 1, 2, "X")
    [span] = edits.join_tokens(sentence, 0, 2).spans
    assert (span.start, span.end, span.trim) == (0, 1, (3, 0))
    assert edits.split_token(edits.join_tokens(sentence, 0, 2), 0, 2).spans == sentence.spans


def test_an_empty_node_moves_with_its_arcs():
    sentence = edits.set_enhanced(edits.add_empty_node(JAR, 4, "rest"), "5", "4.1", "obj")
    after = edits.insert_token(sentence, 0, "Wild")
    assert {("5.1", "5", "dep"), ("6", "5.1", "obj")} <= set(edits.enhanced_arcs(after))
    assert edits.remove_empty_node(sentence, 0) == JAR


def test_in_a_partial_graph_a_head_takes_the_place_of_an_empty_one():
    sentence = parsed("1 a a X _ _ _ _ 2.1:SBJ _\n2 b b X _ _ 0 PRED _ _\n2.1 _ _ _ _ _ _ _ 2:OBJ _")
    assert edits.set_head(sentence, 0, 1).columns["deps"] == ("_", "_")


def test_long_units_stay_within_bunsetsu():
    assert starts(edits.split_chunk(BIRD, "bunsetsu", 1)) == [[0, 1, 3, 4], [0, 1, 2, 3, 4]]
    assert starts(edits.join_chunks(BIRD, "luw", 2)) == [[0, 3], [0, 2, 3]]
    wider = edits.join_chunks(BIRD, "luw", 0)
    assert starts(edits.move_chunk_boundary(wider, "luw", 1, 2)) == [[0, 2, 4], [0, 2, 4]]


def test_chunk_arcs_follow_a_join():
    assert [chunk.head for chunk in edits.join_chunks(BIRD, "bunsetsu", 0).chunks[0].chunks] == [1, ROOT]
    assert text.text_of(edits.join_sentences(BIRD, BIRD)) == "山鳥が朝鳴く" * 2


def test_a_link_that_a_split_parts_joins_shared_spans():
    first, second = edits.split_sentence(edits.link_tokens(JAR, (4, 5), (0, 1), "of"), 4)
    assert (second.links[0].target, first.spans[0].shared) == (first.spans[0].id, True)


def test_a_link_goes_with_its_word():
    after = edits.delete_token(edits.link_tokens(JAR, (3, 4), (0, 1), "agent"), 0)
    assert ([span[2:4] for span in after.spans], after.links) == ([(2, 3)], ())


def test_a_discontinuous_phrase_is_grouped_and_ungrouped():
    flat = replace(BIRD, phrases=(Phrase("S", None, (0, 1, 2, 3, 4)),))
    grouped = edits.group_phrase(flat, [0, 4], [], "X")
    assert grouped.phrases == (Phrase("S", None, (1, 2, 3)), Phrase("X", 0, (0, 4)))
    assert edits.ungroup_phrase(grouped, 1) == flat
    with pytest.raises(Refused, match="part of it"):
        edits.move_phrase(grouped, 0, 1)


def test_the_manual_has_every_edit_and_its_example_runs(sample, tmp_path, monkeypatch, capsys):
    page = (REPOSITORY / "docs/edits.md").read_text("utf-8")
    assert set(re.findall(r"^\| `(\w+)\(", page, re.MULTILINE)) == set(edits.__all__)
    shutil.copytree(sample, tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "really Opening\n"
