"""Every pattern of a sentence, by trying every choice of its nodes."""

from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple


class Node(NamedTuple):
    label: str
    parent: int | None
    start: int
    end: int
    relation: str | None = None


def subsequences(items, length, gap=None):
    choices = (own for size in range(1, length + 1) for own in combinations(range(len(items)), size))
    near = (own for own in choices if gap is None or all(b - a - 1 <= gap for a, b in pairwise(own)))
    return {tuple(items[place] for place in own) for own in near}


def dependency_tree(sentence, by, relations=False):
    arcs = sentence.column("deprel") if relations else [None] * len(sentence)
    heads = [head if head is not None and 0 <= head < len(sentence) else None for head in sentence.heads]
    return [Node(label, heads[n], n, n + 1, arcs[n]) for n, label in enumerate(sentence.column(by))]


def phrase_tree(sentence, by):
    phrases, size = sentence.phrases, len(sentence)

    def tokens(number):
        below = (token for n, own in enumerate(phrases) if own.parent == number for token in tokens(n))
        return [*phrases[number].tokens, *below]

    parents = {token: size + n for n, phrase in enumerate(phrases) for token in phrase.tokens}
    nodes = [Node(label, parents.get(n), n, n + 1) for n, label in enumerate(sentence.column(by))]
    for n, phrase in enumerate(phrases):
        parent, own = None if phrase.parent is None else size + phrase.parent, tokens(n)
        nodes.append(Node(phrase.label or "_", parent, min(own), max(own) + 1) if own else None)
    return nodes


def subtrees(nodes, size):
    """Each as a tuple of (label, head, relation) in preorder."""
    children = {n: [c for c, own in enumerate(nodes) if own and own.parent == n] for n in range(len(nodes))}
    grown = {(n, frozenset([n])) for n, node in enumerate(nodes) if node}
    every = set(grown)
    for _ in range(size - 1):
        grown = {(root, own | {c}) for root, own in grown for n in own for c in children[n] if c not in own}
        every |= grown

    def written(root, chosen):
        result, waiting = [], [(root, 0)]
        while waiting:
            n, head = waiting.pop()
            result.append((nodes[n].label, head, nodes[n].relation if head else None))
            below = sorted((c for c in children[n] if c in chosen and c != root), key=lambda c: nodes[c].start)
            if any(nodes[a].end > nodes[b].start for a, b in pairwise(below)):
                return None
            waiting += [(c, len(result)) for c in reversed(below)]
        return tuple(result)

    return {written(*own) for own in every} - {None}


@cache
def parts_of(pattern):
    """The patterns that one contains."""
    if isinstance(pattern[0], str):
        return subsequences(pattern, len(pattern))
    nodes = [Node(label, head - 1 if head else None, n, n + 1, arc) for n, (label, head, arc) in enumerate(pattern)]
    return subtrees(nodes, len(nodes))


def frequent(per_sentence, support, closed=False):
    """For each pattern, the numbers of its sentences."""
    found = {}
    for number, own in per_sentence.items():
        for pattern in own:
            found.setdefault(pattern, []).append(number)
    found = {pattern: numbers for pattern, numbers in found.items() if len(numbers) >= support}
    inside = {part for own in found if closed for part in parts_of(own) - {own} if found.get(part) == found[own]}
    return {pattern: numbers for pattern, numbers in found.items() if pattern not in inside}


def key(row):
    if "heads" not in row:
        return tuple(row["pattern"])
    return tuple(zip(row["pattern"], row["heads"], row.get("relations", [None] * row["length"]), strict=True))


def listed(table):
    result = {key(row): row["support"] for row in table.records()}
    assert len(result) == len(table)
    return result
