"""A part of a corpus as the items, chains and trees that are mined, and a pattern as a query."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusgui.base.errors import CorpusError
from corpusgui.base.language import tr
from corpusgui.base.wording import either, kind_name
from corpusgui.index import arrays
from corpusgui.index.arrays import Array
from corpusgui.index.units import Arcs
from corpusgui.model.features import ABSENT
from corpusgui.model.units import LEAVES, PHRASE
from corpusgui.query import parser, tree_syntax
from corpusgui.query.tree_syntax import Block, Clause, EdgeClause, Feature, NodeClause, Relation, TreePattern, Value
from corpusgui.stats.mining_spaces import Chains, Forest
from corpusgui.stats.stream import Part


class Item(NamedTuple):
    values: tuple[str, ...]
    """A token's attributes, or a phrase's label."""
    kind: str = tree_syntax.TOKEN
    relation: str = ""

    @property
    def label(self) -> str:
        return "/".join(self.values)

    def __str__(self) -> str:
        return f"{self.relation}→{self.label}" if self.relation else self.label


class Source:
    """Items are numbered as the spaces need them. One that is too rare for any pattern is 0."""

    def __init__(self, part: Part, by: Sequence[str], min_support: int) -> None:
        self._stream, self._least = part.stream, min_support
        self._positions = part.tokens().astype(np.int32)
        self._sentences = part.stream.sentence_at.take(self._positions)
        self.items, self._tokens = [Item(())], np.zeros(len(self._positions), np.int32)
        for place, name in enumerate(by):
            self._tokens, pairs = self._refined(name, every=not place)
            self.items = [Item(()), *(Item((*self.items[old].values, value)) for old, value in pairs)]

    def chains(self, gap: int | None) -> Chains:
        kept = slice(None) if gap is not None else np.flatnonzero(self._tokens)
        return Chains(self._tokens[kept], self._sentences[kept], self._positions[kept], gap)

    def dependency_trees(self, relations: bool) -> Forest:
        heads, items = self._stream.heads(self._positions), self._tokens
        if relations:
            items, pairs = self._refined("deprel")
            items = np.where(items, items + (len(self.items) - 1), 0)
            self.items += [self.items[old]._replace(relation=value) for old, value in pairs]
        parents = np.where(heads, np.arange(len(heads), dtype=np.int32) + heads - self._positions, -1)
        return Forest(self._tokens, items, self._sentences, self._positions, np.ones(len(heads), np.int16), parents)

    def phrase_trees(self) -> Forest:
        stream, places = self._stream, np.full(self._stream.size, -1, np.int32)
        places[self._positions] = np.arange(len(self._positions))
        token_parents, total = np.full(len(self._positions), -1, np.int32), len(self._positions)
        parts = [(self._tokens, self._positions, np.ones(total, np.int32), token_parents)]
        numbers: dict[Item, int] = {}
        for number in np.unique(stream.index.layout.segments).tolist():
            segment = stream.index.segments[number]
            if not len(phrases := segment.units(PHRASE)):
                continue
            starts = stream.from_segment(number, phrases.starts)
            live, nodes = np.flatnonzero(places[starts] >= 0), np.full(len(phrases) + 1, -1, np.int32)
            nodes[live], total = np.arange(total, total + len(live)), total + len(live)
            leaves = segment.units(LEAVES)
            tokens = places[stream.from_segment(number, leaves.starts)]
            above = _heads(leaves.arcs_from(phrases, True), leaves.starts[tokens >= 0])
            token_parents[tokens[tokens >= 0]] = nodes[above]
            labels = [Item((label,), PHRASE) for label in phrases.labels.lexicon.values.all()]
            table = np.array([numbers.setdefault(label, len(self.items) + len(numbers)) for label in labels], np.int32)
            sizes = (phrases.ends - phrases.starts)[live]
            parts.append((table[phrases.labels.at(live)], starts[live], sizes, nodes[_heads(phrases.arcs, live)]))
        self.items += numbers
        items, starts, sizes, parents = map(np.concatenate, zip(*parts, strict=True))
        parts.clear()
        order, ranks = arrays.stable_order(starts), np.full(total + 1, -1, np.int32)
        ranks[order] = np.arange(total)
        items, starts, sizes, parents = items[order], starts[order], sizes[order], ranks[parents[order]]
        return Forest(items, items, stream.sentence_at.take(starts), starts, sizes, parents)

    def _refined(self, name: str, every: bool = False) -> tuple[Array, list[tuple[int, str]]]:
        """Number the frequent pairs of a token's item and its value of `name`, from 1."""
        lexicon, ids = self._stream.at(name, self._positions)
        distinct = np.arange(len(lexicon))
        if not every:
            distinct, ids = np.unique(self._tokens.astype(np.int64) * len(lexicon) + ids, return_inverse=True)
        is_kept = (np.bincount(ids, minlength=len(distinct)) >= self._least) & (every | (distinct >= len(lexicon)))
        old, values = np.divmod(distinct[is_kept], len(lexicon))
        numbers = (is_kept.cumsum() * is_kept).astype(np.int32)
        return numbers.take(ids), list(zip(old.tolist(), lexicon.values.take(values), strict=True))


def _heads(arcs: Arcs, nodes: Array) -> Array:
    places, own = arcs.into(nodes)
    heads = np.full(len(nodes), -1)
    heads[places] = arcs.sources(own)
    return heads


def tree_kind(part: Part, wanted: bool | str) -> str:
    """True asks for whichever the corpus has, dependencies first."""
    segments = part.stream.index.segments
    has = {
        "dependency": lambda: any(len(segment.arcs.stored["dependents"]) for segment in segments),
        "phrase": lambda: PHRASE in part.stream.index.unit_kinds,
    }
    if wanted is not True and wanted not in has:
        raise CorpusError(tr("Trees are dependency or phrase."))
    kinds = [kind for kind in has if wanted in (True, kind)]
    if kind := next((kind for kind in kinds if has[kind]()), ""):
        return kind
    raise CorpusError(tr("This corpus has no {} trees.", either(map(kind_name, kinds))))


def heads_of(depths: Sequence[int]) -> list[int]:
    """For each node in preorder, the number of its parent from 1, or 0."""
    latest, heads = {-1: 0}, []
    for number, depth in enumerate(depths, 1):
        heads.append(latest[depth - 1])
        latest[depth] = number
    return heads


def node_name(number: int) -> str:
    return f"N{number}"


def sequence_query(items: Sequence[Item], by: Sequence[str], gap: int | None) -> str:
    tests = (" & ".join(f"{n}={parser.literal(v)}" for n, v in zip(by, item.values, strict=True)) for item in items)
    return (" []* " if gap is None else f" []{{0,{gap}}} " if gap else " ").join(f"[{test}]" for test in tests)


def tree_query(items: Sequence[Item], heads: Sequence[int], by: Sequence[str]) -> str:
    clauses: list[Clause] = []
    last_children: dict[int, str] = {}
    for number, (item, head) in enumerate(zip(items, heads, strict=True), 1):
        pairs, name = zip(["label"] if item.kind else by, item.values, strict=True), node_name(number)
        features = (
            Feature(n, negated=True) if item.kind and v == ABSENT else Feature(n, (Value(v),)) for n, v in pairs
        )
        clauses.append(NodeClause(name, (tuple(features),), item.kind))
        if head:
            clauses.append(EdgeClause(node_name(head), name, (Value(item.relation),) if item.relation else ()))
        if head in last_children:
            clauses.append(Relation(last_children[head], "<<", name))
        last_children[head] = name
    return tree_syntax.written(TreePattern((Block("pattern", tuple(clauses)),)))
