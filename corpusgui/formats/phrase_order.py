"""Phrases in one order whatever the file's is, and as the bracketed tree that some XML holds as text."""

import re
from collections.abc import Sequence

from corpusgui.model.layers import Phrase

_PIECE = re.compile(r"\(([^ ()\t\r\n]*)(?:[ \t\r\n]+([^ ()\t\r\n]+)\))?|\)")
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "\xa0"})


def preorder(parents: Sequence[int | None], tokens: Sequence[Sequence[int]]) -> list[int]:
    """Each phrase before its children, and those by their first token. There must be no cycle."""
    firsts = [float("inf")] * len(parents)
    for first, number in sorted([(min(own), number) for number, own in enumerate(tokens) if own]):
        at: int | None = number
        while at is not None and first < firsts[at]:
            firsts[at], at = first, parents[at]
    children: dict[int | None, list[int]] = {}
    for number in sorted(range(len(parents)), key=firsts.__getitem__)[::-1]:
        children.setdefault(parents[number], []).append(number)
    order, waiting = [], children.get(None, [])
    while waiting:
        order.append(waiting.pop())
        waiting += children.get(order[-1], ())
    return order


def in_preorder(phrases: Sequence[Phrase]) -> tuple[Phrase, ...]:
    """Those that lie in a cycle, or below a parent that is not there, come last and at the top."""
    order = preorder([phrase.parent for phrase in phrases], [phrase.tokens for phrase in phrases])
    numbers: dict[int | None, int] = {old: new for new, old in enumerate(order)}
    order += [number for number in range(len(phrases)) if number not in numbers]
    return tuple(
        p._replace(parent=numbers.get(p.parent), tokens=tuple(sorted(p.tokens)))
        for p in map(phrases.__getitem__, order)
    )


def yields(phrases: Sequence[Phrase]) -> list[tuple[int, ...]]:
    """All the tokens below each of some phrases in preorder."""
    below = [list(phrase.tokens) for phrase in phrases]
    for number in reversed(range(len(phrases))):
        if (parent := phrases[number].parent) is not None:
            below[parent] += below[number]
    return [tuple(sorted(own)) for own in below]


def from_brackets(tree: str) -> tuple[tuple[Phrase, ...], list[str]]:
    """The phrases, and the tag of each leaf."""
    phrases: list[tuple[str, int | None, list[int]]] = []
    tags: list[str] = []
    inside: int | None = None
    for found in _PIECE.finditer(tree):
        label, word = found.groups()
        if word:
            if inside is not None:
                phrases[inside][2].append(len(tags))
            tags.append(label)
        elif label is not None:
            phrases.append((label, inside, []))
            inside = len(phrases) - 1
        elif inside is not None:
            inside = phrases[inside][1]
    return tuple([Phrase(label, parent, tuple(tokens)) for label, parent, tokens in phrases]), tags


def as_brackets(phrases: Sequence[Phrase], tags: Sequence[str], words: Sequence[str]) -> str:
    """From phrases in preorder."""
    leaves = [f"({tag.translate(_ESCAPES)} {word.translate(_ESCAPES)})" for tag, word in zip(tags, words, strict=True)]
    attached = {token for phrase in phrases for token in phrase.tokens}
    children = {n: [(token, leaves[token]) for token in p.tokens] for n, p in enumerate(phrases)}
    top = [(token, leaf) for token, leaf in enumerate(leaves) if token not in attached]
    for number in reversed(range(len(phrases))):
        own, parent = sorted(children[number]), phrases[number].parent
        text = f"({phrases[number].label} {' '.join(piece for _, piece in own)})"
        (top if parent is None else children[parent]).append((own[0][0] if own else len(words), text))
    return " ".join(piece for _, piece in sorted(top))
