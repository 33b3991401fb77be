import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui.gui.cells import Cell
from corpusgui.model import edits
from tests.gui.annotator import LEFT, PLAIN

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
TOP = QPoint(400, 5)
GAPPED = """# sent_id = gap
# text = Sue likes tea and Bob coffee
1\tSue\tSue\tPROPN\t_\t_\t2\tnsubj\t2:nsubj\t_
2\tlikes\tlike\tVERB\t_\t_\t0\troot\t0:root\t_
3\ttea\ttea\tNOUN\t_\t_\t2\tobj\t2:obj\t_
4\tand\tand\tCCONJ\t_\t_\t5\tcc\t5.1:cc\t_
5\tBob\tBob\tPROPN\t_\t_\t2\tconj\t5.1:nsubj\t_
5.1\tlikes\tlike\tVERB\t_\t_\t_\t_\t2:conj\t_
6\tcoffee\tcoffee\tNOUN\t_\t_\t5\torphan\t5.1:obj\t_

"""


def word(token):
    return Cell(token, "word")


def item(kind, number):
    return Cell(number, "label", kind=kind)


def click(annotator, point, held=PLAIN):
    QTest.mouseClick(annotator.canvas.viewport(), LEFT, held, point)
    annotator.settle()


def drag(annotator, start, end, held=PLAIN):
    viewport = annotator.canvas.viewport()
    QTest.mousePress(viewport, LEFT, held, start)
    for point in end + QPoint(0, 30), end:
        QTest.mouseMove(viewport, point)
    QTest.mouseRelease(viewport, LEFT, held, end)
    annotator.settle()


def knob(annotator, node):
    return annotator.canvas.to_viewport(annotator.canvas.drawing.knob(node))


def before(annotator, token):
    """The gap before a word."""
    drawing = annotator.canvas.drawing
    left, right = drawing.columns[word(token - 1)].right(), drawing.columns[word(token)].left()
    return annotator.canvas.to_viewport(QPointF((left + right) / 2, drawing.places[word(token)].center().y()))


def chunks(annotator):
    return [chunk[:2] for chunk in annotator.bench.desk.sentence.chunks[0].chunks]


def show(annotator, sentence_id):
    desk = annotator.bench.desk
    desk.show([sentence.id for sentence in desk.corpus.sentences()].index(sentence_id))
    annotator.press("F11")
    return desk


@pytest.mark.parametrize("key", ["Ctrl+6", "Ctrl+7", "Ctrl+8", "Ctrl+9"])
def test_in_every_layout_a_head_dropped_on_its_dependent_swaps_them(annotator, key):
    annotator.press("F11", key)
    annotator.drag(word(2), word(1))
    assert annotator.bench.desk.sentence.heads[:3] == [2, 3, 1]
    assert len(annotator.bench.desk.history) == 1


def test_the_dot_and_then_the_head(annotator):
    click(annotator, knob(annotator, 1))
    annotator.click_cell(word(5))
    assert annotator.bench.desk.sentence.heads[1] == 5
    click(annotator, knob(annotator, 5))
    click(annotator, TOP)
    assert [token for token, head in enumerate(annotator.bench.desk.sentence.heads) if head == -1] == [5]


def test_clicking_one_word_after_another_attaches_only_if_that_was_asked_for(annotator):
    for heads in [2, 2], [2, 5]:
        annotator.click_cell(word(1))
        annotator.click_cell(word(5))
        assert annotator.bench.desk.sentence.heads[:2] == heads
        annotator.window.commands["click_attaches"][1].trigger()


def test_the_keys_choose_a_head_and_work_after_escape(annotator):
    desk = annotator.bench.desk
    click(annotator, knob(annotator, 1))
    annotator.press("Right", "Esc", "Right")
    assert (desk.selection, desk.history) == (word(2), [])
    click(annotator, knob(annotator, 0))
    annotator.press("Right", "Return")
    assert desk.sentence.heads[0] == 1


def test_a_zoomed_drawing_takes_the_same_gestures(annotator):
    annotator.press("F11", "Ctrl+=", "Ctrl+=", "Ctrl+=")
    assert annotator.canvas.zoom == 1.5
    annotator.drag(word(1), word(5))
    assert annotator.bench.desk.sentence.heads[1] == 5


def test_chunks_split_join_and_move_at_the_gaps(annotator):
    click(annotator, before(annotator, 1))
    assert chunks(annotator) == [(0, 1), (1, 3), (3, 4), (4, 6)]
    drag(annotator, before(annotator, 1), before(annotator, 2))
    assert chunks(annotator) == [(0, 2), (2, 3), (3, 4), (4, 6)]
    click(annotator, before(annotator, 2))
    assert chunks(annotator) == [(0, 3), (3, 4), (4, 6)]


def test_the_scissors_split_a_word_and_join_two(annotator):
    desk, canvas = annotator.bench.desk, annotator.canvas
    desk.edit(word(1).edit("𠮷é\u0301ab"))
    annotator.settle()
    cuts = canvas.drawing.lettering.cuts(desk.sentence.words[1])
    assert list(cuts) == [1, 3, 4]
    click(annotator, annotator.point(word(1)) + QPoint(round(cuts[3]), 0), CTRL | SHIFT)
    assert desk.sentence.words[:4] == ("The", "𠮷é\u0301", "ab", "cat")
    annotator.click(annotator.bench.sentence.header.scissors)
    click(annotator, before(annotator, 2))
    assert desk.sentence.words[:3] == ("The", "𠮷é\u0301ab", "cat")
    assert not annotator.bench.sentence.header.scissors.isChecked()


def test_a_sweep_and_shift_select_a_run(annotator):
    desk = annotator.bench.desk
    start = annotator.canvas.to_viewport(QPointF(annotator.canvas.drawing.places[word(1)].center().x(), 3))
    drag(annotator, start, annotator.point(word(3)))
    assert desk.selected == [word(1), word(2), word(3)]
    click(annotator, annotator.point(word(0)), SHIFT)
    assert desk.selected == [word(1), word(0)]
    annotator.press("Shift+Right", "Shift+Right")
    assert (desk.selected, desk.history) == ([word(1), word(2)], [])


def test_a_right_click_keeps_a_run_and_offers_the_menu(annotator):
    annotator.click_cell(word(0))
    click(annotator, annotator.point(word(2)), SHIFT)
    for token, selected in (1, 3), (5, 1):
        viewport, point = annotator.canvas.viewport(), annotator.point(word(token))
        QApplication.sendEvent(
            viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
        )
        assert len(annotator.bench.desk.selected) == selected
        assert QApplication.activePopupWidget().actions()
        QApplication.activePopupWidget().close()
        annotator.come_back()


def test_constituents_and_words_move_to_another_constituent(annotator):
    desk = show(annotator, "en-1")
    annotator.drag(item("phrase", 3), item("phrase", 0))
    annotator.drag(word(6), item("phrase", 1))
    assert [(phrase.parent, phrase.tokens) for phrase in desk.sentence.phrases][1:] == [
        (0, (0, 1, 2, 6)),
        (0, (3,)),
        (0, (4, 5)),
    ]


def test_a_drag_between_spans_links_them_and_asks_for_the_label(annotator):
    desk = show(annotator, "en-2")
    for key in "Esc", "Return":
        annotator.drag(item("span", 0), item("span", 1))
        annotator.type("visits")
        annotator.press(key)
    assert len(desk.history) == 1
    assert [link[:3] for link in desk.sentence.links] == [("visits", "hanako", "s1")]
    annotator.drag(item("link", 0), word(4))
    assert item("link", 0).tokens(desk.sentence) == range(5)
    annotator.drag(item("link", 0), TOP)
    assert desk.sentence.links[0].target == ""
    assert "→ ∅" in [text.text for text in annotator.canvas.drawing.texts]


def test_a_link_to_another_sentence_names_its_target_and_goes_there(annotator):
    desk = show(annotator, "en-3")
    [(target, box)] = annotator.canvas.drawing.jumps
    assert target.name == "Hanako (-1)"
    click(annotator, annotator.canvas.to_viewport(box.center()))
    assert (desk.sentence.id, list(desk.marked)) == ("en-2", [0])


def test_a_link_from_another_sentence_is_shown_at_its_target_and_leads_back(annotator):
    desk = show(annotator, "en-2")
    [(source, box)] = annotator.canvas.drawing.jumps
    assert source.name.endswith("(+1)")
    click(annotator, annotator.canvas.to_viewport(box.center()))
    assert desk.sentence.id == "en-3"
    desk.edit(lambda sentence: edits.remove_link(sentence, 0))
    annotator.settle()
    show(annotator, "en-2")
    assert annotator.canvas.drawing.jumps == []


def test_an_outside_change_to_a_neighbour_does_not_stop_the_drawing(start, sample, tmp_path):
    path = tmp_path / "english.xml"
    path.write_bytes((sample / path.name).read_bytes())
    annotator = start(path)
    path.write_bytes(path.read_bytes().replace(b'word="showed"', b'word="shewed"'))
    annotator.press("Alt+Right")
    assert annotator.canvas.drawing.sentence.id == "en-2"


def test_enhanced_arcs_are_drawn_where_they_differ_and_edited_like_basic_ones(start, tmp_path):
    (tmp_path / "gap.conllu").write_text(GAPPED)
    annotator = start(tmp_path / "gap.conllu")
    desk = show(annotator, "gap")

    def drawn():
        return sorted(cell.node for cell in annotator.canvas.drawing.places if cell.kind == "deps")

    assert drawn() == [3, 4, 5, 6]
    annotator.drag(item("deps", 6), word(1))
    assert desk.sentence.stored("deps")[5] == "2:obj"
    drag(annotator, annotator.point(word(0)), annotator.point(Cell(0, "word", kind="empty")), CTRL)
    annotator.type("nsubj")
    annotator.press("Return", "Ctrl+Shift+T")
    assert desk.sentence.stored("deps")[0] == "2:nsubj|5.1:nsubj"
    assert desk.sentence.heads == [1, -1, 1, 4, 1, 4]
    assert drawn() == list(range(len(edits.enhanced_arcs(desk.sentence))))
