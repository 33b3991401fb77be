from corpusgui.assist.paradigm_decisions import Decisions
from corpusgui.gui.paradigm_views import ApplyDialog
from tests.assist.test_paradigms import verb_corpus


def opened(start, folder):
    annotator = start(folder)
    annotator.do(">Suffix paradigms")
    return annotator, annotator.bench.results.currentWidget()


def show_view(annotator, panel, number):
    annotator.click(panel.views.tabBar(), panel.views.tabBar().tabRect(number).center())


def test_from_a_cell_to_its_stems_and_their_concordance(start, tmp_path):
    annotator, panel = opened(start, verb_corpus(tmp_path))
    assert annotator.column(panel.table, 0) == ["∅ ed er ing s"]
    show_view(annotator, panel, 2)
    annotator.click_row(panel.matrix, 0, 1)
    assert len(annotator.column(panel.stems, 0)) == 12
    annotator.click_row(panel.stems, 0)
    assert panel.why.toPlainText().startswith("builds = build + s")
    annotator.press("Return")
    assert annotator.bench.concordance.model.size == 2


def test_a_decision_is_kept_and_can_be_taken_back(start, tmp_path):
    annotator, panel = opened(start, verb_corpus(tmp_path))
    show_view(annotator, panel, 1)
    annotator.click_row(panel.suffixes, annotator.column(panel.suffixes, 0).index("er"))
    annotator.press("R")
    assert (annotator.column(panel.table, 0), Decisions.of(tmp_path).rejected) == (["∅ ed ing s"], ("er",))
    annotator.click_row(panel.suffixes, annotator.column(panel.suffixes, 2).index("rejected"))
    annotator.click(panel.deciding["Undecided"])
    assert (annotator.column(panel.table, 0), Decisions.of(tmp_path)) == (["∅ ed er ing s"], Decisions())


def test_applying_with_a_preview_and_undoing(start, tmp_path):
    annotator, panel = opened(start, verb_corpus(tmp_path))
    corpus = annotator.bench.desk.corpus
    annotator.click(panel.apply)
    dialog = annotator.dialog(ApplyDialog)
    annotator.select(dialog.target, "Split tokens")
    assert ("walk ing" in annotator.column(dialog.table, 2), corpus.view.index.tokens) == (True, 60)
    annotator.click(dialog.apply)
    assert corpus.view.index.tokens == 108
    annotator.come_back()
    annotator.press("Ctrl+Z")
    assert corpus.view.index.tokens == 60


def test_an_odd_lemma_goes_to_the_review_queue(start, tmp_path):
    annotator, panel = opened(start, verb_corpus(tmp_path, lemmas=True))
    panel.more.menu().actions()[0].trigger()
    annotator.settle()
    annotator.click_row(annotator.bench.results.currentWidget().table, 0)
    annotator.press("A")
    assert annotator.bench.desk.corpus.sentence(2).column("lemma")[2] == "jump"
