import re
import shutil
import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputMethodQueryEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import corpusgui
from corpusgui.gui.cells import Cell
from corpusgui.gui.command import plain
from corpusgui.gui.kwic import KEY, TAG
from corpusgui.gui.palette import ShortcutSheet
from corpusgui.gui.tag_keys import KeyDialog
from tests.corpus.support import REPOSITORY
from tests.gui.annotator import LEFT, PLAIN, contents

MANUAL = (REPOSITORY / "docs" / "editing.md").read_text("utf-8")
CONTRACTED = """# sent_id = 1
# text = Vino del mar ayer.
1\tVino\tvenir\tVERB\t_\t_\t0\troot\t0:root\t_
2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_
2\tde\tde\tADP\t_\t_\t4\tcase\t4:case\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t4:det\t_
4\tmar\tmar\tNOUN\t_\t_\t1\tobl\t1:obl\t_
5\tayer\tayer\tADV\t_\t_\t1\tadvmod\t1:advmod\tSpaceAfter=No
6\t.\t.\tPUNCT\t_\t_\t1\tpunct\t1:punct\t_

# sent_id = 2
# text = 😀 Sí
# a comment
1\t😀\t😀\tSYM\t_\t_\t2\tdiscourse\t2:discourse\t_
2\tSí\tsí\tINTJ\t_\t_\t0\troot\t0:root\t_

"""


@pytest.fixture
def with_project(start, sample, tmp_path):
    def opened(text):
        folder = shutil.copytree(sample, tmp_path / "corpus")
        (folder / "corpusgui.toml").write_text(text, "utf-8")
        return start(folder)

    return opened


def rows_under(heading):
    tables = re.findall(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in "".join(tables).splitlines()]


def perform(annotator, step):
    sentence = annotator.bench.desk.sentence

    def word(text):
        return Cell(sentence.words.index(text), "word")

    match step.split():
        case ["Click", "the", name, "of", own]:
            annotator.click_cell(word(own)._replace(name=name))
        case ["Click", value, "of", own]:
            cells = (word(own)._replace(name=name) for name in sentence.columns)
            annotator.click_cell(next(cell for cell in cells if cell.value(sentence) == value))
        case ["choose", value]:
            annotator.click_row(annotator.bench.picker.list, annotator.offered().index(value))
        case ["Drag", own, "onto", other]:
            annotator.drag(word(own), word(other))
        case ["Double-click", own]:
            annotator.click_cell(word(own))
            QTest.mouseDClick(annotator.canvas.viewport(), LEFT, PLAIN, annotator.point(word(own)))
        case [click, "between", own, "and", other]:
            drawing = annotator.canvas.drawing
            middle = (drawing.columns[word(own)].right() + drawing.columns[word(other)].left()) / 2
            point = annotator.canvas.to_viewport(QPointF(middle, drawing.places[word(own)].center().y()))
            held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier if "+" in click else PLAIN
            QTest.mouseClick(annotator.canvas.viewport(), LEFT, held, point)
            annotator.settle()
        case _:
            annotator.do(step.replace("`", '"').replace("Enter", "Return").replace(", ", "|"))


def test_the_ten_corrections_take_exactly_the_keys_and_clicks_in_the_manual(with_project):
    annotator = with_project(re.search("```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    corpus = annotator.bench.desk.corpus
    results = [
        lambda s: s.columns["upos"][2] == "PROPN" and annotator.bench.desk.number == 3,
        lambda s: s.columns["upos"][2] == "VERB",
        lambda s: s.columns["lemma"][2] == "kit",
        lambda s: s.columns["deprel"][2] == "obj",
        lambda s: s.heads[1] == 5,
        lambda s: s.heads[1:3] == [3, 1],
        lambda s: s.words[1:3] == ("sm", "all"),
        lambda s: s.words[1] == "smallcat",
        lambda s: [chunk.start for chunk in s.chunks[0].chunks] == [0, 2, 3, 4],
        lambda s: s.spans[0][1:4] == ("PERSON", 2, 3),
    ]
    for (name, word, *ways), holds in zip(rows_under("Correction"), results, strict=True):
        for way in filter(None, ways):
            annotator.search(word)
            annotator.press("Down")
            for step in way.split("; "):
                perform(annotator, step)
            assert holds(corpus.sentence(0)), (name, way)
            corpus.undo()
            assert corpus.next_undo is None
            annotator.settle()


def test_the_manual_has_every_editing_key_right(start):
    keys = {plain(command.title): action.shortcut().toString() for command, action in start().window.commands.values()}
    listed = {name: key for name, key, _ in rows_under(r"[^|]* \| Key")}
    assert len(listed) > 40
    assert listed == {name: keys.get(name) for name in listed}


def test_tag_keys_work_in_the_layers_and_a_mistake_spoils_only_its_own_key(with_project):
    annotator = with_project(
        '[keys]\nv = { upos = "VERB", VerbForm = "Fin" }\n"alt+2" = "span=X"\nc = "chunk=QP"\n"Ctrl+S" = "upos=X"'
    )
    assert "corpusgui.toml: in [keys], the window already uses the key Ctrl+S" in annotator.window.notice.label.text()
    annotator.go_to(0, 1)
    annotator.do('Shift+Right|"v"|Alt+2|"c"')
    sentence = annotator.bench.desk.sentence
    assert sentence.columns["feats"][1:3] == ("VerbForm=Fin", "Number=Sing|VerbForm=Fin")
    assert (sentence.spans[0][1:4], sentence.chunks[0].chunks[0].label) == (("X", 1, 3), "QP")


def test_the_dialog_gives_a_key_to_the_selected_value_and_keeps_the_teams_comments(with_project):
    annotator = with_project("# ours\n")
    annotator.search("cat")
    annotator.do(">keys for tags")
    dialog = annotator.dialog(KeyDialog)
    QTest.keyClick(dialog.key, "n")
    QTest.keyClick(dialog.key, Qt.Key.Key_Return)
    QTest.keyClick(dialog.key, Qt.Key.Key_Escape)
    annotator.come_back()
    path = annotator.bench.desk.project.path
    assert path.read_text().split() == ["#", "ours", "[keys]", "n", "=", '"upos=NOUN"']
    annotator.search('[pos="DET"] [pos="ADJ"]* @[pos="VERB"]')
    annotator.do('Down|"n"|Down|"n"')
    assert annotator.hits(TAG) == ["✎ NOUN (was VERB)"] * 2


def test_a_tag_key_on_a_deleted_hit_changes_no_other_word(with_project):
    annotator = with_project('[keys]\nx = "upos=X"')
    for removal in "Ctrl+Del", "Ctrl+Shift+Del":
        annotator.search("cat")
        annotator.do(f'Down|{removal}|"x"|Down|Up|"x"')
        assert not annotator.bench.desk.corpus.search('[upos="X"]')


def test_a_refusal_is_still_shown_at_the_next_hit(annotator, monkeypatch):
    monkeypatch.setattr("corpusgui.gui.editor._SECONDS_TO_NOTICE", 1000)
    annotator.search('"ate|bought"')
    annotator.do("Down|Alt+X|Down")
    assert "not made. “ate” has no head" in annotator.refusal()


def test_a_declared_tag_is_offered_before_it_is_used(with_project):
    annotator = with_project('[tagsets]\npos = ["INTJ", "NOUN"]')
    annotator.click_cell(Cell(2, "upos"))
    assert annotator.offered()[:2] == ["NOUN", "INTJ"]
    assert annotator.column(annotator.bench.picker.list, 1)[2] == "not in the tag set"


def test_the_palette_works_without_a_corpus_and_the_sheet_lists_the_commands(start):
    annotator = start()
    annotator.do(">open sample")
    assert annotator.window.has_corpus
    annotator.press("Ctrl+/")
    text = annotator.dialog(ShortcutSheet).text.toPlainText()
    assert all(action.shortcut().toString() in text for _, action in annotator.window.commands.values())
    assert "Join words\nCtrl+J" in text


def test_text_that_is_being_composed_is_neither_taken_nor_a_command(annotator):
    desk = annotator.bench.desk
    annotator.go_to(8, 0)
    annotator.press("Alt+L")
    annotator.compose("いぬ")
    annotator.press("Return", "Ctrl+J", "Esc")
    assert (desk.history, annotator.bench.picker.isVisible()) == ([], True)
    annotator.do('"犬"|Return')
    assert desk.sentence.columns["lemma"][0] == "犬"


def test_an_input_method_starts_a_value_from_the_layers_and_the_concordance(annotator):
    annotator.search("魚")
    for place in "Down", "Ctrl+L":
        annotator.press(place)
        query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
        QApplication.sendEvent(QApplication.focusWidget(), query)
        assert query.value(Qt.InputMethodQuery.ImEnabled)
        annotator.compose("めい")
        assert not annotator.bench.picker.isVisible()
        annotator.type("名詞")
        assert annotator.bench.picker.field.text() == "名詞"
        annotator.press("Esc")
    annotator.do('Shift+F6|"　"')
    assert annotator.bench.concordance.model.ticks[0]


def test_after_escape_all_keys_still_work(annotator):
    annotator.search("cat")
    for opening in "Down|Return", "Ctrl+P", "Ctrl+K", "Ctrl+U", "Ctrl+Up", "Alt+Q", "Ctrl+Shift+N", "Alt+Z", "F6":
        before = len(annotator.bench.desk.history)
        annotator.do(f'{opening}|Esc|Esc|Alt+L|"x{before}"|Return')
        assert len(annotator.bench.desk.history) == before + 1, opening


def test_a_tool_tab_closes_and_opens_again(annotator):
    results = annotator.bench.results
    tool = results.tool(lambda desk: QLabel("tool"), "Tool")
    bar = results.tabBar()
    annotator.click(bar.tabButton(results.indexOf(tool), bar.ButtonPosition.RightSide))
    assert (results.currentWidget(), results.isTabVisible(results.indexOf(tool))) == (results.concordance, False)
    annotator.press("Ctrl+F4")
    assert results.isTabVisible(0)
    assert results.tool(QLabel, "Tool") is results.currentWidget() is tool


@pytest.fixture
def during_a_long_save(annotator, monkeypatch):
    """Performs steps while the writing thread is busy."""

    def perform(*steps):
        release = threading.Event()
        annotator.bench.desk.write("Saving", lambda _: release.wait(20))
        with monkeypatch.context() as patch:
            patch.setattr(annotator, "settle", QApplication.processEvents)
            try:
                for number, token, keys in steps:
                    annotator.go_to(number, token)
                    annotator.do(keys)
            finally:
                release.set()
        annotator.settle()
        return list(annotator.bench.desk.corpus.sentences())

    return perform


def test_waiting_edits_land_on_the_word_that_was_seen_though_it_has_moved_and_scrolled_away(during_a_long_save):
    sentences = during_a_long_save(
        (0, 0, "Ctrl+Shift+Del"),
        (3, 0, 'Ctrl+K|"T"|Return'),
        (3, 5, 'Alt+L|"COLD"|Return'),
        (3, 6, 'Alt+L|"WATER"|Return'),
        (9, 0, "Ctrl+Return"),
    )
    assert (sentences[2].words[:2], sentences[2].columns["lemma"][6:8]) == (("T", "he"), ("COLD", "WATER"))


@pytest.mark.parametrize(
    ("first", "reason"), [("Ctrl+Shift+Del", "was removed"), ("Ctrl+J", "moved the words"), ("Ctrl+Shift+K", "moved")]
)
def test_a_waiting_edit_that_cannot_be_placed_is_refused_aloud(annotator, during_a_long_save, first, reason):
    during_a_long_save((4, 1, first), (4, 4, "Ctrl+Del"), (9, 0, "Right"))
    assert reason in annotator.refusal()
    assert "The dog chased" in annotator.refusal()
    assert len(annotator.bench.desk.history) == 1


def test_every_view_shows_the_new_value_and_it_outlives_the_window(start, sample):
    annotator = start(sample)
    annotator.search("small")
    annotator.do('Down|Alt+W|"tiny"|Return')
    bench = annotator.bench
    assert annotator.hits(KEY) == [annotator.drawn(Cell(1, "word"))] == ["tiny"]
    assert "tiny" in annotator.column(bench.inspector, 1)
    assert "tiny" in annotator.column(bench.reader, 1)[0]
    annotator.window.close()
    annotator.answer("Keep for later")
    assert start(sample).drawn(Cell(1, "word")) == "tiny"


def test_splitting_and_joining_beside_a_multiword_keeps_the_file_sound_and_can_be_undone(start, tmp_path):
    (tmp_path / "a.conllu").write_text(CONTRACTED, "utf-8")
    annotator, before = start(tmp_path), contents(tmp_path)
    annotator.drag(Cell(4, "word"), Cell(3, "word"))
    assert annotator.bench.desk.sentence.heads == [-1, 3, 3, 0, 3, 0]
    annotator.go_to(0, 0)
    annotator.do('Ctrl+K|"Vi"|Return')
    annotator.go_to(0, 5)
    annotator.do("Ctrl+Shift+K|Alt+Right|Ctrl+Shift+J")
    annotator.go_to(1, 3)
    annotator.do('Alt+W|"No"|Return|Ctrl+S')
    text = (tmp_path / "a.conllu").read_text("utf-8")
    assert "3-4\tdel" in text
    assert re.findall("# text = (.*)", text) == ["Vino del mar", "ayer. 😀 No"]
    with corpusgui.open(tmp_path) as corpus:
        assert [sentence.heads.count(-1) for sentence in corpus.sentences()] == [1, 1]
    annotator.press(*["Ctrl+Z"] * 5, "Ctrl+S")
    assert contents(tmp_path) == before


def test_enter_closes_the_offered_values_of_the_word_sketch(annotator):
    annotator.do(">word sketch")
    field = annotator.bench.results.currentWidget().lemma
    for is_waited_for in False, True:
        annotator.click(field)
        field.clear()
        annotator.type("ca")
        if is_waited_for:
            annotator.qtbot.waitUntil(field.completer().popup().isVisible)
        annotator.qtbot.keyClick(field.completer().popup() if is_waited_for else field, Qt.Key.Key_Return)
        annotator.settle()
        assert not field.completer().popup().isVisible()
