"""The XML of files: a sentence's source, validation, XSLT, and the way to the mapping dialog."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import some
from corpusgui.corpus import mapping, transforming, validating
from corpusgui.corpus.discovery import Listed
from corpusgui.corpus.settings import DEFAULTS, Settings
from corpusgui.corpus.validating import Fault, Validated
from corpusgui.gui import theme
from corpusgui.gui.command import Command, Menus, always
from corpusgui.gui.desk import Desk
from corpusgui.gui.mapping import MappingDialog
from corpusgui.gui.markup import Markup
from corpusgui.gui.tables import DISPLAY, TOOLTIP, ListModel, LongTable, ModelIndex

if TYPE_CHECKING:
    from corpusgui.gui.window import Window


class SourcePanel(QWidget):
    """Follows the sentence in the editor."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.place = theme.label(quiet=True)
        self.table = self.text = Markup(tr("Source text"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        layout.addWidget(self.place)
        layout.addWidget(self.text)
        desk.sentence_changed.connect(self._show)

    def showEvent(self, event: Any) -> None:
        self._show(True)

    def _show(self, is_another: bool) -> None:
        if not self.isVisible():
            return
        desk, bar = self._desk, self.text.verticalScrollBar()
        scrolled = 0 if is_another else bar.value()
        try:
            self.text.show_text(desk.corpus.source(desk.number))
            self.place.setText(tr("{}, line {:,}", *desk.corpus.location(desk.number)))
        except (CorpusError, IndexError) as error:
            self.text.show_text("")
            self.place.setText(str(error))
        bar.setValue(scrolled)


class _FileField(QWidget):
    def __init__(self, title: str, kinds: str, placeholder: str = "", saving: bool = False) -> None:
        super().__init__()
        self.edit = QLineEdit(placeholderText=placeholder)
        self.edit.setAccessibleName(title)
        button = QPushButton(tr("Choose…"), autoDefault=False)
        ask = QFileDialog.getSaveFileName if saving else QFileDialog.getOpenFileName
        button.clicked.connect(
            lambda: self.edit.setText(ask(self, title, self.edit.text(), kinds)[0] or self.edit.text())
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.edit)
        row.addWidget(button)
        self.setFocusProxy(self.edit)

    def path(self, corpus: Path) -> Path | None:
        """A relative name counts from the corpus's folder."""
        name = self.edit.text().strip()
        return (corpus if corpus.is_dir() else corpus.parent) / Path(name).expanduser() if name else None


class _Faults(ListModel[Fault]):
    headers = (tr("File"), tr("Line"), tr("Error"))

    def data(self, index: ModelIndex, role: int = DISPLAY) -> Any:
        text = str(self.row(index.row())[index.column()])
        return text if role == DISPLAY else theme.tooltip(text) if role == TOOLTIP else None


class ValidationPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._model = desk, _Faults()
        self.schema = _FileField(
            tr("Schema"), tr("Schemas (*.xsd *.rng *.dtd);;All files (*)"), tr("An XSD, RELAX NG or DTD file")
        )
        self.button = QPushButton(tr("Validate"))
        self.status = theme.label(quiet=True)
        self.table = LongTable(self._model, tr("Errors"))
        self.table.empty_text = tr("Choose a schema, or validate without one to check that the files are well-formed.")
        self.table.stretch(2)
        self.table.setColumnWidth(0, 220)
        self.table.setColumnWidth(1, 70)
        row = QHBoxLayout()
        row.addWidget(self.schema)
        row.addWidget(self.button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        layout.addLayout(row)
        layout.addWidget(self.table)
        layout.addWidget(self.status)
        self.button.clicked.connect(self._run)
        self.schema.edit.returnPressed.connect(self._run)
        self.table.clicked.connect(self._open)
        self.table.activated.connect(self._open)

    def _run(self) -> None:
        corpus = self._desk.corpus
        schema = self.schema.path(corpus.path)
        self._desk.read(
            tr("Validating"), lambda p: validating.validate(corpus.path, schema, p, corpus.settings), self._show
        )

    def _show(self, found: Validated) -> None:
        self._model.rows = found.faults
        self.table.empty_text = tr("No errors.")
        self._model.reset(len(found.faults))
        unsaved = self._desk.corpus.unsaved
        warning = " " + tr("The unsaved edits to {} were not checked.", some(unsaved)) if unsaved else ""
        self.status.setText(found.summary + warning)

    def _open(self, index: QModelIndex) -> None:
        with suppress(CorpusError):
            if (number := validating.sentence_at(self._desk.corpus, self._model.row(index.row()))) is not None:
                self._desk.show(number)


class TransformDialog(QDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Export through XSLT"))
        self.setMinimumWidth(620)
        self._desk = desk = window.bench.desk
        self.stylesheet = _FileField(tr("Stylesheet"), tr("XSLT (*.xsl *.xslt);;All files (*)"))
        self.out = _FileField(tr("Result"), "", tr("A file, or a folder for a result for each file"), saving=True)
        self.input = QComboBox()
        if transforming.is_all_xml(desk.corpus):
            self.input.addItem(tr("Each file’s own XML, as saved"), False)
        self.input.addItem(tr("The whole corpus as native XML"), True)
        self.status = theme.label(tr("The stylesheet can read and write no file, and reach no network."), quiet=True)
        self.status.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.button = buttons.addButton(tr("Export"), QDialogButtonBox.ButtonRole.AcceptRole)
        form = QFormLayout(self)
        for title, field in (
            (tr("&Stylesheet"), self.stylesheet),
            (tr("&Apply to"), self.input),
            (tr("&Result"), self.out),
        ):
            form.addRow(title, field)
        form.addRow(self.status)
        form.addRow(buttons)
        buttons.accepted.connect(self._run)
        buttons.rejected.connect(self.reject)
        self._warned: Path | None = None

    def _run(self) -> None:
        desk, native = self._desk, self.input.currentData()
        stylesheet, out = self.stylesheet.path(desk.corpus.path), self.out.path(desk.corpus.path)
        if not stylesheet or not out:
            self._fail(CorpusError(tr("Choose a stylesheet, and a place for the result.")))
            return
        if out.exists() and out != self._warned:
            self._warned = out
            self._fail(CorpusError(tr("{} exists. Press Export again to write over it.", out.name)))
            return

        def done(messages: list[str]) -> None:
            desk.said.emit(" ".join([tr("Wrote {}.", out.name), *messages[:3]]))
            self.accept()

        self.button.setEnabled(False)
        task = desk.read(
            tr("Transforming"),
            lambda p: transforming.transform(desk.corpus, stylesheet, out, native=native, progress=p),
            done,
            self._fail,
        )
        self.rejected.connect(task.supersede)

    def _fail(self, error: Exception) -> None:
        self.button.setEnabled(True)
        self.status.setText(str(error))
        theme.recolour(self.status, "error")


def ask_mapping(window: "Window", path: Path, given: Settings = DEFAULTS) -> None:
    def work(_: object) -> tuple[mapping.Sample, mapping.Table]:
        sample = mapping.Sample(path, given)
        with suppress(CorpusError):  # A mapping that is broken, or that fits other files, gives way to a proposal.
            if current := sample.current():
                return sample, current
        try:
            return sample, sample.propose()
        except CorpusError:
            return sample, {}

    window.tasks.start(tr("Looking at the XML"), work, lambda found: MappingDialog(window, *found, given).open())


def offer_mapping(window: "Window", path: Path, given: Settings = DEFAULTS, failed: bool = True) -> None:
    """After an opening: if there is XML in no known format, lead to the dialog. At once, if nothing else opened."""

    def offer(files: list[Listed]) -> None:
        if files:
            said = tr("No preset fits {}.", some([file.name for file in files]))
            window.notice.say(said, tr("Map the XML…"), lambda: ask_mapping(window, path, given), grave=failed)
            if failed:
                ask_mapping(window, path, given)

    window.tasks.start(
        tr("Listing the files"), lambda _: mapping.xml_files(path, given, True), offer, lambda error: None
    )


def _map(window: "Window") -> None:
    if window.has_corpus:
        ask_mapping(window, window.bench.desk.corpus.path, window.bench.desk.corpus.settings)
    elif path := QFileDialog.getOpenFileName(window, tr("Map an XML file"))[0]:
        ask_mapping(window, Path(path))


MENUS: Menus = {
    tr("&File"): [
        Command("mapping", tr("&Map the XML…"), (), _map, always),
        Command("xslt", tr("Export through &XSLT…"), (), lambda w: TransformDialog(w).open()),
    ],
    tr("&View"): [
        Command(
            "source",
            tr("The sentence’s &source"),
            ("F12",),
            lambda w: w.bench.results.tool(SourcePanel, tr("Source text")),
        )
    ],
    tr("&Tools"): [
        Command(
            "validate",
            tr("&Validate the XML"),
            (),
            lambda w: w.bench.results.tool(ValidationPanel, tr("Validation")).schema.setFocus(),
        )
    ],
}
