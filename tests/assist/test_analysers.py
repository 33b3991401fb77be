"""The real analysers. Each is skipped, with the reason, where it is not installed."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

import corpusgui
from corpusgui.assist import analysers, reanalysis
from corpusgui.assist.analyser_process import Running
from corpusgui.assist.analysing import analyse
from corpusgui.base import system
from corpusgui.cli.main import main
from corpusgui.model import text, trees
from tests.assist.support import need, restored, words
from tests.cli.test_manual import examples

AWKWARD = '# ｶﾞ　A  b\t\\@ * + "x",𠮷田😀\xa0é <&> _ |=\u200b.\n\nEOS\n\n* 0 1D'
JAPANESE = "　猫が魚を食べた。彼は「来た。見た。」と言った。\n" + AWKWARD


def analysed(folder, name, raw, out):
    (folder / "raw text.txt").write_text(raw + "\n", "utf-8")
    made = analyse(folder / "raw text.txt", folder / out, need(name))
    with corpusgui.open(folder / out) as corpus:
        sentences = list(map(corpus.sentence, range(len(corpus))))
    assert made == (1, len(sentences), sum(map(len, sentences)), [])
    assert restored(sentences) == raw
    assert sentences[1].id == "raw_text-2"
    for sentence in sentences:
        assert text.spelled(sentence) == sentence.metadata("text")
        assert not trees.faults(sentence.heads) and sentence.heads.count(corpusgui.ROOT) == sentence.has("head")
    return sentences


@pytest.mark.parametrize(
    ("name", "tag"), [("mecab-ipadic", "動詞-自立"), ("mecab-unidic", "動詞-一般"), ("chasen", "動詞-自立")]
)
def test_japanese_words(tmp_path, name, tag):
    first, second, *_ = analysed(tmp_path, name, JAPANESE, "out.xml")
    assert first.words == ("猫", "が", "魚", "を", "食べ", "た", "。")
    assert [first.column(name)[4] for name in ("pos", "lemma")] == [tag, "食べる"]
    assert second.metadata("text") == "彼は「来た。見た。」と言った。"


def test_juman(tmp_path, monkeypatch):
    need("juman")
    dictionary = Path("/usr/lib/juman/dic")
    if subprocess.run(["juman"], input="猫\n".encode(), capture_output=True).stdout == b"EOS\n":
        # Debian's juman 7.0-3.5 has an empty connection matrix. With a flat one, its dictionary still finds words.
        for path in set(dictionary.iterdir()) - {dictionary / "jumandic.mat"}:
            (tmp_path / path.name).symlink_to(path)
        (tmp_path / "jumandic.mat").write_text("1 1\n10\n")
        (tmp_path / ".jumanrc").write_text(
            Path("/etc/jumanrc").read_text("utf-8").replace(str(dictionary), str(tmp_path)), "utf-8"
        )
        monkeypatch.setenv("HOME", str(tmp_path))
    first = analysed(tmp_path, "juman", JAPANESE, "out.xml")[0]
    assert (first.words[4], first.column("lemma")[4]) == ("食べた", "食べる")


def test_ginza(tmp_path):
    first = analysed(tmp_path, "ginza", JAPANESE, "out.conllu")[0]
    assert [chunk[:2] for chunk in first.layer("bunsetsu").chunks] == [(0, 2), (2, 4), (4, 7)]
    assert trees.chunk_arcs(first, first.layer("bunsetsu")) == [(2, "nsubj"), (2, "obj"), (-1, "root")]


def test_spacy(tmp_path):
    raw = "Dr. Smith doesn't eat  fish. The cats sleep\nall day.\n" + AWKWARD
    first, second, *_ = analysed(tmp_path, "spacy:en_core_web_sm", raw, "out.conllu")
    assert first.words == ("Dr.", "Smith", "does", "n't", "eat", "fish", ".")
    assert [second.column(name)[1] for name in ("lemma", "pos", "head", "Number")] == ["cat", "NOUN", "3", "Plur"]


def test_kiwi(tmp_path):
    first, second, *_ = analysed(
        tmp_path, "kiwi", "고양이가 생선을 먹었다. 나는 학교에 갔어요.\n" + AWKWARD, "out.conllu"
    )
    assert first.column("pos")[:2] == ("NNG", "JKS")
    [went] = second.multiwords
    assert (went.word, second.words[went.start : went.end]) == ("갔", ("가", "었"))


def test_a_format_says_what_it_does_not_keep(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(JAPANESE, "utf-8")
    assert main(["analyse", str(tmp_path / "a.txt"), str(tmp_path / "a.cabocha"), "--with", need("ipadic")]) == 0
    assert "MISC, which records the white space" in capsys.readouterr().err
    with corpusgui.open(tmp_path / "a.cabocha") as corpus:
        assert "".join(word for n in range(len(corpus)) for word in corpus.sentence(n).words) == "".join(
            JAPANESE.split()
        )


def test_the_n_best_analyses_are_distinct_and_can_be_taken():
    sentence = words("東京都 に 行っ た", xpos="名詞 助詞 動詞 助動詞", lemma="東京都 に 行う た")
    with Running(need("mecab-ipadic")) as running:
        places, verbs = running.alternatives(sentence, 0, 1), running.alternatives(sentence, 2, 3)
    assert places[0].words == ("東京", "都") and ("東", "京都") in [own.words for own in places]
    assert [own.column("lemma") for own in verbs[:3]].count(("行く",)) and len(verbs) > 2
    assert all(own != other for n, own in enumerate(verbs) for other in verbs[:n])
    changed = reanalysis.retokenised(sentence, range(1), places[0])
    assert changed.column("lemma") == ("東京", "都", "に", "行う", "た")


def test_a_missing_analyser_says_how_to_install_it(monkeypatch, tmp_path, capsys):
    def said(name):
        assert main(["analyse", "a.txt", str(tmp_path / "a.xml"), "--with", name]) == 2
        return capsys.readouterr().err

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(analysers, "find_spec", lambda name: name == "spacy")
    assert f'{system.PYTHON} -m pip install "corpusgui[ginza]"' in said("GiNZA")
    assert f"{system.PYTHON} -m spacy download xx_none" in said("spacy:xx_none")
    assert "jumanpp was not found" in said("knp")
    assert "There is no analyser “sh”. Choose one of mecab-ipadic" in said("sh")
    assert main(["analysers"]) == 0 and "corpusgui[kiwi]" in capsys.readouterr().out


def test_the_manual(tmp_path, monkeypatch, capsys):
    need("mecab-ipadic")
    monkeypatch.chdir(tmp_path)
    Path("neko.txt").write_text("猫が東京都の魚を食べた。\n", "utf-8")
    for line in re.findall("(?m)^corpusgui .*", "".join(examples("analysers.md", "sh"))):
        assert main(shlex.split(line)[1:]) == 0, line
    for program in examples("analysers.md", "python"):
        exec(program, {})
    assert "('東', '京都')" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["cabocha", "juman+knp", "jumanpp+knp"])
def test_japanese_parsers(tmp_path, name):
    first = analysed(tmp_path, name, JAPANESE, "out.xml")[0]
    chunks = first.layer("bunsetsu").chunks
    assert [chunk[:2] for chunk in chunks[:2]] == [(0, 2), (2, 4)]
    assert (chunks[1].head, chunks[-1].head) == (2, corpusgui.ROOT)
