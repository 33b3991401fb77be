"""The dialog for reading settings."""

from corpusgui.gui.opening import ReadingDialog
from tests.formats.text_samples import MECAB, VERTICAL


def test_a_file_in_another_encoding_leads_to_the_dialog(start, tmp_path):
    (tmp_path / "a.txt").write_bytes(MECAB.encode("cp932"))
    annotator = start(tmp_path)
    dialog = annotator.dialog(ReadingDialog)
    assert dialog.status.text() == "a.txt: line 2 is not utf-8."
    annotator.select(dialog.encoding, "cp932")
    assert (dialog.preview.item(1, 0).text(), dialog.status.text()) == ("蛙", "a.txt is MeCab.")
    annotator.click(dialog.button)
    annotator.settle()
    assert annotator.bench.desk.corpus.sentence(0).words == ("蛙", "が", "鳴く")
    assert (tmp_path / "corpusgui.toml").read_text() == '[reading]\nencoding = "cp932"\n'


def test_files_that_open_as_they_are_keep_their_settings(start, tmp_path):
    (tmp_path / "a.txt").write_bytes(MECAB.encode("euc-jp"))
    (tmp_path / "b [1].txt").write_bytes(MECAB.encode())
    annotator = start(tmp_path)
    annotator.click(annotator.window.notice.button)
    annotator.settle()
    dialog = annotator.dialog(ReadingDialog)
    annotator.select(dialog.encoding, "euc-jp")
    annotator.click(dialog.button)
    annotator.settle()
    assert len(annotator.bench.desk.corpus.search('"蛙"')) == 2


def test_columns_are_named_without_writing_beside_the_files(start, tmp_path):
    (tmp_path / "a.vrt").write_text(VERTICAL)
    annotator = start(tmp_path)
    assert annotator.window.notice.button.text() == "Name the columns…"
    annotator.click(annotator.window.notice.button)
    annotator.settle()
    dialog = annotator.dialog(ReadingDialog)
    annotator.click(dialog.columns)
    annotator.type("pos")
    assert not dialog.button.isEnabled() and "called word" in dialog.status.text()
    annotator.press("Ctrl+A")
    annotator.type("word pos lemma")
    dialog.remember.setFocus()
    annotator.press("Space")
    annotator.click(dialog.button)
    annotator.settle()
    assert len(annotator.bench.desk.corpus.search('[lemma="frog" & pos="NNS"]')) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["a.vrt"]
