import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui import edits
from corpusgui.base.progress import Progress
from corpusgui.corpus.ranking import Ranker
from corpusgui.gui import theme
from corpusgui.gui.ranking import DOCUMENT, SCORE, SNIPPET, RankingPanel, fitted
from tests.corpus.support import sentence, write
from tests.gui.annotator import LEFT


class Page:
    """A panel in a tab of the window, and what it has signalled."""

    def __init__(self, annotator):
        self.annotator, self.desk = annotator, annotator.bench.desk
        self.panel, self.ranker = RankingPanel(self.desk), Ranker(self.desk.corpus.path)
        self.table, self.signals = self.panel.table, []
        self.panel.opened.connect(lambda: self.signals.append(("opened", self.desk.number)))
        self.panel.subcorpus_asked.connect(lambda: self.signals.append("subcorpus"))
        tabs = annotator.bench.results
        tabs.setCurrentIndex(tabs.addTab(self.panel, "Ranked"))
        annotator.settle()

    def search(self, query, **options):
        self.panel.show_ranking(self.ranker.search(self.desk.corpus.view, query, Progress(), **options))
        self.annotator.settle()

    def column(self, column):
        return self.annotator.column(self.table, column)

    def highlighted(self, row):
        """The columns of pixels in a row that have the highlight's colour."""
        image = self.table.viewport().grab(self.table.visualRect(self.table.model().index(row, SNIPPET))).toImage()
        colour = theme.colours().hit
        return [x for x in range(image.width()) if any(image.pixelColor(x, y) == colour for y in range(image.height()))]


@pytest.fixture
def folder(tmp_path):
    texts = {
        "once": [sentence("dogs dig"), sentence("<b>the</b> old cat sleeps all day")],
        "twice": [sentence("owls hunt"), sentence("cat meets cat")],
        "far": [sentence("extraordinarily-long-winded " * 30 + "needle"), sentence("𠮷田 の 猫 が 寝る")],
    }
    write(tmp_path / "corpus" / "a.conllu", *(f"# newdoc id = {name}\n" + "".join(own) for name, own in texts.items()))
    return tmp_path / "corpus"


@pytest.fixture
def page(start, folder):
    page = Page(start(folder))
    yield page
    page.ranker.close()


def test_results_show_names_scores_and_plain_snippets(page):
    page.search("cat")
    assert page.panel.summary.text() == "2 documents"
    assert page.column(DOCUMENT) == ["twice", "once"]
    assert page.column(SNIPPET) == ["cat meets cat", "<b>the</b> old cat sleeps all day"]
    assert page.column(SCORE) == [f"{row.score:.2f}" for row in page.panel.ranking]
    assert "&lt;b&gt;" in page.table.model().index(1, SNIPPET).data(Qt.ItemDataRole.ToolTipRole)
    assert page.highlighted(0)[0] < page.highlighted(1)[0]
    page.search("cat", limit=1)
    assert page.panel.summary.text() == "The best 1 of 2 documents"


def test_a_click_shows_the_sentence_with_its_words_marked_and_a_double_click_opens(page):
    page.search("cat")
    page.annotator.click_row(page.table, 0, SNIPPET)
    assert (page.signals, page.desk.number, list(page.desk.marked)) == ([], 3, [0, 2])
    page.desk.show(0)
    page.annotator.click_row(page.table, 0, DOCUMENT)
    assert page.desk.number == 3
    QTest.mouseDClick(page.table.viewport(), LEFT, pos=page.table.visualRect(page.table.currentIndex()).center())
    assert page.signals == [("opened", 3)]


def test_arrows_show_and_enter_opens(page):
    page.search("cat")
    page.table.setFocus()
    page.annotator.settle()
    assert page.desk.number == 0
    for key, number in ("Down", 3), ("Down", 1), ("Up", 3), ("End", 1), ("t", 1):
        page.annotator.press(key)
        assert (page.desk.number, page.signals) == (number, [])
    page.annotator.press("Ctrl+C", "Return")
    assert page.signals == [("opened", 1)]
    assert QApplication.clipboard().text().split("\t")[::2] == ["once", page.panel.ranking[1].snippet]


def test_empty_states_give_examples_and_no_subcorpus(page):
    assert (page.panel.ranking, page.panel.summary.text()) == (None, "")
    assert "lemma:eat" in page.table.empty_text
    page.search("zebra")
    assert page.panel.summary.text() == "0 documents"
    assert page.table.empty_text.startswith("No documents.")
    page.table.setFocus()
    page.annotator.press("Return", "Down")
    page.annotator.click(page.panel.subcorpus)
    assert page.signals == []
    page.search("cat")
    page.annotator.click(page.panel.subcorpus)
    assert page.signals == ["subcorpus"]


def test_a_highlight_is_in_sight_and_in_place(page):
    page.search("needle")
    assert page.highlighted(0)
    page.search("猫が")
    before = QFontMetrics(theme.font(1.08)).horizontalAdvance("𠮷田の")
    assert page.highlighted(0)[0] == pytest.approx(before + 4, abs=2)


@pytest.mark.parametrize("width", [150, 400, 5000])
def test_fitting_keeps_highlights_on_their_words(qapp, width):
    text = "𠮷 long " * 12 + "cat and so on, " * 5
    places = [(at, at + 3) for at in range(len(text)) if text.startswith("cat", at)]
    shown, highlights = fitted(text, places, QFontMetrics(theme.font()), width)
    assert shown[slice(*highlights[0])] == "cat"
    assert all("cat".startswith(shown[start:end]) for start, end in highlights)


def test_rows_follow_edits_and_go_when_the_files_change(page, folder):
    page.search("cat")
    page.desk.corpus.edit(3, edits.set_attribute, 1, "word", "greets")
    page.annotator.settle()
    assert page.column(SNIPPET)[0] == "cat greets cat"
    earlier = page.panel.ranking
    write(folder / "0.conllu", sentence("a new cat"))
    page.desk.refresh()
    page.annotator.settle()
    assert (page.column(DOCUMENT), page.panel.ranking.query) == ([], "cat")
    page.panel.show_ranking(earlier)
    assert (page.column(DOCUMENT), page.panel.subcorpus.isEnabled()) == ([], False)
    assert "Search again" in page.table.empty_text
    page.search("cat")
    assert len(page.column(DOCUMENT)) == 3
