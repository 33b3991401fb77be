"""The dialog in which XML that no preset fits gets a mapping."""

import tomllib
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QSpinBox,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
)

from corpusgui.base import project
from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import count
from corpusgui.corpus import mapping
from corpusgui.corpus.mapping import Example, Sample, Table
from corpusgui.corpus.settings import Settings
from corpusgui.formats import proposal_choices
from corpusgui.gui import theme
from corpusgui.gui.canvas import Canvas
from corpusgui.gui.markup import Markup
from corpusgui.gui.tasks import Task

if TYPE_CHECKING:
    from corpusgui.gui.window import Window

_GROUPS = {
    tr("Elements"): {
        "document": tr("&Document"),
        "sentence": tr("&Sentence"),
        "chunks.element": tr("&Chunk"),
        "token": tr("&Token"),
    },
    tr("In a token"): {"word": tr("&Word"), "lemma": tr("&Lemma"), "tag": tr("Ta&g"), "id": tr("&Id")},
    tr("A token’s arc"): {"head": tr("&Head"), "relation": tr("&Relation"), "root_head": tr("R&oot’s head")},
    tr("Stand-off arcs"): {
        "dependencies.element": tr("&Element"),
        "dependencies.dependent": tr("Dependent"),
        "dependencies.head": tr("Head"),
        "dependencies.relation": tr("Relation"),
    },
    tr("In a chunk"): {
        "chunks.label": tr("Label"),
        "chunks.id": tr("Id"),
        "chunks.head": tr("Head"),
        "chunks.relation": tr("Relation"),
    },
}
_LEGEND = tr(
    "Say which part of the XML is what. @name is an attribute, name a child element, and a dot the element’s own text."
)


class MappingDialog(QDialog):
    def __init__(self, window: "Window", sample: Sample, table: Table, given: Settings) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Map the XML – {}", sample.file.name))
        self.resize(1180, 680)
        self._window, self._sample, self._table, self._given = window, sample, table, given
        self._examples: Sequence[Example] = ()
        self._task: Task | None = None
        self.fields: dict[str, QComboBox] = {}
        groups = QHBoxLayout()
        for title, keys in _GROUPS.items():
            box = QGroupBox(title)
            form = QFormLayout(box)
            for key, label in keys.items():
                form.addRow(label, self._field(key))
            groups.addWidget(box, 1)
        self.canvas = Canvas()
        self.source, self.text = Markup(tr("The sentence’s XML")), Markup(tr("The whole mapping"), editable=True)
        self._typing = QTimer(self, singleShot=True, interval=400)
        self._typing.timeout.connect(self._take_text)
        self.text.typed.connect(self._typing.start)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.source, tr("The sentence’s XML"))
        self.tabs.addTab(self.text, tr("The whole mapping"))
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.canvas)
        splitter.addWidget(self.tabs)
        splitter.setSizes([310, 180])
        self.number = QSpinBox(prefix=tr("Sentence") + " ", minimum=1)
        self.number.setAccessibleName(tr("Sentence"))
        self.number.valueChanged.connect(self._show_example)
        self.status = theme.label()
        self.status.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.once = buttons.addButton(tr("Open without storing"), QDialogButtonBox.ButtonRole.ActionRole)
        self.button = buttons.addButton(tr("Store and open"), QDialogButtonBox.ButtonRole.ActionRole)
        self.button.setToolTip(tr("The mapping goes into {}, beside the files.", project.NAME))
        for button in buttons.buttons():
            button.setProperty("autoDefault", False)  # Enter settles a field.
        self.once.clicked.connect(partial(self._open, False))
        self.button.clicked.connect(partial(self._open, True))
        buttons.rejected.connect(self.reject)
        bottom = QHBoxLayout()
        for widget in self.number, self.status, buttons:
            bottom.addWidget(widget, widget is self.status)
        layout = QVBoxLayout(self)
        layout.addWidget(theme.label(_LEGEND, quiet=True))
        layout.addLayout(groups)
        layout.addWidget(splitter, 1)
        layout.addLayout(bottom)
        self._try(table)

    def done(self, result: int) -> None:
        if self._task:
            self._task.supersede()
        super().done(result)

    def _field(self, key: str) -> QComboBox:
        field = self.fields[key] = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        field.setCompleter(None)  # type: ignore[arg-type]
        field.activated.connect(lambda _: self._choose(key))
        if edit := field.lineEdit():
            edit.setPlaceholderText(tr("none"))
            edit.editingFinished.connect(partial(self._choose, key))
        return field

    def _choose(self, key: str) -> None:
        value = self.fields[key].currentText().strip()
        if self.isVisible() and value != proposal_choices.value(self._table, key):
            self._try(self._table, (key, value))

    def _take_text(self) -> None:
        try:
            self._try(tomllib.loads(self.text.toPlainText()), typed=True)
        except tomllib.TOMLDecodeError as error:
            self._fail(CorpusError(tr("The mapping is not TOML: {}.", error)))

    def _try(self, table: Table, choice: tuple[str, str] | None = None, typed: bool = False) -> None:
        def work(_: object) -> Any:
            new = proposal_choices.changed(self._sample.survey, table, *choice) if choice else table
            offered = proposal_choices.offered(self._sample.survey, new)
            try:
                return new, offered, self._sample.examples(new)
            except CorpusError as error:
                return new, offered, error

        if self._task:
            self._task.supersede()
        self._enable(False)
        self._task = self._window.tasks.start(
            tr("Trying the mapping"), work, lambda r: self._show(r[0], r[1], r[2], typed), self._fail
        )

    def _show(self, table: Table, offered: dict[str, list[str]], read: list[Example] | Exception, typed: bool) -> None:
        self._table = table
        for key, field in self.fields.items():
            part, _, name = key.rpartition(".")
            with QSignalBlocker(field):
                field.clear()
                field.addItems(["", *offered.get(key, ())])
                field.setCurrentText(value := proposal_choices.value(table, key))
                field.setToolTip(theme.tooltip(value))
                field.setEnabled(not part or name == "element" or part in table)
        if not typed:
            self.text.show_text(mapping.as_toml(table, ()))
        if isinstance(read, Exception):
            self._fail(read)
            return
        self._examples = read
        self.number.setMaximum(len(read))
        self._show_example()
        self._enable(True)
        tokens = sum(len(example.sentence) for example in read)
        self.status.setText(tr("The preview has {} and {}.", count(len(read), "sentence"), count(tokens, "token")))
        theme.recolour(self.status, "ink")

    def _show_example(self) -> None:
        if self._examples:
            sentence, source = self._examples[self.number.value() - 1]
            self.canvas.show_sentence(sentence)
            self.canvas.centre_on(())
            self.source.show_text(source)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, CorpusError):
            self._window.report(error)
        self._examples = ()
        self.canvas.show_sentence(None)
        self._enable(False)
        self.status.setText(str(error))
        theme.recolour(self.status, "error")

    def _enable(self, enabled: bool) -> None:
        self.button.setEnabled(enabled)
        self.once.setEnabled(enabled)

    def _open(self, store: bool) -> None:
        try:
            if store:
                self._sample.store(self._table)
        except CorpusError as error:
            self.status.setText(str(error))
            theme.recolour(self.status, "error")
            return
        self.accept()
        self._window.open(self._sample.path, self._given._replace(mapping=None if store else self._table))
