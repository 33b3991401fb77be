import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from corpusgui import CorpusError, Progress, edits
from corpusgui.query import sorting, vocabulary
from corpusgui.query.attributes import Attributes
from corpusgui.query.search import search
from tests.query import oracle


def test_rows_join_japanese_without_spaces(corpus):
    [hit] = corpus.search('"古い" @"地図"')
    assert hit[:7] == ("japanese.xml", "猫のいる家", "ja-3", 5, "花子は京都で", "古い地図", "を買った。")
    assert corpus.sentence(hit.number).words[hit.target] == "地図"


def test_latin_words_in_japanese_stay_apart(corpus_of):
    assert corpus_of("私/N は/P New/N York/N に/P 3/N 回/N").search('"私"')[0].right == "はNew Yorkに3回"


def test_hits_are_a_sequence(corpus):
    hits = corpus.search('[lemma="cat"]')
    assert [hits[-1], *hits[:2]] == [list(hits)[4], hits[0], hits[1]]
    with pytest.raises(IndexError):
        hits[5]


keys = st.tuples(
    st.sampled_from(["L1", "L2", "R1", "R2", "R3", "K2", "key"]), st.sampled_from(["word", "upos"]), st.booleans()
)


@given(oracle.sentences, st.lists(keys, min_size=1, max_size=3), st.booleans())
def test_sorting_agrees_with_sorted(index_of, corpus, keys, split):
    found = search('(?longest) [] [upos="N"]?', index_of(oracle.conllu(corpus), split), Progress())
    hits = list(zip(*found.sentences(), found.matches.sizes, strict=True))

    def value(row, side, attribute):
        number, start, size = hits[row]
        values = [token[attribute] for token in corpus[number]]
        key = values[start : start + size]
        if side == "key":
            return key
        return {"L": values[:start][::-1], "K": key, "R": values[start + size :]}[side[0]][int(side[1]) - 1 :][:1]

    expected = list(range(len(hits)))
    for side, attribute, descending in reversed(keys):
        expected.sort(key=lambda row: value(row, side, attribute), reverse=descending)
    written = [f"{'-' * descending}{side}.{attribute}" for side, attribute, descending in keys]
    assert sorting.order(found, written, Attributes(found.index), Progress()).tolist() == expected


def test_a_bad_sort_key_is_named(corpus):
    with pytest.raises(CorpusError, match="Did you mean “lemma”"):
        corpus.search("[]").sort("R1.lemmma")


def test_hits_keep_their_rows_and_show_the_new_words(corpus):
    hits = corpus.search('"water"').sort("-L1")
    corpus.edit(hits[0].number, edits.set_attribute, hits[0].target, "word", "milk")
    assert [(hit.sentence, hit.key) for hit in hits] == [("en-8", "milk"), ("en-4", "water")]
    assert [hit.key for hit in hits.sort("-key")] == ["water", "milk"]
    assert [hit.sentence for hit in hits.sort("corpus")] == ["en-4", "en-8"]


HOSTILE = ["=SUM(A1)", '<b>&"x"', "-", "@cmd", "-3", "a,b"]


@pytest.mark.parametrize("format", ["tsv", "csv", "json", "html", "xml"])
def test_exports_hold_every_row_as_text(corpus_of, tmp_path, format):
    path = tmp_path / f"hits.{format}"
    corpus_of(*[f"{word}/X" for word in HOSTILE] * 400).search("[]").export(path)
    expected = HOSTILE
    if format == "json":
        keys = [row["key"] for row in json.loads(path.read_bytes())]
    elif format == "html":
        keys = html.parse(path).xpath("//td[@class='key']/text()")
    elif format == "xml":
        keys = etree.parse(path).xpath("//key/text()")
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            keys = [row["key"] for row in csv.DictReader(file, delimiter="\t" if format == "tsv" else ",")]
        expected = ["'=SUM(A1)", '<b>&"x"', "-", "'@cmd", "-3", "a,b"]
    assert keys == expected * 400


def test_values_are_ranked_by_use_with_the_word_and_then_overall(corpus_of):
    corpus = corpus_of("run/VERB run/VERB run/NOUN", "a/DET a/DET a/DET a/DET b/ADV")

    def ranked(*arguments):
        return [tuple(use) for use in vocabulary.ranked(corpus.view.index, "upos", *arguments)]

    assert ranked("", "run") == [("VERB", 2, 2), ("NOUN", 1, 1), ("DET", 0, 4), ("ADV", 0, 1)]
    assert ranked("v", "b") == [("VERB", 0, 2), ("ADV", 1, 1)]
    corpus.edit(0, edits.set_attribute, 2, "upos", "VERB")
    assert ranked("", "run") == [("VERB", 3, 3), ("DET", 0, 4), ("ADV", 0, 1)]


def test_a_text_hit_shows_its_tokens_once_its_text_is_edited(corpus):
    hits = corpus.search("all ca", text=True)
    assert hits[0][4:7] == ("The sm", "all ca", "t ate the fish.")
    corpus.edit(0, edits.set_attribute, 0, "word", "Another")
    assert hits[0][4:7] == ("Another", "small cat", "ate the fish .")
