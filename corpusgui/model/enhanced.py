"""The enhanced dependencies (DEPS). Nodes are named by their CoNLL-U ids: "0", "5", "5.1"."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from corpusgui.model.features import ABSENT
from corpusgui.model.layers import with_pair
from corpusgui.model.sentence import Sentence

_TAKE_CASE_MARKER = {"nmod", "obl", "acl", "advcl"}

Entry = tuple[str, str]
"""A head and a relation."""
Graph = dict[str, list[Entry]]


class EnhancedArc(NamedTuple):
    dependent: str
    head: str
    relation: str


def entries(deps: str) -> list[Entry]:
    return [] if deps == ABSENT else [entry.partition(":")[::2] for entry in deps.split("|")]


def written(own: Iterable[Entry]) -> str:
    """In the order that UD asks for, and each once."""
    ordered = sorted(set(own), key=lambda entry: (_order(entry[0]), entry[1]))
    return "|".join(f"{head}:{relation}" if relation else head for head, relation in ordered) or ABSENT


def graph(sentence: Sentence) -> Graph:
    """The entries of every token, and then of every empty node."""
    found = {str(number): entries(deps) for number, deps in enumerate(sentence.stored("deps"), 1)}
    return found | {node.id: entries(dict(node.attributes).get("deps", ABSENT)) for node in sentence.empty_nodes}


def with_graph(sentence: Sentence, changed: Mapping[str, Iterable[Entry]]) -> Sentence:
    """The sentence with new entries for some of its nodes."""
    values = {node: written(own) for node, own in changed.items()}
    deps = tuple(values.get(str(number), old) for number, old in enumerate(sentence.stored("deps"), 1))
    nodes = tuple(
        node._replace(attributes=with_pair(node.attributes, "deps", values[node.id])) if node.id in values else node
        for node in sentence.empty_nodes
    )
    return replace(sentence, columns={**sentence.columns, "deps": deps}, empty_nodes=nodes)


def enhanced_arcs(sentence: Sentence) -> list[EnhancedArc]:
    """The arcs in the order of their dependents."""
    nodes = sorted(graph(sentence).items(), key=lambda node: _order(node[0]))
    return [EnhancedArc(node, *entry) for node, own in nodes for entry in own]


def unreachable(nodes: Graph) -> list[str]:
    below: dict[str, list[str]] = {}
    for node, own in nodes.items():
        for head, _ in own:
            below.setdefault(head, []).append(node)
    reached = ["0"]
    for node in reached:
        reached += below.pop(node, ())
    found = set(reached)
    return [node for node in nodes if node not in found]


def is_whole(sentence: Sentence) -> bool:
    """Whether there is an enhanced graph, and it reaches every node."""
    return sentence.has("deps") and not unreachable(graph(sentence))


def is_partial(sentence: Sentence) -> bool:
    """Whether DEPS has just the arcs that HEAD cannot hold, as in Perseus and PROIEL, and restates none."""
    arcs = zip(sentence.stored("head"), sentence.stored("deps"), strict=True)
    return any(head != ABSENT and deps == ABSENT for head, deps in arcs)


def without_empty_head(deps: str) -> str:
    """In a partial graph, the first arc from an empty node stands for the basic one."""
    own = entries(deps)
    basic = next((entry for entry in own if "." in entry[0]), None)
    return written(entry for entry in own if entry != basic) if basic else deps


def connected(sentence: Sentence) -> Sentence:
    """Give the nodes that the graph does not reach their basic arc, or `dep` from the root if they are empty."""
    nodes, changed = graph(sentence), {}
    arcs = zip(sentence.stored("head"), sentence.stored("deprel"), strict=True)
    basic = {str(number): arc for number, arc in enumerate(arcs, 1) if ABSENT not in arc}
    root = next((node for node, arc in basic.items() if arc[0] == "0"), "0")
    basic |= {node.id: (root, "dep") for node in sentence.empty_nodes}
    while missing := dict.fromkeys(unreachable(nodes)):
        open_to = [node for node in missing if node in basic and basic[node] not in nodes[node]]
        # A node that has entries may be reached once those without any are.
        chosen = [n for n in open_to if not nodes[n]] or [n for n in open_to if basic[n][0] not in missing][:1]
        if not chosen:
            break
        for node in chosen:
            changed[node] = nodes[node] = [*nodes[node], basic[node]]
    return with_graph(sentence, changed) if changed else sentence


def started(sentence: Sentence) -> tuple[Sentence, None]:
    """A job that gives a sentence without a graph a copy of its basic tree."""
    return sentence if sentence.has("deps") else connected(sentence), None


def follow(deps: str, old: Entry, new: Entry) -> str:
    """Change the entry of `deps` that restates the `old` basic arc, or add one if there was no arc. The others stay."""
    own, marker = entries(deps), ""
    if ABSENT not in old:
        match = old if old in own else next((e for e in own if e[0] == old[0] and e[1].startswith(old[1] + ":")), None)
        if match is None:
            return deps
        own.remove(match)
        if new[1] == old[1] or {old[1], new[1]} <= _TAKE_CASE_MARKER:
            marker = match[1].removeprefix(old[1])
    return written(own if ABSENT in new else [*own, (new[0], new[1] + marker)])


def _order(node: str) -> list[tuple[int, str]]:
    return [(len(number), number) for number in node.split(".")]
