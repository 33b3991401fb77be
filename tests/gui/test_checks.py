from corpusgui.gui.cells import Cell
from tests.corpus.test_checks import conllu, folder_of

BROKEN = conllu([0], "a") + conllu([2, 1, 0], "b") + conllu([0, 9], "c") + conllu([0, 0], "d")


def listed(annotator, column=2):
    return annotator.column(annotator.bench.results.currentWidget().table, column)


def test_working_through_the_list(start, tmp_path):
    annotator = start(folder_of(tmp_path, a_conllu=BROKEN))
    desk = annotator.bench.desk
    annotator.press("F7")
    panel = annotator.bench.results.currentWidget()
    assert (listed(annotator), panel.summary.text()) == (["b", "c", "d"], "3 problems in 3 sentences")
    annotator.click_row(panel.table, 1)
    assert (desk.sentence.id, desk.selection) == ("c", Cell(1, "deprel"))
    annotator.drag(Cell(1, "word"), Cell(0, "word"))
    assert (listed(annotator), desk.sentence.id) == (["b", "d"], "c")
    annotator.press("Shift+F7")
    assert (desk.sentence.id, annotator.canvas.hasFocus()) == ("d", True)
    annotator.press("Ctrl+Shift+F7")
    assert desk.sentence.id == "b"
    annotator.press("Ctrl+Z")
    assert listed(annotator) == ["b", "c", "d"]
    annotator.select(panel.kind, "roots")
    assert listed(annotator) == ["d"]
    annotator.click(panel.export)
    annotator.export(tmp_path / "problems.tsv")
    assert len((tmp_path / "problems.tsv").read_text("utf-8").splitlines()) == 4


def test_the_next_problem_needs_no_open_list(start, tmp_path):
    annotator = start(folder_of(tmp_path, a_conllu=BROKEN))
    annotator.press("Shift+F7")
    assert annotator.bench.desk.sentence.id == "b"


def test_rules_and_tag_sets_show_live_and_in_the_list(start, tmp_path):
    settings = "[tagsets]\npos = ['NOUN']\n[rules]\n'No <b>X' = '[pos=\"X\"]'"
    annotator = start(folder_of(tmp_path, settings, a_conllu=conllu([0])))
    live = annotator.bench.sentence.checks
    assert live.text() == "1 of 2: “X” is not in the tag set of pos"
    annotator.press("F7")
    panel = annotator.bench.results.currentWidget()
    assert listed(annotator, 1)[1] == "No <b>X: “w1”"
    annotator.click_row(panel.table, 1)
    annotator.click(panel.hits)
    assert annotator.bench.concordance.model.size == 1
    annotator.correct(Cell(0, "upos"), "NOUN")
    annotator.press("F7")
    assert (live.isVisible(), listed(annotator), panel.summary.text()) == (False, [], "No problems")


def test_a_mistake_in_a_rule_is_shown_until_it_is_mended(start, tmp_path):
    annotator = start(folder_of(tmp_path, "[rules]\nmine = '[pos'", a_conllu=conllu([1])))
    assert "cycle" in annotator.bench.sentence.checks.toolTip()
    annotator.press("F7")
    panel = annotator.bench.results.currentWidget()
    assert "in the rule “mine”" in panel.notice.label.text()
    folder_of(tmp_path)
    annotator.click(panel.notice.button)
    assert (panel.notice.isVisible(), listed(annotator)) == (False, ["s"])
