"""Nodes and arcs on the screen, which build a tree pattern without a query language."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.gui import theme
from corpusgui.gui.box_controls import add_option
from corpusgui.gui.card_area import CardArea
from corpusgui.gui.desk import Desk
from corpusgui.gui.tree_builder_arcs import ArcCanvas, described
from corpusgui.gui.tree_builder_bar import MOST_LABELS, ArcBar
from corpusgui.gui.tree_builder_card import NodeCard
from corpusgui.query import tree_draft
from corpusgui.query.tree_draft import Arc, Draft, Node, NotDrawn
from corpusgui.query.tree_syntax import ANY_NODE, TOKEN

_MOST_HEIGHT = 260
_MOST_PARTS = 200
"""More conditions and arcs than this take seconds to show, and nobody could read them."""


class TreeBuilder(QWidget):
    changed = Signal(str)
    """The pattern's text, after each edit by the user."""
    asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.cards: list[NodeCard] = []
        self._arcs: tuple[Arc, ...] = ()
        self._selected: int | None = None
        self.setAccessibleName(tr("Tree builder"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So a click beside the cards closes a field's offers.
        self.canvas = ArcCanvas()
        self.area = CardArea(self.canvas, _MOST_HEIGHT)
        self.add = QPushButton(tr("Add a node"))
        self.add.setToolTip(tr("Add a card for another node (Ctrl+Enter)"))
        self.add.setFont(theme.font(0.95))
        self.bar = ArcBar(desk)
        self.message = theme.label("", 0.95)
        self.message.setContentsMargins(4, 0, 4, 0)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        foot = QHBoxLayout()
        foot.addWidget(self.bar)
        foot.addWidget(self.message, 1)
        foot.addWidget(self.add)
        foot.addStrut(self.bar.sizeHint().height())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 2)
        layout.setSpacing(4)
        layout.addWidget(self.area)
        layout.addLayout(foot)
        self.add.clicked.connect(self._add_node)
        self.canvas.drawn.connect(self._add_arc)
        self.canvas.chosen.connect(self._choose_arc)
        self.canvas.deleted.connect(self._remove_arc)
        self.canvas.dragged_to.connect(self._follow)
        self.bar.proposed.connect(self._change_arc)
        self.bar.remove.clicked.connect(lambda: self._remove_arc(self._selected))
        self._show(Draft())

    @property
    def draft(self) -> Draft:
        return Draft(tuple(card.node for card in self.cards), self._arcs)

    @property
    def stops(self) -> list[QWidget]:
        """The order of Tab."""
        return [*(stop for card in self.cards for stop in card.stops), *self.canvas.labels, *self.bar.stops, self.add]

    def text(self) -> str:
        """The pattern; empty while the nodes ask for nothing."""
        return tree_draft.write(self.draft)

    def set_text(self, text: str) -> str:
        """Show a tree pattern. If the builder cannot show it, it stays as it is, and this says why."""
        if text.strip() and text == self.text():
            return ""
        try:
            draft = tree_draft.read(text) if text.strip() else Draft()
        except (QueryError, NotDrawn) as error:
            return str(error)
        if len(draft.arcs) + sum(max(len(node.conditions), 2) for node in draft.nodes) > _MOST_PARTS:
            return tr("This pattern is too long to show in the builder.")
        if any(len(arc.labels) > MOST_LABELS for arc in draft.arcs):
            return tr("The builder can show at most {} labels for one arc.", MOST_LABELS)
        had_focus = any(widget.hasFocus() for widget in self.stops)
        self._selected = None
        self._show(draft, anew=True)
        if had_focus:
            self.focus()
        return ""

    def focus(self) -> None:
        self.cards[0].focus()
        self.area.fit_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused, modifiers = self.focusWidget(), event.modifiers()
        if event.key() == Qt.Key.Key_Escape and self._selected is not None:
            self.canvas.labels[self._selected].setFocus()
            self._choose_arc(None)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif modifiers & Qt.KeyboardModifier.ControlModifier or focused is self.add:
            self._add_node()
        elif not modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.asked.emit()
        elif focused in self.bar.stops:
            self.bar.add_label()
        else:
            next((card for card in self.cards if focused in card.stops), self.cards[-1]).add_condition()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.cards:
            self._advise()

    # Edits

    def _apply(self, draft: Draft, anew: bool = False) -> bool:
        """Every edit beyond a card's own conditions comes this way, so that the builder always holds a pattern."""
        if reason := tree_draft.objection(draft):
            self._refuse(reason)
            return False
        self._show(draft, anew)
        self.changed.emit(self.text())
        return True

    def _refuse(self, reason: str) -> None:
        self._selected = None  # The reason needs the room.
        if any(widget.hasFocus() for widget in self.bar.stops):
            self.setFocus()
        self._show(self.draft)
        self._say(reason, is_fault=True)

    def _edited(self) -> None:
        self._advise()
        self.changed.emit(self.text())

    def _add_node(self) -> None:
        self._selected = None
        if self._apply(self.draft.with_new_node()):
            self.cards[-1].focus()

    def _change_node(self, node: Node) -> None:
        self._apply(self.draft.with_node(node))

    def _remove_node(self, card: NodeCard) -> None:
        place, self._selected = self.cards.index(card), None
        if self._apply(self.draft.without_node(card.node.name), anew=len(self.cards) == 1):
            self.cards[max(place - 1, 0)].focus()

    def _choose_key(self, card: NodeCard) -> None:
        if card.node.absent:
            self._refuse(tr("An absent node is in no hit, so it cannot be the key."))
        else:
            self._apply(self.draft.with_key(card.node.name))

    def _set_kind(self, names: list[str], kind: str) -> None:
        draft = self.draft
        for name in names:
            draft = draft.with_node(tree_draft.as_kind(draft.node(name), kind))
        if reason := tree_draft.objection(draft):
            self._refuse(tr("{} Choose “Make every node”.", reason))
        elif self._apply(draft):
            next(card for card in self.cards if card.node.name == names[0]).focus()

    def _add_arc(self, arc: Arc) -> None:
        blank = [replace(own, labels=tuple(label for label in own.labels if label.text)) for own in self._arcs]
        if arc in blank:
            self._choose_arc(blank.index(arc))
        elif self._apply(replace(self.draft, arcs=(*self._arcs, arc))):
            self._choose_arc(len(self._arcs) - 1)

    def _choose_arc(self, number: int | None) -> None:
        if number is None and any(widget.hasFocus() for widget in self.bar.stops):
            self.setFocus()
        self._selected = number
        self._show(self.draft)
        if number is not None:
            self.bar.focus()

    def _change_arc(self, arc: Arc) -> None:
        draft = self.draft
        if draft.touches_absent(arc) and not self.bar.absent.isChecked():
            self._refuse(tr("This arc is absent because one of its nodes is."))
        else:
            self._apply(replace(draft, arcs=tuple(arc if n == self._selected else a for n, a in enumerate(draft.arcs))))

    def _remove_arc(self, number: int | None) -> None:
        if number is not None:
            next(card for card in self.cards if card.node.name == self._arcs[number].ends[-1]).arcs.setFocus()
            self._selected = None
            self._apply(replace(self.draft, arcs=self._arcs[:number] + self._arcs[number + 1 :]))

    # Menus

    def _list_kinds(self, name: str, menu: QMenu) -> None:
        draft = self.draft
        names, own = [node.name for node in draft.nodes], draft.node(name).kind
        units = [kind for kind in self._desk.numbering.index.unit_kinds if kind.isidentifier()]
        kinds = dict.fromkeys([TOKEN, *units, own])
        for kind in kinds:
            add_option(menu, tree_draft.noun(kind), kind == own, self._set_kind, [name], kind)
        menu.addSeparator()
        if len(names) > 1 and len(kinds) > 1:
            every = menu.addMenu(tr("Make every node"))
            for kind in kinds:
                add_option(every, tr("a {}", tree_draft.noun(kind)), False, self._set_kind, names, kind)
        for text, place in (tr("Move left"), names.index(name) - 1), (tr("Move right"), names.index(name)):
            if 0 <= place < len(names) - 1:
                menu.addAction(text).triggered.connect(lambda _=False, at=place: self._apply(self.draft.swapped(at)))

    def _list_arcs(self, name: str, menu: QMenu) -> None:
        others = [card.node.name for card in self.cards if card.node.name != name]
        groups = (
            {described(Arc(other, name)): Arc(other, name) for other in others},
            {tr("{} is the head of {}", name, other): Arc(name, other) for other in others},
            {described(arc): arc for arc in (Arc(ANY_NODE, name), Arc(name, ANY_NODE))},
        )
        for group in groups:
            for text, arc in group.items():
                menu.addAction(text).triggered.connect(lambda _=False, arc=arc: self._add_arc(arc))
            menu.addSeparator()

    # Showing

    def _show(self, draft: Draft, anew: bool = False) -> None:
        """Cards are kept unless `anew`, so that the focus and what is being typed stay where they are."""
        old, key = self.cards, draft.key
        kept = {} if anew else {card.node.name: card for card in old}
        self.cards = [kept.get(node.name) or self._new_card(node) for node in draft.nodes]
        self._arcs = draft.arcs
        self.canvas.show_draft(draft, self.cards, self._selected)
        for card, node, left in zip(self.cards, draft.nodes, ["", *(node.name for node in draft.nodes)], strict=False):
            card.show_node(node, left, node is key)
        for card in old:
            if card not in self.cards:
                if any(widget.hasFocus() for widget in card.stops):
                    self.setFocus()
                for widget in card.order, card:
                    widget.hide()
                    widget.deleteLater()
        if self._selected is not None:
            self.bar.show_arc(draft.arcs[self._selected], draft)
        self.bar.setVisible(self._selected is not None)
        self._advise()
        self.area.fit_soon()

    def _new_card(self, node: Node) -> NodeCard:
        card = NodeCard(self._desk, node, self._list_kinds, self._list_arcs)
        card.changed.connect(self._edited)
        card.rearranged.connect(self.area.fit_soon)
        card.proposed.connect(self._change_node)
        card.key.clicked.connect(lambda: self._choose_key(card))
        card.remove.clicked.connect(lambda: self._remove_node(card))
        return card

    def _advise(self) -> None:
        if warning := tree_draft.warning(self.draft):
            self._say(warning, is_fault=True)
        elif self._selected is not None:
            self._say("")
        elif len(self.cards) > max(len({name for arc in self._arcs for name in arc.ends}), 1):
            self._say(tr("To draw an arc, drag a node by its top onto its head."))
        elif self._arcs:
            self._say(tr("Click an arc to label, change or remove it."))
        else:
            self._say(tr("Describe one node, then add another and join them with an arc."))

    def _say(self, text: str, is_fault: bool = False) -> None:
        theme.recolour(self.message, "error" if is_fault else "quiet")
        self.message.setText(text)
        self.message.setToolTip(theme.tooltip(text) if is_fault else "")

    def _follow(self, point: QPoint) -> None:
        self.area.ensureVisible(point.x(), point.y(), 30, 0)
