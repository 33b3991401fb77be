"""Keys that a team gives to its tags, in the table [keys] of corpusgui.toml."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from corpusgui.base.errors import CorpusError, Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.gui import edit_items, theme, values
from corpusgui.gui.cells import Cell, Edit
from corpusgui.gui.desk import Desk
from corpusgui.gui.items import KINDS
from corpusgui.gui.plans import Choice, Plan, Target
from corpusgui.gui.tables import PairList
from corpusgui.model import edits
from corpusgui.query import vocabulary

Values = Mapping[str, str]
_MAKERS = {"span": edit_items.add_span, "phrase": edit_items.group_phrase}
_MODIFIERS = {"Ctrl", "Alt", "Meta"}  # untranslated
_MODIFIED = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


def name_of(event: QKeyEvent) -> str:
    """A character that is typed, or else a name such as Alt+1."""
    if event.text().strip() and event.text().isprintable() and not event.modifiers() & _MODIFIED:
        return event.text()
    return QKeySequence(event.keyCombination()).toString().replace("Num+", "")


def described(setting: Values) -> str:
    return ", ".join(f"{name}={value}" for name, value in setting.items())


def plan(setting: Values, at: Target) -> Plan:
    """A name is an attribute, a chunk layer, or the kind of a selected item. `span` and `phrase` make one."""
    steps: list[Edit] = []
    for name, value in setting.items():
        if at.cell.kind == name or (at.cell.kind, name) == ("deps", "deprel"):
            steps.append(values.setting(at.sentence, at.cell, value))
        elif name in _MAKERS:
            return _MAKERS[name](at).then(Choice(value, value))
        elif name in ("link", "group"):
            raise Refused(tr("Select a {} first.", KINDS[name].title))
        elif name == "chunk" or at.sentence.layer(name):
            first = at.cell.layer or "".join(layer.name for layer in at.sentence.chunks[:1])
            steps.append(at.like(Cell(0, "label", first if name == "chunk" else name)).edit(value))
        elif name == "deprel" and at.node.layer:
            steps.append(at.node._replace(name=name).edit(value))
        elif at.cell.kind == "empty":
            steps.append(at.cell._replace(name=at.sentence.resolve(name)).edit(value))
        else:
            tokens = {cell.node for cell in at.cells if cell.is_token} or {at.token}
            steps += (partial(edits.set_attribute, token=token, name=name, value=value) for token in sorted(tokens))
    return at.edit(values.in_turn(steps))


class TagKeys(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.settings: dict[str, Values] = {}
        self.taken: Collection[str] = ()
        """The shortcuts of the window."""
        self._written: dict[str, str] = {}
        desk.project_read.connect(self._read)

    def check(self, key: str) -> str:
        """The key by its usual name."""
        if len(key) == 1 and key.strip():
            return key
        sequence = QKeySequence(key)
        usual = sequence.toString()
        if sequence.count() != 1 or not usual:
            raise CorpusError(tr("{} is not a key. Write one character, or a name such as F8 or Alt+1", quoted(key)))
        if usual.startswith("Shift+") and len(usual) == len("Shift+A") and usual[-1].isalpha():
            return usual[-1]
        if usual in self.taken or not (_MODIFIERS & {*usual.split("+")} or usual[-1].isdigit()):
            raise CorpusError(tr("the window already uses the key {}", usual))
        return usual

    def store(self, key: str, setting: Values) -> None:
        value = dict(setting) if len(setting) > 1 else described(setting) or None
        self.desk.project.store(["keys", self._written.get(key, key)], value)
        self.desk.read_project()

    def _read(self) -> None:
        """A key with a mistake is reported, and the others work."""
        project, self.settings, self._written = self.desk.project, {}, {}
        try:
            table = project.table("keys")
        except CorpusError as error:
            table = {}
            self.desk.tasks.failed.emit(error)
        for written, value in table.items():
            try:
                key = self.check(written)
                self.settings[key], self._written[key] = _setting(written, value), written
            except CorpusError as error:
                self.desk.tasks.failed.emit(project.error(tr("in [keys], {}", error)))
        self.changed.emit()


def _setting(key: str, value: object) -> Values:
    if isinstance(value, str) and value.find("=") > 0:
        name, _, own = value.partition("=")
        return {name.strip(): own.strip()}
    if isinstance(value, dict) and value and all(isinstance(own, str) for own in value.values()):
        if len(value) > 1 and _MAKERS.keys() & value.keys():
            raise CorpusError(tr("{} makes a span or a phrase, and so can set nothing else", quoted(key)))
        return value
    raise CorpusError(tr('{} needs a value such as "upos=NOUN" or {{ upos = "VERB", VerbForm = "Fin" }}', quoted(key)))


class _KeyField(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
        elif event.key() not in (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta):
            self.setText(name_of(event))


class KeyDialog(QDialog):
    """Each change is written at once. It starts with the selected value, so that a key and Enter are enough."""

    def __init__(self, keys: TagKeys, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Keys for tags"))
        self._keys = keys
        self.list = PairList(tr("Keys"))
        self.key, self.value = _KeyField(placeholderText=tr("Press a key")), QLineEdit(placeholderText=tr("Value"))
        self.key.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.key.setMaximumWidth(100)
        self.name = QComboBox(editable=True, minimumContentsLength=10)
        self.name.addItems(list(dict.fromkeys(["pos", "deprel", *keys.desk.corpus.attributes, *_MAKERS])))
        self.add, self.remove = QPushButton(tr("&Add")), QPushButton(tr("&Remove"))
        self.message = theme.label(quiet=True)
        self.message.setWordWrap(True)
        self._arrange()
        self.add.clicked.connect(self._add)
        self.remove.clicked.connect(self._remove)
        self.name.currentTextChanged.connect(self._complete)
        keys.changed.connect(self._fill)
        cell, sentence = keys.desk.selection, keys.desk.sentence
        if cell and sentence and not (cell.is_token and cell.is_item):
            self.name.setCurrentText(cell.kind or (cell.layer if cell.name == "label" else cell.feature or cell.name))
            self.value.setText(cell.value(sentence))
        self._complete()
        self._fill()

    def _arrange(self) -> None:
        for widget, name in (self.key, tr("Key")), (self.name, tr("Attribute")), (self.value, tr("Value")):
            widget.setAccessibleName(name)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self.remove, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        row = QHBoxLayout()
        for part in self.key, theme.label("→"), self.name, theme.label("="), self.value, self.add:
            row.addWidget(part)
        layout = QVBoxLayout(self)
        layout.addLayout(row)
        for other in self.list, self.message, buttons:
            layout.addWidget(other)
        self.add.setDefault(True)
        self.resize(560, 380)

    def _complete(self) -> None:
        index = self._keys.desk.numbering.index
        name = index.attribute(self.name.currentText())
        completer = QCompleter([use.value for use in vocabulary.ranked(index, name, limit=200)] if name else [], self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.value.setCompleter(completer)

    def _fill(self) -> None:
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem([k, described(own)]) for k, own in self._keys.settings.items()])
        self.remove.setEnabled(bool(self._keys.settings))
        self.message.setText(
            tr(
                "A key sets its values on the selection, from the concordance or the layers. Add a key again "
                "to give it another attribute. The keys are kept in {}.",
                self._keys.desk.project.path,
            )
        )

    def _add(self) -> None:
        name, value = self.name.currentText().strip(), self.value.text().strip()
        try:
            if not (self.key.text() and name and value) or "=" in name:
                raise CorpusError(tr("give a key, an attribute and a value"))
            key = self._keys.check(self.key.text())
            self._keys.store(key, _setting(key, {**self._keys.settings.get(key, {}), name: value}))
        except CorpusError as error:
            self.message.setText(tr("Not added: {}.", str(error).rstrip(".。")))
        else:
            self.key.clear()
            self.key.setFocus()

    def _remove(self) -> None:
        try:
            if item := self.list.currentItem():
                self._keys.store(item.text(0), {})
        except CorpusError as error:
            self.message.setText(str(error))
