import random
import shutil
from collections import Counter

import numpy as np
import pytest

import corpusgui
from corpusgui import edits
from corpusgui.base.errors import Cancelled, CorpusError
from corpusgui.base.progress import Progress
from corpusgui.corpus import dictionary
from corpusgui.corpus.lexicon import candidates
from corpusgui.query import frequencies
from tests.corpus.support import tag, write
from tests.corpus.test_batch import CHUNKS

ROWS = """猫,10,10,500,名詞,一般,*,*,*,*,猫,ネコ,ネコ
猫,11,11,900,名詞,固有名詞,一般,*,*,*,猫,ビョウ,ビョー
犬,10,10,700,名詞,一般,*,*,*,*,犬,イヌ,イヌ
が,20,20,100,助詞,接続助詞,*,*,*,*,が,ガ,ガ
を,21,21,100,助詞,格助詞,一般,*,*,*,を,ヲ,ヲ
見る,30,31,300,動詞,自立,*,*,一段,基本形,見る,ミル,ミル
",",5,5,1,記号,読点,*,*,*,*,",",*,*
"""


@pytest.fixture
def japanese(tmp_path):
    write(tmp_path / "ja" / "a.cabocha", CHUNKS)
    with corpusgui.open(tmp_path / "ja") as opened:
        yield opened


@pytest.fixture
def csv(tmp_path):
    write(tmp_path / "dic" / "Words.CSV", ROWS)
    return tmp_path / "dic" / "Words.CSV"


def test_counts_equal_those_of_the_sentences_and_each_row_opens_its_own(sample):
    draw = random.Random(1)
    with corpusgui.open(sample) as corpus:
        for _ in range(4):
            entries = corpus.lexicon.entries()
            names = entries.header[:-1]
            places = {}
            for number, sentence in enumerate(corpus.sentences()):
                for token, values in enumerate(zip(*map(sentence.stored, names), strict=True)):
                    places.setdefault(values, []).append((number, token))
            assert {row[:-1]: row[-1] for row in entries} == {values: len(own) for values, own in places.items()}
            for values, own in places.items():
                hits = corpus.lexicon.occurrences(dict(zip(names, values, strict=True)))
                assert list(zip(*hits.targets(), strict=True)) == own
            corpus.edit(draw.randrange(len(corpus)), edits.set_attribute, 0, "lemma", draw.choice(["cat", "a.(", "猫"]))
        assert len(corpus.search(hits.query)) == len(hits)


def test_combinations_too_wide_for_one_number():
    columns = list(np.random.default_rng(1).choice([0, 7, 2**30], (5, 400)))
    rows, counts = frequencies.tally(columns)
    assert dict(zip(zip(*rows, strict=True), counts, strict=True)) == Counter(zip(*columns, strict=True))


def test_sorting_filtering_and_subcorpora(corpus):
    tag(corpus, 0)
    entries = corpus.lexicon.entries(["word", "POS"])
    assert list(entries.filtered("CHA").sorted("-pos")) == [("chase", "VERB", 1), ("chase", "NOUN", 1)]
    assert entries.filtered("word=.*s pos=NOUN o").sorted("word").column("word")[:2] == ["ants", "bees"]
    assert not entries.filtered("word=cha")
    assert next(iter(corpus.lexicon.entries(["word"]))) == ("chase", 2)
    assert corpus.lexicon.entries(within="b.conllu").total == 6
    with pytest.raises(CorpusError, match="no column"):
        entries.sorted("lemma")


def test_merging_entries_is_one_change(corpus):
    entries = corpus.lexicon.entries().filtered("word=cats|dogs|owls")
    corpus.lexicon.correct([entries.values(row) for row in range(3)], {"lemma": "animal"})
    assert next(iter(corpus.lexicon.entries(["lemma"]))) == ("animal", 3)
    assert len(corpus.history()) == 1


def test_candidates_come_from_the_corpus_and_then_the_dictionary(japanese, csv):
    assert [own.source for own in candidates(japanese, "猫")] == ["corpus"]
    japanese.lexicon.use_dictionary(csv.parent)
    found = candidates(japanese, "猫")
    assert [(own.values["reading"], own.count, own.source) for own in found] == [
        ("ネコ", 1, "corpus"),
        ("ビョウ", 0, "dictionary"),
    ]
    assert japanese.edit(0, edits.set_attributes, 0, found[1].values).column("pos")[0] == "名詞-固有名詞-一般"
    assert candidates(japanese, ",")[0].values["lemma"] == ","
    csv.unlink()
    assert len(candidates(japanese, "猫")) == 1


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ("見た,1,1,1,動詞,*,母音動詞,タ形,見る,みた,代表表記:見る/みる", ("動詞", "見る", "みた", "タ形")),
        (
            '見た,1,1,1,動詞,一般,*,*,上一段,連用形,ミル,見る,見た,ミタ,見る,ミル,和,*,*,*,*,*,*,用,ミ,ミル,ミ,ミル,"0,1",C1,*,1,2',
            ("動詞-一般", "見る", "ミル", "連用形"),
        ),
    ],
)
def test_juman_and_unidic(japanese, csv, row, values):
    csv.write_text(row, "utf-8")
    japanese.lexicon.use_dictionary(csv)
    [found] = candidates(japanese, "見た")
    assert tuple(found.values[name] for name in ("xpos", "lemma", "reading", "cform")) == values


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ROWS, "euc-jp"),
        (ROWS, "utf-16"),
        ("\ufeff" + ROWS.replace("\n", "\r\n\r\n").rstrip(), "utf-8"),
        (ROWS.replace("名詞,一般,*", '"名詞","一般","*"') + ",,,,\n", "utf-8"),
    ],
)
def test_the_words_that_it_lacks(japanese, csv, text, encoding):
    csv.write_bytes(text.encode(encoding))
    assert japanese.lexicon.use_dictionary(csv, encoding).size == 7
    assert sorted(japanese.lexicon.missing().column("word")) == ["食べる", "魚"]
    assert sorted(japanese.lexicon.missing(exact=True).column("word")) == ["が", "食べる", "魚"]


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (ROWS.encode("euc-jp"), "utf-8", "Words.CSV, line 1: this is not utf-8"),
        (ROWS.encode() + b"cat,NOUN\n", "utf-8", "line 8: expected a word"),
        (ROWS.encode(), "klingon", "no encoding"),
        (ROWS.encode(), "rot13", "no encoding"),
        (b"\n", "utf-8", "no entries"),
        (b"x" * 200_000, "utf-8", "at most 100,000"),
    ],
    ids=range(6),
)
def test_a_bad_dictionary_is_not_remembered(japanese, csv, data, encoding, message):
    csv.write_bytes(data)
    with pytest.raises(CorpusError, match=message):
        japanese.lexicon.use_dictionary(csv, encoding)
    assert japanese.lexicon.dictionary() is None


def test_a_few_broken_rows_are_reported_and_left_out(japanese, csv):
    csv.write_bytes(ROWS.encode() * 30 + b"\xe3,1,1,1,a,b,c,d,e,f,g\n")
    assert "210 rows. 1 row left out" in str(japanese.lexicon.use_dictionary(csv))


def test_it_is_read_again_only_when_it_has_changed_or_the_cache_is_damaged(japanese, csv, home, monkeypatch):
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        japanese.lexicon.use_dictionary(csv, progress=progress)
    japanese.lexicon.use_dictionary(csv)
    with monkeypatch.context() as patch:
        patch.delattr(dictionary, "_fill")
        assert japanese.lexicon.dictionary().size == 7
    write(csv, ROWS * 2)
    assert japanese.lexicon.dictionary().size == 14
    [cache] = (home / "cache").glob("*.sqlite")
    cache.write_bytes(b"damaged" * 999)
    assert japanese.lexicon.dictionary().size == 14


def test_a_team_shares_its_choice_and_a_user_overrides_it(japanese, csv):
    shutil.copy(csv, japanese.path / "team.csv")
    japanese.lexicon.use_dictionary(japanese.path / "team.csv", shared=True)
    assert 'path = "team.csv"' in (japanese.path / "corpusgui.toml").read_text()
    assert japanese.lexicon.use_dictionary(csv).source.path == csv
    assert japanese.lexicon.use_dictionary(None).source.path.name == "team.csv"
    assert japanese.lexicon.use_dictionary(None, shared=True) is None


def test_a_user_dictionary_has_the_ids_and_costs_of_its_tags(japanese, csv, tmp_path):
    japanese.lexicon.use_dictionary(csv)
    japanese.edit(0, edits.set_attribute, 2, "word", '1,0"')
    japanese.lexicon.export_user_dictionary(tmp_path / "user.csv")
    assert (tmp_path / "user.csv").read_text("utf-8").splitlines() == [
        '"1,0""",10,10,300,名詞,一般,*,*,*,*,魚,サカナ,サカナ',
        "食べる,30,31,150,動詞,自立,*,*,一段,基本形,食べる,タベル,タベル",
    ]
    with pytest.raises(CorpusError, match="own files"):
        japanese.lexicon.export_user_dictionary(csv)
    write(csv.with_name("more.csv"), (tmp_path / "user.csv").read_text("utf-8"))
    japanese.lexicon.use_dictionary(csv.parent)
    assert not japanese.lexicon.missing()
