"""A query as a position automaton: one state for each token of the query, and no empty moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from corpusgui.base.errors import QueryError
from corpusgui.query.syntax import Chain, Choice, Edge, Node, Query, Repeat, Token

MAX_STATES = 2_000
MAX_MOVES = 200_000

_AT_START, _AT_END = 1, 2


class _Cut(NamedTuple):
    """States that no match can avoid: it passes one of `parts` if `either`, and else each of them."""

    either: bool
    parts: Sequence["_Cut | int"]


class _Fragment(NamedTuple):
    """A part of the query. The sentence edges that a way through it needs are a bit set."""

    empty: frozenset[int]
    """The ways to match no token."""
    first: frozenset[tuple[int, int]]
    last: frozenset[tuple[int, int]]
    cut: _Cut | int


_NOTHING = _Fragment(frozenset({0}), frozenset(), frozenset(), _Cut(False, ()))


class Automaton:
    def __init__(self, query: Query) -> None:
        self.tokens: list[Token] = []
        self.follow: list[set[int]] = []
        self._text = query.text
        self._work = 0
        whole = self._build(query.root)
        if whole.empty:
            raise self._error("This query can match without any token. Make at least one token required.")
        self.initial = _entries(whole.first, _AT_START)
        """The states that a match can start in, each with whether that must be at the sentence's start."""
        self.final = _entries(whole.last, _AT_END)
        self.precede: list[set[int]] = [set() for _ in self.tokens]
        for state, successors in enumerate(self.follow):
            for successor in successors:
                self.precede[successor].add(state)
        self._cut = whole.cut

    @property
    def is_fixed(self) -> bool:
        """Whether every match is the states in a row, once each."""
        last = len(self.tokens) - 1
        in_a_row = all(successors == {s + 1} - {last + 1} for s, successors in enumerate(self.follow))
        return in_a_row and list(self.initial) == [0] and list(self.final) == [last]

    def rarest(self, counts: Sequence[int]) -> list[int]:
        """The cheapest states to start from: every match passes through one of them."""

        def best(cut: _Cut | int) -> tuple[float, list[int]]:
            if isinstance(cut, int):
                return counts[cut], [cut]
            found = [best(part) for part in cut.parts]
            if cut.either:
                return sum(cost for cost, _ in found), [state for _, states in found for state in states]
            return min(found, default=(float("inf"), []))

        return best(self._cut)[1]

    def _build(self, node: Node) -> _Fragment:
        self._spend(1)
        match node:
            case Token():
                state = len(self.tokens)
                self.tokens.append(node)
                self.follow.append(set())
                return _Fragment(frozenset(), frozenset({(state, 0)}), frozenset({(state, 0)}), state)
            case Edge(at_start):
                return _NOTHING._replace(empty=frozenset({_AT_START if at_start else _AT_END}))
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
            tail = tail._replace(empty=tail.empty | {0}, cut=_NOTHING.cut)
        return self._chain([*copies[:least], tail])

    def _chain(self, parts: Sequence[_Fragment]) -> _Fragment:
        left = _NOTHING
        for right in parts:
            self._connect(left, right)
            left = _Fragment(
                frozenset(a | b for a in left.empty for b in right.empty),
                left.first | {(state, edges | more) for state, edges in right.first for more in left.empty},
                right.last | {(state, edges | more) for state, edges in left.last for more in right.empty},
                0,
            )
        return left._replace(cut=_Cut(False, [part.cut for part in parts]))

    def _connect(self, left: _Fragment, right: _Fragment) -> None:
        """There is no sentence edge between two tokens of a match, so ways that need one are dropped."""
        self._spend(len(left.last) * len(right.first))
        successors = {state for state, edges in right.first if not edges}
        for state, edges in left.last:
            if not edges:
                self.follow[state] |= successors

    def _spend(self, work: int) -> None:
        self._work += work
        if len(self.tokens) > MAX_STATES or self._work > MAX_MOVES:
            raise self._error(f"With its repeats written out, this query is past the limit of {MAX_STATES:,} tokens.")

    def _error(self, cause: str) -> QueryError:
        return QueryError(cause, 0, len(self._text))


def _entries(ways: frozenset[tuple[int, int]], edge: int) -> dict[int, bool]:
    possible = {state for state, edges in ways if edges in (0, edge)}
    return {state: (state, 0) not in ways for state in sorted(possible)}
