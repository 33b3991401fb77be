import json

from PySide6.QtWidgets import QMessageBox

import corpusgui
from corpusgui.gui.cells import Cell
from corpusgui.gui.kwic import AFTER, BEFORE, KEY, PLACE, TAG, TICK


def test_bare_words_are_searched_and_remembered(annotator):
    annotator.search("THE cat")
    assert annotator.hits(KEY) == ["The cat", "the cat", "the cat"]
    annotator.search("猫 は")
    assert (annotator.hits(BEFORE), annotator.hits(KEY)) == (["小さな", "雨が降ると、"], ["猫は"] * 2)
    annotator.click_row(annotator.bench.searches, 1)
    assert len(annotator.hits(KEY)) == 3


def test_a_mistake_is_selected_in_the_query(annotator):
    annotator.search('"𠮷" [lema="cat"]')
    bar = annotator.bench.search_bar
    assert bar.field.selectedText() == "lema"
    assert "Did you mean “lemma”" in bar.mistake.text()
    annotator.type("lemma")
    assert not bar.mistake.isVisible()


def test_sorting_keeps_the_ticks_with_their_rows(annotator):
    concordance = annotator.bench.concordance
    annotator.search('[lemma="cat"]')
    annotator.click_row(concordance.table, 1, TICK)
    annotator.click_header(concordance.table, AFTER)
    assert [text.split()[0] for text in annotator.hits(AFTER)] == ["a", "ate", "does", "fresh", "walk"]
    annotator.click_header(concordance.table, AFTER)
    assert annotator.hits(PLACE) == ["en-7", "en-8", "en-4", "en-1", "en-5"]
    annotator.select(concordance.attribute, "pos")
    assert annotator.hits(PLACE)[:3] == ["en-8", "en-4", "en-5"]
    assert [hit.sentence for hit in concordance.ticked()] == ["en-4"]


def test_tags_under_the_words_follow_an_edit(annotator):
    concordance = annotator.bench.concordance
    annotator.search("small")
    plain = concordance.table.grab().toImage()
    annotator.select(concordance.under, "pos")
    assert concordance.table.grab().toImage() != plain
    annotator.correct(Cell(2, "upos"), "propn")
    assert concordance.model.row(0).tags.right[0] == "PROPN"
    assert annotator.hits(TAG) == ["ADJ  (✎ nearby)"]


def test_documents_are_read_sentence_by_sentence(annotator):
    bench = annotator.bench
    annotator.click_row(bench.documents, 1)
    assert bench.reader.isVisible()
    assert annotator.column(bench.reader, 1)[0] == "猫が魚を食べた。"
    annotator.click_row(bench.reader, 2)
    annotator.press("Down")
    assert bench.desk.sentence.id == "ja-4"


def test_the_concordance_and_parts_of_the_corpus_are_exported(annotator, tmp_path):
    annotator.search('[pos="NOUN"]')
    annotator.press("Down", "Space", "End", "Space", "Ctrl+Shift+E")
    annotator.export(tmp_path / "hits.json")
    assert len(json.loads((tmp_path / "hits.json").read_bytes())) == len(annotator.hits(KEY)) > 30
    annotator.press("Ctrl+E")
    annotator.export(tmp_path / "ticked.xml", part="The sentences of the ticked")
    annotator.click_row(annotator.bench.documents, 1)
    annotator.press("Ctrl+E")
    annotator.export(tmp_path / "document.xml", part="The selected 1 document")
    with corpusgui.open(tmp_path / "ticked.xml") as ticked, corpusgui.open(tmp_path / "document.xml") as document:
        assert [sentence.id for sentence in ticked.sentences()] == ["en-1", "ja-8"]
        assert [d.id for d in document.documents] == ["japanese"]


def test_an_export_says_what_it_would_drop_before_it_writes(annotator, tmp_path):
    out = tmp_path / "out.conllu"
    for answer in "Cancel", "Export without them":
        annotator.press("Ctrl+E")
        annotator.export(out)
        assert annotator.shown(QMessageBox)
        assert not out.exists()
        assert "spans" in annotator.answer(answer)
    assert [path.name for path in tmp_path.iterdir()] == ["out.conllu"]
