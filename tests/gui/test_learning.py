import pytest
from PySide6.QtWidgets import QFileDialog

import corpusgui
from corpusgui import edits
from tests.assist.lessons import chunked, trained_in_this_process  # noqa: F401

pytestmark = pytest.mark.usefixtures("trained_in_this_process")


@pytest.fixture
def half_done(tmp_path):
    """Thirty checked sentences, and then three without chunks, of which the last is unlike the rest."""
    path = chunked(tmp_path / "chunks.txt", 30)
    plain = "the DT O\ncat NN O\nsees VBZ O\nthe DT O\ndog NN O\n. . O\n\n"
    path.write_text(path.read_text() + plain * 2 + "Zounds UH O\nquoth VBD O\nhe PRP O\n\n")
    with corpusgui.open(path) as corpus:
        corpus.set_checked(range(30))
        corpus.save()
    return path


def chunks(annotator, number):
    return [own[:3] for layer in annotator.bench.desk.corpus.sentence(number).chunks for own in layer.chunks]


def test_train_open_a_cell_and_accept_the_suggestions(start, half_done):
    annotator = start(half_done)
    annotator.do(">Learn a model")
    panel = annotator.bench.results.currentWidget()
    assert not panel.suggest.isEnabled()
    annotator.click(panel.train)
    assert panel.summary.text() == "Precision 100.00, recall 100.00, F1 100.00 on 3 sentences"
    annotator.select(panel.shown, "Confusion table")
    annotator.click_row(panel.table, 1, panel.model.headers.index("→VP"))
    annotator.press("Return")
    assert [hit.key in ("sees", "eats") for hit in annotator.bench.concordance.model.hits] == [True] * 3
    annotator.do(">Learn a model")
    annotator.click(panel.suggest)
    assert not chunks(annotator, 30)
    annotator.press("Ctrl+A", "A")
    assert chunks(annotator, 30) == [(0, 2, "NP"), (2, 3, "VP"), (3, 5, "NP")]
    annotator.press("Ctrl+Z")
    assert not chunks(annotator, 30)


def test_saving_and_opening_a_model(start, half_done, tmp_path, monkeypatch):
    annotator = start(half_done)
    annotator.do(">Learn a model")
    panel, path = annotator.bench.results.currentWidget(), tmp_path / "chunks.model"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    opening, saving, scoring, exporting = panel.more.menu().actions()
    path.write_text("something else")
    opening.trigger()
    annotator.settle()
    assert "not a corpusgui model" in panel.table.empty_text
    annotator.click(panel.train)
    for action, out in (saving, path), (exporting, tmp_path / "features.svm"):
        action.trigger()
        annotator.export(out)
    assert "S-VP" in (tmp_path / "features.svm.labels").read_text()
    for action in opening, scoring:
        action.trigger()
        annotator.settle()
    assert panel.summary.text().endswith("F1 100.00 on 30 sentences")


def test_checking_sentences_in_the_order_of_doubt(start, half_done, qtbot):
    annotator = start(half_done)
    annotator.do(">Next to check")
    panel, desk = annotator.bench.results.currentWidget(), annotator.bench.desk
    qtbot.waitUntil(lambda: panel.model.size == 3)
    assert desk.number == 32
    desk.edit(lambda sentence: edits.add_chunk(sentence, "chunk", 0, 1, "INTJ"))
    annotator.press("C")
    shown = desk.number
    assert shown in (30, 31) and panel.model.size == 2
    qtbot.waitUntil(lambda: "31 checked" in panel.summary.text(), timeout=20_000)
    assert "S-INTJ" in panel.round.model.tags and desk.number == shown
    annotator.press("A")
    assert len(chunks(annotator, shown)) == 3
    annotator.press("C", "C")
    assert desk.corpus.checked().all() and panel.model.size == 0


def test_with_nothing_checked_it_says_how_to_start(annotator):
    annotator.do(">Next to check")
    assert "mark each as checked" in annotator.bench.results.currentWidget().table.empty_text
