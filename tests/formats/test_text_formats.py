"""Recognising and reading the text formats, what is said about bad files, and exports."""

import random

import conllu
import pytest
import rhoknp
from hypothesis import Phase, given, settings

import corpusgui
from corpusgui.base.errors import Malformed
from corpusgui.formats import registry
from corpusgui.formats.base import Format
from tests.formats import samples, strategies
from tests.formats import text_samples as text
from tests.formats.support import documents, format_of, pieces, problems, sentences, written
from tests.formats.text_samples import SAMPLES

NAMES = sorted({name for name, _ in SAMPLES.values()})
WORDS = {
    "knp": ["京都/大学/の/蛙/が/鳴く", "*/+/#/ /跳ぶ"],
    "juman": ["蛙/が/鳴く", "@/ /池だ"],
    "mecab": ["蛙/が/鳴く", "EOS/　/表示"],
    "unidic": ["蛙/鳴く", "ケロケロ/池"],
    "chasen": ["蛙/が/鳴く", "ｹﾛ/表示"],
    "conllx": ["Green/frogs/sing", "Ponds/freeze"],
    "iob": ["Green/frogs/sing/#", "Ponds/freeze"],
    "iob1": ["Rita/gave/frogs/flies", "Ponds/freeze"],
    "vertical": ["Green/frogs/sing/!", "<3/ponds"],
    "penn": ["Green/frogs/try/to/sing/.", "*/ponds/freeze"],
    "keyaki": ["蛙/が/鳴く", "表示/。"],
}


@pytest.mark.parametrize("key", SAMPLES)
def test_a_file_is_known_by_its_content_and_exports_to_itself(key):
    name, data = SAMPLES[key][0], SAMPLES[key][1].encode()
    assert format_of(data).name == name
    original = sentences(data)
    assert ["/".join(sentence.words) for sentence in original] == WORDS[key]
    assert sentences(data.replace(b"\n", b"  \r\n")) == original
    exported, dropped = written(name, documents(data))
    assert (sentences(exported) == original) == (key != "iob1")
    assert ("the chunk layer ne" in dropped) == (key == "iob1")


@pytest.mark.parametrize(
    ("key", "query", "count"),
    [
        ("knp", '[pos="名詞-地名" & reading="きょうと"]', 1),
        ("knp", '[basic="B" & bunsetsu="I"]', 1),
        ("knp", '[cform="基本形" & deprel="D"]', 2),
        ("knp", "pattern { span N [label=ORGANIZATION] }", 1),
        ("knp", "pattern { span V; span N; V -[ガ]-> N }", 1),
        ("mecab", '[lemma="鳴く" & pos="動詞-自立"]', 1),
        ("unidic", '[goshu="和"]', 3),
        ("chasen", '[pos="未知語"]', 1),
        ("conllx", "pattern { V [pos=VBP, cpos=V]; V -[SBJ]-> S }", 2),
        ("iob", '[tag="NNS" & pos="NNS" & chunk="I-NP"]', 1),
        ("iob", '[chunk="O"]', 1),
        ("iob1", '<chunk> [ne="I-PER"]', 1),
        ("iob1", "<chunk> []", 6),
        ("vertical", '[col3="frog"] within <s sp_who="Rita"/>', 1),
        ("vertical", '[doc_genre="note & song"]', 6),
        ("penn", '"try" "to"', 1),
        ("keyaki", '[s_id="2_pond;JP"]', 2),
    ],
)
def test_every_layer_can_be_searched(key, query, count, tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLES[key][1], encoding="utf-8")
    with corpusgui.open(tmp_path) as corpus:
        assert len(corpus.search(query)) == count


@pytest.mark.parametrize(
    "content",
    [
        "# Frogs\n\nA corpus of frogs.\n\n* 2D pictures\n",
        "<p>\nA page about frogs, with some words in it.\n</p>\n",
        "frog\npond\nfly\n",
        "frogs\tfrog\nponds\tpond\nflies\tfly\n",
        "pond-01\npond-02\n",
        "1 frog\n2 pond\n",
        "the frog sings\nthe pond froze\n\nso did I\n",
        "蛙 が 鳴く 。\n池 が 凍る 。\n",
        "蛙,1285,1285,5000,名詞,一般,*,*,*,*,蛙,カエル,カエル\n",
        "(c) 2020 the frogs (all of them)\n",
        "(define (frog x) (sing x))\n",
        "1-2 2-1 3-3\n1-1 2-2 3-3\n",
        "EOS\n",
    ],
)
def test_other_files_are_not_taken_for_corpora(content):
    assert format_of(content.encode()) is None


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (text.KNP[:-4], 25, "cut off"),
        (text.KNP.replace("EOS\n", "", 1), 15, "EOS missing"),
        (text.KNP.replace("* 2D\n", "<<<<<<< HEAD\n"), 8, "git conflict"),
        (text.JUMAN.replace("格助詞 1", "格助詞"), 3, "four numbered tags"),
        (text.MECAB.replace("　\t記号", "記号"), 7, "a tab"),
        (text.MECAB.replace("\n", "\r"), 1, "CR alone"),
        (text.MECAB[:-20], 8, "cut off"),
        (text.CHASEN.replace("\t\t\t未知語\t\t", ""), 5, "expected 6 columns"),
        (text.CONLLX[:-12], 6, "cut off"),
        (text.CONLLX.replace("2\tfreeze", "3\tfreeze"), 6, "expected word 2"),
        (text.IOB.replace("I-NP", "X-NP") + text.IOB, 2, "not a chunk tag"),
        (text.IOB[:-7], 7, "cut off"),
        (text.VERTICAL[: text.VERTICAL.rindex("</s>")], 17, "cut off"),
        (text.VERTICAL.replace("</s>\n", "", 1), 13, "</s> missing"),
        (text.PENN[:-4], 7, "cut off"),
        (text.PENN.replace("(. .))", "(. .)))"), 6, "closes nothing"),
        (text.PENN.replace("(VB sing)", "sing"), 5, "no bracket and tag"),
        (text.KEYAKI + "stray\n", 12, "outside any tree"),
    ],
    ids=lambda value: "" if len(str(value)) > 30 else None,
)
def test_a_bad_file_is_left_out_with_its_line_and_the_cause(content, line, cause, tmp_path):
    [problem], opened = problems(tmp_path, "bad.txt", content.encode())
    assert (problem.line, cause in problem.cause, problem.left_out, opened) == (line, True, True, 0), problem


@pytest.mark.parametrize("key", SAMPLES)
def test_mangled_files_are_read_whole_or_refused(key):
    """Whatever is read holds every marked word that is left in the file, and is indexed as it is read."""
    original, chance = SAMPLES[key][1].encode(), random.Random(key)
    format, marked = format_of(original), sentences(original)[0].words[0].encode()
    junk = [
        b"\n",
        b"\t",
        b" ",
        b"(",
        b")",
        b"<",
        b">",
        b"\r",
        b"\0",
        b"\xff",
        b"EOS\n",
        b"* ",
        b"+ 9D\n",
        b"</s>\n",
        b'"',
    ]
    for _ in range(250):
        data = original
        for _ in range(chance.randint(1, 3)):
            at, lines = chance.randrange(len(data) + 1), data.splitlines(True) or [b""]
            lines.insert(chance.randrange(len(lines)), lines.pop(chance.randrange(len(lines))) * chance.randint(0, 2))
            cut = data[:at] + data[at + chance.randint(1, 9) :]
            data = chance.choice([data[:at], cut, data[:at] + chance.choice(junk) + data[at:], b"".join(lines)])
        registry.by_content(data)
        blocks = []
        try:
            entries = list(format.outline(data, lambda at, cause: None))
            blocks, contexts = [data[e[0] : e[1]] for e in entries], [e[2] for e in entries]
            found = format.read(blocks, contexts) if entries else []
        except Malformed:
            if blocks:
                with pytest.raises(Malformed):
                    format.table(blocks, contexts)
            continue
        edges = [edge for entry in entries for edge in entry[:2]]
        assert edges == sorted(edges)
        line = next(line for line in original.splitlines() if marked in line and not line.startswith(b"+"))
        if line in data.split(b"\n"):
            assert any(marked.decode() in sentence.words for sentence in found), data
        if found and all(map(len, found)):
            quick, general = format.table(blocks, contexts), Format.table(format, blocks, contexts)
            assert quick[:3] == general[:3], data
            assert {n: list(c) for n, c in quick.columns.items()} == {n: list(c) for n, c in general.columns.items()}, (
                data
            )


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15, phases=[Phase.generate])
@given(strategies.documents)
def test_any_export_reopens_or_says_what_it_dropped(name, original):
    data, dropped = written(name, original)
    format = registry.FORMATS[name]
    entries = list(format.outline(data, lambda at, cause: None))
    found = format.read([data[e[0] : e[1]] for e in entries], [e[2] for e in entries]) if entries else []
    wanted = [sentence for _, own in original for sentence in own]
    if not any(what.startswith("whole sentences") for what in dropped):
        assert list(map(len, found)) == list(map(len, wanted))
    assert dropped or [s.words for s in found] == [tuple(w or "_" for w in s.words) for s in wanted]


SOURCES = {"conllu": samples.CONLLU, "cabocha": samples.CABOCHA, **{k: v[1].encode() for k, v in SAMPLES.items()}}


@pytest.mark.parametrize("key", SOURCES)
def test_exports_open_here_and_in_other_programs(key):
    original = documents(SOURCES[key])
    sizes = [len(sentence) for _, own in original for sentence in own]
    for name in NAMES:
        assert list(map(len, sentences(written(name, original)[0]))) == sizes, name
    for name in "conllx", "conllu":
        parsed = conllu.parse(written(name, original)[0].decode())
        assert [sum(isinstance(token["id"], int) for token in tokens) for tokens in parsed] == sizes
    for name, read in ("knp", rhoknp.Sentence.from_knp), ("juman", rhoknp.Sentence.from_jumanpp):
        blocks = pieces(written(name, original)[0])[1]
        assert [len(read(block.decode()).morphemes) for block in blocks] == sizes, name


def test_an_export_names_what_it_drops():
    assert written("mecab", documents(text.KNP.encode()))[1] >= {"the chunk layer basic", "links", "spans"}
    assert written("iob", documents(samples.CONLLU))[1] >= {"the attribute lemma", "the attribute head", "multiwords"}
    assert written("conllx", documents(text.PENN.encode()))[1] == {"phrases", "empty nodes"}
    assert written("brackets", documents(text.VERTICAL.encode()))[1] >= {"spans", "the attribute col3"}
