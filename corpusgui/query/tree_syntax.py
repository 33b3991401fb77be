"""The syntax tree of a tree pattern, and its text in Grew's syntax."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from corpusgui.query.syntax import Attribute, Query, Region

ANY_NODE = "*"
AMBIGUOUS = re.compile(r"(?<!\\)(?:\\\\)*\\[|(]")
"""What means one thing in Grew's re"…", which is OCaml's Str, and the opposite in Perl's syntax."""
TOKEN = ""
"""The kind of a node that is not declared as a chunk, a span or a phrase."""


@dataclass(frozen=True)
class Value:
    text: str
    regex: bool = False
    ignore_case: bool = False
    place: tuple[int, int] = field(default=(0, 0), compare=False)


@dataclass(frozen=True)
class Feature:
    """`name=a|b` or, if negated, `name<>a|b`. With no values: that the node has the feature, or lacks it."""

    name: str
    values: tuple[Value, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class NodeClause:
    node: str
    alternatives: tuple[tuple[Feature, ...], ...] = ((),)
    kind: str = TOKEN


@dataclass(frozen=True)
class EdgeClause:
    """An arc with one of the labels or, if negated, with none of them. Either end may be ANY_NODE."""

    head: str
    dependent: str
    labels: tuple[Value, ...] = ()
    negated: bool = False


@dataclass(frozen=True)
class Relation:
    left: str
    sign: Literal["<", "<<", "->>", "in"]
    right: str


@dataclass(frozen=True)
class Agreement:
    """Both nodes have their feature, with the same value or with different ones."""

    left: str
    left_feature: str
    equal: bool
    right: str
    right_feature: str


@dataclass(frozen=True)
class Words:
    """The tokens of a chunk, span or phrase, tested with CQL."""

    node: str
    how: Literal["contains", "starts", "ends", "is"]
    cql: str
    query: Query | None = field(default=None, compare=False)


Clause = NodeClause | EdgeClause | Relation | Agreement | Words


@dataclass(frozen=True)
class Block:
    keyword: Literal["pattern", "with", "without"]
    clauses: tuple[Clause, ...]


@dataclass(frozen=True)
class TreePattern:
    blocks: tuple[Block, ...]
    """First the one `pattern` block."""
    text: str = field(default="", compare=False)
    attributes: tuple[Attribute, ...] = field(default=(), compare=False)
    regions: tuple[Region, ...] = field(default=(), compare=False)

    @property
    def nodes(self) -> tuple[str, ...]:
        """The nodes that a match binds, in the order of their first mention. The first is the key."""
        return nodes_of(self.blocks[0].clauses)


def nodes_of(clauses: Sequence[Clause]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(node for clause in clauses for node in _mentioned(clause) if node != ANY_NODE))


def kinds_of(clauses: Sequence[Clause]) -> dict[str, str]:
    declared = {clause.node: clause.kind for clause in clauses if isinstance(clause, NodeClause) and clause.kind}
    return dict.fromkeys(nodes_of(clauses), TOKEN) | declared


def written(pattern: TreePattern) -> str:
    return " ".join(f"{block.keyword} {{ {'; '.join(map(_clause, block.clauses))} }}" for block in pattern.blocks)


def _mentioned(clause: Clause) -> Iterator[str]:
    match clause:
        case NodeClause(node) | Words(node):
            yield node
        case EdgeClause(left, right) | Relation(left, _, right) | Agreement(left, _, _, right):
            yield from (left, right)


def _clause(clause: Clause) -> str:
    match clause:
        case NodeClause(node, alternatives, kind):
            features = " | ".join(f"[{', '.join(map(_feature, own))}]" for own in alternatives)
            return f"{kind} {node} {features}".removesuffix(" []") if kind else f"{node} {features}"
        case EdgeClause(head, dependent, labels, negated):
            arrow = f"-[{'^' * negated}{_values(labels)}]->" if labels else "->"
            return f"{head} {arrow} {dependent}"
        case Relation(left, sign, right):
            return f"{left} {sign} {right}"
        case Agreement(left, left_feature, equal, right, right_feature):
            return f"{left}.{left_feature} {'=' if equal else '<>'} {right}.{right_feature}"
        case Words(node, how, cql):
            return f"{node} {how} {{ {cql.strip()} }}"


def _feature(feature: Feature) -> str:
    if not feature.values:
        return "!" * feature.negated + feature.name
    return f"{feature.name}{'<>' if feature.negated else '='}{_values(feature.values)}"


def _values(values: Sequence[Value]) -> str:
    return "|".join(map(_value, values))


def _value(value: Value) -> str:
    if value.regex and (value.ignore_case or AMBIGUOUS.search(value.text)):
        text = re.sub(r"\\.|/", lambda found: r"\/" if found[0] == "/" else found[0], value.text)
        return f"/{text}/" + "i" * value.ignore_case
    if value.regex:
        return 're"' + re.sub(r'\\.|"', lambda found: r"\"" if found[0] == '"' else found[0], value.text) + '"'
    if re.fullmatch(r"(?!E:)[A-Za-z]\w*(:\w+)*", value.text, re.ASCII):
        return value.text
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", value.text) + '"'
