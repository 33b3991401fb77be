"""A grammar: levels of rules, and what it reads and builds."""

from typing import NamedTuple

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name

CHUNKS, PHRASES, DEPENDENCIES = KINDS = ("chunks", "phrases", "dependencies")
ANY, GAP, RUN, EDGE = "<any>", "...", "<run>", "<edge>"
LINKS = BREAK, _, WEAK_JOIN, JOIN = ("break", "break?", "join?", "join")  # untranslated
"""How surely two neighbours are daughters of one constituent, from the weakest."""
SLOTS = {"L3": -3, "L2": -2, "L1": -1, "first": 0, "second": 1, "penult": -2, "last": -1, "R1": 0, "R2": 1, "R3": 2}
"""The first five are counted from the start of a match, and the others from its end."""
ATTRIBUTES = ("tag", "word", "firsttag", "lasttag", "firstword", "detail", "ending", "link")
INSIDE, LENGTH, COUNT = "inside.link", "length", "count."  # untranslated
MAX_LENGTH = 60
"""The most items that one rule takes."""


class Element(NamedTuple):
    """A tag or a label. With an empty `symbol`, `repeat` is ANY, GAP or RUN; otherwise it is +, *, ? or nothing."""

    symbol: str
    repeat: str = ""


Pattern = tuple[Element, ...]
Bracket = tuple[int, int, str]
"""Start, end and label."""


class Condition(NamedTuple):
    feature: str
    values: tuple[str, ...]
    wanted: bool = True


class Rule(NamedTuple):
    name: str
    pattern: Pattern
    structure: tuple[Bracket, ...] = ()
    """Over the elements of the pattern, outermost first. A link rule has none."""
    link: str = ""
    conditions: tuple[Condition, ...] = ()
    underspecified: bool = False
    """Whether the constituent may have more structure inside than the rule gives."""
    support: int | None = None
    precision: float | None = None
    """In per cent, by cross-validation."""
    on: bool = True
    line: int = 0


class Level(NamedTuple):
    rules: tuple[Rule, ...]
    repeat: bool = False


class Layer(NamedTuple):
    """What a grammar builds, and the token attributes that it reads besides the word."""

    kind: str
    name: str = ""
    """Of the chunk layer."""
    tags: str = "pos"
    detail: str = ""
    morphemes: bool = False
    """Whether a tag is a word's morpheme tags, joined by +."""

    @property
    def title(self) -> str:
        return tr("chunk layer “{}”", self.name) if self.name else kind_name(self.kind)

    def stored(self, label: str) -> str:
        """In rules, a chunk without a label goes by the name of its layer."""
        return "" if label == self.name else label


class Grammar(NamedTuple):
    layer: Layer
    levels: tuple[Level, ...]
    source: str = ""
    """What it was learned from. A file has this as a comment."""

    @property
    def rules(self) -> list[Rule]:
        return [rule for level in self.levels for rule in level.rules]

    def rule(self, name: str) -> Rule:
        for rule in self.rules:
            if rule.name == name:
                return rule
        raise CorpusError(tr("There is no rule {}.", name))
