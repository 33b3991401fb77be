import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui.gui.boxes import BoxEditor

TOKENS = "太郎/名詞-固有名詞-人名 京都/名詞-固有名詞-地名 "
TOKENS += "猫/名詞-普通名詞 猫/名詞-普通名詞 猫舌/名詞-普通名詞 が/助詞 a.m./副詞"


@pytest.fixture
def annotator(start, tmp_path):
    pairs = (token.split("/") for token in TOKENS.split())
    rows = (f"{i}\t{word}\t{word}\t{tag}" + "\t_" * 6 + "\n" for i, (word, tag) in enumerate(pairs, 1))
    (tmp_path / "a.conllu").write_text("".join(rows) + "\n", encoding="utf-8")
    return start(tmp_path / "a.conllu")


@pytest.fixture
def editor(annotator):
    editor = BoxEditor(annotator.bench.desk)
    editor.texts, editor.searches = [], []
    editor.changed.connect(editor.texts.append)
    editor.asked.connect(lambda: editor.searches.append(editor.text()))
    annotator.bench.layout().insertWidget(0, editor)
    annotator.settle()
    editor.focus()
    return editor


def offered(field):
    rows, item = [], field.offers.topLevelItem(0)
    while item:
        rows.append((item.text(0), item.text(1)))
        item = field.offers.itemBelow(item)
    return rows


def pick(annotator, chip, text):
    annotator.click(chip)
    menu = QApplication.activePopupWidget()
    annotator.click(menu, menu.actionGeometry(next(a for a in menu.actions() if a.text() == text)).center())
    if not QApplication.activePopupWidget():
        annotator.come_back()


def test_a_query_by_keyboard_alone(annotator, editor):
    assert editor.text() == ""
    annotator.press("Tab", "Tab", "Tab", "Tab")
    assert editor.cards[0].lines[1].field.hasFocus()
    editor.focus()
    annotator.type("猫")
    assert offered(editor.cards[0].lines[0].field) == [("猫", "2"), ("猫舌", "1")]
    annotator.press("Down", "Down", "Return")
    assert (editor.texts[-1], editor.searches) == ('[word="猫舌"]', [])
    annotator.press("Ctrl+Return", "Shift+Return")
    annotator.type("が")
    annotator.press("Return")
    assert editor.searches == ['[word="猫舌"] [lemma="が"]']
    assert editor.cards[1].lines[2].field.offers is None


def test_tab_reaches_every_control_and_each_has_a_name(annotator, editor):
    editor.set_text('"a" "b"')
    editor.focus()
    annotator.press("Ctrl+Return")
    stops = [widget for card in editor.cards for widget in card.stops][1:]
    assert all(widget.accessibleName() for widget in stops)
    stops[0].setFocus()
    for widget in *stops, editor.add, editor.at_start, editor.at_end:
        assert QApplication.focusWidget() is widget
        QTest.keyClick(widget, Qt.Key.Key_Tab)


def test_a_query_by_mouse(annotator, editor):
    annotator.type("a.m.")
    annotator.click(editor.add)
    first, second = editor.cards
    pick(annotator, second.lines[0].attribute, "lemma")
    annotator.click(second.lines[0].field)
    annotator.click_row(second.lines[0].field.offers, 0)
    pick(annotator, second.lines[0].match, "does not start with")
    pick(annotator, first.lines[0].match, "Ignore letter case")
    pick(annotator, first.times, "Optional")
    pick(annotator, second.gap, "Up to 2 words between")
    annotator.click(first.key)
    annotator.click(second.key)
    annotator.click(editor.at_end, QPoint(6, editor.at_end.height() // 2))
    assert editor.texts[-1] == r'[word="a\.m\."%c]? []{0,2} @[lemma!="猫.*"] </s>'
    annotator.click(first.remove)
    assert editor.texts[-1] == '@[lemma!="猫.*"] </s>'
    annotator.click(second.lines[0].remove)
    assert editor.texts[-1] == ""
    annotator.click(second.remove)
    assert len(editor.cards) == 1
    assert editor.cards[0].lines[0].field.hasFocus()


def test_any_range_can_be_typed(annotator, editor):
    editor.set_text('"a" "b"')
    annotator.settle()
    pick(annotator, editor.cards[1].gap, "Another range…")
    form = QApplication.activePopupWidget()
    for key in Qt.Key.Key_2, Qt.Key.Key_Tab, Qt.Key.Key_7, Qt.Key.Key_Return:
        QTest.keyClick(form.focusWidget(), key)
    assert (editor.texts, editor.searches) == (['[word="a"] []{2,7} [word="b"]'], [])


def test_an_inner_tag_finds_as_many_as_it_promises(annotator, editor):
    line = editor.cards[0].lines[1]
    annotator.click(line.field)
    assert offered(line.field) == [("名詞", "5"), ("副詞", "1"), ("助詞", "1")]
    annotator.press("Down", "Right", "Down", "Down")
    assert offered(line.field)[1:3] == [("普通名詞", "3"), ("固有名詞", "2")]
    annotator.press("Return")
    assert line.match.text() == "is a kind of"
    assert len(annotator.bench.desk.corpus.search(editor.text())) == 2
    pick(annotator, line.match, "is")
    assert editor.text() == '[pos="名詞-固有名詞"]'
    annotator.type("人")
    assert offered(line.field) == [("名詞", "5"), ("固有名詞", "2"), ("人名", "1")]
    annotator.press("Down", "Tab")
    assert editor.text() == '[pos="名詞-固有名詞-人名"]'


def test_text_still_being_composed_is_no_part_of_the_query(annotator, editor):
    field = editor.cards[0].lines[0].field
    QApplication.sendEvent(field, QInputMethodEvent("ねこ", []))
    assert editor.text() == ""
    annotator.type("猫")
    assert editor.texts[-1] == '[word="猫"]'
    assert field.hasFocus()
    annotator.press("Esc")
    assert (field.offers, field.text()) == (None, "猫")
    annotator.press("Down")
    assert field.offers
    annotator.click(editor.cards[0].key)
    assert field.offers is None


def test_cql_opens_as_boxes_or_leaves_them_alone(annotator, editor):
    text = '<s> [pos="名詞(-.*)?" & Case!="Nom" & word=".*a"%cd]{2,4} []+ @[lemma="a|b"]'
    assert editor.set_text(text) == ""
    assert (editor.text(), len(editor.cards)) == (text, 2)
    assert "choice" in editor.set_text('"a" | "b"')
    assert "never closed" in editor.set_text('[word="a"')
    assert "too long" in editor.set_text('"a" ' * 500)
    assert editor.text() == text
    assert (editor.set_text("the cat"), editor.text()) == ("", '[word="the"%c] [word="cat"%c]')
    assert (editor.set_text(""), editor.text(), len(editor.cards)) == ("", "", 1)
    assert editor.texts == []


def test_a_broken_regular_expression_is_explained(annotator, editor):
    line = editor.cards[0].lines[0]
    pick(annotator, line.match, "matches a regular expression")
    annotator.type("(猫")
    assert "not a regular expression" in line.field.toolTip()
    annotator.type(")")
    assert (line.field.toolTip(), editor.text()) == ("", '[word="(猫)"]')


def test_many_boxes_scroll_sideways_to_the_new_one(annotator, editor):
    width = annotator.window.width()
    annotator.press(*["Ctrl+Return"] * 9)
    field = editor.cards[-1].lines[0].field
    annotator.qtbot.waitUntil(lambda: field.visibleRegion().boundingRect() == field.rect())
    assert editor.area.horizontalScrollBar().value() > 0
    assert not editor.area.verticalScrollBar().isVisible()
    assert annotator.window.width() == width
