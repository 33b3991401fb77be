"""One node of the tree builder: a word or a unit, with a line for each of its conditions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPen
from PySide6.QtWidgets import QMenu, QWidget

from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.box_card import Line, LineCard
from corpusgui.gui.box_controls import Chip, MenuChip, add_option
from corpusgui.gui.desk import Desk
from corpusgui.query import boxes, labels, tree_draft
from corpusgui.query.boxes import Match, Rule
from corpusgui.query.tree_draft import CONTINUING, Condition, Node, Order, Place

_LABEL = "label"
_PLACES: dict[Place, tuple[str, str]] = {
    "contains": (tr("contains"), tr("Contains a word whose…")),
    "starts": (tr("starts with"), tr("Starts with a word whose…")),
    "ends": (tr("ends with"), tr("Ends with a word whose…")),
    "is": (tr("consists of"), tr("Consists of a word whose…")),
    "and": (tr("whose"), tr("The same word as in the line above")),
    "then": (tr("then"), tr("The word after that of the line above")),
    "": (tr("its"), tr("Its own label")),
}
_ORDERS: dict[Order, tuple[str, str]] = {
    "": (tr("any\norder"), tr("In any order")),
    "<<": (tr("before"), tr("{} before {}")),
    "<": (tr("directly\nbefore"), tr("{} directly before {}")),
}


class NodeLine(Line):
    rule: Condition

    def __init__(self, rule: Condition, card: "NodeCard", desk: Desk) -> None:
        self._card = card
        self.place = (
            MenuChip(tr("Part of the node"), self._list_places, tr("What the condition is about"))
            if card.kind
            else None
        )
        super().__init__(desk, rule, card)
        if self.place:
            self.place.quiet = False
            self.widgets = self.place, *self.widgets

    def set_place(self, place: Place) -> None:
        if bool(place) != bool(self.rule.place):
            self.rule = Condition("word" if place else _LABEL)
            self.field.set_attribute(self.rule.attribute)
            self.field.clear()
        self._change(place=place)

    def _show(self) -> None:
        super()._show()
        rule, field, kind = self.rule, self.field, self._card.kind
        field.setReadOnly(rule.presence)
        field.setStyleSheet("ValueField { background: transparent; border: none }" * rule.presence)
        if rule.presence:
            self.match.show_setting(tr("lacks") if rule.negated else tr("has"), rule.negated)
            field.completes = False
            field.setPlaceholderText(tr("a value"))
            field.setAccessibleName(f"{rule.attribute} {self.match.text()}")
        if self.place:
            self.place.show_setting(_PLACES[rule.place][0])
            is_label = not rule.place and rule.attribute == _LABEL
            field.source = (
                (lambda prefix: labels.of_units(self._desk.numbering.index, kind, prefix)) if is_label else None
            )

    def _mistake(self, rule: Rule) -> str:
        return boxes.mistake(rule) if self.rule.place else tree_draft.mistake(rule)

    def _list_places(self, menu: QMenu) -> None:
        above = self._card.lines[: self._card.lines.index(self)]
        for place, (_, text) in _PLACES.items():
            if place in ("and", ""):
                menu.addSeparator()
            if place not in CONTINUING or any(isinstance(line, NodeLine) and line.rule.place for line in above):
                add_option(menu, text, place == self.rule.place, self._choose_place, place)

    def _choose_place(self, place: Place) -> None:
        self.set_place(place)
        self._go_on()

    def _list_attributes(self, menu: QMenu) -> None:
        if self.place and not self.rule.place:
            for name in dict.fromkeys([_LABEL, self.rule.attribute]):
                add_option(menu, name, name == self.rule.attribute, self._set_attribute, name)
        else:
            super()._list_attributes(menu)

    def _list_options(self, menu: QMenu) -> None:
        rule = self.rule
        for action in menu.actions():
            action.setChecked(action.isChecked() and not rule.presence)
        for negated, text in (False, tr("has a value")), (True, tr("lacks a value")):
            add_option(menu, text, rule.presence and rule.negated == negated, self._set_presence, negated)
        if not rule.presence:
            menu.addSeparator()
            super()._list_options(menu)
            menu.actions()[-1].setVisible(bool(rule.place))  # Only CQL can ignore accents.

    def _set_presence(self, negated: bool) -> None:
        self.field.clear()
        self.rule = Condition(self.rule.attribute, place=self.rule.place)
        self._change(negated=negated, presence=True)

    def _set_match(self, match: Match, negated: bool) -> None:
        self.rule = replace(self.rule, presence=False)
        super()._set_match(match, negated)


class NodeCard(LineCard):
    proposed = Signal(object)
    """The node as the user would have it. The rest of the draft decides whether it may be so."""

    def __init__(
        self, desk: Desk, node: Node, list_kinds: Callable[[str, QMenu], None], list_arcs: Callable[[str, QMenu], None]
    ) -> None:
        super().__init__(desk, tr("node"))
        self._node, self._left = node, ""
        self.order = MenuChip(tr("Order"), self._list_orders, tr("Where these two nodes stand in the sentence"))
        """It stands before the card, so whoever lays out the cards places it."""
        self.kinds = MenuChip(
            tr("Kind of node"), partial(list_kinds, node.name), tr("What the node stands for, and its place")
        )
        self.kinds.quiet = False
        self.arcs = MenuChip(
            tr("Add an arc"), partial(list_arcs, node.name), tr("Add an arc, or drag this node onto its head")
        )
        self.arcs.show_setting(tr("Arc"))
        self.absent = Chip(tr("Absent"), tr("Absent node"), tr("Find only places that have no such node"))
        self.absent.setCheckable(True)
        for place, chip in (2, self.kinds), (4, self.arcs), (5, self.absent):
            self._header.insertWidget(place, chip)
        self.title.setText(node.name)
        self.setCursor(Qt.CursorShape.ArrowCursor)  # Or it would keep the hand of the tab above it.
        self.title.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(tr("Node {}", node.name))
        self._fill(node.conditions)
        self.absent.clicked.connect(lambda absent: self.proposed.emit(replace(self.node, absent=absent, key=False)))
        self.changed.connect(self._mend)

    @property
    def kind(self) -> str:
        return self._node.kind

    @property
    def node(self) -> Node:
        return replace(self._node, conditions=tuple(line.rule for line in self.lines if isinstance(line, NodeLine)))

    @property
    def stops(self) -> list[QWidget]:
        """The order of Tab."""
        lines = [widget for line in self.lines for widget in line.widgets]
        return [self.order, self.kinds, self.arcs, self.absent, self.key, *lines, self.add, self.remove]

    def show_node(self, node: Node, left: str, is_key: bool) -> None:
        """`left` names the node before it, if there is one."""
        before, self._node, self._left = self.node, node, left
        if node.kind != before.kind:
            for line in self.lines:
                line.discard()
            self.lines = []
            self._fill(node.conditions)
        self.kinds.show_setting(tree_draft.noun(node.kind))
        self.order.show_setting(_ORDERS[node.order][0], bool(node.order))
        self.order.setAccessibleName(tr("Order of {} and {}", left, node.name))
        self.order.setVisible(bool(left))
        self.absent.setChecked(node.absent)
        self.key.setChecked(is_key)
        self.update()

    def _outline(self) -> QPen:
        if not self._node.absent:
            return super()._outline()
        pen = QPen(theme.colours().quiet)
        pen.setDashPattern([4, 3])
        return pen

    def _next_rule(self) -> Condition:
        if not self.kind:
            return Condition(super()._next_rule().attribute)
        if not self.lines:
            return Condition("lemma" if "lemma" in self._desk.numbering.index.attributes else "word", place="contains")
        return Condition("word", place="contains" if any(c.place == "ends" for c in self.node.conditions) else "ends")

    def _new_line(self, rule: Rule) -> Line:
        return NodeLine(Condition(**vars(rule)), self, self._desk)

    def _mend(self) -> None:
        """The first line about a word has none above it to go on from."""
        first = next((line for line in self.lines if isinstance(line, NodeLine) and line.rule.place), None)
        if first and first.rule.place in CONTINUING:
            first.set_place("contains")

    def _list_orders(self, menu: QMenu) -> None:
        node = self.node
        for order, (_, text) in _ORDERS.items():
            text = text.format(self._left, node.name)
            add_option(menu, text, order == node.order, self.proposed.emit, replace(node, order=order))
