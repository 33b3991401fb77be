"""Comparing and settling conflicts in the window."""

from PySide6.QtWidgets import QFileDialog

from corpusgui.gui.cells import Cell
from tests.assist.test_merging import BASE, A, B, C, conllu
from tests.cli.test_comparing import diverged

OTHER = conllu(A.replace("down/ADV/3", "down/ADP/2"), B, C.replace("NOUN", "X"))


def compared(start, tmp_path, monkeypatch):
    (tmp_path / "gold.conllu").write_bytes(BASE)
    (tmp_path / "parsed.conllu").write_bytes(OTHER)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "parsed.conllu"), ""))
    annotator = start(tmp_path / "gold.conllu")
    annotator.do(">Compare with a file")
    return annotator, annotator.bench.results.currentWidget()


def test_both_trees_are_drawn_and_either_is_taken(start, tmp_path, monkeypatch):
    annotator, panel = compared(start, tmp_path, monkeypatch)
    assert annotator.column(panel.table, 0) == ["a", "c"]
    drawn = [{text.cell: text.text for text in side.canvas.drawing.texts} for side in panel.trees.sides]
    assert [own[Cell(3, "upos")] for own in drawn] == ["ADV", "ADP"]
    annotator.click(panel.trees.sides[1].take)
    annotator.press("2", "Ctrl+S")
    assert (tmp_path / "gold.conllu").read_bytes() == OTHER
    annotator.press("Ctrl+Z")
    annotator.click_row(panel.table, 0)
    annotator.press("1", "Ctrl+S")
    assert (tmp_path / "gold.conllu").read_bytes() == BASE
    assert annotator.column(panel.table, 1) == ["✓ 1", "✓ 1"]
    annotator.bench.results.close_tab()
    assert annotator.bench.sentence.isVisible()


def test_a_cell_of_the_confusion_table_opens_its_sentences(start, tmp_path, monkeypatch):
    annotator, panel = compared(start, tmp_path, monkeypatch)
    annotator.click(panel.views, panel.views.tabRect(2).center())
    table = panel.confusions.table
    annotator.click_row(table, annotator.column(table, 0).index("NOUN"), panel.confusions.model.headers.index("→X"))
    annotator.press("Return")
    assert panel.table.isVisible()
    assert annotator.column(panel.table, 0) == ["c"]


def test_unsaved_edits_against_the_saved_files(start, tmp_path):
    (tmp_path / "a.conllu").write_bytes(BASE)
    annotator = start(tmp_path / "a.conllu")
    annotator.correct(Cell(1, "upos"), "VERB")
    annotator.do(">Compare with the saved")
    panel = annotator.bench.results.currentWidget()
    assert annotator.column(panel.table, 2) == ["cat: upos VERB → NOUN"]
    annotator.press("2")
    assert annotator.bench.desk.corpus.sentence(0).column("upos")[1] == "NOUN"


def test_a_conflict_is_settled_by_a_third_value(start, tmp_path):
    ours, theirs, third = (conllu(A.replace("NOUN", tag)) for tag in ("X", "ADJ", "VERB"))
    diverged(tmp_path, {"a.conllu": (conllu(A), ours, theirs)})
    annotator = start(tmp_path)
    annotator.do(">Settle merge")
    panel = annotator.bench.results.currentWidget()
    annotator.click(panel.edit)
    annotator.correct(Cell(1, "upos"), "VERB")
    annotator.click(panel.keep)
    annotator.press("Ctrl+S")
    assert (tmp_path / "a.conllu").read_bytes() == third


def test_conflicts_are_counted_down_and_an_undo_opens_one_again(start, tmp_path):
    theirs = [own.replace("NOUN", "ADJ") for own in (A, B)]
    diverged(tmp_path, {"a.conllu": (BASE, conllu(A.replace("NOUN", "X"), C), conllu(*theirs, C))})
    annotator = start(tmp_path)
    annotator.do(">Settle merge")
    panel = annotator.bench.results.currentWidget()
    assert (panel.summary.text(), annotator.column(panel.table, 1)) == ("2 conflicts to settle.", ["", ""])
    annotator.press("2", "1")
    assert (panel.summary.text(), annotator.column(panel.table, 1)) == ("0 conflicts to settle.", ["✓ 2", "✓ 1"])
    annotator.press("Ctrl+Z")
    assert (panel.summary.text(), annotator.column(panel.table, 1)) == ("1 conflict to settle.", ["✓ 2", ""])
    annotator.press("1", "Ctrl+S")
    assert (tmp_path / "a.conllu").read_bytes() == conllu(theirs[0], C)


def test_a_cycle_from_a_git_merge_is_settled(start, tmp_path):
    ours, theirs = A.replace("cat/NOUN/3", "cat/NOUN/4"), A.replace("down/ADV/3", "down/ADV/2")
    diverged(tmp_path, {"a.conllu": (BASE, conllu(ours, B), conllu(theirs, B, C))})
    annotator = start(tmp_path)
    annotator.do(">Settle merge")
    assert "cycle" in annotator.bench.results.currentWidget().note.text()
    annotator.press("2", "Ctrl+S")
    assert (tmp_path / "a.conllu").read_bytes() == conllu(theirs, B)
