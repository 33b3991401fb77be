import contextlib
import queue

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui.assist.suggestions import Suggestion
from corpusgui.gui import review, review_panel
from corpusgui.gui.cells import Cell
from corpusgui.gui.tasks import ProgressStrip
from corpusgui.model import edits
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
    assert desk.number == first.examples[0][0]
    annotator.click_row(panel.table, 1)
    annotator.press("D")
    assert not (tmp_path / "corpus/.corpusgui").exists()


def test_after_an_undo_the_next_key_is_for_the_sentence_on_show(reviewer):
    annotator, panel = reviewer
    annotator.press("A", "A", "Ctrl+Z")
    assert annotator.bench.desk.number == panel.queue[1].number
    annotator.press("D")
    assert panel.queue.states[:3] == ["accepted", "dismissed", "open"]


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


class Gradual:
    """Rankings that arrive when the test says. A row is a sentence, an attribute of its first word, and a score."""

    def __init__(self, annotator, monkeypatch):
        self.annotator, self._coming = annotator, queue.Queue()
        self._sentences = regular.sentences()
        monkeypatch.setattr(review_panel, "rankings", self._rankings)
        self.press("Shift+F8")
        self.panel = annotator.bench.results.currentWidget()

    def _rankings(self, *arguments):
        while True:
            arguments[-1].check()
            with contextlib.suppress(queue.Empty):
                if (ranking := self._coming.get(timeout=0.01)) is None:
                    return
                yield ranking
                self._coming.task_done()

    def _suggestion(self, number, attribute, score):
        current = self._sentences[number][0][{"upos": 2, "xpos": 3}[attribute]]
        return Suggestion(number, 0, attribute, current, "NEW", score, f"{attribute} {number}", [(number + 1, 0)])

    def settle(self):
        for _ in range(3):
            self.annotator.qtbot.wait(1)
            self.annotator.qtbot.waitUntil(lambda: len(self.annotator.window.tasks.running) <= 1)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
            self.settle()

    def arrive(self, *ranking):
        self._coming.put([self._suggestion(*own) for own in ranking])
        self.annotator.qtbot.waitUntil(lambda: not self._coming.unfinished_tasks)
        self.settle()

    def end(self):
        self._coming.put(None)
        self.annotator.settle()

    def listed(self):
        model = self.panel.table.model()
        return [self.panel.queue[row].reason for row in model.rows[: model.rowCount()]]


@pytest.fixture
def gradual(start, tmp_path, monkeypatch):
    return Gradual(start(regular.write(tmp_path / "corpus", regular.sentences())), monkeypatch)


TAGS = [(number, "upos", 0.8 - number / 100) for number in range(60)]


def test_later_layers_join_below_what_has_been_seen(gradual):
    annotator, panel = gradual.annotator, gradual.panel
    gradual.arrive(*TAGS)
    gradual.press("A", "D", "S", "Shift+Down")
    assert panel.summary.text() == "Likely errors: 58 of 60 left, more to come"
    seen = gradual.listed()[: panel.table.rowAt(panel.table.viewport().height() - 1) + 1]
    gradual.arrive((3, "xpos", 0.99), (100, "xpos", 0.9), *TAGS[4:40], (101, "xpos", 0.1))
    gradual.end()
    assert gradual.listed()[: len(seen) + 1] == [*seen, "xpos 100"]
    assert gradual.listed()[-1] == "xpos 101"
    assert "xpos 3" not in gradual.listed()
    assert annotator.column(panel.table, 3)[:4] == ["✓ accepted", "✕ dismissed", "skipped", "0.77"]
    annotator.press("A")
    corpus = annotator.bench.desk.corpus
    assert [number for number in range(150) if "NEW" in corpus.sentence(number).column("upos")] == [0, 3, 4]
    assert "more to come" not in panel.summary.text()


def test_like_rows_neither_come_nor_go_under_the_cursor(gradual):
    gradual.arrive(*TAGS)
    gradual.press("L")
    alike = gradual.listed()
    gradual.arrive((149, "xpos", 0.9), *TAGS[:2], *((number, "upos", 0.1) for number in range(60, 140)))
    assert gradual.listed() == alike
    gradual.press("Shift+A")
    gradual.arrive((149, "xpos", 0.9))
    gradual.end()
    assert gradual.annotator.bench.desk.history[0].sentences == len(alike) > 2
    assert {*alike, "xpos 149"} <= set(gradual.listed())


def test_late_rows_follow_the_edits_made_meanwhile(gradual):
    annotator, panel, corpus = gradual.annotator, gradual.panel, gradual.annotator.bench.desk.corpus
    gradual.arrive((0, "upos", 0.9))
    corpus.edit(5, lambda sentence: edits.set_attribute(sentence, 0, "xpos", "mine"))
    corpus.split_sentence(2, 2)
    gradual.arrive((0, "upos", 0.9), (5, "xpos", 0.8), (6, "xpos", 0.7))
    gradual.end()
    assert annotator.column(panel.table, 3) == ["0.90", "changed", "0.70"]
    annotator.press("S", "A")
    assert (corpus.sentence(7).id, corpus.sentence(7).column("xpos")[0]) == ("s6", "NEW")


def test_the_first_rows_leave_alone_a_sentence_being_worked_on(gradual):
    gradual.press("Ctrl+L")
    gradual.arrive((9, "upos", 0.9))
    gradual.end()
    assert (gradual.annotator.bench.desk.number, gradual.panel.reason.text()) == (0, "upos 9")


def test_cancelling_keeps_what_has_arrived(gradual):
    annotator, panel = gradual.annotator, gradual.panel
    gradual.arrive(*TAGS)
    strip = annotator.window.findChild(ProgressStrip)
    annotator.qtbot.waitUntil(lambda: strip.isVisible() and strip._shown in annotator.window.tasks.running)
    annotator.click(strip.cancel)
    assert panel.notice.label.text() == "The list is incomplete. Cancelled."
    annotator.press("A")
    assert panel.summary.text() == "Likely errors: 59 of 60 left"


def test_the_doubted_feature_is_selected_and_the_buttons_stay_put(start, tmp_path):
    rows = regular.sentences()
    annotator = start(regular.write(tmp_path / "corpus", rows))
    nouns = [(n, t) for n, own in enumerate(rows) for t, row in enumerate(own) if row[0] in ("mako", "tilos")]
    found = [Suggestion(n, t, "feats", rows[n][t][4], "_", 0.5, "") for n, t in nouns]
    panel = review.offer(annotator.window, "Tool", found)
    annotator.settle()
    assert annotator.bench.desk.selection == Cell(nouns[0][1], "feats.Count")
    place = panel.accept.pos()
    annotator.press("Shift+D")
    annotator.click_row(panel.table, 0)
    assert (panel.like.text(), panel.dismiss.text(), panel.accept.pos()) == ("Alike (L)", "Restore (D)", place)
