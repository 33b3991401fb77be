"""What all tables share."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.annotator import LEFT
from tests.gui.test_batch import typed


def choose(user, table, title):
    point = QPoint(40, 10)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, table.viewport().mapToGlobal(point))
    QApplication.sendEvent(table.viewport(), event)
    menu = QApplication.activePopupWidget()
    [action] = [own for own in menu.actions() if own.text().replace("&", "").startswith(title)]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.come_back()


@pytest.mark.parametrize("steps", ['Ctrl+F|"[]"|Return', 'Ctrl+5|"cat OR 猫"|Return', "Ctrl+Shift+W", "Ctrl+Shift+L"])
def test_a_table_copies_and_exports_from_its_menu(annotator, tmp_path, steps):
    annotator.do(steps)
    table = annotator.bench.results.currentWidget().table
    annotator.click_row(table, 0, 1)
    annotator.press("End")
    choose(annotator, table, "Copy")
    choose(annotator, table, "Export the table")
    annotator.export(tmp_path / "a.json")
    rows = json.loads((tmp_path / "a.json").read_bytes())
    assert len(rows) == table.model().rowCount() > 1
    assert QApplication.clipboard().text().split("\t")[0] in rows[-1].values()


def test_a_list_of_counts_takes_the_room_and_gives_it_back(annotator):
    height = annotator.bench.sentence.height()
    annotator.press("Ctrl+Shift+L")
    panel = annotator.bench.results.currentWidget()
    assert not annotator.bench.splitters["work"].sizes()[1]
    everything = panel.rows
    typed(annotator, panel.filter, "count>=2 pos!=PUNCT")
    tag = everything.header.index("upos")
    assert list(panel.rows) == [row for row in everything if row[-1] >= 2 and row[tag] != "PUNCT"]
    annotator.do("Return|Return")
    assert annotator.bench.sentence.height() == height
