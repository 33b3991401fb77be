import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from corpusgui.gui.tree_builder import TreeBuilder
from tests.gui.annotator import LEFT, PLAIN
from tests.gui.test_boxes import offered, pick


@pytest.fixture
def builder(annotator):
    builder = TreeBuilder(annotator.bench.desk)
    builder.texts, builder.searches = [], []
    builder.changed.connect(builder.texts.append)
    builder.asked.connect(lambda: builder.searches.append(builder.text()))
    annotator.bench.layout().insertWidget(0, builder)
    annotator.settle()
    builder.focus()
    return builder


def show(annotator, builder, text):
    assert builder.set_text(text) == ""
    annotator.settle()


def drag(annotator, dependent, head, key=None):
    """The card that is pressed gets the whole gesture, as it does from a real mouse."""
    start = dependent.title.geometry().center()
    end = dependent.mapFromGlobal(head.mapToGlobal(head.rect().center()))
    QTest.mousePress(dependent, LEFT, PLAIN, start)
    for point in start + QPoint(20, -10), end:
        QTest.mouseMove(dependent, point)
    dependent.parentWidget().repaint()
    if key:
        QTest.keyClick(QApplication.focusWidget(), key)
    QTest.mouseRelease(dependent, LEFT, PLAIN, end)
    annotator.settle()


def choose_by_keys(annotator, text):
    annotator.press("Down")
    for step in text.split(" > "):
        menu = QApplication.activePopupWidget()
        for _ in menu.actions():
            if not menu.activeAction() or menu.activeAction().text() != step:
                QTest.keyClick(menu, Qt.Key.Key_Down)
        assert menu.activeAction().text() == step
        QTest.keyClick(menu, Qt.Key.Key_Return)
    annotator.come_back()


def keys(annotator, builder):
    return [hit.key for hit in annotator.bench.desk.corpus.search(builder.text())]


def test_a_bunsetsu_pattern_takes_clicks_and_two_words(annotator, builder):
    assert builder.text() == ""
    pick(annotator, builder.cards[0].kinds, "bunsetsu")
    annotator.click(builder.cards[0].lines[1].field)
    annotator.type("を")
    annotator.click(builder.add)
    annotator.type("食べる")
    drag(annotator, *builder.cards)
    annotator.press("Return")
    assert builder.searches == [
        'pattern { bunsetsu A; A ends { [word="を"] }; bunsetsu B; B contains { [lemma="食べる"] }; B -> A }'
    ]
    assert builder.texts[-1] == builder.searches[0]
    assert keys(annotator, builder) == ["魚を"]
    annotator.press("Down")
    assert offered(builder.bar.fields[0])[0][0] == "D"


def test_a_pattern_by_keyboard_alone(annotator, builder):
    annotator.type("ate")
    annotator.press("Ctrl+Return", *["Shift+Tab"] * 5)
    assert builder.cards[1].arcs.hasFocus()
    choose_by_keys(annotator, "B depends on A")
    annotator.type("ob")
    assert "obj" in dict(offered(builder.bar.fields[0]))
    annotator.type("j")
    annotator.press("Shift+Return")
    annotator.type("nsubj")
    annotator.press("Return")
    assert builder.searches == ["pattern { A [word=ate]; B []; A -[obj|nsubj]-> B }"]
    annotator.press("Esc")
    assert builder.bar.isHidden()
    annotator.press("Space")
    assert builder.bar.fields[0].hasFocus()
    annotator.press("Esc", "Delete")
    assert builder.texts[-1] == "pattern { A [word=ate]; B [] }"
    assert builder.cards[1].arcs.hasFocus()


def test_tab_reaches_every_control_and_each_has_a_name(annotator, builder):
    show(annotator, builder, "pattern { chunk A; chunk B; A -[D|P]-> B }")
    annotator.click(builder.canvas.labels[0])
    stops = [widget for widget in builder.stops if widget.isVisible()]
    assert all(widget.accessibleName() for widget in stops[:-1])
    stops[0].setFocus()
    for widget in stops:
        assert QApplication.focusWidget() is widget
        QTest.keyClick(widget, Qt.Key.Key_Tab)


def test_an_arc_is_clicked_and_changed(annotator, builder):
    show(annotator, builder, "pattern { A -[obj]-> B }")
    bar, label = builder.bar, builder.canvas.labels[0]
    annotator.click(builder.canvas, label.geometry().center() - QPoint(label.width(), 0))
    assert (bar.title.text(), builder.texts) == ("B depends on A", [])
    pick(annotator, bar.match, "is not")
    assert (label.text(), builder.texts[-1]) == ("not obj", "pattern { A []; B []; A -[^obj]-> B }")
    pick(annotator, bar.match, "matches a regular expression")
    annotator.type("(o")
    assert "not a regular expression" in bar.fields[0].toolTip()
    annotator.type(")")
    for chip in bar.reverse, bar.deep, bar.absent, bar.remove:
        annotator.click(chip)
    assert builder.texts[-4:] == [
        'pattern { A []; B []; B -[re"(o)"]-> A }',
        "pattern { A []; B []; B ->> A }",
        "pattern { A []; B [] } without { B ->> A }",
        "",
    ]


def test_conditions_order_key_and_absence(annotator, builder):
    show(annotator, builder, "pattern { N [upos=NOUN]; N -[det]-> D }")
    noun, other = builder.cards
    pick(annotator, noun.lines[0].match, "lacks a value")
    assert builder.texts[-1] == "pattern { N [!upos]; D []; N -[det]-> D }"
    pick(annotator, noun.lines[0].match, "is not")
    annotator.type('"')
    pick(annotator, other.kinds, "Move left")
    pick(annotator, noun.order, "D directly before N")
    annotator.click(other.key)
    assert builder.texts[-1] == r'pattern { D []; N [upos<>"\""]; N -[det]-> D; D < N }'
    annotator.click(other.absent)
    assert builder.texts[-1] == r'pattern { N [upos<>"\""] } without { D []; N -[det]-> D; D < N }'
    assert (noun.key.isChecked(), other.key.isChecked()) == (True, False)
    annotator.click(other.remove)
    assert builder.texts[-1] == r'pattern { N [upos<>"\""] }'
    annotator.click(noun.remove)
    assert builder.texts[-1] == ""
    assert builder.cards[0].lines[0].field.hasFocus()


def test_a_unit_has_a_label_and_a_sequence_of_words(annotator, builder):
    show(annotator, builder, 'pattern { bunsetsu A; A is { "魚" "を" } }')
    first, second = builder.cards[0].lines
    pick(annotator, first.place, "Its own label")
    annotator.type("N")
    assert [text for text, _ in offered(first.field)] == ["NP"]
    annotator.press("Down", "Return")
    assert second.place.text() == "contains"
    assert builder.texts[-1] == 'pattern { bunsetsu A [label=NP]; A contains { [word="を"] } }'
    assert "魚を" in keys(annotator, builder)


def test_the_impossible_is_refused_with_a_reason(annotator, builder):
    show(annotator, builder, "pattern { chunk C } without { W [upos=X] }")
    chunk, word = builder.cards
    drag(annotator, word, chunk)
    assert "A word cannot depend on a chunk" in builder.message.text()
    annotator.click(chunk.absent)
    assert "Not every node" in builder.message.text()
    annotator.click(word.key)
    assert "cannot be the key" in builder.message.text()
    annotator.click(chunk.remove)
    assert "Not every node" in builder.message.text()
    assert (chunk.absent.isChecked(), chunk.key.isChecked(), word.key.isChecked()) == (False, True, False)
    assert (builder.texts, builder.text()) == ([], "pattern { chunk C } without { W [upos=X] }")


def test_joined_nodes_change_their_kind_together(annotator, builder):
    show(annotator, builder, "pattern { A [lemma=eat]; A -> B }")
    pick(annotator, builder.cards[0].kinds, "chunk")
    assert (builder.texts, "Make every node" in builder.message.text()) == ([], True)
    builder.cards[0].kinds.setFocus()
    choose_by_keys(annotator, "Make every node > a chunk")
    assert builder.texts == ['pattern { chunk A; A contains { [lemma="eat"] }; chunk B; A -> B }']


def test_a_drag_can_be_cancelled_and_never_doubles_an_arc(annotator, builder):
    show(annotator, builder, "pattern { A -> B; C [upos=X] }")
    first, second, third = builder.cards
    drag(annotator, second, third, Qt.Key.Key_Escape)
    drag(annotator, second, second)
    drag(annotator, second, first)
    assert (builder.texts, builder.bar.title.text()) == ([], "B depends on A")
    drag(annotator, second, third)
    assert "B has two heads" in builder.message.text()
    annotator.click(builder.bar.absent)
    assert builder.message.text() == ""


def test_a_pattern_opens_or_leaves_the_builder_alone(annotator, builder):
    text = 'pattern { V [upos=VERB, Tense]; O [word="<b>&a"]; * -[root]-> V; V -["<i>&x"]-> O; V << O }'
    show(annotator, builder, text)
    assert (builder.text(), builder.canvas.labels[1].text()) == (text, "<i>&x")
    assert "&lt;i&gt;" in builder.canvas.labels[1].toolTip()
    assert "compare" in builder.set_text("pattern { A.lemma = B.lemma }")
    assert "never closed" in builder.set_text("pattern { A -> B")
    assert "not a tree pattern" in builder.set_text('"cat"')
    assert "at most 6 labels" in builder.set_text("pattern { A -[a|b|c|d|e|f|g]-> B }")
    assert "too long" in builder.set_text(f"pattern {{ A [{', '.join(['upos=X'] * 300)}] }}")
    assert builder.text() == text
    assert (builder.set_text(""), builder.text(), len(builder.cards), builder.canvas.labels) == ("", "", 1, [])
    assert builder.texts == []


def test_labels_never_overlap(annotator, builder):
    arcs = "A -[first]-> B; B -[second]-> A; A ->> C; * -[root]-> A; A -[obj]-> *; A -[nsubj]-> *; B -> C"
    show(annotator, builder, f"pattern {{ {arcs} }}")
    places = [label.geometry() for label in builder.canvas.labels]
    assert all(builder.canvas.rect().contains(place) for place in places)
    places += [card.geometry() for card in builder.cards]
    assert not any(one.intersects(other) for number, one in enumerate(places) for other in places[:number])


def test_many_nodes_scroll_sideways_to_the_new_one(annotator, builder):
    width = annotator.window.width()
    annotator.press(*["Ctrl+Return"] * 7)
    field = builder.cards[-1].lines[0].field
    annotator.qtbot.waitUntil(lambda: field.visibleRegion().boundingRect() == field.rect())
    assert builder.area.horizontalScrollBar().value() > 0
    assert not builder.area.verticalScrollBar().isVisible()
    assert annotator.window.width() == width
