from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from corpusgui.gui.cells import Cell
from corpusgui.gui.hit_menu import SampleDialog
from corpusgui.gui.kwic import AFTER, BEFORE, KEY, PLACE, TAG
from corpusgui.gui.subcorpora import SubcorpusDialog
from tests.gui.annotator import LEFT


def from_more(annotator, *titles):
    """Chooses an entry of the concordance's menu, through its submenus."""
    menu = annotator.bench.concordance.more.menu()
    menu.popup(annotator.window.pos())
    for title in titles:
        action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(title))
        menu.setActiveAction(action)
        QTest.keyClick(menu, Qt.Key.Key_Right if action.menu() else Qt.Key.Key_Return)
        menu = action.menu()
    annotator.come_back()


def test_text_marks_its_exact_characters_and_sees_an_unsaved_edit(annotator):
    bar = annotator.bench.search_bar
    annotator.click(bar.modes["text"])
    annotator.search("図を買")
    assert [annotator.hits(column) for column in (BEFORE, KEY, AFTER)] == [
        ["花子は京都で古い地"],
        ["図を買"],
        ["った。"],
    ]
    assert annotator.bench.desk.marked == [5, 6, 7]
    annotator.press("Ctrl+L", "Up", "Up", "Up", "Return")
    annotator.type("チズ")
    annotator.press("Return")
    annotator.search("ちずを")
    assert annotator.hits(KEY) == []
    annotator.click(bar.options["fold_kana"])
    annotator.click(bar.button)
    assert annotator.hits(KEY) == ["チズを"]


def test_queries_pass_between_the_field_and_the_editors(annotator):
    bar = annotator.bench.search_bar
    annotator.search('[pos="ADJ"] [lemma="water"]')
    annotator.press("Ctrl+2")
    assert len(bar.boxes.cards) == 2
    annotator.press("Ctrl+A")
    annotator.type("cold")
    assert "cold" in bar.field.text()
    annotator.press("Ctrl+4")
    annotator.search('a:[] "and" :: a.pos = "NOUN"')
    annotator.press("Ctrl+2")
    assert (bar.boxes.isEnabled(), bar.mistake.isVisible()) == (False, True)
    annotator.press("Ctrl+4")
    annotator.search("pattern { V -[iobj]-> O }")
    annotator.press("Ctrl+3")
    annotator.click(bar.button)
    assert bar.tree.isEnabled()
    assert "iobj" in bar.tree.text()
    assert annotator.hits(KEY) == ["gives"]


def test_all_the_nodes_of_a_tree_are_marked(annotator):
    annotator.search('pattern { chunk A; chunk B; A ends { "を" }; B contains { [lemma="見せる"] }; B -> A }')
    assert annotator.hits(KEY) == ["地図を"]
    assert annotator.bench.desk.marked == [1, 2, 5, 6, 7]
    assert annotator.bench.concordance.model.row(0).words.right == ["弟", "に", "見せ", "た", "。"]


def test_two_clicks_find_others_like_this_and_ticks_change_the_search(annotator):
    bench = annotator.bench
    annotator.click_cell(Cell(5, "deprel"))
    annotator.click(bench.sentence.like)
    assert annotator.hits(KEY)[:3] == ["fish", "map", "water"]
    assert bench.desk.number == 0
    ticks = {(own.node, own.title): button for own, button in bench.likeness.ticks}
    annotator.click(ticks["A", "upos NOUN"])
    assert annotator.hits(TAG)[:3] == ["NOUN", "NOUN", "VERB"]
    annotator.click(ticks["B", "lemma eat"])
    assert annotator.hits(KEY) == ["fish"]
    assert "lemma=eat" in bench.search_bar.field.text()
    annotator.search("cat")
    assert not bench.likeness.isVisible()


def test_several_words_are_selected_with_control(annotator):
    annotator.click_cell(Cell(0, "word"))
    QTest.mouseClick(
        annotator.canvas.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, annotator.point(Cell(2, "word"))
    )
    annotator.press("Ctrl+D")
    assert annotator.hits(PLACE) == ["en-1", "en-4", "en-5", "en-8"]


def test_a_subcorpus_from_metadata_limits_every_search(annotator):
    scope = annotator.bench.search_bar.scope
    annotator.select(scope, "New subcorpus")
    dialog = annotator.dialog(SubcorpusDialog)
    QTest.keyClicks(dialog.name, "Japanese")
    annotator.select(dialog.by, "doc_language")
    annotator.click_row(dialog.values, annotator.column(dialog.values, 0).index("ja"))
    QTest.mouseClick(dialog.button, LEFT)
    annotator.come_back()
    annotator.search('[pos="PROPN"]')
    assert annotator.hits(KEY) == ["花子", "京都"]
    assert annotator.bench.concordance.summary.text() == "2 hits in Japanese"


def test_searching_within_results(annotator):
    annotator.search("water")
    annotator.select(annotator.bench.search_bar.scope, "The sentences of")
    annotator.search("[a slip")
    annotator.search("cat")
    assert annotator.hits(PLACE) == ["en-4", "en-8"]
    annotator.search("cat")
    assert len(annotator.hits(PLACE)) == 4


def test_a_ranked_document_opens_and_the_list_becomes_a_subcorpus(annotator):
    results = annotator.bench.results
    annotator.press("Ctrl+5")
    annotator.search("地図")
    annotator.click(results.ranking.subcorpus)
    dialog = annotator.dialog(SubcorpusDialog)
    QTest.keyClicks(dialog.name, "maps\r")
    annotator.come_back()
    annotator.click_row(results.ranking.table, 0)
    annotator.press("Return")
    assert results.currentWidget() is results.reader
    assert "地図" in annotator.bench.desk.sentence.words
    annotator.press("Ctrl+4")
    annotator.search('[pos="PROPN"]')
    assert annotator.hits(KEY) == ["花子", "京都"]


def test_hits_are_grouped_removed_and_sampled(annotator):
    bench = annotator.bench
    annotator.search('[pos="NOUN"]')
    from_more(annotator, "Group by", "lemma")
    assert [annotator.column(bench.results.groups, column)[0] for column in (0, 2)] == ["6", "猫"]
    annotator.click_row(bench.results.groups, 1)
    annotator.press("Return")
    assert annotator.hits(PLACE) == ["en-1", "en-4", "en-5", "en-7", "en-8"]
    annotator.click_row(bench.concordance.table, 1, KEY)
    annotator.press("Del")
    assert (annotator.hits(PLACE), bench.desk.sentence.id) == (["en-1", "en-5", "en-7", "en-8"], "en-5")
    from_more(annotator, "Take a sample")
    QTest.keyClicks(annotator.dialog(SampleDialog).hits, "2\r")
    annotator.come_back()
    assert bench.concordance.summary.text() == "2 hits sampled from 4 with seed 1"
    for _ in range(2):
        from_more(annotator, "Put back")
    assert bench.concordance.summary.text() == "5 hits with lemma cat"


def test_metadata_as_a_column_and_the_wider_context(annotator):
    concordance = annotator.bench.concordance
    annotator.search('[pos="PROPN"]')
    from_more(annotator, "Show a column", "doc_language")
    for _ in range(2):
        annotator.click_header(concordance.table, TAG + 1)
    assert annotator.hits(TAG + 1) == ["ja", "ja", "en", "en"]
    from_more(annotator, "Show the wider")
    assert concordance.context.text().startswith("猫が魚を食べた。 小さな猫は窓のそばで眠る。  ▶ 花子は")


def test_a_named_search_comes_back_with_its_mode(start, annotator, sample):
    annotator.press("Ctrl+1")
    annotator.search("t d")
    annotator.window.commands["name"][1].trigger()
    QTest.keyClicks(annotator.dialog(QInputDialog).focusWidget(), "<mine>\r")
    annotator.come_back()
    again = start(sample)
    assert again.column(again.bench.searches, 0) == ["★ <mine>", "t d"]
    again.click_row(again.bench.searches, 0)
    assert (again.bench.search_bar.mode, again.hits(KEY)) == ("text", ["t d"])
