import random
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QInputMethodQueryEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import corpusgui
from corpusgui.formats import bracket_trees
from corpusgui.gui.cells import Cell
from corpusgui.gui.drawing import PAGE, Stroke
from corpusgui.gui.layouts import lay_out
from corpusgui.gui.look import LAYOUTS, Look, arc_layers
from corpusgui.model.layers import Chunk, ChunkLayer, EmptyNode, Group, Link, Multiword, Phrase, Span
from corpusgui.model.sentence import Sentence
from tests.gui.annotator import LEFT


def conllu(path, words, heads=None):
    heads = heads or range(len(words))
    rows = (
        f"{n}\t{w}\t_\tX\t_\t_\t{h}\t{'dep' if h else 'root'}\t_\t_\n"
        for n, (w, h) in enumerate(zip(words, heads, strict=True), 1)
    )
    path.write_text("".join(rows) + "\n", encoding="utf-8")
    return path


def tangle(seed):
    """Every layer at once, with crossing arcs, cycles, and constituents with gaps."""
    rng = random.Random(seed)
    size = rng.randint(3, 30)
    letters = rng.choice(["abcdefgh", "אבגדה", "猫が魚を"])

    def names(longest):
        return tuple("".join(rng.choices(letters, k=rng.randint(1, longest))) for _ in range(size))

    def some_range():
        start = rng.randrange(size)
        return start, rng.randint(start + 1, min(start + 6, size))

    columns = {"word": names(8), "upos": names(5), "deprel": names(9), "edge": names(3)}
    columns["head"] = tuple(str(rng.randint(0, size + 1)) for _ in range(size))
    columns["deps"] = tuple(f"{rng.choice([rng.randint(0, size), 1.1])}:{name}" for name in names(9))
    cuts = [0, *sorted(rng.sample(range(1, size), size // 3)), size]
    parents = [rng.randrange(6) for _ in range(size)]
    spans = tuple(Span(f"s{n}", rng.choice(["", "PERSON"]), *some_range()) for n in range(5))
    return Sentence(
        columns,
        chunks=(ChunkLayer("chunks", tuple(Chunk(*pair, "NP") for pair in pairwise(cuts))),),
        multiwords=(Multiword(0, 2, "together"),),
        empty_nodes=(EmptyNode(1, 1, (("word", "gone"),)),),
        phrases=tuple(
            Phrase(
                "VP-x",
                rng.randrange(n) if n else None,
                tuple(t for t in range(size) if parents[t] == n),
                (("edge", "HD"),),
            )
            for n in range(6)
        ),
        spans=spans,
        links=tuple(Link("ARG", f"s{n}", rng.choice(["", "far", "s0", "s3"])) for n in range(5)),
        groups=(Group("and", ("s1", "s2", "s4")),),
    )


def collisions(drawing):
    boxes = sorted((text.box.adjusted(0.6, 0.6, -0.6, -0.6).getCoords(), text.text) for text in drawing.texts)
    return [
        (text, other)
        for place, ((_, top, right, bottom), text) in enumerate(boxes)
        for (left, other_top, _, other_bottom), other in boxes[place + 1 : place + 200]
        if left < right and other_top < bottom and top < other_bottom
    ]


def crossed_labels(drawing):
    """The texts that another cell's wire runs through."""
    pieces = [
        (wire.cell, QRectF(start, end).normalized().adjusted(-0.1, -0.1, 0.1, 0.1))
        for wire in drawing.wires
        if wire.stroke is not Stroke.GUIDE
        for start, end in pairwise(wire.points.toList())
    ]
    labels = [text for text in drawing.texts if text.cell and text.cell.name in ("deprel", "label")]
    return [
        text.text
        for text in labels
        for box in [text.box.adjusted(4, 3, -4, -3)]
        if any(cell != text.cell and piece.intersects(box) for cell, piece in pieces)
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_two_texts_collide_in_any_tangle(qapp, layout):
    for seed in range(25):
        sentence = tangle(seed)
        for layer, wraps in ("", False), ("", True), ("chunks", True):
            drawing = lay_out(sentence, layer, Look(layout, wrap_all=wraps), 900, 300)
            assert not collisions(drawing), seed
            assert all(Cell(token, "word") in drawing.places for token in range(len(sentence)))
            area = QRectF(-1, -1, drawing.width + 2, drawing.height + 2)
            assert all(area.contains(text.box) for text in drawing.texts), seed


def test_every_item_has_a_place_that_selects_it(qapp):
    for seed in range(10):
        sentence = tangle(seed)
        drawing = lay_out(sentence, "", Look(wrap_all=True, all_enhanced=True), 900)
        kinds = {"span": 5, "link": 5, "group": 1, "deps": len(sentence)}
        cells = [Cell(n, "label", kind=kind) for kind, count in kinds.items() for n in range(count)]
        cells += [Cell(n, "label", kind="phrase") for n, phrase in enumerate(sentence.phrases) if phrase.tokens]
        for cell in *cells, Cell(0, "word", kind="multiword"), Cell(0, "word", kind="empty"):
            assert drawing.cell_at(drawing.places[cell].center()) == cell


@pytest.mark.parametrize("name", ["conllu/Hebrew-HTB", "japanese/GSD-CaboCha", "xml/Alpino-samples"])
def test_no_wire_runs_through_a_label_in_real_sentences(qapp, corpora, name):
    with corpusgui.open(corpora / name) as corpus:
        for sentence in corpus.sentences(range(0, len(corpus), len(corpus) // 8 or 1)):
            for layout in "arcs", "tree", "stepped":
                drawing = lay_out(sentence, arc_layers(sentence)[0], Look(layout), 900, 300)
                assert (collisions(drawing), crossed_labels(drawing)) == ([], []), sentence.id


def test_null_elements_hang_from_their_phrases(qapp):
    sentence = bracket_trees.read("(S (NP (-NONE- *)) (VP (VBD said) (SBAR (-NONE- 0) (X (-NONE- *T*)))) (-NONE- *U*))")
    drawing = lay_out(sentence, "", Look())
    labels = {text.cell: text.text for text in drawing.texts}
    branches = [wire for wire in drawing.wires if wire.stroke is Stroke.BRANCH]
    lowest = max(wire.points.last().y() for wire in branches)
    leaves = sorted((w.points.last().x(), labels[w.cell]) for w in branches if w.points.last().y() == lowest)
    assert [parent for _, parent in leaves] == ["NP", "VP", "SBAR", "X", "S"]
    assert not collisions(drawing)


def test_layers_that_a_sentence_lacks_take_no_room(qapp):
    full = tangle(1)
    bare = Sentence({"word": full.words})
    hidden = dict.fromkeys(("dependencies", "enhanced", "multiwords", "spans", "phrases", "chunks chunks"), False)
    assert lay_out(full, "", Look(chosen=hidden)).height == lay_out(bare, "", Look()).height < 80
    assert lay_out(bare, "", Look()).wires == []


def test_a_long_sentence_wraps_and_is_edited_across_lines(start, tmp_path):
    annotator = start(conllu(tmp_path / "long.conllu", [f"word{n}" for n in range(150)]))
    canvas = annotator.canvas
    assert canvas.horizontalScrollBar().maximum() == 0
    first = canvas.drawing.lines[1].slots[0][0].node
    assert annotator.drawn(Cell(first, "deprel")) == f"dep ↑ word{first - 1}"
    annotator.drag(Cell(149, "word"), Cell(3, "word"))
    assert annotator.bench.desk.sentence.heads[149] == 3
    annotator.press("F11", "F9")
    assert canvas.zoom < 1
    assert (canvas.horizontalScrollBar().maximum(), canvas.verticalScrollBar().maximum()) == (0, 0)


def test_a_huge_sentence_is_drawn_a_page_at_a_time(start, tmp_path):
    annotator = start(conllu(tmp_path / "huge.conllu", [f"w{n}" for n in range(PAGE + 50)]))
    assert annotator.canvas.drawing.page == range(PAGE)
    annotator.press("Ctrl+L", "End")
    assert annotator.drawn(Cell(PAGE + 49, "word")) == f"w{PAGE + 49}"
    annotator.select(annotator.bench.sentence.header.pages, "Tokens 1–")
    assert annotator.canvas.drawing.page == range(PAGE)
    annotator.search(f"w{PAGE + 20}")
    assert annotator.canvas.viewport().rect().contains(annotator.canvas.rect_of(Cell(PAGE + 20, "word")))


def test_hebrew_runs_from_the_right_and_so_do_the_arrow_keys(start, tmp_path):
    annotator = start(conllu(tmp_path / "he.conllu", ["שלום", "לך", "Linux", "."]))
    lefts = [annotator.canvas.rect_of(Cell(token, "word")).left() for token in range(4)]
    assert lefts == sorted(lefts, reverse=True)
    assert lefts[0] > annotator.canvas.width() - 150
    annotator.press("Ctrl+L", "Left", "Left", "Left", "Right")
    assert annotator.bench.desk.selection == Cell(1, "word")


def test_the_arrow_keys_reach_every_kind_of_item(annotator):
    desk = annotator.bench.desk
    desk.show(2)
    annotator.click_cell(Cell(0, "word"))
    seen = set()
    for _ in range(10):
        annotator.press("Down")
        seen.add(desk.selection.kind)
    assert seen >= {"", "span", "link"}


def test_the_table_is_edited_like_the_drawing(annotator):
    annotator.press("Ctrl+9")
    annotator.correct(Cell(1, "lemma"), "tiny")
    annotator.press("Down", "Right", "Right", "Right")
    assert annotator.bench.desk.selection == Cell(2, "head")
    annotator.type("6")
    annotator.press("Return")
    assert [annotator.drawn(cell) for cell in (Cell(1, "lemma"), Cell(2, "head"))] == ["tiny", "6 fish"]


def test_choices_are_kept_for_the_next_run(start, sample):
    annotator = start(sample)
    annotator.press("Ctrl+7", "F8")
    menu = QApplication.activePopupWidget()
    for name in "row lemma", "phrases":
        QTest.mouseClick(
            menu, LEFT, pos=menu.actionGeometry(next(a for a in menu.actions() if a.data() == name)).center()
        )
    menu.close()
    annotator.come_back()
    point, control = QPointF(300, 100), Qt.KeyboardModifier.ControlModifier
    wheel = QWheelEvent(
        point, point, QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, control, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(annotator.canvas.viewport(), wheel)
    annotator.window.close()
    canvas = start(sample).canvas
    assert (canvas.look.layout, canvas.zoom) == ("tree", 0.9)
    assert not [cell for cell in canvas.drawing.places if cell.name == "lemma" or cell.kind == "phrase"]


def test_damaged_settings_give_the_usual_look():
    assert Look.of({"layout": "spiral"}) == Look.of({"zoom": 1e9}) == Look.of({"zoom": "big", "chosen": 3}) == Look()


def test_the_header_keeps_the_mark_and_a_note_that_was_still_being_typed(annotator):
    desk, header = annotator.bench.desk, annotator.bench.sentence.header
    annotator.click(header.checked)
    annotator.click(header.note)
    annotator.type("<b>odd 猫")
    desk.show(1)
    annotator.settle()
    assert (header.checked.isChecked(), header.note.text()) == (False, "")
    annotator.type("never mind")
    annotator.press("Esc", "Alt+Left")
    assert (header.checked.isChecked(), header.note.text()) == (True, "<b>odd 猫")
    assert [desk.corpus.note(number) for number in (0, 1)] == ["<b>odd 猫", ""]


def test_faults_show_until_they_are_mended(start, tmp_path):
    annotator = start(conllu(tmp_path / "cycle.conllu", "abc", [2, 1, 0]))
    checks = annotator.bench.sentence.checks
    assert checks.isVisible()
    assert "cycle" in checks.text()
    annotator.click(checks)
    assert annotator.bench.desk.selection in annotator.canvas.reasons
    annotator.drag(Cell(1, "word"), Cell(2, "word"))
    assert (checks.isVisible(), annotator.canvas.reasons) == (False, {})


def test_the_window_exports_the_drawing_on_show(annotator, tmp_path):
    annotator.press("Ctrl+9", "Ctrl+Shift+D")
    annotator.export(tmp_path / "table.svg")
    assert ">deprel<" in (tmp_path / "table.svg").read_text("utf-8")


def test_each_chunk_layer_marks_the_heads_that_lie_inside_their_chunks(qapp):
    first = ChunkLayer("bunsetsu", (Chunk(0, 3, content=1, function=2), Chunk(3, 5, content=7)))
    sentence = Sentence({"word": tuple("abcde")}, chunks=(first, ChunkLayer("long", (Chunk(2, 5, content=2),))))
    drawing = lay_out(sentence, "", Look())
    marks = [(is_content, drawing.token_at(box.center())) for is_content, box in drawing.heads]
    assert marks == [(True, 1), (False, 2), (True, 4)]
    assert Cell(0, "label", "long") in drawing.places


def test_an_input_method_starts_editing_the_selection(annotator):
    canvas = annotator.canvas
    annotator.click_cell(Cell(2, "word"))
    enabled, place = Qt.InputMethodQuery.ImEnabled, Qt.InputMethodQuery.ImCursorRectangle
    QApplication.sendEvent(canvas, query := QInputMethodQueryEvent(enabled | place))
    assert (query.value(enabled), query.value(place)) == (True, canvas.rect_of(Cell(2, "word")))
    annotator.type("子猫")
    annotator.press("Return")
    assert annotator.drawn(Cell(2, "word")) == "子猫"
