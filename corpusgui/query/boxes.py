"""A query as a row of boxes, one for each word: written to CQL, and read back from it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from corpusgui.base.errors import CorpusError, QueryError
from corpusgui.base.language import tr
from corpusgui.query import completion, parser, patterns, syntax


class NotBoxes(CorpusError):
    """Valid CQL that no row of boxes expresses."""


class Match(Enum):
    """How a value is compared. Each is the regular expression around the user's text."""

    IS = "{text}"
    KIND = "{text}({separator}.*)?"
    """The tag itself, or any below it."""
    STARTS = "{text}.*"
    ENDS = ".*{text}"
    CONTAINS = ".*{text}.*"
    REGEX = ""


class Range(NamedTuple):
    least: int
    most: int | None


ONCE, ADJACENT = Range(1, 1), Range(0, 0)
_SIGNS = {Range(0, 1): "?", Range(0, None): "*", Range(1, None): "+"}


@dataclass(frozen=True)
class Rule:
    """One condition on a word. While its value is empty it asks for nothing."""

    attribute: str
    value: str = ""
    match: Match = Match.IS
    negated: bool = False
    ignore_case: bool = False
    ignore_marks: bool = False


@dataclass(frozen=True)
class Box:
    rules: tuple[Rule, ...] = ()
    times: Range = ONCE
    gap: Range = ADJACENT
    """How many other words stand between the box before and this one. The first box has no gap."""
    key: bool = False


@dataclass(frozen=True)
class Row:
    boxes: tuple[Box, ...]
    at_start: bool = False
    at_end: bool = False

    @property
    def is_empty(self) -> bool:
        return not any(rule.value for box in self.boxes for rule in box.rules)


def write(row: Row) -> str:
    """The CQL, which is empty if the row is."""
    if row.is_empty:
        return ""
    parts = ["<s>"] * row.at_start
    for number, box in enumerate(row.boxes):
        if number and box.gap != ADJACENT:
            parts.append(f"[]{_repeat(box.gap)}")
        rules = " & ".join(_comparison(rule) for rule in box.rules if rule.value)
        parts.append(f"{'@' * box.key}[{rules}]{'' if box.times == ONCE else _repeat(box.times)}")
    return " ".join(parts + ["</s>"] * row.at_end)


def read(text: str) -> Row:
    """Raises QueryError if this is not CQL, and NotBoxes with the reason if boxes cannot express it."""
    query = parser.parse(text)
    if query.constraint is not None:
        raise NotBoxes(tr("Boxes cannot show a condition after ::."))
    if query.restrictions:
        raise NotBoxes(tr("Boxes cannot show “within” or “containing”."))
    parts = list(_parts(query.root))
    at_start, at_end = parts[0] == syntax.Edge(True), parts[-1] == syntax.Edge(False)
    parts = parts[at_start : len(parts) - at_end]
    boxes: list[Box] = []
    gap = ADJACENT
    for number, part in enumerate(parts):
        box = _box(part)
        between = boxes and number < len(parts) - 1 and gap == ADJACENT
        if between and isinstance(part, syntax.Repeat) and not box.rules and not box.key:
            gap = box.times
        else:
            boxes.append(replace(box, gap=gap))
            gap = ADJACENT
    if query.strategy != "standard":
        raise NotBoxes(tr("Boxes cannot show the matching strategy (?{}).", query.strategy))
    if sum(box.key for box in boxes) > 1:
        raise NotBoxes(tr("Only one box can be the key, and this query has several words marked with @."))
    row = Row(tuple(boxes), at_start, at_end)
    if row.is_empty:
        raise NotBoxes(tr("Boxes need a condition on at least one word."))
    return row


def mistake(rule: Rule) -> str:
    """Why this condition cannot be searched for; empty if it can."""
    try:
        parser.parse(f"[{_comparison(rule)}]")
    except QueryError as error:
        return str(error)
    return ""


def _repeat(times: Range) -> str:
    least, most = times
    return _SIGNS.get(times) or (f"{{{least}}}" if least == most else f"{{{least},{'' if most is None else most}}}")


def expression(rule: Rule) -> str:
    """The regular expression for the rule's value, safe to put between quotation marks."""
    if rule.match is Match.REGEX:
        # A bare quotation mark would end the value, and a backslash at the end would keep it open.
        return re.sub(r'\\.|(["\\])', lambda found: "\\" * bool(found[1]) + found[0], rule.value, flags=re.DOTALL)
    before, after = _around(rule.match, rule.attribute)
    return before + parser.literal(rule.value)[1:-1] + after


def _comparison(rule: Rule) -> str:
    flags = "c" * rule.ignore_case + "d" * rule.ignore_marks
    return f'{rule.attribute}{"!" * rule.negated}="{expression(rule)}"{flags and "%"}{flags}'


def _around(match: Match, attribute: str) -> tuple[str, str]:
    before, _, after = match.value.partition("{text}")
    return before, after.format(separator=completion.separator(attribute) or "-")


def _parts(node: syntax.Node) -> Iterator[syntax.Node]:
    if isinstance(node, syntax.Chain):
        for part in node.parts:
            yield from _parts(part)
    else:
        yield node


def _box(node: syntax.Node) -> Box:
    times = ONCE
    if isinstance(node, syntax.Repeat):
        times, node = Range(node.least, node.most), node.body
    match node:
        case syntax.Token(condition, labels):
            if set(labels) - {syntax.TARGET}:
                raise NotBoxes(tr("Boxes cannot show labels such as “a:”."))
            return Box(tuple(_rules(condition)), times, key=bool(labels))
        case syntax.Choice():
            raise NotBoxes(tr("Boxes cannot show a choice (|) between words or sequences."))
        case syntax.Chain() | syntax.Repeat():
            raise NotBoxes(tr("Boxes can repeat one word, but not a group in parentheses."))
        case syntax.Edge():
            raise NotBoxes(tr("The only edges that boxes can show are <s> at the start and </s> at the end."))
    raise NotBoxes(tr("Boxes can show only a sequence of words."))


def _rules(condition: syntax.Condition, negated: bool = False) -> list[Rule]:
    """Conditions that must all hold."""
    match condition:
        case syntax.Not(operand):
            return _rules(operand, not negated)
        case syntax.Junction(every, operands):
            groups = [_rules(operand, negated) for operand in operands]
            return [rule for group in groups for rule in group] if every != negated else [_either(groups)]
        case syntax.Comparison(_, syntax.Pattern(items="contains" | "matches")):
            raise NotBoxes(tr("A box compares a whole value, and not the items between its bars."))
        case syntax.Comparison(syntax.Attribute(name, ""), syntax.Pattern() as pattern, equal):
            match, value = reading(pattern.source, name)
            return [Rule(name, value, match, equal == negated, pattern.ignore_case, pattern.ignore_marks)]
        case syntax.Comparison() | syntax.IsSet():
            raise NotBoxes(tr("A box compares an attribute with a value, and not with another attribute or word."))
    raise NotBoxes(tr("Boxes can show only conditions on a word's own attributes."))


def _either(groups: list[list[Rule]]) -> Rule:
    """Plain values of one attribute make one regular expression."""
    rules = [rule for group in groups for rule in group]
    kinds = {replace(rule, value="") for rule in rules}
    if len(kinds) != 1 or len(rules) != len(groups) or rules[0].negated or rules[0].match is not Match.IS:
        raise NotBoxes(tr("All the conditions in a box must hold, so boxes cannot show this “or” (|)."))
    return replace(rules[0], value="|".join(patterns.escape(rule.value) for rule in rules), match=Match.REGEX)


def reading(source: str, attribute: str) -> tuple[Match, str]:
    """The plainest way to say a regular expression."""
    if not source:
        raise NotBoxes(tr("An empty field asks for nothing, so boxes cannot show an empty value."))
    for match in Match:
        before, after = _around(match, attribute)
        value = re.sub(r"\\(.)", r"\1", source.removeprefix(before).removesuffix(after))
        if value and before + patterns.escape(value) + after == source:
            return match, value
    return Match.REGEX, source
