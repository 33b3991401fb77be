"""Laying out and painting one sentence, made of a treebank's sentences joined under one root."""

import os
import statistics
import time
import timeit
from functools import partial

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

import corpusgui
from corpusgui.gui import items, lettering
from corpusgui.gui.application import prepare_interpreter
from corpusgui.gui.drawing import PAGE
from corpusgui.gui.layouts import lay_out
from corpusgui.gui.look import LAYOUTS, Look
from corpusgui.gui.window import Window
from tests.benchmarks.common import Bench, report

SIZES = {100: "30 ms", 1000: "100 ms", 20_000: ""}


def joined(sentences, size):
    """CoNLL-U with lemmas, tags, features, and the enhanced arcs between words."""
    rows = []
    for sentence in sentences:
        offset = len(rows)

        def moved(head, offset=offset):
            number = int(head) + offset if head != "0" else int(offset > 0)
            return str(number if number <= size else 1)

        columns = map(sentence.stored, ("word", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps"))
        for *values, head, relation, deps in zip(*columns, strict=True):
            arcs = [arc.partition(":") for arc in deps.split("|") if arc.partition(":")[0].isdecimal()]
            deps = "|".join(f"{moved(own)}:{name}" for own, _, name in arcs) or "_"
            rows.append("\t".join([str(len(rows) + 1), *values, moved(head), relation, deps, "_"]))
        if len(rows) >= size:
            break
    return "\n".join(rows[:size]).replace("\t1\troot", "\t1\tparataxis").replace("\t1:root", "\t1:parataxis") + "\n\n"


def settle(window):
    while window.tasks.running:
        QApplication.processEvents()
        time.sleep(0.005)
    QApplication.processEvents()


def shown(window, number, cold):
    """The UI thread's processor time, from asking for a sentence to having painted it."""
    items.enhanced_arcs.cache_clear()
    if cold:
        lettering.shared().sized.cache_clear()
    start = time.thread_time()
    window.bench.desk.show(number)
    window.bench.sentence.canvas.viewport().repaint()
    seconds = time.thread_time() - start
    settle(window)
    return seconds


def main():
    bench = Bench(__doc__)
    path = bench.work / "long-sentences.conllu"
    with corpusgui.open(bench.options.shared / "corpora" / bench.options.treebank) as corpus:
        path.write_text("".join(joined(corpus.sentences(), size) for size in SIZES), encoding="utf-8")
    application = QApplication([])
    prepare_interpreter()
    window = Window()
    window.resize(1366, 800)
    window.show()
    window.open(path)
    settle(window)
    for layout in LAYOUTS:
        window.commands[f"layout_{layout}"][1].trigger()
        for number, (size, target) in enumerate(SIZES.items()):
            cold, warm = (statistics.median(shown(window, number, c) for _ in range(5)) for c in (True, False))
            note = f"({cold * 1000:.0f} ms with every word new)" + f"  target {target}" * bool(target)
            report(f"{layout}: {size:,} tokens, read, checked, laid out and painted", warm, note=note)
    sentence = window.bench.desk.corpus.sentence(1)
    whole = partial(lay_out, sentence, "", Look(), 900, page=range(len(sentence)))
    times = timeit.repeat(whole, "import gc; gc.enable()", time.thread_time, repeat=5, number=1)
    report(f"arcs: all 1,000 tokens laid out at once, and not {PAGE} at a time", statistics.median(times))
    window.close()
    application.quit()


if __name__ == "__main__":
    main()
