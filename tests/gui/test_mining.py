from corpusgui.gui.mining_seeds import parsed, written
from tests.stats.test_seeds import places


def test_patterns_open_their_sentences_and_become_queries(start, tmp_path):
    annotator = start(places(tmp_path))
    annotator.do(">Frequent patterns")
    results = annotator.bench.results
    panel = results.currentWidget()
    assert annotator.column(panel.table, 0)[:3] == ["fly to", "we fly", "we fly to"]
    annotator.click(panel.closed, panel.closed.rect().topLeft() + panel.closed.rect().center() / 3)
    assert annotator.column(panel.table, 0)[0] == "we fly to"
    panel.gap.setFocus()
    annotator.press("Down")
    assert annotator.column(panel.table, 0)[0] == "we … to"
    annotator.click_row(panel.table, 0)
    annotator.press("Return")
    assert [hit.number for hit in annotator.bench.concordance.model.hits] == [0, 1, 2, 3, 9, 10]

    annotator.do(">Frequent patterns")
    annotator.select(panel.kind, "Dependency")
    assert annotator.column(panel.table, 0)[0] == "we(to)"
    annotator.click(panel.as_query)
    assert annotator.bench.search_bar.field.text() == "pattern { N1 [lemma=we]; N2 [lemma=to]; N1 -> N2 }"
    assert annotator.bench.concordance.model.size == 6


def test_hits_against_the_rest(start, tmp_path):
    annotator = start(places(tmp_path))
    annotator.search("warm")
    annotator.do(">Frequent patterns")
    panel = annotator.bench.results.currentWidget()
    annotator.select(panel.against, "The rest")
    assert "subcorpus or hits" in panel.table.empty_text
    annotator.select(panel.scope, "Current hits")
    assert (panel.result[0]["pattern"], panel.result[0]["support_in"]) == (["is", "warm"], 2)
    assert "2 sentences against 10" in panel.summary.text()


def test_growing_and_labelling_a_list(start, tmp_path):
    annotator = start(places(tmp_path))
    annotator.do('>Grow a list|"Oslo, New York"|Return')
    panel, corpus = annotator.bench.results.currentWidget(), annotator.bench.desk.corpus
    assert annotator.column(panel.table, 0) == ["San Jose", "Lima", "Ann"]
    annotator.press("Space")
    assert panel.seeds.text() == "Oslo, New York, San Jose"
    annotator.click_row(panel.table, annotator.column(panel.table, 0).index("Ann"))
    annotator.press("Delete")
    assert set(annotator.column(panel.table, 0)) == {"Lima", "Quito", "New York Times"}
    annotator.select(panel.view, "Shared contexts")
    assert "fly to ___" in annotator.column(panel.table, 0)
    annotator.click(panel.labeller)
    annotator.do('"PLACE"|Return')
    assert len(corpus.search('<span label="PLACE"/>')) == 7
    annotator.click_row(panel.table, 0)
    annotator.press("Ctrl+Z")
    assert not corpus.unsaved


def test_a_format_without_spans_offers_conversion(start, tmp_path):
    annotator = start(places(tmp_path, "conllu"))
    annotator.do('>Grow a list|"Oslo"|Return')
    annotator.click(annotator.bench.results.currentWidget().labeller)
    annotator.do('"PLACE"|Return')
    assert "CoNLL-U has no place" in annotator.refusal()
    assert annotator.bench.sentence.notice.button.text() == "Convert…"


def test_any_item_survives_the_field():
    items = ["a b", ",", '"', "Washington , D.C.", "、", '5 "', "猫"]
    assert parsed(written(items)) == items
    assert parsed(" 東京、大阪,, x ") == ["東京", "大阪", "x"]
