"""The worked examples of Nakazawa, Yu and Kurohashi's Kyoto-U system. Trees and links are model-labelled."""

import numpy as np
import pytest

from corpusgui.base.progress import Progress
from corpusgui.parallel import aligning, japanese, pronouns, registering, transliteration
from corpusgui.parallel.aligning import Pair
from corpusgui.parallel.dictionary import Dictionary
from corpusgui.parallel.examples import Examples
from corpusgui.parallel.trees import Tree

pytest.importorskip("fugashi")
CRASH = "交差 点 で 、 突然 あの 車 が 飛び出し て 来 た の です"
SIDE = "the car came at me from the side at the intersection"
INSURANCE = "日本 で 保険 会社 に対して 保険 請求 の 申し立て が 可能 です よ"
STOMACH = "胃 が 痛い の です | i 've a stomachache | 0-3 2-3"
MAIL = "これ を 日本 に 送っ て ください | will you mail this to japan ? | 0-3 2-5 3-4 4-2 6-0 6-1"


def english(text, tags, heads):
    return Tree(text.split(), text.split(), tags, heads)


def crash():
    return japanese.parse(CRASH.split()), english(SIDE, "TNVCRCTNCTN", [1, 2, -1, 4, 2, 7, 7, 2, 10, 10, 2])


def words(tree, tokens):
    return " ".join(tree.words[token] for token in tokens)


def test_step_1_phrases_and_their_heads():
    source, target = crash()
    arcs = {source.words[own]: source.words[source.parent(own)] for own in set(source.phrases) - {source.root}}
    assert arcs == {"交差": "点", "点": "飛び出し", "突然": "飛び出し", "あの": "車", "車": "飛び出し"}
    assert words(target, [n for n, phrase in enumerate(target.phrases) if phrase == 7]) == "from the side"


def test_step_2_dictionary_and_transliteration(table):
    dictionary = Dictionary(table("d.tsv", "交差点 = intersection", "車 = car", "来る = come", "突然 = suddenly"))
    assert set(aligning.candidates(*crash(), dictionary)) == {(0, 10), (1, 10), (6, 1)}
    exact, *others = (
        transliteration.similarity("新宿", "シンジュク", own) for own in ("shinjuku", "sinjuku", "synjucu", "shibuya")
    )
    assert exact == 1.0 and [own > 0.8 for own in others] == [True, True, False]
    assert transliteration.similarity("コンピューター", "コンピューター", "computer") > 0.8


def test_step_3_each_insurance_goes_to_its_own(table):
    source = japanese.parse(INSURANCE.split())
    text = "you will have to file an insurance claim with the insurance office in japan"
    target = english(text, "RXVCVTNNCTNNCP", [2, 2, -1, 4, 2, 7, 7, 4, 11, 11, 11, 4, 13, 11])
    sure, ambiguous = [(0, 13), (3, 11), (6, 7), (8, 4)], [(2, 6), (2, 10), (5, 6), (5, 10)]
    assert aligning.closeness(source, target, (5, 6), [(6, 7)]) == 1 / 1 + 1 / 1
    assert aligning.closeness(source, target, (5, 10), [(6, 7)]) == 1 / 1 + 1 / 3
    assert sorted(aligning.settled(source, target, ambiguous, sure)) == [(2, 10), (5, 6)]
    entries = "日本 = japan", "保険 = insurance", "会社 = office", "請求 = claim", "申し立て = file"
    [pair] = aligning.align([Pair(source, target)], Dictionary(table("d.tsv", *entries)), Progress())
    assert set(ambiguous).intersection(pair.links) == {(2, 10), (5, 6)}


def test_step_4_roots_base_noun_phrases_and_ancestors():
    source, target = crash()
    found = aligning.correspondences(Pair(source, target, [(0, 10), (6, 1)]))
    assert [(words(source, a), words(target, b)) for a, b in found] == [
        ("交差 点 で 、", "at the intersection"),
        ("突然 飛び出し て 来 た の です", "came at me from the side"),
        ("あの 車 が", "the car"),
    ]
    claim = english("file an insurance claim", "VTNN", [-1, 3, 3, 0])
    assert aligning.owners(claim, [0, 2]) == [0, 2, 2, 2]


def test_step_5_correspondences_and_their_combinations():
    pair = Pair(*crash(), [(0, 10), (1, 10), (2, 8), (5, 0), (6, 1), (8, 2)])
    base = Examples(*registering.register([pair], Progress()), np.array([0]))
    found = {(words(pair.source, base.origin(row).source), base.wording(row)) for row in range(len(base.rows))}
    came = "came", "at", "me", "from", "the", "side"
    assert {
        ("交差 点 で", ("at", "the", "intersection")),
        ("あの 車 が", ("the", "car")),
        ("、 突然 が 飛び出し て 来 た の です", (1, *came, 0)),
        (CRASH, tuple(SIDE.split())),
    } <= found


def test_four_examples_are_combined_for_the_traffic_light(translator):
    own = translator(
        f"{CRASH} | {SIDE} | 0-10 1-10 2-8 5-0 6-1 8-2",
        "家 に 入る 時 脱ぐ | to remove when entering a house | 0-5 2-3 3-2 4-1",
        "私 の サイン | my signature | 0-0 1-0 2-1",
        "信号 は 青 でし た | the traffic light was green | 0-1 0-2 2-4 3-3 4-3",
    )
    found = own.explain("交差点に入る時私の信号は青でした")
    assert str(found) == "my traffic light was green when entering the intersection"
    assert {part.origin.pair for part in found.parts} == {0, 1, 2, 3}


def test_a_pronoun_that_the_example_omits(translator):
    rows = STOMACH, "私 は 医者 です | i am a doctor | 0-0 2-3 3-1"
    found = translator(*rows).explain("私 は 胃 が 痛い の です")
    assert (str(found), len(found.parts)) == ("i 've a stomachache", 1)
    assert translator(*rows, without=["pronouns"]).translate("私 は 胃 が 痛い の です").split().count("i") == 2


def test_a_pronoun_that_the_input_omits(translator):
    assert pronouns.omitted(japanese.parse(["日本", "へ", "送っ", "て", "ください"])) == ("これ", "を")
    assert translator(MAIL).translate("日本へ送ってください") == "will you mail this to japan ?"
    assert "this" not in translator(MAIL, without=["pronouns"]).translate("日本へ送ってください")


@pytest.mark.parametrize(
    ("example", "given", "translation"),
    [
        ("林檎", "りんご", "apple"),
        ("りんご", "林檎", "apple"),
        ("林檎", "リンゴ", "apple"),
        ("コンピュータ", "コンピューター", "computer"),
        ("登山", "山登り", "climbing"),
        ("一番 近い", "最寄りの", "nearest"),
        ("災難", "地震", "disaster"),
        ("災害", "台風", "disaster"),
    ],
)
def test_flexible_matching(translator, table, example, given, translation):
    groups = "登山 = 山登り", "最寄りの = 一番近い", "災害 = < = 災難", "地震 = < = 災害", "台風 = < = 災害"
    links = " ".join(f"{n}-0" for n in range(len(example.split())))
    rows = f"{example} | {translation} | {links}", "それ は の です | it is the one | 0-0 2-3 3-1"
    assert translator(*rows, thesaurus=table("t.tsv", *groups)).translate(given) == translation


def test_the_dictionary_implies_synonyms_and_hypernyms(translator, table):
    entries = "登山 = climbing", "山登り = climbing", "災害 = disaster", "天災 = natural disaster"
    own = translator("登山 が 好き だ | i love the hills | 0-3 2-1", dictionary=table("d.tsv", *entries))
    assert own.translate("山登り が 好き だ") == "i love the hills"
    assert own.aligner.dictionary.hypernyms("天災") == ["災害"]


@pytest.mark.parametrize("links", ["0-5 2-3 4-2", "0-5 2-2 2-3", "0-5 2-3"])
def test_a_negative_example_never_negates_a_positive_input(translator, links):
    rows = f"切符 を 買い ませ ん | i do not buy a ticket | {links}", "本 を 読み ます | i read a book | 0-3 2-1"
    assert "not" not in translator(*rows).translate("切符 を 買い ます").split()
    assert translator(*rows).translate("切符 を 買い ませ ん") == "i do not buy a ticket"
