"""Mapping unknown XML, and the tools on a file's XML."""

import shutil

import corpusgui
from corpusgui.gui.cells import Cell
from corpusgui.gui.mapping import MappingDialog
from corpusgui.gui.sources import SourcePanel, TransformDialog, ValidationPanel
from tests.cli.test_xml_tools import stylesheet
from tests.formats import shapes
from tests.formats.mapped_samples import SAMPLES


def enter(annotator, field, text):
    annotator.click(field)
    annotator.press("Ctrl+A")
    annotator.type(text)
    annotator.press("Return")
    annotator.settle()


def test_unknown_xml_is_mapped_corrected_and_saved(start, sample, tmp_path):
    with corpusgui.open(sample / "english.xml") as source:
        text = shapes.document(shapes.stand_off, [source.sentence(number) for number in range(len(source))])
    (path := tmp_path / "odd.xml").write_text(text)
    annotator = start(path)
    dialog = annotator.dialog(MappingDialog)
    annotator.settle()
    assert dialog.fields["dependencies.head"].currentText() == "@i"
    enter(annotator, dialog.fields["tag"].lineEdit(), "@")
    assert "not a path" in dialog.status.text() and not dialog.button.isEnabled()
    enter(annotator, dialog.fields["tag"].lineEdit(), "@p")
    assert dialog.canvas.drawing.sentence.column("pos")[0] == "the"
    enter(annotator, dialog.fields["tag"].lineEdit(), "@q")
    annotator.click(dialog.button)
    annotator.come_back()
    annotator.settle()
    assert 'tag = "@q"' in (tmp_path / "corpusgui.toml").read_text()
    annotator.press("F12")
    annotator.correct(Cell(0, "lemma"), "thee")
    assert 'p="thee"' in annotator.window.findChild(SourcePanel).text.toPlainText()
    annotator.press("Ctrl+S")
    annotator.settle()
    assert path.read_text() == text.replace('p="the"', 'p="thee"', 1)


def test_an_error_of_validation_leads_to_its_sentence(start, tmp_path):
    (tmp_path / "a.xml").write_text(SAMPLES["perseus"])
    attributes = " ".join(f"{name} CDATA #IMPLIED" for name in ("id", "form", "lemma", "postag", "relation", "head"))
    (tmp_path / "a.dtd").write_text(f"<!ELEMENT word EMPTY><!ATTLIST word {attributes}>")
    annotator = start(tmp_path)
    annotator.window.commands["validate"][1].trigger()
    panel = annotator.window.findChild(ValidationPanel)
    enter(annotator, panel.schema.edit, "a.dtd")
    assert annotator.column(panel.table, 1)[-1] == "15" and "artificial" in annotator.column(panel.table, 2)[-1]
    annotator.click_row(panel.table, panel.table.model().rowCount() - 1)
    assert annotator.bench.desk.number == 1


def test_export_through_xslt(start, sample, tmp_path):
    annotator = start(shutil.copyfile(sample / "english.xml", tmp_path / "a.xml"))
    annotator.window.commands["xslt"][1].trigger()
    dialog = annotator.dialog(TransformDialog)
    enter(annotator, dialog.stylesheet.edit, stylesheet(tmp_path, '<xsl:value-of select="//@word"/>'))
    enter(annotator, dialog.out.edit, "first.txt")
    assert (tmp_path / "first.txt").read_text() == "The"
