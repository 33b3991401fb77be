import pytest

from corpusgui.assist.suggestions import Suggestion
from corpusgui.gui import review
from corpusgui.gui.cells import Cell
from tests.assist import regular
from tests.gui.annotator import changed_lines, contents


@pytest.fixture
def reviewer(start, tmp_path):
    annotator = start(regular.mistagged(tmp_path / "corpus"))
    annotator.press("Shift+F8")
    return annotator, annotator.bench.results.currentWidget()


def test_one_key_each_accepts_dismisses_and_skips(reviewer, tmp_path):
    annotator, panel = reviewer
    desk, before = annotator.bench.desk, (tmp_path / "corpus/text.conllu").read_bytes()
    first = panel.queue[0]
    assert (desk.number, desk.selection) == (first.number, Cell(first.token, "upos"))
    assert annotator.column(panel.table, 2)[:4] == ["QUAL → LINK"] * 4
    assert panel.reason.text() == first.reason
    assert annotator.column(panel.examples, 1)[0] == "LINK"
    annotator.press("A", "D", "S")
    assert annotator.column(panel.table, 3)[:3] == ["✓ accepted", "✕ dismissed", "skipped"]
    assert desk.number == panel.queue[3].number
    annotator.press("Ctrl+Z")
    assert panel.queue.states[:2] == ["open", "dismissed"]
    assert (tmp_path / "corpus/text.conllu").read_bytes() == before
    assert len(contents(tmp_path / "corpus/.corpusgui")) == 2
    annotator.click_row(panel.examples, 0)
    assert desk.number == panel.queue[3].examples[0][0]
    annotator.click_row(panel.table, 1)
    annotator.press("D")
    assert not (tmp_path / "corpus/.corpusgui").exists()


def test_like_items_are_one_change(reviewer, tmp_path):
    annotator, panel = reviewer
    before = contents(tmp_path / "corpus")
    annotator.click_row(panel.table, next(row for row in range(4) if panel.queue[row].number == 10))
    annotator.press("L")
    assert panel.table.model().rowCount() == 3
    annotator.press("Shift+A", "Ctrl+S")
    assert annotator.bench.desk.number == 40
    assert [entry.name for entry in annotator.bench.desk.history] == ["ga: upos QUAL → LINK, 3 times"]
    assert [line.split("\t")[3] for line in changed_lines(before, contents(tmp_path / "corpus"))] == ["LINK"] * 3


def test_a_row_that_was_corrected_otherwise_cannot_be_accepted(reviewer):
    annotator, panel = reviewer
    first = panel.queue[0]
    annotator.correct(Cell(first.token, "upos"), "ACT")
    annotator.click_row(panel.table, 0)
    annotator.press("A")
    assert annotator.column(panel.table, 3)[0] == "changed"
    assert annotator.bench.desk.corpus.sentence(first.number).column("upos")[first.token] == "ACT"


def test_another_tool_s_refused_suggestion_is_explained(start, tmp_path):
    annotator = start(regular.mistagged(tmp_path / "corpus"))
    last = len(annotator.bench.desk.sentence) - 1
    panel = review.offer(annotator.window, "Tool", [Suggestion(0, last, "head", "0", "1", 0.5, "<b>Why</b>")])
    annotator.settle()
    annotator.press("A")
    assert "cycle" in panel.notice.label.text()
    assert panel.summary.text() == "Tool: 1 of 1 left"


def test_the_menu_ranks_one_attribute_without_the_dismissed(reviewer):
    annotator, panel = reviewer
    dismissed = panel.queue[0].number
    annotator.press("D")
    panel.menu.popup(panel.find_in.mapToGlobal(panel.find_in.rect().center()))
    upos = next(action for action in panel.menu.actions() if action.text() == "upos")
    annotator.click(panel.menu, panel.menu.actionGeometry(upos).center())
    assert panel.summary.text().startswith("Likely errors in upos:")
    assert {own.number for own in panel.queue.suggestions[:3]} == {10, 20, 30, 40} - {dismissed}
