"""Dependency trees over tokens and over chunks, broken ones included."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT, ChunkLayer
from corpusgui.model.sentence import Sentence, main_token


class Arc(NamedTuple):
    head: int | None
    relation: str


def token_arcs(sentence: Sentence) -> list[Arc]:
    relations = sentence.stored("deprel")
    return [Arc(head, "" if r == ABSENT else r) for head, r in zip(sentence.heads, relations, strict=True)]


def main_tokens(sentence: Sentence, layer: ChunkLayer) -> list[int]:
    return [main_token(sentence, chunk.start, chunk.end, chunk.content) for chunk in layer.chunks]


def chunk_arcs(sentence: Sentence, layer: ChunkLayer) -> list[Arc]:
    """The layer's own arcs, or else those that the tokens' heads imply."""
    if layer.has_arcs:
        return [Arc(chunk.head, chunk.relation) for chunk in layer.chunks]
    owner = {t: number for number, chunk in enumerate(layer.chunks) for t in range(chunk.start, chunk.end)}
    owner[ROOT] = ROOT
    arcs = token_arcs(sentence)
    pairs = zip(layer.chunks, main_tokens(sentence, layer), strict=True)
    mains = [arcs[token] if chunk.start < chunk.end else Arc(None, "") for chunk, token in pairs]
    return [Arc(None if head is None else owner.get(head), relation) for head, relation in mains]


def arcs_of(sentence: Sentence, layer: ChunkLayer | None) -> list[Arc]:
    """Between the chunks of a layer or, without one, between tokens."""
    return chunk_arcs(sentence, layer) if layer else token_arcs(sentence)


def nodes_of(sentence: Sentence, layer: ChunkLayer | None) -> list[range]:
    """The tokens of each node of `arcs_of`."""
    return [range(*chunk[:2]) for chunk in layer.chunks] if layer else [range(n, n + 1) for n in range(len(sentence))]


def token_arcs_from_chunks(sentence: Sentence, layer: ChunkLayer) -> list[Arc]:
    """Arcs between the chunks' main tokens. Every other token depends on its chunk's main token."""
    arcs = [Arc(None, "")] * len(sentence)
    numbered = enumerate(zip(layer.chunks, main_tokens(sentence, layer), strict=True))
    mains = {number: main for number, (chunk, main) in numbered if chunk.start < chunk.end}
    for number, main in mains.items():
        chunk = layer.chunks[number]
        arcs[chunk.start : chunk.end] = [Arc(main, "dep")] * (chunk.end - chunk.start)
        head = chunk.head
        arcs[main] = Arc(head if head is None or head == ROOT else mains.get(head, len(sentence)), chunk.relation)
    return arcs


def dominates(heads: Sequence[int | None], upper: int, lower: int) -> bool:
    """Whether `lower` is `upper` or lies below it."""
    node: int | None = lower
    for _ in heads:  # A cycle elsewhere in the tree must not make this run for ever.
        if node == upper:
            return True
        if node is None or not 0 <= node < len(heads):
            return False
        node = heads[node]
    return False


def faults(heads: Sequence[int | None]) -> dict[int, str]:
    """The nodes whose own arc breaks the tree, each with the cause."""
    found = {i: tr("head is missing") for i, h in enumerate(heads) if h is not None and not ROOT <= h < len(heads)}
    reached_from: dict[int, int] = {}
    for first in range(len(heads)):
        node: int | None = first
        path = []
        while node is not None and 0 <= node < len(heads) and node not in reached_from:
            reached_from[node] = first
            path.append(node)
            node = heads[node]
        if node is not None and reached_from.get(node) == first and node in path:
            found.update(dict.fromkeys(path[path.index(node) :], tr("in a cycle")))
    return found


def highest(heads: Sequence[int | None], nodes: Sequence[int]) -> int:
    """The node whose arc can stand for all of these without making a cycle. Of equals, the first."""
    own = set(nodes)

    def distance(node: int) -> int:
        head = heads[node]
        for steps in range(len(heads)):
            if head is None or not 0 <= head < len(heads):
                return steps if head == ROOT else steps + len(heads)
            if head in own:
                return 3 * len(heads) + (steps == 0)
            head = heads[head]
        return 2 * len(heads)

    return min(nodes, key=distance)


def without(heads: Sequence[int | None], gone: Collection[int], choose: Callable[[list[int]], int]) -> list[int | None]:
    """The heads once nothing depends on the nodes that are `gone`. Each dependent climbs to the next head that stays.

    Of those that find none, `choose` picks one for the root, and the others depend on it.
    """
    exits: dict[int, int | None] = {}
    new, orphans, lost_root = list(heads), [], False
    for node, head in enumerate(heads):
        if node in gone or head is None or head not in gone:
            continue
        path = []
        while head is not None and head in gone and head not in exits:
            exits[head] = len(heads)  # Where a cycle among those that go leads.
            path.append(head)
            head = heads[head]
        new[node] = head = exits[head] if head is not None and head in gone else head
        exits.update(dict.fromkeys(path, head))
        if head is not None and (head == node or not 0 <= head < len(heads)):
            orphans.append(node)
            lost_root = lost_root or head == ROOT
    if orphans:
        roots = [node for node, head in enumerate(heads) if head == ROOT and node not in gone]
        root = roots[0] if roots and not lost_root else choose(orphans)
        for node in orphans:
            new[node] = ROOT if node == root else root
    return new


def crossing(heads: Sequence[int | None]) -> list[int]:
    """The nodes whose arc begins under another arc and ends beyond it."""
    arcs = sorted((min(n, h), -max(n, h), n) for n, h in enumerate(heads) if h is not None and 0 <= h < len(heads))
    ends: list[int] = []
    found = []
    for start, end, node in arcs:
        while ends and ends[-1] <= start:
            ends.pop()
        if ends and ends[-1] < -end:
            found.append(node)
        else:
            ends.append(-end)
    return sorted(found)
