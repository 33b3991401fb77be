"""Batch correction: some operations on the hits of a search, as one change."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError, QueryError, Refused
from corpusgui.base.language import tr
from corpusgui.base.progress import Progress
from corpusgui.base.wording import kind_name, quoted, some, unknown_attribute
from corpusgui.corpus.operations import (
    NEIGHBOURS,
    Job,
    Join,
    Operation,
    Outcome,
    Plan,
    Reverse,
    Rewrite,
    Set,
    Split,
    is_attachment,
)
from corpusgui.index.arrays import Array
from corpusgui.index.index import Index
from corpusgui.model.features import BUNDLES
from corpusgui.model.units import PHRASE, SPAN
from corpusgui.query import patterns, tree_parser
from corpusgui.query.hits import Hits
from corpusgui.query.syntax import Pattern
from corpusgui.query.tree_parser import as_pattern
from corpusgui.query.tree_syntax import Clause, NodeClause, kinds_of

if TYPE_CHECKING:
    from corpusgui.corpus.corpus import Corpus

_ALWAYS_THERE = ("upos", "xpos", "feats", "misc", "head", "reading", "pron", "ctype", "cform", "ne")
_GONE = tr("The words of this hit have been deleted.")

Operations = Mapping[str, str] | Operation | Sequence[Operation]
"""A mapping sets attributes, each written ATTR or NODE.ATTR."""


class Replacement(NamedTuple):
    file: str
    sentence: str
    token: int
    """Counted from 1."""
    word: str
    attribute: str
    old: str
    new: str


class Refusal(NamedTuple):
    row: int
    file: str
    sentence: str
    reason: str

    def __str__(self) -> str:
        return tr("{}, sentence {}: {}", self.file, self.sentence, self.reason)


class Replaced(list[Replacement]):
    refused: Sequence[Refusal] = ()
    """The hits that were skipped."""


class Batch:
    """Operations on hits as they are now. It is of no use after the next edit."""

    def __init__(self, corpus: "Corpus", hits: Hits, operations: Operations, skip_refused: bool = True) -> None:
        hits.check_origin(corpus.numbering)
        self._corpus, self._hits = corpus, hits
        self._plan = plan = _plan(hits, _listed(operations), skip_refused)
        self.numbers, tokens = hits.targets()
        self._gone = hits.gone()
        self._edges = np.column_stack([edge for node in plan.kinds for edge in hits.extents(node or "target")])
        order = np.lexsort((tokens, self.numbers))
        self._order = order[~self._gone[order]]

    def run(
        self, rows: Array | None = None, *, name: str = "", dry_run: bool = False, progress: Progress | None = None
    ) -> dict[int, Outcome]:
        """The outcome for each hit, in corpus order. With `rows`, only for those in their sentences."""
        order = self._order if rows is None else self._order[np.isin(self.numbers[self._order], self.numbers[rows])]
        numbers, firsts = np.unique(self.numbers[order], return_index=True)
        shares = list(map(slice, firsts.tolist(), [*firsts[1:].tolist(), None]))
        edges, places = list(zip(*self._edges[order].T.tolist(), strict=True)), order.tolist()
        jobs = {number: Job(self._plan, edges[share]) for number, share in zip(numbers.tolist(), shares, strict=True)}
        first, *others = self._plan.operations
        what = ", ".join([str(first), *(own.assignment if isinstance(own, Set) else str(own) for own in others)])
        revised = self._corpus.revise(
            name or tr("{} on {}", what[0].upper() + what[1:], self._hits.query),
            jobs,
            dry_run=dry_run,
            skip_refused=self._plan.skip_refused,
            progress=progress,
        )
        outcomes: dict[int, Outcome] = {}
        for number, share in zip(jobs, shares, strict=True):
            own = [revised.refused[number]] * len(jobs[number].hits) if number in revised.refused else None
            outcomes.update(zip(places[share], own or revised.notes[number], strict=True))
        gone = np.flatnonzero(self._gone) if rows is None else rows[self._gone[rows]]
        return outcomes | dict.fromkeys(gone.tolist(), _GONE)


def replace(
    corpus: "Corpus",
    hits: Hits,
    operations: Operations,
    *,
    name: str = "",
    dry_run: bool = False,
    skip_refused: bool = False,
    progress: Progress | None = None,
) -> Replaced:
    """Unless `skip_refused`, one hit that cannot take the operations refuses them for all."""
    batch = Batch(corpus, hits, operations, skip_refused)
    outcomes = batch.run(name=name, dry_run=dry_run, progress=progress)
    rows = [row for row, outcome in outcomes.items() if outcome]
    files, _, names = corpus.numbering.sources(numbers := batch.numbers[rows])
    replaced, refused, seen = Replaced(), [], set()
    for row, number, file, sentence in zip(rows, numbers.tolist(), files, names, strict=True):
        if isinstance(outcome := outcomes[row], str):
            refused.append(Refusal(row, file, sentence, outcome))
            continue
        for effect in outcome:
            if (number, effect) not in seen:
                seen.add((number, effect))
                replaced.append(Replacement(file, sentence, *effect))
    replaced.refused = refused
    return replaced


def node_kinds(hits: Hits) -> dict[str, str]:
    """For each node of a tree pattern, its chunk layer, "span" or "phrase"; nothing for a token."""
    return kinds_of(_clauses(hits))


def unit_attributes(kind: str) -> tuple[str, ...]:
    return ("label",) if kind in (SPAN, PHRASE) else ("deprel", "head", "label")


def _clauses(hits: Hits) -> Sequence[Clause]:
    return (
        tree_parser.parse(hits.query).blocks[0].clauses
        if hits.nodes and tree_parser.is_tree_pattern(hits.query)
        else ()
    )


def _labels(hits: Hits) -> dict[str, list[Pattern]]:
    labels: dict[str, list[Pattern]] = {}
    for clause in _clauses(hits):
        if isinstance(clause, NodeClause):
            tests = (own for own in chain(*clause.alternatives) if own.name == "label" and not own.negated)
            labels.setdefault(clause.node, []).extend(as_pattern(value) for own in tests for value in own.values)
    return labels


def _listed(operations: Operations) -> list[Operation]:
    if isinstance(operations, Mapping):
        return [Set(name, value) for name, value in operations.items()]
    return [operations] if isinstance(operations, Operation) else list(operations)


def _plan(hits: Hits, operations: Sequence[Operation], skip_refused: bool) -> Plan:
    if not operations:
        raise Refused(tr("There is nothing to do: give a value to set, or another operation."))
    kinds = node_kinds(hits)
    checked = [_checked(hits, operation, kinds) for operation in operations]
    nodes = dict.fromkeys(node for operation in checked for node in _nodes(operation))
    for node in filter(None, nodes):
        if not _is_node(hits, node):
            known = (
                tr("Its nodes are {}.", some(hits.nodes, 8)) if hits.nodes else tr("Places look like K2, L1 and R1.")
            )
            raise Refused(tr("This search has no node {}. {}", quoted(node), known))
    return Plan(checked, {node: kinds.get(node, "") for node in nodes}, _labels(hits), skip_refused)


def _checked(hits: Hits, operation: Operation, kinds: Mapping[str, str]) -> Operation:
    """The same operation in the corpus's own names."""
    if isinstance(operation, Join):
        whole = "+".join(hits.nodes) or "key"
        if side := NEIGHBOURS.get(operation.what):
            return Join(f"key+{side}")
        return Join(operation.what or whole)
    if isinstance(operation, Split):
        if isinstance(operation.at, str) and "|" not in operation.at:
            if not operation.at.removeprefix("-").isdecimal() or len(operation.at) > 9:
                raise Refused(tr("Say where to split: a number of characters, or a text with a bar, as in |n't."))
            operation = operation._replace(at=int(operation.at))
        if kinds.get(operation.node):
            found = kind_name(kinds[operation.node])
            raise Refused(tr("Only a token can be split, and {} is a {}.", operation.node, found))
        return operation
    key = next(iter(kinds), "")
    if isinstance(operation, Reverse):
        return Reverse(operation.node or key)
    index, node, name = hits.origin.index, operation.node, operation.attribute
    prefix, _, rest = name.partition(".")
    if not node and rest and prefix not in BUNDLES and not index.attribute(name):
        node, name = prefix, rest
    if not node and kinds.get(key) and name in unit_attributes(kinds[key]):
        node = key
    if (kind := kinds.get(node)) and name not in unit_attributes(kind):
        known = ", ".join(unit_attributes(kind))
        raise Refused(tr("{} is a {}, which has {} but no {}.", node, kind_name(kind), known, quoted(name)))
    if isinstance(operation, Rewrite):
        try:
            patterns.compiled(Pattern(operation.pattern, False, False, 0, 0))
        except QueryError as error:  # Its place is not in the query.
            raise Refused(str(error)) from None
    return operation._replace(node=node, attribute=name if kind else _attribute(index, name))


def _attribute(index: Index, name: str) -> str:
    """A new feature is fine; any other unknown name is a slip."""
    is_feature = name[:1].isupper() or name.partition(".")[0] in BUNDLES
    known = index.attribute(name) or (name if is_feature or name in _ALWAYS_THERE else None)
    if known is None:
        raise Refused(unknown_attribute(name, index.attributes))
    # A feature goes where the corpus keeps it, also in a sentence that does not have it yet.
    bundle = next((s.features[known][0] for s in index.segments if known in s.features), None)
    in_column = any(known in segment.columns for segment in index.segments)
    return f"{bundle}.{known}" if bundle and not in_column else known


def _nodes(operation: Operation) -> Iterable[str]:
    if isinstance(operation, Join):
        return operation.what.split("+")
    return (
        [operation.node, operation.value]
        if isinstance(operation, Set) and is_attachment(operation)
        else [operation.node]
    )


def _is_node(hits: Hits, node: str) -> bool:
    try:
        hits[:0].extents(node)
    except CorpusError:
        return False
    return True
