import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui import edits
from corpusgui.gui import batch
from corpusgui.gui.batch import NEW, OLD
from corpusgui.gui.batch_hint import Hint
from corpusgui.gui.cells import Cell
from corpusgui.gui.kwic import KEY, TAG, TICK
from corpusgui.gui.lexicon import DictionaryDialog, EntryDialog
from tests.corpus.support import sentence, two_files, verbs, write
from tests.corpus.test_batch import CHUNKS
from tests.corpus.test_lexicon import ROWS


@pytest.fixture
def user(start, tmp_path):
    return start(two_files(tmp_path / "corpus"))


def tool(user, keys):
    user.press(keys)
    return user.bench.results.currentWidget()


def typed(user, field, text):
    field.setFocus()
    field.selectAll()
    user.type(text)
    user.qtbot.wait(200)
    user.settle()
    if popup := QApplication.activePopupWidget():
        QTest.keyClick(popup, Qt.Key.Key_Escape)
        user.come_back()


def eventually(user, view, column, expected):
    user.qtbot.waitUntil(lambda: user.column(view, column) == expected)
    user.settle()


def test_ticked_rows_are_previewed_applied_and_undone_as_one(user):
    corpus = user.bench.desk.corpus
    user.search('"chase|dig|hunt"')
    for row in 0, 1, 3:
        user.click_row(user.bench.concordance.table, row, TICK)
    panel = tool(user, "Ctrl+R")
    assert not panel.apply.isEnabled()
    typed(user, panel.form.lines[0].value, "VERB")
    eventually(user, panel.table, NEW, ["pos VERB"] * 3)
    assert user.column(panel.table, OLD) == ["pos NOUN"] * 3 and not corpus.unsaved
    user.click_row(panel.table, 1, TICK)
    user.click(panel.apply)
    assert verbs(corpus) == [(0, "chase"), (4, "chase")]
    assert panel.summary.text() == "Changed 2 rows" and not panel.apply.isEnabled()
    user.press("Ctrl+Z")
    assert not verbs(corpus)


def test_refused_rows_are_listed_with_their_reason(user):
    user.search('"cats|chase"')
    panel = tool(user, "Ctrl+R")
    line = panel.form.lines[0]
    user.select(line.kind, "Reattach")
    user.select(line.other, "the word after")
    user.qtbot.waitUntil(lambda: panel.summary.text() == "2 will change, 1 refused")
    user.click(panel.apply)
    user.select(panel.shown, "Refused")
    assert user.column(panel.table, KEY) == ["cats"] and "cycle" in user.column(panel.table, NEW)[0]
    user.select(line.kind, "Rewrite")
    typed(user, line.value, "(")
    assert "not a regular expression" in panel.summary.text() and not panel.apply.isEnabled()


def test_a_join_is_applied_with_enter_and_shows_in_the_concordance(user):
    user.search('"chase" []')
    line = tool(user, "Ctrl+R").form.lines[0]
    user.select(line.kind, "Join")
    line.kind.setFocus()
    user.press("Return")
    assert user.hits(KEY) == ["chasemice", "chasecrumbs"]
    assert user.hits(TAG)[0] == "✎ tokens chasemice" and len(user.bench.desk.history) == 1


def test_of_a_long_list_only_the_rows_in_view_are_tried(start, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_CHECKED_UNASKED", 10)
    write(tmp_path / "a.conllu", sentence("ab") * 299, sentence("a"))
    user = start(tmp_path)
    user.search("[]")
    panel = tool(user, "Ctrl+R")
    user.select(panel.form.lines[0].kind, "Split")
    typed(user, panel.form.lines[0].value, "1")
    assert 0 < len(panel.model.outcomes) < 40
    user.select(panel.shown, "Refused")
    eventually(user, panel.table, KEY, ["a"])
    assert panel.summary.text() == "299 will change, 1 refused"


def test_a_deleted_hit_stays_as_a_row_that_says_so(user):
    user.search('"chase|dig"')
    user.bench.desk.corpus.edit(0, edits.delete_token, 1)
    user.bench.desk.corpus.delete_sentence(4)
    eventually(user, user.bench.concordance.table, KEY, ["(deleted)", "dig", "(deleted)"])
    user.click_row(user.bench.concordance.table, 2, KEY)
    assert user.bench.desk.selection is None


def test_one_fix_offers_the_others(start, tmp_path):
    write(tmp_path / "a.conllu", *map(sentence, ["we walk home", "we walk home now", "a walk home", "we walk home"]))
    user = start(tmp_path)
    hint = user.window.findChild(Hint)
    assert not hint.isVisible()
    user.correct(Cell(1, "upos"), "VERB")
    assert hint.isVisible() and hint.label.text() == "2 more like “we walk home”"
    user.click(hint.review)
    eventually(user, user.bench.results.currentWidget().table, NEW, ["upos VERB"] * 2)
    user.press("Ctrl+Shift+R")
    assert [number for number, _ in verbs(user.bench.desk.corpus)] == [0, 1, 3] and not hint.isVisible()


def test_the_lexicon_sorts_filters_opens_and_merges(user, tmp_path):
    panel = tool(user, "Ctrl+Shift+L")
    assert user.column(panel.table, 0)[0] == "chase"
    user.click_header(panel.table, 0)
    typed(user, panel.filter, "word=c.*")
    assert user.column(panel.table, 0) == ["cats", "chase", "crumbs"]
    user.click_row(panel.table, 1)
    user.press("Return")
    assert user.hits(KEY) == ["chase", "chase"]
    user.press("Ctrl+Shift+L")
    user.click_row(panel.table, 0)
    user.press("Shift+Down")
    user.click(panel.correct)
    dialog = user.dialog(EntryDialog)
    user.select(dialog.into, "cats")
    user.click(dialog.apply)
    user.come_back()
    assert [user.column(panel.table, n) for n in (0, 1)] == [["cats", "chase", "crumbs"], ["cats", "cats", "crumbs"]]
    panel.export()
    user.export(tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().splitlines()[2] == "chase\tcats\tNOUN\t2"


def test_a_dictionary_is_loaded_and_what_it_lacks_exported(start, tmp_path):
    write(tmp_path / "ja" / "a.cabocha", CHUNKS)
    (tmp_path / "words.csv").write_text(ROWS, "euc-jp")
    user = start(tmp_path / "ja")
    panel = tool(user, "Ctrl+Shift+L")
    user.select(panel.listing, "Words the dictionary")
    assert "no reference dictionary" in panel.table.empty_text
    panel.choose_dictionary()
    dialog = user.dialog(DictionaryDialog)
    QTest.keyClicks(dialog.path, str(tmp_path / "words.csv"))
    user.click(dialog.load)
    assert "line 1: this is not utf-8" in dialog.message.text()
    user.select(dialog.encoding, "euc-jp")
    user.click(dialog.load)
    user.come_back()
    assert user.column(panel.table, 0) == ["食べる", "魚"]
    panel.export_user_dictionary()
    user.export(tmp_path / "user.csv")
    assert (tmp_path / "user.csv").read_text("utf-8").startswith("食べる,30,31,150,動詞")


def test_the_history_draws_filters_reverts_and_jumps(user, tmp_path):
    corpus = user.bench.desk.corpus
    for word, values in ("dig", {"pos": "VERB"}), ("make", {"pos": "VERB"}), ("make", {"lemma": "do"}):
        corpus.replace(f'"{word}"', values)
    panel = tool(user, "Ctrl+H")
    assert user.column(panel.table, 2)[0].startswith("● Everything unsaved")
    assert user.column(panel.sentences, 0) == ["a2", "b1"]
    assert [side.canvas.drawing.sentence.stored("upos")[1] for side in panel.sides] == ["NOUN", "VERB"]
    user.click_row(panel.table, 2)
    user.click(panel.revert)
    assert panel.notice.isVisible() and len(verbs(corpus)) == 2
    typed(user, panel.dates, "..2001-01-01")
    assert not user.column(panel.table, 2)
    typed(user, panel.dates, "2")
    typed(user, panel.file, "a.con")
    assert user.column(panel.sentences, 1) == ["dig: upos NOUN → VERB"]
    user.click(panel.revert)
    assert verbs(corpus) == [(3, "make")]
    user.click(panel.export)
    user.export(tmp_path / "log.tsv", "Each value that they")
    assert [line[-9:] for line in (tmp_path / "log.tsv").read_text().splitlines()[1:]] == ["VERB\tNOUN", "NOUN\tVERB"]
    user.click(panel.go)
    assert (user.bench.desk.number, list(user.bench.desk.marked)) == (1, [1])
    assert user.canvas.height() > 100 and not panel.isVisible()
