"""Dependencies between tokens, basic and enhanced."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from corpusgui.base.errors import Refused
from corpusgui.base.language import tr
from corpusgui.base.wording import quoted
from corpusgui.model import enhanced, text, trees
from corpusgui.model.edits.guards import check_node, check_value
from corpusgui.model.features import ABSENT
from corpusgui.model.layers import ROOT
from corpusgui.model.sentence import Sentence
from corpusgui.model.trees import Arc

_FUNCTION_WORDS = frozenset({"aux", "case", "cc", "cop", "det", "mark"})


def set_head(sentence: Sentence, token: int, head: int | None) -> Sentence:
    """Attach a token to another, to ROOT, or to nothing. A cycle is refused."""
    _check_token_arcs(sentence)
    check_arc(sentence.heads, token, head, sentence.words)
    relation = sentence.stored("deprel")[token]
    if head == ROOT and (relation == ABSENT or "root" in sentence.stored("deprel")):
        relation = "root"
    elif head not in (ROOT, None):
        relation = _below(relation)
    return with_arcs(sentence, {token: Arc(head, relation)}, reconnect=head is not None)


def attach(sentence: Sentence, token: int, head: int | None) -> Sentence:
    """As `set_head`, but a token attached to one below it changes places with it, and ROOT makes it the one root."""
    _check_token_arcs(sentence)
    moves = rearranged(trees.token_arcs(sentence), token, head, sentence.words)
    if moves is None:
        return set_head(sentence, token, head)
    named = {t: Arc(h, (relation or "root") if h == ROOT else _below(relation)) for t, (h, relation) in moves.items()}
    return with_arcs(sentence, named, reconnect=True)


def rearranged(arcs: Sequence[Arc], node: int, head: int | None, names: Sequence[str]) -> dict[int, Arc] | None:
    """The arcs that `attach` changes, or None where it only sets a head."""
    heads = [arc.head for arc in arcs]
    check_node(node, len(heads), "token")
    roots = [other for other, own in enumerate(heads) if own == ROOT and other != node]
    if head == ROOT and roots:
        moves = {root: Arc(node, arcs[node if heads[node] == root else root].relation) for root in roots}
        return moves | {node: arcs[node if heads[node] == ROOT else roots[0]]}
    if head is None or head in (node, heads[node]) or not trees.dominates(heads, node, head):
        return None
    if (above := heads[node]) is not None and trees.dominates(heads, node, above):
        check_arc(heads, node, head, names)  # Both are in or under a cycle, which changing places would keep.
    return {head: arcs[node], node: Arc(head, arcs[head].relation)}


def with_arcs(sentence: Sentence, arcs: Mapping[int, Arc], reconnect: bool = False) -> Sentence:
    """Set arcs as they are given. DEPS follows, and with `reconnect` a graph that was whole stays so."""
    names = ("head", "deprel", "deps") if sentence.has("deps") else ("head", "deprel")
    heads, relations, *deps = columns = [list(sentence.stored(name)) for name in names]
    for token, (head, relation) in arcs.items():
        old, new = (heads[token], relations[token]), (ABSENT if head is None else str(head + 1), relation or ABSENT)
        if old == new:
            continue
        heads[token], relations[token] = new
        if deps and old[0] == ABSENT != new[0] and enhanced.is_partial(sentence):
            deps[0][token] = enhanced.without_empty_head(deps[0][token])
        elif deps:
            deps[0][token] = enhanced.follow(deps[0][token], old, new)
    changed = {name: own for name, own in zip(names, map(tuple, columns), strict=True) if own != sentence.stored(name)}
    after = replace(sentence, columns={**sentence.columns, **changed})
    if reconnect and deps and (whole := enhanced.connected(after)) is not after and enhanced.is_whole(sentence):
        return whole
    return after


def released(sentence: Sentence, gone: Collection[int]) -> Sentence:
    """The sentence with no basic arc from these tokens to the others."""
    arcs = trees.token_arcs(sentence)
    dependents = Counter(arc.head for arc in arcs)

    def weight(token: int) -> tuple[bool, bool, int]:
        return not text.is_punctuation(sentence.words[token]), arcs[token][1] not in _FUNCTION_WORDS, dependents[token]

    heads = trees.without([arc.head for arc in arcs], gone, lambda orphans: max(orphans, key=weight))
    at_root = root_relation(sentence)
    moves = {t: Arc(h, at_root if h == ROOT else arcs[t].relation) for t, h in enumerate(heads) if h != arcs[t].head}
    return with_arcs(sentence, moves)


def root_relation(sentence: Sentence) -> str:
    """What this sentence calls the relation of a root."""
    usual = "root" if sentence.has("deprel") else ""
    return next((relation for head, relation in trees.token_arcs(sentence) if head == ROOT), usual)


def check_arc(heads: Sequence[int | None], node: int, head: int | None, names: Sequence[str]) -> None:
    check_node(node, len(heads), "token")
    if head is None or head == ROOT:
        return
    check_node(head, len(heads), "head")
    if head == node:
        raise Refused(tr("That would make a cycle: {} cannot depend on itself.", quoted(names[node])))
    if head != heads[node] and trees.dominates(heads, node, head):
        raise Refused(
            tr("That would make a cycle: {} already depends on {}.", quoted(names[head]), quoted(names[node]))
        )


def set_enhanced(
    sentence: Sentence, dependent: str, head: str, relation: str, old: Sequence[str] | None = None
) -> Sentence:
    """Add an enhanced arc, in place of `old` if given: an arc, or a (head, relation) of this dependent.

    A sentence without an enhanced graph starts from a copy of its basic tree.
    """
    check_value(relation)
    if relation in ("", ABSENT) or "|" in relation or " " in relation:
        raise Refused(tr("An enhanced arc needs a relation, without a bar or a space."))
    if dependent == head:
        raise Refused(tr("A word cannot depend on itself."))
    if not sentence.has("deps"):
        sentence = enhanced.connected(sentence)
    nodes = enhanced.graph(sentence)
    for node in dependent, *([] if head == "0" else [head]):
        if node not in nodes:
            raise Refused(tr("This sentence has no word or empty node {}.", quoted(node)))
    changed = _without_arc(nodes, *(dependent, *old)[-3:]) if old else {}
    changed[dependent] = [*changed.get(dependent, nodes[dependent]), (head, relation)]
    return _with_whole_graph(sentence, nodes, changed)


def remove_enhanced(sentence: Sentence, dependent: str, head: str, relation: str) -> Sentence:
    nodes = enhanced.graph(sentence)
    return _with_whole_graph(sentence, nodes, _without_arc(nodes, dependent, head, relation))


def _without_arc(nodes: enhanced.Graph, dependent: str, head: str, relation: str) -> enhanced.Graph:
    if (head, relation) not in nodes.get(dependent, ()):
        raise Refused(tr("This sentence has no enhanced arc {} from {} to {}.", quoted(relation), head, dependent))
    return {dependent: [entry for entry in nodes[dependent] if entry != (head, relation)]}


def _with_whole_graph(sentence: Sentence, nodes: enhanced.Graph, changed: enhanced.Graph) -> Sentence:
    if enhanced.unreachable(nodes | changed) and not enhanced.unreachable(nodes):
        raise Refused(tr("That would cut a word off from the root of the enhanced graph. Give it another head first."))
    return enhanced.with_graph(sentence, changed)


def _below(relation: str) -> str:
    return "dep" if relation in ("root", "ROOT", "", ABSENT) else relation


def _check_token_arcs(sentence: Sentence) -> None:
    if sentence.arc_layer():
        raise Refused(tr("The dependencies of this sentence are between chunks, not between tokens."))
