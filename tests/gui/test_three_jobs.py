"""The tutorial's three recipes, in the window and then on the command line."""

import shlex

import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import corpusgui
from corpusgui.cli.main import main
from corpusgui.gui.analysing_dialog import FromTextDialog
from corpusgui.gui.cells import Cell
from corpusgui.model import trees
from tests.assist.support import need
from tests.cli.test_manual import examples
from tests.corpus.support import git
from tests.gui.annotator import LEFT
from tests.gui.test_batch import tool, typed


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    def run(name):
        monkeypatch.chdir(tmp_path)
        [commands] = [own for own in examples("tutorial.md", "sh") if name in own]
        for line in commands.splitlines():
            assert main(shlex.split(line)[1:]) == 0, line

    return run


def bunsetsu_heads(path):
    with corpusgui.open(path) as corpus:
        sentence = corpus.sentence(0)
    return [head for head, _ in trees.chunk_arcs(sentence, sentence.layer("bunsetsu"))]


def test_japanese_text_becomes_a_corrected_treebank(start, tmp_path, recipe):
    need("ginza")
    (tmp_path / "nikki.txt").write_text("望遠鏡で泳いでいる少女を見た。猫が眠った。\n", "utf-8")
    user = start(tmp_path / "nikki.txt")
    dialog = user.dialog(FromTextDialog)
    assert dialog.analyser.currentText() == "GiNZA"
    user.click(dialog.button)
    user.come_back()
    assert user.bench.results.currentWidget() is user.bench.reader
    user.select(user.bench.sentence.arcs, "Arcs between bunsetsu")
    user.drag(Cell(0, "word"), Cell(7, "word"))
    user.do("Ctrl+Return|Ctrl+S|Ctrl+E")
    user.export(tmp_path / "window.xml")
    assert user.bench.desk.number == 1 and bunsetsu_heads(tmp_path / "window.xml") == [3, 2, 3, -1]
    user.press("Ctrl+W")
    (tmp_path / "nikki.conllu").unlink()
    recipe("nikki")
    assert bunsetsu_heads(tmp_path / "treebank.xml") == [3, 2, 3, -1]


def test_one_error_is_fixed_across_a_treebank_and_git_shows_nothing_else(start, copy_of, tmp_path, recipe):
    folder = copy_of("conllu/English-EWT").rename(tmp_path / "ewt")

    git(folder, "init")
    git(folder, "add", ".")
    lines = (line.split("\t") for path in folder.rglob("*.conllu") for line in path.read_text("utf-8").splitlines())
    wrong = sum(own[2].lower() == "e-mail" for own in lines if len(own) == 10)
    user = start(folder)
    user.search('[lemma="e-mail" %c]')
    panel = tool(user, "Ctrl+R")
    user.select(panel.form.lines[0].attribute, "lemma")
    typed(user, panel.form.lines[0].value, "email")
    user.click(panel.apply)
    user.do(">unsaved|Ctrl+S")
    diff = git(folder, "diff", "-U0").stdout
    old, new = ([line[1:].split("\t") for line in diff.splitlines() if line[0] == sign != line[1]] for sign in "-+")
    assert len(new) == wrong > 50 and new == [[*own[:2], "email", *own[3:]] for own in old]
    user.do("Ctrl+Z|Ctrl+S|Ctrl+W")
    assert git(folder, "diff").stdout == git(folder, "ls-files", "--others").stdout == ""
    recipe("ewt")
    assert git(folder, "diff", "-U0").stdout == diff


def test_a_table_by_speaker_and_a_figure_are_fit_for_print(start, copy_of, tmp_path, recipe):
    user = start(copy_of("xml/TEI-ParlaMint").rename(tmp_path / "parlamint"))
    user.search('[lemma="president"]')
    user.do(">Collocations")
    panel = user.bench.results.currentWidget()
    user.select(panel.each, "s_speaker")
    typed(user, panel.filter, "count>=2 lemma!=_")
    typed(user, panel.best, "3")
    user.press("Tab")
    menu = panel.columns.menu()
    menu.popup(panel.columns.mapToGlobal(panel.columns.rect().center()))
    for action in menu.actions():
        if action.data() not in ("lemma", "s_speaker", "count", "log_dice"):
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    QTest.keySequence(menu, "Esc")
    user.come_back()
    user.click(panel.exporter)
    user.export(tmp_path / "window.tex")
    user.click_row(panel.table, 0)
    user.do("Ctrl+A|Ctrl+C")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    speakers = [row[1] for row in copied[1:]]
    assert speakers == sorted(speakers) and max(map(speakers.count, speakers)) == 3 < len(speakers)

    user.click_row(panel.table, 0)
    user.do("Return|Ctrl+Shift+D")
    user.export(tmp_path / "tree.png", "The sentence for print")
    image = QImage(tmp_path / "tree.png").scaledToWidth(200)
    assert image.allGray() and image.pixelColor(0, 0).name() == "#ffffff"

    recipe("parlamint")
    window, command = (
        [line.removesuffix(r" \\").split(" & ") for line in (tmp_path / name).read_text("utf-8").splitlines()[5:-2]]
        for name in ("window.tex", "table.tex")
    )
    assert window == [[lemma, speaker, *numbers] for speaker, lemma, *numbers in command]
    assert [row[:3] for row in window] == [row[:3] for row in copied[1:]]
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
