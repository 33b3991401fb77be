import pytest
from PySide6.QtTest import QTest

from corpusgui.gui.analysing_dialog import FromTextDialog
from corpusgui.gui.cells import Cell
from tests.assist.support import Programs, need
from tests.gui.annotator import LEFT

WRONG = """* 0 -1D 0/0 0
東京都\t名詞,一般,*,*,*,*,東京都,トウキョウト,トーキョート
に\t助詞,副詞化,*,*,*,*,に,ニ,ニ
行っ\t動詞,自立,*,*,五段・カ行促音便,連用タ接続,行く,イッ,イッ
た\t助動詞,*,*,*,特殊・タ,基本形,た,タ,タ
EOS
"""


@pytest.fixture
def annotator(start, tmp_path):
    need("mecab-ipadic")
    (tmp_path / "a.cabocha").write_text(WRONG + WRONG.replace("東京都", "猫"), "utf-8")
    return start(tmp_path / "a.cabocha")


def test_a_corpus_is_made_from_text_after_a_cancel_and_a_crash(start, tmp_path, monkeypatch, qtbot):
    programs, annotator = Programs(tmp_path, monkeypatch), start()
    programs.install("cabocha", "hang()")
    (tmp_path / "a.txt").write_text("猫だ。犬だ。", "utf-8")
    annotator.press("Ctrl+Alt+N")
    dialog = annotator.dialog(FromTextDialog)
    assert not dialog.button.isEnabled()
    QTest.keyClicks(dialog.text, str(tmp_path / "a.txt"))
    annotator.select(dialog.analyser, "CaboCha")
    QTest.mouseClick(dialog.button, LEFT)
    qtbot.waitUntil(lambda: len(programs.started) == 3, timeout=60_000)
    QTest.keySequence(dialog, "Esc")
    annotator.settle()
    assert dialog.notice.label.text() == "Cancelled." and programs.are_gone()
    programs.install("cabocha", "sys.exit('<b>no model')")
    annotator.click(dialog.button)
    assert "<b>no model" in dialog.notice.label.text() and not (tmp_path / "a.xml").exists()
    programs.install("cabocha", "for line in lines: lattice(line)")
    annotator.click(dialog.button)
    assert (annotator.bench.desk.corpus.path.name, annotator.bench.desk.sentence.words) == ("a.xml", ("猫", "だ", "。"))


def test_differences_are_accepted_one_by_one_and_undone(annotator):
    desk = annotator.bench.desk
    before = desk.sentence
    annotator.press("Ctrl+Shift+A")
    panel = annotator.bench.results.currentWidget()
    assert annotator.column(panel.table, 3) == ["東京 | 都", "xpos 助詞-格助詞-一般"]
    annotator.press("Down", "Return")
    assert (desk.sentence.words[0], desk.sentence.column("pos")[1]) == ("東京都", "助詞-格助詞-一般")
    annotator.press("Return")
    assert desk.sentence.column("reading")[:2] == ("トウキョウ", "ト") and "agrees" in panel.table.empty_text
    annotator.press("Ctrl+Z", "Ctrl+Z")
    assert desk.sentence == before and len(annotator.column(panel.table, 0)) == 2
    annotator.press("Alt+Right")
    assert annotator.column(panel.table, 1) == ["猫", "に"]
    annotator.click(panel.accept_all)
    assert desk.sentence.column("reading")[0] == "ネコ" and not annotator.column(panel.table, 0)
    assert sum(entry.state == "done" for entry in desk.history) == 1


def test_another_tag_set_is_warned_of(start, tmp_path):
    need("mecab-ipadic")
    other = WRONG.replace("名詞,一般", "名詞,地名").replace("動詞,自立", "動詞,*").replace("助動詞,*", "接尾辞,*")
    (tmp_path / "a.cabocha").write_text(other + WRONG, "utf-8")
    annotator = start(tmp_path / "a.cabocha")
    annotator.press("Ctrl+Shift+A")
    summary = annotator.bench.results.currentWidget().summary
    assert "another tag set" in summary.text()
    annotator.press("Alt+Right")
    assert summary.text().startswith("2 differences. What rests")


def test_one_of_the_n_best_is_picked(annotator):
    annotator.press("Shift+F4")
    panel = annotator.bench.results.currentWidget()
    assert panel.table.empty_text.startswith("Select a word")
    annotator.click_cell(Cell(0, "xpos"))
    annotator.press("Esc")
    annotator.click_row(panel.table, annotator.column(panel.table, 1).index("東 | 京都"))
    annotator.press("Return")
    assert annotator.bench.desk.sentence.words == ("東", "京都", "に", "行っ", "た")
    annotator.press("Ctrl+Z")
    assert not annotator.bench.desk.corpus.unsaved
