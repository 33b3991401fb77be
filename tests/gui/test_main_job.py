"""Open, search, see the layers, correct, undo, redo, save and export: with the mouse and the keys."""

import corpusgui
from corpusgui.gui.cells import Cell
from corpusgui.gui.kwic import KEY, TAG
from tests.gui.annotator import changed_lines, contents

LAYERS = {"Dependency", "Chunk", "Morpheme"}


def main_job(annotator, folder, out, query, attribute, typed, value):
    original = contents(folder)
    annotator.search(query)
    annotator.click_row(annotator.bench.concordance.table, 1, KEY)
    desk, hit = annotator.bench.desk, annotator.bench.concordance.model.hits[1]
    cell = Cell(hit.target, attribute)
    assert (desk.number, list(desk.marked)) == (hit.number, list(range(hit.start, hit.end)))
    old = annotator.drawn(cell)

    annotator.correct(cell, typed)
    new = annotator.drawn(cell)
    assert new.replace("\n", "-") == value != old.replace("\n", "-")
    assert annotator.hits(TAG)[1].startswith(f"✎ {value}")
    assert annotator.window.windowTitle().startswith("●")
    annotator.press("Ctrl+Z")
    assert annotator.drawn(cell) == old
    assert "✎" not in annotator.hits(TAG)[1]
    annotator.press("Ctrl+Shift+Z")
    assert annotator.drawn(cell) == new
    assert contents(folder) == original

    annotator.press("Ctrl+S")
    [line] = changed_lines(original, contents(folder))
    assert value.split("-")[0] in line
    assert not annotator.window.windowTitle().startswith("●")

    annotator.press("Ctrl+E")
    annotator.export(out)
    with corpusgui.open(out) as exported:
        assert list(exported.sentences()) == list(desk.corpus.sentences())
        assert exported.sentence(hit.number).stored(attribute)[hit.target] == value

    annotator.press("Ctrl+Z", "Ctrl+S")
    assert contents(folder) == original
    return {caption.title for caption in annotator.canvas.drawing.captions} & LAYERS


def test_on_the_sample(start, sample, tmp_path):
    annotator = start()
    annotator.click(annotator.window.welcome.sample)
    query = '[pos="DET"] [pos="ADJ"]* @[pos="VERB"]'
    assert main_job(annotator, sample, tmp_path / "out.xml", query, "upos", "no", "NOUN") == LAYERS


def test_on_parlamint(start, copy_of, tmp_path):
    folder = copy_of("xml/TEI-ParlaMint")
    query = '[lemma="sessió" & pos="NOUN"]'
    drawn = main_job(start(folder), folder, tmp_path / "out.xml", query, "upos", "prop", "PROPN")
    assert drawn == {"Dependency", "Morpheme"}


def test_on_gsd_cabocha_and_its_native_export(start, copy_of, tmp_path):
    folder, native = copy_of("japanese/GSD-CaboCha"), tmp_path / "native"
    native.mkdir()
    job = '[word="を" & pos="助詞-格助詞"]', "xpos", "係助", "助詞-係助詞"
    assert main_job(start(folder), folder, native / "gsd.xml", *job) == LAYERS
    assert main_job(start(native), native, tmp_path / "again.xml", *job) == LAYERS
