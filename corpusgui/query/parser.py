"""From the text of a CQL query to its syntax tree."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, cast, get_args

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.query import patterns
from corpusgui.query.syntax import (
    ANYTHING,
    TARGET,
    Attribute,
    Chain,
    Choice,
    Comparison,
    Condition,
    Edge,
    IsSet,
    Junction,
    Node,
    Not,
    Pattern,
    Query,
    Region,
    Repeat,
    Restriction,
    Strategy,
    Token,
)

MAX_LENGTH = 100_000
MAX_DEPTH = 50
BUILT_IN_LABELS = ("match", "matchend", TARGET)

_LEXEME = re.compile(
    r"""(?P<string>"(?>[^"\\]|\\.|"")*+"|'(?>[^'\\]|\\.|'')*+')
    |(?P<flags>%[A-Za-z]*)|(?P<number>[0-9]+(?!\w))|(?P<name>\w+(?:-\w+)*(?:\[\w+\](?=\s*!?=))?)
    |(?P<strategy>\(\?\w+\))|(?P<sign>::|!=|->|\S)""",
    re.VERBOSE | re.DOTALL,
)
_LOOKS_LIKE_CQL = re.compile(r"""\[|"|^\s*(?:'.*'|</?\w[^<>]*>|\(\s*'|pattern\s*\{)""")
_NOT_RUN = {"cut", "expand", "MU", "TAB", "meet", "union", "sort"}


_NOT_RUN_SIGNS = {
    r"(?<=\[):": tr("lookahead conditions"),
    r"(?<=@)\d": tr("numbered targets"),
    r"/\w+\[": tr("macros"),
    r"\$\w": tr("variables"),
}


class _Lexeme(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise QueryError(tr("A query can be at most {:,} characters long.", MAX_LENGTH), MAX_LENGTH)


def parse(text: str) -> Query:
    check_length(text)
    return _Parser(text).query()


def from_words(text: str) -> str:
    """CQL for text that is just words: those words in a row, in any letter case. CQL is left as it is."""
    if _LOOKS_LIKE_CQL.search(text) and text.strip() not in ('"', "["):
        return text
    return " ".join(f"{literal(word)}%c" for word in text.split())


def literal(value: str) -> str:
    """The quoted pattern that matches exactly this value."""
    return '"' + patterns.escape(value).replace('"', r"\"") + '"'


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lexemes = [_Lexeme(m.lastgroup or "", m[0], *m.span()) for m in _LEXEME.finditer(text)]
        self._lexemes.append(_Lexeme("end", "", len(text), len(text)))
        self._at = 0
        self._depth = 0
        self._attributes: list[Attribute] = []
        self._labels: set[str] = set()
        self._references: list[_Lexeme] = []
        self._regions: list[Region] = []
        self._wholes: dict[Node, Region] = {}
        self._documents: list[Region] = []
        self._in_constraint = False

    def query(self) -> Query:
        strategy = "standard"
        if self._next.kind == "strategy":
            strategy = self._next.text[2:-1]
            if strategy not in get_args(Strategy):
                raise self._error(tr("The matching strategies are {}.", ", ".join(get_args(Strategy))))
            self._take()
        query = self._restricted(cast(Strategy, strategy))
        self._accept(";")
        if self._next.text in _NOT_RUN:
            raise self._error(tr("CQP's {} is not supported.", quoted(self._next.text)))
        if self._next.kind != "end":
            raise self._expected(tr('a token in [brackets] or "quotes", or the end of the query'))
        for region in self._documents[:1]:
            cause = tr("A hit stays in one sentence, so a document can only follow within. Try the Documents search.")
            raise QueryError(cause, region.start, region.end)
        return replace(query, attributes=tuple(self._attributes), regions=tuple(self._regions))

    def _restricted(self, strategy: Strategy) -> Query:
        query = self._sequence(self._choice, strategy, constrained=True)
        restrictions = []
        while self._lexemes[self._at + (self._next.text == "!")].text in ("within", "containing"):
            negated = self._accept("!")
            within = self._take().text == "within"
            operand = self._operand_of(within)
            region = operand.whole if within and isinstance(operand, Query) and not operand.restrictions else None
            if region in self._documents:
                self._documents.remove(region)
            if negated or not region or region.conditions or not region.is_sentences:
                restrictions.append(Restriction(within, negated, operand))
            if self._next.text == "::":
                raise self._error(tr("Put the constraint before within and containing."))
        return replace(query, restrictions=tuple(restrictions))

    def _operand_of(self, within: bool) -> Query | int:
        # A stretch holds a match only if it holds the shortest one from that match's start.
        strategy: Strategy = "standard" if within else "traditional"
        if within and (most := self._number()) is not None:
            return most
        if self._next.kind == "name" and not self._at_label():
            return self._sequence(lambda: self._whole(self._region(self._take(), ())), strategy)
        if not self._at_bracketed_query():
            return self._sequence(self._choice, strategy)
        with self._nested():
            opening, inner = self._take(), self._restricted(strategy)
        self._close(opening, ")")
        return inner

    def _at_bracketed_query(self) -> bool:
        """Whether brackets open here that hold a constraint or a restriction, and so are no mere group."""
        depth = 0
        for lexeme in self._lexemes[self._at :]:
            depth += {"(": 1, ")": -1}.get(lexeme.text, 0)
            if depth <= 0 or lexeme.text in ("::", "within", "containing"):
                break
        return depth > 0

    def _sequence(self, root: Callable[[], Node], strategy: Strategy, constrained: bool = False) -> Query:
        """A sequence and its constraint. Labels belong to one sequence."""
        self._labels, self._references = set(), []
        node, constraint = root(), None
        if constrained and self._accept("::"):
            self._in_constraint = True
            constraint = self._condition()
            self._in_constraint = False
        for reference in self._references:
            if reference.text not in self._labels and reference.text not in BUILT_IN_LABELS[:2]:
                raise QueryError(tr("No token has the label {}.", quoted(reference.text)), *reference[2:])
        referenced = frozenset(reference.text for reference in self._references)
        # Regions may lie within one another, and a query from edge to edge is about each of them.
        match node:
            case Chain((Edge(pair=opening), *_, Edge(pair=closing))) if opening and opening == closing:
                strategy = "all"
        whole = None if constraint else self._wholes.get(node)
        return Query(self._text, node, constraint, strategy, (), referenced, whole=whole)

    # Sequences

    def _choice(self) -> Node:
        with self._nested():
            options = [self._chain()]
            while self._accept("|"):
                options.append(self._chain())
        return options[0] if len(options) == 1 else Choice(tuple(options))

    def _chain(self) -> Node:
        parts: list[Node] = []
        unclosed: list[tuple[int, Region]] = []
        while not parts or self._next.text in ("[", "(", "@", "<") or self._next.kind == "string" or self._at_label():
            part = self._repeat(self._atom())
            if isinstance(part, Edge) and part.region and part.at_start:
                unclosed.append((len(parts), part.region))
            elif isinstance(part, Edge) and part.region:
                kind = part.region.kind
                if opening := next((entry for entry in reversed(unclosed) if entry[1].kind == kind), None):
                    unclosed.remove(opening)
                    parts[opening[0]], part = self._paired(opening[1])
            parts.append(part)
        return parts[0] if len(parts) == 1 else Chain(tuple(parts))

    def _tag(self) -> Node:
        self._take()
        closing = self._accept("/")
        if self._next.kind != "name":
            raise self._expected(tr("s, chunk, span, phrase or the name of a chunk layer"))
        name, conditions = self._take(), []
        while not closing and self._next.kind == "name":
            attribute = self._take()
            if self._next.text not in ("=", "!="):
                raise self._expected(tr("= or !="))
            equal = self._take().text == "="
            conditions.append(Comparison(Attribute(attribute.text, "", *attribute[2:]), self._pattern(), equal))
            self._accept("&")
        region = self._region(name, tuple(conditions))
        whole = not closing and self._accept("/")
        if not self._accept(">"):
            raise self._expected(">")
        if whole:
            return self._whole(region)
        if region.is_sentences and (region.kind != "s" or conditions):
            raise QueryError(tr("Put this after the query, as in: within <{} … />.", region.kind), *name[2:])
        return Edge(not closing, None if region.is_sentences else region)

    def _region(self, name: _Lexeme, conditions: tuple[Comparison, ...]) -> Region:
        region = Region(name.text, conditions, *name[2:])
        if region.is_sentences:
            named = (
                replace(c, left=self._noted(replace(c.left, name=f"{name.text}_{c.left.name}"))) for c in conditions
            )
            return replace(region, conditions=tuple(named))
        for condition in conditions:
            if condition.left.name != "label":
                raise QueryError(
                    tr("A chunk, span or phrase has only a label."), condition.left.start, condition.left.end
                )
        self._regions.append(region)
        return region

    def _whole(self, region: Region) -> Node:
        opening, closing = self._paired(region)
        node = Chain((opening, Repeat(Token(ANYTHING), 1, None), closing))
        self._wholes[node] = region
        self._documents += [region] * (region.is_sentences and region.kind != "s")
        return node

    def _paired(self, region: Region) -> tuple[Edge, Edge]:
        label = f"<{region.start}"
        self._labels.add(label)
        self._references.append(_Lexeme("name", label, region.start, region.end))
        return Edge(True, region, label), Edge(False, region, label)

    def _atom(self) -> Node:
        opening = self._next
        if self._accept("("):
            inner = self._choice()
            self._close(opening, ")")
            return inner
        if opening.text == "<":
            return self._tag()
        labels = []
        while self._next.text == "@" or self._at_label():
            if self._accept("@"):
                labels.append(TARGET)
            elif self._next.text in BUILT_IN_LABELS:
                raise self._error(tr("{} is a built-in label. Choose another name.", quoted(self._next.text)))
            else:
                labels.append(self._take().text)
                self._take()
        condition = self._token_condition()
        self._labels.update(labels)
        return Token(condition, tuple(labels))

    def _token_condition(self) -> Condition:
        opening = self._next
        if opening.kind == "string":
            return Comparison(self._noted(Attribute("word", "", *opening[2:])), self._pattern(), True)
        if not self._accept("["):
            if opening.text in _NOT_RUN:
                raise self._error(tr("CQP's {} is not supported.", quoted(opening.text)))
            hint = tr(", as in {}", literal(opening.text)) if opening.kind in ("name", "number") else ""
            raise self._expected(tr('a token in [brackets] or "quotes"{}', hint))
        condition = ANYTHING if self._next.text == "]" else self._condition()
        self._close(opening, "]")
        return condition

    def _repeat(self, body: Node) -> Node:
        opening = self._next
        if opening.text in ("?", "*", "+"):
            return Repeat(body, *{"?": (0, 1), "*": (0, None), "+": (1, None)}[self._take().text])
        if not self._accept("{"):
            return body
        least = most = self._number()
        if self._accept(","):
            most = self._number()
        elif least is None:
            raise self._expected(tr("a number"))
        closing = self._close(opening, "}")
        if most is not None and most < (least or 0):
            raise QueryError(tr("The first number of a repeat cannot be the larger."), opening.start, closing.end)
        return Repeat(body, least or 0, most)

    def _number(self) -> int | None:
        if self._next.kind == "number" and len(self._next.text) > 6:
            raise self._error(tr("This number is too large."))
        return int(self._take().text) if self._next.kind == "number" else None

    # Conditions

    def _condition(self) -> Condition:
        with self._nested():
            condition = self._junction("|", lambda: self._junction("&", self._operand))
            return Junction(False, (Not(condition), self._condition())) if self._accept("->") else condition

    def _junction(self, sign: str, operand: Callable[[], Condition]) -> Condition:
        operands = [operand()]
        while self._accept(sign):
            operands.append(operand())
        return operands[0] if len(operands) == 1 else Junction(sign == "&", tuple(operands))

    def _operand(self) -> Condition:
        opening = self._next
        if self._accept("!"):
            with self._nested():
                return Not(self._operand())
        if self._accept("("):
            inner = self._condition()
            self._close(opening, ")")
            return inner
        if opening.text in self._labels and self._lexemes[self._at + 1].text not in (".", "=", "!="):
            self._references.append(self._take())
            return IsSet(opening.text)
        left = self._attribute(tr('an attribute, as in pos="NOUN"'))
        if self._next.text in ("=", "!="):
            equal = self._take().text == "="
            if self._next.kind == "string":
                return Comparison(left, self._pattern(), equal)
            return Comparison(left, self._attribute(tr('a value in "quotes"'), is_value=True), equal)
        equal = not self._accept("not")
        if self._next.text not in ("contains", "matches"):
            raise self._expected(tr("= or !="))
        items = self._take().text
        return Comparison(left, replace(self._pattern(), items=cast(Any, items)), equal)

    def _attribute(self, wanted: str, is_value: bool = False) -> Attribute:
        if self._next.kind != "name":
            raise self._expected(wanted)
        name, label = self._take(), ""
        if self._next.text == "(":
            raise QueryError(tr("Functions such as {}() are not supported.", name.text), *name[2:])
        if self._accept("."):
            if name.text in BUILT_IN_LABELS[:2] and not self._in_constraint:
                raise QueryError(tr("{} can be used only after ::.", quoted(name.text)), *name[2:])
            if self._next.kind != "name":
                raise self._expected(tr("an attribute after the label"))
            label = "" if name.text == "_" and not self._in_constraint else name.text  # CQP's name for this token.
            self._references += [name] * bool(label)
            name = self._take()
        elif self._in_constraint:
            hint = tr('Put a value in quotes, as in "{}". ', name.text) * is_value
            raise QueryError(tr("{}After ::, an attribute needs a label, as in a.{}.", hint, name.text), *name[2:])
        return self._noted(Attribute(name.text, label, *name[2:]))

    def _pattern(self) -> Pattern:
        if self._next.kind != "string":
            raise self._expected(tr('a value in "quotes"'))
        string, flags = self._take(), ""
        while self._next.kind == "flags":
            if not re.fullmatch("%[cdl]+", self._next.text):
                raise self._error(tr("The flags are %c (any case), %d (any diacritics) and %l (literal)."))
            flags += self._take().text
        quote = string.text[0]
        source = re.sub(rf"\\.|{quote}{quote}", lambda m: quote if m[0][1] == quote else m[0], string.text[1:-1])
        source = patterns.escape(source) if "l" in flags else source
        pattern = Pattern(source, "c" in flags, "d" in flags, string.start, string.end)
        patterns.check(pattern)
        return pattern

    # Lexemes

    @property
    def _next(self) -> _Lexeme:
        return self._lexemes[self._at]

    def _at_label(self) -> bool:
        return self._next.kind == "name" and self._lexemes[self._at + 1].text == ":"

    def _take(self) -> _Lexeme:
        self._at += 1
        return self._lexemes[self._at - 1]

    def _accept(self, text: str) -> bool:
        found = self._next.text == text
        self._at += found
        return found

    def _close(self, opening: _Lexeme, closing: str) -> _Lexeme:
        if self._next.kind == "end":
            raise QueryError(tr("This {} is never closed with {}.", opening.text, closing), *opening[2:])
        if self._next.text != closing:
            raise self._expected(tr("&, | or ]") if closing == "]" else closing)
        return self._take()

    def _noted(self, attribute: Attribute) -> Attribute:
        self._attributes.append(attribute)
        return attribute

    @contextmanager
    def _nested(self) -> Iterator[None]:
        if self._depth > MAX_DEPTH:  # The query itself is level 0.
            raise self._error(tr("A query can be nested at most {} levels deep.", MAX_DEPTH))
        self._depth += 1
        yield
        self._depth -= 1

    def _expected(self, wanted: str) -> QueryError:
        found = self._next
        for pattern, name in _NOT_RUN_SIGNS.items():
            if re.compile(pattern).match(self._text, found.start):
                return self._error(tr("CQP's {} are not supported.", name))
        if found.text in ('"', "'"):
            return QueryError(tr("This quotation mark is never closed."), found.start, len(self._text))
        if found.text in ("“", "”", "＂"):
            return self._error(tr('Use straight quotation marks (") around a value.'))
        return self._error(tr("Expected {}, found {}.", wanted, quoted(found.text) if found.text else tr("the end")))

    def _error(self, cause: str) -> QueryError:
        return QueryError(cause, *self._next[2:])
