"""Finding the matches of a tree pattern in one segment.

Partial matches are rows, held as one array for each bound node. The search starts at the rarest node
and binds one more at each step: through an arc if it can, else from the same sentence. Each clause
is tested as soon as its nodes are bound. Rows go through the steps depth first, in bounded batches.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from corpusgui.base.language import tr
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.units import NO_NODE, Arcs, UnitArcs
from corpusgui.model.sentence import MAX_TOKENS
from corpusgui.model.units import LEAVES, PHRASE, SPAN
from corpusgui.query.conditions import Compiler
from corpusgui.query.matches import Matches, check_size
from corpusgui.query.syntax import Attribute, Comparison, Junction
from corpusgui.query.tree_nodes import TokenNode, UnitNode, condition_of, label_table
from corpusgui.query.tree_syntax import (
    ANY_NODE,
    TOKEN,
    Agreement,
    Clause,
    EdgeClause,
    Feature,
    Relation,
    TreePattern,
    kinds_of,
    nodes_of,
)

Rows = Mapping[str, Array]
Check = Callable[[Rows], Array]
Bind = Callable[[Rows], Iterator[tuple[Array | None, Array]]]
_BATCH = 1 << 15
"""Larger batches are slower: their temporary arrays come from the system each time, page by page."""
_HEADS = _BATCH // 4
"""So many heads have about a batch of dependents."""
_ORIGIN = ""
"""In a `with` or `without` block, the row of the pattern's match that is being tested."""


class _Step(NamedTuple):
    node: str
    bind: Bind | None
    """Gives batches of (row, value for the node); no rows means each row once. None if the node is bound."""
    checks: Sequence[Check]


def match(pattern: TreePattern, compiler: Compiler) -> Matches:
    main, *others = pattern.blocks
    plan = _Plan(main.clauses, {}, compiler)
    filters = [(block.keyword == "with", _Plan(block.clauses, plan.kinds, compiler)) for block in others]
    found, total = [], 0
    for rows in plan.run({}):
        for wanted, other in filters:
            rows = _kept(rows, other.extends(rows) == wanted)
        total += _size(rows)
        check_size(total, 3 + len(pattern.nodes), pattern.text)
        found.append(plan.as_matches(rows, pattern.nodes))
    matches = Matches.joined(found or [plan.as_matches(dict.fromkeys(pattern.nodes, np.empty(0, int)), pattern.nodes)])
    assert matches.marks is not None
    # By the key, and then by the next two nodes.
    order = matches.starts.astype(np.int64) << 32
    for shift, column in zip((16, 0), matches.marks.T[2::2], strict=False):
        order += (column.astype(np.int64) + MAX_TOKENS) << shift
    return matches.take(np.argsort(order, kind="stable"))


class _Plan:
    def __init__(self, clauses: Sequence[Clause], outer: Mapping[str, str], compiler: Compiler) -> None:
        """`outer` has the kinds of the nodes that are bound already."""
        self._compiler, self._segment = compiler, compiler.segment
        self.kinds = {**outer, **kinds_of(clauses), **outer}
        self._nodes = {
            name: UnitNode(name, kind, clauses, compiler) if kind else TokenNode(name, clauses, compiler)
            for name, kind in self.kinds.items()
        }
        self._waiting = [clause for clause in clauses if isinstance(clause, EdgeClause | Relation | Agreement)]
        self._bound: list[str] = []
        self._steps = []
        self._extended = np.zeros(0, bool)
        for name in outer:
            own = [partial(self._holds, name)] if name in nodes_of(clauses) else []
            self._steps.append(_Step(name, None, own + self._checks_after(name)))
        while len(self._bound) < len(self.kinds):
            self._steps.append(self._next_step())

    def run(self, rows: Rows, step: int = 0) -> Iterator[Rows]:
        if step == len(self._steps):
            yield rows
            return
        node, bind, checks = self._steps[step]
        for places, values in bind(rows) if bind else [(None, rows[node])]:
            self._compiler.progress.check()
            longer: Rows = {**(rows if places is None else {n: a.take(places) for n, a in rows.items()}), node: values}
            for check in checks:
                longer = _kept(longer, check(longer))
            if _size(longer):
                yield from self.run(longer, step + 1)

    def extends(self, rows: Rows) -> Array:
        """For each row, whether the block has a match that agrees with it."""
        self._extended = np.zeros(_size(rows), bool)
        for longer in self.run({**rows, _ORIGIN: np.arange(_size(rows))}):
            self._extended[longer[_ORIGIN]] = True
        return self._extended

    def as_matches(self, rows: Rows, names: Sequence[str]) -> Matches:
        starts = self._starts(names[0], rows).astype(np.int32)
        marks = np.empty((len(starts), 2 * len(names)), np.int16)
        for number, name in enumerate(names):
            marks[:, 2 * number] = self._starts(name, rows) - starts
            marks[:, 2 * number + 1] = self._ends(name, rows) - starts
        return Matches.plain(starts, marks[:, 1].astype(np.int32), marks)

    # Planning

    def _next_step(self) -> _Step:
        """A head or a neighbour adds at most one row for each; dependents a few; any other node many."""
        free = [name for name in self.kinds if name not in self._bound]
        options: list[tuple[int, int, str, EdgeClause | Relation | None]] = [
            (3, self._nodes[n].count, n, None) for n in free
        ]
        for clause in self._waiting:
            ends = nodes_of([clause])
            new = [name for name in ends if name in free]
            if len(ends) == 2 and len(new) == 1:
                if isinstance(clause, EdgeClause):
                    options.append((0 if new[0] == clause.head else 2, self._nodes[new[0]].count, new[0], clause))
                elif isinstance(clause, Relation) and clause.sign == "<" and not any(map(self.kinds.get, ends)):
                    options.append((1, self._nodes[new[0]].count, new[0], clause))
        *_, name, used = min(options, key=lambda option: option[:2])
        bind: Bind
        if isinstance(used, EdgeClause):
            bind = partial(self._along, name, used)
        elif used:
            bind = partial(self._beside, name, used)
        else:
            bind = partial(self._in_sentence, name, self._bound[0]) if self._bound else partial(self._anywhere, name)
        self._waiting = [clause for clause in self._waiting if clause is not used]
        same_kind = [other for other in self._bound if self.kinds[other] == self.kinds[name]]
        distinct = [partial(_distinct, name, same_kind)] if same_kind else []
        return _Step(name, bind, distinct + self._checks_after(name))

    def _checks_after(self, name: str) -> list[Check]:
        self._bound.append(name)
        ready = [clause for clause in self._waiting if set(nodes_of([clause])) <= set(self._bound)]
        self._waiting = [clause for clause in self._waiting if clause not in ready]
        ready.sort(key=lambda clause: not (isinstance(clause, Relation) and clause.sign != "->>"))
        return list(map(self._check, ready))

    def _check(self, clause: EdgeClause | Relation | Agreement) -> Check:
        if isinstance(clause, EdgeClause):
            return partial(self._has_arc, clause)
        if isinstance(clause, Agreement):
            sides = (clause.left_feature, clause.left), (clause.right_feature, clause.right)
            same = Comparison(Attribute(*sides[0], 0, 0), Attribute(*sides[1], 0, 0), clause.equal)
            test = self._compiler.compile(Junction(True, (same, *(condition_of(Feature(f), n) for f, n in sides))))
            return lambda rows: test.holds(rows[clause.left], rows)
        left, right, starts, ends = clause.left, clause.right, self._starts, self._ends
        checks: dict[str, Check] = {
            "<": lambda rows: ends(left, rows) == starts(right, rows),
            "<<": lambda rows: ends(left, rows) <= starts(right, rows),
            "in": lambda rows: (starts(right, rows) <= starts(left, rows)) & (ends(left, rows) <= ends(right, rows)),
            "->>": partial(self._dominates, left, right),
        }
        return checks[clause.sign]

    # Binding

    def _anywhere(self, name: str, rows: Rows) -> Iterator[tuple[None, Array]]:
        candidates = self._nodes[name].candidates
        for start in range(0, len(candidates), _BATCH):
            self._compiler.progress.report(tr("Searching"), start, len(candidates))
            yield None, candidates[start : start + _BATCH].astype(np.intp)

    def _in_sentence(self, name: str, bound: str, rows: Rows) -> Iterator[tuple[Array, Array]]:
        node, segment = self._nodes[name], self._segment
        sentences = segment.rows_at(self._starts(bound, rows))
        starts = node.candidate_starts
        firsts, lasts = (np.searchsorted(starts, segment.starts.take(sentences + n)) for n in (0, 1))
        # One match settles a row of a `with` or `without` block, so there a few candidates are tried before more.
        most = 4 if _ORIGIN in rows else len(starts)
        while (counts := np.minimum(lasts - firsts, most) * self._is_open(rows)).any():
            totals = arrays.offsets(counts)
            for first in range(0, int(totals[-1]), _BATCH):
                pairs = np.arange(first, min(first + _BATCH, totals[-1]))
                places = np.searchsorted(totals, pairs, "right") - 1
                yield places, node.candidates.take(firsts.take(places) + pairs - totals.take(places)).astype(np.intp)
            firsts, most = firsts + counts, 4 * most

    def _is_open(self, rows: Rows) -> Array | bool:
        return ~self._extended.take(rows[_ORIGIN]) if _ORIGIN in rows else True

    def _beside(self, name: str, clause: Relation, rows: Rows) -> Iterator[tuple[Array, Array]]:
        values = rows[clause.left] + 1 if name == clause.right else rows[clause.right] - 1
        places = np.flatnonzero(self._nodes[name].holds(values))
        yield places, values.take(places)

    def _along(self, name: str, clause: EdgeClause, rows: Rows) -> Iterator[tuple[Array | None, Array]]:
        upwards, node = name == clause.head, self._nodes[name]
        known = rows[clause.dependent if upwards else clause.head]
        # Even a word with thousands of dependents must not make a batch that fills the memory.
        size = _BATCH if upwards else _HEADS if self._segment.once("widest", self._widest) < 200 else 256
        for start in range(0, len(known), size):
            places, values = self._follow(clause, known[start : start + size], upwards)
            keep = values != NO_NODE
            if not node.is_free:
                keep = keep & node.holds(values) if len(values) and node.count else np.zeros(len(values), bool)
            places, values = places.compress(keep), values.compress(keep).astype(np.intp, copy=False)
            if self.kinds[name]:  # Two links may join the same spans.
                places, values = np.divmod(arrays.distinct((places.astype(np.int64) << 32) + values), 1 << 32)
            yield places + start, values

    def _widest(self) -> int:
        return int(np.diff(self._segment.starts).max())

    # Arcs

    def _arcs(self, head: str, dependent: str) -> Arcs:
        upper, lower = self.kinds.get(head), self.kinds.get(dependent)
        segment = self._segment
        if (upper, lower) == (PHRASE, TOKEN):
            return self._leaves()
        kind = upper or lower
        return segment.units(kind).arcs if kind else segment.arcs

    def _leaves(self) -> Arcs:
        segment = self._segment
        return segment.once("leaves", lambda: segment.units(LEAVES).arcs_from(segment.units(PHRASE), True))

    def _follow(self, clause: EdgeClause, nodes: Array, upwards: bool) -> tuple[Array, Array]:
        """The other ends of the clause's arcs at these nodes, each with its place in `nodes`."""
        graph = self._arcs(clause.head, clause.dependent)
        places, arcs = graph.into(nodes) if upwards else graph.out_of(nodes)
        places = np.arange(len(nodes)) if places is None else places
        feature, keep = Feature("deprel", clause.labels, clause.negated), None
        if clause.labels and isinstance(graph, UnitArcs):
            keep = label_table(graph.labels, feature, self._compiler).take(graph.labels.at(arcs))
        elif clause.labels and clause.dependent == ANY_NODE:  # Otherwise the dependent's own test has it.
            keep = self._compiler.compile(condition_of(feature)).holds(arcs)
        if keep is not None:
            places, arcs = places.compress(keep), arcs.compress(keep)
        return places, graph.sources(arcs) if upwards else graph.targets(arcs)

    def _has_arc(self, clause: EdgeClause, rows: Rows) -> Array:
        upwards = clause.dependent != ANY_NODE
        nodes = rows[clause.dependent if upwards else clause.head]
        if clause.head == ANY_NODE and not self.kinds[clause.dependent]:
            return self._compiler.compile(condition_of(Feature("head"))).holds(nodes)
        places, others = self._follow(clause, nodes, upwards)
        if ANY_NODE not in (clause.head, clause.dependent):
            places = places.compress(others == rows[clause.head].take(places))
        result = np.zeros(len(nodes), bool)
        result[places] = True
        if not upwards and self.kinds[clause.head] == PHRASE and not clause.labels:
            result[self._leaves().out_of(nodes)[0]] = True
        return result

    def _dominates(self, upper: str, lower: str, rows: Rows) -> Array:
        result = np.zeros(_size(rows), bool)
        places, nodes, clause = np.arange(len(result)), rows[lower], EdgeClause(upper, lower)
        # Cycles are found as Brent does: each row remembers a node of its way, a later one at each power of two.
        marks, depth, reached = np.full(len(nodes), NO_NODE), 0, np.empty(0, np.int64)
        while len(places):
            self._compiler.progress.check()
            own, nodes = self._follow(clause, nodes, upwards=True)
            places, marks, clause, depth = places.take(own), marks.take(own), EdgeClause(upper, upper), depth + 1
            result[places.compress(nodes == rows[upper].take(places))] = True
            keep = np.flatnonzero((nodes != NO_NODE) & (nodes != marks) & ~result.take(places))
            if self.kinds[upper] == SPAN:  # Only a span can have several heads, and so be reached in several ways.
                pairs, firsts = np.unique((places[keep].astype(np.int64) << 32) + nodes[keep], return_index=True)
                keep, reached = keep[firsts[~np.isin(pairs, reached)]], np.union1d(reached, pairs)
            places, nodes = places.take(keep), nodes.take(keep)
            marks = marks.take(keep) if depth & (depth - 1) else nodes
        return result

    def _holds(self, name: str, rows: Rows) -> Array:
        return self._nodes[name].holds(rows[name])

    def _starts(self, name: str, rows: Rows) -> Array:
        return self._nodes[name].starts(rows[name])

    def _ends(self, name: str, rows: Rows) -> Array:
        return self._nodes[name].ends(rows[name])


def _distinct(name: str, others: Sequence[str], rows: Rows) -> Array:
    return np.logical_and.reduce([rows[name] != rows[other] for other in others])


def _kept(rows: Rows, keep: Array) -> Rows:
    if keep.all():
        return rows
    places = np.flatnonzero(keep)
    return {name: values.take(places) for name, values in rows.items()}


def _size(rows: Rows) -> int:
    return len(next(iter(rows.values())))
