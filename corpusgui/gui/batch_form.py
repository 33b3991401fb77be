"""The operations of a batch, one to a line."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QVBoxLayout, QWidget

from corpusgui.base.language import marked, shown, tr
from corpusgui.corpus import replacing
from corpusgui.corpus.operations import Join, Operation, Reverse, Rewrite, Set, Split
from corpusgui.gui import controls, theme
from corpusgui.gui.desk import Desk
from corpusgui.gui.kwic import familiarity
from corpusgui.model.features import ABSENT
from corpusgui.query import vocabulary
from corpusgui.query.hits import Hits

_FIELDS = {
    marked("Set"): {"attribute": "", "value": tr("new value")},
    marked("Remove"): {"attribute": ""},
    marked("Rewrite"): {
        "attribute": "",
        "value": tr("regular expression"),
        "second": tr(r"replacement, with \1 for a group"),
    },
    marked("Relabel the arc to"): {"value": tr("new relation")},
    marked("Reattach"): {"other": tr("to")},
    marked("Reverse the arc to"): {},
    marked("Split"): {"value": tr("where: |n't, or 2 after two characters, or -1 before the last")},
    marked("Join"): {"other": tr("and")},
}
"""For each kind of operation the fields that it has, with their prompts."""


class OperationLine(QWidget):
    changed = Signal()
    entered = Signal()

    def __init__(self, desk: Desk, hits: Hits, closed: Callable[["OperationLine"], object]) -> None:
        super().__init__()
        self._kinds = replacing.node_kinds(hits)
        self._attributes = sorted(desk.corpus.attributes, key=familiarity)
        size = max((hit.end - hit.start for hit in hits[:50]), default=0)
        within = {tr("word {} of the hit", n): f"K{n}" for n in range(1, min(size, 9) + 1) if size > 1}
        self._nodes = {tr("node {}", name): name for name in hits.nodes} or {
            tr("the @ word") if size > 1 else tr("the word"): ""
        }
        self._nodes |= within | {tr("the word before"): "L1", tr("the word after"): "R1"}
        self.kind = controls.combo(tr("Operation"), {shown(kind): kind for kind in _FIELDS}, 170)
        self.node = controls.combo(tr("Node"), self._nodes, 170)
        self.attribute = controls.combo(tr("Attribute"))
        self.attribute.setEditable(True)
        self.attribute.setCompleter(None)  # type: ignore[arg-type]
        self.attribute.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._word = theme.label()
        self.other = controls.combo(tr("Other node"), width=200)
        self.value, self.second = (
            controls.field(name, "", self.changed.emit) for name in (tr("Value"), tr("Replacement"))
        )
        self.remove = controls.button("✕", lambda: closed(self), tr("Leave this operation out"))
        line = controls.bar()
        for widget in self.kind, self.node, self.attribute, self._word, self.other:
            line.addWidget(widget)
        for field in self.value, self.second:
            line.addWidget(field, 100)
        line.addStretch(1)
        line.addWidget(self.remove)
        line.setContentsMargins(6, 3, 3, 0)
        self.setLayout(line)
        complete(desk, self.value, self._completed)
        self.kind.activated.connect(self.other.clear)
        for combo in self.kind, self.node:
            combo.activated.connect(self._arrange)
        self.attribute.currentTextChanged.connect(self.changed)
        self.other.activated.connect(self.changed)
        self._arrange()

    @property
    def operation(self) -> Operation | None:
        """None until it is filled in."""
        node, other, name = self.node.currentData(), self.other.currentData(), self.attribute.currentText().strip()
        value = self.value.text().strip()
        operations: dict[str, Operation | None] = {
            marked("Set"): Set(name, value, node) if name and value else None,
            marked("Remove"): Set(name, "", node) if name else None,
            marked("Rewrite"): Rewrite(name, self.value.text(), self.second.text(), node) if name and value else None,
            marked("Relabel the arc to"): Set("deprel", value, node) if value else None,
            marked("Reattach"): Set("head", other, node),
            marked("Reverse the arc to"): Reverse(node),
            marked("Split"): Split(value, node) if value else None,
            marked("Join"): Join(other if other in ("", "next", "previous") else f"{node or 'target'}+{other}"),
        }
        return operations[self.kind.currentData()]

    def show_operation(self, operation: Operation) -> None:
        """Of those that other tools hand over: setting a value, a split, or a join of two places."""
        is_removal = isinstance(operation, Set) and operation.value in ("", ABSENT) and operation.attribute != "word"
        self.kind.setCurrentText(tr("Remove") if is_removal else shown(type(operation).__name__))
        node, _, other = operation.what.partition("+") if isinstance(operation, Join) else (operation.node, "", "")
        self.node.setCurrentIndex(max(self.node.findData(node), 0))
        self._arrange()
        self.other.setCurrentIndex(max(self.other.findData(other), 0))
        if isinstance(operation, Set):
            self.attribute.setCurrentText(operation.attribute)
        if isinstance(operation, Set | Split):
            self.value.setText(operation.value if isinstance(operation, Set) else str(operation.at))

    def _arrange(self) -> None:
        kind, node = self.kind.currentData(), self.node.currentData()
        fields = _FIELDS[kind]
        names = replacing.unit_attributes(self._kinds[node]) if self._kinds.get(node) else self._attributes
        first = not self.attribute.count()
        if list(names) != [self.attribute.itemText(row) for row in range(self.attribute.count())]:
            controls.fill(self.attribute, dict.fromkeys(names))
        if first and "pos" in names:
            self.attribute.setCurrentText("pos")
        others = {text: own or "target" for text, own in self._nodes.items() if own != node}
        whole = {tr("the rest of the hit"): ""} if kind == "Join" else {}
        controls.fill(self.other, whole | others | ({} if whole else {tr("the root"): "0"}))
        self._word.setText(fields.get("other", ""))
        for name in "attribute", "other", "value", "second":
            getattr(self, name).setVisible(name in fields)
        self._word.setVisible("other" in fields)
        self.value.setPlaceholderText(fields.get("value", ""))
        self.second.setPlaceholderText(fields.get("second", ""))
        self.changed.emit()

    def _completed(self) -> str:
        return {marked("Set"): self.attribute.currentText(), marked("Relabel the arc to"): "deprel"}.get(
            self.kind.currentData(), ""
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class OperationForm(QWidget):
    changed = Signal()
    entered = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.lines: list[OperationLine] = []
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)

    @property
    def operations(self) -> list[Operation]:
        return [own for line in self.lines if (own := line.operation) is not None]

    def start(self, hits: Hits, operations: Sequence[Operation] = ()) -> None:
        for line in list(self.lines):
            self._drop(line)
        for operation in operations:
            self.add(hits).show_operation(operation)
        if not operations:
            self.add(hits)

    def add(self, hits: Hits) -> OperationLine:
        line = OperationLine(self._desk, hits, self._drop)
        line.changed.connect(self.changed)
        line.entered.connect(self.entered)
        self.lines.append(line)
        self._layout.addWidget(line)
        self._show_buttons()
        line.show()
        line.value.setFocus()
        return line

    def _drop(self, line: OperationLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
        self._show_buttons()
        self.changed.emit()

    def _show_buttons(self) -> None:
        for line in self.lines:
            line.remove.setVisible(len(self.lines) > 1)


def complete(desk: Desk, field: QLineEdit, attribute: Callable[[], str]) -> None:
    """Offer the corpus's values of an attribute while the user types."""
    values, work = QStringListModel(field), controls.Latest(desk)
    completer = QCompleter(values, field)
    completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
    field.setCompleter(completer)
    field.destroyed.connect(work.stop)

    def offer(found: list[vocabulary.Use]) -> None:
        values.setStringList([use.value for use in found if use.value != field.text()])
        if field.hasFocus():
            completer.complete()

    def look_up(typed: str) -> None:
        index = desk.corpus.view.index
        values.setStringList([])
        work.stop()
        if typed and (name := attribute()) and (known := index.attribute(name.rpartition(".")[2])):
            work.start(tr("Listing values"), lambda _: vocabulary.ranked(index, known, typed, limit=12), offer)

    def enter() -> None:
        """Values that are still being looked up would open the list after the user has finished."""
        look_up("")
        if popup := completer.popup():
            popup.hide()

    field.textEdited.connect(look_up)
    field.returnPressed.connect(enter)
