"""From the text of a tree pattern, in Grew's syntax, to its syntax tree."""

import re
from typing import Any, cast

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.base.wording import kind_name, quoted
from corpusgui.model.units import PHRASE
from corpusgui.query import parser, patterns
from corpusgui.query.automaton import Automaton
from corpusgui.query.syntax import Attribute, Pattern, Region
from corpusgui.query.tree_syntax import (
    AMBIGUOUS,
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
)

MAX_NODES = 30
MAX_CLAUSES = 500

_SPACE = re.compile(r"(?>\s++|%[^\n]*+)*+")
_NAME = r"[^\W\d]\w*"
_FEATURE = r"\w+(?:\[\w+\])?"
_STRING = r'"((?>[^"\\]|\\.)*+)"'
_CQL_PIECE = re.compile(r""""(?>[^"\\]|\\.)*+"|'(?>[^'\\]|\\.)*+'|[{}]""", re.DOTALL)
_NOT_RUN = {
    r"(?:global|meta)\s*[{.]": tr(
        "Grew's global and meta are not supported. Metadata are features, as in [s_speaker=x]."
    ),
    r"(?:delta|length)\s*\(": tr("Grew's delta() and length() are not supported."),
    rf"{_NAME}\s*(?:><|<>|>>>|<<<)\s*{_NAME}": tr("Grew's comparisons of edges are not supported."),
    r"(?:commands|(?:rule|package)\s+(?!contains|starts|ends|is)\w+)\s*\{": tr(
        "Grew's rewriting commands are not run."
    ),
}


def is_tree_pattern(text: str) -> bool:
    return bool(re.match(_SPACE.pattern + r"(?:pattern\b(?!\s*:)|(?:global|with|without)\s*\{)", text))


def parse(text: str) -> TreePattern:
    parser.check_length(text)
    return _Parser(text).pattern()


def as_pattern(value: Value) -> Pattern:
    return Pattern(value.text if value.regex else patterns.escape(value.text), value.ignore_case, False, *value.place)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._attributes: list[Attribute] = []
        self._regions: list[Region] = []
        self._places: dict[int, tuple[int, int]] = {}
        self._features: list[tuple[str, re.Match[str]]] = []
        self._edge_names: set[str] = set()

    def pattern(self) -> TreePattern:
        main: list[Clause] = []
        others = []
        while not self._accept(r"\Z"):
            self._refuse_by_name()
            keyword = self._expect(r"(?:pattern|without|with)\b", tr("pattern, with or without"))
            clauses = self._clauses()
            if not clauses:
                raise QueryError(tr("This block is empty."), keyword.start(), self._at)
            if keyword[0] == "pattern":
                main += clauses
            else:
                others.append(Block(cast(Any, keyword[0]), tuple(clauses)))
        if len(self._places) > MAX_CLAUSES:
            raise QueryError(tr("A pattern can have at most {} clauses.", MAX_CLAUSES), 0, len(self._text))
        for clause in (*main, *(clause for block in others for clause in block.clauses)):
            if self._edge_names.intersection(nodes_of([clause])):
                raise QueryError(tr("Grew's comparisons with edges are not supported."), *self._places[id(clause)])
        if not main:
            raise QueryError(tr("A tree query needs a pattern block."), 0, len(self._text))
        for clauses in main, *([*main, *block.clauses] for block in others):
            self._check(main, clauses)
        blocks = (Block("pattern", tuple(main)), *others)
        return TreePattern(blocks, self._text, tuple(self._attributes), tuple(self._regions))

    def _clauses(self) -> list[Clause]:
        opening, clauses = self._expect(r"\{", "{"), []
        while not self._accept(r"\}"):
            if self._accept(r"\Z"):
                raise QueryError(tr("This {} is never closed with {}.", "{", "}"), *opening.span())
            if not self._accept(";"):
                start = self._at
                clauses.append(self._clause())
                self._places[id(clauses[-1])] = start, self._at
                if not re.compile(r"[^\S\n]*(?:[;}\n%]|\Z)").match(self._text, self._at):
                    raise self._unexpected(tr("; or }"))
        return clauses

    def _clause(self) -> Clause:
        self._refuse_by_name()
        if named := self._accept(rf"({_NAME})\s*:"):
            self._edge_names.add(named[1])
        if declared := self._accept(rf"({_NAME})[^\S\n]+({_NAME})(?=[^\S\n]*(?:[\[;}}\n%]|\Z))"):
            self._regions.append(Region(declared[1], (), *declared.span(1)))
            return NodeClause(declared[2], self._alternatives(declared[2]), declared[1])
        first = self._expect(rf"{_NAME}|\*", tr("the name of a node"))
        node = first[0]
        if self._accept(r"->(?!>)"):
            return self._edge(node, (), False)
        if self._accept(r"-\["):
            return self._edge(node, *self._labels())
        if node == ANY_NODE:
            raise self._unexpected(tr("-> or -[label]->"))
        if self._accept(r"\."):
            if node in self._edge_names:
                raise QueryError(tr("Grew's features of edges are not supported."), *first.span())
            return self._comparison(node)
        if sign := self._accept(r"->>|<<|>>|<|>|in\b"):
            other = self._expect(_NAME, tr("the name of a node"))[0]
            if sign[0] in (">", ">>"):
                return Relation(other, "<" if sign[0] == ">" else "<<", node)
            return Relation(node, cast(Any, sign[0]), other)
        if how := self._accept(r"(?:contains|starts|ends|is)\b"):
            return self._words(node, how[0])
        if self._text.startswith("[", self._at):
            return NodeClause(node, self._alternatives(node))
        raise self._unexpected(tr("[features], an arc such as -[obj]->, or one of < << ->> in"))

    def _edge(self, head: str, labels: tuple[Value, ...], negated: bool) -> EdgeClause:
        dependent = self._expect(_NAME if head == ANY_NODE else rf"{_NAME}|\*", tr("the name of a node"))
        return EdgeClause(head, dependent[0], labels, negated)

    def _labels(self) -> tuple[tuple[Value, ...], bool]:
        negated = bool(self._accept(r"\^"))
        if self._accept(r"1\s*="):  # Grew reads obl:agent as the features 1=obl and 2=agent.
            main, rest = self._values(), "(?::.*)?"
            if self._accept(r",\s*2\s*=(?!\s*\*)"):
                rest = f":(?:{'|'.join(as_pattern(value).source for value in self._values())})(?::.*)?"
            elif found := self._accept(r",\s*(!?)\s*2(?:\s*=\s*\*)?(?!\s*<)"):
                rest = "" if found[1] else ":.*"
            labels = tuple(Value(f"(?:{as_pattern(v).source}){rest}", True, v.ignore_case, v.place) for v in main)
        else:
            labels = self._values()
        for label in labels:
            if self._text.startswith("E:", label.place[0]):
                raise QueryError(
                    tr('Enhanced edges are not supported. Test the column: [deps=re".*:nsubj.*"].'), *label.place
                )
        if found := self._accept(r"=|<>|,"):
            raise QueryError(tr("Of Grew's features of edges, only 1=, 2= and !2 are supported."), *found.span())
        self._expect(r"\]->", "]->")
        if found := self._accept(">"):
            raise QueryError(tr("Dominance takes no label. Write A ->> B."), *found.span())
        return labels, negated

    def _alternatives(self, node: str) -> tuple[tuple[Feature, ...], ...]:
        alternatives: list[tuple[Feature, ...]] = []
        while self._accept_on_this_line(r"\|\s*\[" if alternatives else r"\["):
            features: list[Feature] = []
            while not self._accept(r"\]"):
                if features:
                    self._expect(",", tr(", or ]"))
                lacks = bool(self._accept("!"))
                name = self._feature_name(node)
                sign = None if lacks else self._accept("=|<>")
                values = self._values() if sign and not (sign[0] == "=" and self._accept(r"\*")) else ()
                features.append(Feature(name, values, lacks or bool(sign and sign[0] == "<>")))
            alternatives.append(tuple(features))
        return tuple(alternatives) or ((),)

    def _comparison(self, node: str) -> Clause:
        if order := self._accept_on_this_line(rf"__id__\s*([<>])\s*({_NAME})\.__id__"):
            return Relation(node, "<<", order[2]) if order[1] == "<" else Relation(order[2], "<<", node)
        name = self._feature_name(node)
        if found := self._accept(r"<(?!>)=?|>=?"):
            raise QueryError(tr("Grew's comparisons of numbers are not supported."), *found.span())
        equal = self._expect("=|<>", tr("= or <>"))[0] == "="
        if other := self._accept(rf"({_NAME})\."):
            return Agreement(node, name, equal, other[1], self._feature_name(other[1]))
        return NodeClause(node, ((Feature(name, self._values(), not equal),),))

    def _feature_name(self, node: str) -> str:
        found = self._expect(_FEATURE, tr("the name of a feature"))
        self._features.append((node, found))
        # Grew spells the layered feature Number[psor] as Number__psor.
        return re.sub(r"__(\w+)$", r"[\1]", found[0])

    def _values(self) -> tuple[Value, ...]:
        values: list[Value] = []
        while not values or self._accept(r"\|"):
            if found := self._accept(f"re{_STRING}"):
                if AMBIGUOUS.search(found[1]):
                    cause = tr(
                        r"In Grew, \| and \( are operators here. Write | and ( for those, or /…/ for the characters."
                    )
                    raise QueryError(cause, *found.span())
                value = Value(found[1], True, False, found.span())
            elif found := self._accept(r"/((?>[^/\\]|\\.)*+)/(i?)"):
                value = Value(found[1], True, bool(found[2]), found.span())
            elif found := self._accept(_STRING):
                value = Value(re.sub(r'\\([\\"])', r"\1", found[1]), place=found.span())
            else:
                found = self._expect(r"\w+(?:[:@-]\w+)*", tr('a value, as in NOUN, "n\'t" or re"un.*"'))
                value = Value(found[0], place=found.span())
            patterns.check(as_pattern(value))
            values.append(value)
        return tuple(values)

    def _words(self, node: str, how: str) -> Words:
        opening, depth = self._expect(r"\{", tr('CQL in braces, as in { "word" }')), 1
        for piece in _CQL_PIECE.finditer(self._text, self._at):
            depth += {"{": 1, "}": -1}.get(piece[0], 0)
            if not depth:
                cql, self._at = self._text[opening.end() : piece.start()], piece.end()
                query = parser.parse(" " * opening.end() + cql)  # The padding keeps the places of mistakes.
                Automaton(query)
                self._attributes += query.attributes
                self._regions += query.regions
                return Words(node, cast(Any, how), cql.strip(), query)
        raise QueryError(tr("This {} is never closed with {}.", "{", "}"), *opening.span())

    def _check(self, main: list[Clause], clauses: list[Clause]) -> None:
        """What depends on the kinds of the nodes, for the pattern alone or with one more block."""
        kinds, outer = kinds_of(clauses), kinds_of(main)
        if len(kinds) > MAX_NODES:
            raise QueryError(tr("A pattern can have at most {} nodes.", MAX_NODES), 0, len(self._text))
        for clause in clauses:
            own = [kinds[node] for node in nodes_of([clause])]
            place, cause = self._places[id(clause)], ""
            if isinstance(clause, NodeClause) and clause.kind not in (
                TOKEN,
                outer.get(clause.node, kinds[clause.node]),
            ):
                cause = tr("{} is already a node of another kind.", clause.node)
            elif isinstance(clause, Words) and own == [TOKEN]:
                cause = tr("{} is one word. Declare it first, as in: chunk {}.", clause.node, clause.node)
            elif isinstance(clause, Agreement) and any(own):
                cause = tr("Only the features of words can be compared.")
            elif _is_arc(clause) and len(set(own)) > 1 and own != [PHRASE, TOKEN]:
                cause = tr(
                    "An arc joins two nodes of one kind, or a phrase and a word. For a word in a chunk, write W in C."
                )
            if cause:
                raise QueryError(cause, *place)
            for node, found in self._features:
                if place[0] <= found.start() < place[1]:
                    self._note_feature(kinds[node], found)

    def _note_feature(self, kind: str, found: re.Match[str]) -> None:
        if kind and found[0] != "label" and not found[0].startswith(("s_", "doc_")):
            raise QueryError(
                tr("A {} has only a label. Test its words with contains, starts, ends or is.", kind_name(kind)),
                *found.span(),
            )
        if not kind or found[0] != "label":
            self._attributes.append(Attribute(re.sub(r"__(\w+)$", r"[\1]", found[0]), "", *found.span()))

    def _refuse_by_name(self) -> None:
        for pattern, cause in _NOT_RUN.items():
            if found := self._accept(pattern):
                raise QueryError(cause, *found.span())

    def _accept(self, pattern: str) -> re.Match[str] | None:
        space = _SPACE.match(self._text, self._at)
        self._at = space.end() if space else self._at
        found = re.compile(pattern, re.DOTALL).match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _accept_on_this_line(self, pattern: str) -> re.Match[str] | None:
        """As `_accept`, but a line break that may end the clause is not passed unless the pattern follows."""
        at = self._at
        found = self._accept(pattern)
        self._at = self._at if found else at
        return found

    def _expect(self, pattern: str, wanted: str) -> re.Match[str]:
        if found := self._accept(pattern):
            return found
        raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> QueryError:
        found = self._accept(r"\w+|.|\Z")
        assert found
        if found[0] == "$":
            return QueryError(tr("Grew's non-injective nodes ($) are not supported."), *found.span())
        return QueryError(
            tr("Expected {}, found {}.", wanted, quoted(found[0]) if found[0] else tr("the end")), *found.span()
        )


def _is_arc(clause: Clause) -> bool:
    return isinstance(clause, EdgeClause) or (isinstance(clause, Relation) and clause.sign == "->>")
