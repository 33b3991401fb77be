"""Works the window for the benchmark of everything, and watches its event loop meanwhile."""

import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from corpusgui.corpus.bookmarks import Search
from corpusgui.corpus.operations import Set
from corpusgui.gui import application, batch, comparing, kwic, settings
from corpusgui.gui.cells import Cell
from corpusgui.gui.exports import ExportDialog
from corpusgui.gui.window import Window
from tests.benchmarks.everything_table import middle

_TICK = 4
_QUIET_TICKS = 4


class User:
    def __init__(self, case, clock):
        self.case, self._clock = case, clock
        self._application = QApplication([])
        application.prepare_interpreter()
        self.window, self._errors = Window(), []
        self.window.resize(1366, 768)
        self.window.show()
        self.window.tasks.failed.connect(self._errors.append)
        sys.excepthook = lambda kind, error, trace: self._errors.append(error)
        self.run([lambda _: self.window.activateWindow()])

    @property
    def bench(self):
        return self.window.bench

    def run(self, steps):
        """The seconds until the window was at rest, the longest stall, and the longest wait with no progress shown."""
        runs = [self._watched(step) for step in steps]
        if self._errors:
            raise self._errors.pop()
        return sum(run[0] for run in runs), max(run[1] for run in runs), max(run[2] for run in runs)

    def _watched(self, step):
        loop, timer = QEventLoop(), QTimer(interval=_TICK, timerType=Qt.TimerType.PreciseTimer)
        start = self._clock()
        last, stall, end, unshown, silence, quiet = (time.perf_counter(), time.process_time()), 0, None, 0, 0, 0

        def tick():
            nonlocal last, stall, end, unshown, silence, quiet
            now = time.perf_counter(), time.process_time()
            # On a busy machine, only the time in which some thread of ours ran counts: this one, or the GIL's holder.
            gap = now[0] - last[0] if self._clock is time.perf_counter else min(now[0] - last[0], now[1] - last[1])
            last, stall = now, max(stall, gap)
            if self.window.tasks.running or end is None or gap > 3 * _TICK / 1000:
                end, quiet = self._clock(), 0
                unshown = 0 if self.window.progress.isVisible() else unshown + gap
                silence = max(silence, unshown)
            elif (quiet := quiet + 1) > _QUIET_TICKS:
                loop.quit()
            if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
                box.buttons()[0].click()

        timer.timeout.connect(tick)
        QTimer.singleShot(0, lambda: self._do(step))
        timer.start()
        loop.exec()
        timer.stop()
        if not QApplication.activeModalWidget() and not QApplication.activePopupWidget():
            self.window.activateWindow()
            QApplication.processEvents()
        return end - start, stall, silence

    def _do(self, step):
        focus = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
        if callable(step):
            step(self)
        elif step.startswith(">"):
            action = self.window.commands[step[1:]][1]
            assert action.isEnabled(), step
            action.trigger()
        elif step.startswith('"') and step.isascii():
            QTest.keyClicks(focus, step[1:-1])
        elif step.startswith('"'):
            (event := QInputMethodEvent()).setCommitString(step[1:-1])
            QApplication.sendEvent(focus, event)
        else:
            QTest.keySequence(focus, QKeySequence(step))

    def open(self):
        self.window.open(Path(self.case.path).resolve())

    def search(self, text, mode="query"):
        self.bench.search(Search(text, mode))

    def go_to_middle(self):
        desk = self.bench.desk
        desk.show(middle(desk.corpus))
        desk.select(Cell(1, "word"))
        self.bench.sentence.canvas.setFocus()

    def close_others(self):
        for other in QApplication.topLevelWidgets():
            if other.isVisible() and other is not self.window:
                other.close()

    def sort(self):
        self.bench.concordance.sort(kwic.AFTER)

    def scroll(self):
        bar = self.bench.concordance.table.verticalScrollBar()
        bar.setValue(bar.maximum() // 2)

    def export(self, name):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, ExportDialog)
        dialog.file.selectAll()
        QTest.keyClicks(dialog.file, str(Path(name).resolve()))
        assert dialog.format.currentData() == name.rpartition(".")[2]
        dialog.button.click()

    def batch(self, attribute, value):
        batch.show(self.window, self.bench.concordance.model.hits, [Set(attribute, value)])

    def grow(self):
        panel = self.bench.results.currentWidget()
        panel.seeds.setText(f"{self.case.noun}, {self.case.other}")
        panel.recount()

    def compare(self, name):
        comparing.panel(self.window).compare_with(str(Path(name).resolve()))

    def train(self, target):
        panel = self.bench.results.currentWidget()
        panel.target.setCurrentText(target)
        panel.train.click()

    def pair(self):
        source, target = (str(Path(name).resolve()) for name in ("train.ja", "train.en"))
        settings.store("pairings", {source: {"source": source, "target": target, "by": ""}})
        self.window.open(Path(source))
