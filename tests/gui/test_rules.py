"""The Rules tool."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog

from corpusgui.gui.rules_table import EXCEPTIONS, NAME
from tests.assist import toy_treebank as toy


def choose(annotator, button, title):
    next(action for action in button.menu().actions() if action.text().startswith(title)).trigger()
    annotator.settle()


@pytest.fixture
def tool(start, tmp_path, monkeypatch):
    (corpus := tmp_path / "toy.txt").write_text(toy.chunks(toy.trees(200)).replace("VB B-VP", "VB B-NP", 1))
    path, annotator = tmp_path / "toy.rules", start(corpus)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    annotator.do(">Parsing rules")
    panel = annotator.bench.results.currentWidget()
    choose(annotator, panel.grammar, "Learn from the chunks")
    return annotator, panel, path


def test_switching_editing_and_adding_change_the_file_and_the_score(tool):
    annotator, panel, path = tool
    learned = path.read_text()
    assert panel.summary.text().startswith("P 99.")
    annotator.click(panel.filter)
    annotator.type("[vp")
    annotator.qtbot.waitUntil(lambda: all("VP" in row.structure for row in panel.model.rows))
    for row in range(panel.model.size):
        box = panel.table.visualRect(panel.model.index(row, NAME))
        annotator.click(panel.table.viewport(), QPoint(box.left() + 10, box.center().y()))
    assert path.read_text().count("\noff r") == panel.model.size
    assert "(-" in panel.summary.text()
    annotator.click(panel.line)
    annotator.do('Ctrl+A|"mine: [VP VB"|Return')
    assert "] is missing" in panel.notice.label.text()
    annotator.do('"]"|Return')
    assert "\nmine: [VP VB]\n" in path.read_text()
    assert "(+" in panel.summary.text()
    annotator.do('End|" if first.word in {sees}"|Return')
    assert "\nmine: [VP VB] if first.word in {sees}\n" in path.read_text()
    for _ in range(panel.model.size + 1):
        choose(annotator, panel.grammar, "Undo")
    assert path.read_text() == learned


def test_an_exception_opens_in_the_concordance_and_is_mended_in_the_queue(tool):
    annotator, panel, _ = tool
    annotator.click_header(panel.table, EXCEPTIONS)
    annotator.click_row(panel.table, 0, EXCEPTIONS)
    annotator.click(panel.exceptions)
    assert annotator.bench.concordance.model.size == 1
    annotator.do(">Parsing rules")
    annotator.click(panel.examples)
    assert annotator.bench.concordance.model.size == 199
    annotator.do(">Parsing rules")
    choose(annotator, panel.review, "Exceptions")
    annotator.click_row(annotator.bench.results.currentWidget().table, 0)
    annotator.press("A")
    annotator.do(">Parsing rules")
    assert panel.summary.text().startswith("P 100.00 (+")
