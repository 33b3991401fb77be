"""Reopening, editing, and the longest stall of the UI thread during each job. Use a real or virtual display."""

import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import time

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

import corpusgui
from corpusgui.corpus.bookmarks import Search
from corpusgui.gui import application, kwic
from corpusgui.gui.cells import Cell
from corpusgui.gui.window import Window
from tests.benchmarks.common import Bench, report, timed

# The real start-up, until the corpus is drawn.
REOPEN = """
import os, sys
from corpusgui.cli.main import main
from corpusgui.gui.canvas import Canvas
paint = Canvas.paintEvent
def painted(self, event):
    paint(self, event)
    if self.drawing:
        import psutil
        print(psutil.Process().memory_info().rss // 10**6, flush=True)
        os._exit(0)
Canvas.paintEvent = painted
main(sys.argv[1:])
"""


def reopen(name, path):
    corpusgui.open(path).close()
    seconds, memory = timed(subprocess.check_output, [sys.executable, "-c", REOPEN, path])
    report(f"reopening {name}, to a drawn window", seconds, note=f"{int(memory)} MB")


def in_many_files(path, folder, count):
    if not folder.exists():
        folder.mkdir()
        sentences = path.read_bytes().split(b"\n\n")[:-1]
        for number in range(count):
            own = sentences[number * len(sentences) // count : (number + 1) * len(sentences) // count]
            (folder / f"{number:05}.conllu").write_bytes(b"\n\n".join([*own, b""]))
    return folder


def edits(path):
    times, rng = [], random.Random(1)
    with corpusgui.open(path) as corpus:
        for step in range(200):
            seconds, _ = timed(
                corpus.edit, rng.randrange(len(corpus)), corpusgui.edits.set_attribute, 0, "lemma", "zq-new"
            )
            search, hits = timed(corpus.search, '[lemma="zq-new"]')
            assert len(hits) == step + 1
            times.append(seconds + search)
        corpus.discard()
    report(
        "one edit, journalled and found by a search",
        statistics.median(times),
        note=f"first {times[0] * 1000:.0f} ms, worst of 200 {max(times) * 1000:.0f} ms",
    )


def longest_stall(window, name, start, each_tick=None, ticks=0):
    """Runs a job to its end while a timer notes the longest wait between two turns of the event loop."""
    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    moments, idle = [time.perf_counter()], []

    def tick():
        moments.append(time.perf_counter())
        if each_tick:
            each_tick()
        idle[:] = [] if window.tasks.running else [*idle, 1]
        if len(idle) > max(ticks, 5):
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(0, start)
    loop.exec()
    timer.stop()
    stall = max(b - a for a, b in itertools.pairwise(moments))
    report(f"longest stall: {name}", stall, note=f"job {moments[-1] - moments[0]:.2f} s")


def stalls(bench, path):
    qt = QApplication([])
    application.prepare_interpreter()
    window, rng = Window(), random.Random(1)
    window.show()
    qt.processEvents()
    bench.clear_cache()
    longest_stall(window, "indexing and opening", lambda: window.open(path))
    work = window.bench
    concordance, desk = work.concordance, work.desk
    bar = concordance.table.verticalScrollBar()

    def scroll():
        bar.setValue(rng.randrange(bar.maximum()))

    longest_stall(window, "a search with a hit for every token", lambda: work.search(Search("[]")))
    longest_stall(window, "a search with 1.7 million hits", lambda: work.search(Search('[pos="NOUN"]')))
    longest_stall(window, "jumping about in them", lambda: None, scroll, ticks=100)
    longest_stall(window, "sorting them", lambda: concordance.sort(kwic.AFTER), scroll)
    longest_stall(window, "opening the list of lemmas", lambda: work.sentence.open_cell(Cell(0, "lemma")))
    longest_stall(window, "typing in it", lambda: work.picker.field.setText("e"))
    longest_stall(window, "an edit", lambda: desk.edit(Cell(0, "upos").edit("SYM")))
    longest_stall(window, "saving", window.save, scroll)
    longest_stall(window, "undo", desk.undo)
    longest_stall(window, "saving again", window.save)
    hits, out = concordance.model.hits[:300_000], bench.work / "export"
    longest_stall(
        window,
        "exporting hits, while scrolling",
        lambda: desk.read("", lambda p: hits.export(out, "csv", p), bool),
        scroll,
    )
    export = desk.corpus.export
    longest_stall(
        window,
        "exporting XML, while scrolling",
        lambda: desk.read("", lambda p: export(out, "xml", documents=range(300), progress=p), bool),
        scroll,
    )
    longest_stall(
        window, "a slow query, while scrolling", lambda: work.search(Search('[word=".*(.)\\1.*"] []* [] </s>')), scroll
    )
    window.close()


def main():
    bench = Bench(__doc__)
    path = shutil.copyfile(bench.corpus(), bench.work / "edited.conllu")
    os.sync()
    reopen("one file", path)
    reopen("4,000 files", in_many_files(path, bench.work / f"{bench.corpus().stem}-files", 4000))
    edits(path)
    stalls(bench, path)


if __name__ == "__main__":
    main()
