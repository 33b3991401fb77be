"""What survives closing the window, and an unexpected error."""

import json
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from corpusgui.base import files, workspace
from corpusgui.corpus.workers import executor
from corpusgui.gui import application, settings
from corpusgui.gui.cells import Cell
from corpusgui.gui.failure import ReportDialog, report
from corpusgui.gui.kwic import KEY
from corpusgui.gui.window import Window


def test_the_layout_the_search_and_the_hit_come_back(start, annotator, sample):
    annotator.search('[pos="NOUN"]')
    annotator.click_row(annotator.bench.concordance.table, 5, KEY)
    annotator.bench.splitters["whole"].moveSplitter(300, 1)
    sentence, keys = annotator.bench.desk.sentence, annotator.hits(KEY)
    sizes = annotator.bench.splitters["whole"].sizes()
    annotator.press("Ctrl+Q")
    again = start(sample)
    assert (again.bench.search_bar.field.text(), again.hits(KEY)) == ('[pos="NOUN"]', keys)
    assert again.bench.desk.sentence == sentence
    assert again.bench.desk.marked
    assert again.bench.splitters["whole"].sizes() == pytest.approx(sizes, abs=2)


def test_the_size_of_the_window_comes_back(start):
    user = start()
    user.window.resize(700, 560)
    user.press("Ctrl+Q")
    window = Window()
    assert window.size().toTuple() == (700, 560)
    window.close()


def test_the_sentence_is_found_again_after_its_files_changed(start, annotator, sample):
    annotator.bench.desk.show(len(annotator.bench.desk.corpus) - 2)
    sentence = annotator.bench.desk.sentence
    annotator.press("Ctrl+Q")
    (sample / "english.xml").unlink()
    assert start(sample).bench.desk.sentence == sentence


@pytest.mark.parametrize("place", ["x", [10**30, "", ["a", "no mode", [], ""]], [0, "", ["a", "query", [], "gone"]]])
def test_damaged_settings_are_passed_over(start, sample, place):
    for name, value in {"places": {str(sample): place}, "panels": {"work 2": ["a"]}, "geometry": "zz"}.items():
        settings.store(name, value)
    user = start(sample)
    assert user.bench.desk.sentence
    assert not (user.window.notice.isVisible() or user.window.failure.isVisible())


@pytest.mark.parametrize(("before", "kept"), [('{"other": 1}', {"other": 1}), ('{"oth', {}), ("3", {})])
def test_storing_a_setting_does_not_wait_for_the_disk(qtbot, monkeypatch, before, kept):
    (path := workspace.data_folder() / "window.json").write_text(before)
    is_free = threading.Event()
    monkeypatch.setattr(files, "_sync", lambda _: is_free.wait(10))
    for name in "ab":
        settings.push("recent", name, 8)
    assert (settings.load("recent", []), path.read_text()) == (["b", "a"], before)
    is_free.set()
    qtbot.waitUntil(lambda: path.read_text() == json.dumps(kept | {"recent": ["b", "a"]}))


def fail(*_):
    try:
        {}["private word"]
    except KeyError as error:
        raise RuntimeError("<b>broken</b>") from error


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["ui", "task", "thread"])
def test_an_unexpected_error_gives_a_report_and_loses_no_edit(annotator, sample, monkeypatch, where):
    window = annotator.window
    for module in sys, threading:
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    application.catch_errors(window)
    annotator.correct(Cell(2, "lemma"), "kitten")
    if where == "ui":
        QTimer.singleShot(0, fail)
    elif where == "task":
        annotator.bench.desk.write("", fail)
    else:
        threading.Thread(target=fail).start()
    annotator.qtbot.waitUntil(window.failure.isVisible)
    annotator.press("Ctrl+S")
    assert 'lemma="kitten"' in (sample / "english.xml").read_text(encoding="utf-8")
    annotator.click(window.failure.button)
    annotator.click((dialog := annotator.dialog(ReportDialog)).copy)
    text = QApplication.clipboard().text()
    assert text == dialog.text.toPlainText()
    assert text.endswith(", in fail\nRuntimeError: <b>broken</b>")
    assert "KeyError" in text
    assert "private" not in text
    dialog.reject()
    annotator.come_back()


def test_the_report_of_a_worker_has_its_places_and_no_other_message():
    code = "try: {}['private']\nexcept KeyError: b'private \\xff'.decode()"
    with pytest.raises(UnicodeDecodeError) as caught, executor(True, 1) as pool:
        pool.submit(exec, code).result()
    assert 'File "<string>", line 2' in report(caught.value)
    assert "private" not in report(caught.value)
