"""Find others like this: what can be said of some words, chunks and arcs, and the pattern that says it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from corpusgui.base.language import tr
from corpusgui.model import features, text, trees
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence
from corpusgui.query.parser import literal
from corpusgui.query.tree_parser import MAX_NODES
from corpusgui.query.tree_syntax import (
    ANY_NODE,
    Block,
    Clause,
    EdgeClause,
    Feature,
    NodeClause,
    Relation,
    TreePattern,
    Value,
    Words,
    written,
)

_ATTRIBUTES = ("word", "lemma", "upos", "xpos", "ctype", "cform", "ne")


class Node(NamedTuple):
    number: int
    layer: str = ""
    """Empty for a token."""


class Pick(NamedTuple):
    node: Node
    attribute: str = "word"
    """What was clicked. `deprel` is the arc into the node."""


class Property(NamedTuple):
    node: str
    """The name in the pattern of the node that it is about."""
    title: str
    clause: Clause
    usual: bool
    """Whether it matters unless the user says otherwise."""


class Likeness:
    def __init__(self, sentence: Sentence, picks: Sequence[Pick]) -> None:
        self._sentence = sentence
        self._picks = picks
        arcs = [pick.node for pick in picks if pick.attribute == "deprel"]
        heads = (node._replace(number=head) for node in arcs if (head := self._head(node)) not in (None, ROOT))
        nodes = list(dict.fromkeys([*(pick.node for pick in picks), *heads]))[:MAX_NODES]
        self._names = {node: chr(65 + n) if n < 26 else f"N{n}" for n, node in enumerate(nodes)}
        self.subjects = {name: self._text(node) for node, name in self._names.items()}
        own = (found for node in nodes for found in (self._of_chunk(node) if node.layer else self._of_token(node)))
        self.properties = [*own, *self._arcs(arcs), *self._order()]

    def pattern(self, chosen: Iterable[Property]) -> str:
        """The first pick is the key. The sentence itself always matches."""
        clauses = [own.clause for own in chosen]
        labelled = {(c.head, c.dependent) for c in clauses if isinstance(c, EdgeClause) and c.labels}
        linked = {c.dependent: c.head for c in clauses if isinstance(c, EdgeClause) and c.head != ANY_NODE}
        merged: list[Clause] = []
        for node, name in self._names.items():
            tests = [c.alternatives[0][0] for c in clauses if isinstance(c, NodeClause) and c.node == name]
            merged.append(
                NodeClause(
                    name, (tuple(tests),), node.layer if node.layer.isidentifier() else "chunk" * bool(node.layer)
                )
            )
        for clause in clauses:
            if isinstance(clause, EdgeClause) and clause.labels:  # The arc and its label are one clause.
                merged.append(EdgeClause(linked.get(clause.dependent, ANY_NODE), clause.dependent, clause.labels))
            elif not isinstance(clause, NodeClause | EdgeClause) or (
                isinstance(clause, EdgeClause) and (ANY_NODE, clause.dependent) not in labelled
            ):
                merged.append(clause)
        return written(TreePattern((Block("pattern", tuple(merged)),)))

    def _of_token(self, node: Node) -> Iterator[Property]:
        sentence = self._sentence
        clicked = {pick.attribute.removeprefix("feats.") for pick in self._picks if pick.node == node}  # untranslated
        values = {name: sentence.stored(name)[node.number] for name in _ATTRIBUTES}
        values |= features.pairs(sentence.stored("feats")[node.number])
        usual = {sentence.resolve("pos"), *(clicked - {"word"})}
        if clicked - {"deprel"}:  # The ends of an arc stand for their word classes, and a word for itself.
            usual.add("word" if values["lemma"] == ABSENT else "lemma")
        for name, value in values.items():
            if (value != ABSENT or name == "word") and re.fullmatch(r"\w+(\[\w+\])?", name):
                yield self._having(node, name, value, name in usual)

    def _of_chunk(self, node: Node) -> Iterator[Property]:
        sentence, name = self._sentence, self._names[node]
        layer = sentence.layer(node.layer)
        assert layer
        chunk = layer.chunks[node.number]
        if chunk.label:
            yield self._having(node, "label", chunk.label, True)
        words, pos = sentence.words[chunk.start : chunk.end], sentence.resolve("pos")
        if not words:
            return
        main = trees.main_tokens(sentence, layer)[node.number]
        is_picked = any(pick.node == node for pick in self._picks)
        # A particle at the end tells what the chunk does. Its main word would only find the same words again.
        is_marked = is_picked and main != chunk.end - 1
        yield Property(name, tr("ends in {}", words[-1]), Words(name, "ends", literal(words[-1])), is_marked)
        for attribute in "lemma", pos:
            if (value := sentence.stored(attribute)[main]) != ABSENT:
                clause = Words(name, "contains", f"[{attribute}={literal(value)}]")
                yield Property(name, tr("has {}", value), clause, attribute == pos and not is_marked)
        yield Property(name, tr("these very words"), Words(name, "is", " ".join(map(literal, words))), False)

    def _arcs(self, picked: Sequence[Node]) -> Iterator[Property]:
        for node, name in self._names.items():
            head, relation = self._head(node), self._arc(node).relation
            upper = None if head is None else node._replace(number=head)
            linked = upper in self._names and upper != node
            if upper and linked:
                clause = EdgeClause(self._names[upper], name)
                yield Property(self._names[node], tr("depends on {}", self._text(upper)), clause, True)
            if relation and (head is not None):
                clause = EdgeClause(ANY_NODE, name, (Value(relation),))
                yield Property(self._names[node], tr("as {}", relation), clause, linked or node in picked)

    def _order(self) -> Iterator[Property]:
        for left, right in pairwise(sorted(self._names, key=self._extent)):
            (_, end), (start, _) = self._extent(left), self._extent(right)
            if end <= start:
                linked = any(
                    a.layer == b.layer and self._head(a) == b.number for a, b in ((left, right), (right, left))
                )
                clause = Relation(self._names[left], "<" if end == start else "<<", self._names[right])
                title = (tr("directly before {}") if end == start else tr("before {}")).format(self._text(right))
                yield Property(self._names[left], title, clause, not linked)

    def _having(self, node: Node, name: str, value: str, usual: bool) -> Property:
        clause = NodeClause(self._names[node], ((Feature(name, (Value(value),)),),))
        return Property(self._names[node], f"{name} {value}", clause, usual)

    def _arc(self, node: Node) -> trees.Arc:
        layer = self._sentence.layer(node.layer)
        return (trees.chunk_arcs(self._sentence, layer) if layer else trees.token_arcs(self._sentence))[node.number]

    def _head(self, node: Node) -> int | None:
        """None also where the head is missing."""
        layer, head = self._sentence.layer(node.layer), self._arc(node).head
        if head is None or head >= (len(layer.chunks) if layer else len(self._sentence)):
            return None
        return None if layer and head != ROOT and layer.chunks[head].start == layer.chunks[head].end else head

    def _extent(self, node: Node) -> tuple[int, int]:
        layer = self._sentence.layer(node.layer)
        return layer.chunks[node.number][:2] if layer else (node.number, node.number + 1)

    def _text(self, node: Node) -> str:
        return text.words_in(self._sentence, *self._extent(node))
