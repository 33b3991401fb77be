"""The line under the tree builder's cards that edits the chosen arc."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.box_controls import Chip, MenuChip, add_option
from corpusgui.gui.completer import ValueField
from corpusgui.gui.desk import Desk
from corpusgui.gui.tree_builder_arcs import described
from corpusgui.model.units import PHRASE
from corpusgui.query import boxes, labels
from corpusgui.query.boxes import Match, Rule
from corpusgui.query.tree_draft import Arc, Draft
from corpusgui.query.tree_syntax import Value

MOST_LABELS = 6
_MATCHES = {
    (False, False): (tr("label is"), tr("is")),
    (False, True): (tr("label is not"), tr("is not")),
    (True, False): (tr("label matches"), tr("matches a regular expression")),
    (True, True): (tr("label does not match"), tr("does not match a regular expression")),
}
"""The chip and the menu entry, by whether the labels are regular expressions, and whether they are negated."""


class ArcBar(QWidget):
    proposed = Signal(object)
    """The arc as the user would have it. The rest of the draft decides whether it may be so."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._arc = Arc("", "")
        self.setAccessibleName(tr("The chosen arc"))
        self.title = theme.label("", 0.95, bold=True)
        self.match = MenuChip(tr("Comparison of the label"), self._list_matches, tr("How the label is compared"))
        self.match.quiet = False
        self.fields = [ValueField(desk) for _ in range(MOST_LABELS)]
        self.add = Chip(tr("or…"), tr("Add another label"))
        self.deep = Chip(
            tr("At any depth"), tr("At any depth"), tr("Other nodes may lie between the head and this dependent")
        )
        self.absent = Chip(tr("Absent"), tr("Absent arc"), tr("Find only places that have no such arc"))
        self.reverse = Chip(tr("Reverse"), tr("Reverse this arc"), tr("Exchange head and dependent"))
        self.remove = Chip(tr("Remove"), tr("Remove this arc"))
        self._desk = desk
        self.stops: list[QWidget] = [self.match, *self.fields, self.add, self.deep, self.absent, self.reverse]
        self.stops.append(self.remove)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(self.title)
        for widget in self.stops:
            if widget in (self.match, self.deep):
                layout.addSpacing(8)
            layout.addWidget(widget)
        for number, field in enumerate(self.fields):
            field.setAccessibleName(tr("Label {}", number + 1))
            field.setMaximumWidth(130)
            field.setMinimumWidth(50)
            field.textEdited.connect(partial(self._typed, number))
        for chip in self.deep, self.absent:
            chip.setCheckable(True)
        self.add.clicked.connect(self.add_label)
        self.deep.clicked.connect(lambda deep: self._propose(deep=deep))
        self.absent.clicked.connect(lambda absent: self._propose(absent=absent))
        self.reverse.clicked.connect(lambda: self._propose(head=self._arc.dependent, dependent=self._arc.head))

    def show_arc(self, arc: Arc, draft: Draft) -> None:
        self._arc = arc = replace(arc, labels=arc.labels or (Value(""),))
        kind, regex = draft.node(arc.ends[0]).kind, arc.labels[0].regex
        labelled = not arc.deep and (kind != PHRASE or bool(arc.labels[0].text))
        self.title.setText(described(arc))
        any_case = tr(", any case") * any(label.ignore_case for label in arc.labels)
        self.match.show_setting(_MATCHES[regex, arc.negated][0] + any_case, arc.negated)
        self.match.setVisible(labelled)
        for field, label in zip(self.fields, arc.labels, strict=False):
            if field.text() != label.text:
                field.setText(label.text)
            field.completes = not regex
            field.source = lambda prefix: labels.of_arcs(self._desk.numbering.index, kind, prefix)
            field.setPlaceholderText(tr("expression") if regex else tr("any") if field is self.fields[0] else tr("or"))
            field.show_mistake(boxes.mistake(Rule("deprel", label.text, Match.REGEX)) if regex else "")
        for number, field in enumerate(self.fields):
            field.setVisible(labelled and number < len(arc.labels))
        self.add.setVisible(labelled and len(arc.labels) < MOST_LABELS)
        self.deep.setVisible(len(arc.ends) == 2)
        self.deep.setChecked(arc.deep)
        self.absent.setChecked(arc.absent or draft.touches_absent(arc))

    def focus(self) -> None:
        next(widget for widget in self.stops[1:] if not widget.isHidden()).setFocus()
        self.fields[0].selectAll()

    def add_label(self) -> None:
        if not self.add.isHidden():
            self._propose(labels=(*self._arc.labels, replace(self._arc.labels[-1], text="")))
            self.fields[len(self._arc.labels) - 1].setFocus()

    def _propose(self, **changes: Any) -> None:
        self.proposed.emit(replace(self._arc, **changes))

    def _typed(self, number: int, text: str) -> None:
        labels = self._arc.labels
        self._propose(labels=(*labels[:number], replace(labels[number], text=text), *labels[number + 1 :]))

    def _list_matches(self, menu: QMenu) -> None:
        for (regex, negated), (_, text) in _MATCHES.items():
            current = (regex, negated) == (self._arc.labels[0].regex, self._arc.negated)
            add_option(menu, text, current, self._set_match, regex, negated)

    def _set_match(self, regex: bool, negated: bool) -> None:
        labels = tuple(Value(label.text, regex, label.ignore_case and regex) for label in self._arc.labels)
        self._propose(labels=labels, negated=negated)
        self.focus()
