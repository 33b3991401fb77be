import pytest
from PySide6.QtCore import Qt

from corpusgui.gui.bilingual import BilingualPanel
from corpusgui.gui.pair_desk import PairDialog
from corpusgui.gui.pair_editor import PairEditor
from corpusgui.gui.translating import TranslationPanel
from corpusgui.model import edits
from tests.gui.annotator import Annotator
from tests.parallel.test_parallel import ROWS

pytest.importorskip("fugashi")


@pytest.fixture
def paired(start, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusgui.parallel.parsing.english_model", lambda: "")
    rows = [
        *ROWS,
        "象 が 虎 を 見 た 。 | the elephant saw the tiger .",
        "猫 が 鳥 を 見 た よ 。 | the kitten saw the bird .",
    ]
    user = start()
    user.window.commands["open_parallel"][1].trigger()
    dialog = user.dialog(PairDialog)
    for side, name in enumerate(("source", "target")):
        (tmp_path / name).write_text("".join(row.split(" | ")[side] + "\n" for row in rows), encoding="utf-8")
        dialog.fields[name].setText(str(tmp_path / name))
    user.qtbot.keyClick(dialog.fields["target"], Qt.Key.Key_Return)
    user.settle()
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    return user


def click_words(user, canvas, *words):
    for word in words:
        user.click(canvas, canvas.box(word).center().toPoint())
    user.settle()


def test_hits_have_their_translation_and_a_condition_on_it(paired):
    paired.search('"虎|よ"')
    panel = paired.bench.results.currentWidget()
    assert isinstance(panel, BilingualPanel)
    assert paired.column(panel.table, 2) == ["the elephant saw the tiger .", "the kitten saw the bird ."]
    assert panel.model.row(0).sides[1].marked == {4}
    paired.qtbot.keyClicks(panel.other, "kitten")
    paired.qtbot.waitUntil(lambda: panel.model.size == 1)
    paired.click_row(panel.table, 0)
    paired.settle()
    assert paired.bench.findChild(PairEditor).canvas.picture.trees[1].words[1] == "kitten"


def test_clicking_links_changes_the_translation_and_is_undone(paired):
    paired.window.commands["translate"][1].trigger()
    panel, canvas = paired.bench.findChild(TranslationPanel), paired.bench.findChild(PairEditor).canvas
    panel.input.setText("象")
    paired.qtbot.keyClick(panel.input, Qt.Key.Key_Return)
    paired.settle()
    assert str(panel.translation) == "the elephant"
    click_words(paired, panel.canvas, (1, 1))
    assert paired.bench.desk.number == 30
    upper, lower = canvas.ends((0, 1))
    paired.click(canvas, ((upper + lower) / 2).toPoint())
    paired.settle()
    assert (0, 1) not in canvas.picture.links and canvas.picture.is_firm
    click_words(paired, canvas, (0, 2), (1, 4), (1, 4), (0, 0))
    assert str(panel.translation) == "the tiger"
    for _ in range(3):
        paired.window.commands["undo"][1].trigger()
    paired.settle()
    assert str(panel.translation) == "the elephant" and not canvas.picture.is_firm


def test_another_example_is_chosen_from_the_menu(paired):
    paired.window.commands["translate"][1].trigger()
    panel = paired.bench.findChild(TranslationPanel)
    panel.input.setText("猫")
    paired.qtbot.keyClick(panel.input, Qt.Key.Key_Return)
    paired.settle()
    paired.click_row(panel.table, 0)
    menu = panel.another.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if "→  the kitten" in action.text()).trigger()
    paired.settle()
    assert str(panel.translation) == "the kitten"


def test_the_translation_is_corrected_in_a_second_window(paired):
    editor = paired.bench.findChild(PairEditor)
    paired.bench.desk.show(30)
    paired.settle()
    paired.click(editor.correct)
    other = Annotator(paired.qtbot, editor.other)
    other.settle()
    assert other.bench.desk.sentence.words[1] == "elephant"
    other.bench.desk.edit(lambda sentence: edits.set_attribute(sentence, 1, "word", "mammoth"))
    other.window.save()
    other.settle()
    other.window.close()
    paired.window.activateWindow()
    paired.qtbot.waitUntil(lambda: editor.canvas.picture.trees[1].words[1] == "mammoth")
