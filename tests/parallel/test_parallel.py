import io
import random
import shlex
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import corpusgui
from corpusgui.base.errors import CorpusError
from corpusgui.base.progress import Progress
from corpusgui.cli.main import main
from corpusgui.model.layers import Chunk, ChunkLayer
from corpusgui.model.sentence import Sentence
from corpusgui.parallel import language_model, parsing, patterns, trees
from corpusgui.parallel.aligner import Aligner
from corpusgui.parallel.dictionary import Dictionary
from corpusgui.parallel.pairing import Parallel
from corpusgui.parallel.translator import Translator
from tests.cli.test_manual import examples

ANIMALS = {"猫": "cat", "犬": "dog", "鳥": "bird", "馬": "horse", "魚": "fish"}
VERBS = {"見 た": "saw", "追っ た": "chased", "呼ん だ": "called"}
ROWS = [
    f"{a} が {b} を {verb} 。 | the {ANIMALS[a]} {VERBS[verb]} the {ANIMALS[b]} ."
    for verb in VERBS
    for a, b in combinations(ANIMALS, 2)
]
TMX = """<?xml version="1.0"?><tmx version="1.4"><header srclang="ja"/><body>
<tu><tuv xml:lang="ja-JP"><seg>猫が寝た。</seg></tuv><tuv xml:lang="fr"><seg>Le chat dort.</seg></tuv>
<tuv xml:lang="en"><seg>The <bpt i="1">&lt;b></bpt>cat<ept i="1">&lt;/b></ept> slept.</seg></tuv></tu>
<tu><tuv xml:lang="ja-JP"><seg>鳥</seg></tuv><tuv xml:lang="en"><seg/></tuv></tu>
<tu><tuv xml:lang="en"><seg>The dog  slept.</seg></tuv><tuv xml:lang="ja-JP"><seg>犬が寝た。</seg></tuv></tu>
</body></tmx>"""


def conllu(path, **sentences):
    rows = {
        id: "".join(f"{n}\t{word}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in enumerate(text.split(), 1))
        for id, text in sentences.items()
    }
    path.write_text("".join(f"# sent_id = {id}\n{own}\n" for id, own in rows.items()))
    return path


def test_words_are_aligned_and_recombined_without_a_dictionary(translator):
    own = translator(*ROWS)
    assert all({(0, 1), (2, 4), (4, 2)} <= set(own.aligner.pair(n).links) for n in range(len(ROWS)))
    assert own.translate("馬が犬を追った。") == "the horse chased the dog ."
    assert "⟦象⟧" in own.translate("象 が 犬 を 追っ た 。").split()


def test_the_dictionary_gives_what_no_example_has(translator, tmp_path):
    (tmp_path / "edict").write_bytes("象 [ぞう] /(n) (1) elephant (Elephantidae)/(P)/\r\n".encode("euc-jp"))
    own = translator(*ROWS, dictionary=tmp_path / "edict")
    assert "elephant chased the dog" in own.translate("象 が 犬 を 追っ た 。")
    (tmp_path / "bad.tsv").write_text("a\tb\n\nc\n")
    with pytest.raises(CorpusError, match=r"bad\.tsv, line 3"):
        Dictionary(tmp_path / "bad.tsv")


def test_a_correction_changes_the_next_translation_and_undo_takes_it_back(translator):
    own = translator(*ROWS, "象 が 虎 を 見 た 。 | the elephant saw the tiger . | 0-4 2-1 4-2")
    parallel = own.aligner.parallel
    assert own.translate("象") == "the tiger"
    parallel.set_links({30: [(0, 1), (2, 4), (4, 2)]})
    assert own.translate("象") == "the elephant"
    parallel.target.edit(30, corpusgui.edits.set_attribute, 1, "word", "mammoth")
    assert own.translate("象") == "the mammoth"
    parallel.target.undo()
    parallel.source.undo()
    assert own.translate("象") == "the tiger"


def test_another_example_can_be_chosen(translator):
    own = translator(*ROWS, "猫 が 鳴い た 。 | the kitten mewed . | 0-1 2-2")
    [part] = own.explain("猫").parts
    other = next(option for option in part.others if "kitten" in option.wording)
    assert "kitten" not in own.translate("猫") and "kitten" in own.explain("猫", {other.span: other}).words


def test_set_links_are_saved_kept_and_follow_their_words(paired, tmp_path):
    parallel = paired(*ROWS)
    aligner = Aligner(parallel, project=True)
    parallel.set_links({1: [(2, 4), (4, 0)], 2: []})
    aligner.toggle(1, (0, 3))
    parallel.source.save()
    assert "0-3 2-4 4-0 ||| 猫 が" in (tmp_path / ".corpusgui/a.ja.notes.tsv").read_text(encoding="utf-8")
    (tmp_path / "links").write_text("0-0\n" * len(ROWS))
    assert parallel.read_links(tmp_path / "links") == len(ROWS) - 2
    assert aligner.lines()[:3] == ["0-0", "0-3 2-4 4-0", ""]
    parallel.source.undo()
    parallel.source.edit(1, corpusgui.edits.insert_token, 0, "あの")
    parallel.target.edit(1, corpusgui.edits.delete_token, 3)
    assert aligner.pair(1).links == [(3, 3), (5, 0)]
    for corpus in parallel.source, parallel.target:
        corpus.save()
    with Parallel(tmp_path / "a.ja", tmp_path / "a.en") as again:
        assert Aligner(again, project=True).pair(1)[2:] == ([(3, 3), (5, 0)], True)


def test_set_links_go_with_the_halves_of_split_sentences(tmp_path):
    sides = (
        conllu(tmp_path / "a.conllu", x="eins zwei drei vier"),
        conllu(tmp_path / "b.conllu", x="two one three four"),
    )
    with Parallel(*sides) as parallel:
        parallel.set_links({0: [(0, 1), (1, 0), (3, 3)]})
        for corpus in parallel.source, parallel.target:
            corpus.split_sentence(0, 2)
        assert Aligner(parallel, project=True).lines() == ["0-1 1-0", "1-1"]


def test_pairing_by_id_and_unequal_counts(tmp_path):
    source = conllu(tmp_path / "a.conllu", x="eins", y="zwei")
    with Parallel(source, conllu(tmp_path / "b.conllu", y="two", x="one")) as parallel:
        assert parallel.pairing().words(0) == (["eins"], ["one"])
    with pytest.raises(CorpusError, match=r"a.conllu has 2 sentences, but c.conllu has 1.*--by id"):
        Parallel(source, conllu(tmp_path / "c.conllu", y="two"))
    with Parallel(source, tmp_path / "c.conllu", by="id") as parallel:
        assert Aligner(parallel).lines() == ["", "0-0"]


def test_lines_as_people_save_them_and_a_blank_one_keeps_its_place(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfeins\r\n\r\ndrei  vier\r\nf\xc2\xa0g")
    (tmp_path / "b.txt").write_text("one\ntwo\nthree four\nfg\n\n")
    with Parallel(tmp_path / "a.txt", tmp_path / "b.txt") as parallel:
        assert [parallel.pairing().words(n) for n in range(3)] == [
            (["eins"], ["one"]),
            (["drei", "vier"], ["three", "four"]),
            (["f\xa0g"], ["fg"]),
        ]
        assert [bool(line) for line in Aligner(parallel).lines()] == [True, False, True, True]


def test_a_translation_memory_is_searched_and_corrected_in_place(tmp_path):
    pytest.importorskip("fugashi")
    (path := tmp_path / "m.tmx").write_text(TMX, encoding="utf-8")
    with Parallel(path, languages=["ja", "en"]) as parallel:
        aligned = Aligner(parallel, project=True).aligned()
        found = [" ".join(aligned.beside(hit).words) for hit in parallel.search('"寝"')]
        assert found == ["The cat slept .", "The dog slept ."]
        assert [hit.left for hit in parallel.search('"寝"', other='"cat"', without=True)] == ["犬が"]
        parallel.source.edit(4, corpusgui.edits.set_attribute, 1, "word", "hound")
        parallel.source.save()
    assert path.read_text(encoding="utf-8") == TMX.replace("dog", "hound")
    with pytest.raises(CorpusError, match="but not “de”"):
        Parallel(path, languages=["ja", "de"])


def test_the_commands(paired, tmp_path, capsys, monkeypatch):
    paired(*ROWS).close()
    sides = [str(tmp_path / "a.ja"), str(tmp_path / "a.en"), "--project"]

    def run(*arguments, given=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        assert main(arguments) == 0
        return capsys.readouterr().out.split("\n")[:-1]

    lines = run("align", *sides)
    assert len(lines) == len(ROWS) and {"0-1", "2-4"} <= set(lines[0].split())
    given = "\ufeff魚 が 猫 を 見 た 。\r\n\n" + "犬が馬を見た。" * 4
    expected = ["the fish saw the cat .", "", " ".join(["the dog saw the horse ."] * 4)]
    assert run("translate", "--examples", *sides, given=given) == expected
    rows = run("bilingual", *sides[:2], '"猫"', "--other", '"saw"', "--not-other", '"dog"', "--project")
    assert [row.split("\t")[-1] for row in rows] == ["aligned", "cat", "cat", "cat"]
    (tmp_path / "links").write_text("0-0\n9-0\n" + "\n" * 28)
    assert main(["align", *sides, "--links", str(tmp_path / "links")]) == 2
    assert "links, line 2: 9-0 lies outside" in capsys.readouterr().err


def test_reopening_parses_nothing_and_survives_a_damaged_cache(translator, monkeypatch):
    own = translator(*ROWS)
    expected, parallel = own.translate("猫 が 魚 を 見 た 。"), own.aligner.parallel
    own.aligner.path.write_bytes(b"damaged")
    assert Translator(Aligner(parallel, project=True)).translate("猫 が 魚 を 見 た 。") == expected
    monkeypatch.setattr("corpusgui.parallel.parsing.parse", lambda sentences, *_: [1 / 0 for _ in sentences])
    Translator(Aligner(parallel, project=True)).prepare()


def test_a_missing_analyser_says_what_to_install(paired, monkeypatch):
    parallel = paired("見慣れぬ 言葉 です | strange words")
    monkeypatch.setattr("corpusgui.formats.segmenting.has_japanese_tagger", lambda: False)
    corpusgui.formats.segmenting._japanese_tagger.cache_clear()
    with pytest.raises(CorpusError, match=r"corpusgui\[translate\]"):
        Aligner(parallel).lines()


def test_subtrees_and_their_combinations_agree_with_trying_all():
    chance = random.Random(1)
    for _ in range(40):
        heads = trees.mended([chance.randrange(-1, 9) for _ in range(8)])
        every = combinations(range(9), 2)
        spans = [(a, b) for a, b in every if len({heads[n] for n in range(a, b)} - set(range(a, b))) == 1]
        assert trees.subtrees(heads, 8) == spans
        inside = {s: [t for t in spans if s[0] <= t[0] and t[1] <= s[1] and s != t] for s in spans}
        expected = [(s,) for s in spans] + [(s, t) for s in spans for t in inside[s]]
        expected += [(s, t, u) for s in spans for t in inside[s] for u in inside[s] if t[1] < u[0]]
        rows = patterns.combinations(np.array(spans), *np.ones((2, len(spans)), bool))
        assert Counter(tuple(spans[n] for n in row if n >= 0) for row in rows.tolist()) == Counter(expected)


def test_the_language_model_is_a_distribution():
    words, text = list("abcde"), np.random.RandomState(1).randint(5, size=200)
    model = language_model.LanguageModel(words, language_model.train(text, np.arange(0, 201, 5)))
    for history in "a", "ab", "cde", [language_model.START], [language_model.START, "b"]:
        total = sum(np.exp(model.score([*history, word])) for word in [*words, language_model.END])
        assert total == pytest.approx(1, abs=0.03)


def test_the_manual(paired, table, tmp_path, monkeypatch, capsys):
    paired(*ROWS).close()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("corpusgui.parallel.parsing.english_model", lambda: "")
    monkeypatch.setattr("sys.stdin", io.StringIO("鳥が猫を呼んだ。"))
    for side in "ja", "en":
        (tmp_path / f"a.{side}").rename(f"train.{side}")
    table("words.tsv", "猫 = cat")
    for line in "".join(examples("translation.md", "sh")).splitlines():
        assert main(shlex.split(line.partition(" < ")[0])[1:]) == 0, line
    exec(*examples("translation.md", "python"), {})
    assert "the bird called the cat .\nthe horse chased the dog .\n" in capsys.readouterr().out
    with Parallel("train.ja", "train.en") as parallel:
        assert [hit.number for hit in parallel.search('<s> [s_alignment!="_"]')] == [0]


def test_correcting_a_tree_changes_the_next_translation(tmp_path):
    sides = conllu(tmp_path / "a.conllu", x="sieh Eisbären"), conllu(tmp_path / "b.conllu", x="see polar bears")
    with Parallel(*sides) as parallel:
        parallel.set_links({0: [(0, 0), (1, 2)]})
        translator = Translator(Aligner(parallel, project=True))
        assert translator.translate("Eisbären") == "bears"
        parallel.target.edit(0, corpusgui.edits.attach, 1, 2)
        assert translator.translate("Eisbären") == "polar bears"


def test_a_treebank_of_bunsetsu_gives_its_own_heads():
    pytest.importorskip("fugashi")
    chunks = Chunk(0, 2, head=1), Chunk(2, 4, head=2), Chunk(4, 6, head=-1)
    sentence = Sentence({"word": ("猫", "が", "犬", "を", "見", "た")}, chunks=(ChunkLayer("bunsetsu", chunks),))
    given, by_rules = parsing.parse([sentence, Sentence(sentence.columns)], parsing.JAPANESE, Progress())
    assert (given.heads, by_rules.heads) == ([2, 0, 4, 2, -1, 4], [4, 0, 4, 2, -1, 4])
