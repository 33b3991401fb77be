import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest

from corpusgui.gui import drawing
from corpusgui.gui.cells import NEW_FEATURE, Cell
from corpusgui.gui.kwic import KEY, TAG
from tests.gui.annotator import LEFT, PLAIN

CABOCHA = """* 0 1D 0/1 0
猫\t名詞,一般,*,*,*,*,猫,ネコ,ネコ
が\t助詞,格助詞,*,*,*,*,が,ガ,ガ
* 1 -1D 0/0 0
鳴く\t動詞,自立,*,*,*,*,鳴く,ナク,ナク
EOS
"""


@pytest.mark.parametrize(
    ("cell", "typed", "shown"),
    [
        (Cell(2, "lemma"), "kitten", "kitten"),
        (Cell(2, "lemma"), "ca", "ca"),
        (Cell(2, "upos"), "pro", "PROPN"),
        (Cell(2, "upos"), "<b>NEW", "<b>NEW"),
        (Cell(2, "feats.Number"), "p", "Number=Plur"),
        (Cell(2, "deprel"), "ob", "obj"),
        (Cell(0, "label", "chunks"), "v", "VP"),
    ],
)
def test_a_click_and_a_few_letters_change_any_label(annotator, cell, typed, shown):
    annotator.correct(cell, typed)
    assert annotator.drawn(cell) == shown
    assert len(annotator.column(annotator.bench.history, 0)) == 1


def test_two_clicks_take_a_value_ranked_by_use_with_the_word(annotator):
    annotator.search('[word="map" & pos="VERB"]')
    annotator.click_cell(Cell(3, "upos"))
    assert annotator.offered()[:2] == ["NOUN", "VERB"]
    annotator.click_row(annotator.bench.picker.list, 0)
    assert annotator.drawn(Cell(3, "upos")) == "NOUN"
    annotator.search('[word="map" & pos="VERB"]')
    assert annotator.hits(KEY) == []


def test_the_list_never_covers_the_tree(annotator):
    canvas, picker = annotator.canvas, annotator.bench.picker
    corner = canvas.viewport().mapTo(annotator.bench, QPoint())
    tree = QRect(corner.x(), corner.y(), canvas.width(), canvas.tree_bottom())
    for cell in list(canvas.drawing.places)[7::3]:
        annotator.click_cell(cell)
        assert picker.isVisible()
        assert not picker.geometry().intersects(tree)
        assert annotator.bench.rect().contains(picker.geometry())
        annotator.press("Esc")


def test_the_keys_alone_correct_hit_after_hit(annotator):
    annotator.search('[pos="DET"] [pos="ADJ"]* @[pos="VERB"]')
    annotator.press("Down")
    for _ in range(2):
        annotator.type("no")
        annotator.press("Return", "Down")
    assert annotator.hits(TAG) == ["✎ NOUN (was VERB)"] * 2


def test_arrow_keys_move_through_the_layers_and_work_after_escape(annotator):
    annotator.press("Ctrl+L", "Right", "Right", "Down", "Down", "Return", "Esc", "Right")
    assert annotator.bench.desk.selection == Cell(2, "lemma")
    annotator.press("Del")
    assert annotator.drawn(Cell(2, "lemma")) == drawing.NOTHING


def test_a_double_click_retypes_a_word_and_the_text_follows(annotator):
    QTest.mouseDClick(annotator.canvas.viewport(), LEFT, PLAIN, annotator.point(Cell(2, "word")))
    annotator.type("𠮷猫")
    annotator.press("Return")
    assert annotator.bench.desk.sentence.metadata("text") == "The small 𠮷猫 ate the fish."
    assert annotator.column(annotator.bench.reader, 1)[0] == "The small 𠮷猫 ate the fish ."


def test_the_inspector_adds_a_feature_and_sets_a_head(annotator):
    inspector = annotator.bench.inspector
    annotator.click_cell(Cell(1, "word"))
    for name, typed in (NEW_FEATURE, "Degree=Pos"), ("head", "fish"):
        annotator.click_row(inspector, inspector.cells.index(Cell(1, name)), 1)
        annotator.type(typed)
        annotator.press("Return")
    assert annotator.drawn(Cell(1, "feats.Degree")) == "Degree=Pos"
    assert annotator.bench.desk.sentence.heads[1] == 5


def test_dragging_an_arc_or_a_word_changes_the_head(annotator):
    desk = annotator.bench.desk
    annotator.drag(Cell(1, "deprel"), Cell(5, "word"))
    annotator.drag(Cell(6, "word"), Cell(2, "upos"))
    annotator.drag(Cell(5, "word"), QPoint(400, 5))
    assert desk.sentence.heads == [2, 5, 3, 5, 5, -1, 2]


def test_dragging_a_bunsetsu(annotator):
    annotator.search("古い")
    annotator.drag(Cell(2, "deprel", "bunsetsu"), Cell(5, "word"))
    assert annotator.bench.desk.sentence.chunks[0].chunks[2].head == 3
    assert annotator.hits(TAG)[0].startswith("✎")
    annotator.select(annotator.bench.sentence.arcs, "Arcs between words")
    assert annotator.drawn(Cell(4, "deprel")) == "amod"


def test_a_word_dragged_below_itself_changes_places_and_makes_no_cycle(annotator):
    annotator.drag(Cell(3, "word"), Cell(1, "word"))
    assert annotator.bench.desk.sentence.heads[1:4] == [-1, 3, 1]


def test_escape_cancels_a_drag(annotator):
    annotator.drag(Cell(1, "word"), Cell(5, "word"), let_go=False)
    annotator.press("Esc")
    QTest.mouseRelease(annotator.canvas.viewport(), LEFT, PLAIN, annotator.point(Cell(5, "word")))
    annotator.settle()
    assert annotator.bench.desk.history == []


def test_undo_shows_the_sentence_that_it_reverts(annotator):
    annotator.correct(Cell(2, "lemma"), "a&b")
    annotator.press("Alt+Right", "Alt+Right")
    assert annotator.window.commands["undo"][1].text() == "&Undo cat: lemma cat → a&&b"
    annotator.press("Ctrl+Z")
    assert (annotator.bench.desk.number, annotator.drawn(Cell(2, "lemma"))) == (0, "cat")
    assert annotator.bench.desk.marked == [2]


def test_what_the_format_cannot_hold_is_disabled_with_an_offer_to_convert(start, tmp_path):
    (tmp_path / "cat.cabocha").write_text(CABOCHA, encoding="utf-8")
    annotator, label = start(tmp_path / "cat.cabocha"), Cell(0, "label", "bunsetsu")
    annotator.go_to(0, 0)
    annotator.press("Alt+B")
    notice = annotator.bench.sentence.notice
    assert not annotator.bench.picker.isVisible()
    assert "CaboCha has no place" in notice.label.text()
    annotator.click(notice.button)
    annotator.export(tmp_path / "cat.xml")
    annotator.go_to(0, 0)
    annotator.do('Alt+B|"NP"|Return')
    assert annotator.drawn(label) == "NP"


def test_broken_trees_draw_and_can_be_mended(start, tmp_path):
    rows = (f"{i}\tw{i}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n" for i, head in enumerate([2, 1, 3, 9, 0, 0], 1))
    (tmp_path / "broken.conllu").write_text("".join(rows))
    annotator = start(tmp_path)
    assert [bool(arc.fault) for arc in annotator.canvas.drawing.arcs] == [True] * 4 + [False] * 2
    assert not annotator.canvas.grab().isNull()
    for token in 0, 2, 3:
        annotator.drag(Cell(token, "deprel"), Cell(4, "word"))
    assert not any(arc.fault for arc in annotator.canvas.drawing.arcs)


def test_typing_straight_after_a_search_goes_to_the_query_and_edits_nothing(annotator):
    annotator.search("the")
    annotator.type(" cat")
    annotator.press("Return")
    assert (len(annotator.hits(KEY)), annotator.bench.desk.history) == (3, [])


def test_typing_on_a_hit_changes_its_tag_even_after_a_word_was_selected(annotator):
    annotator.search('"the" @[]')
    annotator.click_cell(Cell(1, "word"))
    annotator.click_row(annotator.bench.concordance.table, 1, KEY)
    annotator.type("no")
    annotator.press("Return")
    assert annotator.column(annotator.bench.history, 0) == ["● map: upos VERB → NOUN"]


def test_undo_in_a_query_that_failed_leaves_the_corpus_alone(annotator):
    annotator.correct(Cell(2, "lemma"), "kitten")
    annotator.search('[pos="x"')
    annotator.press("Ctrl+Z")
    assert annotator.drawn(Cell(2, "lemma")) == "kitten"
