"""The syntax tree of a CQL query."""

from dataclasses import dataclass
from typing import Literal

Strategy = Literal["standard", "longest", "shortest", "traditional", "all"]


@dataclass(frozen=True)
class Attribute:
    """An attribute of the token being tested, or of the one with this label."""

    name: str
    label: str
    start: int
    end: int


@dataclass(frozen=True)
class Pattern:
    """A regular expression that must match a whole value."""

    source: str
    ignore_case: bool
    ignore_marks: bool
    start: int
    end: int
    items: Literal["", "contains", "matches"] = ""
    """If set, it is tried on the items between bars, and one of them or all must match."""


@dataclass(frozen=True)
class Comparison:
    left: Attribute
    right: Attribute | Pattern
    equal: bool


@dataclass(frozen=True)
class Not:
    operand: "Condition"


@dataclass(frozen=True)
class Junction:
    """All of the operands, or any of them. All of none is the empty condition of `[]`."""

    every: bool
    operands: tuple["Condition", ...]


@dataclass(frozen=True)
class IsSet:
    """Whether the optional token with this label took part in the match."""

    label: str


Condition = Comparison | Not | Junction | IsSet
ANYTHING = Junction(True, ())
TARGET = "target"


@dataclass(frozen=True)
class Token:
    condition: Condition
    labels: tuple[str, ...] = ()
    """`@` is the label "target"."""


@dataclass(frozen=True)
class Region:
    """The sentences, or the units of one kind, that meet some conditions."""

    kind: str
    conditions: tuple[Comparison, ...]
    start: int
    end: int

    @property
    def is_sentences(self) -> bool:
        return self.kind in ("s", "doc", "text")


@dataclass(frozen=True)
class Edge:
    """The start or the end of a region; without one, of the sentence."""

    at_start: bool
    region: Region | None = None
    pair: str = ""
    """A label that ties an opening and a closing edge to one and the same region."""


@dataclass(frozen=True)
class Chain:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    body: "Node"
    least: int
    most: int | None


Node = Token | Edge | Chain | Choice | Repeat


@dataclass(frozen=True)
class Restriction:
    """`within` or `containing`."""

    within: bool
    negated: bool
    operand: "Query | int"
    """A number is the most tokens that a match may have."""


@dataclass(frozen=True)
class Query:
    text: str
    root: Node
    constraint: Condition | None
    strategy: Strategy
    attributes: tuple[Attribute, ...]
    """Every attribute that the query names."""
    referenced: frozenset[str]
    """The labels that conditions refer to."""
    restrictions: tuple[Restriction, ...] = ()
    regions: tuple[Region, ...] = ()
    """Every region that the query names."""
    whole: Region | None = None
    """Set if the query is just a region, such as <chunk/>."""
