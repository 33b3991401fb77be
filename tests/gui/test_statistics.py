"""Word lists, collocations, sketches and charts, as an annotator uses them."""

import json

import pytest
from lxml import etree
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

from corpusgui import Subcorpus, stats
from corpusgui.gui.cells import Cell
from tests.stats.counting import write_corpus


@pytest.fixture
def annotator(start, tmp_path):
    (tmp_path / "corpus").mkdir()
    return start(write_corpus(tmp_path / "corpus", 2))


def panel_of(annotator, command):
    annotator.do(f">{command}")
    return annotator.bench.results.currentWidget()


def go_back(annotator, panel):
    tabs = annotator.bench.results
    annotator.click(tabs.tabBar(), tabs.tabBar().tabRect(tabs.indexOf(panel)).topLeft() + QPoint(15, 12))


def test_a_row_is_opened_corrected_and_counted_again(annotator, tmp_path):
    panel = panel_of(annotator, "Word list")
    annotator.select(panel.by, "word,pos")
    annotator.click(panel.filter)
    annotator.do('"word=cats pos=ADJ"')
    annotator.qtbot.waitUntil(lambda: panel.model.size == 1)
    before = panel.result[0]["count"]
    annotator.do("Return|Return")
    assert annotator.bench.concordance.model.size == before
    annotator.correct(Cell(annotator.bench.concordance.model.hits[0].start, "upos"), "NOUN")
    go_back(annotator, panel)
    assert annotator.column(panel.table, 2) == [f"{before - 1}  "]
    annotator.click(panel.exporter)
    annotator.export(tmp_path / "list.json")
    assert [row["count"] for row in json.loads((tmp_path / "list.json").read_text())] == [before - 1]


def test_the_current_hits_are_those_of_the_last_search(annotator):
    panel = panel_of(annotator, "Frequencies of the hits")
    assert "Search first" in panel.table.empty_text
    annotator.search('"cat|Cat"')
    go_back(annotator, panel)
    assert annotator.column(panel.table, 0) == ["cat", "Cat"]
    annotator.click_row(panel.table, 1)
    annotator.press("Return")
    go_back(annotator, panel)
    assert annotator.column(panel.table, 0) == ["cat", "Cat"]
    annotator.select(panel.kind, "Keywords")
    assert set(annotator.column(panel.table, 0)[:2]) == {"cat", "Cat"}


def test_a_cell_of_the_collocations_opens_its_position(annotator):
    corpus = annotator.bench.desk.corpus
    corpus.bookmarks.set_subcorpus("Ann", Subcorpus("where", ("speaker=Ann",)))
    annotator.search('"the"')
    panel = panel_of(annotator, "Collocations")
    panel.scope.reload()
    annotator.select(panel.scope, "Ann")
    assert list(panel.result) == list(stats.collocations(corpus, '"the"', "lemma", within="Ann").sorted("-log_dice"))
    row = panel.result[0]
    annotator.click_row(panel.table, 0, panel.result.header.index("R2"))
    annotator.press("Return")
    hits = annotator.bench.concordance.model.hits
    assert hits.values("R2.lemma") == [row["lemma"]] * row["R2"] != []
    go_back(annotator, panel)
    annotator.click(panel.arcs, QPoint(6, panel.arcs.height() // 2))
    assert "as_head" in panel.result.header


def test_from_the_selected_word_to_the_contexts_it_shares(annotator):
    annotator.search('[lemma="cat" & pos="NOUN"]')
    panel = panel_of(annotator, "Similar words")
    assert (panel.lemma.text(), panel.tag.text()) == ("cat", "NOUN")
    best = panel.result[0]
    next(action for action in panel.table.actions() if "shared" in action.text()).trigger()
    annotator.settle()
    assert panel.model.size == best["shared"]
    for kind, column in ("Case frames", "fillers"), ("Fillers by slot", "slot"), ("Partners", "log_dice"):
        annotator.select(panel.kind, kind)
        assert column in panel.result.header


def test_charts_are_clicked_and_exported(annotator, tmp_path):
    annotator.search('"the"')
    panel = panel_of(annotator, "Chart of hits by metadata")
    for kind in "Hits by metadata", "Hits across", "Hits along", "Sentence lengths", "Checked":
        annotator.select(panel.kind, kind)
        expected = panel.result[1]["count"]
        annotator.click(panel.chart.viewport(), panel.chart.picture.box(1, panel.chart.area).center().toPoint())
        assert annotator.bench.results.currentWidget() is annotator.bench.concordance
        assert annotator.bench.concordance.model.size == expected
        go_back(annotator, panel)
    annotator.select(panel.kind, "Hits by metadata")
    for name in "chart.svg", "chart.png":
        annotator.click(panel.saver)
        annotator.export(tmp_path / name)
    assert "=Cy" in "".join(etree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert QImage(str(tmp_path / "chart.png")).width() == 1600
