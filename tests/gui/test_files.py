import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from corpusgui.corpus import exporting
from corpusgui.gui.cells import Cell
from corpusgui.gui.conflicts import ConflictDialog
from corpusgui.gui.exports import ExportDialog
from corpusgui.gui.kwic import KEY, PLACE, TICK
from corpusgui.query import matcher
from tests.gui.annotator import LEFT, changed_lines, contents

LEMMA = Cell(2, "lemma")


def outside_change(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize(
    ("answer", "lines", "lemma"), [("Save", 1, "kitten"), ("Keep for later", 0, "kitten"), ("Discard", 0, "cat")]
)
def test_closing_asks_about_unsaved_edits(start, annotator, sample, answer, lines, lemma):
    original = contents(sample)
    annotator.correct(LEMMA, "kitten")
    assert annotator.column(annotator.bench.documents, 0)[0].startswith("●")
    annotator.press("Ctrl+Q")
    annotator.answer("Cancel")
    annotator.press("Ctrl+Q")
    assert "english.xml" in annotator.answer(answer)
    assert not annotator.window.isVisible()
    assert len(changed_lines(original, contents(sample))) == lines

    again = start()
    again.click_row(again.window.welcome.recent, 0)
    assert again.drawn(LEMMA) == lemma
    again.press("Ctrl+Z")
    assert again.drawn(LEMMA) == "cat"


def test_a_save_that_fails_says_why_and_keeps_the_edit(annotator, sample):
    annotator.correct(LEMMA, "kitten")
    (sample / "english.xml").chmod(0o444)
    annotator.press("Ctrl+Q")
    annotator.answer("Save")
    assert "english.xml is read-only" in annotator.window.notice.label.text()
    assert annotator.window.isVisible()
    assert annotator.drawn(LEMMA) == "kitten"


def test_an_outside_change_is_taken_up_and_edits_carry_on(annotator, sample):
    concordance = annotator.bench.concordance
    annotator.search('[lemma="cat"]')
    annotator.correct(LEMMA, "kitten")
    annotator.click_header(concordance.table, PLACE)
    annotator.click_row(concordance.table, 4, TICK)
    outside_change(sample / "english.xml", 'lemma="leaf"', 'lemma="Leaf"')
    outside_change(
        sample / "english.xml", "<sentence ", '<sentence id="new"><token n="1" word="fish"/></sentence><sentence '
    )
    annotator.press("F5")
    assert annotator.hits(PLACE) == ["en-8", "en-7", "en-4", "en-1"]
    assert [hit.sentence for hit in concordance.ticked()] == ["en-1"]
    assert annotator.drawn(LEMMA) == "kitten"


@pytest.mark.parametrize(("button", "lemma"), [("keep_mine", "kitten"), ("keep_theirs", "feline")])
def test_a_conflict_shows_both_versions(annotator, sample, button, lemma):
    annotator.correct(LEMMA, "kitten")
    outside_change(sample / "english.xml", 'lemma="cat"', 'lemma="feline"')
    annotator.press("F5")
    annotator.click(annotator.bench.conflicts.button)
    dialog = annotator.dialog(ConflictDialog)
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    annotator.come_back()
    annotator.press("Ctrl+S")
    dialog = annotator.dialog(ConflictDialog)
    assert [caption.text().split(" → ")[1] for caption in dialog.captions] == ["kitten", "feline"]
    QTest.mouseClick(getattr(dialog, button), LEFT)
    annotator.come_back()
    annotator.press("Ctrl+S")
    assert not annotator.bench.conflicts.isVisible()
    assert f'lemma="{lemma}"' in (sample / "english.xml").read_text(encoding="utf-8")


def test_the_window_survives_all_files_going_away(annotator, sample):
    annotator.search("cat")
    saved = contents(sample)
    for path in sample.iterdir():
        path.unlink()
    annotator.press("F5", "Alt+Right")
    assert annotator.hits(KEY) == []
    for name, data in saved.items():
        (sample / name).write_bytes(data)
    annotator.press("F5")
    annotator.search("cat")
    assert annotator.drawn(LEMMA) == "cat"


def test_a_malformed_file_is_named_and_the_rest_opens(start, sample, capsys):
    (sample / "<i>bad.conllu").write_text("# sent_id = 1\n1\tshort\n")
    annotator = start(sample)
    assert annotator.bench.problems.isVisible()
    assert annotator.bench.problems.label.text().startswith("<i>bad.conllu:2: expected 10 columns")
    assert "bad.conllu:2" in capsys.readouterr().err
    assert len(annotator.column(annotator.bench.documents, 0)) == 2


def test_a_folder_without_a_corpus_gets_a_message(start, tmp_path):
    window = start(tmp_path).window
    assert not window.has_corpus
    assert "No sentences were found" in window.notice.label.text()


def test_a_long_search_shows_progress_and_can_be_cancelled(annotator, qtbot, monkeypatch):
    def endless(*arguments):
        while True:
            arguments[-1].progress.report("Searching", 1, 2)
            time.sleep(0.005)

    annotator.search("fish")
    monkeypatch.setattr(matcher, "match", endless)
    QTest.mouseClick(annotator.bench.search_bar.button, LEFT)
    qtbot.waitUntil(annotator.window.progress.isVisible)
    annotator.click(annotator.window.progress.cancel)
    assert annotator.window.statusBar().currentMessage() == "Cancelled."
    assert annotator.hits(KEY) == ["fish"]


def test_a_corpus_that_does_not_open_leaves_the_present_one_as_it_is(annotator, tmp_path):
    annotator.search("fish")
    annotator.window.open(tmp_path)
    annotator.settle()
    assert annotator.window.notice.isVisible()
    assert annotator.hits(KEY) == ["fish"]


def test_edits_that_are_discarded_on_the_way_to_one_of_the_same_files_are_gone_there(annotator, sample):
    annotator.correct(LEMMA, "kitten")
    annotator.window.open(sample / "english.xml")
    annotator.answer("Discard")
    assert (len(annotator.bench.desk.corpus), annotator.drawn(LEMMA)) == (8, "cat")


def test_quitting_asks_before_it_stops_an_export(annotator, tmp_path, monkeypatch):
    def endless(*arguments):
        while True:
            arguments[-1].check()
            time.sleep(0.005)

    monkeypatch.setattr(exporting, "export", endless)
    annotator.press("Ctrl+E")
    QTest.mouseClick(annotator.dialog(ExportDialog).button, LEFT)
    annotator.window.close()
    assert "still being written" in annotator.answer("Stop it")
    assert not annotator.window.isVisible()
