"""The things in a sentence that are neither tokens nor chunks, with what the editor needs to know of each kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from corpusgui.base.language import tr
from corpusgui.model import edits
from corpusgui.model.edits.phrases import token_parents
from corpusgui.model.sentence import Sentence

enhanced_arcs = lru_cache(maxsize=2)(edits.enhanced_arcs)
"""Each cell of an arc looks itself up in this list, which nobody may change."""


class Kind(NamedTuple):
    title: str
    """For use inside a sentence."""
    heading: str
    plural: str
    items: Callable[[Sentence], Sequence[Any]]
    tokens: Callable[[Sentence, int], Iterable[int]]
    relabel: Callable[[Sentence, int, str], Sentence]
    remove: Callable[[Sentence, int], Sentence]


def span_tokens(sentence: Sentence, identifiers: Iterable[str]) -> list[int]:
    """Spans in other sentences have none."""
    wanted = set(identifiers)
    return [token for span in sentence.spans if span.id in wanted for token in range(span.start, span.end)]


def phrase_tokens(sentence: Sentence, index: int) -> list[int]:
    below: dict[int | None, list[int]] = {}
    for number, phrase in enumerate(sentence.phrases):
        below.setdefault(phrase.parent, []).append(number)
    reached = [index]
    for number in reached:
        reached += below.pop(number, ())
    return sorted({token for number in reached for token in sentence.phrases[number].tokens})


def node_token(identifier: str) -> int:
    """The token that a CoNLL-U id names; for an empty node, the one before it."""
    number = identifier.partition(".")[0]
    return max(int(number) - 1, 0) if number.isdecimal() else 0


def at_token(sentence: Sentence, kind: str, token: int) -> list[int]:
    """The items of a kind that a token belongs to. Of phrases, the lowest comes first."""
    if kind == "deps":
        return [n for n, arc in enumerate(enhanced_arcs(sentence)) if node_token(arc[0]) == token]
    if kind == "phrase":
        chain, number = [], token_parents(sentence.phrases).get(token)
        while number is not None and number not in chain:
            chain.append(number)
            number = sentence.phrases[number].parent
        return chain
    return [n for n in range(len(KINDS[kind].items(sentence))) if token in KINDS[kind].tokens(sentence, n)]


def _relabel_enhanced(sentence: Sentence, index: int, relation: str) -> Sentence:
    dependent, head, old = enhanced_arcs(sentence)[index]
    return edits.set_enhanced(sentence, dependent, head, relation, (head, old))


KINDS: Mapping[str, Kind] = {
    "span": Kind(
        tr("span"),
        tr("Span"),
        tr("Spans"),
        lambda s: s.spans,
        lambda s, i: range(s.spans[i].start, s.spans[i].end),
        lambda s, i, label: edits.set_span(s, i, label=label),
        lambda s, i: edits.remove_span(s, i),
    ),
    "link": Kind(
        tr("link"),
        tr("Link"),
        tr("Links"),
        lambda s: s.links,
        lambda s, i: span_tokens(s, (s.links[i].source, s.links[i].target)),
        lambda s, i, label: edits.set_link(s, i, label=label),
        lambda s, i: edits.remove_link(s, i),
    ),
    "group": Kind(
        tr("group"),
        tr("Group"),
        tr("Groups"),
        lambda s: s.groups,
        lambda s, i: span_tokens(s, s.groups[i].members),
        lambda s, i, label: edits.set_group(s, i, label=label),
        lambda s, i: edits.remove_group(s, i),
    ),
    "phrase": Kind(
        tr("phrase"),
        tr("Phrase"),
        tr("Phrases"),
        lambda s: s.phrases,
        phrase_tokens,
        lambda s, i, label: edits.set_phrase_label(s, i, label),
        lambda s, i: edits.ungroup_phrase(s, i),
    ),
    "multiword": Kind(
        tr("multiword"),
        tr("Multiword"),
        tr("Multiwords"),
        lambda s: s.multiwords,
        lambda s, i: range(s.multiwords[i].start, s.multiwords[i].end),
        lambda s, i, word: edits.set_multiword(s, i, "word", word),
        lambda s, i: edits.dissolve_multiword(s, i),
    ),
    "empty": Kind(
        tr("empty node"),
        tr("Empty node"),
        tr("Empty nodes"),
        lambda s: s.empty_nodes,
        lambda s, i: [max(s.empty_nodes[i].after - 1, 0)],
        lambda s, i, word: edits.set_empty_node(s, i, "word", word),
        lambda s, i: edits.remove_empty_node(s, i),
    ),
    "deps": Kind(
        tr("enhanced arc"),
        tr("Enhanced arc"),
        tr("Enhanced arcs"),
        enhanced_arcs,
        lambda s, i: [node_token(enhanced_arcs(s)[i][0])],
        _relabel_enhanced,
        lambda s, i: edits.remove_enhanced(s, *enhanced_arcs(s)[i]),
    ),
}
