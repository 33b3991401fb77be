"""Does the main job in the real window, in the system's language, and prints as JSON what it saw on the way."""

import argparse
import json
import re
import shutil
import time
from pathlib import Path

from corpusgui.base import language

PASSED_OVER = {"quit", "close", "open_sample", "unpair", "enlarge", "undo", "redo", "repeat"}
PAIRS = {"source": "猫 が 鳥 を 見 た\n犬 が 猫 を 見 た\n", "target": "猫 看 鸟\n狗 看 猫\n"}


class Waiter:
    """The part of qtbot that an Annotator uses."""

    def wait(self, milliseconds):
        time.sleep(milliseconds / 1000)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def waitUntil(self, condition, timeout=10_000):
        end = time.monotonic() + timeout / 1000
        while not condition():
            assert time.monotonic() < end
            self.wait(2)


def main_job(user, folder):
    user.window.open(folder)
    user.settle()
    user.search('[pos="DET"] [pos="ADJ"]* @[pos="VERB"]')
    user.do('Down|"no"|Return|Ctrl+Z|Ctrl+Shift+Z|>Batch correction|"PROPN"|Return')  # English in either language.
    user.go_to(0, 2)
    user.do('Alt+Y|"Style=Rare"|Return|Ctrl+K|"c"|Return|Ctrl+N|"PER"|Return|Alt+R|Alt+C|Ctrl+S|Ctrl+E')
    user.export(folder.parent / "export.conllu")
    if user.shown():
        user.do("Return")
        user.come_back()
    user.press("Ctrl+Shift+E")
    user.export(folder.parent / "hits.csv")
    return len(user.bench.desk.history)


def stops(user, folder):
    """Yields a name whenever there is something new on the screen."""
    window = user.window
    window.open(folder)
    user.settle()
    user.search('[pos="NOUN"]')
    user.correct(Cell(0, "lemma"), "猫猫")
    yield "corpus"
    user.do("Ctrl+L|F2")
    yield "values"
    user.do("Esc|Ctrl+P")
    yield "palette"
    user.do("Esc")
    for name, (command, action) in window.commands.items():
        if name not in PASSED_OVER and not command.refusal and not name.startswith(("language", "layout", "zoom")):
            window.update_commands()
            action.trigger()
            yield name
    results = user.bench.results
    for name, run in {
        "sample": lambda: SampleDialog(user.bench.concordance, print).open(),
        "entry": lambda: user.bench.findChild(LexiconPanel).edit_entries(),
        "apply": lambda: user.bench.findChild(ParadigmPanel)._apply(),
        "groups": lambda: results.concordance.group_asked.emit("lemma"),
        "ranking": lambda: user.bench.search(Search("猫", "documents")),
        "comparison": window.commands["compare_saved"][1].trigger,
        "about a failure": lambda: ReportDialog(window, "").open(),
    }.items():
        run()
        yield name
    file = next(folder.glob("*.xml"))
    file.write_text(re.sub('lemma="[^"]*"', 'lemma="犬"', file.read_text("utf-8"), count=1), "utf-8")
    user.press("F5")
    user.bench.compare()
    yield "conflict"
    user.press("Ctrl+W")
    yield "unsaved edits"
    user.press("Ctrl+W")
    user.answer(language.tr("Keep for later"))
    window.commands["open_parallel"][1].trigger()
    dialog = user.dialog(PairDialog)
    for name, text in PAIRS.items():
        (folder.parent / name).write_text(text, encoding="utf-8")
        dialog.fields[name].setText(str(folder.parent / name))
    user.qtbot.waitUntil(dialog.isActiveWindow)
    user.do("Return")
    user.come_back()
    user.search("猫")
    yield "bilingual"
    window.commands["translate"][1].trigger()
    yield "translation"


def main(folder, is_whole, pictures):
    screen = {"name": "small", "x": 0, "y": 0, "width": 1366, "height": 728}
    (folder / "screen.json").write_text(json.dumps({"screens": [screen]}))
    app = QApplication(["corpusgui", "-platform", f"offscreen:configfile={folder / 'screen.json'}"])
    gui_language.translate_qt(app, gui_language.chosen())

    for name in "getOpenFileName", "getSaveFileName", "getExistingDirectory":
        setattr(QFileDialog, name, lambda *_, name=name, **__: ("", "") if "File" in name else "")
    window = Window()
    application.catch_errors(window)

    window.show()
    user, seen = Annotator(Waiter(), window), inspection.Inspection(window, pictures)
    user.come_back()
    seen.look("welcome", window)
    shutil.copytree(sample_folder(), folder / "sample")
    (folder / "日本語").mkdir()
    shutil.copy(folder / "sample" / "japanese.xml", folder / "日本語" / "文.xml")
    changes = main_job(user, folder / "sample")
    for name in stops(user, folder / "日本語") if is_whole else ():
        user.settle()
        dialog = user.dialog(QDialog) if user.shown() else None
        seen.look(name, dialog or app.activePopupWidget() or window)
        for own in filter(None, [app.activePopupWidget(), dialog]):
            own.close()
        user.come_back()
    seen.menus(window.menuBar(), window.menuBar().actions())
    print(json.dumps({"changes": changes, "failure": window.failure.label.text(), "early": early, **seen.found}))
    window.close()


if __name__ == "__main__":
    early = []
    language.install(lambda text: early.append(text) or "")
    from corpusgui.gui import application

    application.prepare()
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

    from corpusgui.corpus.bookmarks import Search
    from corpusgui.corpus.sample import sample_folder
    from corpusgui.gui import language as gui_language
    from corpusgui.gui.cells import Cell
    from corpusgui.gui.failure import ReportDialog
    from corpusgui.gui.hit_menu import SampleDialog
    from corpusgui.gui.lexicon import LexiconPanel
    from corpusgui.gui.pair_desk import PairDialog
    from corpusgui.gui.paradigm_panel import ParadigmPanel
    from corpusgui.gui.window import Window
    from tests.gui import inspection
    from tests.gui.annotator import Annotator

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--whole", action="store_true", help="go on from the main job to every tab and dialog")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each")
    main(*vars(parser.parse_args()).values())
