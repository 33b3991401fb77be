"""Comparing how patched bytes read with what the edit meant, apart from what a file is free to choose."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from corpusgui.model.layers import Meta, Span
from corpusgui.model.sentence import Sentence


def span_renames(intended: Sentence, result: Sentence) -> dict[str, str]:
    """The new id of each span that reads back under another, as in formats that number spans by their place."""
    renames: dict[str, str] = {}
    waiting, free = list(intended.spans), list(result.spans)
    for likeness in _whole, _labelled, _place:
        found: dict[Hashable, list[Span]] = {}
        for span in reversed(free):
            found.setdefault(likeness(span), []).append(span)
        unmatched = []
        for span in waiting:
            if not (twins := found.get(likeness(span))):
                unmatched.append(span)
            elif (twin := twins.pop()).id != span.id:
                renames[span.id] = twin.id
        waiting, free = unmatched, [span for twins in found.values() for span in reversed(twins)]
    return renames


def shared_renames(intended: Sequence[Sentence], results: Sequence[Sentence]) -> dict[str, str]:
    """`span_renames` for the spans of a run that other sentences can point at."""
    renames = {}
    for meant, result in zip(intended, results, strict=True):
        own = span_renames(meant, result)
        renames.update({span.id: own[span.id] for span in meant.spans if span.shared and span.id in own})
    return renames


def lost(intended: Sentence, result: Sentence, ignored: Collection[str], elsewhere: Mapping[str, str]) -> set[str]:
    """The columns and layers that do not read as meant.

    The ids of spans and the order of spans, links, groups, chunk layers, attributes and metadata do not count. Nor do
    the columns, attributes and metadata named in `ignored`. `elsewhere` has the renamed spans of other sentences.
    """
    renames = {**elsewhere, **{span.id: span.id for span in intended.spans}, **span_renames(intended, result)}
    shared = {span.id for span in result.spans if span.shared}  # A file may let more be pointed at than need be.
    spans = tuple(span._replace(shared=span.shared or renames[span.id] in shared) for span in intended.spans)
    return _plain(replace(intended, spans=spans), ignored, renames).differences(_plain(result, ignored, {}))


def is_edited(before: Sentence, after: Sentence, name: str) -> bool:
    """Whether a column, attribute or metadata entry was itself changed, and not just carried along by an edit."""
    old, new = _values(before, name), _values(after, name)
    return old != new and list(map(len, old)) == list(map(len, new))


def _values(sentence: Sentence, name: str) -> list[Sequence[object]]:
    layers: list[Sequence[Any]] = [layer.chunks for layer in sentence.chunks]
    layers += sentence.multiwords, sentence.empty_nodes, sentence.phrases, sentence.spans, sentence.links
    attributes = [[dict(item.attributes).get(name) for item in items] for items in (*layers, sentence.groups)]
    return [sentence.stored(name), [sentence.metadata(name)], *attributes]


def _place(span: Span) -> Hashable:
    return span.start, span.end, span.trim


def _labelled(span: Span) -> Hashable:
    return _place(span), span.label


def _whole(span: Span) -> Hashable:
    return _labelled(span), span.shared, tuple(sorted(span.attributes))


def _plain(sentence: Sentence, ignored: Collection[str], renames: Mapping[str, str]) -> Sentence:
    def pairs(given: Meta) -> Meta:
        return tuple(sorted((pair for pair in given if pair[0] not in ignored), key=lambda pair: pair[0]))

    def items(given: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(item._replace(attributes=pairs(item.attributes)) if item.attributes else item for item in given)

    def renamed(name: str) -> str:
        return renames.get(name, name)

    links = [link._replace(source=renamed(link.source), target=renamed(link.target)) for link in sentence.links]
    return Sentence(
        {name: column for name, column in sentence.columns.items() if name not in ignored},
        pairs(sentence.meta),
        tuple(layer._replace(chunks=items(layer.chunks)) for layer in sorted(sentence.chunks) if layer.chunks),
        items(sentence.multiwords),
        items(sentence.empty_nodes),
        items(sentence.phrases),
        tuple(sorted(items([span._replace(id=renamed(span.id)) for span in sentence.spans]))),
        tuple(sorted(items(links))),
        tuple(sorted(items([group._replace(members=tuple(map(renamed, group.members))) for group in sentence.groups]))),
    )
