"""The syntax of document queries. Whoosh's own parser reads a mistake as words, and so finds nothing for it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.index.fulltext_fields import folded
from corpusgui.query.parser import MAX_DEPTH, check_length

_TOKEN = re.compile(
    r"""(?P<bracket>[()])
    | (?P<minus>-(?=["“(]|[^\W\d_][^\s()]*(?<!-)(?![^\s()])))
    | (?P<field>[^\W\d][^\s:()"“]*):
    | (?:"(?P<phrase>(?:[^"\\]|\\.)*)" | “(?P<curly>[^”]+)”) (?P<suffix>[*~^][^\s()]*)?
    | (?P<word>[^\s()]+)""",
    re.VERBOSE | re.DOTALL,
)
_FUZZY = re.compile(r"(.+)~([0-9]*)")
_MOST_TERMS = 1_000
_LONGEST = 300
QUOTE_IT = tr("To search for it as it stands, put it in double quotes.")


class Name(NamedTuple):
    """A field as the query names it."""

    text: str
    start: int
    end: int


class Term(NamedTuple):
    text: str
    """Folded."""
    field: Name | None
    exact: bool = False
    """In quotes, and so not looked for among the lemmas unless the field says so."""
    prefix: bool = False
    edits: int = 0


class Operation(NamedTuple):
    operator: str
    parts: "tuple[Operation | Term, ...]"


Node = Operation | Term


def parse(query: str) -> Node:
    """NOT binds tightest, then AND, which may be left out, then OR."""
    check_length(query)
    parser = _Parser(query)
    if not parser.tokens:
        raise QueryError(tr("The query is empty."))
    node = parser.either(None, 0)
    if parser.next:
        raise QueryError(tr("This bracket was never opened. {}", QUOTE_IT), *parser.take().span())
    if len(list(terms(node))) > _MOST_TERMS:
        raise QueryError(tr("A query can have at most {:,} words and phrases.", _MOST_TERMS), 0, len(query))
    return node


def terms(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    else:
        for part in node.parts:
            yield from terms(part)


class _Parser:
    def __init__(self, query: str) -> None:
        self.tokens = list(_TOKEN.finditer(query))
        self._at = 0

    @property
    def next(self) -> str:
        return self.tokens[self._at][0] if self._at < len(self.tokens) else ""

    def take(self) -> re.Match[str]:
        self._at += 1
        return self.tokens[self._at - 1]

    def either(self, field: Name | None, depth: int) -> Node:
        parts = [self._both(field, depth)]
        while self.next == "OR":
            self.take()
            parts.append(self._both(field, depth))
        return Operation("OR", tuple(parts)) if parts[1:] else parts[0]

    def _both(self, field: Name | None, depth: int) -> Node:
        parts = [self._one(field, depth)]
        while self.next not in ("", ")", "OR"):
            if self.next == "AND":
                self.take()
            parts.append(self._one(field, depth))
        return Operation("AND", tuple(parts)) if parts[1:] else parts[0]

    def _one(self, field: Name | None, depth: int) -> Node:
        if self.next in ("", ")", "AND", "OR"):
            token = self.tokens[max(self._at - 1, 0)]
            missing = tr("A word is missing after {}. {}") if self._at else tr("A word is missing before {}. {}")
            raise QueryError(missing.format(quoted(token[0]), QUOTE_IT), *token.span())
        token = self.take()
        if depth > MAX_DEPTH:
            raise QueryError(tr("A query can be nested at most {} levels deep.", MAX_DEPTH), *token.span())
        if token["minus"] or token[0] == "NOT":
            return Operation("NOT", (self._one(field, depth + 1),))
        if token["field"]:
            if field and field.end + 1 == token.start():
                raise QueryError(tr("This value holds a colon. {}", QUOTE_IT), *token.span())
            return self._one(Name(token["field"], *token.span("field")), depth + 1)
        if token["bracket"]:
            node = self.either(field, depth + 1)
            if not self.next:
                raise QueryError(tr("This bracket is never closed. {}", QUOTE_IT), *token.span())
            self.take()
            return node
        term = _word(token, field) if token["word"] else _phrase(token, field)
        if not term.text:
            raise QueryError(tr("There is nothing between these quotes."), *token.span())
        if len(term.text) > _LONGEST:
            raise QueryError(tr("A word or phrase can have at most {} characters.", _LONGEST), *token.span())
        return term


def _phrase(token: re.Match[str], field: Name | None) -> Term:
    if token["suffix"] not in (None, "*"):
        raise QueryError(tr("Only * can follow a phrase."), *token.span("suffix"))
    text = token["curly"] or re.sub(r'\\(["\\])', r"\1", token["phrase"])
    return Term(folded(text), field, exact=True, prefix=bool(token["suffix"]))


def _word(token: re.Match[str], field: Name | None) -> Term:
    word, (start, end) = token["word"], token.span()
    if word.startswith('"'):
        raise QueryError(tr('This quote is never closed. To search for the mark itself, write "\\"".'), start)
    if '"' in word:
        cause = tr('A quote cannot stand inside a word. A document query looks like: cat "black dog" lemma:eat')
        raise QueryError(cause, start + word.index('"'))
    if "*" in word[:-1] or word == "*":
        raise QueryError(tr("* can only end a word, as in cat*. {}", QUOTE_IT), start + word.index("*"))
    if re.search(r".\^[0-9.]+$", word):
        raise QueryError(tr("A word cannot be given a weight. {}", QUOTE_IT), start + word.rindex("^"), end)
    if fuzzy := _FUZZY.fullmatch(word):
        if fuzzy[2] not in ("", "1", "2"):
            raise QueryError(tr("A fuzzy word allows 1 or 2 edits, as in cat~2."), start + fuzzy.end(1), end)
        return Term(folded(fuzzy[1]), field, edits=int(fuzzy[2] or 1))
    return Term(folded(word.removesuffix("*")), field, prefix=word.endswith("*"))
