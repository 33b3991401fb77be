"""Changing which token elements a TEI sentence has, and the contractions and spans that wrap them."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from corpusgui.base.errors import NotStorable
from corpusgui.base.language import tr
from corpusgui.formats.alignment import Origins, removed
from corpusgui.formats.tei_parts import Parts
from corpusgui.formats.xmlpatch import Node, Patcher, prefix_of
from corpusgui.formats.xmlscan import local_name
from corpusgui.model import text
from corpusgui.model.layers import Multiword, Span
from corpusgui.model.sentence import Sentence

_CROSSING = tr("TEI writes a {} as an element, so it cannot cross a span, a contraction or other markup.")
_NAME = re.compile(rb"<(?:[\w.-]++:)?([^\s/>]++)")

Item = TypeVar("Item", Span, Multiword)
Wrappers = list[tuple[Node, Item | None]]
"""For each span or multiword, its element, and what that stood for before the edit, if anything."""


class Tree:
    """Gives the markup the shape of `after`. Text and attributes are the caller's to set."""

    def __init__(self, patcher: Patcher, parts: Parts, before: Sentence, after: Sentence, found: Origins) -> None:
        self._patcher, self._parts, self._after = patcher, parts, after
        self._prefix = prefix_of(parts.root)
        self._numbers: dict[Node, int] = {}
        old_spans = {patcher.node(own[0]): span for own, span in zip(parts.spans, before.spans, strict=True)}
        old_words = {
            patcher.node(own[0]): word for own, word in zip(parts.contractions, before.multiwords, strict=True)
        }
        self.tokens: list[Node] = []
        self._place_tokens(found, {*old_spans, *old_words})
        spans = self._matched(old_spans, after.spans, lambda span: (span.label, span.attributes))
        words = self._matched(old_words, after.multiwords, lambda word: word.word)
        self._contractions = {node for node, _ in words.values()}
        self.multiwords: Wrappers[Multiword] = self._wrapped(words, after.multiwords, "w")
        self._contractions = {node for node, _ in self.multiwords}
        for (node, _), word in zip(self.multiwords, after.multiwords, strict=True):
            self._check_words(node, self.tokens[word.start : word.end])
        self.spans: Wrappers[Span] = self._wrapped(spans, after.spans, "name")

    def _place_tokens(self, found: Origins, wrappers: set[Node]) -> None:
        patcher, old = self._patcher, self._parts.tokens
        self._numbers = {patcher.node(old[origin]): n for n, origin in enumerate(found) if origin is not None}
        for number, origin in enumerate(found):
            node = self._new_token(number, wrappers) if origin is None else patcher.node(old[origin])
            self.tokens.append(node)
            self._numbers[node] = number
        for element in (old[gone] for gone in removed(found, len(old))):
            for note in reversed(element.findall("{*}note")):
                patcher.move(note, element)
            node, choice = patcher.node(element), next(element.iterancestors("{*}choice"), None)
            siblings = node.parent.children if node.parent else []
            if len(siblings) > 1 and node is siblings[0] and not node.lead:
                siblings[1].lead = b""
            patcher.remove(node)
            if choice is not None and not self._extent(patcher.node(choice)):
                patcher.remove(choice)  # Otherwise its other reading would become the text.

    def _new_token(self, number: int, wrappers: set[Node]) -> Node:
        """It goes after the token before it, but outside the wrappers that are not to have it."""
        after, old = self._after, self._parts.tokens
        is_mark = after.stored("upos")[number] == "PUNCT" or text.is_punctuation(after.words[number])
        mark = "c" if any(local_name(token.tag) == "c" for token in old) else "pc"
        beside = self.tokens[-1] if number else self._patcher.node(old[0])
        items: Sequence[Span | Multiword] = (*after.spans, *after.multiwords)
        starts = {item.start for item in items if item.start <= number < item.end}
        while beside.parent in wrappers and beside.parent:
            extent = self._extent(beside.parent)
            if number and extent and (extent[1] > number or extent[0] in starts):
                break
            beside = beside.parent
        is_inside = any(word.start <= number < word.end for word in after.multiwords)
        node = self._patcher.insert(
            beside, f"<{self._prefix}{mark if is_mark and not is_inside else 'w'}/>", not number
        )
        later = node if number else beside
        if not later.lead and (len(old) == 1 or self._patcher.node(old[-1]).lead == b" "):
            later.lead = b" " * (not text.is_unspaced(after.words))
        return node

    def _matched(
        self, old: dict[Node, Item], new: Sequence[Item], content: Callable[[Item], object]
    ) -> dict[int, tuple[Node, Item]]:
        """The old wrapper for each item that has one. Those that are not just around their tokens are taken off."""
        extents = {node: self._extent(node) for node in old}
        matched: dict[int, tuple[Node, Item]] = {}
        free = dict(old)
        for same_place, same_content in (True, True), (True, False), (False, True):
            for number, item in enumerate(new):
                fitting = (
                    node
                    for node, was in free.items()
                    if (extents[node] == (item.start, item.end) or not same_place)
                    and (content(was) == content(item) or not same_content)
                )
                if number not in matched and (node := next(fitting, None)):
                    matched[number] = node, free.pop(node)
        kept = {node for n, (node, _) in matched.items() if extents[node] == (new[n].start, new[n].end)}
        for node in (node for node in old if node not in kept):
            if isinstance(old[node], Multiword):
                self._patcher.set_text(node, "")
            self._patcher.unwrap(node)
        return matched

    def _wrapped(self, matched: dict[int, tuple[Node, Item]], items: Sequence[Item], name: str) -> Wrappers[Item]:
        wrappers: Wrappers[Item] = []
        for number, item in enumerate(items):
            node, was = matched.get(number, (None, None))
            if node is None or node.parent is None:
                old, node = node, self._patcher.wrap(*self._ends(item), f"<{self._prefix}{name}>")
                if old:
                    node.opening, node.closing = old.opening, old.closing
            wrappers.append((node, was))
        return wrappers

    def _check_words(self, contraction: Node, tokens: Sequence[Node]) -> None:
        """A contraction is known by the `w` elements straight inside it."""
        if any(token.parent is not contraction for token in tokens):
            raise NotStorable(_CROSSING.format(tr("multiword token")))
        names = [_NAME.findall(token.opening)[0] for token in tokens]
        for token, name in zip(tokens, names, strict=True):
            if name != b"w" and (name != b"pc" or b"w" not in names):
                self._patcher.rename(token, f"{self._prefix}w")

    def _ends(self, item: Span | Multiword) -> tuple[Node, Node]:
        """The siblings from one of which to the other are just the item's tokens."""
        if item.start < item.end:
            lasts = {node.parent: node for node in _upwards(self.tokens[item.end - 1])}
            for first in _upwards(self.tokens[item.start]):
                if first.parent in lasts and first.parent not in self._contractions:
                    last = lasts[first.parent]
                    if self._extent(first)[:1] + self._extent(last)[1:] == (item.start, item.end):
                        return first, last
                    break
        raise NotStorable(_CROSSING.format(tr("span") if isinstance(item, Span) else tr("multiword token")))

    def _extent(self, node: Node) -> tuple[int, ...]:
        """The range of the new tokens that are in an element now; nothing if there are none."""
        below = [node]
        for own in below:  # It grows while it is walked.
            below += own.children
        numbers = [self._numbers[own] for own in below if own in self._numbers]
        return (min(numbers), max(numbers) + 1) if numbers else ()


def _upwards(node: Node) -> Iterator[Node]:
    while node.parent:
        yield node
        node = node.parent
