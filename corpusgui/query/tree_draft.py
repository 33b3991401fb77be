"""A tree pattern as a row of nodes with arcs above them: written to a syntax tree, and read back from one."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from string import ascii_uppercase
from typing import Any, Literal, cast

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name
from corpusgui.model.features import ABSENT
from corpusgui.model.units import PHRASE, SPAN
from corpusgui.query import boxes, tree_parser
from corpusgui.query.boxes import ADJACENT, ONCE, Box, Match, NotBoxes, Row, Rule
from corpusgui.query.tree_syntax import (
    ANY_NODE,
    TOKEN,
    Agreement,
    Block,
    Clause,
    EdgeClause,
    Feature,
    NodeClause,
    Relation,
    TreePattern,
    Value,
    Words,
    kinds_of,
    nodes_of,
    written,
)

Order = Literal["", "<<", "<"]
Place = Literal["", "contains", "starts", "ends", "is", "then", "and"]
CONTINUING = ("then", "and")


class NotDrawn(CorpusError):
    """A pattern that no draft expresses, or a draft that is no pattern."""


@dataclass(frozen=True)
class Condition(Rule):
    place: Place = ""
    """Which word of a unit is meant: "and" is that of the condition before, "then" the next. Empty for the node."""
    presence: bool = False
    """It asks only that the attribute is there or, if negated, that it is not."""

    @property
    def asks(self) -> bool:
        return self.presence or bool(self.value)


@dataclass(frozen=True)
class Node:
    name: str
    kind: str = TOKEN
    conditions: tuple[Condition, ...] = ()
    order: Order = ""
    """How the node to its left stands to it."""
    absent: bool = False
    key: bool = False


@dataclass(frozen=True)
class Arc:
    """One end may be ANY_NODE. Labels with no text ask for nothing, and an arc at any depth has none."""

    head: str
    dependent: str
    labels: tuple[Value, ...] = ()
    negated: bool = False
    deep: bool = False
    absent: bool = False

    @property
    def ends(self) -> tuple[str, ...]:
        return tuple(name for name in (self.head, self.dependent) if name != ANY_NODE)


@dataclass(frozen=True)
class Draft:
    nodes: tuple[Node, ...] = (Node("A"),)
    arcs: tuple[Arc, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.arcs and not any(
            node.kind or node.order or node.absent or any(own.asks for own in node.conditions) for node in self.nodes
        )

    @property
    def key(self) -> Node:
        return max(self.nodes, key=lambda node: (not node.absent, node.key))

    def node(self, name: str) -> Node:
        return next(node for node in self.nodes if node.name == name)

    def touches_absent(self, arc: Arc) -> bool:
        """Such an arc is absent with its node, whatever its own mark."""
        return any(self.node(name).absent for name in arc.ends)

    def with_node(self, changed: Node) -> "Draft":
        return replace(self, nodes=tuple(changed if node.name == changed.name else node for node in self.nodes))

    def with_key(self, name: str) -> "Draft":
        return replace(self, nodes=tuple(replace(node, key=node.name == name) for node in self.nodes))

    def with_new_node(self) -> "Draft":
        """It is of the last node's kind, so that an arc can join the two."""
        name = _free_name([node.name for node in self.nodes])
        return replace(self, nodes=(*self.nodes, Node(name, self.nodes[-1].kind)))

    def without_node(self, name: str) -> "Draft":
        gone, nodes = self.node(name), list(self.nodes)
        place = nodes.index(gone)
        del nodes[place]
        if place < len(nodes):
            nodes[place] = replace(nodes[place], order="<<" if gone.order and nodes[place].order else "")
        return Draft(tuple(nodes), tuple(arc for arc in self.arcs if name not in arc.ends)) if nodes else Draft()

    def swapped(self, place: int) -> "Draft":
        """Exchange the node at this place with the next. The signs of order stay where they are."""
        first, second = self.nodes[place : place + 2]
        pair = replace(second, order=first.order), replace(first, order=second.order)
        return replace(self, nodes=(*self.nodes[:place], *pair, *self.nodes[place + 2 :]))


def noun(kind: str) -> str:
    return kind_name(kind or "word")


def as_kind(node: Node, kind: str) -> Node:
    """What was asked of a word is asked of a word in the unit, and the other way round."""
    if bool(kind) == bool(node.kind):
        return replace(node, kind=kind)
    kept = [own for own in node.conditions if own.asks and (kind or own.place)]
    if kind:
        kept = [replace(own, place="and" if number else "contains") for number, own in enumerate(kept)]
    else:
        kept = [replace(own, place="", ignore_marks=False) for own in kept]
    return replace(node, kind=kind, conditions=tuple(kept))


def objection(draft: Draft) -> str:
    """Why the draft is no pattern; empty if it is one."""
    if all(node.absent for node in draft.nodes):
        return tr("Not every node can be absent: a hit needs one that is there.")
    if len(draft.nodes) > tree_parser.MAX_NODES:
        return tr("A pattern can have at most {} nodes.", tree_parser.MAX_NODES)
    for arc in draft.arcs:
        kinds = [draft.node(name).kind for name in arc.ends]
        if arc.head == arc.dependent:
            return tr("The builder cannot draw an arc from a node to itself.")
        if len(set(kinds)) > 1 and kinds != [PHRASE, TOKEN]:
            return tr("A {} cannot depend on a {}: an arc joins nodes of one kind.", noun(kinds[1]), noun(kinds[0]))
        if arc.deep and len(kinds) < 2:
            return tr("An arc at any depth needs a node at both ends.")
    return ""


def warning(draft: Draft) -> str:
    """Why a valid draft finds nothing. It is allowed, as a step towards making one arc absent or deep."""
    direct = [arc for arc in draft.arcs if not (arc.deep or arc.absent or draft.touches_absent(arc))]
    pairs = dict.fromkeys(arc.ends for arc in direct if len(arc.ends) == 2)
    heads = Counter((name, draft.node(head).kind) for head, name in pairs)
    twice = [name for (name, kind), number in heads.items() if number > 1 and kind != SPAN]
    return tr("{} has two heads, so nothing can match.", twice[0]) if twice else ""


def mistake(rule: Rule) -> str:
    """Why a node cannot have this condition; empty if it can."""
    if not re.fullmatch(r"(?!.*__\w)\w+(\[\w+\])?", rule.attribute):
        return tr("A tree pattern cannot name this attribute.")
    return boxes.mistake(replace(rule, attribute="word"))


def write(draft: Draft) -> str:
    """The pattern's text, which is empty if the draft is."""
    return "" if draft.is_empty else written(to_pattern(draft))


def read(text: str) -> Draft:
    """Raises QueryError if this is no tree pattern, and NotDrawn with the reason if no draft expresses it."""
    if not tree_parser.is_tree_pattern(text):
        raise NotDrawn(tr("This is not a tree pattern, which starts with the word “pattern”."))
    draft = from_pattern(tree_parser.parse(text))
    if draft.is_empty:
        raise NotDrawn(tr("The builder needs at least one condition, arc or order."))
    return draft


def to_pattern(draft: Draft) -> TreePattern:
    if reason := objection(draft):
        raise NotDrawn(reason)
    key, absent = draft.key, [node.name for node in draft.nodes if node.absent]
    clauses = [clause for node in sorted(draft.nodes, key=lambda node: node is not key) for clause in _declared(node)]
    alone = [arc for arc in draft.arcs if arc.absent and not draft.touches_absent(arc)]
    clauses += [_edge(arc) for arc in draft.arcs if arc not in alone]
    clauses += [Relation(left.name, right.order, right.name) for left, right in pairwise(draft.nodes) if right.order]
    main = tuple(clause for clause in clauses if not set(nodes_of([clause])) & set(absent))
    parts = [tuple(c for c in clauses if part & set(nodes_of([c]))) for part in _parts(absent, clauses)]
    parts += [(_edge(arc),) for arc in alone]
    return TreePattern((Block("pattern", main), *(Block("without", part) for part in parts)))


def from_pattern(pattern: TreePattern) -> Draft:
    nodes: dict[str, Node] = {}
    arcs: list[Arc] = []
    orders: list[Relation] = []
    taken = {name for block in pattern.blocks for name in nodes_of(block.clauses)}
    for block in pattern.blocks:
        absent = block.keyword == "without"
        new = {name: kind for name, kind in kinds_of(block.clauses).items() if not (absent and name in pattern.nodes)}
        _check_block(block, new)
        names = {}
        for name, kind in new.items():  # Two `without` blocks may use one name for different nodes.
            names[name] = own = _free_name({*taken, *nodes}) if name in nodes else name
            conditions = tuple(c for clause in block.clauses for c in _conditions(clause, name))
            nodes[own] = Node(own, kind, conditions, absent=absent, key=not nodes)
        for clause in block.clauses:
            match clause:
                case EdgeClause(head, dependent, labels, negated):
                    if not all(label.text for label in labels):
                        raise NotDrawn(
                            tr("An empty field asks for nothing, so the builder cannot show an empty label.")
                        )
                    ends = names.get(head, head), names.get(dependent, dependent)
                    arcs.append(Arc(*ends, _alike(labels), negated, absent=absent and not new))
                case Relation(left, "->>", right):
                    ends = names.get(left, left), names.get(right, right)
                    arcs.append(Arc(*ends, deep=True, absent=absent and not new))
                case Relation(left, sign, right):
                    orders.append(Relation(names.get(left, left), sign, names.get(right, right)))
    draft = Draft(_in_a_row(nodes, orders), tuple(arcs))
    if reason := objection(draft):
        raise NotDrawn(reason)
    return draft


def _free_name(taken: Collection[str]) -> str:
    names = (f"{letter}{number or ''}" for number in count() for letter in ascii_uppercase)
    return next(name for name in names if name not in taken)


def _parts(names: Collection[str], clauses: Sequence[Clause]) -> list[set[str]]:
    """The groups of these nodes that the clauses join directly, and not by way of another node."""
    parts = [{name} for name in names]
    for clause in clauses:
        joined = [part for part in parts if part & set(nodes_of([clause]))]
        for part in joined[1:]:
            parts.remove(part)
            joined[0] |= part
    return parts


# Writing


def _declared(node: Node) -> Iterator[Clause]:
    yield NodeClause(node.name, (tuple(_feature(c) for c in node.conditions if c.asks and not c.place),), node.kind)
    runs: list[tuple[str, list[list[Rule]]]] = []
    for own in (own for own in node.conditions if own.place):
        if own.place not in CONTINUING or not runs:
            runs.append(("contains" if own.place in CONTINUING else own.place, [[]]))
        elif own.place == "then":
            runs[-1][1].append([])
        runs[-1][1][-1].append(Rule(own.attribute, ABSENT, negated=not own.negated) if own.presence else own)
    for how, words in runs:
        if cql := boxes.write(Row(tuple(Box(tuple(rules)) for rules in words))):
            yield Words(node.name, cast(Any, how), cql)


def _feature(own: Condition) -> Feature:
    if own.presence:
        return Feature(own.attribute, (), own.negated)
    plain = own.match is Match.IS and not own.ignore_case
    value = Value(own.value) if plain else Value(boxes.expression(own), True, own.ignore_case)
    return Feature(own.attribute, (value,), own.negated)


def _edge(arc: Arc) -> Clause:
    if arc.deep:
        return Relation(arc.head, "->>", arc.dependent)
    labels = tuple(
        replace(label, text=boxes.expression(Rule("", label.text, Match.REGEX))) if label.regex else label
        for label in arc.labels
        if label.text
    )
    return EdgeClause(arc.head, arc.dependent, labels, arc.negated and bool(labels))


# Reading


def _check_block(block: Block, new: Collection[str]) -> None:
    if block.keyword == "with":
        raise NotDrawn(tr("The builder cannot show a “with” block."))
    for clause in block.clauses:
        if isinstance(clause, Agreement):
            raise NotDrawn(tr("The builder cannot compare the features of two nodes."))
        if isinstance(clause, Relation) and clause.sign == "in":
            raise NotDrawn(tr("The builder cannot show one node inside another (“in”)."))
    if block.keyword == "without":
        apart = [clause for clause in block.clauses if not set(nodes_of([clause])) & set(new)]
        if not all(isinstance(c, EdgeClause) or (isinstance(c, Relation) and c.sign == "->>") for c in apart):
            raise NotDrawn(
                tr("Only nodes and arcs can be absent, not a condition or an order of nodes that are there.")
            )
        if len(apart) + len(_parts(new, block.clauses)) > 1:
            raise NotDrawn(
                tr("Each absent part is ruled out by itself, but this “without” rules out several together.")
            )


def _conditions(clause: Clause, name: str) -> Iterator[Condition]:
    if isinstance(clause, NodeClause) and clause.node == name:
        if len(clause.alternatives) > 1:
            raise NotDrawn(tr("All the conditions of a node must hold, so the builder cannot show […] | […]."))
        yield from map(_condition, clause.alternatives[0])
    elif isinstance(clause, Words) and clause.node == name:
        reason = tr("The builder can show the words of {} only as a fixed sequence with plain conditions.", name)
        try:
            row = boxes.read(clause.cql)
        except NotBoxes as error:
            raise NotDrawn(reason) from error
        if row.at_start or row.at_end or any((b.times, b.gap, b.key) != (ONCE, ADJACENT, False) for b in row.boxes):
            raise NotDrawn(reason)
        for number, box in enumerate(row.boxes):
            place: Place = "then" if number else clause.how
            for rule in box.rules or [Rule("word")]:
                yield Condition(**vars(rule), place=place)
                place = "and"


def _condition(feature: Feature) -> Condition:
    name, values, negated = feature.name, feature.values, feature.negated
    if not values:
        return Condition(name, negated=negated, presence=True)
    if not all(value.text for value in values):
        raise NotDrawn(tr("An empty field asks for nothing, so the builder cannot show an empty value."))
    if len(values) == 1 and not values[0].regex:
        return Condition(name, values[0].text, negated=negated)
    sources = [tree_parser.as_pattern(value).source for value in values]
    # No expression matches a missing value, and flags and group numbers would reach into the other expressions.
    entangled = any(re.search(r"\(\?(?!:)|\(\*|\\[1-9g]", source) or source == ABSENT for source in sources)
    if len(values) > 1 and (entangled or len({value.ignore_case for value in values}) > 1):
        raise NotDrawn(tr("The builder cannot show these alternatives for {} in one field.", name))
    match, text = (Match.REGEX, ABSENT) if sources == [ABSENT] else boxes.reading("|".join(sources), name)
    return Condition(name, text, match, negated, values[0].ignore_case)


def _alike(labels: tuple[Value, ...]) -> tuple[Value, ...]:
    """An arc's labels are all expressions, or none is."""
    if not any(label.regex for label in labels):
        return labels
    return tuple(Value(tree_parser.as_pattern(label).source, True, label.ignore_case) for label in labels)


def _in_a_row(nodes: dict[str, Node], orders: Sequence[Relation]) -> tuple[Node, ...]:
    """Nodes in the order of their mention, as far as every order is then between neighbours."""
    kept = list(dict.fromkeys(orders))
    for order in tuple(kept):
        others = [o for o in kept if o != order and not (nodes[o.left].absent or nodes[o.right].absent)]
        reached = {order.left}
        for _ in nodes:
            reached |= {other.right for other in others if other.left in reached}
        if order.sign == "<<" and order.right in reached - {order.left}:
            kept.remove(order)
    after, row = {order.left: order for order in kept}, []
    later = {order.right for order in kept}
    if len(after) == len(later) == len(kept):
        for name in (name for name in nodes if name not in later):
            row.append(nodes[name])
            while step := after.get(row[-1].name):
                row.append(replace(nodes[step.right], order=cast(Order, step.sign)))
    if len(row) != len(nodes):
        raise NotDrawn(tr("The builder shows order between neighbours, and these nodes cannot be put in one row."))
    return tuple(row)
