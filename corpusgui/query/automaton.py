"""A query as a position automaton: one state for each token of the query, and no empty moves.

Edges such as <s> take no token, so they are guards on the moves. A move has one or more ways, each
of which is the edges that must be there, in order.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from corpusgui.base.errors import QueryError
from corpusgui.base.language import tr
from corpusgui.query.syntax import Chain, Choice, Edge, Node, Query, Repeat, Token

MAX_STATES = 2_000
MAX_MOVES = 200_000

Way = tuple[Edge, ...]
Moves = dict[int, set[Way]]
START, END = Edge(True), Edge(False)


class _Cut(NamedTuple):
    """States that no match can avoid: it passes one of `parts` if `either`, and else each of them."""

    either: bool
    parts: Sequence["_Cut | int"]


class _Fragment(NamedTuple):
    empty: frozenset[Way]
    """The ways to match no token."""
    first: frozenset[tuple[int, Way]]
    last: frozenset[tuple[int, Way]]
    cut: _Cut | int


_NOTHING = _Fragment(frozenset({()}), frozenset(), frozenset(), _Cut(False, ()))


class Automaton:
    def __init__(self, query: Query) -> None:
        self.tokens: list[Token] = []
        self.follow: list[Moves] = []
        self._text = query.text
        self._work = 0
        whole = self._build(query.root)
        # No region is empty, so <chunk> []* </chunk> always has a token.
        if any(
            len({edge.pair for edge in way if edge.pair}) == sum(bool(edge.pair) for edge in way) for way in whole.empty
        ):
            raise self._error(tr("This query can match without any token. Make at least one token required."))
        self.initial = _moves(whole.first)
        self.final = _moves(whole.last)
        self.precede: list[set[int]] = [set() for _ in self.tokens]
        for state, successors in enumerate(self.follow):
            for successor in successors:
                self.precede[successor].add(state)
        self._cut = whole.cut

    @property
    def is_fixed(self) -> bool:
        """Whether every match is the states in a row, once each, with no edges but the sentence's."""
        last = len(self.tokens) - 1
        in_a_row = all(moves == ({s + 1: {()}} if s < last else {}) for s, moves in enumerate(self.follow))
        opens = self.initial in ({0: {()}}, {0: {(START,)}})
        return in_a_row and opens and self.final in ({last: {()}}, {last: {(END,)}})

    @property
    def at_start(self) -> bool:
        """Whether every match starts its sentence."""
        return all(START in way for ways in self.initial.values() for way in ways)

    @property
    def at_end(self) -> bool:
        return all(END in way for ways in self.final.values() for way in ways)

    def rarest(self, counts: Sequence[int]) -> list[int]:
        """The cheapest states to start from: every match passes through one of them. Empty if none is certain."""

        def best(cut: _Cut | int) -> tuple[float, list[int]]:
            if isinstance(cut, int):
                return counts[cut], [cut]
            found = [best(part) for part in cut.parts]
            if cut.either:
                return sum(cost for cost, _ in found), [state for _, states in found for state in states]
            return min(found, default=(float("inf"), []))

        cost, states = best(self._cut)
        return states if cost < float("inf") else []

    def _build(self, node: Node) -> _Fragment:
        self._spend(1)
        match node:
            case Token():
                state = len(self.tokens)
                self.tokens.append(node)
                self.follow.append({})
                return _Fragment(frozenset(), frozenset({(state, ())}), frozenset({(state, ())}), state)
            case Edge():
                return _NOTHING._replace(empty=frozenset({(node,)}))
            case Chain(parts):
                return self._chain([self._build(part) for part in parts])
            case Choice(options):
                empty, first, last, cuts = zip(*map(self._build, options), strict=True)
                union = frozenset[Any]().union
                return _Fragment(union(*empty), union(*first), union(*last), _Cut(True, cuts))
            case Repeat(body, least, most):
                return self._repeat(body, least, most)

    def _repeat(self, body: Node, least: int, most: int | None) -> _Fragment:
        copies = [self._build(body) for _ in range(max(least, 1) if most is None else most)]
        if most is None:
            self._connect(copies[-1], copies[-1])
        # x{0,3} is (x (x x?)?)?, which has fewer moves than x? x? x?.
        tail = _NOTHING
        for copy in reversed(copies[least:]):
            tail = self._chain([copy, tail])
            tail = tail._replace(empty=tail.empty | {()}, cut=_NOTHING.cut)
        return self._chain([*copies[:least], tail])

    def _chain(self, parts: Sequence[_Fragment]) -> _Fragment:
        left = _NOTHING
        for right in parts:
            self._connect(left, right)
            self._spend(len(left.empty) * (len(right.empty) + len(right.first)) + len(left.last) * len(right.empty))
            left = _Fragment(
                frozenset(_then(a, b) for a in left.empty for b in right.empty),
                left.first | {(state, _then(ahead, way)) for state, way in right.first for ahead in left.empty},
                right.last | {(state, _then(way, behind)) for state, way in left.last for behind in right.empty},
                0,
            )
        return left._replace(cut=_Cut(False, [part.cut for part in parts]))

    def _connect(self, left: _Fragment, right: _Fragment) -> None:
        """There is no sentence edge between two tokens of a match, so ways that need one are dropped."""
        self._spend(len(left.last) * len(right.first))
        for state, behind in left.last:
            for successor, ahead in right.first:
                if START not in (way := _then(behind, ahead)) and END not in way:
                    self.follow[state].setdefault(successor, set()).add(way)

    def _spend(self, work: int) -> None:
        self._work += work
        if len(self.tokens) > MAX_STATES or self._work > MAX_MOVES:
            raise self._error(
                tr("With its repeats written out, this query is past the limit of {:,} tokens.", MAX_STATES)
            )

    def _error(self, cause: str) -> QueryError:
        return QueryError(cause, 0, len(self._text))


def _then(first: Way, second: Way) -> Way:
    return (*first, *(edge for edge in second if edge.pair or edge not in first)) if first else second


def _moves(ways: Iterable[tuple[int, Way]]) -> Moves:
    moves: Moves = {}
    for state, way in sorted(ways, key=lambda pair: pair[0]):
        moves.setdefault(state, set()).add(way)
    return moves
