"""Makes a new stored set with the present version: `python -m tests.stored.make NAME`.

Add one whenever a stored format changes, and never make an old one again. The annotation is model-labelled.
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import corpusgui
from corpusgui import Subcorpus, Suggestion, edits, rules
from corpusgui.assist.paradigm_decisions import Decisions
from corpusgui.corpus.bookmarks import Search
from corpusgui.corpus.sample import sample_folder
from tests.assist import toy_treebank
from tests.corpus.support import ANTS, BEES, CATS, DOGS, OWLS, sentence, tag, write
from tests.stored import moving

PROJECT = """\
[reading]
exclude = ["*.ja", "*.en"]

[reading.files."*.mecab"]
encoding = "cp932"

[mapping]
root = "notebook"
sentence = "line"
token = "w"
word = "."
lemma = "@base"

[tagsets]
span = ["ANIMAL"]

[rules]
"Two verbs in a row" = '[word="hunt" & pos="VERB"] @[pos="VERB"]'

[checks]
ignore = ["spacing", "crossing"]

[keys]
P = "upos=PROPN"
"""
MECAB = "雨\t名詞,一般,*,*,*,*,雨,アメ,アメ\nだ\t助動詞,*,*,*,特殊・ダ,基本形,だ,ダ,ダ\nEOS\n"


def write_corpus(folder):
    shutil.copytree(sample_folder(), folder)
    write(folder / "a.conllu", CATS, DOGS, OWLS)
    write(folder / "b.conllu", BEES, ANTS, sentence("rain falls grass grows", "b3"))
    write(folder / "mapped.xml", '<notebook><line><w base="goose">Geese</w> <w>fly</w></line></notebook>\n')
    write(folder / "pairs.ja", "猫 が 寝る\n犬 が 走る\n")
    write(folder / "pairs.en", "cats sleep\ndogs run\n")
    write(folder / "corpusgui.toml", PROJECT)
    (folder / "rain.mecab").write_bytes(MECAB.encode("cp932"))


def edit(folder):
    with corpusgui.open(folder) as corpus:
        tag(corpus, 0)
        corpus.split_sentence(5, 2)
        corpus.set_note(0, "Is it a pun?\nAsk 田中.")
        corpus.set_checked(1)
        corpus.edit(corpus.search('"small"')[0].number, edits.set_attribute, 1, "lemma", "little")
        corpus.save()
        corpus.replace('"hunt|late" :: match.s_id = "a3"', {"pos": "VERB"})
        corpus.split_sentence(3, 1)
        corpus.set_note(2, "Not saved yet")
        tag(corpus, 1, "ADJ")
        corpus.undo()
        corpusgui.ReviewQueue(corpus, [Suggestion(0, 2, "pos", "NOUN", "PRON", 0.9, "")]).dismiss([0])
        corpus.bookmarks.set_subcorpus("insects", Subcorpus("paths", ("b.conllu",)))
        corpus.bookmarks.set_search("chasing", Search("CHASE", "text", ("fold_case",), "insects"))
    Decisions(accepted=("NULL ed ing",), rejected=("er",)).keep(folder)
    with corpusgui.Parallel(folder / "pairs.ja", folder / "pairs.en") as parallel:
        parallel.set_links({0: [(0, 0), (2, 1)]})
        parallel.source.save()
        parallel.set_links({1: [(2, 1)]})


def learn(folder):
    write(folder / "toy.ptb", toy_treebank.brackets(toy_treebank.trees(30)))
    with corpusgui.open(folder / "toy.ptb") as corpus:
        rules.write_grammar(rules.learn(corpus, "phrases"), folder / "toy.rules")
        for learner in "crf", "maxent", "svm":
            corpusgui.train(corpus, "pos", learner, held_out=0)[0].save(folder / f"{learner}.model")


def use_window(folder):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication
    from pytestqt.qt_compat import qt_api
    from pytestqt.qtbot import QtBot

    from corpusgui.gui import settings
    from corpusgui.gui.window import Window
    from tests.gui.annotator import Annotator

    qt_api.set_qt_api("pyside6")
    application, window = QApplication([]), Window()
    annotator = Annotator(QtBot(None), window)
    window.show()
    window.activateWindow()
    window.open(folder)
    annotator.settle()
    annotator.search('"crumbs"')
    annotator.press("Ctrl++")
    while window.isVisible() and not window.close():
        annotator.settle()
        if window.isVisible():
            annotator.answer("Keep for later")
    application.quit()
    QtBot(None).waitUntil(lambda: not settings._unwritten)


def main(name):
    with TemporaryDirectory() as scratch:
        made, home = Path(scratch, "made").resolve(), Path(scratch, "home")
        os.environ.update(CORPUSGUI_HOME=str(home), CORPUSGUI_AUTHOR="tester")
        write_corpus(made / "corpus")
        edit(made / "corpus")
        learn(made)
        use_window(made / "corpus")
        target = shutil.copytree(made, Path(__file__).with_name(name))
        moving.move(home / "data", str(made / "corpus"), target / "data", moving.ROOT)


if __name__ == "__main__":
    main(sys.argv[1])
