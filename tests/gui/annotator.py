"""Drives the window as a person would: with the mouse and the keys, and by what is on the screen."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from corpusgui.gui.cells import Cell
from corpusgui.gui.exports import ExportDialog

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Annotator:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def bench(self):
        return self.window.bench

    @property
    def canvas(self):
        return self.bench.sentence.canvas

    def settle(self):
        for _ in range(3):
            self.qtbot.wait(1)
            self.qtbot.waitUntil(lambda: not self.window.tasks.running or self.shown(QMessageBox), timeout=60_000)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClicks(QApplication.focusWidget(), character)
            else:
                event = QInputMethodEvent()
                event.setCommitString(character)
                QApplication.sendEvent(QApplication.focusWidget(), event)

    def compose(self, text):
        """As an input method does before the text is committed."""
        QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(text, []))

    def do(self, steps):
        """Keys, "text to type" and >commands to find in the palette, with bars between them."""
        for step in steps.split("|"):
            if step.startswith(">"):
                self.do(f'Ctrl+P|"{step[1:]}"|Return')
            elif step.startswith('"'):
                self.type(step[1:-1])
                self.settle()
            else:
                self.press(step)

    def go_to(self, number, token):
        self.bench.desk.show(number)
        self.bench.desk.select(Cell(token, "word"))
        self.press("Ctrl+L")

    def refusal(self):
        notice = self.bench.sentence.notice
        return notice.label.text() if notice.isVisible() else ""

    def click(self, widget, point=None):
        QTest.mouseClick(widget, LEFT, PLAIN, point or widget.rect().center())
        self.settle()

    def click_row(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def click_header(self, view, column):
        header = view.horizontalHeader()
        self.click(
            header.viewport(), QPoint(header.sectionViewportPosition(column) + header.sectionSize(column) // 2, 8)
        )

    def select(self, combo, text):
        row = next(row for row in range(combo.count()) if combo.itemText(row).startswith(text))
        combo.showPopup()
        combo.view().setCurrentIndex(combo.model().index(row, 0))
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        self.come_back()

    def search(self, query):
        self.press("Ctrl+F")
        self.type(query)
        self.press("Return")

    def column(self, view, column):
        return [view.model().index(row, column).data() for row in range(view.model().rowCount())]

    def hits(self, column):
        return self.column(self.bench.concordance.table, column)

    def drawn(self, cell):
        return next(text.text for text in self.canvas.drawing.texts if text.cell == cell)

    def point(self, cell):
        self.canvas.reveal(cell)
        return self.canvas.rect_of(cell).center()

    def click_cell(self, cell):
        self.click(self.canvas.viewport(), self.point(cell))

    def correct(self, cell, typed):
        self.click_cell(cell)
        self.type(typed)
        self.press("Return")

    def offered(self):
        return self.column(self.bench.picker.list, 0)

    def drag(self, cell, target, let_go=True):
        viewport = self.canvas.viewport()
        QTest.mousePress(viewport, LEFT, PLAIN, self.point(cell))
        end = target if isinstance(target, QPoint) else self.point(target)
        for point in end + QPoint(0, 30), end:
            QTest.mouseMove(viewport, point)
        if let_go:
            QTest.mouseRelease(viewport, LEFT, PLAIN, end)
            self.settle()

    def shown(self, kind=QDialog):
        return next((dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()), None) is not None

    def dialog(self, kind):
        self.qtbot.waitUntil(lambda: self.shown(kind))
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    def answer(self, text):
        """Returns the question."""
        box = self.dialog(QMessageBox)
        question = box.text()
        QTest.mouseClick(next(button for button in box.buttons() if button.text() == text), LEFT)
        self.come_back()
        return question

    def export(self, path, part=None):
        dialog = self.dialog(ExportDialog)
        if part:
            self.select(dialog.part, part)
        dialog.file.selectAll()
        QTest.keyClicks(dialog.file, str(path))
        QTest.mouseClick(dialog.button, LEFT)
        self.come_back()

    def come_back(self):
        self.settle()
        if self.window.isVisible() and not self.shown():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
            self.settle()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def changed_lines(before, after):
    assert before.keys() == after.keys()
    pairs = (pair for name in before for pair in zip(before[name].split(b"\n"), after[name].split(b"\n"), strict=True))
    return [new.decode() for old, new in pairs if old != new]
