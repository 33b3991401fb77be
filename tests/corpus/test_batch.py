import random

import numpy as np
import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import CorpusError, NotStorable, Refused
from corpusgui.corpus import rewriting
from corpusgui.corpus.operations import Join, Reverse, Rewrite, Set, Split
from corpusgui.corpus.replacing import Batch
from corpusgui.corpus.similar import similar
from corpusgui.query import patterns
from tests.corpus.support import contents, freshly_indexed, indexed, sentence, write

CHUNKS = """* 0 1D 0/1 0.0
猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ
が\t助詞,格助詞,一般,*,*,*,が,ガ,ガ
* 1 2D 0/1 0.0
魚\t名詞,一般,*,*,*,*,魚,サカナ,サカナ
を\t助詞,格助詞,一般,*,*,*,を,ヲ,ヲ
* 2 -1D 0/0 0.0
食べる\t動詞,自立,*,*,一段,基本形,食べる,タベル,タベル
EOS
"""


@pytest.fixture
def made(tmp_path):
    opened = []

    def make(*sentences, name="a.conllu"):
        texts = [sentence(words, f"s{n}") for n, words in enumerate(sentences)] if name == "a.conllu" else sentences
        write(tmp_path / "made" / name, *texts)
        opened.append(corpusgui.open(tmp_path / "made"))
        return opened[-1]

    yield make
    for corpus in opened:
        corpus.close()


def words(corpus):
    return [" ".join(own.words) for own in corpus.sentences()]


def test_features_are_set_and_removed_as_one_step(corpus, folder):
    before = contents(folder)
    corpus.replace('"chase"', {"Tense": "Pres", "misc.Seen": "yes", "lemma": ""})
    assert len(corpus.search('[Tense="Pres" & Seen="yes" & lemma="_"]')) == 2
    assert [row[4:] for row in corpus.replace('"cats" @"chase"', {"Tense": ""})] == [("Tense", "Pres", "_")]
    corpus.save(), corpus.undo(), corpus.undo(), corpus.save()
    assert contents(folder) == before


def test_a_node_that_hits_share_is_rewritten_once(corpus):
    changed = corpus.replace("pattern { A [word=cats]; A -> B }", Rewrite("A.lemma", "(.+)s", r"\1\1s"))
    assert [(row.old, row.new) for row in changed] == [("cats", "catcats")]


def test_a_slow_expression_stops_the_whole_batch(made, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS_A_VALUE", 0.02)
    corpus = made("b " + "a" * 60 + "b")
    with pytest.raises(CorpusError, match="takes too long"):
        corpus.replace("[]", Rewrite("lemma", "^b$|^(a|a)*$", "x"), skip_refused=True)
    assert not corpus.history()


@pytest.mark.parametrize(
    ("query", "operation", "message"),
    [
        ('"chase"', Rewrite("lemma", "(", ""), "not a regular expression"),
        ('"chase"', Rewrite("lemma", "c", r"\3"), "Cannot use the replacement"),
        ('"chase"', {"B.pos": "X"}, "no node “B”"),
        ("pattern { A -> B }", {"B.head": "C"}, "Its nodes are A, B"),
        ('"chase"', Split("a"), "Say where to split"),
        ('"chase"', Split(5), "cannot be split"),
        ('"cats"', {"L1.pos": "X"}, "no token at L1"),
        ('"cats" [] []', Join("K1+K3"), "not next to each other"),
        ('"cats"', Reverse(), "no arc"),
        ('"chase"', {}, "nothing to do"),
    ],
)
def test_mistakes_change_nothing(corpus, query, operation, message):
    with pytest.raises(CorpusError, match=message):
        corpus.replace(query, operation)
    assert not corpus.unsaved


def test_arcs_between_named_nodes(corpus):
    corpus.replace("pattern { A [word=chase]; B []; A < B }", {"B.head": "A", "B.deprel": "obj"})
    assert len(corpus.search("pattern { A [word=chase]; A -[obj]-> B }")) == 2
    corpus.replace("pattern { A [word=chase]; S -> A }", [Reverse("A"), Set("deprel", "nsubj", "S")])
    assert corpus.sentence(0).heads == [1, -1, 1]
    assert corpus.sentence(0).stored("deprel") == ("nsubj", "root", "obj")


def test_a_refused_hit_takes_no_part_of_the_operations(corpus):
    query, values = '"chase" | "cats"', {"pos": "X", "head": "R1"}
    with pytest.raises(Refused, match="cycle"):
        corpus.replace(query, values)
    assert not corpus.unsaved
    changed = corpus.replace(query, values, skip_refused=True)
    assert [(own.row, own.sentence) for own in changed.refused] == [(0, "a1")]
    assert corpus.sentence(0).stored("upos") == ("NOUN", "X", "NOUN")


def test_hits_that_disagree_about_a_head(made):
    corpus = made("a b c d")
    changed = corpus.replace("pattern { B [word=d]; A [word=b|c] }", {"B.head": "A"}, skip_refused=True)
    assert [row.new for row in changed] == ["2"]
    assert "another head" in changed.refused[0].reason


def test_chunks_are_reattached_and_relabelled(made):
    corpus = made(CHUNKS, name="a.cabocha")
    query = 'pattern { chunk A; chunk B; A contains { "猫" }; B contains { "食べる" } }'
    assert [row[3:] for row in corpus.replace(query, {"A.head": "B", "A.deprel": "P"})] == [
        ("猫が", "head", "2", "3"),
        ("猫", "deprel", "D", "P"),
    ]
    corpus.replace('@"が" "魚"', {"head": "R1"})
    assert corpus.sentence(0).chunks[0].chunks[0][5:7] == (1, "P")
    with pytest.raises(Refused, match="is a chunk"):
        corpus.replace(query, {"A.lemma": "x"})


def test_of_two_phrases_over_the_same_words_the_pattern_says_which(made):
    corpus = made("(S (NP (NX (NN cats))) (VP (VB purr)))\n", name="a.mrg")
    corpus.replace("pattern { phrase P [label=NP] }", {"label": "NP-SBJ"})
    assert sorted(phrase.label for phrase in corpus.sentence(0).phrases) == ["NP-SBJ", "NX", "S", "VP"]
    assert len(corpus.replace("pattern { phrase P }", Rewrite("label", "$", "2"), skip_refused=True).refused) == 2


def test_what_the_format_cannot_store_is_listed(corpus):
    with pytest.raises(NotStorable):
        corpus.replace('"chase"', {"reading": "x"})
    assert len(corpus.replace('"chase"', {"reading": "x"}, skip_refused=True).refused) == 2


def test_several_splits_and_joins_in_a_sentence(made):
    corpus = made("I don't and won't e-mail", "a 1 2 3 b 4 5")
    corpus.replace('".*n\'t"', [Split("|n't"), Set("pos", "AUX"), Set("pos", "X", "R1")])
    corpus.replace('"e-mail"', Split("|-|"))
    corpus.replace(r'"\d" "\d"', [Join(), Set("pos", "NUM")])
    assert words(corpus) == ["I do n't and wo n't e - mail", "a 123 b 45"]
    assert [hit.key for hit in corpus.search('[pos="AUX|NUM"]')] == ["do", "wo", "123", "45"]
    assert [hit.key for hit in corpus.search('[pos="X"]')][:2] == ["and", "e"]


@pytest.mark.parametrize("seed", range(6))
def test_splits_and_joins_equal_those_on_plain_lists(made, seed):
    draw = random.Random(seed)
    texts = [[draw.choice(["ab", "cd", "x"]) for _ in range(draw.randint(1, 9))] for _ in range(12)]
    corpus = made(*map(" ".join, texts))
    before, hits = contents(corpus.path), corpus.search('"ab"')
    hits = hits.take(draw.sample(range(len(hits)), len(hits)))
    operation = Split(1) if seed % 2 else Join("next")
    batch = Batch(corpus, hits, operation)
    previews = [batch.run(np.array([row]), dry_run=True)[row] for row in range(len(hits))]
    assert dict(enumerate(previews)) == batch.run()
    assert words(corpus) == [" ".join(own).replace(*(("ab", "a b") if seed % 2 else ("ab ", "ab"))) for own in texts]
    corpus.save()
    assert indexed(corpus) == freshly_indexed(corpus.path)
    corpus.undo(), corpus.save()
    assert contents(corpus.path) == before


def test_hits_follow_earlier_edits_and_deleted_ones_are_skipped(corpus):
    hits = corpus.search('"chase|mice|holes"')
    corpus.edit(0, edits.delete_token, 1)
    corpus.delete_sentence(1)
    changed = corpus.replace(hits, {"pos": "X"})
    assert [row.word for row in changed] == [hit.key for hit in corpus.search('[pos="X"]')] == ["mice", "chase"]
    assert [own.row for own in changed.refused] == [0, 2]


def test_jobs_run_in_other_processes(corpus, monkeypatch):
    monkeypatch.setattr(rewriting, "PARALLEL_FROM", 1)
    assert len(corpus.replace('"chase"', [Split(2), Rewrite("lemma", "$", "!")])) == 4


@pytest.mark.parametrize(
    ("edit", "arguments", "fixed"),
    [
        (edits.set_attribute, (1, "pos", "VERB"), 1),
        (edits.set_attribute, (0, "Case", "Nom"), 1),
        (edits.set_attribute, (2, "word", 'c"'), 2),
        (edits.split_token, (1, 1), 1),
        (edits.join_tokens, (1, 3), 1),
        (edits.join_tokens, (0, 2), 1),
    ],
)
def test_one_correction_is_repeated_where_the_neighbours_are_the_same(made, edit, arguments, fixed):
    corpus = made("a b. c", "a b. c", "z a bb d", "z b. c", "a b? c")
    before = corpus.sentence(0)
    like = similar(before, after := corpus.edit(0, edit, *arguments))
    hits = corpus.search(like.query)
    assert len(hits) == fixed
    corpus.replace(hits, like.operations)
    assert corpus.sentence(1).columns == after.columns
