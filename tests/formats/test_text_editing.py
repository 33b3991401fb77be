"""Saving edits back into the text formats."""

import random
from contextlib import suppress

import pytest
import rhoknp

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import NotStorable, Refused
from tests.corpus.support import freshly_indexed, indexed
from tests.formats import support
from tests.formats import text_samples as text
from tests.formats.support import changed_lines, edited
from tests.formats.text_samples import SAMPLES

TRAITS = {
    "plain": lambda data: data,
    "windows": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").rstrip(b"\r\n"),
}


@pytest.fixture
def opened(tmp_path):
    corpora = []

    def open_text(content):
        (tmp_path / "a.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        corpora.append(corpusgui.open(tmp_path))
        return corpora[-1]

    yield open_text
    for corpus in corpora:
        corpus.close()


def saved(corpus):
    corpus.save()
    return (corpus.path / "a.txt").read_bytes().decode()


def random_edit(corpus, chance):
    number = chance.randrange(len(corpus))
    sentence = corpus.sentence(number)
    token = chance.randrange(len(sentence))
    layer = chance.choice(sentence.chunks) if sentence.chunks else None
    calls = [
        (
            edits.set_attribute,
            token,
            chance.choice(["pos", "word"]),
            chance.choice(["X", "名詞-数詞", "a(b", "*", "EOS"]),
        ),
        (edits.split_token, token, 1),
        (edits.join_tokens, token, token + 2),
        (edits.insert_token, token, "new"),
        (edits.delete_token, token),
        (edits.add_span, token, token + 1, "DATE"),
        (edits.link_tokens, (token, token + 1), (0, 1), "ヲ"),
        (edits.set_metadata, "checked", "yes"),
        (edits.group_phrase, [token], [], "NP"),
        (edits.ungroup_phrase, chance.randrange(len(sentence.phrases) or 1)),
    ]
    if layer:
        chunk = chance.randrange(len(layer.chunks))
        calls += (edits.split_chunk, layer.name, token), (edits.join_chunks, layer.name, chunk)
        calls += [(edits.move_chunk_boundary, layer.name, chunk, token)]
    runs = [
        lambda: corpus.split_sentence(number, token),
        lambda: corpus.join_sentences(number),
        lambda: corpus.insert_sentence(number, ["two", "words"], before=chance.random() < 0.5),
        lambda: len(corpus) > 1 and corpus.delete_sentence(number),
    ]
    return chance.choice(runs)() if chance.random() < 0.3 else corpus.edit(number, *chance.choice(calls))


@pytest.mark.parametrize("trait", TRAITS)
@pytest.mark.parametrize("key", SAMPLES)
def test_any_edits_are_saved_as_shown_and_undo_restores_every_byte(key, trait, opened):
    original, chance = TRAITS[trait](SAMPLES[key][1].encode()), random.Random(key + trait)
    # A last tree of one line with no line end does not show which kind of line end to put after it.
    original += b"\r\n" * (SAMPLES[key][0] == "brackets" and trait == "windows")
    corpus = opened(original)
    for _ in range(2):
        for _ in range(8):
            with suppress(Refused):
                random_edit(corpus, chance)
        shown, content = list(corpus.sentences()), saved(corpus)
        assert indexed(corpus) == freshly_indexed(corpus.path), content
        assert shown == support.sentences(content.encode())
        assert trait == "plain" or (content[0] == "\ufeff" and "\n" not in content.replace("\r\n", ""))
    assert len(corpus.history()) > 3
    while corpus.next_undo:
        corpus.undo()
    assert saved(corpus).encode() == original


@pytest.mark.parametrize("key", SAMPLES)
def test_tokens_and_sentences_can_be_restructured_in_every_format(key, opened):
    corpus = opened(SAMPLES[key][1])
    words = corpus.sentence(0).words
    corpus.edit(0, edits.insert_token, 1, "ab")
    corpus.edit(0, edits.split_token, 1, 1)
    corpus.split_sentence(0, 2)
    corpus.insert_sentence(0, ["c", "d"])
    corpus.join_sentences(1)
    corpus.edit(1, edits.join_tokens, 0, 2)
    corpus.edit(0, edits.delete_token, 0)
    corpus.delete_sentence(2)
    found = support.sentences(saved(corpus).encode())
    assert ["".join(sentence.words) for sentence in found] == ["a", "cdb" + "".join(words[1:])]


@pytest.mark.parametrize(
    ("content", "edit", "lines"),
    [
        (text.KNP, (edits.set_attribute, 3, "pos", "名詞-人名"), ["蛙 かえる 蛙 名詞 6 人名 5 * 0 * 0 NIL"]),
        (text.KNP, (edits.set_attribute, 5, "cform", "タ形"), ["鳴く なく 鳴く 動詞 2 * 0 子音動詞カ行 2 タ形 10 NIL"]),
        (text.KNP, (edits.attach_chunk, "bunsetsu", 0, 1), ["* 1D <体言>"]),
        (
            text.KNP,
            (lambda s: edits.set_link(s, 0, label="ヲ"),),
            ['+ -1D <memo text="a <b> c"/><rel type="ヲ" target="蛙" sid="pond-01" id="2"/>'],
        ),
        (
            text.KNP,
            (lambda s: edits.set_link(s, 0, target="pond-01:1"),),
            ['+ -1D <memo text="a <b> c"/><rel type="ガ" target="大学" sid="pond-01" id="1"/>'],
        ),
        (
            text.KNP,
            (edits.add_span, 3, 4, "ARTIFACT"),
            ["+ 3D <NE:ARTIFACT:蛙>", "蛙 かえる 蛙 名詞 6 普通名詞 1 * 0 * 0 NIL <NE:ARTIFACT:single>"],
        ),
        (text.KNP, (edits.set_metadata, "by", "rita"), ["# S-ID:pond-01 KNP:5.0 by:rita MEMO:two words"]),
        (text.MECAB, (edits.set_attribute, 0, "lemma", "a,b"), ['蛙\t名詞,一般,*,*,*,*,"a,b",カエル,カエル']),
        (text.CHASEN, (edits.set_attribute, 0, "pos", "名詞-固有名詞"), ["蛙\tカエル\t蛙\t名詞-固有名詞\t\t"]),
        (text.CONLLX, (edits.attach, 0, 2), ["1\tGreen\tgreen\tA\tJJ\t_\t3\tNMOD\t2\tNMOD"]),
        (text.IOB, (edits.split_chunk, "chunk", 1), ["frogs NNS B-NP"]),
        (text.IOB, (edits.set_attribute, 3, "chunk", "I-VP"), ["# # I-VP"]),
        (text.IOB1, (edits.join_chunks, "chunk", 2), ["flies NNS I-NP O"]),
        (text.VERTICAL, (edits.set_metadata, "type", 'a "b"'), ['<s id="a" type="a &quot;b&quot;">']),
        (text.VERTICAL, (lambda s: edits.set_span(s, 0, label="np"),), ['<np kind="pet">', "</np>"]),
        (text.PENN, (edits.set_attribute, 3, "pos", "IN"), ["            (VP (IN to) (VB sing))))"]),
        (text.PENN, (edits.set_phrase_label, 2, "VP-X"), ["     (VP-X (VBP try)"]),
        (text.PENN, (edits.group_phrase, [0], [], "ADJP"), ["( (S (NP-SBJ-1 (ADJP (JJ Green)) (NNS frogs))"]),
        (text.PENN, (edits.set_attribute, 5, "word", ")"), ["     (. -RRB-)) )"]),
        (text.PENN, (edits.set_empty_node, 0, "word", "*-2"), ["         (S (NP-SBJ (-NONE- *-2))"]),
        (text.KEYAKI, (edits.group_phrase, [2], [], "VP"), ["          (VP (VB 鳴く)))"]),
    ],
    ids=lambda value: "",
)
def test_an_edit_changes_just_its_own_lines(content, edit, lines):
    assert changed_lines(content.encode(), edited(content.encode(), *edit)[0]) == lines


@pytest.mark.parametrize(
    ("content", "edit"),
    [
        (text.MECAB, (edits.add_span, 0, 1, "X")),
        (text.IOB, (edits.set_attribute, 0, "word", "a b")),
        (text.IOB, (edits.set_attribute, 0, "chunk", "NP")),
        (text.CONLLX, (edits.set_metadata, "a", "b")),
        (text.PENN, (edits.move_token, 0, 2)),
        (text.PENN, (edits.set_phrase_label, 0, "A B")),
        (text.KNP, (edits.set_metadata, "a", "b c")),
    ],
    ids=lambda value: "",
)
def test_what_a_format_cannot_hold_is_refused(content, edit):
    with pytest.raises(NotStorable):
        edited(content.encode(), *edit)


def arguments(content):
    """As rhoknp resolves them: the type, and the text of the basic phrase that each <rel> points at."""
    sentences = {one.sid: one for one in rhoknp.Document.from_knp(content).sentences}
    tags = [tag for one in sentences.values() for phrase in one.base_phrases for tag in phrase.rel_tags if tag.sid]
    return [(tag.target, sentences[tag.sid].base_phrases[tag.base_phrase_index].text) for tag in tags]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda corpus: corpus.edit(0, edits.join_chunks, "basic", 0), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.edit(0, edits.split_chunk, "bunsetsu", 2), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.edit(0, edits.split_chunk, "basic", 4), [("蛙", "蛙")] * 2),
        (lambda corpus: corpus.edit(0, edits.join_chunks, "basic", 1), [("蛙", "大学の蛙が")] * 2),
        (lambda corpus: corpus.edit(0, edits.move_chunk_boundary, "bunsetsu", 1, 2), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.edit(0, edits.set_attribute, 3, "word", "蝦"), [("蝦", "蝦が")] * 2),
        (lambda corpus: corpus.edit(0, edits.set_metadata, "sent_id", "pond-00"), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.split_sentence(0, 3), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.join_sentences(0), [("蛙", "蛙が")] * 2),
        (lambda corpus: corpus.delete_sentence(0), []),
        (
            lambda corpus: corpus.link((1, "pond-02:1"), (0, "pond-01:1"), "デ"),
            [*[("蛙", "蛙が")] * 2, ("大学", "大学の")],
        ),
    ],
)
def test_knp_relations_follow_in_every_sentence(change, expected, opened):
    corpus = opened(text.KNP.replace("a <b> c", "memo"))
    change(corpus)
    assert arguments(saved(corpus)) == expected


def test_a_vertical_documents_metadata_is_its_tag(opened):
    corpus = opened(text.VERTICAL)
    corpus.set_document_metadata(0, "year", "2020")
    assert changed_lines(text.VERTICAL.encode(), saved(corpus).encode()) == [
        """<text id="pond" genre='note &amp; song' year="2020">"""
    ]


def test_a_tree_after_a_last_line_with_no_end_takes_the_files_line_end(opened):
    before = "(S (NP (NN Rain)) (VP (VBZ falls)))\r\n(S (NP (NN Snow)) (VP (VBZ melts)))"
    corpus = opened(before)
    corpus.insert_sentence(1, "Ice cracks")
    after = saved(corpus)
    assert after.startswith(before + "\r\n(") and after.count("\n") == after.count("\r\n")
    corpus.undo()
    assert saved(corpus) == before


@pytest.mark.parametrize("word", ["<", "<s>"])
def test_iob_columns_may_start_with_an_angle_bracket(opened, word):
    corpus = opened(f"{word} SYM O\nRain NN B-NP\nfalls VBZ B-VP\n")
    assert corpus.sentence(0).words == (word, "Rain", "falls")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ((edits.set_attribute, 0, "pos", "N N"), "the attribute xpos cannot hold a space"),
        ((edits.set_phrase_label, 0, "S BAR"), "the label of a phrase cannot hold a space"),
        ((edits.attach, 0, 1), "no place for this change to dependencies.$"),
    ],
)
def test_a_refusal_names_the_cause_in_the_annotators_terms(opened, edit, reason):
    with pytest.raises(NotStorable, match=reason):
        opened("(S (NP (NN Rain)) (VP (VBZ falls)))\n").edit(0, *edit)
